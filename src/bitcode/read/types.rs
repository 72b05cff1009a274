//! The table of types.

use super::state::{Builder, Extent, address_space};
use crate::bitcode::bitstream::Block;
use crate::bitcode::fault::{Fault, Result, entry, known, narrow, require};
use crate::bitcode::record::Record;
use crate::grammar::{FloatType, SpecialType, TypeCode};
use crate::ir::{
    IdMap, List, Name, Role, Symbol, Type, TypeBody, TypeDefinition, TypeId, WIDEST_BYTE,
    WIDEST_INT,
};

/// The types so far. A named struct may be used before its record, so all of those come first.
type Slots = [Option<TypeId>];

impl Builder {
    pub(super) fn types(&mut self, block: &Block) -> Result {
        let mut records = Vec::new();
        let mut slots = Vec::new();
        let mut name = Symbol::EMPTY;
        let mut numbers = 0..;
        for mut record in block.records() {
            let slot = match TypeCode::from_code(record.code) {
                Some(TypeCode::Count) => continue,
                Some(TypeCode::Name) => {
                    name = self.symbol(&mut record)?;
                    continue;
                }
                Some(TypeCode::NamedStruct | TypeCode::Opaque) if name.is_empty() => {
                    numbers.next().map(Name::Number)
                }
                Some(TypeCode::NamedStruct | TypeCode::Opaque) => Some(Name::Text(name)),
                _ => None,
            };
            slots.push(slot.map(|name| self.module.intern(Type::Named(name))));
            records.push((record, std::mem::take(&mut name)));
        }
        let mut extents = IdMap::<Type, Extent>::default();
        for (index, (mut record, name)) in records.into_iter().enumerate() {
            let ty = match slots[index] {
                Some(named) => self.define_struct(named, &mut record, &slots)?,
                None => self.literal_type(&mut record, name, &slots)?,
            };
            record.finish()?;
            let mut extent = Extent::default();
            self.module.type_parts(ty).try_for_each(|part| extent.add(extents[part]))?;
            extents[ty] = extent;
            slots[index] = Some(ty);
            self.tables.types.push(ty);
        }
        Ok(())
    }

    fn define_struct(&mut self, ty: TypeId, record: &mut Record, slots: &Slots) -> Result<TypeId> {
        let Type::Named(name) = self.module[ty] else { unreachable!("only names come early") };
        let body = match TypeCode::from_code(record.code) {
            Some(TypeCode::Opaque) => TypeBody::Opaque,
            _ => {
                let fields = self.struct_type(record, slots)?;
                TypeBody::Struct(self.module.intern(fields))
            }
        };
        let old = self.module.type_definitions.insert(name, TypeDefinition::new(body));
        require(old.is_none(), "two types have one name")?;
        Ok(ty)
    }

    fn literal_type(&mut self, record: &mut Record, name: Symbol, slots: &Slots) -> Result<TypeId> {
        let ty = match TypeCode::from_code(record.code) {
            Some(code @ (TypeCode::Integer | TypeCode::Byte)) => {
                let width = narrow(record.number()?)?;
                let widest = if code == TypeCode::Byte { WIDEST_BYTE } else { WIDEST_INT };
                require((1..=widest).contains(&width), "an integer has an impossible width")?;
                if code == TypeCode::Byte { Type::Byte(width) } else { Type::Int(width) }
            }
            Some(TypeCode::TypedPointer) => {
                let pointee = self.part(record.number()?, Role::Pointee, slots)?;
                return Ok(self.module.pointer_to(pointee, address_space(record.or_zero())?));
            }
            Some(TypeCode::Pointer) => {
                Type::Pointer { pointee: None, space: address_space(record.number()?)? }
            }
            Some(TypeCode::Array) => Type::Array {
                length: record.number()?,
                element: self.part(record.number()?, Role::ArrayElement, slots)?,
            },
            Some(TypeCode::Vector) => {
                let length = narrow(record.number()?)?;
                require(length > 0, "a vector has no elements")?;
                let element = self.part(record.number()?, Role::VectorElement, slots)?;
                Type::Vector { element, length, scalable: record.or_zero() != 0 }
            }
            Some(TypeCode::LiteralStruct) => self.struct_type(record, slots)?,
            Some(TypeCode::Function) => Type::Function {
                variadic: record.number()? != 0,
                result: self.part(record.number()?, Role::Result, slots)?,
                params: self.parts(record.rest(), Role::Parameter, slots)?,
            },
            Some(TypeCode::Target) => {
                let count = record.number()?;
                let types = record.take(count)?.iter().map(|&number| earlier(number, slots));
                let types: Vec<_> = types.collect::<Result<_>>()?;
                let numbers = record.rest().iter().map(|&number| narrow(number));
                let numbers: Vec<u32> = numbers.collect::<Result<_>>()?;
                let types = self.module.list(&types);
                Type::Target { name, types, numbers: self.module.list(&numbers) }
            }
            _ => known("type record", record.code, |code| {
                let float = FloatType::from_code(code).map(Type::Float);
                float.or(SpecialType::from_code(code).map(Type::Special))
            })?,
        };
        Ok(self.module.intern(ty))
    }

    fn struct_type(&mut self, record: &mut Record, slots: &Slots) -> Result<Type> {
        let packed = record.number()? != 0;
        Ok(Type::Struct { packed, fields: self.parts(record.rest(), Role::Field, slots)? })
    }

    fn parts(&mut self, numbers: &[u64], role: Role, slots: &Slots) -> Result<List<TypeId>> {
        let parts = numbers.iter().map(|&number| self.part(number, role, slots));
        let parts: Vec<_> = parts.collect::<Result<_>>()?;
        Ok(self.module.list(&parts))
    }

    fn part(&self, number: u64, role: Role, slots: &Slots) -> Result<TypeId> {
        self.admitted(earlier(number, slots)?, role)
    }

    /// `ty`, if it may stand in this role.
    pub(super) fn admitted(&self, ty: TypeId, role: Role) -> Result<TypeId> {
        if role.admits(self.module[ty]) {
            return Ok(ty);
        }
        Err(Fault::new(format_args!("{} `{}`", role.refusal(), self.module.type_text(ty))))
    }
}

fn earlier(number: u64, slots: &Slots) -> Result<TypeId> {
    entry("type", slots, number)?.ok_or_else(|| Fault::new("a type is used before it is defined"))
}
