//! What the command line says to a plan.

use crate::Address;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Normal,
    Destroy,
    RefreshOnly,
}

/// A `-var` or a `-var-file`. Of two values for a variable, the later counts.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Variable { name: String, text: String },
    File(String),
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub mode: Mode,
    pub inputs: Vec<Input>,
    pub targets: Vec<Address>,
    pub replace: Vec<Address>,
    pub skips_refresh: bool,
}
