//! What `llvm-as` rewrites while it reads a text, so that its bitcode has only current forms.
//!
//! The module stays in its release. Most modules need nothing, so each step comes with a quick
//! question, and the module is copied only once a step has work.

use std::borrow::Cow;

use bstr::ByteSlice;

use super::target::When::{self, Always, Before, Since};
use super::target::{Consumer, Target};
use super::{attributes, constants, debug, flags, intrinsics, pointers};
use crate::analysis::{Folder, Mentions};
use crate::diagnostic::Diagnostics;
use crate::edit::map_constants;
use crate::grammar::{Change, Construct, Encoding, Release};
use crate::ir::{Constant, ConstantId, ConstantKind, Expr, GlobalId, Module, Op, Pointers, TypeId};
use crate::release::has_typed_pointers;

type Step = (When, fn(&Module, &Target) -> bool, fn(&mut Module, &mut Target));

const STEPS: &[Step] = &[
    (Since(Construct::OpaquePointers.releases()), is_read_as_opaque, pointers::drop_pointees),
    (Always, debug::has_outdated_calls, debug::respell_records),
    (Always, intrinsics::has_outdated, intrinsics::upgrade),
    (Always, attributes::has_outdated, attributes::upgrade),
    (Always, has_member_expressions, fold_member_expressions),
    (Always, has_short_signed_pointers, complete_signed_pointers),
    (Always, constants::has_unencodable_splats, constants::write_out_unencodable_splats),
    (Before(Construct::OpaquePointers.releases()), is_opaque, pointers::make_typed),
    (Since(Encoding::TrimmedCategorySection.releases()), has_spaced_sections, trim_sections),
    (Always, flags::has_outdated_flags, flags::respell_module_flags),
];

/// `module` as the `llvm-as` of `release`, which must read its text, holds it.
///
/// # Errors
/// The places that have no form in bitcode.
pub(crate) fn upgraded(module: &Module, release: Release) -> Result<Cow<'_, Module>, Diagnostics> {
    let mut module = Cow::Borrowed(module);
    if is_current(&module, release) {
        return Ok(module);
    }
    let mut target = Target::within(release, Consumer::Translator);
    for (when, is_needed, step) in STEPS {
        if when.holds(&target) && is_needed(&module, &target) {
            step(module.to_mut(), &mut target);
        }
    }
    Diagnostics::from(target.findings).into_result().map(|_| module)
}

/// Whether [`upgraded`] would leave `module` as it is.
pub(crate) fn is_current(module: &Module, release: Release) -> bool {
    let target = Target::within(release, Consumer::Translator);
    let has_work = |(when, is_needed, _): &Step| when.holds(&target) && is_needed(module, &target);
    !module.workload().map(STEPS, has_work).contains(&true)
}

/// Two releases have both kinds of pointers. Their bitcode keeps its kind, and so does a text that
/// spells `T*` in the first of them.
fn is_read_as_opaque(module: &Module, target: &Target) -> bool {
    let is_from_bitcode = module.sources().any(|source| source.producer().is_some());
    let stays_typed = || {
        is_from_bitcode && target.lacks(Change::OnlyOpaquePointers)
            || target.has(Change::TypedPointers) && has_typed_pointers(module)
    };
    module.pointers() == Pointers::Typed && !stays_typed()
}

fn is_opaque(module: &Module, _: &Target) -> bool {
    module.pointers() == Pointers::Opaque
}

fn is_member_expression(module: &Module, constant: ConstantId) -> bool {
    matches!(
        module[constant].kind,
        ConstantKind::Expr(Expr { op: Op::ExtractValue(_) | Op::InsertValue(_), .. })
    )
}

fn has_member_expressions(module: &Module, _: &Target) -> bool {
    module.interned().any(|constant| is_member_expression(module, constant))
}

/// A constant `extractvalue` or `insertvalue` has no record, so it must be worked out.
fn fold_member_expressions(module: &mut Module, target: &mut Target) {
    let mut folder = Folder::new();
    map_constants(module, |module, constant| {
        if !is_member_expression(module, constant) {
            return None;
        }
        folder.fold(module, constant.into())
    });
    let constants = Mentions::of(module).constants;
    for constant in constants.iter().filter(|&it| is_member_expression(module, it)) {
        let span = module.span(constants.place(constant).unwrap_or_default());
        let what = "a constant `extractvalue` or `insertvalue` that cannot be worked out";
        target.refuse_with(
            span,
            format!("the bitcode of LLVM {} cannot hold {what}", target.release),
        );
    }
}

/// How many operands a `ptrauth` has with all those that the text may leave out.
fn signed_pointer_operands(target: &Target) -> usize {
    if target.has(Construct::PtrauthDeactivation) { 5 } else { 4 }
}

fn has_short_signed_pointers(module: &Module, target: &Target) -> bool {
    module.interned::<Constant>().any(|constant| {
        matches!(module[constant].kind, ConstantKind::PtrAuth(operands)
            if module[operands].len() < signed_pointer_operands(target))
    })
}

fn complete_signed_pointers(module: &mut Module, target: &mut Target) {
    map_constants(module, |module, constant| {
        let ConstantKind::PtrAuth(operands) = module[constant].kind else { return None };
        let mut operands = module[operands].to_vec();
        let pointer = module.pointer_to(TypeId::I8, 0);
        let types = [pointer, TypeId::I32, TypeId::I64, pointer, pointer];
        let missing = types.into_iter().take(signed_pointer_operands(target)).skip(operands.len());
        operands.extend(missing.map(|ty| module.zero(ty)));
        Some(module.with_operands(constant, &operands))
    });
}

/// The section of a variable, if it is the list of Objective-C's categories as old compilers spelled it.
fn spaced_section(module: &Module, global: GlobalId) -> Option<&[u8]> {
    module[global].variable()?;
    let section = &module[module[global].section?];
    section.starts_with(b"__DATA, __objc_catlist").then_some(section)
}

fn has_spaced_sections(module: &Module, _: &Target) -> bool {
    module.globals().any(|global| spaced_section(module, global).is_some())
}

fn trim_sections(module: &mut Module, _: &mut Target) {
    for global in Vec::from_iter(module.globals()) {
        if let Some(section) = spaced_section(module, global) {
            let trimmed = bstr::join(",", section.split_str(",").map(<[u8]>::trim_ascii));
            module[global].section = Some(module.symbol(trimmed));
        }
    }
}
