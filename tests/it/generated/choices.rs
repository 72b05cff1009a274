//! A tape of random numbers that a generator reads its decisions from. Shrinking the tape shrinks
//! the module: the first option is always the plainest, and an exhausted tape always takes it.

use llwright::grammar::{Release, Releases};

pub struct Choices<'a> {
    tape: std::slice::Iter<'a, u16>,
    pub release: Release,
}

impl<'a> Choices<'a> {
    pub fn new(tape: &'a [u16], release: Release) -> Self {
        Self { tape: tape.iter(), release }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.tape.next().map_or(0, |&number| usize::from(number) % bound)
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    /// One of the rows of a grammar table that the release has, among those that `releases` admits.
    pub fn row<T: Copy>(
        &mut self,
        rows: &[T],
        releases: impl Fn(T) -> Option<Releases>,
    ) -> Option<T> {
        let fits = |&row: &T| releases(row).is_some_and(|range| range.contains(self.release));
        let rows: Vec<T> = rows.iter().copied().filter(fits).collect();
        (!rows.is_empty()).then(|| self.pick(&rows))
    }

    /// `text`, once in `odds` times.
    pub fn sometimes(&mut self, odds: usize, text: impl Into<String>) -> String {
        if self.one_in(odds) { text.into() } else { String::new() }
    }
}
