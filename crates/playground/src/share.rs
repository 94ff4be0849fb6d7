//! What the Share dialog is told. The dialog is TypeScript that loads on demand, so its replies are JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use skewlab_commands::Run;
use skewlab_link::{Extent, Shared};
use skewlab_manifest::link::{self, Carried, Comments, PLACEHOLDER};
use skewlab_manifest::{dump, limits, read_text};
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::{Board, DumpCommand, Link};

use crate::board;
use crate::played::Played;

/// What a link holds. `web/js/share/shared.ts` describes each field.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Contents<'a> {
    fragment: Option<&'a str>,
    text: &'a str,
    placeholder: &'a str,
    kinds: BTreeMap<&'a str, usize>,
    steps: Vec<&'a str>,
    files: Vec<&'a str>,
    private_values: usize,
    redacted: Vec<String>,
    unread_files: usize,
    is_rendered_only: bool,
    has_errors: bool,
    comments: usize,
    renaming: Option<Renaming>,
}

#[derive(Serialize)]
struct Renaming {
    names: usize,
    extent: &'static str,
    pod: Option<String>,
}

/// It describes the link's own text, read afresh, so that it tells what a reader of the link would find.
/// Also gives the way in which the link plays otherwise than the text.
pub fn contents(text: &str, keeps_comments: bool) -> (String, Option<Phrase>) {
    let comments = if keeps_comments { Comments::Keep } else { Comments::LeaveOut };
    describe(text, comments, None)
}

/// As [`contents`], of the text under other names.
pub fn anonymous_contents(
    text: &str,
    pod: Option<&str>,
    is_about_pod: bool,
) -> Result<(String, Option<Phrase>), Phrase> {
    let anonymous = skewlab_link::anonymize(text, pod.filter(|_| is_about_pod)).map_err(|diagnostics| {
        let error = diagnostics.iter().find(|each| each.is_error());
        phrase!("anonymous-refused", error = error.map_or("", |error| error.message.as_str()))
    })?;
    let extent = match anonymous.extent {
        Extent::Whole => "whole",
        Extent::LastBoard => "board",
        Extent::OnePod(_) => "pod",
    };
    let renaming = Renaming { names: anonymous.names.count(), extent, pod: pod.map(|pod| anonymous.names.of(pod)) };
    let (contents, difference) = describe(&anonymous.text, Comments::LeaveOut, Some(renaming));
    Ok((contents, anonymous.difference.or(difference)))
}

fn describe(text: &str, comments: Comments, renaming: Option<Renaming>) -> (String, Option<Phrase>) {
    let Ok(Shared { redacted, fragment, difference }) = skewlab_link::share(text, comments) else {
        // An anonymous text can still be saved, and drawn.
        let text = if renaming.is_some() { text } else { "" };
        return (json(&Contents { text, renaming, ..Contents::default() }), None);
    };
    let link::Redacted { text, values, comments, carried } = redacted;
    let manifests = skewlab_commands::repository::rendered(read_text(&text).into(), None);
    let mut contents = Contents {
        fragment: Some(&fragment),
        text: &text,
        placeholder: PLACEHOLDER,
        private_values: values,
        comments,
        unread_files: if let Some(Carried::Files { unread }) = carried { unread } else { 0 },
        is_rendered_only: carried == Some(Carried::Objects),
        has_errors: manifests.has_errors(),
        renaming,
        ..Contents::default()
    };
    for document in manifests.documents.iter() {
        *contents.kinds.entry(document.kind()).or_default() += 1;
        if values > 0 && document.value.to_string().contains(PLACEHOLDER) {
            contents.redacted.push(format!("{} {}", document.kind(), document.name()));
        }
    }
    if let Some(scenario) = &manifests.scenario {
        contents.steps.extend(scenario.steps.iter().map(|step| &*step.run));
        contents.files.extend(scenario.files.keys().map(String::as_str));
        let redacted = scenario.files.iter().filter(|(_, content)| values > 0 && content.contains(PLACEHOLDER));
        contents.redacted.extend(redacted.map(|(name, _)| name.clone()));
    }
    (json(&contents), difference)
}

/// For the address bar, which has to keep up with the typing. The page has it tried once the text stands still.
pub fn link_to(text: &str) -> Link {
    let redacted = skewlab_link::redact(text, Comments::LeaveOut);
    let fragment = link::encode(&redacted.text, &[]);
    if fragment.len() > limits::LINK {
        Link::TooLarge
    } else {
        Link::Ready { fragment, private_values: redacted.values }
    }
}

/// The text in a link's fragment.
pub fn open(fragment: &str) -> Result<String, Phrase> {
    link::decode(fragment).map(|link| link.text).map_err(|fault| match fault {
        link::LinkError::NotALink => phrase!("link-is-none"),
        link::LinkError::NewerVersion => phrase!("link-is-newer"),
        link::LinkError::CutOff => phrase!("link-is-cut-off"),
        link::LinkError::Damaged => phrase!("link-is-damaged"),
        link::LinkError::TooLarge => phrase!("link-is-too-large", limit = limits::LINK_TEXT >> 20),
    })
}

pub fn picture_of(text: String, step: usize) -> Option<Board> {
    let mut run = Run::start(read_text(&text), None).ok()?;
    run.play_until(step).ok()?;
    Some(board::board(&Played::new(text, run).at(usize::MAX)))
}

pub fn dump_command() -> DumpCommand {
    let custom = dump::wanted().into_iter().filter(|kind| kind.is_custom).map(|kind| kind.resource);
    DumpCommand { kubectl: dump::command(), custom: custom.collect() }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("view data has only text for keys")
}
