//! New globals, and the few that the generated functions share.

use super::Generator;
use crate::edit::Cursor;
use crate::grammar::{BinaryOp, IntPredicate, Linkage, UnnamedAddr};
use crate::ir::{
    Align, Attributes, Global, GlobalId, GlobalKind, HashMap, Module, Name, TypeId, Value, Variable,
};

/// What has been made so far.
#[derive(Default)]
pub struct Support {
    pub device_text: Option<GlobalId>,
    /// By handle.
    pub start_functions: HashMap<GlobalId, GlobalId>,
    copy: Option<GlobalId>,
}

/// The host gives no more than the address of an argument, which may be in a packed struct.
pub fn unaligned() -> Option<Align> {
    Align::new(1)
}

pub fn byte_pointer(host: &mut Module) -> TypeId {
    host.pointer_to(TypeId::I8, 0)
}

/// A cursor in the empty entry block of a new internal function.
pub fn define<'m>(
    host: &'m mut Module,
    name: &[u8],
    result: TypeId,
    parameters: &[(TypeId, Attributes)],
) -> Cursor<'m> {
    let types: Vec<_> = parameters.iter().map(|&(ty, _)| ty).collect();
    let (ty, space) = (host.function_type(result, &types, false), host.layout_address_space(b'P'));
    let function = add(host, name, ty, space, GlobalKind::Function(Box::default()));
    host[function].linkage = Linkage::Internal;
    let mut cursor = Cursor::new(host, function);
    for (param, &(_, attributes)) in cursor.body.params().zip(parameters) {
        cursor.body[param].attributes = attributes;
    }
    let entry = cursor.add_block("entry");
    cursor.at_end(entry);
    cursor
}

pub fn parameters(cursor: &Cursor) -> Vec<Value> {
    cursor.body.params().map(Value::from).collect()
}

pub fn private_constant(host: &mut Module, name: &[u8], value: Value) -> GlobalId {
    let variable = Variable { constant: true, initializer: Some(value), ..Variable::default() };
    let global = add(host, name, host.constant_type(value), 0, GlobalKind::Variable(variable));
    host[global].linkage = Linkage::Private;
    host[global].unnamed_addr = Some(UnnamedAddr::UnnamedAddr);
    global
}

pub fn c_string(host: &mut Module, name: &[u8], text: &[u8]) -> GlobalId {
    let bytes = host.byte_array(&[text, b"\0"].concat());
    private_constant(host, name, bytes)
}

/// Adds `@llwright.<name>`, with a number after it if that is taken.
fn add(host: &mut Module, name: &[u8], ty: TypeId, space: u32, kind: GlobalKind) -> GlobalId {
    let stem = [b"llwright.", name].concat();
    let numbered = (1..).map(|number| [&stem, format!(".{number}").as_bytes()].concat());
    let mut names = std::iter::once(stem.clone()).chain(numbered);
    let name = names.find(|name| host.find_global(name).is_none()).expect("the names never end");
    let name = Name::Text(host.symbol(name));
    let global = Global::new(host, name, ty, space, kind);
    host.add_global(global).expect("the name is free")
}

impl Generator<'_> {
    /// Copies `size` bytes, an `i64`, between addresses of any alignment.
    pub(super) fn copy(&mut self, cursor: &mut Cursor, to: Value, from: Value, size: Value) {
        let copy = *self.support.copy.get_or_insert_with(|| define_copy(cursor.module));
        cursor.call(copy, &[to, from, size]);
    }

    pub(super) fn copy_bytes(&mut self, cursor: &mut Cursor, to: Value, from: Value, size: u64) {
        let size = cursor.int(TypeId::I64, size.cast_signed());
        self.copy(cursor, to, from, size);
    }
}

/// A loop, since no one signature of `llvm.memcpy` suits every release that a module may be meant for.
fn define_copy(host: &mut Module) -> GlobalId {
    let pointer = byte_pointer(host);
    let types = [pointer, pointer, TypeId::I64].map(|ty| (ty, Attributes::EMPTY));
    let cursor = &mut define(host, b"copy", TypeId::VOID, &types);
    let [to, from, size] = parameters(cursor)[..] else { unreachable!("it has three parameters") };
    let entry = cursor.block();
    let [done, step, test] = ["done", "step", "test"].map(|name| cursor.add_block(name));
    let (zero, one) = (cursor.int(TypeId::I64, 0), cursor.int(TypeId::I64, 1));
    cursor.br(test);

    let index = cursor.at_end(test).named("index").phi(TypeId::I64, &[(zero, entry)]);
    let more = cursor.named("more").icmp(IntPredicate::Ult, index, size);
    cursor.br_if(more, step, done);

    let source = cursor.at_end(step).named("source").inbounds_gep(TypeId::I8, from, &[index]);
    let target = cursor.named("target").inbounds_gep(TypeId::I8, to, &[index]);
    let byte = cursor.named("byte").load(TypeId::I8, source, unaligned());
    cursor.store(byte, target, unaligned());
    let next = cursor.named("next").binary(BinaryOp::Add, index, one);
    cursor.add_incoming(index, next, step);
    cursor.br(test);

    cursor.at_end(done).ret(None);
    cursor.function()
}
