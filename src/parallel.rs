//! Sharing work only where it is worth it, so that a small module never starts a thread.

use std::collections::BTreeMap;
use std::sync::Mutex;

use rayon::iter::MaxLen;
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
        Inputs:
            IntoIterator<Item = T> + IntoParallelIterator<Item = T, Iter: IndexedParallelIterator>,
    {
        match self {
            Self::Small => inputs.into_iter().map(task).collect(),
            Self::Large => in_small_batches(inputs.into_par_iter()).map(task).collect(),
        }
    }
}

/// Left alone, rayon makes a few large batches, and a thread that ends early cannot share in another's.
/// Small ones keep all threads busy, however much the functions of a module differ in size.
pub(crate) fn in_small_batches<I: IndexedParallelIterator>(inputs: I) -> MaxLen<I> {
    const BATCHES: usize = 64;
    let longest = inputs.len().div_ceil(BATCHES);
    inputs.with_max_len(longest)
}

/// Runs `produce` on all cores, and hands each result to `consume` as soon as it has had those
/// before it. So work that must be done in order does not wait for the last input.
pub(crate) fn for_each_in_order<T: Send, R: Send>(
    inputs: impl Iterator<Item = T> + Send,
    produce: impl Fn(T) -> R + Sync,
    consume: impl FnMut(R) + Send,
) {
    let consumer = Mutex::new((consume, 0, BTreeMap::new()));
    inputs.enumerate().par_bridge().for_each(|(index, input)| {
        let result = produce(input);
        let (consume, next, waiting) = &mut *consumer.lock().expect("no other thread has panicked");
        waiting.insert(index, result);
        while let Some(result) = waiting.remove(next) {
            consume(result);
            *next += 1;
        }
    });
}
