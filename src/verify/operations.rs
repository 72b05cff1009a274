//! The operand and result types of what can be an instruction or a constant expression.

use std::fmt::{self, Display};

use super::facts::{Scalar, Shape};
use super::report::{Check, Fault};
use super::state::Verifier;
use super::types::pointee_advice;
use crate::diagnostic::counted;
use crate::grammar::{BinaryOp, CastOp, Change, SpecialType};
use crate::ir::{Body, ConstantKind, Flags, Op, Type, TypeId, Value};

const CODE: &str = "operation";

/// An instruction or a constant expression, whose operands are known to exist.
#[derive(Clone, Copy)]
pub(super) struct Operation<'a> {
    pub op: Op,
    pub flags: Flags,
    pub result: TypeId,
    pub operands: &'a [Value],
    /// Where local operands live. It is empty for a constant expression.
    pub body: &'a Body,
}

/// The keyword of the operation. Unlike its [`name`](Self::name), it costs nothing unless shown.
impl Display for Operation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Operation<'_> {
    pub fn name(&self) -> &'static str {
        op_name(self.op)
    }

    /// The fault of a graph that no text could have made.
    pub fn miscounted(&self) -> Fault {
        let operands = counted(self.operands.len(), "operand");
        fault!("`{}` cannot have {operands}", self.name())
    }
}

pub(super) fn op_name(op: Op) -> &'static str {
    match (op, op.opcode()) {
        (Op::DebugRecord(kind), _) => kind.name(),
        (_, opcode) => opcode.map_or("", |opcode| opcode.name()),
    }
}

impl Verifier<'_> {
    /// The rules for an operation that computes a value from its operands alone.
    #[inline(always)]
    pub(super) fn pure_operation(&self, it: &Operation) -> Check {
        let result = match it.op {
            Op::FNeg => {
                let [ty] = self.operand_types(it)?;
                self.operand_class(it, ty, Shape::is_float, "floating-point values")?
            }
            Op::Binary(op) => self.binary(it, op)?,
            Op::Cast(op) => return self.cast(it, op),
            Op::ICmp(_) | Op::FCmp(_) => return self.comparison(it),
            Op::Select => self.select(it)?,
            Op::Freeze => self.operand_types::<1>(it)?[0],
            Op::ExtractElement => {
                let [vector, index] = self.operand_types(it)?;
                self.lane_type(it, vector, index)?
            }
            Op::InsertElement => {
                let [vector, element, index] = self.operand_types(it)?;
                let lane = self.lane_type(it, vector, index)?;
                self.insertion(element, lane, vector)?
            }
            Op::ShuffleVector => return self.shuffle(it),
            Op::ExtractValue(indices) => {
                let [aggregate] = self.operand_types(it)?;
                self.member(it, aggregate, &self.module[indices])?
            }
            Op::InsertValue(indices) => {
                let [aggregate, value] = self.operand_types(it)?;
                let member = self.member(it, aggregate, &self.module[indices])?;
                self.insertion(value, member, aggregate)?
            }
            Op::GetElementPtr(source) => return self.element_pointer(it, source),
            _ => return Err(fault!("`{}` makes no constant expression", it.name())),
        };
        self.yields(it, it.result == result)
    }

    /// The types of exactly `N` operands.
    #[inline(always)]
    pub(super) fn operand_types<const N: usize>(&self, it: &Operation) -> Check<[TypeId; N]> {
        let operands = <&[Value; N]>::try_from(it.operands).map_err(|_| it.miscounted())?;
        let mut types = [TypeId::VOID; N];
        for (ty, &operand) in types.iter_mut().zip(operands) {
            *ty = self.module.type_of(it.body, operand);
        }
        Ok(types)
    }

    /// Fails unless the result type is `right` for the operands.
    #[inline(always)]
    pub(super) fn yields(&self, it: &Operation, right: bool) -> Check {
        ensure!(right, "this `{it}` does not yield {}", self.ty(it.result));
        Ok(())
    }

    pub(super) fn flags(&self, it: &Operation) -> Check {
        for flag in it.flags.iter() {
            let word = flag.name();
            let releases = it.op.opcode().and_then(|opcode| flag.releases_on(opcode));
            ensure!(releases.is_some(), at = word, "`{it}` cannot be `{word}`");
            if flag.is_fast_math() && matches!(it.op, Op::Phi | Op::Select | Op::Call(_)) {
                ensure!(
                    self.is_floating(it.result),
                    at = word,
                    "`{word}` needs a floating-point result, but this `{it}` yields {}",
                    self.ty(it.result)
                );
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn operand_class(
        &self,
        it: &Operation,
        ty: TypeId,
        test: impl Fn(Shape) -> bool,
        wanted: &str,
    ) -> Check<TypeId> {
        ensure!(
            test(self.shape(ty)),
            at = self.module.type_text(ty),
            "`{it}` takes {wanted}, not {}",
            self.ty(ty)
        );
        Ok(ty)
    }

    #[inline(always)]
    fn alike(&self, it: &Operation, left: TypeId, right: TypeId) -> Check<TypeId> {
        if left != right {
            let fault = fault!(
                "`{it}` takes two values of one type, not {} and {}",
                self.ty(left),
                self.ty(right)
            );
            return Err(self.mismatch(fault, left, right));
        }
        Ok(left)
    }

    #[inline(always)]
    fn binary(&self, it: &Operation, op: BinaryOp) -> Check<TypeId> {
        use BinaryOp::{FAdd, FDiv, FMul, FRem, FSub};
        let [left, right] = self.operand_types(it)?;
        let ty = self.alike(it, left, right)?;
        if matches!(op, FAdd | FSub | FMul | FDiv | FRem) {
            self.operand_class(it, ty, Shape::is_float, "floating-point values")
        } else {
            self.operand_class(it, ty, Shape::is_int, "integers")
        }
    }

    #[inline(always)]
    fn comparison(&self, it: &Operation) -> Check {
        let [left, right] = self.operand_types(it)?;
        let ty = self.alike(it, left, right)?;
        if let Op::FCmp(_) = it.op {
            self.operand_class(it, ty, Shape::is_float, "floating-point values")?;
        } else {
            let comparable = |shape: Shape| shape.is_int() || shape.is_pointer();
            self.operand_class(it, ty, comparable, "integers or pointers")?;
        }
        let truths = Shape { scalar: Scalar::Int(1), ..self.shape(ty) };
        self.yields(it, self.shape(it.result) == truths)
    }

    fn select(&self, it: &Operation) -> Check<TypeId> {
        let [condition, left, right] = self.operand_types(it)?;
        let ty = self.alike(it, left, right)?;
        ensure!(ty != TypeId::TOKEN, "`select` cannot choose a token");
        let Shape { scalar, lanes } = self.shape(condition);
        ensure!(
            scalar == Scalar::Int(1),
            at = self.module.type_text(condition),
            "the condition of `select` must be `i1` or a vector of `i1`, not {}",
            self.ty(condition)
        );
        ensure!(
            lanes.is_none() || lanes == self.shape(ty).lanes,
            "a condition of type {} needs vectors of that length, not {}",
            self.ty(condition),
            self.ty(ty)
        );
        Ok(ty)
    }

    fn cast(&self, it: &Operation, op: CastOp) -> Check {
        let [from] = self.operand_types(it)?;
        let to = it.result;
        let Err(reason) = self.castable(op, from, to) else {
            return match op {
                CastOp::PtrToInt => self.integral(op, from),
                CastOp::IntToPtr => self.integral(op, to),
                CastOp::BitCast
                    if self.shape(from).is_pointer()
                        && self.shape(to).is_pointer()
                        && self.shape(from) != self.shape(to) =>
                {
                    self.allow(Change::SinglePointerVector, op.name())
                }
                _ => Ok(()),
            };
        };
        let name = op.name();
        let from_text = self.ty(from);
        let to_text = self.ty(to);
        let fault = fault!(at = name, "cannot `{name}` {from_text} to {to_text}")
            .note(format_args!("`{name}` {reason}"));
        let mut casts = CastOp::ALL.iter();
        let fitting = casts.find(|&&other| self.castable(other, from, to).is_ok());
        Err(match fitting {
            _ if from == to => fault.help("the value has that type already"),
            Some(other) => fault.help(format_args!("`{}` takes these types", other.name())),
            None => fault,
        })
    }

    /// Checks the `pointer` that `op` turns into an integer, or makes of one.
    fn integral(&self, op: CastOp, pointer: TypeId) -> Check {
        if let Scalar::Pointer(space) = self.shape(pointer).scalar
            && self.layout.is_non_integral(space)
        {
            let name = op.name();
            let fault =
                fault!(at = name, "`{name}` cannot work in the non-integral address space {space}");
            self.enforce(Change::NonIntegralCasts, fault)?;
        }
        Ok(())
    }

    /// If `op` cannot turn `from` into `to`, what it does instead.
    pub(super) fn castable(
        &self,
        op: CastOp,
        from: TypeId,
        to: TypeId,
    ) -> Result<(), &'static str> {
        use Scalar::{Float, Int, Pointer};
        let source = self.shape(from);
        let target = self.shape(to);
        let pair = (source.scalar, target.scalar);
        let (fits, purpose) = match op {
            CastOp::Trunc => {
                (matches!(pair, (Int(from), Int(to)) if from > to), "makes an integer narrower")
            }
            CastOp::ZExt | CastOp::SExt => {
                (matches!(pair, (Int(from), Int(to)) if from < to), "makes an integer wider")
            }
            CastOp::FPTrunc => (
                matches!(pair, (Float(from), Float(to)) if from > to),
                "makes a floating-point value narrower",
            ),
            CastOp::FPExt => (
                matches!(pair, (Float(from), Float(to)) if from < to),
                "makes a floating-point value wider",
            ),
            CastOp::FPToUI | CastOp::FPToSI => {
                (matches!(pair, (Float(_), Int(_))), "turns a floating-point value into an integer")
            }
            CastOp::UIToFP | CastOp::SIToFP => {
                (matches!(pair, (Int(_), Float(_))), "turns an integer into a floating-point value")
            }
            CastOp::PtrToInt => {
                (matches!(pair, (Pointer(_), Int(_))), "turns a pointer into an integer")
            }
            CastOp::PtrToAddr => (
                matches!(pair, (Pointer(space), Int(to)) if to == self.layout.index_bits(space)),
                "turns a pointer into an integer as wide as its address",
            ),
            CastOp::IntToPtr => {
                (matches!(pair, (Int(_), Pointer(_))), "turns an integer into a pointer")
            }
            CastOp::AddrSpaceCast => (
                matches!(pair, (Pointer(from), Pointer(to)) if from != to),
                "moves a pointer to another address space",
            ),
            CastOp::BitCast => return self.bit_castable(from, to),
        };
        match (fits, source.lanes == target.lanes) {
            (false, _) => Err(purpose),
            (_, false) => Err("keeps the number of elements"),
            _ => Ok(()),
        }
    }

    pub(super) fn bit_castable(&self, from: TypeId, to: TypeId) -> Result<(), &'static str> {
        let source = self.shape(from);
        let target = self.shape(to);
        let lanes = |shape: Shape| shape.lanes.unwrap_or((1, false));
        let bits = |ty: TypeId, shape: Shape| {
            let width = match (shape.scalar, self.module[ty]) {
                (Scalar::Int(width) | Scalar::Byte(width) | Scalar::Float(width), _) => width,
                (_, Type::Special(SpecialType::X86Mmx)) => 64,
                (_, Type::Special(SpecialType::X86Amx)) => 8192,
                (_, Type::Array { .. } | Type::Struct { .. } | Type::Named(_)) => return None,
                _ => 0,
            };
            let (length, scalable) = lanes(shape);
            let bits = (u64::from(width) * u64::from(length), scalable);
            self.is_first_class(ty).then_some(bits)
        };
        match (source.scalar, target.scalar) {
            (Scalar::Pointer(from), Scalar::Pointer(to)) if from != to => {
                Err("keeps a pointer in its address space")
            }
            (Scalar::Pointer(_), Scalar::Pointer(_)) if lanes(source) != lanes(target) => {
                Err("keeps the number of pointers")
            }
            (Scalar::Pointer(_), Scalar::Pointer(_) | Scalar::Byte(_))
            | (Scalar::Byte(_), Scalar::Pointer(_)) => Ok(()),
            (Scalar::Pointer(_), _) | (_, Scalar::Pointer(_)) => {
                Err("turns pointers only into pointers")
            }
            _ => match (bits(from, source), bits(to, target)) {
                (Some(from), Some(to)) if from == to => Ok(()),
                (Some(_), Some(_)) => Err("keeps the number of bits"),
                _ => Err("takes only numbers, pointers and vectors of them"),
            },
        }
    }

    fn lane_type(&self, it: &Operation, vector: TypeId, index: TypeId) -> Check<TypeId> {
        self.operand_class(it, vector, |shape| shape.lanes.is_some(), "a vector")?;
        let is_int = |shape: Shape| shape.is_int() && shape.lanes.is_none();
        self.operand_class(it, index, is_int, "an integer as its index")?;
        Ok(self.module.scalar_type(vector))
    }

    fn member(&self, it: &Operation, aggregate: TypeId, indices: &[u32]) -> Check<TypeId> {
        ensure!(!indices.is_empty(), "`{}` needs an index", it.name());
        let member = self.module.member_type(aggregate, indices);
        member.map_err(|at| {
            let index = indices[at.position];
            fault!("{} has no member {index}", self.ty(at.within))
        })
    }

    fn insertion(&self, value: TypeId, slot: TypeId, whole: TypeId) -> Check<TypeId> {
        ensure!(
            value == slot,
            "cannot insert {} where {} holds {}",
            self.ty(value),
            self.ty(whole),
            self.ty(slot)
        );
        Ok(whole)
    }

    fn shuffle(&self, it: &Operation) -> Check {
        let module = self.module;
        let [left, right, mask_type] = self.operand_types(it)?;
        let vector = self.alike(it, left, right)?;
        self.operand_class(it, vector, |shape| shape.lanes.is_some(), "vectors")?;
        let input = self.shape(vector);
        let mask = self.shape(mask_type);
        let is_mask = |mask: Shape| mask.scalar == Scalar::Int(32) && mask.lanes.is_some();
        self.operand_class(it, mask_type, is_mask, "a vector of `i32` as its mask")?;
        ensure!(
            input.is_scalable() == mask.is_scalable(),
            "the mask of `shufflevector` must be scalable exactly if the vectors are"
        );
        if input.is_scalable() {
            self.allow(Change::ScalableShuffle, it.name())?;
        }
        let kind = module.constant_kind(it.operands[2]);
        let lanes = match &kind {
            None => return Err(fault!("the mask of `shufflevector` must be a constant")),
            Some(ConstantKind::Aggregate(lanes)) => &module[*lanes],
            Some(ConstantKind::Splat(lane)) => std::slice::from_ref(lane),
            Some(_) => &[],
        };
        let choices = match input.lanes {
            Some((length, false)) => 2 * u64::from(length),
            _ => 1,
        };
        for &lane in lanes {
            let chosen = module.unsigned_value(lane).unwrap_or(0);
            ensure!(
                chosen < choices,
                at = chosen as i32,
                "the mask chooses element {}, but the last that it can choose is {}",
                chosen as i32,
                choices - 1
            );
        }
        let same_element = module.scalar_type(it.result) == module.scalar_type(vector);
        self.yields(it, same_element && self.shape(it.result).lanes == mask.lanes)
    }

    fn scalable_indices(&self, it: &Operation, source: TypeId, indices: &[Value]) -> Check {
        let module = self.module;
        let mut within = source;
        for pair in indices.windows(2) {
            ensure!(
                module.struct_fields(within).is_none()
                    || !self.shape(module.type_of(it.body, pair[1])).is_scalable(),
                "a scalable vector cannot choose a field of {}",
                self.ty(within)
            );
            within = module.indexed_type(within, pair).unwrap_or(within);
        }
        Ok(())
    }

    fn element_pointer(&self, it: &Operation, source: TypeId) -> Check {
        let module = self.module;
        let (&base, indices) = it.operands.split_first().ok_or_else(|| it.miscounted())?;
        let base = module.type_of(it.body, base);
        self.operand_class(it, base, Shape::is_pointer, "a pointer as its base")?;
        self.valid_type(source)?;
        if !self.may_point_to(module.scalar_type(base), source) {
            return Err(pointee_advice(fault!(
                at = module.type_text(source),
                "`getelementptr` steps over {}, but its base has type {}",
                self.ty(source),
                self.ty(base)
            )));
        }
        if !indices.is_empty() || it.body.entry().is_some() {
            self.sized(source, "step over")?;
        }
        ensure!(
            !self.types[source].scalable || module.struct_fields(source).is_none(),
            "`getelementptr` cannot step into {}, whose fields have no fixed offsets",
            self.ty(source)
        );
        let mut shape = self.shape(base);
        for &index in indices {
            let ty = module.type_of(it.body, index);
            self.operand_class(it, ty, Shape::is_int, "integers as its indices")?;
            if let lanes @ Some(_) = self.shape(ty).lanes {
                ensure!(
                    shape.lanes.is_none() || shape.lanes == lanes,
                    at = module.type_text(ty),
                    "the vectors of a `getelementptr` must be equally long, and {} differs",
                    self.ty(ty)
                );
                shape.lanes = lanes;
            }
        }
        let element = module.indexed_type(source, indices).map_err(|at| {
            let position = at.position + 1;
            let within = self.ty(at.within);
            fault!("index {position} of `getelementptr` names no member of {within}")
        })?;
        if it.body.entry().is_some()
            && let Scalar::Int(width) = self.shape(element).scalar
            && !width.is_multiple_of(8)
            && let [outer @ .., _] = indices
            && !outer.is_empty()
            && module.indexed_type(source, outer).is_ok_and(|ty| self.shape(ty).lanes.is_some())
        {
            let fault = fault!(
                "`getelementptr` cannot address a vector's element of type {}, which is not whole bytes",
                self.ty(element)
            );
            self.enforce(Change::ByteAddressedLanes, fault)?;
        }
        if shape.is_scalable() {
            self.scalable_indices(it, source, indices)?;
            self.allow(Change::ScalableAddresses, it.name())?;
        }
        let points_right = self.may_point_to(module.scalar_type(it.result), element);
        self.yields(it, points_right && self.shape(it.result) == shape)
    }
}
