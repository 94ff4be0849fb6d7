//! Turns what a user does into a new text: one more step (`running`), or an edit in place (`setup`).

mod cloud;
mod objects;
mod running;
mod setup;
mod terraform;

use std::borrow::Cow;

use skewlab_manifest::{Severity, edit, read_text};
use skewlab_sim::cloud::Cloud;
use skewlab_sim::{Run, Store, commands};
use skewlab_view::{Action, Change, Mode};

/// Why an action cannot be done, in words for the user.
pub struct Refusal(pub String);

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// A text, and the cluster as its last step left it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub text: &'a str,
    pub store: &'a Store,
    pub cloud: &'a Cloud,
    pub run: &'a Run,
}

impl Subject<'_> {
    /// With no mode the action takes its default, unless only a step would have an effect.
    pub fn change(self, action: &Action, mode: Option<Mode>) -> Result<Change, Refusal> {
        let text = self.text_for(action);
        let subject = Subject { text: &text, ..self };
        let change = match (action, mode.unwrap_or(action.default_mode())) {
            (Action::EditStep { index, command }, _) => {
                check_command(command)?;
                stepped(edit::replace_step(&text, *index, command)?, command.clone())
            }
            (Action::RemoveStep(index), _) => {
                stepped(edit::remove_step(&text, *index)?, format!("step {} removed", index + 1))
            }
            (_, Mode::Running) => subject.add_step(action)?,
            (_, Mode::Setup) => match setup::edit(subject, action)? {
                setup::Outcome::Edited(change) => change,
                setup::Outcome::Overridden(change) if mode.is_some() => {
                    Change { summary: format!("{}, until a step changes it", change.summary), ..change }
                }
                setup::Outcome::Absent(what) if mode.is_some() => {
                    return Err(Refusal(format!(
                        "{what} is not in the starting setup. Switch to the running cluster."
                    )));
                }
                _ => subject.add_step(action)?,
            },
        };
        check_text(&change.text)?;
        Ok(change)
    }

    /// The first command that the action would add.
    pub fn preview(self, action: &Action) -> Option<String> {
        running::step(self, action).ok()?.commands.into_iter().next()
    }

    /// The first change to the starter cluster writes it into the text.
    fn text_for(&self, action: &Action) -> Cow<'_, str> {
        let touches = |starter: &&str| match action {
            Action::MoveNode { .. } | Action::AddNode { .. } | Action::Nodes(..) => true,
            Action::FlipBinding { class } => read_text(starter).documents.iter().any(|object| object.name() == class),
            _ => false,
        };
        self.run
            .starter()
            .filter(touches)
            .map_or(self.text.into(), |starter| edit::append_text(self.text, starter).into())
    }

    fn add_step(self, action: &Action) -> Result<Change, Refusal> {
        let running::Step { commands, file } = running::step(self, action)?;
        let mut text = self.text.to_owned();
        for command in &commands {
            check_command(command)?;
            text = edit::append_step(&text, command)?;
        }
        if let Some((name, content)) = file {
            if name.ends_with(".yaml") {
                check_text(&content)?;
            }
            text = edit::set_file(&text, &name, &content)?;
        }
        Ok(stepped(text, commands.join("; ")))
    }

    fn node(&self, name: &str) -> Option<&skewlab_api::Node> {
        self.store.nodes.named(name).map(|node| &**node)
    }
}

fn stepped(text: String, summary: String) -> Change {
    Change { text, mode: Mode::Running, summary }
}

fn check_command(command: &str) -> Result<(), Refusal> {
    commands::parse(command).map(drop).map_err(|error| refusal(error.message, error.hint))
}

/// An edit leaves valid text, so one that would not is refused with the cause.
fn check_text(text: &str) -> Result<(), Refusal> {
    let error = read_text(text).diagnostics.into_iter().find(|found| found.severity == Severity::Error);
    error.map_or(Ok(()), |error| Err(refusal(error.message, error.hint)))
}

fn refusal(message: String, hint: Option<String>) -> Refusal {
    Refusal(hint.map_or_else(|| message.clone(), |hint| format!("{message} ({hint})")))
}
