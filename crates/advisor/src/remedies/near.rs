//! What a selector or a topology key that matches nothing was probably meant to be.

use serde_json::json;
use skewlab_api::{FieldPath, LabelSelector, Labels, Operator, Str, keys, spelling::closest};
use skewlab_phrase::phrase;

use super::{Edit, Remedy};
use crate::survey::{Survey, Workload};

/// Labels that Kubernetes gives each pod or revision, which nobody writes in a selector.
const GENERATED: [&str; 5] = [
    keys::POD_TEMPLATE_HASH,
    keys::ROLLOUT_HASH,
    keys::CONTROLLER_REVISION_HASH,
    keys::STATEFUL_POD_NAME,
    keys::POD_INDEX,
];

/// A selector, changed so that it matches some real labels.
pub(crate) struct Mended {
    /// The real labels that take the place of those that matched nothing.
    pub labels: String,
    /// Whether the two are so alike that the first can only be a mistake.
    pub is_slip: bool,
    pub remedy: Remedy,
}

/// The selector without what admission has merged into it for these `matchLabelKeys`.
pub(crate) fn as_written(selector: &LabelSelector, merged: &[Str]) -> LabelSelector {
    let mut selector = selector.clone();
    selector.match_expressions.retain(|each| !merged.contains(&each.key));
    selector
}

/// `web-1` and `web-2` are near in spelling, but are two things.
pub(crate) fn is_misspelling(written: &str, real: &str) -> bool {
    let is_numbered = |text: &str| {
        let suffix = text.rsplit(['-', '_', '.']).next().unwrap_or_default();
        text.contains(|each: char| each.is_ascii_digit()) || suffix.len() == 1
    };
    closest(written, [real]).is_some() && !(is_numbered(written) && is_numbered(real))
}

/// The label to put in place of an unmet `key in (values)`, and whether that was a slip.
fn nearest<'l>(key: &str, values: &[Str], labels: &'l Labels) -> Option<((&'l Str, &'l Str), bool)> {
    let written = || labels.iter().filter(|(key, _)| !GENERATED.contains(&key.as_str()));
    if let Some(label) = labels.get_key_value(key) {
        return Some((label, values.iter().any(|value| is_misspelling(value, label.1))));
    }
    let same_value = written().find(|(_, value)| values.contains(value));
    let near_key = || labels.get_key_value(closest(key, written().map(|(key, _)| key.as_str()))?);
    same_value.map(|label| (label, true)).or_else(|| Some((near_key()?, false)))
}

/// Mends the selector at `path` of the workload to match `labels`. `None` if some part resembles none of them.
pub(crate) fn mend_selector(
    workload: &Workload,
    path: &FieldPath,
    selector: &LabelSelector,
    labels: &Labels,
) -> Option<Mended> {
    let mut edits = Vec::new();
    let mut real = Vec::new();
    let mut is_slip = true;
    let mut replace = |key: &Str, values: &[Str]| {
        let ((key, value), slipped) = nearest(key, values, labels)?;
        real.push(format!("{key}={value}"));
        is_slip &= slipped;
        Some((key, value))
    };
    for (key, value) in selector.match_labels.iter().filter(|(key, value)| labels.get(key) != Some(value)) {
        let (new_key, new_value) = replace(key, std::slice::from_ref(value))?;
        let entry = |key: &Str| path.clone().field("matchLabels").field(key.as_str());
        edits.push(workload.set(entry(new_key), json!(new_value)));
        edits.extend((new_key != key).then(|| workload.remove(entry(key))));
    }
    for (index, each) in selector.match_expressions.iter().enumerate().filter(|(_, each)| !each.matches(labels)) {
        if each.operator != Operator::In {
            return None;
        }
        let (key, value) = replace(&each.key, &each.values)?;
        let field = |name| path.clone().field("matchExpressions").index(index).field(name);
        edits.push(workload.set(field("key"), json!(key)));
        edits.extend((!each.values.contains(value)).then(|| workload.set(field("values"), json!([value]))));
    }
    (!edits.is_empty()).then(|| Mended::new(real.join(","), is_slip, edits))
}

impl Mended {
    fn new(labels: String, is_slip: bool, edits: Vec<Edit>) -> Self {
        let remedy = Remedy::new(phrase!("fix-select", labels = &labels), phrase!("cost-rule-takes-effect"), edits);
        Self { labels, is_slip, remedy }
    }

    /// Makes the selector match the workload's own pods, by the smallest change or else by a new selector.
    pub fn to_own(workload: &Workload, path: &FieldPath, selector: Option<&LabelSelector>) -> Option<Self> {
        selector.and_then(|selector| mend_selector(workload, path, selector, workload.labels())).or_else(|| {
            let own = workload.own_selector()?;
            Some(Self::new(own.to_string(), false, vec![workload.set(path.clone(), json!(own))]))
        })
    }
}

impl Workload {
    /// A selector for its pods, of every revision.
    pub fn own_selector(&self) -> Option<LabelSelector> {
        let own =
            self.object.as_ref().filter(|object| object.replicas().is_some()).and_then(|object| object.selector());
        let mut selector = own.unwrap_or_else(|| self.labels().clone().into());
        GENERATED.iter().for_each(|key| selector.match_labels.remove(key));
        (!selector.is_empty()).then_some(selector)
    }
}

/// The label of the nodes that a topology key resembles, with the remedy that writes it at `path`.
pub(crate) fn mend_key(survey: &Survey, workload: &Workload, path: FieldPath, key: &str) -> Option<(Str, Remedy)> {
    let labels = &survey.reach(workload).selected.first()?.metadata.labels;
    let last_part = |key: &'_ str| key.rsplit(['/', '.']).next().unwrap_or_default().to_ascii_lowercase();
    let standard = [keys::ZONE, keys::HOSTNAME, keys::REGION].into_iter().filter(|key| labels.contains_key(key));
    let others = labels.keys().map(Str::as_str).filter(|real| *real != key);
    let meant = closest(key, others).or_else(|| standard.into_iter().find(|it| last_part(it) == last_part(key)))?;
    let edits = vec![workload.set(path, json!(meant))];
    let remedy = Remedy::new(phrase!("fix-topology-key", key = meant), phrase!("cost-rule-takes-effect"), edits);
    (meant != key).then(|| (meant.into(), remedy))
}
