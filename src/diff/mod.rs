//! Comparing two modules by what they mean, whatever their numbers, local names and order.
//!
//! 1. Each module is brought to a normal form, in which what is equal is spelled alike.
//! 2. The nodes and unnamed globals of both are sorted into classes of equal content.
//! 3. Items of one name are printed with placeholders for their locals, nodes and unnamed globals. They
//!    are the same if the text is, the locals correspond, and the rest agree in class.
//!    Their unnamed variables must also pair up one to one, over all items.
//! 4. For those that are not, the lines are aligned and the differing nodes are tracked down.

mod agreement;
mod align;
mod content;
mod explain;
mod items;
mod normal;
mod options;
mod sequences;
mod text;
mod unified;
mod variables;

use std::fmt::{self, Display};

use self::agreement::Agreement;
use self::content::Contents;
use self::explain::Explainer;
pub use self::items::Change;
use self::items::Match;
pub use self::options::{Detail, Options};
use self::text::Side;
use self::variables::{Variables, unnamed_globals};
use crate::diagnostic::Diagnostic;
use crate::ir::Module;
// The command shares these, to mark the changed words of a line and for `opt --diff`.
#[doc(hidden)]
pub use {sequences::edit_script, unified::text_hunks};

/// Long lines are shortened once the output has twice the size of the input, and this many bytes.
const SPARE_OUTPUT: usize = 1 << 19;

/// One item in which two modules differ. It displays as `llwright diff` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Which of the modules have the item.
    pub change: Change,
    /// `@global`, `%type`, `$comdat` or `!named.metadata`, spelled as in the IR; or `triple`,
    /// `datalayout`, `asm`, `deplibs`, `uselistorder` or `summary`.
    pub item: String,
    /// A unified diff of the item and of the nodes that differ, in whole lines.
    pub hunks: String,
}

/// The items in which `old` and `new` differ: those of `old` in its order, and then the added ones.
///
/// ```
/// use llwright::diagnostic::Source;
///
/// let [old, new] = ["@x = global i8 255\n@y = global i8 1", "@y = global i8 2\n@x = global i8 -1"]
///     .map(|text| llwright::parse(Source::new("in.ll", text)).unwrap());
/// let differences = llwright::diff::diff(&old, &new);
/// assert_eq!(differences.len(), 1);
/// assert_eq!(differences[0].to_string(), "changed @y\n@@ -1 +1 @@\n-@y = global i8 1\n+@y = global i8 2\n");
/// ```
pub fn diff(old: &Module, new: &Module) -> Vec<Difference> {
    compare([old, new], &[], |_| true)
}

/// As [`diff`], for some functions only, or without some details.
///
/// # Errors
/// If neither module has one of the functions.
pub fn diff_with(
    old: &Module,
    new: &Module,
    options: &Options,
) -> Result<Vec<Difference>, Diagnostic> {
    let chosen = options.chosen_items([old, new])?;
    Ok(compare([old, new], &options.ignore, |item| chosen.is_empty() || chosen.contains(item)))
}

fn compare(
    [old, new]: [&Module; 2],
    ignored: &[Detail],
    is_chosen: impl Fn(&str) -> bool,
) -> Vec<Difference> {
    let modules = normal::forms([old, new], ignored);
    let sides = modules.each_ref().map(Side::new);
    let contents = Contents::new(&sides);
    let mut matches = items::matches(&sides, &contents);
    matches.retain(|found| is_chosen(&found.name));
    // For an item that is the same on its own, the unnamed globals that it pairs up.
    let compare = |found: Match| {
        let texts = found.texts(&sides);
        let is_same = Agreement::new(&sides, &contents).holds_throughout(&texts);
        (found, is_same.then(|| unnamed_globals(&texts)))
    };
    let mut variables = Variables::new(&sides);
    let mut differing = Vec::new();
    for (found, pairs) in old.workload().map(matches, compare) {
        if !pairs.is_some_and(|pairs| pairs.into_iter().all(|pair| variables.pair(pair))) {
            differing.push(found);
        }
    }
    let mut explainer = Explainer::new(&sides, &contents, variables.mismatched);
    // An attribute group is spelled out for each user, so the output could outgrow the input by far.
    let input: usize = old.sources().chain(new.sources()).map(|source| source.len()).sum();
    let mut room = 2 * input + SPARE_OUTPUT;
    let explain = |found: Match| {
        let mut lines = explainer.explain(&found.texts(&sides));
        if room == 0 {
            unified::shorten(&mut lines);
        }
        let hunks = unified::hunks(&lines);
        room = room.saturating_sub(hunks.len());
        Difference { change: found.change(), item: found.name, hunks }
    };
    differing.into_iter().map(explain).collect()
}

impl Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}\n{}", self.change, self.item, self.hunks)
    }
}
