//! Reading a type for a place that not every type may take.

use super::code::Code;
use super::state::{Parser, Result};
use crate::ir::{Role, TypeId};
use crate::syntax::lexer::Lexeme;

impl Parser<'_> {
    /// The type of a parameter or an argument.
    #[inline]
    pub fn parameter_type(&mut self) -> Result<TypeId> {
        self.type_as(Role::Parameter)
    }

    /// The type of a variable, or of what an `alloca` allocates.
    pub fn stored_type(&mut self) -> Result<TypeId> {
        self.type_as(Role::Stored)
    }

    /// Checks that a function can return `ty`, which is written at `at`.
    pub fn check_result_type(&self, at: Lexeme, ty: TypeId) -> Result<()> {
        self.check_role(at, ty, Role::Result)
    }

    #[inline(never)]
    pub fn type_as(&mut self, role: Role) -> Result<TypeId> {
        let first = self.next;
        let ty = self.type_or_void()?;
        self.check_role(self.since(first), ty, role)?;
        Ok(ty)
    }

    #[inline(always)]
    pub fn check_role(&self, at: Lexeme, ty: TypeId, role: Role) -> Result<()> {
        if role.admits(self.chunk.module[ty]) { Ok(()) } else { self.refuse_role(at, ty, role) }
    }

    #[cold]
    fn refuse_role(&self, at: Lexeme, ty: TypeId, role: Role) -> Result<()> {
        let message = format_args!("{} `{}`", role.refusal(), self.chunk.module.type_text(ty));
        Err(self.error(Code::Type, at, message))
    }
}
