//! Writes the Rust code of one enum.

use crate::table::Row;

/// An enum under construction. A public one always has `ALL`, `name` and `releases`.
pub struct Enum<'a> {
    name: &'a str,
    doc: &'a str,
    is_public: bool,
    is_listed: bool,
    members: Vec<Member<'a>>,
    methods: String,
}

/// A variant, and the rows that have its word.
struct Member<'a> {
    word: &'a str,
    variant: String,
    rows: Vec<Row<'a>>,
}

impl<'a> Enum<'a> {
    /// An enum with a variant for each distinct `word`.
    pub fn new(name: &'a str, doc: &'a str, rows: impl Iterator<Item = Row<'a>>) -> Self {
        Self::keyed_by("word", name, doc, rows)
    }

    /// An enum with a variant for each distinct cell in `column`.
    pub fn keyed_by(
        column: &str,
        name: &'a str,
        doc: &'a str,
        rows: impl Iterator<Item = Row<'a>>,
    ) -> Self {
        let mut members: Vec<Member> = Vec::new();
        for row in rows {
            let word = row.get(column);
            if let Some(member) = members.iter_mut().find(|member| member.word == word) {
                member.rows.push(row);
                continue;
            }
            // A keyword is only a word, so it does not take the spelling of an opcode's variant.
            let spelled = if name == "Keyword" { None } else { row.find("variant") };
            let variant = spelled.map_or_else(|| variant(word), str::to_owned);
            members.push(Member { word, variant, rows: vec![row] });
        }
        Enum { name, doc, is_public: true, is_listed: true, members, methods: String::new() }
    }

    /// Keeps the enum within the crate, where it has a `name` only if it is [`named`](Self::named).
    pub fn private(self) -> Self {
        Enum { is_public: false, ..self }
    }

    /// Leaves out `ALL`, so that the compiler reports each row that no code names.
    pub fn unlisted(self) -> Self {
        Enum { is_listed: false, ..self }
    }

    pub fn named(self) -> Self {
        self.lookup("name", "&'static str", "Its spelling.", |m| format!("{:?}", m.word))
    }

    /// Adds a method that looks up the expression that `cell` makes of each variant's first row.
    pub fn column(self, method: &str, ty: &str, doc: &str, cell: impl Fn(Row) -> String) -> Self {
        self.lookup(method, ty, doc, |member| cell(member.rows[0]))
    }

    /// Adds a `from_name` that matches on the bytes.
    pub fn read_from_text(mut self) -> Self {
        let arms = self.each(|m| format!("b{:?} => Self::{},", m.word, m.variant));
        self.methods += &format!(
            "/// Reads its spelling.
            pub fn from_name(name: &[u8]) -> Option<Self> {{ Some(match name {{ {arms} _ => return None }}) }}\n"
        );
        self
    }

    /// Adds `from_keyword`, and a `from_name` that goes through it.
    pub fn read_from_keywords(mut self) -> Self {
        let arms = self.each(|m| format!("Keyword::{} => Self::{},", variant(m.word), m.variant));
        self.methods += &format!(
            "/// Reads its spelling.
            pub fn from_name(name: &[u8]) -> Option<Self> {{ Self::from_keyword(Keyword::from_name(name)?) }}
            #[inline]
            pub(crate) fn from_keyword(keyword: Keyword) -> Option<Self> {{
                Some(match keyword {{ {arms} _ => return None }})
            }}\n"
        );
        self
    }

    /// Adds the conversions to and from `Opcode`.
    pub fn subset_of_opcodes(mut self) -> Self {
        let arms = self.each(|m| format!("Opcode::{0} => Self::{0},", m.variant));
        self.methods += &format!(
            "/// The same operation, if it is of this class.
            pub fn from_opcode(opcode: Opcode) -> Option<Self> {{ Some(match opcode {{ {arms} _ => return None }}) }}\n"
        );
        self.lookup("opcode", "Opcode", "The same operation among all opcodes.", |m| {
            format!("Opcode::{}", m.variant)
        })
    }

    pub fn finish(self) -> String {
        let this = if self.is_public { self.named() } else { self };
        let this = this.lookup(
            "releases",
            "Releases",
            "The releases that read it, in one place or another.",
            Member::releases,
        );
        let variants = this.each(|m| format!("/// `{}`\n{},", m.word, m.variant));
        let all = this.each(|m| format!("Self::{},", m.variant));
        let list =
            format!("/// Every variant, in order.\npub const ALL: &'static [Self] = &[{all}];");
        let list = if this.is_listed { &list } else { "" };
        let visibility = if this.is_public { "pub" } else { "pub(crate)" };
        let Enum { name, doc, methods, .. } = this;
        format!(
            "/// {doc}
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            #[non_exhaustive]
            {visibility} enum {name} {{ {variants} }}
            impl {name} {{ {list}
 {methods} }}\n"
        )
    }

    fn lookup(
        mut self,
        method: &str,
        ty: &str,
        doc: &str,
        cell: impl Fn(&Member<'a>) -> String,
    ) -> Self {
        let cells = self.each(|member| cell(member) + ",");
        let count = self.members.len();
        let element = ty.replace("'static ", "");
        self.methods += &format!(
            "/// {doc}
            #[inline]
            pub const fn {method}(self) -> {ty} {{
                static COLUMN: [{element}; {count}] = [{cells}];
                COLUMN[self as usize]
            }}\n"
        );
        self
    }

    fn each(&self, line: impl Fn(&Member<'a>) -> String) -> String {
        self.members.iter().map(|member| line(member) + "\n").collect()
    }
}

impl Member<'_> {
    fn releases(&self) -> String {
        let each = self.rows.iter().map(|row| releases(row.get("first"), row.get("last")));
        each.reduce(|all, next| format!("{all}.hull({next})")).expect("a member has a row")
    }
}

/// The expression for the cells of a `first` and a `last` column.
pub fn releases(first: &str, last: &str) -> String {
    let release = |cell: &str| match cell {
        "-" => "Release::NEWEST".to_owned(),
        _ if cell.contains('.') => format!("Release::V{}", cell.replace('.', "_")),
        _ => format!("Release::major({cell})"),
    };
    match first {
        "none" => "Releases::NONE".to_owned(),
        _ => format!("Releases {{ first: {}, last: {} }}", release(first), release(last)),
    }
}

/// `linkonce_odr` becomes `LinkonceOdr`, `DW_TAG_member` `DwTagMember`, and `DILocation` stays.
pub fn variant(word: &str) -> String {
    let capitalise = |part: &str| {
        let (initial, rest) = part.split_at(1);
        let has_lowercase = part.contains(char::is_lowercase);
        initial.to_uppercase() + &if has_lowercase { rest.to_owned() } else { rest.to_lowercase() }
    };
    word.split(['_', '-']).map(capitalise).collect()
}
