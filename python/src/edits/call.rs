//! Inserting a call.

use llwright::diagnostic::Diagnostic;
use llwright::edit::{Cursor, add_c_string, preserving_use_orders};
use llwright::ir::{BlockId, GlobalId, InstId, Module, Type, TypeId, Value};

use super::operand::Given;
use crate::failure::Result;
use crate::handle::Access;

/// A place where a call can stand.
#[derive(Clone, Copy)]
pub struct Place {
    function: GlobalId,
    block: BlockId,
    next: InstId,
    /// The instruction whose source location the call gets.
    anchor: InstId,
    /// The pad of the funclet that the block is in.
    funclet: Option<InstId>,
}

/// An argument that has been checked.
enum Argument<'a> {
    Value(Value),
    /// The text of a constant that has yet to be added.
    String(&'a [u8]),
}

impl Place {
    /// Just before `anchor`, or else after it and after any phis and pad that follow it.
    pub fn beside(
        access: &mut Access,
        function: GlobalId,
        anchor: InstId,
        after: bool,
    ) -> Result<Place, Diagnostic> {
        let (module, facts) = access.with_facts();
        let body = module.body(function);
        let refusal = |message| Diagnostic::error(message).at(module.span(body[anchor].location));
        let must_lead = |inst: InstId| body[inst].op.is_phi() || body[inst].op.is_pad();
        let next = if after {
            let mut later = std::iter::successors(body.next_inst(anchor), |&it| body.next_inst(it));
            later
                .find(|&it| !must_lead(it))
                .ok_or_else(|| refusal("nothing can follow a terminator"))?
        } else if must_lead(anchor) {
            return Err(
                refusal("a call cannot come before a phi or a pad").help("use `after=True`")
            );
        } else {
            anchor
        };
        let block = body.block_of(anchor).expect("the handle has been checked");
        let funclet = facts.funclets(module, function).pad_of(block);
        Ok(Place { function, block, next, anchor, funclet })
    }
}

/// Inserts a call at `place`, and returns it.
pub fn insert_call(
    access: &mut Access,
    place: Place,
    callee: GlobalId,
    arguments: &[Given],
) -> Result<Value> {
    let types = argument_types(access.module_mut(), callee, arguments)?;
    let mut checked = Vec::new();
    for (index, (given, ty)) in arguments.iter().zip(types).enumerate() {
        let in_argument = |error: Diagnostic| error.note(format!("this is `arguments[{index}]`"));
        checked.push(check_argument(access, place, given, ty).map_err(in_argument)?);
    }
    let (call, operands) = preserving_use_orders(access.module_mut(), |module| {
        let mut operands = vec![callee.into()];
        operands.extend(checked.into_iter().map(|argument| match argument {
            Argument::Value(value) => value,
            Argument::String(text) => add_c_string(module, ".str", text).into(),
        }));
        let mut cursor = Cursor::new(module, place.function);
        let call =
            cursor.before(place.next).on_behalf_of(place.anchor).call(callee, &operands[1..]);
        if let (Value::Inst(call), Some(pad)) = (call, place.funclet) {
            cursor.join_funclet(call, pad);
        }
        cursor.locate_calls();
        (call, operands)
    });
    let (module, facts) = access.with_facts();
    facts.note_edit(module, place.function, &operands);
    Ok(call)
}

/// The type that each argument is to have. Where `...` leaves that open, it is the one that C would pass.
fn argument_types(
    module: &mut Module,
    callee: GlobalId,
    arguments: &[Given],
) -> Result<Vec<Option<TypeId>>, Diagnostic> {
    let bytes = module.pointer_to(TypeId::I8, 0);
    let ty = module[callee].value_type();
    let (_, params, is_variadic) = module.signature(ty).expect("the callee is a function");
    let count = arguments.len();
    if count < params.len() || count > params.len() && !is_variadic {
        let (name, ty) = (module.global_text(callee), module.type_text(ty));
        let message = format!("wrong number of arguments for `{name}`: found {count}");
        return Err(Diagnostic::error(message).note(format!("its type is `{ty}`")));
    }
    let further = arguments[params.len()..].iter().map(|given| match given {
        Given::Value(..) => None,
        Given::Int(_) => Some(TypeId::I32),
        Given::Float(_) => Some(TypeId::DOUBLE),
        Given::Null | Given::String(_) => Some(bytes),
    });
    Ok(params.iter().copied().map(Some).chain(further).collect())
}

/// `given` as an argument of the type `wanted`, or of any type for `None`.
fn check_argument<'a>(
    access: &mut Access,
    place: Place,
    given: &'a Given,
    wanted: Option<TypeId>,
) -> Result<Argument<'a>, Diagnostic> {
    let is_pointer = |module: &Module, ty| module.address_space(ty).is_some();
    if let Given::String(text) = given
        && wanted.is_some_and(|ty| is_pointer(access.module(), ty))
    {
        return Ok(Argument::String(text));
    }
    let operand = given.operand(access, wanted.unwrap_or(TypeId::VOID))?;
    let module = access.module();
    let ty = operand.ty(module);
    match wanted {
        Some(wanted) if ty == wanted || is_pointer(module, ty) && is_pointer(module, wanted) => {}
        Some(wanted) => return Err(given.mismatch(module, wanted)),
        None if matches!(module[ty], Type::Special(_)) => {
            let ty = module.type_text(ty);
            return Err(Diagnostic::error(format!(
                "a value of type `{ty}` cannot be passed for `...`"
            )));
        }
        None => {}
    }
    operand.check_available(access, place.function, place.block, Some(place.next))?;
    Ok(Argument::Value(operand.value))
}
