//! Pods that no selector can tell apart form a group, so a selector is tried once per group and not once per pod.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use skewlab_api::{Affinity, LabelSelector, Labels, Operator, Pod, Str};

use crate::slot::Slot;

pub(crate) type GroupId = usize;

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub namespace: Str,
    pub labels: Labels,
    pub terminating: bool,
    /// Set only if it has terms about other pods.
    pub affinity: Option<Rc<Affinity>>,
    pods_on: FxHashMap<Slot, i64>,
}

impl Group {
    /// Each node with the group's pods, and how many it has, in no particular order.
    pub fn places(&self) -> impl Iterator<Item = (Slot, i64)> + Clone {
        self.pods_on.iter().map(|(slot, count)| (*slot, *count))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Groups {
    groups: Vec<Group>,
    by_identity: FxHashMap<(Str, Labels), Vec<GroupId>>,
    by_label: FxHashMap<(Str, Str), Vec<GroupId>>,
    /// The groups that have terms about other pods, by a label that a term requires; under `None` if it requires none.
    by_wanted_label: FxHashMap<Option<(Str, Str)>, Vec<GroupId>>,
}

impl Groups {
    pub fn intern(&mut self, pod: &Pod) -> GroupId {
        let (namespace, labels) = (pod.metadata.namespace.clone(), pod.metadata.labels.clone());
        let terminating = pod.metadata.is_deleting();
        let affinity = pod.spec.affinity.clone().filter(|a| a.pod_affinity.is_some() || a.pod_anti_affinity.is_some());
        let alike = self.by_identity.entry((namespace.clone(), labels.clone())).or_default();
        let same_terms = |other: &Option<Rc<Affinity>>| match (other, &affinity) {
            (Some(a), Some(b)) => {
                Rc::ptr_eq(a, b) || (a.pod_affinity == b.pod_affinity && a.pod_anti_affinity == b.pod_anti_affinity)
            }
            (a, b) => a.is_none() && b.is_none(),
        };
        let groups = &self.groups;
        if let Some(id) =
            alike.iter().find(|id| groups[**id].terminating == terminating && same_terms(&groups[**id].affinity))
        {
            return *id;
        }
        let id = self.groups.len();
        alike.push(id);
        for (key, value) in labels.iter() {
            self.by_label.entry((key.clone(), value.clone())).or_default().push(id);
        }
        let sides = affinity.iter().flat_map(|each| each.pod_affinity.iter().chain(&each.pod_anti_affinity));
        let terms = sides
            .flat_map(|side| side.required.iter().chain(side.preferred.iter().map(|each| &each.pod_affinity_term)));
        for selector in terms.filter_map(|term| term.label_selector.as_ref()) {
            for wanted in self.telling_labels(selector) {
                self.by_wanted_label.entry(wanted).or_default().push(id);
            }
        }
        self.groups.push(Group { namespace, labels, terminating, affinity, pods_on: FxHashMap::default() });
        id
    }

    /// Labels of which a pod must have one for the selector to match it, or `None` if there are no such labels.
    fn telling_labels(&self, selector: &LabelSelector) -> Vec<Option<(Str, Str)>> {
        let labels = selector.match_labels.iter().map(|(key, value)| (key.clone(), value.clone()));
        let rarest = labels.min_by_key(|label| self.by_label.get(label).map_or(0, Vec::len));
        match selector.match_expressions.iter().find(|each| each.operator == Operator::In) {
            Some(one_of) if rarest.is_none() => {
                one_of.values.iter().map(|value| Some((one_of.key.clone(), value.clone()))).collect()
            }
            _ => vec![rarest],
        }
    }

    pub fn get(&self, id: GroupId) -> &Group {
        &self.groups[id]
    }

    pub fn count(&mut self, id: GroupId, slot: Slot, change: i64) {
        let pods_on = &mut self.groups[id].pods_on;
        let count = pods_on.entry(slot).or_default();
        *count += change;
        if *count == 0 {
            pods_on.remove(&slot);
        }
    }

    /// Each group that one of the selectors may match, once. The caller still has to try the selectors.
    pub fn near<'a>(&self, selectors: impl IntoIterator<Item = &'a LabelSelector>) -> Vec<GroupId> {
        let mut ids = Vec::new();
        for selector in selectors {
            for label in self.telling_labels(selector) {
                let Some(label) = label else { return (0..self.groups.len()).collect() };
                ids.extend(self.by_label.get(&label).into_iter().flatten());
            }
        }
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// As [`Self::near`], and also every group whose own terms may be about a pod with these labels.
    pub fn near_or_concerned<'a>(
        &self,
        selectors: impl IntoIterator<Item = &'a LabelSelector>,
        labels: &Labels,
    ) -> Vec<GroupId> {
        let mut ids = self.near(selectors);
        let labels = labels.iter().map(|(key, value)| Some((key.clone(), value.clone())));
        ids.extend(labels.chain([None]).filter_map(|label| self.by_wanted_label.get(&label)).flatten());
        ids.retain(|id| !self.groups[*id].pods_on.is_empty());
        ids.sort_unstable();
        ids.dedup();
        ids
    }
}
