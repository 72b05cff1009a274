//! Builds the graph of one module from its records.
//!
//! 1. [`Reader::open`] reads everything but the code of the functions and the contents of the nodes,
//!    each table after those that it refers to, whatever their order in the file.
//! 2. [`Reader::read_code`] reads the nodes on one thread, and meanwhile the functions that are
//!    wanted on all ([`shares`]).
//! 3. [`Reader::finish`] drops the others.
//!
//! The reader checks what it needs to build a graph that can be printed. All other rules are the
//! verifier's.

mod attributes;
mod backlog;
mod calls;
mod constants;
mod debug_info;
mod debug_words;
mod function;
mod globals;
mod instructions;
mod metadata;
mod operands;
mod operations;
mod shares;
mod state;
mod types;

use self::attributes::Groups;
use self::globals::Names;
use self::metadata::EmptyNodes;
use self::state::{Builder, Definition};
use super::bitstream::{Block, BlockInfo};
use super::container::Unit;
use super::fault::{Result, known, require};
use super::format::WITH_STRING_TABLE;
use super::window::{FileBlock, Window};
use crate::diagnostic::Source;
use crate::grammar::{BlockCode, Construct, Listing, ModuleCode, Release, TypeCode};
use crate::ir::{BlockId, GlobalId, Module, Pointers, Scope};
use crate::parallel::Workload;

/// A module of which the code of some functions may still be unread.
pub(super) struct Reader<'a> {
    file: &'a Source,
    builder: Builder,
    info: BlockInfo,
    empty_nodes: Vec<EmptyNodes>,
    /// The functions whose code has not been read, in the order of their ids.
    unread: Vec<Definition>,
}

impl<'a> Reader<'a> {
    /// Without a `release`, the module gets a spelling that many releases read.
    pub fn open(file: &'a Source, unit: &Unit, release: Option<Release>) -> Result<Self> {
        let outline = Outline::of(file, unit)?;
        let types = outline.only(BlockCode::Types)?;
        let has_type = |code| types.records().any(|it| TypeCode::from_code(it.code) == Some(code));
        let opaque = Construct::OpaquePointers.releases();
        let release = release.unwrap_or_else(|| match outline.version {
            _ if has_type(TypeCode::Pointer) => opaque.first,
            _ if unit.producer.is_none() => Release::OLDEST,
            WITH_STRING_TABLE => opaque.first.previous().unwrap_or(Release::OLDEST),
            _ => Construct::AliasWithType.releases().first,
        });
        let is_opaque = has_type(TypeCode::Pointer)
            || opaque.contains(release) && !has_type(TypeCode::TypedPointer);
        let mut module = Module::new(if is_opaque { Pointers::Opaque } else { Pointers::Typed });
        module.release = Some(release);

        let mut builder = Builder::new(module, release);
        let (unread, metadata) = outline
            .metadata_workload()
            .join(|| builder.all_but_metadata(unit, &types, &outline), || outline.metadata());
        let unread = unread?;
        let blocks = metadata?.into_iter().map(|block| builder.module_metadata(block));
        let empty_nodes = blocks.collect::<Result<_>>()?;
        builder.locations.first_local_node = Some(builder.next_node());
        Ok(Self { file, builder, info: outline.info, empty_nodes, unread })
    }

    /// The module so far, in which an unread function is declared as a variable. Its nodes are empty
    /// until [`read_code`](Self::read_code) has run.
    pub fn module(&self) -> &Module {
        &self.builder.module
    }

    /// Reads the code of those functions that are wanted and not yet read, and returns them.
    pub fn read_code(&mut self, is_wanted: impl Fn(GlobalId) -> bool) -> Result<Vec<GlobalId>> {
        let wanted: Vec<_> = self.unread.extract_if(.., |it| is_wanted(it.id)).collect();
        let empty_nodes = std::mem::take(&mut self.empty_nodes);
        self.builder.nodes_and_functions(empty_nodes, &wanted, self.file, &self.info)?;
        Ok(wanted.iter().map(|function| function.id).collect())
    }

    /// The module, without the functions whose code was never wanted. Nothing may refer to those.
    pub fn finish(self) -> Result<Module> {
        let Builder { mut module, block_addresses, .. } = self.builder;
        for function in self.unread {
            module.detach_global(function.id);
        }
        for (function, block) in block_addresses {
            let body = module[function].function().map(|function| function.body());
            let exists = body.is_some_and(|body| body.has_block(BlockId::from_index(block)));
            require(exists, "a `blockaddress` names no block")?;
        }
        Ok(module)
    }
}

impl Builder {
    /// Reads the types, the globals and the constants, and returns the functions that have code.
    fn all_but_metadata(
        &mut self,
        unit: &Unit,
        types: &Block,
        outline: &Outline,
    ) -> Result<Vec<Definition>> {
        let strings = unit.strings.map_or(Ok(Block::default()), |block| outline.decode(&block))?;
        let strings = strings.first_blob();
        self.allow_copies_for(unit.block.header.length + strings.len());
        self.types(types)?;
        self.small_tables(outline)?;
        let names = match outline.version {
            WITH_STRING_TABLE => Names::InTable(strings),
            _ => self.global_names(&outline.only(BlockCode::ValueNames)?)?,
        };
        let globals = self.globals(&outline.own, names)?;
        for block in outline.places(BlockCode::Constants) {
            self.constants(&outline.decode(block)?)?;
        }
        self.complete_globals(globals, outline.places(BlockCode::Function))
    }

    /// The attributes, the tags of bundles and the synchronisation scopes.
    fn small_tables(&mut self, outline: &Outline) -> Result {
        let mut groups = Groups::default();
        self.attribute_groups(&outline.only(BlockCode::AttributeGroups)?, &mut groups)?;
        self.attribute_lists(&outline.only(BlockCode::AttributeLists)?, &groups)?;
        for mut record in outline.only(BlockCode::BundleTags)?.records() {
            let tag = self.symbol(&mut record)?;
            self.tables.bundle_tags.push(tag);
        }
        for mut record in outline.only(BlockCode::SyncScopes)?.records() {
            let name = self.symbol(&mut record)?;
            self.tables.scopes.push(Scope::named(name));
        }
        if self.tables.scopes.is_empty() {
            let single_thread = if self.is_in(Listing::NamedScope.releases()) {
                Scope::named(self.module.symbol(Scope::SINGLE_THREAD_NAME))
            } else {
                Scope::SINGLE_THREAD_KEYWORD
            };
            self.tables.scopes = vec![single_thread, Scope::SYSTEM];
        }
        Ok(())
    }
}

/// The records of the module's own block, with the blocks within it not yet decoded.
struct Outline<'a> {
    file: &'a Source,
    own: Block,
    blocks: Vec<FileBlock>,
    info: BlockInfo,
    version: u64,
}

impl<'a> Outline<'a> {
    fn of(file: &'a Source, unit: &Unit) -> Result<Self> {
        let mut window = Window::new(file);
        let (own, blocks) = window.outline(&unit.block)?;
        let mut info = BlockInfo::default();
        for block in &blocks {
            if block.header.code()? == BlockCode::BlockInfo {
                info.read(&window.block(block)?)?;
            }
        }
        let is_version = |code| ModuleCode::from_code(code) == Some(ModuleCode::Version);
        let version = own.records().find(|it| is_version(it.code)).map_or(0, |mut it| it.or_zero());
        known("version of the format", version, |it| {
            (1..=WITH_STRING_TABLE).contains(&it).then_some(())
        })?;
        Ok(Self { file, own, blocks, info, version })
    }

    fn places(&self, code: BlockCode) -> impl Iterator<Item = &FileBlock> {
        self.blocks.iter().filter(move |block| block.header.is(code))
    }

    fn decode(&self, block: &FileBlock) -> Result<Block> {
        block.decode(self.file, &self.info)
    }

    /// The block of a kind that a module has at most one of; an empty one if it has none.
    fn only(&self, code: BlockCode) -> Result<Block> {
        let mut blocks = self.places(code);
        let Some(block) = blocks.next() else { return Ok(Block::default()) };
        require(blocks.next().is_none(), "a table is there twice")?;
        self.decode(block)
    }

    /// The blocks with the kinds of attachments, and then those with the nodes.
    fn metadata(&self) -> Result<Vec<Block>> {
        let blocks = self.places(BlockCode::MetadataKinds).chain(self.places(BlockCode::Metadata));
        blocks.map(|block| self.decode(block)).collect()
    }

    fn metadata_workload(&self) -> Workload {
        /// A short record has about so many.
        const BYTES_PER_RECORD: usize = 4;
        let bytes: usize = self.places(BlockCode::Metadata).map(|it| it.header.length).sum();
        Workload::of(bytes / BYTES_PER_RECORD)
    }
}
