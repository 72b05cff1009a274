//! The state of a function while it is read, and the ways in which a record names an operand.

use super::state::{Builder, MetadataEntry};
use crate::bitcode::fault::{Fault, Result, entry, known, require};
use crate::bitcode::format::BUNDLED_METADATA;
use crate::bitcode::record::Record;
use crate::ir::{BlockId, Body, Bundle, CallId, HashMap, IdMap, InstId, Metadata, TypeId, Value};

/// A value that is used before its record stands as the instruction with this index plus its
/// number, until the function has been read.
const FIRST_PLACEHOLDER: usize = 1 << 31;

const WRONG_TYPE: &str = "a value is used with another type than it has";

/// Reads one function after another, with the same buffers.
pub(super) struct Code<'b> {
    pub builder: &'b mut Builder,
    pub body: Body,
    /// How many functions have been started.
    pub count: u32,
    /// For each name, the `count` of the latest function in which a local has it.
    pub latest_holders: IdMap<[u8], u32>,
    pub is_variadic: bool,
    pub block_count: u64,
    /// The instructions so far, without the debug records.
    pub insts: Vec<InstId>,
    /// The operands of the instruction being read.
    pub operands: Vec<Value>,
    /// The bundles of the next call, and their operands.
    pub bundles: Vec<Bundle>,
    pub bundle_operands: Vec<Value>,
    /// The values that were used before their records, with the types that they were used as.
    pub awaited: Vec<(u64, TypeId)>,
    /// The description of each call without bundles that has been met.
    pub calls: HashMap<CallHeader, CallId>,
}

/// All that decides the description of a call without bundles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct CallHeader {
    /// The number of its list of attributes.
    pub attributes: u64,
    /// Its calling convention and its kind of tail call, as the record of a `call` packs them.
    pub packed: u64,
    pub function_type: TypeId,
    pub callee_type: TypeId,
    pub arguments: usize,
    pub is_in_variadic: bool,
}

impl<'b> Code<'b> {
    pub fn new(builder: &'b mut Builder) -> Self {
        Self {
            builder,
            body: Body::default(),
            count: 0,
            latest_holders: IdMap::default(),
            is_variadic: false,
            block_count: 0,
            insts: Vec::new(),
            operands: Vec::new(),
            bundles: Vec::new(),
            bundle_operands: Vec::new(),
            awaited: Vec::new(),
            calls: HashMap::default(),
        }
    }

    /// The number of the value that is `distance` before the next one. It wraps at 32 bits.
    #[inline]
    fn before_next(&self, distance: u64) -> u64 {
        (self.builder.tables.values.len() as u32).wrapping_sub(distance as u32).into()
    }

    /// `[distance]`, and the type too if the value comes later. Returns its type.
    #[inline(always)]
    pub fn push_typed(&mut self, record: &mut Record) -> Result<TypeId> {
        let number = self.before_next(record.number()?);
        if let Some(&(value, ty)) = self.builder.tables.values.get(number as usize) {
            self.operands.push(value);
            return Ok(ty);
        }
        let ty = self.builder.ty(record)?;
        self.push_other(number, ty).map(|()| ty)
    }

    /// `[distance]` of a value whose type is known.
    #[inline(always)]
    pub fn push(&mut self, record: &mut Record, ty: TypeId) -> Result {
        self.push_numbered(self.before_next(record.number()?), ty)
    }

    /// Pushes the [`value`](Self::value) with this number.
    #[inline(always)]
    pub fn push_numbered(&mut self, number: u64, ty: TypeId) -> Result {
        let Some(value) = self.earlier_value(number, ty) else {
            return self.push_other(number, ty);
        };
        self.operands.push(value);
        Ok(())
    }

    /// It stands apart so that the usual case need not pass its value through memory.
    #[inline(never)]
    fn push_other(&mut self, number: u64, ty: TypeId) -> Result {
        let value = self.other_value(number, ty)?;
        self.operands.push(value);
        Ok(())
    }

    #[inline]
    pub fn push_block(&mut self, record: &mut Record) -> Result {
        let block = self.block(record.number()?)?;
        self.operands.push(block.into());
        Ok(())
    }

    pub fn push_remaining_blocks(&mut self, record: &mut Record) -> Result {
        while !record.is_empty() {
            self.push_block(record)?;
        }
        Ok(())
    }

    pub fn push_bundled(&mut self, record: &mut Record) -> Result {
        if record.operands.first() == Some(&BUNDLED_METADATA) {
            record.number()?;
            return self.push(record, TypeId::METADATA);
        }
        self.push_typed(record).map(drop)
    }

    #[inline]
    pub fn block(&self, index: u64) -> Result<BlockId> {
        known("block", index, |index| {
            (index < self.block_count).then(|| BlockId::from_index(index as usize))
        })
    }

    /// The value with this number. Metadata has numbers of its own.
    pub fn value(&mut self, number: u64, ty: TypeId) -> Result<Value> {
        self.earlier_value(number, ty).map_or_else(|| self.other_value(number, ty), Ok)
    }

    #[inline(always)]
    fn earlier_value(&self, number: u64, ty: TypeId) -> Option<Value> {
        let &(value, actual) = self.builder.tables.values.get(number as usize)?;
        (actual == ty && ty != TypeId::METADATA).then_some(value)
    }

    /// Metadata, or a value whose record comes later.
    fn other_value(&mut self, number: u64, ty: TypeId) -> Result<Value> {
        if ty == TypeId::METADATA {
            return self.metadata(number);
        }
        require(number >= self.builder.tables.values.len() as u64, WRONG_TYPE)?;
        if number >= FIRST_PLACEHOLDER as u64 / 2 {
            return Err(Fault::unknown("value", number));
        }
        self.awaited.push((number, ty));
        Ok(InstId::from_index(FIRST_PLACEHOLDER + number as usize).into())
    }

    /// The metadata with this index, as an operand.
    pub fn metadata(&mut self, index: u64) -> Result<Value> {
        let metadata = match entry("metadata", &self.builder.tables.metadata, index)? {
            MetadataEntry::Plain(metadata) => metadata,
            MetadataEntry::Local(..) => Metadata::Value(self.wrapped_value(index)?),
            MetadataEntry::ArgumentList(list) => {
                let members = self.builder.tables.argument_lists[list as usize].clone();
                self.builder.note_copies(members.len())?;
                let values = members.into_iter().map(|member| self.wrapped_value(member));
                let values: Vec<_> = values.collect::<Result<_>>()?;
                return Ok(self.body.wrap_list(&values));
            }
        };
        Ok(self.body.wrap(metadata))
    }

    fn wrapped_value(&mut self, index: u64) -> Result<Value> {
        match entry("metadata", &self.builder.tables.metadata, index)? {
            MetadataEntry::Plain(Metadata::Value(value)) => Ok(value),
            MetadataEntry::Local(number, ty) if ty != TypeId::METADATA => {
                self.value(number.into(), ty)
            }
            _ => Err(Fault::new("metadata stands where only a value may")),
        }
    }

    /// Puts the values that were used early in the places of their placeholders.
    pub fn resolve_awaited(&mut self) -> Result {
        if self.awaited.is_empty() {
            return Ok(());
        }
        let values = &self.builder.tables.values;
        for (number, used_as) in self.awaited.drain(..) {
            let (_, ty) = entry("value", values, number)?;
            require(ty == used_as, WRONG_TYPE)?;
        }
        self.body.map_operands(|value| {
            let number = value.index().checked_sub(FIRST_PLACEHOLDER);
            number.and_then(|number| values.get(number)).map_or(value, |&(defined, _)| defined)
        });
        Ok(())
    }
}
