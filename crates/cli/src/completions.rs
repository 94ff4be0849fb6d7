//! `skewlab completions`

use std::io::Write;

use clap_complete::{Generator, Shell};

use crate::failure::Failure;

/// Prints a script that completes skewlab's commands and flags in a shell
#[derive(clap::Args)]
pub struct Arguments {
    shell: Shell,
}

pub fn run(arguments: &Arguments, command: clap::Command, out: &mut impl Write) -> Result<(), Failure> {
    let mut command = command.bin_name("skewlab");
    command.build();
    Ok(arguments.shell.try_generate(&command, out)?)
}
