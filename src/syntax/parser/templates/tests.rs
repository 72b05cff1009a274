//! A text reads the same with templates as without.

use std::sync::Arc;

use crate::diagnostic::Source;
use crate::ir::{Module, Pointers};
use crate::syntax::parser::parse;
use crate::syntax::parser::state::{Attempt, Guess};

/// One reading, which no other follows if it fails.
fn attempt(text: &str, uses_templates: bool) -> Option<Module> {
    let source = Arc::new(Source::new("in.ll", text));
    let guess = Guess { pointers: Pointers::Opaque, labels_are_numbers: true };
    let attempt = Attempt { source: &source, guess, uses_templates, stop: false.into() };
    attempt.read_chunks(&[]).unwrap().merge().ok()
}

/// The text of `module`, and what that does not show.
fn contents(module: &Module) -> String {
    let mut contents = module.to_string();
    for (_, body) in module.definitions() {
        contents.extend(body.blocks().map(|block| format!("{:?}", body[block].location)));
        let insts = body.insts().map(|inst| body[inst]);
        contents.extend(insts.map(|it| format!("{:?} {}", it.location, module.type_text(it.ty))));
    }
    contents.extend(module.node_ids().map(|node| format!("{:?}", module[node].location)));
    contents
}

/// A module with this `code` and these `nodes`, far enough from its end to have patterns.
fn module_with(code: &str, nodes: &str) -> String {
    let padding = "; padding\n".repeat(20);
    format!(
        "%0 = type {{ i32 }}\n%1 = type {{ i64 }}\n%t = type {{ i8 }}\n%u = type {{ i16 }}\n\
        define void @f(ptr %0, ptr %1, i32 %2, i32 %3, NAMED) {{\n{code}  ret void\n}}\n\
        !0 = !{{}}\n!1 = !{{}}\n{nodes}{padding}"
    )
}

/// Checks both readings of `text`, with either kind of line end, and tells whether it is a module.
fn agrees(text: &str) -> bool {
    let are_modules = [text, &text.replace('\n', "\r\n")].map(|text| {
        let [with, without] = [true, false].map(|it| attempt(text, it).as_ref().map(contents));
        assert_eq!(with, without, "{text:?}");
        with.is_some()
    });
    assert_eq!(are_modules[0], are_modules[1], "{text}");
    are_modules[0]
}

/// Each of `lines` with each choice among the `|`-separated words in its `<...>`s.
fn variants(lines: &str) -> Vec<Vec<String>> {
    fn expand(line: &str) -> Vec<String> {
        let Some((before, rest)) = line.split_once('<') else { return vec![line.to_owned()] };
        let (choices, after) = rest.split_once('>').unwrap();
        let chosen = choices.split('|').map(|choice| format!("{before}{choice}{after}"));
        chosen.flat_map(|line| expand(&line)).collect()
    }
    lines.lines().map(|line| expand(line.trim())).collect()
}

/// Checks the text that `make` makes of each two variants of one of `lines`.
fn check_pairs(lines: &str, make: impl Fn(&str, &str) -> Vec<String>) {
    for variants in variants(lines) {
        let pairs = variants.iter().flat_map(|first| variants.iter().map(move |it| (first, it)));
        let texts = pairs.flat_map(|(first, second)| make(first, second));
        assert!(texts.filter(|text| agrees(text)).count() > 0, "no module has {}", variants[0]);
    }
}

#[test]
fn a_statement_reads_the_same_after_a_like_one() {
    let lines = r#"add i32 <%2|%3|%x|%"x"|%0|%99|%02|%12345678>, <%3|%t|1>
        load <%0|%1|%t|%u>, ptr <%0|%1|%p>
        load <%t|%u>, ptr <%p|%"p"> <|; %0|/* %1 */>
        store <ptr %0|ptr %1|ptr null>, ptr %0<|, !dbg !0|, !dbg !1>, !a <!0|!1|! 1|!{!0}|!{!1}|!7>
        call void @f(/* <%2|%x|%2 "|%3 "> */ i32 <%2|%"x">, /* " */ i32 1)
        call void @f(/* <!0|!1> */ metadata ! 0)
        fence seq_cst, !dbg <!0|!1>, !dbg ! 0
        fence seq_cst, !a <!0|!1>, !dbg <!0|!1>
        call void asm "<%2|%3|%x|!0>", ""(i32 <%2|%x|%"x">)
        call void @f(metadata <!0|!1|!"!0"|!"!1"|i32 %2|i32 %3|i32 2>, metadata <!0|!DIExpression()>)
        #dbg_value(<i32 %2|i32 %3|!DIArgList(i32 %2)|!DIArgList(i32 %3)>, <!0|!1>, !DIExpression(), <!0|!1>)
        select i1 true, ptr <%0|%1|blockaddress(@f, %4)|blockaddress(@f, %0)>, ptr <%0|%"p">"#;
    check_pairs(lines, |first, second| {
        // A type is known as one, and so is left in the pattern, from its second line on.
        let text = module_with(&format!("  {first}\n  {first}\n  {second}\n"), "");
        ["", ", i32 %x, i32 %t, ptr %p"].map(|named| text.replace(", NAMED", named)).into()
    });
}

#[test]
fn results_and_labels_read_the_same() {
    let lines = r#"<%5|%6|%y|%t|%"y z"> = add i32 %2, <%3|%5>
        <%5 = |%y = |>fence seq_cst
        br label <%5|%b>~~<5|6|b|-1|"b">:<| ; preds = %4|;|   /* c */|  ;x  | fence seq_cst>"#;
    check_pairs(lines, |first, second| {
        let functions = |named| {
            let [first, second] = [first, second].map(|line| {
                module_with(&format!("  {}\n", line.replace('~', "\n")), "")
                    .replace(", NAMED", named)
            });
            let second = &second[second.find("define").unwrap()..second.find("!0").unwrap()];
            first.replace("!0 =", &format!("{}!0 =", second.replace("@f", "@g")))
        };
        ["", ", i8 %n"].map(functions).into()
    });
}

#[test]
fn a_node_reads_the_same_after_a_like_one() {
    let lines = r#"<|distinct >!DILocation(line: <1|9999999|12345678>, column: <7|65535|65536>, scope: <!0|!7>)
        !DILocation(line:<| ><1|2|u0x3>, scope: <!0|!1|! 1|!{!0}|!{!1}>)
        !DITemplateValueParameter(value: i32 <5|6>, tag:<48|49>)
        !DIGlobalVariable(name: "<a||b 7, !0|\22\\>", linkageName: "<a|>", scope: !0)
        !DIBasicType(tag: <36|70000|DW_TAG_base_type>, flags: <1|2><|, size: 8>)
        !{} !<8|9> = !{<!0|!1>}
        !DIExpression(<6|7>, <8|9>)
        !{<!0|!1|!"a"|!"b"|!""|null|i32 1|i32 2>, <[1 x i8] c"a"|[1 x i8] c"b"|!0>}"#;
    check_pairs(lines, |first, second| {
        let nodes = format!("!2 = {first}\n!3 = {second}\n");
        vec![module_with("", &nodes).replace(", NAMED", "")]
    });
}

#[test]
fn a_hole_is_not_taken_for_an_operand_of_the_same_name() {
    let function = |name: &str, line: &str| {
        format!(
            "define void @{name}(ptr %p, ptr %q) {{\n  {line}\n  br label %a\na:\n  br label %b\nb:\n  ret void\n}}\n"
        )
    };
    for variants in variants(
        r#"load <%p|%q>, ptr %"p"
        indirectbr ptr blockaddress(@f, <%a|%b>), [label %"a"]"#,
    ) {
        let functions = function("f", &variants[0]) + &function("g", &variants[1]);
        let types = "%p = type { i8 }\n%q = type { i16 }\n";
        assert!(agrees(&(functions + types + &"; padding\n".repeat(20))));
    }
}

#[test]
fn a_statement_that_goes_on_in_the_next_line_is_read_again() {
    let code = "  load i8, ptr %0\n  load i8, ptr %1\n  , align 2\n";
    let text = module_with(code, "").replace(", NAMED", "");
    assert!(attempt(&text, true).is_none());
    let module = parse(Source::new("in.ll", text)).unwrap();
    assert!(module.to_string().contains("load i8, ptr %1, align 2\n"), "{module}");
}

#[test]
fn a_statement_means_what_its_context_makes_of_it() {
    let function =
        |header: &str, code: &str| format!("define void {header} {{\n  {code}\n  ret void\n}}\n");
    let padded = |text: String| text + &"; padding\n".repeat(20);

    let forwards = "musttail call void (...) @a(...)";
    assert!(!agrees(&padded(function("@a(...)", forwards) + &function("@b()", forwards))));

    let alloca = r#"alloca i8, addrspace("A")"#;
    let layout = "target datalayout = \"A5\"\n";
    assert!(agrees(&padded(function("@a()", alloca) + layout + &function("@b()", alloca))));
}
