//! Typed 32-bit ids, and the vectors that they index.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

/// Names one `T` of a module or of a body. An `Option` of it is still four bytes.
// Without alignment, an enum of ids such as `Value` has five bytes and not eight.
#[repr(Rust, packed)]
pub struct Id<T: ?Sized>(NonZeroU32, PhantomData<fn(&T)>);

/// An interned slice: `module[list]` reads it, and `module.list(&[..])` makes one.
pub type List<T> = Id<[T]>;

impl<T: ?Sized> Id<T> {
    pub(crate) const fn from_index(index: usize) -> Self {
        assert!(index < u32::MAX as usize, "ids are 32 bits wide");
        Self(NonZeroU32::MIN.saturating_add(index as u32), PhantomData)
    }

    /// The id with the next index.
    #[inline(always)]
    pub(super) const fn successor(self) -> Self {
        Self(self.0.saturating_add(1), PhantomData)
    }

    /// A small, dense number. It says nothing about the order in the text.
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl<T> List<T> {
    /// The list without elements, the same in every module.
    pub const EMPTY: Self = Self::from_index(0);

    /// Whether the list has no elements.
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

// Deriving these would demand the same traits of `T`.
impl<T: ?Sized> Copy for Id<T> {}

impl<T: ?Sized> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Eq for Id<T> {}

impl<T: ?Sized> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.get() == other.0.get()
    }
}

impl<T: ?Sized> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.get().cmp(&other.0.get())
    }
}

impl<T: ?Sized> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: ?Sized> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.get().hash(state);
    }
}

impl<T: ?Sized> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Id({})", self.index())
    }
}

/// A vector that only grows, so that every id stays valid.
#[derive(Clone, Debug)]
pub(crate) struct Arena<T>(pub(super) Vec<T>);

impl<T> Arena<T> {
    pub fn push(&mut self, value: T) -> Id<T> {
        self.0.push(value);
        Id::from_index(self.0.len() - 1)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id<T>> + ExactSizeIterator + use<T> {
        (0..self.0.len()).map(Id::from_index)
    }
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<Id<T>> for Arena<T> {
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// A dense side table with a `V` for every `Id<T>`. What was never set reads as the default.
#[derive(Debug)]
pub struct IdMap<T: ?Sized, V> {
    values: Vec<V>,
    default: V,
    keys: PhantomData<fn(&T)>,
}

impl<T: ?Sized, V: Clone> IdMap<T, V> {
    /// A table in which every id has the value `default`.
    pub fn filled(default: V) -> Self {
        Self { values: Vec::new(), default, keys: PhantomData }
    }

    /// Whether no id has been given a value.
    #[inline(always)]
    pub(crate) fn is_untouched(&self) -> bool {
        self.values.is_empty()
    }

    /// Gives every id the default again, and keeps the memory.
    pub fn clear(&mut self) {
        self.values.clear();
    }

    #[cold]
    fn grow_to(&mut self, id: Id<T>) {
        /// A table that is cleared for each function would otherwise grow in many short steps each time.
        const SHORTEST: usize = 64;
        let length = (id.index() + 1).max(self.values.len() * 2).max(SHORTEST);
        self.values.resize(length, self.default.clone());
    }
}

impl<T: ?Sized, V: Clone + Default> Default for IdMap<T, V> {
    fn default() -> Self {
        Self::filled(V::default())
    }
}

impl<T: ?Sized, V: Clone> Clone for IdMap<T, V> {
    fn clone(&self) -> Self {
        Self { values: self.values.clone(), default: self.default.clone(), keys: PhantomData }
    }
}

impl<T: ?Sized, V> Index<Id<T>> for IdMap<T, V> {
    type Output = V;

    fn index(&self, id: Id<T>) -> &V {
        self.values.get(id.index()).unwrap_or(&self.default)
    }
}

impl<T: ?Sized, V: Clone> IndexMut<Id<T>> for IdMap<T, V> {
    fn index_mut(&mut self, id: Id<T>) -> &mut V {
        if id.index() >= self.values.len() {
            self.grow_to(id);
        }
        &mut self.values[id.index()]
    }
}
