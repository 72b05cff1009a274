//! Everything that a function does with the address of one `alloca`.

use std::ops::Range;

use super::shape::Piece;
use crate::analysis::fold::constant_step;
use crate::analysis::{MemoryCall, TypeLayouts, Use, Uses, Written, is_lifetime_marker};
use crate::edit::Cursor;
use crate::grammar::Flag;
use crate::ir::{HashSet, InstId, Op, TypeId};

pub struct Usage {
    pub alloca: InstId,
    /// The `alloca` and the addresses that are computed from it, each with its offset.
    pub addresses: Vec<(InstId, i128)>,
    pub lifetime_markers: Vec<InstId>,
    pub accesses: Vec<Access>,
}

pub struct Access {
    pub inst: InstId,
    pub bytes: Range<u64>,
    pub way: Way,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// A load or a store of this type.
    Typed(TypeId),
    /// A `memset` with this byte.
    Fill(u8),
    /// A copy from other memory.
    CopyIn,
    /// A copy to other memory.
    CopyOut,
}

impl Usage {
    /// `None` if the address escapes, or an access is not a plain one at a fixed place within bounds.
    pub fn of(
        cursor: &Cursor,
        layouts: &mut TypeLayouts,
        uses: &Uses,
        alloca: InstId,
    ) -> Option<Self> {
        let module = &*cursor.module;
        let body = &cursor.body;
        if !body[alloca].flags.is_empty() {
            return None;
        }
        let size = cursor.alloca_size(alloca, layouts)?;
        let mut usage = Self {
            alloca,
            addresses: vec![(alloca, 0)],
            lifetime_markers: Vec::new(),
            accesses: Vec::new(),
        };
        let mut followed = 0;
        while let Some(&(address, offset)) = usage.addresses.get(followed) {
            followed += 1;
            for &used in uses.of(address.into()) {
                let inst = used.user;
                if let Some((_, step)) = constant_step(module, layouts, body.view(inst)) {
                    module.address_space(body[inst].ty)?;
                    usage.addresses.push((inst, offset.checked_add(step)?));
                } else if matches!(body[inst].op, Op::Call(_))
                    && is_lifetime_marker(module, body, inst)
                {
                    usage.lifetime_markers.push(inst);
                } else {
                    let (way, length) = access(cursor, layouts, used)?;
                    let start = u64::try_from(offset).ok()?;
                    let end = start.checked_add(length).filter(|&end| end <= size)?;
                    usage.accesses.push(Access { inst, bytes: start..end, way });
                }
            }
        }
        // A copy within the `alloca` appears twice.
        let mut seen = HashSet::default();
        let are_distinct = usage.copies().all(|copy| seen.insert(copy));
        are_distinct.then_some(usage)
    }

    /// What all the accesses load and store, if that is one and the same, as it is for most variables.
    pub fn only_piece(&self) -> Option<Piece> {
        let Access { bytes, way: way @ Way::Typed(ty), .. } = self.accesses.first()? else {
            return None;
        };
        let are_alike = self.accesses.iter().all(|it| it.way == *way && it.bytes == *bytes);
        (are_alike && !bytes.is_empty()).then_some(Piece {
            start: bytes.start,
            end: bytes.end,
            ty: *ty,
        })
    }

    /// The calls that copy to or from it.
    pub fn copies(&self) -> impl Iterator<Item = InstId> {
        let copies = self.accesses.iter().filter(|it| matches!(it.way, Way::CopyIn | Way::CopyOut));
        copies.map(|access| access.inst)
    }
}

/// How `used` accesses the memory at its operand, and how many bytes of it.
fn access(cursor: &Cursor, layouts: &mut TypeLayouts, used: Use) -> Option<(Way, u64)> {
    let module = &*cursor.module;
    let inst = &cursor.body[used.user];
    let (access, ty) = match (inst.op, used.operand) {
        (Op::Load(access), 0) | (Op::Store(access), 1) => {
            (access, module.accessed_type(&cursor.body, used.user)?)
        }
        (Op::Call(_), 1 | 2) => {
            let call = MemoryCall::plain(module, &cursor.body, used.user)?;
            let way = match (call.source, used.operand) {
                (Written::Byte(byte), _) => {
                    Way::Fill(module.unsigned_value(byte)?.try_into().ok()?)
                }
                (Written::CopyOf(_), 1) => Way::CopyIn,
                (Written::CopyOf(_), _) => Way::CopyOut,
            };
            return Some((way, module.unsigned_value(call.length)?));
        }
        _ => return None,
    };
    if access.ordering.is_some() || inst.flags.contains(Flag::Volatile) {
        return None;
    }
    Some((Way::Typed(ty), layouts.get(module, ty)?.store_size()?))
}
