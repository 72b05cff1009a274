//! `resize-alloca<function=F;alloca=NAME;count=N>`

use crate::analysis::{DataLayout, TypeLayouts};
use crate::diagnostic::Diagnostic;
use crate::edit::{Cursor, find_function};
use crate::ir::{GlobalId, InstId, Module, Name, Op};
use crate::passes::parameters::decimal;
use crate::passes::{Parameters, Pass, Report};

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
        let mut layouts = TypeLayouts::new(DataLayout::checked(module)?);
        Cursor::new(module, function).resize_alloca(alloca, count, &mut layouts);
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
            "`%{name}` is no `alloca` of `{}`",
            module.global_text(function)
        ))
        .at(named
            .map_or_else(|| module.global_span(function), |inst| module.span(body[inst].location)))
        .help(help)
    })
}
