//! Instructions. The comment on each arm gives its record; a `typed` operand brings its own type.

use super::operands::Code;
use super::operations::{cast_op, comparison, unary_op, with_flags};
use super::state::{address_space, alignment};
use crate::bitcode::fault::{Fault, Result, entry, known, narrow, require};
use crate::bitcode::format::{
    ELEMENTWISE, HAS_ALLOCATED_TYPE, INALLOCA, SWIFTERROR, joined_alignment,
};
use crate::bitcode::record::{Record, signed};
use crate::grammar::{AtomicOrdering, Flag, InstCode, RmwOp};
use crate::ir::{Access, Inst, Op, Role, Type, TypeId};

impl Code<'_> {
    /// Reads an instruction, and leaves its operands in [`Code::operands`].
    #[inline(always)]
    pub fn instruction(&mut self, code: InstCode, record: &mut Record) -> Result<Inst> {
        let (op, ty) = match code {
            // [typed, operator]
            InstCode::Unary => {
                let ty = self.push_typed(record)?;
                (unary_op(record.number()?)?, ty)
            }
            // [typed, right, operator]
            InstCode::Binary => {
                let ty = self.push_pair(record)?;
                (self.builder.binary_op(record.number()?, ty)?, ty)
            }
            // [typed, right, predicate]
            InstCode::Compare => {
                let ty = self.push_pair(record)?;
                (comparison(record.number()?)?, self.builder.module.shaped_like(ty, TypeId::I1))
            }
            // [typed, result type, operator]
            InstCode::Cast => {
                self.push_typed(record)?;
                let ty = self.builder.ty(record)?;
                (cast_op(record.number()?)?, ty)
            }
            // [typed, else, typed condition]
            InstCode::Select => {
                let ty = self.push_pair(record)?;
                self.push_typed(record)?;
                self.operands.rotate_right(1);
                (Op::Select, ty)
            }
            InstCode::Freeze => (Op::Freeze, self.push_typed(record)?),
            InstCode::Phi => (Op::Phi, self.phi(record)?),
            // [typed vector, typed index]
            InstCode::ExtractElement => {
                let vector = self.push_typed(record)?;
                self.push_typed(record)?;
                (Op::ExtractElement, self.builder.module.scalar_type(vector))
            }
            // [typed vector, element, typed index]
            InstCode::InsertElement => {
                let vector = self.push_typed(record)?;
                self.push(record, self.builder.module.scalar_type(vector))?;
                self.push_typed(record)?;
                (Op::InsertElement, vector)
            }
            // [typed, right, typed mask]
            InstCode::Shuffle => {
                let vector = self.push_pair(record)?;
                let mask = self.push_typed(record)?;
                let module = &mut self.builder.module;
                (Op::ShuffleVector, module.shaped_like(mask, module.scalar_type(vector)))
            }
            InstCode::ExtractValue | InstCode::InsertValue => self.member_access(code, record)?,
            // [type, list, result type]
            InstCode::VaArg => {
                self.push_after_type(record)?;
                (Op::VaArg, self.builder.ty(record)?)
            }
            InstCode::Gep => return self.element_pointer(record),
            InstCode::Alloca => return self.alloca(record),
            InstCode::Load | InstCode::AtomicLoad | InstCode::Store | InstCode::AtomicStore => {
                return self.load_or_store(code, record);
            }
            InstCode::CmpXchg => return self.compare_exchange(record),
            InstCode::AtomicRmw | InstCode::UntypedAtomicRmw => {
                return self.atomic_rmw(code, record);
            }
            InstCode::Fence => (Op::Fence(self.atomic_access(record)?), TypeId::VOID),
            InstCode::Call | InstCode::Invoke | InstCode::CallBr => return self.call(code, record),
            InstCode::LandingPad => return self.landing_pad(record),
            InstCode::CatchPad => (Op::CatchPad, self.funclet_pad(record)?),
            InstCode::CleanupPad => (Op::CleanupPad, self.funclet_pad(record)?),
            // [parent, count, handler..., unwind?]
            InstCode::CatchSwitch => {
                self.push(record, TypeId::TOKEN)?;
                let unwinds = (record.number()?).abs_diff(record.len() as u64);
                require(unwinds <= 1 && !record.is_empty(), "a `catchswitch` is malformed")?;
                self.push_remaining_blocks(record)?;
                (Op::CatchSwitch { to_caller: unwinds == 0 }, TypeId::TOKEN)
            }
            _ => (self.terminator(code, record)?, TypeId::VOID),
        };
        Ok(with_flags(op, ty, self.builder.flags(op, record.or_zero())?))
    }

    /// Two operands of one type, which is returned.
    #[inline(always)]
    fn push_pair(&mut self, record: &mut Record) -> Result<TypeId> {
        let ty = self.push_typed(record)?;
        self.push(record, ty).map(|()| ty)
    }

    /// `[type, distance]`
    fn push_after_type(&mut self, record: &mut Record) -> Result<TypeId> {
        let ty = self.builder.ty(record)?;
        self.push(record, ty).map(|()| ty)
    }

    #[inline(always)]
    fn terminator(&mut self, code: InstCode, record: &mut Record) -> Result<Op> {
        Ok(match code {
            InstCode::Ret if record.is_empty() => Op::Ret,
            InstCode::Ret => self.push_typed(record).map(|_| Op::Ret)?,
            InstCode::Resume => self.push_typed(record).map(|_| Op::Resume)?,
            InstCode::Unreachable => Op::Unreachable,
            // [then, else, condition] or [block]
            InstCode::Br => {
                self.push_block(record)?;
                if !record.is_empty() {
                    self.push_block(record)?;
                    self.push(record, TypeId::I1)?;
                    self.operands.rotate_right(1);
                }
                Op::Br
            }
            // [type, value, default, (number of a constant, block)...]
            InstCode::Switch => {
                self.push_after_type(record)?;
                self.push_block(record)?;
                while let Some(case) = record.optional() {
                    self.operands.push(self.builder.constant(case)?);
                    self.push_block(record)?;
                }
                Op::Switch
            }
            // [type, address, block...]
            InstCode::IndirectBr => {
                self.push_after_type(record)?;
                self.push_remaining_blocks(record)?;
                Op::IndirectBr
            }
            // [pad, block]
            InstCode::CatchRet => {
                self.push(record, TypeId::TOKEN)?;
                self.push_block(record)?;
                Op::CatchRet
            }
            // [pad, unwind?]
            InstCode::CleanupRet => {
                self.push(record, TypeId::TOKEN)?;
                if !record.is_empty() {
                    self.push_block(record)?;
                }
                Op::CleanupRet
            }
            _ => return Err(Fault::unknown("instruction record", record.code)),
        })
    }

    /// `[type, (signed distance, block)...]`
    fn phi(&mut self, record: &mut Record) -> Result<TypeId> {
        let ty = self.builder.ty(record)?;
        while record.len() >= 2 {
            let number =
                (self.builder.tables.values.len() as i64).wrapping_sub(signed(record.number()?));
            self.push_numbered(number as u64, ty)?;
            self.push_block(record)?;
        }
        Ok(ty)
    }

    /// `[typed aggregate, typed member?, index...]`
    fn member_access(&mut self, code: InstCode, record: &mut Record) -> Result<(Op, TypeId)> {
        let aggregate = self.push_typed(record)?;
        if code == InstCode::InsertValue {
            self.push_typed(record)?;
        }
        let indices = record.rest().iter().map(|&index| narrow(index));
        let indices: Vec<u32> = indices.collect::<Result<_>>()?;
        let module = &mut self.builder.module;
        let member = module.member_type(aggregate, &indices).map_err(|_| bad_index())?;
        let indices = module.list(&indices);
        Ok(match code {
            InstCode::InsertValue => (Op::InsertValue(indices), aggregate),
            _ => (Op::ExtractValue(indices), member),
        })
    }

    /// `[flags, source type, typed...]`
    #[inline(always)]
    fn element_pointer(&mut self, record: &mut Record) -> Result<Inst> {
        let mask = record.number()?;
        let source = self.builder.ty(record)?;
        let base = self.push_typed(record)?;
        let mut shape = base;
        while !record.is_empty() {
            let index = self.push_typed(record)?;
            if let Type::Vector { .. } = self.builder.module[index] {
                shape = index;
            }
        }
        let module = &mut self.builder.module;
        let element = module.indexed_type(source, &self.operands[1..]).map_err(|_| bad_index())?;
        let op = Op::GetElementPtr(source);
        let ty = module.element_pointer_type(base, shape, element);
        Ok(with_flags(op, ty, self.builder.flags(op, mask)?))
    }

    /// `[type, type of the count, number of the count, alignment and flags, address space?]`
    #[inline(always)]
    fn alloca(&mut self, record: &mut Record) -> Result<Inst> {
        let mut allocated = self.builder.ty(record)?;
        let count_type = self.builder.ty(record)?;
        let count = self.value(record.number()?, count_type)?;
        if count_type != TypeId::I32 || self.builder.module.signed_value(count) != Some(1) {
            self.operands.push(count);
        }
        let packed = record.number()?;
        if packed & HAS_ALLOCATED_TYPE == 0 {
            (allocated, _) = self.builder.pointed_to(allocated)?;
        }
        self.builder.admitted(allocated, Role::Stored)?;
        let align = alignment(joined_alignment(packed))?;
        let space = record.optional().map_or(Ok(self.builder.tables.stack_space), address_space)?;
        let ty = self.builder.module.pointer_to(allocated, space);
        let flags = flag_if(packed & INALLOCA, Flag::Inalloca)
            .chain(flag_if(packed & SWIFTERROR, Flag::Swifterror));
        Ok(with_flags(Op::Alloca { allocated, align }, ty, flags.collect()))
    }

    /// `[typed address, result type or typed value, align, volatile, ordering?, scope?]`
    #[inline(always)]
    fn load_or_store(&mut self, code: InstCode, record: &mut Record) -> Result<Inst> {
        let is_load = matches!(code, InstCode::Load | InstCode::AtomicLoad);
        let is_atomic = matches!(code, InstCode::AtomicLoad | InstCode::AtomicStore);
        self.push_typed(record)?;
        let ty = if is_load { self.builder.ty(record)? } else { self.push_typed(record)? };
        let align = alignment(record.number()?)?;
        let flags = flag_if(record.number()?, Flag::Volatile).collect();
        let access = if is_atomic { self.atomic_access(record)? } else { Access::default() };
        if is_load {
            return Ok(with_flags(Op::Load(access.with_align(align)), ty, flags));
        }
        self.operands.swap(0, 1);
        Ok(with_flags(Op::Store(access.with_align(align)), TypeId::VOID, flags))
    }

    /// `[typed address, typed, new, volatile, ordering, scope, failure ordering, weak, align?]`
    #[inline(always)]
    fn compare_exchange(&mut self, record: &mut Record) -> Result<Inst> {
        self.push_typed(record)?;
        let ty = self.push_pair(record)?;
        let volatile = flag_if(record.number()?, Flag::Volatile);
        let access = self.atomic_access(record)?;
        let on_failure = ordering(record)?;
        let flags = volatile.chain(flag_if(record.number()?, Flag::Weak)).collect();
        let op = Op::CmpXchg(access.with_align(alignment(record.or_zero())?), on_failure);
        Ok(with_flags(op, self.builder.module.struct_type(&[ty, TypeId::I1]), flags))
    }

    /// `[typed address, value, operation, volatile, ordering, scope, align?]`
    #[inline(always)]
    fn atomic_rmw(&mut self, code: InstCode, record: &mut Record) -> Result<Inst> {
        let address = self.push_typed(record)?;
        let ty = if code == InstCode::AtomicRmw {
            self.push_typed(record)?
        } else {
            let (ty, _) = self.builder.pointed_to(address)?;
            self.push(record, ty).map(|()| ty)?
        };
        let packed = record.number()?;
        let operation = known("atomic operation", packed & !ELEMENTWISE, RmwOp::from_code)?;
        let volatile = flag_if(record.number()?, Flag::Volatile);
        let flags = volatile.chain(flag_if(packed & ELEMENTWISE, Flag::Elementwise)).collect();
        let access = self.atomic_access(record)?.with_align(alignment(record.or_zero())?);
        Ok(with_flags(Op::AtomicRmw(access, operation), ty, flags))
    }

    /// `[ordering, scope]`
    fn atomic_access(&self, record: &mut Record) -> Result<Access> {
        let access = Access::atomic(ordering(record)?);
        Ok(access.with_scope(entry("scope", &self.builder.tables.scopes, record.number()?)?))
    }

    /// `[type, cleanup, count, (is filter, typed)...]`
    #[inline(always)]
    fn landing_pad(&mut self, record: &mut Record) -> Result<Inst> {
        let ty = self.builder.ty(record)?;
        let flags = flag_if(record.number()?, Flag::Cleanup).collect();
        for _ in 0..record.number()? {
            let is_filter = record.number()? != 0;
            let clause = self.push_typed(record)?;
            let is_array = matches!(self.builder.module[clause], Type::Array { .. });
            require(is_filter == is_array, "a clause of a `landingpad` has the wrong type")?;
        }
        Ok(with_flags(Op::LandingPad, ty, flags))
    }

    /// `[parent, count, typed...]`
    fn funclet_pad(&mut self, record: &mut Record) -> Result<TypeId> {
        self.push(record, TypeId::TOKEN)?;
        for _ in 0..record.number()? {
            self.push_typed(record)?;
        }
        Ok(TypeId::TOKEN)
    }
}

fn flag_if(operand: u64, flag: Flag) -> impl Iterator<Item = Flag> {
    (operand != 0).then_some(flag).into_iter()
}

fn ordering(record: &mut Record) -> Result<AtomicOrdering> {
    known("ordering", record.number()?, AtomicOrdering::from_code)
}

fn bad_index() -> Fault {
    Fault::new("an index leads to no member of its type")
}
