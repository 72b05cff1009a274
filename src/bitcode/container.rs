//! Finding the modules in a file: bare bitcode, Apple's wrapper, an object file or an archive.

use object::read::archive::ArchiveFile;
use object::{FileKind, Object, ObjectSection};

use super::bits::Bits;
use super::bitstream::{BlockInfo, RawBlock};
use super::fault::{Fault, Result, require};
use super::format::{MAGIC, WRAPPER_MAGIC};
use crate::diagnostic::printable;
use crate::grammar::{BlockCode, IdentificationCode};

/// Where ELF, COFF and Mach-O objects keep bitcode. The first is for fat LTO objects.
const SECTIONS: [&str; 3] = [".llvm.lto", ".llvmbc", "__bitcode"];

/// The members of an `.rlib` that hold no code.
const RUST_METADATA: &[u8] = b"lib.rmeta";

/// Fewer bytes cannot hold a block, so they are padding.
const SMALLEST_BLOCK: usize = 12;

/// One module of a file, not yet decoded.
#[derive(Clone)]
pub(super) struct Unit<'a> {
    /// The member of the archive that it is in.
    pub member: Option<String>,
    /// What wrote it. LLVM 3.7 does not say.
    pub producer: Option<String>,
    pub block: RawBlock<'a>,
    /// The names of its globals.
    pub strings: &'a [u8],
}

/// The modules found so far, and where the search stands, which says whom to blame for a fault.
#[derive(Default)]
pub(super) struct Contents<'a> {
    pub units: Vec<Unit<'a>>,
    pub member: Option<String>,
    pub producer: Option<String>,
}

/// Whether a file that starts so is one of the kinds that hold bitcode.
pub(super) fn is_container(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
        || start.starts_with(WRAPPER_MAGIC)
        || start.starts_with(&object::archive::MAGIC)
        || FileKind::parse(start).is_ok()
}

impl<'a> Contents<'a> {
    pub fn add_file(&mut self, bytes: &'a [u8]) -> Result {
        let Ok(archive) = ArchiveFile::parse(bytes) else { return self.add_member(bytes) };
        require(!archive.is_thin(), "a thin archive only names its members; give those instead")?;
        for member in archive.members() {
            let member = member.map_err(Fault::new)?;
            if !member.name().starts_with(RUST_METADATA) {
                self.member = Some(printable(member.name()));
                self.producer = None;
                self.add_member(member.data(bytes).map_err(Fault::new)?)?;
            }
        }
        Ok(())
    }

    fn add_member(&mut self, bytes: &'a [u8]) -> Result {
        if bytes.starts_with(MAGIC) || bytes.starts_with(WRAPPER_MAGIC) {
            return self.add_bitcode(bytes);
        }
        let object = object::File::parse(bytes).map_err(|error| {
            Fault::new(format_args!("it is neither bitcode nor a sound object or archive: {error}"))
        })?;
        let section = SECTIONS.iter().find_map(|name| object.section_by_name(name));
        let embedded = section.map_or(Ok(&[][..]), |section| section.data()).map_err(Fault::new)?;
        // `-fembed-bitcode=marker` leaves a section of one byte.
        require(embedded.len() > 1, "the object holds no bitcode")?;
        self.add_bitcode(embedded)
    }

    fn add_bitcode(&mut self, bytes: &'a [u8]) -> Result {
        let bytes = unwrapped(bytes).ok_or_else(|| Fault::new("its wrapper is damaged"))?;
        require(bytes.starts_with(MAGIC), "it does not start as bitcode does")?;
        let first = self.units.len();
        let mut first_without_strings = first;
        let mut bits = Bits::new(bytes);
        while bits.rest().len() >= SMALLEST_BLOCK {
            // A linker joins the sections of its inputs, with padding between them.
            let padding = bits.rest().iter().take_while(|&&byte| byte == 0).count();
            let rest = &bits.rest()[padding..];
            if padding > 0 || rest.starts_with(MAGIC) {
                bits = Bits::new(rest.strip_prefix(MAGIC).unwrap_or(rest));
                continue;
            }
            let block = RawBlock::outermost(&mut bits)?;
            let block = block.ok_or_else(|| Fault::new("something stands outside its blocks"))?;
            match block.code()? {
                BlockCode::Identification => self.identify(&block)?,
                BlockCode::Module => self.units.push(Unit {
                    member: self.member.clone(),
                    producer: self.producer.clone(),
                    block,
                    strings: &[],
                }),
                BlockCode::Strings => {
                    let strings = block.decode(&BlockInfo::default())?.first_blob();
                    for unit in &mut self.units[first_without_strings..] {
                        unit.strings = strings;
                    }
                    first_without_strings = self.units.len();
                }
                BlockCode::Symbols => {}
                _ => return Err(Fault::unknown("outermost block", block.id)),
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
fn unwrapped(bytes: &[u8]) -> Option<&[u8]> {
    if !bytes.starts_with(WRAPPER_MAGIC) {
        return Some(bytes);
    }
    let word = |index: usize| Some(u32::from_le_bytes(*bytes.as_chunks().0.get(index)?) as usize);
    bytes.get(word(2)?..)?.get(..word(3)?)
}
