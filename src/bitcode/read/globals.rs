//! The records of the module's own block: its header, comdats, variables, functions and aliases.

use super::state::{Builder, address_space, alignment};
use crate::bitcode::bitstream::Block;
use crate::bitcode::fault::{Fault, Result, entry_or_none, known, known_or_none, narrow, require};
use crate::bitcode::format::{CODE_MODELS, WITH_STRING_TABLE};
use crate::bitcode::record::Record;
use crate::grammar::{
    ComdatKind, Construct, DllStorage, Linkage, ModuleCode, NameCode, Preemption, Sanitizer,
    TlsModel, UnnamedAddr, Visibility,
};
use crate::ir::{
    Alias, AssemblyBlock, Comdat, Directive, Function, Global, GlobalId, GlobalKind, HashMap, Id,
    LocalName, Name, ParamId, Role, Symbol, ThreadLocal, TypeId, Value, Variable,
};

/// What the records of globals refer to by number.
#[derive(Default)]
struct Referents<'a> {
    /// The names of the globals, end to end.
    strings: &'a [u8],
    sections: Vec<Symbol>,
    collectors: Vec<Symbol>,
    comdats: Vec<Symbol>,
}

/// A global, and what it refers to that is read after it.
pub(super) struct Declared {
    pub id: GlobalId,
    pub has_code: bool,
    /// One more than the numbers of its initialiser or target, or of its prefix, prologue and
    /// personality; 0 for none.
    constants: [u64; 3],
}

/// A global that is not in the module yet.
struct Draft {
    global: Global,
    has_code: bool,
    constants: [u64; 3],
}

impl Builder {
    /// `names` are those of an old module, by the numbers of the values.
    pub(super) fn globals(
        &mut self,
        block: &Block,
        version: u64,
        strings: &[u8],
        names: &HashMap<u64, Symbol>,
    ) -> Result<Vec<Declared>> {
        let mut referents = Referents { strings, ..Referents::default() };
        let mut drafts = Vec::new();
        let mut properties = AssemblyBlock::default();
        for mut record in block.records() {
            let record = &mut record;
            let code = known("module record", record.code, ModuleCode::from_code)?;
            match code {
                ModuleCode::Version
                | ModuleCode::NamesOffset
                | ModuleCode::MetadataCount
                | ModuleCode::Guids
                | ModuleCode::Hash => continue,
                ModuleCode::Triple => self.module.triple = self.directive(record)?,
                ModuleCode::SourceFilename => {
                    self.module.source_filename = self.directive(record)?
                }
                ModuleCode::DataLayout => {
                    self.module.data_layout = self.directive(record)?;
                    self.tables.program_space = self.module.layout_address_space(b'P');
                    self.tables.stack_space = self.module.layout_address_space(b'A');
                }
                ModuleCode::AssemblyProperty => self.assembly_property(record, &mut properties)?,
                ModuleCode::Assembly => {
                    self.assembly(&record.text()?, std::mem::take(&mut properties));
                }
                ModuleCode::Section => referents.sections.push(self.symbol(record)?),
                ModuleCode::Collector => referents.collectors.push(self.symbol(record)?),
                ModuleCode::Comdat => {
                    referents.comdats.push(self.comdat(record, version, strings)?)
                }
                ModuleCode::Variable
                | ModuleCode::Function
                | ModuleCode::Alias
                | ModuleCode::UntypedAlias
                | ModuleCode::Ifunc => {
                    let name = if version >= WITH_STRING_TABLE {
                        self.table_string(record, strings)?
                    } else {
                        names.get(&(drafts.len() as u64)).copied()
                    };
                    let name = name.map_or(Name::Number(0), Name::Text);
                    drafts.push(match code {
                        ModuleCode::Variable => self.variable(record, name, &referents)?,
                        ModuleCode::Function => self.function(record, name, &referents)?,
                        _ => self.alias(record, name, code, strings)?,
                    });
                }
            }
            record.finish()?;
        }
        self.add_globals(drafts)
    }

    /// The names in an old module's table of values.
    pub(super) fn global_names(&mut self, block: &Block) -> Result<HashMap<u64, Symbol>> {
        let mut names = HashMap::default();
        for mut record in block.records() {
            let value = record.number()?;
            if known("name record", record.code, NameCode::from_code)? == NameCode::Function {
                let _offset_of_code = record.number()?;
            }
            let name = self.symbol(&mut record)?;
            if !name.is_empty() {
                names.insert(value, name);
            }
        }
        Ok(names)
    }

    /// Gives a global its constants, now that those have been read.
    pub(super) fn initialize(&mut self, declared: &Declared) -> Result {
        let [first, second, third] = declared
            .constants
            .map(|number| number.checked_sub(1).map(|it| self.constant(it)).transpose());
        let global = &mut self.module[declared.id];
        match &mut global.kind {
            GlobalKind::Variable(variable) => variable.initializer = first?,
            GlobalKind::Function(function) => {
                function.prefix = first?;
                function.prologue = second?;
                function.personality = third?;
            }
            GlobalKind::Alias(alias) | GlobalKind::IFunc(alias) => {
                alias.target = first?.ok_or_else(|| Fault::new("an alias has no target"))?;
            }
        }
        Ok(())
    }

    /// Adds the globals in the order of the text, which is not that of their numbers as values.
    fn add_globals(&mut self, drafts: Vec<Draft>) -> Result<Vec<Declared>> {
        let mut drafts: Vec<_> = drafts.into_iter().enumerate().collect();
        drafts.sort_by_key(|(_, draft)| match draft.global.kind {
            GlobalKind::Variable(_) => 0,
            GlobalKind::Alias(_) => 1,
            GlobalKind::IFunc(_) => 2,
            GlobalKind::Function(_) => 3,
        });
        let mut unnamed = 0;
        let mut declared = Vec::new();
        for (number, Draft { mut global, has_code, constants }) in drafts {
            if let Name::Number(own) = &mut global.name {
                *own = unnamed;
                unnamed += 1;
            }
            let id = self.module.add_global(global).map_err(|holder| {
                Fault::new(format_args!("`{}` is defined twice", self.module.global_text(holder)))
            })?;
            declared.push((number, Declared { id, has_code, constants }));
        }
        declared.sort_by_key(|&(number, _)| number);
        for &(_, Declared { id, .. }) in &declared {
            let ty = self.module[id].ty();
            self.tables.global_types[id] = Some(ty);
            self.tables.values.push((id.into(), ty));
        }
        Ok(declared.into_iter().map(|(_, global)| global).collect())
    }

    fn directive(&mut self, record: &mut Record) -> Result<Option<Directive>> {
        let text = self.symbol(record)?;
        Ok((!text.is_empty()).then(|| Directive::new(text)))
    }

    /// `[key, 0, value]`, for the next record of assembly.
    fn assembly_property(&mut self, record: &mut Record, block: &mut AssemblyBlock) -> Result {
        let property = match &record.terminated_text()?[..] {
            b"target_features" => &mut block.target_features,
            b"target_cpu" => &mut block.target_cpu,
            _ => return Err(Fault::new("the module's assembly has an unknown property")),
        };
        *property = self.symbol(record)?;
        Ok(())
    }

    fn assembly(&mut self, text: &[u8], mut block: AssemblyBlock) {
        let has_blocks = self.is_in(Construct::AssemblyBlock.releases());
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let line = self.module.symbol(line.strip_suffix(b"\n").unwrap_or(line));
            let mut line = Directive::new(line);
            line.block = has_blocks.then_some(block);
            self.module.assembly.push(line);
            block.continues = true;
        }
    }

    /// `[offset, length]` in the table of strings; `None` if it is empty or left out.
    fn table_string(&mut self, record: &mut Record, strings: &[u8]) -> Result<Option<Symbol>> {
        let offset: usize = narrow(record.or_zero())?;
        let length: usize = narrow(record.or_zero())?;
        if length == 0 {
            return Ok(None);
        }
        let text = strings.get(offset..).and_then(|rest| rest.get(..length));
        let text = text.ok_or_else(|| Fault::new("a name lies outside the table of strings"))?;
        self.note_copies(length)?;
        Ok(Some(self.module.symbol(text)))
    }

    /// `[name, kind]`, or in an old module `[kind, length, character...]`
    fn comdat(&mut self, record: &mut Record, version: u64, strings: &[u8]) -> Result<Symbol> {
        let listed =
            if version >= WITH_STRING_TABLE { self.table_string(record, strings)? } else { None };
        let mut kind = known("kind of comdat", record.number()?, ComdatKind::from_code)?;
        if !self.is_in(kind.releases()) {
            kind = ComdatKind::Noduplicates;
        }
        let name = match listed {
            Some(name) => name,
            None => self.module.symbol(record.counted_text()?),
        };
        self.module.comdats.insert(name, Comdat::new(kind));
        Ok(name)
    }

    /// `[type, flags, initialiser, linkage, align, section, visibility, thread-local, unnamed_addr,
    /// externally_initialized, DLL storage, comdat, attributes, dso_local, partition, sanitizers,
    /// code model]`
    fn variable(
        &mut self,
        record: &mut Record,
        name: Name,
        referents: &Referents,
    ) -> Result<Draft> {
        let ty = self.ty(record)?;
        let flags = record.number()?;
        let has_value_type = flags & 2 != 0;
        let (ty, space) =
            if has_value_type { (ty, address_space(flags >> 2)?) } else { self.pointed_to(ty)? };
        self.admitted(ty, Role::Stored)?;
        let initializer = record.number()?;
        let mut variable = Variable { constant: flags & 1 != 0, ..Variable::default() };
        let kind = GlobalKind::Variable(variable);
        let mut global = Global::new(&mut self.module, name, ty, space, kind);
        global.linkage = linkage(record)?;
        global.align = alignment(record.number()?)?;
        global.section = entry_or_none("section", &referents.sections, record.number()?)?;
        global.visibility = visibility(record)?;
        global.thread_local = thread_local(record)?;
        global.unnamed_addr = unnamed_addr(record)?;
        variable.externally_initialized = record.or_zero() != 0;
        global.dll_storage = dll_storage(record)?;
        global.comdat = entry_or_none("comdat", &referents.comdats, record.or_zero())?;
        global.attributes = self.attribute_list(record.or_zero())?.function;
        global.preemption = preemption(record, &global);
        global.partition = self.table_string(record, referents.strings)?;
        let sanitizers = record.or_zero();
        for bit in (0..u64::BITS.into()).filter(|bit| sanitizers >> bit & 1 != 0) {
            let sanitizer = known("sanitizer", bit, Sanitizer::from_bit)?;
            variable.sanitizers = variable.sanitizers.with(sanitizer);
        }
        let code_model = entry_or_none("code model", &CODE_MODELS, record.or_zero())?;
        variable.code_model = code_model.map(|name| self.module.symbol(name));
        global.kind = GlobalKind::Variable(variable);
        Ok(Draft { global, has_code: false, constants: [initializer, 0, 0] })
    }

    /// `[type, convention, is declaration, linkage, attributes, align, section, visibility, gc,
    /// unnamed_addr, prologue, DLL storage, comdat, prefix, personality, dso_local, address space,
    /// partition, prefalign]`
    fn function(
        &mut self,
        record: &mut Record,
        name: Name,
        referents: &Referents,
    ) -> Result<Draft> {
        let ty = self.ty(record)?;
        let ty = self.module.pointee(ty).unwrap_or(ty);
        require(self.module.signature(ty).is_some(), "a function's type is not a function type")?;
        self.note_copies(self.module.type_parts(ty).count())?;
        let kind = GlobalKind::Function(Box::<Function>::default());
        let mut global = Global::new(&mut self.module, name, ty, 0, kind);
        let convention = self.convention(record.number()?)?;
        let has_code = record.number()? == 0;
        global.linkage = linkage(record)?;
        let attributes = self.attribute_list(record.number()?)?.clone();
        global.attributes = attributes.function;
        global.align = alignment(record.number()?)?;
        global.section = entry_or_none("section", &referents.sections, record.number()?)?;
        global.visibility = visibility(record)?;
        let gc = entry_or_none("collector", &referents.collectors, record.or_zero())?;
        global.unnamed_addr = unnamed_addr(record)?;
        let prologue = record.or_zero();
        global.dll_storage = dll_storage(record)?;
        global.comdat = entry_or_none("comdat", &referents.comdats, record.or_zero())?;
        let constants = [record.or_zero(), prologue, record.or_zero()];
        global.preemption = preemption(record, &global);
        let space = record.optional().map_or(Ok(self.tables.program_space), address_space)?;
        global.ty = self.module.pointer_to(ty, space);
        global.partition = self.table_string(record, referents.strings)?;

        let function = global.function_mut().expect("it was made a function");
        function.convention = convention;
        function.gc = gc;
        function.preferred_align = alignment(record.or_zero())?;
        function.result_attributes = attributes.result;
        function.spells_address_space = self.tables.program_space != 0;
        for param in function.body.params() {
            function.body[param].name = LocalName::Implicit(param.index() as u32);
        }
        for (index, attributes) in attributes.params {
            require(index < function.body.params().len(), "an attribute is on no parameter")?;
            function.body[ParamId::from_index(index)].attributes = attributes;
        }
        Ok(Draft { global, has_code, constants })
    }

    /// `[type, address space, target, linkage, visibility, DLL storage, thread-local, unnamed_addr,
    /// dso_local, partition]`. An ifunc lacks the three after its visibility.
    fn alias(
        &mut self,
        record: &mut Record,
        name: Name,
        code: ModuleCode,
        strings: &[u8],
    ) -> Result<Draft> {
        let ty = self.ty(record)?;
        let (ty, space) = match code {
            ModuleCode::UntypedAlias => self.pointed_to(ty)?,
            _ => (ty, address_space(record.number()?)?),
        };
        let target = record.number()?.saturating_add(1);
        // The real target is filled in by `initialize`.
        let mut alias = Alias::new(Value::Global(Id::from_index(0)));
        alias.spells_value_type = self.is_in(Construct::AliasWithType.releases());
        let is_ifunc = code == ModuleCode::Ifunc;
        let kind = if is_ifunc { GlobalKind::IFunc(alias) } else { GlobalKind::Alias(alias) };
        let mut global = Global::new(&mut self.module, name, ty, space, kind);
        global.linkage = linkage(record)?;
        global.visibility = visibility(record)?;
        if !is_ifunc {
            global.dll_storage = dll_storage(record)?;
            global.thread_local = thread_local(record)?;
            global.unnamed_addr = unnamed_addr(record)?;
        }
        global.preemption = preemption(record, &global);
        global.partition = self.table_string(record, strings)?;
        Ok(Draft { global, has_code: false, constants: [target, 0, 0] })
    }

    /// The pointee and the address space of a typed pointer.
    pub(super) fn pointed_to(&self, ty: TypeId) -> Result<(TypeId, u32)> {
        let parts = self.module.pointee(ty).zip(self.module.address_space(ty));
        parts.ok_or_else(|| Fault::new("a record leaves out a type that no pointer gives"))
    }
}

fn linkage(record: &mut Record) -> Result<Linkage> {
    known("linkage", record.number()?, Linkage::from_code)
}

fn visibility(record: &mut Record) -> Result<Visibility> {
    known("visibility", record.or_zero(), Visibility::from_code)
}

fn dll_storage(record: &mut Record) -> Result<Option<DllStorage>> {
    known_or_none("DLL storage", record.or_zero(), DllStorage::from_code)
}

fn unnamed_addr(record: &mut Record) -> Result<Option<UnnamedAddr>> {
    known_or_none("kind of `unnamed_addr`", record.or_zero(), UnnamedAddr::from_code)
}

fn thread_local(record: &mut Record) -> Result<Option<ThreadLocal>> {
    known_or_none("thread-local model", record.or_zero(), |code| match code {
        1 => Some(ThreadLocal(None)),
        _ => Some(ThreadLocal(Some(TlsModel::from_code(code)?))),
    })
}

/// `dso_local`, unless the linkage or the visibility implies it.
fn preemption(record: &mut Record, global: &Global) -> Option<Preemption> {
    let is_implied = global.is_local()
        || global.visibility != Visibility::Default && global.linkage != Linkage::ExternWeak;
    (record.or_zero() != 0 && !is_implied).then_some(Preemption::DsoLocal)
}
