//! `verify` against `llvm-as`, on small random edits of valid files.
//!
//! `PROPTEST_CASES=10000 cargo test --test it agreement -- --nocapture` runs more, and prints the rate.

use std::fs;
use std::ops::Range;
use std::path::Path;

use llwright::diagnostic::{Diagnostics, Format, Source};
use llwright::grammar::{AtomicOrdering, AttributeKind, CallingConvention, Flag, Linkage, Opcode};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rayon::prelude::*;
use regex::Regex;

use crate::support::{files_under, llvm, seeded};

/// What the file's own release refuses is still valid if one of these accepts it.
const RELEASES: [&str; 5] = ["22", "19", "16", "15", "14"];

/// Larger files add time, and no kinds of edit.
const LARGEST_FILE: usize = 24 << 10;

#[test]
fn verify_agrees_with_llvm_as() {
    let files =
        [files_under("corpus", "ll"), files_under("tests/files/verify/valid", "ll")].concat();
    let mut seeds: Vec<_> = files.iter().map(|path| Seed::read(path)).collect();
    seeds.retain(|seed| seed.text.len() <= LARGEST_FILE);
    let mut runner = TestRunner::new(seeded(200));
    let draw = |_| any::<[Index; 4]>().new_tree(&mut runner).unwrap().current();
    let cases: Vec<_> = (0..seeded(200).cases).map(draw).collect();

    let judge = |[seed, choices @ ..]: &[Index; 4]| seed.get(&seeds).judge(choices);
    let verdicts: Vec<_> = cases.par_iter().map(judge).collect();
    let count = |wanted| verdicts.iter().filter(|&it| *it == Ok(wanted)).count();
    let [valid, unparsed, unverified] =
        [Verdict::Valid, Verdict::Unparsed, Verdict::Unverified].map(count);
    println!(
        "{} of {} agree: {valid} valid, {unparsed} refused by the parser, {unverified} by the verifier",
        valid + unparsed + unverified,
        cases.len()
    );
    let disagreements: Vec<_> = verdicts.into_iter().filter_map(Result::err).collect();
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    assert!(valid > 0 && unverified > 0, "the edits do not reach the verifier");
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Valid,
    Unparsed,
    Unverified,
}

/// A valid file whose name ends in `.RELEASE.ll`.
struct Seed {
    name: String,
    release: String,
    text: String,
    tokens: Vec<Range<usize>>,
    /// The tokens that have a [`class`], with that class.
    words: Vec<(Range<usize>, String)>,
}

impl Seed {
    fn read(path: &Path) -> Seed {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let text = fs::read_to_string(path).unwrap();
        let token = Regex::new(r#";.*|[%@!$c]?"[^"]*"|[%@!#$]?[-\w.$]+|\S"#).unwrap();
        let tokens = token.find_iter(&text).filter(|it| !it.as_str().starts_with(';'));
        let tokens: Vec<_> = tokens.map(|token| token.range()).collect();
        let classed = |it: &Range<usize>| Some((it.clone(), class(&text[it.clone()])?.to_owned()));
        let words = tokens.iter().filter_map(classed).collect();
        Seed { release: name.rsplit('.').next().unwrap().to_owned(), name, text, tokens, words }
    }

    /// The verdict on one edit, or else how the two disagree.
    fn judge(&self, choices: &[Index; 3]) -> Result<Verdict, String> {
        let (range, replacement) = self.edit(choices);
        let mut text = self.text.clone();
        text.replace_range(range.clone(), &replacement);
        let (verdict, errors) = match llwright::parse(Source::new("in.ll", text.as_str())) {
            Err(errors) => (Verdict::Unparsed, errors),
            Ok(module) => match llwright::verify(&module).into_result() {
                Err(errors) => (Verdict::Unverified, errors),
                Ok(_) => (Verdict::Valid, Diagnostics::new()),
            },
        };
        let assemble = |release: &str| llvm::run(release, "llvm-as", &["-disable-output"], &text);
        let theirs = assemble(&self.release);
        let mut others = RELEASES.into_iter().filter(|&release| release != self.release);
        let agree = match verdict {
            Verdict::Valid => theirs.status == 0 || others.any(|it| assemble(it).status == 0),
            _ => theirs.status != 0,
        };
        agree.then_some(verdict).ok_or_else(|| {
            let ours = errors.iter().next().map(|error| error.render(Format::Short));
            let theirs: Vec<_> = theirs.stderr.lines().take(2).collect();
            let line = self.line_at(range.start);
            format!(
                "{}: {:?} becomes {replacement:?} in {:?}\n  llwright: {ours:?}\n  llvm-as: {theirs:?}",
                self.name, &self.text[range], &self.text[line]
            )
        })
    }

    /// What to replace, and by what. Most edits keep the syntax whole, so as to reach the verifier.
    fn edit(&self, [kind, place, other]: &[Index; 3]) -> (Range<usize>, String) {
        let token = place.get(&self.tokens).clone();
        let line = self.line_at(token.start);
        let index = place.index(self.words.len());
        let (word, own) = self.words[index].clone();
        match kind.index(12) {
            0 => (token, String::new()),
            1 => (line, String::new()),
            2 => {
                let next = self.line_at(line.end);
                (line.start..next.end, [&self.text[next], &self.text[line]].concat())
            }
            3 => {
                let copied = self.line_at(other.get(&self.tokens).start);
                (line.start..line.start, self.text[copied].to_owned())
            }
            4 => (word.start..word.start, format!("{} ", other.get(&modifiers()))),
            _ => {
                // A name from nearby is likely to be in scope.
                let reach = if own == "%" { 40 } else { self.words.len() };
                let near = self.words.iter().take(index + reach).skip(index.saturating_sub(reach));
                let alike: Vec<_> = near.filter(|(_, class)| *class == own).collect();
                (word, self.text[other.get(&alike).0.clone()].to_owned())
            }
        }
    }

    /// The line that holds `offset`, with its line feed.
    fn line_at(&self, offset: usize) -> Range<usize> {
        let start = self.text[..offset].rfind('\n').map_or(0, |feed| feed + 1);
        start..self.text[offset..].find('\n').map_or(self.text.len(), |feed| offset + feed + 1)
    }
}

/// Tokens of one class can often take each other's place. Punctuation and keywords have none.
fn class(token: &str) -> Option<&str> {
    let is_type = ["ptr", "void", "float", "double", "token"].contains(&token)
        || token.strip_prefix('i').is_some_and(|width| width.parse::<u32>().is_ok());
    Some(match token.as_bytes() {
        [b'!', b'0'..=b'9', ..] => "node",
        [b'%' | b'@' | b'!' | b'#' | b'$' | b'"', _, ..] => &token[..1],
        [b'0'..=b'9' | b'-', ..] => "number",
        _ if is_type => "type",
        word if Opcode::from_name(word).is_some() => "opcode",
        word if AttributeKind::from_name(word).is_some() => "attribute",
        [b'A'..=b'Z', ..] => "debug word",
        word if AtomicOrdering::from_name(word).is_some() => "ordering",
        word if Linkage::from_name(word).is_some() => "linkage",
        _ => return None,
    })
}

/// The words that can be put before a type or a name, in LLVM 14 or later.
fn modifiers() -> Vec<&'static str> {
    let attributes =
        AttributeKind::ALL.iter().filter(|it| !it.releases().is_empty()).map(|it| it.name());
    attributes
        .chain(Flag::ALL.iter().map(|it| it.name()))
        .chain(Linkage::ALL.iter().map(|it| it.name()))
        .chain([CallingConvention::Fastcc.name(), CallingConvention::AmdgpuKernel.name()])
        .chain(["hidden", "dllimport", "dllexport", "musttail", "atomic", "distinct"])
        .collect()
}
