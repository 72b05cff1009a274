//! Facts about a module that are worked out on demand, and never stored in it.

mod data_layout;

pub use data_layout::{DataLayout, DataLayoutError, TypeLayout, TypeLayouts};
