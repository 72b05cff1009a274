//! The native part of the Python package `llwright`.
//!
//! A Python `Module` is a [`Document`](document::Document), and every other object is a
//! [`Handle`](handle::Handle) into one, which is checked on each use. The library is only ever run
//! by [`work`], where neither a deep recursion nor a panic can harm the interpreter.
//!
//! The doc comments of classes and methods are their docstrings. `llwright/_native.pyi` has the types.

mod attributes;
mod constants;
mod data;
mod document;
mod edits;
mod entity;
mod facts;
mod failure;
mod files;
mod functions;
mod globals;
mod handle;
mod instructions;
mod metadata;
mod module;
mod objects;
mod releases;
mod text;
mod types;
mod values;
mod work;

// The locks of `document` and `work` rely on the GIL to keep a fork from finding them held.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        attributes::AttributeList,
        constants::Constant,
        functions::{diff, link, parse, read},
        globals::{Alias, Function, Global, Variable},
        instructions::{Block, Instruction, Parameter},
        metadata::{MetadataOperand, Node},
        module::Module,
        types::Type,
        values::Value,
    };

    #[pymodule_init]
    fn add_version(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }

    /// Runs the `llwright` command, and returns its exit status. A process can do so once.
    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) -> u8 {
        /// What a Rust program that panics exits with. Python's 1 would read as a refusal.
        const PANICKED: u8 = 101;
        py.detach(|| {
            std::panic::catch_unwind(|| llwright::cli::main(arguments)).unwrap_or(PANICKED)
        })
    }
}
