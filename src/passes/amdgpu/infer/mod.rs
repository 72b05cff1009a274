//! `infer-address-spaces`: accesses memory in the space that a flat address is known to be in.
//!
//! For each function:
//! 1. [`Spaces`] solves for the space of every flat pointer.
//! 2. Each address of an access that is in one space gets a *twin*, the same computation made in
//!    that space, and the access takes the twin.
//! 3. The flat computations that this left without a use go, and their twins take their names.

mod spaces;
mod twins;

use spaces::Spaces;
use twins::Twins;

use super::target::{CONSTANT, FLAT, GLOBAL, LDS, PRIVATE, declared_space};
use crate::analysis::MemoryCall;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::edit::Cursor;
use crate::grammar::{AttributeKind, Flag};
use crate::ir::{Body, InstId, Module, Value};
use crate::passes::pass::Report;

pub fn run(module: &mut Module, report: &mut Report) -> Result<(), Diagnostics> {
    for space in [GLOBAL, LDS, CONSTANT, PRIVATE, FLAT] {
        report.count(count_name(space), 0);
    }
    for function in module.definitions().map(|(function, _)| function).collect::<Vec<_>>() {
        let body = module.body(function);
        let mut addresses = flat_addresses(module, body);
        if addresses.is_empty() {
            continue;
        }
        let mut spaces = Spaces::solve(module, body);
        addresses.retain(|address| {
            let space = spaces.of(module, body, address.value);
            report.count(count_name(space), 1);
            space != FLAT
        });
        if !addresses.is_empty() {
            rewrite(&mut Cursor::new(module, function), spaces, &addresses)?;
        }
    }
    Ok(())
}

fn count_name(space: u32) -> &'static str {
    match space {
        FLAT => "addresses left flat",
        GLOBAL => "addresses made global",
        LDS => "addresses made LDS",
        CONSTANT => "addresses made constant",
        PRIVATE => "addresses made private",
        _ => "addresses given another space",
    }
}

/// An operand through which an instruction reads or writes memory.
struct Address {
    access: InstId,
    operand: usize,
    value: Value,
}

/// The flat addresses of the accesses that are not volatile.
fn flat_addresses(module: &Module, body: &Body) -> Vec<Address> {
    let operands = |inst: InstId| match (
        body[inst].op.address_operand(),
        MemoryCall::plain(module, body, inst),
    ) {
        (Some(operand), _) if !body[inst].flags.contains(Flag::Volatile) => operand..operand + 1,
        (_, Some(intrinsic)) => 1..1 + intrinsic.addresses(),
        _ => 0..0,
    };
    let addresses = body.insts().flat_map(|access| {
        operands(access).map(move |operand| Address {
            access,
            operand,
            value: body.operands(access)[operand],
        })
    });
    addresses.filter(|address| declared_space(module, body, address.value) == Some(FLAT)).collect()
}

fn rewrite(cursor: &mut Cursor, spaces: Spaces, addresses: &[Address]) -> Result<(), Diagnostic> {
    let mut twins = Twins::new(spaces);
    for of_one_access in addresses.chunk_by(|a, b| a.access == b.access) {
        for address in of_one_access {
            cursor.body.operands_mut(address.access)[address.operand] =
                twins.of(cursor, address.value);
        }
        if let Some(intrinsic) =
            MemoryCall::plain(cursor.module, &cursor.body, of_one_access[0].access)
        {
            change_overload(cursor, intrinsic, of_one_access)?;
        }
    }
    twins.finish(cursor);
    Ok(())
}

/// Makes a call fit the addresses that it has just been given.
fn change_overload(
    cursor: &mut Cursor,
    intrinsic: MemoryCall,
    moved: &[Address],
) -> Result<(), Diagnostic> {
    let call = moved[0].access;
    let types: Vec<_> =
        cursor.arguments(call).iter().map(|&(argument, _)| cursor.type_of(argument)).collect();
    cursor.change_overload(
        call,
        intrinsic.name,
        &[&types[..intrinsic.addresses()], &types[2..3]].concat(),
    )?;
    for argument in moved.iter().map(|address| address.operand - 1) {
        // In these spaces, 0 is the address of an ordinary object.
        if matches!(cursor.module.address_space(types[argument]), Some(LDS | PRIVATE)) {
            cursor.remove_argument_attribute(call, argument, AttributeKind::Nonnull);
        }
    }
    Ok(())
}
