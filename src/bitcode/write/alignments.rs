//! The alignments that a text leaves out, and that the bitcode of newer releases must state.

use super::numbers::alignment;
use super::operands::Code;
use crate::grammar::Encoding;
use crate::ir::{Align, Inst, Op, Value};
use crate::parallel::lock;

impl Code<'_, '_> {
    /// The operand for the alignment of an `alloca` or an access, of which the text says `written`.
    #[inline(always)]
    pub fn alignment(&self, written: Option<Align>, inst: &Inst, operands: &[Value]) -> u64 {
        alignment(written.or_else(|| self.implied_alignment(inst, operands)))
    }

    /// `llvm-as` asks the layout that the text states, and never that of a back end.
    #[cold]
    fn implied_alignment(&self, inst: &Inst, operands: &[Value]) -> Option<Align> {
        let writer = self.writer;
        if !writer.is_in(Encoding::ExplicitAlignments.releases()) {
            return None;
        }
        let operand = |index: usize| writer.module.type_of(self.body, operands[index]);
        let layout = |ty| lock(&writer.type_layouts).get(writer.module, ty);
        match inst.op {
            Op::Alloca { allocated, .. } => Some(layout(allocated)?.preferred_alignment()),
            Op::Load(_) => Some(layout(inst.ty)?.alignment()),
            Op::Store(_) => Some(layout(operand(0))?.alignment()),
            _ => Align::new(layout(operand(1))?.store_size()?),
        }
    }
}
