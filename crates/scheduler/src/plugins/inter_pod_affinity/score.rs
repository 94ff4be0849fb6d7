//! Preferred affinity and anti-affinity, and the pull of other pods' required affinity.

use std::rc::Rc;

use skewlab_api::{Affinity, Pod, PodAffinityTerm, scheduler_config::PluginArgs};

use super::{TalliesByKey, covers, sides};
use crate::{
    groups::Group,
    plugins::MAX_SCORE,
    slot::{Contender, Slot},
    snapshot::Context,
    topology::Tally,
};

/// How strongly another pod's required affinity draws this one, against 1 to 100 for a preference.
const DEFAULT_HARD_POD_AFFINITY_WEIGHT: i64 = 1;

#[derive(Clone, Debug)]
pub(crate) struct PreferredAffinity {
    pod: Rc<Pod>,
    required_weight: i64,
    pull: TalliesByKey,
}

/// Preferred terms, with the weights of anti-affinity negated.
fn preferences(affinity: Option<&Affinity>) -> impl Iterator<Item = (&PodAffinityTerm, i64)> {
    let (draws, repels) = sides(affinity);
    [(draws, 1), (repels, -1)].into_iter().flat_map(|(side, sign)| {
        side.preferred.iter().map(move |each| (&each.pod_affinity_term, sign * i64::from(each.weight)))
    })
}

impl PreferredAffinity {
    /// Follows `InterPodAffinity.PreScore`.
    pub fn new(pod: &Rc<Pod>, args: &PluginArgs, cx: Context<'_>) -> Option<Self> {
        let own = || preferences(pod.spec.affinity.as_deref());
        if args.ignore_preferred_terms_of_existing_pods && own().next().is_none() {
            return None;
        }
        let required_weight = args.hard_pod_affinity_weight.unwrap_or(DEFAULT_HARD_POD_AFFINITY_WEIGHT);
        let mut this = Self { pod: pod.clone(), required_weight, pull: TalliesByKey::default() };
        let selectors = own().filter_map(|(term, _)| term.label_selector.as_ref());
        for id in cx.snapshot.groups.near_or_concerned(selectors, &pod.metadata.labels) {
            let group = cx.snapshot.groups.get(id);
            this.count(group, group.places(), cx);
        }
        Some(this)
    }

    pub fn adopt(&mut self, pod: &Rc<Pod>) {
        self.pod = pod.clone();
    }

    /// Follows `InterPodAffinity.processExistingPod`.
    pub fn count(&mut self, group: &Group, places: impl Iterator<Item = (Slot, i64)> + Clone, cx: Context<'_>) {
        let meta = &self.pod.metadata;
        let mut weigh = |term: &PodAffinityTerm, weight| {
            self.pull.add(&term.topology_key, weight, places.clone(), cx.snapshot);
        };
        if let Some(ours) = self.pod.spec.affinity.as_deref() {
            preferences(Some(ours))
                .filter(|(term, _)| covers(term, &meta.namespace, &group.namespace, &group.labels, cx.objects))
                .for_each(|(term, weight)| weigh(term, weight));
        }
        if let Some(theirs) = group.affinity.as_deref() {
            let required = sides(Some(theirs)).0.required.iter().map(|term| (term, self.required_weight));
            required
                .chain(preferences(Some(theirs)))
                .filter(|(term, _)| covers(term, &group.namespace, &meta.namespace, &meta.labels, cx.objects))
                .for_each(|(term, weight)| weigh(term, weight));
        }
    }

    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.pull.tallies.iter()
    }

    pub fn has_idle_tally(&self) -> bool {
        self.pull.has_idle_tally()
    }

    /// Adds no score if no term applies, when the plugin skips the pod.
    ///
    /// Follows `InterPodAffinity.Score` and `InterPodAffinity.NormalizeScore`.
    pub fn score(&self, contenders: &[Contender], scores: &mut Vec<i64>) {
        if self.pull.tallies.is_empty() {
            return;
        }
        scores
            .extend(contenders.iter().map(|each| self.tallies().filter_map(|tally| tally.at(each.slot)).sum::<i64>()));
        let (Some(&least), Some(&most)) = (scores.iter().min(), scores.iter().max()) else { return };
        let share = |raw: i64| if most > least { (raw - least) as f64 / (most - least) as f64 } else { 0.0 };
        scores.iter_mut().for_each(|score| *score = (MAX_SCORE as f64 * share(*score)) as i64);
    }
}
