//! `call`, `invoke` and `callbr`.

use super::operands::{CallHeader, Code};
use super::operations::with_flags;
use crate::bitcode::fault::{Fault, Result, entry, require};
use crate::bitcode::format::{CONVENTION, HAS_FLAGS, HAS_TYPE, INVOKE_HAS_TYPE, TAIL_KINDS};
use crate::bitcode::record::Record;
use crate::grammar::{InstCode, TailKind};
use crate::ir::{Attributes, Bundle, Call, CallId, Inst, Op, Symbol, Type, TypeId};

const UNKNOWN_FLAG: &str = "a call has an unknown flag";

impl Code<'_> {
    /// `[tag, typed...]`, for the next call.
    pub fn bundle(&mut self, record: &mut Record) -> Result {
        let tag = entry("bundle tag", &self.builder.tables.bundle_tags, record.number()?)?;
        while !record.is_empty() {
            self.push_bundled(record)?;
        }
        self.bundles.push(Bundle { tag, operands: self.operands.len() as u32 });
        self.bundle_operands.append(&mut self.operands);
        Ok(())
    }

    /// `[attributes, convention, flags or targets, function type, typed callee, argument...]`
    #[inline(always)]
    pub fn call(&mut self, code: InstCode, record: &mut Record) -> Result<Inst> {
        let attributes = record.number()?;
        let mut packed = record.number()?;
        let mut mask = 0;
        // The block where it goes on as a rule, and the others.
        let mut targets = (None, &[][..]);
        match code {
            InstCode::Invoke => {
                require(packed & !(CONVENTION | INVOKE_HAS_TYPE) == 0, UNKNOWN_FLAG)?;
                let has_type = if packed & INVOKE_HAS_TYPE == 0 { 0 } else { HAS_TYPE };
                packed = (packed & CONVENTION) << 1 | has_type;
                targets = (Some(record.number()?), record.take(1)?);
            }
            InstCode::CallBr => {
                require(tail_kind(packed).is_none(), "only a `call` can be a tail call")?;
                let fallthrough = record.number()?;
                let count = record.number()?;
                targets = (Some(fallthrough), record.take(count)?);
            }
            _ if packed & HAS_FLAGS != 0 => mask = record.number()?,
            _ => {}
        }
        require(packed < HAS_FLAGS << 1, UNKNOWN_FLAG)?;
        let stated = if packed & HAS_TYPE == 0 { None } else { Some(self.builder.ty(record)?) };
        let callee_type = self.push_typed(record)?;
        let function_type = match stated {
            Some(ty) => ty,
            None => self.builder.pointed_to(callee_type)?.0,
        };
        let result = self.arguments(function_type, record)?;
        let call = self.description(CallHeader {
            attributes,
            packed,
            function_type,
            callee_type,
            arguments: self.operands.len() - 1,
            is_in_variadic: self.is_variadic,
        })?;
        self.bundles.clear();
        self.operands.append(&mut self.bundle_operands);
        let (usual_target, other_targets) = targets;
        for &target in usual_target.iter().chain(other_targets) {
            self.operands.push(self.block(target)?.into());
        }
        let op = match code {
            InstCode::Invoke => Op::Invoke(call),
            InstCode::CallBr => Op::CallBr(call),
            _ => Op::Call(call),
        };
        Ok(with_flags(op, result, self.builder.flags(op, mask)?))
    }

    /// The description of a call with this header and the pending bundles.
    fn description(&mut self, header: CallHeader) -> Result<CallId> {
        if !self.bundles.is_empty() {
            return self.new_description(header);
        }
        if let Some(&known) = self.calls.get(&header) {
            return Ok(known);
        }
        let call = self.new_description(header)?;
        self.calls.insert(header, call);
        Ok(call)
    }

    fn new_description(&mut self, header: CallHeader) -> Result<CallId> {
        let builder = &mut *self.builder;
        let list = builder.attribute_list(header.attributes)?;
        let mut arguments = vec![Attributes::EMPTY; header.arguments];
        for &(index, attributes) in &list.params {
            let argument = arguments.get_mut(index);
            *argument.ok_or_else(|| Fault::new("an attribute is on no argument"))? = attributes;
        }
        let tail = tail_kind(header.packed);
        let space = builder.module.address_space(header.callee_type);
        let is_default_space = builder.tables.program_space == 0 && space == Some(0);
        let call = Call {
            ty: header.function_type,
            tail,
            convention: builder.convention(header.packed >> 1 & CONVENTION)?,
            address_space: if is_default_space { None } else { space },
            result_attributes: list.result,
            attributes: list.function,
            argument_attributes: builder.module.list(&arguments),
            bundles: builder.module.list(&self.bundles),
            argument_comments: Symbol::EMPTY,
            spells_type: false,
            forwards_varargs: tail == Some(TailKind::Musttail) && header.is_in_variadic,
        };
        Ok(builder.module.intern(call))
    }

    /// Reads the arguments for a function of type `ty`, and returns its result type.
    fn arguments(&mut self, ty: TypeId, record: &mut Record) -> Result<TypeId> {
        let Type::Function { result, params, variadic } = self.builder.module[ty] else {
            return Err(Fault::new("a call's type is not a function type"));
        };
        for index in 0..self.builder.module[params].len() {
            let param = self.builder.module[params][index];
            if param == TypeId::LABEL {
                self.push_block(record)?;
            } else {
                self.push(record, param)?;
            }
        }
        require(variadic || record.is_empty(), "a call has too many arguments")?;
        while !record.is_empty() {
            self.push_typed(record)?;
        }
        Ok(result)
    }
}

fn tail_kind(packed: u64) -> Option<TailKind> {
    TAIL_KINDS.into_iter().find(|(bit, _)| packed & bit != 0).map(|(_, kind)| kind)
}
