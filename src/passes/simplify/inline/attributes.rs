//! The attributes of a function that say how its code is to be compiled, and so bear on inlining.

use bstr::ByteSlice;

use super::rules::Facts;
use crate::edit::{change_function_attributes, has_features_of};
use crate::grammar::{AttributeKind as Kind, DenormalMode};
use crate::ir::{Argument, Attribute, Attributes, Denormals, GlobalId, HashMap, HashSet, Module};
use crate::triple::Triple;

/// Unless the callee is `alwaysinline`, it must agree with its caller on these.
const INSTRUMENTATION: [Kind; 8] = [
    Kind::SanitizeAddress,
    Kind::SanitizeHwaddress,
    Kind::SanitizeMemory,
    Kind::SanitizeMemtag,
    Kind::SanitizeThread,
    Kind::Safestack,
    Kind::Shadowcallstack,
    Kind::Noprofile,
];

/// The caller gains these from a callee.
const GAINED: [Kind; 3] =
    [Kind::NullPointerIsValid, Kind::Noimplicitfloat, Kind::SpeculativeLoadHardening];
const GAINED_KEYS: [&str; 4] =
    ["null-pointer-is-valid", "no-jump-tables", "probe-stack", "stack-probe-size"];

/// The caller keeps these only if the callee says the same.
const SHARED_KEYS: [&str; 7] = [
    "approx-func-fp-math",
    "less-precise-fpmad",
    "min-legal-vector-width",
    "no-infs-fp-math",
    "no-nans-fp-math",
    "no-signed-zeros-fp-math",
    "unsafe-fp-math",
];

/// From the strongest to the weakest.
const STACK_PROTECTORS: [Kind; 3] = [Kind::Sspreq, Kind::Sspstrong, Kind::Ssp];

/// Whether the code of `callee` means the same in `caller`.
pub fn are_compatible(module: &Module, caller: GlobalId, callee: GlobalId, facts: Facts) -> bool {
    let [outer, inner] = [caller, callee].map(|function| module[function].attributes);
    let agree = |kind| module.has_attribute(outer, kind) == module.has_attribute(inner, kind);
    if !agree(Kind::Strictfp) || has_matrix_state(module, outer) || has_matrix_state(module, inner)
    {
        return false;
    }
    // All of a module for a GPU runs on one processor. A library's function for another stands
    // behind a test, which can be folded only after inlining.
    let is_gpu = Triple::of(module).is_gpu();
    if module.has_attribute(inner, Kind::Alwaysinline) {
        return is_gpu || has_features_of(module, outer, inner);
    }
    INSTRUMENTATION.into_iter().all(agree)
        && takes_denormals_of(module, outer, inner)
        && (is_gpu || has_processor_of(module, outer, inner, facts))
}

fn has_processor_of(module: &Module, outer: Attributes, inner: Attributes, facts: Facts) -> bool {
    ["target-cpu", "target-features"].into_iter().all(|key| {
        let own = module.string_attribute(inner, key);
        own == module.string_attribute(outer, key) || own.is_none() && !facts.passes_vectors
    })
}

/// Whether code with `inner` is right in the denormal modes of `outer`, in both their spellings.
fn takes_denormals_of(module: &Module, outer: Attributes, inner: Attributes) -> bool {
    let modes = |list| {
        if let Some(Argument::Denormals(denormals)) = module.attribute(list, Kind::DenormalFpenv) {
            return [denormals.default, denormals.float];
        }
        let [general, float] =
            Denormals::KEYS.map(|key| Denormals::read_modes(module.string_attribute(list, key)?));
        let general = general.unwrap_or(Denormals::IEEE);
        [general, float.unwrap_or(general)]
    };
    let mut pairs = modes(outer).into_iter().flatten().zip(modes(inner).into_iter().flatten());
    pairs.all(|(outer, inner)| outer == inner || inner == DenormalMode::Dynamic)
}

/// Whether a call may have to switch the state of Arm's matrix extension.
fn has_matrix_state(module: &Module, list: Attributes) -> bool {
    let is_state =
        |it| matches!(it, Attribute::String(key, _) if module[key].starts_with_str("aarch64_"));
    module.attributes(list).any(is_state)
}

/// Makes the attributes of each caller true of the callees that were inlined into it.
pub fn merge(module: &mut Module, inlined: Vec<(GlobalId, Vec<GlobalId>)>) {
    let callers = Vec::from_iter(inlined.iter().map(|(caller, _)| *caller));
    let mut gained: HashMap<GlobalId, Vec<Attribute>> = HashMap::default();
    let mut lost = HashSet::default();
    for (caller, callees) in inlined {
        let outer = module[caller].attributes;
        let mut lists = Vec::from_iter(callees.iter().map(|&callee| module[callee].attributes));
        lists.sort_unstable();
        lists.dedup();
        let gained = gained.entry(caller).or_default();
        let has_protector =
            |&kind: &Kind| lists.iter().chain([&outer]).any(|&it| module.has_attribute(it, kind));
        if let Some(strongest) = STACK_PROTECTORS.into_iter().find(has_protector)
            && !module.has_attribute(outer, strongest)
        {
            gained.push(strongest.into());
            lost.extend(STACK_PROTECTORS.map(|kind| (caller, Attribute::from(kind))));
        }
        for inner in lists {
            gained.extend(module.attributes(inner).filter(|&it| is_gained(module, outer, it)));
            let broken = module.attributes(outer).filter(|&it| is_lost(module, inner, it));
            lost.extend(broken.map(|attribute| (caller, attribute)));
        }
    }
    change_function_attributes(module, callers, |caller, set| {
        set.retain(|attribute| !lost.contains(&(caller, attribute)));
        for &attribute in &gained[&caller] {
            set.insert(attribute);
        }
    });
}

/// Takes clang's pair of `optnone` and `noinline` off every definition. With it, a back end would
/// compile all the inlined code as at `-O0`.
pub fn remove_optnone(module: &mut Module) {
    let functions = module.definitions().map(|(function, _)| function);
    let marked = functions.filter(|&it| module.has_attribute(module[it].attributes, Kind::Optnone));
    change_function_attributes(module, Vec::from_iter(marked), |_, set| {
        set.remove(Kind::Optnone);
        set.remove(Kind::Noinline);
    });
}

/// Whether a caller with `outer` has to take this attribute of a callee.
fn is_gained(module: &Module, outer: Attributes, attribute: Attribute) -> bool {
    let is_missing = |key| matches!(module.string_attribute(outer, key), None | Some(b"false"));
    attribute.kind().is_some_and(|kind| GAINED.contains(&kind))
        || GAINED_KEYS.into_iter().any(|key| {
            module.string_of(attribute, key).is_some_and(|value| value != b"false")
                && is_missing(key)
        })
}

/// Whether this attribute of a caller is not true of a callee with `inner`.
fn is_lost(module: &Module, inner: Attributes, attribute: Attribute) -> bool {
    if attribute.kind() == Some(Kind::Mustprogress) {
        return !module.has_attribute(inner, Kind::Mustprogress);
    }
    SHARED_KEYS.into_iter().any(|key| {
        module.string_of(attribute, key).is_some_and(|value| {
            value != b"false" && module.string_attribute(inner, key) != Some(value)
        })
    })
}
