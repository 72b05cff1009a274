//! The normal form of a module: no comments, no attribute groups, one spelling for each thing.

use crate::edit::{Respelling, rewrite_constants};
use crate::grammar::{
    AttributeKind, CallingConvention, Capture, DiField, DiKind, Linkage, MemoryAccess,
    MemoryLocation, Preemption, UnwindTable, Visibility,
};
use crate::ir::{
    Align, Argument, Attachment, Attribute, Attributes, Body, Call, CallId, Captures, Comments,
    Constant, ConstantKind, Convention, Directive, Global, GlobalKind, HashMap, HashSet, List,
    LocalName, Location, Memory, Metadata, Module, Op, Scope, Set, TypeId, Value,
};

pub(super) fn forms(modules: [&Module; 2]) -> [Module; 2] {
    let has_splat = |module: &Module| {
        module
            .interned::<Constant>()
            .any(|constant| matches!(module[constant].kind, ConstantKind::Splat(_)))
    };
    let splats = modules.into_iter().any(has_splat);
    let backslash = modules[0].backslash.or(modules[1].backslash);
    let form = |module: &Module| {
        let mut module = module.clone();
        module.backslash = backslash;
        respell_constants(&mut module, splats);
        split_assembly(&mut module);
        module.for_each_comments(|comments| *comments = Comments::NONE);
        number_nodes(&mut module);
        Respeller::new(&mut module).globals(&mut module);
        module
    };
    let [old, new] = modules;
    old.workload().join(|| form(old), || form(new)).into()
}

fn respell_constants(module: &mut Module, splats: bool) {
    let respelling = Respelling { splats, global: |global| global };
    let mut known = HashMap::default();
    rewrite_constants(module, |module, value| {
        Some(*known.entry(value).or_insert_with(|| respelling.of(module, value)))
    });
}

/// One directive for each line.
fn split_assembly(module: &mut Module) {
    let directives = std::mem::take(&mut module.assembly);
    let texts: Vec<_> =
        directives.iter().map(|directive| module[directive.text].to_vec()).collect();
    let lines = texts.iter().flat_map(|text| text.split_inclusive(|&byte| byte == b'\n'));
    for line in lines {
        let line = module.symbol(line.strip_suffix(b"\n").unwrap_or(line));
        module.assembly.push(Directive::new(line));
    }
}

/// Gives every node but an expression a line of its own, as `llvm-dis` does.
fn number_nodes(module: &mut Module) {
    // The operands of a `!GenericDINode` only look like a node.
    let lists: HashSet<_> =
        module.node_ids().filter_map(|node| module[node].node_field(DiField::Operands)).collect();
    for node in module.node_ids() {
        // To LLVM, a node that holds itself is distinct.
        let holds_itself = module[node].values().any(|value| value == Metadata::Node(node));
        module[node].distinct |= holds_itself;
        if module[node].is(DiKind::DIExpression) {
            module[node].number = None;
        } else if module[node].number.is_none() && !lists.contains(&node) {
            module.give_number(node);
        }
    }
}

/// The normal form of each interned list and call, by the index of its id.
struct Respeller {
    attributes: Vec<Attributes>,
    attachments: Vec<List<Attachment>>,
    calls: Vec<CallId>,
    single_thread: Scope,
    one: Value,
}

impl Respeller {
    fn new(module: &mut Module) -> Self {
        let mut respeller = Self {
            attributes: module.lists().map(|list| attributes(module, list)).collect(),
            attachments: module.lists().map(|list| attachments(module, list)).collect(),
            calls: Vec::new(),
            single_thread: Scope::named(module.symbol("singlethread")),
            one: module.int(TypeId::I32, 1),
        };
        respeller.calls = module.interned().map(|call| respeller.call(module, call)).collect();
        respeller
    }

    fn call(&self, module: &mut Module, call: CallId) -> CallId {
        let mut call = Call { spells_type: false, address_space: None, ..module[call] };
        call.convention = convention(call.convention);
        self.attributes(&mut call.attributes);
        self.attributes(&mut call.result_attributes);
        call.argument_attributes = module.edit_list(call.argument_attributes, |lists| {
            lists.iter_mut().for_each(|list| self.attributes(list))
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
            if let Some(Argument::Int(bytes)) =
                module.attribute(module[id].attributes, AttributeKind::Align)
            {
                module[id].align = Align::new(bytes);
                module[id].attributes = module.edit_list(module[id].attributes, |list| {
                    list.retain(|attribute| attribute.kind() != Some(AttributeKind::Align))
                });
            }
        }
    }

    fn global(&self, global: &mut Global) {
        let is_implied = global.is_local()
            || global.visibility != Visibility::Default && global.linkage != Linkage::ExternWeak;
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
                (alias.spells_value_type, alias.spells_target_type) = (true, false)
            }
            GlobalKind::Function(function) => {
                (function.convention, function.spells_address_space) =
                    (convention(function.convention), false);
                function.needs_attribute_comment = false;
                self.attributes(&mut function.result_attributes);
                self.body(&mut function.body);
                spell_out_names(&mut function.body);
            }
        }
    }

    fn body(&self, body: &mut Body) {
        body.params().for_each(|param| self.attributes(&mut body[param].attributes));
        for block in body.blocks().collect::<Vec<_>>() {
            // A block without a location would be given a comment.
            body[block].location = Location(0);
        }
        for id in body.insts().collect::<Vec<_>>() {
            if matches!(body[id].op, Op::Alloca { .. }) && body.operands(id) == [self.one] {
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

/// Has every local of a definition named where it is defined, and none of a declaration.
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
        match local {
            Value::Inst(inst) => body[inst].name = name,
            Value::Param(param) => body[param].name = name,
            Value::Block(block) => body[block].name = name,
            Value::Constant(_) | Value::Global(_) | Value::Metadata(_) => {}
        }
    }
}

fn convention(convention: Convention) -> Convention {
    match convention.number() {
        0 => Convention::Default,
        number => CallingConvention::ALL
            .iter()
            .find(|named| named.number() == number)
            .map_or(Convention::Number(number), |&named| Convention::Named(named)),
    }
}

fn attachments(module: &mut Module, list: List<Attachment>) -> List<Attachment> {
    let mut sorted = module[list].to_vec();
    sorted.sort_by_key(|attachment| &module[attachment.kind]);
    module.list(&sorted)
}

/// Sorted, with the groups spelled out. Of two with one keyword or key, the later holds.
fn attributes(module: &mut Module, list: Attributes) -> Attributes {
    let mut all: Vec<_> = module.attributes(list).collect();
    all.reverse();
    let rank = |attribute: &Attribute| module.attribute_rank(*attribute);
    all.sort_by_key(rank);
    all.dedup_by_key(|attribute| rank(attribute));
    for attribute in &mut all {
        match attribute {
            Attribute::Keyword(kind, written) => *written = argument(module, *kind, *written),
            Attribute::String(_, value) => *value = value.filter(|value| !value.is_empty()),
            Attribute::Group(_) => {}
        }
    }
    module.list(&all)
}

fn argument(module: &mut Module, kind: AttributeKind, argument: Argument) -> Argument {
    match argument {
        Argument::UnwindTable(UnwindTable::Async) => Argument::None,
        Argument::Ints(least, None) if kind == AttributeKind::VscaleRange => {
            Argument::Ints(least, Some(least))
        }
        Argument::Memory(effects) => Argument::Memory(memory(effects)),
        Argument::Captures(Captures { other, result }) => {
            let (other, result) =
                (captured(other), captured(if result.is_empty() { other } else { result }));
            Argument::Captures(Captures {
                other,
                result: if result == other { Set::EMPTY } else { result },
            })
        }
        Argument::String(words) if kind == AttributeKind::Allockind => {
            let mut words: Vec<_> = module[words].split(|&byte| byte == b',').collect();
            words.sort_unstable();
            Argument::String(module.symbol(words.join(&b',')))
        }
        _ => argument,
    }
}

fn memory(written: Memory) -> Memory {
    let usual = written.default.unwrap_or(MemoryAccess::None);
    let mut normal = Memory::default();
    for &location in MemoryLocation::ALL {
        normal.set(location, written.listed(location).filter(|&access| access != usual));
    }
    normal.default = (usual != MemoryAccess::None || normal == Memory::default()).then_some(usual);
    normal
}

/// Without the parts that others imply.
fn captured(parts: Set<Capture>) -> Set<Capture> {
    let is_implied = |part: &Capture| match part {
        Capture::AddressIsNull => parts.contains(Capture::Address),
        Capture::ReadProvenance => parts.contains(Capture::Provenance),
        _ => false,
    };
    if parts.is_empty() {
        parts.with(Capture::None)
    } else {
        parts.iter().filter(|part| !is_implied(part)).collect()
    }
}
