//! Attributes: where each may stand, on which types, and beside which others.

use super::facts::Kinds;
use super::report::{Check, Report};
use super::state::Verifier;
use crate::grammar::AttributeKind::{self as Kind, *};
use crate::grammar::{
    ALLOCATION_KINDS, ArgumentKind, Change, MemoryAccess, MemoryLocation, TypeRequirement,
};
use crate::ir::{Argument, Attribute, Attributes, Type, TypeId, Value};

const CODE: &str = "attribute";

/// Of each of these sets, a parameter or result can have only one.
const EXCLUSIVE_ON_VALUES: &[&[Kind]] = &[
    &[Byval, Inalloca, Preallocated, Byref, Nest, Sret],
    &[Byval, Inalloca, Preallocated, Byref, Nest, Inreg],
    &[Inalloca, Readonly],
    &[Sret, Returned],
    &[Zeroext, Signext, Noext],
    &[Readnone, Readonly, Writeonly],
    &[Readnone, Readonly, Writable],
];

/// Of each of these sets, a function can have only one.
const EXCLUSIVE_ON_FUNCTIONS: &[&[Kind]] = &[
    &[Noinline, Alwaysinline],
    &[Optnone, Optsize, Optdebug],
    &[Optnone, Minsize, Optdebug],
    &[SanitizeRealtime, SanitizeRealtimeBlocking],
];

/// The same in the releases before `memory` took their place.
const EXCLUSIVE_EFFECTS: &[&[Kind]] = &[
    &[Readnone, Readonly, Writeonly],
    &[Readnone, Inaccessiblememonly],
    &[Readnone, InaccessiblememOrArgmemonly],
];

/// The largest alignment of what a call passes, in the releases that limit it.
pub(super) const LIMITED_ALIGNMENT: u64 = 1 << 14;

/// Only one parameter of a function can have each of these.
const UNIQUE: [Kind; 6] = [Nest, Returned, Sret, Swiftself, Swiftasync, Swifterror];

/// The attributes of a function or of a call.
pub(super) struct Signature<'a> {
    pub result: (TypeId, Attributes),
    pub params: &'a [(TypeId, Attributes)],
    pub function: Attributes,
}

#[derive(Clone, Copy)]
pub(super) enum Place {
    Function,
    Variable,
    Parameter,
    Result,
}

impl Verifier<'_> {
    pub(super) fn check_attribute_groups(&self, report: &mut Report) {
        for group in self.module.attribute_groups.values() {
            report.add(group.location, self.placed(group.attributes, Place::Function));
        }
    }

    pub(super) fn signature_attributes(&self, signature: &Signature) -> Check {
        let (result, attributes) = signature.result;
        self.value_attributes(result, attributes, Place::Result)?;
        let mut holders = [None; UNIQUE.len()];
        for (index, &(ty, attributes)) in signature.params.iter().enumerate() {
            if attributes.is_empty() {
                continue;
            }
            self.value_attributes(ty, attributes, Place::Parameter)?;
            let kinds = self.attributes[attributes];
            for (kind, holder) in UNIQUE.iter().zip(&mut holders) {
                if kinds.has(*kind)
                    && let Some(first) = holder.replace(index)
                {
                    let word = kind.name();
                    let first = first + 1;
                    let second = index + 1;
                    return Err(fault!(
                        at = word,
                        "only one parameter can be `{word}`, but {first} and {second} are"
                    ));
                }
            }
            ensure!(
                !kinds.has(Sret) || index < 2,
                at = "sret",
                "only the first or second parameter can be `sret`"
            );
            ensure!(
                !kinds.has(Inalloca) || index + 1 == signature.params.len(),
                at = "inalloca",
                "only the last parameter can be `inalloca`"
            );
            if kinds.has(Returned) {
                self.returnable(ty, result)?;
            }
        }
        self.function_attributes(signature)
    }

    pub(super) fn returnable(&self, ty: TypeId, result: TypeId) -> Check {
        let alike = matches!(
            (self.module[ty], self.module[result]),
            (Type::Pointer { .. }, Type::Pointer { .. })
                | (Type::Vector { .. }, Type::Vector { .. })
        );
        ensure!(
            ty == result || alike && self.bit_castable(ty, result).is_ok(),
            at = "returned",
            "a `returned` parameter has type {}, but the result has type {}",
            self.ty(ty),
            self.ty(result)
        );
        Ok(())
    }

    pub(super) fn placed(&self, list: Attributes, place: Place) -> Check {
        for kind in self.module.attributes(list).filter_map(Attribute::kind) {
            let (allowed, holder) = match place {
                Place::Function => (kind.on_function(), "a function"),
                Place::Variable => (kind.on_function(), "a variable"),
                Place::Parameter => (kind.on_parameter(), "a parameter"),
                Place::Result => (kind.on_result(), "a result"),
            };
            let word = kind.name();
            ensure!(allowed, at = word, "`{word}` is not an attribute of {holder}");
        }
        Ok(())
    }

    pub(super) fn value_attributes(&self, ty: TypeId, list: Attributes, place: Place) -> Check {
        if list.is_empty() {
            return Ok(());
        }
        self.placed(list, place)?;
        let kinds = self.attributes[list];
        exclusive(kinds, EXCLUSIVE_ON_VALUES)?;
        for attribute in self.module.attributes(list) {
            let Attribute::Keyword(kind, argument) = attribute else {
                continue;
            };
            ensure!(
                !kinds.has(Immarg)
                    || kind == Immarg
                    || (kind == Range && self.permits(Change::ImmargRange)),
                at = kind.name(),
                "an `immarg` parameter cannot be `{}`",
                kind.name()
            );
            self.suits(kind, ty)?;
            match argument {
                Argument::Type(pointee) => self.pointee_attribute(kind, ty, pointee)?,
                Argument::Int(bytes)
                    if kind == Align && kinds.has(Byval) && bytes > LIMITED_ALIGNMENT =>
                {
                    let fault = fault!(
                        at = "align",
                        "a `byval` parameter cannot be aligned to more than 16 KiB"
                    );
                    self.enforce(Change::LimitedByvalAlignment, fault)?;
                }
                Argument::None if kind.argument() == ArgumentKind::OptionalType => ensure!(
                    self.module.pointee(ty).is_some(),
                    at = kind.name(),
                    "on a `ptr`, `{0}` needs its type, as in `{0}(i32)`",
                    kind.name()
                ),
                Argument::Range(start, end) => self.range(ty, start.into(), end.into())?,
                Argument::Ranges(bounds) => self.initialized_ranges(&self.module[bounds])?,
                _ => {}
            }
        }
        if let Some(pointee) = self.module.pointee(ty) {
            if kinds.has(Byval) || kinds.has(Inalloca) {
                self.sized(pointee, "pass")?;
            }
            ensure!(
                !kinds.has(Swifterror) || self.is_pointer(pointee),
                at = "swifterror",
                "`swifterror` needs a pointer to a pointer, not {}",
                self.ty(ty)
            );
        }
        Ok(())
    }

    fn suits(&self, kind: Kind, ty: TypeId) -> Check {
        let (suits, wanted) = match kind.requires() {
            TypeRequirement::Any => return Ok(()),
            TypeRequirement::NotVoid => (ty != TypeId::VOID, "a value"),
            TypeRequirement::Integer => (self.is_int(ty), "an integer"),
            TypeRequirement::IntegerOrVector => (self.shape(ty).is_int(), "an integer"),
            TypeRequirement::Pointer => (self.is_pointer(ty), "a pointer"),
            TypeRequirement::PointerOrVector => {
                let suits = self.is_pointer(ty)
                    || self.waives(Change::AlignmentNeedsPointer)
                    || (self.shape(ty).is_pointer() && self.permits(Change::VectorAlignment));
                (suits, "a pointer")
            }
            TypeRequirement::Float => {
                if self.is_floating(ty) && self.module.struct_fields(ty).is_some() {
                    self.allow(Change::StructFpClass, kind.name())?;
                }
                (self.is_floating(ty), "a floating-point value")
            }
        };
        let word = kind.name();
        ensure!(suits, at = word, "`{word}` needs {wanted}, not {}", self.ty(ty));
        Ok(())
    }

    fn pointee_attribute(&self, kind: Kind, pointer: TypeId, pointee: TypeId) -> Check {
        let word = kind.name();
        self.valid_type(pointee)?;
        ensure!(
            self.may_point_to(pointer, pointee),
            at = word,
            "`{word}` names {}, but stands on a pointer of type {}",
            self.ty(pointee),
            self.ty(pointer)
        );
        if matches!(kind, Elementtype | Sret) {
            return Ok(());
        }
        self.sized(pointee, "pass")?;
        ensure!(
            kind != Byval || !self.types[pointee].never_local,
            at = word,
            "the stack cannot hold the target type in {}",
            self.ty(pointee)
        );
        let size = self.allocation_size(pointee);
        ensure!(
            size.is_none_or(|size| size < 1 << 32) || self.waives(Change::SmallByval),
            at = word,
            "a `{word}` parameter must be smaller than 4 GiB"
        );
        Ok(())
    }

    fn range(&self, ty: TypeId, start: Value, end: Value) -> Check {
        let bounds = self.module.constant_type(start);
        ensure!(
            bounds == self.module.scalar_type(ty),
            at = "range",
            "a range of {} does not suit a value of type {}",
            self.ty(bounds),
            self.ty(ty)
        );
        ensure!(
            start != end || self.module.signed_value(start) == Some(0),
            at = "range",
            "the bounds of a `range` can be equal only if both are 0"
        );
        Ok(())
    }

    fn initialized_ranges(&self, bounds: &[Value]) -> Check {
        let numbers = bounds.iter().map(|&bound| self.module.signed_value(bound));
        ensure!(
            !bounds.is_empty() && numbers.is_sorted_by(|earlier, later| earlier < later),
            at = "initializes",
            "the ranges of `initializes` must ascend, and neither be empty nor touch"
        );
        Ok(())
    }

    fn function_attributes(&self, signature: &Signature) -> Check {
        let list = signature.function;
        self.placed(list, Place::Function)?;
        let kinds = self.attributes[list];
        exclusive(kinds, EXCLUSIVE_ON_FUNCTIONS)?;
        if let Err(fault) = exclusive(kinds, EXCLUSIVE_EFFECTS) {
            self.enforce(Change::ExclusiveEffects, fault)?;
        }
        ensure!(
            !kinds.has(Optnone) || kinds.has(Noinline),
            at = "optnone",
            "`optnone` needs `noinline` beside it"
        );

        for attribute in self.module.attributes(list) {
            match attribute {
                Attribute::Keyword(Allocsize, Argument::Ints(size, number)) => {
                    self.size_parameters(signature, size, number)?;
                }
                Attribute::Keyword(Allockind, Argument::String(words)) => {
                    allocation_kind(&self.module[words])?;
                }
                Attribute::Keyword(VscaleRange, Argument::Ints(least, most)) => {
                    self.vscale_range(least, most.unwrap_or(least))?;
                }
                Attribute::Keyword(_, Argument::Memory(memory)) => {
                    let access = memory.access(MemoryLocation::Argmem);
                    let writable = |&(_, list): &(_, _)| self.attributes[list].has(Writable);
                    ensure!(
                        matches!(access, MemoryAccess::Write | MemoryAccess::Readwrite)
                            || !signature.params.iter().any(writable),
                        at = "writable",
                        "a parameter is `writable`, but `memory` allows no writing to `argmem`"
                    );
                }
                _ => {}
            }
        }
        self.passed_strings.once(list, || self.string_attributes(list))
    }

    fn size_parameters(&self, signature: &Signature, size: u32, number: Option<u32>) -> Check {
        ensure!(Some(size) != number, at = "allocsize", "`allocsize` names one parameter twice");
        for index in number.into_iter().chain([size]) {
            let param = signature.params.get(index as usize);
            ensure!(
                param.is_some_and(|&(ty, _)| self.is_int(ty)),
                at = "allocsize",
                "`allocsize` names parameter {index}, counting from 0, which {}",
                if param.is_some() { "is not an integer" } else { "does not exist" }
            );
        }
        Ok(())
    }

    fn vscale_range(&self, least: u32, most: u32) -> Check {
        if (least, most) == (0, 0) {
            // LLVM reads this as no attribute at all.
            return Ok(());
        }
        let word = "vscale_range";
        ensure!(most == 0 || least <= most, at = word, "`{word}` ends before it starts");
        ensure!(
            least > 0 || self.waives(Change::PositiveVscale),
            at = word,
            "`{word}` must start above 0"
        );
        ensure!(
            least.is_power_of_two() && most.count_ones() <= 1 || self.waives(Change::VscalePowers),
            at = word,
            "the bounds of `{word}` must be powers of two"
        );
        Ok(())
    }
}

fn exclusive(kinds: Kinds, sets: &[&[Kind]]) -> Check {
    if !kinds.has_several() {
        return Ok(());
    }
    for set in sets {
        let mut present = set.iter().filter(|&&kind| kinds.has(kind)).map(|kind| kind.name());
        if let (Some(first), Some(second)) = (present.next(), present.next()) {
            return Err(fault!(at = second, "`{first}` and `{second}` exclude each other"));
        }
    }
    Ok(())
}

fn allocation_kind(text: &[u8]) -> Check {
    let mut present = [false; ALLOCATION_KINDS.len()];
    for word in text.split(|&byte| byte == b',') {
        let index = ALLOCATION_KINDS.iter().position(|known| known.as_bytes() == word).ok_or_else(
            || {
                fault!(at = "allockind", "`allockind` has no kind `{}`", word.escape_ascii())
                    .note(format_args!("the kinds are {}", ALLOCATION_KINDS.join(", ")))
            },
        )?;
        present[index] = true;
    }
    let [alloc, realloc, free, uninitialized, zeroed, aligned] = present;
    let broken = if u8::from(alloc) + u8::from(realloc) + u8::from(free) != 1 {
        "needs exactly one of `alloc`, `realloc` and `free`"
    } else if free && (uninitialized || zeroed || aligned) {
        "takes nothing beside `free`"
    } else if uninitialized && zeroed {
        "cannot be both `zeroed` and `uninitialized`"
    } else {
        return Ok(());
    };
    Err(fault!(at = "allockind", "`allockind` {broken}"))
}
