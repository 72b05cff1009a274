//! Finding the lines in which two items differ, and the nodes below them that do.
//!
//! A line whose nodes differ only further down is context: the difference is shown where it is.

use std::collections::VecDeque;

use super::agreement::Agreement;
use super::align::{align, align_lines, key};
use super::content::Contents;
use super::text::{Entity, Line, Side, Text};
use super::unified::{Sign, Signed};
use crate::ir::{HashMap, HashSet, IndexMap};

/// A search that meets more pairs than this is not repeated for the next item, which gets one of
/// its findings. Otherwise every function would walk through all the types that they share.
const LONG_SEARCH: usize = 2000;

type Pair = [Entity; 2];

pub(super) struct Explainer<'a> {
    sides: &'a [Side<'a>; 2],
    contents: &'a Contents,
    /// For each pair of a long search, a pair below it whose own lines differ.
    findings: HashMap<Pair, Pair>,
    /// The entities of each side that have been compared or shown.
    met: [HashSet<Entity>; 2],
}

/// The outcome of comparing two texts.
#[derive(Default)]
struct Comparison {
    lines: Vec<Signed>,
    /// The entities that stand for each other, but are not equal.
    unequal: Vec<Pair>,
    /// Those that are equal, but do not share their parts alike.
    mixed_up: Vec<Pair>,
    /// Those that have no partner, with their side.
    single: Vec<(usize, Entity)>,
}

impl<'a> Explainer<'a> {
    pub fn new(sides: &'a [Side<'a>; 2], contents: &'a Contents) -> Self {
        Self { sides, contents, findings: HashMap::default(), met: Default::default() }
    }

    /// The lines of an item, and after them those of the entities that differ.
    pub fn explain(&mut self, texts: &[Text; 2]) -> Vec<Signed> {
        let mut item = self.compare(texts, None);
        for pair in std::mem::take(&mut item.mixed_up) {
            (0..2).for_each(|side| item.show_all(side, &self.sides[side].entity(pair[side])));
        }
        self.search(&mut item);
        self.show_singles(&mut item);
        item.lines
    }

    /// Adds the entities without a partner that are new, and below them those not yet met.
    fn show_singles(&mut self, item: &mut Comparison) {
        let mut seen = HashSet::default();
        let mut pending = VecDeque::from(std::mem::take(&mut item.single));
        pending.retain(|&single| seen.insert(single));
        pending.iter().for_each(|&(side, entity)| self.met[side].extend([entity]));
        while let Some((side, entity)) = pending.pop_front() {
            if self.contents.is_unmatched(side, entity) {
                let text = self.sides[side].entity(entity);
                item.show_all(side, &text);
                let below =
                    text.whole().uses.iter().filter(|used| self.met[side].insert(used.entity));
                pending.extend(below.map(|used| (side, used.entity)));
            }
        }
    }

    /// Follows the unequal pairs of `item`, and adds the lines of those that differ in themselves.
    fn search(&mut self, item: &mut Comparison) {
        // Each pair that is met, with the indices of those that lead to it.
        let mut pairs: IndexMap<Pair, Vec<usize>> =
            item.unequal.iter().map(|&pair| (pair, Vec::new())).collect();
        let mut found = VecDeque::new();
        let mut index = 0;
        while let Some((&pair, _)) = pairs.get_index(index) {
            let earlier = self.findings.get(&pair).copied();
            let below = match earlier.filter(|&finding| finding != pair) {
                Some(finding) => vec![finding],
                None => {
                    let comparison = self.compare_entities(pair);
                    if comparison.lines.iter().any(|line| line.sign != Sign::Same) {
                        found.push_back((index, pair));
                        item.lines.extend(comparison.lines);
                        item.single.extend(comparison.single);
                    }
                    if earlier.is_some() { Vec::new() } else { comparison.unequal }
                }
            };
            below.into_iter().for_each(|below| pairs.entry(below).or_default().push(index));
            index += 1;
        }
        while let Some((index, finding)) = found.pop_front().filter(|_| pairs.len() > LONG_SEARCH) {
            let Some((&pair, above)) = pairs.get_index_mut(index) else { break };
            self.findings.entry(pair).or_insert(finding);
            found.extend(above.drain(..).map(|above| (above, finding)));
        }
    }

    fn compare_entities(&mut self, pair: Pair) -> Comparison {
        (0..2).for_each(|side| self.met[side].extend([pair[side]]));
        let texts = [0, 1].map(|side| self.sides[side].entity(pair[side]));
        // The text of a node has more than counts: the order of its fields, and their defaults.
        let verdict = matches!(pair[0], Entity::Node(_))
            .then(|| self.contents.label(0, pair[0]) == self.contents.label(1, pair[1]));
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
            uses.sort_by_key(|&(role, _)| role);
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
                [Some(old), Some(new)] => comparison
                    .mixed_up
                    .extend((!agreement.keeps_identities([old, new])).then_some([old, new])),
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

impl Comparison {
    fn show_all(&mut self, side: usize, text: &Text) {
        self.lines
            .extend(text.lines().iter().map(|line| Signed::new(Sign::only(side), line.shown)));
    }
}
