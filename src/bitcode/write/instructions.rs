//! Instructions. The comment on each arm gives its record; a `typed` operand brings its own type.

use super::numbers::signed;
use super::operands::Code;
use super::operations::{binary_code, flag_bits};
use super::state::ONE_ELEMENT;
use crate::bitcode::format::{
    ELEMENTWISE, HAS_ALLOCATED_TYPE, INALLOCA, NEGATION, SWIFTERROR, spread_alignment,
};
use crate::grammar::{Construct, Flag, InstCode, RmwOp};
use crate::ir::{Access, Align, Inst, Op, Type, TypeId, Value};

impl Code<'_, '_> {
    #[inline(always)]
    pub fn instruction(&mut self, inst: &Inst, operands: &[Value]) {
        let code = match inst.op {
            Op::Call(call) | Op::Invoke(call) | Op::CallBr(call) => self.call(inst, call, operands),
            Op::Load(_) | Op::Store(_) | Op::Fence(_) | Op::CmpXchg(..) | Op::AtomicRmw(..) => {
                self.access(inst, operands)
            }
            // [flags, source type, typed...]
            Op::GetElementPtr(source) => {
                self.stream.push(flag_bits(self.writer.release, inst.op, inst.flags));
                self.push_type(source);
                operands.iter().for_each(|&operand| self.push_typed(operand));
                InstCode::Gep
            }
            Op::Alloca { allocated, align } => self.alloca(inst, allocated, align, operands),
            Op::LandingPad => self.landing_pad(inst, operands),
            op if op.is_terminator() => self.terminator(op, operands),
            op => {
                let code = self.operation(inst, operands);
                if !inst.flags.is_empty() {
                    self.stream.push(flag_bits(self.writer.release, op, inst.flags));
                }
                code
            }
        };
        self.stream.finish(code);
    }

    /// An instruction whose flags, if it has any, are its last operand.
    fn operation(&mut self, inst: &Inst, operands: &[Value]) -> InstCode {
        match (inst.op, operands) {
            // [typed, operator]
            (Op::FNeg, &[value]) => {
                self.push_typed(value);
                self.stream.push(NEGATION);
                InstCode::Unary
            }
            // [typed, right, operator]
            (Op::Binary(op), &[left, right]) => {
                self.push_pair(left, right);
                self.stream.push(binary_code(op));
                InstCode::Binary
            }
            // [typed, right, predicate]
            (Op::ICmp(predicate), &[left, right]) => self.compare(left, right, predicate.code()),
            (Op::FCmp(predicate), &[left, right]) => self.compare(left, right, predicate.code()),
            // [typed, result type, operator]
            (Op::Cast(op), &[value]) => {
                self.push_typed(value);
                self.push_type(inst.ty);
                self.stream.push(op.code());
                InstCode::Cast
            }
            // [typed, else, typed condition]
            (Op::Select, &[condition, then, otherwise]) => {
                self.push_triple(then, otherwise, condition);
                InstCode::Select
            }
            (Op::Freeze, &[value]) => {
                self.push_typed(value);
                InstCode::Freeze
            }
            // [type, (signed distance, block)...]
            (Op::Phi, _) => {
                self.push_type(inst.ty);
                for &[value, block] in operands.as_chunks().0 {
                    self.stream.push(signed(i64::from(self.next) - i64::from(self.number(value))));
                    self.push_absolute(block);
                }
                InstCode::Phi
            }
            // [typed vector, typed index]
            (Op::ExtractElement, _) => {
                self.push_each_typed(operands);
                InstCode::ExtractElement
            }
            // [typed vector, element, typed index]
            (Op::InsertElement, &[vector, element, index]) => {
                self.push_triple(vector, element, index);
                InstCode::InsertElement
            }
            // [typed, right, typed mask]
            (Op::ShuffleVector, &[left, right, mask]) => {
                self.push_triple(left, right, mask);
                InstCode::Shuffle
            }
            // [typed aggregate, typed member?, index...]
            (Op::ExtractValue(indices) | Op::InsertValue(indices), _) => {
                self.push_each_typed(operands);
                self.stream.push_all(self.writer.module[indices].iter().copied());
                if operands.len() == 1 { InstCode::ExtractValue } else { InstCode::InsertValue }
            }
            // [type, list, result type]
            (Op::VaArg, &[list]) => {
                self.push_after_type(list);
                self.push_type(inst.ty);
                InstCode::VaArg
            }
            // [parent, count, typed...]
            (Op::CatchPad | Op::CleanupPad, [parent, arguments @ ..]) => {
                self.push(*parent);
                self.stream.push_size(arguments.len());
                self.push_each_typed(arguments);
                if inst.op == Op::CatchPad { InstCode::CatchPad } else { InstCode::CleanupPad }
            }
            _ => malformed(),
        }
    }

    fn terminator(&mut self, op: Op, operands: &[Value]) -> InstCode {
        match (op, operands) {
            (Op::Ret | Op::Resume, _) => {
                self.push_each_typed(operands);
                if op == Op::Ret { InstCode::Ret } else { InstCode::Resume }
            }
            (Op::Unreachable, _) => InstCode::Unreachable,
            // [block] or [then, else, condition]
            (Op::Br, &[block]) => {
                self.push_absolute(block);
                InstCode::Br
            }
            (Op::Br, &[condition, then, otherwise]) => {
                self.push_absolute(then);
                self.push_absolute(otherwise);
                self.push(condition);
                InstCode::Br
            }
            // [type, value, default, (number of a constant, block)...] or [type, address, block...]
            (Op::Switch | Op::IndirectBr, [value, rest @ ..]) => {
                self.push_after_type(*value);
                self.push_each_absolute(rest);
                if op == Op::Switch { InstCode::Switch } else { InstCode::IndirectBr }
            }
            // [pad, block?]
            (Op::CatchRet | Op::CleanupRet, [pad, blocks @ ..]) => {
                self.push(*pad);
                self.push_each_absolute(blocks);
                if op == Op::CatchRet { InstCode::CatchRet } else { InstCode::CleanupRet }
            }
            // [parent, count, handler..., unwind?]
            (Op::CatchSwitch { to_caller }, [parent, blocks @ ..]) => {
                self.push(*parent);
                self.stream.push_size(blocks.len().saturating_sub(usize::from(!to_caller)));
                self.push_each_absolute(blocks);
                InstCode::CatchSwitch
            }
            _ => malformed(),
        }
    }

    fn access(&mut self, inst: &Inst, operands: &[Value]) -> InstCode {
        let is_volatile = inst.flags.contains(Flag::Volatile);
        match (inst.op, operands) {
            // [typed address, result type, align, volatile, ordering?, scope?]
            (Op::Load(access), &[address]) => {
                self.push_typed(address);
                self.push_type(inst.ty);
                self.stream
                    .push_all([self.alignment(access.align, inst, operands), is_volatile.into()]);
                self.push_ordering(access);
                if access.ordering.is_some() { InstCode::AtomicLoad } else { InstCode::Load }
            }
            // [typed address, typed value, align, volatile, ordering?, scope?]
            (Op::Store(access), &[value, address]) => {
                self.push_typed(address);
                self.push_typed(value);
                self.stream
                    .push_all([self.alignment(access.align, inst, operands), is_volatile.into()]);
                self.push_ordering(access);
                if access.ordering.is_some() { InstCode::AtomicStore } else { InstCode::Store }
            }
            (Op::Fence(access), _) => {
                self.push_ordering(access);
                InstCode::Fence
            }
            // [typed address, typed, new, volatile, ordering, scope, failure ordering, weak, align?]
            (Op::CmpXchg(access, on_failure), &[address, expected, new]) => {
                self.push_typed(address);
                self.push_pair(expected, new);
                self.stream.push(is_volatile);
                self.push_ordering(access);
                self.stream.push_all([on_failure.code(), inst.flags.contains(Flag::Weak).into()]);
                if self.writer.is_in(Construct::AtomicAlignment.releases()) {
                    self.stream.push(self.alignment(access.align, inst, operands));
                }
                InstCode::CmpXchg
            }
            (Op::AtomicRmw(access, operation), &[address, value]) => {
                self.atomic_rmw(inst, access, operation, [address, value])
            }
            _ => malformed(),
        }
    }

    /// `[typed address, value, operation, volatile, ordering, scope, align?]`
    fn atomic_rmw(
        &mut self,
        inst: &Inst,
        access: Access,
        operation: RmwOp,
        operands @ [address, value]: [Value; 2],
    ) -> InstCode {
        self.push_typed(address);
        let is_newer = self.writer.is_in(Construct::AtomicAlignment.releases());
        if is_newer {
            self.push_typed(value);
        } else {
            self.push(value);
        }
        self.stream.push(operation.code() | bit_if(inst, Flag::Elementwise, ELEMENTWISE));
        self.stream.push(inst.flags.contains(Flag::Volatile));
        self.push_ordering(access);
        if !is_newer {
            return InstCode::UntypedAtomicRmw;
        }
        self.stream.push(self.alignment(access.align, inst, &operands));
        InstCode::AtomicRmw
    }

    /// `[ordering, scope]`, if the access is atomic.
    #[inline]
    fn push_ordering(&mut self, access: Access) {
        let Some(ordering) = access.ordering else { return };
        let scope = match access.scope.name() {
            _ if access.scope.is_single_thread(self.writer.module) => 0,
            None => 1,
            Some(name) => self.writer.scopes.get_index_of(&name).unwrap_or_default() + 2,
        };
        self.stream.push(ordering.code());
        self.stream.push_size(scope);
    }

    /// `[type, type of the count, number of the count, alignment and flags, address space?]`
    fn alloca(
        &mut self,
        inst: &Inst,
        allocated: TypeId,
        align: Option<Align>,
        count: &[Value],
    ) -> InstCode {
        let writer = self.writer;
        self.push_type(allocated);
        if let [count] = *count {
            self.push_type_of(count);
            self.push_absolute(count);
        } else {
            self.push_type(ONE_ELEMENT.0);
            self.stream.push(writer.integer(ONE_ELEMENT));
        }
        let flags =
            bit_if(inst, Flag::Inalloca, INALLOCA) | bit_if(inst, Flag::Swifterror, SWIFTERROR);
        self.stream.push(
            spread_alignment(self.alignment(align, inst, count)) | HAS_ALLOCATED_TYPE | flags,
        );
        let space = writer.module.address_space(inst.ty);
        self.stream.push_all(space.filter(|&space| space != writer.layout.alloca_space()));
        InstCode::Alloca
    }

    /// `[type, cleanup, count, (is filter, typed)...]`
    fn landing_pad(&mut self, inst: &Inst, clauses: &[Value]) -> InstCode {
        let module = self.writer.module;
        self.push_type(inst.ty);
        self.stream.push(inst.flags.contains(Flag::Cleanup));
        self.stream.push_size(clauses.len());
        for &clause in clauses {
            self.stream
                .push(matches!(module[module.type_of(self.body, clause)], Type::Array { .. }));
            self.push_typed(clause);
        }
        InstCode::LandingPad
    }

    fn compare(&mut self, left: Value, right: Value, predicate: u64) -> InstCode {
        self.push_pair(left, right);
        self.stream.push(predicate);
        InstCode::Compare
    }

    /// `[typed, other]`, where the type of the first tells that of the second.
    #[inline(always)]
    fn push_pair(&mut self, first: Value, second: Value) {
        self.push_typed(first);
        self.push(second);
    }

    /// `[typed, other, typed]`
    fn push_triple(&mut self, first: Value, second: Value, third: Value) {
        self.push_pair(first, second);
        self.push_typed(third);
    }

    /// `[type, distance]`
    fn push_after_type(&mut self, value: Value) {
        self.push_type_of(value);
        self.push(value);
    }

    fn push_each_typed(&mut self, values: &[Value]) {
        values.iter().for_each(|&value| self.push_typed(value));
    }
}

fn bit_if(inst: &Inst, flag: Flag, bit: u64) -> u64 {
    if inst.flags.contains(flag) { bit } else { 0 }
}

fn malformed() -> ! {
    panic!("an instruction has the wrong number of operands: verify the module before writing it")
}
