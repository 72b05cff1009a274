//! A diagram as a finished picture.
//!
//! The layout knows only arrows that run down. An edge that leads back is laid out turned round,
//! and gets its head at the other end. A diagram that runs to the right is laid out with x and y
//! exchanged.

use std::io::{self, Write};

use super::model::{Diagram, Direction, Edge, Vertex};
use crate::analysis::depths;
use crate::draw::layout::{self, Arrow, Layout, Part, Point, Rect, Size};
use crate::draw::svg::{self, CAPTION, CORNER, DETAILS, Escaped, Head, LABEL, MARGIN, NAME};

/// Between the edge of a box and its text.
const PADDING: Size = Size { width: 10, height: 4 };
/// The room for an edge from a box to itself.
const LOOP: Size = Size { width: 26, height: 16 };

impl Diagram {
    pub fn write_svg(&self, out: &mut impl Write) -> io::Result<()> {
        let (loops, edges): (Vec<_>, Vec<_>) = self.edges.iter().partition(|it| it.from == it.to);
        let layout = self.lay_out(&edges, &loops);
        let size = self.turned(layout.size);
        let captions = CAPTION.size(&self.captions);
        let top = MARGIN / 2 + captions.height;
        let width = (size.width + MARGIN).max(captions.width + 2 * MARGIN);
        svg::start_page(Size { width, height: top + size.height + MARGIN }, out)?;
        CAPTION.write_lines(&self.captions, Point { x: MARGIN, y: MARGIN / 2 }, out)?;

        writeln!(out, r#"<g transform="translate(0 {top})">"#)?;
        for (vertex, &Rect { x, y, size }) in self.vertices.iter().zip(&layout.boxes) {
            let Size { width: x, height: y } = self.turned(Size { width: x, height: y });
            write_vertex(vertex, Rect { x, y, size: self.turned(size) }, out)?;
        }
        for (edge, route) in edges.into_iter().zip(&layout.routes) {
            self.start_edge(edge, out)?;
            let head = if edge.leads_back { Head::AtStart } else { Head::AtTip };
            svg::write_route(route, Point { x: 0, y: 0 }, edge.stroke, head, out)?;
            self.end_edge(edge, route.label, out)?;
        }
        for edge in loops {
            self.write_loop(edge, layout.boxes[edge.from], out)?;
        }
        writeln!(out, "</g>\n</svg>")
    }

    /// A size of the picture as the layout sees it, or the other way round.
    fn turned(&self, size: Size) -> Size {
        match self.direction {
            Direction::Down => size,
            Direction::Right => Size { width: size.height, height: size.width },
        }
    }

    fn label_size(&self, edge: &Edge) -> Size {
        if self.direction == Direction::Right || edge.label.is_empty() {
            return Size::default();
        }
        Size { width: LABEL.width(&edge.label), height: LABEL.line }
    }

    fn lay_out(&self, edges: &[&Edge], loops: &[&Edge]) -> Layout {
        let downwards =
            |it: &&Edge| if it.leads_back { (it.to, it.from) } else { (it.from, it.to) };
        let ends: Vec<_> = edges.iter().map(downwards).collect();
        let part =
            |(vertex, layer)| Part { size: self.turned(vertex_size(vertex)), layer, beside: 0 };
        let layers = layers(self.vertices.len(), &ends);
        let mut parts: Vec<_> = self.vertices.iter().zip(layers).map(part).collect();
        for edge in loops {
            parts[edge.from].beside = LOOP.width + self.label_size(edge).width;
        }
        let arrow = |(edge, &(from, to)): (&&Edge, _)| Arrow {
            from: Some(from),
            to: Some(to),
            label: self.label_size(edge),
            dashed: edge.stroke.dashed,
        };
        let arrows: Vec<_> = edges.iter().zip(&ends).map(arrow).collect();
        layout::lay_out(&parts, &arrows, layout::effort(parts.len() + arrows.len()))
    }

    /// Opens the group of an edge, in which the coordinates are those of the layout.
    fn start_edge(&self, edge: &Edge, out: &mut impl Write) -> io::Result<()> {
        let [from, to] = [edge.from, edge.to].map(|end| Escaped(&self.vertices[end].heading));
        write!(out, r#"<g class="edge" color="{}""#, edge.stroke.color)?;
        if self.direction == Direction::Right {
            write!(out, r#" transform="matrix(0 1 1 0 0 0)""#)?;
        }
        let colon = if edge.label.is_empty() { "" } else { ": " };
        writeln!(out, "><title>{from} → {to}{colon}{}</title>", Escaped(&edge.label))
    }

    fn end_edge(&self, edge: &Edge, label: Point, out: &mut impl Write) -> io::Result<()> {
        if self.label_size(edge).width > 0 {
            LABEL.write(&edge.label, label, out)?;
        }
        writeln!(out, "</g>")
    }

    fn write_loop(&self, edge: &Edge, frame: Rect, out: &mut impl Write) -> io::Result<()> {
        self.start_edge(edge, out)?;
        let x = frame.right();
        let middle = frame.y + frame.size.height / 2;
        let radius = LOOP.height / 2;
        let path =
            format!("M{x} {}h12a{radius} {radius} 0 0 0 0 -{}h-4", middle + radius, LOOP.height);
        svg::write_line(&path, edge.stroke, out)?;
        svg::write_head(&format!("M{x} {}l8 -4v8z", middle - radius), out)?;
        self.end_edge(edge, Point { x: x + LOOP.width, y: middle - LABEL.line / 2 }, out)
    }
}

/// Each vertex stands below all that lead to it. One that nothing leads to stands as low as it can.
fn layers(count: usize, edges: &[(usize, usize)]) -> Vec<usize> {
    let depths = depths(count, edges).expect("the edges that lead back are turned round");
    let mut lowest: Vec<Option<usize>> = vec![None; count];
    for &(from, to) in edges.iter().filter(|&&(from, _)| depths[from] == 0) {
        lowest[from] = Some(lowest[from].unwrap_or(usize::MAX).min(depths[to] - 1));
    }
    lowest.into_iter().zip(depths).map(|(lowest, depth)| lowest.unwrap_or(depth)).collect()
}

fn vertex_size(vertex: &Vertex) -> Size {
    let lines = DETAILS.size(&vertex.lines);
    let width = lines.width.max(NAME.width(&vertex.heading)) + 2 * PADDING.width;
    let body = if vertex.lines.is_empty() { 0 } else { lines.height + 2 * PADDING.height };
    Size { width, height: NAME.line + 2 * PADDING.height + body }
}

fn write_vertex(vertex: &Vertex, frame: Rect, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, r#"<g class="node"><title>{}</title>"#, Escaped(&vertex.tooltip))?;
    svg::write_box(frame, vertex.palette, CORNER, vertex.dashed, out)?;

    // A box that has grown to make room for its arrows has its text in the middle.
    let top = frame.y + (frame.size.height - vertex_size(vertex).height) / 2;
    let x = frame.x + PADDING.width;
    NAME.write(&vertex.heading, Point { x, y: top + PADDING.height }, out)?;
    let floor = top + NAME.line + 2 * PADDING.height;
    if !vertex.lines.is_empty() {
        svg::write_floor(frame, vertex.palette, floor, 0, out)?;
    }
    DETAILS.write_lines(&vertex.lines, Point { x, y: floor + PADDING.height }, out)?;
    writeln!(out, "</g>")
}
