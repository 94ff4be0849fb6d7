//! From a pod's first container to its being ready. Each time follows from the start of a container, which the pod's
//! status holds, so a pod of a dump and one that was just killed go on alike.

use std::time::Duration;

use skewlab_api::{
    Condition, Container, ContainerState, ContainerStatus, Pod, PodPhase, PodStatus, RestartPolicy, StateDetails, Str,
    Timestamp, format_str, timing,
};
use skewlab_phrase::phrase;

use super::{
    gates,
    status::{self, KILLED, running_since},
};
use crate::world::{World, age};

/// For an init container that does not plainly sleep.
const INIT_TIME: Duration = Duration::from_secs(1);

pub(super) struct Startup<'p> {
    pod: &'p Pod,
    /// The program that is slow is taken to be the first container's.
    pub starts_in: Option<Duration>,
    /// The readiness gates that a controller is taken to open.
    pub tended_gates: Vec<&'p str>,
}

/// Tells whether moments have come, and remembers the first that has not.
struct Clock {
    now: Timestamp,
    next: Timestamp,
}

impl Clock {
    fn has_reached(&mut self, moment: Timestamp) -> bool {
        if moment > self.now {
            self.next = self.next.min(moment);
        }
        moment <= self.now
    }
}

pub(super) fn init_time(container: &Container) -> Duration {
    container.sleep().map_or(INIT_TIME, |sleep| sleep.time)
}

impl<'p> Startup<'p> {
    pub fn of(world: &World, pod: &'p Pod) -> Self {
        let starts_in = timing::stated(&pod.metadata.annotations, timing::STARTS_IN);
        let is_tended = |gate: &&str| starts_in.is_some() || gates::has_a_controller(world, gate);
        Self { pod, starts_in, tended_gates: pod.spec.readiness_gates().filter(is_tended).collect() }
    }

    /// How long the container's program takes to answer.
    pub fn own_time(&self, container: &Container) -> Duration {
        let is_first = self.pod.spec.containers.first().is_some_and(|first| first.name == container.name);
        self.starts_in.filter(|_| is_first).unwrap_or_default()
    }

    fn started_after(&self, container: &Container) -> Duration {
        let probed = container.probe("startupProbe").map(|probe| probe.passes.max(self.own_time(container)));
        probed.unwrap_or_default().max(container.hook_time("postStart"))
    }

    /// The delays overlap, as each runs from the container's start.
    pub fn ready_after(&self, container: &Container) -> Duration {
        let probed = container.probe("readinessProbe").map(|probe| probe.passes).unwrap_or_default();
        probed.max(self.started_after(container)).max(self.own_time(container))
    }

    /// When its startup probe has it killed, if that is before the program answers.
    pub fn killed_after(&self, container: &Container) -> Option<Duration> {
        let ceiling = container.probe("startupProbe")?.gives_up;
        (self.own_time(container) > ceiling && self.pod.spec.restart_policy != RestartPolicy::Never).then_some(ceiling)
    }

    /// Whether a dump's pod is unready only because it is young.
    pub fn is_within_its_delays(&self, status: &PodStatus, now: Timestamp) -> bool {
        let mut unready = status::lasting(&self.pod.spec, status)
            .filter(|(_, state)| state.is_none_or(|state| state.ready != Some(true)))
            .peekable();
        status.phase == PodPhase::Running
            && unready.peek().is_some()
            && unready.all(|(container, state)| {
                state.and_then(running_since).is_some_and(|since| since + self.ready_after(container) > now)
            })
    }

    /// Brings the status up to now, and returns when it will next change.
    ///
    /// Follows `kubeGenericRuntimeManager.computePodActions` and `Kubelet.generateAPIPodStatus`.
    pub fn advance(&self, status: &mut PodStatus, now: Timestamp) -> Timestamp {
        let (spec, clock) = (&*self.pod.spec, &mut Clock { now, next: Timestamp::NEVER });
        status::list_containers(status, spec, now);
        status.conditions.set(Condition::new("PodReadyToStartContainers", true), now);
        let was_initialized = status.phase == PodPhase::Running;
        let mut in_turn = spec.init_containers.iter().zip(&mut status.init_container_statuses);
        let is_initialized = in_turn.all(|(container, state)| {
            if container.is_sidecar() {
                self.run(container, state, clock);
                return was_initialized || state.started == Some(true);
            }
            run_once(if was_initialized { Duration::ZERO } else { init_time(container) }, state, clock)
        });
        if is_initialized {
            status.phase = PodPhase::Running;
            for (container, state) in spec.containers.iter().zip(&mut status.container_statuses) {
                self.run(container, state, clock);
            }
        }
        status::sum_up(status, spec, is_initialized, now);
        if self.open_gates(status, clock) {
            status::sum_up(status, spec, is_initialized, now);
        }
        clock.next
    }

    fn run(&self, container: &Container, state: &mut ContainerStatus, clock: &mut Clock) {
        let killed_after = self.killed_after(container);
        if state.state.running.is_none() {
            let restarts = container.is_sidecar() || self.pod.spec.restart_policy != RestartPolicy::Never;
            let is_hopeless = killed_after.is_some() && state.last_state.terminated.is_some();
            if is_hopeless || (state.state.terminated.is_some() && !restarts) {
                return;
            }
            launch(state, clock.now);
        }
        let since = running_since(state).unwrap_or_default();
        if let Some(time) = killed_after {
            if clock.has_reached(since + time) {
                self.give_up_on(state, clock.now);
            }
        } else if state.ready != Some(true) {
            state.started = Some(clock.has_reached(since + self.started_after(container)));
            state.ready = Some(clock.has_reached(since + self.ready_after(container)));
        }
    }

    /// Every further try would end as this one did, so they are not played.
    fn give_up_on(&self, state: &mut ContainerStatus, now: Timestamp) {
        status::terminate(state, "Error", KILLED, now);
        state.restart_count = state.restart_count.saturating_add(1);
        let message = format_str!("back-off restarting failed container={}", state.name);
        state.last_state = std::mem::replace(&mut state.state, status::waiting("CrashLoopBackOff", message));
    }

    /// Returns whether it opened one.
    fn open_gates(&self, status: &mut PodStatus, clock: &mut Clock) -> bool {
        let unset = Vec::from_iter(self.tended_gates.iter().filter(|gate| status.conditions.find(gate).is_none()));
        let containers = status.conditions.find("ContainersReady").filter(|ready| ready.holds());
        let Some(since) = containers.and_then(|ready| ready.last_transition_time).filter(|_| !unset.is_empty()) else {
            return false;
        };
        if !clock.has_reached(since + if self.starts_in.is_some() { Duration::ZERO } else { gates::TIME_TO_OPEN }) {
            return false;
        }
        for gate in unset {
            status.conditions.set(Condition { r#type: Str::new(gate), ..Condition::new("", true) }, clock.now);
        }
        true
    }

    /// `None` if it will not be, unless something else changes.
    pub fn ready_time(&self, mut now: Timestamp) -> Option<Timestamp> {
        let mut status = PodStatus::clone(&self.pod.status);
        while now < Timestamp::NEVER {
            let next = self.advance(&mut status, now);
            if status.conditions.holds("Ready") {
                return Some(now);
            }
            now = next;
        }
        None
    }

    /// For a pod that is not ready at once.
    pub fn state_assumptions(&self, world: &mut World) {
        if self.starts_in.is_some() {
            return;
        }
        world.assume(phrase!("assumed-start-time"));
        for gate in self.pod.spec.readiness_gates() {
            // A gate's name ends in that of a target group, and one sentence stands for them all.
            let family = gate.split('/').next().unwrap_or(gate);
            world.assume(match self.tended_gates.contains(&gate) {
                true => phrase!("assumed-gate-opens", family = family, time = age(gates::TIME_TO_OPEN)),
                false => phrase!("assumed-gate-stays-shut", gate = gate),
            });
        }
    }
}

/// A restart is counted when the container starts, not when it dies.
fn launch(state: &mut ContainerStatus, now: Timestamp) {
    state.restart_count = state.restart_count.saturating_add(state.last_state.terminated.is_some().into());
    let details = StateDetails { started_at: Some(now), ..StateDetails::default() };
    state.state = ContainerState { running: Some(Box::new(details)), ..ContainerState::default() };
    (state.ready, state.started) = (Some(false), Some(false));
}

/// Runs a plain init container, and returns whether it is through.
fn run_once(time: Duration, state: &mut ContainerStatus, clock: &mut Clock) -> bool {
    if state.state.terminated.as_ref().is_some_and(|ended| ended.exit_code.unwrap_or(0) == 0) {
        return true;
    }
    if state.state.running.is_none() {
        launch(state, clock.now);
    }
    let is_through = clock.has_reached(running_since(state).unwrap_or_default() + time);
    if is_through {
        status::terminate(state, "Completed", 0, clock.now);
        state.ready = Some(true);
    }
    is_through
}
