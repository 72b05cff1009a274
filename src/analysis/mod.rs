//! Facts about a module that are worked out on demand, and never stored in it.

mod cfg;
mod data_layout;
mod dominators;
mod pointers;
mod references;
mod uses;

pub use cfg::Cfg;
pub use data_layout::{DataLayout, DataLayoutError, TypeLayout, TypeLayouts};
pub use dominators::Dominators;
pub(crate) use pointers::{is_lifetime_marker, is_pointer_copy, lifetime_marker};
pub use pointers::{strip_constant_casts, strip_pointer_casts};
pub(crate) use references::nodes_of;
pub use references::{References, live_globals, reachable_nodes};
pub use uses::{Use, Uses};
