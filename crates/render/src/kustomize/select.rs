//! The `target` of a patch or a replacement.

use regex_lite::Regex;
use skewlab_manifest::rendering::Fault;

use super::id::Id;
use super::resource::Resource;
use crate::tree::Node;

pub(super) fn regex(pattern: &str, written: &Node) -> Result<Regex, Fault> {
    Regex::new(pattern).map_err(|error| written.origin.fault(format!("error parsing regexp: {error}: `{pattern}`")))
}

/// A regular expression for a whole name.
enum Pattern {
    Any,
    Exactly(String),
    Matching(Regex),
}

impl Pattern {
    fn of(setting: Option<&Node>) -> Result<Self, Fault> {
        let Some(setting) = setting else { return Ok(Self::Any) };
        if setting.text().chars().all(|c| c.is_alphanumeric() || c == '-') {
            return Ok(Self::Exactly(setting.text().into()));
        }
        regex(&format!("^(?:{})$", setting.text()), setting).map(Self::Matching)
    }

    fn matches(&self, text: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Exactly(wanted) => wanted == text,
            Self::Matching(regex) => regex.is_match(text),
        }
    }
}

/// One of the conditions, between commas, of a label selector.
struct Condition {
    key: String,
    /// `None` where any value will do.
    values: Option<Vec<String>>,
    is_negated: bool,
}

impl Condition {
    fn all_of(setting: Option<&Node>) -> Result<Vec<Self>, Fault> {
        let Some(setting) = setting else { return Ok(Vec::new()) };
        let mut is_in_set = false;
        let parts = setting.text().split(|c| {
            is_in_set = c == '(' || is_in_set && c != ')';
            c == ',' && !is_in_set
        });
        let unreadable = |part| setting.origin.fault(format!("unable to parse requirement: {part:?}"));
        parts.map(|part| Self::parse(part.trim()).ok_or_else(|| unreadable(part))).collect()
    }

    fn parse(text: &str) -> Option<Self> {
        let (key, values, is_negated) = if let Some((start, set)) = text.split_once('(') {
            let (key, operator) = start.trim_end().split_once(' ')?;
            let is_negated = ["in", "notin"].iter().position(|each| *each == operator.trim())? == 1;
            (key, Some(set.strip_suffix(')')?), is_negated)
        } else if let Some((key, value)) = text.split_once('=') {
            (key.trim_end_matches('!'), Some(value.trim_start_matches('=')), key.ends_with('!'))
        } else {
            (text.trim_start_matches('!'), None, text.starts_with('!'))
        };
        let key = Some(key.trim()).filter(|key| !key.is_empty() && !key.contains([' ', '<', '>', ':']))?;
        let values = values.map(|values| values.split(',').map(|value| value.trim().into()).collect());
        Some(Self { key: key.into(), values, is_negated })
    }

    fn holds(&self, labels: Option<&Node>) -> bool {
        let is_wanted = |value: &Node| self.values.as_ref().is_none_or(|all| all.iter().any(|one| one == value.text()));
        labels.and_then(|labels| labels.get(&self.key)).is_some_and(is_wanted) != self.is_negated
    }
}

pub(super) struct Selector {
    /// The group, the version, the kind, the name and the namespace.
    patterns: [Pattern; 5],
    labels: Vec<Condition>,
    annotations: Vec<Condition>,
}

impl Selector {
    pub fn of(setting: &Node) -> Result<Self, Fault> {
        let pattern = |key| Pattern::of(setting.filled(key));
        Ok(Self {
            patterns: [
                pattern("group")?,
                pattern("version")?,
                pattern("kind")?,
                pattern("name")?,
                pattern("namespace")?,
            ],
            labels: Condition::all_of(setting.filled("labelSelector"))?,
            annotations: Condition::all_of(setting.filled("annotationSelector"))?,
        })
    }

    fn matching_parts(&self, id: &Id) -> [bool; 5] {
        let namespace = id.namespace.as_deref().unwrap_or("_non_namespaceable_");
        let parts = [id.gvk.group.as_str(), &id.gvk.version, &id.gvk.kind, &id.name, namespace];
        std::array::from_fn(|index| self.patterns[index].matches(parts[index]))
    }

    pub fn selects_an_id_of(&self, resource: &Resource) -> bool {
        resource.ids().iter().any(|id| self.matching_parts(id) == [true; 5])
    }

    pub fn selects_metadata_of(&self, resource: &Resource) -> bool {
        let hold = |conditions: &[Condition], path| conditions.iter().all(|each| each.holds(resource.node.at(path)));
        hold(&self.labels, "metadata.labels") && hold(&self.annotations, "metadata.annotations")
    }

    /// For a patch, the name and the namespace may each be the first or the present one.
    pub fn selects(&self, resource: &Resource) -> bool {
        let [group, version, kind, name, namespace] = self.matching_parts(&resource.id());
        let [.., first_name, first_namespace] =
            resource.earlier.first().map_or([false; 5], |id| self.matching_parts(id));
        let is_named = (name || first_name) && (namespace || first_namespace);
        group && version && kind && is_named && self.selects_metadata_of(resource)
    }

    /// As an entry of `reject`, where either half is enough, and a half that is empty rejects nothing.
    pub fn rejects(&self, resource: &Resource) -> bool {
        let names_an_id = self.patterns.iter().any(|pattern| !matches!(pattern, Pattern::Any));
        let names_metadata = !self.labels.is_empty() || !self.annotations.is_empty();
        names_an_id && self.selects_an_id_of(resource) || names_metadata && self.selects_metadata_of(resource)
    }
}
