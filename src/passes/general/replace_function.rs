//! `replace-function<from=F;to=G>`

use crate::demangle::looks_demangled;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::edit::{
    declare_like, find_callee, globals_named, preserving_use_orders, replace_function,
};
use crate::ir::Module;
use crate::passes::parameters::Parameters;
use crate::passes::pass::{Pass, Report};

pub(crate) struct ReplaceFunction {
    from: String,
    to: String,
}

pub(crate) fn build(parameters: &mut Parameters) -> Result<ReplaceFunction, Diagnostic> {
    let name = |text: &str| match text {
        "" => Err("expected the name of a function"),
        _ => Ok(text.to_owned()),
    };
    let from = parameters.required_with("from", name)?;
    Ok(ReplaceFunction { from, to: parameters.required_with("to", name)? })
}

impl Pass for ReplaceFunction {
    fn run(&self, module: &mut Module, report: &mut Report) -> Result<(), Diagnostics> {
        let old = find_callee(module, &self.from)?;
        // A demangled name cannot be declared, since no linker would find it.
        let new = if looks_demangled(&self.to) || !globals_named(module, &self.to).is_empty() {
            find_callee(module, &self.to)?
        } else {
            report.count("functions declared", 1);
            declare_like(module, old, &self.to)
        };
        if old == new {
            return Ok(());
        }
        preserving_use_orders(module, |module| replace_function(module, old, new))?;
        report.count("functions replaced", 1);
        // Either may be an intrinsic, whose calls have rules of their own.
        report.verify_at_end();
        Ok(())
    }
}
