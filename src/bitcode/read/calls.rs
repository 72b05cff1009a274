//! `call`, `invoke` and `callbr`.

use super::operands::Code;
use super::operations::flags;
use crate::bitcode::fault::{Fault, Result, entry, require};
use crate::bitcode::format::{
    CONVENTION, HAS_FLAGS, HAS_TYPE, INVOKE_HAS_TYPE, MUST_TAIL, NO_TAIL, TAIL,
};
use crate::bitcode::record::Record;
use crate::grammar::{InstCode, TailKind};
use crate::ir::{Attributes, Bundle, Call, Inst, Op, Symbol, TypeId};

impl Code<'_, '_> {
    /// `[tag, typed...]`, for the next call.
    pub fn bundle(&mut self, record: &mut Record) -> Result {
        let tag = entry("bundle tag", &self.reader.bundle_tags, record.number()?)?;
        while !record.is_empty() {
            self.push_bundled(record)?;
        }
        self.bundles.push(Bundle { tag, operands: self.operands.len() as u32 });
        self.bundle_operands.append(&mut self.operands);
        Ok(())
    }

    /// `[attributes, convention, flags or targets, function type, typed callee, argument...]`
    pub fn call(&mut self, code: InstCode, record: &mut Record) -> Result<Inst> {
        let attributes = record.number()?;
        let mut packed = record.number()?;
        let mut mask = 0;
        let mut targets = Vec::new();
        match code {
            InstCode::Invoke => {
                let has_type = if packed & INVOKE_HAS_TYPE == 0 { 0 } else { HAS_TYPE };
                packed = (packed & CONVENTION) << 1 | has_type;
                targets.extend(record.take(2)?);
            }
            InstCode::CallBr => {
                targets.push(record.number()?);
                let count = record.number()?;
                targets.extend(record.take(count)?);
            }
            _ if packed & HAS_FLAGS != 0 => mask = record.number()?,
            _ => {}
        }
        require(packed < HAS_FLAGS << 1, "a call has an unknown flag")?;
        let stated = if packed & HAS_TYPE == 0 { None } else { Some(self.reader.ty(record)?) };
        let callee = self.push_typed(record)?;
        let ty = match stated {
            Some(ty) => ty,
            None => self.reader.pointed_to(callee)?.0,
        };
        let result = self.arguments(ty, record)?;

        let list = self.reader.attribute_list(attributes)?;
        let mut arguments = vec![Attributes::EMPTY; self.operands.len() - 1];
        for &(index, attributes) in &list.params {
            let argument = arguments.get_mut(index);
            *argument.ok_or_else(|| Fault::new("an attribute is on no argument"))? = attributes;
        }
        let tail = tail_kind(packed);
        require(tail.is_none() || code == InstCode::Call, "only a `call` can be a tail call")?;
        let space = self.reader.module.address_space(callee);
        let call = Call {
            ty,
            tail,
            convention: self.reader.convention(packed >> 1 & CONVENTION)?,
            address_space: if self.reader.program_space == 0 && space == Some(0) {
                None
            } else {
                space
            },
            result_attributes: list.result,
            attributes: list.function,
            argument_attributes: self.reader.module.list(&arguments),
            bundles: self.reader.module.list(&self.bundles),
            argument_comments: Symbol::EMPTY,
            spells_type: false,
            forwards_varargs: tail == Some(TailKind::Musttail) && self.is_variadic,
        };
        self.bundles.clear();
        self.operands.append(&mut self.bundle_operands);
        for target in targets {
            self.operands.push(self.block(target)?.into());
        }
        let call = self.reader.module.intern(call);
        let op = match code {
            InstCode::Invoke => Op::Invoke(call),
            InstCode::CallBr => Op::CallBr(call),
            _ => Op::Call(call),
        };
        let mut inst = Inst::new(op, result);
        inst.flags = flags(op, mask)?;
        Ok(inst)
    }

    /// Reads the arguments for a function of type `ty`, and returns its result type.
    fn arguments(&mut self, ty: TypeId, record: &mut Record) -> Result<TypeId> {
        let signature = self.reader.module.signature(ty);
        let (result, params, is_variadic) =
            signature.ok_or_else(|| Fault::new("a call's type is not a function type"))?;
        for index in 0..params.len() {
            // The types are looked up anew, since reading an argument may change the module.
            let param = self.reader.module.signature(ty).map_or(ty, |(_, params, _)| params[index]);
            if param == TypeId::LABEL {
                self.push_block(record)?;
            } else {
                self.push(record, param)?;
            }
        }
        require(is_variadic || record.is_empty(), "a call has too many arguments")?;
        while !record.is_empty() {
            self.push_typed(record)?;
        }
        Ok(result)
    }
}

fn tail_kind(packed: u64) -> Option<TailKind> {
    let kinds =
        [(NO_TAIL, TailKind::Notail), (MUST_TAIL, TailKind::Musttail), (TAIL, TailKind::Tail)];
    kinds.into_iter().find(|(bit, _)| packed & bit != 0).map(|(_, kind)| kind)
}
