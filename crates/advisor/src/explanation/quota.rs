//! Why a workload's pods were never created. Only admission's message tells, in a dump as in a run.

use skewlab_api::{Key, Kind, Object, ObjectId};
use skewlab_phrase::phrase;
use skewlab_sim::{Cluster, Store};

use super::{Check, Explanation, Line, State, Topic};
use crate::{field::Field, refusals::refusals};

/// `None` unless admission is refusing the workload's pods. `store` is the cluster's, now or at an earlier position.
pub fn explain_refusal(cluster: &Cluster, store: &Store, workload: &ObjectId) -> Option<Explanation> {
    let refused = refusals(cluster, store).into_iter().find(|(id, _)| id == workload);
    let message = refused.map(|(_, message)| message).or_else(|| recorded_refusal(store, workload))?;
    let (cause, details) = cause(store, workload, &message);
    let summary = phrase!("why-never-created", cause = cause.words.clone());
    let check = |topic| match topic {
        Topic::Events => {
            let words = phrase!("why-event-on-owner", kind = &workload.kind);
            Check { topic, state: State::Reported, lines: vec![words.into()] }
        }
        Topic::Quota => Check { topic, state: State::Blocks, lines: details.clone() },
        _ => Check { topic, state: State::NotReached, lines: Vec::new() },
    };
    let triage = Topic::ALL.into_iter().map(check).collect();
    Some(Explanation { message: Some(message), triage, ..Explanation::bare(summary, store.log().len()) })
}

/// A dump has no events, but a ReplicaSet keeps the message in a condition, and so does its Deployment.
fn recorded_refusal(store: &Store, workload: &ObjectId) -> Option<String> {
    let conditions = match store.get(workload)? {
        Object::Deployment(deployment) => deployment.status.conditions.clone(),
        Object::ReplicaSet(set) => set.status.conditions.clone(),
        _ => return None,
    };
    conditions.find("ReplicaFailure").filter(|failure| failure.holds()).map(|failure| failure.message.to_string())
}

/// The cause as a clause, and a sentence for each of its parts.
pub(super) fn cause(store: &Store, workload: &ObjectId, message: &str) -> (Line, Vec<Line>) {
    let namespace = &workload.key.namespace;
    let hard = |name: &str| {
        Field::new(ObjectId { kind: Kind::ResourceQuota, key: Key::new(namespace.clone(), name) }, "spec.hard")
    };
    let clauses: Vec<Line> = if let Some([quota, asked, used, limits]) = exceeded(message) {
        let amounts = asked.split(',').zip(used.split(',')).zip(limits.split(','));
        let clause = |((asked, used), limit): ((&str, &str), &str)| {
            let [(resource, asked), (_, used), (_, limit)] =
                [asked, used, limit].map(|it| it.split_once('=').unwrap_or_default());
            let words = phrase!(
                "why-quota-exceeded",
                quota = quota,
                resource = resource,
                asked = asked,
                used = used,
                limit = limit
            );
            hard(quota).entry(resource).says(words)
        };
        amounts.map(clause).collect()
    } else if let Some((quota, fields)) =
        message.split_once("failed quota: ").and_then(|(_, it)| it.split_once(": must specify "))
    {
        vec![hard(quota).says(phrase!("why-quota-unspecified", quota = quota, fields = fields))]
    } else {
        let said = message.split_once("is forbidden: ").map_or(message, |(_, why)| why);
        let range = store
            .limit_ranges
            .in_namespace(namespace)
            .next()
            .filter(|_| said.contains(" usage per ") || said.contains(" ratio per "));
        let field = range.map(|range| Field::new(ObjectId::of(&**range), "spec.limits"));
        vec![Line { words: phrase!("why-admission-refuses", message = said), field }]
    };
    let sentence = |line: &Line| Line { words: phrase!("why-refused-as", cause = line.words.clone()), ..line.clone() };
    (clauses[0].clone(), clauses.iter().map(sentence).collect())
}

/// The parts of `exceeded quota: NAME, requested: A, used: B, limited: C`.
fn exceeded(message: &str) -> Option<[&str; 4]> {
    let (quota, rest) = message.split_once("exceeded quota: ")?.1.split_once(", requested: ")?;
    let (asked, rest) = rest.split_once(", used: ")?;
    let (used, limits) = rest.split_once(", limited: ")?;
    Some([quota, asked, used, limits])
}
