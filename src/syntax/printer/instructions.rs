//! Instructions.

use bstr::ByteSlice;

use super::state::Printer;
use crate::grammar::Flag;
use crate::ir::{
    Access, BlockId, CallSite, Flags, Inst, InstId, Op, Scope, Symbol, Type, TypeId, Value, View,
};

/// `llvm-dis` breaks the line before the targets of an `invoke` and the clauses of a `landingpad`.
const CONTINUATION: &str = "\n          ";

impl<'a> Printer<'a> {
    /// An instruction from its keyword to its last operand.
    #[inline(always)]
    pub(super) fn instruction(&mut self, id: InstId) {
        let inst = &self.body[id];
        let operands = self.body.operands(id);
        match inst.op {
            Op::Call(_) | Op::Invoke(_) | Op::CallBr(_) => {
                let site = self.module.call_site(self.body, id);
                self.call(inst, site.expect("a call has its operands"))
            }
            // Passing a constant `Op` lets the compiler specialise the code for the commonest
            // instructions. Without that, printing costs 5% more.
            Op::Load(access) => self.memory_access(Op::Load(access), inst, access, operands),
            Op::Store(access) => self.memory_access(Op::Store(access), inst, access, operands),
            Op::Br => self.operation(Op::Br, inst, operands),
            Op::GetElementPtr(ty) => self.operation(Op::GetElementPtr(ty), inst, operands),
            Op::Binary(op) => self.operation(Op::Binary(op), inst, operands),
            _ => self.other_instruction(inst, operands),
        }
    }

    #[inline(never)]
    fn other_instruction(&mut self, inst: &Inst, operands: &[Value]) {
        match (inst.op, inst.op.access()) {
            (Op::Unreachable, _) => self.opcode(inst.op),
            (Op::LandingPad, _) => self.landing_pad(inst, operands),
            (op, Some(access)) => self.memory_access(op, inst, access, operands),
            (op, None) => self.operation(op, inst, operands),
        }
    }

    /// `op` is that of `inst`.
    #[inline(always)]
    fn operation(&mut self, op: Op, inst: &Inst, operands: &[Value]) {
        self.opcode(op);
        self.flags_and_predicate(op, inst.flags);
        self.out.push(b' ');
        match op {
            Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_) => {
                self.typed_value(operands[0]);
                self.text(", ");
                self.value(operands[1]);
            }
            Op::Ret if operands.is_empty() => self.text("void"),
            Op::Alloca { allocated, align } => {
                self.ty(allocated);
                self.further_operands(operands);
                self.optional_align(", align ", align);
                if let Some(space @ 1..) = self.module.address_space(inst.ty) {
                    self.number_between(", addrspace(", space, ")");
                }
            }
            Op::Phi => self.phi(inst.ty, operands),
            Op::Switch => self.switch(operands),
            Op::IndirectBr => {
                self.typed_value(operands[0]);
                self.typed_values_between(", [", &operands[1..], "]");
            }
            Op::VaArg => {
                self.typed_value(operands[0]);
                self.text(", ");
                self.ty(inst.ty);
            }
            Op::CatchSwitch { .. }
            | Op::CatchPad
            | Op::CleanupPad
            | Op::CatchRet
            | Op::CleanupRet => self.funclet(View::new(op, operands)),
            _ => self.operation_operands(op, inst.ty, operands),
        }
    }

    #[inline(always)]
    pub(super) fn opcode(&mut self, op: Op) {
        if let Some(opcode) = op.opcode() {
            self.spellings.opcodes[opcode as usize].append_to(&mut self.out);
        }
    }

    /// What follows the keyword of an instruction or a constant expression, each word after a blank.
    #[inline(always)]
    pub(super) fn flags_and_predicate(&mut self, op: Op, flags: Flags) {
        let predicate = match op {
            Op::ICmp(predicate) => Some(predicate.name()),
            Op::FCmp(predicate) => Some(predicate.name()),
            Op::AtomicRmw(_, operation) => Some(operation.name()),
            _ => None,
        };
        for flag in flags.iter() {
            self.out.push(b' ');
            self.text(flag.name());
        }
        if let Some(predicate) = predicate {
            self.out.push(b' ');
            self.text(predicate);
        }
    }

    /// The operands of an operation that writes the type of each, as every constant expression does.
    #[inline(always)]
    pub(super) fn operation_operands(&mut self, op: Op, result: TypeId, operands: &[Value]) {
        if let Op::GetElementPtr(source) = op {
            self.ty(source);
            return self.further_operands(operands);
        }
        self.list(operands, |printer, &operand| printer.typed_value(operand));
        match op {
            Op::Cast(_) => {
                self.text(" to ");
                self.ty(result);
            }
            Op::ExtractValue(indices) | Op::InsertValue(indices) => {
                self.module[indices].iter().for_each(|&index| self.number_between(", ", index, ""));
            }
            _ => {}
        }
    }

    /// Each operand with its type, after a comma.
    #[inline(always)]
    pub(super) fn further_operands(&mut self, operands: &[Value]) {
        for &operand in operands {
            self.text(", ");
            self.typed_value(operand);
        }
    }

    #[inline(always)]
    fn memory_access(&mut self, op: Op, inst: &Inst, access: Access, operands: &[Value]) {
        self.opcode(op);
        if matches!(op, Op::Load(_) | Op::Store(_)) && access.ordering.is_some() {
            self.text(" atomic");
        }
        self.flags_and_predicate(op, inst.flags);
        if let Some((&first, rest)) = operands.split_first() {
            self.out.push(b' ');
            if let Op::Load(_) = op {
                self.ty(inst.ty);
                self.text(", ");
            }
            self.typed_value(first);
            self.further_operands(rest);
        }
        if let Some(ordering) = access.ordering {
            if let Some(scope) = access.scope.name() {
                self.optional_string(" syncscope(", Some(scope));
                self.text(")");
            }
            self.text(if access.scope == Scope::SINGLE_THREAD_KEYWORD {
                " singlethread "
            } else {
                " "
            });
            self.text(ordering.name());
        }
        if let Op::CmpXchg(_, on_failure) = op {
            self.text(" ");
            self.text(on_failure.name());
        }
        self.optional_align(", align ", access.align);
    }

    #[inline(never)]
    fn phi(&mut self, ty: TypeId, operands: &[Value]) {
        self.type_as_word(ty);
        for (index, pair) in operands.chunks_exact(2).enumerate() {
            self.text(if index == 0 { "[ " } else { ", [ " });
            self.value(pair[0]);
            self.text(", ");
            self.value(pair[1]);
            self.text(" ]");
        }
    }

    #[inline(never)]
    fn switch(&mut self, operands: &[Value]) {
        self.typed_values_between("", &operands[..2], " [");
        for case in operands[2..].chunks_exact(2) {
            self.typed_values_between("\n    ", case, "");
        }
        self.text("\n  ]");
    }

    #[inline(never)]
    fn landing_pad(&mut self, inst: &Inst, clauses: &[Value]) {
        self.opcode(inst.op);
        self.text(" ");
        self.ty(inst.ty);
        if inst.flags.contains(Flag::Cleanup) {
            self.text(CONTINUATION);
            self.text("cleanup");
        }
        for &clause in clauses {
            let is_filter =
                matches!(self.module[self.module.type_of(self.body, clause)], Type::Array { .. });
            self.text(CONTINUATION);
            self.word(if is_filter { "filter" } else { "catch" });
            self.typed_value(clause);
        }
    }

    /// The instructions that enter and leave funclets.
    #[inline(never)]
    fn funclet(&mut self, view: View) {
        match view {
            View::CatchSwitch { parent, handlers, unwind } => {
                self.pad("within", parent);
                self.typed_values_between(" [", handlers, "]");
                self.unwind_target(unwind);
            }
            View::CatchPad { catch_switch: parent, arguments }
            | View::CleanupPad { parent, arguments } => {
                self.pad("within", parent);
                self.typed_values_between(" [", arguments, "]");
            }
            View::CatchRet { pad, target } => {
                self.pad("from", pad);
                self.typed_values_between(" to ", &[target.into()], "");
            }
            View::CleanupRet { pad, unwind } => {
                self.pad("from", pad);
                self.unwind_target(unwind);
            }
            _ => panic!("a funclet instruction lacks its operands"),
        }
    }

    fn pad(&mut self, keyword: &str, pad: Value) {
        self.word(keyword);
        self.value(pad);
    }

    fn unwind_target(&mut self, target: Option<BlockId>) {
        self.text(" unwind ");
        match target {
            Some(block) => self.typed_value(block.into()),
            None => self.text("to caller"),
        }
    }

    #[inline(never)]
    fn call(&mut self, inst: &Inst, site: CallSite) {
        let call = site.call;
        self.optional_word(call.tail.map(|tail| tail.name()));
        self.opcode(inst.op);
        self.flags_and_predicate(inst.op, inst.flags);
        self.out.push(b' ');
        self.convention(call.convention);
        self.attributes_before(call.result_attributes);
        let space =
            self.module.address_space(self.module.type_of(self.body, site.callee)).unwrap_or(0);
        if call.address_space.is_some() || space != self.spellings.program_space {
            self.number_between("addrspace(", space, ") ");
        }
        let spells_type = call.spells_type
            || matches!(self.module[call.ty], Type::Function { variadic: true, .. });
        self.ty(if spells_type { call.ty } else { inst.ty });
        self.out.push(b' ');
        self.value(site.callee);
        self.arguments(site);
        self.attributes_after(call.attributes);
        if !call.bundles.is_empty() {
            self.text(" [ ");
            self.list(site.bundles(self.module), |printer, (tag, operands)| {
                printer.string(tag);
                printer.typed_values_between("(", operands, ")");
            });
            self.text(" ]");
        }
        if let [normal, others @ ..] = site.targets {
            self.text(CONTINUATION);
            self.word("to");
            self.typed_value(*normal);
            match inst.op {
                Op::Invoke(_) => self.typed_values_between(" unwind ", others, ""),
                _ => self.typed_values_between(" [", others, "]"),
            }
        }
    }

    /// The comment before each argument. Text that is marked for comparison has no comments.
    #[inline(always)]
    fn argument_comments(&self, site: CallSite) -> Vec<&'a [u8]> {
        if site.call.argument_comments == Symbol::EMPTY || self.marks.is_some() {
            return Vec::new();
        }
        let comments = Vec::from_iter(self.module[site.call.argument_comments].lines());
        if comments.len() == site.arguments.len() { comments } else { Vec::new() }
    }

    fn arguments(&mut self, site: CallSite) {
        self.out.push(b'(');
        let mut comments = self.argument_comments(site).into_iter();
        self.list(
            site.arguments.iter().zip(&self.module[site.call.argument_attributes]),
            |printer, (&argument, &attributes)| {
                if let Some(comment @ [_, ..]) = comments.next() {
                    printer.out.extend_from_slice(comment);
                    printer.out.push(b' ');
                }
                printer.ty(printer.module.type_of(printer.body, argument));
                printer.attributes_after(attributes);
                printer.out.push(b' ');
                printer.value(argument);
            },
        );
        if site.call.forwards_varargs {
            self.text(if site.arguments.is_empty() { "..." } else { ", ..." });
        }
        self.out.push(b')');
    }
}
