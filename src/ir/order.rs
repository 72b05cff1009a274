//! The order of blocks and of instructions: doubly linked lists, kept apart from what they link.

use super::Id;

/// The ends of one list.
#[derive(Debug)]
pub(super) struct Ends<T> {
    pub first: Option<Id<T>>,
    pub last: Option<Id<T>>,
}

/// The neighbours of one element.
#[derive(Debug)]
struct Link<T> {
    previous: Option<Id<T>>,
    next: Option<Id<T>>,
}

/// The lists that all elements are in, by the index of their id.
///
/// A reader only appends, and fills one list after another, so that neighbours have consecutive ids.
/// The links are made at the first edit that breaks this, so code that is only read takes no memory
/// for them.
#[derive(Clone, Debug)]
pub(super) struct Lists<T, Owner> {
    /// `None` for an element that has been removed.
    owners: Vec<Option<Owner>>,
    links: Vec<Link<T>>,
}

impl<T, Owner: Copy + Ord> Lists<T, Owner> {
    /// Whether the lists are ranges of ids in the order of their owners, and no element has been removed.
    #[inline(always)]
    pub fn are_consecutive(&self) -> bool {
        self.links.is_empty()
    }

    /// The list that `id` is in, if it is one of the elements.
    #[inline(always)]
    pub fn owner(&self, id: Id<T>) -> Option<Owner> {
        *self.owners.get(id.index())?
    }

    pub fn next(&self, id: Id<T>) -> Option<Id<T>> {
        self.link_of(id).next
    }

    pub fn previous(&self, id: Id<T>) -> Option<Id<T>> {
        self.link_of(id).previous
    }

    #[inline(always)]
    pub fn iter(&self, ends: &Ends<T>) -> impl Iterator<Item = Id<T>> + Clone + use<'_, T, Owner> {
        let (links, last) = (&self.links[..], ends.last);
        std::iter::successors(ends.first, move |&id| match links.get(id.index()) {
            Some(link) => link.next,
            None => (Some(id) != last).then(|| id.successor()),
        })
    }

    /// Puts the newest element, `id`, in the list with these `ends`: before `next`, or else last.
    #[inline(always)]
    pub fn add(&mut self, ends: &mut Ends<T>, owner: Owner, id: Id<T>, next: Option<Id<T>>) {
        let follows_last = next.is_none() && self.owners.last() <= Some(&Some(owner));
        if !(follows_last && self.are_consecutive()) {
            return self.add_linked(ends, owner, id, next);
        }
        self.owners.push(Some(owner));
        *ends = Ends { first: ends.first.or(Some(id)), last: Some(id) };
    }

    /// Puts an element that is in no list in the one with these `ends`: before `next`, or else last.
    pub fn link(&mut self, ends: &mut Ends<T>, owner: Owner, id: Id<T>, next: Option<Id<T>>) {
        let previous = self.before(ends, next).replace(id);
        *self.after(ends, previous) = Some(id);
        self.links[id.index()] = Link { previous, next };
        self.owners[id.index()] = Some(owner);
    }

    pub fn unlink(&mut self, ends: &mut Ends<T>, id: Id<T>) {
        self.make_links();
        let Link { previous, next } = std::mem::replace(&mut self.links[id.index()], Link::NONE);
        self.owners[id.index()] = None;
        *self.before(ends, next) = previous;
        *self.after(ends, previous) = next;
    }

    /// Removes all elements, and keeps the memory.
    pub fn clear(&mut self) {
        self.owners.clear();
        self.links.clear();
    }

    fn add_linked(&mut self, ends: &mut Ends<T>, owner: Owner, id: Id<T>, next: Option<Id<T>>) {
        self.make_links();
        self.owners.push(None);
        self.links.push(Link::NONE);
        self.link(ends, owner, id, next);
    }

    #[inline]
    fn make_links(&mut self) {
        if self.are_consecutive() {
            let implied = (0..self.owners.len()).map(|index| implied_link(&self.owners, index));
            self.links.extend(implied);
        }
    }

    #[inline]
    fn link_of(&self, id: Id<T>) -> Link<T> {
        let made = self.links.get(id.index()).copied();
        made.unwrap_or_else(|| implied_link(&self.owners, id.index()))
    }

    fn before<'a>(
        &'a mut self,
        ends: &'a mut Ends<T>,
        next: Option<Id<T>>,
    ) -> &'a mut Option<Id<T>> {
        next.map_or(&mut ends.last, |next| &mut self.links[next.index()].previous)
    }

    fn after<'a>(
        &'a mut self,
        ends: &'a mut Ends<T>,
        previous: Option<Id<T>>,
    ) -> &'a mut Option<Id<T>> {
        previous.map_or(&mut ends.first, |previous| &mut self.links[previous.index()].next)
    }
}

/// The neighbours of the element with this index, in lists that are ranges of ids.
#[inline]
fn implied_link<T, Owner: PartialEq>(owners: &[Owner], index: usize) -> Link<T> {
    let in_same_list = |other: usize| owners.get(other) == Some(&owners[index]);
    let neighbour = |other| in_same_list(other).then(|| Id::from_index(other));
    Link { previous: index.checked_sub(1).and_then(neighbour), next: neighbour(index + 1) }
}

impl<T> Link<T> {
    const NONE: Self = Self { previous: None, next: None };
}

impl<T> Default for Ends<T> {
    fn default() -> Self {
        Self { first: None, last: None }
    }
}

impl<T, Owner> Default for Lists<T, Owner> {
    fn default() -> Self {
        Self { owners: Vec::new(), links: Vec::new() }
    }
}

impl<T> Copy for Ends<T> {}

impl<T> Clone for Ends<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Link<T> {}

impl<T> Clone for Link<T> {
    fn clone(&self) -> Self {
        *self
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn lists_behave_as_vectors_before_and_after_they_get_links(
            read in prop::collection::vec(0..4_usize, 3),
            edits in prop::collection::vec((0..3_usize, 0..6_usize, any::<bool>()), 0..12),
        ) {
            let mut lists = Lists::<(), usize>::default();
            let mut ends = [Ends::default(); 3];
            let mut expected = [const { Vec::new() }; 3];
            let appends = (0..3).flat_map(|owner| vec![(owner, usize::MAX, false); read[owner]]);
            for (owner, position, removes) in appends.chain(edits) {
                let list = &mut expected[owner];
                if removes && position < list.len() {
                    let id = list.remove(position);
                    lists.unlink(&mut ends[owner], id);
                    prop_assert_eq!(lists.owner(id), None);
                } else {
                    let id = Id::from_index(lists.owners.len());
                    lists.add(&mut ends[owner], owner, id, list.get(position).copied());
                    list.insert(position.min(list.len()), id);
                }
                prop_assert!(position != usize::MAX || lists.are_consecutive());
                for (owner, list) in expected.iter().enumerate() {
                    prop_assert_eq!(&Vec::from_iter(lists.iter(&ends[owner])), list);
                    for (index, &id) in list.iter().enumerate() {
                        prop_assert_eq!(lists.owner(id), Some(owner));
                        prop_assert_eq!(lists.next(id), list.get(index + 1).copied());
                        prop_assert_eq!(lists.previous(id), list[..index].last().copied());
                    }
                }
            }
        }
    }
}
