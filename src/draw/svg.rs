//! The pieces of an SVG picture. All text is monospaced, which lets it be measured without a font.

use std::fmt;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::layout::{Point, Rect, Route, Size};
use super::style::{Palette, Stroke};

pub const MARGIN: i64 = 16;
pub const CORNER: i64 = 6;
const DASHES: &str = r#" stroke-dasharray="5 3""#;
const ARROWHEAD: Size = Size { width: 8, height: 8 };

pub const NAME: Font = Font { class: "name", size: 13, line: 17 };
pub const DETAILS: Font = Font { class: "details", size: 11, line: 15 };
pub const LABEL: Font = Font { class: "label", size: 11, line: 14 };
pub const CAPTION: Font = Font { class: "caption", size: 12, line: 22 };

const STYLE: &str = "<style>
text { font-family: 'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace; \
fill: #39414b; white-space: pre }
.name { font-weight: bold; fill: #14181d }
.edge:hover { color: #d1242f }
.edge:hover text { fill: #d1242f }
</style>";

/// Opens the `svg` element, and paints the background.
pub fn start_page(Size { width, height }: Size, out: &mut impl Write) -> io::Result<()> {
    // The half pixel puts thin lines on pixels rather than between them.
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-0.5 -0.5 {width} {height}" xml:space="preserve">
{STYLE}
<path d="M-1 -1H{width}V{height}H-1Z" fill="white"/>"#
    )
}

/// The end of a route that has the arrowhead.
#[derive(Clone, Copy)]
pub enum Head {
    AtStart,
    AtTip,
}

/// Draws an arrow in the current colour. `origin` is the top left corner of its layout.
pub fn write_route(
    route: &Route,
    origin: Point,
    stroke: Stroke,
    head: Head,
    out: &mut impl Write,
) -> io::Result<()> {
    let place = |point: Point| Point { x: origin.x + point.x, y: origin.y + point.y };
    let Size { width, height } = ARROWHEAD;
    let mut at = place(route.start);
    let mut end = place(route.tip);
    // The line stops at the neck of the head.
    let (point, to_neck) = match head {
        Head::AtStart => (at, height),
        Head::AtTip => (end, -height),
    };
    match head {
        Head::AtStart => at.y += height,
        Head::AtTip => end.y -= height,
    }
    let mut path = format!("M{} {}", at.x, at.y);
    for bend in &route.bends {
        let top = at.y.max(origin.y + bend.top);
        let Point { x, y } = place(bend.end);
        let middle = top.midpoint(y);
        path += &format!("V{top}C{} {middle} {x} {middle} {x} {y}", at.x);
        at = Point { x, y };
    }
    write_line(&format!("{path}V{}", end.y), stroke, out)?;
    write_head(&format!("M{} {}l{} {to_neck}h-{width}z", point.x, point.y, width / 2), out)
}

/// Draws a box, with corners of this `radius`.
pub fn write_box(
    frame: Rect,
    Palette { outline, fill, .. }: Palette,
    radius: i64,
    dashed: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let Rect { x, y, size: Size { width, height } } = frame;
    let place = format_args!(r#"x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}""#);
    let dashes = if dashed { DASHES } else { "" };
    writeln!(out, r#"<rect {place} fill="{fill}" stroke="{outline}"{dashes}/>"#)
}

/// Tints the inside of a box from `top` down, and leaves a `bar` of that height at the bottom.
pub fn write_floor(
    frame: Rect,
    Palette { outline, tint, .. }: Palette,
    top: i64,
    bar: i64,
    out: &mut impl Write,
) -> io::Result<()> {
    let floor = match bar {
        0 => format!("V{}{}", frame.bottom() - CORNER, Foot(frame)),
        _ => format!("V{}H{}", frame.bottom() - bar, frame.x),
    };
    let path = format_args!("M{} {top}H{}{floor}Z", frame.x, frame.right());
    writeln!(out, r#"<path class="inside" d="{path}" fill="{tint}" stroke="{outline}"/>"#)
}

pub fn write_line(path: &str, stroke: Stroke, out: &mut impl Write) -> io::Result<()> {
    let dashes = if stroke.dashed { DASHES } else { "" };
    let look = format_args!(r#"stroke="currentColor" stroke-width="{}"{dashes}"#, stroke.width);
    writeln!(out, r#"<path d="{path}" fill="none" {look}/>"#)
}

pub fn write_head(path: &str, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, r#"<path class="head" d="{path}" fill="currentColor"/>"#)
}

#[derive(Clone, Copy)]
pub struct Font {
    class: &'static str,
    size: i64,
    /// The height of a line.
    pub line: i64,
}

impl Font {
    /// The fonts of [`STYLE`] advance by at most 0.61 of their size.
    pub fn width(self, text: &str) -> i64 {
        let columns = text.width() + text.matches(NOT_XML).count() * (r"\EF\BF\BF".len() - 1);
        (columns as u64 * self.size as u64 * 61).div_ceil(100) as i64
    }

    /// The room that `lines` take, one under another.
    pub fn size(self, lines: &[String]) -> Size {
        let width = lines.iter().map(|line| self.width(line)).max().unwrap_or(0);
        Size { width, height: lines.len() as i64 * self.line }
    }

    pub fn write_lines(
        self,
        lines: &[String],
        Point { x, y }: Point,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut rows = lines.iter().zip(0..);
        rows.try_for_each(|(line, row)| self.write(line, Point { x, y: y + row * self.line }, out))
    }

    /// Writes one line, whose top left corner is `corner`.
    pub fn write(self, text: &str, corner: Point, out: &mut impl Write) -> io::Result<()> {
        let Font { class, size, line } = self;
        let x = corner.x;
        let baseline = corner.y + (line + size * 3 / 4) / 2;
        let text = Escaped(text);
        writeln!(
            out,
            r#"<text class="{class}" x="{x}" y="{baseline}" font-size="{size}">{text}</text>"#
        )
    }
}

/// The path data of a box with round corners.
pub struct Outline(pub Rect);

/// The part of an [`Outline`] that runs from the right side, along the bottom, to the left side.
struct Foot(Rect);

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rect { x, y, .. } = self.0;
        let r = CORNER;
        write!(f, "M{x} {}a{r} {r} 0 0 1 {r} -{r}", y + r)?;
        write!(f, "H{}a{r} {r} 0 0 1 {r} {r}", self.0.right() - r)?;
        write!(f, "V{}{}Z", self.0.bottom() - r, Foot(self.0))
    }
}

impl fmt::Display for Foot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let r = CORNER;
        write!(f, "a{r} {r} 0 0 1 -{r} {r}H{}a{r} {r} 0 0 1 -{r} -{r}", self.0.x + r)
    }
}

/// The characters that a name may hold, but XML may not, even as references.
const NOT_XML: [char; 2] = ['\u{FFFE}', '\u{FFFF}'];

/// Text as the content of an element.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            _ if NOT_XML.contains(&character) => {
                character.to_string().bytes().try_for_each(|byte| write!(f, r"\{byte:02X}"))
            }
            _ if character.is_control() => write!(f, "&#{};", u32::from(character)),
            _ => fmt::Write::write_char(f, character),
        })
    }
}
