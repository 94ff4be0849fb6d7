//! Turns what a user does into a new text: one more step (`running`), or an edit in place (`setup`).

mod cloud;
mod form;
mod maintenance;
pub mod objects;
mod patching;
mod revision;
mod rewriting;
mod running;
mod setup;
mod staleness;
mod terraform;

use serde_json::Value;
use skewlab_commands::Run;
use skewlab_manifest::edit::{self, EditError};
use skewlab_manifest::{Manifests, Severity, read_text};
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::Store;
use skewlab_sim::cloud::Cloud;
use skewlab_view::{Action, Mode, ObjectId};

pub use self::form::form;
pub use self::patching::STATE_TAINTS;
pub use self::revision::{Revision, Spot, id_in};
pub use self::rewriting::preview;
use self::running::Addition;
pub use self::running::named;
use crate::files::Folder;
use crate::history::object_at;
use crate::identity::find;
use crate::played::Played;

/// Why an action cannot be done, in words for the user.
pub struct Refusal(pub Phrase);

impl From<EditError> for Refusal {
    fn from(error: EditError) -> Self {
        Self(match error {
            EditError::Unreadable => phrase!("edit-unreadable"),
            EditError::NotFound => phrase!("edit-not-found"),
            EditError::WouldDuplicate => phrase!("edit-would-duplicate"),
            EditError::Rendered => phrase!("edit-rendered"),
            EditError::Entangled => phrase!("edit-entangled"),
        })
    }
}

/// The whole new text that an action gives.
pub struct Edited {
    pub text: String,
    pub mode: Mode,
    pub summary: Phrase,
}

/// A text with the starter cluster written into it, and what that holds.
pub type WithStarter = (String, Manifests);

/// A text, what it holds, and the cluster as its last step left it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub text: &'a str,
    pub manifests: &'a Manifests,
    pub store: &'a Store,
    pub cloud: &'a Cloud,
    pub run: &'a Run,
    /// Where the store's log stood on the board that the user acted on.
    pub seen_at: usize,
}

impl<'a> Subject<'a> {
    /// For an action on the board of `moment`.
    pub fn of(played: &'a Played, moment: usize) -> Self {
        let Played { text, run, .. } = played;
        Self {
            text,
            manifests: run.manifests(),
            store: run.cluster().store(),
            cloud: run.cluster().cloud(),
            run,
            seen_at: played.position(moment),
        }
    }

    /// With no mode the action takes the [automatic](Self::automatic_mode) one, unless only a step would have an effect.
    /// The new text has to be read to be sure that it is valid, so what it holds is returned too.
    pub fn change(self, action: &Action, mode: Option<Mode>) -> Result<(Edited, Manifests), Refusal> {
        let starter = self.starter_if(self.touches_starter(action));
        self.checked(self.over(starter.as_ref()).edit(action, mode)?)
    }

    pub fn checked(self, edited: Edited) -> Result<(Edited, Manifests), Refusal> {
        let manifests = self.manifests.reread(&edited.text).unwrap_or_else(|| read_text(&edited.text));
        check(&manifests)?;
        Ok((edited, manifests))
    }

    fn edit(self, action: &Action, mode: Option<Mode>) -> Result<Edited, Refusal> {
        Ok(match (action, mode.unwrap_or_else(|| self.automatic_mode(action))) {
            (Action::EditStep { index, command }, _) => {
                check_command(command)?;
                self.edit_steps(&|text| edit::replace_step(text, *index, command), Phrase::verbatim(command))?
            }
            (Action::SetLoad { workload, metric, amount, revises: true }, _)
                if let [_, earlier @ .., last] = self.run.played()
                    && let start = running::load_command(workload, metric)
                    && last.command.starts_with(&start) =>
            {
                self.edit(&Action::EditStep { index: earlier.len(), command: start + amount }, mode)?
            }
            (Action::RemoveStep(index), _) => self
                .edit_steps(&|text| edit::remove_step(text, *index), phrase!("edit-step-removed", step = index + 1))?,
            (Action::DiscardFileEdit(file), _) => {
                let draft = Folder::of(self.manifests).draft(file).ok_or(EditError::NotFound)?;
                let summary = phrase!("edit-discarded", file = file);
                self.edit_steps(&|text| edit::remove_file(text, draft.kept_as), summary)?
            }
            (Action::Set { object, setting }, _) => form::set(self, object, setting, mode)?,
            (Action::Add { kind, settings }, _) => form::add(self, kind, settings, mode)?,
            (_, Mode::Running) => self.add_step(action)?,
            (_, Mode::Setup) => match setup::edit(self, action)? {
                setup::Outcome::Edited(edited) if self.run.step_count() > 0 => {
                    Edited { summary: phrase!("edit-replayed", edit = edited.summary), ..edited }
                }
                setup::Outcome::Edited(edited) => edited,
                setup::Outcome::Overridden(edited) if mode.is_some() => {
                    Edited { summary: phrase!("edit-overridden", edit = edited.summary), ..edited }
                }
                setup::Outcome::Absent(what) if mode.is_some() => {
                    return Err(Refusal(phrase!("edit-absent", what = what)));
                }
                _ => self.add_step(action)?,
            },
        })
    }

    /// Once there are steps the cluster has a past, which an edit of its start would rewrite. So a change is then one
    /// more step, unless no step could show it.
    fn automatic_mode(self, action: &Action) -> Mode {
        let shows_only_by_replay = match action {
            // The disks that exist stay in their zones, whatever their class says from now on.
            Action::FlipBinding { .. } => true,
            // A dump may hold pods without the workload whose template a step would patch.
            Action::FlipSpread(rule) => {
                let is_ever_made = object_at(self.run, self.seen_at, &rule.workload).is_some();
                !is_ever_made && find(self.store, &rule.workload).is_none()
            }
            _ => false,
        };
        if self.run.step_count() == 0 || shows_only_by_replay { action.default_mode() } else { Mode::Running }
    }

    /// That of an edit of a field, with the switch at `mode`.
    pub fn meaning(self, mode: Option<Mode>) -> Mode {
        mode.unwrap_or(if self.run.step_count() == 0 { Mode::Setup } else { Mode::Running })
    }

    /// The object that an edit starts from, as it is written or as it runs, and which of the two that is.
    pub fn source(self, id: &ObjectId, mode: Option<Mode>) -> Result<(Mode, Value), Refusal> {
        match (self.meaning(mode), objects::document(self.manifests, id)) {
            (Mode::Setup, Some(document)) => Ok((Mode::Setup, document.value.clone())),
            (Mode::Setup, None) if mode.is_some() => Err(Refusal(phrase!("edit-absent", what = &id.name))),
            _ => Ok((Mode::Running, find(self.store, id).ok_or_else(|| running::gone(&id.name))?.to_json())),
        }
    }

    /// Makes revisions of what [`Self::source`] gave. On a running cluster the `commands` follow them.
    pub fn revise(self, revisions: &[Revision], commands: Vec<String>, mode: Mode) -> Result<Edited, Refusal> {
        for Revision { new, .. } in revisions.iter().filter(|revision| !revision.new.is_null()) {
            check_object(&patching::as_manifest(self, new))?;
        }
        if mode == Mode::Setup {
            return rewriting::edit(self, revisions);
        }
        let mut addition = patching::addition(self, revisions)?;
        addition.commands.extend(commands);
        self.add(addition)
    }

    /// The first command that the action would add.
    pub fn preview(self, action: &Action) -> Option<String> {
        running::addition(self, action).ok()?.commands.into_iter().next()
    }

    /// The first change to the starter cluster writes it into the text.
    pub fn starter_if(self, is_touched: bool) -> Option<WithStarter> {
        let text = edit::append_text(self.text, self.run.starter().filter(|_| is_touched)?);
        let manifests = read_text(&text);
        Some((text, manifests))
    }

    pub fn over(self, starter: Option<&'a WithStarter>) -> Self {
        starter.map_or(self, |(text, manifests)| Self { text, manifests, ..self })
    }

    fn touches_starter(self, action: &Action) -> bool {
        self.run.starter().is_some_and(|starter| match action {
            Action::MoveNode { .. } | Action::AddNode { .. } | Action::Nodes(..) | Action::DrainEach(..) => true,
            Action::FlipBinding { class } => read_text(starter).documents.iter().any(|object| object.name() == class),
            Action::Set { object, .. } => object.kind == "Node",
            // A first group takes the place of a starter cluster that nothing has used.
            Action::Add { kind, .. } => {
                kind == "NodeGroup" && (self.run.step_count() > 0 || !self.manifests.documents.is_empty())
            }
            _ => false,
        })
    }

    fn add_step(self, action: &Action) -> Result<Edited, Refusal> {
        staleness::check(self, action)?;
        let addition = running::addition(self, action)?;
        // A file is applied by the user's own commands.
        if let Action::ApplyFile(_) = action { self.add_as_it_is(addition) } else { self.add(addition) }
    }

    fn add(self, Addition { commands, files }: Addition) -> Result<Edited, Refusal> {
        self.add_as_it_is(Addition { commands: commands.iter().map(|it| self.run.addressed(it)).collect(), files })
    }

    fn add_as_it_is(self, Addition { commands, files }: Addition) -> Result<Edited, Refusal> {
        commands.iter().try_for_each(|command| check_command(command))?;
        for (_, content) in files.iter().filter(|(name, _)| name.ends_with(".yaml")) {
            check(&read_text(content))?;
        }
        let add = |text: &str| {
            let text = commands.iter().try_fold(text.to_owned(), |text, command| edit::append_step(&text, command))?;
            files.iter().try_fold(text, |text, (name, content)| edit::set_file(&text, name, content))
        };
        self.edit_steps(&add, Phrase::verbatim(commands.join("; ")))
    }

    fn edit_steps(self, edit: &dyn Fn(&str) -> Result<String, EditError>, summary: Phrase) -> Result<Edited, Refusal> {
        Ok(Edited { text: self.manifests.edit_scenario(self.text, edit)?, mode: Mode::Running, summary })
    }

    fn node(&self, name: &str) -> Option<&skewlab_api::Node> {
        self.store.nodes.named(name).map(|node| &**node)
    }
}

fn check_command(command: &str) -> Result<(), Refusal> {
    skewlab_commands::parse(command).map(drop).map_err(|error| refusal(error.message, error.hint))
}

/// An edit leaves valid text, so one that would not is refused with the cause.
fn check(manifests: &Manifests) -> Result<(), Refusal> {
    let error = manifests.diagnostics.iter().find(|found| found.severity == Severity::Error);
    error.map_or(Ok(()), |error| Err(refusal(error.message.clone(), error.hint.clone())))
}

fn check_object(object: &Value) -> Result<(), Refusal> {
    check(&read_text(&edit::append_documents("", std::slice::from_ref(object))))
}

fn refusal(message: String, hint: Option<String>) -> Refusal {
    Refusal(Phrase::verbatim(hint.map_or_else(|| message.clone(), |hint| format!("{message} ({hint})"))))
}
