//! The constraints of inline assembly, such as `"=r,*m,0,~{memory}"`.

use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_until};
use nom::character::complete::{one_of, usize as number};
use nom::combinator::{all_consuming, not, value};
use nom::multi::{fold_many1, length_data};
use nom::{IResult, Parser};

/// One constraint: `["~" | "=" | "!"] ["*"] {"&" | "%"} code {code}`
#[derive(Clone, Copy)]
pub(crate) struct Constraint<'a> {
    /// All of it, as it is written.
    pub text: &'a [u8],
    pub role: ConstraintRole,
    /// Whether the operand is the address of the value.
    pub is_indirect: bool,
    modifiers: &'a [u8],
    codes: &'a [u8],
}

/// What a constraint is for. Constraints come in this order, but inputs and labels may mix.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum ConstraintRole {
    Output,
    Input,
    Label,
    Clobber,
}

impl<'a> Constraint<'a> {
    /// The constraints of one piece of assembly. They need not be well formed.
    pub fn list(text: &'a [u8]) -> impl Iterator<Item = Self> {
        let count = if text.is_empty() { 0 } else { usize::MAX };
        text.splitn(count, |&byte| byte == b',').map(Self::new)
    }

    fn new(text: &'a [u8]) -> Self {
        let (role, rest) = match text {
            [b'=', rest @ ..] => (ConstraintRole::Output, rest),
            [b'!', rest @ ..] => (ConstraintRole::Label, rest),
            [b'~', rest @ ..] => (ConstraintRole::Clobber, rest),
            _ => (ConstraintRole::Input, text),
        };
        let is_indirect = rest.starts_with(b"*");
        let rest = &rest[usize::from(is_indirect)..];
        let length = rest.iter().take_while(|byte| matches!(byte, b'&' | b'%')).count();
        let (modifiers, codes) = rest.split_at(length);
        Self { text, role, is_indirect, modifiers, codes }
    }

    /// Whether it stands for an argument of the call, as inputs and indirect outputs do.
    pub fn takes_argument(self) -> bool {
        match self.role {
            ConstraintRole::Input => true,
            ConstraintRole::Output => self.is_indirect,
            ConstraintRole::Label | ConstraintRole::Clobber => false,
        }
    }

    /// The output whose place an input shares, as in `"=r,0"`.
    pub fn tied_output(self) -> Option<usize> {
        codes(self.codes).ok()?.1
    }

    pub fn has_alternatives(self) -> bool {
        self.codes.contains(&b'|')
    }

    pub fn is_well_formed(self) -> bool {
        use ConstraintRole::{Clobber, Input, Output};
        let count = |modifier: u8| self.modifiers.iter().filter(|&&it| it == modifier).count();
        codes(self.codes).is_ok_and(|(_, tied)| tied.is_none() || self.role == Input)
            && count(b'&') <= usize::from(self.role == Output)
            && count(b'%') <= 1
            && !matches!(self.codes, [b'#' | b'*', ..])
            && (self.role != Clobber || self.text.starts_with(b"~{"))
    }
}

/// `code = "{" name "}" | number | "^" byte byte | "@" digit bytes | byte`
///
/// The result is the first number among them.
fn codes(text: &[u8]) -> IResult<&[u8], Option<usize>> {
    let digit = one_of("123456789").map(|digit| digit as usize - '0' as usize);
    let code = alt((
        value(None, (tag("{"), take_until("}"), tag("}"))),
        number.map(Some),
        value(None, (tag("^"), take(2_usize))),
        value(None, (tag("@"), length_data(digit))),
        // `none_of` would take a byte above 127 for a character of two bytes.
        value(None, (not(tag("{")), take(1_usize))),
    ));
    all_consuming(fold_many1(code, || None, Option::or)).parse(text)
}
