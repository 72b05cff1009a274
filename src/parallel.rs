//! Sharing work only where it is worth it, so that a small module never starts a thread.

use rayon::prelude::*;

/// How much work there is, which decides whether it is shared. The results are the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Workload {
    Small,
    Large,
}

impl Workload {
    /// That of so many instructions or nodes.
    pub fn of(count: usize) -> Self {
        /// Fewer are done sooner than threads are started.
        const WORTH_THREADS: usize = 50_000;
        if count < WORTH_THREADS { Self::Small } else { Self::Large }
    }

    /// Runs both tasks.
    pub fn join<A: Send, B: Send>(
        self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        match self {
            Self::Small => (first(), second()),
            Self::Large => rayon::join(first, second),
        }
    }

    /// What `task` makes of each of `inputs`, in their order.
    pub fn map<Inputs, T, R: Send>(
        self,
        inputs: Inputs,
        task: impl Fn(T) -> R + Sync + Send,
    ) -> Vec<R>
    where
        Inputs: IntoIterator<Item = T> + IntoParallelIterator<Item = T>,
    {
        match self {
            Self::Small => inputs.into_iter().map(task).collect(),
            Self::Large => inputs.into_par_iter().map(task).collect(),
        }
    }
}
