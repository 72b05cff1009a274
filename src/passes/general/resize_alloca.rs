//! `resize-alloca<function=F;alloca=NAME;count=N>`

use crate::analysis::fold::constant_step;
use crate::analysis::{DataLayout, MemoryCall, TypeLayouts, Uses};
use crate::diagnostic::{Diagnostic, counted};
use crate::edit::{Cursor, find_function};
use crate::grammar::AttributeKind;
use crate::ir::{Argument, Body, GlobalId, HashSet, InstId, Module, Name, Op, View};
use crate::passes::parameters::{Parameters, decimal};
use crate::passes::pass::{Pass, Report};
use crate::release::Origin;

pub(crate) fn build(parameters: &mut Parameters) -> Result<impl Pass + use<>, Diagnostic> {
    let function: String = parameters.required("function")?;
    let name: String = parameters.required("alloca")?;
    let count = parameters.required_with("count", |text| {
        decimal(text)
            .filter(|&count| count > 0)
            .ok_or("expected a decimal number from 1 to 4294967295")
    })?;
    Ok(move |module: &mut Module, report: &mut Report| {
        let function = find_function(module, &function)?;
        let alloca = find_alloca(module, function, &name)?;
        let mut layouts =
            TypeLayouts::new(DataLayout::in_effect(module, Origin::of(module).release)?);
        let mut cursor = Cursor::new(module, function);
        cursor.resize_alloca(alloca, count, &mut layouts);
        let size = cursor.alloca_size(alloca, &mut layouts);
        drop(cursor);
        if let Some(size) = size {
            Bounds { module, body: module.body(function), layouts }.check(alloca, size)?;
        }
        report.count("allocas resized", 1);
        Ok(())
    })
}

fn find_alloca(module: &Module, function: GlobalId, name: &str) -> Result<InstId, Diagnostic> {
    let body = module.body(function);
    let is_alloca = |&inst: &InstId| matches!(body[inst].op, Op::Alloca { .. });
    let spellings = [module.find_symbol(name).map(Name::Text), decimal(name).map(Name::Number)];
    let named = spellings
        .into_iter()
        .flatten()
        .find_map(|name| body.insts().find(|&inst| body[inst].name.name() == Some(name)));
    named.filter(is_alloca).ok_or_else(|| {
        const LISTED: usize = 20;
        let allocas = body
            .insts()
            .filter(is_alloca)
            .filter_map(|alloca| module.value_text(body, alloca.into()));
        let help = match allocas.take(LISTED).collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => "it has no `alloca` at all".to_owned(),
            some => format!("its allocas include {some}"),
        };
        Diagnostic::error(format_args!(
            "`%{name}` is not an `alloca` of `{}`",
            module.global_text(function)
        ))
        .at(named
            .map_or_else(|| module.global_span(function), |inst| module.span(body[inst].location)))
        .help(help)
    })
}

/// Finds the accesses of one function that lie at constant offsets from an `alloca`.
struct Bounds<'a> {
    module: &'a Module,
    body: &'a Body,
    layouts: TypeLayouts,
}

impl Bounds<'_> {
    /// Refuses an access that reaches past the first `size` bytes of `alloca`.
    fn check(&mut self, alloca: InstId, size: u64) -> Result<(), Diagnostic> {
        let Bounds { module, body, .. } = *self;
        let uses = Uses::new(body);
        // An address that a loop advances is followed only as it enters the loop.
        let mut seen = HashSet::default();
        let mut pending = vec![(alloca, 0_i128)];
        while let Some((address, offset)) = pending.pop() {
            for used in uses.of(address.into()) {
                if let Some(step) = self.offset_added_by(used.user) {
                    if seen.insert(used.user) {
                        pending.push((used.user, offset.saturating_add(step)));
                    }
                } else if let Some(length @ 1..) = self.bytes_accessed(used.user, used.operand)
                    && let end = offset.saturating_add(length.into())
                    && end > size.into()
                {
                    let name = module.value_text(body, alloca.into()).unwrap_or_default();
                    let message =
                        format!("cannot resize `{name}` to {}", counted(size as usize, "byte"));
                    return Err(Diagnostic::error(message)
                        .label(
                            module.span(body[used.user].location),
                            format_args!("this needs {end}"),
                        )
                        .label(module.span(body[alloca].location), "allocated here"));
                }
            }
        }
        Ok(())
    }

    /// How far the result of `inst` lies from the address that it is given, if that is a constant.
    fn offset_added_by(&mut self, inst: InstId) -> Option<i128> {
        match self.body.view(inst) {
            View::Phi { .. } | View::Select { .. } => Some(0),
            view => Some(constant_step(self.module, &mut self.layouts, view)?.1),
        }
    }

    /// How many bytes `inst` reads or writes at the address that is its operand `operand`.
    fn bytes_accessed(&mut self, inst: InstId, operand: u32) -> Option<u64> {
        let Bounds { module, body, .. } = *self;
        let operand = operand as usize;
        let ty = if let Some(site) = module.call_site(body, inst) {
            let argument = operand.checked_sub(1)?;
            if let Some(call) = MemoryCall::of(module, body, inst) {
                return module.unsigned_value(call.length);
            }
            let attributes = *module[site.call.argument_attributes].get(argument)?;
            let kinds = [AttributeKind::Byval, AttributeKind::Sret, AttributeKind::Dereferenceable];
            match kinds.into_iter().find_map(|kind| module.attribute(attributes, kind))? {
                Argument::Int(bytes) => return Some(bytes),
                Argument::Type(ty) => ty,
                _ => module.pointee(module.type_of(body, site.arguments[argument]))?,
            }
        } else if body[inst].op.address_operand() == Some(operand) {
            module.accessed_type(body, inst)?
        } else {
            return None;
        };
        self.layouts.get(module, ty)?.store_size()
    }
}
