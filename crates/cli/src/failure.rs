//! The ways in which a command ends other than well.

use std::io;

use skewlab_manifest::Diagnostic;

pub enum Failure {
    /// `check` or `diff` has printed what it found, or `render` what is missing.
    Found,
    Input(Vec<Diagnostic>),
    Output(io::Error),
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self::Input(diagnostics)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(vec![diagnostic])
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
