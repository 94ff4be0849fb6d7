//! A profile's scoring plugins, prepared for one pod.
//!
//! Some scores are a node's own, and depend on nothing else. The others are relative: they are normalized over the
//! nodes in the running.

use std::rc::Rc;

use skewlab_api::{Pod, PreferredNodeTerm, sorting::Sort};

use crate::{
    Plugin,
    filters::Filters,
    journal::Move,
    needs::nominal_container_requests,
    node_state::NodeState,
    plugins::{
        balanced_allocation::Balance, image_locality::Images, inter_pod_affinity::PreferredAffinity, node_affinity,
        node_resources_fit::Allocation, pod_topology_spread::SoftSpread, taint_toleration,
    },
    profile::Profile,
    slot::{Appeal, Contender, Slot},
    snapshot::Context,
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
    usual: Option<Usual>,
}

/// All that the own scores need when they are set up as by default. A plan's first pass spends most of its time on them.
#[derive(Clone, Copy, Debug)]
struct Usual {
    /// For each plugin, its weight and the pod's requests as it counts them.
    allocation: (i64, [i64; 2]),
    balance: (i64, [i64; 2]),
}

impl Scorers {
    pub fn new(Filters { pod, profile, needs, .. }: &Filters, cx: Context<'_>) -> Self {
        let args = |plugin| profile.weight(plugin).map(|_| profile.args(plugin));
        let added_affinity = profile.args(Plugin::NodeAffinity).added_affinity.as_ref();
        let scorers = Self {
            usual: None,
            own_weights: OWN.map(|plugin| profile.weight(plugin)),
            allocation: Allocation::new(
                &nominal_container_requests(pod, needs),
                profile.args(Plugin::NodeResourcesFit),
            ),
            balance: Balance::new(&needs.requests, profile.args(Plugin::NodeResourcesBalancedAllocation)),
            images: Images::new(&pod.spec, cx.snapshot),
            preferences: node_affinity::preferences(&pod.spec, added_affinity),
            spread: args(Plugin::PodTopologySpread).and_then(|args| SoftSpread::new(pod, args, cx)),
            affinity: args(Plugin::InterPodAffinity).and_then(|args| PreferredAffinity::new(pod, args, cx)),
            pod: pod.clone(),
            profile: profile.clone(),
        };
        Self { usual: scorers.usual(), ..scorers }
    }

    fn usual(&self) -> Option<Usual> {
        let [allocation, balance, _] = self.own_weights.map(Option::unwrap_or_default);
        let balance = match &self.balance {
            Some(plugin) => (balance, plugin.usual?),
            None => (0, [0, 0]),
        };
        Some(Usual { allocation: (allocation, self.allocation.usual?), balance })
    }

    /// Makes them the scorers of another pod of the same shape.
    pub fn adopt(&mut self, pod: &Rc<Pod>) {
        self.pod = pod.clone();
        if let Some(affinity) = &mut self.affinity {
            affinity.adopt(pod);
        }
    }

    #[inline]
    pub fn follow(&mut self, Move { group, slot, change }: Move, cx: Context<'_>) {
        let group = cx.snapshot.groups.get(group);
        if let Some(spread) = &mut self.spread {
            spread.count(group, slot, change);
        }
        if let Some(affinity) = &mut self.affinity {
            affinity.count(group, std::iter::once((slot, change)), cx);
        }
    }

    /// Nodes with equal marks in these, and equal [appeal](Self::appeal), get equal relative scores.
    #[inline]
    pub fn for_each_tally(&self, visit: &mut impl FnMut(&Tally)) {
        if let Some(spread) = &self.spread {
            spread.tallies().for_each(&mut *visit);
        }
        if let Some(affinity) = &self.affinity {
            affinity.tallies().for_each(visit);
        }
    }

    /// How many tallies there are.
    pub fn width(&self) -> usize {
        let mut width = 0;
        self.for_each_tally(&mut |_| width += 1);
        width
    }

    pub fn has_idle_tally(&self) -> bool {
        self.affinity.as_ref().is_some_and(PreferredAffinity::has_idle_tally)
    }

    #[inline]
    pub fn appeal(&self, node: &NodeState) -> Appeal {
        let preferences = &self.preferences;
        Appeal {
            soft_taints: if node.is_open { 0 } else { taint_toleration::raw_score(&self.pod.spec, &node.node) },
            preferred: if preferences.is_empty() { 0 } else { node_affinity::raw_score(preferences, &node.node) },
        }
    }

    /// Weighted, in the order of [`OWN`]; `None` where the plugin is off or skips the pod.
    fn own_scores(&self, node: &NodeState) -> [Option<i64>; 3] {
        let [allocation, balance, images] = self.own_weights;
        [
            allocation.map(|weight| weight * self.allocation.score(node)),
            balance.zip(self.balance.as_ref()).map(|(weight, balance)| weight * balance.score(node)),
            images.map(|weight| weight * self.images.score(node.slot)),
        ]
    }

    #[inline(always)]
    pub fn own_total(&self, node: &NodeState) -> i64 {
        let Some(Usual { allocation, balance }) = self.usual.filter(|_| node.has_cpu_and_memory()) else {
            return self.own_scores(node).into_iter().flatten().sum();
        };
        let [.., weight] = self.own_weights;
        let images = if self.images.are_nowhere() { 0 } else { weight.unwrap_or(0) * self.images.score(node.slot) };
        allocation.0 * Allocation::usual_score(allocation.1, node)
            + balance.0 * Balance::usual_score(balance.1, node)
            + images
    }

    /// False if the plugin is sure to give all contenders the same score.
    #[inline]
    pub fn tells_apart(&self, plugin: Plugin, contenders: &[Contender]) -> bool {
        match plugin {
            Plugin::TaintToleration | Plugin::NodeAffinity => {
                contenders.iter().any(|each| each.appeal != Appeal::default())
            }
            Plugin::PodTopologySpread => self.spread.is_some(),
            Plugin::InterPodAffinity => self.affinity.as_ref().is_some_and(|it| it.tallies().next().is_some()),
            _ => !OWN.contains(&plugin),
        }
    }

    /// Fills `scores` with the contenders', normalized. Returns false if the plugin has no relative score for the pod.
    pub fn relative(&self, plugin: Plugin, contenders: &[Contender], scores: &mut Vec<i64>) -> bool {
        scores.clear();
        match (plugin, &self.spread, &self.affinity) {
            (Plugin::TaintToleration, ..) => {
                scores.extend(contenders.iter().map(|each| each.appeal.soft_taints));
                taint_toleration::normalize(scores);
            }
            (Plugin::NodeAffinity, ..) if !self.preferences.is_empty() => {
                scores.extend(contenders.iter().map(|each| each.appeal.preferred));
                node_affinity::normalize(scores);
            }
            (Plugin::PodTopologySpread, Some(spread), _) => spread.score(contenders, scores),
            (Plugin::InterPodAffinity, _, Some(affinity)) => affinity.score(contenders, scores),
            _ => {}
        }
        !scores.is_empty()
    }

    /// Each node's scores by plugin, in the profile's order.
    ///
    /// Follows `frameworkImpl.RunScorePlugins`.
    pub fn by_node(&self, slots: &[Slot], cx: Context<'_>) -> Vec<Vec<(Plugin, i64)>> {
        let contender = |&slot: &Slot| Contender { slot, nodes: 1, appeal: self.appeal(&cx.snapshot.nodes[slot]) };
        let contenders: Vec<_> = slots.iter().map(contender).collect();
        let weighted = |&(plugin, weight): &(Plugin, i64)| {
            let mut scores = Vec::new();
            let has_scores = self.relative(plugin, &contenders, &mut scores);
            scores.iter_mut().for_each(|score| *score *= weight);
            has_scores.then_some((plugin, scores))
        };
        let relative: Vec<_> = self.profile.scores.iter().filter_map(weighted).collect();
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
