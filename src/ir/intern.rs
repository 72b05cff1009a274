//! Tables that store each distinct value, or slice, once.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Id, List};

#[derive(Clone, Debug)]
pub struct Interner<T> {
    values: Vec<T>,
    ids: IdTable<T>,
    /// Guesses for [`intern_recent`](Self::intern_recent), which checks each before it trusts it.
    /// Without them, parsing costs 4% more.
    recent: [Option<Id<T>>; RECENT],
}

/// They are part of every `Module`, which a Python thread with a small stack must be able to move.
const RECENT: usize = 128;

impl<T: Copy + Hash + Eq> Interner<T> {
    /// As [`intern`](Self::intern), without hashing if `value` was also the last with this `key`.
    #[inline(always)]
    pub fn intern_recent(&mut self, key: usize, value: T) -> Id<T> {
        match self.recent[key % RECENT] {
            Some(id) if *self.get(id) == value => id,
            _ => self.remember(key, value),
        }
    }

    #[inline(never)]
    fn remember(&mut self, key: usize, value: T) -> Id<T> {
        let id = self.intern(value);
        *self.recent[key % RECENT].insert(id)
    }

    #[inline]
    pub fn intern(&mut self, value: T) -> Id<T> {
        let hash = ShortHash::of(value);
        self.ids.find(hash, |id| *self.get(id) == value).unwrap_or_else(|| self.add(hash, value))
    }

    #[inline(never)]
    fn add(&mut self, hash: ShortHash, value: T) -> Id<T> {
        self.values.push(value);
        self.ids.insert(hash, Id::from_index(self.values.len() - 1))
    }

    pub fn get(&self, id: Id<T>) -> &T {
        &self.values[id.index()]
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Makes `id` name `value`, unless another id does so already.
    pub fn redefine(&mut self, id: Id<T>, value: T) -> bool {
        let hash = ShortHash::of(value);
        if let Some(holder) = self.ids.find(hash, |id| *self.get(id) == value) {
            return holder == id;
        }
        let old = std::mem::replace(&mut self.values[id.index()], value);
        self.ids.remove(ShortHash::of(old), id);
        self.ids.insert(hash, id);
        true
    }

    /// Replaces each value by what `map` makes of it. Different values must stay different.
    pub fn map(&mut self, map: impl Fn(T) -> T) {
        if map_all(&mut self.values, map) {
            self.ids = IdTable::of(self.values.iter().map(ShortHash::of).enumerate());
        }
    }
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { values: Vec::new(), ids: IdTable(HashTable::new()), recent: [None; RECENT] }
    }
}

/// Interns slices, end to end in one pool. The empty slice is always [`List::EMPTY`].
#[derive(Clone, Debug)]
pub struct ListInterner<T> {
    pool: Vec<T>,
    /// List `first + i` is `pool[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<u32>,
    ids: IdTable<[T]>,
    first: usize,
    /// The lists before that one, while they are [shared](Self::share).
    shared: Option<Arc<Self>>,
}

impl<T: Copy + Hash + Eq> ListInterner<T> {
    #[inline(always)]
    pub fn intern(&mut self, elements: &[T]) -> List<T> {
        if elements.is_empty() { List::EMPTY } else { self.find_or_add(elements) }
    }

    pub fn find(&self, elements: &[T]) -> Option<List<T>> {
        if elements.is_empty() {
            Some(List::EMPTY)
        } else {
            self.search(ShortHash::of(elements), elements)
        }
    }

    #[inline(never)]
    fn find_or_add(&mut self, elements: &[T]) -> List<T> {
        let hash = ShortHash::of(elements);
        self.search(hash, elements).unwrap_or_else(|| self.add(hash, elements))
    }

    #[inline(always)]
    fn search(&self, hash: ShortHash, elements: &[T]) -> Option<List<T>> {
        let own = self.ids.find(hash, |id| self.get(id) == elements);
        own.or_else(|| self.shared.as_ref()?.search_shared(hash, elements))
    }

    #[inline(never)]
    fn search_shared(&self, hash: ShortHash, elements: &[T]) -> Option<List<T>> {
        self.search(hash, elements)
    }

    #[inline(never)]
    fn add(&mut self, hash: ShortHash, elements: &[T]) -> List<T> {
        let id = List::from_index(self.len());
        self.push(elements);
        self.ids.insert(hash, id)
    }

    #[inline(always)]
    fn push(&mut self, elements: &[T]) {
        self.pool.extend_from_slice(elements);
        self.bounds
            .push(u32::try_from(self.pool.len()).expect("a pool holds less than 4 Gi elements"));
    }

    #[inline(always)]
    pub fn get(&self, id: List<T>) -> &[T] {
        match self.bounds.get(id.index().wrapping_sub(self.first)..) {
            Some(&[start, end, ..]) => &self.pool[start as usize..end as usize],
            _ => self.get_shared(id),
        }
    }

    #[cold]
    fn get_shared(&self, id: List<T>) -> &[T] {
        self.shared.as_ref().expect("the list is one of this module's").get(id)
    }

    pub fn len(&self) -> usize {
        self.first + self.bounds.len() - 1
    }

    /// Makes room for so many more lists.
    pub fn reserve_lists(&mut self, count: usize) {
        self.bounds.reserve(count);
        self.ids.0.reserve(count, |(hash, _)| hash.widened());
    }

    /// Makes clones share the lists so far, and copy only those that are added from now on.
    pub fn share(&mut self) {
        let later = Self { first: self.len(), bounds: vec![0], ..Self::default() };
        let earlier = std::mem::replace(self, later);
        self.shared = Some(Arc::new(earlier));
    }

    /// Undoes [`share`](Self::share). It copies little if no clone is left.
    pub fn unshare(&mut self) {
        let Some(earlier) = self.shared.take() else { return };
        let later = std::mem::replace(self, Arc::unwrap_or_clone(earlier));
        for index in later.first..later.len() {
            self.push(later.get(List::from_index(index)));
        }
        for (hash, id) in later.ids.0 {
            self.ids.insert(hash, id);
        }
    }

    /// Replaces each element by what `map` makes of it. Different elements must stay different.
    pub fn map(&mut self, map: impl Fn(T) -> T) {
        self.unshare();
        if map_all(&mut self.pool, map) {
            let hash = |index| (index, ShortHash::of(self.get(List::from_index(index))));
            self.ids = IdTable::of((1..self.len()).map(hash));
        }
    }
}

/// Replaces each of `values` by what `map` makes of it, and tells whether any changed.
fn map_all<T: Copy + Eq>(values: &mut [T], map: impl Fn(T) -> T) -> bool {
    let mut changed = false;
    for value in values {
        let new = map(*value);
        changed |= new != *value;
        *value = new;
    }
    changed
}

impl<T> Default for ListInterner<T> {
    fn default() -> Self {
        let ids = IdTable(HashTable::new());
        Self { pool: Vec::new(), bounds: vec![0, 0], ids, first: 0, shared: None }
    }
}

/// Ids by the hash of what they name. Each keeps its hash, so growing reads nothing else.
#[derive(Debug)]
struct IdTable<T: ?Sized>(HashTable<(ShortHash, Id<T>)>);

impl<T: ?Sized> IdTable<T> {
    fn of(hashes: impl ExactSizeIterator<Item = (usize, ShortHash)>) -> Self {
        let mut table = Self(HashTable::with_capacity(hashes.len()));
        for (index, hash) in hashes {
            table.insert(hash, Id::from_index(index));
        }
        table
    }

    #[inline(always)]
    fn find(&self, hash: ShortHash, is_it: impl Fn(Id<T>) -> bool) -> Option<Id<T>> {
        self.0.find(hash.widened(), |&(other, id)| other == hash && is_it(id)).map(|&(_, id)| id)
    }

    fn insert(&mut self, hash: ShortHash, id: Id<T>) -> Id<T> {
        self.0.insert_unique(hash.widened(), (hash, id), |(hash, _)| hash.widened());
        id
    }

    fn remove(&mut self, hash: ShortHash, id: Id<T>) {
        if let Ok(entry) = self.0.find_entry(hash.widened(), |&(_, other)| other == id) {
            entry.remove();
        }
    }
}

impl<T: ?Sized> Clone for IdTable<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct ShortHash(u32);

impl ShortHash {
    #[inline(always)]
    fn of(value: impl Hash) -> Self {
        Self(FxBuildHasher.hash_one(value) as u32)
    }

    /// The table takes its bucket from the low bits and its tag from the high ones.
    fn widened(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::ListInterner;

    #[test]
    fn sharing_changes_no_id() {
        let mut lists = ListInterner::default();
        let before = lists.intern(b"before");
        lists.share();
        let mut fork = lists.clone();
        let during = lists.intern(b"during");
        assert_eq!(fork.intern(b"before"), before);
        assert_eq!(fork.find(b"during"), None);

        lists.unshare();
        assert_eq!([lists.get(before), lists.get(during)], [b"before", b"during"]);
        assert_eq!([lists.intern(b"before"), lists.intern(b"during")], [before, during]);
        assert_eq!(fork.get(before), b"before");
    }
}
