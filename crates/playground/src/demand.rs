//! A workload's load, in the terms of the page: a slider while it has an autoscaler, and a line against its ready pods.

use std::rc::Rc;

use skewlab_api::{CPU, Goal, HorizontalPodAutoscaler, MEMORY, Metric, Object, PodSpec, Quantity, amount_of, keda};
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::Load;
use skewlab_view::{Demand, Dial, ObjectId, Point, Workload};

use crate::identity::id_of;
use crate::played::Played;
use crate::scene::Scene;

const MOST_NOTCHES: i64 = 50;

fn is(id: &skewlab_api::ObjectId, workload: &ObjectId) -> bool {
    id.key.name == workload.name && id.key.namespace == workload.namespace && id.kind.name() == workload.kind
}

fn load_at<'p>(played: &'p Played, workload: &ObjectId, position: usize) -> Option<&'p Load> {
    let mut changes = played.run.cluster().loads().iter();
    let latest = changes.rfind(|change| change.position <= position && is(&change.workload, workload));
    latest.map(|change| &change.load).filter(|load| !load.is_none())
}

/// What one pod serves when the autoscaler is content, in thousandths.
fn per_pod(metric: &Metric, pod: &PodSpec) -> Option<i64> {
    let amount = match metric.goal()? {
        Goal::Utilization(percent) => {
            let whole = Metric { resource: metric.source().cloned(), ..Metric::default() };
            whole.request_of(pod).ok()?.saturating_mul(percent.into()) / 100
        }
        Goal::PerPod(amount) => amount.milli(),
        Goal::Total(_) => return None,
    };
    Some(amount).filter(|amount| *amount > 0)
}

fn written(metric: &str, milli: i64) -> String {
    const MEBIBYTE: i64 = 1 << 20;
    match metric {
        MEMORY => Quantity::from_bytes(milli / 1000 / MEBIBYTE * MEBIBYTE).to_string(),
        _ => (milli as f64 / 1000.0).to_string(),
    }
}

fn short_name(metric: &Metric) -> &str {
    keda::trigger_name(metric.name()).unwrap_or(metric.name())
}

/// The slider is for the metric that the load has, or else for CPU, or else for the first.
pub fn dial(scene: &Scene, workload: &Workload, object: &Object) -> Option<Dial> {
    let (autoscaler, pod) = (scene.store.autoscaler_of(&object.id())?, &object.pod_template()?.spec);
    let (spec, load) = (&autoscaler.spec, load_at(scene.played, &workload.id, scene.position));
    let given = |metric: &Metric| load?.amount(metric.name());
    let metric = spec.metrics.iter().min_by_key(|metric| (given(metric).is_none(), metric.name() != CPU))?;
    let name = short_name(metric);

    let unit = per_pod(metric, pod).unwrap_or(match metric.goal() {
        Some(Goal::Total(total)) => (total.milli() / i64::from(spec.max_replicas)).max(1),
        _ if name == MEMORY => (128 << 20) * 1000,
        _ => 100,
    });
    let pods = i64::from(spec.max_replicas) + (i64::from(spec.max_replicas) + 3) / 4;
    let stride = (pods + MOST_NOTCHES - 1) / MOST_NOTCHES;
    let (step, last) = (unit.saturating_mul(stride), (pods + stride - 1) / stride);
    let is_peak = load.is_some_and(|load| load.is_peak);
    let asked = given(metric).map(Quantity::milli);
    let at = if is_peak { unit.saturating_mul(spec.max_replicas.into()) } else { asked.unwrap_or(0) };
    let (state, is_stuck) = state(autoscaler, workload, load.is_some());
    let keda_minimum = scene.store.controller_of(&autoscaler.metadata).and_then(|owner| match owner {
        Object::Other(owner) => keda::ScaledObjectSpec::of(&owner).map(|spec| spec.min_replica_count),
        _ => None,
    });
    Some(Dial {
        workload: workload.id.clone(),
        colour: workload.colour,
        metric: name.into(),
        notches: (0..=last).map(|notch| written(name, step.saturating_mul(notch))).collect(),
        notch: (at.saturating_add(step / 2) / step).min(last) as usize,
        amount: if is_peak { Some("peak".into()) } else { asked.map(|milli| written(name, milli)) },
        replicas: workload.desired,
        least: keda_minimum.unwrap_or(spec.min_replicas) as u32,
        most: spec.max_replicas as u32,
        state,
        is_stuck,
    })
}

/// What the autoscaler's conditions say, and whether it falls short.
fn state(autoscaler: &HorizontalPodAutoscaler, workload: &Workload, has_load: bool) -> (Phrase, bool) {
    let conditions = &autoscaler.status.conditions;
    let reason = |condition| conditions.find(condition).map_or("", |found| found.reason.as_str());
    let inactive = conditions.find("ScalingActive").filter(|active| !active.holds());
    match (inactive, reason("AbleToScale"), reason("ScalingLimited")) {
        (Some(why), ..) if why.reason == "AmbiguousSelector" => (phrase!("load-rivals"), true),
        _ if workload.desired == 0 && autoscaler.metadata.controller().is_none() => {
            (phrase!("load-switched-off"), true)
        }
        _ if !has_load => (phrase!("load-none"), false),
        _ if workload.desired == 0 => (phrase!("load-asleep"), false),
        (Some(why), ..) if why.message.contains("missing request") => (phrase!("load-no-request"), true),
        _ if workload.ready < workload.desired => {
            (phrase!("load-not-ready", count = workload.desired - workload.ready), true)
        }
        (Some(why), ..) if why.reason != "ScalingDisabled" => (phrase!("load-no-metric"), true),
        (_, "ScaleDownStabilized", _) | (_, _, "ScaleDownLimit") => (phrase!("load-waits-to-shrink"), false),
        (_, "ScaleUpStabilized", _) | (_, _, "ScaleUpLimit") => (phrase!("load-waits-to-grow"), true),
        (_, _, "TooManyReplicas") => (phrase!("load-at-maximum"), true),
        (_, _, "TooFewReplicas") => (phrase!("load-at-minimum"), false),
        _ => (phrase!("load-met"), false),
    }
}

/// The workload's demand at each moment at which it, or what the ready pods can serve, has changed.
pub fn over_time(played: &Played, workload: &ObjectId, points: &[Point]) -> Vec<Demand> {
    let cluster = played.run.cluster();
    if !cluster.loads().iter().any(|change| is(&change.workload, workload)) {
        return Vec::new();
    }
    let (mut pod, mut autoscaler) = (None::<Rc<PodSpec>>, None::<Rc<HorizontalPodAutoscaler>>);
    let (mut all, mut from) = (Vec::<Demand>::new(), 0);
    for (moment, stop) in played.stops.iter().enumerate() {
        for change in &cluster.store().log()[std::mem::replace(&mut from, stop.position)..stop.position] {
            match change.object() {
                Object::HorizontalPodAutoscaler(it) if is(&it.target(), workload) => {
                    autoscaler = change.new.is_some().then(|| it.clone());
                }
                object
                    if let Some(template) = object.pod_template()
                        && id_of(object.kind().name(), object.meta()) == *workload =>
                {
                    pod = Some(template.spec.clone());
                }
                _ => {}
            }
        }
        let ready =
            points[..points.partition_point(|point| point.moment <= moment)].last().map_or(0, |point| point.ready);
        let load = load_at(played, workload, stop.position).zip(pod.as_deref());
        let (worth, words) = load.and_then(|(load, pod)| heaviest(load, pod, autoscaler.as_deref(), ready)).unzip();
        let demand = Demand { moment, worth, words: words.unwrap_or_else(|| phrase!("load-taken-away")) };
        if all.last().map_or(worth.is_some(), |last| (last.worth, &last.words) != (worth, &demand.words)) {
            all.push(demand);
        }
    }
    all
}

/// Of the load's amounts, the one that takes the most pods. Without an autoscaler, a pod serves what it requests.
fn heaviest(
    load: &Load,
    pod: &PodSpec,
    autoscaler: Option<&HorizontalPodAutoscaler>,
    ready: u32,
) -> Option<(u32, Phrase)> {
    let requests = pod.requests();
    let measures: Vec<(&str, Quantity, i64)> = match autoscaler {
        Some(autoscaler) if load.is_peak => {
            let most = autoscaler.spec.max_replicas as u32;
            return Some((most.saturating_mul(100), phrase!("load-peak-against", most = most, ready = ready)));
        }
        Some(autoscaler) => (autoscaler.spec.metrics.iter())
            .filter_map(|metric| Some((short_name(metric), load.amount(metric.name())?, per_pod(metric, pod)?)))
            .collect(),
        None => ([CPU, MEMORY].into_iter())
            .filter_map(|name| Some((name, load.amount(name)?, amount_of(&requests, name).milli())))
            .filter(|(.., each)| *each > 0)
            .collect(),
    };
    let worth = |(_, amount, each): &(&str, Quantity, i64)| {
        (i128::from(amount.milli()) * 100 / i128::from(*each)).min(u32::MAX.into()) as u32
    };
    let measure @ (name, amount, each) = measures.into_iter().max_by_key(worth)?;
    let (demand, capacity) = (written(name, amount.milli()), written(name, each.saturating_mul(ready.into())));
    let words = match autoscaler {
        Some(_) => phrase!("load-against-target", metric = name, demand = demand, capacity = capacity),
        None => phrase!("load-against-requests", metric = name, demand = demand, capacity = capacity),
    };
    Some((worth(&measure), words))
}
