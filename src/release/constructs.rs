//! Which row of the grammar's tables a piece of IR is. The walk, the verifier and `retarget` all ask
//! here, so that they agree on what a release lacks.

use super::feature::Feature;
use crate::grammar::{
    AttributeKind as Kind, Change, Construct, DiWord, MemoryAccess, MemoryLocation, Release, RmwOp,
    SummaryField,
};
use crate::ir::{HashSet, Inst, Metadata, Module, NodeId, Op, SummaryEntry, SummaryValue, Type};

/// The largest alignment that every release takes.
pub(crate) const LARGEST_COMMON_ALIGNMENT: u64 = 1 << 29;
/// Only some releases have integers that are wider than this.
pub(crate) const WIDEST_COMMON_INT: u32 = 1 << 23;

/// What `memory` replaced: the attributes for a kind of access, and those for a set of locations.
pub(crate) const OLD_ACCESSES: [(Kind, MemoryAccess); 3] = [
    (Kind::Readnone, MemoryAccess::None),
    (Kind::Readonly, MemoryAccess::Read),
    (Kind::Writeonly, MemoryAccess::Write),
];
pub(crate) const OLD_LOCATIONS: [(Kind, &[MemoryLocation]); 3] = [
    (Kind::Argmemonly, &[MemoryLocation::Argmem]),
    (Kind::Inaccessiblememonly, &[MemoryLocation::Inaccessiblemem]),
    (Kind::InaccessiblememOrArgmemonly, &[MemoryLocation::Argmem, MemoryLocation::Inaccessiblemem]),
];

/// What old releases lack about the atomic operation `op` on a value of type `accessed`.
pub(crate) fn atomic_construct(op: Op, accessed: Type) -> Option<Construct> {
    Some(match (op, accessed) {
        (Op::Load(_) | Op::Store(_), Type::Float(_)) => Construct::AtomicFloatAccess,
        (Op::Load(_) | Op::Store(_), Type::Vector { .. }) => Construct::AtomicVectorAccess,
        (Op::AtomicRmw(_, RmwOp::Xchg), Type::Float(_)) => Construct::ExchangeFloat,
        (Op::AtomicRmw(_, RmwOp::Xchg), Type::Pointer { .. }) => Construct::ExchangePointer,
        (Op::AtomicRmw(_, operation), Type::Vector { .. }) if is_on_floats(operation) => {
            Construct::AtomicrmwVector
        }
        (Op::AtomicRmw(..), Type::Vector { .. }) => Construct::AtomicrmwIntegerVector,
        (Op::CmpXchg(..), Type::Pointer { .. }) => Construct::CmpxchgPointer,
        _ => return None,
    })
}

/// Whether `operation` computes with floating-point values.
pub(crate) fn is_on_floats(operation: RmwOp) -> bool {
    operation.name().starts_with('f')
}

/// What old releases lack about fast-math flags on `inst`, other than the flags themselves.
pub(super) fn fast_math_features(module: &Module, inst: &Inst) -> impl Iterator<Item = Feature> {
    let of_type = match module[inst.ty] {
        Type::Array { .. } => Some(Construct::FastMathArray.into()),
        Type::Struct { .. } => Some(Construct::FastMathStruct.into()),
        _ => None,
    };
    let spells_type = inst.op.call().is_some_and(|call| {
        module[call].spells_type || matches!(module.signature(module[call].ty), Some((.., true)))
    });
    of_type.into_iter().chain(spells_type.then_some(Feature::Change(Change::VariadicFastMath)))
}

/// Whether `release` reads fast-math flags on an instruction with the type and callee of `inst`.
pub(crate) fn takes_fast_math(module: &Module, inst: &Inst, release: Release) -> bool {
    fast_math_features(module, inst).all(|feature| feature.releases().contains(release))
}

/// The form of an attribute that gained its type in a later release than it came in.
pub(crate) fn type_construct(kind: Kind, has_type: bool) -> Option<Construct> {
    let (with, without) = match kind {
        Kind::Byval => (Construct::ByvalWithType, Construct::ByvalWithoutType),
        Kind::Sret => (Construct::SretWithType, Construct::SretWithoutType),
        Kind::Inalloca => (Construct::InallocaWithType, Construct::InallocaWithoutType),
        _ => return None,
    };
    Some(if has_type { with } else { without })
}

/// The values that were added to a string attribute after LLVM began to check it.
pub(crate) fn string_construct(key: &[u8], value: &[u8]) -> Option<Construct> {
    match (key, value) {
        (b"frame-pointer", b"reserved") => Some(Construct::FramePointerReserved),
        (b"frame-pointer", b"non-leaf-no-reserve") => Some(Construct::FramePointerUnreserved),
        _ => None,
    }
}

/// What old releases lack about the `value` of a `!DIEnumerator`.
pub(crate) fn enumerator_construct(module: &Module, value: Metadata) -> Option<Construct> {
    let narrow = i128::from(i64::MIN)..=u64::MAX.into();
    let is_narrow = module.metadata_number(value).is_some_and(|number| narrow.contains(&number));
    (!is_narrow).then_some(Construct::WideEnumerator)
}

/// Whether `node` holds branch weights that say where they came from.
pub(crate) fn has_weight_origin(module: &Module, node: NodeId) -> bool {
    string_at(module, node, 0) == Some(b"branch_weights")
        && string_at(module, node, 1) == Some(b"expected")
}

/// The operand `index` of `node`, if that is a string.
pub(crate) fn string_at(module: &Module, node: NodeId, index: usize) -> Option<&[u8]> {
    Some(&module[module[node].operands.get(index)?.value.as_string()?])
}

/// What one specification of a data layout has that old releases lack.
pub(crate) fn layout_construct(part: &str) -> Option<Construct> {
    Some(match part.as_bytes() {
        [b'n', b'i', ..] => Construct::LayoutNonIntegral,
        [b'A', ..] => Construct::LayoutAllocaSpace,
        [b'P', ..] => Construct::LayoutProgramSpace,
        [b'G', ..] => Construct::LayoutGlobalsSpace,
        [b'F', ..] => Construct::LayoutFunctionAlignment,
        b"m:a" => Construct::LayoutXcoffMangling,
        b"m:l" => Construct::LayoutGoffMangling,
        b"ve" => Construct::LayoutElementAlignment,
        [b'p', ..] if part.split([':', '(']).next()?.contains(['o', 'z']) => {
            Construct::LayoutNullFlags
        }
        [b'p', b'u' | b'e', ..] => Construct::LayoutPointerFlags,
        [b'p', ..] => {
            let bits: u32 = part.split(':').nth(1)?.parse().ok()?;
            return (!bits.is_multiple_of(8)).then_some(Construct::LayoutOddPointer);
        }
        _ => return None,
    })
}

/// What old releases lack about an entry of a ThinLTO summary.
pub(super) fn summary_features(module: &Module, entry: &SummaryEntry) -> Vec<Feature> {
    let mut features = vec![Construct::Summary.into()];
    if matches!(entry.value, SummaryValue::Field(kind, _) if module[kind] == *b"flags") {
        features.push(Feature::Change(Change::SummaryFlags));
    }
    let mut pending = vec![&entry.value];
    while let Some(value) = pending.pop() {
        match value {
            SummaryValue::Field(name, value) => {
                features.extend(SummaryField::from_name(&module[*name]).map(Feature::from));
                let is_empty = matches!(&**value, SummaryValue::List(values) if values.is_empty());
                if is_empty && module[*name] == *b"stackIds" {
                    features.push(Feature::Change(Change::EmptyStackIds));
                }
                pending.push(value);
            }
            SummaryValue::List(values) => pending.extend(values.iter().rev()),
            _ => {}
        }
    }
    features
}

/// Whether `release` reads the whole of the module's summary.
pub(crate) fn reads_summary(module: &Module, release: Release) -> bool {
    let mut features = module.summary.iter().flat_map(|entry| summary_features(module, entry));
    features.all(|feature| feature.releases().contains(release))
}

/// The change that gave a meaning to the operand bundle `tag`.
pub(crate) fn bundle_change(tag: &[u8]) -> Option<Change> {
    Some(match tag {
        b"cfguardtarget" => Change::GuardTargetBundle,
        b"clang.arc.attachedcall" => Change::AttachedCallBundle,
        b"convergencectrl" => Change::ConvergenceBundle,
        b"deactivation-symbol" => Change::DeactivationBundle,
        b"deopt" | b"funclet" | b"gc-transition" => Change::CheckedBundles,
        b"gc-live" => Change::LiveBundle,
        b"kcfi" => Change::KcfiBundle,
        b"preallocated" => Change::PreallocatedBundle,
        b"ptrauth" => Change::PtrauthBundle,
        _ => return None,
    })
}

/// Whether the attribute `kind` is among those that every release takes as a bundle of `llvm.assume`.
pub(crate) fn is_listed_assumption(kind: Kind) -> bool {
    use Kind::{Align, Cold, Dereferenceable, DereferenceableOrNull, Nonnull, Noundef};
    matches!(kind, Align | Cold | Dereferenceable | DereferenceableOrNull | Nonnull | Noundef)
}

/// The change that allowed `tag` on a composite or a derived type.
pub(crate) fn debug_tag_change(tag: DiWord) -> Option<Change> {
    Some(match tag {
        DiWord::DwTagImmutableType => Change::ImmutableType,
        DiWord::DwTagLlvmPtrauthType => Change::PtrauthType,
        DiWord::DwTagNamelist => Change::Namelist,
        DiWord::DwTagSetType => Change::SetType,
        DiWord::DwTagTemplateAlias => Change::TemplateAlias,
        DiWord::DwTagVariable => Change::StaticMemberVariable,
        DiWord::DwTagVariant => Change::Variant,
        DiWord::DwTagVariantPart => Change::VariantPart,
        _ => return None,
    })
}

/// The argument of an intrinsic whose pointee matters, and the releases that need no `elementtype` on it.
pub(crate) fn element_typed_argument(stem: &str) -> Option<(usize, Construct)> {
    Some(match stem {
        "preserve.array.access.index" | "preserve.struct.access.index" => {
            (0, Construct::UntypedAccessIndex)
        }
        "aarch64.ldxr" | "aarch64.ldaxr" | "arm.ldrex" | "arm.ldaex" => {
            (0, Construct::UntypedIntrinsicPointer)
        }
        "aarch64.stxr" | "aarch64.stlxr" | "arm.strex" | "arm.stlex" => {
            (1, Construct::UntypedIntrinsicPointer)
        }
        "experimental.gc.statepoint" => (2, Construct::UntypedIntrinsicPointer),
        _ => return None,
    })
}

/// The form that the intrinsic `stem` has on vectors, if it took only numbers at first.
pub(crate) fn vector_construct(stem: &str) -> Option<Construct> {
    match stem {
        "lrint" | "llrint" => Some(Construct::VectorLrint),
        "lround" | "llround" => Some(Construct::VectorLround),
        _ => None,
    }
}

/// The change that allowed `addition` after the call stack and the tag of an entry of `!memprof`.
pub(crate) fn memory_profile_change(addition: Metadata) -> Change {
    match addition {
        Metadata::String(_) => Change::MemprofTags,
        Metadata::Node(_) => Change::MemprofContexts,
        _ => Change::MemprofSize,
    }
}

/// The attribute with the fewest and the most work items in a group on an AMD GPU.
pub(crate) const FLAT_WORK_GROUP_SIZE: &str = "amdgpu-flat-work-group-size";

/// The number of work items that a valid `!reqd_work_group_size` asks for.
pub(crate) fn work_group_size(module: &Module, node: NodeId) -> Option<u64> {
    let [x, y, z] = &module[node].operands[..] else { return None };
    [x, y, z]
        .iter()
        .try_fold(1, |size, it| module.unsigned_value(it.value.as_value()?)?.checked_mul(size))
}

/// Whether the value profile `node` has a count for one value twice.
pub(crate) fn repeats_profile_value(module: &Module, node: NodeId) -> bool {
    let mut seen = HashSet::default();
    string_at(module, node, 0) == Some(b"VP")
        && !module[node].values().skip(3).step_by(2).all(|value| seen.insert(value))
}
