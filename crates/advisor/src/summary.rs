//! The answer in one sentence.

use std::collections::BTreeMap;

use skewlab_api::{Pod, Resource, Tables};
use skewlab_scheduler::{Candidate, NodeReport, Placement, Reason, Report};

use crate::{
    reasons::{self, asked, scheduler_amount, whereabouts},
    words::{count, list, plugin_purpose},
};

pub(crate) fn of_placement(Placement { node, tied, .. }: &Placement, report: &Report) -> String {
    let feasible = || report.nodes.iter().filter(|each| each.feasible);
    let chosen = feasible().find(|each| each.name == *node);
    let runner_up =
        feasible().filter(|each| each.name != *node && !each.scores.is_empty()).max_by_key(|each| each.total());
    match chosen.zip(runner_up) {
        _ if report.took_nominated_node => {
            format!("It went to {node}, where it had preempted other pods to make room.")
        }
        None => format!("{node} was the only node that fit, so nothing was scored."),
        Some((chosen, _)) if *tied > 1 => {
            format!(
                "{node} was picked by chance from {} that tied for the top score, {}.",
                count(*tied, "node"),
                chosen.total()
            )
        }
        Some((chosen, second)) => {
            let leads =
                chosen.scores.iter().zip(&second.scores).map(|((plugin, ours), (_, theirs))| (ours - theirs, *plugin));
            let why =
                leads.max().map(|(_, plugin)| format!(", mostly for {}", plugin_purpose(plugin))).unwrap_or_default();
            let (fit, best, next) = (count(feasible().count(), "node"), chosen.total(), second.total());
            format!("{node} scored highest of the {fit} that fit: {best} against {next} for {}{why}.", second.name)
        }
    }
}

pub(crate) fn of_preemption(Candidate { node, victims, broken_budgets }: &Candidate) -> String {
    let budgets = if *broken_budgets > 0 { ", though that breaks a disruption budget" } else { "" };
    format!("No node has room, so it preempts {} on {node}{budgets}.", list(victims.iter().map(|victim| victim.key())))
}

pub(crate) fn of_failure(report: &Report, pod: &Pod, objects: &Tables) -> String {
    if let Some(reason) = &report.pod_reason {
        return reasons::of_pod(reason, pod, objects);
    }
    let tried: Vec<_> = report.nodes.iter().filter(|node| node.reasons != [Reason::NotNamed]).collect();
    if tried.is_empty() {
        return "It is pinned by name to a node that does not exist.".into();
    }
    if let [only] = tried[..]
        && let Some((reason, node)) = only.reasons.first().zip(objects.nodes.named(&only.name))
    {
        return format!("Its only possible node, {}, does not fit. {}", only.name, reasons::of_node(reason, pod, node));
    }
    stranded(&tried, objects)
        .or_else(|| too_large(&tried))
        .unwrap_or_else(|| format!("No node fits: {}.", tally(&tried)))
}

/// A pod follows its disks, so only the nodes that reach them matter.
fn stranded(nodes: &[&NodeReport], objects: &Tables) -> Option<String> {
    let is_elsewhere = |reason: &Reason| matches!(reason, Reason::VolumeElsewhere { .. });
    let disks = nodes.iter().flat_map(|node| &node.reasons).filter_map(|reason| match reason {
        Reason::VolumeElsewhere { claim, volume } => Some((claim, whereabouts(volume)?)),
        _ => None,
    });
    let disks: BTreeMap<_, _> = disks.collect();
    let (claim, there) = disks.first_key_value()?;
    let reaching: Vec<_> = nodes.iter().copied().filter(|node| !node.reasons.iter().any(is_elsewhere)).collect();
    let has_node = objects.nodes.iter().any(|node| node.zone().is_some_and(|zone| there.ends_with(zone.as_str())));
    Some(match reaching[..] {
        [] if disks.values().any(|other| other != there) => {
            format!(
                "Its disks are in different zones, and no node reaches them all: {}.",
                list(disks.iter().map(|(claim, there)| format!("{claim} {there}")))
            )
        }
        [] if has_node => return None,
        [] => format!("Its disk ({claim}) is {there}, which has no node, and a disk cannot leave its zone."),
        _ => format!("Its disk ({claim}) is {there}, and no node there fits: {}.", tally(&reaching)),
    })
}

fn too_large(nodes: &[&NodeReport]) -> Option<String> {
    let shortfalls = |node: &NodeReport| {
        let beyond = node.reasons.iter().filter_map(|reason| match reason {
            Reason::Insufficient { resource, requested, allocatable, .. } if requested > allocatable => {
                Some((resource.clone(), (*requested, *allocatable)))
            }
            _ => None,
        });
        beyond.collect::<BTreeMap<_, _>>()
    };
    let all: Vec<_> = nodes.iter().map(|node| shortfalls(node)).collect();
    let resource = all[0].keys().find(|resource| all.iter().all(|each| each.contains_key(*resource)))?;
    let (requested, largest) = all.iter().map(|each| each[resource]).max()?;
    Some(match largest {
        0 => format!("It asks for {}, and no node has any.", asked(resource, requested)),
        _ => format!(
            "It asks for {}; the largest node has {}.",
            asked(resource, requested),
            scheduler_amount(resource, largest)
        ),
    })
}

/// `not enough CPU (2 nodes) and untolerated taint (node-c)`, by each node's first fault.
fn tally(nodes: &[&NodeReport]) -> String {
    let mut by_cause = BTreeMap::<_, Vec<_>>::new();
    for node in nodes {
        by_cause.entry(node.reasons.first().map(reasons::brief).unwrap_or_default()).or_default().push(&node.name);
    }
    let mut causes = Vec::from_iter(by_cause);
    causes.sort_by_key(|(_, nodes)| std::cmp::Reverse(nodes.len()));
    list(causes.into_iter().map(|(cause, nodes)| match nodes[..] {
        [only] => format!("{cause} ({only})"),
        _ => format!("{cause} ({})", count(nodes.len(), "node")),
    }))
}
