//! Lines typed in the console.

use skewlab_commands::Output;
use skewlab_manifest::edit;
use skewlab_phrase::Phrase;
use skewlab_view::{Answer, Change, Mode, Splice};

use crate::played::Played;

/// A command that changes the cluster or the clock becomes a step. Any other is answered at once.
pub fn answer(played: &Played, line: &str) -> Result<Answer, String> {
    let command = skewlab_commands::parse(line).map_err(|error| error.to_string())?;
    if command.is_read_only() || command.only_waits() {
        let (Output { text, failed }, cluster) = played.run.try_command(&command);
        if cluster.now() == played.run.cluster().now() {
            return Ok(Answer::Output { text, failed });
        }
    }
    let text = played.run.manifests().edit_scenario(&played.text, |text| edit::append_step(text, line));
    let splice = Splice::between(&played.text, &text.map_err(|error| error.to_string())?);
    Ok(Answer::Step(Change { splice, mode: Mode::Running, summary: Phrase::verbatim(line) }))
}

pub fn complete(played: &Played, line: &str) -> Vec<String> {
    let mut words: Vec<_> = skewlab_commands::complete(line, played.run.cluster(), played.run.folder())
        .into_iter()
        .map(|offer| offer.word)
        .collect();
    words.dedup();
    words
}
