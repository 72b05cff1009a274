//! Which types may stand where, and the result types that the text leaves out. The parser, the
//! builder and the verifier all use these rules.

use super::{ConstantKind, Module, Pointers, Type, TypeId, Value};
use crate::grammar::SpecialType;

/// The widest integer that any release allows.
pub(crate) const WIDEST_INT: u32 = (1 << 24) - 1;

/// The number of an address space has 24 bits.
pub(crate) const HIGHEST_ADDRESS_SPACE: u32 = (1 << 24) - 1;

/// The widest byte type.
pub(crate) const WIDEST_BYTE: u32 = 1 << 23;

/// Where a type stands within another.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    Pointee,
    ArrayElement,
    VectorElement,
    Field,
    Stored,
    Parameter,
    Result,
}

impl Role {
    /// Whether any release allows `ty` here.
    #[inline(always)]
    pub fn admits(self, ty: Type) -> bool {
        use SpecialType::{Label, Metadata, Token, Void, X86Amx};
        match (self, ty) {
            (Self::VectorElement, _) => matches!(
                ty,
                Type::Int(_)
                    | Type::Byte(_)
                    | Type::Float(_)
                    | Type::Pointer { .. }
                    | Type::Target { .. }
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

    /// The start of the message for a type that is not allowed, to be followed by that type.
    pub fn refusal(self) -> &'static str {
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

/// Why a list of indices leads nowhere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IndexFault {
    /// Which index is at fault, from 0.
    pub position: usize,
    /// The type that it was to step into.
    pub within: TypeId,
}

impl Module {
    /// Whether two different types would be the same if every `T*` in them were `ptr`.
    pub(crate) fn differ_only_in_pointees(&self, left: TypeId, right: TypeId) -> bool {
        let same_shape = match (self[left], self[right]) {
            (Type::Pointer { space, .. }, Type::Pointer { space: other, .. }) => {
                return left != right && space == other;
            }
            (Type::Array { length, .. }, Type::Array { length: other, .. }) => length == other,
            (
                Type::Vector { length, scalable, .. },
                Type::Vector { length: other_length, scalable: other_scalable, .. },
            ) => length == other_length && scalable == other_scalable,
            (Type::Struct { packed, .. }, Type::Struct { packed: other, .. }) => packed == other,
            (Type::Function { variadic, .. }, Type::Function { variadic: other, .. }) => {
                variadic == other
            }
            _ => false,
        };
        let mut parts = self.type_parts(left).zip(self.type_parts(right));
        same_shape
            && left != right
            && self.type_parts(left).count() == self.type_parts(right).count()
            && parts.all(|(left, right)| left == right || self.differ_only_in_pointees(left, right))
    }

    /// Whether values of these `types` are the members of an array, vector or struct of type `ty`.
    pub(crate) fn is_filled_by(
        &self,
        ty: TypeId,
        mut types: impl ExactSizeIterator<Item = TypeId>,
    ) -> bool {
        let (element, length) = match self[ty] {
            Type::Array { element, length } => (element, length),
            Type::Vector { element, length, scalable: false } => (element, length.into()),
            _ => {
                let fields = self.struct_fields(ty);
                return fields.is_some_and(|(fields, _)| types.eq(fields.iter().copied()));
            }
        };
        types.len() as u64 == length && types.all(|own| own == element)
    }

    /// The type that the indices of an `extractvalue` or `insertvalue` reach.
    pub(crate) fn member_type(
        &self,
        aggregate: TypeId,
        indices: &[u32],
    ) -> Result<TypeId, IndexFault> {
        indices.iter().enumerate().try_fold(aggregate, |within, (position, &index)| {
            let member = match self[within] {
                Type::Array { element, length } => (u64::from(index) < length).then_some(element),
                _ => self.field_type(within, index.into()),
            };
            member.ok_or(IndexFault { position, within })
        })
    }

    /// The type that the indices of a `getelementptr` reach. The first one steps over `source`.
    pub(crate) fn indexed_type(
        &self,
        source: TypeId,
        indices: &[Value],
    ) -> Result<TypeId, IndexFault> {
        indices.iter().enumerate().skip(1).try_fold(source, |within, (position, &index)| {
            let member = match self[within] {
                Type::Array { element, .. } | Type::Vector { element, .. } => Some(element),
                _ => self.field_number(index).and_then(|field| self.field_type(within, field)),
            };
            member.ok_or(IndexFault { position, within })
        })
    }

    /// The result of a `getelementptr` that reaches `element` from a pointer of type `base`.
    /// `shape` is the type of any operand that is a vector, or else `base`.
    pub(crate) fn element_pointer_type(
        &mut self,
        base: TypeId,
        shape: TypeId,
        element: TypeId,
    ) -> TypeId {
        let mut pointer = self.scalar_type(base);
        if self.pointers() == Pointers::Typed {
            pointer = self.pointer_to(element, self.address_space(pointer).unwrap_or(0));
        }
        self.shaped_like(shape, pointer)
    }

    fn field_type(&self, ty: TypeId, field: u64) -> Option<TypeId> {
        self.struct_fields(ty)?.0.get(usize::try_from(field).ok()?).copied()
    }

    /// A struct is indexed by an `i32` constant, or by a vector of equal ones.
    fn field_number(&self, index: Value) -> Option<u64> {
        let constant = self[index.as_constant()?];
        if self.scalar_type(constant.ty) != TypeId::I32 {
            return None;
        }
        match constant.kind {
            ConstantKind::Splat(lane) => self.unsigned_value(lane),
            ConstantKind::Aggregate(lanes) => {
                let (&first, rest) = self[lanes].split_first()?;
                let is_uniform = rest.iter().all(|&lane| self.same_value(lane, first));
                if is_uniform { self.unsigned_value(first) } else { None }
            }
            ConstantKind::Zero => Some(0),
            _ => self.unsigned_value(index),
        }
    }
}
