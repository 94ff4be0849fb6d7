//! `kubectl taint`

use serde::Deserialize;
use skewlab_api::{Node, Taint, TaintEffect};

use super::prelude::*;

pub(super) const VERB: Verb = Verb::new("taint", "Add or remove a node's taints")
    .takes("node NAME... (KEY[=VALUE]:EFFECT | KEY[:EFFECT]-)...", Operands::Objects)
    .flags(&["--overwrite --all -l|--selector=", WRITING])
    .runs(Effect::Changes, parse);

#[derive(Default)]
struct Edit {
    added: Vec<Taint>,
    /// A key with no effect stands for all its effects.
    removed: Vec<(String, Option<TaintEffect>)>,
    overwrite: bool,
}

fn parse(args: &Args) -> Parsed {
    let (names, changes) = targets::split_changes(args);
    if changes.is_empty() {
        return Err(ParseError::new("at least one taint update is required"));
    }
    if names.iter().any(|word| word.contains('/')) {
        return Err(ParseError::new("taint takes `node NAME`, not node/NAME"));
    }
    let targets = Targets::parse_explicit(args, names)?;
    let mut edit = Edit { overwrite: args.is_on("overwrite"), ..Edit::default() };
    changes.iter().try_for_each(|word| edit.read(word))?;
    if let Some(taint) = edit.added.iter().find(|taint| edit.removed.iter().any(|removal| removes(removal, taint))) {
        return Err(ParseError::new(format!("can not both modify and remove the taint {taint} in the same command")));
    }
    action(move |session| {
        targets.find(session)?.for_each(session, |session, object| {
            let node = object.downcast::<Node>().ok_or_else(|| Failure::new("only nodes can be tainted"))?;
            let (taints, done) = edit.apply(node)?;
            let mut json = object.to_json();
            *json.at_mut("spec.taints") = json!(taints);
            let saved = session.send(Cluster::update, json)?;
            session.report_plainly(&saved, done)
        })
    })
}

fn removes((key, effect): &(String, Option<TaintEffect>), taint: &Taint) -> bool {
    taint.key == key && effect.is_none_or(|effect| effect == taint.effect)
}

impl Edit {
    fn read(&mut self, word: &str) -> Result<(), ParseError> {
        let invalid = |message: String| {
            ParseError::new(message).with_hint("write key=value:EFFECT, with NoSchedule, PreferNoSchedule or NoExecute")
        };
        let (spec, is_removal) = word.strip_suffix('-').map_or((word, false), |spec| (spec, true));
        let (pair, effect) = spec.split_once(':').map_or((spec, None), |(pair, effect)| (pair, Some(effect)));
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        let read_effect = |name: &str| {
            let effect = TaintEffect::deserialize(Value::from(name)).ok().filter(|_| !name.is_empty());
            effect.ok_or_else(|| invalid(format!("invalid taint effect: {name}, unsupported taint effect")))
        };
        match effect.map(read_effect).transpose()? {
            effect if is_removal => self.removed.push((key.to_owned(), effect)),
            Some(effect) => self.added.push(Taint { key: key.into(), value: value.into(), effect, time_added: None }),
            None => return Err(invalid(format!("invalid taint spec: {word}"))),
        }
        Ok(())
    }

    fn apply(&self, node: &Node) -> Outcome<(Vec<Taint>, &'static str)> {
        let is_replaced = |old: &&Taint| self.added.iter().any(|new| (&new.key, new.effect) == (&old.key, old.effect));
        let (replaced, kept): (Vec<_>, Vec<_>) = node.spec.taints.iter().partition(is_replaced);
        if !replaced.is_empty() && !self.overwrite {
            let (name, keys) = (&node.metadata.name, join(replaced.iter().map(|taint| &taint.key), ","));
            return Err(Failure::new(format!(
                "node {name} already has {keys} taint(s) with same effect(s) and --overwrite is false"
            )));
        }
        let mut taints: Vec<_> = self.added.iter().chain(kept).cloned().collect();
        for removal @ (key, effect) in &self.removed {
            if taints.extract_if(.., |taint| removes(removal, taint)).count() == 0 {
                let effect = effect.map(|effect| format!(":{effect}")).unwrap_or_default();
                return Err(Failure::new(format!("taint \"{key}{effect}\" not found")));
            }
        }
        let done = match (self.added.is_empty(), self.removed.is_empty()) {
            (false, true) if !self.overwrite => "tainted",
            (true, false) if !self.overwrite => "untainted",
            _ => "modified",
        };
        Ok((taints, done))
    }
}
