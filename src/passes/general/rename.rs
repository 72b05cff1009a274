//! `rename<from=REGEX;to=TEMPLATE>`

use regex::bytes::Regex;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::edit::rename_globals;
use crate::ir::{Module, RESERVED_PREFIX};
use crate::passes::parameters::Parameters;
use crate::passes::pass::{Pass, Report};

pub(crate) struct Rename {
    pattern: String,
    whole_name: Regex,
    template: String,
}

pub(crate) fn build(parameters: &mut Parameters) -> Result<Rename, Diagnostic> {
    let (pattern, whole_name) = parameters.required_with("from", |pattern| {
        // Read alone first, so that `a)(b` is not taken for a regex, and an error quotes what the user wrote.
        Regex::new(pattern)?;
        Regex::new(&format!(r"\A(?:{pattern})\z")).map(|regex| (pattern.to_owned(), regex))
    })?;
    let template = parameters.required_with("to", |template| {
        check_groups(template, &whole_name).map(|()| template.to_owned())
    })?;
    Ok(Rename { pattern, whole_name, template })
}

/// `regex` would put nothing in place of a group that it lacks.
fn check_groups(template: &str, regex: &Regex) -> Result<(), String> {
    let mention =
        regex::Regex::new(r"\$(?:\$|\{([^}]*)\}|([0-9A-Za-z_]+))").expect("a valid regex");
    let mut groups = mention
        .captures_iter(template)
        .filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str()));
    let exists = |group: &str| match group.parse::<usize>() {
        Ok(number) => number < regex.captures_len(),
        Err(_) => regex.capture_names().any(|name| name == Some(group)),
    };
    groups.find(|group| !exists(group)).map_or(Ok(()), |group| {
        Err(format!("`from` has no group `{group}`; write `${{1}}` to end a group before a letter, and `$$` for `$`"))
    })
}

impl Pass for Rename {
    fn run(&self, module: &mut Module, report: &mut Report) -> Result<(), Diagnostics> {
        let mut names = Vec::new();
        for global in module.globals().collect::<Vec<_>>() {
            let old = module.global_name(global);
            if old.is_empty() || old.starts_with(RESERVED_PREFIX) {
                continue;
            }
            let Some(groups) = self.whole_name.captures(old) else { continue };
            let mut new = Vec::new();
            groups.expand(self.template.as_bytes(), &mut new);
            if new.is_empty() || new.starts_with(RESERVED_PREFIX) {
                let fault = if new.is_empty() {
                    "be empty"
                } else {
                    "start with `llvm.`, which is reserved"
                };
                let message = format!(
                    "cannot rename `{}`: the new name would {fault}",
                    module.global_text(global)
                );
                return Err(Diagnostic::error(message).at(module.global_span(global)).into());
            }
            names.push((global, module.symbol(new)));
        }
        if names.is_empty() {
            report.warn(Diagnostic::warning(format_args!(
                "`rename` finds no global whose whole name matches `{}`",
                self.pattern
            )));
        }
        names.retain(|&(global, new)| module[global].name().text() != Some(new));
        report.count("globals renamed", names.len());
        rename_globals(module, &names)?;
        // This operand bundle may only name certain functions of the Objective-C runtime.
        if module.find_symbol("clang.arc.attachedcall").is_some() {
            report.verify_at_end();
        }
        Ok(())
    }
}
