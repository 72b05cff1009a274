//! The header of a function: its type, its calling convention and its attributes.

use super::attributes::{Place, Signature};
use super::report::Check;
use super::state::Verifier;
use crate::grammar::AttributeKind::*;
use crate::grammar::CallingConvention::{self, *};
use crate::grammar::{Change, SpecialType};
use crate::ir::{Argument, Convention, Function, GlobalId, Type, TypeId};

const CODE: &str = "global";

/// The conventions of functions that the hardware or the runtime starts.
pub(super) const ENTRY_POINTS: &[CallingConvention] = &[
    AmdgpuKernel,
    SpirKernel,
    AmdgpuCsChain,
    AmdgpuCsChainPreserve,
    AmdgpuVs,
    AmdgpuHs,
    AmdgpuGs,
    AmdgpuPs,
    AmdgpuCs,
];

/// The first of `candidates` that `convention` is.
pub(super) fn among(
    convention: Convention,
    candidates: &[CallingConvention],
) -> Option<&'static str> {
    candidates.iter().find(|&&named| convention.is(named)).map(|named| named.name())
}

impl Verifier<'_> {
    pub(super) fn function_header(&self, id: GlobalId, function: &Function) -> Check {
        let module = self.module;
        let body = function.body();
        let global = &module[id];
        let name = || self.global(id);
        let Some((result, types, variadic)) = module.signature(global.value_type()) else {
            return Err(fault!("{} cannot have type {}", name(), self.ty(global.value_type())));
        };
        let params: Vec<_> = body.params().map(|it| (body[it].ty, body[it].attributes)).collect();
        ensure!(
            params.iter().map(|(ty, _)| ty).eq(types),
            "the parameters of {} are not those of its type {}",
            name(),
            self.ty(global.value_type())
        );
        if global.is_declaration() {
            ensure!(
                function.personality.is_none(),
                at = "personality",
                "only a function with a body can have a `personality`"
            );
        }
        let signature = &Signature {
            result: (result, function.result_attributes),
            params: &params,
            function: global.attributes,
        };
        if self.is_reserved(id) {
            // LLVM replaces the old form with an alignment operand, and any body goes with it.
            let is_replaced = types.len() == 5
                && matches!(self.intrinsic_name(id), Some("memcpy" | "memmove" | "memset"));
            ensure!(
                global.is_declaration() || is_replaced,
                at = module.global_text(id),
                "{} cannot have a body: names that begin with `llvm.` are for intrinsics",
                name()
            );
            self.declared_signature(id)?;
        } else {
            self.ordinary_signature(signature)?;
        }
        self.convention(function.convention, signature, variadic)?;
        self.own_attributes(id, signature)?;
        self.modular_format(id, types.len() + usize::from(variadic))
    }

    /// What only an intrinsic may take or return.
    pub(super) fn ordinary_signature(&self, signature: &Signature) -> Check {
        for &(ty, attributes) in signature.params.iter().chain([&signature.result]) {
            use SpecialType::{Metadata, Token, X86Amx};
            let reserved = matches!(self.module[ty], Type::Special(Metadata | Token | X86Amx));
            ensure!(
                !reserved,
                at = self.module.type_text(ty),
                "only an intrinsic can take or return {}",
                self.ty(ty)
            );
            ensure!(
                !self.attributes[attributes].has(Immarg),
                at = "immarg",
                "only a parameter of an intrinsic can be `immarg`"
            );
        }
        Ok(())
    }

    fn own_attributes(&self, id: GlobalId, signature: &Signature) -> Check {
        let kinds = self.attributes[signature.function];
        ensure!(!kinds.has(Builtin), at = "builtin", "only a call can be `builtin`");
        if self.may_be_intrinsic(id) {
            // LLVM reads the attributes of an intrinsic, and then puts its own in their place.
            self.placed(signature.result.1, Place::Result)?;
            self.placed(signature.function, Place::Function)?;
            let mut params = signature.params.iter();
            return params.try_for_each(|&(_, list)| self.placed(list, Place::Parameter));
        }
        self.signature_attributes(signature)?;
        ensure!(
            !kinds.has(Jumptable) || self.module[id].unnamed_addr.is_some(),
            at = "jumptable",
            "a `jumptable` function must be `unnamed_addr`"
        );
        if self.module.string_attribute(signature.function, "aarch64_zt0_undef").is_some() {
            self.enforce(
                Change::CallOnlyZt0,
                fault!("only a call can be `\"aarch64_zt0_undef\"`"),
            )?;
        }
        self.zeroed_variant(id)?;

        let any_param = |kind| signature.params.iter().any(|it| self.attributes[it.1].has(kind));
        ensure!(
            !any_param(Elementtype),
            at = "elementtype",
            "only an argument of a call can have an `elementtype`"
        );
        ensure!(
            !any_param(Sret) || signature.result.0 == TypeId::VOID,
            at = "sret",
            "a function with an `sret` parameter must return `void`"
        );
        Ok(())
    }

    /// `"modular-format"` has a kind, the numbers of the format string and of the first argument
    /// for it, and two names. Those numbers count from 1 and can be at most `last`.
    fn modular_format(&self, id: GlobalId, last: usize) -> Check {
        const KEY: &str = "modular-format";
        let Some(value) = self.module.string_attribute(self.module[id].attributes, KEY) else {
            return Ok(());
        };
        let value = String::from_utf8_lossy(value);
        let [_, format, first, function, name, ..] = Vec::from_iter(value.split(','))[..] else {
            return Ok(());
        };
        let is_parameter = |number: &str| number.parse().is_ok_and(|it| (1..=last).contains(&it));
        if !(is_parameter(first) || first == "0" && self.permits(Change::CheckedFormatString)) {
            let fault = fault!(
                "`\"{KEY}\"` names `{first}` as its first argument, which is not a parameter"
            );
            self.enforce(Change::CheckedModularFormat, fault)?;
        }
        if !is_parameter(format) || function.is_empty() || name.is_empty() {
            let fault = fault!("`\"{KEY}\"` needs a parameter as its format string, and two names");
            self.enforce(Change::CheckedFormatString, fault)?;
        }
        Ok(())
    }

    /// Checks the function that `"alloc-variant-zeroed"` names, if the module has it.
    fn zeroed_variant(&self, id: GlobalId) -> Check {
        let module = self.module;
        let name = module.string_attribute(module[id].attributes, "alloc-variant-zeroed");
        let Some(variant) = name.and_then(|name| module.find_global(name)) else {
            return Ok(());
        };
        let family = |function: GlobalId| {
            module.string_attribute(module[function].attributes, "alloc-family")
        };
        let zeroes = match module.attribute(module[variant].attributes, Allockind) {
            Some(Argument::String(kinds)) => {
                module[kinds].split(|&byte| byte == b',').any(|kind| kind == b"zeroed")
            }
            _ => false,
        };
        let is_alike = module[variant].value_type() == module[id].value_type()
            && (family(id).is_none() || family(id) == family(variant));
        if zeroes && is_alike {
            let convention =
                |function: GlobalId| module[function].function().map(|it| it.convention.number());
            ensure!(
                convention(id) == convention(variant)
                    || self.waives(Change::ZeroedVariantConvention),
                "{} must have the calling convention of {}",
                self.global(variant),
                self.global(id)
            );
            return Ok(());
        }
        let fault = fault!(
            "{} must have the type and the `\"alloc-family\"` of {}, and be `zeroed`",
            self.global(variant),
            self.global(id)
        );
        self.enforce(Change::CheckedZeroedVariant, fault)
    }

    fn convention(&self, convention: Convention, signature: &Signature, variadic: bool) -> Check {
        if convention.number() == 0 {
            return Ok(());
        }
        let kinds = || signature.params.iter().map(|&(_, list)| self.attributes[list]);
        let fixed = [Fastcc, Coldcc, IntelOclBicc, PtxKernel, PtxDevice, AmdgpuGfxWholeWave];
        let entry_point = among(convention, ENTRY_POINTS);
        if let Some(name) = among(convention, &fixed).or(entry_point) {
            ensure!(!variadic, at = "...", "a function with `{name}` cannot be variadic");
        }
        if let Some(name) =
            among(convention, &[AmdgpuKernel, SpirKernel, AmdgpuCsChain, AmdgpuCsChainPreserve])
        {
            ensure!(
                signature.result.0 == TypeId::VOID || self.waives(Change::VoidKernel),
                at = name,
                "a function with `{name}` must return `void`"
            );
        }
        if let Some(name) = entry_point {
            let refused: &[_] = if convention.is(SpirKernel) {
                &[Sret]
            } else {
                &[Sret, Byval, Preallocated, Inalloca]
            };
            for &kind in refused {
                let rule =
                    if kind == Sret { Change::VoidKernel } else { Change::KernelStackParameters };
                ensure!(
                    !kinds().any(|kinds| kinds.has(kind)) || self.waives(rule),
                    at = kind.name(),
                    "a parameter of a function with `{name}` cannot be `{}`",
                    kind.name()
                );
            }
            let stack = Some(self.layout.alloca_space());
            let mut params = signature.params.iter().zip(kinds());
            let on_stack = params.any(|(&(ty, _), kinds)| {
                kinds.has(Byref) && self.module.address_space(ty) == stack
            });
            ensure!(
                !on_stack || convention.is(SpirKernel),
                at = "byref",
                "a `byref` parameter of a function with `{name}` cannot point into the stack"
            );
        }
        ensure!(
            !convention.is(X86Intrcc)
                || kinds().next().is_none_or(|first| first.has(Byval))
                || self.waives(Change::InterruptFrame),
            at = "x86_intrcc",
            "the first parameter of a function with `x86_intrcc` must be `byval`"
        );
        ensure!(
            !convention.is(AmdgpuGfxWholeWave)
                || signature.params.first().is_some_and(|first| first.0 == TypeId::I1),
            "the first parameter of a function with `amdgpu_gfx_whole_wave` must be an `i1`"
        );
        Ok(())
    }
}
