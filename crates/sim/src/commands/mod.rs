//! The commands that a step or the console can run.

use std::collections::BTreeMap;

use crate::Cluster;

#[derive(Clone, Debug, Default)]
pub struct Output {
    pub text: String,
    pub failed: bool,
}

#[derive(Clone, Debug)]
pub struct ParseError {
    pub message: String,
    pub hint: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Command {}

pub fn parse(line: &str) -> Result<Command, ParseError> {
    Err(ParseError { message: format!("unsupported command: {line}"), hint: None })
}

impl Command {
    pub fn run(&self, _: &mut Cluster, _: &BTreeMap<String, String>) -> Output {
        match *self {}
    }
}
