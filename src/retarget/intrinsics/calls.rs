//! Finds the calls of intrinsics that do not fit the target, and rewrites or refuses each.

use bstr::ByteSlice;

use super::builder::{Builder, Context};
use super::declarations::{address_taken, overload};
use super::expand::{self, Operation};
use super::site::Site;
use super::{forms, nvvm};
use crate::diagnostic::Span;
use crate::edit::{remove_globals, rewrite_insts};
use crate::grammar::{Change, Construct, Flag, FloatPredicate, Releases};
use crate::intrinsic::{Intrinsic, Overload};
use crate::ir::{Body, GlobalId, IndexMap, InstId, Module, TypeId};
use crate::retarget::constants::Budget;
use crate::retarget::target::{Consumer, Target};

/// A declaration whose calls have to be looked at.
struct Misfit {
    stem: String,
    /// Whether its form is older than the target.
    is_upgrade: bool,
}

pub fn rewrite_misfits(module: &mut Module, target: &mut Target, context: &mut Context) {
    let misfit = |function| Some((function, misfit(module, target, context, function)?));
    let misfits: IndexMap<_, _> = module.functions().filter_map(misfit).collect();
    if misfits.is_empty() {
        return;
    }
    refuse_addresses(module, target, &misfits);
    // Their names may be needed for their successors.
    remove_globals(module, misfits.keys().copied());
    rewrite_insts(
        module,
        |module, body, inst| module.callee(body, inst).is_some_and(|it| misfits.contains_key(&it)),
        |cursor, inst| {
            let Some(function) = cursor.module.callee(&cursor.body, inst) else { return };
            let was_exceeded = context.budget.is_exceeded();
            let builder = Builder { cursor, target, context };
            if rewrite(builder, inst, &misfits[&function]).is_some() {
                return;
            }
            let name = cursor.module.global_text(function);
            let span = cursor.module.span(cursor.location).narrow(&name);
            if !context.budget.is_exceeded() {
                refuse(cursor.module, target, span, function);
            } else if !was_exceeded {
                target.findings.push(Budget::refusal(span, &format!("`{name}`"), target.release));
            }
        },
    );
}

/// The square root of a negative number was once undefined, so the optimiser must never see one.
pub fn guard_square_roots(module: &mut Module, target: &Target, context: &mut Context) {
    if !target.loses(Change::NegativeSquareRoot) || target.consumer == Consumer::Translator {
        return;
    }
    let stem = Intrinsic::stem_called_by;
    let may_be_negative = |module: &Module, body: &Body, inst: InstId| {
        let flags = body[inst].flags;
        let argument =
            module.call_site(body, inst).and_then(|site| site.arguments.first()?.as_inst());
        let is_magnitude = argument.is_some_and(|it| stem(module, body, it) == Some("fabs"));
        !is_magnitude && !flags.contains(Flag::Nnan) && !flags.contains(Flag::Fast)
    };
    rewrite_insts(
        module,
        |module, body, inst| {
            stem(module, body, inst) == Some("sqrt") && may_be_negative(module, body, inst)
        },
        |cursor, inst| {
            let [(value, _)] = cursor.arguments(inst)[..] else { return };
            let builder = &mut Builder { cursor, target, context };
            let ty = builder.type_of(value);
            let [zero, nan] = [0.0, f64::NAN].map(|number| builder.real(ty, number));
            let is_negative = builder.fcmp(FloatPredicate::Olt, value, zero);
            let Some(magnitude) = builder.math("fabs", &[value]) else { return };
            let Some(root) = builder.math("sqrt", &[magnitude]) else { return };
            let Some(root) = builder.math("copysign", &[root, value]) else { return };
            let result = builder.select(is_negative, nan, root);
            builder.replace(inst, result);
        },
    );
}

fn misfit(
    module: &Module,
    target: &Target,
    context: &Context,
    function: GlobalId,
) -> Option<Misfit> {
    if !module[function].is_declaration() {
        return None;
    }
    let Some(intrinsic) = Intrinsic::of(module, function) else {
        let stem = nvvm::oldest_stem(module.global_name(function))?;
        return Some(Misfit { stem: stem.to_owned(), is_upgrade: true });
    };
    let stem = intrinsic.stem;
    let (_, params, _) = module.signature(module[function].value_type())?;
    let is_undeclared = module[function].is_undeclared();
    // Releases disagree on how a name spells a struct that has none.
    let copies_unnamed_struct =
        stem == "ssa.copy" && module.global_name(function).contains_str("s_s");
    let may_need_expansion = context.must_expand(module, target, stem, params)
        || copies_unnamed_struct && target.release != target.source
        || is_undeclared && (context.lowers_bfloat || context.toolchain.has_gap(stem));
    let fits = overload(module, target, function).is_some()
        && !(is_undeclared && target.lacks(Construct::UndeclaredIntrinsic))
        && !(may_need_expansion && expand::find(stem).is_some());
    (!fits).then(|| Misfit {
        stem: stem.to_owned(),
        is_upgrade: fitting_releases(module, function).is_some_and(|it| it.last < target.release),
    })
}

fn rewrite(builder: Builder, inst: InstId, misfit: &Misfit) -> Option<()> {
    let stem = &misfit.stem[..];
    let arguments = builder.arguments(inst);
    let params = Vec::from_iter(arguments.iter().map(|&(value, _)| builder.type_of(value)));
    let must_expand = stem == "ssa.copy"
        || builder.context.must_expand(builder.module, builder.target, stem, &params);
    let called = builder.module[builder.body[inst].op.call()?].ty;
    let is_well_formed = Intrinsic::with_stem(stem.as_bytes())
        .is_none_or(|intrinsic| releases_with_type(builder.module, intrinsic, called).is_some());
    let ty = builder.body[inst].ty;
    let site = &mut Site { builder, inst, stem, arguments, ty, is_upgrade: misfit.is_upgrade };
    let reform = |site: &mut Site| forms::rules(stem).find_map(|rule| rule(site));
    // To an old release, a later intrinsic's name may be that of any function.
    if !is_well_formed {
        return reform(site);
    }
    if nvvm::rule(stem).is_some_and(|rule| rule(site).is_some()) {
        return Some(());
    }
    if must_expand {
        expand_call(site).or_else(|| reform(site))
    } else {
        reform(site).or_else(|| expand_call(site))
    }
}

fn expand_call(site: &mut Site) -> Option<()> {
    expand_with(site, expand::find(site.stem)?)
}

/// Puts what `expansion` computes in the place of the call.
pub fn expand_with(site: &mut Site, expansion: expand::Expansion) -> Option<()> {
    // An expansion writes constants such as the largest number of its type, digit by digit.
    if let Some(width) = site.builder.lane_width(site.ty) {
        site.builder.context.budget.spend(width / u64::BITS)?;
    }
    let operation = Operation {
        stem: site.stem,
        arguments: &site.operands(),
        ty: site.ty,
        flags: site.builder.body[site.inst].flags,
    };
    let result = expansion(&mut site.builder, operation)?;
    site.replace(result)
}

/// Refuses the misfits that stand elsewhere than as a callee: in a bundle, or in `llvm.used`.
fn refuse_addresses(module: &Module, target: &mut Target, misfits: &IndexMap<GlobalId, Misfit>) {
    let references = address_taken(module);
    for &function in misfits.keys().filter(|&function| references.contains(function)) {
        refuse(module, target, module.global_span(function), function);
    }
}

fn refuse(module: &Module, target: &mut Target, span: Span, function: GlobalId) {
    let has_namesake =
        Intrinsic::of(module, function).is_some_and(|it| it.signature(target.release).is_some());
    let operands = if has_namesake { " with these operands" } else { "" };
    let what = format!("`{}`{operands}", module.global_text(function));
    match fitting_releases(module, function) {
        Some(releases) if target.lacks(releases) => target.refuse(span, what, releases),
        _ => target.refuse_with(span, format!("LLVM {} has no {what}", target.release)),
    }
}

/// The releases in which the intrinsic that `function` is named after has its type.
pub fn fitting_releases(module: &Module, function: GlobalId) -> Option<Releases> {
    releases_with_type(module, Intrinsic::of(module, function)?, module[function].value_type())
}

fn releases_with_type(module: &Module, intrinsic: Intrinsic, ty: TypeId) -> Option<Releases> {
    (intrinsic.forms().map(|(_, releases)| releases))
        .filter(|form| Overload::find(module, intrinsic, form.first, ty).is_some())
        .reduce(|all, next| Releases { first: all.first, last: next.last })
}
