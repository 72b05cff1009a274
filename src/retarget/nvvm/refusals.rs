//! What NVVM has no form for. libNVVM rejects some of it, and crashes on or miscompiles the rest.

use std::fmt::Display;

use super::passing::is_odd_integer;
use super::spaces;
use crate::analysis::{
    GlobalUsers, Mentions, TypeLayouts, constants_holding, is_interposable, kernels,
    strip_constant_casts, within_cycles,
};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{
    AttributeKind, BinaryOp, CastOp, Flag, FloatType, Linkage, Release, SpecialType,
};
use crate::ir::{
    Attributes, Body, Constant, ConstantKind, GlobalId, GlobalKind, HashSet, IdMap, InstId,
    METADATA_SECTION, Module, Op, Type, TypeId, Value, View, is_structor_list,
};
use crate::retarget::target::Target;

pub const REFUSED_ATTRIBUTES: &[AttributeKind] = &[
    AttributeKind::Inalloca,
    AttributeKind::Naked,
    AttributeKind::ReturnsTwice,
    AttributeKind::Swifterror,
];

pub const REFUSED_KEYS: &[&str] = &["nvvm.blocksareclusters"];

const LARGEST_STACK_ALIGNMENT: u64 = 1 << 23;

pub fn refusal(span: Span, what: impl Display) -> Diagnostic {
    Diagnostic::error(format_args!("NVVM does not support {what}")).with_code("release").at(span)
}

/// Tells why a finding about the `release` that NVVM is based on matters.
pub fn explain(finding: Diagnostic, release: Release) -> Diagnostic {
    if finding.message().contains("NVVM") || !finding.is_error() {
        return finding;
    }
    finding.note(format_args!("NVVM is a subset of LLVM {release}"))
}

/// Whether a global may have this name. One without a name may too.
pub fn is_identifier(name: &[u8]) -> bool {
    name.first().is_none_or(|first| !first.is_ascii_digit())
        && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$'))
}

pub fn refuse_rest(module: &mut Module, target: &mut Target) {
    let module = &*module;
    let mut rules = Rules {
        module,
        layouts: target.layouts(module),
        kernels: kernels(module).into_iter().collect(),
        holds_global: constants_holding(module, |value| value.as_global().is_some()),
    };
    let mut refuse = |span, what: Option<String>| {
        target.findings.extend(what.map(|what| refusal(span, what)));
    };
    for global in module.globals() {
        refuse(module.global_span(global), rules.global(global));
    }
    for (_, body) in module.definitions() {
        for inst in body.insts() {
            if let Some(what) = rules.instruction(body, inst) {
                refuse(module.span(body[inst].location), Some(what));
            }
        }
    }
    let mentions = Mentions::new(module, std::iter::empty());
    for ty in mentions.types.iter() {
        refuse(module.span(mentions.types.place(ty).unwrap_or_default()), rules.ty(ty));
    }
    for constant in mentions.constants.iter() {
        let place = mentions.constants.place(constant).unwrap_or_default();
        if let Some(what) = rules.constant(constant.into()) {
            refuse(module.span(place), Some(what));
        }
    }
    for variable in variables_in_cycles(module) {
        let what = "a variable whose initialiser leads back to it";
        refuse(module.global_span(variable), Some(what.to_owned()));
    }
}

/// Each rule gives the words for what is wrong.
struct Rules<'m> {
    module: &'m Module,
    layouts: TypeLayouts,
    kernels: HashSet<GlobalId>,
    holds_global: IdMap<Constant, bool>,
}

impl Rules<'_> {
    fn global(&mut self, id: GlobalId) -> Option<String> {
        let module = self.module;
        let global = &module[id];
        let name = module.global_name(id);
        if is_structor_list(name) {
            return Some("constructors and destructors of globals".to_owned());
        }
        if module.is_reserved(id)
            || global.section.is_some_and(|it| module[it] == *METADATA_SECTION.as_bytes())
        {
            return None;
        }
        if !is_identifier(name) {
            return Some(format!("the name `{}`, which other modules see", module.global_text(id)));
        }
        if matches!(global.linkage, Linkage::Appending | Linkage::ExternWeak) {
            return Some(format!("the linkage `{}`", global.linkage.name()));
        }
        if global.thread_local.is_some() {
            return Some("thread-local variables".to_owned());
        }
        let what = match &global.kind {
            GlobalKind::Variable(variable) => self.variable(id, variable.initializer)?,
            GlobalKind::Function(function) if function.gc.is_some() => "garbage collectors",
            GlobalKind::Function(_) if global.operands().next().is_some() => {
                "prefix and prologue data"
            }
            GlobalKind::Function(function) => {
                let body = function.body();
                let params = body.params().map(|param| (body[param].ty, body[param].attributes));
                return self.signature(global.value_type(), global.attributes, params);
            }
            GlobalKind::Alias(alias) => {
                let aliasee = strip_constant_casts(module, alias.target).as_global();
                let is_plain = |it: GlobalId| {
                    module[it].is_function_definition() && !self.kernels.contains(&it)
                };
                if !aliasee.is_some_and(is_plain) {
                    "an alias of anything but a function that is not a kernel"
                } else if global.linkage != Linkage::External
                    || aliasee.is_some_and(|it| is_interposable(module, it, false))
                {
                    "an alias that the linker may replace"
                } else {
                    return None;
                }
            }
            GlobalKind::IFunc(_) => "ifuncs",
        };
        Some(what.to_owned())
    }

    fn variable(&self, id: GlobalId, initializer: Option<Value>) -> Option<&'static str> {
        let module = self.module;
        let ty = module[id].value_type();
        let space = module.address_space(module[id].ty())?;
        if space == spaces::LOCAL {
            return Some("a global in the local address space");
        }
        if is_odd_integer(module, ty) && module.int_width(ty) < Some(128) {
            return Some("a variable that is an integer of this width");
        }
        let initializer = initializer?;
        if space == spaces::SHARED && module.constant_kind(initializer) != Some(ConstantKind::Undef)
        {
            return Some("an initialiser for shared memory");
        }
        // libNVVM would write the byte 255, and then load that as if it were 1.
        if ty == TypeId::I1 && module.signed_value(initializer) == Some(-1) {
            return Some("a variable of type `i1` that starts as `true`");
        }
        for part in module.constant_parts(initializer) {
            match part {
                Value::Global(other)
                    if module.address_space(module[other].ty()) == Some(spaces::SHARED) =>
                {
                    return Some("the address of shared memory in an initialiser");
                }
                Value::Constant(_) if !self.is_address_with_offset(part) => {
                    return Some(
                        "an initialiser that computes more than an offset from an address",
                    );
                }
                _ => {}
            }
        }
        None
    }

    fn is_address_with_offset(&self, value: Value) -> bool {
        let module = self.module;
        let Some(ConstantKind::Expr(expr)) = module.constant_kind(value) else { return true };
        let is_number = |value: Value| value.as_constant().is_some_and(|it| !self.holds_global[it]);
        match View::new(expr.op, &module[expr.operands]) {
            View::Cast {
                op: CastOp::BitCast | CastOp::AddrSpaceCast | CastOp::IntToPtr, ..
            } => true,
            View::Cast { op: CastOp::PtrToInt, .. }
                if module.constant_type(value) == TypeId::I64 =>
            {
                true
            }
            View::Binary { op: BinaryOp::Add, right, .. } => is_number(right),
            View::GetElementPtr { indices, .. } => indices.iter().copied().all(is_number),
            _ => is_number(value),
        }
    }

    /// For a function or a call of the type `ty`.
    fn signature(
        &mut self,
        ty: TypeId,
        attributes: Attributes,
        params: impl Iterator<Item = (TypeId, Attributes)>,
    ) -> Option<String> {
        let module = self.module;
        let (result, _, is_variadic) = module.signature(ty)?;
        if is_variadic {
            return Some("forwarding the arguments of a variadic function".to_owned());
        }
        for (mut ty, attributes) in params.chain([(result, attributes)]) {
            let refused =
                REFUSED_ATTRIBUTES.iter().find(|&&it| module.has_attribute(attributes, it));
            let key =
                REFUSED_KEYS.iter().find(|key| module.string_attribute(attributes, key).is_some());
            if let Some(name) = refused.map(|kind| kind.name()).or(key.copied()) {
                return Some(format!("the attribute `{name}`"));
            }
            if module.has_attribute(attributes, AttributeKind::Byval) {
                ty = module.pointee(ty)?;
            }
            if self.layouts.allocation_size(module, ty) == Some(0) {
                return Some("passing a value that has no size".to_owned());
            }
            if holds_odd_integer(module, ty) {
                return Some(
                    "passing an aggregate that holds an integer of an odd width".to_owned(),
                );
            }
        }
        None
    }

    fn instruction(&mut self, body: &Body, inst: InstId) -> Option<String> {
        let module = self.module;
        let (op, ty) = (body[inst].op, body[inst].ty);
        let what = match body.view(inst) {
            View::Invoke { .. } | View::Resume { .. } | View::CatchSwitch { .. } => "exceptions",
            View::IndirectBr { .. } => "`indirectbr`",
            View::Alloca { .. } if body[inst].flags.contains(Flag::Inalloca) => "`inalloca`",
            View::Alloca { .. } => {
                let Op::Alloca { align, .. } = op else { return None };
                (align?.bytes() > LARGEST_STACK_ALIGNMENT)
                    .then_some("an `alloca` with this alignment")?
            }
            View::Load { .. } if has_packed_lanes(module, ty) => {
                "loading a vector whose lanes are not whole bytes"
            }
            View::Call { .. } => return self.call(body, inst),
            view => {
                let &operand = body.operands(inst).first()?;
                return self.operation(view, module.type_of(body, operand), ty);
            }
        };
        Some(what.to_owned())
    }

    fn call(&mut self, body: &Body, inst: InstId) -> Option<String> {
        let module = self.module;
        let site = module.call_site(body, inst)?;
        if !site.call.bundles.is_empty() {
            return Some("operand bundles".to_owned());
        }
        let callee = strip_constant_casts(module, site.callee);
        if callee.as_global().is_some_and(|it| self.kernels.contains(&it)) {
            return Some("calling a kernel".to_owned());
        }
        if callee.as_global().is_some_and(|it| module.is_reserved(it)) {
            return None;
        }
        let types = site.arguments.iter().map(|&argument| module.type_of(body, argument));
        let attributes = module[site.call.argument_attributes].iter().copied();
        self.signature(site.call.ty, site.call.attributes, types.zip(attributes))
    }

    /// For an instruction or a constant expression that makes a `to` of a `from`.
    fn operation(&self, view: View, from: TypeId, to: TypeId) -> Option<String> {
        let module = self.module;
        let lane = |ty| module[module.scalar_type(ty)];
        // Beyond 64 bits, libNVVM has routines for a single `i128` alone.
        let lacks_routine =
            |ty| matches!(lane(ty), Type::Int(65..)) && module[ty] != Type::Int(128);
        let is_supported = match view {
            View::Binary {
                op: BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem,
                left,
                right,
            } => {
                let is_shift = module
                    .big_unsigned_value(right)
                    .is_some_and(|it| it.magnitude().count_ones() == 1);
                let is_folded = is_shift || left.is_constant() && right.is_constant();
                return (lacks_routine(to) && !is_folded)
                    .then(|| "dividing integers of this width".to_owned());
            }
            View::Cast { op: CastOp::AddrSpaceCast, .. } => {
                let is_generic =
                    |ty| matches!(lane(ty), Type::Pointer { space: spaces::GENERIC, .. });
                is_generic(from) || is_generic(to)
            }
            View::Cast {
                op: CastOp::FPToSI | CastOp::FPToUI | CastOp::SIToFP | CastOp::UIToFP,
                ..
            } => {
                let has = |wanted: Type| lane(from) == wanted || lane(to) == wanted;
                let is_wide_half = has(Type::Int(128)) && has(Type::Float(FloatType::Half));
                !lacks_routine(from) && !lacks_routine(to) && !is_wide_half
            }
            _ => true,
        };
        let spell = |ty| module.type_text(ty);
        (!is_supported).then(|| format!("converting `{}` to `{}`", spell(from), spell(to)))
    }

    fn constant(&self, value: Value) -> Option<String> {
        let module = self.module;
        match module.constant_kind(value)? {
            ConstantKind::BlockAddress { .. } => Some("`blockaddress`".to_owned()),
            ConstantKind::Expr(expr) => {
                let operands = &module[expr.operands];
                let from = module.constant_type(*operands.first()?);
                self.operation(View::new(expr.op, operands), from, module.constant_type(value))
            }
            _ => None,
        }
    }

    fn ty(&self, ty: TypeId) -> Option<String> {
        match self.module[ty] {
            Type::Float(FloatType::Fp128 | FloatType::X86Fp80 | FloatType::PpcFp128)
            | Type::Special(SpecialType::X86Mmx) => {
                Some(format!("the type `{}`", self.module.type_text(ty)))
            }
            Type::Pointer { space, .. } if !spaces::ALL.contains(&space) => {
                Some(format!("`addrspace({space})`"))
            }
            _ => None,
        }
    }
}

fn has_packed_lanes(module: &Module, ty: TypeId) -> bool {
    let lane = module.scalar_type(ty);
    lane != ty && module.int_width(lane).is_some_and(|width| !width.is_multiple_of(u8::BITS))
}

fn holds_odd_integer(module: &Module, ty: TypeId) -> bool {
    let mut seen = HashSet::default();
    let mut pending = vec![ty];
    while let Some(ty) = pending.pop() {
        match module[ty] {
            _ if is_odd_integer(module, ty) => return true,
            Type::Array { element, .. } | Type::Vector { element, .. } => pending.push(element),
            _ => {
                let fields = module.struct_fields(ty).map_or(&[][..], |(fields, _)| fields);
                pending.extend(fields.iter().filter(|&&field| seen.insert(field)));
            }
        }
    }
    false
}

/// PTX wants a variable declared before another's initialiser names it.
fn variables_in_cycles(module: &Module) -> Vec<GlobalId> {
    let users = GlobalUsers::new(module);
    let is_variable = |global: &GlobalId| module[*global].variable().is_some();
    let mut edges = Vec::new();
    for variable in module.globals().filter(is_variable) {
        let holders = users.of(variable).iter().copied().filter(is_variable);
        edges.extend(holders.map(|holder| (holder.index(), variable.index())));
    }
    let in_cycle = within_cycles(module.global_id_bound(), &edges);
    module.globals().filter(|global| in_cycle[global.index()]).collect()
}
