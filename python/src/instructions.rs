//! `Instruction`, `Block` and `Parameter`.

use llwright::ir::{BlockId, GlobalId, Inst, InstId, Op, ParamId};
use pyo3::prelude::*;

use crate::attributes::{AttributeList, CallPart, Holder};
use crate::edits::{self, Given};
use crate::failure::Result;
use crate::globals::Function;
use crate::handle::Handle;
use crate::metadata::{Entries, SourceLocation, attachments};
use crate::values::Value;

/// An instruction, which is also its result. A property that its opcode does not have is `None` or empty.
#[pyclass(module = "llwright", frozen, extends = Value)]
pub struct Instruction {
    pub handle: Handle,
    pub function: GlobalId,
    pub id: InstId,
}

#[pymethods]
impl Instruction {
    /// Its keyword: `call`, `add`, `getelementptr`.
    #[getter]
    fn opcode(&self, py: Python) -> Result<&'static str> {
        self.read(py, |inst| inst.op.opcode().expect("a debug record has no handle").name())
    }

    /// Its operands in the order of the text, so a callee comes first and a `phi` lists its blocks.
    #[getter]
    fn operands(&self, py: Python) -> Result<Vec<Handle>> {
        self.handle.look(py, |access| {
            let operands = access.module().body(self.function).operands(self.id);
            access.operands(self.function, operands.iter().copied())
        })
    }

    /// The block that holds it.
    #[getter]
    fn block(&self, py: Python) -> Result<Option<Handle>> {
        self.handle.look(py, |access| {
            let block = access.module().body(self.function).block_of(self.id)?;
            Some(access.operand(self.function, block.into()))
        })
    }

    /// The function that holds it.
    #[getter]
    fn function(&self, py: Python) -> Result<Handle> {
        self.handle.look(py, |access| access.global(self.function))
    }

    /// What a `call`, `invoke` or `callbr` calls: a `Function`, unless the call is indirect.
    #[getter]
    fn callee(&self, py: Python) -> Result<Option<Handle>> {
        self.handle.look(py, |access| {
            let site = access.module().call_site(access.module().body(self.function), self.id)?;
            Some(access.operand(self.function, site.callee))
        })
    }

    /// The arguments of a call.
    #[getter]
    fn arguments(&self, py: Python) -> Result<Vec<Handle>> {
        self.handle.look(py, |access| {
            let site = access.module().call_site(access.module().body(self.function), self.id);
            access.operands(self.function, site.iter().flat_map(|site| site.arguments).copied())
        })
    }

    /// The predicate of an `icmp` or `fcmp`.
    #[getter]
    fn predicate(&self, py: Python) -> Result<Option<&'static str>> {
        self.read(py, |inst| match inst.op {
            Op::ICmp(predicate) => Some(predicate.name()),
            Op::FCmp(predicate) => Some(predicate.name()),
            _ => None,
        })
    }

    /// `nsw`, `inbounds`, `volatile`, `fast` and their like.
    #[getter]
    fn flags(&self, py: Python) -> Result<Vec<&'static str>> {
        self.read(py, |inst| inst.flags.iter().map(|flag| flag.name()).collect())
    }

    /// The alignment in bytes that an `alloca` or an access to memory states.
    #[getter]
    fn align(&self, py: Python) -> Result<Option<u64>> {
        self.read(py, |inst| match inst.op {
            Op::Alloca { align, .. } => Some(align?.bytes()),
            op => Some(op.access()?.align?.bytes()),
        })
    }

    /// What an `alloca` allocates, or what a `getelementptr` indexes.
    #[getter]
    fn element_type(&self, py: Python) -> Result<Option<Handle>> {
        self.handle.look(py, |access| match access.module().body(self.function)[self.id].op {
            Op::Alloca { allocated: ty, .. } | Op::GetElementPtr(ty) => Some(access.ty(ty)),
            _ => None,
        })
    }

    /// The attributes of a call.
    #[getter]
    fn attributes<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        AttributeList::mapping(
            py,
            &self.handle,
            Holder::Call(self.function, self.id, CallPart::Whole),
        )
    }

    /// The attributes of the result of a call.
    #[getter]
    fn result_attributes<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        AttributeList::mapping(
            py,
            &self.handle,
            Holder::Call(self.function, self.id, CallPart::Result),
        )
    }

    /// The attributes of each argument of a call.
    #[getter]
    fn argument_attributes<'py>(&self, py: Python<'py>) -> Result<Vec<Bound<'py, PyAny>>> {
        let holder = |index| Holder::Call(self.function, self.id, CallPart::Argument(index));
        let indices = 0..self.arguments(py)?.len();
        indices.map(|index| AttributeList::mapping(py, &self.handle, holder(index))).collect()
    }

    /// The nodes that are attached to it, by their kind.
    #[getter]
    fn metadata(&self, py: Python) -> Result<Entries<Handle>> {
        self.handle.look(py, |access| {
            let inst = access.module().body(self.function)[self.id];
            attachments(access, inst.debug_location, inst.attachments)
        })
    }

    /// Where its debug info says that it comes from. For inlined code, that is in the callee.
    #[getter]
    fn source_location(&self, py: Python) -> Result<Option<SourceLocation>> {
        self.handle.read(py, |module| {
            SourceLocation::of(module, module.body(self.function)[self.id].debug_location?)
        })
    }

    /// Inserts a call before this instruction, or after it, with its source location. Returns the call.
    ///
    /// A number becomes a constant of the parameter's type, `None` a null pointer, and `bytes` a
    /// pointer to a new C string. Pointers are cast to fit.
    #[pyo3(signature = (callee, arguments = Vec::new(), *, after = false))]
    fn insert_call(
        &self,
        py: Python,
        callee: &Function,
        arguments: Vec<Given>,
        after: bool,
    ) -> Result<Handle> {
        self.handle.edit(py, |access| {
            access.check(&callee.handle)?;
            let place = edits::Place::beside(access, self.function, self.id, after)?;
            let call = edits::insert_call(access, place, callee.id, &arguments)?;
            Ok(access.operand(self.function, call))
        })
    }

    /// Removes it from its block. Nothing else may use it, and it must not be a terminator or a pad.
    fn erase(&self, py: Python) -> Result {
        self.handle.edit(py, |access| edits::erase_inst(access, self.function, self.id))
    }
}

impl Instruction {
    fn read<T>(&self, py: Python, task: impl FnOnce(&Inst) -> T + Send) -> Result<T> {
        self.handle.read(py, |module| task(&module.body(self.function)[self.id]))
    }
}

/// A basic block. Its `users` are the terminators and phis that name it.
#[pyclass(module = "llwright", frozen, extends = Value)]
pub struct Block {
    pub handle: Handle,
    pub function: GlobalId,
    pub id: BlockId,
}

#[pymethods]
impl Block {
    /// Its instructions. As in LLVM, debug records do not count.
    #[getter]
    fn instructions(&self, py: Python) -> Result<Vec<Handle>> {
        self.handle.look(py, |access| {
            let body = access.module().body(self.function);
            access.instructions(self.function, body.block_insts(self.id))
        })
    }

    /// Where its terminator may go, once for each edge.
    #[getter]
    fn successors(&self, py: Python) -> Result<Vec<Handle>> {
        self.handle.look(py, |access| {
            access.operands(self.function, access.module().body(self.function).successors(self.id))
        })
    }

    /// The blocks that may go to it, once for each edge.
    #[getter]
    fn predecessors(&self, py: Python) -> Result<Vec<Handle>> {
        self.handle.look(py, |access| {
            let (module, facts) = access.with_facts();
            let body = module.body(self.function);
            let users =
                facts.uses(module, self.function).of(self.id.into()).iter().map(|it| it.user);
            let branches = users.filter(|&user| body[user].op.is_terminator());
            let blocks = Vec::from_iter(branches.filter_map(|branch| body.block_of(branch)));
            access.operands(self.function, blocks)
        })
    }

    /// The function that holds it.
    #[getter]
    fn function(&self, py: Python) -> Result<Handle> {
        self.handle.look(py, |access| access.global(self.function))
    }
}

/// A parameter of a function.
#[pyclass(module = "llwright", frozen, extends = Value)]
pub struct Parameter {
    pub handle: Handle,
    pub function: GlobalId,
    pub id: ParamId,
}

#[pymethods]
impl Parameter {
    /// The function that has it.
    #[getter]
    fn function(&self, py: Python) -> Result<Handle> {
        self.handle.look(py, |access| access.global(self.function))
    }

    /// Its attributes.
    #[getter]
    fn attributes<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        AttributeList::mapping(py, &self.handle, Holder::Parameter(self.function, self.id))
    }
}
