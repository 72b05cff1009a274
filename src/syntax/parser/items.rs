//! The top level of a module.

use std::sync::atomic::Ordering;

use super::chunk::{Definition, Piece};
use super::code::Code;
use super::state::{ERROR_LIMIT, Parser, Part, Result, pop_list};
use crate::grammar::{ComdatKind, Keyword};
use crate::ir::{
    AssemblyBlock, AttributeGroup, Comdat, Comments, ConstantKind, Directive, HashSet, Location,
    TypeId, UseOrder, UseOrderTarget,
};
use crate::syntax::lexer::Token;

impl Parser<'_> {
    /// `item*`
    pub fn items(&mut self) {
        while !self.attempt.stop.load(Ordering::Relaxed) {
            if self.part == Part::Prelude && !self.at_prelude_item() {
                return;
            }
            self.repeat_nodes();
            let first = self.next;
            if first.token == Token::End {
                let gap = self.leading_comments();
                self.push_gap(gap);
                return;
            }
            if let Err(error) = self.item() {
                self.chunk.errors.push((self.place_of(first).start, error));
                if self.attempt.uses_templates || self.chunk.errors.len() >= ERROR_LIMIT {
                    return self.attempt.stop.store(true, Ordering::Relaxed);
                }
                self.recover(first);
            }
        }
    }

    fn push_gap(&mut self, comments: Comments) {
        if comments != Comments::NONE {
            self.chunk.pieces.push(Piece::Gap(comments));
        }
    }

    fn at_prelude_item(&self) -> bool {
        let is_header = matches!(
            self.next.token,
            Token::Keyword(Keyword::SourceFilename | Keyword::Target | Keyword::Module)
        );
        is_header || matches!(self.next.token, Token::LocalName | Token::LocalNumber)
    }

    fn item(&mut self) -> Result<()> {
        let comments = self.item_comments();
        let location = self.location();
        let definition = match self.next.token {
            Token::MetadataNumber | Token::Bang => return self.node_definition(comments),
            Token::Keyword(Keyword::Define | Keyword::Declare) => return self.function(comments),
            Token::GlobalName | Token::GlobalNumber => return self.variable_or_alias(comments),
            Token::LocalName | Token::LocalNumber => self.type_definition(comments)?,
            Token::ComdatName => self.comdat(comments)?,
            Token::MetadataName => self.named_metadata(comments)?,
            Token::SummaryNumber => Definition::Summary(self.summary_entry(comments)?),
            Token::Keyword(Keyword::Attributes) => self.attribute_group(comments)?,
            Token::Keyword(Keyword::Uselistorder | Keyword::UselistorderBb) => {
                Definition::UseOrder(self.use_order(comments)?)
            }
            Token::Keyword(Keyword::Target) => self.target(comments)?,
            Token::Keyword(Keyword::Deplibs) => self.dependent_libraries(comments)?,
            Token::Keyword(Keyword::SourceFilename) => {
                self.advance();
                self.expect(Token::Equals)?;
                Definition::SourceFilename(self.directive(location, comments)?)
            }
            Token::Keyword(Keyword::Module) => return self.assembly(comments),
            _ => {
                return Err(self
                    .expected_word("a top-level item, such as `define` or `@name = ...`", |_| {
                        true
                    }));
            }
        };
        self.chunk.pieces.push(Piece::Other(Box::new(definition)));
        Ok(())
    }

    /// The string that ends a directive.
    fn directive(&mut self, location: Location, comments: Comments) -> Result<Directive> {
        let text = self.string()?;
        Ok(Directive { location, comments: self.finish_comments(comments), ..Directive::new(text) })
    }

    /// `'module' 'asm' ('(' (property ':' string),+ ')')? string+`
    fn assembly(&mut self, mut comments: Comments) -> Result<()> {
        let mut location = self.location();
        self.advance();
        self.expect(Keyword::Asm)?;
        let mut block = AssemblyBlock::default();
        let is_set_apart = self.text[self.previous_end..self.next.start as usize].contains(&b'\n');
        if self.eat(Token::OpenParen) {
            self.assembly_property(&mut block)?;
            while self.eat(Token::Comma) {
                self.assembly_property(&mut block)?;
            }
            self.expect(Token::CloseParen)?;
        }
        loop {
            let mut line = self.directive(location, comments)?;
            let has_more = self.at(Token::String);
            if is_set_apart || has_more || block != AssemblyBlock::default() {
                line.block = Some(block);
            }
            self.chunk.pieces.push(Piece::Other(Box::new(Definition::Assembly(line))));
            if !has_more {
                return Ok(());
            }
            block.continues = true;
            comments = self.leading_comments();
            location = self.location();
        }
    }

    fn assembly_property(&mut self, block: &mut AssemblyBlock) -> Result<()> {
        let property = match self.text_of(self.next) {
            b"target_features:" => &mut block.target_features,
            b"target_cpu:" => &mut block.target_cpu,
            _ => return Err(self.expected("`target_features:` or `target_cpu:`")),
        };
        self.advance();
        *property = self.string()?;
        Ok(())
    }

    /// `'target' ('triple' | 'datalayout') '=' string`
    fn target(&mut self, comments: Comments) -> Result<Definition> {
        let location = self.location();
        self.advance();
        let is_triple = |keyword| {
            matches!(keyword, Keyword::Triple | Keyword::Datalayout)
                .then_some(keyword == Keyword::Triple)
        };
        let is_triple = self.word(is_triple, "`triple` or `datalayout`")?;
        self.expect(Token::Equals)?;
        let directive = self.directive(location, comments)?;
        if is_triple {
            return Ok(Definition::Triple(directive));
        }
        if self.part == Part::Later {
            return Err(self.restart_as_whole());
        }
        self.chunk.module.data_layout = Some(directive);
        self.chunk.lookup.program_space = self.chunk.module.layout_address_space(b'P');
        // The address spaces in them may have changed.
        self.templates = self.templates.take().map(|_| Box::default());
        Ok(Definition::DataLayout(directive))
    }

    /// `'deplibs' '=' '[' string,* ']'`
    fn dependent_libraries(&mut self, comments: Comments) -> Result<Definition> {
        let location = self.location();
        self.advance();
        self.expect(Token::Equals)?;
        self.expect(Token::OpenBracket)?;
        let mut libraries = Vec::new();
        self.list_until(Token::CloseBracket, |parser| {
            libraries.push(Directive { location, ..Directive::new(parser.string()?) });
            Ok(())
        })?;
        let comments = self.finish_comments(comments);
        self.push_gap(comments);
        Ok(Definition::DependentLibraries(libraries))
    }

    /// `comdat-name '=' 'comdat' kind`
    fn comdat(&mut self, comments: Comments) -> Result<Definition> {
        let location = self.location();
        let name = self.comdat_name()?;
        self.expect(Token::Equals)?;
        self.expect(Keyword::Comdat)?;
        let kind = self.word(ComdatKind::from_keyword, "a selection kind, such as `any`")?;
        Ok(Definition::Comdat(
            name,
            Comdat { kind, location, comments: self.finish_comments(comments) },
        ))
    }

    /// `'attributes' group-number '=' '{' attribute+ '}'`
    fn attribute_group(&mut self, comments: Comments) -> Result<Definition> {
        let location = self.location();
        self.advance();
        let name = self.expect_kind(Token::GroupNumber, "the group's number, such as `#0`")?;
        let number = self.number_of(name)?;
        self.expect(Token::Equals)?;
        self.expect(Token::OpenBrace)?;
        let attributes = self.group_members()?;
        if !self.eat(Token::CloseBrace) {
            return Err(self.expected_attribute("an attribute or `}`"));
        }
        if attributes.is_empty() {
            return Err(self.error(Code::Attribute, name, "an attribute group cannot be empty"));
        }
        Ok(Definition::AttributeGroup(
            number,
            AttributeGroup { attributes, location, comments: self.finish_comments(comments) },
        ))
    }

    /// `('uselistorder' type value | 'uselistorder_bb' global ',' local) ',' '{' number,+ '}'`
    pub fn use_order(&mut self, comments: Comments) -> Result<UseOrder> {
        let location = self.location();
        let target = if self.advance().token == Keyword::Uselistorder.into() {
            UseOrderTarget::Value(self.typed_value()?.1)
        } else {
            let block: ConstantKind = self.block_of_function()?;
            let ty = self.chunk.module.pointer_to(TypeId::I8, 0);
            UseOrderTarget::BlockOf(self.chunk.module.constant(ty, block))
        };
        self.expect(Token::Comma)?;
        let open = self.next;
        self.expect(Token::OpenBrace)?;
        self.list_until(Token::CloseBrace, |parser| {
            parser.unsigned().map(|index| parser.stacks.numbers.push(index))
        })?;
        let indices = &self.stacks.numbers;
        let in_range = indices.iter().filter(|&&index| (index as usize) < indices.len());
        if in_range.collect::<HashSet<_>>().len() != indices.len() || indices.is_sorted() {
            let message = "the indices must be the numbers from 0 up, each once, in a new order";
            return Err(self.error(Code::UseOrder, self.since(open), message));
        }
        let indices = pop_list(&mut self.chunk.module, &mut self.stacks.numbers, 0);
        Ok(UseOrder { target, indices, location, comments: self.finish_comments(comments) })
    }
}
