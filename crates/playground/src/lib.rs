//! The page's back end: text in, view data out; an action in, new text out.
//!
//! The Web Worker holds one [`Playground`]. Nothing here knows of a browser, so all of it is tested natively.

mod answers;
mod board;
mod checkpoints;
pub mod class;
mod cloud;
mod console;
mod demand;
mod details;
mod disks;
mod edits;
mod files;
mod finished;
mod folding;
mod history;
mod identity;
mod labels;
mod lesson;
mod load;
mod places;
mod placing;
mod plan;
mod played;
mod pools;
mod progress;
mod repair;
mod repository;
mod rules;
mod scenario;
mod scene;
mod share;
mod sighting;
mod stops;
mod story;
mod timeline;
mod verdicts;
mod why;

use std::cell::RefCell;
use std::rc::Rc;

use skewlab_commands::Run;
use skewlab_manifest::{Diagnostic, Manifests, limits, read_text};
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::{
    Action, Answer, Board, Change, Details, Environment, File, Lens, Link, Loaded, Mode, Opened, Plan, Request, Splice,
    Subject, encode,
};
use skewlab_view::{Form, ObjectId, Placing, Setting, Welcome};

use checkpoints::Checkpoints;
use edits::Edited;
use files::Folder;
pub use finished::Finished;
use played::Played;
pub use progress::watch_progress;
use share::link_to;
use sighting::Sighting;

#[derive(Default)]
pub struct Playground {
    /// The last text that ran. It is still shown while a later one has errors.
    played: Option<Played>,
    /// The latest text, if it has errors.
    broken: Option<String>,
    /// Those of `broken`.
    errors: Vec<Diagnostic>,
    /// What the latest text holds and renders, whether it ran or not.
    latest: Rc<Manifests>,
    /// How far the answers about the played text have come.
    answers: answers::Progress,
    checkpoints: Checkpoints,
    /// The text that the latest action gave, and what reading it found. The page is about to send that text.
    foreseen: RefCell<Option<(String, Rc<Manifests>)>>,
    lens: Lens,
    /// Of the latest board, if that was folded.
    sighting: RefCell<Option<Sighting>>,
}

impl Playground {
    /// Answers a request with its encoded reply.
    pub fn handle(&mut self, request: Request) -> Vec<u8> {
        match request {
            Request::Load(text) => encode(&self.load(text)),
            Request::Edit(splice) => encode(&self.edit(&splice)),
            Request::Link(Some(text)) => encode(&Some(link_to(&text))),
            Request::Link(None) => encode(&self.link()),
            Request::Prepare => {
                self.prepare();
                encode(&())
            }
            Request::Look { moment, lens } => encode(&self.look(moment, lens)),
            Request::Show(moment) => encode(&self.show(moment)),
            Request::Inspect { moment, subject } => encode(&self.inspect(moment, &subject)),
            Request::Act { action, mode, moment } => encode(&self.act_from(moment, &action, mode)),
            Request::Plan { action, mode, moment } => encode(&self.plan(moment, &action, mode)),
            Request::Form { object, settings, mode } => encode(&self.form(&object, &settings, mode)),
            Request::Carry { moment, pod } => encode(&self.carry(moment, &pod)),
            Request::Place { moment, pod, node, mode, turn } => encode(&self.place(moment, &pod, &node, mode, turn)),
            Request::Preview(actions) => encode(&self.preview(&actions)),
            Request::Answer(question) => {
                encode(&self.current().and_then(|played| answers::answer(played, &self.answers, question)))
            }
            Request::Helpers { question, memory } => {
                encode(&self.current().map_or(0, |played| answers::helpers(played, &question, memory)))
            }
            Request::Help { question, parts } => {
                encode(&self.current().map(|played| answers::help(played, &self.answers, question, &parts)))
            }
            Request::HandIn { question, done } => encode(&answers::hand_in(&self.answers, &question, &done)),
            Request::Choose(choice) => {
                encode(&self.current().and_then(|played| answers::choose(played, &self.answers, &choice)))
            }
            Request::Pin(moment) => encode(&self.current().map(|played| answers::pin(&played.at(moment)))),
            Request::Repair => encode(&self.repair()),
            Request::Command(line) => encode(&self.command(&line)),
            Request::Complete(line) => {
                encode(&self.played.as_ref().map_or(Vec::new(), |run| console::complete(run, &line)))
            }
            Request::OpenLink(fragment) => encode(&share::open(&fragment)),
            Request::Lesson(request) => lesson::handle(request, self.current().map(|played| &played.run)),
            Request::Class(request) => class::answer(&request).into_bytes(),
            Request::Join(files) => encode(&repository::join(files)),
            Request::OpenFolder { name, files, add } => encode(&self.open_folder(&name, files, add)),
            Request::Environments => encode(&self.environments()),
            Request::Rendered => encode(&self.rendered()),
            Request::Share { text, keeps_comments } => encode(&share::contents(&text, keeps_comments)),
            Request::ShareAnonymously { text, pod, is_about_pod } => {
                encode(&share::anonymous_contents(&text, pod.as_deref(), is_about_pod))
            }
            Request::PictureOf { text, step } => encode(&share::picture_of(text, step)),
            Request::DumpCommand => encode(&share::dump_command()),
            Request::Picture(moment) => encode(&self.played.as_ref().map(|played| board::board(&played.at(moment)))),
            Request::Story => encode(&self.current().map(|played| story::story(&played.run))),
        }
    }

    pub fn load(&mut self, text: String) -> Loaded {
        self.sighting.take();
        self.play(text)
    }

    /// `None` if the splice is not for the latest text.
    pub fn edit(&mut self, splice: &Splice) -> Option<Loaded> {
        let text = splice.apply(self.text()?)?;
        Some(self.play(text))
    }

    fn play(&mut self, text: String) -> Loaded {
        let mut loaded =
            Loaded { problems: Vec::new(), is_repairable: false, played: None, files: Vec::new(), repository: None };
        let run = self.read(&text).and_then(|manifests| {
            let manifests = skewlab_commands::repository::rendered(manifests, None);
            (loaded.files, loaded.repository) = (Folder::of(&manifests).tabs(), repository::describe(&manifests));
            self.latest = manifests.clone();
            self.checkpoints.play(manifests, self.played.as_ref().map(|played| &played.run))
        });
        // An empty file may be a command's failed output, but an empty editor is only a beginning.
        if !text.trim().is_empty() {
            loaded.problems = places::problems(&text, run.as_ref().map_or_else(Vec::as_slice, Run::diagnostics));
            repository::say_how_to_supply(&self.latest, &mut loaded.problems);
        }
        match run {
            Ok(run) => {
                let mut played = Played::new(text, run);
                if let Some(earlier) = self.played.take() {
                    if earlier.run.manifests().documents.is_shared_with(&played.run.manifests().documents) {
                        played.demands = earlier.demands;
                    }
                    self.checkpoints.keep(earlier.run);
                }
                let scenario = scenario::scenario(self.played.insert(played));
                self.answers = answers::Progress::default();
                loaded.played = self.show(usize::MAX).map(|board| (scenario, board));
                self.broken = None;
            }
            Err(errors) => {
                loaded.is_repairable = repair::is_repairable(&text, &errors);
                (self.broken, self.errors) = (Some(text), errors);
            }
        }
        loaded
    }

    fn read(&self, text: &str) -> Result<Rc<Manifests>, Vec<Diagnostic>> {
        limits::check_text(text.len() as u64, limits::PAGE_TEXT).map_err(|refusal| vec![refusal])?;
        let foreseen = self.foreseen.take().filter(|(foreseen, _)| foreseen == text).map(|(_, manifests)| manifests);
        Ok(foreseen.unwrap_or_else(|| {
            let reread = self.played.as_ref().and_then(|played| played.run.manifests().reread(text));
            reread.unwrap_or_else(|| read_text(text)).into()
        }))
    }

    pub fn open_folder(&self, name: &str, files: Vec<File>, add: bool) -> Result<Opened, Phrase> {
        repository::open(name, files, self.text().filter(|_| add).map(|text| (text, &*self.latest)))
    }

    pub fn environments(&self) -> Result<Vec<Environment>, Phrase> {
        repository::environments(&self.latest)
    }

    pub fn rendered(&self) -> String {
        repository::rendered_text(&self.latest)
    }

    /// Gets ready for the next change, which is then quicker.
    pub fn prepare(&mut self) {
        if let Some(played) = &self.played {
            self.checkpoints.prepare(&played.run);
        }
    }

    /// How many starts and steps it has played, which shows what resuming spares.
    pub fn plays(&self) -> usize {
        self.checkpoints.plays
    }

    /// To the latest text.
    pub fn link(&self) -> Option<Link> {
        self.text().map(link_to)
    }

    pub fn show(&self, moment: usize) -> Option<Board> {
        let scene = self.played.as_ref()?.at(moment);
        let earlier = self.sighting.take();
        if !folding::is_large(&scene) {
            return Some(board::board(&scene));
        }
        Some(folding::board(
            &scene,
            &self.lens,
            self.sighting.borrow_mut().insert(Sighting::of(&scene, earlier.as_ref())),
        ))
    }

    /// The latest board again, which is that of `moment`, through another lens.
    pub fn look(&mut self, moment: usize, lens: Lens) -> Option<Board> {
        self.lens = lens;
        let scene = self.played.as_ref()?.at(moment);
        let sighting = self.sighting.borrow();
        let folded = sighting.as_ref().map(|sighting| folding::board(&scene, &self.lens, sighting));
        Some(folded.unwrap_or_else(|| board::board(&scene)))
    }

    pub fn inspect(&self, moment: usize, subject: &Subject) -> Option<Details> {
        let details = details::details(&self.played.as_ref()?.at(moment), subject)?;
        // Places in the old text mean nothing in the new one.
        let source = if self.broken.is_some() { None } else { details.source };
        Some(Details { source, ..details })
    }

    /// An action on the board of the last moment.
    pub fn act(&self, action: &Action, mode: Option<Mode>) -> Result<Change, Phrase> {
        self.act_from(usize::MAX, action, mode)
    }

    /// An action on the board of `moment`. A step that it adds still goes after the last.
    pub fn act_from(&self, moment: usize, action: &Action, mode: Option<Mode>) -> Result<Change, Phrase> {
        // These two may be what mends the text.
        match action {
            Action::SetFile(file) => return self.set_file(file, mode),
            Action::Deploy(environment) => return self.deploy(environment),
            _ => {}
        }
        let played = self.current().ok_or_else(has_errors)?;
        let (Edited { text, mode, summary }, manifests) =
            edits::Subject::of(played, moment).change(action, mode).map_err(|refusal| refusal.0)?;
        let splice = Splice::between(&played.text, &text);
        self.foreseen.replace(Some((text, manifests.into())));
        Ok(Change { splice, mode, summary })
    }

    fn set_file(&self, file: &File, mode: Option<Mode>) -> Result<Change, Phrase> {
        let old = self.text().ok_or_else(has_errors)?;
        let new = match self.current() {
            Some(played) if mode == Some(Mode::Setup) => Folder::of(played.run.manifests()).rewrite(old, file),
            Some(played) => Folder::of(played.run.manifests()).write(old, file),
            // The errors may come from what a step read in this very file.
            None => Folder::of(&self.latest).rewrite(old, file),
        };
        let new = new.map_err(|error| edits::Refusal::from(error).0)?;
        let splice = Splice::between(old, &new);
        // Reading only its Scenario first would be in vain, as all has to be rendered again.
        if self.latest.build().is_some() {
            let manifests = read_text(&new).into();
            self.foreseen.replace(Some((new, manifests)));
        }
        Ok(Change { splice, mode: Mode::Setup, summary: Phrase::verbatim(&file.name) })
    }

    fn deploy(&self, environment: &Environment) -> Result<Change, Phrase> {
        let old = self.text().ok_or_else(has_errors)?;
        let splice = Splice::between(old, &repository::choose(old, environment)?);
        Ok(Change { splice, mode: Mode::Setup, summary: phrase!("edit-deployed", name = &environment.name) })
    }

    pub fn plan(&self, moment: usize, action: &Action, mode: Option<Mode>) -> Result<Plan, Phrase> {
        let played = self.current().ok_or_else(has_errors)?;
        let (edited, manifests) =
            edits::Subject::of(played, moment).change(action, mode).map_err(|refusal| refusal.0)?;
        plan::plan(played, edited, manifests)
    }

    /// Of a new object if `object` has no name. `None` if it is gone.
    pub fn form(&self, object: &ObjectId, settings: &[Setting], mode: Option<Mode>) -> Result<Option<Form>, Phrase> {
        let subject = edits::Subject::of(self.current().ok_or_else(has_errors)?, usize::MAX);
        edits::form(subject, object, settings, mode).map_err(|refusal| refusal.0)
    }

    pub fn carry(&self, moment: usize, pod: &ObjectId) -> Result<Vec<Welcome>, Phrase> {
        placing::welcomes(&self.current().ok_or_else(has_errors)?.at(moment), pod)
    }

    pub fn place(&self, moment: usize, pod: &ObjectId, node: &str, mode: Option<Mode>, turn: usize) -> Placing {
        match self.current() {
            Some(played) => placing::place(played, moment, pod, node, mode, turn),
            None => Placing { outcome: Err(has_errors()), next: None },
        }
    }

    pub fn repair(&self) -> Option<skewlab_view::Change> {
        let text = self.broken.as_ref()?;
        let splice = Splice::between(text, &repair::repaired(text, &self.errors)?);
        Some(skewlab_view::Change { splice, mode: Mode::Setup, summary: skewlab_phrase::phrase!("repair-done") })
    }

    pub fn command(&self, line: &str) -> Answer {
        self.current().map_or_else(|| Answer::Refused(has_errors()), |played| console::answer(played, line))
    }

    fn preview(&self, actions: &[Action]) -> Vec<String> {
        actions
            .iter()
            .map(|action| {
                self.current()
                    .and_then(|played| edits::Subject::of(played, usize::MAX).preview(action))
                    .unwrap_or_default()
            })
            .collect()
    }

    fn current(&self) -> Option<&Played> {
        if self.broken.is_some() { None } else { self.played.as_ref() }
    }

    /// The latest, whether it ran or not.
    fn text(&self) -> Option<&str> {
        self.broken.as_deref().or(self.played.as_ref().map(|played| &*played.text))
    }
}

fn has_errors() -> Phrase {
    phrase!("edit-has-errors")
}
