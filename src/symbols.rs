//! The symbols that a module defines and needs, as `llvm-nm` lists them.
//!
//! ```
//! use llwright::diagnostic::Source;
//!
//! let module = llwright::parse(Source::new("in.ll", "declare void @_Z4workd(double)"))?;
//! let symbols = llwright::symbols::symbols(&module);
//! assert_eq!((symbols[0].letter, symbols[0].demangled().as_deref()), ('U', Some("work(double)")));
//! # Ok::<(), llwright::diagnostic::Diagnostics>(())
//! ```

use crate::analysis::{Aliasees, References};
use crate::demangle::demangle;
use crate::grammar::Linkage;
use crate::ir::{Global, GlobalId, HashSet, METADATA_SECTION, Module};

/// A global, as a linker sees it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry<'m> {
    /// The global.
    pub global: GlobalId,
    /// Its name, without `@` and quotes.
    pub name: &'m [u8],
    /// `T` for code and `D` for data, or `t` and `d` if local; `W` for a weak or `linkonce`
    /// definition; `C` for `common`; `U` for undefined, and `w` if it may stay so.
    pub letter: char,
}

/// The symbols of `module`, in the order of the text.
/// Unnamed and `private` globals are not symbols, and neither are those that only LLVM reads.
pub fn symbols(module: &Module) -> Vec<Entry<'_>> {
    let aliasees = Aliasees::new(module);
    let entry = |global| Entry {
        global,
        name: module.global_name(global),
        letter: letter(&module[global], &module[aliasees.of(global)]),
    };
    let is_symbol = |&Entry { global, name, .. }: &Entry| {
        let is_metadata = module[global]
            .section
            .is_some_and(|section| module[section] == *METADATA_SECTION.as_bytes());
        !(name.is_empty()
            || module.is_reserved(global)
            || is_metadata
            || module[global].linkage == Linkage::Private)
    };
    module.globals().map(entry).filter(is_symbol).collect()
}

/// The symbols that something refers to and none of `modules` defines, each with the index of a
/// module that needs it. Those that are `extern_weak` are not needed.
pub fn unresolved(modules: &[Module]) -> Vec<(usize, Entry<'_>)> {
    let tables: Vec<_> = modules.iter().map(symbols).collect();
    let exported = tables.iter().flatten().filter(|entry| entry.is_defined() && !entry.is_local());
    let mut known: HashSet<_> = exported.map(|entry| entry.name).collect();
    let mut missing = Vec::new();
    for (index, (module, table)) in modules.iter().zip(tables).enumerate() {
        let mut references = References::new(module);
        for global in module.globals() {
            references.add_contents(global);
        }
        let needed = table
            .into_iter()
            .filter(|entry| entry.letter == 'U' && references.contains(entry.global));
        missing.extend(needed.filter(|entry| known.insert(entry.name)).map(|entry| (index, entry)));
    }
    missing
}

impl Entry<'_> {
    /// Whether the module's object file would define it.
    pub fn is_defined(&self) -> bool {
        !matches!(self.letter, 'U' | 'w')
    }

    /// Whether only its own module can refer to it.
    pub fn is_local(&self) -> bool {
        matches!(self.letter, 't' | 'd')
    }

    /// The name in the source, if it is mangled as in Rust or by the Itanium C++ ABI, and does not
    /// grow to more than 200 times its length.
    pub fn demangled(&self) -> Option<String> {
        demangle(self.name)
    }
}

fn letter(global: &Global, aliasee: &Global) -> char {
    let is_code = aliasee.variable().is_none();
    match global.linkage {
        Linkage::ExternWeak => 'w',
        Linkage::AvailableExternally => 'U',
        _ if global.is_declaration() => 'U',
        Linkage::Weak | Linkage::WeakOdr | Linkage::Linkonce | Linkage::LinkonceOdr => 'W',
        Linkage::Common => 'C',
        _ => match (is_code, global.is_local()) {
            (true, false) => 'T',
            (true, true) => 't',
            (false, false) => 'D',
            (false, true) => 'd',
        },
    }
}
