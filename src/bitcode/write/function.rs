//! The blocks of functions. Each depends only on the module's numbers, so any thread can encode it.

use super::bitstream::Stream;
use super::nodes::Contents;
use super::operands::{Code, Locals};
use super::state::Writer;
use crate::grammar::{BlockCode, InstCode, MetadataCode, NameCode, RecordKind};
use crate::ir::{Body, Global, GlobalId, InstId, Op, TypeId, Value};
use crate::syntax::printer::LocalNames;

impl Writer<'_> {
    /// Writes the block of `function`, which has the `metadata`, and whose blocks `users` have the address of.
    pub fn function(
        &self,
        stream: &mut Stream,
        locals: &mut Locals,
        function: GlobalId,
        metadata: &Contents,
        users: &[GlobalId],
    ) {
        let body = self.module.body(function);
        self.module.prefetch_code_after(function);
        let blocks = self.number_locals(locals, body);
        locals.first_wrapped = self.nodes.in_module() + metadata.len() as u32;

        let block = stream.enter(BlockCode::Function);
        stream.record(InstCode::BlockCount, &[blocks.into()]);
        let mut code = Code { writer: self, body, locals, stream, next: locals.first_inst };
        code.constants();
        code.metadata_block(metadata);
        code.statements();
        if !users.is_empty() {
            users.iter().for_each(|&user| code.push_absolute(user.into()));
            code.stream.finish(InstCode::BlockAddressUsers);
        }
        if !code.locals.named.is_empty() {
            code.names();
        }
        if !code.locals.attachments.is_empty() || !self.module[function].attachments.is_empty() {
            code.attachments(&self.module[function]);
        }
        stream.exit(block);
        locals.clear();
    }

    /// Returns how many blocks there are.
    fn number_locals(&self, locals: &mut Locals, body: &Body) -> u32 {
        let module = self.module;
        body.params().for_each(|param| locals.note_name(param.into(), body[param].name));
        let mut blocks = 0;
        let mut insts = 0;
        let mut results = 0;
        for block in body.blocks() {
            locals.blocks[block] = blocks;
            blocks += 1;
            locals.note_name(block.into(), body[block].name);
            for id in body.block_insts(block) {
                let inst = &body[id];
                if !inst.op.is_debug_record() {
                    if !inst.attachments.is_empty() {
                        locals.attachments.push((insts, inst.attachments));
                    }
                    insts += 1;
                }
                locals.note_name(id.into(), inst.name);
                locals.insts[id] = results;
                results += u32::from(inst.ty != TypeId::VOID);
                if body.has_metadata_operands() && inst.op.may_have_metadata_operands() {
                    locals.add_wrapped(body, id, results);
                }
            }
        }
        let mut has_assembly = false;
        body.for_each_constant(|constant| {
            if !locals.values.has(constant) {
                if module.inline_asm(constant.into()).is_some() {
                    has_assembly = true;
                } else {
                    locals.values.add(module, constant.into(), &mut locals.constants);
                }
            }
        });
        if has_assembly {
            locals.add_assembly(module, body);
        }
        let first_constant = locals.first_param + body.params().len() as u32;
        locals.first_assembly =
            locals.values.settle(module, &self.types, &mut locals.constants, first_constant);
        locals.first_inst = locals.first_assembly + locals.assembly.len() as u32;
        blocks
    }
}

impl Code<'_, '_> {
    fn constants(&mut self) {
        let locals = self.locals;
        if locals.constants.order.is_empty() && locals.assembly.is_empty() {
            return;
        }
        self.writer.constants(self.stream, &locals.values, |block| {
            locals.constants.order.iter().for_each(|&constant| block.add(constant));
            locals.assembly.keys().for_each(|&(asm, called)| block.add_asm(asm, called));
        });
    }

    fn metadata_block(&mut self, contents: &Contents) {
        if contents.len() == 0 && self.locals.wrapped.is_empty() {
            return;
        }
        let block = self.stream.enter(BlockCode::Metadata);
        self.writer.metadata_strings(self.stream, &contents.strings);
        self.writer.metadata_nodes(self.stream, &contents.nodes);
        for &value in self.locals.wrapped.keys() {
            if let Value::Metadata(list) = value {
                for &member in self.body.wrapped_values(list) {
                    self.stream.push(self.wrapped(member));
                }
                self.stream.finish(MetadataCode::ArgumentList);
            } else {
                self.push_type_of(value);
                self.push_absolute(value);
                self.stream.finish(MetadataCode::Value);
            }
        }
        self.stream.exit(block);
    }

    fn statements(&mut self) {
        let body = self.body;
        let mut last_location = None;
        // A debug record follows the instruction that it stands before.
        let mut records = Vec::new();
        for id in body.insts() {
            let inst = &body[id];
            if let Op::DebugRecord(kind) = inst.op {
                records.push((id, kind));
                continue;
            }
            self.instruction(inst, body.operands(id));
            let results = self.next - self.locals.first_inst;
            self.next += u32::from(inst.ty != TypeId::VOID);
            match inst.debug_location {
                None => {}
                same if same == last_location => self.stream.finish(InstCode::SameLocation),
                Some(location) => {
                    self.writer.module.prefetch_nodes_after(location);
                    self.writer.push_location(self.stream, &self.writer.module[location], 0);
                    self.stream.finish(InstCode::Location);
                    last_location = Some(location);
                }
            }
            for (record, kind) in records.drain(..) {
                self.debug_record(record, kind, results);
            }
        }
    }

    /// `[location, label]` or `[location, variable, expression, value]`, and for an assignment then
    /// `[id, address expression, address]`
    fn debug_record(&mut self, id: InstId, kind: RecordKind, results: u32) {
        let body = self.body;
        let nodes = &self.writer.nodes;
        self.stream.push(body[id].debug_location.map_or(0, |location| nodes.node(location)));
        match *body.operands(id) {
            [location, variable, expression] => {
                self.push_each_absolute(&[variable, expression]);
                if kind == RecordKind::DbgValue
                    && let Some(value) = self.locals.simple_value(body, location, results)
                {
                    self.push(value);
                    return self.stream.finish(InstCode::SimpleDebugValue);
                }
                self.push_absolute(location);
            }
            [value, variable, expression, id, address, address_expression] => {
                let operands = [variable, expression, value, id, address_expression, address];
                self.push_each_absolute(&operands);
            }
            ref label => self.push_each_absolute(label),
        }
        self.stream.finish(kind.code());
    }

    /// `[value or block, character...]`. Two locals that an edit left with one name are told apart
    /// as in the text.
    fn names(&mut self) {
        let module = self.writer.module;
        let names = LocalNames::told_apart(module, self.body);
        let block = self.stream.enter(BlockCode::ValueNames);
        for &local in &self.locals.named {
            if let Some(text) = names.text_of(module, self.body, local) {
                self.push_absolute(local);
                let is_block = matches!(local, Value::Block(_));
                let code = if is_block { NameCode::Block } else { NameCode::Value };
                self.stream.finish_with_text(code, &text);
            }
        }
        self.stream.exit(block);
    }

    /// `[instruction, (kind, node)...]`, or for the function itself only the pairs.
    fn attachments(&mut self, function: &Global) {
        let block = self.stream.enter(BlockCode::Attachments);
        if !function.attachments.is_empty() {
            self.writer.push_attachments(self.stream, function.attachments);
            self.stream.finish(MetadataCode::Attachment);
        }
        for &(position, attachments) in &self.locals.attachments {
            self.stream.push(position);
            self.writer.push_attachments(self.stream, attachments);
            self.stream.finish(MetadataCode::Attachment);
        }
        self.stream.exit(block);
    }
}
