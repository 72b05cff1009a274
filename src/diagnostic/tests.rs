use std::io;
use std::sync::Arc;

use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn source(text: impl Into<Vec<u8>>) -> Arc<Source> {
    Arc::new(Source::new("in.ll", text))
}

fn text_of(span: &Span) -> String {
    let location = span.locate().unwrap();
    String::from_utf8_lossy(&location.source.text()[location.range]).into_owned()
}

fn clash() -> Diagnostic {
    let first = Arc::new(Source::new("lib.ll", "@g = global i8 0\n"));
    let second = source("\n".repeat(11) + "@g = global i32 1 ; again\r\n");
    let statement = Span::statement(&second, 11);
    Diagnostic::error("`@g` is defined twice")
        .with_code("redefinition")
        .at(statement.narrow("@g"))
        .label(statement.narrow("i32"), "with another type")
        .label(Span::statement(&first, 0), "first defined here")
        .label(Span::NOWHERE, "never shown")
        .note("both are external,\nso neither gives way")
        .help("rename one")
}

#[test]
fn a_result_stays_small() {
    assert_eq!(size_of::<Result<(), Diagnostic>>(), size_of::<usize>());
}

#[test]
fn each_format_names_every_place() {
    let formats = [Format::Human, Format::Short, Format::Json];
    assert_snapshot!(formats.map(|format| clash().render(format)).join("\n"));
}

#[test]
fn only_the_colored_format_has_colour() {
    let colored = clash().render(Format::Colored);
    let plain = regex::Regex::new("\x1b\\[[0-9;]*m").unwrap().replace_all(&colored, "");
    assert_ne!(colored, plain);
    assert_eq!(plain, clash().render(Format::Human));
}

#[test]
fn a_long_line_is_windowed_and_keeps_its_column() {
    let source = source("é".repeat(5000) + " oops " + &"é".repeat(5000));
    let shown = Diagnostic::error("bad").at(Span::statement(&source, 0).narrow("oops")).to_string();
    assert!(shown.contains("in.ll:1:10002") && shown.contains("é oops é"), "{shown}");
    assert!(shown.len() < 600 && !shown.contains('\\'), "{shown}");
}

#[test]
fn raw_bytes_are_escaped() {
    let source = source(*b"c\"\xe9\x1b[2J\" oops");
    let error = Diagnostic::warning("odd \x1b[2J").at(Span::new(&source, 9..13));
    assert_snapshot!(error);
}

#[test]
fn a_blank_that_is_none_to_llvm_is_made_visible() {
    let error = Diagnostic::error("found `\u{a0}\u{200b}`");
    assert_eq!(error.to_string(), r"error: found `\C2\A0\E2\80\8B`");
}

#[test]
fn a_statement_ends_at_its_comment_and_narrows_to_whole_tokens() {
    let source = source("  %x.1 = call i8 @i8(\";\", i8 %x) ; %y\nret void");
    let statement = Span::statement(&source, 2);
    assert_eq!(text_of(&statement), "%x.1 = call i8 @i8(\";\", i8 %x)");
    assert_eq!(statement.narrow("%x").locate().unwrap().column, 30);
    assert_eq!(text_of(&statement.narrow("%y")), text_of(&statement));
    assert_eq!(Span::statement(&source, 17).narrow("i8").locate().unwrap().column, 27);
}

#[test]
fn a_byte_order_mark_is_decoded_and_other_bytes_stay() {
    assert_eq!(source(*b"\xff\xfe;\0\xe9\0").text(), ";é".as_bytes());
    assert_eq!(source(*b"\xfe\xff\0;\0\xe9").text(), ";é".as_bytes());
    assert_eq!(source(*b"\xef\xbb\xbf;\xe9").text(), b";\xe9");
    assert_eq!(source(*b";\xe9").text(), b";\xe9");
}

#[test]
fn storage_that_fails_is_an_error_to_read_and_empty_to_quote() {
    struct Shrunk;
    impl Storage for Shrunk {
        fn len(&self) -> usize {
            8
        }
        fn read_at(&self, offset: usize, buffer: &mut [u8]) -> io::Result<()> {
            io::Read::read_exact(&mut &b"0123"[offset..], buffer)
        }
    }
    let source = Arc::new(Source::on_demand("in.ll", Shrunk));
    assert_eq!(*source.read(1..3).unwrap(), *b"12");
    assert!(source.read(1..8).is_err());
    assert_eq!(text_of(&Span::new(&source, 5..7)), "");
}

#[test]
fn the_nearest_word_is_close() {
    assert_eq!(nearest("viod", ["ptr", "void", "half"]), Some("void"));
    assert_eq!(nearest("RET", ["rem", "ret"]), Some("ret"));
    assert_eq!(nearest("banana", ["ptr", "void"]), None);
    assert_eq!(nearest("a", ["b"]), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_place_in_any_bytes_is_underlined(
        text in prop::collection::vec(prop::sample::select(b"a \t\r\x0b\xc3\xa9\xe2\x80\xa8\"".to_vec()), 0..400),
        start in 0..420usize,
        end in 0..420usize,
    ) {
        let shown = Diagnostic::error("bad").at(Span::new(&source(text), start..end)).to_string();
        prop_assert_eq!(shown.lines().count(), 5, "{}", shown);
        prop_assert!(!shown.contains(['\r', '\x0b', '\u{2028}']), "{}", shown);
    }
}
