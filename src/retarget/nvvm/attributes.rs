//! The attributes that libNVVM takes. Of the others, those that only steer a compiler are dropped.

use super::refusals::{REFUSED_ATTRIBUTES, REFUSED_KEYS};
use crate::diagnostic::Diagnostic;
use crate::edit::{edit_calls, renew_attribute_comments, rewrite_value_attributes};
use crate::grammar::AttributeKind as Kind;
use crate::ir::{Attribute, Attributes, GlobalId, Module};
use crate::retarget::target::Target;

/// The specification also lists `writeonly` and the two for inaccessible memory. But CUDA 12.9
/// infers `readnone` beside them, and then fails its own verifier.
const KEPT: &[Kind] = &[
    Kind::Align,
    Kind::Allocsize,
    Kind::Alwaysinline,
    Kind::Argmemonly,
    Kind::Byval,
    Kind::Cold,
    Kind::Convergent,
    Kind::Dereferenceable,
    Kind::DereferenceableOrNull,
    Kind::Inlinehint,
    Kind::Minsize,
    Kind::Noalias,
    Kind::Nocapture,
    Kind::Noduplicate,
    Kind::Noinline,
    Kind::Nonnull,
    Kind::Norecurse,
    Kind::Noreturn,
    Kind::Nounwind,
    Kind::Optforfuzzing,
    Kind::Optnone,
    Kind::Optsize,
    Kind::Readnone,
    Kind::Readonly,
    Kind::Returned,
    Kind::Signext,
    Kind::Speculatable,
    Kind::Sret,
    Kind::Strictfp,
    Kind::Zeroext,
];

const KEPT_KEYS: &[&str] = &["no-jump-tables", "null-pointer-is-valid"];

pub fn fit(module: &mut Module, target: &mut Target) {
    warn_of_flushing(module, target);
    let functions = Vec::from_iter(module.functions());
    let keywords = |module: &Module, function: GlobalId| {
        module.attributes(module[function].attributes).filter_map(Attribute::kind).count()
    };
    let counts = Vec::from_iter(functions.iter().map(|&function| keywords(module, function)));

    let target = &*target;
    let mut groups = std::mem::take(&mut module.attribute_groups);
    groups.retain(|_, group| {
        group.attributes = filter(module, target, group.attributes);
        !group.attributes.is_empty()
    });
    module.attribute_groups = groups;
    for global in Vec::from_iter(module.globals()) {
        module[global].attributes = filter(module, target, module[global].attributes);
    }
    edit_calls(module, |module, call| call.attributes = filter(module, target, call.attributes));
    rewrite_value_attributes(
        module,
        |module, value| !module[value.list].iter().all(|&it| stays(module, target, it)),
        |module, value| filter(module, target, value.list),
    );

    let changed =
        functions.into_iter().zip(counts).filter(|&(it, old)| keywords(module, it) != old);
    renew_attribute_comments(module, &Vec::from_iter(changed.map(|(function, _)| function)));
}

fn filter(module: &mut Module, target: &Target, list: Attributes) -> Attributes {
    let kept = Vec::from_iter(module[list].iter().copied().filter(|&it| stays(module, target, it)));
    module.list(&kept)
}

/// What is refused stays, for the refusal to find it.
fn stays(module: &Module, target: &Target, attribute: Attribute) -> bool {
    match attribute {
        Attribute::Keyword(kind, _) => {
            KEPT.contains(&kind) || REFUSED_ATTRIBUTES.contains(&kind) || target.lacks(kind)
        }
        Attribute::String(key, _) => {
            KEPT_KEYS.iter().chain(REFUSED_KEYS).any(|kept| module[key] == *kept.as_bytes())
        }
        Attribute::Group(number) => module.attribute_groups.get(&number).is_some(),
    }
}

/// Flushing is allowed and never required, so keeping denormals is right, but it may surprise.
fn warn_of_flushing(module: &Module, target: &mut Target) {
    let flushes = |&function: &GlobalId| {
        module.string_attribute(module[function].attributes, "nvptx-f32ftz") == Some(b"true")
    };
    if let Some(function) = module.functions().find(flushes) {
        let warning = Diagnostic::warning("NVVM has no attribute that flushes denormals to zero")
            .with_code("release")
            .at(module.global_span(function))
            .help("give libNVVM the option `-ftz=1`");
        target.findings.push(warning);
    }
}
