//! Reading and writing files.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use llwright::cli::{check_spares_container, names_bitcode, write_file};
use llwright::diagnostic::Source;
use llwright::ir::Module;

use crate::failure::{Failure, Result};

/// Reads a file whole. A module may outlive its file, and its diagnostics quote what was read.
pub fn read(path: &Path) -> Result<Source> {
    let name = path.display().to_string();
    let failed = |error| Failure::File(error, path.to_owned());
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    Source::check_size(&name, size)?;
    let mut bytes = Vec::with_capacity(size as usize);
    // The parser refuses a stream that has the one byte too many.
    file.take(Source::SIZE_LIMIT + 1).read_to_end(&mut bytes).map_err(failed)?;
    Ok(Source::new(name, bytes))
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
