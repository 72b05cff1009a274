//! The table of types.

use super::bitstream::Stream;
use crate::grammar::{BlockCode, TypeCode};
use crate::ir::{IdMap, Module, Name, Type, TypeId};

/// The types in use. Each comes after its parts, except that a named struct may come later.
#[derive(Default)]
pub(super) struct Types {
    numbers: IdMap<Type, Option<u32>>,
    /// The named structs whose fields have been, or are being, added.
    is_entered: IdMap<Type, bool>,
    order: Vec<TypeId>,
}

impl Types {
    pub fn len(&self) -> usize {
        self.order.len()
    }

    #[inline(always)]
    pub fn number(&self, ty: TypeId) -> u32 {
        self.numbers[ty].unwrap_or_default()
    }

    #[inline]
    pub fn add(&mut self, module: &Module, ty: TypeId) {
        if self.numbers[ty].is_none() {
            self.add_new(module, ty);
        }
    }

    fn add_new(&mut self, module: &Module, root: TypeId) {
        // Each type comes up twice: to have its parts added, and then to get its number.
        let mut stack = vec![(root, false)];
        while let Some((ty, has_parts)) = stack.pop() {
            if self.numbers[ty].is_some() {
                continue;
            }
            if has_parts {
                self.numbers[ty] = Some(self.order.len() as u32);
                self.order.push(ty);
                continue;
            }
            let is_named = matches!(module[ty], Type::Named(_));
            if is_named && std::mem::replace(&mut self.is_entered[ty], true) {
                continue;
            }
            stack.push((ty, true));
            let first_part = stack.len();
            match module.struct_fields(ty) {
                Some((fields, _)) => stack.extend(fields.iter().map(|&field| (field, false))),
                None => stack.extend(module.type_parts(ty).map(|part| (part, false))),
            }
            stack[first_part..].reverse();
        }
    }

    pub fn write(&self, module: &Module, stream: &mut Stream) {
        let block = stream.enter(BlockCode::Types);
        stream.record(TypeCode::Count, &[self.order.len() as u64]);
        for &ty in &self.order {
            if let Type::Named(Name::Text(name)) | Type::Target { name, .. } = module[ty] {
                stream.finish_with_text(TypeCode::Name, &module[name]);
            }
            let code = self.operands(module, stream, ty);
            stream.finish(code);
        }
        stream.exit(block);
    }

    /// Pushes the operands of the record for `ty`, and returns its code.
    fn operands(&self, module: &Module, stream: &mut Stream, ty: TypeId) -> u64 {
        let parts = module.type_parts(ty).map(|part| self.number(part));
        let code = match module[ty] {
            Type::Special(special) => return special.code(),
            Type::Float(format) => return format.code(),
            Type::Int(width) => {
                stream.push(width);
                TypeCode::Integer
            }
            Type::Byte(width) => {
                stream.push(width);
                TypeCode::Byte
            }
            Type::Pointer { pointee, space } => {
                stream.push_all(parts.chain([space]));
                if pointee.is_some() { TypeCode::TypedPointer } else { TypeCode::Pointer }
            }
            Type::Array { length, element } => {
                stream.push_all([length, self.number(element).into()]);
                TypeCode::Array
            }
            Type::Vector { length, element, scalable } => {
                stream.push_all([length, self.number(element)]);
                stream.push_all(scalable.then_some(true));
                TypeCode::Vector
            }
            Type::Struct { packed, .. } => {
                stream.push(packed);
                stream.push_all(parts);
                TypeCode::LiteralStruct
            }
            Type::Named(_) => {
                let body = module.struct_fields(ty);
                let (fields, packed) = body.unwrap_or_default();
                stream.push(packed);
                stream.push_all(fields.iter().map(|&field| self.number(field)));
                if body.is_some() { TypeCode::NamedStruct } else { TypeCode::Opaque }
            }
            Type::Function { variadic, .. } => {
                stream.push(variadic);
                stream.push_all(parts);
                TypeCode::Function
            }
            Type::Target { types, numbers, .. } => {
                stream.push_size(module[types].len());
                stream.push_all(parts.chain(module[numbers].iter().copied()));
                TypeCode::Target
            }
        };
        code.code()
    }
}
