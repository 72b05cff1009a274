//! Changing what an `alloca` allocates.

use super::Cursor;
use crate::analysis::{Uses, is_lifetime_marker, is_pointer_copy};
use crate::ir::{InstId, Op, TypeId, Value};

impl Cursor<'_> {
    /// Makes `alloca` allocate another type. Its uses keep the address that they had: with typed
    /// pointers, through a `bitcast`. The cursor ends up after it.
    ///
    /// # Panics
    /// If the instruction is no `alloca`.
    pub fn set_allocated_type(&mut self, alloca: InstId, ty: TypeId) {
        let old = self.body[alloca].ty;
        let Op::Alloca { allocated, .. } = &mut self.body[alloca].op else {
            panic!("the instruction is no alloca");
        };
        *allocated = ty;
        self.body[alloca].ty =
            self.module.pointer_to(ty, self.module.address_space(old).unwrap_or(0));
        let address = self.after(alloca).pointer_cast(alloca.into(), old);
        self.replace_old_uses(alloca.into(), address);
    }

    /// Gives the size `new` to each `llvm.lifetime.*` marker of size `old` on `alloca`, be it
    /// directly or through casts and all-zero `getelementptr`s. It reads the whole function.
    pub fn resize_lifetime_markers(&mut self, alloca: InstId, old: u64, new: u64) {
        let uses = Uses::new(&self.body);
        let mut addresses = vec![Value::Inst(alloca)];
        while let Some(address) = addresses.pop() {
            for user in uses.of(address).iter().map(|used| used.user) {
                if is_pointer_copy(self.module, self.body[user].op, self.body.operands(user)) {
                    addresses.push(user.into());
                } else if is_lifetime_marker(self.module, &self.body, user) {
                    let size = self.body.operands(user)[1];
                    if self.module.unsigned_value(size) == Some(old) {
                        self.body.operands_mut(user)[1] =
                            self.int(self.type_of(size), new.cast_signed());
                    }
                }
            }
        }
    }
}
