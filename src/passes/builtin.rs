//! The passes that come with llwright.

use super::PassInfo;

/// Each row is `"name", "Summary", build;`. `build` reads the pass's parameters, as for
/// [`PassInfo::new`]: for a plain function it is `|_| Ok(function)`. The manual is
/// `docs/passes/NAME.md`.
macro_rules! passes {
    ($($name:literal, $summary:literal, $build:expr;)*) => {
        vec![$(
            PassInfo::new($name, $summary, $build)
                .with_manual(include_str!(concat!("../../docs/passes/", $name, ".md")))
        ),*]
    };
}

pub(super) fn all() -> Vec<PassInfo> {
    passes! {
        // Any module.

        // AMD GPUs.

        // Intel GPUs.

        // Other releases.
    }
}
