//! Which releases of LLVM read a module, and why no others do.
//!
//! The parser reads the union of all releases. One walk over the graph then notes each feature
//! that some release lacks, at the first place where it stands. The tables of [`crate::grammar`]
//! give its releases, and the module fits those that all its features have in common.

mod attributes;
mod calls;
mod compatibility;
mod constructs;
mod feature;
mod globals;
mod instructions;
mod metadata;
mod module_flag;
mod origin;
mod values;
mod walk;

pub use compatibility::{Compatibility, Requirement};
pub(crate) use constructs::{
    FLAT_WORK_GROUP_SIZE, LARGEST_COMMON_ALIGNMENT, OLD_ACCESSES, OLD_LOCATIONS, WIDEST_COMMON_INT,
    atomic_construct, bundle_change, debug_tag_change, element_typed_argument,
    enumerator_construct, has_weight_origin, is_listed_assumption, is_on_floats, layout_construct,
    memory_profile_change, reads_summary, repeats_profile_value, string_at, string_construct,
    takes_fast_math, type_construct, vector_construct, work_group_size,
};
pub(crate) use module_flag::{FlagBehaviour, ModuleFlag};
pub(crate) use origin::{Origin, has_typed_pointers, presumed_release, producer};
