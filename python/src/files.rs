//! Reading and writing files.

use std::path::Path;

use llwright::cli::{ReadFault, check_spares_container, names_bitcode, read_file, write_file};
use llwright::diagnostic::Source;
use llwright::ir::Module;

use crate::failure::{Failure, Result};

/// Reads a file whole. A module may outlive its file, and its diagnostics quote what was read.
pub fn read(path: &Path) -> Result<Source> {
    read_file(path).map_err(|fault| match fault {
        ReadFault::Io(error) => Failure::File(error, path.to_owned()),
        ReadFault::TooLarge(error) => error.into(),
    })
}

/// Writes `module` whole or not at all, in the format that the command would choose for `path`.
pub fn write(module: &Module, path: &Path) -> Result {
    check_spares_container(module, path)?;
    let written = if names_bitcode(path) {
        let bitcode = llwright::to_bitcode(module)?;
        write_file(path, |out| out.write_all(&bitcode))
    } else {
        write_file(path, |mut out| llwright::print(module, &mut out))
    };
    written.map_err(|error| Failure::File(error, path.to_owned()))
}
