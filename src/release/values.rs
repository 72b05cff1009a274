//! Types and constants.

use super::constructs::{LARGEST_COMMON_ALIGNMENT, WIDEST_COMMON_INT};
use super::feature::Feature;
use super::walk::{Walk, first_time};
use crate::grammar::{Construct, Keyword};
use crate::ir::{
    Align, Constant, ConstantId, ConstantKind, Expr, InRange, Op, Type, TypeBody, TypeId, Value,
};

impl Walk<'_> {
    pub(super) fn type_body(&mut self, body: TypeBody) {
        if let TypeBody::Struct(ty) | TypeBody::Alias(ty) = body {
            self.ty(ty);
        }
    }

    #[inline(always)]
    pub(super) fn ty(&mut self, ty: TypeId) {
        if first_time(&mut self.seen.types[ty], self.round) {
            self.new_type(ty);
        }
    }

    fn new_type(&mut self, ty: TypeId) {
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            self.outermost_type(ty);
            pending.extend(
                self.module
                    .type_parts(ty)
                    .filter(|&part| first_time(&mut self.seen.types[part], self.round)),
            );
        }
    }

    fn outermost_type(&mut self, ty: TypeId) {
        let module = self.module;
        match module[ty] {
            Type::Special(special) => self.note(special),
            Type::Float(float) => self.note(float),
            Type::Int(width) => self.note_if(width > WIDEST_COMMON_INT, Construct::HugeInteger),
            Type::Byte(_) => self.note(Construct::ByteType),
            Type::Pointer { pointee, .. } => {
                self.note_if(pointee.is_none(), Construct::OpaquePointers)
            }
            Type::Array { element, .. } => {
                self.note_if(self.is_scalable(element), Construct::ScalableArray)
            }
            Type::Struct { fields, .. } => self.note_if(
                module[fields].iter().any(|&field| self.is_scalable(field)),
                Construct::ScalableStruct,
            ),
            Type::Vector { element, scalable, .. } => {
                self.note_if(scalable, Keyword::Vscale);
                self.note_if(
                    matches!(module[element], Type::Target { .. }),
                    Construct::TargetTypeVector,
                );
            }
            Type::Target { .. } => self.note(Construct::TargetType),
            Type::Named(_) | Type::Function { .. } => {}
        }
    }

    /// Notes the type of a parameter or a constant.
    pub(super) fn value_type(&mut self, ty: TypeId) {
        let is_opaque =
            matches!(self.module[ty], Type::Named(_)) && self.module.struct_fields(ty).is_none();
        self.note_if(is_opaque, Construct::OpaqueStructValue);
    }

    pub(super) fn is_scalable(&self, ty: TypeId) -> bool {
        matches!(self.module[ty], Type::Vector { scalable: true, .. })
    }

    pub(super) fn alignment(&mut self, align: Option<Align>) {
        self.note_if(
            align.is_some_and(|align| align.bytes() > LARGEST_COMMON_ALIGNMENT),
            Construct::HugeAlignment,
        );
    }

    /// Looks at `value` if it is a constant, or the address of a global.
    #[inline(always)]
    pub(super) fn constant(&mut self, value: Value) {
        match value {
            Value::Constant(constant)
                if first_time(&mut self.seen.constants[constant], self.round) =>
            {
                self.new_constant(constant)
            }
            Value::Global(global) => self.ty(self.module[global].ty()),
            _ => {}
        }
    }

    fn new_constant(&mut self, constant: ConstantId) {
        let mut pending = vec![constant];
        while let Some(constant) = pending.pop() {
            self.outermost_constant(self.module[constant]);
            let literal = self.module.newer_float_literal(constant.into());
            self.note_if(literal.is_some(), Construct::FloatLiterals);
            for operand in self.module.constant_operands(constant) {
                match operand {
                    Value::Constant(part)
                        if first_time(&mut self.seen.constants[part], self.round) =>
                    {
                        pending.push(part)
                    }
                    _ => self.constant(operand),
                }
            }
        }
    }

    fn outermost_constant(&mut self, constant: Constant) {
        self.ty(constant.ty);
        self.value_type(constant.ty);
        match constant.kind {
            ConstantKind::None => self.note(Keyword::None),
            ConstantKind::Poison => self.note(Keyword::Poison),
            ConstantKind::Splat(_) => self.note(Keyword::Splat),
            ConstantKind::DsoLocalEquivalent(function) => {
                self.note(Keyword::DsoLocalEquivalent);
                self.note_if(
                    self.module[function].location > self.here,
                    Construct::ForwardEquivalent,
                );
            }
            ConstantKind::NoCfi(_) => self.note(Keyword::NoCfi),
            ConstantKind::PtrAuth(operands) => {
                self.note(Keyword::Ptrauth);
                self.note_if(self.module[operands].len() > 4, Construct::PtrauthDeactivation);
            }
            ConstantKind::Expr(expr) => self.expression(expr),
            _ => {}
        }
    }

    fn expression(&mut self, expr: Expr) {
        if let Some(opcode) = expr.op.opcode() {
            self.note(Feature::Expression(opcode));
            self.note_each(expr.flags.iter().map(|flag| Feature::Flag(flag, opcode)));
        }
        if let Op::GetElementPtr(source) = expr.op {
            self.ty(source);
            self.note_if(self.is_scalable(source), Construct::ScalableConstantOffset);
        }
        self.note_each(expr.in_range.map(|in_range| match in_range {
            InRange::Operand(_) => Construct::InrangeIndex,
            InRange::Offsets(..) => Construct::InrangeOffsets,
        }));
    }
}
