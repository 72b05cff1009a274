//! Which types may stand where.

use super::{Parser, Result};
use crate::grammar::SpecialType;
use crate::ir::{Type, TypeId};
use crate::syntax::lexer::Lexeme;

/// Where a type stands within another.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Pointee,
    ArrayElement,
    VectorElement,
    Field,
    Stored,
    Parameter,
    Result,
}

impl Role {
    #[inline(always)]
    fn admits(self, ty: Type) -> bool {
        use SpecialType::{Label, Metadata, Token, Void, X86Amx};
        match (self, ty) {
            (Self::VectorElement, _) => matches!(
                ty,
                Type::Int(_) | Type::Float(_) | Type::Pointer { .. } | Type::Target { .. }
            ),
            (Self::Pointee, _) => {
                !matches!(ty, Type::Special(Void | Label | Metadata | Token | X86Amx))
            }
            (_, Type::Function { .. }) => false,
            (Self::ArrayElement, _) => {
                !matches!(ty, Type::Special(Void | Label | Metadata | Token | X86Amx))
            }
            (Self::Field | Self::Stored, _) => {
                !matches!(ty, Type::Special(Void | Label | Metadata | Token))
            }
            (Self::Parameter, _) => ty != Type::Special(Void),
            (Self::Result, _) => !matches!(ty, Type::Special(Label | Metadata)),
        }
    }

    fn refusal(self) -> &'static str {
        match self {
            Self::Pointee => "a pointer cannot point to",
            Self::ArrayElement => "an array cannot hold",
            Self::VectorElement => "a vector cannot hold",
            Self::Field => "a struct cannot hold",
            Self::Stored => "memory cannot hold",
            Self::Parameter => "a function cannot take",
            Self::Result => "a function cannot return",
        }
    }
}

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
        Err(self
            .error(at, format_args!("{} `{}`", role.refusal(), self.chunk.module.type_text(ty))))
    }
}
