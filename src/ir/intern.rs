//! Tables that store each distinct value, or slice, once.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Id, List};

#[derive(Clone, Debug)]
pub struct Interner<T>(indexmap::IndexSet<T, FxBuildHasher>);

impl<T: Hash + Eq> Interner<T> {
    pub fn intern(&mut self, value: T) -> Id<T> {
        Id::from_index(self.0.insert_full(value).0)
    }

    pub fn get(&self, id: Id<T>) -> &T {
        &self.0[id.index()]
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Makes `id` name `value`, unless another id does so already.
    pub fn redefine(&mut self, id: Id<T>, value: T) -> bool {
        self.0.replace_index(id.index(), value).is_ok()
    }
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

/// Interns slices, end to end in one pool. The empty slice is always [`List::EMPTY`].
#[derive(Clone, Debug)]
pub struct ListInterner<T> {
    pool: Vec<T>,
    /// List `i` is `pool[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<u32>,
    /// Each entry keeps its hash, so that growing the table never reads the pool.
    table: HashTable<(ShortHash, List<T>)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct ShortHash(u32);

impl ShortHash {
    fn of<T: Hash>(elements: &[T]) -> Self {
        Self(FxBuildHasher.hash_one(elements) as u32)
    }

    /// The table takes its bucket from the low bits and its tag from the high ones.
    fn widened(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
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
        let same = |&(other, id): &_| other == hash && self.get(id) == elements;
        self.table.find(hash.widened(), same).map(|&(_, id)| id)
    }

    #[inline(never)]
    fn add(&mut self, hash: ShortHash, elements: &[T]) -> List<T> {
        let id = List::from_index(self.len());
        self.pool.extend_from_slice(elements);
        self.bounds
            .push(u32::try_from(self.pool.len()).expect("a pool holds less than 4 Gi elements"));
        self.table.insert_unique(hash.widened(), (hash, id), |(hash, _)| hash.widened());
        id
    }

    pub fn get(&self, id: List<T>) -> &[T] {
        &self.pool[self.bounds[id.index()] as usize..self.bounds[id.index() + 1] as usize]
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }
}

impl<T> Default for ListInterner<T> {
    fn default() -> Self {
        Self { pool: Vec::new(), bounds: vec![0, 0], table: HashTable::new() }
    }
}
