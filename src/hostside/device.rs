//! Rewrites a device module that the runtime's own LLVM could not read.

use super::hip::{flatten_stack, pass_by_value};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::edit::{
    Cursor, preserving_use_orders, remove_if_unused, rewrite_insts, strip_debug_info,
};
use crate::grammar::{BinaryOp, Change, Release};
use crate::intrinsic::Intrinsic;
use crate::ir::{Body, IndexMap, Inst, InstId, Module, Value};
use crate::retarget::{Consumer, retarget_for};
use crate::triple::{Family, Triple};
use crate::verify::Compatibility;

/// What [`prepare_device`] has done with a module.
#[derive(Debug)]
#[non_exhaustive]
pub enum Preparation {
    /// The runtime reads it as it is, so its own text is to be embedded.
    Unchanged,
    /// It was rewritten, and is to be printed.
    Rewritten {
        /// The release that it is now for.
        release: Release,
        /// The warnings about it.
        warnings: Diagnostics,
    },
}

/// Rewrites a valid device module so that Coriander's runtime reads it, for [`patch_hostside`].
///
/// `release` is that of the runtime's LLVM. Without it, a module stays as it is if some release that
/// the runtime can be built with reads it. Any other loses its debug info, and is rewritten for the
/// oldest of those, whose text the others read too. The hints on which the runtime's translator would abort are dropped.
///
/// ```
/// use llwright::diagnostic::Source;
/// use llwright::passes::{Preparation, prepare_device};
///
/// let text = "define void @clear(ptr %p) {\n  store float 0.0, ptr %p\n  ret void\n}\n";
/// let mut device = llwright::parse(Source::new("device.ll", text))?;
/// assert!(matches!(prepare_device(&mut device, None)?, Preparation::Rewritten { .. }));
/// assert!(matches!(prepare_device(&mut device, None)?, Preparation::Unchanged));
/// # Ok::<(), llwright::diagnostic::Diagnostics>(())
/// ```
///
/// # Errors
/// Every place that the release cannot express. The module is half edited then.
///
/// [`patch_hostside`]: super::patch_hostside
pub fn prepare_device(
    device: &mut Module,
    release: Option<Release>,
) -> Result<Preparation, Diagnostics> {
    let runtimes = Change::CorianderRuntime.releases();
    let readers = Compatibility::of(device);
    if release.is_none() && runtimes.iter().any(|runtime| readers.fits(runtime)) {
        return Ok(Preparation::Unchanged);
    }
    let to = release.unwrap_or(runtimes.first);
    if runtimes.contains(to) && !readers.fits(to) {
        preserving_use_orders(device, drop_hints);
    }
    if Triple::of(device).family() == Family::Amdgpu
        && to < Change::AmdgcnNumbering.releases().first
    {
        preserving_use_orders(device, flatten_stack);
    }
    if runtimes.contains(to) {
        pass_by_value(device);
    }
    if release.is_none() {
        // Later runtimes would not read the oldest one's debug info, and none has a use for any.
        strip_debug_info(device);
    }
    let explain = |finding: Diagnostic| {
        if release.is_some() || !finding.is_error() {
            return finding;
        }
        finding
            .note(format!("the runtime reads the device module with LLVM {to} by default"))
            .help("if yours has another release, name that with `--device-llvm`")
    };
    match retarget_for(device, to, Consumer::Translator) {
        Ok(warnings) => Ok(Preparation::Rewritten { release: to, warnings }),
        Err(findings) => Err(findings.into_iter().map(explain).collect()),
    }
}

/// What stands in for a call that only serves the optimiser.
#[derive(Clone, Copy)]
enum Substitute {
    Nothing,
    FirstOperand,
    Zero,
    UnknownSize,
    ProductAndSum,
}

/// The translator takes any intrinsic outside a short list for a function that was never defined.
/// It passes over `llvm.dbg.value` and `llvm.dbg.declare`.
fn drop_hints(device: &mut Module) {
    let hint = |function| {
        let intrinsic = Intrinsic::candidates(device.global_name(function)).next()?;
        Some((function, substitute(intrinsic.stem)?))
    };
    let hints: IndexMap<_, _> = device.functions().filter_map(hint).collect();
    let substitute_at = |module: &Module, body: &Body, inst: InstId| {
        hints.get(&module.callee(body, inst)?).copied()
    };
    rewrite_insts(
        device,
        |module, body, inst| {
            !body[inst].op.is_terminator() && substitute_at(module, body, inst).is_some()
        },
        |cursor, inst| {
            let substitute = substitute_at(cursor.module, &cursor.body, inst);
            match substitute.and_then(|substitute| result(cursor, inst, substitute)) {
                Some(result) => cursor.replace(inst, result),
                None => cursor.remove(inst),
            }
        },
    );
    remove_if_unused(device, hints.into_keys().collect());
}

fn substitute(stem: &str) -> Option<Substitute> {
    Some(match stem {
        "assume" | "donothing" | "sideeffect" | "prefetch" | "pcmarker" | "var.annotation" => {
            Substitute::Nothing
        }
        "lifetime.start" | "lifetime.end" | "invariant.end" | "dbg.label" => Substitute::Nothing,
        "expect" | "expect.with.probability" | "annotation" | "ptr.annotation" | "ssa.copy" => {
            Substitute::FirstOperand
        }
        "launder.invariant.group" | "strip.invariant.group" | "invariant.group.barrier" => {
            Substitute::FirstOperand
        }
        "arithmetic.fence" => Substitute::FirstOperand,
        "invariant.start" | "is.constant" => Substitute::Zero,
        "objectsize" => Substitute::UnknownSize,
        "fmuladd" => Substitute::ProductAndSum,
        _ => return None,
    })
}

fn result(cursor: &mut Cursor, call: InstId, substitute: Substitute) -> Option<Value> {
    let arguments = Vec::from_iter(cursor.arguments(call).into_iter().map(|(value, _)| value));
    let Inst { ty, flags, .. } = cursor.body[call];
    Some(match (substitute, &arguments[..]) {
        (Substitute::Nothing, _) => return None,
        (Substitute::FirstOperand, &[first, ..]) => first,
        (Substitute::UnknownSize, &[_, wants_least, ..])
            if cursor.module.signed_value(wants_least) == Some(0) =>
        {
            cursor.int(ty, -1)
        }
        (Substitute::ProductAndSum, &[left, right, addend]) => {
            let product = cursor.binary(BinaryOp::FMul, left, right);
            cursor.last_mut().flags = flags;
            let sum = cursor.binary(BinaryOp::FAdd, product, addend);
            cursor.last_mut().flags = flags;
            sum
        }
        _ => cursor.module.zero(ty),
    })
}
