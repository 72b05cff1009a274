//! The wording, the arrows and the colours that the formats share.

use crate::dfg::model::{Dataflow, Definition, End, Graph, Node, Replication, Wire};
use crate::dfg::target::Target;
use crate::draw::Palette;
use crate::ir::{IndexMap, TypeId};
use crate::sorting::sort_by_key;

/// `launched by main, streaming`
pub fn caption(graph: Graph) -> String {
    format!("launched by {}{}", graph.launched_by, if graph.streaming { ", streaming" } else { "" })
}

/// `[in2, 4] gpu`, unless the node has neither limits nor a target.
pub fn details(node: Node) -> Option<String> {
    let target = node.target().map(|target| target.name().to_owned());
    node.grid().into_iter().chain(target).reduce(|grid, target| format!("{grid} {target}"))
}

/// `0.1 scale [in2, 4] gpu (float*, i64) => (i64)`
pub fn summary(node: Node) -> String {
    let list = |types: &[TypeId]| {
        types.iter().map(|&ty| node.dataflow.spelling(ty)).collect::<Vec<_>>().join(", ")
    };
    let details = details(node).map(|details| details + " ").unwrap_or_default();
    let (inputs, outputs) = (list(node.inputs()), list(node.outputs()));
    format!("{} {} {details}({inputs}) => ({outputs})", node.id(), node.name())
}

/// The edges that have the same ends and the same style, drawn as one.
pub struct Bundle {
    pub from: End<usize>,
    pub to: End<usize>,
    pub streaming: bool,
    wires: Vec<Wire>,
}

pub fn bundles(definition: &Definition) -> Vec<Bundle> {
    let mut bundles = IndexMap::<_, Vec<_>>::default();
    for &wire in &definition.wires {
        bundles.entry((wire.from, wire.to, wire.streaming)).or_default().push(wire);
    }
    let bundle = |((from, to, streaming), wires)| Bundle { from, to, streaming, wires };
    bundles.into_iter().map(bundle).collect()
}

impl Bundle {
    /// One line for each edge, as in `0→1 i64 1:1`.
    pub fn lines(&self, dataflow: &Dataflow) -> Vec<String> {
        self.wires.chunks(1).map(|run| line(dataflow, run)).collect()
    }

    /// One line for each run of edges whose ports count up at both ends, as in `0-15→2-17 i64`.
    pub fn folded_lines(&self, dataflow: &Dataflow) -> Vec<String> {
        let mut wires = self.wires.clone();
        sort_by_key(&mut wires, |wire| wire.to_port);
        let follows = |a: &Wire, b: &Wire| {
            a.from_port + 1 == b.from_port
                && a.to_port + 1 == b.to_port
                && a.replication == b.replication
        };
        wires.chunk_by(follows).map(|run| line(dataflow, run)).collect()
    }
}

/// A run of more than two edges shows a type only if all have the same.
fn line(dataflow: &Dataflow, run: &[Wire]) -> String {
    let first = run[0];
    let ports = |start: usize| match run.len() {
        1 => start.to_string(),
        length => format!("{start}-{}", start + length - 1),
    };
    let ty = dataflow.spelling(first.ty);
    let types = match run {
        _ if run.iter().all(|wire| wire.ty == first.ty) => format!(" {ty}"),
        [_, second] => format!(" {ty}, {}", dataflow.spelling(second.ty)),
        _ => String::new(),
    };
    let mark = if first.replication == Replication::OneToOne { " 1:1" } else { "" };
    format!("{}→{}{types}{mark}", ports(first.from_port), ports(first.to_port))
}

pub fn palette(node: Node) -> Palette {
    match node.target() {
        Some(Target::Cpu) => Palette::BLUE,
        Some(Target::Gpu) => Palette::GREEN,
        Some(Target::CpuOrGpu) => Palette::TEAL,
        Some(Target::Cudnn) => Palette::AMBER,
        Some(Target::Tensor) => Palette::VIOLET,
        Some(Target::Other(_)) => Palette::PINK,
        None => Palette::GREY,
    }
}
