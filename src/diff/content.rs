//! Which nodes and unnamed globals of the two modules have equal contents.
//!
//! This is a wider question than [`Module::same_node`] answers: it spans two modules, and it looks
//! into `distinct` nodes and through cycles.

use super::text::{Entity, Side, Text};
use crate::analysis::equivalence::Graph;
use crate::analysis::reachable_nodes;
use crate::ir::{Global, HashMap, IdMap, Metadata, Module, Node, NodeId, NodeKind, Operand, Value};
use crate::parallel::Workload;

/// The entities that are in use on both sides, sorted by content.
pub(super) struct Contents {
    vertices: [Vertices; 2],
    labels: Vec<u32>,
    classes: Vec<u32>,
    /// For each class, whether each side has a member of it.
    present: Vec<[bool; 2]>,
}

#[derive(Default)]
struct Vertices {
    nodes: IdMap<Node, u32>,
    globals: IdMap<Global, u32>,
}

impl Vertices {
    fn of(&self, entity: Entity) -> usize {
        (match entity {
            Entity::Node(node) => self.nodes[node],
            Entity::Global(global) => self.globals[global],
        }) as usize
    }
}

impl Contents {
    pub fn new(sides: &[Side; 2]) -> Self {
        /// How many summaries are held at a time.
        const BATCH: usize = 8192;
        let [old, new] = sides.each_ref().map(|side| side.module);
        let entities: [_; 2] = old.workload().join(|| entities(old), || entities(new)).into();
        let mut vertices: [Vertices; 2] = Default::default();
        let all =
            || (0..2).flat_map(|side| entities[side].iter().map(move |&entity| (side, entity)));
        for ((side, entity), vertex) in all().zip(0..) {
            match entity {
                Entity::Node(node) => vertices[side].nodes[node] = vertex,
                Entity::Global(global) => vertices[side].globals[global] = vertex,
            }
        }
        let mut graph = Graph::new();
        for (side, entities) in entities.iter().enumerate() {
            let workload = Workload::of(entities.len());
            for batch in entities.chunks(BATCH) {
                for it in workload.map(batch, |&entity| Summary::of(&sides[side], entity)) {
                    graph.add(it.label, it.parts.into_iter().map(|part| vertices[side].of(part)));
                }
            }
        }
        let classes = graph.classes();
        let mut present = vec![[false; 2]; classes.len()];
        for ((side, _), &class) in all().zip(&classes) {
            present[class as usize][side] = true;
        }
        Self { vertices, labels: graph.labels().to_vec(), classes, present }
    }

    /// A number that the entities of equal content share.
    pub fn class(&self, side: usize, entity: Entity) -> u32 {
        self.classes[self.vertices[side].of(entity)]
    }

    /// As [`Self::class`], but without regard to the other entities that `entity` uses.
    pub fn label(&self, side: usize, entity: Entity) -> u32 {
        self.labels[self.vertices[side].of(entity)]
    }

    /// Whether the other side has nothing equal to `entity`.
    pub fn is_unmatched(&self, side: usize, entity: Entity) -> bool {
        !self.present[self.class(side, entity) as usize][1 - side]
    }
}

fn entities(module: &Module) -> Vec<Entity> {
    let reached = reachable_nodes(module, []);
    let nodes = module.numbered_nodes().filter(|&node| reached[node]).map(Entity::Node);
    let globals = module.globals().filter(|&global| module[global].name().text().is_none());
    nodes.chain(globals.map(Entity::Global)).collect()
}

/// What an entity holds: the other entities, and the rest as bytes.
struct Summary {
    label: Vec<u8>,
    parts: Vec<Entity>,
}

impl Summary {
    fn of(side: &Side, entity: Entity) -> Self {
        /// Room for the label of most nodes, which would otherwise grow several times.
        const USUAL_LENGTH: usize = 64;
        let mut summary = Self { label: Vec::with_capacity(USUAL_LENGTH), parts: Vec::new() };
        match entity {
            Entity::Node(node) => summary.node(side, node),
            Entity::Global(_) => summary.text(&side.entity(entity)),
        }
        summary
    }

    /// Fields count by their values, in any order, and not at all if they repeat the default.
    fn node(&mut self, side: &Side, node: NodeId) {
        let module = side.module;
        let node = &module[node];
        if let NodeKind::Debug(kind) = node.kind {
            self.bytes(b'k', kind.name().as_bytes());
        }
        self.label.push(node.distinct.into());
        for Operand { field, value } in module.significant_operands(node) {
            self.label.extend(field.map_or(u16::MAX, |field| field as u16).to_le_bytes());
            match value {
                Metadata::Null => self.label.push(b'0'),
                Metadata::Node(unit) if side.is_unit(unit) => self.label.push(b'u'),
                Metadata::Node(part) if module[part].number().is_some() => {
                    self.label.push(b'n');
                    self.parts.push(Entity::Node(part));
                }
                Metadata::Node(in_line) => {
                    self.text(&side.fragment(|printer| printer.node_contents(&module[in_line])))
                }
                Metadata::String(string) => self.bytes(b's', &module[string]),
                Metadata::Value(value @ (Value::Constant(_) | Value::Global(_))) => {
                    self.text(&side.fragment(|printer| printer.typed_value(value)))
                }
                Metadata::WideInt(wide) if module.metadata_number(value).is_none() => {
                    self.bytes(b'w', &module.wide_value(wide).to_signed_bytes_le())
                }
                number => self.bytes(
                    b'i',
                    itoa::Buffer::new()
                        .format(module.metadata_number(number).unwrap_or(0))
                        .as_bytes(),
                ),
            }
        }
    }

    fn text(&mut self, text: &Text) {
        let whole = text.whole();
        self.bytes(b't', whole.skeleton);
        self.parts.extend(whole.uses.iter().map(|used| used.entity));
        // The locals of an unnamed function count by where each is first mentioned.
        let mut places = HashMap::default();
        for (place, local) in (0_u32..).zip(whole.locals) {
            self.label.extend(places.entry(local).or_insert(place).to_le_bytes());
        }
    }

    fn bytes(&mut self, tag: u8, bytes: &[u8]) {
        self.label.push(tag);
        self.label.extend((bytes.len() as u32).to_le_bytes());
        self.label.extend_from_slice(bytes);
    }
}
