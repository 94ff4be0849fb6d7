//! The `labelSelector` of a spread constraint or a pod affinity term matches no pod and no template. Every count is
//! then zero, so a spread or an anti-affinity does nothing, and a required affinity is never met. A spread constraint
//! with no selector, or an empty one, counts nothing either. The finding names the nearest real label.
//!
//! Anti-affinity and preferred affinity may be about an application that is not in the input. They are reported only
//! if the selector is a slip away from a real label, looks in the wrong namespace, or is all that keeps the replicas
//! apart on nodes that the input gives.

use super::prelude::*;
use crate::findings::{Term, mend_selector, near::Mended};

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    let mut add = |path: FieldPath, selector: Option<&LabelSelector>, mended: Option<Mended>, consequence| {
        let nearest = mended.as_ref().map_or("none", |mended| &mended.labels);
        let problem = match selector.filter(|selector| !selector.is_empty()) {
            Some(selector) => {
                phrase!("finding-selector", workload = workload.name(), selector = selector, nearest = nearest)
            }
            None => phrase!("finding-selector-absent", workload = workload.name()),
        };
        report.on(workload, path, problem, consequence).cured_by(mended.map(|mended| mended.remedy));
    };
    for (index, constraint) in workload.spec().topology_spread_constraints.iter().enumerate() {
        let selector = constraint.label_selector.as_ref();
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
        let (path, selector) = (term.path.clone().field("labelSelector"), term.term.label_selector.as_ref());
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
            if term.is_required && (mended.is_some() || !survey.is_starter()) {
                add(path, selector, mended, phrase!("finding-affinity-never-met"));
            } else if mended.is_some() || selector.is_none() {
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

fn is_only_separation(survey: &Survey, workload: &Workload, term: &Term) -> bool {
    workload.is_replicated()
        && !survey.is_starter()
        && term.term.namespaces.is_empty()
        && term.term.namespace_selector.is_none()
        && survey.spreads(workload).is_empty()
        && !workload.terms().iter().any(|other| other.repels && other.covers(&workload.sample, survey.store))
}
