//! Makes the [`Definition`] of a function from those of its children: outputs, edges and ranks.

use super::calls::Role;
use super::model::{Child, Definition, End, PORT_NUMBERS, Site, Wire};
use super::names::function_name;
use super::scan::{Connection, Scan, congruent};
use super::target::Target;
use crate::analysis::depths;
use crate::diagnostic::{Diagnostic, Span, counted};
use crate::ir::{GlobalId, HashMap, InstId, Module, TypeId};
use crate::sorting::sort_by_key;

/// `children` has the index in `definitions` for each creation call of `scan`.
pub(super) fn define(
    module: &Module,
    function: GlobalId,
    scan: Scan,
    children: &[usize],
    definitions: &[Definition],
    listed_target: Option<Target>,
) -> Result<Definition, Diagnostic> {
    let body = module.body(function);
    let mut wiring = Wiring {
        module,
        function,
        scan: &scan,
        children: children.iter().map(|&child| &definitions[child]).collect(),
        inputs: body.params().map(|param| body[param].ty).collect(),
        outputs: outputs(module, function, &scan)?,
        feeders: HashMap::default(),
    };
    let wires = scan.connections.iter().map(|connection| wiring.connect(connection));
    let wires = wires.collect::<Result<_, _>>()?;
    let ranks = wiring.ranks()?;
    let Wiring { inputs, outputs, feeders, .. } = wiring;

    let mut by_rank: Vec<_> = (0..children.len()).collect();
    sort_by_key(&mut by_rank, |&child| ranks[child]);
    let children = scan.creations.into_iter().zip(children).zip(ranks);
    let children = children.map(|((creation, &definition), rank)| Child {
        inst: creation.call.site.inst,
        definition,
        limits: creation.limits,
        rank,
    });
    Ok(Definition {
        function,
        name: function_name(module, function),
        inputs,
        // There are as many binds as ports, and no port is fed twice, so each has its type by now.
        outputs: outputs.into_iter().flatten().collect(),
        target: scan.target.into_iter().chain(listed_target).min(),
        children: children.collect(),
        by_rank,
        wires,
        feeders,
        stray_call: scan.stray_call,
        unknown_hint: scan.unknown_hint,
        instances: Vec::new(),
    })
}

/// The type of each output, or `None` where a `__hpvm__bindOut` is to give it one.
fn outputs(
    module: &Module,
    function: GlobalId,
    scan: &Scan,
) -> Result<Vec<Option<TypeId>>, Diagnostic> {
    let known = |types: &[TypeId]| types.iter().copied().map(Some).collect();
    if let Some((_, types)) = &scan.returned {
        return Ok(known(types));
    }
    let binds = scan.connections.iter().filter(|connection| makes_output(connection)).count();
    let signature = module.signature(module[function].value_type());
    let result = signature.map_or(TypeId::VOID, |(result, ..)| result);
    if binds > 0 || result == TypeId::VOID {
        return Ok(vec![None; binds]);
    }
    module.struct_fields(result).map(|(fields, _)| known(fields)).ok_or_else(|| {
        let name = function_name(module, function);
        let ty = module.type_text(result);
        Diagnostic::error(format_args!("the node `{name}` returns `{ty}`"))
            .with_code("bad-return")
            .at(module.global_span(function))
            .note("a node returns `void`, or a struct with one field for each output")
    })
}

fn makes_output(connection: &Connection) -> bool {
    connection.call.role == Role::BindOutput && connection.call.front_end
}

struct Wiring<'a> {
    module: &'a Module,
    function: GlobalId,
    scan: &'a Scan<'a>,
    children: Vec<&'a Definition>,
    inputs: Vec<TypeId>,
    outputs: Vec<Option<TypeId>>,
    feeders: HashMap<(End<usize>, usize), InstId>,
}

/// A port as a call names it.
#[derive(Clone, Copy)]
struct Port {
    end: End<usize>,
    number: u64,
    /// `input` or `output`
    side: &'static str,
}

impl Wiring<'_> {
    fn connect(&mut self, connection: &Connection) -> Result<Wire, Diagnostic> {
        let &Connection { call, from, to, replication, streaming, .. } = connection;
        let (source, sources) = match from {
            End::Child(child) => ("output", &self.children[child].outputs),
            _ => ("input", &self.inputs),
        };
        let (destination, destinations) = match to {
            End::Child(child) => ("input", self.children[child].inputs.len()),
            _ => ("output", self.outputs.len()),
        };
        let source = Port { end: from, number: connection.from_port, side: source };
        let destination = Port { end: to, number: connection.to_port, side: destination };
        let from_port = self.existing(connection, source, sources.len())?;
        let to_port = self.existing(connection, destination, destinations)?;

        if let Some(earlier) = self.feeders.insert((to, to_port), call.site.inst) {
            let fault = format_args!("feeds {} a second time", self.describe(destination));
            let earlier = Site { inst: earlier, ..call.site }.span(self.module);
            return Err(call
                .refuse("connected-twice", fault)
                .label(earlier, "first fed here")
                .note(PORT_NUMBERS));
        }
        let given = sources[from_port];
        let ty = match to {
            End::Child(child) => self.children[child].inputs[to_port],
            _ => *self.outputs[to_port].get_or_insert(given),
        };
        if !congruent(self.module, given, ty) {
            return Err(self.mismatch(connection, [(source, given), (destination, ty)]));
        }
        Ok(Wire { inst: call.site.inst, from, from_port, to, to_port, ty, replication, streaming })
    }

    fn existing(
        &self,
        connection: &Connection,
        port: Port,
        count: usize,
    ) -> Result<usize, Diagnostic> {
        if port.number < count as u64 {
            return Ok(port.number as usize);
        }
        let ports = counted(count, port.side);
        let fault = format_args!("names {}, which has {ports}", self.describe(port));
        let error = connection.call.refuse("bad-port", fault);
        let error = error.label(self.origin(port.end), format_args!("this node has {ports}"));
        Err(error.note(if port.end == End::Exit && makes_output(connection) {
            "each `__hpvm__bindOut` makes one output, so their ports count from 0 without a gap"
        } else {
            PORT_NUMBERS
        }))
    }

    fn mismatch(&self, connection: &Connection, ends: [(Port, TypeId); 2]) -> Diagnostic {
        let [from, to] = ends
            .map(|(port, ty)| format!("{} (`{}`)", self.describe(port), self.module.type_text(ty)));
        let mut error = connection
            .call
            .refuse("type-mismatch", format_args!("joins {from} to {to}"))
            .note(PORT_NUMBERS);
        for (port, ty) in ends {
            let Port { side, number, end } = port;
            let ty = self.module.type_text(ty);
            error = error.label(self.origin(end), format_args!("its {side} {number} is `{ty}`"));
        }
        let [given, wanted] = ends.map(|(_, ty)| ty);
        let promoted = (given == TypeId::DOUBLE && wanted == TypeId::FLOAT)
            || (given == TypeId::I32 && [TypeId::I1, TypeId::I8, TypeId::I16].contains(&wanted));
        if promoted && connection.call.front_end && connection.from != End::Entry {
            error = error.help("C widens what `__hpvm__return` is given, so widen the input too");
        }
        error
    }

    fn ranks(&self) -> Result<Vec<usize>, Diagnostic> {
        let entry = self.children.len();
        let entering = self.scan.connections.iter().filter_map(|connection| {
            let from = connection.from.child().unwrap_or(entry);
            Some((connection, (from, connection.to.child()?)))
        });
        let (connections, edges): (Vec<_>, Vec<_>) = entering.unzip();
        depths(entry + 1, &edges)
            .map_err(|cycle| self.cycle(cycle.iter().map(|&edge| connections[edge]).collect()))
    }

    /// Blames the edge whose call comes last, since it closes the cycle.
    fn cycle(&self, mut edges: Vec<&Connection>) -> Diagnostic {
        const MOST_LABELS: usize = 4;
        let length = counted(edges.len(), "edge");
        sort_by_key(&mut edges, |edge| edge.call.body[edge.call.site.inst].location);
        let last = edges.pop().expect("a cycle has an edge");
        let step =
            |edge: &Connection| format!("`{}` to `{}`", self.name(edge.from), self.name(edge.to));
        let fault = format_args!("closes a cycle of {length}, by joining {}", step(last));
        let error = last.call.refuse("edge-cycle", fault);
        let others = edges.into_iter().take(MOST_LABELS);
        others.fold(error, |error, edge| error.label(edge.call.span(), step(edge)))
    }

    fn describe(&self, port: Port) -> String {
        format!("{} {} of `{}`", port.side, port.number, self.name(port.end))
    }

    fn name(&self, end: End<usize>) -> String {
        let function = end.child().map_or(self.function, |child| self.children[child].function);
        function_name(self.module, function)
    }

    /// The call that creates a child, or the header of the parent.
    fn origin(&self, end: End<usize>) -> Span {
        match end {
            End::Child(child) => self.scan.creations[child].call.span(),
            End::Entry | End::Exit => self.module.global_span(self.function),
        }
    }
}
