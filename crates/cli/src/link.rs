//! `skewlab link`

use std::{collections::VecDeque, io::Write};

use skewlab_commands::renderer;
use skewlab_link::{Shared, TooLarge};
use skewlab_manifest::link::{Carried, Comments, PLACEHOLDER, Redacted};
use skewlab_manifest::rendering::{Files as _, Memory, as_text, is_archive};
use skewlab_manifest::{Diagnostic, Manifests, Purpose, Source, edit, limits};

use crate::{
    failure::Failure,
    input::{Files, Rendering},
    terminal::{report, tell},
};

/// Prints the URL that opens these files in the playground, with only their names and what Skewlab reads
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,

    /// Where the playground is served
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/", value_hint = clap::ValueHint::Url)]
    base: String,

    /// Keep comments, which are otherwise left out
    #[arg(long)]
    keep_comments: bool,

    #[command(flatten)]
    rendering: Rendering,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let manifests = arguments.files.read(&arguments.rendering, None)?;
    if manifests.has_errors() {
        return Err(manifests.diagnostics.into());
    }
    report(&manifests.diagnostics);
    let text = edit::join(&unpacked(&manifests));
    limits::check_text(text.len() as u64, limits::PAGE_TEXT)?;
    let comments = if arguments.keep_comments { Comments::Keep } else { Comments::LeaveOut };
    let Shared { redacted, fragment, difference } =
        skewlab_link::share(&text, comments).map_err(|TooLarge(length)| {
            Diagnostic::error(format!("the link is {length} bytes long, past the limit of {}", limits::LINK))
                .with_hint("Share the files themselves: the page opens them too.")
        })?;
    tell(what_was_left_out(&redacted, comments));
    if redacted.carried == Some(Carried::Objects) {
        let warning = Diagnostic::warning("the link holds the rendered objects, and none of the files");
        tell(warning.with_hint("The files would not give the same objects without their private values."));
    }
    if let Some(difference) = difference {
        let warning =
            Diagnostic::warning(format!("the link does not show what the files do. {}", difference.english()));
        tell(warning.with_hint("Share the files themselves, if that matters. They keep their private values."));
    }
    let page = arguments.base.split('#').next().unwrap_or_default();
    Ok(writeln!(out, "{page}#{fragment}")?)
}

/// The sources, with a folder in place of each packed chart. Nothing in an archive could be left out.
fn unpacked(manifests: &Manifests) -> Vec<Source> {
    let folder_of = |path: &str| path.trim_end_matches(".tgz").trim_end_matches(".tar.gz").to_owned();
    let (mut sources, mut room) = (VecDeque::from_iter(manifests.sources().cloned()), limits::RENDER_OUTPUT);
    let mut all = Vec::new();
    while let Some(mut source) = sources.pop_front() {
        if let Purpose::Deploy(deploy) = &mut source.purpose {
            deploy.paths.iter_mut().chain(deploy.charts.values_mut()).for_each(|path| *path = folder_of(path));
        }
        if let Purpose::File(path) = &source.purpose
            && is_archive(path)
            && let Ok(archive) = Memory::of(&[(path.clone(), source.text.clone())].into()).read(path)
            && let Ok(inside) = renderer::unpack(&archive)
            && let Some(left) = room.checked_sub(inside.0.values().map(|content| content.len()).sum())
        {
            room = left;
            for (name, content) in &inside.0 {
                let path = format!("{}/{}", folder_of(path), name.split_once('/').map_or(name.as_str(), |it| it.1));
                sources.push_back(Source {
                    purpose: Purpose::File(path.clone()),
                    ..Source::new(&path, as_text(&path, content))
                });
            }
        } else {
            all.push(source);
        }
    }
    all
}

fn what_was_left_out(redacted: &Redacted, comments: Comments) -> String {
    let values = match redacted.values {
        0 => "no value".into(),
        1 => format!("1 private value, now {PLACEHOLDER}0001"),
        count => format!("{count} private values, now {PLACEHOLDER}0001 and so on"),
    };
    let (left_out, kept) = match comments {
        Comments::Keep => ("", " Comments are in it too, as they are."),
        Comments::LeaveOut if redacted.comments == 0 => ("", ""),
        Comments::LeaveOut => ("; comments, which --keep-comments keeps", ""),
    };
    format!(
        "left out: {values}{left_out}\n  The link holds names, labels, images, a lesson's words and the values that Skewlab reads.{kept}"
    )
}
