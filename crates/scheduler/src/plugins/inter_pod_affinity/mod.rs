//! InterPodAffinity: pods draw and repel each other, by the incoming pod's terms and by those of the pods in place.

mod filter;
mod score;

use skewlab_api::{Affinity, Labels, PodAffinity, PodAffinityTerm, PodSpec, Str, Tables};

pub(crate) use self::{filter::RequiredAffinity, score::PreferredAffinity};
use crate::{slot::Slot, snapshot::Snapshot, topology::Tally};

const NO_TERMS: &PodAffinity = &PodAffinity { required: Vec::new(), preferred: Vec::new() };

/// The terms that draw, and those that repel.
fn sides(affinity: Option<&Affinity>) -> (&PodAffinity, &PodAffinity) {
    (
        affinity.and_then(|affinity| affinity.pod_affinity.as_ref()).unwrap_or(NO_TERMS),
        affinity.and_then(|affinity| affinity.pod_anti_affinity.as_ref()).unwrap_or(NO_TERMS),
    )
}

pub(crate) fn has_required_terms(pod: &PodSpec) -> bool {
    let (draws, repels) = sides(pod.affinity.as_deref());
    !(draws.required.is_empty() && repels.required.is_empty())
}

/// Whether a term, held by a pod in the namespace `home`, is about a pod with this namespace and these labels.
///
/// Follows `AffinityTerm.Matches`.
pub fn covers(term: &PodAffinityTerm, home: &Str, namespace: &Str, labels: &Labels, objects: &Tables) -> bool {
    term.label_selector.as_ref().is_some_and(|selector| selector.matches(labels))
        && match &term.namespace_selector {
            None if term.namespaces.is_empty() => namespace == home,
            _ if term.namespaces.contains(namespace) => true,
            selector => {
                selector.as_ref().is_some_and(|selector| selector.matches(&objects.namespace_labels(namespace)))
            }
        }
}

/// A tally for each topology key that some term has used so far.
#[derive(Clone, Debug, Default)]
struct TalliesByKey {
    tallies: Vec<Tally>,
    /// How many pods each one counts, with those on nodes that lack its label.
    pods: Vec<i64>,
}

impl TalliesByKey {
    /// Returns how many of the pods are on nodes with the label.
    fn add(&mut self, key: &Str, weight: i64, places: impl Iterator<Item = (Slot, i64)>, snapshot: &Snapshot) -> i64 {
        let index = self.tallies.iter().position(|tally| tally.topology.key == *key).unwrap_or_else(|| {
            self.tallies.push(Tally::new(snapshot.topology(key, false)));
            self.pods.push(0);
            self.tallies.len() - 1
        });
        let mut labelled = 0;
        for (slot, pods) in places {
            self.pods[index] += pods;
            labelled += self.tallies[index].add(slot, weight * pods).map_or(0, |_| pods);
        }
        labelled
    }

    fn has_idle_tally(&self) -> bool {
        self.pods.contains(&0)
    }
}
