//! The checks that an engineer makes on a Pending pod, always in the same order.

use skewlab_api::{BindingMode, ObjectId, keys, sorting::Sort};
use skewlab_phrase::{Phrase, phrase};
use skewlab_scheduler::{NodeReport, Reason};

use super::{
    Line, Rule,
    case::Case,
    grid::{Grid, Test, required_terms},
    quota,
    reasons::{self, pods_of, whereabouts},
};
use crate::{
    field::Field,
    refusals::refusals,
    requests,
    words::{asked, domain_noun, few, scheduler_amount},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Events,
    Resources,
    Affinity,
    Taints,
    Claims,
    Quota,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The events, which report and decide nothing.
    Reported,
    Clear,
    /// It rules out so many nodes, and leaves others.
    Narrows(usize),
    /// It would keep the pod from running by itself.
    Blocks,
    /// The pod never got this far.
    NotReached,
}

#[derive(Clone, Debug)]
pub struct Check {
    pub topic: Topic,
    pub state: State,
    pub lines: Vec<Line>,
}

impl Topic {
    pub const ALL: [Self; 6] = [Self::Events, Self::Resources, Self::Affinity, Self::Taints, Self::Claims, Self::Quota];

    pub fn label(self) -> Phrase {
        match self {
            Self::Events => phrase!("why-topic-events"),
            Self::Resources => phrase!("why-topic-resources"),
            Self::Affinity => phrase!("why-topic-affinity"),
            Self::Taints => phrase!("why-topic-taints"),
            Self::Claims => phrase!("why-topic-claims"),
            Self::Quota => phrase!("why-topic-quota"),
        }
    }
}

impl Check {
    /// The state in a word or three.
    pub fn outcome(&self) -> Phrase {
        match self.state {
            State::Reported if self.lines.is_empty() => Phrase::verbatim("FailedScheduling"),
            State::Reported => Phrase::verbatim("FailedCreate"),
            State::Clear => phrase!("why-state-clear"),
            State::Narrows(count) => phrase!("why-state-narrows", count = count),
            State::Blocks => phrase!("why-state-blocks"),
            State::NotReached => phrase!("why-state-not-reached"),
        }
    }
}

pub(super) fn of(case: &Case, grid: &Grid) -> Vec<Check> {
    let check = |topic| match topic {
        Topic::Events => Check { topic, state: State::Reported, lines: Vec::new() },
        Topic::Quota => Check { topic, state: State::Clear, lines: refused_siblings(case) },
        _ => of_nodes(topic, case, grid),
    };
    Topic::ALL.into_iter().map(check).collect()
}

fn refused_siblings(case: &Case) -> Vec<Line> {
    let workload = crate::load::workload_of(case.now, case.pod);
    let refused = refusals(case.cluster, case.now).into_iter().filter(|(id, _)| *id == workload);
    let lines = refused.map(|(id, message)| quota::cause(case.now, &id, &message).0);
    lines.map(|line| Line { words: phrase!("why-siblings-refused", cause = line.words), ..line }).collect()
}

fn of_nodes(topic: Topic, case: &Case, grid: &Grid) -> Check {
    let fails = |node: &&NodeReport| node.reasons.iter().any(|reason| Test::of(reason, case.pod).topic() == topic);
    let of_pod = case.report.pod_reason.as_ref().and_then(|reason| Some((reason, Test::of_pod(reason)?)));
    let of_pod = of_pod.filter(|(_, test)| test.topic() == topic);
    let state = match case.report.nodes.iter().filter(fails).count() {
        _ if of_pod.is_some() => State::Blocks,
        _ if case.report.nodes.is_empty() => State::NotReached,
        0 => State::Clear,
        _ if case.tried().all(|node| fails(&node)) => State::Blocks,
        nodes => State::Narrows(nodes),
    };
    let mut lines = Vec::new();
    for rule in grid.rules.iter().filter(|rule| rule.test.topic() == topic) {
        let words = match &of_pod {
            Some((reason, test)) if *test == rule.test => {
                Some(phrase!("why-no-node-tried", cause = reasons::of_pod(reason, case)))
            }
            _ => across(case, grid, rule),
        };
        let Some(words) = words else { continue };
        let nearest = failing(case, grid, &rule.test).next();
        let of_nearest = || nearest.and_then(|(node, reason)| grid.fault(reason, case.node(&node.name)?, case).field);
        lines.push(Line { words, field: rule.field.clone().or_else(of_nearest) });
        lines.extend(background(case, &rule.test, nearest.map(|(node, _)| node)));
    }
    Check { topic, state, lines }
}

/// The nodes that fail a test, the nearest miss first, with each of their reasons.
fn failing<'a>(case: &'a Case, grid: &'a Grid, test: &'a Test) -> impl Iterator<Item = (&'a NodeReport, &'a Reason)> {
    let all = grid.nodes.iter().flat_map(|node| node.reasons.iter().map(move |reason| (*node, reason)));
    all.filter(move |(_, reason)| Test::of(reason, case.pod) == *test)
}

/// What one rule does to the whole cluster, as a sentence. `None` if every node passes it.
pub(super) fn across(case: &Case, grid: &Grid, rule: &Rule) -> Option<Phrase> {
    let faults: Vec<_> = failing(case, grid, &rule.test).collect();
    let (nearest, reason) = *faults.first()?;
    let mut nodes: Vec<_> = faults.iter().map(|(node, _)| &node.name).collect();
    nodes.dedup();
    let (count, is_total, spec) = (nodes.len(), rule.admits == 0, &case.pod.spec);
    let all_fail = |test: fn(&Reason) -> bool| is_total && faults.iter().all(|(_, reason)| test(reason));
    Some(match reason {
        Reason::Insufficient { resource, requested, .. } => {
            let room = faults.iter().filter_map(|(node, reason)| match reason {
                Reason::Insufficient { used, allocatable, .. } => {
                    Some((*allocatable, (allocatable - used).max(0), &node.name))
                }
                _ => None,
            });
            let said = |units| scheduler_amount(resource, units);
            let (largest, asks) = (room.clone().map(|(all, ..)| all).max()?, asked(resource, said(*requested)));
            let (_, free, node) = room.min_by_key(|(_, free, _)| -free)?;
            match largest {
                _ if !is_total => phrase!("why-all-some-short", asks = asks, count = count),
                _ if count < case.report.nodes.len() => {
                    phrase!("why-all-named-short", asks = asks, node = node, free = said(free))
                }
                0 => phrase!("why-all-have-none", asks = asks),
                _ if largest < *requested => phrase!("why-all-too-small", asks = asks, largest = said(largest)),
                _ => phrase!("why-all-too-full", asks = asks, free = said(free), node = node),
            }
        }
        Reason::TooManyPods { .. } => phrase!("why-all-slots", count = count, nodes = few(nodes)),
        Reason::NodeSelector { .. } => {
            let labels = Vec::from_iter(spec.node_selector.iter().map(|(key, value)| format!("{key}={value}")));
            match is_total {
                true => phrase!("why-all-selector-none", labels = labels),
                false => phrase!("why-all-selector", labels = labels, count = rule.admits),
            }
        }
        Reason::NotNamed => phrase!("why-all-pinned", nodes = few(case.tried().map(|node| &node.name))),
        Reason::Cordoned => phrase!("why-all-cordoned", count = count, nodes = few(nodes)),
        Reason::Untolerated { .. } => {
            let taint = |(_, it): &(_, &Reason)| {
                if let Reason::Untolerated { taint } = it { Some(taint.to_string()) } else { None }
            };
            let mut taints: Vec<_> = faults.iter().filter_map(taint).collect();
            taints.order();
            taints.dedup();
            match is_total {
                true => phrase!("why-all-tainted", taints = few(taints)),
                false => phrase!("why-all-some-tainted", count = count, taints = few(taints)),
            }
        }
        Reason::NoTopologyLabel { key } if all_fail(|it| matches!(it, Reason::NoTopologyLabel { .. })) => {
            phrase!("why-all-no-label", key = key)
        }
        Reason::NoTopologyLabel { key } | Reason::TooSkewed { key, .. } if !is_total => {
            // A node that the pod does not select is not counted, and passes only for that reason.
            let passes = |node: &&NodeReport| {
                node.reasons.iter().all(|it| Test::of(it, case.pod) != rule.test)
                    && case.node(&node.name).is_some_and(|node| spec.selects_node(&node.metadata))
            };
            match Vec::from_iter(case.tried().filter(passes).map(|node| &node.name)) {
                allowed if allowed.is_empty() => phrase!("why-all-spread-none", domain = domain_noun(key, 1)),
                allowed => phrase!("why-all-spread", domain = domain_noun(key, 1), nodes = few(allowed)),
            }
        }
        Reason::Repelled { term, .. } if is_total => {
            phrase!("why-all-repelled", labels = pods_of(term), domain = domain_noun(&term.topology_key, 1))
        }
        Reason::NoPartner { term, domain: Some(_) } if is_total && required_terms(case.pod).0.len() == 1 => {
            phrase!("why-all-no-partner", labels = pods_of(term), domain = domain_noun(&term.topology_key, 1))
        }
        Reason::VolumeElsewhere { claim, volume } if !volume.zones().is_empty() => {
            phrase!("why-all-disk", claim = claim, there = whereabouts(volume)?, count = rule.admits)
        }
        _ => {
            let cause = grid.fault(reason, case.node(&nearest.name)?, case).words;
            match count {
                1 => phrase!("why-all-one", node = &nearest.name, cause = cause),
                _ if is_total => phrase!("why-all-every", node = &nearest.name, cause = cause),
                _ => phrase!("why-all-some", count = count, node = &nearest.name, cause = cause),
            }
        }
    })
}

/// How the numbers in a failing rule came about.
fn background(case: &Case, test: &Test, nearest: Option<&NodeReport>) -> Vec<Line> {
    match test {
        Test::Resource(resource) => {
            let mut lines = Vec::from_iter(requests::sum(&case.pod.spec, resource).map(Line::from));
            if let Some(node) = nearest.filter(|node| super::grid::is_only_crowded(node)) {
                let pods = case.objects.pods.iter().filter(|pod| pod.occupied_node() == Some(&node.name));
                let largest = few(requests::largest(pods.map(|pod| &**pod), resource));
                lines.push(phrase!("why-taken-by", node = &node.name, pods = largest).into());
            }
            lines
        }
        Test::Claim(name) => {
            let claim = case.objects.claims.get(&case.pod.metadata.sibling(name));
            let early = claim.and_then(|claim| {
                let class =
                    case.objects.class_of(claim).filter(|it| it.volume_binding_mode == BindingMode::Immediate)?;
                let made = case
                    .objects
                    .volume_of(claim)
                    .filter(|it| it.metadata.annotations.contains_key(keys::PROVISIONED_BY))?;
                let words = phrase!(
                    "why-disk-made-early",
                    claim = name,
                    there = whereabouts(made)?,
                    class = &class.metadata.name
                );
                Some(Field::new(ObjectId::of(&**class), "volumeBindingMode").says(words))
            });
            Vec::from_iter(early)
        }
        Test::DiskSlots => vec![phrase!("why-disk-limit-trusted").into()],
        _ => Vec::new(),
    }
}
