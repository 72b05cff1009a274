//! Remembers the text of what was printed lately, since most of it is soon printed again.

use super::Printer;
use crate::ir::spelling::Snippet;
use crate::ir::{Attribute, Constant, Id};

/// The ids of one stretch of a module are close together, so few slots will do.
const SLOTS: usize = 256;

/// A memo for each thing that takes work to spell. The default ones remember nothing.
#[derive(Default)]
pub(super) struct Memos {
    pub constants: Memo<Constant>,
    pub names: Memo<[u8]>,
    pub metadata_names: Memo<[u8]>,
    pub attributes: Memo<[Attribute]>,
}

impl Memos {
    pub fn new() -> Self {
        Self {
            constants: Memo::new(),
            names: Memo::new(),
            metadata_names: Memo::new(),
            attributes: Memo::new(),
        }
    }
}

/// For each slot, the latest id that fell into it and has a short text.
pub(super) struct Memo<T: ?Sized>(Vec<Option<(Id<T>, Snippet<32>)>>);

impl<T: ?Sized> Memo<T> {
    fn new() -> Self {
        Self(vec![None; SLOTS])
    }
}

impl<T: ?Sized> Default for Memo<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl Printer<'_> {
    /// What `print` writes, which must depend on `id` alone.
    #[inline(always)]
    pub(super) fn memoized<T: ?Sized>(
        &mut self,
        memo: impl Fn(&mut Memos) -> &mut Memo<T>,
        id: Id<T>,
        print: impl FnOnce(&mut Self),
    ) {
        match memo(&mut self.memos).0.get(id.index() % SLOTS) {
            Some(Some((known, text))) if *known == id => text.append_to(&mut self.out),
            _ => self.memorize(memo, id, print),
        }
    }

    #[inline(never)]
    fn memorize<T: ?Sized>(
        &mut self,
        memo: impl Fn(&mut Memos) -> &mut Memo<T>,
        id: Id<T>,
        print: impl FnOnce(&mut Self),
    ) {
        let start = self.out.len();
        print(self);
        if let Some(slot) = memo(&mut self.memos).0.get_mut(id.index() % SLOTS)
            && let Some(text) = Snippet::new(&self.out[start..])
        {
            *slot = Some((id, text));
        }
    }
}
