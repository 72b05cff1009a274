//! What can be done with a value of each type, and the rules for types themselves.

use std::fmt::Display;

use super::facts::{Scalar, Shape, TypeFacts};
use super::report::{Check, Fault, Report};
use super::state::Verifier;
use crate::analysis::post_order;
use crate::grammar::{Change, SpecialType};
use crate::ir::{
    HIGHEST_ADDRESS_SPACE, IdMap, Module, Name, Role, Type, TypeBody, TypeId, WIDEST_BYTE,
    WIDEST_INT,
};

const CODE: &str = "type";

/// The facts about every type of `module`.
pub(super) fn facts(module: &Module) -> IdMap<Type, TypeFacts> {
    let mut facts: IdMap<Type, TypeFacts> = IdMap::default();
    let members = |ty| members(module, ty).iter().copied();
    post_order(module.interned(), members, |ty, recursive| {
        let any = |test: fn(TypeFacts) -> bool| members(ty).any(|member| test(facts[member]));
        let mut own = TypeFacts {
            sized: !any(|member| !member.sized),
            scalable: any(|member| member.scalable),
            never_global: any(|member| member.never_global),
            never_local: any(|member| member.never_local),
            recursive,
            ..TypeFacts::default()
        };
        match module[ty] {
            Type::Special(special) => {
                own.sized = matches!(special, SpecialType::X86Mmx | SpecialType::X86Amx);
            }
            Type::Function { .. } => own.sized = false,
            Type::Vector { scalable, .. } => own.scalable = scalable,
            Type::Named(_) | Type::Struct { .. } => {
                let fields = module.struct_fields(ty);
                let is_tuple = |(fields, _): (&[TypeId], _)| {
                    fields.iter().all(|&field| field == fields[0])
                        && module.struct_fields(fields[0]).is_none()
                };
                own.sized &= fields.is_some_and(|fields| !own.scalable || is_tuple(fields));
            }
            Type::Target { name, .. } => own = target_facts(&module[name]),
            _ => {}
        }
        facts[ty] = TypeFacts { shape: Shape::of(module, ty), ..own };
    });
    let parts = |ty| module.type_parts(ty);
    post_order(module.interned(), parts, |ty, _| {
        let own = well_formed(module, ty).is_err().then_some(ty);
        facts[ty].malformed = own.or_else(|| parts(ty).find_map(|part| facts[part].malformed));
    });
    facts
}

/// Adds advice to the `fault` of a pointer that has the wrong pointee.
pub(super) fn pointee_advice(fault: Fault) -> Fault {
    let first = Change::OnlyOpaquePointers.releases().first;
    fault.help(format_args!(
        "LLVM {first} and later read every `T*` as `ptr`, and so does `--llvm {first}`"
    ))
}

/// The types that a value of type `ty` holds.
fn members(module: &Module, ty: TypeId) -> &[TypeId] {
    match &module[ty] {
        Type::Array { element, .. } => std::slice::from_ref(element),
        _ => module.struct_fields(ty).map_or(&[], |(fields, _)| fields),
    }
}

/// LLVM knows some target types by name. Of the others it knows nothing, not even a size.
fn target_facts(name: &[u8]) -> TypeFacts {
    // Whether a global variable may have the type, whether the stack may, and whether it has a zero.
    let (global, local, zero) = match name {
        b"spirv.IntegralConstant" | b"spirv.Literal" => (true, false, true),
        _ if name.starts_with(b"spirv.") => (true, true, true),
        _ if name.starts_with(b"dx.") => (true, true, false),
        b"aarch64.svcount" | b"riscv.vector.tuple" => (false, true, true),
        b"wasm.externref" | b"wasm.funcref" => (true, true, true),
        b"amdgcn.named.barrier" => (true, false, false),
        b"llvm.test.vectorelement" => (false, true, false),
        _ => (false, false, false),
    };
    TypeFacts {
        sized: global || local,
        scalable: local && zero && !global,
        never_global: !global,
        never_local: !local,
        never_zero: !zero,
        ..TypeFacts::default()
    }
}

/// The rules for `ty` alone, whatever is inside its parts.
fn well_formed(module: &Module, ty: TypeId) -> Check {
    let role = |role: Role, part: TypeId| {
        ensure!(role.admits(module[part]), "{} `{}`", role.refusal(), module.type_text(part));
        Ok(())
    };
    match module[ty] {
        Type::Int(width) => {
            ensure!((1..=WIDEST_INT).contains(&width), "an integer cannot have {width} bits")
        }
        Type::Byte(width) => {
            ensure!((1..=WIDEST_BYTE).contains(&width), "a byte type cannot have {width} bits")
        }
        Type::Pointer { pointee, .. } => {
            let space = module.address_space(ty).unwrap_or(0);
            ensure!(space <= HIGHEST_ADDRESS_SPACE, "an address space must fit in 24 bits");
            pointee.map_or(Ok(()), |pointee| role(Role::Pointee, pointee))?;
        }
        Type::Array { element, .. } => role(Role::ArrayElement, element)?,
        Type::Struct { fields, .. } => {
            module[fields].iter().try_for_each(|&it| role(Role::Field, it))?
        }
        Type::Function { result, params, .. } => {
            role(Role::Result, result)?;
            module[params].iter().try_for_each(|&it| role(Role::Parameter, it))?;
        }
        Type::Named(name) => {
            let text = || module.name_text(b'%', name);
            let defined = module.type_definitions.contains_key(&name);
            ensure!(defined, at = text(), "the type `{}` is not defined", text());
        }
        Type::Vector { element, length, .. } => {
            ensure!(length > 0, "a vector cannot be empty");
            let allowed = match module[element] {
                Type::Int(_) | Type::Byte(_) | Type::Float(_) | Type::Pointer { .. } => true,
                Type::Target { name, .. } => module[name] == *b"llvm.test.vectorelement",
                _ => false,
            };
            let element = || module.type_text(element);
            ensure!(allowed, "a vector cannot hold `{}`", element());
        }
        Type::Target { name, types, numbers } => {
            let (wanted, described) = match &module[name] {
                b"riscv.vector.tuple" => ((1, 1), "one type and one number"),
                b"amdgcn.named.barrier" => ((0, 1), "one number"),
                b"aarch64.svcount" => ((0, 0), "no parameters"),
                _ => return Ok(()),
            };
            ensure!(
                (module[types].len(), module[numbers].len()) == wanted,
                at = "target",
                "the target type `{}` takes {described}",
                module[name].escape_ascii()
            );
        }
        _ => {}
    }
    Ok(())
}

impl Verifier<'_> {
    pub(super) fn check_type_definitions(&self, report: &mut Report) {
        for (&name, definition) in self.module.type_definitions.iter() {
            if let TypeBody::Struct(ty) | TypeBody::Alias(ty) = definition.body {
                report.add(definition.location, self.type_definition(name, ty));
            }
        }
    }

    fn type_definition(&self, name: Name, body: TypeId) -> Check {
        self.valid_type(body)?;
        let closes_cycle = |&ty: &TypeId| self.types[ty].recursive;
        if members(self.module, body).iter().any(closes_cycle)
            && !self.waives(Change::FiniteStructs)
        {
            let name = self.module.name_text(b'%', name);
            let fault = fault!(at = &name, "`{name}` holds a type that holds itself");
            return Err(fault.help("hold a pointer to it instead"));
        }
        Ok(())
    }

    /// Fails if `ty` spells a type that is invalid anywhere.
    #[inline(always)]
    pub(super) fn valid_type(&self, ty: TypeId) -> Check {
        let malformed = self.types[ty].malformed;
        malformed.map_or(Ok(()), |part| well_formed(self.module, part))
    }

    /// Fails if `ty` has no size. `action` completes "cannot ...".
    #[inline(always)]
    pub(super) fn sized(&self, ty: TypeId, action: impl Display) -> Check {
        ensure!(
            self.types[ty].sized,
            at = self.module.type_text(ty),
            "cannot {action} {}, which has no size",
            self.ty(ty)
        );
        Ok(())
    }

    #[inline(always)]
    pub(super) fn shape(&self, ty: TypeId) -> Shape {
        self.types[ty].shape
    }

    pub(super) fn scalar_bits(&self, scalar: Scalar) -> u32 {
        match scalar {
            Scalar::Int(width) | Scalar::Byte(width) | Scalar::Float(width) => width,
            Scalar::Pointer(space) => self.layout.pointer_bits(space),
            Scalar::Other => 0,
        }
    }

    pub(super) fn allocation_size(&self, ty: TypeId) -> Option<u64> {
        self.type_layouts.lock().ok()?.allocation_size(self.module, ty)
    }

    pub(super) fn alignment(&self, ty: TypeId) -> Option<u64> {
        Some(self.type_layouts.lock().ok()?.get(self.module, ty)?.alignment().bytes())
    }

    /// Adds advice to the `fault` of two types that differ, if only their pointees do.
    pub(super) fn mismatch(&self, fault: Fault, left: TypeId, right: TypeId) -> Fault {
        if self.module.differ_only_in_pointees(left, right) { pointee_advice(fault) } else { fault }
    }

    pub(super) fn is_int(&self, ty: TypeId) -> bool {
        matches!(self.module[ty], Type::Int(_))
    }

    pub(super) fn is_pointer(&self, ty: TypeId) -> bool {
        matches!(self.module[ty], Type::Pointer { .. })
    }

    /// Whether a value can have this type.
    pub(super) fn is_first_class(&self, ty: TypeId) -> bool {
        ty != TypeId::VOID && !matches!(self.module[ty], Type::Function { .. })
    }

    /// Whether `pointer` is opaque or points to `ty`.
    pub(super) fn may_point_to(&self, pointer: TypeId, ty: TypeId) -> bool {
        let pointee = self.module.pointee(pointer);
        pointee.is_none_or(|pointee| pointee == ty)
    }

    /// Whether fast-math flags and `nofpclass` suit this type.
    pub(super) fn is_floating(&self, mut ty: TypeId) -> bool {
        if let Type::Struct { fields, .. } = self.module[ty] {
            let fields = &self.module[fields];
            return !fields.is_empty()
                && fields.iter().all(|&field| field == fields[0])
                && self.shape(fields[0]).is_float();
        }
        while let Type::Array { element, .. } = self.module[ty] {
            ty = element;
        }
        self.shape(ty).is_float()
    }

    /// A type in backquotes for a message, cut short if it is very long.
    pub(super) fn ty(&self, ty: TypeId) -> String {
        const LONGEST: usize = 160;
        let mut text = self.module.type_text(ty);
        if text.len() > LONGEST {
            text.replace_range(LONGEST.., "...");
        }
        format!("`{text}`")
    }
}
