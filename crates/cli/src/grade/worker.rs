//! Marks each hand-in in a process of its own, so that one which runs away, or crashes, costs only its own verdict.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use serde_json::json;
use skewlab_manifest::Diagnostic;
use skewlab_phrase::phrase;
use skewlab_playground::class::{self, HandIn, Marks, Outline};

use crate::failure::Failure;

/// The hidden subcommand that calls [`serve`].
pub const COMMAND: &str = "grade-one";

pub fn mark(hand_in: &HandIn, lesson: &Outline, patience: Duration) -> Result<Marks, Diagnostic> {
    let request = json!({"mark": {"handIn": hand_in, "lesson": lesson}}).to_string();
    match ask(request, patience).map_err(|error| Diagnostic::error(format!("cannot start a replay: {error}")))? {
        Some(reply) => Ok(serde_json::from_str(&reply).unwrap_or_else(|_| Marks::unchecked(phrase!("class-crashed")))),
        None => Ok(Marks::unchecked(phrase!("class-ran-away", seconds = patience.as_secs()))),
    }
}

/// All that the process printed, unless it had to be stopped.
fn ask(request: String, patience: Duration) -> io::Result<Option<String>> {
    let mut command = Command::new(env::current_exe()?);
    let mut child = command.arg(COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let (mut input, mut output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
    let (sender, replies) = mpsc::channel();
    thread::spawn(move || {
        let mut reply = String::new();
        // Either fails only if the process has died, and the reply then shows that.
        _ = input.write_all(request.as_bytes());
        drop(input);
        _ = output.read_to_string(&mut reply);
        _ = sender.send(reply);
    });
    let reply = replies.recv_timeout(patience).ok();
    child.kill()?;
    child.wait()?;
    Ok(reply)
}

pub fn serve(out: &mut impl Write) -> Result<(), Failure> {
    Ok(write!(out, "{}", class::answer(&io::read_to_string(io::stdin())?))?)
}
