//! Putting copies of callees in place of the calls of one function.

use super::attributes::are_compatible;
use super::bundles::pass_bundles_on;
use super::funclets::{is_for_cpp, nest_in};
use super::locations::adapt_metadata;
use super::rules::{Facts, Rules, has_fixed_size};
use super::scopes::renew_scopes;
use super::unwinding::Landing;
use crate::analysis::funclet_of;
use crate::diagnostic::Diagnostic;
use crate::edit::{Cursor, declare_in_release};
use crate::grammar::{AttributeKind, Construct, TailKind};
use crate::ir::{Attributes, BlockId, Body, GlobalId, HashMap, InstId, Op, TypeId, Value, View};
use crate::passes::simplify::context::Context;

pub struct Inliner<'a, 'm> {
    cursor: &'a mut Cursor<'m>,
    context: &'a mut Context,
    rules: &'a Rules,
    /// Those of the caller, with what has been inlined so far.
    facts: Facts,
    landings: HashMap<BlockId, Landing>,
}

impl<'a, 'm> Inliner<'a, 'm> {
    pub fn new(cursor: &'a mut Cursor<'m>, context: &'a mut Context, rules: &'a Rules) -> Self {
        let facts = rules.facts(cursor.function());
        Self { cursor, context, rules, facts, landings: HashMap::default() }
    }

    /// Inlines all that the rules choose, and returns the callee of each call that went.
    pub fn inline_all(mut self) -> Result<Vec<GlobalId>, Diagnostic> {
        let mut callees = Vec::new();
        // Calls are taken from last to first, so that no split moves an instruction twice.
        let mut pending = Vec::from_iter(self.cursor.body.insts());
        let entry = self.cursor.body.entry();
        let in_entry = pending.iter().take_while(|&&inst| self.cursor.body.block_of(inst) == entry);
        let after_call = in_entry.skip_while(|&&inst| self.callee(inst).is_none());
        self.hoist_allocas(&Vec::from_iter(after_call.copied()));
        while let Some(call) = pending.pop() {
            if let Some(callee) = self.callee(call)
                && self.accepts(call, callee)
            {
                let source = self.cursor.module.lend_body(callee);
                let copied = self.inline(call, callee, &source);
                if let Ok(copies) = &copied {
                    // A call of a parameter may have become direct, but the call graph knows nothing
                    // of it: a function that is passed to itself would be inlined for ever.
                    for (original, &copy) in source.insts().zip(copies) {
                        if !matches!(source.operands(original), [Value::Param(_), ..]) {
                            pending.push(copy);
                        }
                    }
                }
                self.cursor.module.return_body(callee, source);
                copied?;
                callees.push(callee);
            }
        }
        for (_, landing) in self.landings.drain() {
            landing.finish(self.cursor);
        }
        // Nothing may unwind to a pad any more.
        self.cursor.remove_empty_phis();
        self.cursor.flush();
        self.cursor.locate_calls();
        Ok(callees)
    }

    fn callee(&self, inst: InstId) -> Option<GlobalId> {
        self.rules.callee(self.cursor.module, &self.cursor.body, inst)
    }

    /// Whether this caller can take the code of `callee` at `call`.
    fn accepts(&mut self, call: InstId, callee: GlobalId) -> bool {
        let module = &*self.cursor.module;
        let caller = self.cursor.function();
        let facts = self.rules.facts(callee);
        let (Some(outer), Some(inner)) = (module[caller].function(), module[callee].function())
        else {
            return false;
        };
        let catches = facts.exception.is_some() || facts.has_funclets;
        let personalities_differ = catches
            && outer
                .personality
                .zip(inner.personality)
                .is_some_and(|(a, b)| !module.same_value(a, b));
        let exceptions_differ =
            self.facts.exception.zip(facts.exception).is_some_and(|(a, b)| a != b);
        let stack = module.layout_address_space(b'A');
        let arguments = self.cursor.arguments(call);
        let copies_fit = inner.body().params().zip(arguments).all(|(param, (_, at_call))| {
            let param = inner.body()[param];
            let is_copied = module.has_attribute(param.attributes, AttributeKind::Byval);
            let space = module.address_space(param.ty);
            if is_copied {
                space == Some(0) || space == Some(stack)
            } else {
                !module.has_attribute(at_call, AttributeKind::Byval)
            }
        });
        copies_fit
            && !personalities_differ
            && !exceptions_differ
            && self.fits_funclets(call, facts)
            && !self.facts.is_closed
            && (inner.gc.is_none() || inner.gc == outer.gc)
            && are_compatible(module, caller, callee, facts)
    }

    /// Whether code with these `facts` can stand in the funclet of `call`, and unwind as that does.
    fn fits_funclets(&self, call: InstId, facts: Facts) -> bool {
        let module = &*self.cursor.module;
        let body = &self.cursor.body;
        let around = funclet_of(module, body, call).map(|pad| body[pad].op);
        let catcher = match body.view(call) {
            View::Invoke { unwind, .. } => body.pad(unwind).map(|pad| body[pad].op),
            _ => None,
        };
        match (around, catcher) {
            (None, None) => return true,
            (None, Some(Op::LandingPad)) => return !facts.has_funclets,
            _ => {}
        }
        let personality = module[self.cursor.function()].function().and_then(|it| it.personality);
        // The funclet around a plain call may unwind elsewhere than to the caller, and a `cleanupret` in it must agree.
        let has_wrong_exit = catcher.is_none() && facts.cleans_up_for_caller;
        // Microsoft's runtime cannot catch within a cleanup.
        let catches_in_cleanup = around == Some(Op::CleanupPad) && facts.has_catch_switch;
        let grows_funclet = around.is_some() && facts.grows_stack;
        personality.is_some_and(|personality| is_for_cpp(module, personality))
            && facts.exception.is_none()
            && !has_wrong_exit
            && !catches_in_cleanup
            && !grows_funclet
    }

    /// Returns the new instructions, in order.
    fn inline(
        &mut self,
        call: InstId,
        callee: GlobalId,
        source: &Body,
    ) -> Result<Vec<InstId>, Diagnostic> {
        self.adopt_personality(callee);
        let arguments = self.arguments(call, source)?;
        let stack =
            if self.rules.facts(callee).grows_stack { Some(self.save_stack(call)?) } else { None };

        let cursor = &mut *self.cursor;
        let head = cursor.before(call).block();
        let mut unwinding = None;
        let mut tail = None;
        if let View::Invoke { normal, unwind, .. } = cursor.body.view(call) {
            unwinding =
                Some(self.landings.entry(unwind).or_insert_with(|| Landing::new(cursor, unwind)));
            let block = *tail.insert(cursor.add_block("returned"));
            cursor.replace_incoming_block(normal, head, block);
            cursor.at_end(block).br(normal);
        } else if !is_straight(source) {
            tail = Some(cursor.after(call).split_block("returned"));
        }
        let insts = cursor.before(call).copy_code(source, &arguments);
        renew_scopes(cursor.before(insts[0]).on_behalf_of(call), &insts, self.context.release)?;
        cursor.before(call).remove(call);
        adapt_metadata(cursor, call, callee, &insts);
        for &inst in &insts {
            // `tail` promises that the callee leaves the stack alone, which is now a larger one.
            if cursor.body[inst]
                .op
                .call()
                .is_some_and(|it| cursor.module[it].tail == Some(TailKind::Tail))
            {
                cursor.change_call(inst, |call| call.tail = None);
            }
        }
        if let Some(landing) = unwinding {
            landing.catch(cursor, call, &insts);
        }
        if let Some(pad) = funclet_of(cursor.module, &cursor.body, call) {
            nest_in(cursor, pad, &insts);
        }
        pass_bundles_on(cursor, call, &insts);
        self.join_returns(call, &insts, tail);
        if let Some(stack) = stack {
            self.cursor.on_behalf_of(call);
            self.call_intrinsic("stackrestore", TypeId::VOID, &[stack])?;
        }
        // The original decides. A size that is constant only at this call may be one for which the
        // call never runs, and too large for the caller's frame.
        let in_entry = source.entry().into_iter().flat_map(|entry| source.block_insts(entry));
        let fixed = in_entry.zip(&insts).filter(|&(original, _)| has_fixed_size(source, original));
        self.hoist_allocas(&Vec::from_iter(fixed.map(|(_, &copy)| copy)));
        Ok(insts)
    }

    fn adopt_personality(&mut self, callee: GlobalId) {
        let facts = self.rules.facts(callee);
        self.facts.exception = self.facts.exception.or(facts.exception);
        self.facts.has_funclets |= facts.has_funclets;
        let caller = self.cursor.function();
        let personality = self.cursor.module[callee].function().and_then(|it| it.personality);
        if (facts.exception.is_some() || facts.has_funclets)
            && let Some(function) = self.cursor.module[caller].function_mut()
        {
            function.personality = function.personality.or(personality);
        }
    }

    /// Gives the uses of `call` what the copy returns, and leaves the cursor where the caller goes on.
    /// Without a `tail` block, the copy is straight code in the block of the call.
    fn join_returns(&mut self, call: InstId, insts: &[InstId], tail: Option<BlockId>) {
        let cursor = &mut *self.cursor;
        let mut results = Vec::new();
        for &inst in insts {
            let View::Ret { value } = cursor.body.view(inst) else { continue };
            let block = cursor.before(inst).block();
            results.extend(value.map(|value| (value, block)));
            match tail {
                Some(tail) => cursor.branch_always(inst, tail),
                None => cursor.remove(inst),
            }
        }
        if let Some(tail) = tail {
            cursor.on_behalf_of(call).at_start(tail);
        }
        let ty = cursor.body[call].ty;
        if ty == TypeId::VOID {
            return;
        }
        let mut result = match results[..] {
            [] => cursor.undef(ty),
            [(value, _)] => value,
            _ => cursor.named_after(call.into(), "result").phi(ty, &results),
        };
        // In unreachable code, a call can be its own argument.
        if cursor.resolve(result) == call.into() {
            result = cursor.undef(ty);
        }
        cursor.replace_uses(call.into(), result);
    }

    /// The values of the parameters. One that is `byval` points to a copy of its own.
    fn arguments(&mut self, call: InstId, source: &Body) -> Result<Vec<Value>, Diagnostic> {
        let mut values = Vec::new();
        for (param, (value, _)) in source.params().zip(self.cursor.arguments(call)) {
            let attributes = source[param].attributes;
            let copied = self.cursor.module.attribute_type(
                attributes,
                AttributeKind::Byval,
                source[param].ty,
            );
            values.push(match copied {
                Some(ty) => self.copy_argument(call, value, ty, attributes)?,
                None => value,
            });
        }
        Ok(values)
    }

    fn copy_argument(
        &mut self,
        call: InstId,
        original: Value,
        ty: TypeId,
        attributes: Attributes,
    ) -> Result<Value, Diagnostic> {
        let cursor = &mut *self.cursor;
        let layout = self.context.layouts.get(cursor.module, ty);
        let Some((layout, size)) = layout.and_then(|it| Some((it, it.allocation_size()?))) else {
            return Err(Diagnostic::error(
                "cannot inline this call: a `byval` argument has no fixed size",
            )
            .at(cursor.module.span(cursor.body[call].location)));
        };
        let align = cursor.module.alignment_in(attributes).max(Some(layout.preferred_alignment()));
        let copy = cursor.before(call).named_after(original, "copy").entry_alloca(ty, align);
        let mut arguments = vec![
            cursor.byte_pointer(copy),
            cursor.byte_pointer(original),
            cursor.int(TypeId::I64, size as i64),
            cursor.int(TypeId::I1, 0),
        ];
        if !self.context.is_in(Construct::MemcpyWithoutAlignment.releases()) {
            arguments.insert(3, cursor.int(TypeId::I32, 1));
        }
        self.call_intrinsic("memcpy", TypeId::VOID, &arguments)?;
        Ok(self.cursor.pointer_cast(copy, self.cursor.type_of(original)))
    }

    /// Notes the top of the stack before `call`, so that a loop does not pile up the callee's `alloca`s.
    fn save_stack(&mut self, call: InstId) -> Result<Value, Diagnostic> {
        let module = &mut *self.cursor.module;
        let own = module.pointer_to(TypeId::I8, module.layout_address_space(b'A'));
        // In old releases the intrinsic is not overloaded.
        let flat = module.pointer_to(TypeId::I8, 0);
        self.cursor.before(call).named("stack");
        self.call_intrinsic("stacksave", own, &[])
            .or_else(|_| self.call_intrinsic("stacksave", flat, &[]))
    }

    fn call_intrinsic(
        &mut self,
        stem: &str,
        result: TypeId,
        arguments: &[Value],
    ) -> Result<Value, Diagnostic> {
        let ty = self.cursor.type_of_call(result, arguments);
        let Some(function) = declare_in_release(self.cursor.module, self.context.release, stem, ty)
        else {
            let ty = self.cursor.module.type_text(ty);
            let message = format!("cannot inline this call: it needs `llvm.{stem}` as a `{ty}`");
            return Err(
                Diagnostic::error(message).at(self.cursor.module.span(self.cursor.location))
            );
        };
        Ok(self.cursor.call(function, arguments))
    }

    /// Moves those of `insts` that are `alloca`s of a fixed size to the start of the function.
    fn hoist_allocas(&mut self, insts: &[InstId]) {
        let body = &mut self.cursor.body;
        let Some(entry) = body.entry() else { return };
        for &inst in insts.iter().rev() {
            if has_fixed_size(body, inst) && body.first_inst(entry) != Some(inst) {
                body.move_inst(inst, entry, body.first_inst(entry));
            }
        }
    }
}

/// Whether `body` is one block that returns.
fn is_straight(body: &Body) -> bool {
    body.entry().is_some_and(|entry| {
        body.next_block(entry).is_none()
            && body.terminator(entry).is_some_and(|it| body[it].op == Op::Ret)
    })
}
