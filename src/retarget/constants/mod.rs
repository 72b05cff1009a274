//! Constants: the spellings that newer releases added, and the expressions that they removed.

mod budget;
mod respell;
mod splats;
mod unfold;

pub(super) use budget::Budget;
pub(super) use respell::respell;
pub(super) use splats::{
    has_unencodable_splats, splat, write_out_splats, write_out_unencodable_splats,
};
pub(super) use unfold::replace_removed_expressions;
