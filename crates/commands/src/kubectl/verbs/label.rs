//! `kubectl label` and `kubectl annotate`

use skewlab_api::keys::CHANGE_CAUSE;

use super::prelude::*;

const USAGE: &str = "(TYPE NAME... | TYPE/NAME... | -f FILE) (KEY=VALUE | KEY-)...";
const FLAGS: &[&str] = &["--overwrite --list --all -A|--all-namespaces --field-selector=", targets::FLAGS, WRITING];

pub(super) const LABEL: Verb = Verb::new("label", "Set or remove labels")
    .takes(USAGE, Operands::Objects)
    .flags(FLAGS)
    .runs(Effect::Changes, |args| parse(args, Map::Labels));

pub(super) const ANNOTATE: Verb = Verb::new("annotate", "Set or remove annotations")
    .takes(USAGE, Operands::Objects)
    .flags(FLAGS)
    .runs(Effect::Changes, |args| parse(args, Map::Annotations));

#[derive(Clone, Copy, PartialEq)]
enum Map {
    Labels,
    Annotations,
}

struct Edit {
    map: Map,
    /// A key with no value is removed.
    changes: Vec<(String, Option<String>)>,
    overwrite: bool,
    lists: bool,
}

fn parse(args: &Args, map: Map) -> Parsed {
    let (names, changes) = targets::split_changes(args);
    let targets = Targets::parse_explicit(args, names)?;
    let changes: Vec<_> = changes.iter().map(|word| targets::key_change(word)).collect::<Result<_, _>>()?;
    let noun = if map == Map::Labels { "label" } else { "annotation" };
    if changes.is_empty() && !args.is_on("list") {
        return Err(ParseError::new(format!("at least one {noun} update is required")));
    }
    if changes.iter().any(|(key, value)| value.is_some() && changes.contains(&(key.clone(), None))) {
        return Err(ParseError::new(format!("can not both modify and remove a {noun} in the same command")));
    }
    let edit = Edit { map, changes, overwrite: args.is_on("overwrite"), lists: args.is_on("list") };
    action(move |session| targets.find(session)?.for_each(session, |session, object| edit.run(session, &object)))
}

impl Edit {
    fn run(&self, session: &mut Session, object: &Object) -> Outcome {
        let (path, old) = match self.map {
            Map::Labels => ("metadata.labels", &object.meta().labels),
            Map::Annotations => ("metadata.annotations", &object.meta().annotations),
        };
        let mut new = old.clone();
        let mut clashes = Vec::new();
        for (key, value) in &self.changes {
            match (value, old.value(key)) {
                (Some(value), Some(had)) if had != value && !self.overwrite && key != CHANGE_CAUSE => {
                    clashes.push(format!("'{key}' already has a value ({had})"));
                }
                (Some(value), _) => new.insert(key, value),
                (None, None) if self.map == Map::Labels => session.say(format!("label {key:?} not found.")),
                (None, _) => new.remove(key),
            }
        }
        if !clashes.is_empty() {
            let lines = join(clashes.iter().map(|clash| format!("{clash}, and --overwrite is false")), "\n");
            return Err(match self.map {
                Map::Labels if clashes.len() > 1 => Failure(lines),
                Map::Labels => Failure::new(lines),
                Map::Annotations => Failure::new(format!(
                    "--overwrite is false but found the following declared annotation(s): {}",
                    clashes.join("; ")
                )),
            });
        }
        let done = match self.map {
            Map::Annotations => "annotated",
            Map::Labels if new == *old => "not labeled",
            Map::Labels if new.is_subset_of(old) => "unlabeled",
            Map::Labels => "labeled",
        };
        let mut json = object.to_json();
        if new != *old {
            *json.at_mut(path) = json!(new);
            json = session.send(Cluster::update, json)?;
        }
        if !self.lists {
            return session.report(&json, done);
        }
        new.iter().for_each(|(key, value)| session.say(format!("{key}={value}")));
        Ok(())
    }
}
