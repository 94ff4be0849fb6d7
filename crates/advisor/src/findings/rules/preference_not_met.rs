//! A preference lost to the scheduler's other scores, to a taint or to a lack of room. That is: replicas share a domain
//! under preferred anti-affinity while another has none; a ScheduleAnyway constraint is past its `maxSkew`; or pods
//! stand outside their preferred node or pod affinity. The scheduler reports nothing, and does not try again. A
//! preferred node affinity that no node meets, and none that a group could launch, is reported too.
//!
//! Not reported where replicas outnumber domains and each domain has one, where the workload's own hard rules push
//! against the preference, or on the starter cluster.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: v1
//! kind: Pod
//! metadata: {name: web}
//! spec:
//!   containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//!   affinity:
//!     nodeAffinity:
//!       preferredDuringSchedulingIgnoredDuringExecution:
//!       - weight: 100
//!         preference:
//!           matchExpressions: [{key: disk, operator: In, values: [nvme]}] # no node has this
//! ---
//! apiVersion: v1
//! kind: Node
//! metadata: {name: node-a, labels: {disk: ssd}}
//! status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
//! ```
//!
//! Good:
//!
//! ```yaml
//! apiVersion: v1
//! kind: Pod
//! metadata: {name: web}
//! spec:
//!   containers: [{name: web, image: web, resources: {requests: {cpu: 100m}}}]
//!   affinity:
//!     nodeAffinity:
//!       preferredDuringSchedulingIgnoredDuringExecution:
//!       - weight: 100
//!         preference:
//!           matchExpressions: [{key: disk, operator: In, values: [ssd]}]
//! ---
//! apiVersion: v1
//! kind: Node
//! metadata: {name: node-a, labels: {disk: ssd}}
//! status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
//! ```

use super::prelude::*;
use crate::survey::{Term, is_passing, untolerated};

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    if survey.is_starter() || workload.is_fixture() || !workload.is_settled() {
        return;
    }
    let (name, terms, spreads) = (workload.name(), workload.terms(), survey.spreads(workload));
    for spread in spreads.iter().filter(|spread| !spread.is_hard() && spread.strangers == 0) {
        let Some([(fullest, most), (emptiest, least)]) = spread.imbalance() else { continue };
        let (fullest, emptiest) = (domain(spread.key(), fullest), domain(spread.key(), emptiest));
        let consequence =
            phrase!("finding-stays-so", domain = fullest.clone(), most = most, replicas = workload.replicas);
        let problem = phrase!(
            "finding-imbalance",
            workload = name,
            most = most,
            fullest = fullest,
            least = least,
            emptiest = emptiest,
            skew = spread.max_skew(),
        );
        let path = spread.path.clone().field("whenUnsatisfiable");
        let remedy = remedies::harden_spread(workload, spread.index);
        let finding = report.on(workload, path, with_scale_in(survey, workload, spread, problem), consequence);
        finding.cured_by([remedy]).cured_by(remedies::rebalance(
            survey,
            workload,
            spread.key(),
            spread.domains.usable.len(),
        ));
    }
    let is_pushed_apart = spreads.iter().any(|spread| spread.is_hard())
        || terms.iter().any(|term| term.repels && term.is_required && term.is_about_itself(survey.store));
    for term in terms.iter().filter(|term| !term.is_required) {
        if term.repels {
            check_apart(survey, workload, term, report);
        } else if !is_pushed_apart {
            check_together(survey, workload, term, report);
        }
    }
    check_nodes(survey, workload, is_pushed_apart, report);
}

/// The pods that a term is about, by their domains.
fn partners<'s>(survey: &'s Survey, term: &Term) -> Vec<(&'s Key, &'s Str)> {
    let Some(selector) = &term.term.label_selector else { return Vec::new() };
    let mut partners = Vec::new();
    for other in survey.matching(selector, &|namespace| term.looks_in(namespace, survey.store)) {
        let held = survey.occupancy(other, &term.term.topology_key);
        partners.extend(held.into_keys().map(|domain| (&other.id.key, domain)));
    }
    partners
}

fn check_apart(survey: &Survey, workload: &Workload, term: &Term, report: &mut Report) {
    let key = &term.term.topology_key;
    let occupancy = survey.occupancy(workload, key);
    let shared = occupancy.iter().rev().max_by_key(|(_, count)| **count).filter(|(_, count)| **count > 1);
    let Some((fullest, most)) = shared else { return };
    if !term.is_about_itself(survey.store) {
        return;
    }
    let (domains, taken) = (survey.reach(workload).domains(key, workload.spec()), partners(survey, term));
    // With every replica in one place, even a domain that a taint closes to it is worth naming.
    let wanted = if occupancy.len() == 1 { &domains.counted } else { &domains.usable };
    let mut empty = domains.usable.iter().chain(wanted).filter(|value| taken.iter().all(|(_, held)| held != value));
    let Some(empty) = empty.next() else { return };
    let (name, fullest) = (workload.name(), domain(key, fullest));
    let problem =
        phrase!("finding-shared", workload = name, most = *most, fullest = fullest.clone(), empty = domain(key, empty));
    let consequence = phrase!("finding-stays-so", domain = fullest, most = *most, replicas = workload.replicas);
    let finding = report.on(workload, term.path.clone(), problem, consequence);
    finding.cured_by(remedies::rebalance(survey, workload, key, domains.usable.len()));
    finding.cured_by(remedies::add_spread(workload, key));
}

fn check_together(survey: &Survey, workload: &Workload, term: &Term, report: &mut Report) {
    let (key, mut partners) = (&term.term.topology_key, partners(survey, term));
    let domains = survey.reach(workload).domains(key, workload.spec());
    partners.retain(|(other, _)| **other != workload.id.key);
    let Some((other, _)) = partners.iter().find(|(_, value)| domains.usable.contains(*value)) else { return };
    let alone =
        survey.occupancy(workload, key).into_iter().filter(|(it, _)| partners.iter().all(|(_, held)| held != it));
    let count: usize = alone.map(|(_, count)| count).sum();
    if count > 0 {
        let problem = phrase!("finding-not-beside", workload = workload.name(), count = count, other = &other.name);
        let required = workload.push(workload.affinity_path(term.side(), true), json!(term.term));
        let remedy = Remedy::new(phrase!("fix-require"), phrase!("cost-may-wait"), vec![required]);
        report.on(workload, term.path.clone(), problem, phrase!("finding-not-retried")).cured_by([remedy]);
    }
}

fn check_nodes(survey: &Survey, workload: &Workload, is_pushed_apart: bool, report: &mut Report) {
    let Some(affinity) = workload.spec().affinity.as_ref().and_then(|all| all.node_affinity.as_ref()) else { return };
    let is_preferred = |node: &Node| {
        affinity.preferred.iter().any(|term| term.preference.matches(&node.metadata.name, &node.metadata.labels))
    };
    let count = workload.pods.iter().filter_map(|pod| survey.node_of(pod)).filter(|node| !is_preferred(node)).count();
    if affinity.preferred.is_empty() || count == 0 {
        return;
    }
    let (reach, path) = (survey.reach(workload), workload.affinity_path("nodeAffinity", false));
    let Some(node) = reach.usable.iter().find(|node| is_preferred(node)) else {
        let may_come = reach.is_open_ended || reach.launchable.iter().any(|it| is_preferred(&survey.launchable[*it].1));
        let closed = reach.selected.iter().find(|node| is_preferred(node));
        let (problem, remedy) = match closed.map(|node| (&node.metadata.name, untolerated(workload.spec(), node))) {
            _ if may_come => return,
            None => {
                let edits = vec![workload.remove(path.clone())];
                let removal = Remedy::new(phrase!("fix-remove-rule"), phrase!("cost-if-meant"), edits);
                (phrase!("finding-prefers-nothing", workload = workload.name()), removal)
            }
            Some((node, Some(taint))) if !is_passing(taint) => {
                let why = phrase!("finding-node-tainted", node = node, taint = taint);
                let problem = phrase!("finding-prefers-closed", workload = workload.name(), why = why);
                (problem, remedies::tolerate(workload, taint))
            }
            Some(_) => return,
        };
        report.on(workload, path, problem, phrase!("finding-preference-does-nothing")).cured_by([remedy]);
        return;
    };
    if is_pushed_apart {
        return;
    }
    let problem =
        phrase!("finding-not-preferred", workload = workload.name(), count = count, node = &node.metadata.name);
    let terms = Vec::from_iter(affinity.preferred.iter().map(|term| &term.preference));
    let edits = vec![workload.set(workload.affinity_path("nodeAffinity", true), json!({"nodeSelectorTerms": terms}))];
    let remedy = Remedy::new(phrase!("fix-require"), phrase!("cost-may-wait"), edits);
    let finding = report.on(workload, path, problem, phrase!("finding-not-retried"));
    finding.cured_by(affinity.required.is_none().then_some(remedy));
}
