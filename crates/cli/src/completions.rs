//! `skewlab completions`

use std::io::Write;

use clap::CommandFactory;
use clap_complete::{Generator, Shell};

use crate::{Command, Failure};

/// Prints a script that completes skewlab's commands and flags in a shell
#[derive(clap::Args)]
pub struct Arguments {
    shell: Shell,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut command = Command::command().bin_name("skewlab");
    command.build();
    Ok(arguments.shell.try_generate(&command, out)?)
}
