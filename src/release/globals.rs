//! Variables, aliases, ifuncs, and the headers of functions.

use super::walk::Walk;
use crate::grammar::{Construct, Keyword};
use crate::ir::{
    Alias, Body, Function, Global, GlobalKind, LocalName, Name, Type, TypeId, Variable,
    is_structor_list,
};

impl Walk<'_> {
    pub(super) fn globals(&mut self) {
        let module = self.module;
        let mut next_number = 0;
        for global in module.globals().map(|global| &module[global]) {
            self.enter(global.location, global.comments);
            if let Name::Number(number) = global.name() {
                self.note_if(self.skips(next_number, number), Construct::GlobalNumberGap);
                next_number = number.saturating_add(1);
            }
            self.global(global);
        }
    }

    fn global(&mut self, global: &Global) {
        self.note(global.linkage);
        self.note_each(global.preemption);
        self.note_each(global.unnamed_addr);
        self.note_if(global.partition.is_some(), Keyword::Partition);
        self.alignment(global.align);
        self.ty(global.value_type());
        self.attributes(global.attributes);
        self.attachments(global.attachments);
        for operand in global.operands() {
            self.constant(operand);
        }
        match &global.kind {
            GlobalKind::Variable(variable) => self.variable(global, variable),
            GlobalKind::Function(function) => self.function(global, function),
            GlobalKind::Alias(Alias { spells_value_type: true, .. }) => {
                self.note(Construct::AliasWithType)
            }
            GlobalKind::Alias(_) => self.note(Construct::AliasWithoutType),
            GlobalKind::IFunc(_) => {
                self.note(Keyword::Ifunc);
                self.note_if(!global.attachments.is_empty(), Construct::IfuncAttachment);
            }
        }
    }

    fn variable(&mut self, global: &Global, variable: &Variable) {
        self.note_if(variable.code_model.is_some(), Keyword::CodeModel);
        self.note_each(variable.sanitizers.iter());
        self.note_if(self.is_two_field_list(global), Construct::TwoFieldConstructors);
        self.note_if(!global.attributes.is_empty(), Construct::VariableAttributes);
        self.note_if(!global.attachments.is_empty(), Construct::VariableAttachment);
    }

    fn is_two_field_list(&self, global: &Global) -> bool {
        let module = self.module;
        let Type::Array { element, .. } = module[global.value_type()] else { return false };
        let name = &module[global.name().text().unwrap_or_default()];
        is_structor_list(name)
            && module.struct_fields(element).is_some_and(|(fields, _)| fields.len() == 2)
    }

    fn function(&mut self, global: &Global, function: &Function) {
        let module = self.module;
        // Without `addrspace`, a function is in the space that the data layout gives.
        let elsewhere = module
            .address_space(global.ty())
            .is_some_and(|space| space != 0 && space != module.layout_address_space(b'P'));
        self.note_if(function.spells_address_space || elsewhere, Construct::FunctionAddressSpace);
        self.note_if(function.undeclared, Construct::UndeclaredIntrinsic);
        self.note_if(
            global.is_declaration() && !global.attachments.is_empty(),
            Construct::DeclarationAttachment,
        );
        self.note_if(function.preferred_align.is_some(), Keyword::Prefalign);
        self.convention(function.convention);
        self.result_attributes(function.result_attributes);
        let body = function.body();
        for param in body.params() {
            self.value_type(body[param].ty);
            self.parameter_attributes(body[param].attributes);
        }
        self.note_if(body.has_partly_numbered_params(), Construct::PartlyNumberedParameters);
        self.comments(body.closing_comments);
        self.code(body);
    }

    /// Whether `number` leaves a gap. The printer closes those that edits make in a module without any.
    fn skips(&self, expected: u32, number: u32) -> bool {
        number > expected && self.module.presentation.numbering_gaps
    }

    fn code(&mut self, body: &Body) {
        let is_written = |name| matches!(name, LocalName::Number(_));
        let mut next_number = 0;
        for param in body.params().map(|param| &body[param]) {
            self.note_if(is_written(param.name), Construct::NumberedParameter);
            self.local_name(param.name, &mut next_number);
        }
        let with_operands = self.may_have_new_operands(body);
        for block in body.blocks() {
            self.enter(body[block].location, body[block].comments);
            self.note_if(is_written(body[block].name), Construct::NumberedLabel);
            self.local_name(body[block].name, &mut next_number);
            for inst in body.block_insts(block) {
                self.instruction(body, inst, with_operands);
                if body[inst].ty != TypeId::VOID {
                    self.local_name(body[inst].name, &mut next_number);
                }
            }
        }
    }

    #[inline]
    fn local_name(&mut self, name: LocalName, next_number: &mut u32) {
        if let Some(Name::Number(number)) = name.name() {
            self.note_if(self.skips(*next_number, number), Construct::LocalNumberGap);
            *next_number = number.saturating_add(1);
        }
    }
}
