//! A call that the target cannot take as it is, and the ways to change it.

use super::builder::Builder;
use crate::analysis::Uses;
use crate::edit::Cursor;
use crate::intrinsic::{Intrinsic, parameter_count};
use crate::ir::{Attributes, InstId, List, TypeId, Value};

/// Rewrites a call, or returns `None` if it cannot.
pub type Rule = fn(&mut Site) -> Option<()>;

pub struct Site<'s, 'm> {
    /// Its cursor is before the call.
    pub builder: Builder<'s, 'm>,
    pub inst: InstId,
    /// The intrinsic's name, without `llvm.` and without the suffixes of an overload.
    pub stem: &'s str,
    pub arguments: Vec<(Value, Attributes)>,
    /// The type of its result.
    pub ty: TypeId,
    /// Whether its form is older than the target.
    pub is_upgrade: bool,
}

impl Site<'_, '_> {
    /// The arguments without their attributes.
    pub fn operands(&self) -> Vec<Value> {
        self.arguments.iter().map(|&(value, _)| value).collect()
    }

    /// The arguments, if there are `N`.
    pub fn values<const N: usize>(&self) -> Option<[Value; N]> {
        self.operands().try_into().ok()
    }

    /// Whether anything uses the result of the call.
    pub fn is_used(&mut self) -> bool {
        let Builder { cursor, context, .. } = &mut self.builder;
        let uses = context.uses.entry(cursor.function()).or_insert_with(|| {
            cursor.flush();
            Uses::new(&cursor.body)
        });
        !uses.of(self.inst.into()).is_empty()
    }

    /// How many parameters the intrinsic has in the target, if that has it.
    pub fn parameters_in_target(&self) -> Option<usize> {
        parameter_count(Intrinsic::with_stem(self.stem.as_bytes())?, self.builder.target.release)
    }

    /// Makes this a call of `stem` with these arguments, if the target has that.
    pub fn redirect(&mut self, stem: &str, arguments: &[(Value, Attributes)]) -> Option<()> {
        let values = Vec::from_iter(arguments.iter().map(|&(value, _)| value));
        let ty = self.builder.cursor.type_of_call(self.ty, &values);
        let function = self.builder.declare(stem, ty)?;
        self.builder.redirect_call(self.inst, function, arguments);
        Some(())
    }

    /// As [`Self::redirect`]; but an upgraded call loses its hints, as it does in LLVM's own upgrade.
    pub fn rebuild(&mut self, stem: &str, arguments: &[(Value, Attributes)]) -> Option<()> {
        if !self.is_upgrade {
            return self.redirect(stem, arguments);
        }
        let plain = Vec::from_iter(arguments.iter().map(|&(value, _)| (value, Attributes::EMPTY)));
        self.redirect(stem, &plain)?;
        drop_call_hints(self.builder.cursor, self.inst);
        Some(())
    }

    /// As [`Self::rebuild`], with the same arguments.
    pub fn rename(&mut self, stem: &str) -> Option<()> {
        self.rebuild(stem, &self.arguments.clone())
    }

    /// Puts `value` in the place of the call.
    pub fn replace(&mut self, value: Value) -> Option<()> {
        self.builder.replace(self.inst, value);
        Some(())
    }

    pub fn remove(&mut self) -> Option<()> {
        self.builder.remove(self.inst);
        Some(())
    }
}

/// Takes off a call its `tail` mark, its attachments other than `!dbg`, and all attributes but
/// those of its arguments.
pub fn drop_call_hints(cursor: &mut Cursor, call: InstId) {
    cursor.body[call].attachments = List::EMPTY;
    cursor.change_call(call, |call| {
        call.tail = None;
        call.attributes = Attributes::EMPTY;
        call.result_attributes = Attributes::EMPTY;
    });
}
