//! The blocks of one function, and the branches between them.

use super::picture::{Options, Picture, function_name};
use super::select::Selection;
use crate::demangle::{abridge, shorten, shorten_to_stem};
use crate::diagnostic::{Diagnostic, counted, printable};
use crate::draw::{Diagram, Direction, Palette, Stroke, Vertex};
use crate::edit::{omit_attachments, omit_attributes, strip_debug_info};
use crate::ir::{BlockId, Body, GlobalId, HashMap, IndexMap, InstId, Module, Op, View};

const EXCEPTION: Stroke = Stroke { color: "#b8487a", width: 1.3, dashed: true };

/// The most characters of an instruction, of the callee in it, and of the label of an edge.
const LINE_ROOM: usize = 76;
const CALLEE_ROOM: usize = 44;
const LABEL_ROOM: usize = 24;
/// The most instructions in the tooltip of a block.
const TOOLTIP_LINES: usize = 60;

/// The control flow of `function`.
///
/// # Errors
/// If a root is not the name of one of its blocks.
///
/// # Panics
/// If `function` is not a function.
pub fn control_flow(
    module: &Module,
    function: GlobalId,
    options: &Options,
) -> Result<Picture, Diagnostic> {
    let body = module.body(function);
    let blocks: Vec<_> = body.blocks().collect();
    let indices: HashMap<_, _> = blocks.iter().copied().zip(0..).collect();
    let branches: Vec<_> = blocks.iter().map(|&block| branches(module, body, block)).collect();
    let targets = |branches: &IndexMap<BlockId, _>| branches.keys().map(|to| indices[to]).collect();
    let successors: Vec<Vec<usize>> = branches.iter().map(targets).collect();
    let roots = options.roots.iter().map(|name| find_block(module, body, &blocks, name));
    let selection =
        Selection::new(&successors, &[], &roots.collect::<Result<Vec<_>, _>>()?, options);

    let listing = Listing::new(module, function);
    let vertex = |index| listing.block(blocks[index], options.max_lines);
    let (vertices, edges) = selection.draw("successor", vertex, |from, index, edge| {
        let branch: &Branch = &branches[from][index];
        edge.label = abridge(&branch.conditions.join(", "), LABEL_ROOM);
        if branch.unwinds {
            edge.stroke = EXCEPTION;
        }
    });
    let captions = vec![shorten(&function_name(module, function), 2 * LINE_ROOM)];
    let diagram = Diagram { captions, direction: Direction::Down, vertices, edges };
    Ok(Picture::new(diagram, selection.cut("blocks")))
}

/// All the ways in which one block goes to another.
#[derive(Default)]
struct Branch {
    conditions: Vec<String>,
    unwinds: bool,
}

fn branches(module: &Module, body: &Body, block: BlockId) -> IndexMap<BlockId, Branch> {
    let mut branches: IndexMap<_, _> =
        body.successors(block).map(|to| (to, Branch::default())).collect();
    let mut label = |to, text: &str| branches[&to].conditions.push(text.to_owned());
    match body.terminator(block).map(|inst| body.view(inst)) {
        Some(View::BrIf { then, otherwise, .. }) => {
            label(then, "true");
            label(otherwise, "false");
        }
        Some(View::Switch { default, cases, .. }) => {
            label(default, "default");
            for (value, to) in cases.iter() {
                let text = module.operand_text(body, value);
                label(to, text.split_once(' ').map_or(&text, |(_, number)| number));
            }
        }
        Some(
            View::Invoke { unwind, .. }
            | View::CatchSwitch { unwind: Some(unwind), .. }
            | View::CleanupRet { unwind: Some(unwind), .. },
        ) => label(unwind, "unwind"),
        _ => {}
    }
    for (&to, branch) in &mut branches {
        branch.unwinds = body.pad(to).is_some();
    }
    branches
}

/// `%loop`
fn block_name(module: &Module, body: &Body, block: BlockId) -> String {
    let text = module.operand_text(body, block.into());
    printable(text.trim_start_matches("label ").as_bytes())
}

/// The index of the block whose name is `name`, with or without its `%`.
fn find_block(
    module: &Module,
    body: &Body,
    blocks: &[BlockId],
    name: &str,
) -> Result<usize, Diagnostic> {
    let bare = |name: &str| name.trim_start_matches('%').trim_matches('"').to_owned();
    let names: Vec<_> = blocks.iter().map(|&it| bare(&block_name(module, body, it))).collect();
    let name = bare(name);
    names.iter().position(|it| *it == name).ok_or_else(|| {
        let error = Diagnostic::error(format_args!("the function has no block `{name}`"));
        error.suggest("", &name, &names)
    })
}

/// Writes the code of a function briefly.
struct Listing<'m> {
    module: &'m Module,
    /// The same module without debug info, attributes and attachments.
    plain: Module,
    function: GlobalId,
}

impl<'m> Listing<'m> {
    fn new(module: &'m Module, function: GlobalId) -> Listing<'m> {
        let mut plain = module.clone();
        strip_debug_info(&mut plain);
        omit_attributes(&mut plain);
        omit_attachments(&mut plain, &[]);
        // Only instructions without a result have gone, so the printer need not check the names.
        plain.body_mut(function).edited = module.body(function).edited;
        Listing { module, plain, function }
    }

    fn block(&self, block: BlockId, max_lines: usize) -> Vertex {
        let module = self.module;
        let body = module.body(self.function);
        let insts: Vec<_> = self.plain.body(self.function).block_insts(block).collect();
        let heading = block_name(module, body, block);
        let whole = excerpt(&insts, TOOLTIP_LINES, |inst| one_line(&module.inst_text(body, inst)));
        let palette = if Some(block) == body.entry() {
            Palette::GREEN
        } else if body.pad(block).is_some() {
            Palette::PINK
        } else if body.terminator(block).is_some_and(|inst| body[inst].op == Op::Ret) {
            Palette::AMBER
        } else if body.successors(block).next().is_none() {
            Palette::GREY
        } else {
            Palette::BLUE
        };
        Vertex {
            tooltip: format!("{heading}\n{}", whole.join("\n")),
            heading: abridge(&heading, LINE_ROOM),
            lines: excerpt(&insts, max_lines, |inst| self.line(inst)),
            palette,
            dashed: false,
        }
    }

    fn line(&self, inst: InstId) -> String {
        let module = &self.plain;
        let body = module.body(self.function);
        let mut text = module.inst_text(body, inst);
        // The lines that follow list the targets, which the arrows show.
        if matches!(body[inst].op, Op::Switch | Op::Invoke(_) | Op::CallBr(_)) {
            text = text.lines().next().unwrap_or_default().trim_end_matches(" [").to_owned();
        }
        if let Some(callee) = module.call_site(body, inst).and_then(|it| it.direct_callee(module))
            && let name @ [_, ..] = module.global_name(callee)
        {
            let short = format!("@{}", shorten_to_stem(name, CALLEE_ROOM));
            text = text.replacen(&module.global_text(callee), &short, 1);
        }
        let mut text = one_line(&text);
        if let Some((end, _)) = text.char_indices().nth(LINE_ROOM) {
            text.replace_range(end.., "…");
        }
        text
    }
}

fn one_line(text: &str) -> String {
    printable(text.lines().map(str::trim).collect::<Vec<_>>().join(" ").as_bytes())
}

/// The text of each of `insts`, or of the first and the last ones if there are more than `most`.
fn excerpt(insts: &[InstId], most: usize, text: impl Fn(InstId) -> String) -> Vec<String> {
    let texts = |insts: &[InstId]| insts.iter().map(|&inst| text(inst)).collect::<Vec<_>>();
    if insts.len() <= most {
        return texts(insts);
    }
    let hidden = insts.len() - most;
    let gap = vec![format!("… {}", counted(hidden, "instruction"))];
    [texts(&insts[..most / 2]), gap, texts(&insts[most / 2 + hidden..])].concat()
}
