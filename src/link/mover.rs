//! Moving everything that the inputs hold into one module. Only the types are resolved yet.

use super::linker::{Linker, Origin};
use super::types;
use crate::ir::{
    Attribute, Comments, Directive, GlobalId, HashMap, HashSet, Id, ImportRules, Item, Module,
    Name, NamedMetadata, Translate, Translation, Type, TypeBody, TypeId, UseOrderTarget,
};
use crate::release::ModuleFlag;

impl Linker {
    /// Moves `inputs` into `module`, which is empty.
    pub(super) fn move_inputs(&mut self, module: &mut Module, inputs: Vec<Module>) {
        let type_names = types::unify(&inputs, module);
        let mut groups = GroupNumbers::default();
        for (index, (mut input, type_names)) in inputs.into_iter().zip(type_names).enumerate() {
            let is_first = index == 0;
            if is_first {
                groups.reserved = group_numbers(&input);
            } else {
                attach_loose_comments(&mut input);
            }
            let mut rules = Rules {
                type_names,
                groups: if is_first { None } else { Some(&mut groups) },
                renumbered: HashMap::default(),
            };
            let ids = import(module, &input, &mut rules);
            rules.move_definitions(module, &input, &ids);
            move_directives(module, &input, &ids);
            self.move_contents(module, &mut input, &ids, index);
            if is_first {
                self.first_types = module.type_definitions.keys().copied().collect();
                module.presentation.numbering_gaps = input.presentation.numbering_gaps;
                module.release = input.release;
                module.presentation.superseded =
                    input.presentation.superseded.iter().map(|&line| ids.of(line)).collect();
                module.presentation.layout =
                    input.presentation.layout.iter().map(|&item| ids.of(item)).collect();
            }
        }
    }
}

fn import(module: &mut Module, input: &Module, rules: &mut Rules) -> Translation {
    fn following<T>(count: usize, more: usize) -> Vec<Id<T>> {
        (count..count + more).map(Id::from_index).collect()
    }
    let mut ids = Translation::default();
    ids.globals = following(module.global_id_bound(), input.global_id_bound());
    ids.nodes = following(module.node_ids().len(), input.node_ids().len());
    let starts: Vec<_> = input.sources().map(|source| module.add_source(source.clone())).collect();
    ids.location_shift = starts.first().map_or(0, |start| start.0);
    module.reserve_symbols(input.global_id_bound());
    module.import_tables(input, &mut ids, rules);
    ids
}

/// Attaches each free-standing comment to the global after it, because the result keeps only the
/// first input's order of items.
fn attach_loose_comments(input: &mut Module) {
    for pair in std::mem::take(&mut input.presentation.layout).windows(2) {
        if let [Item::Gap(gap), Item::Global(global)] = *pair
            && let loose @ [_, ..] = input[gap.0].trim_ascii()
        {
            let joined = [loose, b"\n", &input[input[global].comments.0]].concat();
            input[global].comments = Comments(input.symbol(joined));
        }
    }
}

/// The attribute groups that `module` defines or names.
fn group_numbers(module: &Module) -> HashSet<u32> {
    let named = module.lists::<Attribute>().flat_map(|list| module.groups_in(list));
    named.chain(module.attribute_groups.keys().copied()).collect()
}

/// The numbers for the attribute groups of the later inputs.
#[derive(Default)]
struct GroupNumbers {
    reserved: HashSet<u32>,
    next: u32,
}

/// What changes as one input is imported.
struct Rules<'a> {
    type_names: HashMap<Name, Name>,
    /// `None` for the first input, which keeps its numbers.
    groups: Option<&'a mut GroupNumbers>,
    renumbered: HashMap<u32, u32>,
}

impl ImportRules for Rules<'_> {
    fn intern_type(&mut self, into: &mut Module, ty: Type) -> TypeId {
        match ty {
            Type::Named(name) => into.intern(Type::Named(self.type_name(name))),
            Type::Pointer { pointee: Some(pointee), space } => into.pointer_to(pointee, space),
            _ => into.intern(ty),
        }
    }

    fn group(&mut self, number: u32) -> u32 {
        let Some(groups) = &mut self.groups else { return number };
        *self.renumbered.entry(number).or_insert_with(|| {
            while !groups.reserved.insert(groups.next) {
                groups.next += 1;
            }
            groups.next
        })
    }
}

impl Rules<'_> {
    fn type_name(&self, name: Name) -> Name {
        self.type_names.get(&name).copied().unwrap_or(name)
    }

    fn move_definitions(&mut self, module: &mut Module, input: &Module, ids: &Translation) {
        for (&name, &definition) in input.type_definitions.iter() {
            let definition = ids.of(definition);
            let held =
                module.type_definitions.get_or_insert(self.type_name(ids.of(name)), definition);
            if held.body == TypeBody::Opaque {
                held.body = definition.body;
            }
        }
        for (&number, &group) in input.attribute_groups.iter() {
            module.attribute_groups.insert(self.group(number), ids.of(group));
        }
    }
}

fn move_directives(module: &mut Module, input: &Module, ids: &Translation) {
    let first_stated = |held: Option<Directive>, new: Option<Directive>| {
        [held, new].into_iter().flatten().find(|directive| !directive.text.is_empty()).or(held)
    };
    module.source_filename = module.source_filename.or(ids.of(input.source_filename));
    module.triple = first_stated(module.triple, ids.of(input.triple));
    module.data_layout = first_stated(module.data_layout, ids.of(input.data_layout));
    module.assembly.extend(input.assembly.iter().map(|&line| ids.of(line)));
    if let Some(libraries) = &input.dependent_libraries {
        let libraries = libraries.iter().map(|&library| ids.of(library));
        module.dependent_libraries.get_or_insert_default().extend(libraries);
    }
}

impl Linker {
    fn move_contents(
        &mut self,
        module: &mut Module,
        input: &mut Module,
        ids: &Translation,
        index: usize,
    ) {
        for (&name, &comdat) in input.comdats.iter() {
            self.comdats.entry(ids.of(name)).or_default().push((index, ids.of(comdat)));
        }
        for (name, mut list) in input.named_metadata.drain() {
            list.translate(ids);
            if input[name] == *ModuleFlag::LIST.as_bytes() && !list.nodes.is_empty() {
                self.flags.push(std::mem::take(&mut list.nodes));
            }
            let empty = NamedMetadata { nodes: Vec::new(), ..list };
            module.named_metadata.get_or_insert(ids.of(name), empty).nodes.extend(list.nodes);
        }
        let mut nodes = input.take_nodes();
        nodes.translate(ids);
        module.append_nodes(nodes);
        self.node_ends.push(module.node_ids().len());

        let order: Vec<GlobalId> = input.globals().map(|global| ids.of(global)).collect();
        let mut globals = input.take_globals();
        globals.translate(ids);
        for global in &mut globals {
            let name = std::mem::replace(&mut global.name, Name::Number(self.origins.len() as u32));
            self.origins.push(Origin { input: index, name });
            // A `uselistorder` counts every use, and other inputs may add uses of a constant or global.
            if let Some(function) = global.function_mut() {
                function.body.use_orders.retain(|order| {
                    matches!(order.target, UseOrderTarget::Value(value) if !value.is_constant())
                });
            }
        }
        module.append_globals(globals, &order);
    }
}
