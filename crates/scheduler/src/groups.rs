//! Pods that no selector can tell apart form a group, so a selector is tried once per group and not once per pod.
//!
//! The indexes go by hashes of labels. A collision only adds a group to try, so no hash reaches a result.

use std::{hash::BuildHasher, rc::Rc};

use rustc_hash::{FxBuildHasher, FxHashMap};
use skewlab_api::{Affinity, LabelSelector, Labels, Operator, Pod, PodAffinityTerm, Str, keys};

use crate::slot::Slot;

pub(crate) type GroupId = usize;

/// The labels in which the pods of a StatefulSet differ.
pub(crate) const IDENTITY_LABELS: [&str; 2] = [keys::STATEFUL_POD_NAME, keys::POD_INDEX];

/// Stands for a label's hash where a term requires no label.
const ANY_LABEL: u64 = 0;

pub(crate) fn label_hash((key, value): (&Str, &Str)) -> u64 {
    FxBuildHasher.hash_one((key.as_str(), value.as_str()))
}

pub(crate) fn reads_identity(selector: &LabelSelector) -> bool {
    let mut read = selector.match_labels.keys().chain(selector.match_expressions.iter().map(|each| &each.key));
    read.any(|key| IDENTITY_LABELS.contains(&key.as_str()))
}

/// All the terms about other pods.
pub(crate) fn terms(affinity: Option<&Affinity>) -> impl Iterator<Item = &PodAffinityTerm> {
    let sides = affinity.into_iter().flat_map(|each| each.pod_affinity.iter().chain(&each.pod_anti_affinity));
    sides.flat_map(|side| side.required.iter().chain(side.preferred.iter().map(|each| &each.pod_affinity_term)))
}

/// Two bits for each label. It tells of most labels, without a look at them, that they lack one of some others.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Signature(u64);

impl Signature {
    pub fn of(labels: &Labels) -> Self {
        Self(labels.iter().map(label_hash).fold(0, |bits, hash| bits | 1 << (hash % 64) | 1 << (hash / 64 % 64)))
    }

    #[inline]
    pub fn may_include(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub id: GroupId,
    pub namespace: Str,
    pub labels: Labels,
    pub signature: Signature,
    pub terminating: bool,
    /// Set only if it has terms about other pods.
    pub affinity: Option<Rc<Affinity>>,
    pods_on: FxHashMap<Slot, i64>,
}

fn affinity_to_pods(pod: &Pod) -> Option<&Rc<Affinity>> {
    pod.spec.affinity.as_ref().filter(|each| each.pod_affinity.is_some() || each.pod_anti_affinity.is_some())
}

impl Group {
    /// Each node with the group's pods, and how many it has, in no particular order.
    pub fn places(&self) -> impl Iterator<Item = (Slot, i64)> + Clone {
        self.pods_on.iter().map(|(slot, count)| (*slot, *count))
    }

    fn is_for(&self, pod: &Pod) -> bool {
        let meta = &pod.metadata;
        self.terminating == meta.is_deleting()
            && self.labels == meta.labels
            && self.namespace == meta.namespace
            && match (&self.affinity, affinity_to_pods(pod)) {
                (Some(a), Some(b)) => {
                    Rc::ptr_eq(a, b) || (a.pod_affinity == b.pod_affinity && a.pod_anti_affinity == b.pod_anti_affinity)
                }
                (a, b) => a.is_none() && b.is_none(),
            }
    }
}

/// Lists of groups, by a hash. They are linked through one array, so a copy allocates nothing for each.
#[derive(Clone, Debug, Default)]
struct Lists {
    /// Each list's last link, and its length.
    ends: FxHashMap<u64, (u32, u32)>,
    /// A group, and the link before it.
    links: Vec<(u32, u32)>,
}

impl Lists {
    fn push(&mut self, hash: u64, id: GroupId) {
        let (last, length) = self.ends.entry(hash).or_default();
        self.links.push((id as u32, *last));
        (*last, *length) = (self.links.len() as u32 - 1, *length + 1);
    }

    fn get(&self, hash: u64) -> impl ExactSizeIterator<Item = GroupId> {
        let (mut link, length) = self.ends.get(&hash).copied().unwrap_or_default();
        (0..length).map(move |_| {
            let (id, before) = self.links[link as usize];
            link = before;
            id as GroupId
        })
    }
}

#[derive(Clone, Debug, Default)]
struct Indexes {
    /// By the namespace and all labels.
    by_identity: Lists,
    by_label: Lists,
    /// The groups that have terms about other pods, by a label that a term requires.
    by_wanted_label: Lists,
}

/// Copies share the groups and the indexes until those change.
#[derive(Clone, Debug, Default)]
pub(crate) struct Groups {
    groups: Vec<Rc<Group>>,
    indexes: Rc<Indexes>,
    /// Replicas arrive in a row.
    latest: GroupId,
    /// How many groups have terms about other pods.
    pub with_terms: usize,
    /// Whether any of those terms has read one of the [`IDENTITY_LABELS`].
    pub terms_read_identity: bool,
}

impl Groups {
    pub fn intern(&mut self, pod: &Pod) -> GroupId {
        if !self.groups.get(self.latest).is_some_and(|group| group.is_for(pod)) {
            let namespace = FxBuildHasher.hash_one(pod.metadata.namespace.as_str());
            let identity = pod.metadata.labels.iter().map(label_hash).fold(namespace, u64::wrapping_add);
            let known = self.indexes.by_identity.get(identity).find(|id| self.groups[*id].is_for(pod));
            self.latest = known.unwrap_or_else(|| self.add(pod, identity));
        }
        self.latest
    }

    fn add(&mut self, pod: &Pod, identity: u64) -> GroupId {
        let (id, meta, affinity) = (self.groups.len(), &pod.metadata, affinity_to_pods(pod).cloned());
        let indexes = Rc::make_mut(&mut self.indexes);
        indexes.by_identity.push(identity, id);
        meta.labels.iter().for_each(|label| indexes.by_label.push(label_hash(label), id));
        for selector in terms(affinity.as_deref()).filter_map(|term| term.label_selector.as_ref()) {
            self.terms_read_identity |= reads_identity(selector);
            for wanted in indexes.telling_labels(selector).unwrap_or(vec![ANY_LABEL]) {
                indexes.by_wanted_label.push(wanted, id);
            }
        }
        self.with_terms += usize::from(affinity.is_some());
        self.groups.push(Rc::new(Group {
            id,
            namespace: meta.namespace.clone(),
            labels: meta.labels.clone(),
            signature: Signature::of(&meta.labels),
            terminating: meta.is_deleting(),
            affinity,
            pods_on: FxHashMap::default(),
        }));
        id
    }

    #[inline]
    pub fn get(&self, id: GroupId) -> &Group {
        &self.groups[id]
    }

    pub fn count(&mut self, id: GroupId, slot: Slot, change: i64) {
        let pods_on = &mut Rc::make_mut(&mut self.groups[id]).pods_on;
        let count = pods_on.entry(slot).or_default();
        *count += change;
        if *count == 0 {
            pods_on.remove(&slot);
        }
    }

    /// Each group with pods that one of the selectors may match, once. The caller still has to try the selectors.
    pub fn near<'a>(&self, selectors: impl IntoIterator<Item = &'a LabelSelector>) -> Vec<GroupId> {
        self.near_or(selectors, Vec::new())
    }

    /// As [`Self::near`], and also every group whose own terms may be about a pod with these labels.
    pub fn near_or_concerned<'a>(
        &self,
        selectors: impl IntoIterator<Item = &'a LabelSelector>,
        labels: &Labels,
    ) -> Vec<GroupId> {
        self.near_or(selectors, self.concerned(labels))
    }

    /// Whether there has been a pod whose required anti-affinity may be about a pod with these labels.
    pub fn may_repel(&self, labels: &Labels) -> bool {
        let sides = self.concerned(labels).into_iter().filter_map(|id| self.groups[id].affinity.as_ref());
        sides.flat_map(|each| &each.pod_anti_affinity).any(|side| !side.required.is_empty())
    }

    fn concerned(&self, labels: &Labels) -> Vec<GroupId> {
        if self.with_terms == 0 {
            return Vec::new();
        }
        let wanted = labels.iter().map(label_hash).chain([ANY_LABEL]);
        wanted.flat_map(|label| self.indexes.by_wanted_label.get(label)).collect()
    }

    fn near_or<'a>(
        &self,
        selectors: impl IntoIterator<Item = &'a LabelSelector>,
        mut ids: Vec<GroupId>,
    ) -> Vec<GroupId> {
        for selector in selectors {
            match self.indexes.telling_labels(selector) {
                Some(labels) => ids.extend(labels.into_iter().flat_map(|label| self.indexes.by_label.get(label))),
                None => ids = (0..self.groups.len()).collect(),
            }
        }
        ids.retain(|id| !self.groups[*id].pods_on.is_empty());
        ids.sort_unstable();
        ids.dedup();
        ids
    }
}

impl Indexes {
    /// Labels of which a pod must have one for the selector to match it, if there are such labels.
    fn telling_labels(&self, selector: &LabelSelector) -> Option<Vec<u64>> {
        let rarest = selector.match_labels.iter().map(label_hash).min_by_key(|label| self.by_label.get(*label).len());
        rarest.map(|label| vec![label]).or_else(|| {
            let one_of = selector.match_expressions.iter().find(|each| each.operator == Operator::In)?;
            Some(one_of.values.iter().map(|value| label_hash((&one_of.key, value))).collect())
        })
    }
}
