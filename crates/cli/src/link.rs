//! `skewlab link`

use std::io::Write;

use skewlab_manifest::{Diagnostic, edit, limits, link};

use crate::{Failure, input::Files};

/// Prints the URL that opens these files in the playground, without their private values
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,

    /// Where the playground is served
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/", value_hint = clap::ValueHint::Url)]
    base: String,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let sources = arguments.files.sources()?;
    let manifests = skewlab_manifest::read(&sources);
    if manifests.has_errors() {
        return Err(manifests.diagnostics.into());
    }
    crate::report(&manifests.diagnostics);
    let text = edit::join(&sources);
    limits::check_text(text.len() as u64, limits::PAGE_TEXT)?;
    let shared = link::redact(&text);
    let fragment = link::encode(&shared.text, &[]);
    if fragment.len() > limits::LINK {
        let message = format!("the link is {} bytes long, past the limit of {}", fragment.len(), limits::LINK);
        return Err(Diagnostic::error(message)
            .with_hint("Share the files themselves: the page opens them too.")
            .into());
    }
    eprintln!("{}", what_was_left_out(shared.values));
    let page = arguments.base.split('#').next().unwrap_or_default();
    Ok(writeln!(out, "{page}#{fragment}")?)
}

fn what_was_left_out(values: usize) -> String {
    let left_out = match values {
        0 => "nothing".into(),
        1 => format!("1 private value, now {}0001", link::PLACEHOLDER),
        _ => format!("{values} private values, now {}0001 and so on", link::PLACEHOLDER),
    };
    format!(
        "left out: {left_out}\n  A link leaves out the data of Secrets and ConfigMaps, environment values, containers' \
         arguments,\n  last-applied annotations, and private Terraform and Helm values. Names, labels, other \
         annotations,\n  images and comments are in it."
    )
}
