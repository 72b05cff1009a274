//! Colouring a unified diff, with the words that changed marked.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use llwright::diagnostic::printable;
use llwright::diff::edit_script;
use similar::DiffOp;

const REMOVED: Style = AnsiColor::Red.on_default();
const ADDED: Style = AnsiColor::Green.on_default();

/// Comparing takes quadratic time, so a line with more words is coloured as a whole.
const MOST_WORDS: usize = 1000;
/// How many added lines are tried as the partner of a removed one.
const LOOKAHEAD: usize = 4;

/// Writes the lines of a diff, and holds each run of changed ones back until it is complete.
#[derive(Default)]
pub struct Highlighter {
    removed: Vec<String>,
    added: Vec<String>,
}

impl Highlighter {
    pub fn line(&mut self, line: &[u8], out: &mut dyn Write) -> io::Result<()> {
        let text = printable(line);
        let style = match line.first() {
            Some(b'-') => {
                if !self.added.is_empty() {
                    self.finish(out)?;
                }
                self.removed.push(text);
                return Ok(());
            }
            Some(b'+') => {
                self.added.push(text);
                return Ok(());
            }
            Some(b'@') => AnsiColor::Cyan.on_default(),
            Some(b' ') => Style::new(),
            _ => Style::new().bold(),
        };
        self.finish(out)?;
        writeln!(out, "{style}{text}{style:#}")
    }

    /// Writes the lines that are held back.
    pub fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let Highlighter { removed, added } = std::mem::take(self);
        let mut removed: Vec<_> = removed.iter().map(|text| Line::new(text)).collect();
        let mut added: Vec<_> = added.iter().map(|text| Line::new(text)).collect();
        let mut next = 0;
        for old in &mut removed {
            let mut candidates = added.iter_mut().skip(next).take(LOOKAHEAD);
            if let Some(skipped) = candidates.position(|new| mark_changes(old, new)) {
                next += skipped + 1;
            }
        }
        removed.iter().try_for_each(|line| line.write(REMOVED, out))?;
        added.iter().try_for_each(|line| line.write(ADDED, out))
    }
}

struct Line<'a> {
    sign: &'a str,
    /// Words, and the single characters between them.
    words: Vec<&'a str>,
    changed: Vec<bool>,
}

impl<'a> Line<'a> {
    fn new(text: &'a str) -> Line<'a> {
        let in_word =
            |character: char| character.is_alphanumeric() || "%@!$._-".contains(character);
        let (sign, mut rest) = text.split_at(1);
        let mut words = Vec::new();
        while !rest.is_empty() {
            let end = rest.find(|character| !in_word(character)).unwrap_or(rest.len());
            let (word, after) = rest.split_at(rest.ceil_char_boundary(end.max(1)));
            words.push(word);
            rest = after;
        }
        Line { sign, changed: vec![false; words.len()], words }
    }

    fn write(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{style}{}", self.sign)?;
        let mut was_changed = false;
        for (word, &changed) in self.words.iter().zip(&self.changed) {
            if changed != was_changed {
                write!(out, "{style:#}{}", if changed { style.invert() } else { style })?;
            }
            was_changed = changed;
            out.write_all(word.as_bytes())?;
        }
        writeln!(out, "{style:#}")
    }
}

/// Marks the words that only one line has, if at least half of the shorter line is in the other.
fn mark_changes(old: &mut Line, new: &mut Line) -> bool {
    if old.words.len().max(new.words.len()) > MOST_WORDS {
        return false;
    }
    let operations = edit_script(&old.words, &new.words);
    let (same, different): (Vec<_>, Vec<_>) =
        operations.into_iter().partition(|operation| matches!(operation, DiffOp::Equal { .. }));
    let weight = |words: &[&str]| words.iter().map(|word| word.trim().len()).sum::<usize>();
    let shared: usize = same.iter().map(|it| weight(&old.words[it.old_range()])).sum();
    if 2 * shared < weight(&old.words).min(weight(&new.words)) {
        return false;
    }
    for operation in different {
        old.changed[operation.old_range()].fill(true);
        new.changed[operation.new_range()].fill(true);
    }
    true
}
