//! The functions that no thread has begun to build.
//!
//! The size of a function's block says little about its cost, and a thread may be held up. So the
//! work is not divided in advance: a thread that has none takes half of another's.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::state::Definition;
use crate::ir::Global;
use crate::parallel::lock;

/// A function to be read, and its place in the module.
pub(super) struct Job<'g> {
    pub definition: &'g Definition,
    pub global: &'g mut Global,
    /// How many bytes the earlier jobs have.
    start: usize,
}

pub(super) struct Backlog<'g> {
    /// For each thread, jobs that follow each other.
    runs: Mutex<Vec<VecDeque<Job<'g>>>>,
    /// A share with fewer bytes would not repay its copy of the tables.
    smallest_share: usize,
}

impl<'g> Backlog<'g> {
    /// Gives all that is `wanted` to the first thread. `globals` are by the index of their id.
    pub fn new(wanted: &'g [Definition], globals: &'g mut [Global], threads: usize) -> Self {
        const MOST_SHARES_PER_THREAD: usize = 16;
        const WORTH_A_FORK: usize = 1 << 16;
        let mut globals = globals.iter_mut().enumerate();
        let mut bytes = 0;
        let job = |definition: &'g Definition| {
            let found = globals.find(|(index, _)| *index == definition.id.index());
            let job = Job { definition, global: found.expect("the ids rise").1, start: bytes };
            bytes = job.end();
            job
        };
        let mut runs = vec![wanted.iter().map(job).collect()];
        runs.resize_with(threads, VecDeque::new);
        let smallest_share = WORTH_A_FORK.max(bytes / (MOST_SHARES_PER_THREAD * threads));
        Self { runs: Mutex::new(runs), smallest_share }
    }

    /// Moves the next few jobs of `thread` to the end of `begun`, and returns them.
    pub fn take<'b>(
        &self,
        thread: usize,
        begun: &'b mut Vec<Job<'g>>,
    ) -> Option<&'b mut [Job<'g>]> {
        /// Enough to outweigh the lock.
        const BYTES: usize = 1 << 13;
        let run = &mut lock(&self.runs)[thread];
        let limit = run.front()?.start + BYTES;
        let first = begun.len();
        begun.extend(run.drain(..run.partition_point(|job| job.start < limit)));
        Some(&mut begun[first..])
    }

    /// Gives `thread` the later half of the longest run in the place of its own, if that is worth it.
    /// Returns how many bytes it has.
    pub fn take_over_half(&self, thread: usize) -> Option<usize> {
        let mut runs = lock(&self.runs);
        runs[thread].clear();
        let longest =
            runs.iter_mut().max_by_key(|run| bytes_of(run, 0)).expect("there is a thread");
        let first = longest.front()?;
        // A large function goes to the side of the cut that most of it lies on. The first one stays,
        // or idle threads could take it from each other for ever.
        let middle = first.start + bytes_of(longest, 0) / 2;
        let cut = longest.partition_point(|job| job.start.midpoint(job.end()) < middle).max(1);
        let bytes = bytes_of(longest, cut);
        if bytes < self.smallest_share {
            return None;
        }
        runs[thread] = longest.split_off(cut);
        Some(bytes)
    }
}

impl Job<'_> {
    fn end(&self) -> usize {
        self.start + self.definition.code.header.length
    }
}

/// The size of the jobs from the index `first` on.
fn bytes_of(run: &VecDeque<Job>, first: usize) -> usize {
    run.get(first).zip(run.back()).map_or(0, |(first, last)| last.end() - first.start)
}
