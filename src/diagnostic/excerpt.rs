//! The part of a line that a diagnostic quotes, made safe for a terminal.

use std::ops::Range;

use super::{Location, printable};

/// A longer line is cut down to this many bytes around the place.
const WIDTH: usize = 160;
/// How many of those bytes come before the place.
const LEAD: usize = 60;

/// One line of a source, or a window on a long one.
pub(super) struct Excerpt<'a> {
    /// The place that the window was chosen for.
    pub location: Location<'a>,
    line: Range<usize>,
    window: Range<usize>,
}

impl<'a> Excerpt<'a> {
    pub fn around(location: Location<'a>) -> Excerpt<'a> {
        let text = location.source.text();
        let at = location.range.start;
        let (_, mut line) = location.source.line_at(at);
        if text[line.clone()].ends_with(b"\r") {
            line.end -= 1;
        }
        let start = at.saturating_sub(LEAD).min(line.end.saturating_sub(WIDTH));
        let start = character_start(text, start).max(line.start);
        let end = character_start(text, start + WIDTH).min(line.end);
        Excerpt { location, line, window: start..end }
    }

    /// Whether `other` starts in the quoted text.
    pub fn shows(&self, other: &Location) -> bool {
        std::ptr::eq(self.location.source, other.source)
            && (self.window.start..=self.window.end).contains(&other.range.start)
    }

    /// The quoted text, with a blank at its end for a label on the end of the line.
    pub fn text(&self) -> String {
        let cut = if self.window.end < self.line.end { "..." } else { " " };
        self.text_before(self.window.end) + cut
    }

    /// The characters of [`Excerpt::text`] that show these bytes of the source: at least one.
    pub fn characters(&self, bytes: &Range<usize>) -> Range<usize> {
        let text = self.location.source.text();
        let position = |at| self.text_before(character_start(text, at)).chars().count();
        let start = position(bytes.start);
        start..position(bytes.end).max(start + 1)
    }

    fn text_before(&self, offset: usize) -> String {
        let Range { start, end } = self.window;
        let cut = if start > self.line.start { "..." } else { "" };
        cut.to_owned() + &printable(&self.location.source.text()[start..offset.clamp(start, end)])
    }
}

/// The start of the UTF-8 character that holds `offset`, or `offset` if none does.
fn character_start(text: &[u8], offset: usize) -> usize {
    let holds = |&start: &usize| {
        let (character, length) = bstr::decode_utf8(text.get(start..).unwrap_or_default());
        character.is_some() && start + length > offset
    };
    (offset.saturating_sub(3)..offset).find(holds).unwrap_or(offset)
}
