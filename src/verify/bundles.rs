//! The operand bundles that LLVM knows by name.

use super::report::Check;
use super::state::BodyVerifier;
use crate::grammar::AttributeKind::Noreturn;
use crate::grammar::Change;
use crate::ir::{CallSite, HashSet, TypeId, Value};
use crate::release::bundle_change;

const CODE: &str = "call";

impl BodyVerifier<'_> {
    pub(super) fn bundles(&self, site: &CallSite) -> Check {
        let mut seen = HashSet::default();
        for (symbol, operands) in site.bundles(self.module) {
            let tag = &self.module[symbol];
            if tag != b"clang.arc.attachedcall" {
                operands.iter().try_for_each(|&operand| self.operand(operand))?;
            }
            let Some(change) = bundle_change(tag) else {
                continue;
            };
            let word = || format!("\"{}\"", tag.escape_ascii());
            if !seen.insert(symbol) && change != Change::DeactivationBundle {
                self.enforce(change, fault!("a call can have only one `{}` bundle", word()))?;
            }
            if let Some(wanted) = self.missing_operands(site, tag, operands) {
                self.enforce(change, fault!(at = word(), "a `{}` bundle takes {wanted}", word()))?;
            }
        }
        Ok(())
    }

    /// What the bundle `tag` takes, if that is not what it has.
    fn missing_operands(&self, site: &CallSite, tag: &[u8], operands: &[Value]) -> Option<&str> {
        let is_i32 = |value| self.is_int_constant(value) && self.type_of(value) == TypeId::I32;
        let intrinsic = match operands {
            &[token] => self.intrinsic_of(token).unwrap_or_default(),
            _ => "",
        };
        let (fits, wanted) = match tag {
            b"funclet" => (
                matches!(operands, &[pad] if self.is_funclet_pad(pad)),
                "one `catchpad` or `cleanuppad`",
            ),
            b"cfguardtarget" => (operands.len() == 1, "one value"),
            b"preallocated" => (
                intrinsic == "call.preallocated.setup",
                "the token of one `llvm.call.preallocated.setup`",
            ),
            b"ptrauth" => (
                matches!(operands, &[key, discriminator]
                    if is_i32(key) && self.type_of(discriminator) == TypeId::I64)
                    && site.direct_callee(self.module).is_none(),
                "an `i32` constant and an `i64`, on an indirect call",
            ),
            b"kcfi" => (matches!(operands, &[hash] if is_i32(hash)), "one `i32` constant"),
            b"convergencectrl" => (
                intrinsic.starts_with("experimental.convergence."),
                "the token of one `llvm.experimental.convergence` call",
            ),
            b"clang.arc.attachedcall" => (
                self.is_attachable(site, operands),
                "one function of the Objective-C runtime, on a call that yields a pointer",
            ),
            _ => return None,
        };
        if fits { None } else { Some(wanted) }
    }

    fn is_attachable(&self, site: &CallSite, operands: &[Value]) -> bool {
        let result = self.module.signature(site.call.ty).map_or(TypeId::VOID, |it| it.0);
        let is_runtime = |name: &[u8]| {
            let name = name.strip_prefix(b"objc_").or(name.strip_prefix(b"llvm.objc."));
            match name.and_then(|name| name.strip_suffix(b"AutoreleasedReturnValue")) {
                Some(b"retain" | b"unsafeClaim") => true,
                Some(b"claim") => self.permits(Change::AttachedClaim),
                _ => false,
            }
        };
        (self.is_pointer(result) || result == TypeId::VOID && self.call_has(site, Noreturn))
            && matches!(operands, &[Value::Global(it)] if is_runtime(self.module.global_name(it)))
    }
}
