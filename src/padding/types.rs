//! The padded form of each type.

use std::rc::Rc;

use super::obstacle::Obstacle;
use crate::analysis::{TypeLayout, TypeLayouts};
use crate::ir::{
    HashMap, HashSet, Metadata, Module, Name, Type, TypeBody, TypeDefinition, TypeId, Value,
};

/// Works out padded types on demand, each once.
pub(super) struct PaddedTypes {
    /// Has laid out every type that the module had at the start.
    pub before: TypeLayouts,
    /// Is asked only about padded types, whose definitions no longer change.
    pub after: TypeLayouts,
    known: HashMap<TypeId, Result<Padded, Obstacle>>,
    /// The aggregates that are the types of values. A named struct that is not among them is padded
    /// in its own definition, and any other in a copy.
    of_values: HashSet<TypeId>,
}

/// The type that takes the place of another in memory.
#[derive(Clone)]
pub(super) struct Padded {
    pub ty: TypeId,
    /// Whether it or any member has gained padding. `ty` may be the old type even so.
    pub is_changed: bool,
    pub members: Members,
}

#[derive(Clone)]
pub(super) enum Members {
    None,
    /// The old type and the new index of each field.
    Fields(Rc<[(TypeId, u32)]>),
    /// The old type of the elements.
    Elements(TypeId),
}

/// The type that takes the place of another where its size counts, as in an array.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub ty: TypeId,
    /// Whether it is a struct of the old type and the bytes that this has lost.
    pub is_wrapper: bool,
}

impl PaddedTypes {
    pub fn new(module: &Module, before: TypeLayouts, after: TypeLayouts) -> Self {
        Self { before, after, known: HashMap::default(), of_values: types_of_values(module) }
    }

    /// Named structs nest to any depth, so this keeps its own stack.
    pub fn padded(&mut self, module: &mut Module, root: TypeId) -> Result<Padded, Obstacle> {
        let mut pending = vec![(root, false)];
        while let Some((ty, has_members)) = pending.pop() {
            if self.known.contains_key(&ty) {
                continue;
            }
            if has_members || self.before.allocation_size(module, ty).is_none() {
                let padded = self.pad(module, ty);
                self.known.insert(ty, padded);
            } else {
                pending.push((ty, true));
                pending
                    .extend(module.member_types(ty).iter().copied().map(|member| (member, false)));
            }
        }
        self.known[&root].clone()
    }

    pub fn slot(&mut self, module: &mut Module, old: TypeId) -> Result<Slot, Obstacle> {
        let ty = self.padded(module, old)?.ty;
        let old_size = self.before.allocation_size(module, old).unwrap_or(0);
        let new_size = self.after.allocation_size(module, ty).unwrap_or(0);
        match old_size.checked_sub(new_size) {
            None => Err(Obstacle::Grows(old)),
            Some(0) => Ok(Slot { ty, is_wrapper: false }),
            Some(lost) => {
                let fields = [ty, bytes(module, lost)];
                let fields = module.list(&fields);
                Ok(Slot {
                    ty: module.intern(Type::Struct { fields, packed: true }),
                    is_wrapper: true,
                })
            }
        }
    }

    /// As [`slot`](Self::slot), for a variable of its own, which may grow.
    pub fn object(&mut self, module: &mut Module, old: TypeId) -> Result<Slot, Obstacle> {
        let ty = self.padded(module, old)?.ty;
        Ok(self.slot(module, old).unwrap_or(Slot { ty, is_wrapper: false }))
    }

    /// The old layout of `old`, if `new` is aligned differently and so needs an `align`.
    pub fn realigned(&mut self, module: &Module, old: TypeId, new: TypeId) -> Option<TypeLayout> {
        let (before, after) = (self.before.get(module, old)?, self.after.get(module, new)?);
        let alignments = |layout: TypeLayout| (layout.alignment(), layout.preferred_alignment());
        (alignments(before) != alignments(after)).then_some(before)
    }

    /// The source type and the indices of a `getelementptr` over padded types, if they differ.
    pub fn address(
        &mut self,
        module: &mut Module,
        source: TypeId,
        indices: &[Value],
    ) -> Result<Option<(TypeId, Vec<Value>)>, Obstacle> {
        let Some((&first, rest)) = indices.split_first() else { return Ok(None) };
        let stays_in_place = module.signed_value(first) == Some(0);
        let slot =
            if stays_in_place { self.object(module, source)? } else { self.slot(module, source)? };
        if !slot.is_wrapper && !self.padded(module, source)?.is_changed {
            return Ok(None);
        }
        let unwrap = module.int(TypeId::I32, 0);
        let mut new = vec![first];
        if slot.is_wrapper {
            new.push(unwrap);
        }
        let mut within = source;
        for &index in rest {
            match self.padded(module, within)?.members {
                Members::Fields(fields) => {
                    let in_vector = Obstacle::Use(within, "under a vector of field numbers");
                    let number = module.unsigned_value(index).ok_or(in_vector)?;
                    let (field, number) = fields[number as usize];
                    new.push(module.int(TypeId::I32, number.into()));
                    within = field;
                }
                Members::Elements(element) => {
                    new.push(index);
                    if self.slot(module, element)?.is_wrapper {
                        new.push(unwrap);
                    }
                    within = element;
                }
                Members::None => new.push(index),
            }
        }
        Ok((slot.ty != source || new != indices).then_some((slot.ty, new)))
    }

    /// Pads a type whose members are known.
    fn pad(&mut self, module: &mut Module, ty: TypeId) -> Result<Padded, Obstacle> {
        let unchanged = Padded { ty, is_changed: false, members: Members::None };
        let Some(size) = self.before.allocation_size(module, ty) else { return Ok(unchanged) };
        match module[ty] {
            Type::Struct { .. } | Type::Named(_) => self.pad_struct(module, ty, size),
            Type::Array { element, length } => {
                let slot = self.slot(module, element)?;
                Ok(Padded {
                    ty: module.intern(Type::Array { element: slot.ty, length }),
                    is_changed: slot.is_wrapper || self.padded(module, element)?.is_changed,
                    members: Members::Elements(element),
                })
            }
            _ => self.check_scalar(module, ty).map(|()| unchanged),
        }
    }

    fn check_scalar(&mut self, module: &Module, ty: TypeId) -> Result<(), Obstacle> {
        let before = self.before.get(module, ty).and_then(TypeLayout::store_size);
        let after = self.after.get(module, ty).and_then(TypeLayout::store_size);
        let swaps_bytes =
            self.before.data_layout().is_big_endian() != self.after.data_layout().is_big_endian();
        if after > before {
            Err(Obstacle::Grows(ty))
        } else if swaps_bytes && before > Some(1) || after != before && module.scalar_type(ty) != ty
        {
            Err(Obstacle::Rearranged(ty))
        } else {
            Ok(())
        }
    }

    fn pad_struct(
        &mut self,
        module: &mut Module,
        ty: TypeId,
        size: u64,
    ) -> Result<Padded, Obstacle> {
        let was_packed = module.struct_fields(ty).is_some_and(|(_, packed)| packed);
        let offsets = self.before.field_offsets(module, ty).unwrap_or_default().to_vec();
        let old_fields = module.member_types(ty).to_vec();
        let mut fields = Vec::new();
        let mut is_changed = false;
        for (&old, offset) in old_fields.iter().zip(offsets) {
            let padded = self.padded(module, old)?;
            let layout = self.after.get(module, padded.ty).ok_or(Obstacle::Grows(old))?;
            is_changed |= padded.is_changed;
            fields.push(Field {
                old,
                new: padded.ty,
                offset,
                size: layout.allocation_size().unwrap_or(0),
                align: layout.alignment().bytes(),
            });
        }
        let empty = module.struct_type(&[]);
        let least_align = self.after.get(module, empty).map_or(1, |it| it.alignment().bytes());
        let align = fields.iter().map(|field| field.align).fold(least_align, u64::max);
        let packed = was_packed
            || !size.is_multiple_of(align)
            || fields.iter().any(|field| !field.offset.is_multiple_of(field.align));
        let (types, members) = arrange(module, &fields, size, packed)?;
        if types == old_fields && packed == was_packed {
            return Ok(Padded { ty, is_changed, members });
        }
        let fields = module.list(&types);
        let literal = module.intern(Type::Struct { fields, packed });
        Ok(Padded { ty: self.define(module, ty, literal), is_changed: true, members })
    }

    /// The struct with the fields of `literal` that takes the place of `old`.
    fn define(&self, module: &mut Module, old: TypeId, literal: TypeId) -> TypeId {
        let Type::Named(name) = module[old] else { return literal };
        if !self.of_values.contains(&old) {
            module.type_definitions[&name].body = TypeBody::Struct(literal);
            return old;
        }
        let Some(stem) = name.text() else { return literal };
        let copy = Name::Text(module.symbol([&module[stem], b".padded"].concat()));
        if module.type_definitions.contains_key(&copy) {
            return literal;
        }
        module.type_definitions.get_or_insert(copy, TypeDefinition::new(TypeBody::Struct(literal)));
        module.intern(Type::Named(copy))
    }
}

/// A field of a struct: its old offset, and its size and alignment in the new layout.
struct Field {
    old: TypeId,
    new: TypeId,
    offset: u64,
    size: u64,
    align: u64,
}

/// The fields of a struct of `size` bytes, with padding wherever the new layout would leave less;
/// and where the old fields are among them.
fn arrange(
    module: &mut Module,
    fields: &[Field],
    size: u64,
    packed: bool,
) -> Result<(Vec<TypeId>, Members), Obstacle> {
    let (mut types, mut places) = (Vec::new(), Vec::new());
    let mut end: u64 = 0;
    let mut widest = 1;
    for (index, field) in fields.iter().enumerate() {
        let align = if packed { 1 } else { field.align };
        if end.next_multiple_of(align) != field.offset {
            types.push(bytes(module, field.offset - end));
        }
        places.push((field.old, types.len() as u32));
        types.push(field.new);
        end = field.offset + field.size;
        widest = widest.max(align);
        if end > fields.get(index + 1).map_or(size, |next| next.offset) {
            return Err(Obstacle::Grows(field.old));
        }
    }
    if end.next_multiple_of(widest) != size {
        types.push(bytes(module, size - end));
    }
    Ok((types, Members::Fields(places.into())))
}

fn bytes(module: &mut Module, length: u64) -> TypeId {
    module.intern(Type::Array { element: TypeId::I8, length })
}

/// The types of all values outside initialisers, and the members of those.
fn types_of_values(module: &Module) -> HashSet<TypeId> {
    let mut found = HashSet::default();
    for function in module.functions() {
        found.extend(module.type_parts(module[function].value_type()));
        found.extend(module[function].operands().map(|value| module.constant_type(value)));
        let body = module.body(function);
        for inst in body.insts() {
            found.insert(body[inst].ty);
            for &operand in body.operands(inst) {
                let wrapped = operand.as_metadata().map_or(&[][..], |it| body.wrapped_values(it));
                found.extend(wrapped.iter().chain([&operand]).map(|&it| module.type_of(body, it)));
            }
        }
    }
    let in_metadata = module.node_ids().flat_map(|node| module[node].values());
    found.extend(in_metadata.filter_map(Metadata::as_value).map(|it| module.constant_type(it)));
    let mut pending = Vec::from_iter(found.iter().copied());
    while let Some(ty) = pending.pop() {
        pending
            .extend(module.member_types(ty).iter().copied().filter(|&member| found.insert(member)));
    }
    found
}
