//! The form of a workload, a node or a node group. The engine gives its rows, and says what setting one does.

use leptos::prelude::*;
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::{Action, Change, Form, ObjectId, Plan, Request, Setting, Tone};

use super::rows;
use crate::answers::parts;
use crate::app::{App, use_app};
use crate::board::building::Building;
use crate::board::groups::{Proposal, dialog};
use crate::i18n::{say, t};
use crate::widgets::{Icon, keyed, lasting};

#[derive(Clone, Copy)]
pub struct Forms {
    app: App,
    building: Building,
    pub form: RwSignal<Option<Form>>,
    /// Those of a new object, which is not in the text yet.
    settings: StoredValue<Vec<Setting>>,
    /// Each row whose value was refused, and why. What was typed stays in it. The form's own has no key.
    pub errors: RwSignal<Vec<(String, String)>>,
    proposal: RwSignal<Option<Proposal>>,
    /// The key of each setting that the engine has yet to answer.
    pub awaited: StoredValue<Vec<String>>,
}

impl Forms {
    pub fn of_page() -> Self {
        let (app, building) = (use_app(), Building::of_page());
        lasting(|| {
            let (form, settings, errors, proposal, awaited) = Default::default();
            let forms = Self { app, building, form, settings, errors, proposal, awaited };
            Effect::new(move || {
                building.object.track();
                forms.form.set(None);
                forms.settings.set_value(Vec::new());
                forms.errors.set(Vec::new());
                forms.awaited.set_value(Vec::new());
                forms.refresh(true);
            });
            Effect::new(move || {
                app.scenario.track();
                app.mode.track();
                app.stale.track();
                forms.refresh(false);
            });
            forms
        })
    }

    fn refresh(self, is_opening: bool) {
        if self.building.object.read_untracked().is_none() {
            return;
        }
        self.app.enqueue(async move {
            let error = self.fetch(self.settings.get_value()).await.and_then(Result::err);
            self.set_error("", error);
            if is_opening {
                parts::focus(".form");
                let source = self.form.read_untracked().as_ref().and_then(|form| form.source.clone());
                source.iter().for_each(|place| self.app.scroll_to(place));
            }
        });
    }

    /// Shows the form with these settings. `None` if it has been closed, or the worker has stopped.
    async fn fetch(self, settings: Vec<Setting>) -> Option<Result<(), Phrase>> {
        let object = self.building.object.get_untracked()?;
        let request =
            Request::Form { object: object.clone(), settings: settings.clone(), mode: self.app.mode.get_untracked() };
        let reply = self.app.ask::<Result<Option<Form>, Phrase>>(&request).await;
        match reply.filter(|_| self.building.object.read_untracked().as_ref() == Some(&object))? {
            Ok(Some(form)) => {
                self.errors.write().retain(|(key, _)| form.rows.iter().any(|row| row.key == *key));
                self.settings.set_value(settings);
                self.form.set(Some(form));
            }
            Ok(None) if self.form.read_untracked().is_some() => self.building.object.set(None),
            Ok(None) => return Some(Err(phrase!("edit-gone", name = object.name))),
            Err(refusal) => return Some(Err(refusal)),
        }
        Some(Ok(()))
    }

    pub fn set_error(self, key: &str, error: Option<Phrase>) {
        let mut errors = self.errors.write();
        errors.retain(|(other, _)| other != key);
        errors.extend(error.filter(|error| error.id != "form-unchanged").map(|error| (key.into(), say(&error))));
    }

    /// With `replaces`, the change waits for the user's word on its plan.
    pub fn set(self, key: String, value: String, replaces: bool) {
        let Some(Form { object, yaml, .. }) = self.form.get_untracked() else { return };
        let (app, setting) = (self.app, (key.clone(), value));
        self.awaited.write_value().push(key.clone());
        app.send_file();
        app.enqueue(async move {
            let (mode, moment) = (app.mode.get_untracked(), usize::MAX);
            let action = Action::Set { object: object.clone(), setting: setting.clone() };
            let outcome = if !yaml.is_empty() {
                self.fetch([self.settings.get_value(), vec![setting]].concat()).await
            } else if replaces {
                let request = Request::Plan { action: action.clone(), mode, moment };
                let (title, how) = (t!("form-replace", name = &object.name), Some(t!("form-replace-about")));
                let plan = app.ask_about_text::<Result<Plan, Phrase>>(&request).await;
                plan.map(|plan| plan.map(|plan| self.proposal.set(Some(Proposal { title, how, action, plan }))))
            } else {
                self.act(action).await
            };
            self.awaited.update_value(|keys| drop(keys.iter().position(|it| *it == key).map(|at| keys.remove(at))));
            self.set_error(&key, outcome.and_then(Result::err));
            // The row shows the cluster, which changes only if the plan is applied.
            if replaces && self.errors.read_untracked().is_empty() {
                self.form.set(self.form.get_untracked());
            }
        });
    }

    async fn act(self, action: Action) -> Option<Result<(), Phrase>> {
        let request = Request::Act { action, mode: self.app.mode.get_untracked(), moment: usize::MAX };
        Some(self.app.ask_about_text::<Result<Change, Phrase>>(&request).await?.map(|change| self.app.apply(change)))
    }

    /// Its turn comes after that of the field that has just been left.
    fn add(self) {
        self.app.enqueue(async move {
            let Some(Form { object, yaml, .. }) = self.form.get_untracked() else { return };
            if yaml.is_empty() || self.errors.read_untracked().iter().any(|(key, _)| !key.is_empty()) {
                return parts::focus(".form [aria-invalid=true]");
            }
            match self.act(Action::Add { kind: object.kind.clone(), settings: self.settings.get_value() }).await {
                Some(Ok(())) => self.building.object.set(Some(object)),
                outcome => self.set_error("", outcome.and_then(Result::err)),
            }
        });
    }

    pub fn error_of(self, key: &str) -> Option<String> {
        self.errors.read().iter().find(|(own, _)| own == key).map(|(_, error)| error.clone())
    }

    pub fn draw(self, object: &ObjectId) -> AnyView {
        let (app, is_new) = (self.app, object.name.is_empty());
        let head = Memo::new(move |_| {
            self.form.read().as_ref().map(|form| (form.object.name.clone(), say(&form.note), form.source.is_some()))
        });
        let show =
            move |_| self.form.get_untracked().and_then(|form| form.source).iter().for_each(|place| app.reveal(place));
        let head = move || {
            let (name, note, has_source) = head.get()?;
            Some(view! {
                <h3 class="inspector-name" hidden=is_new>
                    {name}
                    <button type="button" class="button" hidden=!has_source on:click=show>{Icon::CODE.draw()} {t!("inspector-show-yaml")}</button>
                </h3>
                <p class="form-note">{note}</p>
            })
        };
        let rows = move || self.form.read().as_ref().map(|form| form.rows.clone()).unwrap_or_default();
        let yaml = move || self.form.read().as_ref().map(|form| form.yaml.clone());
        let error = move || self.error_of("").map(|error| parts::notice(Tone::Warning, error));
        let kind = crate::board::building::kind_name(&object.kind);
        let foot = is_new.then(|| {
            view! {
                <h3 class="form-preview">{t!("form-preview")}</h3>
                <pre class="verbatim" tabindex="0">{yaml}</pre>
                <p class="form-foot">
                    <button type="button" class="button button-primary edits" on:click=move |_| self.add()>{t!("form-add", kind = kind)}</button>
                </p>
            }
        });
        on_cleanup(move || self.proposal.set(None));
        view! {
            <div class="form" tabindex="-1">
                {head}
                <div class="form-error" role="alert">{error}</div>
                {keyed(rows, rows::identity, move |row| rows::draw(self, row))}
                {foot}
            </div>
            {move || self.proposal.get().map(dialog)}
        }
        .into_any()
    }
}
