//! Some or all of the nodes that the workload could use lack the label that a `topologyKey` names. A DoNotSchedule
//! constraint and a required affinity rule such nodes out. Anti-affinity and preferences do not count the pods on them.
//!
//! On the starter cluster, only a misspelling of a standard label is reported.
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
//!         topologyKey: topology.kubernetes.io/zones # no node has this label
//!         whenUnsatisfiable: DoNotSchedule
//!         labelSelector: {matchLabels: {app: web}}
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
use crate::remedies::near::mend_key;

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    RulesOut,
    VoidsRule,
    VoidsPreference,
}

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    for (index, constraint) in workload.spec().topology_spread_constraints.iter().enumerate() {
        let is_hard = constraint.when_unsatisfiable == WhenUnsatisfiable::DoNotSchedule;
        let effect = if is_hard { Effect::RulesOut } else { Effect::VoidsPreference };
        judge(survey, workload, workload.constraint_path(index), &constraint.topology_key, effect, report);
    }
    for term in workload.terms() {
        let effect = match (term.is_required, term.repels) {
            (false, _) => Effect::VoidsPreference,
            (true, true) => Effect::VoidsRule,
            (true, false) => Effect::RulesOut,
        };
        judge(survey, workload, term.path, &term.term.topology_key, effect, report);
    }
}

fn judge(survey: &Survey, workload: &Workload, rule: FieldPath, key: &Str, effect: Effect, report: &mut Report) {
    if workload.is_fixture() || (effect != Effect::RulesOut && !workload.is_replicated()) {
        return;
    }
    let reach = survey.reach(workload);
    let domains = reach.domains(key, workload.spec());
    let is_coming = reach.launchable.iter().any(|it| survey.launchable[*it].1.metadata.labels.contains_key(key));
    let is_nowhere = domains.counted.is_empty() && !is_coming;
    if domains.unlabelled.is_empty() {
        return;
    }
    let path = rule.clone().field("topologyKey");
    let meant = if is_nowhere { mend_key(survey, workload, path.clone(), key) } else { None };
    let is_misspelt = meant.as_ref().is_some_and(|(meant, _)| spelling::closest(key, [meant.as_str()]).is_some());
    if survey.is_starter() && !is_misspelt {
        return;
    }
    let (name, nearest) = (workload.name(), meant.as_ref().map_or("none", |(key, _)| key));
    let problem = match is_nowhere {
        true => phrase!("finding-key-nowhere", workload = name, key = key, nearest = nearest),
        false => phrase!("finding-key-partly", workload = name, key = key, nodes = some(&domains.unlabelled)),
    };
    let consequence = match (effect, is_nowhere) {
        (Effect::RulesOut, true) => phrase!("finding-no-node-accepts"),
        (Effect::RulesOut, false) => phrase!("finding-key-partly-unused"),
        (_, true) => phrase!("finding-preference-does-nothing"),
        (Effect::VoidsRule, false) => phrase!("finding-key-partly-shared"),
        (Effect::VoidsPreference, false) => phrase!("finding-key-partly-unweighed"),
    };
    let finding = report.on(workload, path, problem, consequence);
    let by_node = vec![workload.set(rule.clone().field("topologyKey"), json!(keys::HOSTNAME))];
    let by_node =
        Remedy::new(phrase!("fix-topology-key", key = keys::HOSTNAME), phrase!("cost-rule-takes-effect"), by_node);
    let by_node = (is_nowhere && effect != Effect::RulesOut && key != keys::HOSTNAME).then_some(by_node);
    finding.cured_by(meant.map(|(_, remedy)| remedy).or(by_node));
    if key == keys::HOSTNAME {
        finding.cured_by(remedies::label_hosts(&domains.unlabelled));
    }
    let removal = Remedy::new(phrase!("fix-remove-rule"), phrase!("cost-any-node"), vec![workload.remove(rule)]);
    finding.cured_by((effect == Effect::RulesOut).then(|| removal.last_resort()));
}
