//! `infer-address-spaces` on random graphs of pointers, against the slow and obvious solution.

use std::fmt::Write;

use llwright::diagnostic::Source;
use llwright::passes::{Pipeline, Registry};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{llvm, seeded};

/// How one pointer of a loop is computed, from others by their position.
#[derive(Clone, Debug)]
enum Pointer {
    Parameter,
    Cast(u32),
    FromHost,
    Offset(Index),
    ThroughInteger(Index),
    /// Without a second pointer, it chooses `null`.
    Select(Index, Option<Index>),
    /// It starts from this space, or from `undef`, and goes on with any pointer, even a later one.
    Phi(Option<u32>, Index),
}

fn pointer() -> impl Strategy<Value = Pointer> {
    let (space, index) = (|| prop_oneof![5 => Just(1), 1 => Just(3)], any::<Index>);
    prop_oneof![
        1 => Just(Pointer::Parameter),
        2 => space().prop_map(Pointer::Cast),
        1 => Just(Pointer::FromHost),
        4 => index().prop_map(Pointer::Offset),
        2 => index().prop_map(Pointer::ThroughInteger),
        4 => (index(), proptest::option::of(index())).prop_map(|(a, b)| Pointer::Select(a, b)),
        4 => (proptest::option::of(space()), index()).prop_map(|(start, next)| Pointer::Phi(start, next)),
    ]
}

/// A loop that stores `i` through pointer `i`, and lets some pointers escape.
fn program(pointers: &[(Pointer, bool)]) -> String {
    let (mut phis, mut rest) = (String::new(), String::new());
    for (i, (pointer, escapes)) in pointers.iter().enumerate() {
        let earlier = |index: &Index| format!("%p{}", index.index(i));
        match pointer {
            Pointer::Parameter => writeln!(rest, "%p{i} = bitcast i8* %flat to i8*"),
            Pointer::Cast(space) => {
                writeln!(rest, "%p{i} = addrspacecast i8 addrspace({space})* %in{space} to i8*")
            }
            Pointer::FromHost => writeln!(rest, "%p{i} = load i8*, i8* addrspace(4)* %host"),
            Pointer::Offset(base) => {
                writeln!(rest, "%p{i} = getelementptr i8, i8* {}, i64 1", earlier(base))
            }
            Pointer::ThroughInteger(base) => {
                writeln!(
                    rest,
                    "%n{i} = ptrtoint i8* {} to i64\n%p{i} = inttoptr i64 %n{i} to i8*",
                    earlier(base)
                )
            }
            Pointer::Select(a, b) => {
                writeln!(
                    rest,
                    "%p{i} = select i1 %c, i8* {}, i8* {}",
                    earlier(a),
                    b.as_ref().map_or("null".into(), earlier)
                )
            }
            Pointer::Phi(start, next) => {
                let start = start.map_or("undef".into(), |space| format!("%flat{space}"));
                writeln!(
                    phis,
                    "%p{i} = phi i8* [ {start}, %entry ], [ %p{}, %loop ]",
                    next.index(pointers.len())
                )
            }
        }
        .unwrap();
        writeln!(rest, "store i8 {i}, i8* %p{i}").unwrap();
        if *escapes {
            writeln!(rest, "call void @escape(i8* %p{i})").unwrap();
        }
    }
    format!(
        "declare void @escape(i8*)
         define void @f(i8* %flat, i8 addrspace(1)* %in1, i8 addrspace(3)* %in3, i8* addrspace(4)* %host, i1 %c) {{
         entry:
           %flat1 = addrspacecast i8 addrspace(1)* %in1 to i8*
           %flat3 = addrspacecast i8 addrspace(3)* %in3 to i8*
           br label %loop
         loop:
           {phis}{rest}br label %loop
         }}"
    )
}

/// The space of each pointer, by sweeping until nothing changes.
fn solve(pointers: &[(Pointer, bool)]) -> Vec<u32> {
    let meet = |a: Option<u32>, b: Option<u32>| {
        if a.is_some() && b.is_some() && a != b { Some(0) } else { a.or(b) }
    };
    let mut spaces = vec![None; pointers.len()];
    for _ in ["optimistically", "with the unknown ones flat"] {
        for (i, (pointer, _)) in pointers.iter().enumerate().cycle().take(3 * pointers.len().pow(2))
        {
            let earlier = |index: &Index| spaces[index.index(i)];
            let found = match pointer {
                Pointer::Parameter => Some(0),
                Pointer::Cast(space) => Some(*space),
                Pointer::FromHost => Some(1),
                Pointer::Offset(base) | Pointer::ThroughInteger(base) => earlier(base),
                Pointer::Select(a, b) => meet(earlier(a), b.as_ref().and_then(earlier)),
                Pointer::Phi(start, next) => meet(*start, spaces[next.index(pointers.len())]),
            };
            spaces[i] = meet(spaces[i], found);
        }
        spaces.iter_mut().for_each(|space| *space = space.or(Some(0)));
    }
    spaces.into_iter().flatten().collect()
}

fn infer(text: String) -> String {
    let mut module = llwright::parse(Source::new("in.ll", text)).unwrap();
    Pipeline::parse("infer-address-spaces", &Registry::builtin())
        .unwrap()
        .run(&mut module)
        .unwrap();
    let mut text = Vec::new();
    llwright::print(&module, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn each_store_gets_the_space_of_the_fixed_point(
        more in proptest::collection::vec((pointer(), proptest::bool::weighted(0.2)), 1..16),
    ) {
        let pointers = [vec![(Pointer::Cast(1), false)], more].concat();
        let output = infer(program(&pointers));
        llvm::assert_accepts(14, &output);
        for (i, space) in solve(&pointers).into_iter().enumerate() {
            let ty = if space == 0 { "i8*".into() } else { format!("i8 addrspace({space})*") };
            prop_assert!(output.contains(&format!("store i8 {i}, {ty} ")), "store {i} in:\n{output}");
        }
        prop_assert_eq!(infer(output.clone()), output);
    }
}
