//! Finding the lines in which two items differ, and the nodes below them that do.
//!
//! A line whose nodes differ only further down is context: the difference is shown where it is.

use std::collections::VecDeque;

use super::agreement::Agreement;
use super::align::{align, align_lines, key};
use super::content::Contents;
use super::text::{Entity, Line, Side, Text};
use super::unified::{Sign, Signed, excerpt, length};
use crate::ir::{GlobalId, HashMap, HashSet, IndexMap};
use crate::sorting::sort_by_key;

/// A search that meets more pairs than this is not repeated for the next item, which gets one of
/// its findings. Otherwise every function would walk through all the types that they share.
const LONG_SEARCH: usize = 2000;

/// A search, or an entity, that shows more bytes than this is shown in full only once. Otherwise a
/// large constant would be repeated for each function that uses it.
const LONG_TEXT: usize = 2000;

type Pair = [Entity; 2];

pub(super) struct Explainer<'a> {
    sides: &'a [Side<'a>; 2],
    contents: &'a Contents,
    /// The unnamed globals that are equal, but that cannot stand for each other.
    mismatched: HashSet<[GlobalId; 2]>,
    /// For each pair of a long search, a pair below it whose own lines differ.
    findings: HashMap<Pair, Pair>,
    /// What is shown from now on of each of those findings.
    excerpts: HashMap<Pair, Vec<Signed>>,
    /// The same for each long entity that has been shown without a partner, with its side.
    single_excerpts: HashMap<(usize, Entity), Vec<Signed>>,
    /// The entities of each side that have been compared or shown.
    met: [HashSet<Entity>; 2],
}

/// The outcome of comparing two texts.
#[derive(Default)]
struct Comparison {
    lines: Vec<Signed>,
    /// The entities that stand for each other, but are not equal.
    unequal: Vec<Pair>,
    /// Those that are equal, but stand for something else elsewhere.
    mixed_up: Vec<Pair>,
    /// Those that have no partner, with their side.
    single: Vec<(usize, Entity)>,
}

impl<'a> Explainer<'a> {
    pub fn new(
        sides: &'a [Side<'a>; 2],
        contents: &'a Contents,
        mismatched: HashSet<[GlobalId; 2]>,
    ) -> Self {
        Self {
            sides,
            contents,
            mismatched,
            findings: HashMap::default(),
            excerpts: HashMap::default(),
            single_excerpts: HashMap::default(),
            met: Default::default(),
        }
    }

    /// The lines of an item, and after them those of the entities that differ.
    pub fn explain(&mut self, texts: &[Text; 2]) -> Vec<Signed> {
        let mut item = self.compare(texts, None);
        let mut seen = HashSet::default();
        for [old, new] in std::mem::take(&mut item.mixed_up) {
            if seen.insert([old, new]) {
                self.show(0, old, &mut item);
                self.show(1, new, &mut item);
            }
        }
        self.search(&mut item);
        self.show_singles(&mut item);
        item.lines
    }

    /// Adds the lines of an entity of one side, and returns the entities that they use.
    fn show(&mut self, side: usize, entity: Entity, item: &mut Comparison) -> Vec<Entity> {
        if let Some(excerpt) = self.single_excerpts.get(&(side, entity)) {
            item.lines.extend_from_slice(excerpt);
            return Vec::new();
        }
        let text = self.sides[side].entity(entity);
        let lines: Vec<_> =
            text.lines().iter().map(|line| Signed::new(Sign::only(side), line.shown)).collect();
        if length(&lines) > LONG_TEXT {
            self.single_excerpts.insert((side, entity), excerpt(&lines));
        }
        item.lines.extend(lines);
        text.whole().uses.iter().map(|used| used.entity).collect()
    }

    /// Adds the entities that only one module has, and those below them that have not been shown.
    fn show_singles(&mut self, item: &mut Comparison) {
        let mut seen = HashSet::default();
        let mut pending = VecDeque::from(std::mem::take(&mut item.single));
        pending.retain(|&single| seen.insert(single));
        for &(side, entity) in &pending {
            self.met[side].insert(entity);
        }
        while let Some((side, entity)) = pending.pop_front() {
            if !self.contents.is_unmatched(side, entity) {
                continue;
            }
            for below in self.show(side, entity, item) {
                if self.met[side].insert(below) {
                    pending.push_back((side, below));
                }
            }
        }
    }

    /// Follows the unequal pairs of `item`, and adds the lines of those that differ in themselves.
    fn search(&mut self, item: &mut Comparison) {
        // Each pair that is met, with the indices of those that lead to it.
        let mut pairs: IndexMap<Pair, Vec<usize>> =
            item.unequal.iter().map(|&pair| (pair, Vec::new())).collect();
        // The index of each pair that differs in itself, with the place of its lines in `item`.
        let mut found = Vec::new();
        let first_line = item.lines.len();
        let mut index = 0;
        while let Some((&pair, _)) = pairs.get_index(index) {
            let start = item.lines.len();
            let below = if let Some(excerpt) = self.excerpts.get(&pair) {
                item.lines.extend_from_slice(excerpt);
                Vec::new()
            } else if let Some(&finding) = self.findings.get(&pair) {
                vec![finding]
            } else {
                let comparison = self.compare_entities(pair);
                if comparison.lines.iter().any(|line| line.sign != Sign::Same) {
                    item.lines.extend(comparison.lines);
                    item.single.extend(comparison.single);
                }
                comparison.unequal
            };
            if item.lines.len() > start {
                found.push((index, start..item.lines.len()));
            }
            for below in below {
                pairs.entry(below).or_default().push(index);
            }
            index += 1;
        }
        if pairs.len() <= LONG_SEARCH && length(&item.lines[first_line..]) <= LONG_TEXT {
            return;
        }

        // Each pair remembers the nearest finding below it.
        let mut pending = VecDeque::new();
        for (index, lines) in found {
            let (&pair, _) = pairs.get_index(index).expect("the pair was met");
            self.excerpts.entry(pair).or_insert_with(|| excerpt(&item.lines[lines]));
            pending.push_back((index, pair));
        }
        while let Some((index, finding)) = pending.pop_front() {
            let (&pair, above) = pairs.get_index_mut(index).expect("the pair was met");
            self.findings.entry(pair).or_insert(finding);
            pending.extend(above.drain(..).map(|above| (above, finding)));
        }
    }

    fn compare_entities(&mut self, pair: Pair) -> Comparison {
        for (met, entity) in self.met.iter_mut().zip(pair) {
            met.insert(entity);
        }
        let texts = [0, 1].map(|side| self.sides[side].entity(pair[side]));
        // The text of a node also shows what does not count: the order of its fields, and defaults.
        let verdict = match pair {
            [old @ Entity::Node(_), new] => {
                Some(self.contents.label(0, old) == self.contents.label(1, new))
            }
            _ => None,
        };
        self.compare(&texts, verdict)
    }

    /// `verdict`, if given, says whether paired lines are the same but for their entities.
    fn compare(&self, texts: &[Text; 2], verdict: Option<bool>) -> Comparison {
        let lines = texts.each_ref().map(Text::lines);
        let mut agreement = Agreement::new(self.sides, self.contents);
        let mut comparison = Comparison::default();
        for row in align_lines([&lines[0], &lines[1]], self.contents, &mut agreement.locals) {
            let row = [0, 1].map(|side| row[side].map(|index| lines[side][index]));
            let entities_fit = self.pair_entities(row, &mut agreement, &mut comparison);
            match row {
                [Some(old), Some(new)]
                    if entities_fit
                        && verdict.unwrap_or_else(|| are_alike([old, new], &agreement)) =>
                {
                    comparison.lines.push(Signed::new(Sign::Same, old.shown));
                }
                _ => comparison.lines.extend(
                    (0..2).filter_map(|side| Some(Signed::new(Sign::only(side), row[side]?.shown))),
                ),
            }
        }
        comparison
    }

    /// Sorts the entities of a row into `comparison`. Tells whether each has a fitting partner.
    fn pair_entities(
        &self,
        row: [Option<Line>; 2],
        agreement: &mut Agreement,
        comparison: &mut Comparison,
    ) -> bool {
        let uses = row.map(|line| {
            let mut uses: Vec<_> = line
                .iter()
                .flat_map(|line| line.uses.iter().map(|&used| (line.role(used), used.entity)))
                .collect();
            sort_by_key(&mut uses, |&(role, _)| role);
            uses
        });
        let keys = [0, 1].map(|side| {
            let keys = |&(role, entity)| {
                [
                    key((role, self.contents.class(side, entity))),
                    key((role, self.contents.label(side, entity))),
                    key(role),
                ]
            };
            uses[side].iter().map(keys).collect::<Vec<_>>()
        });
        let faults = |comparison: &Comparison| comparison.single.len() + comparison.mixed_up.len();
        let earlier_faults = faults(comparison);
        for indices in align([&keys[0], &keys[1]]) {
            match [0, 1].map(|side| indices[side].map(|index| uses[side][index].1)) {
                [Some(old), Some(new)] if !agreement.are_equal([old, new]) => {
                    comparison.unequal.push([old, new])
                }
                [Some(Entity::Global(old)), Some(Entity::Global(new))]
                    if self.mismatched.contains(&[old, new]) =>
                {
                    comparison.mixed_up.push([old, new].map(Entity::Global));
                }
                [Some(old), Some(new)] => {
                    if !agreement.keeps_identities([old, new]) {
                        comparison.mixed_up.push([old, new]);
                    }
                }
                single => {
                    comparison.single.extend((0..2).filter_map(|side| Some((side, single[side]?))))
                }
            }
        }
        faults(comparison) == earlier_faults
    }
}

fn are_alike([old, new]: [Line; 2], agreement: &Agreement) -> bool {
    old.skeleton == new.skeleton
        && old.locals.iter().zip(new.locals).all(|(&old, &new)| agreement.locals.has([old, new]))
}
