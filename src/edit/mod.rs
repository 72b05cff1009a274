//! The edits that passes are made of. Each answers in the module's own dialect.
//!
//! Within one function, work through a [`Cursor`]: it builds, removes and replaces instructions.
//! What concerns the whole module is a function here. Most take any number of globals at once and
//! cost one sweep of the module, so collect first and call once.
//!
//! No edit needs to keep local names unique, numbers in sequence or `; preds =` comments true: the
//! printer does that. Edits do not verify what they make.

mod alloca;
mod attributes;
mod build;
mod call;
mod cast;
mod clone;
mod cursor;
mod declare;
mod nodes;
mod remove;
mod rename;
mod replace;
mod signature;
mod use_orders;

pub use attributes::{AttributeSet, change_function_attributes};
pub use cast::constant_pointer_cast;
pub use clone::clone_function;
pub use cursor::Cursor;
pub use declare::{declare_function, declare_intrinsic, overloaded_name};
pub use nodes::{remove_unreachable_nodes, removing_orphaned_nodes};
pub use remove::{remove_empty_comdats, remove_globals};
pub use rename::rename_globals;
pub use replace::{replace_everywhere, rewrite_constants};
pub use signature::change_signatures;
pub use use_orders::preserving_use_orders;
