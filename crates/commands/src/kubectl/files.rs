//! `-f` and `-k`: manifests from the scenario's files.

use serde_json::Value;
use skewlab_api::{json::Json, sorting::Sort};
use skewlab_manifest::{Manifests, Severity, Source};

use super::{kustomization, resource_type::ResourceType};
use crate::{
    ParseError,
    flags::Args,
    session::{Failure, Outcome, Session},
};

pub(super) const FLAGS: &str = "-f|--filename= -k|--kustomize= -R|--recursive";

pub(super) struct Files {
    paths: Vec<String>,
    recursive: bool,
    /// Whether the one path is a folder to build.
    is_kustomization: bool,
}

/// An object as a file has it, in the namespace that it will go to.
pub(super) struct Manifest {
    pub file: String,
    pub json: Value,
}

impl Manifest {
    /// What kubectl puts before the server's refusal.
    pub fn context(&self, doing: &str) -> String {
        format!("error when {doing} {:?}: ", self.file)
    }
}

impl Files {
    pub fn parse(args: &Args) -> Result<Option<Self>, ParseError> {
        let paths = args.list("filename");
        if let Some(path) = paths.iter().find(|path| path.contains("://")) {
            return Err(ParseError::new(format!("cannot read {path:?}: a step sees only the scenario's files"))
                .with_hint("put the manifest under the scenario's spec.files and name it with -f"));
        }
        let recursive = args.is_on("recursive");
        match args.value("kustomize") {
            None => Ok((!paths.is_empty()).then_some(Self { paths, recursive, is_kustomization: false })),
            Some(_) if !paths.is_empty() => Err(ParseError::new("only one of -f or -k can be specified")),
            Some(_) if recursive => Err(ParseError::new("the -k flag can't be used with -f or -R")),
            Some(folder) => Ok(Some(Self { paths: vec![folder.into()], recursive, is_kustomization: true })),
        }
    }

    /// For a verb that works on files alone.
    pub fn required(args: &Args) -> Result<Self, ParseError> {
        args.exactly([])?;
        Self::parse(args)?.ok_or_else(|| ParseError::new("must specify one of -f and -k"))
    }

    /// The objects in order, and in their places the complaints about those that cannot be used.
    pub fn read(&self, session: &mut Session) -> Outcome<Vec<Outcome<Manifest>>> {
        let mut manifests = Vec::new();
        for (file, read) in self.readings(session)? {
            for diagnostic in &read.diagnostics {
                match diagnostic.severity {
                    Severity::Error => manifests.push(Err(Failure(diagnostic.to_string()))),
                    _ => session.warn(diagnostic),
                }
            }
            let placed = read.documents.into_iter().map(|document| place(document.into_value(), session));
            manifests.extend(placed.map(|json| Ok(Manifest { file: file.clone(), json: json? })));
        }
        Ok(manifests)
    }

    /// Each with the name by which kubectl speaks of it.
    fn readings(&self, session: &Session) -> Outcome<Vec<(String, Manifests)>> {
        if self.is_kustomization {
            let build = kustomization::build(session, &self.paths[0], kustomization::strict())?;
            return Ok(vec![(self.paths[0].clone(), kustomization::checked(session, build))]);
        }
        let read = |source: Source| (source.name.clone(), skewlab_manifest::read(&[source]));
        Ok(self.sources(session)?.into_iter().map(read).collect())
    }

    fn sources(&self, session: &Session) -> Outcome<Vec<Source>> {
        let mut sources = Vec::new();
        for path in &self.paths {
            let wanted = parts(path);
            let mut found: Vec<_> = session.files.iter().filter(|(name, _)| parts(name).starts_with(&wanted)).collect();
            if found.is_empty() {
                return Err(missing(path));
            }
            found.retain(|(name, _)| {
                let depth = parts(name).len() - wanted.len();
                let is_manifest = [".json", ".yaml", ".yml"].iter().any(|extension| name.ends_with(extension));
                depth == 0 || (is_manifest && (depth == 1 || self.recursive))
            });
            if found.is_empty() {
                let extensions = "recognized file extensions are [.json .yaml .yml]";
                return Err(Failure::new(format!("error reading [{path}]: {extensions}")));
            }
            found.order_by_key(|(name, _)| parts(name));
            sources.extend(
                found.into_iter().map(|(name, text)| Source::new(if name == "-" { "STDIN" } else { name }, text)),
            );
        }
        Ok(sources)
    }
}

/// The text of one file.
pub(super) fn text<'a>(session: &Session<'a>, path: &str) -> Outcome<&'a str> {
    let found = session.files.iter().find(|(name, _)| parts(name) == parts(path));
    found.map(|(_, text)| text.as_str()).ok_or_else(|| missing(path))
}

fn missing(path: &str) -> Failure {
    match path {
        "-" => Failure::new("nothing is piped in for `-f -` to read"),
        _ => Failure::new(format!("the path {path:?} does not exist")),
    }
}

fn parts(path: &str) -> Vec<&str> {
    path.split('/').filter(|part| !matches!(*part, "" | ".")).collect()
}

fn place(mut json: Value, session: &Session) -> Outcome<Value> {
    let own = json["metadata"]["namespace"].text_or(session.namespace());
    if !ResourceType::of_json(&json).namespaced {
        json.at_mut("metadata").fields_mut().remove("namespace");
    } else if let Some(given) = session.options.namespace.as_ref().filter(|given| **given != own) {
        return Err(Failure::new(format!(
            "the namespace from the provided object {own:?} does not match the namespace {given:?}. \
             You must pass '--namespace={own}' to perform this operation."
        )));
    } else {
        *json.at_mut("metadata.namespace") = own.into();
    }
    Ok(json)
}
