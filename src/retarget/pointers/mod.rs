//! From typed pointers to opaque ones, and back.

mod casts;
mod classes;
mod constants;
mod infer;
mod intrinsics;
mod opaque;
mod pointee;
mod statepoints;
mod typed;

pub(super) use intrinsics::spell_element_types;
pub(super) use opaque::{drop_pointees, make_opaque, spell_attribute_types, spell_pointee};
pub(super) use typed::{cast_resolvers, make_typed};
