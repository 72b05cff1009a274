//! The order of blocks and of instructions: doubly linked lists, kept apart from what they link.

use super::Id;

/// The ends of one list.
#[derive(Debug)]
pub(super) struct Ends<T> {
    pub first: Option<Id<T>>,
    pub last: Option<Id<T>>,
}

/// The neighbours of one element, and the list that it is in.
#[derive(Debug)]
pub(super) struct Link<T, Owner> {
    pub previous: Option<Id<T>>,
    pub next: Option<Id<T>>,
    pub owner: Option<Owner>,
}

/// The links of all elements, by the index of their id.
#[derive(Clone, Debug)]
pub(super) struct Links<T, Owner: Copy>(pub Vec<Link<T, Owner>>);

impl<T, Owner: Copy> Links<T, Owner> {
    pub fn add_unlinked(&mut self) {
        self.0.push(Link { previous: None, next: None, owner: None });
    }

    pub fn of(&self, id: Id<T>) -> &Link<T, Owner> {
        &self.0[id.index()]
    }

    /// Puts `id` in the list with these `ends`: before `next`, or else last.
    pub fn link(&mut self, ends: &mut Ends<T>, owner: Owner, id: Id<T>, next: Option<Id<T>>) {
        let previous = self.before(ends, next).replace(id);
        *self.after(ends, previous) = Some(id);
        self.0[id.index()] = Link { previous, next, owner: Some(owner) };
    }

    pub fn unlink(&mut self, ends: &mut Ends<T>, id: Id<T>) {
        let unlinked = Link { previous: None, next: None, owner: None };
        let Link { previous, next, .. } = std::mem::replace(&mut self.0[id.index()], unlinked);
        *self.before(ends, next) = previous;
        *self.after(ends, previous) = next;
    }

    pub fn iter(&self, ends: &Ends<T>) -> impl Iterator<Item = Id<T>> + Clone + use<'_, T, Owner> {
        std::iter::successors(ends.first, |&id| self.of(id).next)
    }

    fn before<'a>(
        &'a mut self,
        ends: &'a mut Ends<T>,
        next: Option<Id<T>>,
    ) -> &'a mut Option<Id<T>> {
        next.map_or(&mut ends.last, |next| &mut self.0[next.index()].previous)
    }

    fn after<'a>(
        &'a mut self,
        ends: &'a mut Ends<T>,
        previous: Option<Id<T>>,
    ) -> &'a mut Option<Id<T>> {
        previous.map_or(&mut ends.first, |previous| &mut self.0[previous.index()].next)
    }
}

impl<T> Default for Ends<T> {
    fn default() -> Self {
        Self { first: None, last: None }
    }
}

impl<T, Owner: Copy> Default for Links<T, Owner> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Copy for Ends<T> {}

impl<T> Clone for Ends<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, Owner: Copy> Copy for Link<T, Owner> {}

impl<T, Owner: Copy> Clone for Link<T, Owner> {
    fn clone(&self) -> Self {
        *self
    }
}
