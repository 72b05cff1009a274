//! Debug info: the records in code, and the nodes.

mod calls;
mod expressions;
mod lists;
mod nodes;
mod oldest;
mod records;
mod tuples;

pub(super) use calls::locate_calls;
pub(super) use lists::{
    drop_stray_loop_locations, give_subprograms_a_type, move_locals, remove_nodes,
};
pub(super) use nodes::{drop_partial_sources, give_records_a_file, respell_nodes};
pub(super) use oldest::upgrade_oldest_nodes;
pub(super) use records::{has_outdated_calls, respell_records};
