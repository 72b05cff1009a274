//! Interning things in a module, and reading them back by id.

use std::ops::Index;

use crate::ir::intern::Interner;
use crate::ir::interned::sealed;
use crate::ir::{Call, Constant, Id, Interned, List, Listed, Module, Symbol, Type, TypeId};

impl Module {
    /// The id of a type, a constant or a call's description.
    pub fn intern<T: Interned>(&mut self, value: T) -> Id<T> {
        T::table_mut(&mut self.tables).intern(value)
    }

    /// The id of a list of types, values, attributes, attachments and the like.
    #[inline]
    pub fn list<T: Listed>(&mut self, elements: &[T]) -> List<T> {
        T::table_mut(&mut self.tables).intern(elements)
    }

    /// The list that `edit` makes of a copy of `list`.
    #[must_use]
    pub fn edit_list<T: Listed>(
        &mut self,
        list: List<T>,
        edit: impl FnOnce(&mut Vec<T>),
    ) -> List<T> {
        let mut elements = self[list].to_vec();
        edit(&mut elements);
        self.list(&elements)
    }

    /// The id of a name or string.
    pub fn symbol(&mut self, text: impl AsRef<[u8]>) -> Symbol {
        self.list(text.as_ref())
    }

    /// The id of a name or string, if the module has met it.
    pub fn find_symbol(&self, text: impl AsRef<[u8]>) -> Option<Symbol> {
        self.tables.symbols.find(text.as_ref())
    }

    /// Every type, constant or call interned so far, each after its parts. Some may be unused.
    pub(crate) fn interned<T: Interned>(&self) -> impl ExactSizeIterator<Item = Id<T>> + use<T> {
        (0..T::table(&self.tables).len()).map(Id::from_index)
    }

    /// Every list of `T` interned so far. Some may be unused.
    pub(crate) fn lists<T: Listed>(&self) -> impl ExactSizeIterator<Item = List<T>> + use<T> {
        (0..T::table(&self.tables).len()).map(Id::from_index)
    }

    /// Frees the names and strings of a module whose other tables are still to be imported.
    pub(crate) fn forget_symbols(&mut self) {
        self.tables.symbols = Default::default();
    }

    /// As [`intern`](Self::intern), but quick if `ty` was also the last type with this `key`.
    #[inline(always)]
    pub(crate) fn intern_recent(&mut self, key: usize, ty: Type) -> TypeId {
        self.tables.types.intern_recent(key, ty)
    }

    /// Changes what an id names, for all its users at once. Fails if `value` has an id already.
    pub(crate) fn redefine<T: Interned>(&mut self, id: Id<T>, value: T) -> bool {
        T::table_mut(&mut self.tables).redefine(id, value)
    }
}

macro_rules! index_interned {
    ($($element:ty),*) => {$(
        impl Index<Id<$element>> for Module {
            type Output = $element;

            #[inline]
            fn index(&self, id: Id<$element>) -> &$element {
                <$element as sealed::Stored<Interner<_>>>::table(&self.tables).get(id)
            }
        }
    )*};
}

index_interned!(Type, Constant, Call);

impl<T: Listed> Index<List<T>> for Module {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        T::table(&self.tables).get(list)
    }
}
