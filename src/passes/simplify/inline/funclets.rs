//! Inlining into a funclet, and inlining code that has funclets.

use crate::analysis::{funclet_of, parent_pad, strip_constant_casts};
use crate::edit::Cursor;
use crate::ir::{HashSet, InstId, Module, Op, Value, View};

/// Whether `personality` handles only what calls throw, and lets funclets nest. Structured exception
/// handling also catches the faults of other instructions, as long as these are in a callee.
pub fn is_for_cpp(module: &Module, personality: Value) -> bool {
    let function = strip_constant_casts(module, personality).as_global();
    function.is_some_and(|it| {
        matches!(module.global_name(it), b"__CxxFrameHandler3" | b"__gxx_wasm_personality_v0")
    })
}

/// Makes the outermost funclets among `insts` children of `pad`.
pub fn nest_in(cursor: &mut Cursor, pad: InstId, insts: &[InstId]) {
    for &inst in insts {
        let is_funclet = matches!(cursor.body[inst].op, Op::CatchSwitch { .. } | Op::CleanupPad);
        if is_funclet && parent_pad(&cursor.body, inst).is_none() {
            cursor.body.operands_mut(inst)[0] = pad.into();
        }
    }
}

/// The funclets of `insts` from which an exception cannot go to the caller, because they or one
/// around them unwind to another pad among `insts`. All exits of a funclet must lead to one place.
pub fn enclosed_funclets(cursor: &Cursor, insts: &[InstId]) -> HashSet<InstId> {
    let body = &cursor.body;
    let outwards = |pad| std::iter::successors(pad, |&pad| parent_pad(body, pad));
    let mut unwinds_locally = HashSet::default();
    for &inst in insts {
        let (from, to) = match body.view(inst) {
            View::Invoke { unwind, .. } => (funclet_of(cursor.module, body, inst), unwind),
            View::CleanupRet { pad, unwind: Some(unwind) } => (pad.as_inst(), unwind),
            View::CatchSwitch { unwind: Some(unwind), .. } => (Some(inst), unwind),
            _ => continue,
        };
        let common = body.pad(to).and_then(|pad| parent_pad(body, pad));
        unwinds_locally
            .extend(outwards(from).take(insts.len()).take_while(|&pad| Some(pad) != common));
    }
    // In unreachable code, pads may be each other's parents.
    let is_enclosed = |&pad: &InstId| {
        body[pad].op.is_pad()
            && outwards(Some(pad)).take(insts.len()).any(|it| unwinds_locally.contains(&it))
    };
    insts.iter().copied().filter(is_enclosed).collect()
}
