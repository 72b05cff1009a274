//! Module assembly is concatenated, so one input's could inherit the assembler's state from another's.

use bstr::ByteSlice;

use crate::edit::change_function_attributes;
use crate::ir::{Body, Directive, Module};
use crate::triple::{Family, ObjectFormat, Triple};

/// The directives that may leave the text section: those of all formats, and then those of Mach-O.
/// Each also stands for the longer ones that start with it, such as `.const_data`.
const SECTION_DIRECTIVES: &[&str] = &[
    ".section",
    ".subsection",
    ".previous",
    ".data",
    ".bss",
    ".rodata",
    ".rdata",
    ".sdata",
    ".sbss",
    ".tdata",
    ".tbss",
    ".csect",
    ".const",
    ".cstring",
    ".destructor",
    ".literal",
    ".mod_",
    ".non_lazy_symbol_pointer",
    ".lazy_symbol_pointer",
    ".objc_",
    ".static_",
    ".thread_",
    ".tlv",
];

/// Has the assembly of each input start in the state in which it would if it were compiled alone.
pub(super) fn isolate(inputs: &mut [Module]) {
    let first = inputs.iter().find(|input| !input.triple_text().is_empty());
    let default_set = first.and_then(InstructionSet::of);
    let text_section = text_section(first.map_or(Triple::new(b""), Triple::of));
    let mut earlier: Option<State> = None;
    for input in inputs {
        let own_set = default_set.map(|default| InstructionSet::of(input).unwrap_or(default));
        if !input.assembly.is_empty() {
            let mut lines = Vec::new();
            match own_set {
                Some(set) if own_set != default_set || earlier.is_some() => {
                    lines.extend(set.directives());
                }
                _ if earlier.is_some_and(|it| it.has_left_text) => lines.extend(text_section),
                _ => {}
            }
            if earlier.is_some_and(|it| it.is_intel_syntax) {
                lines.push(".att_syntax");
            }
            earlier = Some(State::after(input));
            let lines = Vec::from_iter(lines.iter().map(|line| Directive::new(input.symbol(line))));
            input.assembly.splice(..0, lines);
        }
        if let Some(set) = own_set
            && own_set != default_set
        {
            pin_inline_assembly(input, set);
        }
    }
}

/// The directive that returns to the section of code. PTX has no such section.
fn text_section(triple: Triple) -> Option<&'static str> {
    match (triple.family(), triple.object_format()) {
        (Family::Nvptx, _) => None,
        (_, ObjectFormat::Xcoff) => Some(".csect .text[PR]"),
        _ => Some(".text"),
    }
}

/// What the assembly of one input may leave behind. To return to the defaults needlessly is
/// harmless, so any mention of a directive counts.
#[derive(Clone, Copy)]
struct State {
    has_left_text: bool,
    is_intel_syntax: bool,
}

impl State {
    fn after(module: &Module) -> Self {
        let mentions = |directive: &str| {
            module.assembly.iter().any(|line| module[line.text].contains_str(directive))
        };
        let is_x86 = Triple::of(module).family() == Family::X86 || module.triple_text().is_empty();
        Self {
            has_left_text: SECTION_DIRECTIVES.iter().copied().any(mentions),
            is_intel_syntax: is_x86 && mentions(".intel_syntax"),
        }
    }
}

/// The two instruction sets of 32-bit ARM. The triple says in which one assembly is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum InstructionSet {
    Arm,
    Thumb,
}

impl InstructionSet {
    fn of(module: &Module) -> Option<Self> {
        let triple = Triple::of(module);
        match triple.family() {
            Family::Arm if triple.spelled_architecture().starts_with("thumb") => Some(Self::Thumb),
            Family::Arm => Some(Self::Arm),
            _ => None,
        }
    }

    fn directives(self) -> [&'static str; 3] {
        match self {
            Self::Arm => [".text", ".balign 4", ".arm"],
            Self::Thumb => [".text", ".balign 2", ".thumb"],
        }
    }
}

/// Gives each function with inline assembly the feature that selects `set`, as clang does.
fn pin_inline_assembly(module: &mut Module, set: InstructionSet) {
    let has_assembly = |body: &Body| {
        let mut sites = body.insts().filter_map(|inst| module.call_site(body, inst));
        sites.any(|it| module.inline_asm(it.callee).is_some())
    };
    let definitions = module.definitions().filter(|(_, body)| has_assembly(body));
    let functions: Vec<_> = definitions.map(|(function, _)| function).collect();
    change_function_attributes(module, functions, |_, attributes| {
        if attributes.feature("thumb-mode").is_none() {
            attributes.add_feature("thumb-mode", set == InstructionSet::Thumb);
        }
    });
}
