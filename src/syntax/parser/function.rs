//! Functions: the header, and the blocks of the body.

use super::code::Code;
use super::scope::WrittenName;
use super::state::{Parser, Result};
use crate::grammar::{Keyword, TailKind, UnnamedAddr};
use crate::ir::{
    BlockId, Comments, Function, Global, GlobalKind, Inst, InstId, Location, Name, Op, Param,
    TypeId, Value,
};
use crate::syntax::lexer::{Lexeme, Token, decimal, line_length, name_length};

impl Parser<'_> {
    /// `'declare' attachment* header | 'define' header attachment* '{' block+ use-order* '}'`
    pub fn function(&mut self, comments: Comments) -> Result<()> {
        let location = self.location();
        let is_definition = self.advance().token == Keyword::Define.into();
        if !is_definition {
            self.push_function_attachments()?;
        }
        let mut global = self.function_header()?;
        if is_definition {
            self.push_function_attachments()?;
            if !self.eat(Token::OpenBrace) {
                return Err(self.expected_attribute("`{` to begin the body"));
            }
        }
        global.location = location;
        global.attachments = self.pop_attachments();
        global.comments = self.finish_comments(comments);
        if is_definition {
            let signature = self.chunk.module.signature(global.value_type);
            self.function_body(signature.is_some_and(|(.., variadic)| variadic))?;
        }
        self.locals.clear();
        global.function_mut().expect("a header makes a function").body = self.body.drain();
        self.push_global(global);
        Ok(())
    }

    fn push_function_attachments(&mut self) -> Result<()> {
        while self.at(Token::MetadataName) {
            self.push_attachment()?;
        }
        Ok(())
    }

    /// `prefix convention? attribute* type global '(' parameter,* ')' unnamed-addr? address-space?
    /// attribute* section? partition? comdat? align? prefalign? gc? prefix-data? prologue? personality?`
    fn function_header(&mut self) -> Result<Global> {
        let prefix = self.global_prefix();
        let mut function = Function {
            convention: self.convention()?,
            result_attributes: self.value_attributes()?,
            ..Function::default()
        };
        let result_start = self.next;
        let result = self.type_or_void()?;
        self.check_result_type(self.since(result_start), result)?;
        let name = self.defined_global()?;
        self.expect(Token::OpenParen)?;
        let variadic = self.parameter_list(Self::parameter)?;
        let ty = self.chunk.module.function_type(result, &self.stacks.types, variadic);
        self.stacks.types.clear();

        let unnamed_addr = self.optional_word(UnnamedAddr::from_keyword);
        let space = self.optional_address_space()?;
        function.spells_address_space = space.is_some();
        let mut align = None;
        let attributes = self.global_attributes(&mut align)?;
        let section = self.optional_string(Keyword::Section)?;
        let partition = self.optional_string(Keyword::Partition)?;
        let comdat = self.optional_comdat(name)?;
        let align = self.optional_align()?.or(align);
        function.preferred_align =
            self.after(Keyword::Prefalign, |parser| parser.parenthesized(Self::alignment))?;
        function.gc = self.optional_string(Keyword::Gc)?;
        function.prefix = self.optional_constant(Keyword::Prefix)?;
        function.prologue = self.optional_constant(Keyword::Prologue)?;
        function.personality = self.optional_constant(Keyword::Personality)?;

        let space = space.unwrap_or(self.chunk.lookup.program_space);
        let global =
            self.new_global(name, prefix, ty, space, GlobalKind::Function(Box::new(function)));
        Ok(Global { unnamed_addr, section, partition, comdat, align, attributes, ..global })
    }

    fn optional_constant(&mut self, keyword: Keyword) -> Result<Option<Value>> {
        self.after(keyword, |parser| Ok(parser.typed_value()?.1))
    }

    /// `type attribute* local?`
    fn parameter(&mut self) -> Result<()> {
        let ty = self.parameter_type()?;
        self.stacks.types.push(ty);
        let attributes = self.value_attributes()?;
        let written = self.optional_local()?;
        let param = self.body.add_param(Param { attributes, ..Param::new(ty) });
        self.body[param].name = self.define_local(written, param.into(), ty)?;
        Ok(())
    }

    #[inline(always)]
    fn optional_local(&mut self) -> Result<WrittenName> {
        if !matches!(self.next.token, Token::LocalName | Token::LocalNumber) {
            return Ok(None);
        }
        let lexeme = self.advance();
        Ok(Some((self.name_of(lexeme)?, lexeme)))
    }

    fn function_body(&mut self, variadic: bool) -> Result<()> {
        if self.at(Token::CloseBrace) {
            return Err(self
                .error(Code::Syntax, self.next, "a function's body needs at least one block")
                .help("a function without one is a `declare`"));
        }
        self.sees_locals = true;
        // The block that has no terminator yet.
        let mut open = Some(self.block_label()?);
        loop {
            self.repeat_code(&mut open)?;
            open = match open {
                Some(block) => (!self.statement(block, variadic)?.is_terminator()).then_some(block),
                None if self.at(Token::CloseBrace) || self.at(Keyword::Uselistorder) => break,
                None => Some(self.block_label()?),
            };
        }
        while self.at(Keyword::Uselistorder) {
            let comments = self.leading_comments();
            let use_order = self.use_order(comments)?;
            self.body.use_orders.push(use_order);
        }
        self.sees_locals = false;
        let comments = self.leading_comments();
        self.expect(Token::CloseBrace)?;
        self.body.closing_comments = self.finish_comments(comments);
        self.resolve_forward_references();
        Ok(())
    }

    /// `(label | string ':')?`
    fn block_label(&mut self) -> Result<BlockId> {
        let location = self.location();
        let label = self.next;
        let has_label = matches!(label.token, Token::Label | Token::String);
        // The comments before an entry block without a label are its first instruction's.
        let mut comments = if has_label || self.body.entry().is_some() {
            self.leading_comments()
        } else {
            Comments::NONE
        };
        let mut written = None;
        if has_label {
            written = Some((self.label_name()?, label));
            comments = self.finish_comments(comments);
        } else if self.body.entry().is_some() {
            self.gap_start = label.start as usize;
        }
        self.add_block(written, location, comments)
    }

    /// Reads a bare label without tokens, if it stands as LLVM prints it: after one blank line, with
    /// at most a comment beside it.
    #[inline]
    pub fn plain_label(&mut self) -> Result<Option<BlockId>> {
        /// More than LLVM puts before that comment.
        const BLANKS: &[u8] = &[b' '; 64];
        let start = self.gap_start + 1;
        let Some(line) = self.text[self.gap_start..].strip_prefix(b"\n") else { return Ok(None) };
        let length = line_length(line);
        let name = name_length(line).filter(|&name| name > 0 && line[name] == b':');
        let (Some(name), Some(b'\n')) = (name, line.get(length)) else { return Ok(None) };
        let rest = &line[name + 1..length];
        let (gap, comment) = rest.split_at(memchr::memchr(b';', rest).unwrap_or(rest.len()));
        if !BLANKS.starts_with(gap) {
            return Ok(None);
        }
        let label = Lexeme::at(Token::Label, start..start + name + 1);
        let written = Some((self.bare_label_name(label)?, label));
        let comments = self.blank_line_and(comment);
        self.gap_start = start + length + 1;
        self.add_block(written, Location(self.place_of(label).start), comments).map(Some)
    }

    #[inline]
    fn add_block(
        &mut self,
        written: WrittenName,
        location: Location,
        comments: Comments,
    ) -> Result<BlockId> {
        let block = self.body.add_block(Default::default(), None);
        self.body[block].location = location;
        self.body[block].comments = comments;
        self.body[block].name = self.define_local(written, block.into(), TypeId::LABEL)?;
        Ok(block)
    }

    fn label_name(&mut self) -> Result<Name> {
        let label = self.advance();
        if label.token == Token::Label {
            return self.bare_label_name(label);
        }
        self.expect(Token::Colon)?;
        self.identifier(label, self.text_of(label)).map(Name::Text)
    }

    #[inline]
    fn bare_label_name(&mut self, label: Lexeme) -> Result<Name> {
        let text = self.text_of(label);
        match &text[..text.len() - 1] {
            digits
                if digits.iter().all(u8::is_ascii_digit)
                    && self.attempt.guess.labels_are_numbers =>
            {
                self.chunk.has_numeric_labels = true;
                self.fitting(label, decimal(digits)).map(Name::Number)
            }
            name => Ok(Name::Text(self.chunk.module.symbol(name))),
        }
    }

    /// `(local '=')? instruction (',' attachment)* | debug-record`
    #[inline]
    fn statement(&mut self, block: BlockId, in_variadic_function: bool) -> Result<Op> {
        let comments = self.leading_comments();
        let location = self.location();
        let first = self.next;
        let written = self.optional_local()?;
        if written.is_some() {
            self.expect(Token::Equals)?;
        }
        let mut inst = if written.is_none() && self.at(Token::RecordName) {
            self.debug_record()?
        } else {
            self.attached_instruction()?
        };
        if let Op::Call(call) = inst.op {
            let call = &self.chunk.module[call];
            if call.tail == Some(TailKind::Musttail)
                && call.forwards_varargs != in_variadic_function
            {
                let message = "a `musttail` call ends in `...` exactly if its function does";
                return Err(self.error(Code::Call, self.since(first), message));
            }
        }
        inst.location = location;
        inst.comments = self.finish_comments(comments);
        let id = self.add_statement(inst, written, block)?;
        self.remember_statement(id);
        Ok(inst.op)
    }

    /// Appends `inst` to `block`, with the operands that are on the stack of values.
    #[inline(always)]
    pub fn add_statement(
        &mut self,
        inst: Inst,
        written: WrittenName,
        block: BlockId,
    ) -> Result<InstId> {
        let id = self.body.add_inst(inst, &self.stacks.values, block, None);
        self.stacks.values.clear();
        if inst.ty != TypeId::VOID {
            self.body[id].name = self.define_local(written, id.into(), inst.ty)?;
        } else if let Some((_, name)) = written {
            return Err(self.error(Code::Type, name, "this instruction has no result to name"));
        }
        Ok(id)
    }

    /// `instruction (',' attachment)*`
    #[inline]
    fn attached_instruction(&mut self) -> Result<Inst> {
        let operation = self.instruction()?;
        let mut inst = Inst::new(operation.op, operation.ty);
        inst.flags = operation.flags;
        while std::mem::take(&mut self.ate_comma) || self.eat(Token::Comma) {
            if self.text_of(self.next) == b"!dbg" {
                self.advance();
                inst.debug_location = Some(self.node()?);
            } else {
                self.push_attachment()?;
            }
        }
        inst.attachments = self.pop_attachments();
        Ok(inst)
    }
}
