//! The READY, STATUS and RESTARTS columns of a pod.

use skewlab_api::{ContainerStatus, Pod, StateDetails, Timestamp};

/// The STATUS column of `kubectl get pods`: `Running`, `Terminating`, `Init:0/2`, `OOMKilled` and so on.
pub fn pod_status(pod: &Pod) -> String {
    PodSummary::of(pod).status
}

#[derive(Default)]
pub(super) struct PodSummary {
    pub status: String,
    pub ready: usize,
    pub restarts: i64,
    pub last_restart: Option<Timestamp>,
}

impl PodSummary {
    pub fn of(pod: &Pod) -> Self {
        let status = &pod.status;
        let is_gated = status.conditions.find("PodScheduled").is_some_and(|it| it.reason == "SchedulingGated");
        let phase = match status.reason.as_str() {
            _ if is_gated => "SchedulingGated".to_owned(),
            "" => status.phase.name().to_owned(),
            reason => reason.to_owned(),
        };
        let mut summary = Self { status: phase, ..Self::default() };
        if summary.read_init_containers(pod) || status.conditions.holds("Initialized") {
            summary.read_containers(pod);
        }
        if pod.metadata.is_deleting() && status.reason == "NodeLost" {
            summary.status = "Unknown".to_owned();
        } else if pod.metadata.is_deleting() && !pod.is_finished() {
            summary.status = "Terminating".to_owned();
        }
        summary
    }

    /// Returns whether they are all through.
    fn read_init_containers(&mut self, pod: &Pod) -> bool {
        for (index, container) in pod.status.init_container_statuses.iter().enumerate() {
            self.count_restarts(container);
            let waiting = container.state.waiting.as_ref().map(|state| state.reason.as_str());
            self.status = match &container.state.terminated {
                Some(ended) if ended.exit_code.unwrap_or(0) == 0 => continue,
                _ if is_sidecar(pod, container) && container.started == Some(true) => {
                    self.ready += usize::from(container.ready == Some(true));
                    continue;
                }
                Some(ended) => format!("Init:{}", ending(ended)),
                None => match waiting {
                    None | Some("" | "PodInitializing") => format!("Init:{index}/{}", pod.spec.init_containers.len()),
                    Some(reason) => format!("Init:{reason}"),
                },
            };
            return false;
        }
        true
    }

    fn read_containers(&mut self, pod: &Pod) {
        (self.restarts, self.last_restart) = (0, None);
        let sidecars = pod.status.init_container_statuses.iter().filter(|container| is_sidecar(pod, container));
        sidecars.for_each(|sidecar| self.count_restarts(sidecar));
        let mut any_runs = false;
        // The first container's trouble is the one shown.
        for container in pod.status.container_statuses.iter().rev() {
            self.count_restarts(container);
            let state = &container.state;
            if let Some(waiting) = state.waiting.as_ref().filter(|waiting| !waiting.reason.is_empty()) {
                self.status = waiting.reason.to_string();
            } else if let Some(ended) = &state.terminated {
                self.status = ending(ended);
            } else if container.ready == Some(true) && state.running.is_some() {
                any_runs = true;
                self.ready += 1;
            }
        }
        if self.status == "Completed" && any_runs {
            self.status = if pod.is_ready() { "Running" } else { "NotReady" }.to_owned();
        }
    }

    fn count_restarts(&mut self, container: &ContainerStatus) {
        self.restarts += i64::from(container.restart_count);
        let ended = container.last_state.terminated.as_ref().and_then(|state| state.finished_at);
        self.last_restart = self.last_restart.max(ended);
    }
}

fn is_sidecar(pod: &Pod, status: &ContainerStatus) -> bool {
    pod.spec.init_containers.iter().any(|container| container.name == status.name && container.is_sidecar())
}

fn ending(state: &StateDetails) -> String {
    if state.reason.is_empty() {
        format!("ExitCode:{}", state.exit_code.unwrap_or(0))
    } else {
        state.reason.to_string()
    }
}
