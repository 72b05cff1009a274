//! `set-function<name=GLOB;add=ATTRIBUTE;remove=ATTRIBUTE;linkage=L;cc=C>`

use super::check_request;
use crate::Glob;
use crate::diagnostic::{Diagnostic, Diagnostics, Source, nearest};
use crate::edit::{change_function_attributes, remove_empty_comdats, set_convention, set_linkage};
use crate::grammar::{AttributeKind, Linkage, Releases};
use crate::ir::{Attribute, Convention, GlobalId, Module, Translation, Verbatim};
use crate::passes::{Parameters, Pass, Report};
use crate::verify::Compatibility;

pub(crate) struct SetFunction {
    names: Vec<Glob>,
    /// Each is a module with one function, which has the attribute.
    add: Vec<Module>,
    remove: Vec<String>,
    linkage: Option<Linkage>,
    convention: Option<Convention>,
}

pub(crate) fn build(parameters: &mut Parameters) -> Result<SetFunction, Diagnostic> {
    let pass = SetFunction {
        names: parameters.repeated("name")?,
        add: parameters.repeated_with("add", read_attribute)?,
        remove: parameters.repeated("remove")?,
        linkage: parameters.optional_with("linkage", read_linkage)?,
        convention: parameters.optional_with("cc", read_convention)?,
    };
    if pass.names.is_empty() {
        parameters.required::<Glob>("name")?;
    }
    if pass.add.is_empty()
        && pass.remove.is_empty()
        && pass.linkage.is_none()
        && pass.convention.is_none()
    {
        return Err(Diagnostic::error(
            "`set-function` needs one of `add`, `remove`, `linkage` and `cc`",
        ));
    }
    Ok(pass)
}

/// A module of one declaration, so that the parameters are spelled exactly as IR is.
fn declaration(convention: &str, attributes: &str) -> Option<(Module, GlobalId)> {
    let module = crate::parse(Source::new(
        "parameter",
        format!("declare {convention} void @f() {attributes}"),
    ))
    .ok()?;
    let function = module.find_global("f").filter(|_| module.globals().count() == 1)?;
    Some((module, function))
}

/// `key=value` is short for `"key"="value"`.
fn read_attribute(text: &str) -> Result<Module, String> {
    let spelled = match text.split_once('=') {
        Some((key, "")) if !text.contains('"') => format!(r#""{key}""#),
        Some((key, value)) if !text.contains('"') => format!(r#""{key}"="{value}""#),
        _ => text.to_owned(),
    };
    let fits = |attribute: Attribute| {
        attribute
            .kind()
            .map_or(matches!(attribute, Attribute::String(..)), AttributeKind::on_function)
    };
    match declaration("", &spelled) {
        Some((module, function)) if matches!(module[module[function].attributes], [attribute] if fits(attribute)) => Ok(module),
        _ => Err(match nearest(text, AttributeKind::ALL.iter().filter(|kind| kind.on_function()).map(|kind| kind.name())) {
            Some(keyword) => format!("did you mean `{keyword}`?"),
            None => "expected one attribute of a function, such as `nounwind`, `memory(read)` or `key=value`".to_owned(),
        }),
    }
}

fn read_linkage(text: &str) -> Result<Linkage, String> {
    let all = Linkage::ALL
        .iter()
        .copied()
        .filter(|linkage| !matches!(linkage, Linkage::Common | Linkage::Appending));
    all.clone().find(|linkage| linkage.name() == text).ok_or_else(|| {
        format!("expected one of: {}", all.map(Linkage::name).collect::<Vec<_>>().join(", "))
    })
}

fn read_convention(text: &str) -> Result<Convention, &'static str> {
    let written = declaration(text, "")
        .and_then(|(module, function)| Some(module[function].function()?.convention));
    match written.filter(|&convention| convention != Convention::Default) {
        Some(convention) if convention.number() == 0 => Ok(Convention::Default),
        written => written.ok_or(
            "expected a calling convention, such as `ccc`, `fastcc`, `amdgpu_kernel` or `cc10`",
        ),
    }
}

impl Pass for SetFunction {
    fn run(&self, module: &mut Module, report: &mut Report) -> Result<(), Diagnostics> {
        let is_chosen = |&function: &GlobalId| {
            let name = module.global_name(function);
            !name.starts_with(b"llvm.") && self.names.iter().any(|glob| glob.matches(name))
        };
        let functions: Vec<_> = module.functions().filter(is_chosen).collect();
        report.count("functions matched", functions.len());
        if functions.is_empty() {
            report.warn(Diagnostic::warning(
                "`set-function` finds no function whose whole name matches",
            ));
            return Ok(());
        }
        let releases = match module.release {
            _ if self.suits_every_release() => None,
            Some(release) => Some(Releases { first: release, last: release }),
            None => Compatibility::of(module).releases(),
        };
        self.change_attributes(module, &functions);
        if let Some(linkage) = self.linkage {
            change_linkage(module, &functions, linkage);
        }
        if let Some(convention) = self.convention {
            set_convention(module, &functions, convention);
        }
        releases.map_or(Ok(()), |releases| check_dialect(module, releases))?;
        check_request(module)
    }
}

impl SetFunction {
    /// If so, the walks that tell which releases read the module can be spared.
    fn suits_every_release(&self) -> bool {
        let is_old = |holder| Compatibility::of(holder).requirements().is_empty();
        self.convention.is_none() && self.linkage.is_none() && self.add.iter().all(is_old)
    }

    fn change_attributes(&self, module: &mut Module, functions: &[GlobalId]) {
        let added: Vec<_> =
            self.add.iter().flat_map(|holder| import_attributes(module, holder)).collect();
        change_function_attributes(module, functions.iter().copied(), |_, attributes| {
            for name in &self.remove {
                attributes.remove_string(name);
                AttributeKind::from_name(name.as_bytes())
                    .into_iter()
                    .for_each(|kind| attributes.remove(kind));
            }
            added.iter().for_each(|&attribute| attributes.insert(attribute));
        });
    }
}

fn import_attributes(module: &mut Module, holder: &Module) -> Vec<Attribute> {
    let mut ids = Translation::default();
    module.import_tables(holder, &mut ids, &mut Verbatim);
    holder
        .globals()
        .flat_map(|function| module.attributes(ids.of(holder[function].attributes)))
        .collect()
}

/// Passes over the functions that cannot have `linkage`, so that a glob may match both kinds.
fn change_linkage(module: &mut Module, functions: &[GlobalId], linkage: Linkage) {
    let comdats = functions.iter().any(|&function| module[function].comdat.is_some());
    for &function in functions {
        if linkage == Linkage::External
            || module[function].is_declaration() == (linkage == Linkage::ExternWeak)
        {
            set_linkage(&mut module[function], linkage);
        }
    }
    if comdats {
        remove_empty_comdats(module);
    }
}

/// Refuses what none of the releases that read the input would read.
fn check_dialect(module: &Module, before: Releases) -> Result<(), Diagnostics> {
    let after = Compatibility::of(module);
    if before.iter().any(|release| after.fits(release)) {
        Ok(())
    } else {
        Err(after.check(before.last))
    }
}
