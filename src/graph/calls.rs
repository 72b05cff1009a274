//! The functions of a module, and the calls between them.

use std::cmp::Reverse;

use super::picture::{Options, Picture, function_name};
use super::select::Selection;
use crate::analysis::CallGraph;
use crate::demangle::{shorten, shown};
use crate::diagnostic::{Diagnostic, printable_name};
use crate::draw::{Diagram, Direction, Palette, Vertex};
use crate::edit::find_function;
use crate::ir::{GlobalId, HashMap, Module};
use crate::sorting::sort_by_key;

/// The most characters of a name.
const NAME_ROOM: usize = 48;

/// The call graph of `module`, without intrinsics and without the declarations that nothing calls.
///
/// # Errors
/// If a root is not the name of a function that the module defines.
pub fn calls(module: &Module, options: &Options) -> Result<Picture, Diagnostic> {
    let graph = CallGraph::new(module);
    let is_shown = |&function: &GlobalId| {
        let is_intrinsic = module.is_reserved(function);
        !module[function].is_declaration() || !is_intrinsic && !graph.callers(function).is_empty()
    };
    let functions: Vec<_> = module.functions().filter(is_shown).collect();
    let indices: HashMap<_, _> = functions.iter().copied().zip(0..).collect();
    let callees = |&function: &GlobalId| {
        graph.callees(function).iter().filter_map(|callee| indices.get(callee).copied()).collect()
    };
    let successors: Vec<Vec<usize>> = functions.iter().map(callees).collect();

    let is_main = |index: usize| module.global_name(functions[index]) == b"main";
    let is_start = |&index: &usize| {
        is_main(index) || graph.callers(functions[index]).iter().all(|&it| it == functions[index])
    };
    let mut starts: Vec<_> = (0..functions.len()).filter(is_start).collect();
    sort_by_key(&mut starts, |&index| Reverse((is_main(index), successors[index].len())));
    let roots = options.roots.iter().map(|name| Ok(indices[&find_function(module, name)?]));
    let roots = roots.collect::<Result<Vec<_>, Diagnostic>>()?;
    let selection = Selection::new(&successors, &[&roots[..], &starts].concat(), &roots, options);

    let (vertices, edges) =
        selection.draw("callee", |index| vertex(module, &graph, functions[index]), |_, _, _| {});
    let captions = vec!["call graph".to_owned()];
    let diagram = Diagram { captions, direction: Direction::Right, vertices, edges };
    Ok(Picture::new(diagram, selection.cut("functions")))
}

fn vertex(module: &Module, graph: &CallGraph, function: GlobalId) -> Vertex {
    let name = function_name(module, function);
    let mut spellings = vec![shown(&name), printable_name(&name)];
    spellings.dedup();
    let mut vertex = Vertex {
        heading: shorten(&name, NAME_ROOM),
        lines: Vec::new(),
        tooltip: spellings.join("\n"),
        palette: Palette::BLUE,
        dashed: false,
    };
    if module[function].is_declaration() {
        vertex.palette = Palette::GREY;
        vertex.dashed = true;
    } else if graph.calls_indirectly(function) {
        vertex.palette = Palette::AMBER;
        vertex.lines.push("→ indirect calls".to_owned());
    }
    vertex
}
