//! Takes over the nodes that a real Karpenter launched, and makes up what the input leaves out of them.

use std::{collections::BTreeMap, rc::Rc};

use serde_json::{Value, json};
use skewlab_api::{
    Condition, Kind, Labels, Node, Object, ObjectMeta, PODS, Resource, Str, Taint, duration, format_str,
    karpenter::{
        AUTO_MODE_GROUP, AUTO_NODE_CLASS, AWS_GROUP, CAPACITY_TYPE, CLASS_HASH, COMPUTE_TYPE, EC2_NODE_CLASS,
        FINALIZER, INITIALIZED, NODE_POOL, NodeClaim, NodeClaimSpec, NodeClassRef, NodePool, ON_DEMAND, POOL_HASH,
        REGISTERED, condition,
    },
    keys,
};
use skewlab_phrase::phrase;

use super::{
    auto_mode, claim_of,
    disruption::{CLASS_DRIFTED, POOL_DRIFTED, REQUIREMENTS_DRIFTED, inherit, spec_of},
    is_daemon, node_of,
};
use crate::{
    cloud::{ASSUMED, InstanceType},
    server,
    world::World,
};

const NEVER: &str = "Never";
/// The domains of the labels and taints that a node gets from Kubernetes, AWS or Karpenter, and not from its pool.
const SYSTEM_DOMAINS: [&str; 6] = ["kubernetes.io", "k8s.io", "k8s.aws", "aws.com", "amazonaws.com", "karpenter.sh"];

/// Runs when the input's nodes, pools, classes and claims are in, and before any controller has looked at them.
pub(crate) fn adopt(world: &mut World) {
    let nodes =
        Vec::from_iter(world.store.nodes.iter().filter(|node| node.metadata.labels.contains_key(NODE_POOL)).cloned());
    let mut of_auto_mode =
        Vec::from_iter(nodes.iter().filter(|node| is_auto_mode(node)).map(|node| pool_name(node).clone()));
    of_auto_mode.dedup();
    auto_mode::add_built_in(world, &of_auto_mode);

    for node in &nodes {
        if let Some(claim) = unjoined_claim(world, node) {
            world.edit(&*claim, |claim| join(claim, node));
        }
    }
    let unclaimed = Vec::from_iter(nodes.iter().filter(|node| claim_of(&world.store, &node.metadata.name).is_none()));
    if !unclaimed.is_empty() {
        world.assume(phrase!("assumed-claims-from-nodes", count = unclaimed.len()));
    }
    unclaimed.into_iter().for_each(|node| claim(world, node));
    for pool in Vec::from_iter(world.store.node_pools.iter().cloned()) {
        let own = Vec::from_iter(nodes.iter().filter(|node| *pool_name(node) == pool.metadata.name).cloned());
        if !own.is_empty() || world.input.is_from_a_dump(&*pool) {
            assume_class(world, pool.class(), &own);
        }
    }
    for claim in Vec::from_iter(world.store.node_claims.iter().cloned()) {
        if let Some(reason) = drift_so_far(world, &claim) {
            inherit(world, &claim, reason);
        }
    }
}

/// Runs when the pods are in too. The youngest pod of a node stands for its last pod event.
pub(crate) fn date_pod_events(world: &mut World) {
    let is_undated = |claim: &&Rc<NodeClaim>| {
        claim.metadata.annotations.contains_key(ASSUMED) && claim.status.last_pod_event_time.is_none()
    };
    for claim in Vec::from_iter(world.store.node_claims.iter().filter(is_undated).cloned()) {
        let pods = world.store.pods_on(&claim.status.node_name).filter(|pod| !is_daemon(pod));
        let last = pods.filter_map(|pod| pod.status.start_time.or(pod.metadata.creation_timestamp)).max();
        world.edit(&*claim, |claim| claim.status.last_pod_event_time = last);
    }
}

fn pool_name(node: &Node) -> &Str {
    &node.metadata.labels[NODE_POOL]
}

fn is_auto_mode(node: &Node) -> bool {
    node.metadata.labels.value(COMPUTE_TYPE) == Some("auto")
}

fn type_of(node: &Node) -> Option<&'static InstanceType> {
    InstanceType::named(node.metadata.labels.value(keys::INSTANCE_TYPE)?)
}

fn class_of_node(node: &Node) -> NodeClassRef {
    let (group, kind, label) = match is_auto_mode(node) {
        true => (AUTO_MODE_GROUP, "NodeClass", AUTO_NODE_CLASS),
        false => (AWS_GROUP, "EC2NodeClass", EC2_NODE_CLASS),
    };
    NodeClassRef {
        group: group.into(),
        kind: kind.into(),
        name: node.metadata.labels.value(label).unwrap_or("default").into(),
    }
}

/// A node with no claim in the input gets one as old as itself.
fn claim(world: &mut World, node: &Node) {
    let (meta, pool) = (&node.metadata, world.store.node_pools.named(pool_name(node)));
    let mut spec = match pool {
        Some(pool) => pool.spec.template.spec.clone(),
        None => NodeClaimSpec {
            node_class_ref: class_of_node(node),
            expire_after: NEVER.into(),
            ..NodeClaimSpec::default()
        },
    };
    // It would be gone, had its claim not been given longer.
    if spec.expire_after().is_some_and(|lifetime| meta.created() + lifetime < world.now) && !meta.is_deleting() {
        spec.expire_after = NEVER.into();
    }
    if spec.node_class_ref.is_auto_mode() && spec.termination_grace_period.is_empty() {
        spec.termination_grace_period = duration::exact(auto_mode::GRACE_PERIOD).into();
    }
    let owner = meta.owner_references.iter().find(|owner| owner.owner_kind() == Kind::NodeClaim);
    let hashes = meta.annotations.iter().filter(|(key, _)| key.starts_with(POOL_HASH) || key.starts_with(CLASS_HASH));
    let metadata = ObjectMeta {
        name: owner.map(|owner| owner.name.clone()).unwrap_or_default(),
        uid: owner.map(|owner| owner.uid.clone()).unwrap_or_default(),
        generate_name: format_str!("{}-", pool_name(node)),
        creation_timestamp: meta.creation_timestamp,
        deletion_timestamp: meta.deletion_timestamp,
        labels: meta.labels.clone(),
        annotations: Labels::from_iter(hashes.map(|(key, value)| (key.clone(), value.clone()))).with(ASSUMED, "true"),
        owner_references: Rc::new(Vec::from_iter(pool.map(|pool| pool.controller_reference()))),
        finalizers: vec![FINALIZER.into()],
        ..ObjectMeta::default()
    };
    let mut claim = NodeClaim { metadata, spec, ..NodeClaim::default() };
    join(&mut claim, node);
    // Refused only if the input has another node's claim under that name.
    if let Ok(Object::NodeClaim(claim)) = server::identified(world, claim.into()) {
        world.put(NodeClaim::clone(&claim));
        if owner.is_none() {
            world.edit(node, |node| {
                Rc::make_mut(&mut node.metadata.owner_references).push(claim.controller_reference())
            });
        }
    }
}

fn provider_id(node: &Node) -> Option<&str> {
    node.spec.rest.get("providerID")?.as_str()
}

/// Gives a claim the status that it had once this node had joined.
fn join(claim: &mut NodeClaim, node: &Node) {
    let (meta, status) = (&node.metadata, &mut claim.status);
    status.node_name = meta.name.clone();
    status.provider_id = provider_id(node).unwrap_or_default().into();
    (status.capacity, status.allocatable) = (node.status.capacity.clone(), node.status.allocatable.clone());
    // A node that somebody wrote out has neither label, and is meant to be in service.
    let is_initialized = meta.labels.contains_key(INITIALIZED) || !meta.labels.contains_key(REGISTERED);
    let reached = [condition::LAUNCHED, condition::REGISTERED, condition::INITIALIZED, condition::READY];
    for name in reached.into_iter().take(if is_initialized { 4 } else { 2 }) {
        status.conditions.set(Condition::new(name, true).because(name, ""), meta.created());
    }
}

/// The node's claim, if the input has it without its status, or from before the node registered.
fn unjoined_claim(world: &World, node: &Node) -> Option<Rc<NodeClaim>> {
    let by_machine =
        || world.store.node_claims.iter().find(|it| provider_id(node) == Some(it.status.provider_id.as_str()));
    claim_of(&world.store, &node.metadata.name).or_else(by_machine).filter(|it| it.status.node_name.is_empty()).cloned()
}

/// Hashes compare only if both were made in the same way.
fn hashes_differ(key: &str, one: &ObjectMeta, other: &ObjectMeta) -> bool {
    let both = |key: &str| one.annotations.get(key).zip(other.annotations.get(key));
    both(&format!("{key}-version")).is_some_and(|(one, other)| one == other)
        && both(key).is_some_and(|(one, other)| one != other)
}

/// What the input shows of a drift. Requirements are left out, as they can be checked afresh.
fn drift_so_far(world: &World, claim: &NodeClaim) -> Option<Str> {
    let (store, meta) = (&world.store, &claim.metadata);
    let pool = store.node_pools.named(claim.pool()?);
    let written = claim.status.conditions.find(condition::DRIFTED).filter(|it| it.holds());
    let class = store.ec2_node_classes.named(&claim.spec.node_class_ref.name);
    if let Some(written) = written.filter(|it| it.reason != REQUIREMENTS_DRIFTED || pool.is_none()) {
        Some(written.reason.clone())
    } else if pool.is_some_and(|pool| hashes_differ(POOL_HASH, meta, &pool.metadata) || is_edited(pool, claim)) {
        Some(POOL_DRIFTED.into())
    } else {
        class.filter(|class| hashes_differ(CLASS_HASH, meta, &class.metadata)).map(|_| CLASS_DRIFTED.into())
    }
}

/// Whether the pool is plainly not what a real claim was copied from, as when its text was changed after the dump.
fn is_edited(pool: &NodePool, claim: &NodeClaim) -> bool {
    let (template, spec) = (&pool.spec.template, &claim.spec);
    let same =
        |one: &[Taint], other: &[Taint]| one.len() == other.len() && one.iter().all(|taint| other.contains(taint));
    let is_real =
        claim.metadata.annotations.contains_key(POOL_HASH) && !claim.metadata.annotations.contains_key(ASSUMED);
    is_real
        && !(template.metadata.labels.is_subset_of(&claim.metadata.labels)
            && same(&template.spec.taints, &spec.taints)
            && same(&template.spec.startup_taints, &spec.startup_taints))
}

fn create(world: &mut World, json: Value) -> bool {
    server::new_object(json).and_then(|object| server::admit(world, object)).is_ok()
}

/// A pool that has nodes had a class. It gets their image and, if they all have the same unusual one, their pod limit.
fn assume_class(world: &mut World, class: &NodeClassRef, nodes: &[Rc<Node>]) {
    if class.modelled_kind().is_none() || spec_of(&world.store, class).is_some() {
        return;
    }
    let found = json!([{"tags": {"karpenter.sh/discovery": "*"}}]);
    let mut spec = json!({"role": "assumed", "subnetSelectorTerms": found, "securityGroupSelectorTerms": found});
    if !class.is_auto_mode() {
        let image = |node: &Node| Some(node.status.rest.get("nodeInfo")?["osImage"].as_str()?.contains("Bottlerocket"));
        let family = if nodes.iter().any(|node| image(node) == Some(true)) { "bottlerocket" } else { "al2023" };
        spec["amiSelectorTerms"] = json!([{"alias": format!("{family}@latest")}]);
        let slots = |node: &Node| node.status.allocatable.get(PODS).map(|pods| pods.value());
        let is_usual = |node: &Node| type_of(node).map(|kind| i64::from(kind.addressable_pods)) == slots(node);
        if let Some(limit) = nodes.first().and_then(|node| slots(node))
            && nodes.iter().all(|node| slots(node) == Some(limit))
            && !nodes.iter().all(|node| is_usual(node))
        {
            spec["kubelet"] = json!({"maxPods": limit});
        }
    }
    let metadata = json!({"name": class.name, "annotations": {ASSUMED: "true"}});
    if create(
        world,
        json!({"apiVersion": format!("{}/v1", class.group), "kind": class.kind, "metadata": metadata, "spec": spec}),
    ) {
        world.assume(phrase!("assumed-node-class", kind = &class.kind, name = &class.name));
    }
}

fn is_own(key: &str) -> bool {
    key.split_once('/').is_none_or(|(domain, _)| !SYSTEM_DOMAINS.iter().any(|system| domain.ends_with(system)))
}

/// Gives each node whose pool is not in the input one that allows what the pool's nodes have: their families in any
/// size, and their zones, capacity types, labels and taints. Returns the pools' names.
pub(crate) fn assume_pools(world: &mut World) -> Vec<Str> {
    let mut orphans = BTreeMap::<Str, Vec<Rc<Node>>>::new();
    for node in world.store.node_claims.iter().filter_map(|claim| node_of(&world.store, claim)) {
        let pool = node.metadata.labels.get(NODE_POOL).filter(|pool| world.store.node_pools.named(pool).is_none());
        if let Some(pool) = pool.filter(|_| type_of(node).is_some() && !node.metadata.is_deleting()) {
            orphans.entry(pool.clone()).or_default().push(node.clone());
        }
    }
    orphans.retain(|name, nodes| {
        let class = claim_of(&world.store, &nodes[0].metadata.name)
            .map(|claim| claim.spec.node_class_ref.clone())
            .unwrap_or_default();
        assume_class(world, &class, nodes);
        create(world, pool_for(name, &class, nodes))
    });
    orphans.into_keys().collect()
}

fn pool_for(name: &str, class: &NodeClassRef, nodes: &[Rc<Node>]) -> Value {
    let family_label = format!("{}/instance-family", class.group);
    let mut seen = BTreeMap::<&str, Vec<&str>>::new();
    for node in nodes {
        let labels = &node.metadata.labels;
        let shared = labels.iter().filter(|(key, _)| {
            (is_own(key) || [keys::ZONE, keys::OS].contains(&key.as_str()))
                && nodes.iter().all(|other| other.metadata.labels.contains_key(key))
        });
        let always = [
            (CAPACITY_TYPE, labels.value(CAPACITY_TYPE).unwrap_or(ON_DEMAND)),
            (&family_label, type_of(node).map_or("", InstanceType::family)),
        ];
        for (key, value) in shared.map(|(key, value)| (key.as_str(), value.as_str())).chain(always) {
            let values = seen.entry(key).or_default();
            if !values.contains(&value) {
                values.push(value);
            }
        }
    }
    let requirements =
        Vec::from_iter(seen.iter().map(|(key, values)| json!({"key": key, "operator": "In", "values": values})));
    let is_on_all =
        |taint: &&Taint| is_own(&taint.key) && nodes.iter().all(|node| node.has_taint(&taint.key, taint.effect));
    let taints = Vec::from_iter(nodes[0].spec.taints.iter().filter(is_on_all));
    json!({
        "apiVersion": "karpenter.sh/v1",
        "kind": "NodePool",
        "metadata": {"name": name, "annotations": {ASSUMED: "true"}},
        "spec": {"template": {"spec": {"nodeClassRef": class, "requirements": requirements, "taints": taints}}},
    })
}
