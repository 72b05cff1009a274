//! `ll.ebnf` is closed, and agrees with the tables.

use std::collections::BTreeSet;

use regex::Regex;

use super::table::Table;

const EBNF: &str = include_str!("../../../grammar/ll.ebnf");

/// What the group of `pattern` matches outside comments.
fn found(pattern: &str) -> BTreeSet<String> {
    let pattern = Regex::new(&format!(r"(?s:\(\*.*?\*\))|{pattern}")).unwrap();
    pattern
        .captures_iter(EBNF)
        .filter_map(|captures| Some(captures.get(1)?.as_str().to_owned()))
        .collect()
}

fn column(table: &str, column: &str) -> BTreeSet<String> {
    Table::read(table).rows().map(|row| row.get(column).to_owned()).collect()
}

/// The names on the right side of the rules that `pattern` matches.
fn used(pattern: &str) -> BTreeSet<String> {
    found(&format!(r"(?m:^[a-z-]+ +=)|'[^']*'|\[[^\]]*\]|({pattern})|\w+"))
}

#[test]
fn every_keyword_opcode_and_group_of_modifiers_is_in_a_rule() {
    let opcodes = Table::read("opcodes");
    let spelled_out = opcodes.rows().filter(|row| !["binary", "cast"].contains(&row.get("class")));
    let mut missing = column("keywords", "word");
    missing.extend(spelled_out.map(|row| row.get("word").to_owned()));
    missing.extend(column("modifiers", "group"));
    let present = &found(r"'(\w+)'") | &used(r"[A-Z]\w+");
    assert_eq!(&missing - &present, BTreeSet::new());
}

#[test]
fn every_quoted_word_is_in_a_table() {
    let tables = ["keywords", "opcodes", "types", "flags", "calling-conventions"];
    let known: BTreeSet<_> = tables.into_iter().flat_map(|table| column(table, "word")).collect();
    assert_eq!(&found(r"'([a-z]\w*)'") - &known, BTreeSet::new());
}

#[test]
fn every_rule_is_defined_and_used() {
    let mut used = used("[a-z][a-z-]*");
    used.insert("module".to_owned());
    assert_eq!(used, found(r"(?m:^([a-z-]+) +=)"));
}
