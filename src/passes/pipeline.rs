//! Passes in a row.

use std::fmt;
use std::time::Instant;

use super::parameters::Parameters;
use super::parse::parse;
use super::pass::{Pass, Report};
use super::registry::Registry;
use super::verify;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::edit::preserving_use_orders;
use crate::ir::Module;

/// Passes with their parameters, ready to run on any number of modules.
#[derive(Default)]
pub struct Pipeline {
    passes: Vec<(String, Box<dyn Pass>)>,
}

impl Pipeline {
    /// Reads `name<key=value;flag>,name`.
    ///
    /// A value that holds any of `;,<>"` stands in double quotes, inside which `""` is one `"`.
    /// A backslash is never special.
    ///
    /// # Errors
    /// The first fault of syntax, unknown pass or wrong parameter.
    pub fn parse(text: &str, registry: &Registry) -> Result<Pipeline, Diagnostic> {
        let mut pipeline = Pipeline::default();
        for call in parse(text)? {
            let info = registry.find(&call.name).map_err(|error| error.at(call.span.clone()))?;
            let mut parameters = Parameters::new(call);
            pipeline.passes.push((info.name().to_owned(), (info.build)(&mut parameters)?));
            parameters.finish()?;
        }
        Ok(pipeline)
    }

    /// Appends a pass, which reports and errors will call `name`.
    pub fn push(&mut self, name: impl Into<String>, pass: impl Pass + 'static) {
        self.passes.push((name.into(), Box::new(pass)));
    }

    /// Whether it has no pass.
    pub fn is_empty(&self) -> bool {
        self.passes.is_empty()
    }

    /// Runs each pass in turn on `module`, which must be valid, and returns their reports.
    ///
    /// # Errors
    /// The warnings so far, then the refusal of a pass, or the rules that the result breaks because
    /// of what a pass such as `set-function` was told to write. The module may be half edited.
    pub fn run(&self, module: &mut Module) -> Result<Vec<Report>, Diagnostics> {
        let mut reports = Vec::with_capacity(self.passes.len());
        for (name, pass) in &self.passes {
            let mut report = Report { pass: name.clone(), ..Report::default() };
            let start = Instant::now();
            let outcome = preserving_use_orders(module, |module| pass.run(module, &mut report));
            report.elapsed = start.elapsed();
            reports.push(report);
            if let Err(errors) = outcome {
                return Err(refusal(reports, errors, &format!("in the pass `{name}`")));
            }
        }
        if reports.iter().any(|report| report.needs_verifier)
            && let Err(errors) = verify::run(module, &mut Report::default())
        {
            return Err(refusal(
                reports,
                errors,
                "this would be so after the change that was asked for",
            ));
        }
        Ok(reports)
    }
}

/// The warnings of `reports`, and then `errors` with `note` on each.
fn refusal(reports: Vec<Report>, errors: Diagnostics, note: &str) -> Diagnostics {
    let warnings = reports.into_iter().flat_map(|report| report.warnings);
    warnings.chain(errors.into_iter().map(|error| error.note(note))).collect()
}

impl fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.passes.iter().map(|(name, _)| name)).finish()
    }
}
