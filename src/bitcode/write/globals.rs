//! The records of the module's own block: its header, comdats, variables, functions and aliases.

use super::bitstream::Stream;
use super::numbers::alignment;
use super::state::Writer;
use crate::bitcode::format::{
    CODE_MODELS, GENERAL_DYNAMIC, HAS_VALUE_TYPE, TARGET_CPU, TARGET_FEATURES,
};
use crate::grammar::{Construct, Keyword, ModuleCode, Preemption, Releases, Sanitizer};
use crate::ir::{
    Alias, Directive, Function, Global, GlobalId, GlobalKind, HashMap, IndexMap, Module, Symbol,
    ThreadLocal, Value, Variable,
};

/// The module's own records while they are written.
struct Globals<'g, 's> {
    writer: &'g Writer<'g>,
    module: &'g Module,
    stream: &'g mut Stream<'s>,
    /// The table of strings, and where each string starts in it.
    strings: Vec<u8>,
    offsets: HashMap<Symbol, usize>,
    // What the records of globals refer to by number.
    sections: IndexMap<Symbol, ()>,
    collectors: IndexMap<Symbol, ()>,
    comdats: IndexMap<Symbol, ()>,
}

impl Writer<'_> {
    /// Writes the records, and returns the table of strings that has their names.
    pub fn globals(&self, stream: &mut Stream) -> Vec<u8> {
        let module = self.module;
        let used = |name: fn(&Global) -> Option<Symbol>| {
            let names = self.globals.iter().filter_map(|&global| name(&module[global]));
            names.filter(|name| !name.is_empty()).map(|name| (name, ())).collect()
        };
        let mut globals = Globals {
            writer: self,
            module,
            stream,
            strings: Vec::new(),
            offsets: HashMap::default(),
            sections: used(|global| global.section),
            collectors: used(|global| global.function()?.gc),
            comdats: used(|global| global.comdat),
        };
        globals.header();
        globals.assembly();
        globals.tables();
        for &id in &self.globals {
            globals.push_string(module[id].name().text());
            globals.stream.push(self.ty(module[id].value_type()));
            match &module[id].kind {
                GlobalKind::Variable(variable) => globals.variable(id, variable),
                GlobalKind::Function(function) => globals.function(id, function),
                GlobalKind::Alias(alias) => globals.alias(&module[id], alias, ModuleCode::Alias),
                GlobalKind::IFunc(alias) => globals.alias(&module[id], alias, ModuleCode::Ifunc),
            }
        }
        globals.strings
    }
}

impl Globals<'_, '_> {
    fn header(&mut self) {
        let module = self.module;
        for (code, text) in [
            (ModuleCode::Triple, module.triple_text()),
            (ModuleCode::DataLayout, module.data_layout_text()),
        ] {
            if !text.is_empty() {
                self.stream.finish_with_text(code, text);
            }
        }
        // As in `llvm-as`, a text that names no source is its own.
        let text_file = module.sources().next().filter(|source| source.producer().is_none());
        let name = match module.source_filename {
            Some(stated) => &module[stated.text],
            None => text_file.map_or("", |source| source.name()).as_bytes(),
        };
        self.stream.finish_with_text(ModuleCode::SourceFilename, name);
    }

    fn assembly(&mut self) {
        let module = self.module;
        let properties = |line: &Directive| {
            let block = line.block.unwrap_or_default();
            [(TARGET_FEATURES, block.target_features), (TARGET_CPU, block.target_cpu)]
        };
        for lines in module.assembly.chunk_by(|a, b| properties(a) == properties(b)) {
            let mut text = Vec::new();
            for line in lines {
                text.extend_from_slice(&module[line.text]);
                if text.last().is_some_and(|&last| last != b'\n') {
                    text.push(b'\n');
                }
            }
            if text.is_empty() {
                continue;
            }
            for (key, value) in properties(&lines[0]).into_iter().filter(|(_, it)| !it.is_empty()) {
                self.stream.push_text(key);
                self.stream.push(0_u8);
                self.stream.finish_with_text(ModuleCode::AssemblyProperty, &module[value]);
            }
            self.stream.finish_with_text(ModuleCode::Assembly, &text);
        }
    }

    fn tables(&mut self) {
        let module = self.module;
        for &section in self.sections.keys() {
            self.stream.finish_with_text(ModuleCode::Section, &module[section]);
        }
        for &collector in self.collectors.keys() {
            self.stream.finish_with_text(ModuleCode::Collector, &module[collector]);
        }
        self.comdats.retain(|name, _| module.comdats.get(name).is_some());
        for name in Vec::from_iter(self.comdats.keys().copied()) {
            self.push_string(Some(name));
            self.stream.record(ModuleCode::Comdat, &[module.comdats[&name].kind.code()]);
        }
    }

    /// `[flags, initialiser, linkage, align, section, visibility, thread-local, unnamed_addr,
    /// externally_initialized, DLL storage, comdat, attributes, dso_local, partition, sanitizers,
    /// code model]`
    fn variable(&mut self, id: GlobalId, variable: &Variable) {
        /// How many operands a plain variable needs, with its name and its type.
        const PLAIN_LENGTH: usize = 8;
        let module = self.module;
        let global = &module[id];
        self.stream.push_all([
            self.space(global) << 2 | HAS_VALUE_TYPE | u64::from(variable.constant),
            self.optional_value(variable.initializer),
            global.linkage.code(),
            alignment(global.align),
            number_in(&self.sections, global.section),
            global.visibility.code(),
            thread_local(global),
            global.unnamed_addr.map_or(0, |it| it.code()),
            variable.externally_initialized.into(),
            global.dll_storage.map_or(0, |it| it.code()),
            number_in(&self.comdats, global.comdat),
            self.writer.attributes.of_global(id).into(),
        ]);
        self.push_preemption(global);
        self.push_partition(global);
        let sanitizers = variable.sanitizers.iter().fold(0, |bits, it| bits | 1 << it.bit());
        self.push_in(Sanitizer::NoSanitizeAddress.releases(), sanitizers);
        let model = variable.code_model.map(|name| &module[name]);
        let model = CODE_MODELS.iter().position(|name| Some(name.as_bytes()) == model);
        self.push_in(Keyword::CodeModel.releases(), model.map_or(0, |index| index as u64 + 1));
        if self.stream.operands()[PLAIN_LENGTH..].iter().all(|&operand| operand == 0) {
            self.stream.operands().truncate(PLAIN_LENGTH);
        }
        self.stream.finish(ModuleCode::Variable);
    }

    /// `[convention, is declaration, linkage, attributes, align, section, visibility, gc,
    /// unnamed_addr, prologue, DLL storage, comdat, prefix, personality, dso_local, address space,
    /// partition, prefalign]`
    fn function(&mut self, id: GlobalId, function: &Function) {
        let global = &self.module[id];
        let align = self.module.alignment_in(global.attributes).or(global.align);
        self.stream.push_all([
            function.convention.number().into(),
            global.is_declaration().into(),
            global.linkage.code(),
            self.writer.attributes.of_global(id).into(),
            alignment(align),
            number_in(&self.sections, global.section),
            global.visibility.code(),
            number_in(&self.collectors, function.gc),
            global.unnamed_addr.map_or(0, |it| it.code()),
            self.optional_value(function.prologue),
            global.dll_storage.map_or(0, |it| it.code()),
            number_in(&self.comdats, global.comdat),
            self.optional_value(function.prefix),
            self.optional_value(function.personality),
        ]);
        self.push_preemption(global);
        self.push_in(Construct::FunctionAddressSpace.releases(), self.space(global));
        self.push_partition(global);
        self.push_in(Keyword::Prefalign.releases(), alignment(function.preferred_align));
        self.stream.finish(ModuleCode::Function);
    }

    /// `[address space, target, linkage, visibility, DLL storage, thread-local, unnamed_addr,
    /// dso_local, partition]`. An ifunc lacks the three after its visibility.
    fn alias(&mut self, global: &Global, alias: &Alias, code: ModuleCode) {
        self.stream.push_all([
            self.space(global),
            self.writer.values.number(alias.target).into(),
            global.linkage.code(),
            global.visibility.code(),
        ]);
        if code == ModuleCode::Alias {
            self.stream.push_all([
                global.dll_storage.map_or(0, |it| it.code()),
                thread_local(global),
                global.unnamed_addr.map_or(0, |it| it.code()),
            ]);
        }
        self.push_preemption(global);
        self.push_partition(global);
        self.stream.finish(code);
    }

    /// `[offset, length]` in the table of strings.
    fn push_string(&mut self, string: Option<Symbol>) {
        let Some(string) = string else { return self.stream.push_all([0_u8; 2]) };
        let text = &self.module[string];
        let offset = *self.offsets.entry(string).or_insert_with(|| {
            self.strings.extend_from_slice(text);
            self.strings.len() - text.len()
        });
        self.stream.push_size(offset);
        self.stream.push_size(text.len());
    }

    /// Adds an operand that only the records of `releases` have.
    fn push_in(&mut self, releases: Releases, operand: u64) {
        if self.writer.is_in(releases) {
            self.stream.push(operand);
        }
    }

    /// A reader marks by itself what the linkage or the visibility implies.
    fn push_preemption(&mut self, global: &Global) {
        let is_local = global.preemption == Some(Preemption::DsoLocal);
        self.push_in(Preemption::DsoLocal.releases(), is_local.into());
    }

    fn push_partition(&mut self, global: &Global) {
        if self.writer.is_in(Keyword::Partition.releases()) {
            self.push_string(global.partition);
        }
    }

    fn space(&self, global: &Global) -> u64 {
        self.module.address_space(global.ty()).unwrap_or(0).into()
    }

    /// One more than the number of `value`; 0 for none.
    fn optional_value(&self, value: Option<Value>) -> u64 {
        value.map_or(0, |value| u64::from(self.writer.values.number(value)) + 1)
    }
}

/// One more than the index of `name`; 0 for none.
fn number_in(table: &IndexMap<Symbol, ()>, name: Option<Symbol>) -> u64 {
    name.and_then(|name| table.get_index_of(&name)).map_or(0, |index| index as u64 + 1)
}

fn thread_local(global: &Global) -> u64 {
    global
        .thread_local
        .map_or(0, |ThreadLocal(model)| model.map_or(GENERAL_DYNAMIC, |model| model.code()))
}
