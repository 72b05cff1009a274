//! `call`, `invoke` and `callbr`.

use super::operands::Code;
use super::operations::flag_bits;
use crate::bitcode::format::{
    BUNDLED_METADATA, HAS_FLAGS, HAS_TYPE, INVOKE_HAS_TYPE, TAIL, TAIL_KINDS,
};
use crate::grammar::{InstCode, TailKind};
use crate::ir::{Call, CallId, Inst, Op, TypeId, Value};

impl Code<'_, '_> {
    /// `[attributes, convention, flags or targets, function type, typed callee, argument...]`
    pub fn call(&mut self, inst: &Inst, id: CallId, operands: &[Value]) -> InstCode {
        let module = self.writer.module;
        let call = &module[id];
        let (arguments, rest) = operands[1..].split_at(module[call.argument_attributes].len());
        let targets = self.bundles(call, rest);

        self.stream.push(self.writer.attributes.of_call(id));
        let convention = u64::from(call.convention.number());
        let code = match (inst.op, targets) {
            (Op::Invoke(_), _) => {
                self.stream.push(convention | INVOKE_HAS_TYPE);
                self.push_each_absolute(targets);
                InstCode::Invoke
            }
            (Op::CallBr(_), [fallthrough, indirect @ ..]) => {
                self.stream.push(convention << 1 | HAS_TYPE);
                self.push_absolute(*fallthrough);
                self.stream.push_size(indirect.len());
                self.push_each_absolute(indirect);
                InstCode::CallBr
            }
            _ => {
                let packed = convention << 1 | HAS_TYPE | tail_bits(call.tail);
                match flag_bits(self.writer.release, inst.op, inst.flags) {
                    0 => self.stream.push(packed),
                    mask => self.stream.push_all([packed | HAS_FLAGS, mask]),
                }
                InstCode::Call
            }
        };
        self.push_type(call.ty);
        self.push_callee(operands[0], call.ty);
        let params = module.signature(call.ty).map_or(0, |(_, params, _)| params.len());
        for (index, &argument) in arguments.iter().enumerate() {
            match argument {
                Value::Block(_) => self.push_absolute(argument),
                _ if index < params => self.push(argument),
                _ => self.push_typed(argument),
            }
        }
        code
    }

    fn push_callee(&mut self, callee: Value, ty: TypeId) {
        let locals = self.locals;
        match callee.as_constant().and_then(|asm| locals.assembly.get_index_of(&(asm, ty))) {
            Some(index) => self.stream.push(self.next - (locals.first_assembly + index as u32)),
            None => self.push_typed(callee),
        }
    }

    /// Writes `[tag, typed...]` for each bundle, and returns the operands after theirs.
    fn bundles<'v>(&mut self, call: &Call, mut operands: &'v [Value]) -> &'v [Value] {
        let writer = self.writer;
        for bundle in &writer.module[call.bundles] {
            self.stream.push_size(writer.bundle_tags.get_index_of(&bundle.tag).unwrap_or_default());
            for &operand in operands.split_off(..bundle.operands as usize).unwrap_or_default() {
                if let Value::Metadata(_) = operand {
                    self.stream.push(BUNDLED_METADATA);
                    self.push(operand);
                } else {
                    self.push_typed(operand);
                }
            }
            self.stream.finish(InstCode::Bundle);
        }
        operands
    }
}

fn tail_bits(kind: Option<TailKind>) -> u64 {
    let own = TAIL_KINDS.into_iter().find(|&(_, other)| kind == Some(other));
    own.map_or(0, |(bit, kind)| if kind == TailKind::Musttail { bit | TAIL } else { bit })
}
