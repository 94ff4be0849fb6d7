//! The arithmetic of a pod's spread constraints.

use std::collections::BTreeMap;

use skewlab_api::{InclusionPolicy, Node, SpreadConstraint, Str, keys, sorting::Sort};
use skewlab_phrase::{Phrase, phrase};
use skewlab_scheduler::{NodeReport, Reason, SpreadCount, spread_counts};

use super::{case::Case, grid::is_hard, reasons};
use crate::{
    field::Field,
    words::{domain_noun, few},
};

/// One constraint, as the scheduler counted it for the pod.
#[derive(Clone, Debug)]
pub struct Spread {
    pub title: Phrase,
    pub field: Field,
    pub constraint: SpreadConstraint,
    /// Those that count, by name.
    pub domains: Vec<Domain>,
    /// The count that skew is measured from.
    pub floor: i64,
    /// Which pods and nodes are counted and why, and where the minimum comes from.
    pub workings: Vec<Phrase>,
}

#[derive(Clone, Debug)]
pub struct Domain {
    pub name: Str,
    pub pods: i64,
    /// The skew that the pod would make here.
    pub skew: i64,
    pub note: Option<Phrase>,
}

impl Spread {
    pub fn is_hard(&self) -> bool {
        is_hard(&self.constraint)
    }

    /// All the domains by name or, of more than `most`, the emptiest and the fullest, which decide the skew.
    pub fn telling_domains(&self, most: usize) -> Vec<&Domain> {
        let mut domains: Vec<_> = self.domains.iter().collect();
        if domains.len() > most {
            domains.order_by_key(|domain| (domain.pods, domain.note.is_none()));
            domains.drain(most - most / 3..domains.len() - most / 3);
        }
        domains
    }
}

pub(super) fn of(case: &Case) -> Vec<Spread> {
    if case.pod.spec.topology_spread_constraints.is_empty() {
        return Vec::new();
    }
    spread_counts(case.scheduler(), case.objects, case.pod).into_iter().map(|count| spread(case, count)).collect()
}

fn spread(case: &Case, count: SpreadCount) -> Spread {
    let (floor, SpreadCount { index, constraint, domains }) = (count.floor(), count);
    let (key, selector) = (&constraint.topology_key, constraint.label_selector.as_ref());
    let selects_itself = selector.is_some_and(|selector| selector.matches(&case.pod.metadata.labels));

    let (mut counted, mut left_out) = (BTreeMap::<&Str, Vec<_>>::new(), BTreeMap::<Phrase, Vec<_>>::new());
    for (report, node) in case.report.nodes.iter().filter_map(|report| Some((report, case.node(&report.name)?))) {
        match (exclusion(case, &constraint, node), node.metadata.labels.get(key)) {
            (None, Some(domain)) => counted.entry(domain).or_default().push(report),
            (why, _) => {
                left_out.entry(why.unwrap_or(phrase!("why-left-out-label", key = key))).or_default().push(&report.name)
            }
        }
    }
    let older = other_revisions(case, &constraint);
    let domain = |(name, pods): (Str, i64)| {
        let unusable = counted.get(&name).and_then(|nodes| unusable(nodes)).filter(|_| is_hard(&constraint));
        let note = unusable.or_else(|| Some(phrase!("why-domain-older", count = *older.get(&name)?)));
        Domain { skew: pods + i64::from(selects_itself) - floor, name, pods, note }
    };
    let domains: Vec<_> = domains.into_iter().map(domain).collect();

    let namespace = &case.pod.metadata.namespace;
    let mut workings = vec![match selector.filter(|selector| !selector.is_empty()) {
        Some(selector) => phrase!(
            "why-spread-counts",
            labels = selector,
            namespace = namespace,
            count = domains.len(),
            domains = domain_noun(key, domains.len()),
            key = key
        ),
        None => phrase!("why-spread-counts-nothing"),
    }];
    workings.extend((selector.is_some() && !selects_itself).then(|| phrase!("why-spread-not-itself")));
    workings.extend(left_out.into_iter().map(|(why, nodes)| phrase!("why-left-out", nodes = few(nodes), why = why)));
    let is_barred = |reason: &Reason| matches!(reason, Reason::Cordoned | Reason::Untolerated { .. });
    let barred: Vec<_> = counted.values().flatten().filter(|node| node.reasons.iter().any(is_barred)).collect();
    if !barred.is_empty() && constraint.node_taints_policy != Some(InclusionPolicy::Honor) {
        workings.push(phrase!("why-spread-counts-tainted", nodes = few(barred.iter().map(|node| &node.name))));
    }
    let least = constraint.min_domains.unwrap_or(1).max(1) as usize;
    workings.push(match domains.len() {
        _ if !is_hard(&constraint) => phrase!("why-spread-soft"),
        0 => phrase!("why-spread-no-domain"),
        count if count < least => {
            phrase!("why-spread-floor-zero", count = count, domains = domain_noun(key, count), least = least)
        }
        _ => phrase!("why-spread-floor", floor = floor, adds = i64::from(selects_itself), most = constraint.max_skew),
    });
    Spread {
        title: phrase!(
            "why-spread-title",
            domain = domain_noun(key, 1),
            most = constraint.max_skew,
            mode = &constraint.when_unsatisfiable
        ),
        field: case.spec.join(&format!("topologySpreadConstraints[{index}].maxSkew")),
        constraint,
        domains,
        floor,
        workings,
    }
}

/// Why the constraint does not look at a node: `nodeLabelsMatchSpreadConstraints`, then `matchNodeInclusionPolicies`.
fn exclusion(case: &Case, constraint: &SpreadConstraint, node: &Node) -> Option<Phrase> {
    let spec = &case.pod.spec;
    let alike = spec.topology_spread_constraints.iter().filter(|each| is_hard(each) == is_hard(constraint));
    let repels = |taint: &skewlab_api::Taint| taint.forbids_scheduling() && !taint.is_tolerated_by(&spec.tolerations);
    if let Some(lacked) = alike.map(|each| &each.topology_key).find(|key| !node.metadata.labels.contains_key(key)) {
        Some(phrase!("why-left-out-label", key = lacked))
    } else if constraint.node_affinity_policy != Some(InclusionPolicy::Ignore) && !spec.selects_node(&node.metadata) {
        Some(phrase!("why-left-out-affinity"))
    } else if constraint.node_taints_policy == Some(InclusionPolicy::Honor) && node.spec.taints.iter().any(repels) {
        Some(phrase!("why-left-out-taints"))
    } else {
        None
    }
}

/// What keeps the pod off all of a domain's nodes, apart from the spread.
fn unusable(nodes: &[&NodeReport]) -> Option<Phrase> {
    let is_other = |reason: &&Reason| !matches!(reason, Reason::TooSkewed { .. });
    let causes: Option<Vec<_>> = nodes.iter().map(|node| node.reasons.iter().find(is_other)).collect();
    Some(phrase!("why-domain-unusable", causes = reasons::briefs(causes?.into_iter())))
}

/// For each domain, how many of the pods that it counts are of another revision than the pod.
fn other_revisions<'a>(case: &Case<'a>, constraint: &SpreadConstraint) -> BTreeMap<&'a Str, usize> {
    let (meta, mut counts) = (&case.pod.metadata, BTreeMap::new());
    let by_revision = constraint.match_label_keys.iter().any(|key| key == keys::POD_TEMPLATE_HASH);
    let Some((own, selector)) = meta.labels.get(keys::POD_TEMPLATE_HASH).zip(constraint.label_selector.as_ref()) else {
        return counts;
    };
    let workload = crate::load::workload_of(case.now, case.pod);
    for pod in case.objects.pods.in_namespace(&meta.namespace).filter(|pod| pod.is_active() && !by_revision) {
        if pod.metadata.labels.get(keys::POD_TEMPLATE_HASH).is_some_and(|hash| hash != own)
            && !selector.is_empty()
            && selector.matches(&pod.metadata.labels)
            && crate::load::workload_of(case.now, pod) == workload
            && let Some(node) = pod.occupied_node().and_then(|node| case.node(node))
            && let Some(domain) = node.metadata.labels.get(&constraint.topology_key)
            && exclusion(case, constraint, node).is_none()
        {
            *counts.entry(domain).or_default() += 1;
        }
    }
    counts
}
