//! Every integration test but the file tests, in one binary so that it is linked once.

#[path = "../support/mod.rs"]
pub mod support;

mod cli;
mod corpus;
mod cuda;
mod data_layout;
mod dfg;
mod examples;
mod generated;
mod grammar;
mod manual;
mod edit;
mod grammar;
mod infer;
mod pass_manuals;
mod toolkit;
