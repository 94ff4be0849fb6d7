//! Catches the expectation that holds only because a name in it is misspelt, as `count: 0` of anything absent does.

use skewlab_api::{Object, keys};
use skewlab_commands::Run;
use skewlab_manifest::Diagnostic;
use skewlab_manifest::expectation::{Check, Condition, Counts, Domain, Expectation, Field, Subject};

use super::items::{Item, has_labels, is_named};

/// Reasons and taints that a scenario may rightly expect never to see.
const TROUBLES: &[&str] = &[
    "DeadlineExceeded",
    "Evicted",
    "EvictionBlocked",
    "EvictionThresholdMet",
    "FailedAttachVolume",
    "FailedBinding",
    "FailedCreate",
    "FailedScheduling",
    "LaunchFailed",
    "NodeNotReady",
    "NodeRemoved",
    "NotTriggerScaleUp",
    "Preempted",
    "ProvisioningFailed",
    "ScaleDown",
    "ScaleDownFailed",
    "TaintManagerEviction",
    "TriggeredScaleUp",
    "DeletionCandidateOfClusterAutoscaler",
    "ToBeDeletedByClusterAutoscaler",
    keys::TAINT_MEMORY_PRESSURE,
    keys::TAINT_NOT_READY,
    keys::TAINT_UNREACHABLE,
    keys::TAINT_UNSCHEDULABLE,
];

/// An error for each name that nothing has at any moment of the run. Where a count cannot be 0, a wrong name fails
/// the expectation anyway.
pub(super) fn unknown(run: &Run, expectations: &[Expectation]) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for Expectation { check, span } in expectations {
        let Check::Objects(census) = check else { continue };
        let mut conditions = if census.count.min == 0 { census.filter.clone() } else { Vec::new() };
        if let Some(split) = &census.split
            && let Some(Counts::Named(counts)) = &split.counts
        {
            let field = if split.by == Domain::Zone { Field::Zone } else { Field::Node };
            let empty = counts.iter().filter(|(_, count)| *count == 0);
            conditions.extend(empty.map(|(name, _)| Condition::Text(field, name.clone())));
        }
        for condition in conditions.iter().filter(|condition| !is_known(run, census.subject, condition)) {
            let error = Diagnostic::error(format!("`{condition}` matches nothing at any moment of the run"));
            errors
                .push(error.at(span.clone()).with_hint("So it checks nothing. Is it spelt as the cluster spells it?"));
        }
    }
    errors
}

fn is_known(run: &Run, subject: Subject, condition: &Condition) -> bool {
    let (cluster, store) = (run.cluster(), run.cluster().store());
    match condition {
        Condition::Status(_) | Condition::Text(Field::Message, _) => return true,
        Condition::Text(Field::Reason | Field::Taint, name) if TROUBLES.contains(&name.as_str()) => return true,
        _ => {}
    }
    let by_item = |object: &Object| {
        Item::of(object).is_some_and(|(own, item)| match condition {
            Condition::Text(Field::Name, _) | Condition::Labels(_) if own != subject => false,
            _ => item.meets(condition, store),
        })
    };
    // What is named may exist with nothing to count, as a workload does whose pods are all refused.
    let by_owner = |object: &Object| match (condition, object) {
        (Condition::Text(Field::Workload, name), _) if object.pod_template().is_some() => {
            is_named(&object.meta().name, name)
        }
        (Condition::Text(Field::Class, name), Object::StorageClass(_))
        | (Condition::Text(Field::Claim, name), Object::PersistentVolumeClaim(_))
        | (Condition::Text(Field::Namespace, name), Object::Namespace(_)) => is_named(&object.meta().name, name),
        (Condition::Text(Field::Namespace, name), _) => is_named(&object.meta().namespace, name),
        (Condition::Text(Field::Name, name), _) if subject == Subject::Events => is_named(&object.meta().name, name),
        (Condition::Text(Field::Kind, kind), _) => object.kind().name() == kind,
        (Condition::NodeLabels(labels), Object::Node(node)) => has_labels(&node.metadata.labels, labels),
        (Condition::Labels(labels), _) if subject == Subject::Pods => {
            object.pod_template().is_some_and(|template| has_labels(&template.metadata.labels, labels))
        }
        _ => false,
    };
    Item::all(cluster, subject).iter().any(|item| item.meets(condition, store))
        || store.log().iter().any(|change| by_item(change.object()) || by_owner(change.object()))
}
