//! Turns the tables of this directory into the enums of `llwright::grammar`.
//!
//! Each enum lists the words of some rows, and each of its methods reads a column: a constant array
//! indexed by the variant. What is not a plain column is written by hand in `src/grammar/`.

mod bitcode;
mod generate;
mod table;

use std::path::PathBuf;
use std::{env, fs};

use generate::{Enum, releases, variant};
use table::{Row, Table};

/// The groups of `modifiers.tsv`, with their documentation.
const MODIFIERS: &[(&str, &str)] = &[
    ("Linkage", "How the linker treats a global."),
    ("Preemption", "Whether another shared object may replace a global."),
    ("Visibility", "Who outside the shared object can see a global."),
    ("DllStorage", "Whether a DLL imports or exports a global."),
    ("TlsModel", "The model in `thread_local(...)`."),
    ("UnnamedAddr", "Where the address of a global does not matter."),
    ("Sanitizer", "A sanitizer's mark on a global variable."),
    ("ComdatKind", "How the linker chooses among comdats of one name."),
    ("AtomicOrdering", "The ordering of an atomic instruction."),
    ("RmwOp", "The operation of an `atomicrmw`."),
    ("IntPredicate", "The condition of an `icmp`."),
    ("FloatPredicate", "The condition of an `fcmp`."),
    ("TailKind", "Whether a call may, must or must not be a tail call."),
    ("RecordKind", "The kind of a debug record, as it is spelled after `#`."),
    ("MemoryLocation", "A kind of memory in `memory(...)`."),
    ("MemoryAccess", "A kind of access in `memory(...)`."),
    ("Capture", "A part of a pointer in `captures(...)`."),
    ("FpClass", "A set of floating-point values in `nofpclass(...)`."),
    ("UnwindTable", "The kind of table in `uwtable(...)`."),
    ("DenormalMode", "What becomes of denormal numbers, in `denormal_fpenv(...)`."),
];

fn main() -> std::io::Result<()> {
    let code = [
        keywords(),
        opcodes(),
        types(),
        flags(),
        modifiers(),
        calling_conventions(),
        attributes(),
        debug_info(),
        differences(),
        summary_fields(),
        debug_operations(),
        bitcode::records(&read("bitcode-records")),
        bitcode::words(&read("bitcode-words"), &read("opcodes")),
        bitcode::nodes(&read("bitcode-nodes")),
    ];
    let directory = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(directory.join("grammar.rs"), code.concat())
}

/// Reads a table, and has cargo run this script again when it changes.
fn read(name: &str) -> Table {
    println!("cargo::rerun-if-changed=grammar/{name}.tsv");
    Table::read(name)
}

fn keywords() -> String {
    let names =
        ["keywords", "opcodes", "types", "flags", "modifiers", "calling-conventions", "attributes"];
    let tables = names.map(read);
    let rows = tables.iter().flat_map(Table::rows);
    Enum::new("Keyword", "Every bare word of the language, apart from those of debug info.", rows)
        .private()
        .named()
        .read_from_text()
        .finish()
}

fn opcodes() -> String {
    let table = read("opcodes");
    let opcode =
        Enum::new("Opcode", "What an instruction or a constant expression does.", table.rows())
            .read_from_keywords()
            .column(
                "constant_releases",
                "Option<Releases>",
                "The releases in which it also makes a constant expression.",
                |row| match row.get("constant_first") {
                    "none" => "None".to_owned(),
                    first => format!("Some({})", releases(first, row.get("constant_last"))),
                },
            )
            .column("is_terminator", "bool", "Whether it ends a block.", |row| {
                (row.get("class") == "terminator").to_string()
            });
    let class = |name, doc, class| {
        Enum::new(name, doc, table.with("class", class))
            .read_from_keywords()
            .subset_of_opcodes()
            .finish()
    };
    opcode.finish()
        + &class("BinaryOp", "The opcodes that combine two values of one type.", "binary")
        + &class("CastOp", "The opcodes that convert a value to another type.", "cast")
}

fn types() -> String {
    let table = read("types");
    let float = Enum::new("FloatType", "A floating-point type.", table.with("group", "FloatType"))
        .read_from_keywords()
        .column("bits", "u32", "Its width.", text("bits"));
    let special = Enum::new(
        "SpecialType",
        "A type of one word that is neither a number nor a pointer.",
        table.with("group", "SpecialType"),
    )
    .read_from_keywords();
    float.finish() + &special.finish()
}

fn flags() -> String {
    let table = read("flags");
    let opcodes = read("opcodes");
    let uses = |flag: Row| {
        let mut uses = String::new();
        for row in table.with("word", flag.get("word")) {
            for word in row.get("opcodes").split(' ') {
                let opcode =
                    opcodes.with("word", word).next().expect("flags.tsv names only known opcodes");
                uses += &format!("(Opcode::{}, {}),", opcode.get("variant"), row_releases(row));
            }
        }
        format!("&[{uses}]")
    };
    Enum::new(
        "Flag",
        "A word that qualifies an instruction. Flags are ordered as they are printed.",
        table.rows(),
    )
    .read_from_keywords()
    .column(
        "is_fast_math",
        "bool",
        "Whether it loosens floating-point arithmetic.",
        yes("fast_math"),
    )
    .column(
        "opcodes",
        "&'static [(Opcode, Releases)]",
        "The opcodes that take it, and in which releases.",
        uses,
    )
    .finish()
}

fn modifiers() -> String {
    let table = read("modifiers");
    let group = |&(name, doc)| {
        let group = Enum::new(name, doc, table.with("group", name)).read_from_keywords();
        match name {
            "FpClass" => group.column(
                "mask",
                "u32",
                "Its bits, as `llvm.is.fpclass` takes them.",
                text("mask"),
            ),
            _ => group,
        }
    };
    MODIFIERS.iter().map(group).map(Enum::finish).collect()
}

fn calling_conventions() -> String {
    let table = read("calling-conventions");
    Enum::new("CallingConvention", "A calling convention that has a name.", table.rows())
        .read_from_keywords()
        .column("number", "u32", "The `N` of `cc N` that means the same.", text("number"))
        .finish()
}

fn attributes() -> String {
    let table = read("attributes");
    Enum::new(
        "AttributeKind",
        "An attribute that is not a string. Kinds are ordered as `llvm-dis` prints them.",
        table.rows(),
    )
    .read_from_keywords()
    .column("argument", "ArgumentKind", "What follows the word.", |row| {
        format!("ArgumentKind::{}", row.get("argument"))
    })
    .column(
        "on_function",
        "bool",
        "Whether some release allows it on a function or call.",
        yes("function"),
    )
    .column(
        "on_parameter",
        "bool",
        "Whether some release allows it on a parameter.",
        yes("parameter"),
    )
    .column("on_result", "bool", "Whether some release allows it on a result.", yes("result"))
    .column(
        "requires",
        "TypeRequirement",
        "The type that its parameter or result must have.",
        |row| format!("TypeRequirement::{}", row.get("requires")),
    )
    .column(
        "is_hint",
        "bool",
        "Whether it can be dropped without changing what the module means.",
        yes("hint"),
    )
    .finish()
}

fn debug_info() -> String {
    let [nodes, fields, words] = ["debug-nodes", "debug-fields", "debug-words"].map(read);
    let rules = |node: Row| {
        let rules: String = fields.with("node", node.get("word")).map(field_rule).collect();
        format!("&[{rules}]")
    };
    let kind = Enum::new("DiKind", "The kind of a specialised metadata node.", nodes.rows())
        .read_from_text()
        .column(
            "fields",
            "&'static [FieldRule]",
            "Its fields, in the order in which `llvm-dis` prints them.",
            rules,
        );
    let field = Enum::keyed_by(
        "field",
        "DiField",
        "The name of a field of a specialised metadata node.",
        fields.rows(),
    )
    .read_from_text();
    let word = Enum::new("DiWord", "A named constant of debug info.", words.rows())
        .read_from_text()
        .column("class", "DiWordClass", "The family that it belongs to.", |row| {
            format!("DiWordClass::{}", row.get("class"))
        })
        .column("value", "u64", "The number that it stands for.", text("value"));
    kind.finish() + &field.finish() + &word.finish()
}

/// The enums of the tables that describe in words how releases differ.
fn differences() -> String {
    let tables = ["constructs", "changes", "promises", "back-ends", "back-end-keys", "listings"];
    let [constructs, changes, promises, back_ends, keys, listings] = tables.map(read);
    let encodings = read("bitcode-changes");
    fn private<'a>(table: &'a Table, name: &'a str, doc: &'a str) -> Enum<'a> {
        Enum::new(name, doc, table.rows()).private()
    }
    let described = [
        private(&constructs, "Construct", "Syntax without a word of its own.").unlisted(),
        private(&changes, "Change", "A change in what LLVM writes or checks.").unlisted(),
        private(&back_ends, "BackEnd", "What only some releases' back ends read.").unlisted(),
        private(&encodings, "Encoding", "A change in how `llvm-as` encodes.").unlisted(),
        private(&keys, "BackEndKey", "A string attribute or flag that must be obeyed.").named(),
    ];
    let described = described.map(|rows| {
        let doc = "What it is, as a phrase for a message.";
        rows.column("description", "&'static str", doc, |it| format!("{:?}", it.get("description")))
    });
    let plain = [
        private(&promises, "Promise", "A change in what a construct promises.").unlisted(),
        private(&listings, "Listing", "A spelling that `llvm-dis` chooses.").unlisted(),
    ];
    described.into_iter().chain(plain).map(Enum::finish).collect()
}

fn debug_operations() -> String {
    let table = read("debug-operations");
    Enum::new("DiOperation", "An operation that is valid in a `!DIExpression`.", table.rows())
        .private()
        .unlisted()
        .read_from_text()
        .column("operands", "usize", "How many operands follow it.", text("operands"))
        .finish()
}

fn summary_fields() -> String {
    let table = read("summary-fields");
    Enum::new(
        "SummaryField",
        "A field of a ThinLTO summary that not all releases with summaries have.",
        table.rows(),
    )
    .private()
    .unlisted()
    .named()
    .read_from_text()
    .finish()
}

fn field_rule(row: Row) -> String {
    let class = row.get("class");
    let max = row.get("max");
    let value = match row.get("value") {
        "Unsigned" => format!("Unsigned {{ max: {max} }}"),
        "Word" => format!("Word {{ class: DiWordClass::{class}, max: {max} }}"),
        "Flags" => format!("Flags(DiWordClass::{class})"),
        plain => plain.to_owned(),
    };
    let default = match row.get("default") {
        "-" => "None".to_owned(),
        "true" => "Some(1)".to_owned(),
        word => format!("Some(DiWord::{}.value())", variant(word)),
    };
    format!(
        "FieldRule {{ field: DiField::{}, value: FieldKind::{value}, required: {}, default: {default}, releases: {} }},",
        variant(row.get("field")),
        yes("required")(row),
        row_releases(row)
    )
}

fn row_releases(row: Row) -> String {
    releases(row.get("first"), row.get("last"))
}

/// A column whose cells are Rust already.
fn text(column: &str) -> impl Fn(Row) -> String {
    move |row| row.get(column).to_owned()
}

/// A column of `yes` and `no`.
fn yes(column: &str) -> impl Fn(Row) -> String {
    move |row| match row.get(column) {
        "yes" => "true".to_owned(),
        "no" => "false".to_owned(),
        other => panic!("`{other}` in column `{column}` is neither yes nor no"),
    }
}
