//! What an operand can be.

use super::{BlockId, ConstantId, GlobalId, InstId, MetadataUseId, ParamId};

/// An operand. Only [`Constant`](Self::Constant) and [`Global`](Self::Global) mean anything
/// outside one function's [`Body`](super::Body).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// The result of an instruction.
    Inst(InstId),
    /// A parameter of the function.
    Param(ParamId),
    /// A block, as in `label %loop`.
    Block(BlockId),
    /// A constant, or inline assembly.
    Constant(ConstantId),
    /// The address of a variable, function, alias or ifunc.
    Global(GlobalId),
    /// An argument of type `metadata`, or an operand of a debug record.
    Metadata(MetadataUseId),
}

macro_rules! conversions {
    ($($variant:ident($id:ty) $accessor:ident,)*) => {$(
        impl From<$id> for Value {
            fn from(id: $id) -> Self {
                Self::$variant(id)
            }
        }

        impl Value {
            #[doc = concat!("The id, if this is a [`Value::", stringify!($variant), "`].")]
            pub fn $accessor(self) -> Option<$id> {
                match self {
                    Self::$variant(id) => Some(id),
                    _ => None,
                }
            }
        }
    )*};
}

conversions! {
    Inst(InstId) as_inst,
    Param(ParamId) as_param,
    Block(BlockId) as_block,
    Constant(ConstantId) as_constant,
    Global(GlobalId) as_global,
    Metadata(MetadataUseId) as_metadata,
}

impl Value {
    /// The index of its id, whatever its kind. Asking for it takes no branch.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Inst(id) => id.index(),
            Self::Param(id) => id.index(),
            Self::Block(id) => id.index(),
            Self::Constant(id) => id.index(),
            Self::Global(id) => id.index(),
            Self::Metadata(id) => id.index(),
        }
    }

    /// The position of its variant.
    #[inline(always)]
    pub(super) fn kind(self) -> usize {
        match self {
            Self::Inst(_) => 0,
            Self::Param(_) => 1,
            Self::Block(_) => 2,
            Self::Constant(_) => 3,
            Self::Global(_) => 4,
            Self::Metadata(_) => 5,
        }
    }

    /// Whether this is a constant or a global, which need no function around them.
    pub fn is_constant(self) -> bool {
        matches!(self, Self::Constant(_) | Self::Global(_))
    }
}
