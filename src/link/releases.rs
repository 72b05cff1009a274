//! Inputs of different releases, which are moved to the release of the first.

use super::dialect::{self, file_name};
use super::linker::LinkOptions;
use crate::analysis::live_globals;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::edit::{remove_globals, remove_unreachable_nodes, remove_unused_types_and_groups};
use crate::grammar::Linkage;
use crate::ir::{GlobalId, HashSet, Module};
use crate::release::Origin;
use crate::retarget::{Destination, retarget};

/// Texts that one release reads together stay as they are. Returns the warnings of the moves.
pub(super) fn agree(
    inputs: &mut [Module],
    options: LinkOptions,
) -> Result<Diagnostics, Diagnostics> {
    let is_text = |input: &Module| input.sources().all(|source| source.producer().is_none());
    if inputs.iter().all(is_text) && dialect::agree(inputs).is_ok() {
        return Ok(Diagnostics::new());
    }
    let releases: Vec<_> = inputs.iter().map(|input| Origin::of(input).release).collect();
    if releases.iter().all(|&release| release == releases[0]) {
        return Ok(Diagnostics::new());
    }
    if options.only_needed {
        remove_unneeded(inputs, options);
    }
    // Nothing can be moved to the oldest releases.
    let target = releases[0].max(Destination::RELEASES.first);
    let first_name = file_name(&inputs[0]).to_owned();
    let mut report = Diagnostics::new();
    for (input, release) in inputs.iter_mut().zip(releases) {
        if release == target {
            input.release = Some(target);
            continue;
        }
        let (Ok(found) | Err(found)) = retarget(input, target);
        let note = format!(
            "{} is moved from LLVM {release} to {target}, to be linked with {first_name}",
            file_name(input)
        );
        report.extend(found.into_iter().map(|diagnostic: Diagnostic| diagnostic.note(&note)));
    }
    report.into_result()
}

/// Removes from the libraries what no input leads to, so that the rest alone has to be expressible
/// in the other release. It may leave more than the link will take.
fn remove_unneeded(inputs: &mut [Module], options: LinkOptions) {
    let count = inputs.len();
    let mut names: HashSet<Vec<u8>> = HashSet::default();
    let mut dead: Vec<Vec<GlobalId>> = vec![Vec::new(); count];
    loop {
        let known = names.len();
        for (index, input) in inputs.iter().enumerate() {
            let is_root = |&global: &GlobalId| {
                !options.is_library(index, count)
                    || input[global].linkage == Linkage::Appending
                    || !input[global].is_local() && names.contains(input.global_name(global))
            };
            let live = live_globals(input, input.globals().filter(is_root));
            let symbols = input.globals().filter(|&it| live[it] && !input[it].is_local());
            names.extend(symbols.map(|global| input.global_name(global).to_vec()));
            dead[index] = input.globals().filter(|&global| !live[global]).collect();
        }
        if names.len() == known {
            break;
        }
    }
    for (input, dead) in inputs.iter_mut().zip(dead).filter(|(_, dead)| !dead.is_empty()) {
        remove_globals(input, dead);
        remove_unreachable_nodes(input);
        remove_unused_types_and_groups(input, &[]);
    }
}
