//! The lines that open a module: its file name, its triple and its data layout. And what its
//! producer rules out.

use super::report::{Check, Report};
use super::state::Verifier;
use crate::analysis::DataLayout;
use crate::grammar::{Change, Construct};
use crate::ir::Item;
use crate::release::producer;

const CODE: &str = "header";

impl Verifier<'_> {
    pub(super) fn check_header(&self, report: &mut Report) {
        let module = self.module;
        if let Some(directive) = module.data_layout {
            report.add(directive.location, self.data_layout());
        }
        if let Some(location) = module.presentation.rounded_literal {
            report.add(location, self.rounded_literal());
        }
        let directive = |item: &Item| match item {
            Item::SourceFilename => Some((module.source_filename, "source_filename")),
            Item::DataLayout => Some((module.data_layout, "target datalayout")),
            Item::Triple => Some((module.triple, "target triple")),
            _ => None,
        };
        let items = module.presentation.layout.iter();
        let rest =
            items.skip_while(|item| matches!(item, Item::Gap(_)) || directive(item).is_some());
        for (late, word) in rest.filter_map(directive) {
            if let Some(late) = late {
                let fault = fault!(at = word, "`{word}` must come before all definitions");
                report.add(late.location, self.enforce(Change::HeaderFirst, fault));
            }
        }
    }

    /// A number like `0.1` that was typed into an older clang's output is a slip: that release
    /// rejects it, and nothing says that the module is meant for another.
    fn rounded_literal(&self) -> Check {
        let first = Construct::FloatLiterals.releases().first;
        match (self.module.release(), producer(self.module)) {
            (None, Some(release)) if release < first => {
                let fault =
                    fault!("LLVM {release} takes only a number that its type holds exactly");
                Err(fault
                    .note(format_args!(
                        "`!llvm.ident` says that the module is from clang {release}"
                    ))
                    .help(format_args!(
                        "write its bits in hexadecimal, or let `--llvm {first}` round it"
                    )))
            }
            _ => Ok(()),
        }
    }

    fn data_layout(&self) -> Check {
        let text = self.module.data_layout_text();
        if let Err(error) = DataLayout::of(self.module) {
            let part = text.get(error.range()).unwrap_or_default();
            return Err(fault!(at = part.escape_ascii(), "{error}"));
        }
        String::from_utf8_lossy(text).split('-').try_for_each(|part| self.layout_part(part))
    }

    /// The rules that only some releases have for one specification, which the layout's parser took.
    fn layout_part(&self, part: &str) -> Check {
        let mut fields = part.split(':');
        let head = fields.next().unwrap_or_default();
        let numbers: Vec<u32> = fields.map(|field| field.parse().unwrap_or(0)).collect();
        let own_number = head.trim_start_matches(char::is_alphabetic).parse::<u32>().ok();
        let enforce = |change, reason: &str| {
            self.enforce(change, fault!(at = part, "invalid `{part}` in the data layout: {reason}"))
        };
        let letter = head.chars().next().unwrap_or_default();
        match (letter, own_number, numbers.as_slice()) {
            ('i', Some(8), [abi, ..]) if *abi != 8 => {
                enforce(Change::NaturalByteAlignment, "`i8` must be aligned to 8 bits")?;
            }
            ('p', _, [size, _, _, index, ..]) if index > size => {
                enforce(Change::NarrowIndex, "the index is wider than the pointer")?;
            }
            ('S', Some(bits), _) if bits.count_ones() > 1 => {
                enforce(Change::CheckedStackAlignment, "the alignment must be a power of two")?;
            }
            ('p', ..) if head.contains('(') => self.allow(Change::NamedAddressSpaces, part)?,
            _ => {}
        }
        let is_preferred_zero = numbers.get(1) == Some(&0);
        let (most_numbers, has_zero) = match letter {
            'e' | 'E' if part.len() > 1 => {
                return enforce(Change::StrictLayout, "nothing can follow the byte order");
            }
            'A' | 'G' | 'P' => (0, false),
            'F' | 'S' => (0, own_number == Some(0)),
            'a' => (2, is_preferred_zero),
            'f' | 'i' | 'v' => (2, is_preferred_zero || own_number.unwrap_or(0) == 0),
            'p' => (4, numbers.contains(&0)),
            _ => return Ok(()),
        };
        if numbers.len() > most_numbers {
            enforce(Change::StrictLayout, "it has too many numbers")?;
        }
        if has_zero {
            enforce(Change::StrictLayout, "a width or an alignment is 0")?;
        }
        Ok(())
    }
}
