//! A module that Python threads share.
//!
//! Long work runs without the GIL, on a snapshot, and holds no lock. An edit that comes meanwhile
//! copies the module first. A transformation works on a copy of its own, which takes the module's
//! place only if it succeeds. So no thread sees half an edit, and a refusal leaves no trace.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use llwright::diagnostic::Diagnostics;
use llwright::ir::Module;
use llwright::passes::verify_edited;
use pyo3::Python;

use crate::facts::Facts;
use crate::failure::{Result, warn};
use crate::work;

/// A module, and what is known of it. Clones are the same module.
#[derive(Clone)]
pub struct Document(Arc<Mutex<State>>);

pub struct State {
    pub current: Snapshot,
    /// How many transformations there have been. Only the ids of globals outlast one.
    pub epoch: u64,
    pub facts: Facts,
}

/// A module as it was at one time.
#[derive(Clone)]
pub struct Snapshot {
    pub module: Arc<Module>,
    /// The bytes that it was read from, which tell how many threads it is worth.
    pub input_size: u64,
    /// Whether the verifier has accepted it since its last edit.
    pub is_verified: bool,
}

impl Document {
    pub fn new(current: Snapshot) -> Document {
        Document(Arc::new(Mutex::new(State { current, epoch: 0, facts: Facts::default() })))
    }

    /// What tells this document from all others.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// No Python code may run while the guard is held, since that could let another thread in.
    pub fn lock(&self) -> MutexGuard<'_, State> {
        // An edit that panics leaves the module unverified, so what it broke is never written.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn snapshot(&self) -> Snapshot {
        self.lock().current.clone()
    }

    /// A snapshot that the verifier accepts.
    pub fn verified(&self, py: Python) -> Result<Snapshot> {
        let mut snapshot = self.snapshot();
        if !snapshot.is_verified {
            warn(py, snapshot.inspect(py, |module| Ok(verify_edited(module).into_result()?))?)?;
            snapshot.is_verified = true;
            let current = &mut self.lock().current;
            current.is_verified |= Arc::ptr_eq(&current.module, &snapshot.module);
        }
        Ok(snapshot)
    }

    /// Puts what `task` makes of the module in its place. The task must verify its result, and
    /// returns its warnings. It is run again if another thread has changed the module meanwhile.
    pub fn transform(
        &self,
        py: Python,
        task: impl Fn(&mut Module) -> Result<Diagnostics> + Sync,
    ) -> Result {
        loop {
            let old = self.verified(py)?;
            let new = old.transformed(py, &task)?;
            let mut state = self.lock();
            if Arc::ptr_eq(&state.current.module, &old.module) {
                *state = State { current: new, epoch: state.epoch + 1, facts: Facts::default() };
                return Ok(());
            }
        }
    }
}

impl Snapshot {
    /// The valid module that `make` gives, without the GIL. Its warnings are issued.
    pub fn make(
        py: Python,
        input_size: u64,
        make: impl FnOnce() -> Result<(Module, Diagnostics)> + Send,
    ) -> Result<Snapshot> {
        let (module, warnings) = work::in_pool(py, input_size, make)??;
        // Both can raise, so they come before the result is put to use.
        py.check_signals()?;
        warn(py, warnings)?;
        Ok(Snapshot { module: Arc::new(module), input_size, is_verified: true })
    }

    /// What `task` makes of a copy. The task must verify its result, and returns its warnings.
    pub fn transformed(
        &self,
        py: Python,
        task: impl FnOnce(&mut Module) -> Result<Diagnostics> + Send,
    ) -> Result<Snapshot> {
        Snapshot::make(py, self.input_size, || {
            let mut copy = Module::clone(&self.module);
            let warnings = task(&mut copy)?;
            Ok((copy, warnings))
        })
    }

    /// Runs `task` without the GIL.
    pub fn inspect<T: Send>(
        &self,
        py: Python,
        task: impl FnOnce(&Module) -> Result<T> + Send,
    ) -> Result<T> {
        work::in_pool(py, self.input_size, || task(&self.module))?
    }
}
