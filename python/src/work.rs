//! The two places where the library is run.
//!
//! It walks nested types and constants by recursion, and a Python thread may have only 32 KiB of
//! stack, so it never runs on the caller's. Tasks are `Send`, which keeps Python objects out of them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};
use std::thread;

use corosensei::stack::DefaultStack;
use llwright::cli::{STACK_SIZE, pool_for};
use llwright::diagnostic::Diagnostic;
use pyo3::Python;

/// Runs a short task at once, with the GIL held. It must not share its work among threads.
pub fn on_large_stack<T>(_: Python, task: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    // One stack is enough, since only one thread has the GIL.
    static STACK: Mutex<Option<DefaultStack>> = Mutex::new(None);
    let mut stack = STACK.lock().unwrap_or_else(PoisonError::into_inner);
    let stack = match &mut *stack {
        Some(stack) => stack,
        None => stack.insert(
            DefaultStack::new(STACK_SIZE)
                .map_err(|error| Diagnostic::error(format!("cannot make a stack: {error}")))?,
        ),
    };
    corosensei::on_stack(stack, || catching_panics(task))
}

/// Runs a long task without the GIL, on as many threads as `input_size` bytes are worth.
///
/// The threads end with the task. A pool that stayed would hang the child of a `fork`, which has
/// its queues but not its threads.
pub fn in_pool<T: Send>(
    py: Python,
    input_size: u64,
    task: impl FnOnce() -> T + Send,
) -> Result<T, Diagnostic> {
    py.detach(|| {
        let mut threads = Vec::new();
        let builder = pool_for(input_size, None).spawn_handler(|worker| {
            threads.push(thread::Builder::new().stack_size(STACK_SIZE).spawn(|| worker.run())?);
            Ok(())
        });
        let outcome = builder.build().map(|pool| pool.install(|| catching_panics(task)));
        for thread in threads {
            thread.join().expect("rayon hands a panic to whoever waits for the work");
        }
        outcome.map_err(|error| Diagnostic::error(format!("cannot start threads: {error}")))?
    })
}

fn catching_panics<T>(task: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    catch_unwind(AssertUnwindSafe(task)).map_err(|_| {
        Diagnostic::error("llwright panicked")
            .with_code("bug")
            .note("this is a bug in llwright: please report it, with the message on standard error")
    })
}
