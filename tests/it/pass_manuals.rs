//! The example on each pass's page is what the pass does. `docs/passes/README.md` has the form.

use llwright::passes::Registry;

use crate::support::markdown::code_blocks;
use crate::support::{Scratch, files_under, llvm};

#[test]
fn each_example_is_true() {
    for pass in Registry::builtin().iter() {
        let (name, manual) = (pass.name(), pass.manual());
        assert!(manual.starts_with(&format!("# {name}\n")), "{name}: the title is not its name");
        let example = manual.split_once("\n## Example\n").map_or("", |(_, rest)| rest);
        let [("sh", command), ("llvm", before), ("llvm", after), ..] = code_blocks(example)[..]
        else {
            panic!("{name}: `## Example` needs an `sh` block and two `llvm` blocks");
        };
        assert!(
            command.contains(name) && before != after,
            "{name}: the example shows nothing of it"
        );
        assert_eq!(Scratch::with_input(before).run(command).success(), after, "{name}");
        let is_typed = after.lines().any(|line| line.split(';').next().unwrap().contains('*'));
        llvm::assert_accepts(if is_typed { 14 } else { 22 }, after);
    }
}

#[test]
fn each_page_is_listed_and_printed() {
    let scratch = Scratch::default();
    let list = scratch.run("llwright passes").success();
    for page in files_under("docs/passes", "md").iter().filter(|page| !page.ends_with("README.md"))
    {
        let name = page.file_stem().unwrap().to_str().unwrap();
        assert!(list.lines().any(|line| line.starts_with(&format!("{name} "))), "{name}");
        let printed = scratch.run(&format!("llwright passes {name}")).success();
        assert_eq!(printed, std::fs::read_to_string(page).unwrap());
    }
}
