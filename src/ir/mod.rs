//! The graph of a module: plain owned data, named by 32-bit ids.
//!
//! A [`Module`] owns everything. Index it with an id to read what the id names (`module[ty]`,
//! `module[global]`, `module[symbol]`); index a [`Body`] likewise for what is local to a function.
//! Types, constants, strings and lists are interned, so within one module equal ids mean equal
//! things. But one constant may have several spellings, and so several ids: [`Module::same_value`]
//! sees through those. Used on another module or body, an id names something else or panics.
//!
//! The graph keeps what was spelled, and knows nothing of passes or files. It can hold invalid IR:
//! [`verify`](crate::verify()) is what tells.

// Definitions do not import `Module`: its methods are in `module/`, or in a file for one job.
// Only the graph's own recursion makes two files import each other: a `Value` names a constant, a
// global or metadata, and each of those holds values.
mod attribute;
mod body;
mod call;
mod canonical;
mod comments;
mod constant;
mod directive;
mod float;
pub(crate) mod float_literal;
mod global;
mod id;
mod import;
mod inst;
mod intern;
mod interned;
mod local;
mod metadata;
mod module;
mod name;
mod order;
mod pool;
mod prefetch;
mod presentation;
mod set;
pub(crate) mod spelling;
mod summary;
mod sweep;
mod table;
mod translate;
mod types;
mod typing;
mod value;
mod view;
mod visit;

pub use attribute::{Argument, Attribute, AttributeGroup, Attributes, Captures, Denormals, Memory};
pub use body::Body;
pub use call::{Bundle, Call, CallId, Convention};
pub(crate) use canonical::{Canonical, Class};
pub use comments::Comments;
pub use constant::{Constant, ConstantId, ConstantKind, Expr, InRange, InlineAsm, WideInt};
pub use directive::{AssemblyBlock, Directive, UseOrder, UseOrderTarget};
pub(crate) use float::convert_float;
pub use global::{Alias, Comdat, Function, Global, GlobalId, GlobalKind, ThreadLocal, Variable};
pub use id::{Id, IdMap, List};
pub(crate) use import::{ImportRules, Verbatim};
pub use inst::{Access, Align, Flags, Inst, InstId, Op, Scope};
pub(crate) use intern::ListInterner;
pub use interned::{Interned, Listed};
pub use local::{Block, BlockId, Param, ParamId};
pub use metadata::{
    Attachment, Metadata, MetadataUse, MetadataUseId, NamedMetadata, Node, NodeId, NodeKind,
    Operand,
};
pub(crate) use module::{COMPILE_UNITS, DEBUG_KINDS, DEBUG_PREFIX, cut_to_width};
pub use module::{CallSite, Module, Pointers};
pub use name::{LocalName, Location, Name, Symbol};
pub(crate) use name::{
    METADATA_SECTION, RESERVED_PREFIX, STRUCTOR_LISTS, USED_LISTS, is_structor_list,
};
pub use pool::PoolRange;
pub(crate) use prefetch::for_each_prefetched;
pub(crate) use presentation::{Backslash, Item, Presentation, Superseded, SupersededLine};
pub use set::{Member, Set};
pub use summary::{SummaryEntry, SummaryValue};
pub use table::Table;
pub(crate) use translate::{Translate, Translation};
pub use types::{Type, TypeBody, TypeDefinition, TypeId};
pub(crate) use typing::{HIGHEST_ADDRESS_SPACE, IndexFault, Role, WIDEST_BYTE, WIDEST_INT};
pub use value::Value;
pub use view::{Pairs, View};
pub(crate) use visit::{Holder, Visitor};

/// How deep types, constants and nodes written in place may nest. They are walked by recursion.
pub(crate) const NESTING_LIMIT: u16 = 1000;

/// The hash map of this crate. Never iterate over one to produce output.
pub(crate) type HashMap<K, V> = rustc_hash::FxHashMap<K, V>;
pub(crate) type HashSet<T> = rustc_hash::FxHashSet<T>;

/// A map that keeps the order of insertion.
pub(crate) type IndexMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

// Users share modules between threads.
const _: () = {
    const fn is_send_and_sync<T: Send + Sync>() {}
    is_send_and_sync::<Module>();
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hot_types_stay_small() {
        assert_eq!(size_of::<Value>(), 5);
        assert_eq!(size_of::<Op>(), 8);
        assert_eq!(size_of::<Inst>(), 48);
        assert_eq!(size_of::<Operand>(), 12);
        assert_eq!(size_of::<Node>(), 32);
        assert_eq!(size_of::<MetadataUse>(), 12);
    }
}
