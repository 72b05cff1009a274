//! The records of the module's own block: its header, comdats, variables, functions and aliases.

use super::state::{Builder, Definition, FunctionHeader, address_space, alignment, check_name};
use crate::bitcode::bitstream::Block;
use crate::bitcode::fault::{Fault, Result, entry_or_none, known, known_or_none, narrow, require};
use crate::bitcode::format::{
    CODE_MODELS, GENERAL_DYNAMIC, HAS_VALUE_TYPE, TARGET_CPU, TARGET_FEATURES,
};
use crate::bitcode::record::Record;
use crate::bitcode::window::FileBlock;
use crate::grammar::{
    ComdatKind, Construct, DllStorage, Linkage, ModuleCode, NameCode, Preemption, Sanitizer,
    TlsModel, UnnamedAddr, Visibility,
};
use crate::ir::{
    Alias, AssemblyBlock, Body, Comdat, Directive, Function, Global, GlobalId, GlobalKind, HashMap,
    Id, LocalName, Name, Param, ParamId, Role, Symbol, ThreadLocal, TypeId, Value, Variable,
};

/// The records of globals, in the order of the text, which is not that of their numbers as values.
const GLOBAL_RECORDS: [&[ModuleCode]; 4] = [
    &[ModuleCode::Variable],
    &[ModuleCode::Alias, ModuleCode::UntypedAlias],
    &[ModuleCode::Ifunc],
    &[ModuleCode::Function],
];

/// Holds the place of a value that is filled in later.
const UNSET: Value = Value::Global(Id::from_index(0));

/// Where the names of globals are.
pub(super) enum Names<'a> {
    /// End to end. Each record says where its own is.
    InTable(&'a [u8]),
    /// In an old module, by the numbers of the values.
    Listed(HashMap<u64, Symbol>),
}

/// What the records of globals refer to.
struct Referents<'a> {
    names: Names<'a>,
    sections: Vec<Symbol>,
    collectors: Vec<Symbol>,
    comdats: Vec<Symbol>,
}

/// What a global still lacks when its record has been read, since constants come later.
pub(super) enum Pending {
    /// One more than the number of a constant; 0 for none.
    Initializer(u64),
    Target(u64),
    Declaration(FunctionHeader),
    Definition(FunctionHeader),
}

impl Builder {
    /// Reads the records of the module's own block.
    pub(super) fn globals(
        &mut self,
        block: &Block,
        names: Names,
    ) -> Result<Vec<(GlobalId, Pending)>> {
        let referents = self.header_records(block, names)?;
        let records = || {
            let code = |record: &Record| ModuleCode::from_code(record.code);
            let coded = block.records().filter_map(move |record| Some((code(&record)?, record)));
            coded.filter(|&(code, _)| is_global(code)).enumerate()
        };
        let count = records().count();
        self.module.reserve_globals(count);
        self.module.reserve_symbols(count);
        let mut pending = Vec::with_capacity(count);
        let mut unnamed = (0..).map(Name::Number);
        self.tables.values = vec![(UNSET, TypeId::VOID); count];
        for codes in GLOBAL_RECORDS {
            for (number, (code, mut record)) in records().filter(|(_, (it, _))| codes.contains(it))
            {
                let record = &mut record;
                let name = match &referents.names {
                    Names::InTable(_) => self.table_string(record, &referents)?,
                    Names::Listed(names) => names.get(&(number as u64)).copied(),
                };
                let name =
                    name.map(Name::Text).or_else(|| unnamed.next()).expect("numbers never run out");
                let (global, lacking) = match code {
                    ModuleCode::Variable => self.variable(record, name, &referents)?,
                    ModuleCode::Function => self.function(record, name, &referents)?,
                    _ => self.alias(record, name, code, &referents)?,
                };
                record.finish()?;
                pending.push((self.add_global(global, number)?, lacking));
            }
        }
        Ok(pending)
    }

    /// Reads the records that are not globals.
    fn header_records<'a>(&mut self, block: &Block, names: Names<'a>) -> Result<Referents<'a>> {
        let mut referents =
            Referents { names, sections: Vec::new(), collectors: Vec::new(), comdats: Vec::new() };
        let mut properties = AssemblyBlock::default();
        for mut record in block.records() {
            let record = &mut record;
            match known("module record", record.code, ModuleCode::from_code)? {
                ModuleCode::Triple => self.module.triple = self.directive(record)?,
                ModuleCode::SourceFilename => {
                    self.module.source_filename = self.directive(record)?;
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
                    let name = self.comdat(record, &referents)?;
                    referents.comdats.push(name);
                }
                // These are derived from the rest.
                ModuleCode::Version
                | ModuleCode::NamesOffset
                | ModuleCode::MetadataCount
                | ModuleCode::Guids
                | ModuleCode::Hash => continue,
                ModuleCode::Variable
                | ModuleCode::Function
                | ModuleCode::Alias
                | ModuleCode::UntypedAlias
                | ModuleCode::Ifunc => continue,
            }
            record.finish()?;
        }
        Ok(referents)
    }

    /// Adds the global that is the value with this number.
    fn add_global(&mut self, global: Global, number: usize) -> Result<GlobalId> {
        if let Some(name) = global.name().text() {
            check_name(&self.module[name])?;
        }
        let ty = global.ty();
        let id = self.module.add_global(global).map_err(|holder| {
            Fault::new(format_args!("`{}` is defined twice", self.module.global_text(holder)))
        })?;
        self.tables.global_types[id] = Some(ty);
        self.tables.values[number] = (id.into(), ty);
        Ok(id)
    }

    /// The names in an old module's table of values.
    pub(super) fn global_names(&mut self, block: &Block) -> Result<Names<'static>> {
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
        Ok(Names::Listed(names))
    }

    /// Completes the globals, now that the constants have been read. The functions that have code
    /// are left for later, and are returned, each with the next of the blocks in `code`.
    pub(super) fn complete_globals<'c>(
        &mut self,
        globals: Vec<(GlobalId, Pending)>,
        mut code: impl Iterator<Item = &'c FileBlock>,
    ) -> Result<Vec<Definition>> {
        let mut definitions = Vec::with_capacity(globals.len());
        for (id, pending) in globals {
            match pending {
                Pending::Initializer(number) => {
                    let initializer = self.constant_or_none(number)?;
                    self.module[id].variable_mut().expect("it was made a variable").initializer =
                        initializer;
                }
                Pending::Target(number) => {
                    let target = self.constant(number)?;
                    self.module[id].operands_mut().for_each(|operand| *operand = target);
                }
                Pending::Declaration(header) => {
                    let mut body = Body::default();
                    self.add_params(&mut body, &header, self.module[id].value_type())?;
                    self.module[id].kind = self.function_of(&header, body)?;
                }
                Pending::Definition(header) => {
                    let code =
                        *code.next().ok_or_else(|| Fault::new("a function lacks its code"))?;
                    definitions.push(Definition { id, header, code });
                }
            }
        }
        require(code.next().is_none(), "there is code for no function")?;
        Ok(definitions)
    }

    /// Gives an empty `body` the parameters of a function with this header and type.
    pub(super) fn add_params(
        &self,
        body: &mut Body,
        header: &FunctionHeader,
        ty: TypeId,
    ) -> Result {
        let (_, types, _) = self.module.signature(ty).expect("its record was checked");
        for (&ty, number) in types.iter().zip(0..) {
            body.add_param(Param { name: LocalName::Implicit(number), ..Param::new(ty) });
        }
        for &(index, attributes) in &self.attribute_list(header.attributes.into())?.params {
            require(index < types.len(), "an attribute is on no parameter")?;
            body[ParamId::from_index(index)].attributes = attributes;
        }
        Ok(())
    }

    pub(super) fn function_of(&self, header: &FunctionHeader, body: Body) -> Result<GlobalKind> {
        let [prefix, prologue, personality] = header.constants.map(u64::from);
        Ok(GlobalKind::Function(Box::new(Function {
            convention: header.convention,
            result_attributes: self.attribute_list(header.attributes.into())?.result,
            preferred_align: header.preferred_align,
            gc: header.gc,
            prefix: self.constant_or_none(prefix)?,
            prologue: self.constant_or_none(prologue)?,
            personality: self.constant_or_none(personality)?,
            spells_address_space: self.tables.program_space != 0,
            body,
            ..Function::default()
        })))
    }

    fn directive(&mut self, record: &mut Record) -> Result<Option<Directive>> {
        let text = self.symbol(record)?;
        Ok((!text.is_empty()).then(|| Directive::new(text)))
    }

    /// `[key, 0, value]`, for the next record of assembly.
    fn assembly_property(&mut self, record: &mut Record, block: &mut AssemblyBlock) -> Result {
        let property = match &record.terminated_text()?[..] {
            TARGET_FEATURES => &mut block.target_features,
            TARGET_CPU => &mut block.target_cpu,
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
    fn table_string(
        &mut self,
        record: &mut Record,
        referents: &Referents,
    ) -> Result<Option<Symbol>> {
        let offset: usize = narrow(record.or_zero())?;
        let length: usize = narrow(record.or_zero())?;
        if length == 0 {
            return Ok(None);
        }
        let strings = match referents.names {
            Names::InTable(strings) => strings,
            Names::Listed(_) => &[],
        };
        let text = strings.get(offset..).and_then(|rest| rest.get(..length));
        let text = text.ok_or_else(|| Fault::new("a name lies outside the table of strings"))?;
        self.note_copies(length)?;
        Ok(Some(self.module.symbol(text)))
    }

    /// `[name, kind]`, or in an old module `[kind, length, character...]`
    fn comdat(&mut self, record: &mut Record, referents: &Referents) -> Result<Symbol> {
        let listed = match referents.names {
            Names::InTable(_) => self.table_string(record, referents)?,
            Names::Listed(_) => None,
        };
        let mut kind = known("kind of comdat", record.number()?, ComdatKind::from_code)?;
        if !self.is_in(kind.releases()) {
            kind = ComdatKind::Noduplicates;
        }
        let name = match listed {
            Some(name) => name,
            None => self.module.symbol(record.counted_text()?),
        };
        check_name(&self.module[name])?;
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
    ) -> Result<(Global, Pending)> {
        let ty = self.ty(record)?;
        let flags = record.number()?;
        let has_value_type = flags & HAS_VALUE_TYPE != 0;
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
        global.partition = self.table_string(record, referents)?;
        let sanitizers = record.or_zero();
        for bit in (0..u64::BITS.into()).filter(|bit| sanitizers >> bit & 1 != 0) {
            let sanitizer = known("sanitizer", bit, Sanitizer::from_bit)?;
            variable.sanitizers = variable.sanitizers.with(sanitizer);
        }
        let code_model = entry_or_none("code model", &CODE_MODELS, record.or_zero())?;
        variable.code_model = code_model.map(|name| self.module.symbol(name));
        global.kind = GlobalKind::Variable(variable);
        Ok((global, Pending::Initializer(initializer)))
    }

    /// `[type, convention, is declaration, linkage, attributes, align, section, visibility, gc,
    /// unnamed_addr, prologue, DLL storage, comdat, prefix, personality, dso_local, address space,
    /// partition, prefalign]`
    fn function(
        &mut self,
        record: &mut Record,
        name: Name,
        referents: &Referents,
    ) -> Result<(Global, Pending)> {
        let ty = self.ty(record)?;
        let ty = self.module.pointee(ty).unwrap_or(ty);
        require(self.module.signature(ty).is_some(), "a function's type is not a function type")?;
        self.note_copies(self.module.type_parts(ty).count())?;
        let kind = GlobalKind::Variable(Variable::default());
        let mut global = Global::new(&mut self.module, name, ty, 0, kind);
        let convention = self.convention(record.number()?)?;
        let has_code = record.number()? == 0;
        global.linkage = linkage(record)?;
        let attributes: u32 = narrow(record.number()?)?;
        global.attributes = self.attribute_list(attributes.into())?.function;
        global.align = alignment(record.number()?)?;
        global.section = entry_or_none("section", &referents.sections, record.number()?)?;
        global.visibility = visibility(record)?;
        let gc = entry_or_none("collector", &referents.collectors, record.or_zero())?;
        global.unnamed_addr = unnamed_addr(record)?;
        let prologue = narrow(record.or_zero())?;
        global.dll_storage = dll_storage(record)?;
        global.comdat = entry_or_none("comdat", &referents.comdats, record.or_zero())?;
        let constants = [narrow(record.or_zero())?, prologue, narrow(record.or_zero())?];
        global.preemption = preemption(record, &global);
        let space = record.optional().map_or(Ok(self.tables.program_space), address_space)?;
        global.ty = self.module.pointer_to(ty, space);
        global.partition = self.table_string(record, referents)?;
        let preferred_align = alignment(record.or_zero())?;
        let header = FunctionHeader { convention, attributes, gc, preferred_align, constants };
        Ok((
            global,
            if has_code { Pending::Definition(header) } else { Pending::Declaration(header) },
        ))
    }

    /// `[type, address space, target, linkage, visibility, DLL storage, thread-local, unnamed_addr,
    /// dso_local, partition]`. An ifunc lacks the three after its visibility.
    fn alias(
        &mut self,
        record: &mut Record,
        name: Name,
        code: ModuleCode,
        referents: &Referents,
    ) -> Result<(Global, Pending)> {
        let ty = self.ty(record)?;
        let (ty, space) = match code {
            ModuleCode::UntypedAlias => self.pointed_to(ty)?,
            _ => (ty, address_space(record.number()?)?),
        };
        let target = record.number()?;
        let mut alias = Alias::new(UNSET);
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
        global.partition = self.table_string(record, referents)?;
        Ok((global, Pending::Target(target)))
    }

    /// The pointee and the address space of a typed pointer.
    pub(super) fn pointed_to(&self, ty: TypeId) -> Result<(TypeId, u32)> {
        let parts = self.module.pointee(ty).zip(self.module.address_space(ty));
        parts.ok_or_else(|| Fault::new("a record leaves out a type that no pointer gives"))
    }
}

fn is_global(code: ModuleCode) -> bool {
    GLOBAL_RECORDS.iter().any(|codes| codes.contains(&code))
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
        GENERAL_DYNAMIC => Some(ThreadLocal(None)),
        _ => Some(ThreadLocal(Some(TlsModel::from_code(code)?))),
    })
}

/// `dso_local`, unless the linkage or the visibility implies it.
fn preemption(record: &mut Record, global: &Global) -> Option<Preemption> {
    (record.or_zero() != 0 && !global.implies_dso_local()).then_some(Preemption::DsoLocal)
}
