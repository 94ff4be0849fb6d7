//! A profile's filters, prepared for one pod.

use std::{collections::BTreeSet, rc::Rc};

use skewlab_api::{Pod, Str, sorting::Sort};

use crate::{
    Objections, Plugin, PodReason, Reason, Rejected,
    journal::Move,
    needs::Needs,
    node_state::{NodeState, Resident},
    plugins::{
        inter_pod_affinity::RequiredAffinity, node_affinity, node_name, node_ports, node_resources_fit::Fit,
        node_unschedulable, pod_topology_spread::HardSpread, taint_toleration,
    },
    profile::Profile,
    slot::Slot,
    snapshot::Context,
    storage::Storage,
    topology::Tally,
};

#[derive(Clone, Debug)]
pub(crate) struct Filters {
    pub pod: Rc<Pod>,
    pub profile: Rc<Profile>,
    pub needs: Rc<Needs>,
    /// The first fault that rules out every node. The filter that found it then lets every node pass.
    pub pod_reason: Option<PodReason>,
    pub storage: Storage,
    named_nodes: Option<BTreeSet<Str>>,
    fit: Fit,
    spread: HardSpread,
    affinity: RequiredAffinity,
    quick: Quick,
}

/// Which filters to ask when only a yes or no is wanted.
#[derive(Clone, Debug, Default)]
struct Quick {
    fit: bool,
    limits: bool,
    spread: bool,
    affinity: bool,
    /// The others that could object to this pod: on a node with a taint or a cordon, and on an open one.
    others: [Vec<Plugin>; 2],
}

impl Quick {
    fn new(pod: &Pod, needs: &Needs, storage: &Storage, profile: &Profile, cx: Context<'_>) -> Self {
        let mut quick = Self::default();
        for &plugin in &profile.filters {
            let mut ask = |could_object: bool, even_if_open: bool| {
                quick.others[0].extend(could_object.then_some(plugin));
                quick.others[1].extend((could_object && even_if_open).then_some(plugin));
            };
            match plugin {
                Plugin::NodeResourcesFit => quick.fit = true,
                Plugin::NodeVolumeLimits => quick.limits = true,
                Plugin::PodTopologySpread => quick.spread = true,
                Plugin::InterPodAffinity => quick.affinity = true,
                Plugin::NodeUnschedulable | Plugin::TaintToleration => ask(true, false),
                Plugin::NodeName => ask(pod.node.is_some(), true),
                Plugin::NodeAffinity => {
                    let selects = !pod.spec.node_selector.is_empty() || pod.spec.required_node_affinity().is_some();
                    ask(selects || profile.args(plugin).added_affinity.is_some(), true);
                }
                Plugin::NodePorts => ask(!needs.ports.is_empty(), true),
                Plugin::VolumeRestrictions => ask(!storage.restrictions.is_empty(), true),
                Plugin::VolumeBinding => ask(!storage.claims.suit_any_node(cx.objects), true),
                Plugin::VolumeZone => ask(!storage.pins.is_empty(), true),
                _ => ask(true, true),
            }
        }
        quick
    }
}

impl Filters {
    pub fn new(pod: &Rc<Pod>, profile: &Rc<Profile>, cx: Context<'_>) -> Self {
        Self::with_storage(pod, Storage::new(pod, profile, cx), profile, cx)
    }

    /// Follows `frameworkImpl.RunPreFilterPlugins`.
    pub fn with_storage(pod: &Rc<Pod>, storage: Storage, profile: &Rc<Profile>, cx: Context<'_>) -> Self {
        let named_nodes =
            node_affinity::named_nodes(&pod.spec).filter(|_| profile.pre_filters.contains(&Plugin::NodeAffinity));
        let fault = |plugin: &Plugin| match plugin {
            Plugin::NodeAffinity => named_nodes.as_ref()?.is_empty().then_some(PodReason::ConflictingNodeNames),
            _ => storage.faults.iter().find(|(finder, _)| finder == plugin).map(|(_, fault)| fault.clone()),
        };
        let no_nodes = (cx.snapshot.node_count == 0).then_some(PodReason::NoNodes);
        let needs = cx.snapshot.needs(pod);
        Self {
            quick: Quick::new(pod, &needs, &storage, profile, cx),
            pod_reason: no_nodes.or_else(|| profile.pre_filters.iter().find_map(fault)),
            fit: Fit::new(&needs.requests, profile.args(Plugin::NodeResourcesFit)),
            spread: HardSpread::new(pod, profile.args(Plugin::PodTopologySpread), cx),
            affinity: RequiredAffinity::new(pod, cx),
            pod: pod.clone(),
            profile: profile.clone(),
            named_nodes,
            needs,
            storage,
        }
    }

    /// Makes them the filters of another pod, which they have so far treated the same.
    pub fn adopt(&mut self, pod: &Rc<Pod>, storage: Storage) {
        self.affinity.adopt(pod);
        (self.pod, self.storage) = (pod.clone(), storage);
    }

    /// The nodes worth trying, in ascending order.
    pub fn candidates(&self, cx: Context<'_>) -> Rc<[Slot]> {
        let mut slots: Vec<_> = match &self.named_nodes {
            _ if self.pod_reason.is_some() => Vec::new(),
            Some(names) => names.iter().filter_map(|name| Some(cx.snapshot.node(name)?.slot)).collect(),
            None => return cx.snapshot.existing_slots(),
        };
        slots.order();
        slots.into()
    }

    /// Whether [`Self::follow`] keeps these filters right as pods come and go.
    pub fn can_follow(&self) -> bool {
        !self.storage.restrictions.looks_across_nodes()
    }

    /// Returns whether any tally has changed.
    #[inline]
    pub fn follow(&mut self, Move { group, slot, change }: Move, supposing: bool, cx: Context<'_>) -> bool {
        let group = cx.snapshot.groups.get(group);
        self.spread.count(group, slot, change, supposing)
            | self.affinity.count(group, std::iter::once((slot, change)), supposing, cx)
    }

    /// Adds a pod to a copy of a node, or removes one, for a trial that the caller undoes afterwards.
    ///
    /// Follows `frameworkImpl.RunPreFilterExtensionAddPod` and `frameworkImpl.RunPreFilterExtensionRemovePod`.
    pub fn suppose(&mut self, node: &mut NodeState, resident: &Resident, change: i64, cx: Context<'_>) {
        if change > 0 {
            node.add(resident.clone());
        } else {
            node.remove(&resident.pod);
        }
        self.storage.restrictions.suppose(&resident.pod, change);
        self.follow(Move { group: resident.group, slot: node.slot, change }, true, cx);
    }

    /// Nodes with equal marks in these get the same answer from [`Self::domains_admit`].
    #[inline]
    pub fn for_each_tally(&self, visit: &mut impl FnMut(&Tally)) {
        self.spread.tallies().for_each(&mut *visit);
        self.affinity.tallies().for_each(visit);
    }

    /// How many tallies there are.
    pub fn width(&self) -> usize {
        self.spread.tallies().count() + self.affinity.tallies().count()
    }

    pub fn has_idle_tally(&self) -> bool {
        self.affinity.has_idle_tally()
    }

    /// The filters that look at this node alone.
    #[inline(always)]
    pub fn node_admits(&self, node: &NodeState, cx: Context<'_>) -> bool {
        let Quick { fit, limits, others, .. } = &self.quick;
        let others = &others[usize::from(node.is_open)];
        (!fit || self.fit.admits(node))
            && (others.is_empty() || self.admit(node, others, cx))
            && (!limits
                || self.storage.limits.fit_anywhere(cx.snapshot)
                || self.admit(node, &[Plugin::NodeVolumeLimits], cx))
    }

    /// The filters that look at the node's topology domains.
    #[inline]
    pub fn domains_admit(&self, node: &NodeState) -> bool {
        let mut rejected = Rejected::default();
        if self.quick.spread {
            self.spread.check(node.slot, &mut rejected);
        }
        if self.quick.affinity {
            self.affinity.check(node.slot, &mut rejected);
        }
        !rejected.0
    }

    /// Whether one of the [candidates](Self::candidates) has no [reasons](Self::reasons).
    pub fn admits(&mut self, node: &NodeState, cx: Context<'_>) -> bool {
        match self.yields_at(node) {
            true => self.reasons(node, cx).is_empty(),
            false => self.node_admits(node, cx) && self.domains_admit(node),
        }
    }

    /// Whether the node is held for other pods that this one must leave room for.
    #[inline]
    pub fn yields_at(&self, node: &NodeState) -> bool {
        !node.nominees.is_empty() && self.nominees_ahead(node, false).next().is_some()
    }

    /// Every rule that the node fails. It must pass both with the pods that are nominated to it and without them,
    /// since they may never come.
    ///
    /// Follows `frameworkImpl.RunFilterPluginsWithNominatedPods`.
    pub fn reasons(&mut self, node: &NodeState, cx: Context<'_>) -> Vec<Reason> {
        self.reasons_as(false, node, cx)
    }

    /// The same for a pod like this one that is nominated to no node.
    pub fn reasons_as_newcomer(&mut self, node: &NodeState, cx: Context<'_>) -> Vec<Reason> {
        self.reasons_as(true, node, cx)
    }

    fn reasons_as(&mut self, is_newcomer: bool, node: &NodeState, cx: Context<'_>) -> Vec<Reason> {
        let mut reasons = Vec::new();
        if self.named_nodes.as_ref().is_some_and(|names| !names.contains(node.name())) {
            return vec![Reason::NotNamed];
        }
        let nominees: Vec<_> = self.nominees_ahead(node, is_newcomer).cloned().collect();
        if !nominees.is_empty() {
            let mut crowded = node.clone();
            nominees.iter().for_each(|nominee| self.suppose(&mut crowded, nominee, 1, cx));
            self.profile.filters.iter().for_each(|plugin| self.check(*plugin, &crowded, &mut reasons, cx));
            nominees.iter().for_each(|nominee| self.suppose(&mut crowded, nominee, -1, cx));
        }
        if reasons.is_empty() {
            self.profile.filters.iter().for_each(|plugin| self.check(*plugin, node, &mut reasons, cx));
        }
        reasons
    }

    fn nominees_ahead<'a>(&'a self, node: &'a NodeState, is_newcomer: bool) -> impl Iterator<Item = &'a Resident> {
        let is_another = move |other: &Pod| is_newcomer || other.metadata.uid != self.pod.metadata.uid;
        node.nominees.iter().filter(move |each| each.pod.priority() >= self.pod.priority() && is_another(&each.pod))
    }

    fn admit(&self, node: &NodeState, plugins: &[Plugin], cx: Context<'_>) -> bool {
        let mut rejected = Rejected::default();
        plugins.iter().all(|plugin| {
            self.check(*plugin, node, &mut rejected, cx);
            !rejected.0
        })
    }

    #[inline]
    fn check(&self, plugin: Plugin, state: &NodeState, objections: &mut impl Objections, cx: Context<'_>) {
        let (pod, node) = (&self.pod, &state.node);
        match plugin {
            Plugin::NodeUnschedulable => node_unschedulable::check(pod, state, objections),
            Plugin::NodeName => node_name::check(pod, state, objections),
            Plugin::TaintToleration => taint_toleration::check(&pod.spec, node, objections),
            Plugin::NodeAffinity => {
                node_affinity::check(&pod.spec, self.profile.args(plugin).added_affinity.as_ref(), node, objections);
            }
            Plugin::NodePorts => node_ports::check(&self.needs.ports, state, objections),
            Plugin::NodeResourcesFit => self.fit.check(state, objections),
            Plugin::VolumeRestrictions => self.storage.restrictions.check(state, objections),
            Plugin::NodeVolumeLimits => self.storage.limits.check(state, cx.objects, objections),
            Plugin::VolumeBinding => self.storage.claims.check(node, cx.objects, objections),
            Plugin::VolumeZone => self.storage.pins.check(node, objections),
            Plugin::PodTopologySpread => self.spread.check(state.slot, objections),
            Plugin::InterPodAffinity => self.affinity.check(state.slot, objections),
            _ => {}
        }
    }
}
