//! The string attributes and module flags that back ends read, which no parser checks.
//!
//! `grammar/back-ends.tsv` says which release reads which spelling, and `back-end-keys.tsv` lists
//! those that have no older one.

mod amd;
mod arguments;
mod branch_protection;
mod denormals;
mod objects;
mod wasm;

pub(super) use amd::{bound_work_groups, fit_code_object_version, name_processor_in_attributes};
pub(super) use arguments::{
    refuse_unsplit_coroutines, refuse_wide_variadic_arguments, refuse_win64_fp128,
};
pub(super) use branch_protection::{apply_protection_flags, respell_protection};
pub(super) use denormals::{
    denormals_as_keyword, denormals_as_strings, drop_modes_of_calls, respell_denormal_modes,
};
pub(super) use objects::{
    drop_nodeduplicate, name_older_processor, refuse_unknown_keys, write_out_sections,
};
pub(super) use wasm::refuse_foreign_references;
