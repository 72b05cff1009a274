//! Calls without a location, which old releases reject even if the callee cannot be inlined.

use crate::edit::locate_calls_of;
use crate::ir::Module;
use crate::retarget::target::Target;

/// Such a release wants a location even if the callee is only declared.
pub fn locate_calls(module: &mut Module, _: &mut Target) {
    locate_calls_of(module, |module, callee| module.subprogram(callee).is_some());
}
