//! The kubelet's own verdict on a pod that names its node. One that the scheduler placed has passed the same tests.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use skewlab_api::{
    CPU, Condition, ContainerPort, EPHEMERAL_STORAGE, Key, MEMORY, Node, PODS, Pod, PodPhase, QosClass, Quantity,
    Resource, ResourceList, Str, Taint, TaintEffect, add_resources, amount_of, format_str, keys,
};
use skewlab_phrase::phrase;

use super::{KUBELET, SyncPod, ending, status};
use crate::{
    controllers::node_lifecycle::PRESSURES,
    world::{Change, Memory, World},
};

/// An owner replaces a rejected pod at once, without end. After this many, its next ones wait until they would pass.
const REJECTIONS_PLAYED: usize = 10;

/// By the node's name, and then by the owner's uid.
static REJECTIONS: Memory<BTreeMap<Str, BTreeMap<Str, Rejections>>> = Memory::new();

#[derive(Clone, Debug, Default)]
struct Rejections {
    count: usize,
    latest: String,
    waiting: BTreeSet<Key>,
}

struct Fault {
    reason: Str,
    message: String,
}

pub(super) fn on_pod(world: &mut World, change: &Change) {
    if let (Some(old), new) = change.sides::<Pod>()
        && let Some(node) = old.node.as_ref().filter(|_| !old.is_finished() && new.is_none_or(|new| new.is_finished()))
    {
        try_again(world, node);
    }
}

pub(super) fn on_node(world: &mut World, change: &Change) {
    try_again(world, &change.object().meta().name);
}

fn try_again(world: &mut World, node: &Str) {
    for rejections in world.memory[&REJECTIONS].get_mut(node).into_iter().flat_map(BTreeMap::values_mut) {
        std::mem::take(&mut rejections.waiting).into_iter().for_each(|key| world.agenda.wake(SyncPod(key)));
    }
}

/// Whether the pod has yet to be judged. A dump's pods have been.
pub(super) fn is_due(world: &World, pod: &Pod) -> bool {
    pod.status.phase == PodPhase::Pending
        && pod.status.start_time.is_none()
        && !pod.status.conditions.holds("PodScheduled")
        && !world.input.is_from_a_dump(pod)
}

fn rejections_of<'w>(world: &'w World, pod: &Pod) -> Option<&'w Rejections> {
    world.memory[&REJECTIONS].get(pod.node.as_ref()?)?.get(&pod.metadata.controller()?.uid)
}

/// Why a pod waits in place of being rejected like those before it.
pub(super) fn standing_objection<'w>(world: &'w World, pod: &Pod) -> Option<&'w str> {
    rejections_of(world, pod).filter(|it| it.waiting.contains(&pod.key())).map(|it| it.latest.as_str())
}

/// Follows `Kubelet.canAdmitPod` and `Kubelet.rejectPod`.
pub(super) fn judge(world: &mut World, pod: &Pod, node: &Node) {
    // While one of an owner's pods waits, nothing has changed that could let another in.
    let known = rejections_of(world, pod).filter(|it| !it.waiting.is_empty());
    let known = known.map(|it| Fault { reason: Str::default(), message: it.latest.clone() });
    let now = world.now;
    let Some(Fault { reason, message }) = known.or_else(|| first_fault(world, pod, node)) else {
        return world.edit(pod, |new| status::report_arrival(new.status_mut(), &pod.spec, now));
    };
    if let Some(owner) = pod.metadata.controller() {
        let of_node = world.memory[&REJECTIONS].entry(node.metadata.name.clone()).or_default();
        let rejections = of_node.entry(owner.uid.clone()).or_default();
        rejections.latest.clone_from(&message);
        if rejections.count == REJECTIONS_PLAYED {
            rejections.waiting.insert(pod.key());
            let owner = format!("{} {}", owner.kind, pod.metadata.sibling(&owner.name));
            return world.assume(phrase!("assumed-endless-rejection", owner = owner, count = REJECTIONS_PLAYED));
        }
        rejections.count += 1;
    }
    KUBELET.warn(world, pod, event_reason(&reason), &message);
    world.edit(pod, |pod| {
        let status = pod.status_mut();
        (status.phase, status.reason, status.start_time) = (PodPhase::Failed, reason, Some(now));
        status.message = format_str!("Pod was rejected: {message}");
    });
}

/// Other resources come from device plugins, and that is how the kubelet tells of their lack.
fn event_reason(reason: &str) -> &'static str {
    const REASONS: &str =
        "Evicted OutOfpods OutOfcpu OutOfmemory OutOfephemeral-storage NodeAffinity NodePorts TaintToleration";
    REASONS.split(' ').find(|known| *known == reason).unwrap_or("UnexpectedAdmissionError")
}

fn is_critical(pod: &Pod) -> bool {
    pod.is_mirror() || pod.priority() >= keys::CRITICAL_PRIORITY
}

/// Follows `predicateAdmitHandler.Admit`.
fn first_fault(world: &mut World, pod: &Pod, node: &Node) -> Option<Fault> {
    if let Some(fault) = pressure(pod, node) {
        return Some(fault);
    }
    let admitted = world.store.pods_on(&node.metadata.name).filter(|each| !each.is_finished() && !is_due(world, each));
    let admitted = Vec::from_iter(admitted.cloned());
    let mut used = ResourceList::new();
    admitted.iter().for_each(|each| add_resources(&mut used, &demands(each)));
    let (lacking, misfit) = (shortfall(pod, node, &used), misfit(pod, node, &admitted));
    let first_lacking = [PODS, CPU, MEMORY, EPHEMERAL_STORAGE].into_iter().find(|name| lacking.contains_key(*name));
    let Some(resource) = first_lacking.or(lacking.keys().next().map(Str::as_str)) else { return misfit };
    if is_critical(pod) && misfit.is_some() {
        return misfit;
    }
    if let Some(victims) = is_critical(pod).then(|| victims(pod, &admitted, &lacking)).flatten() {
        victims.iter().for_each(|victim| preempt(world, victim));
        return None;
    }
    let [requested, used, capacity] = [&demands(pod), &used, &node.status.allocatable]
        .map(|list| amount_of(list, resource))
        .map(|amount| if resource == CPU { amount.milli() } else { amount.value() });
    Some(Fault {
        reason: format_str!("OutOf{resource}"),
        message: format!(
            "Node didn't have enough resource: {resource}, requested: {requested}, used: {used}, capacity: {capacity}"
        ),
    })
}

/// Follows `managerImpl.Admit`.
fn pressure(pod: &Pod, node: &Node) -> Option<Fault> {
    let pressures = Vec::from_iter(PRESSURES.into_iter().filter(|name| node.status.conditions.holds(name)));
    let bears_memory_pressure = pod.spec.qos_class() != QosClass::BestEffort
        || Taint::new(keys::TAINT_MEMORY_PRESSURE, TaintEffect::NoSchedule).is_tolerated_by(&pod.spec.tolerations);
    if pressures.is_empty() || is_critical(pod) || (pressures == ["MemoryPressure"] && bears_memory_pressure) {
        return None;
    }
    Some(Fault { reason: "Evicted".into(), message: format!("The node had condition: [{}]. ", pressures.join(" ")) })
}

/// Its requests, and one of the node's pod slots.
fn demands(pod: &Pod) -> ResourceList {
    let mut demands = pod.spec.requests();
    demands.insert(PODS.into(), Quantity::from_units(1));
    demands
}

/// An extended resource that the node does not list is not looked at.
fn shortfall(pod: &Pod, node: &Node, used: &ResourceList) -> ResourceList {
    let allocatable = &node.status.allocatable;
    let counts =
        |(name, amount): &(Str, Quantity)| !amount.is_zero() && (!name.contains('/') || allocatable.contains_key(name));
    let excess = |(name, amount): (Str, Quantity)| {
        let excess = amount + amount_of(used, &name) - amount_of(allocatable, &name);
        (excess > Quantity::default()).then_some((name, excess))
    };
    demands(pod).into_iter().filter(counts).filter_map(excess).collect()
}

fn host_ports(pod: &Pod) -> impl Iterator<Item = &ContainerPort> {
    pod.spec.lasting_containers().flat_map(|container| &container.ports).filter(|port| port.host_port > 0)
}

/// Follows `generalFilter`.
fn misfit(pod: &Pod, node: &Node, admitted: &[Rc<Pod>]) -> Option<Fault> {
    let collide = |a: &ContainerPort, b: &ContainerPort| {
        let is_on_all = |port: &ContainerPort| matches!(port.host_ip.as_str(), "" | "0.0.0.0");
        (a.host_port, a.protocol) == (b.host_port, b.protocol)
            && (is_on_all(a) || is_on_all(b) || a.host_ip == b.host_ip)
    };
    let is_taken = |port| admitted.iter().flat_map(|each| host_ports(each)).any(|held| collide(port, held));
    let evicts =
        |taint: &Taint| taint.effect == TaintEffect::NoExecute && !taint.is_tolerated_by(&pod.spec.tolerations);
    let (predicate, why) = if !pod.spec.selects_node(&node.metadata) {
        ("NodeAffinity", "node(s) didn't match Pod's node affinity/selector")
    } else if host_ports(pod).any(is_taken) {
        ("NodePorts", "node(s) didn't have free ports for the requested pod ports")
    } else if !pod.is_mirror() && node.spec.taints.iter().any(evicts) {
        ("TaintToleration", "node(s) had taints that the pod didn't tolerate")
    } else {
        return None;
    };
    Some(Fault { reason: predicate.into(), message: format!("Predicate {predicate} failed: {why}") })
}

fn less<'p>(lacking: &ResourceList, freed: impl IntoIterator<Item = &'p Rc<Pod>>) -> ResourceList {
    let mut left = lacking.clone();
    for demands in freed.into_iter().map(|pod| demands(pod)) {
        left.iter_mut().for_each(|(name, amount)| *amount = *amount - amount_of(&demands, name));
    }
    left.retain(|_, amount| *amount > Quantity::default());
    left
}

/// The pods that make room for a critical one, if any can. Of each class of service go only those without which all of
/// the lower classes would not be enough.
///
/// Follows `getPodsToPreempt`.
fn victims(pod: &Pod, admitted: &[Rc<Pod>], lacking: &ResourceList) -> Option<Vec<Rc<Pod>>> {
    let weaker = Vec::from_iter(admitted.iter().filter(|each| !is_critical(each) || each.priority() < pod.priority()));
    let mut victims = Vec::new();
    for class in [QosClass::Guaranteed, QosClass::Burstable, QosClass::BestEffort] {
        let lower = weaker.iter().copied().filter(|each| each.spec.qos_class() < class);
        let mut needed = less(lacking, lower.chain(&victims));
        let mut candidates = Vec::from_iter(weaker.iter().copied().filter(|each| each.spec.qos_class() == class));
        while !needed.is_empty() {
            // The one that leaves least to be freed, and of those the smallest.
            let rank = |candidate: &Rc<Pod>| {
                let share = |(name, left): (Str, Quantity)| {
                    (i128::from(left.milli()) * 1000 / i128::from(amount_of(&needed, &name).milli().max(1))).pow(2)
                };
                let size = [MEMORY, CPU].map(|name| amount_of(&candidate.spec.requests(), name));
                (less(&needed, [candidate]).into_iter().map(share).sum::<i128>(), size)
            };
            let best = (0..candidates.len()).min_by_key(|index| rank(candidates[*index]))?;
            let victim = candidates.remove(best);
            needed = less(&needed, [victim]);
            victims.push(victim.clone());
        }
    }
    Some(victims)
}

fn preempt(world: &mut World, victim: &Pod) {
    let why = "Preempted in order to admit critical pod";
    KUBELET.warn(world, victim, "Preempting", why);
    let condition = Condition::new("DisruptionTarget", true)
        .because("TerminationByKubelet", "Pod was preempted by Kubelet to accommodate a critical pod.");
    let now = world.now;
    world.edit(victim, |pod| pod.status_mut().conditions.set(condition, now));
    ending::fail(world, victim, "Preempting", why, "Error");
}
