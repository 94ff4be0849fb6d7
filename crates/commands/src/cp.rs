//! `cp`: changes the files that later steps see. It is how a scenario edits a file between two steps.

use std::rc::Rc;

use skewlab_manifest::{
    folder::{self, Files},
    limits,
};

use crate::{
    ParseError,
    flags::Args,
    session::{Failure, Outcome},
    verb::{Effect, Operands, Parsed, Verb, action},
};

pub(crate) const PROGRAM: Verb = Verb::new("cp", "Copy the scenario's files over one another")
    .takes("SOURCE... DESTINATION", Operands::Other)
    .flags(&["-r|--recursive -R|--recursive -a|--archive -f|--force"])
    .runs(Effect::Changes, parse);

const MOST_FILES: usize = 10_000;

fn parse(args: &Args) -> Parsed {
    let Some((target, sources @ [_, ..])) = args.operands.split_last() else {
        return Err(ParseError::new("cp: missing file operand"));
    };
    let (target, sources, is_recursive) =
        (target.clone(), sources.to_vec(), args.is_on("recursive") || args.is_on("archive"));
    action(move |session| {
        let mut files = session.files.clone();
        if sources.len() > 1 && !is_folder(&files, &target) {
            return Err(Failure(format!("cp: target '{target}' is not a directory")));
        }
        let outcome = session.for_each(&sources, |_, source| copy(&mut files, source, &target, is_recursive));
        session.tools.files = Some(Rc::new(files));
        outcome
    })
}

fn is_folder(files: &Files, path: &str) -> bool {
    folder::under(files, path).next().is_some()
}

fn copy(files: &mut Files, source: &str, target: &str, is_recursive: bool) -> Outcome {
    let name = source.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    let target = folder::join(target, if is_folder(files, target) || target.ends_with('/') { name } else { "" });
    let copies: Vec<_> = match folder::read(files, source) {
        Some(text) => vec![(target, text.to_owned())],
        None if !is_folder(files, source) => {
            return Err(Failure(format!("cp: cannot stat '{source}': No such file or directory")));
        }
        None if !is_recursive => return Err(Failure(format!("cp: -r not specified; omitting directory '{source}'"))),
        None => {
            folder::under(files, source).map(|(name, text)| (folder::join(&target, &name), text.to_owned())).collect()
        }
    };
    let size = files.values().chain(copies.iter().map(|(_, text)| text)).map(|text| text.len() as u64).sum::<u64>();
    if files.len() + copies.len() > MOST_FILES || size > limits::SHELL_TEXT as u64 {
        return Err(Failure(format!("cp: past the limit of {MOST_FILES} files or {} MiB", limits::SHELL_TEXT >> 20)));
    }
    for (path, text) in copies {
        files.retain(|name, _| folder::join("", name) != path);
        files.insert(path, text);
    }
    Ok(())
}
