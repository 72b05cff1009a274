//! Functions: the header, and the statements of the body.

use bstr::ByteSlice;

use super::numbering::LocalNames;
use super::state::Printer;
use crate::grammar::CallingConvention;
use crate::ir::{Convention, Function, GlobalId, InstId, LocalName, Op, ParamId, TypeId};
use crate::syntax::annotations::{FUNCTION_ATTRIBUTES, after_function_attributes};

impl<'a> Printer<'a> {
    pub(super) fn function(&mut self, id: GlobalId, function: &'a Function) {
        let global = &self.module[id];
        self.module.prefetch_code_after(id);
        self.body = function.body();
        self.names = LocalNames::new(self.module, self.body);
        let trailing = if function.needs_attribute_comment && self.spellings.describes_attributes()
        {
            self.comments_with_new_attributes(id)
        } else {
            self.leading_comments(global.comments)
        };
        if global.is_declaration() {
            self.text("declare");
            self.attachments(" ", global.attachments);
            self.function_header(id, function);
            return self.end_line(trailing);
        }
        self.text("define");
        self.function_header(id, function);
        self.attachments(" ", global.attachments);
        self.text(" {");
        self.end_line(trailing);
        let body = self.body;
        let mut cfg = std::mem::take(&mut self.cfg);
        let predecessors = (body.edited || body.lacks_predecessors).then(|| {
            cfg.compute(body);
            &cfg
        });
        for block in body.blocks() {
            self.block_label(block, predecessors);
            for inst in body.block_insts(block) {
                let trailing = self.leading_comments(body[inst].comments);
                self.statement(inst);
                self.end_line(trailing);
            }
        }
        self.cfg = cfg;
        body.use_orders.iter().for_each(|use_order| self.use_order("  ", use_order));
        self.line(body.closing_comments, |printer| printer.text("}"));
    }

    /// As [`leading_comments`](Self::leading_comments), with a true `; Function Attrs:` line last.
    fn comments_with_new_attributes(&mut self, function: GlobalId) -> &'a [u8] {
        let global = &self.module[function];
        let (leading, trailing) = global.comments.split(self.module);
        for line in leading.lines_with_terminator() {
            match after_function_attributes(line) {
                None => self.out.extend_from_slice(line),
                Some([]) => {}
                Some(remark) => {
                    self.text(if remark.starts_with(b";") { "" } else { "; " });
                    self.out.extend_from_slice(remark);
                    self.text("\n");
                }
            }
        }
        let attributes = self.module.attributes(global.attributes);
        let mut keywords = attributes.filter(|attribute| attribute.kind().is_some()).peekable();
        if keywords.peek().is_some() {
            self.word(FUNCTION_ATTRIBUTES);
            self.separated(" ", keywords, Self::attribute);
            self.text("\n");
        }
        trailing
    }

    fn function_header(&mut self, id: GlobalId, function: &Function) {
        let global = &self.module[id];
        let (result, _, variadic) =
            self.module.signature(global.value_type()).expect("a function has a function type");
        self.text(" ");
        self.global_prefix(global);
        self.convention(function.convention);
        self.attributes_before(function.result_attributes);
        self.ty(result);
        self.text(" ");
        self.global_name(id);
        self.text("(");
        self.list(self.body.params(), Self::parameter);
        if variadic {
            self.text(if self.body.params().len() == 0 { "..." } else { ", ..." });
        }
        self.text(")");
        if let Some(unnamed_addr) = global.unnamed_addr {
            self.text(" ");
            self.text(unnamed_addr.name());
        }
        let space = self.module.address_space(global.ty()).unwrap_or(0);
        if function.spells_address_space || space != self.spellings.program_space {
            self.number_between(" addrspace(", space, ")");
        }
        self.attributes_after(global.attributes);
        self.optional_string(" section ", global.section);
        self.optional_string(" partition ", global.partition);
        self.optional_comdat(" comdat", global);
        self.optional_align(" align ", global.align);
        if let Some(align) = function.preferred_align {
            self.number_between(" prefalign(", align.bytes(), ")");
        }
        self.optional_string(" gc ", function.gc);
        for (keyword, constant) in [
            (" prefix ", function.prefix),
            (" prologue ", function.prologue),
            (" personality ", function.personality),
        ] {
            if let Some(constant) = constant {
                self.text(keyword);
                self.typed_value(constant);
            }
        }
    }

    fn parameter(&mut self, param: ParamId) {
        self.ty(self.body[param].ty);
        self.attributes_after(self.body[param].attributes);
        if let LocalName::Text(_) | LocalName::Number(_) =
            self.names.of(self.body, param.into()).name
        {
            self.text(" ");
            self.local(param.into());
        }
    }

    /// A calling convention and a blank, unless it is the default.
    #[inline]
    pub(super) fn convention(&mut self, convention: Convention) {
        match convention {
            Convention::Default => {}
            // Every `llvm-dis` puts two blanks after these.
            Convention::Named(
                named @ (CallingConvention::AvrIntrcc | CallingConvention::AvrSignalcc),
            ) => {
                self.word(named.name());
                self.text(" ");
            }
            Convention::Named(named) => self.word(named.name()),
            Convention::Number(number) => self.number_between("cc", number, " "),
            Convention::RiscvVls(bits) => self.number_between("riscv_vls_cc(", bits, ") "),
        }
    }

    /// An instruction or a debug record, with its indent.
    #[inline(always)]
    pub fn statement(&mut self, id: InstId) {
        let inst = &self.body[id];
        if let Op::DebugRecord(kind) = inst.op {
            return self.debug_record(kind, id);
        }
        self.text("  ");
        if inst.ty != TypeId::VOID && !matches!(inst.name, LocalName::Implicit(_)) {
            self.local(id.into());
            self.text(" = ");
        }
        self.instruction(id);
        if let Some(location) = inst.debug_location {
            self.text(", !dbg ");
            self.node(location);
        }
        if !inst.attachments.is_empty() {
            self.attachments(", ", inst.attachments);
        }
    }
}
