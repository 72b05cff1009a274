//! The names of C++ and Rust symbols as the source has them.

use std::fmt::{self, Write};

use cpp_demangle::DemangleOptions;

use crate::diagnostic::printable_name;

/// A mangled name can refer back to its own parts, and so double its text every few bytes.
const MOST_GROWTH: usize = 200;

/// The name in the source, if `name` is mangled as in Rust or by the Itanium C++ ABI.
pub(crate) fn demangle(name: &[u8]) -> Option<String> {
    demangle_with(name, DemangleOptions::new())
}

/// Whether `name` has the marks of a demangled name, which a linker's names do not have.
pub(crate) fn looks_demangled(name: &str) -> bool {
    name.contains(['(', ' ']) || name.contains("::")
}

/// As [`demangle`], without the parameters and the result type of a C++ function.
pub(crate) fn without_signature(name: &[u8]) -> Option<String> {
    demangle_with(name, DemangleOptions::new().no_params().no_return_type())
}

/// The name that all copies of a template or generic function share: `std::vector<…>::push_back`.
/// `None` if `name` is not mangled, or is that of a C++ function outside any template.
pub(crate) fn generic_name(name: &[u8]) -> Option<String> {
    let specific = without_signature(name)?;
    let generic = without_arguments(&specific);
    // Rust's older mangling tells copies apart only by a hash, which is not shown.
    let is_rust = str::from_utf8(name).is_ok_and(|name| rustc_demangle::try_demangle(name).is_ok());
    (is_rust || generic != specific).then_some(generic)
}

/// `name` for people: demangled if it can be, and safe to show.
pub(crate) fn shown(name: &[u8]) -> String {
    printable_name(demangle(name).as_ref().map_or(name, String::as_bytes))
}

/// As [`shown`], but a name of more than `room` characters gives up its signature, then its
/// template arguments, and then its middle.
pub(crate) fn shorten(name: &[u8], room: usize) -> String {
    let whole = shown(name);
    if whole.chars().count() <= room { whole } else { shorten_to_stem(name, room) }
}

/// As [`shorten`], but never with a signature.
pub(crate) fn shorten_to_stem(name: &[u8], room: usize) -> String {
    let stem = match without_signature(name) {
        Some(stem) if stem.chars().count() > room => {
            printable_name(without_arguments(&stem).as_bytes())
        }
        Some(stem) => printable_name(stem.as_bytes()),
        None => printable_name(name),
    };
    abridge(&stem, room)
}

/// `text`, with `…` for its middle if it has more than `room` characters.
pub(crate) fn abridge(text: &str, room: usize) -> String {
    let length = text.chars().count();
    if length <= room {
        return text.to_owned();
    }
    let start = room / 2;
    let end = text.chars().skip(length + start + 1 - room);
    text.chars().take(start).chain(['…']).chain(end).collect()
}

fn demangle_with(name: &[u8], options: DemangleOptions) -> Option<String> {
    let name = str::from_utf8(name).ok().filter(|name| name.starts_with('_'))?;
    let mut out = Bounded { text: String::new(), limit: MOST_GROWTH * name.len() };
    if let Ok(rust) = rustc_demangle::try_demangle(name) {
        write!(out, "{rust:#}").ok()?;
    } else if name.starts_with("_Z") {
        cpp_demangle::Symbol::new(name).ok()?.structured_demangle(&mut out, &options).ok()?;
    } else {
        // The C++ grammar also reads a bare type, which would turn `_f` into nonsense.
        return None;
    }
    Some(out.text)
}

/// `name` with `<…>` for each list of template arguments. The brackets of `operator<` stay, and so
/// do those of Rust's `<T as Trait>::f` and `<impl T>::f`.
fn without_arguments(name: &str) -> String {
    const OPERATORS: [&str; 5] = ["<=>", "<<=", "<<", "<=", "<"];
    let mut short = String::new();
    let mut rest = name;
    while let Some(open) = rest.find('<') {
        short += &rest[..open];
        rest = &rest[open..];
        let is_path = short.is_empty() || short.ends_with(['<', '&']) || rest.starts_with("<impl ");
        let operator = OPERATORS.iter().find(|operator| rest.starts_with(**operator));
        let (shown, length) = match operator {
            Some(operator) if short.ends_with("operator") => (*operator, operator.len()),
            _ if is_path => ("<", 1),
            _ => ("<…>", list_length(rest)),
        };
        short += shown;
        rest = &rest[length..];
    }
    short + rest
}

/// The length of the list in angle brackets that `text` starts with.
fn list_length(text: &str) -> usize {
    let mut angles = 0;
    // A comparison among the arguments stands in parentheses.
    let mut parentheses = 0_usize;
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            b'(' => parentheses += 1,
            b')' => parentheses = parentheses.saturating_sub(1),
            b'<' if parentheses == 0 => angles += 1,
            b'>' if parentheses == 0 && !text[..index].ends_with('-') => angles -= 1,
            _ => {}
        }
        if angles == 0 {
            return index + 1;
        }
    }
    text.len()
}

/// A string that refuses to grow past a limit.
struct Bounded {
    text: String,
    limit: usize,
}

impl Write for Bounded {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        if self.text.len() + piece.len() > self.limit {
            return Err(fmt::Error);
        }
        self.text.write_str(piece)
    }
}

#[cfg(test)]
mod tests {
    use super::{abridge, without_arguments};

    #[test]
    fn only_lists_of_arguments_are_left_out() {
        for (name, short) in [
            ("std::vector<std::pair<int, int> >::at", "std::vector<…>::at"),
            ("std::operator<< <char>", "std::operator<< <…>"),
            ("Ptr<int>::operator->", "Ptr<…>::operator->"),
            ("Key<((1)>(2))>::operator<=>", "Key<…>::operator<=>"),
            ("<Vec<T> as From<&[T]>>::from", "<Vec<…> as From<…>>::from"),
            ("ptr::<impl *mut T>::add", "ptr::<impl *mut T>::add"),
            ("drop_in_place::<fn() -> Box<u8>>", "drop_in_place::<…>"),
        ] {
            assert_eq!(without_arguments(name), short);
        }
    }

    #[test]
    fn a_long_text_keeps_both_ends() {
        assert_eq!([abridge("abcdéfgh", 8), abridge("abcdéfgh", 6)], ["abcdéfgh", "abc…gh"]);
    }
}
