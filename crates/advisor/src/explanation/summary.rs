//! The answer in one sentence.

use std::collections::BTreeMap;

use skewlab_api::{Str, sorting::Sort};
use skewlab_phrase::{Arg, Phrase, phrase};
use skewlab_scheduler::{Decision, NodeReport, Nomination, Placement, Plugin, Reason, Report};

use super::{
    Spread,
    case::Case,
    grid::{Grid, is_only_crowded},
    reasons::{self, whereabouts},
    triage,
};
use crate::words::{domain_noun, few, place};

pub(super) fn of(case: &Case, grid: &Grid, spreads: &[Spread]) -> Phrase {
    match &case.report.decision {
        Decision::Place(placement) => of_placement(placement, case.report),
        Decision::Fail(failure) => match &failure.nomination {
            Nomination::Preempt(candidate) => {
                let victims = few(candidate.victims.iter().map(|victim| &victim.metadata.name));
                phrase!("why-preempts", victims = victims, node = &candidate.node)
            }
            _ => of_failure(case, grid, spreads),
        },
    }
}

fn of_placement(Placement { node, tied, .. }: &Placement, report: &Report) -> Phrase {
    let feasible = || report.nodes.iter().filter(|each| each.feasible);
    let chosen = feasible().find(|each| each.name == *node);
    let runner_up =
        feasible().filter(|each| each.name != *node && !each.scores.is_empty()).max_by_key(|each| each.total());
    match chosen.zip(runner_up) {
        _ if report.took_nominated_node => phrase!("why-took-nominated", node = node),
        None => phrase!("why-only-fit", node = node),
        Some((chosen, _)) if *tied > 1 => phrase!("why-tied", node = node, tied = *tied, score = chosen.total()),
        Some((chosen, second)) => {
            let (best, next) = (chosen.total(), second.total());
            phrase!(
                "why-scored",
                node = node,
                fit = feasible().count(),
                best = best,
                next = next,
                second = &second.name,
                purpose = lead(chosen, second)
            )
        }
    }
}

/// What the plugin favours that puts one node furthest ahead of another.
pub(super) fn lead(winner: &NodeReport, loser: &NodeReport) -> Phrase {
    let leads = winner.scores.iter().zip(&loser.scores).map(|((plugin, ours), (_, theirs))| (ours - theirs, *plugin));
    match leads.max().map(|(_, plugin)| plugin) {
        Some(Plugin::TaintToleration) => phrase!("why-purpose-taints"),
        Some(Plugin::NodeAffinity) => phrase!("why-purpose-node-affinity"),
        Some(Plugin::NodeResourcesFit) => phrase!("why-purpose-fit"),
        Some(Plugin::PodTopologySpread) => phrase!("why-purpose-spread"),
        Some(Plugin::InterPodAffinity) => phrase!("why-purpose-pod-affinity"),
        Some(Plugin::NodeResourcesBalancedAllocation) => phrase!("why-purpose-balance"),
        Some(Plugin::ImageLocality) => phrase!("why-purpose-image"),
        other => Phrase::verbatim(other.map_or("", |plugin| plugin.name())),
    }
}

fn of_failure(case: &Case, grid: &Grid, spreads: &[Spread]) -> Phrase {
    if let Some(reason) = &case.report.pod_reason {
        return phrase!("why-no-node-tried", cause = reasons::of_pod(reason, case));
    }
    let tried: Vec<_> = grid.nodes.iter().copied().filter(|node| node.reasons != [Reason::NotNamed]).collect();
    if tried.is_empty() {
        return phrase!("why-pinned-to-nothing");
    }
    let allowed: Vec<_> = tried.iter().copied().filter(|node| is_only_crowded(node)).collect();
    let only = |nodes: &[&NodeReport]| {
        let [only] = nodes else { return None };
        let fault = grid.fault(only.reasons.first()?, case.node(&only.name)?, case);
        Some(phrase!("why-only-node", node = &only.name, cause = fault.words))
    };
    let blanket = || triage::across(case, grid, grid.rules.iter().find(|rule| rule.admits == 0)?);
    stranded(&tried, case)
        .or_else(|| spreads.iter().find_map(|spread| held_down(spread, &tried, case)))
        .or_else(|| only(&tried))
        .or_else(blanket)
        .or_else(|| only(&allowed))
        .unwrap_or_else(|| match (2..tried.len()).contains(&allowed.len()) {
            true => phrase!("why-none-allowed-fits", count = allowed.len(), causes = tally(&allowed)),
            false => phrase!("why-none-fits", causes = tally(&tried)),
        })
}

/// A pod follows its disks, so only the nodes that reach them matter.
fn stranded(nodes: &[&NodeReport], case: &Case) -> Option<Phrase> {
    let mut disks = BTreeMap::new();
    for reason in nodes.iter().flat_map(|node| &node.reasons) {
        if let Reason::VolumeElsewhere { claim, volume } = reason
            && !volume.zones().is_empty()
        {
            disks.insert(claim, volume);
        }
    }
    let (claim, volume) = disks.first_key_value()?;
    let is_elsewhere = |reason: &Reason| matches!(reason, Reason::VolumeElsewhere { .. });
    let reaching: Vec<_> = nodes.iter().copied().filter(|node| !node.reasons.iter().any(is_elsewhere)).collect();
    let (zones, there) = (volume.zones(), whereabouts(volume)?);
    let has_node = case.objects.nodes.iter().any(|node| node.zone().is_some_and(|zone| zones.contains(&zone.as_str())));
    Some(match reaching[..] {
        [] if disks.values().any(|other| other.zones().iter().all(|zone| !zones.contains(zone))) => {
            let each = disks
                .iter()
                .filter_map(|(claim, it)| Some(phrase!("why-disk-in", claim = *claim, there = whereabouts(it)?)));
            phrase!("why-disks-apart", disks = few(each))
        }
        [] if has_node => return None,
        [] => phrase!("why-disk-alone", claim = *claim, there = there),
        _ => phrase!("why-disk-zone-full", claim = *claim, there = there, causes = tally(&reaching)),
    })
}

/// Some node fails nothing but this spread, so the cause lies in what keeps the minimum low.
fn held_down(spread: &Spread, nodes: &[&NodeReport], case: &Case) -> Option<Phrase> {
    let key = &spread.constraint.topology_key;
    let is_this = |reason: &Reason| matches!(reason, Reason::TooSkewed { key: its, .. } if its == key);
    nodes.iter().find(|node| matches!(&node.reasons[..], [only] if is_this(only))).filter(|_| spread.is_hard())?;
    let (count, least) = (spread.domains.len(), spread.constraint.min_domains.unwrap_or(1).max(1) as usize);
    let most = i64::from(spread.constraint.max_skew);
    let open: Vec<&Str> = spread.domains.iter().filter(|domain| domain.skew <= most).map(|it| &it.name).collect();
    if open.is_empty() && count < least {
        let (domains, ceiling) = (domain_noun(key, count), count as i64 * most);
        return Some(phrase!(
            "why-too-few-domains",
            count = count,
            domains = domains,
            least = least,
            most = most,
            ceiling = ceiling
        ));
    }
    let is_open = |node: &&NodeReport| {
        case.node(&node.name)
            .and_then(|it| it.metadata.labels.get(key))
            .is_some_and(|it| open.binary_search(&it).is_ok())
    };
    let inside: Vec<_> = nodes.iter().copied().filter(is_open).collect();
    let (places, domain) = (few(open.iter().map(|domain| place(key, domain))), domain_noun(key, 1));
    Some(match &inside.first()?.reasons[..] {
        [Reason::TooSkewed { key: other, .. }] => {
            phrase!("why-spreads-clash", domain = domain, places = places, other = domain_noun(other, 1))
        }
        _ => phrase!("why-spread-held-down", domain = domain, places = places, causes = tally(&inside)),
    })
}

/// `not enough CPU (2 nodes) and untolerated taint (node-c)`, by each node's first fault.
pub(super) fn tally(nodes: &[&NodeReport]) -> Arg {
    let mut by_cause = BTreeMap::<_, Vec<_>>::new();
    for (node, reason) in nodes.iter().filter_map(|node| Some((node, node.reasons.first()?))) {
        by_cause.entry(reasons::brief(reason)).or_default().push(&node.name);
    }
    let mut causes = Vec::from_iter(by_cause);
    causes.order_by_key(|(_, nodes)| std::cmp::Reverse(nodes.len()));
    few(causes.into_iter().map(|(cause, nodes)| match nodes[..] {
        [only] => phrase!("why-cause-on", cause = cause, node = only),
        _ => phrase!("why-cause-on-many", cause = cause, count = nodes.len()),
    }))
}
