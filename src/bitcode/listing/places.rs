//! The locations of a module from bitcode count its statements. Only when a message is shown is the
//! module printed, and the statements of that text counted in the same way.

use bstr::ByteSlice;

use crate::ir::{Body, Item, Location, Module};

/// Gives each item of the layout its location, with room for its code, and returns the next one.
pub(super) fn place_items(module: &mut Module) -> Location {
    let mut count = 0;
    for index in 0..module.presentation.layout.len() {
        let item = module.presentation.layout[index];
        let location = match item {
            Item::SourceFilename => module.source_filename.as_mut().map(|it| &mut it.location),
            Item::DataLayout => module.data_layout.as_mut().map(|it| &mut it.location),
            Item::Triple => module.triple.as_mut().map(|it| &mut it.location),
            Item::Assembly(index) => Some(&mut module.assembly[index as usize].location),
            Item::Type(name) => module.type_definitions.get_mut(&name).map(|it| &mut it.location),
            Item::Comdat(name) => module.comdats.get_mut(&name).map(|it| &mut it.location),
            Item::Global(global) => Some(&mut module[global].location),
            Item::AttributeGroup(number) => {
                module.attribute_groups.get_mut(&number).map(|it| &mut it.location)
            }
            Item::NamedMetadata(name) => {
                module.named_metadata.get_mut(&name).map(|it| &mut it.location)
            }
            _ => None,
        };
        let Some(location) = location else { continue };
        *location = Location(count);
        count += 1;
        if let Item::Global(global) = item
            && let Some(function) = module[global].function()
        {
            let (insts, _) = function.body.id_bounds();
            count += insts as u32;
        }
    }
    Location(count)
}

/// Places the code that follows the header of a function.
pub(super) fn place_code(body: &mut Body, header: Location) {
    let mut count = header.0;
    let mut next_block = body.entry();
    while let Some(block) = next_block {
        body[block].location = Location(count + 1);
        body.for_each_inst_mut(block, |inst| {
            count += 1;
            inst.location = Location(count);
        });
        next_block = body.next_block(block);
    }
}

/// Where each statement starts in the printed `text`.
pub(in crate::bitcode) fn statement_offsets(text: &[u8]) -> Vec<usize> {
    let mut offsets = Vec::new();
    let mut start = 0;
    let mut is_in_function = false;
    for line in text.lines_with_terminator() {
        let code = line.trim_ascii_start();
        let indent = line.len() - code.len();
        // Labels have no indent, and the further lines of an instruction have more than two blanks.
        let is_statement = match code.first() {
            None | Some(b';' | b']') => false,
            Some(b'#') => true,
            // A block of assembly has a heading, and then a statement for each string.
            Some(b'm') if code.starts_with(b"module asm") => code.starts_with(b"module asm \""),
            Some(_) => !is_in_function || indent == 2,
        };
        if is_statement {
            offsets.push(start + indent);
        }
        is_in_function = line.starts_with(b"define ") || is_in_function && !line.starts_with(b"}");
        start += line.len();
    }
    offsets
}
