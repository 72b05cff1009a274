//! Calls without a location, which old releases reject even if the callee cannot be inlined.

use crate::edit::rewrite_insts;
use crate::ir::Module;
use crate::retarget::target::Target;

/// Gives such a call line 0, which stands for no line, if its caller and its callee have a subprogram.
pub fn locate_calls(module: &mut Module, _: &mut Target) {
    rewrite_insts(
        module,
        |module, body, inst| {
            let callee = module.call_site(body, inst).and_then(|site| site.direct_callee(module));
            body[inst].debug_location.is_none()
                && callee.is_some_and(|callee| module.subprogram(callee).is_some())
        },
        |cursor, inst| cursor.body[inst].debug_location = cursor.line_zero(),
    );
}
