//! Taking types apart into the bytes that their members occupy.

use crate::analysis::{TypeLayouts, post_order};
use crate::grammar::FloatType;
use crate::ir::{Module, Type, TypeId};

/// A value of more members than this, at all depths together, is not taken apart.
const MOST_MEMBERS: usize = 256;

/// A value at a place in an `alloca`.
#[derive(Clone, Copy, PartialEq)]
pub struct Piece {
    pub start: u64,
    pub end: u64,
    pub ty: TypeId,
}

impl Piece {
    pub fn new(module: &Module, layouts: &mut TypeLayouts, start: u64, ty: TypeId) -> Option<Self> {
        Some(Self { start, end: start + layouts.get(module, ty)?.store_size()?, ty })
    }

    /// The integer that covers these bytes.
    pub fn integer(module: &mut Module, start: u64, end: u64) -> Self {
        Self { start, end, ty: module.intern(Type::Int((end - start) as u32 * 8)) }
    }

    pub fn is_aggregate(self, module: &Module) -> bool {
        matches!(module[self.ty], Type::Array { .. } | Type::Struct { .. } | Type::Named(_))
    }

    /// Whether it, or each of its lanes, converts to an integer of its bytes and back without loss.
    pub fn is_plain(self, module: &Module, layouts: &TypeLayouts) -> bool {
        if matches!(module[self.ty], Type::Vector { length, .. } if length as usize > MOST_MEMBERS)
        {
            return false;
        }
        match module[module.scalar_type(self.ty)] {
            Type::Int(width) => width % 8 == 0,
            Type::Float(float) => !matches!(float, FloatType::X86Fp80 | FloatType::PpcFp128),
            Type::Pointer { space, .. } => {
                let layout = layouts.data_layout();
                !layout.is_non_integral(space) && layout.pointer_bits(space).is_multiple_of(8)
            }
            _ => false,
        }
    }

    /// The fields of a struct, or the elements of an array or of a plain vector.
    pub fn members(self, module: &Module, layouts: &mut TypeLayouts) -> Option<Vec<Self>> {
        let (element, length, stride) = match module[self.ty] {
            Type::Array { element, length } => {
                (element, length, layouts.allocation_size(module, element)?)
            }
            Type::Vector { element, length, .. } => {
                (element, length.into(), layouts.get(module, element)?.store_size()?)
            }
            _ => {
                let offsets = layouts.field_offsets(module, self.ty)?.to_vec();
                let fields = offsets.into_iter().zip(module.struct_fields(self.ty)?.0);
                return fields
                    .map(|(offset, &ty)| Self::new(module, layouts, self.start + offset, ty))
                    .collect();
            }
        };
        if length > MOST_MEMBERS as u64 {
            return None;
        }
        (0..length)
            .map(|it| Self::new(module, layouts, self.start + it * stride, element))
            .collect()
    }

    /// Appends the scalars and vectors that it is made of, in order. `None` if they are too many.
    pub fn add_leaves(
        self,
        module: &Module,
        layouts: &mut TypeLayouts,
        leaves: &mut Vec<Self>,
    ) -> Option<()> {
        let mut budget = MOST_MEMBERS;
        let mut pending = Vec::new();
        let mut next = Some(self);
        while let Some(piece) = next {
            if piece.is_aggregate(module) {
                let members = piece.members(module, layouts)?;
                budget = budget.checked_sub(members.len())?;
                pending.extend(members.into_iter().rev());
            } else if piece.start == piece.end {
                return None;
            } else {
                leaves.push(piece);
            }
            next = pending.pop();
        }
        Some(())
    }
}

/// Whether a value of type `ty` holds a pointer that cannot travel as an integer, such as one of a
/// garbage collector.
pub fn holds_non_integral_pointer(module: &Module, layouts: &TypeLayouts, ty: TypeId) -> bool {
    let mut holds = false;
    let members = |ty| module.member_types(ty).iter().copied();
    post_order([ty], members, |part, _| {
        let space = module.address_space(part);
        holds |= space.is_some_and(|space| layouts.data_layout().is_non_integral(space));
    });
    holds
}

/// Which of `pieces`, which are sorted and do not overlap, start from `start` on and before `end`.
pub fn within(pieces: &[Piece], start: u64, end: u64) -> std::ops::Range<usize> {
    pieces.partition_point(|it| it.start < start)..pieces.partition_point(|it| it.start < end)
}
