//! Variables, aliases and ifuncs, and what functions have in common with them.

use super::state::Printer;
use crate::grammar::{DllStorage, Linkage, Preemption, UnnamedAddr, Visibility};
use crate::ir::{
    Alias, Align, ConstantKind, Global, GlobalId, GlobalKind, Name, Op, ThreadLocal, Variable,
};

impl Printer<'_> {
    pub(super) fn global(&mut self, id: GlobalId) {
        let global = &self.module[id];
        if let GlobalKind::Function(function) = &global.kind {
            return self.function(id, function);
        }
        self.line(global.comments, |printer| {
            printer.global_name(id);
            printer.text(" = ");
            printer.word_if(
                global.linkage == Linkage::External && global.is_declaration(),
                "external",
            );
            printer.global_prefix(global);
            match global.thread_local {
                Some(ThreadLocal(Some(model))) => {
                    printer.text("thread_local(");
                    printer.text(model.name());
                    printer.text(") ");
                }
                Some(ThreadLocal(None)) => printer.word("thread_local"),
                None => {}
            }
            printer.optional_word(global.unnamed_addr.map(UnnamedAddr::name));
            match &global.kind {
                GlobalKind::Variable(variable) => printer.variable(global, variable),
                GlobalKind::Alias(alias) => printer.alias("alias", global, alias),
                GlobalKind::IFunc(alias) => printer.alias("ifunc", global, alias),
                GlobalKind::Function(_) => unreachable!("a function was printed above"),
            }
        });
    }

    /// Linkage, preemption, visibility and DLL storage, each with a blank after it.
    pub(super) fn global_prefix(&mut self, global: &Global) {
        self.word_if(global.linkage != Linkage::External, global.linkage.name());
        self.optional_word(global.preemption.map(Preemption::name));
        self.word_if(global.visibility != Visibility::Default, global.visibility.name());
        self.optional_word(global.dll_storage.map(DllStorage::name));
    }

    fn variable(&mut self, global: &Global, variable: &Variable) {
        if let Some(space @ 1..) = self.module.address_space(global.ty()) {
            self.number_between("addrspace(", space, ") ");
        }
        self.word_if(variable.externally_initialized, "externally_initialized");
        self.word(if variable.constant { "constant" } else { "global" });
        self.ty(global.value_type());
        if let Some(initializer) = variable.initializer {
            self.text(" ");
            self.value(initializer);
        }
        self.optional_string(", section ", global.section);
        self.optional_string(", partition ", global.partition);
        self.optional_string(", code_model ", variable.code_model);
        for sanitizer in variable.sanitizers.iter() {
            self.text(", ");
            self.text(sanitizer.name());
        }
        self.optional_comdat(", comdat", global);
        self.optional_align(", align ", global.align);
        self.attachments(", ", global.attachments);
        self.attributes_after(global.attributes);
    }

    fn alias(&mut self, keyword: &str, global: &Global, alias: &Alias) {
        use crate::grammar::CastOp::{AddrSpaceCast, BitCast, IntToPtr};
        self.word(keyword);
        if alias.spells_value_type {
            self.ty(global.value_type());
            self.text(", ");
        }
        let needs_no_type = matches!(
            self.module.constant_kind(alias.target),
            Some(ConstantKind::Expr(expr)) if matches!(expr.op, Op::GetElementPtr(_) | Op::Cast(BitCast | AddrSpaceCast | IntToPtr))
        );
        if needs_no_type && !alias.spells_target_type {
            self.value(alias.target);
        } else {
            self.typed_value(alias.target);
        }
        self.optional_string(", partition ", global.partition);
        self.attachments(", ", global.attachments);
    }

    pub(super) fn optional_comdat(&mut self, keyword: &str, global: &Global) {
        let Some(comdat) = global.comdat.map(Name::Text) else { return };
        self.text(keyword);
        if comdat != global.name() {
            self.text("(");
            self.module.write_name(&mut self.out, b'$', comdat);
            self.text(")");
        }
    }

    #[inline(always)]
    pub(super) fn optional_align(&mut self, keyword: &str, align: Option<Align>) {
        if let Some(align) = align {
            self.text(keyword);
            match u32::try_from(align.bytes()) {
                Ok(digit @ ..10) => self.out.push(b'0' + digit as u8),
                Ok(bytes) => self.index(bytes),
                Err(_) => self.number(align.bytes()),
            }
        }
    }
}
