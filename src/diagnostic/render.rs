//! A diagnostic as text, for people and for programs.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use ariadne::{Color, Config, Report, ReportKind};
use serde::Serialize;

use super::excerpt::Excerpt;
use super::{Diagnostic, Location, Severity, printable};

/// How a [`Diagnostic`] is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// With the lines at fault quoted and underlined.
    #[default]
    Human,
    /// The same, with a terminal's colour codes.
    Colored,
    /// `FILE:LINE:COLUMN: error: MESSAGE`, then such a line with `note` for each other place.
    Short,
    /// One JSON object on one line.
    Json,
}

impl Diagnostic {
    /// The text to show, which ends with a line feed.
    pub fn render(&self, format: Format) -> String {
        let lines = match format {
            Format::Human => human(self, Palette { colored: false }),
            Format::Colored => human(self, Palette { colored: true }),
            Format::Short => short(self),
            Format::Json => vec![json(self)],
        };
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }

    /// Each place and its text. Nobody can look up a line of bitcode, so its function is named too.
    fn places(&self) -> impl Iterator<Item = (Location<'_>, String)> {
        self.labels().iter().filter_map(|label| {
            let location = label.span.locate()?;
            let text = match (location.function_in_bitcode(), label.text.as_str()) {
                (None, text) => text.to_owned(),
                (Some(function), "") => format!("in `{function}`"),
                (Some(function), text) => format!("{text}, in `{function}`"),
            };
            Some((location, text))
        })
    }

    fn heading(&self) -> String {
        match self.code() {
            Some(code) => format!("{}[{code}]", self.severity()),
            None => self.severity().to_string(),
        }
    }
}

#[derive(Clone, Copy)]
struct Palette {
    colored: bool,
}

impl Palette {
    const MARGIN: Style = AnsiColor::Blue.on_default();

    fn paint(self, style: Style, text: impl Display) -> String {
        let style = if self.colored { style } else { Style::new() };
        format!("{style}{text}{style:#}")
    }
}

/// An excerpt, and the labels that are drawn under it.
type Quote<'a> = (Excerpt<'a>, Vec<ariadne::Label>);

fn human(diagnostic: &Diagnostic, palette: Palette) -> Vec<String> {
    let (heading_color, label_color) = match diagnostic.severity() {
        Severity::Error => (AnsiColor::Red, Color::Red),
        Severity::Warning => (AnsiColor::Yellow, Color::Yellow),
    };
    let bold = Style::new().bold();
    let heading = palette.paint(heading_color.on_default().bold(), diagnostic.heading());
    let message = palette.paint(bold, one_line(diagnostic.message()));
    let mut lines = vec![format!("{heading}: {message}")];

    let quotes = quotes(diagnostic, label_color);
    let numbers = quotes.iter().map(|(excerpt, _)| excerpt.location.line);
    let width = numbers.max().unwrap_or(0).to_string().len() + 1;
    let margin =
        |number: &str, bar: &str| palette.paint(Palette::MARGIN, format!("{number:>width$} {bar}"));
    for (index, (excerpt, labels)) in quotes.into_iter().enumerate() {
        let corner = if index == 0 { "╭─" } else { "├─" };
        lines.push(format!("{} {}", margin("", corner), one_line(&excerpt.location)));
        let mut number = excerpt.location.line.to_string();
        for row in draw(&excerpt, labels, palette) {
            lines.push(margin(&std::mem::take(&mut number), "│") + &row);
        }
    }

    for (kind, texts) in [("note", diagnostic.notes()), ("help", diagnostic.helps())] {
        for (index, line) in texts.iter().flat_map(|text| text.lines().enumerate()) {
            let lead = match index {
                0 => format!("{} {}:", margin("", "="), palette.paint(bold, kind)),
                _ => " ".repeat(width + " = note:".len()),
            };
            lines.push(format!("{lead} {}", one_line(line)));
        }
    }
    lines
}

fn quotes(diagnostic: &Diagnostic, primary_color: Color) -> Vec<Quote<'_>> {
    let mut quotes: Vec<Quote> = Vec::new();
    for (location, text) in diagnostic.places() {
        let color = if quotes.is_empty() { primary_color } else { Color::Blue };
        let shown = quotes.iter().position(|(excerpt, _)| excerpt.shows(&location));
        let index = shown.unwrap_or_else(|| {
            quotes.push((Excerpt::around(location.clone()), Vec::new()));
            quotes.len() - 1
        });
        let (excerpt, labels) = &mut quotes[index];
        // ariadne underlines only what has a message.
        let text = one_line(if text.is_empty() { "here" } else { &text });
        let label = ariadne::Label::new(excerpt.characters(&location.range));
        labels.push(label.with_message(text).with_color(color));
    }
    quotes
}

/// The excerpt and its underlines, as rows without a margin.
///
/// ariadne would index the whole file to number one line, and count columns in the escaped
/// window. So it is given the excerpt alone, and its frame is replaced by one with true numbers.
fn draw(excerpt: &Excerpt, labels: Vec<ariadne::Label>, palette: Palette) -> Vec<String> {
    let mut drawing = Vec::new();
    Report::build(ReportKind::Error, 0..0)
        .with_config(Config::new().with_color(palette.colored))
        .with_labels(labels)
        .finish()
        .write(ariadne::Source::from(excerpt.text()), &mut drawing)
        .expect("a vector takes any bytes");
    let drawing = String::from_utf8_lossy(&drawing);
    let rows = drawing.lines().filter_map(|row| row.split_once('│'));
    rows.skip(1).map(|(_, row)| row.to_owned()).collect()
}

fn short(diagnostic: &Diagnostic) -> Vec<String> {
    let mut places = diagnostic.places();
    let summary = format!("{}: {}", diagnostic.heading(), one_line(diagnostic.message()));
    let mut first = match places.next() {
        Some((location, text)) if text.is_empty() => format!("{}: {summary}", one_line(location)),
        Some((location, text)) => format!("{}: {summary}: {}", one_line(location), one_line(text)),
        None => summary,
    };
    for help in diagnostic.helps() {
        first += &format!("; {}", one_line(help.replace('\n', " ")));
    }
    let others = places.map(|(location, text)| one_line(format!("{location}: note: {text}")));
    std::iter::once(first).chain(others).collect()
}

fn json(diagnostic: &Diagnostic) -> String {
    #[derive(Serialize)]
    struct Object<'a> {
        severity: String,
        code: Option<&'a str>,
        message: &'a str,
        labels: Vec<Place<'a>>,
        notes: &'a [String],
        help: &'a [String],
    }
    #[derive(Serialize)]
    struct Place<'a> {
        file: &'a str,
        line: usize,
        column: usize,
        length: usize,
        text: String,
    }
    let labels = diagnostic.places().map(|(location, text)| Place {
        file: location.source.name(),
        line: location.line,
        column: location.column,
        length: location.range.len(),
        text,
    });
    let object = Object {
        severity: diagnostic.severity().to_string(),
        code: diagnostic.code(),
        message: diagnostic.message(),
        labels: labels.collect(),
        notes: diagnostic.notes(),
        help: diagnostic.helps(),
    };
    serde_json::to_string(&object).expect("strings and numbers are valid JSON")
}

/// `text` escaped, and without its middle if it quotes something huge.
fn one_line(text: impl Display) -> String {
    const KEPT: usize = 400;
    let mut text = text.to_string();
    if text.len() > 3 * KEPT {
        let middle = text.floor_char_boundary(KEPT)..text.floor_char_boundary(text.len() - KEPT);
        text.replace_range(middle, "...");
    }
    printable(text.as_bytes())
}
