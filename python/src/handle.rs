//! References from Python into a module, and the one way to follow them.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use llwright::diagnostic::Diagnostic;
use llwright::ir::{GlobalId, InstId, Module, TypeId, Value};
use pyo3::Python;

use crate::document::{Document, Snapshot, State};
use crate::entity::Entity;
use crate::facts::Facts;
use crate::failure::Result;
use crate::work;

/// An entity of a document. Python gets it as an object of the entity's class.
#[derive(Clone)]
pub struct Handle {
    pub document: Document,
    pub entity: Entity,
    /// The epoch in which the entity's ids hold; `None` for a global, whose id always does.
    epoch: Option<u64>,
}

/// A document while it is locked.
pub struct Access<'a> {
    document: &'a Document,
    state: &'a mut State,
}

/// Runs a short `task` that reads `document`.
pub fn look<T>(
    py: Python,
    document: &Document,
    task: impl FnOnce(&mut Access) -> Result<T> + Send,
) -> Result<T> {
    work::on_large_stack(py, || task(&mut Access { document, state: &mut document.lock() }))?
}

/// Runs a short `task` that edits `document`. If it refuses, it must not have changed anything yet.
pub fn edit<T>(
    py: Python,
    document: &Document,
    task: impl FnOnce(&mut Access) -> Result<T> + Send,
) -> Result<T> {
    look(py, document, |access| {
        let was_verified = std::mem::replace(&mut access.state.current.is_verified, false);
        task(access).inspect_err(|_| access.state.current.is_verified = was_verified)
    })
}

impl Handle {
    /// As [`look`], once the handle is known to be good.
    pub fn look<T>(&self, py: Python, task: impl FnOnce(&mut Access) -> T + Send) -> Result<T> {
        look(py, &self.document, |access| {
            access.check(self)?;
            Ok(task(access))
        })
    }

    /// As [`look`](Self::look), for a task that needs only the module.
    pub fn read<T>(&self, py: Python, task: impl FnOnce(&Module) -> T + Send) -> Result<T> {
        self.look(py, |access| task(access.module()))
    }

    /// As [`edit`], once the handle is known to be good.
    pub fn edit<T>(
        &self,
        py: Python,
        task: impl FnOnce(&mut Access) -> Result<T> + Send,
    ) -> Result<T> {
        edit(py, &self.document, |access| {
            access.check(self)?;
            task(access)
        })
    }

    /// `<Class text>`, with the start of what `describe` gives. A bad handle says so, and does not raise.
    pub fn repr(&self, py: Python, describe: impl FnOnce(&mut Access) -> String + Send) -> String {
        const LONGEST: usize = 120;
        let text = self.look(py, describe).unwrap_or_else(|_| "that is gone".to_owned());
        let line = text.lines().next().unwrap_or_default();
        let start = &line[..line.floor_char_boundary(LONGEST)];
        let rest = if start.len() < text.len() { " ..." } else { "" };
        format!("<{} {start}{rest}>", self.entity.class())
    }

    fn key(&self) -> (usize, Entity, Option<u64>) {
        (self.document.identity(), self.entity, self.epoch)
    }
}

impl PartialEq for Handle {
    fn eq(&self, other: &Handle) -> bool {
        self.key() == other.key()
    }
}

impl Hash for Handle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl Access<'_> {
    pub fn module(&self) -> &Module {
        &self.state.current.module
    }

    pub fn snapshot(&self) -> Snapshot {
        self.state.current.clone()
    }

    pub fn with_facts(&mut self) -> (&Module, &mut Facts) {
        (&self.state.current.module, &mut self.state.facts)
    }

    /// The module, to change it. Outside [`edit`], it may only be interned in.
    pub fn module_mut(&mut self) -> &mut Module {
        Arc::make_mut(&mut self.state.current.module)
    }

    /// Refuses a handle that names nothing in this module.
    pub fn check(&self, handle: &Handle) -> Result<(), Diagnostic> {
        let class = handle.entity.class();
        if handle.document.identity() != self.document.identity() {
            let message = format!("this `{class}` belongs to another module");
            return Err(Diagnostic::error(message).with_code("foreign-handle"));
        }
        if handle.epoch.is_some_and(|epoch| epoch != self.state.epoch) {
            let message = format!("this `{class}` is from before `run` or `retarget`");
            return Err(Diagnostic::error(message)
                .with_code("stale-handle")
                .help("only the handles of globals outlast those, so look it up again"));
        }
        if !handle.entity.is_in(self.module()) {
            let message = format!("this `{class}` has been erased");
            return Err(Diagnostic::error(message).with_code("stale-handle"));
        }
        Ok(())
    }

    pub fn handle(&self, entity: Entity) -> Handle {
        let epoch = if entity.global().is_some() { None } else { Some(self.state.epoch) };
        Handle { document: self.document.clone(), entity, epoch }
    }

    pub fn global(&self, global: GlobalId) -> Handle {
        self.handle(Entity::of_global(self.module(), global))
    }

    /// The handle of a constant or a global.
    pub fn constant(&self, value: Value) -> Handle {
        self.handle(Entity::of_constant(self.module(), value))
    }

    /// The handles of operands of `function`.
    pub fn operands(
        &self,
        function: GlobalId,
        values: impl IntoIterator<Item: Into<Value>>,
    ) -> Vec<Handle> {
        values.into_iter().map(|value| self.operand(function, value.into())).collect()
    }

    /// The handles of those of `insts` that are not debug records, which LLVM does not count.
    pub fn instructions(
        &self,
        function: GlobalId,
        insts: impl Iterator<Item = InstId>,
    ) -> Vec<Handle> {
        let body = self.module().body(function);
        self.operands(function, insts.filter(|&inst| !body[inst].op.is_debug_record()))
    }

    pub fn operand(&self, function: GlobalId, value: Value) -> Handle {
        self.handle(Entity::of_operand(self.module(), function, value))
    }

    pub fn ty(&self, ty: TypeId) -> Handle {
        self.handle(Entity::Type(ty))
    }
}
