//! `set-target<triple=T;datalayout=D>`

use super::check_request;
use crate::analysis::DataLayout;
use crate::diagnostic::Diagnostic;
use crate::ir::{Directive, Module};
use crate::passes::{Parameters, Pass, Report};

pub(crate) fn build(parameters: &mut Parameters) -> Result<impl Pass + use<>, Diagnostic> {
    let triple: Option<String> = parameters.optional("triple")?;
    let layout = parameters.optional_with("datalayout", |text| {
        DataLayout::parse(text.as_bytes()).map(|_| text.to_owned())
    })?;
    if triple.is_none() && layout.is_none() {
        return Err(Diagnostic::error("`set-target` needs `triple`, `datalayout` or both"));
    }
    Ok(move |module: &mut Module, report: &mut Report| {
        if let Some(triple) = &triple {
            module.triple = with_text(module, module.triple, triple);
            report.count("triples set", 1);
        }
        if let Some(layout) = &layout {
            module.data_layout = with_text(module, module.data_layout, layout);
            report.count("data layouts set", 1);
            check_request(module)?;
        }
        Ok(())
    })
}

/// The directive with another string and its old comments; none for the empty string.
fn with_text(module: &mut Module, old: Option<Directive>, text: &str) -> Option<Directive> {
    let text = module.symbol(text);
    (!text.is_empty()).then(|| Directive { text, ..old.unwrap_or(Directive::new(text)) })
}
