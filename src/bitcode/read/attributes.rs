//! Attributes. Bitcode has a *group* for each parameter, result or function, and *lists* of those.

use super::state::{AttributeList, Builder};
use crate::bitcode::bitstream::Block;
use crate::bitcode::fault::{Fault, Result, known, known_or_none, narrow, require};
use crate::bitcode::format::{
    ASYNC_TABLE, FUNCTION, MEMORY_VERSION_SHIFT, RESULT, SYNC_TABLE, other_memory_position,
};
use crate::bitcode::record::{Record, signed, wide};
use crate::grammar::{
    ALLOCATION_KINDS, ArgumentKind, AttributeCode, AttributeForm, AttributeKind, Capture,
    DenormalMode, Listing, MemoryAccess, MemoryLocation, UnwindTable,
};
use crate::ir::{
    Argument, Attribute, Attributes, Captures, ConstantId, Denormals, HashMap, HashSet, Memory,
    Set, Type, Value, WIDEST_INT,
};

/// The groups by their numbers, each with what it is for: the function, or a position from 0.
pub(super) type Groups = HashMap<u64, (u64, Attributes)>;

impl Builder {
    pub(super) fn attribute_groups(&mut self, block: &Block, groups: &mut Groups) -> Result {
        for mut record in block.records() {
            expect(&record, AttributeCode::Group)?;
            let number = record.number()?;
            let holder = record.number()?;
            let mut attributes = Vec::new();
            while !record.is_empty() {
                attributes.push(self.attribute(&mut record)?);
            }
            groups.insert(number, (holder, self.module.list(&attributes)));
        }
        Ok(())
    }

    pub(super) fn attribute_lists(&mut self, block: &Block, groups: &Groups) -> Result {
        let mut holders = HashSet::default();
        for record in block.records() {
            expect(&record, AttributeCode::List)?;
            let mut list = AttributeList::default();
            holders.clear();
            for &number in record.operands {
                let (holder, attributes) = *known("attribute group", number, |n| groups.get(&n))?;
                require(
                    holders.insert(holder),
                    "a list of attributes has two groups for one place",
                )?;
                match holder {
                    FUNCTION => list.function = attributes,
                    RESULT => list.result = attributes,
                    _ => list.params.push((narrow(holder - 1)?, attributes)),
                }
            }
            self.tables.attribute_lists.push(list);
        }
        Ok(())
    }

    /// The list with this number, of which 0 is empty.
    pub(super) fn attribute_list(&self, number: u64) -> Result<&AttributeList> {
        known("attribute list", number, |index| self.tables.attribute_lists.get(index as usize))
    }

    fn attribute(&mut self, record: &mut Record) -> Result<Attribute> {
        let form = known("form of attribute", record.number()?, AttributeForm::from_code)?;
        if let AttributeForm::Key | AttributeForm::KeyAndValue = form {
            let key = self.module.symbol(record.terminated_text()?);
            let value = match form {
                AttributeForm::Key => Vec::new(),
                _ => record.terminated_text()?,
            };
            let value = (!value.is_empty()).then(|| self.module.symbol(value));
            return Ok(Attribute::String(key, value));
        }
        let kind = known("attribute", record.number()?, AttributeKind::from_code)?;
        let argument = match (form, kind.argument()) {
            (
                AttributeForm::Keyword | AttributeForm::WithoutType,
                ArgumentKind::None
                | ArgumentKind::OptionalType
                | ArgumentKind::OptionalBytes
                | ArgumentKind::UnwindTable,
            ) => Argument::None,
            (AttributeForm::Number, _) => self.numeric_argument(kind, record.number()?)?,
            (AttributeForm::Type, ArgumentKind::Type | ArgumentKind::OptionalType) => {
                Argument::Type(self.ty(record)?)
            }
            (AttributeForm::Range, ArgumentKind::Range) => {
                let width = record.number()?;
                let [start, end] = self.range(record, width)?;
                Argument::Range(start, end)
            }
            (AttributeForm::Ranges, ArgumentKind::Initializes) => {
                let count = record.number()?;
                let width = record.number()?;
                let mut bounds = Vec::new();
                for _ in 0..count {
                    bounds.extend(self.range(record, width)?.map(Value::Constant));
                }
                Argument::Ranges(self.module.list(&bounds))
            }
            _ => return Err(wrong_argument(kind)),
        };
        Ok(Attribute::Keyword(kind, argument))
    }

    fn numeric_argument(&mut self, kind: AttributeKind, number: u64) -> Result<Argument> {
        let high = (number >> 32) as u32;
        let low = number as u32;
        Ok(match kind.argument() {
            ArgumentKind::Align | ArgumentKind::StackAlign if number.is_power_of_two() => {
                Argument::Int(number)
            }
            ArgumentKind::OptionalBytes if number == u64::MAX => Argument::None,
            ArgumentKind::Bytes | ArgumentKind::OptionalBytes if number > 0 => {
                Argument::Int(number)
            }
            ArgumentKind::Denormals if number >> 8 == 0 => Argument::Denormals(denormals(number)?),
            ArgumentKind::AllocSize => Argument::Ints(high, (low != u32::MAX).then_some(low)),
            ArgumentKind::VscaleRange => Argument::Ints(high, Some(low)),
            ArgumentKind::FpClass if high == 0 => Argument::FpClass(low),
            ArgumentKind::UnwindTable if number == SYNC_TABLE => {
                Argument::UnwindTable(UnwindTable::Sync)
            }
            ArgumentKind::UnwindTable if number == ASYNC_TABLE => Argument::None,
            ArgumentKind::AllocKind if number >> ALLOCATION_KINDS.len() == 0 => {
                let words = (0..).zip(ALLOCATION_KINDS).filter(|(bit, _)| number >> bit & 1 != 0);
                let words: Vec<_> = words.map(|(_, word)| word).collect();
                Argument::String(self.module.symbol(words.join(",")))
            }
            ArgumentKind::Memory => Argument::Memory(self.memory_effects(number)?),
            ArgumentKind::Captures if number >> 8 == 0 => Argument::Captures(captures(number)?),
            _ => return Err(wrong_argument(kind)),
        })
    }

    /// Two bits for each location, and the version of that layout in the top byte.
    fn memory_effects(&self, number: u64) -> Result<Memory> {
        const POSITIONS: u64 = 28;
        let other_position = match number >> MEMORY_VERSION_SHIFT {
            version @ ..=2 => other_memory_position(version),
            version => return Err(Fault::unknown("version of `memory`", version)),
        };
        let access = |position: u64| {
            known("access to memory", number >> (2 * position) & 3, MemoryAccess::from_code)
        };
        let other = access(other_position)?;
        let mut accesses = Vec::new();
        for position in (0..POSITIONS).filter(|&position| position != other_position) {
            let access = access(position)?;
            let location = MemoryLocation::from_position(position);
            let is_stated = access != MemoryAccess::None
                || location.is_some_and(|it| self.is_in(it.releases()) && other_position > 2)
                || position < other_position;
            if is_stated && access != other {
                accesses.push((known("kind of memory", position, |_| location)?, access));
            }
        }
        let mut memory = Memory::new(other, accesses);
        let [first, second] = Memory::TARGET_LOCATIONS.map(|location| memory.listed(location));
        memory.joins_target_locations =
            self.is_in(Listing::JointTargetMemory.releases()) && first.is_some() && first == second;
        Ok(memory)
    }

    /// The bounds of a range of integers with this width.
    pub(super) fn range(&mut self, record: &mut Record, width: u64) -> Result<[ConstantId; 2]> {
        require((1..=WIDEST_INT.into()).contains(&width), "a range has an impossible width")?;
        let ty = self.module.intern(Type::Int(width as u32));
        let bounds = if width <= 64 {
            [record.number()?, record.number()?].map(|bound| self.module.int(ty, signed(bound)))
        } else {
            let lengths = record.number()?;
            let words = [record.take(lengths & u64::from(u32::MAX))?, record.take(lengths >> 32)?];
            words.map(|words| self.module.big_int(ty, wide(words)))
        };
        Ok(bounds.map(|bound| bound.as_constant().expect("an integer is a constant")))
    }
}

/// Four bits for what the result captures, and above them four for all other ways.
fn captures(number: u64) -> Result<Captures> {
    let components = |bits: u64| -> Result<Set<Capture>> {
        let address = known_or_none("capture", bits & 0b0011, Capture::from_code)?;
        let provenance = known_or_none("capture", bits & 0b1100, Capture::from_code)?;
        let set: Set<Capture> = address.into_iter().chain(provenance).collect();
        Ok(if set.is_empty() { set.with(Capture::None) } else { set })
    };
    let other = components(number >> 4)?;
    let result = components(number)?;
    Ok(if other == result {
        Captures { other, result: Set::EMPTY }
    } else {
        Captures { other: other.without(Capture::None), result }
    })
}

/// Two bits for each mode, in the order of the text.
fn denormals(number: u64) -> Result<Denormals> {
    let mode = |index: u64| known("mode", number >> (2 * index) & 3, DenormalMode::from_code);
    Ok(Denormals { default: [mode(0)?, mode(1)?], float: [mode(2)?, mode(3)?] })
}

fn expect(record: &Record, wanted: AttributeCode) -> Result {
    let is_wanted = |code| (AttributeCode::from_code(code) == Some(wanted)).then_some(());
    known("attribute record", record.code, is_wanted)
}

fn wrong_argument(kind: AttributeKind) -> Fault {
    Fault::new(format_args!("the attribute `{}` has an unknown argument", kind.name()))
}
