//! `retarget<to=N>` and `retarget<to=nvvm>`

use crate::diagnostic::Diagnostic;
use crate::ir::Module;
use crate::passes::{Parameters, Pass, Report};
use crate::retarget::{Destination, rewrite};

pub(crate) fn build(parameters: &mut Parameters) -> Result<impl Pass + use<>, Diagnostic> {
    let to = parameters.required_with("to", str::parse::<Destination>)?;
    Ok(move |module: &mut Module, report: &mut Report| {
        for finding in rewrite(module, to.release(), to.consumer())? {
            if finding.is_error() {
                report.verify_at_end();
            } else {
                report.warn(finding);
            }
        }
        Ok(())
    })
}
