//! Inputs that were compiled for different triples or data layouts.

use super::dialect::file_name;
use crate::analysis::LayoutText;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::ir::{Directive, Module};
use crate::padding::keep_layout;
use crate::release::presumed_release;
use crate::triple::{Family, Triple};

/// Fits each input to the target of the result, which is the first that any input states.
pub(super) fn agree(inputs: &mut [Module], report: &mut Diagnostics) {
    let same_text = |first: &[u8], second: &[u8]| first == second;
    let same_layout = |first: &[u8], second: &[u8]| {
        LayoutText::new(first).is_equivalent(&LayoutText::new(second))
    };
    report.extend(differences(inputs, "target triples", |input| input.triple, same_text));
    report.extend(differences(inputs, "data layouts", |input| input.data_layout, same_layout));
    keep_layouts(inputs, report);
}

/// Pads the inputs whose sizes, offsets or alignments would change under the result's data layout.
fn keep_layouts(inputs: &mut [Module], report: &mut Diagnostics) {
    let with_layout = inputs.iter().find(|input| !input.data_layout_text().is_empty());
    let with_triple = inputs.iter().find(|input| !input.triple_text().is_empty());
    let Some(first) = with_layout.or(with_triple) else { return };
    let release = presumed_release(first);
    let Some(Ok(after)) = LayoutText::of_module(first, release).map(|it| it.parse()) else {
        return;
    };
    let cause = format!("the data layout of {}", file_name(first));
    let triple = first.triple_text().to_vec();
    for input in inputs {
        // An input that states no layout has the result's, unless it is for another target.
        if input.data_layout_text().is_empty() && input.triple_text() == triple {
            continue;
        }
        if let Some(Ok(before)) = LayoutText::of_module(input, release).map(|it| it.parse()) {
            let [before, after] = [before, after.clone()].map(|it| it.in_release(release));
            report.extend(keep_layout(input, before, after, &cause).err().unwrap_or_default());
        }
    }
}

/// Whether `input` is a library for any NVPTX target, as libdevice is, and `first` is for one.
fn is_generic_nvptx_library(input: &Module, first: &Module) -> bool {
    let triple = input.triple_text();
    let is_generic = triple.ends_with(b"-nvidia-gpulibs") || triple == b"nvptx-unknown-unknown";
    is_generic && Triple::of(first).family() == Family::Nvptx
}

/// A warning for each input whose directive is not the same as the first.
fn differences(
    inputs: &[Module],
    what: &str,
    directive_of: fn(&Module) -> Option<Directive>,
    is_same: fn(&[u8], &[u8]) -> bool,
) -> Vec<Diagnostic> {
    let mut stated = inputs
        .iter()
        .filter_map(|input| Some((input, directive_of(input)?)))
        .filter(|(_, directive)| !directive.text.is_empty());
    let Some((first_input, first)) = stated.next() else { return Vec::new() };
    stated
        .filter(|(input, _)| !is_generic_nvptx_library(input, first_input))
        .filter(|(input, other)| !is_same(&first_input[first.text], &input[other.text]))
        .map(|(input, other)| {
            Diagnostic::warning(format_args!("the inputs have different {what}"))
                .at(input.span(other.location))
                .label(first_input.span(first.location), "the result has this one")
        })
        .collect()
}
