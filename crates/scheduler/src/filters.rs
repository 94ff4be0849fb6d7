//! A profile's filters, prepared for one pod.

use std::{collections::BTreeSet, rc::Rc};

use skewlab_api::{Pod, Str, sorting::Sort};

use crate::{
    Objections, Plugin, PodReason, Reason, Rejected,
    needs::Needs,
    node_state::{NodeState, Resident},
    plugins::{
        inter_pod_affinity::RequiredAffinity, node_affinity, node_name, node_ports, node_resources_fit::Fit,
        node_unschedulable, node_volume_limits::VolumeLimits, pod_topology_spread::HardSpread, taint_toleration,
        volume_binding::Claims, volume_restrictions::Restrictions, volume_zone::Pins,
    },
    profile::Profile,
    slot::Slot,
    snapshot::{Context, Move},
    topology::Tally,
};

#[derive(Clone, Debug)]
pub(crate) struct Filters {
    pub pod: Rc<Pod>,
    pub profile: Rc<Profile>,
    pub needs: Rc<Needs>,
    /// The first fault that rules out every node. The filter that found it then lets every node pass.
    pub pod_reason: Option<PodReason>,
    pub claims: Claims,
    named_nodes: Option<BTreeSet<Str>>,
    fit: Fit,
    restrictions: Restrictions,
    limits: VolumeLimits,
    pins: Pins,
    spread: HardSpread,
    affinity: RequiredAffinity,
    /// The filters that look at a node alone and could object to this pod: on any node, and on an open one.
    local: [Vec<Plugin>; 2],
}

/// Whether the filter looks at the pods of other nodes too.
fn looks_at_domains(plugin: Plugin) -> bool {
    matches!(plugin, Plugin::PodTopologySpread | Plugin::InterPodAffinity)
}

/// Whether the filter could object to the pod on a node with no taint and no cordon.
fn bears_on(plugin: Plugin, pod: &Pod, needs: &Needs, profile: &Profile) -> bool {
    match plugin {
        Plugin::NodeUnschedulable | Plugin::TaintToleration => false,
        Plugin::NodeName => pod.node.is_some(),
        Plugin::NodeAffinity => {
            !pod.spec.node_selector.is_empty()
                || pod.spec.required_node_affinity().is_some()
                || profile.args(plugin).added_affinity.is_some()
        }
        Plugin::NodePorts => !needs.ports.is_empty(),
        Plugin::VolumeRestrictions | Plugin::NodeVolumeLimits | Plugin::VolumeBinding | Plugin::VolumeZone => {
            !pod.spec.volumes.is_empty()
        }
        _ => true,
    }
}

impl Filters {
    /// Follows `frameworkImpl.RunPreFilterPlugins`.
    pub fn new(pod: &Rc<Pod>, profile: &Rc<Profile>, cx: Context<'_>) -> Self {
        let named_nodes =
            node_affinity::named_nodes(&pod.spec).filter(|_| profile.pre_filters.contains(&Plugin::NodeAffinity));
        let (restrictions, claims, pins) =
            (Restrictions::new(pod, cx), Claims::new(pod, cx.objects), Pins::new(pod, cx.objects));
        let fault = |plugin: &Plugin| match plugin {
            Plugin::NodeAffinity => named_nodes.as_ref()?.is_empty().then_some(PodReason::ConflictingNodeNames),
            Plugin::VolumeRestrictions => restrictions.as_ref().err().cloned(),
            Plugin::VolumeBinding => claims.as_ref().err().cloned(),
            Plugin::VolumeZone => pins.as_ref().err().cloned(),
            _ => None,
        };
        let no_nodes = (cx.snapshot.node_count == 0).then_some(PodReason::NoNodes);
        let needs = Rc::new(Needs::of(pod));
        let local = profile.filters.iter().copied().filter(|plugin| !looks_at_domains(*plugin));
        Self {
            local: [local.clone().collect(), local.filter(|plugin| bears_on(*plugin, pod, &needs, profile)).collect()],
            pod_reason: no_nodes.or_else(|| profile.pre_filters.iter().find_map(fault)),
            claims: claims.ok().filter(|_| profile.filters.contains(&Plugin::VolumeBinding)).unwrap_or_default(),
            fit: Fit::new(&needs.requests, profile.args(Plugin::NodeResourcesFit)),
            restrictions: restrictions.unwrap_or_default(),
            limits: VolumeLimits::new(pod, cx.objects),
            pins: pins.unwrap_or_default(),
            spread: HardSpread::new(pod, profile.args(Plugin::PodTopologySpread), cx),
            affinity: RequiredAffinity::new(pod, cx),
            pod: pod.clone(),
            profile: profile.clone(),
            named_nodes,
            needs,
        }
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
        !self.restrictions.looks_across_nodes()
    }

    pub fn follow(&mut self, Move { group, slot, change }: Move, supposing: bool, cx: Context<'_>) {
        let group = cx.snapshot.groups.get(group);
        self.spread.count(group, slot, change, supposing);
        self.affinity.count(group, [(slot, change)].into_iter(), supposing, cx);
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
        self.restrictions.suppose(&resident.pod, change);
        self.follow(Move { group: resident.group, slot: node.slot, change }, true, cx);
    }

    /// Nodes with equal marks in these get the same answer from [`Self::domains_admit`].
    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.spread.tallies().chain(self.affinity.tallies())
    }

    /// The filters that look at this node alone.
    #[inline]
    pub fn node_admits(&self, node: &NodeState, cx: Context<'_>) -> bool {
        match &self.local[usize::from(node.is_open)][..] {
            [Plugin::NodeResourcesFit] => {
                let mut rejected = Rejected::default();
                self.fit.check(node, &mut rejected);
                !rejected.0
            }
            plugins => self.admit(node, plugins.iter(), cx),
        }
    }

    /// The filters that look at the node's topology domains.
    pub fn domains_admit(&self, node: &NodeState, cx: Context<'_>) -> bool {
        self.admit(node, self.profile.filters.iter().filter(|plugin| looks_at_domains(**plugin)), cx)
    }

    /// Whether the node is held for other pods that this one must leave room for.
    #[inline]
    pub fn yields_at(&self, node: &NodeState) -> bool {
        !node.nominees.is_empty() && self.nominees_ahead(node).next().is_some()
    }

    /// Every rule that the node fails. It must pass both with the pods that are nominated to it and without them,
    /// since they may never come.
    ///
    /// Follows `frameworkImpl.RunFilterPluginsWithNominatedPods`.
    pub fn reasons(&mut self, node: &NodeState, cx: Context<'_>) -> Vec<Reason> {
        let mut reasons = Vec::new();
        if self.named_nodes.as_ref().is_some_and(|names| !names.contains(node.name())) {
            return vec![Reason::NotNamed];
        }
        if self.yields_at(node) {
            let nominees: Vec<_> = self.nominees_ahead(node).cloned().collect();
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

    fn nominees_ahead<'a>(&'a self, node: &'a NodeState) -> impl Iterator<Item = &'a Resident> {
        let pod = &self.pod;
        node.nominees
            .iter()
            .filter(|each| each.pod.priority() >= pod.priority() && each.pod.metadata.uid != pod.metadata.uid)
    }

    #[inline]
    fn admit<'a>(&self, node: &NodeState, mut plugins: impl Iterator<Item = &'a Plugin>, cx: Context<'_>) -> bool {
        let mut rejected = Rejected::default();
        plugins.all(|plugin| {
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
            Plugin::VolumeRestrictions => self.restrictions.check(state, objections),
            Plugin::NodeVolumeLimits => self.limits.check(state, cx.objects, objections),
            Plugin::VolumeBinding => self.claims.check(node, cx.objects, objections),
            Plugin::VolumeZone => self.pins.check(node, objections),
            Plugin::PodTopologySpread => self.spread.check(state.slot, objections),
            Plugin::InterPodAffinity => self.affinity.check(state.slot, objections),
            _ => {}
        }
    }
}
