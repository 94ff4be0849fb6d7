//! The commands that a step or the console can run, and the [`Run`] of a scenario.
//!
//! [`parse`] judges a line by its text alone, so a scenario's mistakes are found before it plays. What depends on the
//! cluster is found by [`Command::run`] and printed as the real program prints it. A program is a tree of
//! `Verb`s; to add one, write its tree and list it in `programs::PROGRAMS`. `shell` runs the
//! pipes, loops and variables around the programs.

mod aws;
mod command;
mod complete;
mod cp;
pub mod deploy;
mod eksctl;
mod error;
mod flags;
mod format;
mod helm;
mod json;
mod jsonpath;
mod kubectl;
mod programs;
pub mod renderer;
pub mod repository;
mod run;
mod session;
mod shell;
mod sim;
mod sleep;
mod terraform;
mod verb;

pub use command::{Command, parse};
pub use complete::{Completion, complete};
pub use error::ParseError;
pub use kubectl::{json_list, pod_status, store_as_json, to_json_text, to_yaml, yaml_list};
pub use run::{Played, Run};
pub use session::Output;
pub use skewlab_manifest::shell::quote;
