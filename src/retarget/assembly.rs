//! The operands of inline assembly.

use super::pointers::spell_pointee;
use super::target::Target;
use crate::edit::{Cursor, rewrite_insts};
use crate::grammar::{AttributeKind, Constraint, ConstraintRole};
use crate::ir::{Attributes, Body, ConstantKind, InlineAsm, InstId, Module, Op, TypeId, Value};

pub(super) fn spell_element_types(module: &mut Module, _: &mut Target) {
    rewrite_assembly(module, |cursor, inst, asm| {
        let text = cursor.module[asm.constraints].to_vec();
        let arguments = Constraint::list(&text).filter(|constraint| constraint.takes_argument());
        for (index, constraint) in arguments.enumerate() {
            if constraint.is_indirect {
                spell_pointee(cursor, inst, index, AttributeKind::Elementtype);
            }
        }
    });
}

pub(super) fn drop_element_types(module: &mut Module, _: &mut Target) {
    rewrite_assembly(module, |cursor, inst, _| {
        for index in 0..cursor.arguments(inst).len() {
            cursor.remove_argument_attribute(inst, index, AttributeKind::Elementtype);
        }
    });
}

/// The last arguments of an old `callbr` are the addresses of its indirect targets.
pub(super) fn labels_as_constraints(module: &mut Module, _: &mut Target) {
    rewrite_assembly(module, |cursor, inst, asm| {
        let addresses = label_addresses(cursor, inst);
        let mut arguments = cursor.arguments(inst);
        let text = cursor.module[asm.constraints].to_vec();
        let Some(kept) = arguments.len().checked_sub(addresses.len()) else { return };
        if addresses.is_empty()
            || Constraint::list(&text).any(is_label)
            || !arguments.drain(kept..).map(|(value, _)| value).eq(addresses)
        {
            return;
        }
        let mut constraints = Vec::new();
        let mut taken = 0;
        for constraint in Constraint::list(&text) {
            taken += usize::from(constraint.takes_argument());
            let is_address = constraint.takes_argument() && taken > kept;
            constraints.push(if is_address { b"!i" } else { constraint.text });
        }
        rebuild_call(cursor, inst, asm, &constraints, &arguments);
    });
}

pub(super) fn labels_as_arguments(module: &mut Module, _: &mut Target) {
    rewrite_assembly(module, |cursor, inst, asm| {
        let text = cursor.module[asm.constraints].to_vec();
        if !Constraint::list(&text).any(is_label) {
            return;
        }
        let mut addresses = label_addresses(cursor, inst).into_iter();
        let mut old = cursor.arguments(inst).into_iter();
        let mut arguments = Vec::new();
        let mut constraints = Vec::new();
        for constraint in Constraint::list(&text) {
            constraints.push(if is_label(constraint) { b"X" } else { constraint.text });
            if is_label(constraint) {
                arguments.extend(addresses.next().map(|address| (address, Attributes::EMPTY)));
            } else if constraint.takes_argument() {
                arguments.extend(old.next());
            }
        }
        rebuild_call(cursor, inst, asm, &constraints, &arguments);
    });
}

fn is_label(constraint: Constraint) -> bool {
    constraint.role == ConstraintRole::Label
}

fn rewrite_assembly(module: &mut Module, mut rewrite: impl FnMut(&mut Cursor, InstId, InlineAsm)) {
    rewrite_insts(
        module,
        |module, body, inst| assembly(module, body, inst).is_some(),
        |cursor, inst| {
            if let Some(asm) = assembly(cursor.module, &cursor.body, inst) {
                rewrite(cursor, inst, asm);
            }
        },
    );
}

fn assembly(module: &Module, body: &Body, inst: InstId) -> Option<InlineAsm> {
    module.inline_asm(module.call_site(body, inst)?.callee)
}

/// The `blockaddress` of each indirect target, if `inst` is a `callbr`.
fn label_addresses(cursor: &mut Cursor, inst: InstId) -> Vec<Value> {
    if !matches!(cursor.body[inst].op, Op::CallBr(_)) {
        return Vec::new();
    }
    let function = cursor.function();
    let space = cursor.module.address_space(cursor.module[function].ty()).unwrap_or(0);
    let ty = cursor.module.pointer_to(TypeId::I8, space);
    let targets = cursor.body.operands(inst).iter().filter_map(|operand| operand.as_block());
    let address =
        |block| cursor.module.constant(ty, ConstantKind::BlockAddress { function, block });
    targets.skip(1).map(address).collect()
}

/// Makes `inst` call the same assembly text with other constraints and arguments.
fn rebuild_call(
    cursor: &mut Cursor,
    inst: InstId,
    mut asm: InlineAsm,
    constraints: &[&[u8]],
    arguments: &[(Value, Attributes)],
) {
    let (values, attributes): (Vec<_>, Vec<_>) = arguments.iter().copied().unzip();
    let types: Vec<_> = values.iter().map(|&value| cursor.type_of(value)).collect();
    let ty = cursor.module.function_type(cursor.body[inst].ty, &types, false);
    asm.constraints = cursor.module.symbol(constraints.join(&b','));
    let callee = cursor.module.asm_callee(asm, ty);
    let site = cursor.module.call_site(&cursor.body, inst).expect("it calls assembly");
    let operands = [&[callee], &values[..], site.bundle_operands, site.targets].concat();
    cursor.body.set_operands(inst, &operands);
    let attributes = cursor.module.list(&attributes);
    cursor.change_call(inst, |call| (call.ty, call.argument_attributes) = (ty, attributes));
}
