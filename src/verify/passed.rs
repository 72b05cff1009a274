//! Remembers, across threads, what has passed a check.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering};

use super::report::Check;
use crate::ir::Id;

/// The ids that have passed one check. Failures are not kept, so each user gets its own error.
pub(super) struct Passed<T: ?Sized>(Vec<AtomicU64>, PhantomData<fn(&T)>);

impl<T: ?Sized> Passed<T> {
    /// An empty set, for indices below `bound`.
    pub fn new(bound: usize) -> Self {
        Self((0..bound.div_ceil(64)).map(|_| AtomicU64::new(0)).collect(), PhantomData)
    }

    pub fn has(&self, id: Id<T>) -> bool {
        self.0[id.index() / 64].load(Ordering::Relaxed) & (1 << (id.index() % 64)) != 0
    }

    pub fn add(&self, id: Id<T>) {
        self.0[id.index() / 64].fetch_or(1 << (id.index() % 64), Ordering::Relaxed);
    }

    /// Runs `check`, unless `id` has passed it.
    #[inline]
    pub fn once(&self, id: Id<T>, check: impl FnOnce() -> Check) -> Check {
        if !self.has(id) {
            check()?;
            self.add(id);
        }
        Ok(())
    }
}
