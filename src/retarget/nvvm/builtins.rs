//! The `llvm.nvvm.*` intrinsics. LLVM has many that libNVVM does not know, and the other way round.

use super::ptx::{Effects, replace_by_ptx};
use super::textures;
use crate::grammar::{rows_from, without_heading};
use crate::intrinsic::overloaded_name;
use crate::retarget::intrinsics::{Site, form_rules, invariant_load, nvvm_rule};

const TABLE: &str = without_heading(include_str!("../../../grammar/nvvm-intrinsics.tsv"));

/// The intrinsics that no release of LLVM has, but NVIDIA's specification or its libdevice does.
/// The matrix operations `hmma.*` are such too.
const NVIDIAS_OWN: &[&str] = &[
    "cluster.barrier",
    "isspacep.cluster_shared",
    "isspacep.grid_const",
    "match.all.sync.i32",
    "match.all.sync.i64",
    "membar",
    "shfl.sync.i32",
    "tanh.approx.f32",
    "vote.sync",
];

enum Use {
    Call,
    Ptx(&'static str, Effects),
}

/// For an intrinsic that LLVM 7 does not have in this form.
pub fn lower_newer(site: &mut Site) -> Option<()> {
    let mut rules = nvvm_rule(site.stem).into_iter().chain(form_rules(site.stem));
    rules.find_map(|rule| rule(site)).or_else(|| write_ptx(site))
}

/// For one that it has, or that no release has.
pub fn lower(site: &mut Site) -> Option<()> {
    let name = site.stem.strip_prefix("nvvm.")?;
    let is_own = NVIDIAS_OWN.contains(&name) || name.starts_with("hmma.");
    match find(site) {
        Some(Use::Call) => Some(()),
        Some(Use::Ptx(..)) => write_ptx(site),
        None if is_own || site.stem.starts_with(textures::HANDLE) => Some(()),
        None if name.starts_with("ldu.global.") => invariant_load(site),
        None if name.starts_with("ldg.")
            || name.starts_with("ptr.")
            || name.starts_with("bitcast.") =>
        {
            nvvm_rule(site.stem)?(site)
        }
        None if name == "bar.sync" => site.redirect("nvvm.barrier.n", &site.arguments.clone()),
        None => None,
    }
}

fn write_ptx(site: &mut Site) -> Option<()> {
    let Use::Ptx(text, effects) = find(site)? else { return None };
    replace_by_ptx(site, text, effects)
}

fn find(site: &Site) -> Option<Use> {
    let name = site.stem.strip_prefix("nvvm.")?;
    let rows = rows_from(TABLE, name.as_bytes()).lines();
    let mut rows =
        rows.map_while(|row| row.strip_prefix(name)?.strip_prefix('\t')?.split_once('\t'));
    let (_, cells) = rows.find(|(types, _)| types.split('.').all(|word| has_type(site, word)))?;
    Some(match cells.split_once('\t')? {
        ("pure", text) => Use::Ptx(text, Effects::None),
        ("effect", text) => Use::Ptx(text, Effects::Threads),
        _ => Use::Call,
    })
}

/// Whether the call has a result such as `f32`, or a first pointer such as `p3`. Any call has `-`.
fn has_type(site: &Site, word: &str) -> bool {
    let module = &*site.builder.module;
    if let Some(space) = word.strip_prefix('p') {
        let mut types = site.arguments.iter().map(|&(value, _)| site.builder.type_of(value));
        return types.find_map(|ty| module.address_space(ty)) == space.parse().ok();
    }
    word == "-" || overloaded_name(module, "", &[site.ty]) == format!(".{word}").as_bytes()
}
