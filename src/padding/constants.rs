//! Padding in variables, their initialisers, and constant addresses.

use super::obstacle::Obstacle;
use super::types::{Members, PaddedTypes, Slot};
use crate::edit::{constant_pointer_cast, map_constants, replace_everywhere};
use crate::ir::{
    Align, ConstantId, ConstantKind, Expr, GlobalId, Location, Module, Op, TypeId, Value,
};

/// Back ends align a variable of more than this many bytes to as many, unless it has an `align`.
const LARGE_VARIABLE: u64 = 16;

pub(super) fn pad_variables(
    module: &mut Module,
    types: &mut PaddedTypes,
) -> Vec<(Obstacle, Location)> {
    let mut found = Vec::new();
    let mut casts = Vec::new();
    for global in Vec::from_iter(module.globals()) {
        // LLVM reads its own lists field by field, and they never lie in memory as they are.
        if module[global].variable().is_none() || module.is_reserved(global) {
            continue;
        }
        let old_pointer = module[global].ty();
        if let Err(obstacle) = pad_variable(module, types, global) {
            found.push((obstacle, module[global].location));
        }
        if module[global].ty() != old_pointer {
            casts.push((global.into(), constant_pointer_cast(module, global.into(), old_pointer)));
        }
    }
    replace_everywhere(module, casts);
    found
}

fn pad_variable(
    module: &mut Module,
    types: &mut PaddedTypes,
    global: GlobalId,
) -> Result<(), Obstacle> {
    let old = module[global].value_type();
    let slot = types.object(module, old)?;
    let initializer = module[global].variable().and_then(|variable| variable.initializer);
    if module[global].align.is_none()
        && let Some(layout) = types.realigned(module, old, slot.ty)
    {
        module[global].align = match initializer {
            None => Some(layout.alignment()),
            Some(_) if layout.allocation_size() > Some(LARGE_VARIABLE) => {
                Align::new(LARGE_VARIABLE).max(Some(layout.preferred_alignment()))
            }
            Some(_) => Some(layout.preferred_alignment()),
        };
    }
    let initializer = initializer.map(|value| in_slot(module, types, value, slot)).transpose()?;
    if let Some(variable) = module[global].variable_mut() {
        variable.initializer = initializer;
    }
    let space = module.address_space(module[global].ty()).unwrap_or(0);
    module.set_global_type(global, slot.ty, space);
    Ok(())
}

fn in_slot(
    module: &mut Module,
    types: &mut PaddedTypes,
    value: Value,
    slot: Slot,
) -> Result<Value, Obstacle> {
    if slot.is_wrapper {
        Ok(with_zero_padding(module, slot.ty, [(0, value)]))
    } else {
        padded_constant(module, types, value)
    }
}

/// `value` as a constant of its padded type. The parser limits how deeply constants nest.
fn padded_constant(
    module: &mut Module,
    types: &mut PaddedTypes,
    value: Value,
) -> Result<Value, Obstacle> {
    let old = module.constant_type(value);
    let padded = types.padded(module, old)?;
    if !padded.is_changed {
        return Ok(value);
    }
    let mut members = match module.constant_kind(value) {
        Some(kind @ (ConstantKind::Zero | ConstantKind::Undef | ConstantKind::Poison)) => {
            return Ok(module.constant(padded.ty, kind));
        }
        Some(ConstantKind::Aggregate(members)) => module[members].to_vec(),
        _ => return Err(Obstacle::Use(old, "in this kind of constant")),
    };
    match padded.members {
        Members::Fields(fields) => {
            for member in &mut members {
                *member = padded_constant(module, types, *member)?;
            }
            let places = fields.iter().map(|&(_, index)| index);
            Ok(with_zero_padding(module, padded.ty, places.zip(members)))
        }
        Members::Elements(element) => {
            let slot = types.slot(module, element)?;
            for member in &mut members {
                *member = in_slot(module, types, *member, slot)?;
            }
            Ok(module.aggregate(padded.ty, &members))
        }
        Members::None => Ok(value),
    }
}

/// A struct with these values at these indices, and zeros elsewhere.
fn with_zero_padding(
    module: &mut Module,
    ty: TypeId,
    values: impl IntoIterator<Item = (u32, Value)>,
) -> Value {
    let types = module.member_types(ty).to_vec();
    let mut fields = Vec::from_iter(types.into_iter().map(|field| module.zero(field)));
    for (index, value) in values {
        fields[index as usize] = value;
    }
    module.aggregate(ty, &fields)
}

pub(super) fn pad_addresses(
    module: &mut Module,
    types: &mut PaddedTypes,
) -> Vec<(Obstacle, Location)> {
    // A constant has no place of its own.
    let place = module.data_layout.or(module.triple).map_or(Location::NONE, |line| line.location);
    let mut found = Vec::new();
    map_constants(module, |module, constant| {
        padded_address(module, types, constant).unwrap_or_else(|obstacle| {
            found.push((obstacle, place));
            None
        })
    });
    found
}

fn padded_address(
    module: &mut Module,
    types: &mut PaddedTypes,
    constant: ConstantId,
) -> Result<Option<Value>, Obstacle> {
    let ConstantKind::Expr(expr @ Expr { op: Op::GetElementPtr(source), .. }) =
        module[constant].kind
    else {
        return Ok(None);
    };
    let old = module[expr.operands].to_vec();
    let Some((source, indices)) = types.address(module, source, &old[1..])? else {
        return Ok(None);
    };
    let old_base = module.constant_type(old[0]);
    let old_result = module[constant].ty;
    let base = module.element_pointer_type(old_base, old_base, source);
    let base = constant_pointer_cast(module, old[0], base);
    let element =
        module.indexed_type(source, &indices).expect("the indices were made for this type");
    let result = module.element_pointer_type(old_base, old_result, element);
    let operands = module.list(&[&[base], &indices[..]].concat());
    let expr = Expr { op: Op::GetElementPtr(source), operands, ..expr };
    let address = module.constant(result, ConstantKind::Expr(expr));
    Ok(Some(constant_pointer_cast(module, address, old_result)))
}
