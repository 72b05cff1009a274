//! Finding the modules in a file: bare bitcode, Apple's wrapper, an object file or an archive.

use std::ops::Range;

use object::read::archive::ArchiveFile;
use object::{FileKind, Object, ObjectSection};

use super::bits::Bits;
use super::bitstream::{BlockInfo, Header, RawBlock};
use super::fault::{Fault, Result, require};
use super::format::{MAGIC, WRAPPER_MAGIC};
use super::window::{FileBlock, Window};
use crate::diagnostic::{Source, printable};
use crate::grammar::{BlockCode, IdentificationCode};

/// Where ELF, COFF and Mach-O objects keep bitcode. The first is for fat LTO objects.
const SECTIONS: [&str; 3] = [".llvm.lto", ".llvmbc", "__bitcode"];

/// The members of an `.rlib` that hold no code.
const RUST_METADATA: &[u8] = b"lib.rmeta";

/// Fewer bytes cannot hold a block, so they are padding.
const SMALLEST_BLOCK: usize = 12;

/// One module of a file, not yet decoded.
#[derive(Clone)]
pub(super) struct Unit {
    /// The member of the archive that it is in.
    pub member: Option<String>,
    /// What wrote it. LLVM 3.7 does not say.
    pub producer: Option<String>,
    pub block: FileBlock,
    /// The block with the names of its globals.
    pub strings: Option<FileBlock>,
}

/// The modules found so far, and where the search stands, which says whom to blame for a fault.
pub(super) struct Contents<'s> {
    file: &'s Source,
    pub units: Vec<Unit>,
    pub member: Option<String>,
    pub producer: Option<String>,
}

/// Whether a file that starts so is one of the kinds that hold bitcode.
pub(super) fn is_container(start: &[u8]) -> bool {
    is_bitcode(start) || is_archive(start) || FileKind::parse(start).is_ok()
}

fn is_archive(start: &[u8]) -> bool {
    start.starts_with(&object::archive::MAGIC) || start.starts_with(&object::archive::THIN_MAGIC)
}

fn is_bitcode(start: &[u8]) -> bool {
    start.starts_with(MAGIC) || start.starts_with(WRAPPER_MAGIC)
}

impl<'s> Contents<'s> {
    pub fn new(file: &'s Source) -> Self {
        Self { file, units: Vec::new(), member: None, producer: None }
    }

    /// Finds the modules of the whole file.
    pub fn search(&mut self) -> Result {
        let whole = 0..self.file.len();
        if is_bitcode(&self.file.read(0..MAGIC.len()).map_err(Fault::new)?) {
            return self.add_bitcode(whole);
        }
        let bytes = &*self.file.read(whole).map_err(Fault::new)?;
        if !is_archive(bytes) {
            return self.add_member(bytes, 0);
        }
        let archive = ArchiveFile::parse(bytes).map_err(Fault::new)?;
        require(!archive.is_thin(), "a thin archive only names its members; give those instead")?;
        for member in archive.members() {
            let member = member.map_err(Fault::new)?;
            if !member.name().starts_with(RUST_METADATA) {
                self.member = Some(printable(member.name()));
                self.producer = None;
                let (start, _) = member.file_range();
                self.add_member(member.data(bytes).map_err(Fault::new)?, start as usize)?;
            }
        }
        Ok(())
    }

    /// Adds the `bytes` that stand at `start` in the file.
    fn add_member(&mut self, bytes: &[u8], start: usize) -> Result {
        if is_bitcode(bytes) {
            return self.add_bitcode(start..start + bytes.len());
        }
        let is_universal =
            matches!(FileKind::parse(bytes), Ok(FileKind::MachOFat32 | FileKind::MachOFat64));
        require(
            !is_universal,
            "it is a universal file; take one architecture out with `lipo -thin`",
        )?;
        let object = object::File::parse(bytes).map_err(|error| {
            Fault::new(format_args!("it is neither bitcode nor a sound object or archive: {error}"))
        })?;
        let section = SECTIONS.iter().find_map(|name| object.section_by_name(name));
        let (offset, size) = section.and_then(|section| section.file_range()).unwrap_or_default();
        // `-fembed-bitcode=marker` leaves a section of one byte.
        require(size > 1, "the object holds no bitcode")?;
        let embedded = part(start..start + bytes.len(), offset, size);
        self.add_bitcode(embedded.ok_or_else(|| Fault::new("its bitcode lies outside it"))?)
    }

    fn add_bitcode(&mut self, range: Range<usize>) -> Result {
        let mut window = Window::new(self.file);
        let Range { start, end } = unwrapped(&mut window, range)?;
        let magic = window.get(start..end.min(start + MAGIC.len()))?;
        require(magic == MAGIC, "it does not start as bitcode does")?;
        let first = self.units.len();
        let mut first_without_strings = first;
        let mut position = start;
        while end - position >= SMALLEST_BLOCK {
            // A linker joins the sections of its inputs, with padding between them.
            let next = window.get(position..position + SMALLEST_BLOCK)?;
            let padding = next.iter().take_while(|&&byte| byte == 0).count();
            if padding > 0 || next.starts_with(MAGIC) {
                position += if padding > 0 { padding } else { MAGIC.len() };
                continue;
            }
            let mut bits = Bits::new(next);
            let header = Header::outermost(&mut bits)?;
            let header = header.ok_or_else(|| Fault::new("something stands outside its blocks"))?;
            let block = FileBlock::new(header, position + bits.position() / 8, end)?;
            position = block.end();
            match header.code()? {
                BlockCode::Identification => self.identify(&window.block(&block)?)?,
                BlockCode::Module => self.units.push(Unit {
                    member: self.member.clone(),
                    producer: self.producer.clone(),
                    block,
                    strings: None,
                }),
                BlockCode::Strings => {
                    for unit in &mut self.units[first_without_strings..] {
                        unit.strings = Some(block);
                    }
                    first_without_strings = self.units.len();
                }
                BlockCode::Symbols => {}
                _ => return Err(Fault::unknown("outermost block", header.id)),
            }
        }
        require(self.units.len() > first, "it ends before its module")
    }

    fn identify(&mut self, block: &RawBlock) -> Result {
        for mut record in block.decode(&BlockInfo::default())?.records() {
            match IdentificationCode::from_code(record.code) {
                Some(IdentificationCode::Producer) => {
                    self.producer = Some(printable(&record.text()?));
                }
                Some(IdentificationCode::Epoch) => {
                    require(record.number()? == 0, "it is of a later epoch of the format")?;
                }
                None => return Err(Fault::unknown("identification record", record.code)),
            }
        }
        Ok(())
    }
}

/// The bitcode inside Apple's wrapper, whose third and fourth words are its offset and its size.
fn unwrapped(window: &mut Window, range: Range<usize>) -> Result<Range<usize>> {
    const WRAPPER_SIZE: usize = 16;
    let start = window.get(range.start..range.end.min(range.start + WRAPPER_SIZE))?;
    if !start.starts_with(WRAPPER_MAGIC) {
        return Ok(range);
    }
    let inner = match *start.as_chunks().0 {
        [_, _, offset, size] => {
            part(range, u32::from_le_bytes(offset).into(), u32::from_le_bytes(size).into())
        }
        _ => None,
    };
    inner.ok_or_else(|| Fault::new("its wrapper is damaged"))
}

/// The `size` bytes that start `offset` bytes into `whole`, if it has them.
fn part(whole: Range<usize>, offset: u64, size: u64) -> Option<Range<usize>> {
    let end = offset.checked_add(size)?;
    (end <= whole.len() as u64).then(|| whole.start + offset as usize..whole.start + end as usize)
}
