//! The abbreviations of each kind of block. A file defines its own, so one set serves all releases.

use std::ops::BitOr;

use super::bits::{Bits, Pen, Spelling};
use crate::bitcode::format::{
    ARRAY, BLOB, CHAR6, CHARACTER, DEFINE_ABBREVIATION, FIRST_ABBREVIATION, FIXED, VARIABLE,
};
use crate::grammar::{
    BlockCode, ConstantCode, DiKind, IdentificationCode, InstCode, MetadataCode, ModuleCode,
    NameCode, TypeCode,
};

/// The one record of the block of strings.
pub(super) const STRINGS_BLOB: u64 = 1;

/// A record with more operands seldom fits in one word.
const FEW: usize = 4;

/// How the operands of a record with one code are encoded.
pub(super) struct Abbreviation {
    code: u64,
    scalars: Vec<Scalar>,
    pub tail: Tail,
    /// For each scalar, and then for the elements of any array.
    spellings: Vec<Spelling>,
}

#[derive(Clone, Copy)]
pub(super) enum Scalar {
    /// The literal 0.
    Zero,
    Fixed(u8),
    Variable(u8),
    /// It only holds the bytes of a text.
    Char6,
}

#[derive(Clone, Copy)]
pub(super) enum Tail {
    None,
    Array(Scalar),
    Blob,
}

/// The abbreviations of one kind of block.
#[derive(Default)]
pub(super) struct Table {
    /// Those for one code follow each other, the shortest first.
    pub all: Vec<Abbreviation>,
    /// For each code, the range of `all` that it has.
    ranges: Vec<(u8, u8)>,
    /// For each code and each small number of operands, the first of `all` that takes exactly so many.
    by_count: Vec<[Option<u8>; FEW + 1]>,
}

/// The abbreviations of all kinds of blocks.
pub(super) struct Abbreviations([Table; BlockCode::SyncScopes as usize + 1]);

/// The code of each byte that is one of [`CHAR6`], and 64 for any other.
const CHAR6_CODES: [u8; 256] = {
    let mut codes = [64; 256];
    let mut code = 0;
    while code < CHAR6.len() {
        codes[CHAR6[code] as usize] = code as u8;
        code += 1;
    }
    codes
};

impl Abbreviations {
    /// The blocks that a module may have many of. The block-info block defines their abbreviations.
    pub const SHARED: [BlockCode; 4] =
        [BlockCode::Constants, BlockCode::Function, BlockCode::ValueNames, BlockCode::Metadata];

    /// For a module with this many types.
    pub fn new(types: usize) -> Self {
        let ty = Scalar::Fixed(width_for(types as u64));
        let mut tables = Self(Default::default());
        tables.add_module(ty);
        tables.add_constants(ty);
        tables.add_code(ty);
        tables.add_metadata(ty);
        tables
    }

    pub fn of(&self, block: BlockCode) -> &Table {
        &self.0[block as usize]
    }

    fn table(&mut self, block: BlockCode) -> &mut Table {
        &mut self.0[block as usize]
    }

    fn add_module(&mut self, ty: Scalar) {
        use Scalar::{Char6, Fixed, Variable};
        let number = Variable(6);
        self.table(BlockCode::Identification).array(IdentificationCode::Producer, &[], Fixed(7));
        self.table(BlockCode::Strings).add(STRINGS_BLOB, &[], Tail::Blob);

        let module = self.table(BlockCode::Module);
        module.array(ModuleCode::SourceFilename, &[], Fixed(8));
        module.array(ModuleCode::Variable, &[Variable(8), Variable(8), ty], number);
        module.plain(ModuleCode::NamesOffset, &[Fixed(32)]);

        let types = self.table(BlockCode::Types);
        types.plain(TypeCode::TypedPointer, &[ty, Scalar::Zero]);
        types.plain(TypeCode::Array, &[Variable(8), ty]);
        for code in [TypeCode::Function, TypeCode::LiteralStruct, TypeCode::NamedStruct] {
            types.array(code, &[Fixed(1)], ty);
        }
        types.array(TypeCode::Name, &[], Char6);
        types.array(TypeCode::Name, &[], Fixed(8));

        let names = self.table(BlockCode::ValueNames);
        for code in [NameCode::Value, NameCode::Block] {
            for character in [Char6, Fixed(7), Fixed(8)] {
                names.array(code, &[Variable(8)], character);
            }
        }
        names.plain(NameCode::Function, &[Variable(8), Variable(8)]);
    }

    fn add_constants(&mut self, ty: Scalar) {
        use Scalar::{Char6, Fixed, Variable};
        let constants = self.table(BlockCode::Constants);
        constants.plain(ConstantCode::SetType, &[ty]);
        constants.plain(ConstantCode::Null, &[]);
        constants.plain(ConstantCode::Integer, &[Variable(8)]);
        constants.plain(ConstantCode::Cast, &[Fixed(4), ty, Variable(8)]);
        for element in [Fixed(6), Fixed(10), Fixed(14), Fixed(18)] {
            constants.array(ConstantCode::Aggregate, &[], element);
        }
        constants.array(ConstantCode::String, &[], Fixed(8));
        for character in [Char6, Fixed(7), Fixed(8)] {
            constants.array(ConstantCode::TerminatedString, &[], character);
        }
    }

    fn add_code(&mut self, ty: Scalar) {
        use Scalar::{Fixed, Variable, Zero};
        let value = Variable(6);
        let code = self.table(BlockCode::Function);
        code.plain(InstCode::Load, &[value, ty, Variable(4), Fixed(1)]);
        code.plain(InstCode::Store, &[value, value, Variable(4), Fixed(1)]);
        code.array(InstCode::Gep, &[Fixed(3), ty], value);
        code.plain(InstCode::Binary, &[value, value, Fixed(4)]);
        code.plain(InstCode::Binary, &[value, value, Fixed(4), Fixed(8)]);
        code.plain(InstCode::Cast, &[value, ty, Fixed(4)]);
        code.plain(InstCode::Cast, &[value, ty, Fixed(4), Fixed(8)]);
        code.plain(InstCode::Compare, &[value, value, Fixed(6)]);
        code.plain(InstCode::Compare, &[value, value, Fixed(6), Fixed(8)]);
        code.plain(InstCode::Unary, &[value, Fixed(4)]);
        code.plain(InstCode::Unary, &[value, Fixed(4), Fixed(8)]);
        code.plain(InstCode::Ret, &[]);
        code.plain(InstCode::Ret, &[value]);
        code.plain(InstCode::Br, &[value]);
        code.plain(InstCode::Br, &[value, value, value]);
        code.plain(InstCode::Unreachable, &[]);
        code.plain(InstCode::SimpleDebugValue, &[value; 4]);
        code.plain(InstCode::SameLocation, &[]);
        code.plain(InstCode::Location, &[value, value, value, value, Fixed(1)]);
        let atomless = [value, value, value, value, Fixed(1), Zero, Zero];
        code.plain(InstCode::Location, &atomless);
        code.plain(InstCode::Location, &[value, value, value, value, Fixed(1), value, value]);
    }

    fn add_metadata(&mut self, ty: Scalar) {
        use Scalar::{Fixed, Variable};
        let number = Variable(6);
        let metadata = self.table(BlockCode::Metadata);
        metadata.add(MetadataCode::Strings, &[number, number], Tail::Blob);
        metadata.plain(MetadataCode::Value, &[ty, number]);
        metadata.array(MetadataCode::Name, &[], Fixed(8));
        let location = DiKind::DILocation.code().expect("a location has a record");
        let place = [Fixed(1), number, number, number, number];
        metadata.plain(location, &place);
        metadata.plain(location, &[&place[..], &[Fixed(1)]].concat());
        metadata.plain(location, &[&place[..], &[Fixed(1), number, number]].concat());
    }
}

impl Table {
    /// How many bits an id takes in the block.
    pub fn width(&self) -> u8 {
        width_for(FIRST_ABBREVIATION - 1 + self.all.len() as u64)
    }

    /// The abbreviations for `code`, with their ids.
    #[inline(always)]
    pub fn candidates(&self, code: u64) -> impl Iterator<Item = (u64, &Abbreviation)> {
        let (start, end) = self.ranges.get(code as usize).copied().unwrap_or_default();
        (FIRST_ABBREVIATION + u64::from(start)..).zip(&self.all[start.into()..end.into()])
    }

    /// All bits of a record and how many they are, if they are few, as for most instructions. Ids
    /// have this `width`.
    #[inline(always)]
    pub fn packed(&self, width: u8, code: u64, operands: &[u64]) -> Option<(u64, u8)> {
        let index = (*self.by_count.get(code as usize)?.get(operands.len())?)?;
        self.all[usize::from(index)].packed(FIRST_ABBREVIATION + u64::from(index), width, operands)
    }

    fn plain(&mut self, code: impl Into<u64>, scalars: &[Scalar]) {
        self.add(code, scalars, Tail::None);
    }

    fn array(&mut self, code: impl Into<u64>, scalars: &[Scalar], element: Scalar) {
        self.add(code, scalars, Tail::Array(element));
    }

    fn add(&mut self, code: impl Into<u64>, scalars: &[Scalar], tail: Tail) {
        let code = code.into();
        let earlier = self.all.iter().rev().take_while(|other| other.code == code).count();
        self.ranges.resize(self.ranges.len().max(code as usize + 1), (0, 0));
        self.ranges[code as usize] = ((self.all.len() - earlier) as u8, self.all.len() as u8 + 1);
        self.by_count.resize(self.ranges.len(), [None; _]);
        if let (Tail::None, Some(first)) =
            (tail, self.by_count[code as usize].get_mut(scalars.len()))
        {
            first.get_or_insert(self.all.len() as u8);
        }
        let element = if let Tail::Array(element) = &tail { Some(element) } else { None };
        let spellings = scalars.iter().chain(element).map(|scalar| scalar.spelling()).collect();
        self.all.push(Abbreviation { code, scalars: scalars.to_vec(), tail, spellings });
    }
}

impl Abbreviation {
    /// Appends `operands` to the `width` bits of an `id`, if it holds them and the whole record can
    /// be written at once.
    #[inline(always)]
    fn packed(&self, id: u64, mut width: u8, operands: &[u64]) -> Option<(u64, u8)> {
        let mut record = id;
        for (&operand, spelling) in operands.iter().zip(&self.spellings) {
            let (bits, length) = spelling.short(operand)?;
            record |= bits.wrapping_shl(width.into());
            width += length;
        }
        (width <= Pen::WIDEST).then_some((record, width))
    }

    /// Whether it can write a record of these operands.
    #[inline(always)]
    pub fn holds(&self, operands: &[u64]) -> bool {
        let Some((head, tail)) = operands.split_at_checked(self.scalars.len()) else {
            return false;
        };
        let holds_tail = || match self.tail {
            Tail::None => tail.is_empty(),
            Tail::Array(Scalar::Char6) | Tail::Blob => false,
            Tail::Array(_) => all_bits(tail) <= self.spellings[head.len()].largest,
        };
        holds_tail() && self.holds_scalars(head)
    }

    /// Whether it can write a record of the operands `head` and then the bytes of `text`.
    pub fn holds_text(&self, head: &[u64], text: &[u8]) -> bool {
        let holds_tail = || match self.tail {
            Tail::None => text.is_empty(),
            Tail::Array(Scalar::Char6) => text.iter().all(|&byte| char6_code(byte) < 64),
            Tail::Array(_) => all_bits(text) <= self.spellings[head.len()].largest,
            Tail::Blob => true,
        };
        head.len() == self.scalars.len() && self.holds_scalars(head) && holds_tail()
    }

    /// Writes the operands of a record that it [holds](Self::holds).
    #[inline(always)]
    pub fn write(&self, pen: &mut Pen, operands: &[u64]) {
        let (head, tail) = operands.split_at(self.scalars.len());
        self.write_scalars(pen, head);
        if let Some(element) = self.spellings.get(head.len()) {
            pen.number(tail.len() as u64, Spelling::PLAIN);
            tail.iter().for_each(|&number| pen.number(number, element));
        }
    }

    /// Writes the operands of a record that it [holds](Self::holds_text), but not a blob.
    pub fn write_text(&self, pen: &mut Pen, head: &[u64], text: &[u8]) {
        self.write_scalars(pen, head);
        let Tail::Array(element) = self.tail else { return };
        pen.number(text.len() as u64, Spelling::PLAIN);
        match element {
            Scalar::Char6 => pen.characters(text, 6, char6_code),
            Scalar::Fixed(width @ ..=8) => pen.characters(text, width, |byte| byte),
            _ => text.iter().for_each(|&it| pen.number(it.into(), &self.spellings[head.len()])),
        }
    }

    #[inline(always)]
    fn holds_scalars(&self, numbers: &[u64]) -> bool {
        numbers.iter().zip(&self.spellings).all(|(&number, spelling)| number <= spelling.largest)
    }

    #[inline(always)]
    fn write_scalars(&self, pen: &mut Pen, numbers: &[u64]) {
        for (&number, spelling) in numbers.iter().zip(&self.spellings) {
            pen.number(number, spelling);
        }
    }

    /// Writes its definition, in a block whose ids have this width.
    pub fn define(&self, bits: &mut Bits, width: u8) {
        let in_tail = match self.tail {
            Tail::None => 0,
            Tail::Blob => 1,
            Tail::Array(_) => 2,
        };
        bits.fixed(DEFINE_ABBREVIATION, width);
        bits.variable(1 + self.scalars.len() as u64 + in_tail, 5);
        define_literal(bits, self.code);
        for scalar in &self.scalars {
            scalar.define(bits);
        }
        match self.tail {
            Tail::None => {}
            Tail::Blob => define_encoding(bits, BLOB),
            Tail::Array(element) => {
                define_encoding(bits, ARRAY);
                element.define(bits);
            }
        }
    }
}

impl Scalar {
    fn spelling(self) -> Spelling {
        match self {
            Self::Zero => Spelling::fixed(0),
            Self::Fixed(width) => Spelling::fixed(width),
            Self::Variable(width) => Spelling::variable(width),
            Self::Char6 => Spelling::fixed(6),
        }
    }

    fn define(self, bits: &mut Bits) {
        match self {
            Self::Zero => define_literal(bits, 0),
            Self::Fixed(width) => {
                define_encoding(bits, FIXED);
                bits.variable(width.into(), 5);
            }
            Self::Variable(width) => {
                define_encoding(bits, VARIABLE);
                bits.variable(width.into(), 5);
            }
            Self::Char6 => define_encoding(bits, CHARACTER),
        }
    }
}

#[inline(always)]
fn char6_code(byte: u8) -> u8 {
    CHAR6_CODES[usize::from(byte)]
}

/// The bits that any of `numbers` has.
#[inline(always)]
fn all_bits<T: Copy + Default + BitOr<Output = T> + Into<u64>>(numbers: &[T]) -> u64 {
    numbers.iter().fold(T::default(), |all, &number| all | number).into()
}

fn define_literal(bits: &mut Bits, number: u64) {
    bits.fixed(1, 1);
    bits.variable(number, 8);
}

fn define_encoding(bits: &mut Bits, encoding: u64) {
    bits.fixed(0, 1);
    bits.fixed(encoding, 3);
}

/// How many bits the numbers up to `largest` need.
fn width_for(largest: u64) -> u8 {
    largest.max(1).ilog2() as u8 + 1
}
