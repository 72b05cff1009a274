//! The edits that passes are made of. Each answers in the module's own dialect.
//!
//! Within one function, work through a [`Cursor`]: it builds, removes and replaces instructions.
//! What concerns the whole module is a function here. Most take any number of globals at once and
//! cost one sweep of the module, so collect first and call once.
//!
//! No edit needs to keep local names unique, numbers in sequence or `; preds =` comments true: the
//! printer does that. Edits do not verify what they make.
//!
//! This traces every store, whichever way the module spells its pointers:
//!
//! ```
//! use llwright::diagnostic::Source;
//! use llwright::edit;
//! use llwright::ir::{TypeId, View};
//!
//! let text = "define void @f(i32* %p) {\n  store i32 0, i32* %p\n  ret void\n}\n";
//! let mut module = llwright::parse(Source::new("in.ll", text))?;
//! let bytes = module.pointer_to(TypeId::I8, 0);
//! let ty = module.function_type(TypeId::VOID, &[bytes], false);
//! let trace = edit::require_function(&mut module, "trace", ty)?;
//!
//! edit::for_each_definition(&mut module, |cursor| {
//!     while let Some(inst) = cursor.next_inst() {
//!         if let View::Store { address, .. } = cursor.body.view(inst) {
//!             cursor.call(trace, &[address]);
//!         }
//!     }
//! });
//!
//! assert!(module.to_string().contains(
//!     "  %p.cast = bitcast i32* %p to i8*\n  call void @trace(i8* %p.cast)\n  store i32 0"
//! ));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alloca;
mod arrays;
mod attributes;
mod build;
mod call;
mod cast;
mod clone;
mod control_flow;
mod copy;
mod cursor;
mod debug;
mod declare;
mod edges;
mod extract;
mod find;
mod linkage;
mod nodes;
mod omit;
mod promote;
mod remove;
mod rename;
mod replace;
mod replacements;
mod signature;
mod stand_in;
mod strip;
mod sweep;
mod target_features;
mod undefine;
mod use_orders;
mod value_attributes;

pub use crate::intrinsic::overloaded_name;
pub use crate::link::{LinkOptions, Linked, link};
pub(crate) use arrays::{array_entries, set_array_entries};
pub(crate) use attributes::renew_attribute_comments;
pub use attributes::{AttributeSet, change_function_attributes, edit_attributes};
pub use cast::constant_pointer_cast;
pub use clone::clone_function;
pub use cursor::Cursor;
pub(crate) use debug::{DebugVariable, declared_variable, locate_calls_of};
pub(crate) use declare::declare_in_release;
pub use declare::{
    add_c_string, add_constant, declare_function, declare_intrinsic, define_global,
    require_function, require_intrinsic,
};
pub(crate) use edges::EdgeBlocks;
pub use extract::{extract, extract_all_but};
pub(crate) use find::{find_callee, globals_named, suggest_name};
pub use find::{find_function, find_variable};
pub use linkage::{internalize, set_linkage};
pub use nodes::{remove_unreachable_nodes, removing_orphaned_nodes};
pub(crate) use omit::{
    edit_calls, omit_attachments, omit_attributes, omit_flags, omit_own_attributes,
};
pub(crate) use promote::Slot;
pub use remove::{remove_dead_globals, remove_empty_comdats, remove_globals};
pub(crate) use remove::{remove_if_unused, remove_unused_types_and_groups};
pub use rename::rename_globals;
pub(crate) use replace::{map_constant, map_constants, map_node_values, redirect_uses};
pub use replace::{replace_everywhere, rewrite_constants};
pub use signature::{change_signatures, set_convention};
pub(crate) use stand_in::declare_like;
pub use stand_in::replace_function;
pub use strip::strip_debug_info;
pub use sweep::for_each_definition;
pub(crate) use sweep::{find_insts, rewrite_insts, rewrite_insts_backwards, spans_of};
pub(crate) use target_features::has_features_of;
pub use undefine::remove_definitions;
pub use use_orders::preserving_use_orders;
pub(crate) use value_attributes::{Attributed, rewrite_value_attributes};
