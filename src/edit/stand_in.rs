//! Letting one function stand in for another.

use super::debug::locate_calls_of;
use super::replace::redirect_uses;
use super::sweep::rewrite_insts;
use crate::analysis::{Aliasees, strip_pointer_casts};
use crate::diagnostic::Diagnostic;
use crate::grammar::AttributeKind;
use crate::ir::{
    Attribute, Attributes, Body, Function, Global, GlobalId, GlobalKind, HashMap, Module, Name,
    Value,
};

/// The attributes that decide how an argument or a result is passed.
const PASSING: [AttributeKind; 13] = {
    use AttributeKind::*;
    [
        Alignstack,
        Byref,
        Byval,
        Inalloca,
        Inreg,
        Nest,
        Preallocated,
        Signext,
        Sret,
        Swiftasync,
        Swifterror,
        Swiftself,
        Zeroext,
    ]
};

/// Sends every use of the function `old` to the function `new`, but for those in the code of `new`,
/// which may be a wrapper. The calls lose the hints that were true of `old`.
///
/// # Errors
/// If a call that suits `old` would not suit `new`. Then nothing changes.
///
/// # Panics
/// If either is not a function.
pub fn replace_function(
    module: &mut Module,
    old: GlobalId,
    new: GlobalId,
) -> Result<(), Diagnostic> {
    check(module, old, new)?;
    let own_code = module.body(new).clone();
    drop_call_hints(module, old);
    if module.subprogram(new).is_some() {
        locate_calls_of(module, |_, callee| callee == old);
    }
    redirect_uses(module, &HashMap::from_iter([(old.into(), new.into())]));
    *module.body_mut(new) = own_code;
    Ok(())
}

fn function(module: &Module, global: GlobalId) -> &Function {
    module[global].function().expect("the global is a function")
}

/// Declares a function that is called as `model` is, but promises nothing.
pub(crate) fn declare_like(module: &mut Module, model: GlobalId, name: &str) -> GlobalId {
    let name = Name::Text(module.symbol(name));
    let ty = module[model].value_type();
    let space = module.address_space(module[model].ty()).unwrap_or(0);
    let mut global = Global::new(module, name, ty, space, GlobalKind::Function(Box::default()));
    let declared = global.function_mut().expect("it is a function");
    declared.convention = function(module, model).convention;
    let result = passing(module, function(module, model).result_attributes);
    declared.result_attributes = module.list(&result);
    for param in module.body(model).params() {
        let attributes = passing(module, module.body(model)[param].attributes);
        declared.body[param].attributes = module.list(&attributes);
    }
    module.add_global(global).expect("the name is free")
}

/// Those of `attributes` that decide how a value is passed, in a fixed order.
fn passing(module: &Module, attributes: Attributes) -> Vec<Attribute> {
    let is_copied = module.has_attribute(attributes, AttributeKind::Byval);
    let kinds = PASSING.into_iter().chain(is_copied.then_some(AttributeKind::Align));
    let find = |kind| Some(Attribute::Keyword(kind, module.attribute(attributes, kind)?));
    kinds.filter_map(find).collect()
}

fn check(module: &Module, old: GlobalId, new: GlobalId) -> Result<(), Diagnostic> {
    let [old_name, new_name] = [old, new].map(|global| module.global_text(global));
    let refuse = |reason: &str| {
        Diagnostic::error(format_args!("cannot replace `{old_name}` by `{new_name}`: {reason}"))
    };
    if let Some(difference) = difference(module, old, new) {
        let error = refuse(&difference).at(module.global_span(new));
        return Err(error.label(module.global_span(old), "this is to be replaced"));
    }
    let aliasees = Aliasees::new(module);
    let leads_to_old = |&global: &GlobalId| global != old && aliasees.of(global) == old;
    if module[new].is_declaration()
        && let Some(alias) = module.globals().find(leads_to_old)
    {
        return Err(refuse("an alias cannot point to a declaration").at(module.global_span(alias)));
    }
    Ok(())
}

/// Why a call that suits `old` would not suit `new`.
fn difference(module: &Module, old: GlobalId, new: GlobalId) -> Option<String> {
    let types = [old, new].map(|global| module[global].value_type());
    if types[0] != types[1] {
        let [old, new] = types.map(|ty| module.type_text(ty));
        return Some(format!("their types differ, `{old}` and `{new}`"));
    }
    if module[old].ty() != module[new].ty() {
        return Some("they are in different address spaces".to_owned());
    }
    let [old, new] = [old, new].map(|global| function(module, global));
    if old.convention.number() != new.convention.number() {
        return Some("their calling conventions differ".to_owned());
    }
    let differ = |old, new| passing(module, old) != passing(module, new);
    if differ(old.result_attributes, new.result_attributes) {
        return Some("their results are passed differently".to_owned());
    }
    let mut params = old.body.params();
    let index = params.position(|it| differ(old.body[it].attributes, new.body[it].attributes))?;
    Some(format!("their parameter {} is passed differently", index + 1))
}

/// A call may repeat what `old` promises. With `memory(none)` left on it, the optimiser would
/// delete a call of a replacement that has an effect.
fn drop_call_hints(module: &mut Module, old: GlobalId) {
    let is_hint = |attribute: &Attribute| attribute.kind().is_some_and(AttributeKind::is_hint);
    let has_hints = |module: &Module, body: &Body, inst| {
        module.call_site(body, inst).is_some_and(|site| {
            strip_pointer_casts(module, body, site.callee) == Value::from(old)
                && module.attributes(site.call.attributes).any(|it| is_hint(&it))
        })
    };
    rewrite_insts(module, has_hints, |cursor, inst| {
        let call = cursor.body[inst].op.call().expect("only calls are chosen");
        let all = cursor.module.attributes(cursor.module[call].attributes);
        let kept: Vec<_> = all.filter(|attribute| !is_hint(attribute)).collect();
        let kept = cursor.module.list(&kept);
        cursor.change_call(inst, |call| call.attributes = kept);
    });
}
