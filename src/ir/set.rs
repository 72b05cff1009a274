//! Small sets of keywords, such as an instruction's flags.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use crate::grammar::{Capture, Flag, Sanitizer};

/// A kind of keyword of which a [`Set`] can be made.
pub trait Member: Copy + Eq + Hash + sealed::Numbered {}

mod sealed {
    pub trait Numbered: Sized + 'static {
        const MEMBERS: &'static [Self];

        fn bit(self) -> u32;
    }
}

macro_rules! members {
    ($($kind:ty),*) => {$(
        const _: () = assert!(<$kind>::ALL.len() <= u32::BITS as usize);

        impl Member for $kind {}

        impl sealed::Numbered for $kind {
            const MEMBERS: &'static [Self] = Self::ALL;

            fn bit(self) -> u32 {
                1 << self as u32
            }
        }
    )*};
}

members!(Flag, Capture, Sanitizer);

/// A set of keywords. It iterates in the order in which LLVM prints them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set<T>(u32, PhantomData<T>);

impl<T: Member> Set<T> {
    /// The set without members.
    pub const EMPTY: Self = Self(0, PhantomData);

    /// Whether the set has no members.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `member` is in the set.
    pub fn contains(self, member: T) -> bool {
        self.0 & member.bit() != 0
    }

    /// The set with `member`.
    #[must_use]
    pub fn with(self, member: T) -> Self {
        Self(self.0 | member.bit(), PhantomData)
    }

    /// The set without `member`.
    #[must_use]
    pub fn without(self, member: T) -> Self {
        Self(self.0 & !member.bit(), PhantomData)
    }

    /// The members.
    pub fn iter(self) -> impl Iterator<Item = T> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let member = T::MEMBERS.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*member)
        })
    }
}

impl<T: Member> Default for Set<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Member> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<T: Member + fmt::Debug> fmt::Debug for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
