//! The release analysis finds each row of the tables in a module, and says where.

use llwright::diagnostic::Source;
use llwright::grammar::Release;
use llwright::verify::Compatibility;

use super::probes;

fn examine(text: &str) -> Compatibility {
    let module =
        llwright::parse(Source::new("in.ll", text)).unwrap_or_else(|errors| panic!("{errors}"));
    Compatibility::of(&module)
}

#[test]
fn each_probe_fits_exactly_the_releases_of_its_row() {
    let mut faults = Vec::new();
    for probe in probes::all() {
        let compatibility = examine(&probe.text);
        // The probes were not written for LLVM 3.7, unless it is the only release of their row.
        let mut judged = Release::all()
            .filter(|&release| release > Release::V3_7 || probe.releases.last == release);
        if judged.any(|release| compatibility.fits(release) != probe.releases.contains(release)) {
            faults.push(format!(
                "{} is in {}, but its probe {compatibility}",
                probe.row, probe.releases
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_flood_of_refusals_is_cut_short() {
    let attributes = probes::all().into_iter().filter(|probe| probe.row.starts_with("attributes"));
    let text: String = attributes
        .enumerate()
        .map(|(index, probe)| super::with_own_names(&probe.text, index))
        .collect();
    let compatibility = examine(&text);
    let errors = compatibility.check(Release::V3_7);
    let untold = compatibility.unmet(Release::V3_7).count() - 20;
    assert_eq!(errors.len(), 20);
    assert_eq!(
        errors.iter().last().unwrap().notes(),
        [format!("LLVM 3.7 lacks {untold} more of this module's constructs")]
    );
}

#[test]
fn what_is_inside_other_things_is_found() {
    let nested = [
        "%t = type { [1 x void (bfloat)*] }",
        "@g = global { [1 x i16] } { [1 x i16] [i16 bitcast (bfloat 1.0 to i16)] }",
        "declare void @f(i8* byval({ bfloat }))",
        "!0 = !{!{!{bfloat 1.0}}}",
        "define void @f() { ret void, !a !{bfloat 1.0} }",
        "define void @f() { call void @f() [ \"b\"(bfloat 1.0) ] ret void }",
        "declare void @llvm.m(metadata) define void @f() { call void @llvm.m(metadata bfloat 1.0) ret void }",
    ];
    for text in nested {
        assert_eq!(examine(text).releases().unwrap().first, Release::major(11), "{text}");
    }
}
