//! `llwright dfg`, and the library behind it. The formats' snapshots are in `tests/files/dfg/`.

mod picture;
mod refusals;

use std::fs;

use llwright::dfg::{self, Dataflow, End, Format, Site};
use llwright::diagnostic::{Diagnostic, Source};
use llwright::ir::Module;

use crate::support::{Scratch, llvm, repository};

/// Names that mean something to JSON, DOT or XML: as the IR spells them, and as they are shown.
pub const ODD_NAMES: [(&str, &str); 7] = [
    (r"say \22hi\22", r#"say "hi""#),
    (r"a\5CN\5Cl\5C", r"a\N\l\"),
    ("</text><b>&amp; & ]]>", "</text><b>&amp; & ]]>"),
    (r"\22]; x -> y {a|b}", r#""]; x -> y {a|b}"#),
    (r"two\0Alines\09\1B\7F", r"two\0Alines\09\1B\7F"),
    (r"gr\C3\B6\C3\9Fe \E6\B5\81", "größe 流"),
    (r"cut\e6\b5 short\FF", r"cut\E6\B5 short\FF"),
];

/// `functions`, and a `main` that launches `@root`.
fn program(functions: &str) -> String {
    format!(
        "{functions}
define void @main() {{
  call ptr @llvm.hpvm.launch(ptr @root, ptr null, i1 false)
  ret void
}}"
    )
}

/// A function without ports that creates `children`.
fn creator(name: &str, children: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let create = |child: &str| format!("  call ptr @llvm.hpvm.createNode(ptr @\"{child}\")\n");
    let calls: String = children.into_iter().map(|child| create(child.as_ref())).collect();
    format!("define void @\"{name}\"() {{\n{calls}  ret void\n}}\n")
}

fn leaf(name: &str) -> String {
    creator(name, [""; 0])
}

/// A root with one leaf of each name.
fn with_leaves(names: &[&str]) -> String {
    program(&(names.iter().map(|name| leaf(name)).collect::<String>() + &creator("root", names)))
}

/// `root` creates `f1`, which creates `f2`, and so on to `f{levels}`, which creates `last`.
fn tower(levels: usize, last: &[&str]) -> String {
    let floors =
        (1..levels).map(|level| creator(&format!("f{level}"), [format!("f{}", level + 1)]));
    let ends = [creator("root", ["f1"]), creator(&format!("f{levels}"), last)];
    program(&floors.chain(ends).collect::<String>())
}

fn parse(text: &str) -> Module {
    llwright::parse(Source::new("in.ll", text)).unwrap_or_else(|errors| panic!("{errors}"))
}

fn extract(text: &str) -> Result<Dataflow, Diagnostic> {
    dfg::extract(&parse(text))
}

fn render(text: &str, format: Format) -> String {
    let mut out = Vec::new();
    extract(text).unwrap().write(format, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// The content of each `<text>` of an SVG file.
pub fn texts(svg: &str) -> Vec<String> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(svg, options).unwrap();
    let texts = document.descendants().filter(|element| element.has_tag_name("text"));
    texts.map(|text| text.text().unwrap().to_owned()).collect()
}

fn graphviz(text: &str, arguments: &str) -> String {
    llvm::program("dot", "graphviz");
    Scratch::with_input(text)
        .run(&format!("llwright dfg in.ll --format dot | {arguments}"))
        .success()
}

#[test]
fn names_stay_text_in_every_format() {
    let text = with_leaves(&ODD_NAMES.map(|(spelled, _)| spelled));
    let outline = render(&text, Format::Text);
    let json: serde_json::Value = serde_json::from_str(&render(&text, Format::Json)).unwrap();
    let pictures = [texts(&render(&text, Format::Svg)), texts(&graphviz(&text, "dot -Tsvg"))];
    for (index, (_, shown)) in ODD_NAMES.into_iter().enumerate() {
        assert_eq!(
            outline.lines().nth(2 + index).unwrap(),
            format!("  0.{index} {shown} () => ()")
        );
        assert_eq!(json["graphs"][0]["root"]["children"][index]["function"], shown);
        for picture in &pictures {
            assert!(picture.iter().any(|text| text == shown), "{shown} in {picture:?}");
        }
    }
}

#[test]
fn a_picture_demangles_names_and_draws_each_inside_once() {
    let functions =
        leaf("_Z4relui") + &creator("unit", ["_Z4relui"]) + &creator("root", ["unit"; 2]);
    let texts = texts(&render(&program(&functions), Format::Svg));
    assert_eq!(texts[1..], ["root", "unit", "relu", "unit", "inside as in 0.0"]);
}

#[test]
fn a_picture_folds_runs_of_ports() {
    let ports = "i64, i64, i64, i8, ptr, i64, i8, i64, i8";
    let bind = |(to, from)| {
        format!("call void @llvm.hpvm.bind.input(ptr %n, i32 {from}, i32 {to}, i1 false)\n")
    };
    let binds: String = [0, 1, 2, 6, 4, 5, 3, 4].into_iter().enumerate().map(bind).collect();
    let functions = format!(
        "define void @leaf(i64, i64, i64, i8, ptr, i64, i8, ptr) {{ ret void }}
        define void @root({ports}) {{ %n = call ptr @llvm.hpvm.createNode(ptr @leaf) {binds} ret void }}"
    );
    let svg = render(&program(&functions), Format::Svg);
    assert_eq!(texts(&svg)[3..], ["0-2→0-2 i64", "6→3 i8", "4-5→4-5 ptr, i64", "3-4→6-7 i8, ptr"]);
    assert!(svg.contains("<title>entry → 0.0&#10;0→0 i64&#10;1→1 i64&#10;2→2 i64&#10;"));
}

#[test]
fn hetero_calls_are_named_as_the_reason_for_a_missing_launch() {
    let error = extract("declare ptr @__hetero_launch(ptr, ...)").unwrap_err();
    assert!(error.notes()[1].contains("Hetero-C++"), "{error}");
}

#[test]
fn characters_that_xml_forbids_are_escaped() {
    let svg = render(&with_leaves(&[r"a\EF\BF\BE\EF\BF\BF"]), Format::Svg);
    assert_eq!(texts(&svg).last().unwrap(), r"a\EF\BF\BE\EF\BF\BF");
}

#[test]
fn graphviz_reads_a_name_of_any_length() {
    let name = "ß".repeat(20_000);
    let label = graphviz(&with_leaves(&[&name]), r#"gvpr 'N[name == "0.0"] { print(label) }'"#);
    assert_eq!(label, name + "\\n\n");
}

#[test]
fn nodes_and_edges_lead_to_their_calls_and_back() {
    let module = parse(&program(&format!(
        "{}define void @leaf(i8 %x) {{ ret void }}
         define void @shared(i8 %x) {{
           %leaf = call ptr @llvm.hpvm.createNode(ptr @leaf)
           call void @llvm.hpvm.bind.input(ptr %leaf, i32 0, i32 0, i1 false)
           ret void
         }}",
        creator("root", ["shared", "shared"])
    )));
    let dataflow = dfg::extract(&module).unwrap();
    let function = module.find_global("shared").unwrap();
    let sites: Vec<_> = module.body(function).insts().map(|inst| Site { function, inst }).collect();

    let leaves: Vec<_> = dataflow.nodes_made_by(sites[0]).collect();
    assert_eq!(leaves.iter().map(|leaf| leaf.id()).collect::<Vec<_>>(), ["0.0.0", "0.1.0"]);
    let fed = dataflow.edges_made_by(sites[1]).map(|bind| (bind.from, bind.to, bind.call));
    assert!(fed.eq(leaves.iter().map(|&leaf| (End::Entry, End::Child(leaf), sites[1]))));
    assert_eq!(dataflow.nodes_made_by(sites[1]).count(), 0);
    assert_eq!(dataflow.edges_made_by(sites[2]).count(), 0);
    for node in dataflow.nodes() {
        assert!(dataflow.nodes_made_by(node.call()).any(|made| made == node));
    }
}

#[test]
fn the_extension_chooses_the_format_unless_one_is_given() {
    let text = with_leaves(&["leaf"]);
    let scratch = Scratch::with_input(&text);
    for (options, file, format) in [
        ("", "out.json", Format::Json),
        ("", "out.dot", Format::Dot),
        ("", "out.gv", Format::Dot),
        ("", "out.SVG", Format::Svg),
        ("", "out", Format::Text),
        ("--format json", "out.png", Format::Json),
    ] {
        assert_eq!(scratch.run(&format!("llwright dfg in.ll {options} -o {file}")).success(), "");
        assert_eq!(scratch.read(file), render(&text, format));
    }
    assert!(scratch.run("llwright dfg in.ll -o out.pdf").failure(2).contains("dot -Tpdf"));
}

#[test]
fn a_refusal_writes_nothing() {
    let scratch = Scratch::with_input(leaf("root"));
    assert!(scratch.run("llwright dfg in.ll -o out.svg").failure(1).contains("error[no-launch]"));
    assert!(!scratch.path("out.svg").exists());
}

#[test]
fn no_warning_is_left_out() {
    let functions = creator("root", ["leaf"; 70]) + "define void @leaf(i8 %x) { ret void }";
    let outcome = Scratch::with_input(program(&functions)).run("llwright dfg in.ll");
    assert_eq!(outcome.status, 0);
    assert_eq!(outcome.stderr.matches("warning[unconnected-input]").count(), 70);
}

#[test]
fn the_picture_in_the_manual_is_current() {
    let source = fs::read(repository("examples/hpvm/contrast.c")).unwrap();
    let options = ["-xc", "-", "--target=x86_64-linux-gnu", "-O1", "-S", "-emit-llvm", "-o", "-"];
    let svg = render(&llvm::run(22, "clang", &options, source).success(), Format::Svg);
    assert_eq!(fs::read_to_string(repository("docs/images/contrast.svg")).unwrap(), svg);
}
