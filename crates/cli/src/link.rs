//! `skewlab link`

use std::io::Write;

use skewlab_link::{Shared, TooLarge};
use skewlab_manifest::link::{Carried, Comments, PLACEHOLDER, Redacted};
use skewlab_manifest::{Diagnostic, limits};

use crate::{
    anonymize::anonymized,
    failure::Failure,
    input::{Files, Rendering},
    joined,
    terminal::tell,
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

    /// Give everything in it another name, as `skewlab anonymize` does
    #[arg(long, conflicts_with = "keep_comments")]
    anonymize: bool,

    #[command(flatten)]
    rendering: Rendering,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut text = joined::read(&arguments.files, &arguments.rendering)?;
    if arguments.anonymize {
        text = anonymized(&text, None)?.text;
    }
    limits::check_text(text.len() as u64, limits::LINK_TEXT)?;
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
