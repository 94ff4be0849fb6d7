//! Required anti-affinity allows one replica in each node or zone, and the replicas, or a HorizontalPodAutoscaler's
//! minimum, are more than that. The rest stay Pending.
//!
//! Not reported if an autoscaler can add a domain.

use super::prelude::*;

pub(super) fn check_workload(survey: &Survey, workload: &Workload, report: &mut Report) {
    for (term, room) in survey.exclusive_terms(workload) {
        let (key, replicas) = (&term.term.topology_key, survey.replica_range(workload).0);
        if replicas > room && workload.placed().count() < replicas {
            let problem = phrase!(
                "finding-too-few-domains",
                workload = workload.name(),
                replicas = replicas,
                room = domains(key, room)
            );
            let consequence = phrase!("finding-ceiling", ceiling = room, replicas = replicas);
            let finding = report.on(workload, term.path.clone(), problem, consequence);
            let proof = if workload.replicas > room { Proof::PodsRun } else { Proof::Scale(replicas) };
            finding.proved_by(proof).rests_on_nodes(survey).cured_by(remedies::ease_term(workload, &term));
            finding.cured_by(remedies::scale(workload, room));
        }
    }
}
