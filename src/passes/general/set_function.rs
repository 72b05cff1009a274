//! `set-function<name=GLOB;add=ATTRIBUTE;remove=ATTRIBUTE;linkage=L;cc=C>`

use crate::analysis::{Aliasees, strip_constant_casts, taken_addresses};
use crate::diagnostic::{Diagnostic, Diagnostics, Source, nearest};
use crate::edit::{
    change_function_attributes, remove_empty_comdats, set_convention, set_linkage, suggest_name,
};
use crate::glob::{Glob, Globs};
use crate::grammar::{AttributeKind, Linkage};
use crate::ir::{
    Attribute, Convention, GlobalId, GlobalKind, HashSet, Holder, Module, Op, Translation, Verbatim,
};
use crate::passes::parameters::Parameters;
use crate::passes::pass::{Pass, Report};

pub(crate) struct SetFunction {
    names: Globs,
    first_name: String,
    /// Each is a module with one function, which has the attribute.
    add: Vec<Module>,
    remove: Vec<String>,
    linkage: Option<Linkage>,
    convention: Option<Convention>,
}

pub(crate) fn build(parameters: &mut Parameters) -> Result<SetFunction, Diagnostic> {
    let names: Vec<Glob> = parameters.repeated("name")?;
    let pass = SetFunction {
        names: Globs::new(&names),
        first_name: names.first().map(Glob::to_string).unwrap_or_default(),
        add: parameters.repeated_with("add", read_attribute)?,
        remove: parameters.repeated("remove")?,
        linkage: parameters.optional_with("linkage", read_linkage)?,
        convention: parameters.optional_with("cc", read_convention)?,
    };
    if names.is_empty() {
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

/// Parses a declaration with this convention and these attributes, so that the parameters of the pass
/// have exactly the syntax of the IR.
fn declaration(convention: &str, attributes: &str) -> Option<(Module, GlobalId)> {
    let module = crate::parse(Source::new(
        "parameter",
        format!("declare {convention} void @f() {attributes}"),
    ))
    .ok()?;
    let function = module.find_global("f")?;
    if module.globals().count() == 1 { Some((module, function)) } else { None }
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
    if let Some((module, function)) = declaration("", &spelled)
        && matches!(module[module[function].attributes], [attribute] if fits(attribute))
    {
        return Ok(module);
    }
    let keywords = AttributeKind::ALL.iter().filter(|kind| kind.on_function());
    Err(match nearest(text, keywords.map(|kind| kind.name())) {
        Some(keyword) => format!("did you mean `{keyword}`?"),
        None => "expected one attribute of a function, such as `nounwind`, `memory(read)` or \
                 `key=value`"
            .to_owned(),
    })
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
            !module.is_reserved(function) && !self.names.matching(name).is_empty()
        };
        let functions: Vec<_> = module.functions().filter(is_chosen).collect();
        report.count("functions matched", functions.len());
        if functions.is_empty() {
            let warning =
                Diagnostic::warning("`set-function` finds no function whose whole name matches");
            report.warn(suggest_name(warning, module, &self.first_name, module.functions()));
            return Ok(());
        }
        self.change_attributes(module, &functions);
        if let Some(linkage) = self.linkage {
            change_linkage(module, &functions, linkage);
        }
        if let Some(convention) = self.convention {
            check_calls_are_direct(module, &functions, convention)?;
            set_convention(module, &functions, convention);
        }
        report.verify_at_end();
        Ok(())
    }
}

impl SetFunction {
    fn change_attributes(&self, module: &mut Module, functions: &[GlobalId]) {
        let added: Vec<_> =
            self.add.iter().flat_map(|holder| import_attributes(module, holder)).collect();
        change_function_attributes(module, functions.iter().copied(), |_, attributes| {
            for name in &self.remove {
                attributes.remove_string(name);
                if let Some(kind) = AttributeKind::from_name(name.as_bytes()) {
                    attributes.remove(kind);
                }
            }
            for &attribute in &added {
                attributes.insert(attribute);
            }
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

/// Skips the functions that cannot have `linkage`, so that a glob may match both kinds.
fn change_linkage(module: &mut Module, functions: &[GlobalId], linkage: Linkage) {
    let had_comdats = functions.iter().any(|&function| module[function].comdat.is_some());
    let mut keyless = HashSet::default();
    for &function in functions {
        let function = &mut module[function];
        let applies = linkage == Linkage::External
            || function.is_declaration() == (linkage == Linkage::ExternWeak);
        if !applies {
            continue;
        }
        let was_local = function.is_local();
        set_linkage(function, linkage);
        // The linker may swap the comdat for another module's, which lacks this local function.
        if function.is_local()
            && !was_local
            && let Some(comdat) = function.comdat.take()
            && function.name().text() == Some(comdat)
        {
            keyless.insert(comdat);
        }
    }
    if had_comdats {
        for global in module.globals().collect::<Vec<_>>() {
            module[global].comdat.take_if(|comdat| keyless.contains(comdat));
        }
        remove_empty_comdats(module);
    }
}

/// Refuses a new convention for a function whose address is taken. A call through that address
/// cannot be found, and would pass its arguments in the old way.
fn check_calls_are_direct(
    module: &Module,
    functions: &[GlobalId],
    convention: Convention,
) -> Result<(), Diagnostic> {
    let changes = |&global: &GlobalId| {
        module[global].function().is_some_and(|it| it.convention.number() != convention.number())
    };
    let changing: HashSet<_> = functions.iter().copied().filter(changes).collect();
    let aliasees = Aliasees::new(module);
    let is_exempt = |holder, index| match holder {
        Holder::Global(global) => {
            let is_never_called = matches!(
                module.global_name(global),
                b"llvm.used" | b"llvm.compiler.used" | b"llvm.global.annotations"
            );
            is_never_called || matches!(module[global].kind, GlobalKind::Alias(_))
        }
        Holder::Inst(function, inst) => {
            let body = module.body(function);
            let callee = module.call_site(body, inst).map(|site| site.callee);
            let callee = callee.and_then(|it| strip_constant_casts(module, it).as_global());
            index == 0 && callee.is_some() || matches!(body[inst].op, Op::ICmp(_))
        }
        Holder::Constant(_) | Holder::Node(_) => false,
    };
    let mut addresses = taken_addresses(module, is_exempt).into_iter();
    let Some((taken, place)) = addresses.find(|&(it, _)| changing.contains(&aliasees.of(it)))
    else {
        return Ok(());
    };
    let name = module.global_text(aliasees.of(taken));
    Err(Diagnostic::error(format_args!("cannot change the calling convention of `{name}`"))
        .label(module.span(place).narrow(module.global_text(taken)), "its address is taken")
        .note("a call through the address would still use the old convention"))
}
