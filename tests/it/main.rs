//! Every integration test but the file tests, in one binary so that it is linked once.

#[path = "../support/mod.rs"]
pub mod support;

mod agreement;
mod bitcode;
mod bitcode_writing;
mod cli;
mod corpus;
mod cuda;
mod data_layout;
mod dfg;
mod edit;
mod examples;
mod generated;
mod grammar;
mod graph;
mod infer;
mod lowering;
mod manual;
mod meaning;
mod nvvm;
mod padding;
mod pass_manuals;
mod retarget;
mod toolkit;
mod verify;
