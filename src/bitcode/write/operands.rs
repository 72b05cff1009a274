//! The state of a function while it is written, and the ways in which a record names an operand.

use super::bitstream::Stream;
use super::state::Writer;
use super::values::{Pending, Values};
use crate::grammar::RecordKind;
use crate::ir::{
    Attachment, Block, Body, ConstantId, IdMap, IndexMap, Inst, InstId, List, LocalName, Metadata,
    MetadataUse, MetadataUseId, Module, Op, TypeId, Value,
};

/// The position of an instruction that has not been counted yet.
const UNCOUNTED: u32 = u32::MAX;

/// The numbers that hold within one function. They keep their memory from one function to the next.
pub(super) struct Locals {
    /// The numbers of the module's values, and of the function's own constants.
    pub values: Values,
    pub constants: Pending,
    /// The inline assembly that is called, with the type that it is called with.
    pub assembly: IndexMap<(ConstantId, TypeId), ()>,
    /// The values inside metadata operands, and the operands that are a `!DIArgList`.
    pub wrapped: IndexMap<Value, ()>,
    pub blocks: IdMap<Block, u32>,
    /// How many instructions with a result come before each.
    pub insts: IdMap<Inst, u32>,
    /// The locals that have a name, in the order of the text.
    pub named: Vec<Value>,
    /// The attachments of each instruction that has any, with its position.
    pub attachments: Vec<(u32, List<Attachment>)>,
    pub first_param: u32,
    pub first_assembly: u32,
    pub first_inst: u32,
    pub first_wrapped: u32,
}

pub(super) struct Code<'c, 's> {
    pub writer: &'c Writer<'c>,
    pub body: &'c Body,
    pub locals: &'c Locals,
    pub stream: &'c mut Stream<'s>,
    /// The number of the next result.
    pub next: u32,
}

impl Locals {
    pub fn new(writer: &Writer) -> Self {
        Self {
            values: writer.values.clone(),
            constants: Pending::default(),
            assembly: IndexMap::default(),
            wrapped: IndexMap::default(),
            blocks: IdMap::default(),
            insts: IdMap::filled(UNCOUNTED),
            named: Vec::new(),
            attachments: Vec::new(),
            first_param: writer.first_local(),
            first_assembly: 0,
            first_inst: 0,
            first_wrapped: 0,
        }
    }

    pub fn clear(&mut self) {
        self.values.forget(&mut self.constants);
        self.assembly.clear();
        self.wrapped.clear();
        self.insts.clear();
        self.named.clear();
        self.attachments.clear();
    }

    #[inline(always)]
    pub fn note_name(&mut self, local: Value, name: LocalName) {
        if let LocalName::Text(_) = name {
            self.named.push(local);
        }
    }

    /// Adds what the metadata operands of `inst` wrap, unless its record names that directly.
    pub fn add_wrapped(&mut self, body: &Body, inst: InstId, results: u32) {
        let mut operands = body.operands(inst);
        if let (Op::DebugRecord(RecordKind::DbgValue), [location, rest @ ..]) =
            (body[inst].op, operands)
            && self.simple_value(body, *location, results).is_some()
        {
            operands = rest;
        }
        for wrapper in operands.iter().filter_map(|operand| operand.as_metadata()) {
            for &value in body.wrapped_values(wrapper) {
                self.wrapped.insert(value, ());
            }
            if let MetadataUse::ArgList(_) = body[wrapper] {
                self.wrapped.insert(wrapper.into(), ());
            }
        }
    }

    pub fn add_assembly(&mut self, module: &Module, body: &Body) {
        for site in body.insts().filter_map(|inst| module.call_site(body, inst)) {
            if let Value::Constant(callee) = site.callee
                && module.inline_asm(site.callee).is_some()
            {
                self.assembly.insert((callee, site.call.ty), ());
            }
        }
    }

    /// The value of a `#dbg_value` whose first operand is `location`, if its record can name that
    /// as an instruction would. `results` instructions with a result come before the record.
    #[inline]
    pub fn simple_value(&self, body: &Body, location: Value, results: u32) -> Option<Value> {
        let value = body.metadata(location)?.as_value()?;
        value.as_inst().is_none_or(|inst| self.insts[inst] < results).then_some(value)
    }
}

impl Code<'_, '_> {
    /// The number of a value. Blocks and metadata have numbers of their own.
    #[inline(always)]
    pub fn number(&self, value: Value) -> u32 {
        let locals = self.locals;
        match value {
            Value::Inst(inst) => locals.first_inst.wrapping_add(locals.insts[inst]),
            Value::Param(param) => locals.first_param + param.index() as u32,
            Value::Block(block) => locals.blocks[block],
            Value::Constant(_) | Value::Global(_) => locals.values.number(value),
            Value::Metadata(wrapper) => self.metadata(wrapper),
        }
    }

    /// The number of the metadata that wraps `value`.
    pub fn wrapped(&self, value: Value) -> u32 {
        let index = self.locals.wrapped.get_index_of(&value).unwrap_or_default();
        self.locals.first_wrapped + index as u32
    }

    /// `[distance]` of a value whose type is known. It wraps at 32 bits.
    #[inline(always)]
    pub fn push(&mut self, value: Value) {
        self.stream.push(self.next.wrapping_sub(self.number(value)));
    }

    /// `[distance]`, and the type too if the value comes later.
    #[inline(always)]
    pub fn push_typed(&mut self, value: Value) {
        let number = self.number(value);
        self.stream.push(self.next.wrapping_sub(number));
        if number >= self.next {
            self.push_type_of(value);
        }
    }

    /// `[number]`, which is how blocks and the cases of a `switch` are named.
    #[inline(always)]
    pub fn push_absolute(&mut self, value: Value) {
        self.stream.push(self.number(value));
    }

    pub fn push_each_absolute(&mut self, values: &[Value]) {
        values.iter().for_each(|&value| self.push_absolute(value));
    }

    #[inline(always)]
    pub fn push_type(&mut self, ty: TypeId) {
        self.stream.push(self.writer.ty(ty));
    }

    #[inline(never)]
    pub fn push_type_of(&mut self, value: Value) {
        self.push_type(self.writer.module.type_of(self.body, value));
    }

    #[inline(never)]
    fn metadata(&self, wrapper: MetadataUseId) -> u32 {
        match self.body[wrapper] {
            MetadataUse::One(Metadata::Node(node)) => self.writer.nodes.node(node),
            MetadataUse::One(Metadata::String(string)) => self.writer.nodes.string(string),
            MetadataUse::One(Metadata::Value(value)) => self.wrapped(value),
            _ => self.wrapped(wrapper.into()),
        }
    }
}
