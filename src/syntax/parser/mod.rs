//! Reads the text of any release into a [`Module`].
//!
//! 1. A large text is cut into chunks at what look like the starts of items ([`split`]).
//! 2. The *prelude*, the header and the types at the top, is read first, since instructions
//!    cannot be typed without it. Every chunk starts from what it defined.
//! 3. The chunks are read in parallel, each by a [`Parser`] with tables of its own.
//! 4. The tables are merged in file order, and names that cross chunks are resolved ([`merge`]).
//!    That begins while later chunks are still being read.
//!
//! Guessing keeps this simple, and a wrong guess only costs another reading. Pointers are taken
//! to be typed until a `ptr` is met, which in practice is within a few lines. And the cuts are
//! taken to be right, and so are the [`templates`] by which most lines are read, until any chunk has
//! an error: then the whole text is read on one thread and without them, so no diagnostic depends
//! on either.
//!
//! A figure beside a cache or a fast path is for a text that is read without templates.
//!
//! The parser checks what it needs to build the graph, and whatever the graph cannot record, such
//! as the type written at a use. All other rules are the verifier's.

mod attributes;
mod calls;
mod chunk;
mod code;
mod comments;
mod constants;
mod errors;
mod function;
mod globals;
mod instructions;
mod items;
mod literals;
mod locals;
mod merge;
mod metadata;
mod operations;
mod roles;
mod scope;
mod split;
mod state;
mod summary;
mod templates;
mod tokens;
mod type_names;
mod types;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use self::chunk::{Chunk, Lookup, Shared};
use self::code::Code;
use self::merge::Gathered;
use self::state::{Attempt, Guess, ONLY_OPAQUE_POINTERS, Parser, Part};
use crate::diagnostic::{Diagnostics, Source};
use crate::grammar::Release;
use crate::ir::{Module, Pointers, Type};
use crate::parallel::Workload;

/// How to read a module.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ParseOptions {
    /// The release that the text is meant for. From LLVM 17 on, every `T*` is read as `ptr`.
    pub release: Option<Release>,
    /// Whether every `T*` is read as `ptr`, whatever the release. Pointees need not agree then.
    pub opaque_pointers: bool,
}

/// Reads a module in the dialect of any release. It does not [`verify`](crate::verify()) it.
///
/// ```
/// use llwright::diagnostic::Source;
///
/// let module = llwright::parse(Source::new("one.ll", "@one = constant i32 1"))?;
/// assert!(module.find_global("one").is_some());
/// # Ok::<(), llwright::diagnostic::Diagnostics>(())
/// ```
///
/// # Errors
/// Faults of syntax, of names and of the types written at uses, in the order of the text.
pub fn parse(source: impl Into<Arc<Source>>) -> Result<Module, Diagnostics> {
    parse_with(source, ParseOptions::default())
}

/// [`parse`], with options.
///
/// # Errors
/// As for [`parse`].
pub fn parse_with(
    source: impl Into<Arc<Source>>,
    options: ParseOptions,
) -> Result<Module, Diagnostics> {
    let source = source.into();
    Source::check_size(source.name(), source.len() as u64)?;
    let only_opaque = options.opaque_pointers
        || options.release.is_some_and(|release| release >= ONLY_OPAQUE_POINTERS);
    let pointers = if only_opaque { Pointers::Opaque } else { Pointers::Typed };
    let mut module =
        read(&source, pointers, split::chunk_size(source.len())).map_err(|errors| {
            errors::blame_newer_producer(errors, &source.read(0..source.len()).unwrap_or_default())
        })?;
    type_names::note_early_uses(&mut module)?;
    module.release = options.release;
    Ok(module)
}

fn read(
    source: &Arc<Source>,
    pointers: Pointers,
    chunk_size: usize,
) -> Result<Module, Diagnostics> {
    let unreadable =
        |error| Code::Unreadable.error(format!("cannot read {}: {error}", source.name()));
    let mut cuts = split::cuts(source, chunk_size).map_err(unreadable)?;
    let mut guess = Guess { pointers, labels_are_numbers: true };
    let mut first_errors = None;
    let mut other_guesses = Vec::new();
    let mut uses_templates = true;
    loop {
        let attempt = Attempt { source, guess, uses_templates, stop: false.into() };
        let gathered = attempt.read_chunks(&cuts).map_err(unreadable)?;
        if gathered.chunks().any(|chunk| chunk.spells_opaque_pointers) {
            guess.pointers = Pointers::Opaque;
            continue;
        }
        let alternatives = guess.alternatives(&gathered);
        match gathered.merge() {
            Ok(module) => return Ok(module),
            Err(_) if uses_templates => {
                cuts.clear();
                uses_templates = false;
            }
            Err(mut errors) => {
                // If no guess works, the errors of the first are the most likely to make sense.
                match first_errors.take() {
                    Some(first) => errors = first,
                    None => other_guesses = alternatives,
                }
                let Some(next) = other_guesses.pop() else { return Err(errors) };
                guess = next;
                first_errors = Some(errors);
            }
        }
    }
}

impl Guess {
    /// What else to try, should the `gathered` chunks have errors.
    fn alternatives(self, gathered: &Gathered) -> Vec<Self> {
        let mut guesses = Vec::new();
        if self.pointers == Pointers::Typed {
            // A text without pointer types relies on opaque ones if it calls with another type.
            if !gathered.chunks().any(|chunk| chunk.spells_typed_pointers) {
                guesses.push(Self { pointers: Pointers::Opaque, ..self });
            }
            if gathered.chunks().any(|chunk| chunk.has_numeric_labels) {
                guesses.push(Self { labels_are_numbers: false, ..self });
            }
        }
        guesses
    }
}

impl<'a> Attempt<'a> {
    fn read_chunks(&self, cuts: &[usize]) -> std::io::Result<Gathered<'a>> {
        let mut gathered = Gathered::new(self.source, self.guess.pointers);
        let empty = Chunk::new(self.guess.pointers);
        let Some(&first_cut) = cuts.first() else {
            gathered.add(self.read_chunk(empty, 0..self.source.len(), Part::Whole)?);
            return Ok(gathered);
        };
        let mut prelude = self.read_chunk(empty, 0..first_cut, Part::Prelude)?;
        let symbols = prelude.module.lists::<u8>();
        let types = prelude.module.interned::<Type>();
        prelude.shared = Shared { symbols: symbols.len(), types: types.len() };
        let blank = prelude.successor();
        let bounds = split::bounds(prelude.end, cuts, self.source.len());
        // The first chunk goes on from the prelude itself, and the others from a copy.
        let mut prelude = Some(prelude);
        let starts = bounds.windows(2).map(|bounds| (prelude.take(), bounds[0]..bounds[1]));
        let read = |(prelude, range): (Option<Chunk>, _)| {
            let chunk = prelude.unwrap_or_else(|| blank.successor());
            if self.stop.load(Ordering::Relaxed) {
                return Ok(chunk);
            }
            self.read_chunk(chunk, range, Part::Later)
        };
        let mut failure = None;
        Workload::Large.for_each_in_order(starts, read, |chunk| match chunk {
            Ok(chunk) => gathered.add(chunk),
            Err(error) => failure = Some(error),
        });
        failure.map_or(Ok(gathered), Err)
    }

    fn read_chunk(&self, chunk: Chunk, range: Range<usize>, part: Part) -> std::io::Result<Chunk> {
        let text = self.source.read(range.clone())?;
        let mut parser = Parser::new(self, &text, range.start, part, chunk);
        parser.items();
        parser.chunk.end = parser.base + parser.gap_start;
        if part != Part::Prelude {
            parser.chunk.lookup = Lookup::default();
        }
        Ok(parser.chunk)
    }
}

#[cfg(test)]
mod tests;
