//! Instructions that allocate, read, write or order memory.

use super::facts::Scalar;
use super::operations::Operation;
use super::report::Check;
use super::state::Verifier;
use super::types::pointee_advice;
use crate::grammar::AtomicOrdering::{self, AcqRel, Acquire, Monotonic, Release, Unordered};
use crate::grammar::{Change, Flag, RmwOp};
use crate::ir::{Access, Scope, TypeId};
use crate::release::is_on_floats;

const CODE: &str = "memory";

/// The address space of the stack on AMD GPUs.
const AMDGPU_STACK: u32 = 5;

impl Verifier<'_> {
    pub(super) fn alloca(&self, it: &Operation, allocated: TypeId) -> Check {
        self.valid_type(allocated)?;
        self.sized(allocated, "allocate")?;
        self.scalable_struct(allocated)?;
        ensure!(
            !self.types[allocated].never_local,
            "the stack cannot hold the target type in {}",
            self.ty(allocated)
        );
        if !it.operands.is_empty() {
            let [ty] = self.operand_types(it)?;
            ensure!(
                self.is_int(ty),
                "the number of elements must be an integer, not {}",
                self.ty(ty)
            );
        }
        if it.flags.contains(Flag::Swifterror) {
            let is_one = |&number| self.module.unsigned_value(number) == Some(1);
            ensure!(
                (self.is_pointer(allocated) && it.operands.iter().all(is_one))
                    || self.waives(Change::PointerSwifterror),
                at = "swifterror",
                "a `swifterror` alloca must hold exactly one pointer"
            );
        }
        if self.is_for_amdgpu && self.module.address_space(it.result) != Some(AMDGPU_STACK) {
            let fault = fault!(
                at = "alloca",
                "on an AMD GPU, an `alloca` must be in address space {AMDGPU_STACK}"
            );
            let fault = fault.help("the pass `amdgpu-convert-alloca` moves it there");
            self.enforce(Change::AmdgpuPrivateStack, fault)?;
        }
        let points_right = self.may_point_to(it.result, allocated);
        self.yields(it, self.is_pointer(it.result) && points_right)
    }

    /// Checks a type that memory is to hold, in case it is a struct of scalable vectors.
    #[inline(always)]
    fn scalable_struct(&self, ty: TypeId) -> Check {
        if self.types[ty].scalable && self.module.struct_fields(ty).is_some() {
            self.allow(Change::ScalableStructMemory, &self.module.type_text(ty))?;
        }
        Ok(())
    }

    pub(super) fn load(&self, it: &Operation, access: Access) -> Check {
        let [address] = self.operand_types(it)?;
        self.transfer(it, access, address, it.result, Release)
    }

    pub(super) fn store(&self, it: &Operation, access: Access) -> Check {
        let [value, address] = self.operand_types(it)?;
        self.transfer(it, access, address, value, Acquire)?;
        self.yields(it, it.result == TypeId::VOID)
    }

    /// A load or a store, which cannot have the ordering of the `other`.
    #[inline(always)]
    fn transfer(
        &self,
        it: &Operation,
        access: Access,
        address: TypeId,
        value: TypeId,
        other: AtomicOrdering,
    ) -> Check {
        self.address(it, address, value)?;
        self.sized(value, it)?;
        self.scalable_struct(value)?;
        if access.ordering.is_some() {
            return self.atomic_transfer(it, access, value, other);
        }
        ensure!(access.scope == Scope::SYSTEM, "only an atomic `{it}` can have a scope");
        Ok(())
    }

    fn atomic_transfer(
        &self,
        it: &Operation,
        access: Access,
        value: TypeId,
        other: AtomicOrdering,
    ) -> Check {
        let name = it.name();
        ordering(name, access.ordering, &[other, AcqRel])?;
        ensure!(access.align.is_some(), at = "atomic", "an atomic `{name}` needs an `align`");
        let fits = self.shape(value).scalar != Scalar::Other;
        let wanted = "an integer, a pointer or a floating-point value";
        self.atomic_value(name, value, fits, wanted)
    }

    pub(super) fn fence(&self, it: &Operation, access: Access) -> Check {
        let [] = self.operand_types(it)?;
        ordering("fence", access.ordering, &[Unordered, Monotonic])?;
        self.yields(it, it.result == TypeId::VOID)
    }

    pub(super) fn compare_exchange(
        &self,
        it: &Operation,
        access: Access,
        failure: AtomicOrdering,
    ) -> Check {
        let [address, expected, new] = self.operand_types(it)?;
        ordering("cmpxchg", access.ordering, &[Unordered])?;
        ensure!(
            !matches!(failure, Unordered | Release | AcqRel),
            at = failure.name(),
            "`cmpxchg` cannot be `{}` on failure",
            failure.name()
        );
        ensure!(
            expected == new,
            "`cmpxchg` expects {} but would store {}",
            self.ty(expected),
            self.ty(new)
        );
        self.address(it, address, new)?;
        let fits = self.is_int(new) || self.is_pointer(new);
        self.atomic_value("cmpxchg", new, fits, "an integer or a pointer")?;
        let fields = self.module.struct_fields(it.result);
        self.yields(it, fields == Some((&[new, TypeId::I1], false)))
    }

    pub(super) fn read_modify_write(&self, it: &Operation, access: Access, op: RmwOp) -> Check {
        let [address, value] = self.operand_types(it)?;
        ordering("atomicrmw", access.ordering, &[Unordered])?;
        self.address(it, address, value)?;
        let shape = self.shape(value);
        let is_elementwise = it.flags.contains(Flag::Elementwise);
        if is_elementwise {
            ensure!(shape.lanes.is_some(), at = "elementwise", "`elementwise` needs a vector");
            ordering("atomicrmw elementwise", access.ordering, &[AtomicOrdering::SeqCst])?;
        }
        let (fits, wanted) = match op {
            RmwOp::Xchg => (
                (shape.is_int() || shape.is_float() || shape.is_pointer())
                    && (is_elementwise || shape.lanes.is_none()),
                "an integer, a pointer or a floating-point value",
            ),
            _ if is_on_floats(op) => (shape.is_float(), "a floating-point value"),
            _ => (shape.is_int(), "an integer"),
        };
        self.atomic_value(op.name(), value, fits, wanted)?;
        self.yields(it, it.result == value)
    }

    #[inline(always)]
    fn address(&self, it: &Operation, address: TypeId, value: TypeId) -> Check {
        let word = || self.module.type_text(address);
        ensure!(
            self.is_pointer(address),
            at = word(),
            "the address of a `{it}` must be a pointer, not {}",
            self.ty(address)
        );
        if !self.may_point_to(address, value) {
            return Err(pointee_advice(fault!(
                at = word(),
                "cannot `{it}` {} through a pointer of type {}",
                self.ty(value),
                self.ty(address)
            )));
        }
        Ok(())
    }

    fn atomic_value(&self, name: &str, ty: TypeId, fits: bool, wanted: &str) -> Check {
        let shape = self.shape(ty);
        let word = || self.module.type_text(ty);
        ensure!(
            fits && !shape.is_scalable(),
            at = word(),
            "an atomic `{name}` takes {wanted}, not {}",
            self.ty(ty)
        );
        let width = self.scalar_bits(shape.scalar);
        let bits = u64::from(width) * shape.lanes.map_or(1, |(length, _)| length.into());
        ensure!(
            bits >= 8 && bits.is_power_of_two(),
            at = word(),
            "an atomic value must have 8 bits or a higher power of two, but {} has {bits}",
            self.ty(ty)
        );
        Ok(())
    }
}

fn ordering(name: &str, ordering: Option<AtomicOrdering>, refused: &[AtomicOrdering]) -> Check {
    let ordering = ordering.ok_or_else(|| fault!("`{name}` needs an ordering"))?;
    let word = ordering.name();
    ensure!(!refused.contains(&ordering), at = word, "`{name}` cannot be `{word}`");
    Ok(())
}
