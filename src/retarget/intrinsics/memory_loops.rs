//! The memory intrinsics that become loops.
//!
//! `llvm.memcpy.inline` and `llvm.memset.inline` promise never to call a library function. So their
//! loads and stores are `volatile`: the optimiser would make a call again of any others.

use std::ops::Range;

use super::declarations::{declarations, overload};
use crate::analysis::TypeLayouts;
use crate::edit::{Cursor, find_insts};
use crate::grammar::{BinaryOp, CastOp, Change, Flag, IntPredicate};
use crate::intrinsic::Intrinsic;
use crate::ir::{Align, Attributes, Body, HashMap, InstId, Module, Type, TypeId, Value};
use crate::retarget::target::Target;

const PATTERN: &str = "experimental.memset.pattern";

/// The bytes that one load or store moves, where there are that many.
const WORD: u64 = 8;

/// A fixed size of up to this many words needs no loop.
const MOST_UNROLLED_WORDS: u64 = 8;

pub fn expand(module: &mut Module, target: &Target, layouts: &mut TypeLayouts) {
    let mut target_has = HashMap::default();
    for (function, intrinsic) in declarations(module) {
        if matches!(intrinsic.stem, "memcpy.inline" | "memset.inline" | PATTERN) {
            target_has.insert(function, overload(module, target, function).is_some());
        }
    }
    if target_has.is_empty() {
        return;
    }
    let is_too_new = |module: &Module, body: &Body, inst: InstId| {
        let Some(&has) = module.callee(body, inst).and_then(|it| target_has.get(&it)) else {
            return false;
        };
        let Some(&[_, _, size, _]) = module.call_site(body, inst).map(|it| it.arguments) else {
            return false;
        };
        !has || module.big_value(size).is_none() && target.lacks(Change::VariableInlineSize)
    };
    for (function, insts) in find_insts(module, is_too_new) {
        let cursor = &mut Cursor::new(module, function);
        // Splitting a block costs as much as follows the place.
        for inst in insts.into_iter().rev() {
            let function = cursor.module.callee(&cursor.body, inst);
            match function.and_then(|function| Intrinsic::of(cursor.module, function)) {
                Some(found) if found.stem == PATTERN => fill(cursor.before(inst), layouts, inst),
                _ => transfer(cursor.before(inst), inst),
            }
        }
    }
}

/// Stores the pattern as often as the call says.
fn fill(cursor: &mut Cursor, layouts: &mut TypeLayouts, call: InstId) {
    let [to, (pattern, _), (count, _), (is_volatile, _)] = cursor.arguments(call)[..] else {
        return;
    };
    let ty = cursor.type_of(pattern);
    let Some(size) = layouts.allocation_size(cursor.module, ty).filter(|&size| size > 0) else {
        return;
    };
    let to = Region::new(cursor, to);
    let align = Align::new(to.alignment).map(|align| align.at_offset(size));
    let zero = cursor.int(TypeId::I64, 0);
    let count = cursor.zext_or_trunc(count, TypeId::I64);
    counted_loop(cursor, call, zero..count, 1, |cursor, index| {
        let address = cursor.named("address").inbounds_gep(ty, to.start, &[index]);
        cursor.store(pattern, address, align);
        if cursor.module.signed_value(is_volatile) != Some(0) {
            cursor.add_flag(Flag::Volatile);
        }
    });
    cursor.remove(call);
}

/// Puts a loop before `call`, in which an `i64` goes through `range` by `stride`. It must hit the end.
fn counted_loop(
    cursor: &mut Cursor,
    call: InstId,
    range: Range<Value>,
    stride: u64,
    body: impl FnOnce(&mut Cursor, Value),
) {
    let head = cursor.block();
    let done = cursor.split_block("memory.done");
    let step = cursor.add_block("memory.step");
    let test = cursor.add_block("memory.test");
    cursor.br(test);

    let index = cursor.at_end(test).named("index").phi(TypeId::I64, &[(range.start, head)]);
    let is_done = cursor.icmp(IntPredicate::Eq, index, range.end);
    cursor.br_if(is_done, done, step);

    body(cursor.at_end(step), index);
    let stride = cursor.int(TypeId::I64, stride as i64);
    let next = cursor.named("next").binary(BinaryOp::Add, index, stride);
    cursor.add_incoming(index, next, step);
    cursor.br(test);
    cursor.before(call);
}

fn transfer(cursor: &mut Cursor, inst: InstId) {
    let [to, from, (size, _), _] = cursor.arguments(inst)[..] else { return };
    let source = if cursor.type_of(from.0) == TypeId::I8 {
        let wide = cursor.cast(CastOp::ZExt, from.0, TypeId::I64);
        let each_byte = cursor.int(TypeId::I64, 0x0101_0101_0101_0101);
        Source::Pattern(cursor.named("pattern").binary(BinaryOp::Mul, wide, each_byte))
    } else {
        Source::Memory(Region::new(cursor, from))
    };
    let transfer = Transfer { to: Region::new(cursor, to), source };
    match cursor.module.unsigned_value(size) {
        Some(size) => transfer.fixed(cursor, inst, size),
        None => transfer.variable(cursor, inst, size),
    }
    cursor.remove(inst);
}

struct Transfer {
    to: Region,
    source: Source,
}

enum Source {
    Memory(Region),
    /// A word that holds the same value in each byte.
    Pattern(Value),
}

struct Region {
    start: Value,
    alignment: u64,
}

impl Transfer {
    fn fixed(&self, cursor: &mut Cursor, call: InstId, size: u64) {
        let mut done = 0;
        if size / WORD > MOST_UNROLLED_WORDS {
            done = size / WORD * WORD;
            let [start, end] = [0, done].map(|offset| cursor.int(TypeId::I64, offset as i64));
            self.repeat(cursor, call, start, end, WORD);
        }
        while done < size {
            let bytes = WORD.min(1 << (size - done).ilog2());
            let offset = cursor.int(TypeId::I64, done as i64);
            self.step(cursor, offset, bytes);
            done += bytes;
        }
    }

    fn variable(&self, cursor: &mut Cursor, call: InstId, size: Value) {
        // An offset is signed, and a size is not.
        let size = cursor.zext_or_trunc(size, TypeId::I64);
        let [zero, mask] = [0, -(WORD as i64)].map(|number| cursor.int(TypeId::I64, number));
        let in_words = cursor.named("in.words").binary(BinaryOp::And, size, mask);
        self.repeat(cursor, call, zero, in_words, WORD);
        self.repeat(cursor, call, in_words, size, 1);
    }

    /// Puts before `call` a loop over the offsets from `start` to `end`, `bytes` at a time.
    fn repeat(&self, cursor: &mut Cursor, call: InstId, start: Value, end: Value, bytes: u64) {
        counted_loop(cursor, call, start..end, bytes, |cursor, offset| {
            self.step(cursor, offset, bytes)
        });
    }

    /// Moves `bytes` bytes at `offset`, which is a multiple of that.
    fn step(&self, cursor: &mut Cursor, offset: Value, bytes: u64) {
        let ty = cursor.module.intern(Type::Int(8 * bytes as u32));
        let value = match &self.source {
            Source::Pattern(word) => cursor.zext_or_trunc(*word, ty),
            Source::Memory(from) => {
                let (address, align) = from.at(cursor, offset, bytes);
                let value = cursor.load(ty, address, align);
                cursor.add_flag(Flag::Volatile);
                value
            }
        };
        let (address, align) = self.to.at(cursor, offset, bytes);
        cursor.store(value, address, align);
        cursor.add_flag(Flag::Volatile);
    }
}

impl Region {
    fn new(cursor: &mut Cursor, (pointer, attributes): (Value, Attributes)) -> Self {
        let alignment = cursor.module.alignment_in(attributes).map_or(1, Align::bytes);
        Self { start: cursor.byte_pointer(pointer), alignment }
    }

    fn at(&self, cursor: &mut Cursor, offset: Value, bytes: u64) -> (Value, Option<Align>) {
        let address = match cursor.module.signed_value(offset) {
            Some(0) => self.start,
            _ => cursor.named("address").inbounds_gep(TypeId::I8, self.start, &[offset]),
        };
        (address, Align::new(self.alignment.min(bytes)))
    }
}
