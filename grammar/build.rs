//! Turns the tables of this folder into Rust.

fn main() {}
