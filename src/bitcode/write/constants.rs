//! Blocks of constants.

use super::attributes::push_range;
use super::bitstream::Stream;
use super::numbers::{signed, wide};
use super::operations::{binary_code, flag_bits};
use super::state::Writer;
use super::values::{Values, is_data};
use crate::bitcode::format::NEGATION;
use crate::grammar::{BlockCode, ConstantCode, Construct, Encoding, Flag, FloatType};
use crate::ir::{
    Constant, ConstantId, ConstantKind, Expr, InRange, InlineAsm, List, Op, Type, TypeId, Value,
};

/// A block of constants while it is written.
pub(super) struct Constants<'c, 's> {
    writer: &'c Writer<'c>,
    values: &'c Values,
    stream: &'c mut Stream<'s>,
    /// The type of the last constant.
    ty: Option<TypeId>,
}

impl Writer<'_> {
    /// Writes a block with the constants that `fill` adds.
    pub fn constants(
        &self,
        stream: &mut Stream,
        values: &Values,
        fill: impl FnOnce(&mut Constants),
    ) {
        let block = stream.enter(BlockCode::Constants);
        fill(&mut Constants { writer: self, values, stream, ty: None });
        stream.exit(block);
    }
}

impl Constants<'_, '_> {
    pub fn add(&mut self, id: ConstantId) {
        let module = self.writer.module;
        let Constant { ty, kind } = module[id];
        self.set_type(ty);
        let code = match kind {
            ConstantKind::Null | ConstantKind::None | ConstantKind::Zero => ConstantCode::Null,
            ConstantKind::Undef => ConstantCode::Undef,
            ConstantKind::Poison => ConstantCode::Poison,
            ConstantKind::Int(_)
            | ConstantKind::WideInt(_)
            | ConstantKind::Float { .. }
            | ConstantKind::WideFloat(_) => self.number(id.into()),
            ConstantKind::Splat(lane) => self.number(lane),
            ConstantKind::Bytes(bytes) => return self.string(&module[bytes]),
            ConstantKind::Aggregate(elements) => return self.aggregate(id, elements),
            ConstantKind::BlockAddress { function, .. }
            | ConstantKind::BlockName { function, .. } => {
                self.push_typed(function.into());
                self.stream.push_size(self.writer.addressed_blocks.get(&id).copied().unwrap_or(0));
                ConstantCode::BlockAddress
            }
            ConstantKind::DsoLocalEquivalent(function) => {
                self.push_typed(function.into());
                ConstantCode::DsoLocalEquivalent
            }
            ConstantKind::NoCfi(function) => {
                self.push_typed(function.into());
                ConstantCode::NoCfi
            }
            ConstantKind::PtrAuth(operands) => {
                self.push_all(&module[operands]);
                let is_newer = self.writer.is_in(Construct::PtrauthDeactivation.releases());
                if is_newer { ConstantCode::DeactivatedPtrauth } else { ConstantCode::Ptrauth }
            }
            ConstantKind::Expr(expr) => self.expression(ty, expr),
            ConstantKind::InlineAsm(asm) => self.asm(asm, module.pointee(ty).unwrap_or(ty)),
        };
        self.stream.finish(code);
    }

    /// Adds an integer of at most 64 bits.
    pub fn add_integer(&mut self, ty: TypeId, number: i64) {
        self.set_type(ty);
        self.stream.record(ConstantCode::Integer, &[signed(number)]);
    }

    /// Adds inline assembly that is called as a function of type `called`.
    pub fn add_asm(&mut self, id: ConstantId, called: TypeId) {
        let Constant { ty, kind: ConstantKind::InlineAsm(asm) } = self.writer.module[id] else {
            return;
        };
        self.set_type(ty);
        let code = self.asm(asm, called);
        self.stream.finish(code);
    }

    fn set_type(&mut self, ty: TypeId) {
        if self.ty.replace(ty) != Some(ty) {
            self.stream.push(self.writer.ty(ty));
            self.stream.finish(ConstantCode::SetType);
        }
    }

    fn push_all(&mut self, values: &[Value]) {
        self.stream.push_all(values.iter().map(|&value| self.values.number(value)));
    }

    /// `[type, value]`
    fn push_typed(&mut self, value: Value) {
        let ty = self.writer.ty(self.writer.module.constant_type(value));
        self.stream.push_all([ty, self.values.number(value)]);
    }

    /// An integer or a floating-point number.
    fn number(&mut self, value: Value) -> ConstantCode {
        let module = self.writer.module;
        let ty = module.constant_type(value);
        if let Some(width) = module.literal_width(ty) {
            let is_byte = matches!(module[ty], Type::Byte(_));
            return match module.signed_value(value) {
                Some(0) => ConstantCode::Null,
                Some(number) if width <= u64::BITS => {
                    self.stream.push(signed(number));
                    if is_byte { ConstantCode::Byte } else { ConstantCode::Integer }
                }
                _ => {
                    let number = module.big_value(value).unwrap_or_default();
                    self.stream.push_all(wide(&number, width.into()));
                    if is_byte { ConstantCode::WideByte } else { ConstantCode::WideInteger }
                }
            };
        }
        let bits = module.float_bits(value).unwrap_or_default();
        match module.float_format(ty) {
            _ if bits == 0 => return ConstantCode::Null,
            Some(FloatType::X86Fp80) => {
                self.stream.push_all([(bits >> 16) as u64, bits as u64 & 0xFFFF])
            }
            Some(FloatType::Fp128 | FloatType::PpcFp128) => {
                self.stream.push_all([bits as u64, (bits >> 64) as u64]);
            }
            _ => self.stream.push(bits as u64),
        }
        ConstantCode::Float
    }

    fn string(&mut self, bytes: &[u8]) {
        match bytes {
            _ if bytes.iter().all(|&byte| byte == 0) => self.stream.finish(ConstantCode::Null),
            [text @ .., 0] if !text.contains(&0) => {
                self.stream.finish_with_text(ConstantCode::TerminatedString, text);
            }
            _ => self.stream.finish_with_text(ConstantCode::String, bytes),
        }
    }

    fn aggregate(&mut self, id: ConstantId, list: List<Value>) {
        let module = self.writer.module;
        let elements = &module[list];
        let bits = |&element: &Value| {
            let integer = module.unsigned_value(element);
            integer.unwrap_or_else(|| module.float_bits(element).unwrap_or_default() as u64)
        };
        let is_zero = |&element: &Value| {
            use ConstantKind::{Float, Int, Null, Zero};
            matches!(
                module.constant_kind(element),
                Some(Int(0) | Float { bits: 0, .. } | Null | Zero)
            )
        };
        let code = match module[module[id].ty] {
            Type::Array { length: 0, .. } => {
                let is_poison = self.writer.is_in(Encoding::PoisonEmptyArray.releases());
                if is_poison { ConstantCode::Poison } else { ConstantCode::Undef }
            }
            _ if elements.iter().all(is_zero) => ConstantCode::Null,
            _ if !is_data(module, id, list) => {
                self.push_all(elements);
                ConstantCode::Aggregate
            }
            Type::Array { element, .. } if element == TypeId::I8 => {
                return self.string(&Vec::from_iter(elements.iter().map(|it| bits(it) as u8)));
            }
            _ => {
                self.stream.push_all(elements.iter().map(bits));
                ConstantCode::Data
            }
        };
        self.stream.finish(code);
    }

    /// `[function type, flags, text, constraints]`
    fn asm(&mut self, asm: InlineAsm, called: TypeId) -> ConstantCode {
        let writer = self.writer;
        let code = if writer.is_in(Encoding::AsmFunctionType.releases()) {
            self.stream.push(writer.ty(called));
            ConstantCode::Asm
        } else if writer.is_in(Construct::AsmUnwind.releases()) {
            ConstantCode::AsmWithUnwind
        } else {
            ConstantCode::AsmWithDialect
        };
        let flags = [asm.side_effect, asm.align_stack, asm.intel_dialect, asm.unwind];
        self.stream.push(flags.into_iter().rfold(0, |bits, flag| bits << 1 | u64::from(flag)));
        for text in [&writer.module[asm.text], &writer.module[asm.constraints]] {
            self.stream.push_size(text.len());
            self.stream.push_text(text);
        }
        code
    }

    fn expression(&mut self, ty: TypeId, expr: Expr) -> ConstantCode {
        let module = self.writer.module;
        let operands = &module[expr.operands];
        let mask = flag_bits(self.writer.release, expr.op, expr.flags);
        match (expr.op, operands) {
            (Op::FNeg, _) => {
                self.stream.push(NEGATION);
                self.push_all(operands);
                ConstantCode::Unary
            }
            (Op::Binary(op), _) => {
                self.stream.push(binary_code(op));
                self.push_all(operands);
                self.stream.push_all((mask != 0).then_some(mask));
                ConstantCode::Binary
            }
            (Op::Cast(op), &[value]) => {
                self.stream.push(op.code());
                self.push_typed(value);
                ConstantCode::Cast
            }
            (Op::ICmp(predicate), &[left, right]) => self.compare(left, right, predicate.code()),
            (Op::FCmp(predicate), &[left, right]) => self.compare(left, right, predicate.code()),
            (Op::Select, _) => {
                self.push_all(operands);
                ConstantCode::Select
            }
            (Op::ExtractElement, &[vector, index]) => {
                self.push_typed(vector);
                self.push_typed(index);
                ConstantCode::ExtractElement
            }
            (Op::InsertElement, &[vector, element, index]) => {
                self.push_all(&[vector, element]);
                self.push_typed(index);
                ConstantCode::InsertElement
            }
            (Op::ShuffleVector, &[left, right, mask]) if module.constant_type(left) != ty => {
                self.push_typed(left);
                self.push_all(&[right, mask]);
                ConstantCode::ResizingShuffle
            }
            (Op::ShuffleVector, _) => {
                self.push_all(operands);
                ConstantCode::Shuffle
            }
            (Op::GetElementPtr(source), _) => {
                self.stream.push(self.writer.ty(source));
                let code = self.element_pointer(ty, mask, expr.in_range);
                operands.iter().for_each(|&operand| self.push_typed(operand));
                code
            }
            _ => unreachable!("an expression without a record has been folded or refused"),
        }
    }

    fn compare(&mut self, left: Value, right: Value, predicate: u64) -> ConstantCode {
        self.push_typed(left);
        self.push_all(&[right]);
        self.stream.push(predicate);
        ConstantCode::Compare
    }

    /// The flags and the range of a `getelementptr`, where the code says which of them are there.
    fn element_pointer(
        &mut self,
        ty: TypeId,
        mask: u64,
        in_range: Option<InRange>,
    ) -> ConstantCode {
        let module = self.writer.module;
        match in_range {
            Some(InRange::Offsets(start, end)) => {
                let space = module.address_space(module.scalar_type(ty)).unwrap_or(0);
                let width = self.writer.layout.index_bits(space);
                self.stream.push_all([mask, width.into()]);
                push_range(module, self.stream, [start.into(), end.into()], width);
                ConstantCode::GepWithRange
            }
            Some(InRange::Operand(marked)) => {
                self.stream.push(u64::from(marked.saturating_sub(1)) << 1 | mask);
                ConstantCode::GepWithRangeIndex
            }
            None if self.writer.is_in(Flag::Nusw.releases()) => {
                self.stream.push(mask);
                ConstantCode::Gep
            }
            None if mask == 0 => ConstantCode::PlainGep,
            None => ConstantCode::InboundsGep,
        }
    }
}
