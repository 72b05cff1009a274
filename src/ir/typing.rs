//! The result types that the text leaves out, for the parser, the builder and the verifier alike.

use super::{ConstantKind, Module, Pointers, Type, TypeId, Value};

/// Why a list of indices leads nowhere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IndexFault {
    /// Which index is at fault, from 0.
    pub position: usize,
    /// The type that it was to step into.
    pub within: TypeId,
}

impl Module {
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
                self.unsigned_value(first).filter(|_| rest.iter().all(|&lane| lane == first))
            }
            ConstantKind::Zero => Some(0),
            _ => self.unsigned_value(index),
        }
    }
}
