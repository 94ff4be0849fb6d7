//! Flux's `postBuild`: `${NAME}` and its forms from the shell, anywhere in an object.

use std::collections::{BTreeMap, BTreeSet};

use skewlab_api::yaml::{Quoting, quoting};
use skewlab_api::{Str, schema};
use skewlab_manifest::rendering::Fault;
use skewlab_manifest::{limits, parse_value};

use super::glob::glob;
use crate::kustomize::Budget;
use crate::tree::{Data, Node, Scalar};

const SWITCH: &str = "kustomize.toolkit.fluxcd.io/substitute";

/// Fields whose content has no bearing on where pods go, by a word in their names.
const BESIDE_THE_POINT: [&str; 20] = [
    "env",
    "args",
    "command",
    "annotation",
    "ingress",
    "route",
    "host",
    "domain",
    "url",
    "server",
    "secret",
    "password",
    "token",
    "config",
    "service",
    "role",
    "email",
    "path",
    "ips",
    "address",
];

#[derive(Default)]
pub(super) struct Variables {
    /// `None` for a value that is encrypted.
    pub values: BTreeMap<String, Option<Node>>,
    /// Whether a ConfigMap or a Secret that may hold more is not among the files.
    pub is_open: bool,
    /// The variables that were used though their values are not known.
    pub unknown: BTreeSet<String>,
    /// The last of those that was used where it may matter.
    blocking: Option<String>,
    budget: Budget,
}

impl Variables {
    /// Gives the name of an unknown variable, if the object's pods or nodes may depend on one.
    pub fn apply(&mut self, object: &mut Node) -> Result<Option<String>, Fault> {
        let switch = |field| object.at(field).and_then(|map| map.get(SWITCH)).map(Node::text);
        let is_off = ["metadata.labels", "metadata.annotations"].map(switch).contains(&Some("disabled"));
        if is_off || self.values.is_empty() && !self.is_open {
            return Ok(None);
        }
        let kind = object.text_at("kind");
        let others =
            "HelmRelease Kustomization NodePool HorizontalPodAutoscaler ScaledObject Rollout PodDisruptionBudget";
        let matters = schema::pod_spec_path(kind).is_some() || others.split(' ').any(|other| other == kind);
        self.visit(object, matters)?;
        crate::kustomize::check_depth(object.height(), &object.origin)?;
        Ok(self.blocking.take())
    }

    fn visit(&mut self, node: &mut Node, matters: bool) -> Result<(), Fault> {
        node.items_mut().iter_mut().try_for_each(|item| self.visit(item, matters))?;
        for (key, child) in node.entries_mut() {
            let key = key.to_lowercase();
            self.visit(child, matters && !BESIDE_THE_POINT.iter().any(|word| key.contains(word)))?;
        }
        for key in Vec::from_iter(node.entries().iter().map(|(key, _)| key).filter(|key| key.contains('$')).cloned()) {
            let new = self.expand(&key, matters, node, 0)?;
            node.remove(&key).into_iter().for_each(|value| node.set(&new, value));
        }
        if !node.text().contains('$') {
            return Ok(());
        }
        let old = Str::from(node.text());
        let new = self.expand(&old, matters, node, 0)?;
        let name = old.strip_prefix("${").and_then(|rest| rest.strip_suffix('}')?.split([':', '=']).next());
        if let Some(Some(value)) = name.and_then(|name| self.values.get(name)) {
            node.origin = value.origin.clone();
        }
        // Flux substitutes in printed YAML, where quotes that were not needed are gone. So `"${N}"` becomes a number.
        let is_plain = quoting(&old, false) == Quoting::Plain;
        match parse_value(&new).ok().filter(|_| is_plain) {
            Some(value) => *node = Node::of_value(&value, node.origin.clone()),
            None if is_plain && new.trim().is_empty() => node.data = Data::Scalar(Scalar::plain("null")),
            None => node.data = Data::Scalar(Scalar::string(new)),
        }
        Ok(())
    }

    fn expand(&mut self, mut rest: &str, matters: bool, at: &Node, depth: usize) -> Result<String, Fault> {
        crate::kustomize::check_depth(depth, &at.origin)?;
        let mut text = String::new();
        while let Some((before, after)) = rest.split_once('$') {
            text += before;
            self.budget.steps(after.len() / 64, &at.origin)?;
            let Some((inside, after)) = after.strip_prefix('{').and_then(until_closing_brace) else {
                text.push('$');
                rest = after.strip_prefix('$').unwrap_or(after);
                continue;
            };
            let piece = self.parameter(inside, matters, at, depth)?.unwrap_or_else(|| format!("${{{inside}}}"));
            self.budget.bytes(piece.len(), &at.origin)?;
            text += &piece;
            rest = after;
        }
        Ok(text + rest)
    }

    /// What stands between the braces. `None` if that has no meaning.
    fn parameter(&mut self, inside: &str, matters: bool, at: &Node, depth: usize) -> Result<Option<String>, Fault> {
        let named = inside.strip_prefix('#').unwrap_or(inside);
        let (name, operation) =
            named.split_at(named.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(named.len()));
        let value = match self.values.get(name) {
            _ if name.is_empty() => return Ok(None),
            Some(Some(value)) => value.text().replace('\n', ""),
            None if !self.is_open => String::new(),
            _ => {
                self.unknown.insert(name.into());
                self.blocking = matters.then(|| name.into()).or(self.blocking.take());
                if operation.starts_with([':', '=']) { "" } else { "unknown" }.into()
            }
        };
        if named.len() < inside.len() {
            return Ok(Some(value.len().to_string()));
        }
        let operation = self.expand(operation, matters, at, depth + 1)?;
        self.budget.steps(
            value.len().saturating_mul(value.len() + operation.len()) / 16 * operation.len().min(1),
            &at.origin,
        )?;
        Ok(operate(&value, &operation).filter(|result| result.len() <= limits::RENDER_OUTPUT))
    }
}

fn until_closing_brace(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    for (at, c) in text.char_indices() {
        match c {
            '{' if text[..at].ends_with('$') => depth += 1,
            '}' if depth == 0 => return Some((&text[..at], &text[at + 1..])),
            '}' => depth -= 1,
            _ => {}
        }
    }
    None
}

fn operate(value: &str, operation: &str) -> Option<String> {
    const OPERATORS: &str = ":= :- :? :+ ^^ ,, ## %% // /# /% = : ^ , # % /";
    let Some(operator) = OPERATORS.split(' ').find(|operator| operation.starts_with(operator)) else {
        return operation.is_empty().then(|| value.into());
    };
    let argument = &operation[operator.len()..];
    let (old, new) = argument.split_once('/').unwrap_or((argument, ""));
    let (first, others) = value.split_at(value.chars().next().map_or(0, char::len_utf8));
    let cuts = (0..=value.len()).filter_map(|at| value.split_at_checked(at));
    Some(match operator {
        "^^" => value.to_uppercase(),
        ",," => value.to_lowercase(),
        "^" => first.to_uppercase() + others,
        "," => first.to_lowercase() + others,
        "/" => value.replacen(old, new, 1),
        "//" => value.replace(old, new),
        "/#" => value.strip_prefix(old).map_or_else(|| value.into(), |rest| format!("{new}{rest}")),
        "/%" => value.strip_suffix(old).map_or_else(|| value.into(), |rest| format!("{rest}{new}")),
        "#" | "##" | "%" | "%%" => {
            let (pattern, is_at_start) = (glob(argument, ".")?, operator.starts_with('#'));
            let parts = cuts.map(|(start, end)| if is_at_start { (start, end) } else { (end, start) });
            let left = parts.filter(|(removed, _)| pattern.is_match(removed)).map(|(_, left)| left);
            let left = if operator.len() == 1 {
                left.max_by_key(|left| left.len())
            } else {
                left.min_by_key(|left| left.len())
            };
            left.unwrap_or(value).into()
        }
        ":" => {
            let (start, length) =
                argument.split_once(':').map_or((argument, None), |(start, length)| (start, Some(length)));
            let length = length.map_or(Some(usize::MAX), |length| length.parse().ok())?;
            value.chars().skip(start.parse().ok()?).take(length).collect()
        }
        _ => if value.is_empty() { argument } else { value }.into(),
    })
}
