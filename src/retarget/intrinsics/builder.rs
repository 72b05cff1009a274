//! A cursor with what lowerings need besides: constants for every lane, and the target's intrinsics.

use std::ops::{Deref, DerefMut};

use num_bigint::BigInt;

use super::declarations::declare;
use super::toolchain::Toolchain;
use crate::analysis::{Funclets, TypeLayouts, Uses};
use crate::edit::Cursor;
use crate::grammar::{BinaryOp, CastOp, FloatType, IntPredicate};
use crate::ir::{GlobalId, HashMap, Module, Type, TypeId, Value};
use crate::release::vector_construct;
use crate::retarget::constants::{Budget, splat};
use crate::retarget::target::Target;

/// What the lowerings in one module share.
pub struct Context {
    pub toolchain: Toolchain,
    pub layouts: TypeLayouts,
    pub budget: Budget,
    /// Whether the target cannot compute with `bfloat`.
    pub lowers_bfloat: bool,
    /// These two are kept for the functions that were asked about.
    pub funclets: HashMap<GlobalId, Funclets>,
    pub uses: HashMap<GlobalId, Uses>,
}

impl Context {
    pub fn new(module: &Module, target: &Target) -> Self {
        let toolchain = Toolchain::new(module, target);
        Self {
            lowers_bfloat: target.lacks(FloatType::Bfloat.releases())
                || toolchain.has_bfloat_gap(module, "arithmetic")
                || toolchain.has_bfloat_gap(module, "storage"),
            toolchain,
            layouts: target.layouts(module),
            budget: Budget::default(),
            funclets: HashMap::default(),
            uses: HashMap::default(),
        }
    }

    /// Whether a call of `stem` with parameters of these types has to be expanded, even if it fits
    /// the target's signature. The last floating-point parameter decides.
    pub fn must_expand(
        &self,
        module: &Module,
        target: &Target,
        stem: &str,
        params: &[TypeId],
    ) -> bool {
        let format = |ty: TypeId| module.float_format(module.scalar_type(ty));
        let Some(&ty) = params.iter().rfind(|&&ty| format(ty).is_some()) else { return false };
        let lacks_vectors = vector_construct(stem).is_some_and(|it| target.lacks(it));
        lacks_vectors && module.scalar_type(ty) != ty
            || self.lowers_bfloat && format(ty) == Some(FloatType::Bfloat)
            || self.toolchain.has_gap_for(module, stem, ty)
    }
}

pub struct Builder<'b, 'm> {
    pub cursor: &'b mut Cursor<'m>,
    pub target: &'b Target,
    pub context: &'b mut Context,
}

impl<'m> Deref for Builder<'_, 'm> {
    type Target = Cursor<'m>;

    fn deref(&self) -> &Cursor<'m> {
        self.cursor
    }
}

impl<'m> DerefMut for Builder<'_, 'm> {
    fn deref_mut(&mut self) -> &mut Cursor<'m> {
        self.cursor
    }
}

/// Types and constants. Each `ty` may be a vector, and a constant then fills its lanes.
impl Builder<'_, '_> {
    pub fn integer(&mut self, ty: TypeId, value: impl Into<BigInt>) -> Value {
        let module = &mut *self.cursor.module;
        let lane = module.big_int(module.scalar_type(ty), value.into());
        splat(module, ty, lane)
    }

    pub fn real(&mut self, ty: TypeId, value: f64) -> Value {
        let module = &mut *self.cursor.module;
        let lane = module.float(module.scalar_type(ty), value);
        splat(module, ty, lane)
    }

    pub fn lane_width(&self, ty: TypeId) -> Option<u32> {
        self.module.int_width(self.module.scalar_type(ty))
    }

    pub fn lane_format(&self, ty: TypeId) -> Option<FloatType> {
        self.module.float_format(self.module.scalar_type(ty))
    }

    /// The integers of `width` bits, in the shape of `ty`.
    pub fn integers_like(&mut self, ty: TypeId, width: u32) -> TypeId {
        let lane = self.module.intern(Type::Int(width));
        self.module.shaped_like(ty, lane)
    }

    /// The length of a vector type, which is about to be written out lane by lane. `None` if it is
    /// scalable, or if the budget does not allow that.
    pub fn lanes_to_write(&mut self, ty: TypeId) -> Option<u32> {
        let Type::Vector { length, scalable: false, .. } = self.module[ty] else { return None };
        self.context.budget.spend(length)?;
        Some(length)
    }
}

/// Instructions.
impl Builder<'_, '_> {
    /// An operation on integers, the second of which is a constant.
    pub fn binary_with(&mut self, op: BinaryOp, left: Value, right: impl Into<BigInt>) -> Value {
        let right = self.integer(self.type_of(left), right);
        self.binary(op, left, right)
    }

    /// A comparison with a constant.
    pub fn icmp_with(&mut self, op: IntPredicate, left: Value, right: impl Into<BigInt>) -> Value {
        let right = self.integer(self.type_of(left), right);
        self.icmp(op, left, right)
    }

    /// The bits of a floating-point value.
    pub fn bits(&mut self, value: Value) -> Option<Value> {
        let ty = self.type_of(value);
        let integers = self.integers_like(ty, self.lane_format(ty)?.bits());
        Some(self.cast(CastOp::BitCast, value, integers))
    }

    pub fn lane(&mut self, vector: Value, index: u32) -> Value {
        let index = self.int(TypeId::I32, index.into());
        self.named("lane").extract_element(vector, index)
    }

    /// The struct of type `ty` that holds `members`.
    pub fn structure(&mut self, ty: TypeId, members: &[Value]) -> Value {
        let mut whole = self.undef(ty);
        for (index, &member) in (0..).zip(members) {
            whole = self.insert_value(whole, member, &[index]);
        }
        whole
    }

    /// Calls the intrinsic `stem`, if the target has it for these arguments and this result.
    pub fn intrinsic(&mut self, stem: &str, result: TypeId, arguments: &[Value]) -> Option<Value> {
        let ty = self.cursor.type_of_call(result, arguments);
        let function = self.declare(stem, ty)?;
        Some(self.call(function, arguments))
    }

    /// The declaration of the intrinsic `stem` with the function type `ty`, if the target has that.
    pub fn declare(&mut self, stem: &str, ty: TypeId) -> Option<GlobalId> {
        declare(self.cursor.module, self.target, stem, ty)
    }

    /// Calls an intrinsic whose result has the type of its first argument.
    pub fn math(&mut self, stem: &str, arguments: &[Value]) -> Option<Value> {
        self.intrinsic(stem, self.type_of(*arguments.first()?), arguments)
    }

    /// Whether a call of `stem` on values of the type `ty` has to be expanded.
    pub fn must_expand(&self, stem: &str, ty: TypeId) -> bool {
        self.context.must_expand(self.module, self.target, stem, &[ty])
    }
}

/// The value of type `ty` whose lanes `compute` makes of those of the `arguments`. An argument
/// that is not a vector serves every lane.
pub fn by_lane(
    builder: &mut Builder,
    ty: TypeId,
    arguments: &[Value],
    compute: &dyn Fn(&mut Builder, &[Value]) -> Option<Value>,
) -> Option<Value> {
    if builder.module.scalar_type(ty) == ty {
        return compute(builder, arguments);
    }
    let mut vector = builder.undef(ty);
    for index in 0..builder.lanes_to_write(ty)? {
        let mut lanes = arguments.to_vec();
        for lane in &mut lanes {
            if let Type::Vector { .. } = builder.module[builder.type_of(*lane)] {
                *lane = builder.lane(*lane, index);
            }
        }
        let lane = compute(builder, &lanes)?;
        let index = builder.int(TypeId::I32, index.into());
        vector = builder.insert_element(vector, lane, index);
    }
    Some(vector)
}
