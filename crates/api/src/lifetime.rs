//! What a pod's spec says of time: its probes, its lifecycle hooks, and whether it runs to an end.

use std::time::Duration;

use serde_json::Value;

use crate::{Container, Kind, Object, Pod, PodPhase, PodSpec, RestartPolicy, hook::Hook, sleep::Sleep, timing};

/// The times of a probe, each from the start of its container.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    /// The earliest that it can have passed.
    pub passes: Duration,
    /// The latest that it can still pass, if it is a startup probe.
    pub gives_up: Duration,
}

fn seconds(count: i64) -> Duration {
    Duration::from_secs(count.max(0) as u64)
}

impl Container {
    /// `startupProbe` or `readinessProbe`
    pub fn probe(&self, field: &str) -> Option<Probe> {
        let probe = self.rest.get(field)?;
        let [delay, period, successes, failures] =
            ["initialDelaySeconds", "periodSeconds", "successThreshold", "failureThreshold"]
                .map(|setting| probe[setting].as_i64().unwrap_or(0).clamp(0, i32::MAX.into()));
        Some(Probe {
            passes: seconds(delay + (successes - 1).max(0) * period),
            gives_up: seconds(delay + failures * period),
        })
    }

    /// How long `preStop` or `postStart` is sure to take.
    pub fn hook_time(&self, field: &str) -> Duration {
        let action = self.rest.get("lifecycle").map_or(&Value::Null, |lifecycle| &lifecycle[field]);
        let of_command = || Some(Sleep::of_fields(|field| action["exec"].get(field))?.time);
        action["sleep"]["seconds"].as_i64().map(seconds).or_else(of_command).unwrap_or_default()
    }

    pub fn sleep(&self) -> Option<Sleep> {
        Sleep::of_fields(|field| self.rest.get(field))
    }
}

impl PodSpec {
    /// The types of the conditions that have to hold for the pod to be ready.
    pub fn readiness_gates(&self) -> impl Iterator<Item = &str> {
        self.readiness_gates.iter().map(|gate| gate.condition_type.as_str()).filter(|gate| !gate.is_empty())
    }
}

impl Pod {
    pub fn is_of_a_job(&self) -> bool {
        self.metadata.controller().is_some_and(|owner| owner.kind == "Job" && owner.owner_kind() == Kind::Job)
    }

    /// How long one of its containers runs, if its annotation or its command says.
    pub fn stated_run_time(&self, container: &Container) -> Option<Duration> {
        let is_whole = |sleep: &Sleep| sleep.is_all || sleep.time == Duration::MAX;
        let of_command = || Some(container.sleep().filter(is_whole)?.time);
        timing::stated(&self.metadata.annotations, timing::RUNS_FOR).or_else(of_command)
    }

    pub fn states_its_run_time(&self) -> bool {
        self.spec.containers.iter().all(|container| self.stated_run_time(container).is_some())
    }

    /// Whether it does a piece of work, as a Job's pod does, rather than serve.
    pub fn runs_to_an_end(&self) -> bool {
        let ends = |container| self.stated_run_time(container).is_some_and(|time| time < Duration::MAX);
        self.spec.restart_policy != RestartPolicy::Always
            && (self.is_of_a_job()
                || Hook::of(&self.metadata.annotations).is_some()
                || self.spec.containers.iter().all(ends))
    }
}

impl Object {
    /// Whether it is such a pod, or makes such pods.
    pub fn runs_to_an_end(&self) -> bool {
        match self {
            Self::Pod(pod) => pod.runs_to_an_end(),
            _ => matches!(self, Self::Job(_) | Self::CronJob(_)),
        }
    }

    /// How it went, once Helm or Argo CD would stop waiting for it as a hook. The failure is in Helm's words.
    pub fn hook_outcome(&self) -> Option<Result<(), String>> {
        let name = &self.meta().name;
        match self {
            Self::Job(job) => job.ending().map(|ending| match ending.r#type.as_str() {
                "Complete" => Ok(()),
                _ => Err(format!("job {name} failed: {}", ending.reason)),
            }),
            Self::Pod(pod) if pod.status.phase == PodPhase::Failed => Some(Err(format!("pod {name} failed"))),
            Self::Pod(pod) => pod.is_finished().then_some(Ok(())),
            _ => Some(Ok(())),
        }
    }
}
