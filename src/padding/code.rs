//! Padding in instructions, and in the memory that parameters pass by value.

use super::obstacle::{MOST_PIECES, Obstacle};
use super::types::{Members, PaddedTypes};
use crate::edit::{Cursor, edit_attributes, rewrite_insts, rewrite_value_attributes};
use crate::grammar::AttributeKind;
use crate::ir::{
    Access, Align, Argument, Attribute, Attributes, Body, Inst, InstId, Location, Module, Op,
    Pointers, Type, TypeId, View,
};

pub(super) fn pad_instructions(
    module: &mut Module,
    types: &mut PaddedTypes,
) -> Vec<(Obstacle, Location)> {
    let meets_memory = |_: &Module, body: &Body, inst: InstId| {
        matches!(
            body[inst].op,
            Op::Alloca { .. } | Op::GetElementPtr(_) | Op::Load(_) | Op::Store(_)
        )
    };
    let mut found = Vec::new();
    rewrite_insts(module, meets_memory, |cursor, inst| {
        let outcome = match cursor.body[inst].op {
            Op::Alloca { allocated, align } => pad_alloca(cursor, types, inst, allocated, align),

            Op::Load(access) | Op::Store(access) => pad_access(cursor, types, inst, access),
            _ => pad_address(cursor, types, inst),
        };
        if let Err(obstacle) = outcome {
            found.push((obstacle, cursor.location));
        }
    });
    found
}

fn pad_alloca(
    cursor: &mut Cursor,
    types: &mut PaddedTypes,
    inst: InstId,
    old: TypeId,
    align: Option<Align>,
) -> Result<(), Obstacle> {
    let count = cursor.body.operands(inst).to_vec();
    let allocated = types.object(cursor.module, old)?.ty;
    let implied = types.realigned(cursor.module, old, allocated).map(|it| it.preferred_alignment());
    let op = Op::Alloca { allocated, align: align.or(implied) };
    let old_pointer = cursor.body[inst].ty;
    let pointer = cursor.module.element_pointer_type(old_pointer, old_pointer, allocated);
    if pointer == old_pointer {
        cursor.body[inst].op = op;
        return Ok(());
    }
    let mut new = Inst::new(op, pointer);
    (new.flags, new.attachments) = (cursor.body[inst].flags, cursor.body[inst].attachments);
    let new = cursor.insert(new, &count);
    let cast = cursor.pointer_cast(new.into(), old_pointer);
    cursor.replace(inst, cast);
    Ok(())
}

fn pad_address(cursor: &mut Cursor, types: &mut PaddedTypes, inst: InstId) -> Result<(), Obstacle> {
    let View::GetElementPtr { source, base, indices } = cursor.body.view(inst) else {
        return Ok(());
    };
    let old = cursor.body[inst];
    let Some((source, indices)) = types.address(cursor.module, source, indices)? else {
        return Ok(());
    };
    let address = cursor.gep(source, base, &indices);
    let new = cursor.last_mut();
    (new.flags, new.attachments) = (old.flags, old.attachments);
    let address = cursor.pointer_cast(address, old.ty);
    cursor.replace(inst, address);
    Ok(())
}

/// A part of an aggregate value that lies in memory as it did.
struct Piece {
    indices: Vec<u32>,
    ty: TypeId,
    offset: u64,
}

/// An aggregate value has no padding of its own, so it is moved piece by piece.
fn pad_access(
    cursor: &mut Cursor,
    types: &mut PaddedTypes,
    inst: InstId,
    access: Access,
) -> Result<(), Obstacle> {
    let old = cursor.body[inst];
    let (stored, address) = match cursor.body.view(inst) {
        View::Store { address, value } => (Some(value), address),
        View::Load { address } => (None, address),
        _ => return Ok(()),
    };
    let ty = stored.map_or(old.ty, |value| cursor.type_of(value));
    if !types.padded(cursor.module, ty)?.is_changed {
        let implied = types.realigned(cursor.module, ty, ty).map(|layout| layout.alignment());
        if let Some(access) = cursor.body[inst].op.access_mut() {
            access.align = access.align.or(implied);
        }
        return Ok(());
    }
    let align = access.align.or(types.before.get(cursor.module, ty).map(|it| it.alignment()));
    let mut loaded = cursor.undef(ty);
    for Piece { indices, ty, offset } in pieces(cursor.module, types, ty)? {
        let align = align.map(|align| align.at_offset(offset));
        let address = cursor.byte_offset(address, offset as i64);
        if let Some(value) = stored {
            let member = cursor.extract_value(value, &indices);
            cursor.store(member, address, align);
            cursor.last_mut().flags = old.flags;
        } else {
            let member = cursor.load(ty, address, align);
            cursor.last_mut().flags = old.flags;
            loaded = cursor.insert_value(loaded, member, &indices);
        }
    }
    match stored {
        Some(_) => cursor.remove(inst),
        None => cursor.replace(inst, loaded),
    }
    Ok(())
}

fn pieces(
    module: &mut Module,
    types: &mut PaddedTypes,
    whole: TypeId,
) -> Result<Vec<Piece>, Obstacle> {
    let mut pieces = Vec::new();
    let mut pending = vec![Piece { indices: Vec::new(), ty: whole, offset: 0 }];
    while let Some(piece) = pending.pop() {
        let padded = types.padded(module, piece.ty)?;
        let members: Vec<(TypeId, u64)> = match (padded.members, module[piece.ty]) {
            (Members::Fields(fields), _) if padded.is_changed => {
                let offsets = types.before.field_offsets(module, piece.ty).unwrap_or_default();
                fields.iter().map(|&(field, _)| field).zip(offsets.iter().copied()).collect()
            }
            (Members::Elements(element), Type::Array { length, .. }) if padded.is_changed => {
                let stride = types.before.allocation_size(module, element).unwrap_or(0);
                (0..length).take(MOST_PIECES + 1).map(|index| (element, index * stride)).collect()
            }
            _ => {
                pieces.push(piece);
                continue;
            }
        };
        if pieces.len() + pending.len() + members.len().max(piece.indices.len()) > MOST_PIECES {
            return Err(Obstacle::TooManyPieces(whole));
        }
        for (index, (ty, offset)) in members.into_iter().enumerate().rev() {
            let indices = [&piece.indices[..], &[index as u32]].concat();
            pending.push(Piece { indices, ty, offset: piece.offset + offset });
        }
    }
    Ok(pieces)
}

pub(super) fn pad_passed_memory(
    module: &mut Module,
    types: &mut PaddedTypes,
) -> Vec<(Obstacle, Location)> {
    let mut found = Vec::new();
    rewrite_value_attributes(
        module,
        |module, value| passing_kind(module, value.list).is_some(),
        |module, value| {
            pad_passed(module, types, value.list, value.ty).unwrap_or_else(|obstacle| {
                found.push((obstacle, value.location));
                value.list
            })
        },
    );
    found
}

/// The attribute by which a back end sizes the memory that a pointer passes.
fn passing_kind(module: &Module, list: Attributes) -> Option<AttributeKind> {
    use AttributeKind::{Byref, Byval, Inalloca, Preallocated};
    [Byval, Byref, Inalloca, Preallocated]
        .into_iter()
        .find(|&kind| module.has_attribute(list, kind))
}

fn pad_passed(
    module: &mut Module,
    types: &mut PaddedTypes,
    list: Attributes,
    pointer: TypeId,
) -> Result<Attributes, Obstacle> {
    let Some(kind) = passing_kind(module, list) else { return Ok(list) };
    let Some(old) = module.attribute_type(list, kind, pointer) else {
        return Ok(list);
    };
    let new = types.slot(module, old)?.ty;
    if new != old && module.pointers() == Pointers::Typed {
        return Err(Obstacle::Use(old, "where a typed pointer passes it by value"));
    }
    let implied = types.realigned(module, old, new).map(|layout| layout.alignment().bytes());
    Ok(edit_attributes(module, list, |set| {
        if new != old {
            set.insert(Attribute::Keyword(kind, Argument::Type(new)));
        }
        if let (Some(bytes), None) = (implied, set.get(AttributeKind::Align)) {
            set.insert(Attribute::Keyword(AttributeKind::Align, Argument::Int(bytes)));
        }
    }))
}
