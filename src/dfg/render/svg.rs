//! The picture.
//!
//! An internal node is a frame: the band that holds its name is its entry, and the bar at its foot
//! is its exit. The inside of each function is drawn once: a later node that has the same function
//! is a plain box, which names the first.

use std::io::{self, Write};

use super::content::{Bundle, bundles, caption, details, palette, summary};
use super::stacks::Stacks;
use crate::demangle::{demangle, shorten_to_stem};
use crate::dfg::model::{Dataflow, End, Node};
use crate::diagnostic::printable_name;
use crate::draw::layout::{self, Arrow, Layout, Part, Point, Rect, Route, Size};
use crate::draw::svg::{
    self, CAPTION, CORNER, DETAILS, Escaped, Font, Head, LABEL, MARGIN, NAME, Outline,
};
use crate::draw::{Palette, Stroke};

/// The most characters of a demangled name.
const NAME_ROOM: usize = 48;
/// Between the edge of a box and its text.
const PADDING: Size = Size { width: 12, height: 7 };
const NARROWEST_LEAF: i64 = 96;
/// The height of a leaf that is drawn as a row.
const ROW: i64 = 19;
const EXIT_BAR: i64 = 7;
/// A replicated node is drawn as a stack of boxes, each shifted by this much.
const SHEET: i64 = 3;

pub(super) fn write(dataflow: &Dataflow, out: &mut impl Write) -> io::Result<()> {
    let picture = Picture::of(dataflow);
    let mut frames = Vec::new();
    let mut width = 0;
    let mut height = MARGIN;
    for graph in dataflow.graphs() {
        let frame = Rect { x: MARGIN, y: height + CAPTION.line, size: picture.size(graph.root) };
        width = width.max(frame.size.width.max(CAPTION.width(&caption(graph))) + 2 * MARGIN);
        height = frame.bottom() + MARGIN;
        frames.push(frame);
    }
    svg::start_page(Size { width, height }, out)?;
    for (graph, frame) in dataflow.graphs().zip(frames) {
        CAPTION.write(&caption(graph), Point { x: frame.x, y: frame.y - CAPTION.line }, out)?;
        picture.write_node(graph.root, frame, out)?;
    }
    writeln!(out, "</svg>")
}

struct Picture<'a> {
    /// For each definition of an internal node, the node that shows its inside.
    originals: Vec<Option<Node<'a>>>,
    /// The inside of each of those definitions.
    insides: Vec<Option<Inside>>,
}

struct Inside {
    stacks: Stacks,
    layout: Layout,
}

impl<'a> Picture<'a> {
    fn of(dataflow: &'a Dataflow) -> Picture<'a> {
        let definitions = &dataflow.definitions;
        let bundles: Vec<_> = definitions.iter().map(bundles).collect();
        let parts: usize = definitions.iter().map(|each| each.children.len()).sum();
        let effort = layout::effort(parts + bundles.iter().map(Vec::len).sum::<usize>());

        let mut picture = Picture { originals: vec![None; definitions.len()], insides: Vec::new() };
        for graph in dataflow.graphs() {
            picture.find_originals(graph.root);
        }
        for (index, bundles) in bundles.into_iter().enumerate() {
            let parent = picture.originals[index];
            picture.insides.push(parent.map(|parent| picture.lay_out(parent, bundles, effort)));
        }
        picture
    }

    fn lay_out(&self, parent: Node, bundles: Vec<Bundle>, effort: usize) -> Inside {
        let stacks = Stacks::new(parent, bundles);
        let size = |members: &[usize]| {
            let top = parent.child(members[0]);
            if !stacks.has_rows || !top.is_leaf() {
                return self.size(top);
            }
            let width = |&it: &usize| row_width(parent.child(it), &stacks.named[it]);
            let width = members.iter().map(width).max().unwrap_or(0);
            Size { width, height: members.len() as i64 * ROW }
        };
        let part = |(members, &layer): (&Vec<_>, _)| Part { size: size(members), layer, beside: 0 };
        let parts: Vec<_> = stacks.members.iter().zip(&stacks.layers).map(part).collect();
        let arrows: Vec<_> = stacks.arrows.iter().map(|it| arrow(parent, &stacks, it)).collect();
        Inside { layout: layout::lay_out(&parts, &arrows, effort), stacks }
    }

    fn find_originals(&mut self, node: Node<'a>) {
        let original = &mut self.originals[node.instance().definition];
        if !node.is_leaf() && original.is_none() {
            *original = Some(node);
            for child in node.children() {
                self.find_originals(child);
            }
        }
    }

    /// The node that shows the inside of `node`, unless that is a leaf.
    fn original(&self, node: Node) -> Option<Node<'a>> {
        if node.is_leaf() { None } else { self.originals[node.instance().definition] }
    }

    /// What is drawn inside `node`, if it is a frame.
    fn inside(&self, node: Node) -> Option<&Inside> {
        let inside = &self.insides[node.instance().definition];
        if self.original(node) == Some(node) { inside.as_ref() } else { None }
    }

    /// The least size of a node's box.
    fn size(&self, node: Node) -> Size {
        let heading = heading_size(&self.heading(node));
        let Some(Inside { layout, .. }) = self.inside(node) else {
            return Size { width: heading.width.max(NARROWEST_LEAF), ..heading };
        };
        Size {
            width: heading.width.max(layout.size.width),
            height: heading.height + layout.size.height + exit_bar(node),
        }
    }

    fn heading(&self, node: Node) -> Vec<(Font, String)> {
        let mut lines = vec![(NAME, name(node))];
        lines.extend(details(node).map(|text| (DETAILS, text)));
        if let Some(original) = self.original(node).filter(|&original| original != node) {
            lines.push((DETAILS, format!("inside as in {}", original.id())));
        }
        lines
    }

    fn write_node(&self, node: Node, frame: Rect, out: &mut impl Write) -> io::Result<()> {
        let inside = self.inside(node);
        let kind = match inside {
            Some(_) => "internal",
            None if node.is_leaf() => "leaf",
            None => "repeat",
        };
        start_node(node, kind, &[], out)?;
        write_box(node, frame, out)?;
        let heading = self.heading(node);
        let origin_y = frame.y + heading_size(&heading).height;
        if inside.is_some() {
            svg::write_floor(frame, palette(node), origin_y, exit_bar(node), out)?;
        }
        write_heading(&heading, frame, inside.is_none(), out)?;

        if let Some(Inside { stacks, layout }) = inside {
            let origin =
                Point { x: frame.x + (frame.size.width - layout.size.width) / 2, y: origin_y };
            for child in node.children() {
                let position = child.instance().position;
                let part = stacks.part_of[position];
                let Rect { x, y, size } = layout.boxes[part];
                let frame = Rect { x: origin.x + x, y: origin.y + y, size };
                if stacks.has_rows && child.is_leaf() {
                    let row = child.rank() - node.child(stacks.members[part][0]).rank();
                    let size = Size { height: ROW, ..size };
                    let frame = Rect { y: frame.y + row as i64 * ROW, size, ..frame };
                    write_row(child, &stacks.named[position], frame, out)?;
                } else {
                    self.write_node(child, frame, out)?;
                }
            }
            for (bundle, route) in stacks.arrows.iter().zip(&layout.routes) {
                write_arrow(node, bundle, route, origin, out)?;
            }
        }
        writeln!(out, "</g>")
    }
}

/// The ports stand for the parameters, so a demangled name goes without them.
fn name(node: Node) -> String {
    match demangle(node.name().as_bytes()) {
        Some(_) => shorten_to_stem(node.name().as_bytes(), NAME_ROOM),
        None => node.name().to_owned(),
    }
}

/// Opens the group of a node, whose tooltip also lists the edges of `named`.
fn start_node(node: Node, kind: &str, named: &[Bundle], out: &mut impl Write) -> io::Result<()> {
    let mut lines = vec![summary(node)];
    lines.extend(demangle(node.name().as_bytes()).map(|name| printable_name(name.as_bytes())));
    for bundle in named {
        let lines_from = |line| format!("{} {line}", source_mark(bundle));
        lines.extend(bundle.lines(node.dataflow).into_iter().map(lines_from));
    }
    let title = Escaped(&lines.join("\n"));
    writeln!(out, r#"<g class="node {kind}" id="node-{}"><title>{title}</title>"#, node.id())
}

fn source_mark(bundle: &Bundle) -> &'static str {
    match (bundle.from == End::Entry, bundle.streaming) {
        (true, false) => "entry",
        (true, true) => "entry, streaming",
        (false, false) => "↓",
        (false, true) => "↓ streaming",
    }
}

/// What follows the name in a row.
fn row_text(node: Node, named: &[Bundle]) -> String {
    let text = |bundle: &Bundle| {
        format!("{} {}", source_mark(bundle), bundle.folded_lines(node.dataflow).join("; "))
    };
    details(node).into_iter().chain(named.iter().map(text)).collect::<Vec<_>>().join(" · ")
}

fn row_width(node: Node, named: &[Bundle]) -> i64 {
    NAME.width(&name(node)) + DETAILS.width(&row_text(node, named)) + 3 * PADDING.width
}

fn write_row(node: Node, named: &[Bundle], frame: Rect, out: &mut impl Write) -> io::Result<()> {
    start_node(node, "leaf", named, out)?;
    svg::write_box(frame, palette(node), 0, false, out)?;
    let Rect { x, y, .. } = frame;
    let name = name(node);
    NAME.write(&name, Point { x: x + PADDING.width, y: y + (ROW - NAME.line) / 2 }, out)?;
    let text = row_text(node, named);
    if !text.is_empty() {
        let x = x + NAME.width(&name) + 2 * PADDING.width;
        DETAILS.write(&text, Point { x, y: y + (ROW - DETAILS.line) / 2 }, out)?;
    }
    writeln!(out, "</g>")
}

fn arrow(parent: Node, stacks: &Stacks, bundle: &Bundle) -> Arrow {
    let label = LABEL.size(&bundle.folded_lines(parent.dataflow));
    let [from, to] = [bundle.from, bundle.to].map(|end| end.child().map(|it| stacks.part_of[it]));
    Arrow { from, to, label, dashed: bundle.streaming }
}

fn heading_size(heading: &[(Font, String)]) -> Size {
    let text = heading.iter().fold(Size::default(), |size, (font, text)| Size {
        width: size.width.max(font.width(text)),
        height: size.height + font.line,
    });
    Size { width: text.width + 2 * PADDING.width, height: text.height + 2 * PADDING.height }
}

fn exit_bar(node: Node) -> i64 {
    if node.outputs().is_empty() { 0 } else { EXIT_BAR }
}

/// A node that runs many times is drawn on top of a stack of sheets.
fn write_box(node: Node, frame: Rect, out: &mut impl Write) -> io::Result<()> {
    if !node.limits().is_empty() {
        let Palette { outline, fill, .. } = palette(node);
        let colors = format_args!(r#"fill="{fill}" stroke="{outline}""#);
        for shift in [2 * SHEET, SHEET] {
            let sheet = Outline(Rect { x: frame.x + shift, y: frame.y + shift, ..frame });
            writeln!(out, r#"<path class="sheet" d="{sheet}" {colors} stroke-width="0.7"/>"#)?;
        }
    }
    svg::write_box(frame, palette(node), CORNER, false, out)
}

fn write_heading(
    heading: &[(Font, String)],
    frame: Rect,
    centred: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut y = frame.y + PADDING.height;
    for (font, text) in heading {
        let spare = frame.size.width - font.width(text);
        let x = frame.x + if centred { spare / 2 } else { PADDING.width };
        font.write(text, Point { x, y }, out)?;
        y += font.line;
    }
    Ok(())
}

fn write_arrow(
    parent: Node,
    bundle: &Bundle,
    route: &Route,
    origin: Point,
    out: &mut impl Write,
) -> io::Result<()> {
    let [from, to] = [bundle.from, bundle.to].map(|end| end.map(|position| parent.child(position)));
    let stroke = Stroke { dashed: bundle.streaming, ..Stroke::PLAIN };
    let title = format!("{from} → {to}\n{}", bundle.lines(parent.dataflow).join("\n"));
    writeln!(
        out,
        r#"<g class="edge" color="{}"><title>{}</title>"#,
        stroke.color,
        Escaped(&title)
    )?;
    svg::write_route(route, origin, stroke, Head::AtTip, out)?;
    let corner = Point { x: origin.x + route.label.x, y: origin.y + route.label.y };
    LABEL.write_lines(&bundle.folded_lines(parent.dataflow), corner, out)?;
    writeln!(out, "</g>")
}
