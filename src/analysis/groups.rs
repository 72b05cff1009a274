//! Items grouped by a small number, in linear time.

use std::ops::Range;

/// A list of items for each key, end to end.
#[derive(Clone, Debug)]
pub(crate) struct Groups<T> {
    /// The list of key `i` is `items[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    pub items: Vec<T>,
}

impl<T: Copy> Groups<T> {
    /// Groups `entries`, whose keys are below `keys`. Those of one key keep their order.
    pub fn new(keys: usize, entries: impl DoubleEndedIterator<Item = (usize, T)> + Clone) -> Self {
        let mut groups = Self::default();
        groups.fill(keys, entries);
        groups
    }

    /// As [`new`](Self::new), in the memory that this has.
    pub fn fill(
        &mut self,
        keys: usize,
        entries: impl DoubleEndedIterator<Item = (usize, T)> + Clone,
    ) {
        self.starts.clear();
        self.starts.resize(keys + 1, 0);
        for (key, _) in entries.clone() {
            self.starts[key] += 1;
        }
        // A counting sort: each count becomes the end of its list, and steps back to the start.
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        self.items.clear();
        self.items.extend(entries.clone().map(|(_, item)| item));
        for (key, item) in entries.rev() {
            self.starts[key] -= 1;
            self.items[self.starts[key] as usize] = item;
        }
    }

    /// The items of `key`; none if it is too large.
    pub fn of(&self, key: usize) -> &[T] {
        &self.items[self.range(key)]
    }

    /// Where those stand in `items`.
    pub fn range(&self, key: usize) -> Range<usize> {
        match self.starts.get(key..key + 2) {
            Some(&[start, end]) => start as usize..end as usize,
            _ => 0..0,
        }
    }
}

impl<T> Default for Groups<T> {
    fn default() -> Self {
        Self { starts: Vec::new(), items: Vec::new() }
    }
}
