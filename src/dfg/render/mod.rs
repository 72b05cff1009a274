//! The four formats, and the wording that they share.

mod dot;
mod json;
mod svg;
mod text;

use std::io::{self, BufWriter, Write};

use super::model::Definition;
use super::{Dataflow, End, Graph, Node, Replication, Target};
use crate::ir::{IndexMap, TypeId};

/// How a [`Dataflow`] is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// An indented outline, with a line for each node and each edge.
    #[default]
    Text,
    /// One JSON document, which holds the warnings too.
    Json,
    /// One `digraph` for Graphviz, with a cluster for each internal node.
    Dot,
    /// A finished picture.
    Svg,
}

impl Dataflow {
    /// Writes all graphs to `out`, as UTF-8. It buffers by itself.
    ///
    /// # Errors
    /// Only those of `out`.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        match format {
            Format::Text => text::write(self, &mut out)?,
            Format::Json => json::write(self, &mut out)?,
            Format::Dot => dot::write(self, &mut out)?,
            Format::Svg => svg::write(self, &mut out)?,
        }
        out.flush()
    }
}

/// `launched by main, streaming`
fn caption(graph: Graph) -> String {
    format!("launched by {}{}", graph.launched_by, if graph.streaming { ", streaming" } else { "" })
}

/// `[in2, 4, ?]`, unless the node has no limits.
pub(super) fn grid(node: Node) -> Option<String> {
    let limits: Vec<_> = node.limits().iter().map(ToString::to_string).collect();
    (!limits.is_empty()).then(|| format!("[{}]", limits.join(", ")))
}

/// `[in2, 4] gpu`, unless the node has neither limits nor a target.
fn details(node: Node) -> Option<String> {
    let target = node.target().map(|target| target.name().to_owned());
    grid(node).into_iter().chain(target).reduce(|grid, target| format!("{grid} {target}"))
}

/// `0.1 scale [in2, 4] gpu (float*, i64) => (i64)`
fn summary(node: Node) -> String {
    let list = |types: &[TypeId]| {
        types.iter().map(|&ty| node.dataflow.spelling(ty)).collect::<Vec<_>>().join(", ")
    };
    let details = details(node).map(|details| details + " ").unwrap_or_default();
    let (inputs, outputs) = (list(node.inputs()), list(node.outputs()));
    format!("{} {} {details}({inputs}) => ({outputs})", node.id(), node.name())
}

/// The edges that have the same ends and the same style, drawn as one.
struct Bundle {
    from: End<usize>,
    to: End<usize>,
    streaming: bool,
    /// One for each edge, as in `0→1 i64 1:1`.
    lines: Vec<String>,
}

fn bundles(dataflow: &Dataflow, definition: &Definition) -> Vec<Bundle> {
    let mut bundles = IndexMap::<_, Vec<_>>::default();
    for wire in &definition.wires {
        let ty = dataflow.spelling(wire.ty);
        let mark = if wire.replication == Replication::OneToOne { " 1:1" } else { "" };
        let line = format!("{}→{} {ty}{mark}", wire.from_port, wire.to_port);
        bundles.entry((wire.from, wire.to, wire.streaming)).or_default().push(line);
    }
    let bundle = |((from, to, streaming), lines)| Bundle { from, to, streaming, lines };
    bundles.into_iter().map(bundle).collect()
}

/// The colours of a node.
struct Palette {
    outline: &'static str,
    fill: &'static str,
    /// Behind the children of an internal node.
    tint: &'static str,
}

fn palette(node: Node) -> Palette {
    let [outline, fill, tint] = match node.target() {
        Some(Target::Cpu) => ["#3f72af", "#d9e8fa", "#f7faff"],
        Some(Target::Gpu) => ["#35874a", "#d3f0d7", "#f6fcf6"],
        Some(Target::CpuOrGpu) => ["#1f8a8a", "#ccf0ee", "#f4fcfc"],
        Some(Target::Cudnn) => ["#b9770e", "#fde8bd", "#fffbf2"],
        Some(Target::Tensor) => ["#7d55b5", "#e7dcf8", "#fbf8ff"],
        Some(Target::Other(_)) => ["#b8487a", "#fadbe8", "#fff8fb"],
        None => ["#6b7480", "#e8eaee", "#fafafb"],
    };
    Palette { outline, fill, tint }
}
