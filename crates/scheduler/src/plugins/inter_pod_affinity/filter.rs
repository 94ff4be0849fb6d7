//! Required affinity and anti-affinity.

use std::rc::Rc;

use skewlab_api::{Labels, Pod, PodAffinityTerm, Str};

use super::{TalliesByKey, covers, sides};
use crate::{Objections, Reason, groups::Group, slot::Slot, snapshot::Context, topology::Tally};

#[derive(Clone, Debug)]
pub(crate) struct RequiredAffinity {
    namespace: Str,
    labels: Labels,
    /// A partner is a pod that all the affinity terms are about at once.
    partners: Vec<(Rc<PodAffinityTerm>, Tally)>,
    partners_anywhere: i64,
    is_own_partner: bool,
    rivals: Vec<(Rc<PodAffinityTerm>, Tally)>,
    /// Other pods' anti-affinity terms that are about this pod.
    objectors: TalliesByKey,
    /// How many of those belong to pods that are really there, and not only supposed to be.
    real_objectors: i64,
}

impl RequiredAffinity {
    /// Follows `InterPodAffinity.PreFilter`.
    pub fn new(pod: &Pod, cx: Context<'_>) -> Self {
        let (namespace, labels) = (pod.metadata.namespace.clone(), pod.metadata.labels.clone());
        let (draws, repels) = sides(pod.spec.affinity.as_deref());
        let tallies = |terms: &[PodAffinityTerm]| {
            let tally = |term: &PodAffinityTerm| Tally::new(cx.snapshot.topology(&term.topology_key, false));
            terms.iter().map(|term| (Rc::new(term.clone()), tally(term))).collect()
        };
        let mut this = Self {
            is_own_partner: draws.required.iter().all(|term| covers(term, &namespace, &namespace, &labels, cx.objects)),
            partners: tallies(&draws.required),
            partners_anywhere: 0,
            rivals: tallies(&repels.required),
            objectors: TalliesByKey::default(),
            real_objectors: 0,
            namespace,
            labels,
        };
        let selectors = draws.required.iter().chain(&repels.required).filter_map(|term| term.label_selector.as_ref());
        for id in cx.snapshot.groups.near_or_concerned(selectors, &pod.metadata.labels) {
            let group = cx.snapshot.groups.get(id);
            this.count(group, group.places(), false, cx);
        }
        this
    }

    pub fn adopt(&mut self, pod: &Pod) {
        (self.namespace, self.labels) = (pod.metadata.namespace.clone(), pod.metadata.labels.clone());
    }

    /// Returns whether any tally counts the group.
    ///
    /// Follows `preFilterState.updateWithPod`.
    pub fn count(
        &mut self,
        group: &Group,
        places: impl Iterator<Item = (Slot, i64)> + Clone,
        supposing: bool,
        cx: Context<'_>,
    ) -> bool {
        let mut is_counted = false;
        let is_about_group =
            |term: &PodAffinityTerm| covers(term, &self.namespace, &group.namespace, &group.labels, cx.objects);
        if self.partners.iter().all(|(term, _)| is_about_group(term)) {
            for (_, tally) in &mut self.partners {
                is_counted = true;
                for (slot, pods) in places.clone() {
                    self.partners_anywhere += tally.add(slot, pods).map_or(0, |_| pods);
                }
            }
        }
        for (_, tally) in self.rivals.iter_mut().filter(|(term, _)| is_about_group(term)) {
            is_counted = true;
            for (slot, pods) in places.clone() {
                tally.add(slot, pods);
            }
        }
        for term in &sides(group.affinity.as_deref()).1.required {
            if covers(term, &group.namespace, &self.namespace, &self.labels, cx.objects) {
                is_counted = true;
                let labelled = self.objectors.add(&term.topology_key, 1, places.clone(), cx.snapshot);
                self.real_objectors += if supposing { 0 } else { labelled };
            }
        }
        is_counted
    }

    pub fn has_idle_tally(&self) -> bool {
        self.objectors.has_idle_tally()
    }

    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.partners.iter().chain(&self.rivals).map(|(_, tally)| tally).chain(&self.objectors.tallies)
    }

    /// Follows `satisfyPodAffinity`, `satisfyPodAntiAffinity` and `satisfyExistingPodsAntiAffinity`.
    #[inline]
    pub fn check(&self, slot: Slot, objections: &mut impl Objections) {
        // Upstream skips the filter outright here, so a nominated pod's anti-affinity keeps nobody away.
        if self.partners.is_empty() && self.rivals.is_empty() && self.real_objectors == 0 {
            return;
        }
        // The first of a set of pods that want each other has to start somewhere.
        let may_found = self.partners_anywhere == 0 && self.is_own_partner;
        for (term, tally) in &self.partners {
            if !tally.at(slot).is_some_and(|partners| partners > 0 || may_found) {
                objections.add(|| Reason::NoPartner { term: term.clone(), domain: tally.value_at(slot) });
            }
        }
        let domain = |tally: &Tally| tally.value_at(slot).unwrap_or_default();
        for (term, tally) in self.rivals.iter().filter(|(_, tally)| tally.at(slot) > Some(0)) {
            objections.add(|| Reason::Repelled { term: term.clone(), domain: domain(tally) });
        }
        for tally in self.objectors.tallies.iter().filter(|tally| tally.at(slot) > Some(0)) {
            objections.add(|| Reason::Unwelcome { key: tally.topology.key.clone(), domain: domain(tally) });
        }
    }
}
