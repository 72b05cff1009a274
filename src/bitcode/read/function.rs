//! The block of a function: its statements, and the blocks within it.

use std::hint::select_unpredictable;

use super::operands::Code;
use super::state::{FunctionHeader, check_name};
use crate::bitcode::abbreviation::Numbers;
use crate::bitcode::bitstream::{Block, BlockInfo, Entry, RawBlock};
use crate::bitcode::fault::{Fault, Result, entry, known, require};
use crate::bitcode::record::Record;
use crate::grammar::{BlockCode, Construct, InstCode, MetadataCode, NameCode, RecordKind};
use crate::ir::{BlockId, Global, Inst, InstId, LocalName, Metadata, NodeId, Op, TypeId, Value};

/// Every block has a terminator, and a record takes at least two bits.
const MOST_BLOCKS_PER_BYTE: u64 = 4;

/// The memory for what is decoded, which one function leaves to the next.
#[derive(Default)]
pub(super) struct Buffers {
    record: Numbers,
    /// For a block within that of the function.
    inner: Block,
}

/// How far the statements of a function have been read.
#[derive(Default)]
struct Progress {
    finished_blocks: u64,
    /// The latest debug location, which the next instruction may repeat.
    location: Option<NodeId>,
}

impl Code<'_> {
    /// Makes `global` the function with this header and code.
    pub fn function(
        &mut self,
        global: &mut Global,
        header: &FunctionHeader,
        raw: &RawBlock,
        info: &BlockInfo,
        Buffers { record, inner }: &mut Buffers,
    ) -> Result {
        let tables = &self.builder.tables;
        let global_values = tables.values.len();
        let global_metadata = tables.metadata.len();
        let global_lists = tables.argument_lists.len();
        self.start(global.value_type(), header, raw.bytes.len())?;

        let mut progress = Progress::default();
        let mut stream = raw.stream(info);
        loop {
            record.truncate(0);
            let Some(entry) = stream.next_entry(record)? else { break };
            match entry {
                Entry::Record(record) => self.statement(record, raw, &mut progress)?,
                Entry::Block(block) if block.header.is(BlockCode::UseLists) => {}
                Entry::Block(block) => {
                    inner.refill(&block, info)?;
                    match block.header.code()? {
                        BlockCode::Constants => self.builder.constants(inner)?,
                        BlockCode::Metadata => self.builder.local_metadata(inner)?,
                        BlockCode::ValueNames => self.names(inner)?,
                        BlockCode::Attachments => self.attachments(global, inner)?,
                        _ => return Err(Fault::unknown("block", block.header.id)),
                    }
                }
            }
        }
        require(progress.finished_blocks == self.block_count.max(1), "a block has no terminator")?;
        require(self.bundles.is_empty(), "an operand bundle is on no call")?;
        self.resolve_awaited()?;
        self.number_locals();
        global.kind = self.builder.function_of(header, self.body.drain())?;

        let tables = &mut self.builder.tables;
        tables.values.truncate(global_values);
        tables.metadata.truncate(global_metadata);
        tables.argument_lists.truncate(global_lists);
        Ok(())
    }

    /// Forgets the last function, and takes the parameters of one whose block has so many `bytes`.
    fn start(&mut self, ty: TypeId, header: &FunctionHeader, bytes: usize) -> Result {
        let builder = &mut *self.builder;
        builder.allow_copies_for(bytes);
        // Clearing takes as long as the table is large, so it must not stay large.
        builder.locations.local.clear();
        builder.locations.local.shrink_to(bytes);
        let signature = builder.module.signature(ty);
        self.is_variadic = signature.is_some_and(|(_, _, is_variadic)| is_variadic);
        self.block_count = 0;
        self.insts.clear();
        self.count += 1;
        self.body.edited = false;
        builder.add_params(&mut self.body, header, ty)?;
        let params = self.body.params().map(|param| (param.into(), self.body[param].ty));
        builder.tables.values.extend(params);
        Ok(())
    }

    #[inline(always)]
    fn statement(&mut self, mut record: Record, raw: &RawBlock, progress: &mut Progress) -> Result {
        let record = &mut record;
        self.operands.clear();
        match InstCode::from_code(record.code) {
            Some(InstCode::BlockCount) => self.add_blocks(record.number()?, raw)?,
            Some(InstCode::BlockAddressUsers) => return Ok(()),
            Some(InstCode::Bundle) => self.bundle(record)?,
            Some(code @ (InstCode::Location | InstCode::SameLocation)) => {
                if code == InstCode::Location {
                    progress.location = self.location(record)?;
                }
                let inst = self.last_inst()?;
                self.body[inst].debug_location = progress.location;
            }
            Some(InstCode::SimpleDebugValue) | None => self.debug_record(record)?,
            Some(code) => {
                let inst = self.instruction(code, record)?;
                require(self.bundles.is_empty(), "an operand bundle is on no call")?;
                let block = self.block(progress.finished_blocks)?;
                let id = self.body.add_inst(inst, &self.operands, block, None);
                self.insts.push(id);
                if inst.ty != TypeId::VOID {
                    self.builder.tables.values.push((id.into(), inst.ty));
                }
                progress.finished_blocks += u64::from(inst.op.is_terminator());
            }
        }
        record.finish()
    }

    fn last_inst(&self) -> Result<InstId> {
        self.insts.last().copied().ok_or_else(|| Fault::new("debug info is on nothing"))
    }

    fn add_blocks(&mut self, count: u64, raw: &RawBlock) -> Result {
        let fits = count <= raw.bytes.len() as u64 * MOST_BLOCKS_PER_BYTE;
        require(self.block_count == 0 && fits, "the count of blocks is wrong")?;
        self.block_count = count;
        for _ in 0..count {
            self.body.add_block(LocalName::None, None);
        }
        Ok(())
    }

    fn location(&mut self, record: &mut Record) -> Result<Option<NodeId>> {
        let builder = &mut *self.builder;
        let location = builder.debug_location(record, 0)?;
        if location.scope == Metadata::Null {
            return Ok(None);
        }
        let fresh = builder.next_node();
        let node = builder.locations.find_or_add(location, fresh);
        if node == fresh {
            let contents = builder.location_node(location);
            builder.add_node(contents);
        }
        Ok(Some(node))
    }

    /// `[location, label]` or `[location, variable, expression, value]`, and for an assignment then
    /// `[id, address expression, address]`. It follows the instruction that it stands before.
    fn debug_record(&mut self, record: &mut Record) -> Result {
        let is_simple = InstCode::from_code(record.code).is_some();
        let kind = if is_simple {
            RecordKind::DbgValue
        } else {
            known("instruction record", record.code, RecordKind::from_code)?
        };
        let mut inst = Inst::new(Op::DebugRecord(kind), TypeId::VOID);
        inst.debug_location = Some(self.builder.node(record.number()?)?);
        // For each operand of the text, where it stands in the record.
        let order: &[usize] = match kind {
            _ if is_simple => &[0, 1],
            RecordKind::DbgLabel => &[0],
            RecordKind::DbgAssign => &[2, 0, 1, 3, 5, 4],
            _ => &[2, 0, 1],
        };
        let indices = record.take(order.len() as u64)?;
        if is_simple {
            let ty = self.push_typed(record)?;
            require(ty != TypeId::METADATA, "metadata stands where only a value may")?;
            self.operands[0] = self.body.wrap(Metadata::Value(self.operands[0]));
        }
        for &position in order {
            let holds_value = matches!(position, 2 | 5);
            let operand = if holds_value {
                self.metadata(indices[position])?
            } else {
                self.body.wrap(Metadata::Node(self.builder.node(indices[position])?))
            };
            self.operands.push(operand);
        }
        self.add_before_last(inst)
    }

    /// Adds a debug record before the latest instruction. If nothing names that one yet, the two
    /// swap their ids, so that the body needs no links.
    fn add_before_last(&mut self, record: Inst) -> Result {
        let last = self.last_inst()?;
        let body = &mut self.body;
        let block = body.block_of(last).expect("no instruction has been removed");
        let mut wrappers = self.operands.iter().filter_map(|operand| operand.as_metadata());
        let is_named = wrappers.any(|it| body.wrapped_values(it).contains(&last.into()));
        let result = self.builder.tables.values.last_mut().filter(|it| it.0 == last.into());
        // Only in a damaged file can a bundle or a constant stand between the two.
        let is_apart =
            !self.bundles.is_empty() || result.is_none() && body[last].ty != TypeId::VOID;
        if is_named || is_apart || !body.has_rising_ids() {
            body.add_inst(record, &self.operands, block, Some(last));
            return Ok(());
        }
        let moved = body.add_inst(record, &self.operands, block, None);
        body.swap_insts(last, moved);
        self.insts.pop();
        self.insts.push(moved);
        if let Some(result) = result {
            result.0 = moved.into();
        }
        Ok(())
    }

    /// `[value or block, character...]`
    fn names(&mut self, block: &Block) -> Result {
        for mut record in block.records() {
            let number = record.number()?;
            let name = self.builder.symbol(&mut record)?;
            check_name(&self.builder.module[name])?;
            if std::mem::replace(&mut self.latest_holders[name], self.count) == self.count {
                // The printer then gives one of the two a suffix, as LLVM does.
                self.body.mark_edited();
            }
            let name = LocalName::Text(name);
            if known("name record", record.code, NameCode::from_code)? == NameCode::Block {
                let block = self.block(number)?;
                self.body[block].name = name;
                continue;
            }
            match entry("value", &self.builder.tables.values, number)?.0 {
                Value::Inst(inst) => self.body[inst].name = name,
                Value::Param(param) => self.body[param].name = name,
                _ => return Err(Fault::new("a constant has a name")),
            }
        }
        Ok(())
    }

    /// `[instruction, (kind, node)...]`, or for the function itself only the pairs.
    fn attachments(&mut self, function: &mut Global, block: &Block) -> Result {
        for mut record in block.records() {
            if MetadataCode::from_code(record.code) != Some(MetadataCode::Attachment) {
                return Err(Fault::unknown("attachment record", record.code));
            }
            if record.len() % 2 == 0 {
                function.attachments = self.builder.attachments(record)?;
            } else {
                let inst = entry("instruction", &self.insts, record.number()?)?;
                self.body[inst].attachments = self.builder.attachments(record)?;
            }
        }
        Ok(())
    }

    /// Numbers what has no name. Old releases write no number on a parameter or a label.
    fn number_locals(&mut self) {
        let spelling = |construct: Construct| {
            let is_written = self.builder.is_in(construct.releases());
            if is_written { LocalName::Number } else { LocalName::Implicit }
        };
        let of_parameter = spelling(Construct::NumberedParameter);
        let of_label = spelling(Construct::NumberedLabel);
        let mut next = 0;
        let mut number = |name: &mut LocalName, has_value: bool, spell: fn(u32) -> LocalName| {
            let takes_number = has_value & !matches!(name, LocalName::Text(_));
            *name = select_unpredictable(takes_number, spell(next), *name);
            next += u32::from(takes_number);
        };
        let body = &mut self.body;
        for param in body.params() {
            number(&mut body[param].name, true, of_parameter);
        }
        for block in (0..self.block_count as usize).map(BlockId::from_index) {
            let spell = if body.entry() == Some(block) { LocalName::Implicit } else { of_label };
            number(&mut body[block].name, true, spell);
            body.for_each_inst_mut(block, |inst| {
                number(&mut inst.name, inst.ty != TypeId::VOID, LocalName::Number);
            });
        }
    }
}
