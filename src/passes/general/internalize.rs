//! `internalize<keep=GLOB;keep=...>`

use crate::diagnostic::Diagnostic;
use crate::ir::Module;
use crate::passes::{Parameters, Pass, Report};
use crate::{Glob, edit};

pub(crate) fn build(parameters: &mut Parameters) -> Result<impl Pass + use<>, Diagnostic> {
    let keep: Vec<Glob> = parameters.repeated("keep")?;
    Ok(move |module: &mut Module, report: &mut Report| {
        let count = edit::internalize(module, |module, global| {
            !module[global].is_local()
                && keep.iter().any(|glob| glob.matches(module.global_name(global)))
        });
        report.count("globals internalized", count);
        Ok(())
    })
}
