//! Builds the graph of one module from its records.
//!
//! 1. [`Reader::open`] reads everything but the code of the functions, each table after those that
//!    it refers to, whatever their order in the file.
//! 2. [`Reader::read_code`] reads the functions that are wanted, on all cores ([`shares`]).
//! 3. [`Reader::finish`] drops the others.
//!
//! The reader checks what it needs to build a graph that can be printed. All other rules are the
//! verifier's.

mod attributes;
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
use self::state::Builder;
use super::bitstream::{Block, BlockInfo, RawBlock};
use super::container::Unit;
use super::fault::{Fault, Result, known, require};
use super::format::WITH_STRING_TABLE;
use crate::grammar::{BlockCode, Construct, Listing, ModuleCode, Release, TypeCode};
use crate::ir::{BlockId, GlobalId, HashMap, Module, Pointers, Scope};

/// A module of which the code of some functions may still be unread.
pub(super) struct Reader<'a> {
    builder: Builder,
    info: BlockInfo,
    /// The functions whose code has not been read, in the order of their ids.
    unread: Vec<(GlobalId, RawBlock<'a>)>,
}

impl<'a> Reader<'a> {
    /// Without a `release`, the module gets a spelling that many releases read.
    pub fn open(unit: &Unit<'a>, release: Option<Release>) -> Result<Self> {
        let outline = Outline::of(unit)?;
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
        builder.allow_copies_for(unit.block.bytes.len() + unit.strings.len());
        builder.types(&types)?;
        builder.small_tables(&outline)?;
        let names = match outline.version {
            WITH_STRING_TABLE => HashMap::default(),
            _ => builder.global_names(&outline.only(BlockCode::ValueNames)?)?,
        };
        let globals = builder.globals(&outline.own, outline.version, unit.strings, &names)?;
        outline.decoded(BlockCode::Constants).try_for_each(|block| builder.constants(&block?))?;
        globals.iter().try_for_each(|global| builder.initialize(global))?;
        let metadata = [BlockCode::MetadataKinds, BlockCode::Metadata];
        for block in metadata.into_iter().flat_map(|code| outline.decoded(code)) {
            builder.module_metadata(&block?)?;
        }
        builder.locations.first_local_node = Some(builder.next_node());

        let definitions = globals.iter().filter(|global| global.has_code).map(|global| global.id);
        let code = outline.raw(BlockCode::Function);
        require(definitions.clone().count() == code.clone().count(), "a function lacks its code")?;
        let unread = definitions.zip(code.copied()).collect();
        Ok(Self { builder, info: outline.info, unread })
    }

    /// The module so far, in which an unread function is a declaration.
    pub fn module(&self) -> &Module {
        &self.builder.module
    }

    /// Reads the code of those functions that are wanted and not yet read, and returns them.
    pub fn read_code(&mut self, is_wanted: impl Fn(GlobalId) -> bool) -> Result<Vec<GlobalId>> {
        let wanted: Vec<_> = self.unread.extract_if(.., |(id, _)| is_wanted(*id)).collect();
        self.builder.functions(&wanted, &self.info)?;
        Ok(wanted.into_iter().map(|(function, _)| function).collect())
    }

    /// The module, without the functions whose code was never wanted. Nothing may refer to those.
    pub fn finish(self) -> Result<Module> {
        let Builder { mut module, block_addresses, .. } = self.builder;
        for (function, _) in self.unread {
            module.detach_global(function);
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
                Scope::named(self.module.symbol("singlethread"))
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
    own: Block<'a>,
    info: BlockInfo,
    version: u64,
}

impl<'a> Outline<'a> {
    fn of(unit: &Unit<'a>) -> Result<Self> {
        let mut info = BlockInfo::default();
        let own = unit.block.decode(&info)?;
        for block in &own.blocks {
            if block.code()? == BlockCode::BlockInfo {
                info.read(block)?;
            }
        }
        let is_version = |code| ModuleCode::from_code(code) == Some(ModuleCode::Version);
        let version = own.records().find(|it| is_version(it.code)).map_or(0, |mut it| it.or_zero());
        known("version of the format", version, |it| {
            (1..=WITH_STRING_TABLE).contains(&it).then_some(())
        })?;
        Ok(Self { own, info, version })
    }

    fn raw(&self, code: BlockCode) -> impl Iterator<Item = &RawBlock<'a>> + Clone {
        self.own.blocks.iter().filter(move |block| block.is(code))
    }

    fn decoded(&self, code: BlockCode) -> impl Iterator<Item = Result<Block<'a>>> {
        self.raw(code).map(|block| block.decode(&self.info))
    }

    /// The block of a kind that a module has at most one of; an empty one if it has none.
    fn only(&self, code: BlockCode) -> Result<Block<'a>> {
        if self.raw(code).count() > 1 {
            return Err(Fault::new("a table is there twice"));
        }
        self.decoded(code).next().unwrap_or_else(|| Ok(Block::default()))
    }
}
