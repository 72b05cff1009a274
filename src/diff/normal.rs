//! The normal form of a module: no comments, no attribute groups, one spelling for each thing.

use super::options::Detail;
use crate::analysis::Mentions;
use crate::edit::{omit_own_attributes, rewrite_constants};
use crate::grammar::{AttributeKind, DiField, DiKind, Preemption};
use crate::intrinsic::Intrinsic;
use crate::ir::{
    AssemblyBlock, Attachment, Attributes, Body, Call, CallId, Canonical, Comments, ConstantId,
    ConstantKind, Convention, Directive, Global, GlobalKind, HashMap, HashSet, List, LocalName,
    Location, Module, Scope, TypeId, Value, View,
};

pub(super) fn forms(modules: [&Module; 2], ignored: &[Detail]) -> [Module; 2] {
    let splats = modules.into_iter().any(has_splat);
    let backslash = modules[0].presentation.backslash.or(modules[1].presentation.backslash);
    let float_literals = modules.iter().any(|module| module.presentation.float_literals);
    let form = |module: &Module| {
        let mut module = module.clone();
        module.presentation.backslash = backslash;
        module.presentation.float_literals = float_literals;
        for detail in ignored {
            detail.remove_from(&mut module);
        }
        forget_intrinsic_attributes(&mut module);
        respell_constants(&mut module, splats);
        split_assembly(&mut module);
        module.for_each_comments(|comments| *comments = Comments::NONE);
        number_nodes(&mut module);
        Normalizer::new(&mut module).globals(&mut module);
        module
    };
    let [old, new] = modules;
    old.workload().join(|| form(old), || form(new)).into()
}

/// LLVM replaces the attributes on the declaration of an intrinsic that it knows by its own.
fn forget_intrinsic_attributes(module: &mut Module) {
    for function in module.functions().collect::<Vec<_>>() {
        let is_known = Intrinsic::candidates(module.global_name(function)).next().is_some();
        if is_known && module[function].is_declaration() {
            omit_own_attributes(&mut module[function]);
        }
    }
}

fn has_splat(module: &Module) -> bool {
    let is_splat = |constant: ConstantId| matches!(module[constant].kind, ConstantKind::Splat(_));
    module.interned().any(is_splat) && Mentions::of(module).constants.iter().any(is_splat)
}

fn respell_constants(module: &mut Module, splats: bool) {
    let mut canonical = Canonical::default();
    let mut known = HashMap::default();
    rewrite_constants(module, |module, value| {
        Some(*known.entry(value).or_insert_with(|| canonical.respell(module, value, splats)))
    });
}

/// Gives each line of the module's assembly a directive of its own.
fn split_assembly(module: &mut Module) {
    for directive in std::mem::take(&mut module.assembly) {
        // A block without options says no more than a plain line.
        let block = directive.block.map(|block| AssemblyBlock { continues: false, ..block });
        let block = block.filter(|&block| block != AssemblyBlock::default());
        let text = module[directive.text].to_vec();
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let line = module.symbol(line.strip_suffix(b"\n").unwrap_or(line));
            module.assembly.push(Directive { block, ..Directive::new(line) });
        }
    }
}

/// Gives every node but an expression a line of its own, as `llvm-dis` does.
fn number_nodes(module: &mut Module) {
    // The operands of a `!GenericDINode` only look like a node.
    let lists: HashSet<_> =
        module.node_ids().filter_map(|node| module[node].node_field(DiField::Operands)).collect();
    for node in module.node_ids() {
        module[node].distinct |= module.holds_itself(node);
        if module[node].is(DiKind::DIExpression) {
            module[node].set_number(None);
        } else if module[node].number().is_none() && !lists.contains(&node) {
            module.give_number(node);
        }
    }
}

/// The normal form of each interned list and call, by the index of its id.
struct Normalizer {
    attributes: Vec<Attributes>,
    attachments: Vec<List<Attachment>>,
    calls: Vec<CallId>,
    single_thread: Scope,
    one: Value,
}

impl Normalizer {
    fn new(module: &mut Module) -> Self {
        let mut normalizer = Self {
            attributes: module.lists().map(|list| module.canonical_attributes(list)).collect(),
            attachments: module.lists().map(|list| attachments(module, list)).collect(),
            calls: Vec::new(),
            single_thread: Scope::named(module.symbol(Scope::SINGLE_THREAD_NAME)),
            one: module.int(TypeId::I32, 1),
        };
        normalizer.calls = module.interned().map(|call| normalizer.call(module, call)).collect();
        normalizer
    }

    fn call(&self, module: &mut Module, call: CallId) -> CallId {
        let mut call = Call { spells_type: false, address_space: None, ..module[call] };
        call.convention = Convention::of_number(call.convention.number(), |_| true);
        self.attributes(&mut call.attributes);
        self.attributes(&mut call.result_attributes);
        call.argument_attributes = module.edit_list(call.argument_attributes, |lists| {
            for list in lists {
                self.attributes(list);
            }
        });
        module.intern(call)
    }

    fn attributes(&self, list: &mut Attributes) {
        *list = self.attributes[list.index()];
    }

    fn globals(&self, module: &mut Module) {
        for id in module.globals().collect::<Vec<_>>() {
            self.global(&mut module[id]);
            // In a group, a function's own alignment is written as an attribute.
            if let Some(align) = module.alignment_in(module[id].attributes) {
                module[id].align = Some(align);
                module[id].attributes = module.edit_list(module[id].attributes, |list| {
                    list.retain(|attribute| attribute.kind() != Some(AttributeKind::Align))
                });
            }
        }
    }

    fn global(&self, global: &mut Global) {
        let is_implied = global.implies_dso_local();
        global
            .preemption
            .take_if(|preemption| is_implied || *preemption == Preemption::DsoPreemptable);
        global.section.take_if(|section| section.is_empty());
        global.partition.take_if(|partition| partition.is_empty());
        self.attributes(&mut global.attributes);
        global.attachments = self.attachments[global.attachments.index()];
        match &mut global.kind {
            GlobalKind::Variable(_) => {}
            GlobalKind::Alias(alias) | GlobalKind::IFunc(alias) => {
                alias.spells_value_type = true;
                alias.spells_target_type = false;
            }
            GlobalKind::Function(function) => {
                function.convention = Convention::of_number(function.convention.number(), |_| true);
                function.spells_address_space = false;
                function.needs_attribute_comment = false;
                self.attributes(&mut function.result_attributes);
                self.body(&mut function.body);
                spell_out_names(&mut function.body);
            }
        }
    }

    fn body(&self, body: &mut Body) {
        for param in body.params() {
            self.attributes(&mut body[param].attributes);
        }
        for block in body.blocks().collect::<Vec<_>>() {
            // A block without a location would be given a comment.
            body[block].location = Location(0);
        }
        for id in body.insts().collect::<Vec<_>>() {
            if matches!(body.view(id), View::Alloca { count, .. } if count == Some(self.one)) {
                body.set_operands(id, &[]);
            }
            let inst = &mut body[id];
            inst.attachments = self.attachments[inst.attachments.index()];
            if let Some(call) = inst.op.call_mut() {
                *call = self.calls[call.index()];
            }
            if let Some(access) =
                inst.op.access_mut().filter(|access| access.scope == Scope::SINGLE_THREAD_KEYWORD)
            {
                access.scope = self.single_thread;
            }
        }
    }
}

/// Makes the printer write the name of every local of a definition, and of none of a declaration.
fn spell_out_names(body: &mut Body) {
    let was_edited = std::mem::take(&mut body.edited);
    let mut numbers = 0..;
    for local in body.locals().collect::<Vec<_>>() {
        let name = match body.name_of(local) {
            _ if body.entry().is_none() => LocalName::None,
            name @ LocalName::Text(_) => name,
            LocalName::Number(number) | LocalName::Implicit(number) if !was_edited => {
                LocalName::Number(number)
            }
            _ => numbers.next().map_or(LocalName::None, LocalName::Number),
        };
        body.set_name(local, name);
    }
}

fn attachments(module: &mut Module, list: List<Attachment>) -> List<Attachment> {
    let mut sorted = module[list].to_vec();
    sorted.sort_by_key(|attachment| &module[attachment.kind]);
    module.list(&sorted)
}
