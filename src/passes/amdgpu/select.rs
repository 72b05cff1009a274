//! `select-accelerator-code`: keeps the kernels and what they need.

use super::is_kernel;
use crate::analysis::live_globals;
use crate::diagnostic::Diagnostics;
use crate::edit;
use crate::ir::Module;
use crate::passes::Report;

pub fn run(module: &mut Module, report: &mut Report) -> Result<(), Diagnostics> {
    let definitions = module.definitions().map(|(function, _)| function);
    let kernels: Vec<_> = definitions.filter(|&function| is_kernel(module, function)).collect();
    report.count("kernels found", kernels.len());

    let used_lists = ["llvm.used", "llvm.compiler.used"].map(|name| module.find_global(name));
    let live = live_globals(module, kernels.into_iter().chain(used_lists.into_iter().flatten()));
    let dead: Vec<_> = module.globals().filter(|&global| !live[global]).collect();
    let functions = dead.iter().filter(|&&global| module[global].function().is_some()).count();
    report.count("functions removed", functions);
    report.count("other globals removed", dead.len() - functions);

    edit::remove_globals(module, dead);
    edit::remove_empty_comdats(module);
    Ok(())
}
