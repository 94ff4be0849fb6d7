//! The page's back end: text in, view data out; an action in, new text out.
//!
//! The Web Worker holds one [`Playground`]. Nothing here knows of a browser, so all of it is tested natively.

mod board;
mod cloud;
mod console;
mod details;
mod disks;
mod edits;
mod identity;
mod places;
mod plan;
mod played;
mod rules;
mod share;
mod timeline;
mod why;

use skewlab_manifest::{Source, edit, limits, link, read_text};
use skewlab_sim::Run;
use skewlab_view::{Action, Answer, Board, Change, Details, File, Link, Loaded, Mode, Plan, Request, Subject, encode};

use played::Played;

/// Past this many bytes, browsers and chat programs cut addresses off.
const LONGEST_LINK: usize = 1_000_000;
const HAS_ERRORS: &str = "Mend the text's errors first.";

#[derive(Default)]
pub struct Playground {
    /// The last text that ran. It is still shown while a later one has errors.
    played: Option<Played>,
    /// The latest text, if it has errors.
    broken: Option<String>,
    lacks_terraform: bool,
}

impl Playground {
    /// Answers a request with its encoded reply.
    pub fn handle(&mut self, request: Request) -> Vec<u8> {
        match request {
            Request::Load(text) => encode(&self.load(text)),
            Request::Show(moment) => encode(&self.show(moment)),
            Request::Inspect { moment, subject } => encode(&self.inspect(moment, &subject)),
            Request::Act { action, mode } => encode(&self.act(&action, mode)),
            Request::Plan { action, mode } => encode(&self.plan(&action, mode)),
            Request::Preview(actions) => encode(&self.preview(&actions)),
            Request::Command(line) => encode(&self.command(&line)),
            Request::Complete(line) => {
                encode(&self.played.as_ref().map_or(Vec::new(), |run| console::complete(run, &line)))
            }
            Request::OpenLink(fragment) => {
                encode(&link::decode(&fragment).map(|link| link.text).map_err(|fault| fault.to_string()))
            }
            Request::Join(files) => {
                let sources: Vec<_> = files.into_iter().map(|File { name, text }| Source::new(name, text)).collect();
                encode(&edit::join(&sources))
            }
            Request::Share(text) => encode(&share::contents(&text)),
            Request::Picture(moment) => encode(&self.played.as_ref().map(|played| share::picture(played, moment))),
        }
    }

    /// Whether the latest text has to be loaded into a build with Terraform instead.
    pub fn lacks_terraform(&self) -> bool {
        self.lacks_terraform
    }

    pub fn load(&mut self, text: String) -> Loaded {
        let mut loaded = Loaded { problems: Vec::new(), played: None, link: Link::TooLarge, files: Vec::new() };
        let run =
            limits::check_text(text.len() as u64, limits::PAGE_TEXT).map_err(|refusal| vec![refusal]).and_then(|()| {
                let manifests = read_text(&text);
                self.lacks_terraform = skewlab_sim::deploy::lacks_terraform(&manifests);
                let files = manifests.scenario.iter().flat_map(|scenario| scenario.files.clone());
                loaded.files = files.map(|(name, text)| File { name, text }).collect();
                loaded.link = link_to(&text);
                Run::play(manifests, None)
            });
        loaded.problems = places::problems(&text, run.as_ref().map_or_else(Vec::as_slice, Run::diagnostics));
        match run {
            Ok(run) => {
                let played = self.played.insert(Played::new(text, run));
                loaded.played = Some((played.scenario(), board::board(&played.at(usize::MAX))));
                self.broken = None;
            }
            Err(_) => self.broken = Some(text),
        }
        loaded
    }

    pub fn show(&self, moment: usize) -> Option<Board> {
        Some(board::board(&self.played.as_ref()?.at(moment)))
    }

    pub fn inspect(&self, moment: usize, subject: &Subject) -> Option<Details> {
        let details = details::details(&self.played.as_ref()?.at(moment), subject)?;
        // Places in the old text mean nothing in the new one.
        Some(Details { source: details.source.filter(|_| self.broken.is_none()), ..details })
    }

    pub fn act(&self, action: &Action, mode: Option<Mode>) -> Result<Change, String> {
        // A file can be written while the text has errors, since they may be in that file.
        if let Action::SetFile(File { name, text: content }) = action {
            let text = self.broken.as_ref().or(self.played.as_ref().map(|played| &played.text)).ok_or(HAS_ERRORS)?;
            let text = edit::set_file(text, name, content).map_err(|error| error.to_string())?;
            return Ok(Change { text, mode: Mode::Setup, summary: name.clone() });
        }
        self.current().ok_or(HAS_ERRORS)?.editable().change(action, mode).map_err(|refusal| refusal.0)
    }

    pub fn plan(&self, action: &Action, mode: Option<Mode>) -> Result<Plan, String> {
        plan::plan(self.current().ok_or(HAS_ERRORS)?, self.act(action, mode)?)
    }

    pub fn command(&self, line: &str) -> Answer {
        let refused = |text| Answer::Output { text, failed: true };
        self.current().map_or(Err(HAS_ERRORS.into()), |played| console::answer(played, line)).unwrap_or_else(refused)
    }

    fn preview(&self, actions: &[Action]) -> Vec<String> {
        actions
            .iter()
            .map(|action| self.current().and_then(|played| played.editable().preview(action)).unwrap_or_default())
            .collect()
    }

    fn current(&self) -> Option<&Played> {
        self.played.as_ref().filter(|_| self.broken.is_none())
    }
}

fn link_to(text: &str) -> Link {
    let redacted = link::redact(text);
    let fragment = link::encode(&redacted.text, &[]);
    if fragment.len() > LONGEST_LINK {
        Link::TooLarge
    } else {
        Link::Ready { fragment, private_values: redacted.values }
    }
}
