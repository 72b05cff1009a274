//! Reads the data layout string: specifications joined by `-`, each a letter and `:`-joined numbers.
//!
//! Up to release 19, LLVM ignored whatever followed the last number that it needed, so this does too,
//! unless the specification ends in a `:`.

use std::error::Error;
use std::fmt;
use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till};
use nom::character::complete::{char, one_of, u32 as decimal};
use nom::combinator::{all_consuming, cut, eof, opt, peek};
use nom::error::{ErrorKind, ParseError};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Offset, Parser};

use super::{Alignments, DataLayout, PointerLayout};
use crate::ir::Align;

/// Why a data layout string is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataLayoutError {
    specification: String,
    reason: String,
    range: Range<usize>,
}

impl DataLayoutError {
    /// The bytes of the string that are at fault: one specification, such as `i32:24`.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }
}

impl fmt::Display for DataLayoutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.specification.as_str() {
            "" => write!(f, "invalid data layout: {}", self.reason),
            part => write!(f, "invalid `{part}` in the data layout: {}", self.reason),
        }
    }
}

impl Error for DataLayoutError {}

pub(super) fn data_layout(text: &[u8]) -> Result<DataLayout, DataLayoutError> {
    let mut layout = DataLayout::default();
    if text.is_empty() {
        return Ok(layout);
    }
    for part in text.split(|&byte| byte == b'-') {
        if let Err(nom::Err::Error(fault) | nom::Err::Failure(fault)) =
            specification(part, &mut layout)
        {
            let start = text.offset(part);
            return Err(DataLayoutError {
                specification: part.escape_ascii().to_string(),
                reason: fault.0,
                range: start..start + part.len(),
            });
        }
    }
    Ok(layout)
}

/// The reason for a [`DataLayoutError`]; empty while nom is only trying alternatives.
struct Fault(String);

type Parsed<'a, T> = IResult<&'a [u8], T, Fault>;

impl ParseError<&[u8]> for Fault {
    fn from_error_kind(_: &[u8], _: ErrorKind) -> Self {
        Self(String::new())
    }

    fn append(_: &[u8], _: ErrorKind, other: Self) -> Self {
        other
    }
}

fn fail<T>(reason: impl Into<String>) -> Result<T, nom::Err<Fault>> {
    Err(nom::Err::Failure(Fault(reason.into())))
}

/// Address spaces and the widths of types have 24 bits.
const LIMIT: u32 = 1 << 24;

fn specification(input: &[u8], layout: &mut DataLayout) -> Result<(), nom::Err<Fault>> {
    match input {
        [] => return fail("a `-` must stand between two specifications"),
        [.., b':'] if input != b"m:" => return fail("a number must follow the last `:`"),
        [b'e', ..] => layout.big_endian = false,
        [b'E', ..] => layout.big_endian = true,
        // The alignment of stack objects, which LLVM no longer uses.
        [b's', ..] => {}
        [b'A', rest @ ..] => layout.alloca_space = address_space(rest)?.1,
        [b'G', rest @ ..] => layout.global_space = address_space(rest)?.1,
        [b'P', rest @ ..] => layout.program_space = address_space(rest)?.1,
        [b'S', rest @ ..] => _ = bytes("the stack alignment")(rest)?,
        [b'F', b'i' | b'n', rest @ ..] => _ = power_of_two("the alignment of functions")(rest)?,
        [b'F', ..] => return fail("`F` must be followed by `i` or `n`, and an alignment"),
        [b'm', rest @ ..] => mangling(rest)?,
        [b'n', b'i', rest @ ..] => {
            let spaces = nonzero_numbers(colon("an address space")(rest)?.0, "an address space")?;
            layout.non_integral_spaces.extend(spaces);
        }
        [b'n', rest @ ..] => _ = nonzero_numbers(rest, "a native width")?,
        [b'p', rest @ ..] => pointer(rest, layout)?,
        [b'a', rest @ ..] => layout.aggregates = aggregate(rest)?,
        [b'i', rest @ ..] => layout.integers.extend([primitive(rest)?]),
        [b'f', rest @ ..] => layout.floats.extend([primitive(rest)?]),
        b"ve" => layout.vectors_take_element_alignment = true,
        [b'v', rest @ ..] => layout.vectors.extend([primitive(rest)?]),
        _ => return fail("a specification starts with one of the letters `aefimnpsvAEFGPS`"),
    }
    Ok(())
}

/// `m:e`
fn mangling(input: &[u8]) -> Result<(), nom::Err<Fault>> {
    let parsed: Parsed<_> = all_consuming((char(':'), one_of("aelmowx"))).parse(input);
    parsed.map(drop).or_else(|_| fail("the mangling is `m:` and one of the letters `aelmowx`"))
}

/// `p[e][u][o|z][space][(name)]:size:abi[:preferred[:index]]`
fn pointer(input: &[u8], layout: &mut DataLayout) -> Result<(), nom::Err<Fault>> {
    let (input, flags) = many0(one_of("euoz")).parse(input)?;
    let unnumbered = peek(alt((tag(":"), tag("("), eof))).map(|_| 0);
    let (input, space) = alt((unnumbered, address_space)).parse(input)?;
    let (input, _) = opt(delimited(char('('), is_not("):"), char(')'))).parse(input)?;
    let (input, bits) = field("the size", number).parse(input)?;
    let (input, alignments) = alignments(input, Zero::Refused)?;
    let (_, index_bits) = opt(preceded(char(':'), number("the index width"))).parse(input)?;
    if bits == 0 {
        return fail("the size must not be 0");
    }
    if flags.contains(&'o') && flags.contains(&'z') {
        return fail("null is either all zeros, `z`, or all ones, `o`");
    }
    if flags.contains(&'e') || flags.contains(&'u') {
        if space == 0 {
            return fail("address space 0 takes neither `e` nor `u`");
        }
        layout.non_integral_spaces.push(space);
    }
    let pointer = PointerLayout {
        bits,
        index_bits: index_bits.filter(|&width| width != 0).unwrap_or(bits),
        alignments,
    };
    layout.pointers.insert(space, pointer);
    Ok(())
}

/// `a[0]:abi[:preferred]`
fn aggregate(input: &[u8]) -> Result<Alignments, nom::Err<Fault>> {
    match width(input)? {
        (input, 0) => Ok(alignments(input, Zero::MeansOne)?.1),
        _ => fail("aggregates take no width"),
    }
}

/// `i<width>:abi[:preferred]`, and likewise `f` and `v`.
fn primitive(input: &[u8]) -> Result<(u64, Alignments), nom::Err<Fault>> {
    let (input, bits) = width(input)?;
    Ok((bits.into(), alignments(input, Zero::Refused)?.1))
}

/// `8:16:32`
fn nonzero_numbers(input: &[u8], what: &'static str) -> Result<Vec<u32>, nom::Err<Fault>> {
    let more = many0(preceded(char(':'), number(what)));
    let (rest, (first, mut numbers)) = (number(what), more).parse(input)?;
    numbers.insert(0, first);
    if !rest.is_empty() || numbers.contains(&0) {
        return fail(format!("{what} must be a number above 0"));
    }
    Ok(numbers)
}

/// What an ABI alignment of 0 stands for.
#[derive(PartialEq)]
enum Zero {
    MeansOne,
    Refused,
}

/// `:abi[:preferred]`
fn alignments(input: &[u8], zero: Zero) -> Parsed<'_, Alignments> {
    let (input, abi) = field("the ABI alignment", alignment).parse(input)?;
    if abi.is_none() && zero == Zero::Refused {
        return fail("the ABI alignment must not be 0");
    }
    let preferred = preceded(char(':'), alignment("the preferred alignment"));
    let (input, preferred) = opt(preferred).parse(input)?;
    let byte = Alignments::natural(8).abi;
    let abi = abi.unwrap_or(byte);
    let preferred = preferred.map_or(abi, |stated| stated.unwrap_or(byte));
    if preferred < abi {
        return fail("the preferred alignment is less than the ABI alignment");
    }
    Ok((input, Alignments { abi, preferred }))
}

/// The alignment of a type; `None` for 0.
fn alignment(what: &'static str) -> impl Fn(&[u8]) -> Parsed<'_, Option<Align>> {
    move |input| match power_of_two(what)(input)? {
        (_, 0x10000..) => fail(format!("{what} must be less than 65536 bytes")),
        (input, bytes) => Ok((input, Align::new(bytes.into()))),
    }
}

/// A number of bits that makes 0 bytes or a power of two, in bytes.
fn power_of_two(what: &'static str) -> impl Fn(&[u8]) -> Parsed<'_, u32> {
    move |input| match bytes(what)(input)? {
        (input, bytes) if bytes.count_ones() <= 1 => Ok((input, bytes)),
        _ => fail(format!("{what} must be a power of two")),
    }
}

fn bytes(what: &'static str) -> impl Fn(&[u8]) -> Parsed<'_, u32> {
    move |input| match number(what)(input)? {
        (input, bits) if bits % 8 == 0 => Ok((input, bits / 8)),
        _ => fail(format!("{what} must be a multiple of 8 bits")),
    }
}

fn width(input: &[u8]) -> Parsed<'_, u32> {
    match input {
        [] | [b':', ..] => Ok((input, 0)),
        _ => below_limit("the width", input),
    }
}

fn address_space(input: &[u8]) -> Parsed<'_, u32> {
    below_limit("the address space", input)
}

fn below_limit<'a>(what: &'static str, input: &'a [u8]) -> Parsed<'a, u32> {
    match number(what)(input)? {
        (_, LIMIT..) => fail(format!("{what} must fit in 24 bits")),
        parsed => Ok(parsed),
    }
}

/// A `:`, and what `value` reads.
fn field<'a, P: Parser<&'a [u8], Error = Fault>>(
    what: &'static str,
    value: impl Fn(&'static str) -> P,
) -> impl Parser<&'a [u8], Output = P::Output, Error = Fault> {
    preceded(colon(what), cut(value(what)))
}

fn colon(what: &'static str) -> impl Fn(&[u8]) -> Parsed<'_, char> {
    move |input| {
        let parsed: Parsed<_> = char(':')(input);
        parsed.or_else(|_| fail(format!("expected `:` and {what}")))
    }
}

/// Everything up to the next `:` or `(`, which must be a decimal number.
fn number(what: &'static str) -> impl Fn(&[u8]) -> Parsed<'_, u32> {
    move |input| {
        let digits = take_till(|byte| byte == b':' || byte == b'(');
        let parsed: Parsed<_> = digits.and_then(all_consuming(decimal)).parse(input);
        parsed.or_else(|_| fail(format!("{what} must be a number that fits in 32 bits")))
    }
}
