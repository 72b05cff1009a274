//! The operand bundles of a call, which the calls in its inlined copy have to carry on.

use crate::analysis::{callee_name, funclet_of};
use crate::edit::Cursor;
use crate::ir::{CallSite, InstId, Module, RESERVED_PREFIX};

/// Whether each bundle of `site` can be passed on, or only serves to check an indirect call.
pub fn has_known_bundles(module: &Module, site: CallSite) -> bool {
    site.bundles(module).all(|(tag, _)| matches!(&module[tag], b"deopt" | b"funclet" | b"kcfi"))
}

/// Puts the calls among `insts` in the funclet of `call`, and its `"deopt"` state before theirs.
pub fn pass_bundles_on(cursor: &mut Cursor, call: InstId, insts: &[InstId]) {
    for (tag, outer) in cursor.bundles(call) {
        for &inst in insts {
            if cursor.body[inst].op.call().is_none() {
                continue;
            }
            let mut own = cursor.bundles(inst);
            match &cursor.module[tag] {
                b"funclet" if needs_funclet(cursor, inst) => own.push((tag, outer.clone())),
                b"deopt" => {
                    let Some((_, state)) = own.iter_mut().find(|(it, _)| *it == tag) else {
                        continue;
                    };
                    state.splice(..0, outer.iter().copied());
                }
                _ => continue,
            }
            cursor.set_bundles(inst, &own);
        }
    }
}

/// Whether `call` lacks a funclet, and stays a call in machine code. Few intrinsics do.
fn needs_funclet(cursor: &Cursor, call: InstId) -> bool {
    let stem = callee_name(cursor.module, &cursor.body, call).strip_prefix(RESERVED_PREFIX);
    let is_lowered_to_call =
        |stem: &[u8]| stem.starts_with(b"objc.") || matches!(stem, b"wasm.throw" | b"wasm.rethrow");
    funclet_of(cursor.module, &cursor.body, call).is_none()
        && (cursor.body[call].op.is_terminator() || stem.is_none_or(is_lowered_to_call))
}
