//! NodeAffinity: `nodeSelector`, required and preferred node affinity, and the profile's added affinity.

use std::collections::BTreeSet;

use skewlab_api::{Node, NodeAffinity, Operator, PodSpec, PreferredNodeTerm, Str};

pub(crate) use super::scale_to_largest as normalize;
use crate::{Objections, Reason};

/// The only nodes worth trying, if every term names its nodes.
///
/// Follows `NodeAffinity.PreFilter`.
pub(crate) fn named_nodes(pod: &PodSpec) -> Option<BTreeSet<Str>> {
    let terms = &pod.required_node_affinity()?.node_selector_terms;
    let mut named = BTreeSet::new();
    for term in terms {
        let lists = term.match_fields.iter().filter(|field| field.operator == Operator::In).map(|field| &field.values);
        let in_every_list = |name: &&Str| lists.clone().all(|list| list.contains(name));
        named.extend(lists.clone().next()?.iter().filter(in_every_list).cloned());
    }
    (!terms.is_empty()).then_some(named)
}

/// Follows `NodeAffinity.Filter`.
pub(crate) fn check(pod: &PodSpec, added: Option<&NodeAffinity>, node: &Node, objections: &mut impl Objections) {
    let (name, labels) = (&node.metadata.name, &node.metadata.labels);
    if added.and_then(|added| added.required.as_ref()).is_some_and(|required| !required.matches(name, labels)) {
        objections.add(|| Reason::EnforcedAffinity);
    }
    for (key, wanted) in pod.node_selector.iter().filter(|(key, wanted)| labels.get(key) != Some(wanted)) {
        objections.add(|| Reason::NodeSelector { key: key.clone(), wanted: wanted.clone() });
    }
    if pod.required_node_affinity().is_some_and(|required| !required.matches(name, labels)) {
        objections.add(|| Reason::NodeAffinity);
    }
}

pub(crate) fn preferences(pod: &PodSpec, added: Option<&NodeAffinity>) -> Vec<PreferredNodeTerm> {
    let own = pod.affinity.as_ref().and_then(|affinity| affinity.node_affinity.as_ref());
    added.into_iter().chain(own).flat_map(|affinity| affinity.preferred.clone()).collect()
}

/// Follows `NodeAffinity.Score`.
pub(crate) fn raw_score(preferences: &[PreferredNodeTerm], node: &Node) -> i64 {
    let met = preferences.iter().filter(|term| term.preference.matches(&node.metadata.name, &node.metadata.labels));
    met.map(|term| i64::from(term.weight)).sum()
}
