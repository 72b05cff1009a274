//! Sharing work only where it is worth it, so that a small module never starts a thread.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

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

    /// Moves `more` to the end of `all`. Most of that time goes to the faults of fresh pages.
    pub fn append<T: Send>(self, all: &mut Vec<T>, more: Vec<T>) {
        match self {
            Self::Small => all.extend(more),
            Self::Large => all.par_extend(more),
        }
    }

    /// Runs `produce` on each of `inputs`, and hands each result to `consume` as soon as it has had
    /// those before it. So work that must be done in order does not wait for the last input.
    pub fn for_each_in_order<T: Send, R: Send>(
        self,
        inputs: impl Iterator<Item = T> + Send,
        produce: impl Fn(T) -> R + Sync,
        consume: impl FnMut(R) + Send,
    ) {
        if self == Self::Small {
            return inputs.map(produce).for_each(consume);
        }
        let queue = Mutex::new(Queue { waiting: BTreeMap::new(), next: 0 });
        let consume = Mutex::new(consume);
        inputs.enumerate().par_bridge().for_each(|(index, input)| {
            let result = produce(input);
            let mut locked = lock(&queue);
            locked.waiting.insert(index, result);
            // While one thread consumes, `next` is not among the waiting, so the others go on producing.
            while let Some(result) = locked.take_next() {
                drop(locked);
                lock(&consume)(result);
                locked = lock(&queue);
                locked.next += 1;
            }
        });
    }
}

/// The results that have not been consumed, by their indices.
struct Queue<R> {
    waiting: BTreeMap<usize, R>,
    next: usize,
}

impl<R> Queue<R> {
    fn take_next(&mut self) -> Option<R> {
        self.waiting.remove(&self.next)
    }
}

/// Waits for `mutex`, and passes on the panic of a thread that held it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no other thread has panicked")
}

/// Left alone, rayon makes a few large batches, and a thread that ends early cannot share in another's.
/// Small ones keep all threads busy, however much the functions of a module differ in size.
pub(crate) fn in_small_batches<I: IndexedParallelIterator>(inputs: I) -> MaxLen<I> {
    const BATCHES: usize = 64;
    let longest = inputs.len().div_ceil(BATCHES);
    inputs.with_max_len(longest)
}
