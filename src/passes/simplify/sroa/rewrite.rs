//! Making each access of an `alloca` load and store its pieces.

use super::shape::{Piece, within};
use super::usage::{Access, Usage, Way};
use crate::edit::Cursor;
use crate::grammar::{BinaryOp, CastOp, Opcode};
use crate::ir::{Align, Inst, InstId, Op, Type, TypeId, Value, View};
use crate::passes::simplify::context::Context;

pub struct Rewriter<'a, 'm> {
    cursor: &'a mut Cursor<'m>,
    context: &'a mut Context,
    pieces: &'a [Piece],
    /// The `alloca` of each piece.
    allocas: Vec<InstId>,
}

impl<'a, 'm> Rewriter<'a, 'm> {
    /// Replaces the `alloca` of `usage` by one for each of `pieces`, and returns those.
    pub fn rewrite(
        cursor: &'a mut Cursor<'m>,
        context: &'a mut Context,
        usage: &Usage,
        pieces: &'a [Piece],
    ) -> Vec<InstId> {
        let is_only_address = usage.addresses.len() == 1 && usage.lifetime_markers.is_empty();
        if is_only_address && usage.only_piece().as_slice() == pieces && !pieces.is_empty() {
            return vec![usage.alloca];
        }
        let entry = cursor.before(usage.alloca).block();
        let mut allocas = Vec::new();
        for piece in pieces {
            let ty = cursor.module.pointer_to(piece.ty, 0);
            let mut alloca = Inst::new(Op::Alloca { allocated: piece.ty, align: None }, ty);
            alloca.name = cursor.body[usage.alloca].name;
            allocas.push(cursor.body.add_inst(alloca, &[], entry, Some(usage.alloca)));
        }
        let mut rewriter = Self { cursor, context, pieces, allocas };
        for access in &usage.accesses {
            rewriter.access(access);
        }
        for &inst in usage.addresses.iter().map(|(inst, _)| inst).chain(&usage.lifetime_markers) {
            rewriter.cursor.remove(inst);
        }
        rewriter.allocas
    }

    fn access(&mut self, access: &Access) {
        let inst = access.inst;
        let (start, end) = (access.bytes.start, access.bytes.end);
        self.cursor.before(inst);
        match access.way {
            Way::Typed(ty) => {
                let whole = Piece { start, end, ty };
                let is_load = matches!(self.cursor.body[inst].op, Op::Load(_));
                if let Some(alloca) = self.alloca_of(whole) {
                    self.cursor.body.operands_mut(inst)[usize::from(!is_load)] = alloca;
                    return;
                }
                if let View::Store { value, .. } = self.cursor.body.view(inst) {
                    self.write(whole, value);
                } else {
                    let freezes = self.context.copying_loads.contains(&inst)
                        && self.context.is_in(Opcode::Freeze.releases());
                    let value = self.read(whole, freezes);
                    self.cursor.replace_uses(inst.into(), value);
                }
            }
            Way::Fill(byte) => {
                for index in within(self.pieces, start, end) {
                    let value = self.filled(self.pieces[index], byte);
                    self.store(index, value);
                }
            }
            Way::CopyIn | Way::CopyOut => self.copy(access),
        }
        self.cursor.remove(inst);
    }

    fn copy(&mut self, access: &Access) {
        let is_incoming = access.way == Way::CopyIn;
        let arguments = self.cursor.arguments(access.inst);
        let (other, attributes) = arguments[usize::from(is_incoming)];
        let alignment = match (self.cursor.module.alignment_in(attributes), &arguments[..]) {
            (Some(align), _) => align.bytes(),
            // Old releases pass the alignment before the last argument.
            (_, &[_, _, _, (bytes, _), _]) => self.cursor.module.unsigned_value(bytes).unwrap_or(1),
            _ => 1,
        };
        for index in within(self.pieces, access.bytes.start, access.bytes.end) {
            let piece = self.pieces[index];
            let offset = piece.start - access.bytes.start;
            let align = Align::new(alignment).or(Align::new(1)).map(|it| it.at_offset(offset));
            let address = match offset {
                0 => other,
                _ => self.cursor.byte_offset(other, offset as i64),
            };
            if is_incoming {
                let value = self.cursor.load(piece.ty, address, align);
                self.context.copying_loads.extend(value.as_inst());
                self.store(index, value);
            } else {
                let value = self.load(index);
                self.cursor.store(value, address, align);
            }
        }
    }

    /// What `piece` holds if each of its bytes is `byte`.
    fn filled(&mut self, piece: Piece, byte: u8) -> Value {
        if byte == 0 {
            return self.cursor.module.zero(piece.ty);
        }
        if let Some(lanes) = self.members(piece) {
            return self.assemble(piece, lanes, |it, lane| it.filled(lane, byte));
        }
        let ty = self.integer_type(piece);
        let bits =
            self.cursor.module.int_from_bytes(ty, &vec![byte; (piece.end - piece.start) as usize]);
        self.convert(bits, piece.ty)
    }

    /// `freezes` is for a load that stands for a copy, in a release that has `freeze`.
    fn read(&mut self, whole: Piece, freezes: bool) -> Value {
        if let Some(alloca) = self.alloca_of(whole) {
            return self.cursor.load(whole.ty, alloca, None);
        }
        if let Some(members) = self.members(whole) {
            return self.assemble(whole, members, |it, member| it.read(member, freezes));
        }
        let ty = self.integer_type(whole);
        let mut bits = None;
        for index in within(self.pieces, whole.start, whole.end) {
            let piece = self.pieces[index];
            let value = self.load(index);
            if (piece.start, piece.end) == (whole.start, whole.end) {
                return self.reinterpret(value, whole);
            }
            let own_type = self.integer_type(piece);
            let mut own = self.convert(value, own_type);
            // A copy keeps each byte apart, while one `poison` piece would spoil the whole integer.
            if freezes {
                own = self.cursor.freeze(own);
            }
            let wide = self.convert(own, ty);
            let placed = self.shift(BinaryOp::Shl, wide, piece, whole);
            bits = Some(bits.map_or(placed, |bits| self.cursor.binary(BinaryOp::Or, bits, placed)));
        }
        self.convert(bits.expect("an access covers a piece"), whole.ty)
    }

    fn write(&mut self, whole: Piece, value: Value) {
        if let Some(alloca) = self.alloca_of(whole) {
            self.cursor.store(value, alloca, None);
            return;
        }
        if let Some(members) = self.members(whole) {
            for (member, index) in members.into_iter().zip(0..) {
                let part = if whole.is_aggregate(self.cursor.module) {
                    self.cursor.extract_value(value, &[index])
                } else {
                    let index = self.cursor.int(TypeId::I32, index.into());
                    self.cursor.extract_element(value, index)
                };
                self.write(member, part);
            }
            return;
        }
        let covered = within(self.pieces, whole.start, whole.end);
        if covered.len() == 1 {
            let value = self.reinterpret(value, self.pieces[covered.start]);
            return self.store(covered.start, value);
        }
        let ty = self.integer_type(whole);
        let bits = self.convert(value, ty);
        for index in covered {
            let piece = self.pieces[index];
            let shifted = self.shift(BinaryOp::LShr, bits, piece, whole);
            let own = self.reinterpret(shifted, piece);
            self.store(index, own);
        }
    }

    /// The aggregate or vector `whole`, with what `value_of` gives for each of its `members`.
    fn assemble(
        &mut self,
        whole: Piece,
        members: Vec<Piece>,
        value_of: impl Fn(&mut Self, Piece) -> Value,
    ) -> Value {
        let mut value = self.cursor.undef(whole.ty);
        for (member, index) in members.into_iter().zip(0..) {
            let part = value_of(self, member);
            value = if whole.is_aggregate(self.cursor.module) {
                self.cursor.insert_value(value, part, &[index])
            } else {
                let index = self.cursor.int(TypeId::I32, index.into());
                self.cursor.insert_element(value, part, index)
            };
        }
        value
    }

    /// Shifts `bits` by the place that `piece` has in the integer of `whole`.
    fn shift(&mut self, op: BinaryOp, bits: Value, piece: Piece, whole: Piece) -> Value {
        let is_big_endian = self.context.layouts.data_layout().is_big_endian();
        let bytes = if is_big_endian { whole.end - piece.end } else { piece.start - whole.start };
        if bytes == 0 {
            return bits;
        }
        let amount = self.cursor.int(self.cursor.type_of(bits), bytes as i64 * 8);
        self.cursor.binary(op, bits, amount)
    }

    /// The low bits of the scalar `value`, as the type of `piece`.
    fn reinterpret(&mut self, value: Value, piece: Piece) -> Value {
        let [from, to] =
            [self.cursor.type_of(value), piece.ty].map(|ty| self.cursor.module.address_space(ty));
        if from.is_some() && from == to {
            return self.convert(value, piece.ty);
        }
        let ty = self.integer_type(piece);
        let bits = self.convert(value, ty);
        self.convert(bits, piece.ty)
    }

    /// One cast, to or from an integer, or between pointers of one space.
    fn convert(&mut self, value: Value, ty: TypeId) -> Value {
        let from = self.cursor.type_of(value);
        let op = match (self.cursor.module[from], self.cursor.module[ty]) {
            _ if from == ty => return value,
            (Type::Int(old), Type::Int(new)) if old < new => CastOp::ZExt,
            (Type::Int(_), Type::Int(_)) => CastOp::Trunc,
            (Type::Int(_), Type::Pointer { .. }) => CastOp::IntToPtr,
            (Type::Pointer { .. }, Type::Int(_)) => CastOp::PtrToInt,
            _ => CastOp::BitCast,
        };
        self.cursor.insert(Inst::new(Op::Cast(op), ty), &[value]).into()
    }

    fn alloca_of(&self, piece: Piece) -> Option<Value> {
        let index = self.pieces.binary_search_by_key(&piece.start, |it| it.start).ok()?;
        (self.pieces[index] == piece).then(|| self.allocas[index].into())
    }

    fn members(&mut self, whole: Piece) -> Option<Vec<Piece>> {
        whole.members(self.cursor.module, &mut self.context.layouts)
    }

    fn integer_type(&mut self, piece: Piece) -> TypeId {
        Piece::integer(self.cursor.module, piece.start, piece.end).ty
    }

    fn load(&mut self, index: usize) -> Value {
        self.cursor.load(self.pieces[index].ty, self.allocas[index].into(), None)
    }

    fn store(&mut self, index: usize, value: Value) {
        self.cursor.store(value, self.allocas[index].into(), None);
    }
}
