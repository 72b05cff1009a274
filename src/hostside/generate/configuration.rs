//! The stack on which `<<<...>>>` leaves its configuration for the stub.
//!
//! It is a ring, so entries that exceptions abandon never fill it. All patched objects of a program
//! share it, whichever version of llwright made them: a new layout needs a new name.

use super::support::{Support, unaligned};
use crate::edit::Cursor;
use crate::grammar::{BinaryOp, ComdatKind, Linkage};
use crate::hostside::api::register_bytes;
use crate::ir::{
    Align, Comdat, ConstantKind, Global, GlobalId, GlobalKind, Module, Name, ThreadLocal, Type,
    TypeId, Value, Variable,
};
use crate::triple::{ObjectFormat, Triple};

/// A `{ i32, [ENTRIES x [ENTRY_BYTES x i8]] }`: the number of pushes less pops, and the entries.
const NAME: &str = "llwright.configuration_stack";
const ENTRIES: u64 = 64;
const ENTRY_BYTES: u64 = 48;

/// Where an entry keeps the grid, the block, the shared size and the stream.
const OFFSETS: [i64; 4] = [0, 16, 32, 40];
const DIM3_BYTES: u64 = 12;

pub fn push(cursor: &mut Cursor, support: &mut Support, arguments: &[Value]) {
    let [dimensions @ .., shared, stream] = arguments else { unreachable!("the call was checked") };
    let (grid, block) = dimensions.split_at(dimensions.len() / 2);
    let (old, _) = move_top(cursor, BinaryOp::Add);
    let fields = entry_fields(cursor, old);
    store_dim3(cursor, support, grid, fields[0]);
    store_dim3(cursor, support, block, fields[1]);
    let size_t = cursor.module.intern(Type::Int(support.pointer_bits));
    let shared = cursor.zext_or_trunc(*shared, size_t);
    cursor.store(shared, fields[2], unaligned());
    cursor.store(*stream, fields[3], unaligned());
}

pub fn pop(cursor: &mut Cursor, support: &mut Support, addresses: &[Value]) {
    let (_, new) = move_top(cursor, BinaryOp::Sub);
    let word = u64::from(support.pointer_bits / 8);
    let fields = entry_fields(cursor, new).into_iter().zip([DIM3_BYTES, DIM3_BYTES, word, word]);
    for (&address, (field, size)) in addresses.iter().zip(fields) {
        support.copy_bytes(cursor, address, field, size);
    }
}

/// `parts` are the arguments that carry one `dim3`: its address, or its bytes in order.
fn store_dim3(cursor: &mut Cursor, support: &mut Support, parts: &[Value], field: Value) {
    let mut offset = 0;
    for &part in parts {
        let Some(size) = register_bytes(cursor.module, cursor.type_of(part)) else {
            return support.copy_bytes(cursor, field, part, DIM3_BYTES);
        };
        let place = cursor.named_after(field, "rest").byte_offset(field, offset);
        cursor.store(part, place, unaligned());
        offset += size.cast_signed();
    }
}

/// Adds or subtracts one, and returns the top before and after.
fn move_top(cursor: &mut Cursor, op: BinaryOp) -> (Value, Value) {
    let top = stack(cursor.module).into();
    let one = cursor.int(TypeId::I32, 1);
    let old = cursor.named("top").load(TypeId::I32, top, Align::new(4));
    let new = cursor.named("new_top").binary(op, old, one);
    cursor.store(new, top, Align::new(4));
    (old, new)
}

fn entry_fields(cursor: &mut Cursor, position: Value) -> [Value; 4] {
    let stack = stack(cursor.module);
    let ty = stack_type(cursor.module);
    let [zero, one, mask] =
        [0, 1, ENTRIES.cast_signed() - 1].map(|number| cursor.int(TypeId::I32, number));
    let index = cursor.named("index").binary(BinaryOp::And, position, mask);
    let entry = cursor.named("grid").inbounds_gep(ty, stack.into(), &[zero, one, index, zero]);
    let names = ["grid", "block", "shared", "stream"];
    std::array::from_fn(|field| cursor.named(names[field]).byte_offset(entry, OFFSETS[field]))
}

fn stack_type(host: &mut Module) -> TypeId {
    let entry = host.intern(Type::Array { element: TypeId::I8, length: ENTRY_BYTES });
    let entries = host.intern(Type::Array { element: entry, length: ENTRIES });
    host.struct_type(&[TypeId::I32, entries])
}

fn stack(host: &mut Module) -> GlobalId {
    if let Some(known) = host.find_global(NAME) {
        return known;
    }
    let name = host.symbol(NAME);
    let ty = stack_type(host);
    let initializer = Some(host.constant(ty, ConstantKind::Zero));
    let variable = GlobalKind::Variable(Variable { initializer, ..Variable::default() });
    let mut global = Global::new(host, Name::Text(name), ty, 0, variable);
    global.linkage = Linkage::LinkonceOdr;
    global.thread_local = Some(ThreadLocal(None));
    // COFF merges only what is in a comdat, while Mach-O has none.
    if Triple::of(host).object_format() == ObjectFormat::Coff {
        host.comdats.insert(name, Comdat::new(ComdatKind::Any));
        global.comdat = Some(name);
    }
    host.add_global(global).expect("the name is free")
}
