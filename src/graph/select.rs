//! Choosing the part of a graph that is drawn.

use std::collections::VecDeque;

use super::picture::{BACK, Options};
use crate::diagnostic::counted;
use crate::draw::{Edge, Stroke, Vertex};
use crate::ir::{HashSet, IndexMap};

/// In a graph that is cut down, one vertex brings in at most this fraction of the others.
const FAN_OUT_DIVISOR: usize = 8;

/// The vertices to draw.
pub(super) struct Selection<'a> {
    successors: &'a [Vec<usize>],
    /// The position in the picture of each vertex that is drawn.
    positions: IndexMap<usize, usize>,
    /// How many vertices were asked for.
    wanted: usize,
    /// The edges that close a cycle of the whole graph.
    back_edges: HashSet<(usize, usize)>,
}

impl<'a> Selection<'a> {
    /// `successors` has no repeats. `starts` are the vertices at which the graph is entered, the
    /// most important first. With no `roots`, the whole graph is asked for.
    pub fn new(
        successors: &'a [Vec<usize>],
        starts: &[usize],
        roots: &[usize],
        options: &Options,
    ) -> Self {
        let (entries, back_edges) = search(successors, starts);
        let roots = if roots.is_empty() { &entries } else { roots };
        let mut vertices = within_depth(successors, roots, options.depth.unwrap_or(usize::MAX));
        let wanted: HashSet<_> = vertices.iter().copied().collect();
        let edges =
            vertices.iter().flat_map(|&it| &successors[it]).filter(|it| wanted.contains(it));
        let limit = options.max_nodes.get();
        if vertices.len() > limit || edges.count() > limit.saturating_mul(2) {
            vertices = cut_down(successors, roots, &wanted, limit);
        }
        vertices.sort_unstable();
        Self {
            successors,
            positions: vertices.into_iter().zip(0..).collect(),
            wanted: wanted.len(),
            back_edges,
        }
    }

    /// What is drawn of the graph. Each vertex says how many of its successors, each a `noun`, are
    /// left out. `restyle` may change the edge from a vertex to the successor with some index.
    pub fn draw(
        &self,
        noun: &str,
        vertex: impl Fn(usize) -> Vertex,
        restyle: impl Fn(usize, usize, &mut Edge),
    ) -> (Vec<Vertex>, Vec<Edge>) {
        let mut vertices = Vec::new();
        let mut edges = Vec::new();
        for (&source, &from) in &self.positions {
            let mut hidden = 0;
            for (index, &target) in self.successors[source].iter().enumerate() {
                let Some(&to) = self.positions.get(&target) else {
                    hidden += 1;
                    continue;
                };
                let leads_back = self.back_edges.contains(&(source, target));
                let stroke = if leads_back { BACK } else { Stroke::PLAIN };
                let mut edge = Edge { from, to, label: String::new(), stroke, leads_back };
                restyle(source, index, &mut edge);
                edges.push(edge);
            }
            let mut vertex = vertex(source);
            if hidden > 0 {
                vertex.lines.push(format!("→ {} not drawn", counted(hidden, noun)));
            }
            vertices.push(vertex);
        }
        (vertices, edges)
    }

    /// `80 of 2051 functions are drawn`, unless all are.
    pub fn cut(&self, plural: &str) -> Option<String> {
        let drawn = self.positions.len();
        (drawn < self.wanted).then(|| format!("only {drawn} of {} {plural} are drawn", self.wanted))
    }
}

/// Searches depth first from `starts`, and then from whatever they do not reach. Returns the
/// vertices at which a search began, and the edges to a vertex whose search had not ended.
fn search(successors: &[Vec<usize>], starts: &[usize]) -> (Vec<usize>, HashSet<(usize, usize)>) {
    let mut seen = vec![false; successors.len()];
    let mut is_open = vec![false; successors.len()];
    let mut entries = Vec::new();
    let mut back_edges = HashSet::default();
    for start in starts.iter().copied().chain(0..successors.len()) {
        if seen[start] {
            continue;
        }
        entries.push(start);
        let mut stack = vec![(start, successors[start].iter())];
        while let Some((from, rest)) = stack.last_mut() {
            seen[*from] = true;
            is_open[*from] = true;
            match rest.next() {
                Some(&to) if is_open[to] => {
                    back_edges.insert((*from, to));
                }
                Some(&to) if !seen[to] => stack.push((to, successors[to].iter())),
                Some(_) => {}
                None => {
                    is_open[*from] = false;
                    stack.pop();
                }
            }
        }
    }
    (entries, back_edges)
}

fn within_depth(successors: &[Vec<usize>], roots: &[usize], depth: usize) -> Vec<usize> {
    let mut seen = vec![false; successors.len()];
    let mut queue: VecDeque<_> = roots.iter().map(|&root| (root, 0)).collect();
    let mut found = Vec::new();
    while let Some((vertex, distance)) = queue.pop_front() {
        if distance <= depth && !std::mem::replace(&mut seen[vertex], true) {
            found.push(vertex);
            queue.extend(successors[vertex].iter().map(|&next| (next, distance + 1)));
        }
    }
    found
}

/// The `wanted` vertices nearest to the first root, then to the second and so on, up to `limit`
/// vertices or as many edges. What is left of a large graph is dense, and twice as many are a tangle.
fn cut_down(
    successors: &[Vec<usize>],
    roots: &[usize],
    wanted: &HashSet<usize>,
    limit: usize,
) -> Vec<usize> {
    let fan_out = (limit / FAN_OUT_DIVISOR).max(2);
    let mut kept = Vec::new();
    let mut is_kept = vec![false; successors.len()];
    let mut entering = vec![0; successors.len()];
    let mut edges = 0;
    let mut queue = VecDeque::new();
    let mut roots = roots.iter().copied();
    while let Some(vertex) = queue.pop_front().or_else(|| roots.next()) {
        if std::mem::replace(&mut is_kept[vertex], true) {
            continue;
        }
        edges += entering[vertex] + successors[vertex].iter().filter(|&&to| is_kept[to]).count();
        if kept.len() == limit || edges > limit {
            break;
        }
        kept.push(vertex);
        for &to in &successors[vertex] {
            entering[to] += 1;
        }
        let new = successors[vertex].iter().filter(|&to| !is_kept[*to] && wanted.contains(to));
        queue.extend(new.take(fan_out));
    }
    kept
}
