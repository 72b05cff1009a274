//! Blocks of constants. A constant may use a later one, so each is built when it is first needed.

use std::iter::repeat_n;

use super::operations::{cast_op, comparison, unary_op};
use super::state::{Builder, Extent, too_deep};
use crate::bitcode::bitstream::Block;
use crate::bitcode::fault::{Fault, Result, known, narrow, require};
use crate::bitcode::record::{Record, signed, wide};
use crate::grammar::{ConstantCode, FloatType, Listing};
use crate::ir::{
    BlockId, Constant, ConstantKind, Expr, GlobalId, InRange, InlineAsm, NESTING_LIMIT, Op, Type,
    TypeId, Value,
};

/// A block of constants while it is read.
struct Constants<'r> {
    builder: &'r mut Builder,
    slots: Vec<Slot<'r>>,
    depth: u16,
}

#[derive(Clone, Copy)]
enum Slot<'r> {
    Waiting(TypeId, Record<'r>),
    Building,
    Built(Value),
}

impl Builder {
    pub(super) fn constants(&mut self, block: &Block) -> Result {
        let mut ty = TypeId::I32;
        let mut slots = Vec::with_capacity(block.len());
        for mut record in block.records() {
            if ConstantCode::from_code(record.code) == Some(ConstantCode::SetType) {
                ty = self.ty(&mut record)?;
                let has_values = ![TypeId::VOID, TypeId::LABEL, TypeId::METADATA].contains(&ty)
                    && self.module.signature(ty).is_none();
                require(has_values, "a constant has a type that has no values")?;
            } else {
                slots.push(Slot::Waiting(ty, record));
            }
        }
        let numbers = (self.tables.values.len() as u64..).take(slots.len());
        let mut constants = Constants { builder: self, slots, depth: 0 };
        let values: Vec<_> = numbers.map(|number| constants.get(number)).collect::<Result<_>>()?;
        for value in values {
            self.tables.values.push((value, self.constant_type(value)));
        }
        Ok(())
    }

    fn zero(&mut self, ty: TypeId) -> Value {
        if let Type::Vector { element, .. } = self.module[ty]
            && self.module.address_space(element).is_some()
            && self.is_in(Listing::NullSplat.releases())
        {
            let null = self.module.zero(element);
            return self.module.constant(ty, ConstantKind::Splat(null));
        }
        self.module.zero(ty)
    }

    /// An integer or a floating-point number of at most 64 bits, as an element of an array or a vector.
    fn number_of(&mut self, ty: TypeId, bits: u64) -> Result<Value> {
        match self.module[ty] {
            Type::Int(_) | Type::Byte(_) => Ok(self.module.int(ty, bits as i64)),
            _ => self.spelled_float(ty, bits.into()),
        }
    }

    /// A number that stands alone. Such numbers recur from function to function, unlike those of tables.
    fn float(&mut self, ty: TypeId, bits: u128) -> Result<Value> {
        if let Some(&known) = self.memo.floats.get(&(ty, bits)) {
            return Ok(known);
        }
        let value = self.spelled_float(ty, bits)?;
        self.memo.floats.insert((ty, bits), value);
        Ok(value)
    }

    /// Whether the number is decimal depends on how many digits the release prints.
    fn spelled_float(&mut self, ty: TypeId, bits: u128) -> Result<Value> {
        self.module.float_format(ty).ok_or_else(mismatch)?;
        let value = self.module.float_from_bits(ty, bits);
        if let Some(ConstantKind::Float { bits, decimal: true }) = self.module.constant_kind(value)
            && self.is_in(Listing::SixDigits.releases())
        {
            let number = f64::from_bits(bits);
            let decimal = format!("{number:.5e}").parse() == Ok(number);
            return Ok(self.module.constant(ty, ConstantKind::Float { bits, decimal }));
        }
        Ok(value)
    }

    fn aggregate(&mut self, ty: TypeId, elements: &[Value]) -> Result<Value> {
        if !self.module.is_filled_by(ty, elements.iter().map(|&it| self.constant_type(it))) {
            return Err(mismatch());
        }
        if let (Type::Vector { .. }, [first, rest @ ..]) = (self.module[ty], elements)
            && rest.iter().all(|element| element == first)
            && self.is_splat_lane(*first)
        {
            return Ok(self.module.constant(ty, ConstantKind::Splat(*first)));
        }
        Ok(self.module.aggregate(ty, elements))
    }

    /// Whether a vector of nothing but `lane` is written as `splat`.
    fn is_splat_lane(&self, lane: Value) -> bool {
        use ConstantKind::{Float, Int, WideFloat, WideInt};
        let kind = self.module.constant_kind(lane);
        self.is_in(Listing::Splat.releases())
            && matches!(kind, Some(Int(_) | WideInt(_) | Float { .. } | WideFloat(_)))
    }

    /// The lane of the shuffle that stands for a scalable `splat`.
    fn shuffled_lane(&self, operands: &[Value]) -> Option<Value> {
        let Some(ConstantKind::Expr(insertion)) = self.module.constant_kind(operands[0]) else {
            return None;
        };
        let &[_, lane, index] = &self.module[insertion.operands] else { return None };
        let is_splat = insertion.op == Op::InsertElement
            && self.module.signed_value(index) == Some(0)
            && self.module.constant_kind(operands[2]) == Some(ConstantKind::Zero);
        (is_splat && self.is_splat_lane(lane)).then_some(lane)
    }
}

impl Constants<'_> {
    fn get(&mut self, number: u64) -> Result<Value> {
        let Some(index) = narrow::<usize>(number)?.checked_sub(self.builder.tables.values.len())
        else {
            return self.builder.constant(number);
        };
        match *known("value", number, |_| self.slots.get(index))? {
            Slot::Built(value) => Ok(value),
            Slot::Building => Err(Fault::new("a constant contains itself")),
            Slot::Waiting(..) if self.depth > NESTING_LIMIT => Err(too_deep()),
            Slot::Waiting(ty, mut record) => {
                self.slots[index] = Slot::Building;
                self.depth += 1;
                let value = self.build(ty, &mut record)?;
                self.depth -= 1;
                record.finish()?;
                self.slots[index] = Slot::Built(value);
                Ok(value)
            }
        }
    }

    fn operand(&mut self, record: &mut Record) -> Result<Value> {
        self.get(record.number()?)
    }

    /// `[type, value]`
    fn typed_operand(&mut self, record: &mut Record) -> Result<Value> {
        let ty = self.builder.ty(record)?;
        let value = self.operand(record)?;
        if self.builder.constant_type(value) == ty { Ok(value) } else { Err(mismatch()) }
    }

    fn remaining_operands(&mut self, record: &mut Record) -> Result<Vec<Value>> {
        let mut operands = Vec::with_capacity(record.len());
        for &number in record.rest() {
            operands.push(self.get(number)?);
        }
        Ok(operands)
    }

    fn global(&mut self, record: &mut Record) -> Result<GlobalId> {
        self.builder.ty(record)?;
        self.operand(record)?.as_global().ok_or_else(mismatch)
    }

    /// Notes how large `value` is, which is made of `operands`.
    fn measured(&mut self, value: Value, operands: &[Value]) -> Result<Value> {
        let mut extent = Extent::default();
        for operand in operands {
            extent.add(self.builder.tables.extents.get(operand).copied().unwrap_or_default())?;
        }
        self.builder.tables.extents.insert(value, extent);
        Ok(value)
    }

    fn build(&mut self, ty: TypeId, record: &mut Record) -> Result<Value> {
        use ConstantCode as Code;
        let code = known("constant record", record.code, Code::from_code)?;
        let kind = match code {
            Code::Null => return Ok(self.builder.zero(ty)),
            Code::Undef => ConstantKind::Undef,
            Code::Poison => ConstantKind::Poison,
            Code::Integer | Code::WideInteger | Code::Byte | Code::WideByte | Code::Float => {
                return self.number(code, ty, record);
            }
            Code::String | Code::TerminatedString | Code::Data => {
                return self.data(code, ty, record);
            }
            Code::Aggregate => {
                let elements = self.remaining_operands(record)?;
                let value = self.builder.aggregate(ty, &elements)?;
                return self.measured(value, &elements);
            }
            Code::BlockAddress => {
                let function = self.global(record)?;
                let index = narrow::<i32>(record.number()?)? as usize;
                self.builder.block_addresses.push((function, index));
                ConstantKind::BlockAddress { function, block: BlockId::from_index(index) }
            }
            Code::DsoLocalEquivalent => ConstantKind::DsoLocalEquivalent(self.global(record)?),
            Code::NoCfi => ConstantKind::NoCfi(self.global(record)?),
            Code::Ptrauth | Code::DeactivatedPtrauth => return self.signed_pointer(ty, record),
            Code::Asm | Code::AsmWithDialect | Code::AsmWithUnwind => self.asm(code, record)?,
            _ => return self.expression(code, ty, record),
        };
        Ok(self.builder.module.constant(ty, kind))
    }

    /// A number, or a vector with that number in every lane.
    fn number(&mut self, code: ConstantCode, ty: TypeId, record: &mut Record) -> Result<Value> {
        let builder = &mut *self.builder;
        let scalar = builder.module.scalar_type(ty);
        let value = match (code, builder.module[scalar]) {
            (ConstantCode::Integer, Type::Int(_)) | (ConstantCode::Byte, Type::Byte(_)) => {
                builder.module.int(scalar, signed(record.number()?))
            }
            (ConstantCode::WideInteger, Type::Int(_)) | (ConstantCode::WideByte, Type::Byte(_)) => {
                builder.module.big_int(scalar, wide(record.rest()))
            }
            (ConstantCode::Float, Type::Float(format)) => {
                let first = u128::from(record.number()?);
                let second = u128::from(record.or_zero());
                let bits = match format {
                    FloatType::X86Fp80 => first << 16 | second & 0xFFFF,
                    _ => second << 64 | first,
                };
                builder.float(scalar, bits)?
            }
            _ => return Err(mismatch()),
        };
        Ok(if scalar == ty {
            value
        } else {
            builder.module.constant(ty, ConstantKind::Splat(value))
        })
    }

    /// An array or a vector whose operands are the bits of its elements.
    fn data(&mut self, code: ConstantCode, ty: TypeId, record: &mut Record) -> Result<Value> {
        let builder = &mut *self.builder;
        match builder.module[ty] {
            Type::Array { element, length } if builder.module.literal_width(element) == Some(8) => {
                let mut bytes = record.text()?;
                if code == ConstantCode::TerminatedString {
                    bytes.push(0);
                }
                require(bytes.len() as u64 == length, "a string is not as long as its type")?;
                let bytes = builder.module.symbol(bytes);
                Ok(builder.module.constant(ty, ConstantKind::Bytes(bytes)))
            }
            Type::Array { element, .. } | Type::Vector { element, .. } => {
                let mut elements = Vec::with_capacity(record.len());
                for run in record.rest().chunk_by(u64::eq) {
                    elements.extend(repeat_n(builder.number_of(element, run[0])?, run.len()));
                }
                builder.aggregate(ty, &elements)
            }
            _ => Err(mismatch()),
        }
    }

    /// `[pointer, key, discriminator, address, deactivation symbol]`, of which the text leaves out
    /// the last ones if they are zero.
    fn signed_pointer(&mut self, ty: TypeId, record: &mut Record) -> Result<Value> {
        let mut operands = self.remaining_operands(record)?;
        require(matches!(operands.len(), 4 | 5), "a `ptrauth` lacks operands or has too many")?;
        let module = &mut self.builder.module;
        while let [_, _, .., last] = operands[..]
            && matches!(module.constant_kind(last), Some(ConstantKind::Null | ConstantKind::Int(0)))
        {
            operands.pop();
        }
        let list = module.list(&operands);
        let value = module.constant(ty, ConstantKind::PtrAuth(list));
        self.measured(value, &operands)
    }

    /// `[function type, flags, text, constraints]`
    fn asm(&mut self, code: ConstantCode, record: &mut Record) -> Result<ConstantKind> {
        if code == ConstantCode::Asm {
            // Each call repeats the type.
            self.builder.ty(record)?;
        }
        let flags = record.number()?;
        require(flags >> 4 == 0, "inline assembly has an unknown flag")?;
        Ok(ConstantKind::InlineAsm(InlineAsm {
            text: self.builder.module.symbol(record.counted_text()?),
            constraints: self.builder.module.symbol(record.counted_text()?),
            side_effect: flags & 1 != 0,
            align_stack: flags & 2 != 0,
            intel_dialect: flags & 4 != 0,
            unwind: flags & 8 != 0,
        }))
    }

    fn expression(&mut self, code: ConstantCode, ty: TypeId, record: &mut Record) -> Result<Value> {
        use ConstantCode as Code;
        let (op, operands) = match code {
            Code::Unary => (unary_op(record.number()?)?, vec![self.operand(record)?]),
            Code::Binary => {
                let op = self.builder.binary_op(record.number()?, ty)?;
                (op, vec![self.operand(record)?, self.operand(record)?])
            }
            Code::Cast => (cast_op(record.number()?)?, vec![self.typed_operand(record)?]),
            Code::Compare => {
                let operands = vec![self.typed_operand(record)?, self.operand(record)?];
                (comparison(record.number()?)?, operands)
            }
            Code::ExtractElement => {
                (Op::ExtractElement, vec![self.typed_operand(record)?, self.typed_operand(record)?])
            }
            Code::InsertElement => {
                let vector = self.operand(record)?;
                (
                    Op::InsertElement,
                    vec![vector, self.operand(record)?, self.typed_operand(record)?],
                )
            }
            Code::Select | Code::Shuffle | Code::ResizingShuffle => {
                if code == Code::ResizingShuffle {
                    self.builder.ty(record)?;
                }
                let op = if code == Code::Select { Op::Select } else { Op::ShuffleVector };
                (op, vec![self.operand(record)?, self.operand(record)?, self.operand(record)?])
            }
            _ => return self.element_pointer(code, ty, record),
        };
        if op == Op::ShuffleVector
            && let Some(lane) = self.builder.shuffled_lane(&operands)
        {
            return Ok(self.builder.module.constant(ty, ConstantKind::Splat(lane)));
        }
        let flags = self.builder.flags(op, record.or_zero())?;
        let value = self.builder.module.constant_expr(op, flags, ty, &operands);
        self.measured(value, &operands)
    }

    /// `[source type, flags, range, (type, operand)...]`, where the code says which of the flags
    /// and the range are there.
    fn element_pointer(
        &mut self,
        code: ConstantCode,
        ty: TypeId,
        record: &mut Record,
    ) -> Result<Value> {
        use ConstantCode as Code;
        let op = Op::GetElementPtr(self.builder.ty(record)?);
        let (mask, in_range) = match code {
            Code::PlainGep => (0, None),
            Code::InboundsGep => (1, None),
            Code::GepWithRangeIndex => {
                let marks = record.number()?;
                let marked = (marks >> 1) + 1;
                require(marked < record.len() as u64 / 2, "`inrange` is on no index")?;
                (marks & 1, Some(InRange::Operand(narrow(marked)?)))
            }
            Code::GepWithRange => (record.number()?, Some(self.offsets(record)?)),
            _ => (record.number()?, None),
        };
        let flags = self.builder.flags(op, mask)?;
        let mut operands = vec![self.typed_operand(record)?];
        while !record.is_empty() {
            operands.push(self.typed_operand(record)?);
        }
        let module = &mut self.builder.module;
        let expr = Expr { op, flags, operands: module.list(&operands), in_range };
        let value = module.constant(ty, ConstantKind::Expr(expr));
        self.measured(value, &operands)
    }

    /// `inrange(start, end)`, whose bounds the graph holds as `i64`.
    fn offsets(&mut self, record: &mut Record) -> Result<InRange> {
        let width = record.number()?;
        let bounds = self.builder.range(record, width)?;
        let module = &mut self.builder.module;
        match bounds.map(|bound| module.signed_value(bound.into())) {
            [Some(start), Some(end)] if start < end => {
                let [start, end] = [start, end].map(|offset| {
                    module.intern(Constant { ty: TypeId::I64, kind: ConstantKind::Int(offset) })
                });
                Ok(InRange::Offsets(start, end))
            }
            _ => Err(Fault::new("`inrange` has impossible bounds")),
        }
    }
}

fn mismatch() -> Fault {
    Fault::new("a constant does not fit its type")
}
