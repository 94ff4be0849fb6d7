//! One look at an autoscaler: from its target's size to a new one, with its events and conditions.

use std::rc::Rc;

use skewlab_api::{
    AutoscalerStatus, Condition, HorizontalPodAutoscaler, Key, Kind, LabelSelector, Labels, Object, Resource, Timestamp,
};
use skewlab_phrase::phrase;

use super::{STATES, Work, look_again, metrics, state, sync_soon};
use crate::{
    kubelet::load,
    server,
    world::{ApiError, Source, World},
};

const SOURCE: Source<'_> = Source("horizontal-pod-autoscaler");

/// The status that is in the making.
pub(super) struct Look<'a> {
    pub autoscaler: &'a Rc<HorizontalPodAutoscaler>,
    pub status: AutoscalerStatus,
    pub now: Timestamp,
}

impl Look<'_> {
    pub fn set(&mut self, condition: &'static str, holds: bool, reason: &str, message: impl AsRef<str>) {
        self.status.conditions.set(Condition::new(condition, holds).because(reason, message.as_ref()), self.now);
    }

    pub fn warn(&self, world: &mut World, reason: &'static str, message: &str) {
        SOURCE.warn(world, &**self.autoscaler, reason, message);
    }
}

/// Follows `HorizontalController.reconcileAutoscaler`.
pub(super) fn sync(world: &mut World, autoscaler: &Rc<HorizontalPodAutoscaler>) {
    let (key, now) = (autoscaler.key(), world.now);
    let mut look = Look { autoscaler, status: autoscaler.status.clone(), now };
    state(world, &key).next = None;
    state(world, &key).past.catch_up(now);
    world.agenda.wake(Work::Await(key.clone()));
    match target_of(world, autoscaler) {
        Ok((target, current)) => {
            look.set(
                "AbleToScale",
                true,
                "SucceededGetScale",
                "the HPA controller was able to get the target's current scale",
            );
            state(world, &key).past.begin(now, current);
            (look.status.current_replicas, look.status.current_metrics) = (current as u32, Default::default());
            if let Some((desired, why)) = decide(world, &mut look, &target, current) {
                look.status.desired_replicas = desired;
                if desired != current {
                    rescale(world, &mut look, &target, desired - current, &why);
                }
            }
        }
        Err(why) => {
            look.warn(world, "FailedGetScale", &why);
            let message = format!("the HPA controller was unable to get the target's current scale: {why}");
            look.set("AbleToScale", false, "FailedGetScale", message);
        }
    }
    world.edit(&**autoscaler, |autoscaler| autoscaler.status = look.status);
}

/// The workload, and its `spec.replicas`.
fn target_of(world: &World, autoscaler: &HorizontalPodAutoscaler) -> Result<(Object, i32), String> {
    let (id, reference) = (autoscaler.target(), &autoscaler.spec.scale_target_ref);
    let scalable = [Kind::Deployment, Kind::Rollout, Kind::ReplicaSet, Kind::ReplicationController, Kind::StatefulSet];
    match (&id.kind, world.store.get(&id)) {
        (Kind::Other(kind), _) => Err(format!("no matches for kind {kind:?} in group {:?}", reference.group())),
        (kind, None) if scalable.contains(kind) => Err(ApiError::NotFound(id.clone()).to_string()),
        (_, found) => found
            .and_then(|target| target.replicas().map(|replicas| (target, replicas)))
            .ok_or_else(|| "the server could not find the requested resource".into()),
    }
}

/// The size to go to, and why. `None` if the metrics allow no decision.
fn decide(world: &mut World, look: &mut Look, target: &Object, current: i32) -> Option<(i32, String)> {
    let (autoscaler, key) = (look.autoscaler, look.autoscaler.key());
    let spec = &autoscaler.spec;
    if current == 0 {
        let message = "scaling is disabled since the replica count of the target is zero";
        look.set("ScalingActive", false, "ScalingDisabled", message);
        return Some((0, String::new()));
    } else if current > spec.max_replicas {
        return Some((spec.max_replicas, "Current number of replicas above Spec.MaxReplicas".into()));
    } else if load::of(world, &target.id()).is_some_and(|load| load.is_peak) {
        state(world, &key).past.recommend(look.now, spec.max_replicas);
        return Some((spec.max_replicas, "held at Spec.MaxReplicas by `sim load peak`".into()));
    } else if current < spec.min_replicas {
        return Some((spec.min_replicas, "Current number of replicas below Spec.MinReplicas".into()));
    }
    let selector = target.selector().unwrap_or_default();
    let proposal =
        refuse_rivals(world, look, target, &selector).and_then(|()| metrics::propose(world, look, target, &selector));
    let (proposed, metric) = proposal.inspect_err(|why| look.warn(world, "FailedComputeMetricsReplicas", why)).ok()?;

    let past = &mut state(world, &key).past;
    let decision = past.decide(spec, look.now, current, proposed);
    past.recommend(look.now, proposed);
    if decision.replicas == current
        && let Some((due, later)) = past.next_change(spec, look.now, current, proposed)
    {
        let what = match later.replicas {
            same if same == current => phrase!("timer-hpa-looks"),
            replicas => phrase!("timer-hpa-scales", name = &target.meta().name, replicas = replicas),
        };
        look_again(world, &key, due, what);
    }
    let (held, limit) = (decision.held, decision.limit);
    look.set("AbleToScale", true, held.reason, held.message);
    look.set("ScalingLimited", decision.is_limited, limit.reason, limit.message);
    let why = match proposed.cmp(&current) {
        std::cmp::Ordering::Greater => format!("{metric} above target"),
        std::cmp::Ordering::Less => "All metrics below target".into(),
        std::cmp::Ordering::Equal => String::new(),
    };
    Some((decision.replicas, why))
}

/// Follows `HorizontalController.validateAndParseSelector`.
fn refuse_rivals(world: &mut World, look: &mut Look, target: &Object, selector: &LabelSelector) -> Result<(), String> {
    let key = look.autoscaler.key();
    let labels = target.pod_template().map(|template| template.metadata.labels.clone()).unwrap_or_default();
    let is_new = state(world, &key).reach.replace((selector.clone(), labels.clone())).is_none();
    let near = world.memory[&STATES].range(Key::new(key.namespace.clone(), "")..);
    let overlaps = |(theirs, pods): &(LabelSelector, Labels)| theirs.matches(&labels) || selector.matches(pods);
    let rivals = near.take_while(|(other, _)| other.namespace == key.namespace);
    let rivals: Vec<_> =
        rivals.filter(|(_, state)| state.reach.as_ref().is_some_and(overlaps)).map(|(key, _)| key.clone()).collect();
    if rivals.len() < 2 {
        return Ok(());
    }
    if is_new {
        rivals.iter().for_each(|rival| sync_soon(world, rival));
    }
    let names = rivals.iter().map(Key::to_string).collect::<Vec<_>>().join(" ");
    let message = format!("pods by selector {selector} are controlled by multiple HPAs: [{names}]");
    look.warn(world, "AmbiguousSelector", &message);
    look.set("ScalingActive", false, "AmbiguousSelector", &message);
    Err(message)
}

fn rescale(world: &mut World, look: &mut Look, target: &Object, change: i32, why: &str) {
    let (autoscaler, desired) = (look.autoscaler, look.status.desired_replicas);
    let state = state(world, &autoscaler.key());
    state.turns += u32::from(std::mem::replace(&mut state.was_growing, change > 0) != (change > 0));
    if autoscaler.spec.behavior.is_some() {
        state.past.rescaled(look.now, change);
    }
    server::scale(world, target, desired);
    let message = format!("the HPA controller was able to update the target scale to {desired}");
    look.set("AbleToScale", true, "SucceededRescale", message);
    look.status.last_scale_time = Some(look.now);
    SOURCE.note(world, &**autoscaler, "SuccessfulRescale", format!("New size: {desired}; reason: {why}"));
}
