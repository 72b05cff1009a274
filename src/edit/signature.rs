//! Changing the parameters of functions.

use super::{Cursor, replace_everywhere};
use crate::analysis::Uses;
use crate::grammar::CastOp;
use crate::ir::{Flags, GlobalId, Module, Op, Param, TypeId};

/// Gives each function a new function type, in which pointer parameters may have other pointer
/// types and more parameters may follow. Everything else about the function stays.
///
/// The former uses of a changed parameter take a cast back to its old type, at the start of the
/// entry block. Other mentions of the function see its old type, so calls are the caller's to mend.
///
/// # Panics
/// If a global is no function, or a type no function type.
pub fn change_signatures(
    module: &mut Module,
    changes: impl IntoIterator<Item = (GlobalId, TypeId)>,
) {
    let mut mentions = Vec::new();
    for (function, ty) in changes {
        if module[function].value_type() == ty {
            continue;
        }
        let (_, params, _) = module.signature(ty).expect("a function type");
        let params = params.to_vec();
        retype_params(&mut Cursor::new(module, function), &params);
        let old = module[function].ty();
        module.set_global_type(function, ty, module.address_space(old).unwrap_or(0));
        if module[function].ty() != old {
            let cast = module.constant_expr(
                Op::Cast(CastOp::BitCast),
                Flags::EMPTY,
                old,
                &[function.into()],
            );
            mentions.push((function.into(), cast));
        }
    }
    replace_everywhere(module, mentions);
}

fn retype_params(cursor: &mut Cursor, types: &[TypeId]) {
    let uses = Uses::new(&cursor.body);
    for (param, &ty) in cursor.body.params().zip(types) {
        let old = std::mem::replace(&mut cursor.body[param].ty, ty);
        if old != ty && !uses.of(param.into()).is_empty() {
            let cast = cursor.pointer_cast(param.into(), old);
            cursor.replace_old_uses(param.into(), cast);
        }
    }
    for &ty in types.iter().skip(cursor.body.params().len()) {
        cursor.body.add_param(Param::new(ty));
    }
}
