//! The edits that Python can make, other than those of attributes.
//!
//! Each checks all that it can see nearby before it changes anything. Verifying the module takes too
//! long to do after every edit, so that waits until the module is written or transformed.

mod call;
mod erase;
mod operand;
mod rename;
mod replace;

pub use call::{Place, insert_call};
pub use erase::{erase_global, erase_inst};
pub use operand::{Given, Operand};
pub use rename::{check_name, rename};
pub use replace::replace_uses;
