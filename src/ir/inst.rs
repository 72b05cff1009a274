//! Instructions: what each does, and what its operands are.

use std::ops::Index;

use super::pool::PoolRange;
use super::{
    Attachment, CallId, Comments, Id, List, LocalName, Location, NodeId, Set, Symbol, TypeId,
};
use crate::grammar::{
    AtomicOrdering, BinaryOp, CastOp, Flag, FloatPredicate, IntPredicate, Opcode, RecordKind, RmwOp,
};

/// Names an [`Inst`] of a body.
pub type InstId = Id<Inst>;

/// `nuw`, `inbounds`, `fast`, `volatile`, `cleanup` and the other keywords that take no argument.
pub type Flags = Set<Flag>;

/// An instruction, or a debug record. Its operands and its place are kept by its [`Body`](super::Body).
#[derive(Clone, Copy, Debug)]
pub struct Inst {
    /// What it does.
    pub op: Op,
    /// Its flags.
    pub flags: Flags,
    /// The type of its result; `void` without one.
    pub ty: TypeId,
    /// The name of its result.
    pub name: LocalName,
    /// Its `!dbg` attachment, or the location that ends a debug record.
    pub debug_location: Option<NodeId>,
    /// Its other attachments.
    pub attachments: List<Attachment>,
    /// Where it stands in the input.
    pub location: Location,
    /// Its comments.
    pub comments: Comments,
    pub(super) operands: PoolRange,
}

impl Inst {
    /// An instruction with nothing but an operation and a result type.
    pub fn new(op: Op, ty: TypeId) -> Self {
        Self {
            op,
            flags: Flags::EMPTY,
            ty,
            name: LocalName::None,
            debug_location: None,
            attachments: List::EMPTY,
            location: Location::NONE,
            comments: Comments::NONE,
            operands: PoolRange::default(),
        }
    }
}

/// An operation, with all of its details that are not values. Each variant lists the operands, in the order
/// of the text unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Op {
    /// `[]` or `[value]`
    Ret,
    /// `[block]` or `[condition, then, else]`
    Br,
    /// `[value, default, constant, block, constant, block, ...]`
    Switch,
    /// `[address, block...]`
    IndirectBr,
    /// As [`Call`](Self::Call), and then `[normal, unwind]`.
    Invoke(CallId),
    /// As [`Call`](Self::Call), and then `[fallthrough, indirect...]`.
    CallBr(CallId),
    /// `[exception]`
    Resume,
    /// `[parent, handler..., unwind]`, the last only unless it unwinds to the caller.
    CatchSwitch {
        /// Whether it says `unwind to caller`.
        to_caller: bool,
    },
    /// `[pad, block]`
    CatchRet,
    /// `[pad]` or `[pad, unwind]`
    CleanupRet,
    /// `[]`
    Unreachable,

    /// `[value]`
    FNeg,
    /// `[left, right]`
    Binary(BinaryOp),
    /// `[value]`, to the result type.
    Cast(CastOp),
    /// `[left, right]`
    ICmp(IntPredicate),
    /// `[left, right]`
    FCmp(FloatPredicate),
    /// `[value, block, value, block, ...]`
    Phi,
    /// `[condition, then, else]`
    Select,
    /// `[value]`
    Freeze,

    /// `[vector, index]`
    ExtractElement,
    /// `[vector, element, index]`
    InsertElement,
    /// `[left, right, mask]`
    ShuffleVector,
    /// `[aggregate]`, at these indices.
    ExtractValue(List<u32>),
    /// `[aggregate, member]`, at these indices.
    InsertValue(List<u32>),

    /// `[]` or `[count]`. The address space is that of the result type.
    Alloca {
        /// The type of each element.
        allocated: TypeId,
        /// The alignment, if written.
        align: Option<Align>,
    },
    /// `[address]`
    Load(Access),
    /// `[value, address]`
    Store(Access),
    /// `[]`
    Fence(Access),
    /// `[address, expected, new]`, with the ordering on failure.
    CmpXchg(Access, AtomicOrdering),
    /// `[address, value]`
    AtomicRmw(Access, RmwOp),
    /// `[base, index...]`, over this source element type.
    GetElementPtr(TypeId),

    /// `[callee, argument..., bundle operand...]`; [`Module::call_site`](super::Module::call_site) splits them.
    Call(CallId),
    /// `[list]`
    VaArg,
    /// `[clause...]`: a `filter` if its type is an array, else a `catch`.
    LandingPad,
    /// `[catchswitch, argument...]`
    CatchPad,
    /// `[parent, argument...]`
    CleanupPad,

    /// `#dbg_value` and its kin, with the metadata operands of the matching `llvm.dbg.*` call.
    /// LLVM does not count a record as an instruction, but here it has a place among them, as the call would.
    DebugRecord(RecordKind),
}

impl Op {
    /// The instruction's keyword; `None` for a debug record.
    #[inline(always)]
    pub fn opcode(self) -> Option<Opcode> {
        Some(match self {
            Self::Ret => Opcode::Ret,
            Self::Br => Opcode::Br,
            Self::Switch => Opcode::Switch,
            Self::IndirectBr => Opcode::IndirectBr,
            Self::Invoke(_) => Opcode::Invoke,
            Self::CallBr(_) => Opcode::CallBr,
            Self::Resume => Opcode::Resume,
            Self::CatchSwitch { .. } => Opcode::CatchSwitch,
            Self::CatchRet => Opcode::CatchRet,
            Self::CleanupRet => Opcode::CleanupRet,
            Self::Unreachable => Opcode::Unreachable,
            Self::FNeg => Opcode::FNeg,
            Self::Binary(op) => op.opcode(),
            Self::Cast(op) => op.opcode(),
            Self::ICmp(_) => Opcode::ICmp,
            Self::FCmp(_) => Opcode::FCmp,
            Self::Phi => Opcode::Phi,
            Self::Select => Opcode::Select,
            Self::Freeze => Opcode::Freeze,
            Self::ExtractElement => Opcode::ExtractElement,
            Self::InsertElement => Opcode::InsertElement,
            Self::ShuffleVector => Opcode::ShuffleVector,
            Self::ExtractValue(_) => Opcode::ExtractValue,
            Self::InsertValue(_) => Opcode::InsertValue,
            Self::Alloca { .. } => Opcode::Alloca,
            Self::Load(_) => Opcode::Load,
            Self::Store(_) => Opcode::Store,
            Self::Fence(_) => Opcode::Fence,
            Self::CmpXchg(..) => Opcode::CmpXchg,
            Self::AtomicRmw(..) => Opcode::AtomicRmw,
            Self::GetElementPtr(_) => Opcode::GetElementPtr,
            Self::Call(_) => Opcode::Call,
            Self::VaArg => Opcode::VaArg,
            Self::LandingPad => Opcode::LandingPad,
            Self::CatchPad => Opcode::CatchPad,
            Self::CleanupPad => Opcode::CleanupPad,
            Self::DebugRecord(_) => return None,
        })
    }

    /// Whether it ends a block.
    #[inline(always)]
    pub fn is_terminator(self) -> bool {
        use Op::*;
        // This compiles to one comparison, where asking the opcode takes a jump that is often mispredicted.
        let ends_block = matches!(self, Ret | Br | Switch | IndirectBr | Invoke(_) | CallBr(_))
            || matches!(self, Resume | CatchSwitch { .. } | CatchRet | CleanupRet | Unreachable);
        debug_assert_eq!(ends_block, self.opcode().is_some_and(Opcode::is_terminator));
        ends_block
    }

    /// Whether an exception can arrive at it.
    pub fn is_pad(self) -> bool {
        matches!(
            self,
            Self::LandingPad | Self::CatchPad | Self::CleanupPad | Self::CatchSwitch { .. }
        )
    }

    /// Whether it is a `phi`.
    pub fn is_phi(self) -> bool {
        matches!(self, Self::Phi)
    }

    /// Whether it is a debug record, which LLVM does not count as an instruction.
    pub fn is_debug_record(self) -> bool {
        matches!(self, Self::DebugRecord(_))
    }

    /// Whether valid IR can give it an operand of type `metadata`.
    #[inline(always)]
    pub(crate) fn may_have_metadata_operands(self) -> bool {
        use Op::*;
        matches!(self, DebugRecord(_) | Call(_) | Invoke(_) | CallBr(_) | CatchPad | CleanupPad)
    }

    /// The description of a `call`, `invoke` or `callbr`.
    pub fn call(mut self) -> Option<CallId> {
        self.call_mut().copied()
    }

    /// The description of a `call`, `invoke` or `callbr`, to put another in its place.
    pub fn call_mut(&mut self) -> Option<&mut CallId> {
        match self {
            Self::Call(call) | Self::Invoke(call) | Self::CallBr(call) => Some(call),
            _ => None,
        }
    }

    /// How a `load`, `store`, `fence`, `cmpxchg` or `atomicrmw` accesses memory.
    pub fn access(mut self) -> Option<Access> {
        self.access_mut().copied()
    }

    /// As [`access`](Self::access), to change it.
    pub fn access_mut(&mut self) -> Option<&mut Access> {
        match self {
            Self::Load(access) | Self::Store(access) | Self::Fence(access) => Some(access),
            Self::CmpXchg(access, _) | Self::AtomicRmw(access, _) => Some(access),
            _ => None,
        }
    }

    /// Which operand is the address of a `load`, `store`, `cmpxchg` or `atomicrmw`.
    pub fn address_operand(self) -> Option<usize> {
        match self {
            Self::Load(_) | Self::CmpXchg(..) | Self::AtomicRmw(..) => Some(0),
            Self::Store(_) => Some(1),
            _ => None,
        }
    }
}

/// How an instruction accesses memory. `volatile` and `weak` are [`Flags`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Access {
    /// The alignment, if written.
    pub align: Option<Align>,
    /// The ordering, if the access is atomic.
    pub ordering: Option<AtomicOrdering>,
    /// The threads with which an atomic access synchronises.
    pub scope: Scope,
}

impl Access {
    /// An atomic access with this ordering, in the scope of the whole system.
    pub fn atomic(ordering: AtomicOrdering) -> Self {
        Self { ordering: Some(ordering), ..Self::default() }
    }

    /// The same access with this alignment.
    #[must_use]
    pub fn with_align(self, align: Option<Align>) -> Self {
        Self { align, ..self }
    }

    /// The same access in this scope.
    #[must_use]
    pub fn with_scope(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }
}

/// A synchronisation scope. Stored unaligned, which is what lets an [`Op`] fit in eight bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Scope([u8; 4]);

impl Scope {
    /// The whole system: no scope is written.
    pub const SYSTEM: Self = Self([0; 4]);
    /// The keyword `singlethread`, which LLVM 5 replaced by `syncscope("singlethread")`.
    pub const SINGLE_THREAD_KEYWORD: Self = Self([u8::MAX; 4]);

    /// The name of the scope that holds only the current thread.
    pub(crate) const SINGLE_THREAD_NAME: &[u8] = b"singlethread";

    /// `syncscope("name")`. The empty name is the whole system.
    pub fn named(name: Symbol) -> Self {
        Self((name.index() as u32).to_le_bytes())
    }

    /// The name in `syncscope("name")`.
    pub fn name(self) -> Option<Symbol> {
        let named = self != Self::SYSTEM && self != Self::SINGLE_THREAD_KEYWORD;
        named.then(|| Symbol::from_index(u32::from_le_bytes(self.0) as usize))
    }

    /// Whether it holds only the current thread, in either spelling. `text` gives the bytes of a name.
    pub(crate) fn is_single_thread(self, text: &impl Index<Symbol, Output = [u8]>) -> bool {
        self == Self::SINGLE_THREAD_KEYWORD
            || self.name().is_some_and(|name| text[name] == *Self::SINGLE_THREAD_NAME)
    }
}

/// An alignment in bytes: a power of two, up to 2^32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align(std::num::NonZeroU8);

impl Align {
    /// The alignment of `bytes` bytes, if LLVM allows it.
    pub fn new(bytes: u64) -> Option<Self> {
        let allowed = bytes.is_power_of_two() && bytes <= 1 << 32;
        allowed.then(|| Self(std::num::NonZeroU8::MIN.saturating_add(bytes.ilog2() as u8)))
    }

    /// The alignment of what lies `offset` bytes after something with this one.
    pub(crate) fn at_offset(self, offset: u64) -> Self {
        Self::new(1 << (self.bytes() | offset).trailing_zeros()).expect("it is at most as large")
    }

    /// The number of bytes.
    pub fn bytes(self) -> u64 {
        1 << (self.0.get() - 1)
    }
}
