//! The types whose bytes the runtime would misread.
//!
//! It translates each type to OpenCL C by its members. There a `double` becomes a `float`, and no
//! struct is packed.

use crate::analysis::TypeLayouts;
use crate::ir::{HashMap, Module, Type, TypeId};

#[derive(Clone, Copy, Debug)]
pub enum Misreading {
    Double,
    /// Without packing, something would lie at another offset.
    Packed,
}

/// Answers for the types of one module, and looks at each only once.
pub struct Misreadings<'a> {
    device: &'a Module,
    layouts: TypeLayouts,
    known: HashMap<TypeId, Result<Unpacked, Misreading>>,
}

/// The size and the alignment that a type has in the runtime, in bytes.
#[derive(Clone, Copy)]
struct Unpacked {
    size: u64,
    alignment: u64,
}

impl<'a> Misreadings<'a> {
    pub fn new(device: &'a Module, layouts: TypeLayouts) -> Self {
        Self { device, layouts, known: HashMap::default() }
    }

    /// How one value of type `ty` would be misread.
    pub fn of_value(&mut self, ty: TypeId) -> Option<Misreading> {
        self.unpacked(ty)?.err()
    }

    /// How an array of `ty` would be misread, for which the size must be right too.
    pub fn of_elements(&mut self, ty: TypeId) -> Option<Misreading> {
        match self.unpacked(ty)? {
            Ok(unpacked) if self.keeps_size(ty, unpacked) => None,
            Ok(_) => Some(Misreading::Packed),
            Err(misreading) => Some(misreading),
        }
    }

    /// `None` for a type without a size. Named structs nest to any depth, so this keeps its own stack.
    fn unpacked(&mut self, root: TypeId) -> Option<Result<Unpacked, Misreading>> {
        self.layouts.allocation_size(self.device, root)?;
        let mut pending = vec![root];
        while let Some(&ty) = pending.last() {
            if self.known.contains_key(&ty) {
                pending.pop();
                continue;
            }
            let waiting = pending.len();
            pending.extend(
                self.device.member_types(ty).iter().filter(|it| !self.known.contains_key(it)),
            );
            if pending.len() == waiting {
                let unpacked = self.lay_out(ty)?;
                self.known.insert(ty, unpacked);
            }
        }
        Some(self.known[&root])
    }

    /// Lays out a type whose members are known.
    fn lay_out(&mut self, ty: TypeId) -> Option<Result<Unpacked, Misreading>> {
        let layout = self.layouts.get(self.device, ty)?;
        let own =
            Unpacked { size: layout.allocation_size()?, alignment: layout.alignment().bytes() };
        let members: Result<Vec<_>, _> =
            self.device.member_types(ty).iter().map(|it| self.known[it]).collect();
        let members = match members {
            Ok(members) => members,
            Err(misreading) => return Some(Err(misreading)),
        };
        Some(match (self.device[ty], &members[..]) {
            _ if ty == TypeId::DOUBLE => Err(Misreading::Double),
            (Type::Array { length: 0 | 1, .. }, &[element]) => {
                Ok(Unpacked { size: own.size.next_multiple_of(element.alignment), ..element })
            }
            (Type::Array { element: ty, .. }, &[element]) if self.keeps_size(ty, element) => {
                Ok(Unpacked { size: own.size, ..element })
            }
            (Type::Array { .. }, _) => Err(Misreading::Packed),
            (Type::Struct { .. } | Type::Named(_), _) => {
                arrange(&members, self.layouts.field_offsets(self.device, ty)?)
            }
            _ => Ok(own),
        })
    }

    fn keeps_size(&mut self, ty: TypeId, unpacked: Unpacked) -> bool {
        self.layouts.allocation_size(self.device, ty) == Some(unpacked.size)
    }
}

/// A struct of `members` without packing, if that leaves them at these offsets.
fn arrange(members: &[Unpacked], offsets: &[u64]) -> Result<Unpacked, Misreading> {
    let mut end = 0_u64;
    for (member, &offset) in members.iter().zip(offsets) {
        if end.next_multiple_of(member.alignment) != offset {
            return Err(Misreading::Packed);
        }
        end = offset + member.size;
    }
    let alignment = members.iter().map(|member| member.alignment).max().unwrap_or(1);
    Ok(Unpacked { size: end.next_multiple_of(alignment), alignment })
}
