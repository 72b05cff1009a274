//! The few string attributes that LLVM checks.

use super::report::Check;
use super::state::Verifier;
use crate::grammar::Change;
use crate::ir::{Attribute, Attributes, Denormals, HashMap, Symbol};

const CODE: &str = "attribute";

/// What a function does with Arm's matrix register. The last came later than the others.
const ZA_STATES: [&str; 6] = [
    "aarch64_new_za",
    "aarch64_in_za",
    "aarch64_out_za",
    "aarch64_inout_za",
    "aarch64_preserves_za",
    "aarch64_za_state_agnostic",
];

/// Of each of these sets, a function can have only one.
const EXCLUSIVE: [(Change, &[&str]); 4] = [
    (Change::ExclusiveStreaming, &["aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible"]),
    (Change::ExclusiveZa, ZA_STATES.split_at(5).0),
    (Change::AgnosticZa, &ZA_STATES),
    (
        Change::ExclusiveZt0,
        &[
            "aarch64_new_zt0",
            "aarch64_in_zt0",
            "aarch64_out_zt0",
            "aarch64_inout_zt0",
            "aarch64_preserves_zt0",
        ],
    ),
];

/// The values that an attribute takes.
enum Values {
    Boolean,
    Number,
    Name,
    OneOf(&'static [&'static str]),
    DenormalModes,
    Features,
    ModularFormat,
    VectorVariants,
}
/// The values of the attribute `key`, and the change that began to check them.
fn values(key: &[u8]) -> Option<(Values, Change)> {
    use Values::*;
    Some(match key {
        b"frame-pointer" => (
            OneOf(&["all", "non-leaf", "non-leaf-no-reserve", "reserved", "none"]),
            Change::CheckedFramePointer,
        ),
        b"patchable-function-prefix" | b"patchable-function-entry" => {
            (Number, Change::CheckedPatchSize)
        }
        b"warn-stack-size" => (Number, Change::CheckedStackSize),
        b"less-precise-fpmad"
        | b"no-inline-line-tables"
        | b"no-jump-tables"
        | b"no-signed-zeros-fp-math"
        | b"profile-sample-accurate"
        | b"use-sample-profile" => (Boolean, Change::CheckedBooleans),
        b"no-infs-fp-math" | b"no-nans-fp-math" => (Boolean, Change::CheckedFiniteMath),
        b"unsafe-fp-math" => (Boolean, Change::CheckedUnsafeMath),
        b"approx-func-fp-math" => (Boolean, Change::CheckedApproximation),
        b"allow_direct_access_in_hot_patch_function"
        | b"loader-replaceable"
        | b"marked_for_windows_hot_patching" => (Boolean, Change::CheckedHotPatching),
        b"sign-return-address" => {
            (OneOf(&["all", "non-leaf", "none"]), Change::CheckedBranchProtection)
        }
        b"sign-return-address-key" => (OneOf(&["a_key", "b_key"]), Change::CheckedBranchProtection),
        b"branch-target-enforcement" => (Boolean, Change::CheckedBranchProtection),
        b"branch-protection-pauth-lr" | b"guarded-control-stack" => {
            (Boolean, Change::CheckedControlStack)
        }
        b"denormal-fp-math" | b"denormal-fp-math-f32" => (DenormalModes, Change::CheckedDenormals),
        b"target-features" => (Features, Change::CheckedFeatures),
        b"alloc-variant-zeroed" | b"patchable-function-entry-section" => {
            (Name, Change::CheckedNames)
        }
        b"modular-format" => (ModularFormat, Change::CheckedModularFormat),
        b"vector-function-abi-variant" => (VectorVariants, Change::CheckedVectorVariants),
        _ => return None,
    })
}

impl Values {
    fn contains(&self, value: &[u8]) -> bool {
        let mut items = value.split(|&byte| byte == b',');
        match self {
            Self::Boolean => matches!(value, b"" | b"true" | b"false"),
            Self::Number => str::from_utf8(value).is_ok_and(|text| text.parse::<u32>().is_ok()),
            Self::Name => !value.is_empty(),
            Self::OneOf(words) => words.iter().any(|word| word.as_bytes() == value),
            Self::DenormalModes => Denormals::read_modes(value).is_some(),
            Self::Features => value.is_empty() || items.all(|it| matches!(it, [b'+' | b'-', ..])),
            Self::ModularFormat => items.count() >= 5,
            Self::VectorVariants => items.all(|name| name.starts_with(b"_ZGV")),
        }
    }

    fn description(&self) -> String {
        match self {
            Self::Boolean => "`true` or `false`".to_owned(),
            Self::Number => "a number".to_owned(),
            Self::Name => "a name".to_owned(),
            Self::OneOf(words) => format!("one of `{}`", words.join("`, `")),
            Self::DenormalModes => "one or two denormal modes".to_owned(),
            Self::Features => "features that each begin with `+` or `-`".to_owned(),
            Self::ModularFormat => "at least five parts between commas".to_owned(),
            Self::VectorVariants => "names that each begin with `_ZGV`".to_owned(),
        }
    }
}

impl Verifier<'_> {
    pub(super) fn string_attributes(&self, list: Attributes) -> Check {
        let module = self.module;
        let pairs = || {
            module.attributes(list).filter_map(|attribute| match attribute {
                Attribute::String(key, value) => Some((key, value.unwrap_or_default())),
                _ => None,
            })
        };
        if pairs().any(|(key, _)| module[key].starts_with(b"aarch64_")) {
            self.exclusive_strings(list)?;
        }
        let check = |(key, value): (Symbol, Symbol)| {
            self.string_attribute(list, &module[key], &module[value])
        };
        pairs().try_for_each(check).or_else(|_| {
            // LLVM sees only the last value that a key is given.
            let last: HashMap<_, _> = pairs().collect();
            pairs().filter(|(key, value)| last[key] == *value).try_for_each(check)
        })
    }

    fn exclusive_strings(&self, list: Attributes) -> Check {
        for (change, keys) in EXCLUSIVE {
            let mut present =
                keys.iter().filter(|key| self.module.string_attribute(list, key).is_some());
            if let (Some(first), Some(second)) = (present.next(), present.next()) {
                self.enforce(
                    change,
                    fault!("`\"{first}\"` and `\"{second}\"` exclude each other"),
                )?;
            }
        }
        Ok(())
    }

    fn string_attribute(&self, list: Attributes, key: &[u8], value: &[u8]) -> Check {
        let Some((values, change)) = values(key) else {
            return Ok(());
        };
        let word = || format!("\"{}\"", key.escape_ascii());
        let refuse = |change| {
            let wanted = values.description();
            let given = value.escape_ascii();
            self.enforce(
                change,
                fault!(at = word(), "the attribute `{}` takes {wanted}, not `{given}`", word()),
            )
        };
        match key {
            _ if !values.contains(value) => refuse(change),
            b"branch-target-enforcement" if value.is_empty() => refuse(Change::ValuedBranchTargets),
            b"sign-return-address-key"
                if self.module.string_attribute(list, "sign-return-address").is_none() =>
            {
                let fault =
                    fault!(at = word(), "`{}` needs `\"sign-return-address\"` beside it", word());
                self.enforce(Change::KeyNeedsSigning, fault)
            }
            _ => Ok(()),
        }
    }
}
