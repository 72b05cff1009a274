//! Turns the tables of bitcode's numbers into enums, and into methods of the other tables' enums.

use crate::generate::{Enum, variant};
use crate::table::{Row, Table};

/// The groups of which some words have no number in a set.
const PARTLY_NUMBERED: [&str; 5] = ["AttributeKind", "BinaryOp", "Capture", "DiKind", "Flag"];

/// An enum for each group, with `from_code` and `code`.
pub fn records(table: &Table) -> String {
    let rows: Vec<_> = table.rows().collect();
    let mut code = String::new();
    for group in rows.chunk_by(|a, b| a.get("group") == b.get("group")) {
        let name = group[0].get("group");
        let variants: String = group.iter().map(|row| variant(row.get("word")) + ",").collect();
        code += &format!(
            "#[derive(Clone, Copy, Debug, PartialEq, Eq)] pub(crate) enum {name} {{ {variants} }}\n"
        );
        code += &decoder(name, "code", group, variant);
        code += &encoder(name, "code", group, variant);
        code += &format!(
            "impl From<{name}> for u64 {{ #[inline] fn from(it: {name}) -> u64 {{ it.code() }} }}\n"
        );
    }
    code
}

/// The methods `from_SET` and `SET` for each set of numbers.
pub fn words(table: &Table, opcodes: &Table) -> String {
    let rows: Vec<_> = table.rows().collect();
    let key = |row: &Row| [row.get("group").to_owned(), row.get("set").to_owned()];
    let mut code = String::new();
    for set in rows.chunk_by(|a, b| key(a) == key(b)) {
        let name = set[0].get("group");
        let spell = |word: &str| match (name, opcodes.with("word", word).next()) {
            ("BinaryOp" | "CastOp", Some(opcode)) => opcode.get("variant").to_owned(),
            _ => variant(word),
        };
        code += &decoder(name, set[0].get("set"), set, spell);
        code += &encoder(name, set[0].get("set"), set, spell);
    }
    code
}

/// The enum `NodeLayout`.
pub fn nodes(table: &Table) -> String {
    let list = |cell: &str, separator: char, element: &dyn Fn(&str) -> String| {
        let elements = cell.split(separator).filter(|&word| word != "-");
        format!("&[{}]", elements.map(element).collect::<Vec<_>>().join(","))
    };
    let field = |word: &str| format!("DiField::{}", variant(word));
    Enum::new("NodeLayout", "The order of a debug-info node's fields in bitcode.", table.rows())
        .private()
        .column("kind", "DiKind", "The node.", |row| format!("DiKind::{}", row.get("node")))
        .column("version", "u64", "The flags that tell it.", |row| row.get("version").to_owned())
        .column("fields", "&'static [&'static [DiField]]", "The names of each operand.", |row| {
            list(row.get("fields"), ' ', &|names| list(names, '/', &field))
        })
        .column("shown", "&'static [DiField]", "What is printed even if it is zero.", |row| {
            list(row.get("shown"), ' ', &field)
        })
        .finish()
}

fn decoder(name: &str, set: &str, rows: &[Row], spell: impl Fn(&str) -> String) -> String {
    let arm = |row: &Row| format!("{} => Self::{},", row.get("code"), spell(row.get("word")));
    let synonyms = rows.chunk_by(|a, b| a.get("code") == b.get("code"));
    let arms: String = synonyms.map(|rows| arm(&rows[0])).collect();
    format!(
        "impl {name} {{
            #[inline]
            pub(crate) fn from_{set}(code: u64) -> Option<Self> {{
                Some(match code {{ {arms} _ => return None }})
            }}
        }}\n"
    )
}

/// Unless the group is partly numbered, a word without a row does not compile.
fn encoder(name: &str, set: &str, rows: &[Row], spell: impl Fn(&str) -> String) -> String {
    let arm = |row: &Row| format!("Self::{} => {},", spell(row.get("word")), row.get("code"));
    let arms: String = rows.iter().map(arm).collect();
    let (ty, body) = if PARTLY_NUMBERED.contains(&name) {
        ("Option<u64>", format!("Some(match self {{ {arms} _ => return None }})"))
    } else {
        ("u64", format!("match self {{ {arms} }}"))
    };
    format!("impl {name} {{ #[inline] pub(crate) const fn {set}(self) -> {ty} {{ {body} }} }}\n")
}
