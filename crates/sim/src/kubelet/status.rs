//! The parts of a pod's status that a kubelet writes.

use std::time::Duration;

use skewlab_api::{
    Condition, Container, ContainerState, ContainerStatus, PodSpec, PodStatus, StateDetails, Str, Timestamp,
};

/// 128, and the number of SIGKILL.
pub(super) const KILLED: i32 = 137;
/// A first report that comes this soon after the binding tells of a pod that the kubelet saw at once.
const PROMPTLY: Duration = Duration::from_secs(2);

pub(super) fn bound_since(status: &PodStatus) -> Option<Timestamp> {
    status.conditions.find("PodScheduled")?.last_transition_time
}

pub(super) fn waiting(reason: &'static str, message: Str) -> ContainerState {
    let details = StateDetails { reason: reason.into(), message, ..StateDetails::default() };
    ContainerState { waiting: Some(Box::new(details)), ..ContainerState::default() }
}

pub(super) fn running_since(container: &ContainerStatus) -> Option<Timestamp> {
    Some(container.state.running.as_ref()?.started_at.unwrap_or_default())
}

pub(super) fn terminate(container: &mut ContainerStatus, reason: &'static str, exit_code: i32, now: Timestamp) {
    let details = StateDetails {
        reason: reason.into(),
        exit_code: Some(exit_code),
        started_at: running_since(container),
        finished_at: Some(now),
        ..StateDetails::default()
    };
    container.state = ContainerState { terminated: Some(Box::new(details)), ..ContainerState::default() };
    (container.ready, container.started) = (Some(false), Some(false));
}

pub(super) fn set_unready(status: &mut PodStatus, reason: &'static str, message: &str, now: Timestamp) {
    for r#type in ["Ready", "ContainersReady"] {
        status.conditions.set(Condition::new(r#type, false).because(reason, message), now);
    }
}

/// The first report, of a pod that the kubelet has taken on and has yet to start.
pub(super) fn report_arrival(status: &mut PodStatus, spec: &PodSpec, now: Timestamp) {
    list_containers(status, spec, now);
    status.conditions.set(Condition::new("PodReadyToStartContainers", false), now);
    sum_up(status, spec, spec.init_containers.is_empty(), now);
}

/// Gives the pod its start time, and each container a status, in the order of the spec.
pub(super) fn list_containers(status: &mut PodStatus, spec: &PodSpec, now: Timestamp) {
    let arrival = bound_since(status).filter(|since| now.since(*since) < PROMPTLY);
    status.start_time.get_or_insert(arrival.unwrap_or(now));
    let reason = if spec.init_containers.is_empty() { "ContainerCreating" } else { "PodInitializing" };
    let list = |containers: &[Container], before: &[ContainerStatus]| {
        let status_of = |container: &Container| {
            let before = before.iter().find(|each| each.name == container.name).cloned();
            let status = before.unwrap_or_else(|| ContainerStatus {
                ready: Some(false),
                started: Some(false),
                state: waiting(reason, Str::default()),
                ..ContainerStatus::default()
            });
            ContainerStatus { name: container.name.clone(), image: container.image.clone(), ..status }
        };
        containers.iter().map(status_of).collect()
    };
    status.container_statuses = list(&spec.containers, &status.container_statuses);
    status.init_container_statuses = list(&spec.init_containers, &status.init_container_statuses);
}

/// Each container that runs for the pod's whole life, with its status.
pub(super) fn lasting<'p>(
    spec: &'p PodSpec,
    status: &'p PodStatus,
) -> impl Iterator<Item = (&'p Container, Option<&'p ContainerStatus>)> {
    let all = || status.init_container_statuses.iter().chain(&status.container_statuses);
    spec.lasting_containers().map(move |container| (container, all().find(|each| each.name == container.name)))
}

/// Sets the conditions by the containers' states and the readiness gates.
///
/// Follows `GeneratePodInitializedCondition`, `GenerateContainersReadyCondition` and `GeneratePodReadyCondition`.
pub(super) fn sum_up(status: &mut PodStatus, spec: &PodSpec, is_initialized: bool, now: Timestamp) {
    let is_first_report = status.conditions.find("Initialized").is_none();
    let initialized = if is_initialized {
        Condition::new("Initialized", true)
    } else {
        let is_through = |each: &&ContainerStatus| each.ready == Some(true) || each.started == Some(true);
        let left = status.init_container_statuses.iter().skip_while(is_through).map(|each| each.name.as_str());
        let message = format!("containers with incomplete status: [{}]", Vec::from_iter(left).join(" "));
        Condition::new("Initialized", false).because("ContainersNotInitialized", message)
    };
    status.conditions.set(initialized, now);

    let unready = lasting(spec, status).filter(|(_, state)| state.is_none_or(|state| state.ready != Some(true)));
    let unready = Vec::from_iter(unready.map(|(container, _)| container.name.as_str())).join(" ");
    if unready.is_empty() {
        let shut = Vec::from_iter(spec.readiness_gates().filter_map(|gate| gate_fault(status, gate)));
        let ready = match shut.is_empty() {
            true => Condition::new("Ready", true),
            false => Condition::new("Ready", false).because("ReadinessGatesNotReady", shut.join(", ")),
        };
        status.conditions.set(ready, now);
        status.conditions.set(Condition::new("ContainersReady", true), now);
    } else {
        set_unready(status, "ContainersNotReady", &format!("containers with unready status: [{unready}]"), now);
    }
    if is_first_report {
        // The kubelet lists its own conditions first.
        let since = bound_since(status).unwrap_or(now);
        status.conditions.remove("PodScheduled");
        status.conditions.set(Condition::new("PodScheduled", true), since);
    }
}

fn gate_fault(status: &PodStatus, gate: &str) -> Option<String> {
    match status.conditions.find(gate) {
        None => Some(format!("corresponding condition of pod readiness gate {gate:?} does not exist.")),
        Some(found) if found.holds() => None,
        Some(found) => Some(format!("the status of pod readiness gate {gate:?} is not \"True\", but {}", found.status)),
    }
}
