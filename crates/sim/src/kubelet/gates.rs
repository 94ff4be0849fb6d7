//! Readiness gates. Nothing in Kubernetes opens one, so it matters whether a controller stands behind it.

use std::{collections::BTreeSet, time::Duration};

use skewlab_api::{Pod, Str};

use crate::world::{Change, Memory, World};

/// Once the containers are ready: a round of a load balancer's health checks, at the AWS controller's default.
pub(super) const TIME_TO_OPEN: Duration = Duration::from_secs(15);

/// How the gates of the clouds' load balancer controllers begin. Nobody writes one without running its controller.
const OF_LOAD_BALANCERS: [&str; 4] = [
    "target-health.",
    "application-networking.k8s.aws/",
    "cloud.google.com/load-balancer-neg-ready",
    "service.readiness.alibabacloud.com/",
];

/// The gates that are open on a pod of a dump.
static SEEN_OPEN: Memory<BTreeSet<Str>> = Memory::new();

pub(super) fn on_pod(world: &mut World, change: &Change) {
    if let (None, Some(pod)) = change.sides::<Pod>() {
        for gate in pod.spec.readiness_gates().filter(|gate| pod.status.conditions.holds(gate)) {
            world.memory[&SEEN_OPEN].insert(gate.into());
        }
    }
}

pub(super) fn has_a_controller(world: &World, gate: &str) -> bool {
    OF_LOAD_BALANCERS.iter().any(|known| gate.starts_with(known)) || world.memory[&SEEN_OPEN].contains(gate)
}

/// Whether somebody has set a gate's condition to other than True.
pub(super) fn one_is_shut(pod: &Pod) -> bool {
    pod.spec.readiness_gates().any(|gate| pod.status.conditions.find(gate).is_some_and(|found| !found.holds()))
}
