//! What `!nvvm.annotations` says of a kernel, and newer releases say with its convention and attributes.

use bstr::ByteSlice;

use super::target::{Consumer, Target};
use crate::analysis::{MemoryCall, NVVM_ANNOTATIONS, Uses, nvvm_annotations};
use crate::edit::{change_function_attributes, edit_attributes};
use crate::grammar::{CallingConvention, CastOp, Change};
use crate::ir::{
    Convention, GlobalId, HashMap, HashSet, IndexMap, Metadata, Module, Node, Op, Operand, ParamId,
    TypeId, Value,
};

const GRID_CONSTANTS: &str = "grid_constant";
const GRID_CONSTANT_ATTRIBUTE: &str = "nvvm.grid_constant";

/// An attribute, and the annotation for each of the numbers in it.
const PROPERTIES: &[(&str, &[&str])] = &[
    ("nvvm.maxntid", &["maxntidx", "maxntidy", "maxntidz"]),
    ("nvvm.reqntid", &["reqntidx", "reqntidy", "reqntidz"]),
    ("nvvm.cluster_dim", &["cluster_dim_x", "cluster_dim_y", "cluster_dim_z"]),
    ("nvvm.maxclusterrank", &["maxclusterrank"]),
    ("nvvm.minctasm", &["minctasm"]),
    ("nvvm.maxnreg", &["maxnreg"]),
];

pub(super) fn write_annotations(module: &mut Module, target: &mut Target) {
    fit_grid_constants(module, target);
    let present: HashSet<_> = (module.named_nodes(NVVM_ANNOTATIONS).iter())
        .filter_map(|&node| nvvm_annotations(module, node))
        .flat_map(|(function, pairs)| pairs.iter().step_by(2).map(move |key| (function, key.value)))
        .collect();
    for function in Vec::from_iter(module.functions()) {
        for (key, value) in properties(module, target, function) {
            let key = Metadata::String(module.symbol(key));
            if !present.contains(&(function, key)) {
                let value = Metadata::Value(module.int(TypeId::I32, value));
                annotate(module, function, key, value);
            }
        }
    }
}

/// The annotations without which the target would miss something about `function`.
fn properties(module: &Module, target: &Target, function: GlobalId) -> Vec<(&'static str, i64)> {
    let is_kernel = module[function]
        .function()
        .is_some_and(|it| it.convention.is(CallingConvention::PtxKernel));
    let mut found = Vec::new();
    if is_kernel && target.lacks(Change::KernelConvention) {
        found.push(("kernel", 1));
    }
    for &(attribute, keys) in PROPERTIES {
        let numbers =
            module.string_attribute(module[function].attributes, attribute).unwrap_or_default();
        let numbers = numbers
            .split_str(",")
            .map_while(|number| number.to_str().ok()?.trim().parse::<i64>().ok());
        found.extend(keys.iter().copied().zip(numbers));
    }
    found
}

pub(super) fn read_annotations(module: &mut Module, target: &mut Target) {
    fit_grid_constants(module, target);
    let read = take_annotations(module, known_annotation);
    for (&function, values) in &read {
        if values.contains(&("kernel", 1))
            && let Some(kernel) = module[function].function_mut()
        {
            kernel.convention = Convention::Named(CallingConvention::PtxKernel);
        }
    }
    change_function_attributes(module, read.keys().copied(), |function, set| {
        let value = |key: &&str| {
            read[&function].iter().rfind(|(found, _)| found == key).map(|&(_, value)| value)
        };
        for &(attribute, keys) in PROPERTIES {
            if let Some(last) = keys.iter().rposition(|key| value(key).is_some()) {
                let numbers = keys[..=last].iter().map(|key| value(key).unwrap_or(1).to_string());
                set.insert_string(attribute, Vec::from_iter(numbers).join(","));
            }
        }
    });
}

/// A grid constant is a `byval` parameter of which the threads share one copy, at one address.
fn fit_grid_constants(module: &mut Module, target: &mut Target) {
    let has_grid_constants = target.has(Change::GridConstant) || target.consumer == Consumer::Nvvm;
    if has_grid_constants && target.lacks(Change::GridConstantAttribute) {
        return annotate_grid_constants(module);
    }
    let annotated = take_annotations(module, grid_constant_numbers);
    for function in Vec::from_iter(module.functions()) {
        let numbers = annotated.get(&function).map(|lists| lists.concat()).unwrap_or_default();
        for param in module.body(function).params() {
            let is_annotated = numbers.contains(&(param.index() as u64 + 1));
            if target.has(Change::GridConstantAttribute) {
                if is_annotated {
                    let old = module.body(function)[param].attributes;
                    module.body_mut(function)[param].attributes =
                        edit_attributes(module, old, |set| set.insert_key(GRID_CONSTANT_ATTRIBUTE));
                }
            } else if (is_annotated || is_marked_grid_constant(module, function, param))
                && !is_only_read(module, function, param)
            {
                let what = "a `grid_constant` parameter whose address matters";
                target.refuse(module.global_span(function), what, Change::GridConstant);
            }
        }
    }
}

fn annotate_grid_constants(module: &mut Module) {
    let nodes = module.named_nodes(NVVM_ANNOTATIONS).iter();
    let annotated: HashSet<_> = (nodes.filter_map(|&node| nvvm_annotations(module, node)))
        .filter(|(_, pairs)| pairs.chunks(2).any(|it| grid_constant_numbers(module, it).is_some()))
        .map(|(function, _)| function)
        .collect();
    for function in Vec::from_iter(module.functions().filter(|it| !annotated.contains(it))) {
        let mut numbers = Vec::new();
        for param in module.body(function).params() {
            if is_marked_grid_constant(module, function, param) {
                numbers.push(Metadata::Value(module.int(TypeId::I32, param.index() as i64 + 1)));
            }
        }
        if !numbers.is_empty() {
            let key = Metadata::String(module.symbol(GRID_CONSTANTS));
            let numbers = Metadata::Node(module.add_node(Node::tuple(numbers)));
            annotate(module, function, key, numbers);
        }
    }
}

fn is_marked_grid_constant(module: &Module, function: GlobalId, param: ParamId) -> bool {
    let attributes = module.body(function)[param].attributes;
    module.string_attribute(attributes, GRID_CONSTANT_ATTRIBUTE).is_some()
}

/// The numbers of the parameters, from 1, if this is the annotation of grid constants.
fn grid_constant_numbers(module: &Module, pair: &[Operand]) -> Option<Vec<u64>> {
    let [key, list] = pair else { return None };
    if module[key.value.as_string()?] != *GRID_CONSTANTS.as_bytes() {
        return None;
    }
    module[list.value.as_node()?].values().map(|it| module.unsigned_value(it.as_value()?)).collect()
}

/// Whether code only reads through `param`, so that a copy at another address serves as well.
fn is_only_read(module: &Module, function: GlobalId, param: ParamId) -> bool {
    let mut uses: HashMap<GlobalId, Uses> = HashMap::default();
    let mut seen = HashSet::default();
    let mut pending = vec![(function, Value::Param(param))];
    while let Some((function, pointer)) = pending.pop() {
        if !seen.insert((function, pointer)) {
            continue;
        }
        let body = module.body(function);
        for place in uses.entry(function).or_insert_with(|| Uses::new(body)).of(pointer) {
            let callee = module.call_site(body, place.user).and_then(|it| it.direct_callee(module));
            match (body[place.user].op, callee) {
                (Op::Load(_), _) => {}
                (Op::Cast(CastOp::BitCast | CastOp::AddrSpaceCast), _)
                | (Op::GetElementPtr(_) | Op::Phi | Op::Select, _) => {
                    pending.push((function, place.user.into()));
                }
                _ if MemoryCall::of(module, body, place.user)
                    .is_some_and(|copy| copy.destination != pointer) => {}
                (_, Some(callee)) if !module[callee].is_declaration() => {
                    match module.body(callee).params().nth(place.operand as usize - 1) {
                        Some(param) => pending.push((callee, param.into())),
                        None => return false,
                    }
                }
                _ => return false,
            }
        }
    }
    true
}

pub(super) fn annotate(module: &mut Module, function: GlobalId, key: Metadata, value: Metadata) {
    let node = module.add_node(Node::tuple([Metadata::Value(function.into()), key, value]));
    module.add_named_node(NVVM_ANNOTATIONS, node);
}

/// Removes each key and value that `read` understands, and returns what it made of them.
fn take_annotations<T>(
    module: &mut Module,
    read: fn(&Module, &[Operand]) -> Option<T>,
) -> IndexMap<GlobalId, Vec<T>> {
    let mut taken: IndexMap<GlobalId, Vec<T>> = IndexMap::default();
    let mut emptied = HashSet::default();
    for node in module.named_nodes(NVVM_ANNOTATIONS).to_vec() {
        let Some((function, pairs)) = nvvm_annotations(module, node) else { continue };
        let mut kept = vec![module[node].operands[0]];
        for pair in pairs.chunks(2) {
            match read(module, pair) {
                Some(known) => taken.entry(function).or_default().push(known),
                None => kept.extend(pair),
            }
        }
        if kept.len() == 1 && !pairs.is_empty() {
            emptied.insert(node);
        }
        module[node].operands = kept.into();
    }
    if let Some(named) =
        module.find_symbol(NVVM_ANNOTATIONS).and_then(|name| module.named_metadata.get_mut(&name))
    {
        named.nodes.retain(|node| !emptied.contains(node));
    }
    for node in emptied {
        module.remove_node(node);
    }
    taken
}

fn known_annotation(module: &Module, pair: &[Operand]) -> Option<(&'static str, u64)> {
    let [key, value] = pair else { return None };
    let key = &module[key.value.as_string()?];
    let mut keys = PROPERTIES.iter().flat_map(|(_, keys)| *keys).chain(&["kernel"]);
    Some((
        keys.find(|known| known.as_bytes() == key)?,
        module.unsigned_value(value.value.as_value()?)?,
    ))
}
