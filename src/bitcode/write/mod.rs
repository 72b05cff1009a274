//! Encodes a module that one release can hold, as that release does. It converts nothing, and
//! only spells out what the text implies, such as an alignment.
//!
//! 1. [`uses`] finds, on all cores, what the functions use of the module's tables.
//! 2. [`state`] numbers the types, attributes, constants and metadata.
//! 3. The functions, the module's nodes and its other tables are encoded on all cores.
//! 4. The file is left in pieces, since joining them would cost as much memory again.
//!
//! A file has no table of symbols. LLVM's tools make their own from the module, as they do for
//! the file of any release but theirs.

mod abbreviations;
mod alignments;
mod attributes;
mod bits;
mod bitstream;
mod calls;
mod constants;
mod debug_info;
mod fields;
mod function;
mod globals;
mod instructions;
mod metadata;
mod nodes;
mod numbers;
mod operands;
mod operations;
mod refusals;
mod state;
mod types;
mod uses;
mod values;

use self::abbreviations::{Abbreviations, STRINGS_BLOB};
use self::bits::Bits;
use self::bitstream::{OpenBlock, Stream};
use self::nodes::MODULE;
use self::operands::Locals;
use self::state::Writer;
use super::format::{MAGIC, WITH_STRING_TABLE, WRAPPER_MAGIC};
use crate::diagnostic::Diagnostics;
use crate::grammar::{BlockCode, IdentificationCode, ModuleCode, NameCode, Release};
use crate::ir::{GlobalId, Module, Scope};
use crate::triple::{ObjectFormat, Triple};

/// The code of the records that name a bundle's tag or a synchronisation scope.
const NAME: u64 = 1;

/// The blocks of some functions, with the word at which each starts among them.
struct Functions {
    bits: Bits,
    starts: Vec<(GlobalId, usize)>,
}

/// The file up to the blocks of the functions.
struct Head<'a> {
    stream: Stream<'a>,
    module_block: OpenBlock<'a>,
    /// The position of the word that is to say where the table of functions starts.
    names_offset: usize,
    /// The names of the globals, which end the file.
    strings: Vec<u8>,
}

/// The pieces of the file for a valid `module` that holds only what `release` writes.
pub(super) fn encode(module: &Module, release: Release) -> Result<Vec<Vec<u8>>, Diagnostics> {
    let globals: Vec<_> = module.globals().collect();
    let runs = shares_of_work(module, &globals);
    let writer = Writer::new(module, release, &runs)?;
    let abbreviations = Abbreviations::new(writer.types.len());
    let all_before_code = || {
        let (mut head, nodes) = writer
            .workload
            .join(|| writer.head(&abbreviations), || writer.all_nodes(&abbreviations));
        writer.module_metadata(&mut head.stream, nodes);
        writer.tags_and_scopes(&mut head.stream);
        head
    };
    let (head, functions) =
        writer.workload.join(all_before_code, || writer.all_functions(&abbreviations, &runs));
    let pieces = writer.pieces(head, functions);
    let triple = Triple::of(module);
    Ok(if triple.object_format() == ObjectFormat::MachO { wrapped(pieces, triple) } else { pieces })
}

/// Cuts `globals` into runs with about as much code each.
fn shares_of_work<'g>(module: &Module, globals: &'g [GlobalId]) -> Vec<&'g [GlobalId]> {
    /// Each run has tables of its own, so there should not be many.
    const MOST_RUNS: usize = 64;
    const FEWEST_INSTRUCTIONS: usize = 1 << 14;
    let size =
        |&global: &GlobalId| module[global].function().map_or(0, |it| it.body().id_bounds().0);
    let share = FEWEST_INSTRUCTIONS.max(globals.iter().map(size).sum::<usize>() / MOST_RUNS);
    let mut filled = 0;
    let ends_run = |global: &GlobalId| {
        filled = if filled >= share { 0 } else { filled } + size(global);
        filled >= share
    };
    globals.split_inclusive(ends_run).collect()
}

impl Writer<'_> {
    fn all_functions(&self, abbreviations: &Abbreviations, runs: &[&[GlobalId]]) -> Vec<Functions> {
        let module = self.module;
        let users = self.block_address_users();
        let mut metadata = self.nodes.blocks[MODULE as usize + 1..].iter();
        let mut with_metadata = |run: &[GlobalId]| {
            let defined = run.iter().copied().filter(|&it| module[it].is_function_definition());
            Vec::from_iter(defined.zip(&mut metadata))
        };
        let jobs: Vec<_> = runs.iter().map(|run| with_metadata(run)).collect();
        self.workload.map(jobs, |functions| {
            let mut stream = Stream::within(abbreviations, BlockCode::Module);
            let mut locals = Locals::new(self);
            let mut starts = Vec::new();
            for (function, metadata) in functions {
                starts.push((function, stream.bits.words()));
                let users = users.get(&function).map_or(&[][..], Vec::as_slice);
                self.function(&mut stream, &mut locals, function, metadata, users);
            }
            Functions { bits: stream.bits, starts }
        })
    }

    /// The records of the nodes in the module's own block, in parts.
    fn all_nodes(&self, abbreviations: &Abbreviations) -> Vec<Bits> {
        const NODES_IN_PART: usize = 1 << 13;
        let parts: Vec<_> =
            self.nodes.blocks[MODULE as usize].nodes.chunks(NODES_IN_PART).collect();
        self.workload.map(parts, |nodes| {
            let mut stream = Stream::within(abbreviations, BlockCode::Metadata);
            self.metadata_nodes(&mut stream, nodes);
            stream.bits
        })
    }

    fn head<'s>(&self, abbreviations: &'s Abbreviations) -> Head<'s> {
        let mut stream = Stream::new(abbreviations);
        stream.bits.aligned_bytes(MAGIC);
        let block = stream.enter(BlockCode::Identification);
        let producer = format!("LLVM{}.0.0-llwright", self.release);
        stream.finish_with_text(IdentificationCode::Producer, producer.as_bytes());
        stream.record(IdentificationCode::Epoch, &[0]);
        stream.exit(block);

        let module_block = stream.enter(BlockCode::Module);
        stream.record(ModuleCode::Version, &[WITH_STRING_TABLE]);
        stream.block_info();
        self.types.write(self.module, &mut stream);
        self.attributes.write(self.module, self.release, &self.types, &mut stream);
        let strings = self.globals(&mut stream);
        stream.record(ModuleCode::NamesOffset, &[0]);
        let names_offset = stream.bits.position() - 32;
        if self.first_local() as usize > self.globals.len() {
            self.constants(&mut stream, &self.values, |block| {
                self.constants.iter().for_each(|&constant| block.add(constant));
                self.integers.keys().for_each(|&(ty, number)| block.add_integer(ty, number));
            });
        }
        self.metadata_kinds(&mut stream);
        Head { stream, module_block, names_offset, strings }
    }

    fn tags_and_scopes(&self, stream: &mut Stream) {
        let tags = self.bundle_tags.keys().map(|&tag| &self.module[tag]);
        names(stream, BlockCode::BundleTags, tags);
        let scopes = self.scopes.keys().map(|&scope| &self.module[scope]);
        names(
            stream,
            BlockCode::SyncScopes,
            [Scope::SINGLE_THREAD_NAME, b""].into_iter().chain(scopes),
        );
    }

    /// The `head`, the blocks of the `functions`, and the end of the file, which says where each of
    /// those starts, for a reader that loads them on demand.
    fn pieces(&self, head: Head, functions: Vec<Functions>) -> Vec<Vec<u8>> {
        let Head { mut stream, mut module_block, names_offset, strings } = head;
        let head_words = stream.bits.words();
        let table = stream.enter(BlockCode::ValueNames);
        let mut words = head_words;
        for part in &functions {
            for &(function, start) in &part.starts {
                let number = self.values.number(function.into());
                stream.record(NameCode::Function, &[number.into(), (words + start) as u64]);
            }
            words += part.bits.words();
        }
        stream.exit(table);
        stream.bits.patch(names_offset, words);
        module_block.outside_words = words - head_words;
        stream.exit(module_block);
        let block = stream.enter(BlockCode::Strings);
        stream.finish_with_text(STRINGS_BLOB, &strings);
        stream.exit(block);

        let mut start = stream.bits.into_bytes();
        let end = start.split_off(4 * head_words);
        let code = functions.into_iter().map(|part| part.bits.into_bytes());
        [start].into_iter().chain(code).chain([end]).collect()
    }
}

/// Writes a block that only lists names.
fn names<'n>(stream: &mut Stream, code: BlockCode, names: impl Iterator<Item = &'n [u8]>) {
    let block = stream.enter(code);
    names.for_each(|name| stream.finish_with_text(NAME, name));
    stream.exit(block);
}

/// Apple's tools want `[magic, version, offset, size, processor]` in front, and a multiple of 16 bytes.
fn wrapped(mut pieces: Vec<Vec<u8>>, triple: Triple) -> Vec<Vec<u8>> {
    const HEADER_SIZE: u32 = 20;
    const HAS_64_BITS: u32 = 1 << 24;
    let processor = match triple.architecture() {
        "i386" => 7,
        "x86_64" => 7 | HAS_64_BITS,
        "arm" => 12,
        "powerpc" => 18,
        "powerpc64" => 18 | HAS_64_BITS,
        _ => u32::MAX,
    };
    let size: usize = pieces.iter().map(Vec::len).sum();
    let words = [0, HEADER_SIZE, size as u32, processor].map(u32::to_le_bytes);
    pieces.insert(0, [WRAPPER_MAGIC, words.as_flattened()].concat());
    let whole = HEADER_SIZE as usize + size;
    pieces.push(vec![0; whole.next_multiple_of(16) - whole]);
    pieces
}
