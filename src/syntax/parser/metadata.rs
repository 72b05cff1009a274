//! Metadata. The fields of debug-info nodes are read as `grammar/debug-fields.tsv` says.

use bstr::ByteSlice;

use super::chunk::Definition;
use super::code::Code;
use super::errors::suggest_word;
use super::state::{Parser, Result, pop_list};
use crate::diagnostic::Diagnostic;
use crate::grammar::{DiField, DiKind, DiWord, DiWordClass, FieldKind, FieldRule, Keyword};
use crate::ir::{
    Attachment, Comments, List, Location, Metadata, NamedMetadata, Node, NodeId, NodeKind, Operand,
    Symbol, TypeId, Value,
};
use crate::syntax::lexer::{Lexeme, Token};

impl Parser<'_> {
    /// `node-number '=' 'distinct'? (tuple | debug-node)`
    pub fn node_definition(&mut self, comments: Comments) -> Result<()> {
        let location = self.location();
        let number = self.node_number()?;
        self.expect(Token::Equals)?;
        let distinct = self.eat(Keyword::Distinct);
        let mut node = self.node_contents(location, distinct)?;
        node.set_number(Some(number));
        node.comments = self.finish_comments(comments);
        self.remember_node(&node);
        self.chunk.add_numbered_node(node);
        Ok(())
    }

    /// `metadata-name '=' '!' '{' node,* '}'`
    pub fn named_metadata(&mut self, comments: Comments) -> Result<Definition> {
        let location = self.location();
        let name = self.metadata_name()?;
        for token in [Token::Equals, Token::Bang, Token::OpenBrace] {
            self.expect(token)?;
        }
        let mut nodes = Vec::new();
        self.list_until(Token::CloseBrace, |parser| {
            if !parser.at_node_number() && parser.text_of(parser.next) != b"!DIExpression" {
                return Err(parser.expected("a numbered node, such as `!0`"));
            }
            parser.node().map(|node| nodes.push(node))
        })?;
        Ok(Definition::NamedMetadata(
            name,
            NamedMetadata { nodes, location, comments: self.finish_comments(comments) },
        ))
    }

    fn metadata_name(&mut self) -> Result<Symbol> {
        let lexeme = self.advance();
        Ok(self.unescaped(&self.text_of(lexeme)[1..]))
    }

    /// `metadata-name node`
    pub fn push_attachment(&mut self) -> Result<()> {
        if !self.at(Token::MetadataName) {
            return Err(self.expected("an attachment, such as `!dbg !0`"));
        }
        let attachment = Attachment { kind: self.metadata_name()?, node: self.node()? };
        self.stacks.attachments.push(attachment);
        Ok(())
    }

    pub fn pop_attachments(&mut self) -> List<Attachment> {
        pop_list(&mut self.chunk.module, &mut self.stacks.attachments, 0)
    }

    #[inline(always)]
    fn at_node_number(&self) -> bool {
        self.at(Token::MetadataNumber)
            || self.at(Token::Bang)
                && self.byte_after_next().is_some_and(|byte| byte.is_ascii_digit())
    }

    #[inline(always)]
    fn node_number(&mut self) -> Result<u32> {
        let lexeme = self.advance();
        if lexeme.token == Token::Bang { self.unsigned() } else { self.number_of(lexeme) }
    }

    /// `node-number | tuple | debug-node`
    #[inline(never)]
    pub fn node(&mut self) -> Result<NodeId> {
        if !self.at_node_number() {
            return self.inline_node();
        }
        let location = self.location();
        self.stacks.uses.push(self.next.start);
        self.node_number().map(|number| self.chunk.mention_node(number, location.0))
    }

    #[inline(never)]
    fn inline_node(&mut self) -> Result<NodeId> {
        let location = self.location();
        let node = self.nested(|parser| parser.node_contents(location, false))?;
        if !node.is(DiKind::DIExpression) || !node.operands.is_empty() {
            return Ok(self.chunk.add_inline_node(node));
        }
        let shared =
            self.chunk.lookup.empty_expression.unwrap_or_else(|| self.chunk.add_inline_node(node));
        Ok(*self.chunk.lookup.empty_expression.insert(shared))
    }

    /// `tuple | debug-node`
    fn node_contents(&mut self, location: Location, distinct: bool) -> Result<Node> {
        let first = self.next;
        let mark = self.stacks.operands.len();
        let saw_locals = std::mem::replace(&mut self.sees_locals, false);
        let kind = if self.eat(Token::Bang) {
            self.push_tuple_elements().map(|()| NodeKind::Tuple)?
        } else {
            self.push_debug_operands().map(NodeKind::Debug)?
        };
        if kind == NodeKind::Debug(DiKind::DIAssignID) && !distinct {
            return Err(self.error(Code::DebugInfo, first, "a `!DIAssignID` must be `distinct`"));
        }
        self.sees_locals = saw_locals;
        let mut node = self.pop_node(kind, location, mark);
        node.distinct = distinct;
        Ok(node)
    }

    fn pop_node(&mut self, kind: NodeKind, location: Location, mark: usize) -> Node {
        let mut node = Node::new(kind, &self.stacks.operands[mark..]);
        node.location = location;
        self.stacks.operands.truncate(mark);
        node
    }

    /// `'{' ('null' | metadata),* '}'`
    fn push_tuple_elements(&mut self) -> Result<()> {
        self.expect(Token::OpenBrace)?;
        self.list_until(Token::CloseBrace, |parser| {
            parser.metadata_or_null().map(|element| parser.stacks.operands.push(element.into()))
        })
    }

    #[inline(always)]
    fn metadata_or_null(&mut self) -> Result<Metadata> {
        if self.eat(Keyword::Null) { Ok(Metadata::Null) } else { self.metadata() }
    }

    /// `node | '!' string | type value`
    #[inline(always)]
    fn metadata(&mut self) -> Result<Metadata> {
        match self.next.token {
            Token::Bang if self.byte_after_next() == Some(b'"') => {
                self.advance();
                self.string().map(Metadata::String)
            }
            Token::MetadataNumber | Token::MetadataName | Token::Bang => {
                self.node().map(Metadata::Node)
            }
            _ => self.wrapped_value().map(Metadata::Value),
        }
    }

    fn wrapped_value(&mut self) -> Result<Value> {
        let first = self.next;
        match self.ty()? {
            ty if ty == TypeId::METADATA => Err(self
                .error(Code::Syntax, first, "metadata needs no `metadata` before it here")
                .note("that spelling ended with LLVM 3.5")),
            ty => self.value(ty),
        }
    }

    /// `metadata | '!DIArgList' '(' (type value),* ')'`, as an operand of an instruction.
    pub fn metadata_operand(&mut self) -> Result<Value> {
        if !(self.at(Token::MetadataName) && self.text_of(self.next) == b"!DIArgList") {
            return self.metadata().map(|metadata| self.body.wrap(metadata));
        }
        self.advance();
        self.expect(Token::OpenParen)?;
        let mark = self.stacks.values.len();
        self.list_until(Token::CloseParen, |parser| {
            parser.wrapped_value().map(|value| parser.stacks.values.push(value))
        })?;
        let list = self.body.wrap_list(&self.stacks.values[mark..]);
        self.stacks.values.truncate(mark);
        Ok(list)
    }

    /// A node, as an operand of an instruction.
    pub fn node_operand(&mut self) -> Result<Value> {
        self.node().map(|node| self.body.wrap(Metadata::Node(node)))
    }

    /// `node-name '(' (field,* | expression-element,*) ')'`
    fn push_debug_operands(&mut self) -> Result<DiKind> {
        let name = self.expect_kind(Token::MetadataName, "a metadata node")?;
        let text = &self.text_of(name)[1..];
        let Some(kind) = DiKind::from_name(text) else {
            let error = self.error(
                Code::DebugInfo,
                name,
                format_args!("there is no kind of node called `!{}`", text.as_bstr()),
            );
            return Err(suggest_word(error, "!", text, DiKind::ALL.iter().map(|kind| kind.name())));
        };
        self.expect(Token::OpenParen)?;
        match kind {
            DiKind::DIArgList => {
                let message = "a `!DIArgList` can only be an operand of a call or a debug record";
                return Err(self.error(Code::DebugInfo, name, message));
            }
            DiKind::DIExpression => {
                self.list_until(Token::CloseParen, Self::push_expression_element)?
            }
            _ => self.push_fields(name, kind)?,
        }
        Ok(kind)
    }

    fn push_expression_element(&mut self) -> Result<()> {
        let class = if self.text_of(self.next).starts_with(b"DW_ATE") {
            DiWordClass::Encoding
        } else {
            DiWordClass::Operation
        };
        self.word_or_number(class, u64::MAX)
            .map(|element| self.stacks.operands.push(element.into()))
    }

    /// `(label value),* ')'`
    fn push_fields(&mut self, name: Lexeme, kind: DiKind) -> Result<()> {
        let mut written = [false; DiField::ALL.len()];
        self.list_until(Token::CloseParen, |parser| {
            let label = parser.expect_kind(Token::Label, "a field, such as `line: 1`")?;
            let rule = label.field().and_then(|field| kind.field(field));
            let rule = rule.ok_or_else(|| parser.unknown_field(label, kind))?;
            if std::mem::replace(&mut written[rule.field as usize], true) {
                let message = format_args!("the field `{}` is given twice", rule.field.name());
                return Err(parser.error(Code::DebugInfo, label, message));
            }
            let value = parser.field_value(rule)?;
            parser.stacks.operands.push(Operand { field: Some(rule.field), value });
            Ok(())
        })?;
        match kind.fields().iter().find(|rule| rule.required && !written[rule.field as usize]) {
            Some(missing) => Err(self.error(
                Code::DebugInfo,
                name,
                format_args!("a `!{}` needs the field `{}`", kind.name(), missing.field.name()),
            )),
            None => Ok(()),
        }
    }

    #[cold]
    fn unknown_field(&self, label: Lexeme, kind: DiKind) -> Diagnostic {
        let text = self.text_of(label).trim_end_with(|character| character == ':');
        let error = self.error(
            Code::DebugInfo,
            label,
            format_args!("a `!{}` has no field `{}`", kind.name(), text.as_bstr()),
        );
        suggest_word(error, "", text, kind.fields().iter().map(|rule| rule.field.name()))
    }

    #[inline(always)]
    fn field_value(&mut self, rule: &FieldRule) -> Result<Metadata> {
        let first = self.next;
        let is_number = matches!(first.token, Token::Int | Token::HexInt);
        match rule.value {
            FieldKind::Unsigned { max } => self.number_within(0, max.into()),
            FieldKind::UnsignedOrNode if is_number => self.number_within(0, u64::MAX.into()),
            FieldKind::Signed => self.number_within(i64::MIN.into(), i64::MAX.into()),
            FieldKind::SignedOrNode if is_number => {
                self.number_within(i64::MIN.into(), i64::MAX.into())
            }
            FieldKind::BigInt => {
                let lexeme = self.integer_token()?;
                let number = self.big_integer(lexeme);
                Ok(self.chunk.module.big_number_metadata(&number))
            }
            FieldKind::Node | FieldKind::UnsignedOrNode | FieldKind::SignedOrNode => {
                self.metadata_or_null()
            }
            FieldKind::NonNullNode if self.at(Keyword::Null) => Err(self.error(
                Code::DebugInfo,
                first,
                format_args!("`{}` cannot be `null`", rule.field.name()),
            )),
            FieldKind::NonNullNode => self.metadata(),
            FieldKind::NonEmptyString if self.text_of(first) == b"\"\"" => Err(self.error(
                Code::DebugInfo,
                first,
                format_args!("`{}` cannot be empty", rule.field.name()),
            )),
            FieldKind::String | FieldKind::NonEmptyString => self.string().map(Metadata::String),
            FieldKind::Bool => {
                let truth = |keyword| {
                    matches!(keyword, Keyword::True | Keyword::False)
                        .then_some(keyword == Keyword::True)
                };
                self.word(truth, "`true` or `false`").map(Metadata::Bool)
            }
            FieldKind::Word { class, max } => self.word_or_number(class, max),
            FieldKind::Flags(class) => self.joined_flags(class),
            FieldKind::NodeList => {
                let location = self.location();
                let mark = self.stacks.operands.len();
                self.nested(Self::push_tuple_elements)?;
                let list = self.pop_node(NodeKind::Tuple, location, mark);
                Ok(Metadata::Node(self.chunk.add_inline_node(list)))
            }
        }
    }

    #[inline(always)]
    fn number_within(&mut self, min: i128, max: i128) -> Result<Metadata> {
        match self.next.small_unsigned() {
            Some(small) if (min..=max).contains(&small.into()) => {
                self.advance();
                Ok(Metadata::Int(small))
            }
            _ => self.large_number_within(min, max),
        }
    }

    #[inline(never)]
    fn large_number_within(&mut self, min: i128, max: i128) -> Result<Metadata> {
        let lexeme = self.integer_token()?;
        let number = self
            .small_integer(lexeme)
            .map(i128::from)
            .or_else(|| self.big_integer(lexeme).try_into().ok());
        match number {
            Some(number) if (min..=max).contains(&number) => {
                Ok(self.chunk.module.number_metadata(number))
            }
            _ => Err(self.error(
                Code::Literal,
                lexeme,
                format_args!("this number must be from {min} to {max}"),
            )),
        }
    }

    fn word_or_number(&mut self, class: DiWordClass, max: u64) -> Result<Metadata> {
        if matches!(self.next.token, Token::Int | Token::HexInt) {
            return self.number_within(0, max.into());
        }
        let Some(word) = self.next.debug_word().filter(|word| word.class() == class) else {
            let known =
                || DiWord::ALL.iter().filter(|word| word.class() == class).map(|word| word.name());
            let error = self.expected(format_args!(
                "a number or a constant such as `{}`",
                known().nth(1).unwrap_or_default()
            ));
            return Err(suggest_word(error, "", self.text_of(self.next), known()));
        };
        self.advance();
        Ok(Metadata::Word(word))
    }

    /// `(word | number) ('|' (word | number))*`
    fn joined_flags(&mut self, class: DiWordClass) -> Result<Metadata> {
        let first = self.word_or_number(class, u32::MAX.into())?;
        if !self.at(Token::Bar) {
            return Ok(first);
        }
        let mut flags = vec![first];
        while self.eat(Token::Bar) {
            flags.push(self.word_or_number(class, u32::MAX.into())?);
        }
        Ok(Metadata::Flags(self.chunk.module.list(&flags)))
    }
}
