//! KEDA's operator. It keeps a HorizontalPodAutoscaler for each ScaledObject,
//! and itself moves the target to and from zero.

use std::{collections::BTreeMap, rc::Rc};

use serde_json::json;
use skewlab_api::{
    HorizontalPodAutoscaler, Key, Kind, Object, ObjectId, Other, Quantity, Timestamp,
    json::Json,
    keda::{self, ScaledObjectSpec},
};
use skewlab_phrase::phrase;

use crate::{
    kubelet::load,
    server::{self, DeleteOptions},
    world::{Change, Hook, Memory, Notice, Source, Task, Timer, World},
};

const SOURCE: Source<'_> = Source("keda-operator");

#[derive(Clone, Debug)]
struct Polling {
    target: ObjectId,
    /// The first poll, from which the others are counted.
    since: Option<Timestamp>,
    is_active: bool,
    last_active: Option<Timestamp>,
}

static POLLING: Memory<BTreeMap<Key, Polling>> = Memory::new();

pub(crate) const HOOKS: &[Hook] = &[
    Hook::Manages(Kind::SCALED_OBJECT, |agenda, key| agenda.ticket(SyncScaledObject(key))),
    Hook::WatchesAllButActivePods(on_change),
    Hook::Hears(on_notice),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct SyncScaledObject(Key);

impl Task for SyncScaledObject {
    const SUMS_UP_OTHERS: bool = true;

    fn run(&self, world: &mut World) {
        let stored = world.store.get(&ObjectId { kind: Kind::SCALED_OBJECT, key: self.0.clone() });
        match stored {
            Some(Object::Other(object)) if let Some(spec) = ScaledObjectSpec::of(&object) => {
                sync(world, &object, &spec)
            }
            _ => _ = world.memory[&POLLING].remove(&self.0),
        }
    }
}

/// The opening or the closing of a `cron` trigger's window.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Turn(ObjectId);

impl Task for Turn {
    fn run(&self, world: &mut World) {
        world.announce(Notice::LoadChanged(&self.0));
    }
}

/// What KEDA's metrics server answers for a metric of one of its autoscalers. `None` for any other autoscaler.
pub(super) fn value_of(world: &World, autoscaler: &HorizontalPodAutoscaler, metric: &str) -> Option<Quantity> {
    let Object::Other(owner) = world.store.controller_of(&autoscaler.metadata)? else { return None };
    let triggers = ScaledObjectSpec::of(&owner)?.triggers;
    let (_, trigger) = triggers.iter().enumerate().find(|(index, trigger)| trigger.metric_name(*index) == metric)?;
    // Once there is a load, a queue that it does not name is empty.
    let unnamed = load::of(world, &autoscaler.target()).map(|_| Quantity::default());
    trigger.window(world.now).map(|(replicas, _)| replicas).or(unnamed)
}

fn wake_those_of(world: &mut World, workload: &ObjectId) {
    for (key, _) in world.memory[&POLLING].iter().filter(|(_, polling)| polling.target == *workload) {
        world.agenda.wake(SyncScaledObject(key.clone()));
    }
}

fn on_change(world: &mut World, change: &Change) {
    if change.old.as_ref().and_then(Object::replicas) != change.new.as_ref().and_then(Object::replicas) {
        wake_those_of(world, &change.object().id());
    }
}

fn on_notice(world: &mut World, notice: Notice<'_>) {
    if let Notice::LoadChanged(workload) = notice {
        wake_those_of(world, workload);
    }
}

fn sync(world: &mut World, object: &Rc<Other>, spec: &ScaledObjectSpec) {
    let (meta, id) = (&object.metadata, spec.scale_target_ref.beside(&object.metadata));
    let status = object.rest.get("status").cloned().unwrap_or_default();
    let last_active = status["lastActiveTime"].text().parse().ok();
    let polling = world.memory[&POLLING].entry(meta.key());
    polling.or_insert(Polling { target: id.clone(), since: None, is_active: false, last_active }).target = id.clone();
    let Some((target, current)) = world.store.get(&id).and_then(|target| target.replicas().map(|size| (target, size)))
    else {
        return;
    };
    for trigger in spec.triggers.iter().filter(|trigger| trigger.goal().is_none()) {
        world.assume(phrase!("assumed-keda-trigger", name = &meta.key(), trigger = &trigger.r#type));
    }
    if !spec.advanced["scalingModifiers"].is_null() {
        world.assume(phrase!("assumed-keda-formula", name = &meta.key()));
    }

    let pinned =
        meta.annotations.value(keda::PAUSED_REPLICAS).and_then(|count| count.parse::<u16>().ok()).map(i32::from);
    if pinned.is_some() || meta.annotations.value(keda::PAUSED) == Some("true") {
        let autoscaler =
            ObjectId { kind: Kind::HorizontalPodAutoscaler, key: meta.sibling(&spec.autoscaler_name(meta)) };
        server::delete(world, &autoscaler, DeleteOptions::default()).ok();
        return pinned.into_iter().filter(|size| *size != current).for_each(|size| server::scale(world, &target, size));
    }
    keep_autoscaler(world, object, spec);

    let windows: Vec<_> = spec.triggers.iter().filter_map(|trigger| trigger.window(world.now)).collect();
    if let Some(due) = windows.iter().map(|(_, due)| *due).min() {
        let object = ObjectId { kind: Kind::SCALED_OBJECT, key: meta.key() };
        world.agenda.put_off(Turn(id.clone()), due, Some(Timer { due, object, what: phrase!("timer-keda-window") }));
    }
    let is_active = match load::of(world, &id) {
        _ if windows.iter().any(|(replicas, _)| !replicas.is_zero()) => true,
        // Without a trigger that could wake it again, it must not sleep.
        _ if spec.triggers.iter().all(|trigger| trigger.is_resource() || trigger.goal().is_none()) => true,
        Some(load) => {
            let mut triggers = spec.triggers.iter().enumerate().filter(|(_, trigger)| !trigger.is_resource());
            load.is_peak || triggers.any(|(index, it)| load.amount(&it.metric_name(index)) > Some(it.activation()))
        }
        None => status["conditions"].items().iter().any(|each| each["type"] == "Active" && each["status"] == "True"),
    };
    poll(world, object, spec, &target, is_active);
}

fn keep_autoscaler(world: &mut World, object: &Other, spec: &ScaledObjectSpec) {
    let meta = &object.metadata;
    let owner = json!({
        "apiVersion": object.api_version, "kind": object.kind, "name": meta.name, "uid": meta.uid,
        "controller": true, "blockOwnerDeletion": true,
    });
    let name = spec.autoscaler_name(meta);
    let wanted = server::new_object(json!({
        "apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler",
        "metadata": {"name": name, "namespace": meta.namespace, "ownerReferences": [owner]},
        "spec": spec.autoscaler(meta),
    }));
    let outcome =
        wanted.and_then(|wanted| match (world.store.autoscalers.get(&meta.sibling(&name)).cloned(), wanted) {
            (Some(old), Object::HorizontalPodAutoscaler(wanted)) => {
                world.edit(&*old, |it| {
                    (it.spec, it.metadata.owner_references) =
                        (wanted.spec.clone(), wanted.metadata.owner_references.clone());
                });
                Ok(())
            }
            (_, wanted) => server::admit(world, wanted).map(drop),
        });
    if let Err(why) = outcome {
        tell(world, object, true, "ScaledObjectCheckFailed", why.to_string());
    }
}

/// Follows `scaleExecutor.RequestScale`.
fn poll(world: &mut World, object: &Other, spec: &ScaledObjectSpec, target: &Object, is_active: bool) {
    let (key, now, current) = (object.metadata.key(), world.now, target.replicas().unwrap_or(0));
    let Some(polling) = world.memory[&POLLING].get_mut(&key) else { return };
    let since = *polling.since.get_or_insert(now);
    let interval = i64::from(spec.polling_interval.unwrap_or(30).max(1));
    let poll_from = |time: Timestamp| {
        since.plus_seconds((time.since(since).as_millis() as i64 + interval * 1000 - 1) / (interval * 1000) * interval)
    };
    if std::mem::replace(&mut polling.is_active, is_active) && !is_active {
        polling.last_active = Some(since.plus_seconds(now.since(since).as_secs() as i64 / interval * interval));
    }
    let cooled = match polling.last_active {
        Some(last) => last.plus_seconds(spec.cooldown_period.unwrap_or(300).into()),
        None => object.metadata.created().plus_seconds(spec.initial_cooldown_period.into()),
    };
    let (least, idle) = (spec.min_replica_count, spec.idle_replica_count);
    let (wanted, not_before) = match idle.or((least == 0).then_some(0)) {
        _ if is_active && (current == 0 || idle.is_some() && current < least) => (least.max(1), now),
        Some(asleep) if !is_active && current > asleep => (asleep, cooled.max(now)),
        None if !is_active && current < least => (least, now),
        _ => return,
    };
    let (task, due, id) = (SyncScaledObject(key.clone()), poll_from(not_before), target.id());
    if not_before > now {
        let what = phrase!("timer-keda-idle", name = &id.key.name, replicas = wanted);
        let timer = Timer { due, object: ObjectId { kind: Kind::SCALED_OBJECT, key }, what };
        return world.agenda.put_off(task, due, Some(timer));
    }
    if !world.has_waited(task, due) {
        return;
    }
    server::scale(world, target, wanted);
    let named = format!("{}.{} {}", spec.scale_target_ref.api_version, id.kind, id.key);
    if wanted > current {
        tell(world, object, false, "KEDAScaleTargetActivated", format!("Scaled {named} from {current} to {wanted}"));
    } else {
        world.assume(phrase!("assumed-keda-idle"));
        tell(
            world,
            object,
            false,
            "KEDAScaleTargetDeactivated",
            format!("Deactivated {named} from {current} to {wanted}"),
        );
    }
}

fn tell(world: &mut World, object: &Other, is_warning: bool, reason: &'static str, message: String) {
    let id = ObjectId { kind: Kind::SCALED_OBJECT, key: object.metadata.key() };
    SOURCE.record(world, (id, object.metadata.uid.clone()), is_warning, reason, message);
}
