//! Facts about a module that are worked out on demand, and never stored in it.

mod aliases;
mod call_graph;
mod calls;
mod cfg;
mod data_layout;
mod depths;
mod digraph;
mod disjoint_sets;
mod dominators;
mod effects;
pub(crate) mod equivalence;
pub(crate) mod fold;
mod frontiers;
mod funclets;
mod groups;
mod kernels;
mod linkage;
mod mentions;
mod pointers;
mod references;
mod subprograms;
mod uses;
mod walk;

pub(crate) use aliases::Aliasees;
pub use call_graph::CallGraph;
pub(crate) use calls::{
    MemoryCall, Written, callee_name, is_debug_marker, is_lifetime_marker, lifetime_marker,
};
pub use cfg::Cfg;
pub(crate) use data_layout::LayoutText;
pub use data_layout::{DataLayout, DataLayoutError, TypeLayout, TypeLayouts};
pub(crate) use depths::depths;
pub(crate) use digraph::within_cycles;
pub(crate) use disjoint_sets::DisjointSets;
pub use dominators::Dominators;
pub(crate) use effects::call_attribute;
pub use effects::{has_effects, may_unwind};
pub use fold::Folder;
pub use frontiers::DominanceFrontiers;
pub use funclets::Funclets;
pub(crate) use funclets::{funclet_of, parent_pad};
pub(crate) use groups::Groups;
pub(crate) use kernels::{NVVM_ANNOTATIONS, kernels, nvvm_annotations};
pub(crate) use linkage::{addressed_blocks, fixed_value, is_interposable};
pub(crate) use mentions::{Mentions, mentioned_type};
pub(crate) use pointers::{computation, is_pointer_copy};
pub use pointers::{strip_constant_casts, strip_pointer_casts};
pub use references::{GlobalUsers, References, live_globals, reachable_nodes, with_callees};
pub(crate) use references::{constants_holding, live_globals_where, nodes_of, taken_addresses};
pub(crate) use subprograms::Subprograms;
pub use uses::{Use, Uses};
pub(crate) use walk::post_order;
