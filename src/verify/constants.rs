//! Constants. Each is checked once, and a fault is reported wherever the constant is used.

use super::operations::Operation;
use super::report::Check;
use super::state::Verifier;
use crate::analysis::post_order;
use crate::grammar::{CastOp, Change, SpecialType};
use crate::ir::{
    BlockId, Body, Constant, ConstantId, ConstantKind, GlobalId, HashSet, IdMap, Metadata, Op,
    Type, TypeId, Value,
};

const CODE: &str = "constant";

impl Verifier<'_> {
    /// For each invalid constant, the part of it that is at fault.
    pub(super) fn find_faulty_constants(&self) -> IdMap<Constant, Option<ConstantId>> {
        let module = self.module;
        let mut faulty_parts: IdMap<Constant, Option<ConstantId>> = IdMap::default();
        let mut faulty =
            module.interned().filter(|&it| self.constant_alone(it).is_err()).peekable();
        if faulty.peek().is_none() {
            return faulty_parts;
        }
        for constant in faulty {
            faulty_parts[constant] = Some(constant);
        }
        let parts = |constant| {
            let operands = module.constant_operands(constant);
            operands.filter(|&it| self.constant_exists(it).is_ok()).filter_map(Value::as_constant)
        };
        post_order(module.interned(), parts, |constant, _| {
            let inner = parts(constant).find_map(|part| faulty_parts[part]);
            faulty_parts[constant] = inner.or(faulty_parts[constant]);
        });
        faulty_parts
    }

    /// Checks a constant or a global that is used as anything but a callee.
    pub(super) fn constant(&self, value: Value) -> Check {
        self.constant_exists(value)?;
        self.ordinary_operand(value)
    }

    /// As [`constant`](Self::constant), for any operand that is known to exist.
    #[inline(always)]
    pub(super) fn ordinary_operand(&self, value: Value) -> Check {
        match value {
            Value::Constant(constant) => {
                self.faulty_constants[constant].map_or(Ok(()), |part| self.constant_alone(part))
            }
            Value::Global(global) => self.addressable(global),
            _ => Ok(()),
        }
    }

    /// The rules for `id`, whatever is wrong deeper inside it.
    fn constant_alone(&self, id: ConstantId) -> Check {
        use ConstantKind as Kind;
        let module = self.module;
        let Constant { ty, kind } = module[id];
        self.valid_type(ty)?;
        for operand in module.constant_operands(id) {
            self.constant_exists(operand)?;
            if let Value::Global(global) = operand {
                self.addressable(global)?;
            }
        }
        let suits = match kind {
            Kind::Int(_) | Kind::WideInt(_) => module.literal_width(ty).is_some(),
            Kind::Float { .. } | Kind::WideFloat(_) => matches!(module[ty], Type::Float(_)),
            Kind::Null => self.is_pointer(ty),
            Kind::None => ty == TypeId::TOKEN,
            Kind::Undef | Kind::Poison => self.is_first_class(ty) && ty != TypeId::LABEL,
            Kind::Zero => {
                use SpecialType::{Label, Metadata};
                self.is_first_class(ty)
                    && !self.types[ty].never_zero
                    && !matches!(module[ty], Type::Special(Label | Metadata))
            }
            Kind::Bytes(bytes) => {
                matches!(module[ty], Type::Array { element, length }
                    if module.literal_width(element) == Some(8) && length == module[bytes].len() as u64)
            }
            Kind::Aggregate(elements) => {
                module.is_filled_by(ty, module[elements].iter().map(|&it| module.constant_type(it)))
            }
            Kind::Splat(lane) => {
                self.shape(ty).lanes.is_some()
                    && module.scalar_type(ty) == module.constant_type(lane)
            }
            Kind::BlockAddress { function, block } => {
                let is_entry = self.addressed_body(function, block)?.entry() == Some(block);
                ensure!(!is_entry, at = "blockaddress", "an entry block has no address");
                self.is_pointer(ty)
            }
            Kind::BlockName { .. } => false,
            Kind::DsoLocalEquivalent(global) => {
                ensure!(
                    module.signature(module[global].value_type()).is_some(),
                    at = "dso_local_equivalent",
                    "`dso_local_equivalent` takes a function, which {} is not",
                    self.global(global)
                );
                ty == module[global].ty()
            }
            Kind::NoCfi(global) => ty == module[global].ty(),
            Kind::PtrAuth(operands) => self.signed_pointer(&module[operands])? == ty,
            Kind::Expr(expr) => {
                let operands = &module[expr.operands];
                let body = &self.no_body;
                let it = &Operation { op: expr.op, flags: expr.flags, result: ty, operands, body };
                return self.pure_operation(it).and_then(|()| self.flags(it));
            }
            Kind::InlineAsm(_) => {
                return Err(fault!(at = "asm", "inline assembly can only be called"));
            }
        };
        ensure!(suits, "this constant cannot have type {}", self.ty(ty));
        Ok(())
    }

    /// The body that holds the block of a `blockaddress`.
    pub(super) fn addressed_body(&self, function: GlobalId, block: BlockId) -> Check<&Body> {
        let body = self.module[function].function().map(|function| function.body());
        body.filter(|body| body.has_block(block)).ok_or_else(|| {
            fault!(at = "blockaddress", "this block of {} has been removed", self.global(function))
        })
    }

    /// The type of a `ptrauth` constant.
    fn signed_pointer(&self, operands: &[Value]) -> Check<TypeId> {
        const PARTS: [(&str, Option<TypeId>); 5] = [
            ("base", None),
            ("key", Some(TypeId::I32)),
            ("discriminator", Some(TypeId::I64)),
            ("address discriminator", None),
            ("deactivation symbol", None),
        ];
        ensure!((2..=PARTS.len()).contains(&operands.len()), "`ptrauth` takes 2 to 5 operands");
        for (&operand, (part, integer)) in operands.iter().zip(PARTS) {
            let ty = self.module.constant_type(operand);
            ensure!(
                integer.map_or(self.is_pointer(ty), |it| ty == it && self.is_int_constant(operand)),
                at = "ptrauth",
                "the {part} of `ptrauth` must be {}",
                integer.map_or("a pointer".to_owned(), |it| format!("an {} literal", self.ty(it)))
            );
        }
        Ok(self.module.constant_type(operands[0]))
    }

    /// Whether LLVM may read a valid constant as all zeros.
    pub(super) fn may_be_zero(&self, value: Value) -> bool {
        let mut pending = vec![value];
        while let Some(value) = pending.pop() {
            match self.module.constant_kind(value) {
                Some(ConstantKind::Aggregate(elements)) => pending.extend(&self.module[elements]),
                Some(ConstantKind::Splat(lane)) => pending.push(lane),
                Some(ConstantKind::Bytes(bytes))
                    if self.module[bytes].iter().all(|&it| it == 0) => {}
                Some(ConstantKind::Int(0) | ConstantKind::Zero | ConstantKind::Null) => {}
                Some(ConstantKind::Float { bits: 0, .. } | ConstantKind::WideFloat([0, 0])) => {}
                Some(ConstantKind::Expr(_)) => {}
                _ => return false,
            }
        }
        true
    }

    /// Fails unless `value` is a constant or a global of this module.
    #[inline(always)]
    pub(super) fn constant_exists(&self, value: Value) -> Check {
        let module = self.module;
        let (index, bound) = match value {
            Value::Global(global) => (global.index(), module.global_id_bound()),
            Value::Constant(constant) => (constant.index(), module.interned::<Constant>().len()),
            _ => return Err(fault!("a local value stands where only a constant may")),
        };
        ensure!(index < bound, "an operand belongs to another module");
        if let Value::Global(global) = value {
            ensure!(
                module.has_global(global),
                at = module.global_text(global),
                "{} is used, but has been removed",
                self.global(global)
            );
        }
        Ok(())
    }

    /// Whether `value` is an integer, or an expression that LLVM may fold into one.
    pub(super) fn is_int_constant(&self, value: Value) -> bool {
        let Value::Constant(constant) = value else {
            return false;
        };
        match self.module[constant].kind {
            ConstantKind::Int(_) | ConstantKind::WideInt(_) => true,
            ConstantKind::Zero => self.is_int(self.module[constant].ty),
            ConstantKind::Expr(_) => self.is_int(self.module[constant].ty) && self.folds(constant),
            _ => false,
        }
    }

    /// Whether LLVM may fold an expression as it reads it. It knows neither addresses nor sizes then.
    fn folds(&self, expression: ConstantId) -> bool {
        let mut pending = vec![expression];
        let mut seen = HashSet::default();
        while let Some(constant) = pending.pop() {
            let folds = match self.module[constant].kind {
                ConstantKind::Expr(expr) => match expr.op {
                    Op::GetElementPtr(_) => {
                        self.module[expr.operands].iter().skip(1).all(|&it| self.may_be_zero(it))
                    }
                    Op::Cast(CastOp::IntToPtr) => self.permits(Change::FoldedPointerCasts),
                    _ => true,
                },
                _ => true,
            };
            if !folds {
                return false;
            }
            for operand in self.module.constant_operands(constant) {
                match operand {
                    Value::Constant(part) if seen.insert(part) => pending.push(part),
                    Value::Constant(_) => {}
                    _ => return false,
                }
            }
        }
        true
    }

    /// Whether LLVM may read two values of one type as the same. It folds some expressions.
    pub(super) fn may_equal(&self, left: Value, right: Value) -> bool {
        let module = self.module;
        if left == right || !left.is_constant() || !right.is_constant() {
            return left == right;
        }
        self.is_same(Metadata::Value(left), Metadata::Value(right))
            || module.has_expression(left)
            || module.has_expression(right)
    }
}
