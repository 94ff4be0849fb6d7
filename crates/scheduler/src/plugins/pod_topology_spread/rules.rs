//! Which constraints apply to a pod, which nodes each one looks at, and how many matching pods each domain has.

use std::cell::Cell;

use skewlab_api::{
    InclusionPolicy, Kind, LabelSelector, Pod, Requirement, SpreadConstraint, Str, Tables, WhenUnsatisfiable, keys,
    scheduler_config::{PluginArgs, SpreadDefaulting},
};

use crate::{
    groups::{Group, GroupId, Signature},
    node_state::NodeState,
    plugins::taint_toleration::tolerates,
    slot::Slot,
    snapshot::Context,
    topology::{Domain, Tally},
};

/// The built-in constraints for a pod that has none: topology key and `maxSkew`.
const SYSTEM_DEFAULTS: [(&str, i32); 2] = [(keys::HOSTNAME, 3), (keys::ZONE, 5)];

#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub max_skew: i64,
    pub min_domains: usize,
    pub selector: Option<LabelSelector>,
    pub tally: Tally,
    /// By slot: whether the node's pods count. `None` if those of every node with the label do.
    included: Option<Vec<bool>>,
    /// Of the labels that the selector requires.
    signature: Signature,
    /// The last group that the selector matched.
    matched: Cell<Option<GroupId>>,
}

impl Rule {
    /// Returns the new count of the node's domain, if the node's pods count.
    #[inline]
    pub fn add(&mut self, slot: Slot, pods: i64) -> Option<i64> {
        if self.included.as_ref().is_none_or(|included| included[slot]) { self.tally.add(slot, pods) } else { None }
    }

    /// The domains that have an included node.
    pub fn domains(&self) -> Vec<Domain> {
        let topology = &self.tally.topology;
        let Some(included) = &self.included else { return topology.occupied().collect() };
        let mut seen = vec![false; topology.domains()];
        let slots = (0..included.len()).filter(|slot| included[*slot]);
        slots.filter_map(|slot| topology.domain(slot)).filter(|at| !std::mem::replace(&mut seen[*at], true)).collect()
    }

    /// A rule counts neither terminating pods, nor any pod if its selector is empty. Upstream forgets both exceptions
    /// when it supposes that a pod is added or removed, and so does this when `supposing`.
    ///
    /// Follows `countPodsMatchSelector`.
    #[inline]
    pub fn counts(&self, namespace: &Str, group: &Group, supposing: bool) -> bool {
        let Some(selector) = self.selector.as_ref().filter(|_| group.signature.may_include(self.signature)) else {
            return false;
        };
        if self.matched.get() != Some(group.id) {
            if group.namespace != *namespace || !selector.matches(&group.labels) {
                return false;
            }
            self.matched.set(Some(group.id));
        }
        supposing || !(group.terminating || selector.is_empty())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub namespace: Str,
    pub each: Vec<Rule>,
}

impl Rules {
    /// With `needs_every_key`, a node that lacks one constraint's label is left out of them all.
    ///
    /// Follows `topologySpreadConstraint.matchNodeInclusionPolicies`.
    pub fn new(pod: &Pod, constraints: Vec<SpreadConstraint>, needs_every_key: bool, cx: Context<'_>) -> Self {
        let snapshot = cx.snapshot;
        // The score counts a host-name constraint node by node, even if nodes share a host name.
        let by_node = |each: &SpreadConstraint| {
            each.when_unsatisfiable == WhenUnsatisfiable::ScheduleAnyway && each.topology_key == keys::HOSTNAME
        };
        let topologies: Vec<_> = constraints.iter().map(|c| snapshot.topology(&c.topology_key, by_node(c))).collect();
        let selective = !pod.spec.node_selector.is_empty() || pod.spec.required_node_affinity().is_some();
        let rule = |(constraint, topology): (SpreadConstraint, &_)| {
            let by_affinity = selective && constraint.node_affinity_policy != Some(InclusionPolicy::Ignore);
            let by_taints = constraint.node_taints_policy == Some(InclusionPolicy::Honor);
            let needed = if needs_every_key { &topologies[..] } else { &[] };
            let includes = |state: &NodeState| {
                state.exists
                    && needed.iter().all(|each| each.domain(state.slot).is_some())
                    && (!by_affinity || pod.spec.selects_node(&state.node.metadata))
                    && (!by_taints || tolerates(&pod.spec, &state.node))
            };
            let leaves_some_out =
                by_affinity || by_taints || needed.iter().any(|each| each.labelled_nodes() < snapshot.node_count);
            Rule {
                max_skew: constraint.max_skew.into(),
                min_domains: constraint.min_domains.unwrap_or(1).max(1) as usize,
                included: leaves_some_out.then(|| snapshot.nodes.iter().map(includes).collect()),
                signature: constraint
                    .label_selector
                    .as_ref()
                    .map(|it| Signature::of(&it.match_labels))
                    .unwrap_or_default(),
                matched: Cell::new(None),
                tally: Tally::new(Clone::clone(topology)),
                selector: selector_of(constraint, pod),
            }
        };
        let mut each: Vec<Rule> = constraints.into_iter().zip(&topologies).map(rule).collect();
        let namespace = pod.metadata.namespace.clone();
        for rule in &mut each {
            for group in snapshot.groups.near(&rule.selector).into_iter().map(|id| snapshot.groups.get(id)) {
                if rule.counts(&namespace, group, false) {
                    for (slot, pods) in group.places() {
                        rule.add(slot, pods);
                    }
                }
            }
        }
        Self { namespace, each }
    }

    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.each.iter().map(|rule| &rule.tally)
    }
}

fn selector_of(constraint: SpreadConstraint, pod: &Pod) -> Option<LabelSelector> {
    let mut selector = constraint.label_selector?;
    let own = constraint.match_label_keys.iter().filter_map(|key| pod.metadata.labels.get_key_value(key));
    selector.match_expressions.extend(own.map(|(key, value)| Requirement::one_of(key.clone(), [value.clone()])));
    Some(selector)
}

/// The pod's own constraints of one mode; or, if it has none of either, the profile's defaults.
///
/// Follows `PodTopologySpread.filterTopologySpreadConstraints` and `PodTopologySpread.buildDefaultConstraints`.
pub(super) fn constraints(
    pod: &Pod,
    mode: WhenUnsatisfiable,
    args: &PluginArgs,
    objects: &Tables,
) -> Vec<SpreadConstraint> {
    let own = &pod.spec.topology_spread_constraints;
    let system = SYSTEM_DEFAULTS.map(|(key, max_skew)| SpreadConstraint {
        max_skew,
        topology_key: Str::new_static(key),
        when_unsatisfiable: WhenUnsatisfiable::ScheduleAnyway,
        ..SpreadConstraint::default()
    });
    let source = match args.defaulting_type {
        _ if !own.is_empty() => &own[..],
        SpreadDefaulting::System => &system,
        SpreadDefaulting::List => &args.default_constraints,
    };
    let mut constraints: Vec<_> = source.iter().filter(|each| each.when_unsatisfiable == mode).cloned().collect();
    if own.is_empty() && !constraints.is_empty() {
        let selector = siblings(pod, objects);
        if selector.is_empty() {
            return Vec::new();
        }
        for constraint in &mut constraints {
            constraint.label_selector = Some(selector.clone());
            constraint.match_label_keys.clear();
        }
    }
    constraints
}

/// Selects the pods that share all of this pod's Services and its controller.
///
/// Follows `DefaultSelector`.
pub(crate) fn siblings(pod: &Pod, objects: &Tables) -> LabelSelector {
    let meta = &pod.metadata;
    let mut selector = meta
        .controller()
        .and_then(|owner| {
            let key = meta.sibling(&owner.name);
            match owner.owner_kind() {
                Kind::ReplicaSet => objects.replica_sets.get(&key).map(|set| set.spec.selector.clone()),
                Kind::StatefulSet => objects.stateful_sets.get(&key).map(|set| set.spec.selector.clone()),
                Kind::ReplicationController => {
                    objects.replication_controllers.get(&key).map(|set| set.spec.selector.clone().into())
                }
                _ => None,
            }
        })
        .unwrap_or_default();
    let services = objects.services.in_namespace(&meta.namespace).map(|service| &service.spec.selector);
    for (key, value) in services.filter(|labels| labels.is_subset_of(&meta.labels)).flat_map(|labels| labels.iter()) {
        selector.match_expressions.push(Requirement::one_of(key.clone(), [value.clone()]));
    }
    selector
}
