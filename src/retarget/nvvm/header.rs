//! What a module says about itself: its triple, its data layout, its version and its annotations.

use super::refusals::refusal;
use super::spaces;
use crate::analysis::{LayoutText, NVVM_ANNOTATIONS, nvvm_annotations};
use crate::diagnostic::Diagnostic;
use crate::edit::{removing_orphaned_nodes, strip_debug_info};
use crate::ir::{COMPILE_UNITS, Directive, Metadata, Module, Node, TypeId};
use crate::padding::keep_layout;
use crate::retarget::target::Target;
use crate::triple::Triple;

const TRIPLE: &str = "nvptx64-nvidia-cuda";

/// CUDA 13 compares the text, so an equivalent layout will not do.
const DATA_LAYOUT: &str = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128\
    -f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64";

const VERSION_NODES: &str = "nvvmir.version";
const IR_VERSION: [i64; 2] = [2, 0];
const DEBUG_VERSION: [i64; 2] = [3, 1];

/// Refuses a module whose types and calls were laid out for another machine.
pub fn check_target(module: &Module) -> Result<(), Diagnostic> {
    let span =
        |line: Option<Directive>| module.span(line.map(|it| it.location).unwrap_or_default());
    if !module.triple_text().is_empty() && Triple::of(module).architecture() != "nvptx64" {
        let triple = String::from_utf8_lossy(module.triple_text());
        return Err(refusal(span(module.triple), format_args!("the target `{triple}`"))
            .help(format_args!("compile the source for `{TRIPLE}`")));
    }
    let layout = LayoutText::new(module.data_layout_text()).parse().unwrap_or_default();
    if spaces::ALL.iter().any(|&space| layout.pointer_bits(space) != u64::BITS) {
        return Err(refusal(span(module.data_layout), "pointers that do not have 64 bits"));
    }
    if layout.is_big_endian() {
        return Err(refusal(span(module.data_layout), "a big-endian data layout"));
    }
    Ok(())
}

pub fn write_target(module: &mut Module, target: &mut Target) {
    let triple = module.symbol(TRIPLE);
    module.triple.get_or_insert(Directive::new(triple)).text = triple;
    let new = LayoutText::new(DATA_LAYOUT.as_bytes());
    let old = LayoutText::of_module(module, target.source).unwrap_or_default();
    if let (Ok(before), Ok(after)) = (old.parse(), new.parse()) {
        let before = before.in_release(target.source);
        let after = after.with_pointers_of(&before).in_release(target.source);
        let outcome = keep_layout(module, before, after, "NVVM");
        target.findings.extend(outcome.err().unwrap_or_default());
    }
    new.write_to(module);
}

pub fn write_metadata(module: &mut Module, target: &mut Target) {
    if module.named_nodes(COMPILE_UNITS).len() > 1 {
        let warning = "the debug info is removed, since NVVM takes only one compile unit";
        target.findings.push(Diagnostic::warning(warning).with_code("release"));
        strip_debug_info(module);
    }
    respell_annotations(module);
    if let Some(name) = module.find_symbol(VERSION_NODES) {
        removing_orphaned_nodes(module, |module| {
            module.named_metadata.retain(|&other, _| other != name);
        });
    }
    let mut numbers = IR_VERSION.to_vec();
    if !module.named_nodes(COMPILE_UNITS).is_empty() {
        numbers.extend(DEBUG_VERSION);
    }
    let numbers = numbers.into_iter().map(|it| Metadata::Value(module.int(TypeId::I32, it)));
    let version = Node::tuple(Vec::from_iter(numbers));
    let version = module.add_node(version);
    module.add_named_node(VERSION_NODES, version);
}

/// An annotation must name its function without a cast, and one key has another name than in LLVM.
fn respell_annotations(module: &mut Module) {
    let [theirs, ours] = ["cluster_max_blocks", "maxclusterrank"].map(|key| module.symbol(key));
    for node in module.named_nodes(NVVM_ANNOTATIONS).to_vec() {
        let Some((function, _)) = nvvm_annotations(module, node) else { continue };
        let operands = &mut module[node].operands;
        operands[0].value = Metadata::Value(function.into());
        for key in operands.iter_mut().filter(|it| it.value == Metadata::String(ours)) {
            key.value = Metadata::String(theirs);
        }
    }
}
