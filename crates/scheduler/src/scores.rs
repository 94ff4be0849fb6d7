//! A profile's scoring plugins, prepared for one pod.
//!
//! Some scores are a node's own, and depend on nothing else. The others are relative: they are normalized over the
//! nodes in the running.

use std::rc::Rc;

use skewlab_api::{Pod, PreferredNodeTerm, sorting::Sort};

use crate::{
    Plugin,
    filters::Filters,
    node_state::NodeState,
    plugins::{
        balanced_allocation::Balance, image_locality::Images, inter_pod_affinity::PreferredAffinity, node_affinity,
        node_resources_fit::Allocation, pod_topology_spread::SoftSpread, taint_toleration,
    },
    profile::Profile,
    slot::{Contender, Slot},
    snapshot::{Context, Move},
    topology::Tally,
};

/// The plugins whose scores are a node's own.
const OWN: [Plugin; 3] = [Plugin::NodeResourcesFit, Plugin::NodeResourcesBalancedAllocation, Plugin::ImageLocality];

#[derive(Clone, Debug)]
pub(crate) struct Scorers {
    pod: Rc<Pod>,
    profile: Rc<Profile>,
    own_weights: [Option<i64>; 3],
    allocation: Allocation,
    balance: Option<Balance>,
    images: Images,
    preferences: Vec<PreferredNodeTerm>,
    spread: Option<SoftSpread>,
    affinity: Option<PreferredAffinity>,
}

impl Scorers {
    pub fn new(Filters { pod, profile, needs, .. }: &Filters, cx: Context<'_>) -> Self {
        let args = |plugin| profile.weight(plugin).map(|_| profile.args(plugin));
        let added_affinity = profile.args(Plugin::NodeAffinity).added_affinity.as_ref();
        Self {
            own_weights: OWN.map(|plugin| profile.weight(plugin)),
            allocation: Allocation::new(&pod.spec, profile.args(Plugin::NodeResourcesFit)),
            balance: Balance::new(&needs.requests, profile.args(Plugin::NodeResourcesBalancedAllocation)),
            images: Images::new(&pod.spec, cx.snapshot),
            preferences: node_affinity::preferences(&pod.spec, added_affinity),
            spread: args(Plugin::PodTopologySpread).and_then(|args| SoftSpread::new(pod, args, cx)),
            affinity: args(Plugin::InterPodAffinity).and_then(|args| PreferredAffinity::new(pod, args, cx)),
            pod: pod.clone(),
            profile: profile.clone(),
        }
    }

    pub fn follow(&mut self, Move { group, slot, change }: Move, cx: Context<'_>) {
        let group = cx.snapshot.groups.get(group);
        if let Some(spread) = &mut self.spread {
            spread.count(group, slot, change);
        }
        if let Some(affinity) = &mut self.affinity {
            affinity.count(group, [(slot, change)].into_iter(), cx);
        }
    }

    /// Nodes with equal marks in these, and equal [`Self::own_marks`], get equal relative scores.
    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.spread
            .iter()
            .flat_map(SoftSpread::tallies)
            .chain(self.affinity.iter().flat_map(PreferredAffinity::tallies))
    }

    #[inline]
    pub fn own_marks(&self, node: &NodeState) -> [i64; 2] {
        let preferred =
            if self.preferences.is_empty() { 0 } else { node_affinity::raw_score(&self.preferences, &node.node) };
        [self.soft_taints(node), preferred]
    }

    fn soft_taints(&self, node: &NodeState) -> i64 {
        if node.is_open { 0 } else { taint_toleration::raw_score(&self.pod.spec, &node.node) }
    }

    /// Weighted, in the order of [`OWN`]; `None` where the plugin is off or skips the pod.
    #[inline]
    fn own_scores(&self, node: &NodeState) -> [Option<i64>; 3] {
        let [allocation, balance, images] = self.own_weights;
        [
            allocation.map(|weight| weight * self.allocation.score(node)),
            balance.zip(self.balance.as_ref()).map(|(weight, balance)| weight * balance.score(node)),
            images.map(|weight| weight * self.images.score(node.slot)),
        ]
    }

    #[inline]
    pub fn own_total(&self, node: &NodeState) -> i64 {
        let [allocation, balance, images] = self.own_scores(node);
        allocation.unwrap_or(0) + balance.unwrap_or(0) + images.unwrap_or(0)
    }

    /// For each plugin, the contenders' scores, normalized and weighted.
    pub fn relative_scores(&self, contenders: &[Contender], cx: Context<'_>) -> Vec<(Plugin, Vec<i64>)> {
        let nodes = || contenders.iter().map(|each| &*cx.snapshot.nodes[each.slot].node);
        let normalized = |mut raw: Vec<i64>, normalize: fn(&mut [i64])| {
            normalize(&mut raw);
            raw
        };
        let score = |&(plugin, weight): &(Plugin, i64)| {
            let mut scores = match plugin {
                Plugin::TaintToleration => {
                    let raw = contenders.iter().map(|each| self.soft_taints(&cx.snapshot.nodes[each.slot]));
                    normalized(raw.collect(), taint_toleration::normalize)
                }
                Plugin::NodeAffinity if !self.preferences.is_empty() => {
                    let raw = nodes().map(|node| node_affinity::raw_score(&self.preferences, node));
                    normalized(raw.collect(), node_affinity::normalize)
                }
                Plugin::PodTopologySpread => self.spread.as_ref()?.scores(contenders),
                Plugin::InterPodAffinity => self.affinity.as_ref()?.scores(contenders)?,
                _ => return None,
            };
            scores.iter_mut().for_each(|score| *score *= weight);
            Some((plugin, scores))
        };
        self.profile.scores.iter().filter_map(score).collect()
    }

    /// Each node's scores by plugin, in the profile's order.
    ///
    /// Follows `frameworkImpl.RunScorePlugins`.
    pub fn by_node(&self, slots: &[Slot], cx: Context<'_>) -> Vec<Vec<(Plugin, i64)>> {
        let contenders: Vec<_> = slots.iter().map(|slot| Contender { slot: *slot, nodes: 1 }).collect();
        let relative = self.relative_scores(&contenders, cx);
        let of_node = |(index, slot): (usize, &Slot)| {
            let mut scores: Vec<_> = relative.iter().map(|(plugin, scores)| (*plugin, scores[index])).collect();
            let own = OWN.into_iter().zip(self.own_scores(&cx.snapshot.nodes[*slot]));
            scores.extend(own.filter_map(|(plugin, score)| Some((plugin, score?))));
            scores.order_by_key(|(plugin, _)| *plugin);
            scores
        };
        slots.iter().enumerate().map(of_node).collect()
    }
}
