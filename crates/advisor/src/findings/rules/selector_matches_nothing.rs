//! The `labelSelector` of a spread constraint or a pod affinity term matches no pod and no template. Every count is
//! then zero, so a spread or an anti-affinity does nothing, and a required affinity is never met. A spread constraint
//! with no selector, or an empty one, counts nothing either. The finding names the nearest real label.
//!
//! An affinity term may be about an application that is not in the input. So on the starter cluster, or if it looks in
//! other namespaces, it is reported only if it resembles real labels. Anti-affinity to an unrelated label is reported
//! only if nothing else keeps the replicas apart.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   replicas: 3
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//!       topologySpreadConstraints:
//!       - maxSkew: 1
//!         topologyKey: topology.kubernetes.io/zone
//!         whenUnsatisfiable: DoNotSchedule
//!         labelSelector: {matchLabels: {app: wbe}} # a typo
//!         matchLabelKeys: [pod-template-hash]
//! ```
//!
//! Good:
//!
//! ```yaml
//! apiVersion: apps/v1
//! kind: Deployment
//! metadata: {name: web}
//! spec:
//!   replicas: 3
//!   selector: {matchLabels: {app: web}}
//!   template:
//!     metadata: {labels: {app: web}}
//!     spec:
//!       containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//!       topologySpreadConstraints:
//!       - maxSkew: 1
//!         topologyKey: topology.kubernetes.io/zone
//!         whenUnsatisfiable: DoNotSchedule
//!         labelSelector: {matchLabels: {app: web}}
//!         matchLabelKeys: [pod-template-hash]
//! ```

use super::prelude::*;
use crate::{
    remedies::near::{Mended, as_written, mend_selector},
    survey::Term,
};

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    let mut add = |path: FieldPath, selector: Option<&LabelSelector>, mended: Option<Mended>, consequence| {
        let may_be_elsewhere =
            selector.is_some_and(|it| !it.is_empty()) && mended.as_ref().is_none_or(|it| !it.is_slip);
        let nearest = mended.as_ref().map_or("none", |mended| &mended.labels);
        let problem = match selector.filter(|selector| !selector.is_empty()) {
            Some(selector) => {
                phrase!("finding-selector", workload = workload.name(), selector = selector, nearest = nearest)
            }
            None => phrase!("finding-selector-absent", workload = workload.name()),
        };
        let finding = report.on(workload, path, problem, consequence).cured_by(mended.map(|mended| mended.remedy));
        finding.assumption = may_be_elsewhere.then(|| phrase!("finding-on-input"));
    };
    for (index, constraint) in workload.spec().topology_spread_constraints.iter().enumerate() {
        let selector = constraint.label_selector.as_ref().map(|it| as_written(it, &constraint.match_label_keys));
        let selector = selector.as_ref();
        let matches_any = |selector: &LabelSelector| {
            selector.matches(workload.labels())
                || !survey.matching(selector, &|namespace| namespace == workload.namespace()).is_empty()
        };
        // The pods of a template have their revision's label, which makes an empty selector count.
        let is_filled_in = selector.is_some_and(LabelSelector::is_empty) && !constraint.match_label_keys.is_empty();
        if !is_filled_in && !selector.is_some_and(|selector| !selector.is_empty() && matches_any(selector)) {
            let path = workload.constraint_path(index).field("labelSelector");
            let mended = Mended::to_own(workload, &path, selector);
            add(path, selector, mended, phrase!("finding-rule-does-nothing"));
        }
    }
    let mut misplaced = Vec::new();
    for term in workload.terms().into_iter().filter(|term| matches_nothing(survey, workload, term)) {
        let selector = term.term.label_selector.as_ref().map(|it| as_written(it, &term.term.match_label_keys));
        let (path, selector) = (term.path.clone().field("labelSelector"), selector.as_ref());
        if selector.is_some_and(|selector| selector.matches(workload.labels())) {
            // A manifest that names no namespace may well be applied to the one that the term names.
            misplaced.extend((term.repels && workload.namespace() != "default").then_some(term));
        } else if term.repels {
            let mended = Mended::to_own(workload, &path, selector);
            let is_slip = selector.is_none() || mended.as_ref().is_some_and(|mended| mended.is_slip);
            if is_slip || is_only_separation(survey, workload, &term) {
                add(path, selector, mended, phrase!("finding-rule-does-nothing"));
            }
        } else {
            let others = survey.workloads.iter().filter(|other| term.looks_in(other.namespace(), survey.store));
            let mut mends = others.filter_map(|other| mend_selector(workload, &path, selector?, other.labels()));
            let mended = mends.find(|mended| mended.is_slip);
            // Pods that run have had their partner, so it may only have been left out of the input.
            let is_seen = !survey.is_starter() && workload.pending().next().is_some();
            if term.is_required && (mended.is_some() || selector.is_none() || is_seen) {
                add(path, selector, mended, phrase!("finding-affinity-never-met"));
            } else if !term.is_required && (mended.is_some() || selector.is_none() || is_all_given(survey, &term)) {
                add(path, selector, mended, phrase!("finding-preference-does-nothing"));
            }
        }
    }
    for term in misplaced.iter().filter(|term| term.term.namespace_selector.is_none()) {
        let (path, own) = (term.path.clone().field("namespaces"), workload.namespace());
        let problem = phrase!(
            "finding-selector-namespace",
            workload = workload.name(),
            listed = some(&term.term.namespaces),
            own = own
        );
        let edits = vec![workload.remove(path.clone())];
        let remedy = Remedy::new(phrase!("fix-own-namespace", own = own), phrase!("cost-rule-takes-effect"), edits);
        report.on(workload, path, problem, phrase!("finding-rule-does-nothing")).cured_by([remedy]);
    }
}

/// A term about other revisions or tenants is meant to match nothing at times.
fn matches_nothing(survey: &Survey, workload: &Workload, term: &Term) -> bool {
    let is_matched = |selector| !survey.matching(selector, &|it| term.looks_in(it, survey.store)).is_empty();
    term.term.mismatch_label_keys.is_empty()
        && !term.covers(&workload.sample, survey.store)
        && !term.term.label_selector.as_ref().is_some_and(is_matched)
}

/// Whether the input has nodes of its own, and the term looks no further than the workload's namespace.
fn is_all_given(survey: &Survey, term: &Term) -> bool {
    !survey.is_starter() && term.term.namespaces.is_empty() && term.term.namespace_selector.is_none()
}

fn is_only_separation(survey: &Survey, workload: &Workload, term: &Term) -> bool {
    let key = &term.term.topology_key;
    let mut wanted = term.term.label_selector.iter().flat_map(|selector| selector.match_labels.iter());
    let is_partly_own = wanted.any(|(key, value)| workload.labels().get(key) == Some(value));
    workload.is_replicated()
        && (is_all_given(survey, term) || is_partly_own)
        && survey.spreads(workload).iter().all(|spread| spread.key() != key)
        && !workload.terms().iter().any(|other| other.repels && other.covers(&workload.sample, survey.store))
}
