//! The number of replicas that one metric asks for.

use skewlab_api::{CPU, Goal, Metric, MetricValue, Pod, PodPhase, Quantity, Timestamp};

use crate::kubelet::load::Meter;

const TOLERANCE: f64 = 0.1;
/// How long a sample looks back, as in metrics-server's own manifests.
const SAMPLE_SECONDS: i64 = 15;
/// `--horizontal-pod-autoscaler-cpu-initialization-period`
const WARM_UP_SECONDS: i64 = 300;
/// `--horizontal-pod-autoscaler-initial-readiness-delay`
const READINESS_DELAY_SECONDS: i64 = 30;

/// What the metrics of one look have in common.
pub(super) struct Scene<'a> {
    pub meter: Meter<'a>,
    /// Those that the target's selector matches, whoever owns them.
    pub pods: Vec<&'a Pod>,
    pub current: i32,
    pub now: Timestamp,
}

pub(super) struct Proposal {
    pub replicas: i32,
    pub measured: MetricValue,
}

/// One pod's part in an average, in thousandths.
#[derive(Clone, Copy)]
struct Part {
    used: i64,
    requested: i64,
}

fn is_tolerated(ratio: f64) -> bool {
    (1.0 - TOLERANCE..=1.0 + TOLERANCE).contains(&ratio)
}

fn times(ratio: f64, pods: usize) -> i32 {
    (ratio * pods as f64).ceil() as i32
}

/// When a pod that has turned ready will have a sample of CPU that is all from after that, if that is still to come.
pub(super) fn first_whole_sample(pod: &Pod, now: Timestamp) -> Option<Timestamp> {
    pod.ready_since().map(|since| since.plus_seconds(SAMPLE_SECONDS)).filter(|due| *due > now)
}

/// When a running pod's start will no longer excuse it, if that is still to come.
pub(super) fn end_of_warm_up(pod: &Pod, now: Timestamp) -> Option<Timestamp> {
    pod.status.start_time.map(|start| start.plus_seconds(WARM_UP_SECONDS)).filter(|due| *due > now)
}

/// Whether the pod's use of CPU says more about its start than about the load.
///
/// Follows `groupPods`.
fn is_starting(pod: &Pod, now: Timestamp) -> bool {
    let (Some(ready), Some(start)) = (pod.status.conditions.find("Ready"), pod.status.start_time) else { return true };
    match end_of_warm_up(pod, now) {
        Some(_) => !ready.holds() || first_whole_sample(pod, now).is_some(),
        None => {
            !ready.holds() && start.plus_seconds(READINESS_DELAY_SECONDS) > ready.last_transition_time.unwrap_or(start)
        }
    }
}

/// The ratio of the pods' use to the goal, and the use as the status shows it.
fn measure(parts: &[Part], goal: Goal) -> (f64, MetricValue) {
    let sum = |of: fn(&Part) -> i64| parts.iter().map(|part| i128::from(of(part))).sum::<i128>();
    let (used, requested) = (sum(|part| part.used), sum(|part| part.requested));
    let average = (used / parts.len() as i128) as i64;
    let mut measured = MetricValue { average_value: Some(Quantity::from_milli(average)), ..MetricValue::default() };
    let ratio = match goal {
        Goal::Utilization(target) => {
            let percent = (used * 100 / requested.max(1)).try_into().unwrap_or(i32::MAX);
            measured.average_utilization = Some(percent);
            f64::from(percent) / f64::from(target)
        }
        Goal::PerPod(target) | Goal::Total(target) => average as f64 / target.milli() as f64,
    };
    (ratio, measured)
}

impl Scene<'_> {
    pub fn has_samples(&self, metric: &Metric) -> bool {
        self.pods.iter().any(|pod| self.meter.sample(pod, metric.name(), metric.container()).is_some())
    }

    /// For a metric that each pod has its own value of.
    ///
    /// Follows `GetResourceReplicas` and `calcPlainMetricReplicas`.
    pub fn by_pods(&self, metric: &Metric, goal: Goal) -> Result<Proposal, String> {
        let (name, mut lacking) = (metric.name(), None);
        let (mut counted, mut unready, mut missing) = (Vec::new(), Vec::new(), Vec::new());
        for pod in &self.pods {
            let requested = metric.request_of(&pod.spec).unwrap_or_else(|container| {
                let pod = &pod.metadata.name;
                lacking
                    .get_or_insert_with(|| format!("missing request for {name} in container {container} of Pod {pod}"));
                0
            });
            let idle = Part { used: 0, requested };
            match (pod.status.phase, self.meter.sample(pod, name, metric.container())) {
                (phase, _) if phase == PodPhase::Failed || pod.metadata.is_deleting() => {}
                (PodPhase::Pending, _) => unready.push(idle),
                (_, None) => missing.push(idle),
                _ if name == CPU && metric.pods.is_none() && is_starting(pod, self.now) => unready.push(idle),
                (_, Some(used)) => counted.push(Part { used, requested }),
            }
        }
        if counted.is_empty() {
            return Err("did not receive metrics for targeted pods (pods might be unready)".into());
        }
        if let Goal::Utilization(_) = goal {
            lacking.map_or(Ok(()), Err)?;
            if counted.iter().all(|part| part.requested == 0) {
                return Err("no metrics returned matched known pods".into());
            }
        }
        let (ratio, measured) = measure(&counted, goal);
        if missing.is_empty() && (unready.is_empty() || ratio <= 1.0) {
            let replicas = if is_tolerated(ratio) { self.current } else { times(ratio, counted.len()) };
            return Ok(Proposal { replicas, measured });
        }
        // The pods that are not known are taken to argue against the move.
        if ratio > 1.0 {
            counted.extend(missing.into_iter().chain(unready));
        } else if ratio < 1.0 {
            let busy = |Part { requested, .. }| match goal {
                Goal::Utilization(target) => {
                    Part { used: requested.saturating_mul(target.max(100).into()) / 100, requested }
                }
                Goal::PerPod(target) | Goal::Total(target) => Part { used: target.milli(), requested },
            };
            counted.extend(missing.into_iter().map(busy));
        }
        let cautious = measure(&counted, goal).0;
        let replicas = match times(cautious, counted.len()) {
            _ if is_tolerated(cautious) || (ratio < 1.0) != (cautious < 1.0) => self.current,
            replicas if cautious < 1.0 => replicas.min(self.current),
            replicas => replicas.max(self.current),
        };
        Ok(Proposal { replicas, measured })
    }

    /// For a metric that is one value. `existing` is the target's `status.replicas`.
    ///
    /// Follows `GetExternalMetricReplicas` and `GetExternalPerPodMetricReplicas`.
    pub fn by_value(&self, value: Quantity, goal: Goal, existing: i32) -> Proposal {
        let (amount, mut measured) = (value.milli() as f64, MetricValue::default());
        let replicas = match goal {
            Goal::PerPod(target) => {
                measured.average_value =
                    Some(Quantity::from_milli((amount / f64::from(existing.max(1))).ceil() as i64));
                let pods = amount / target.milli() as f64;
                if is_tolerated(pods / f64::from(existing)) { existing } else { pods.ceil() as i32 }
            }
            Goal::Total(target) => {
                measured.value = Some(Quantity::from_milli(value.milli()));
                let ratio = amount / target.milli() as f64;
                let ready = self.pods.iter().filter(|pod| pod.status.phase == PodPhase::Running && pod.is_ready());
                if is_tolerated(ratio) { self.current } else { times(ratio, ready.count()) }
            }
            Goal::Utilization(_) => self.current,
        };
        Proposal { replicas, measured }
    }
}
