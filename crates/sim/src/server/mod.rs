//! The API server: create, update and delete, with admission, budgets, eviction and the drain.

pub(crate) mod admission;
pub(crate) mod budget;
mod drain;
mod eviction;
pub(crate) mod holds;

use std::rc::Rc;

use serde_json::Value;
use skewlab_api::{
    Condition, Key, Kind, Labels, Namespace, Object, ObjectId, ObjectMeta, Pod, Resource, Str, Timestamp, defaults,
    keys,
    schema::catalogue,
    validate::{self, FieldError},
};

pub use self::drain::{Answer, Departure, Drain, DrainOptions, Grace};
pub(crate) use self::{
    admission::create_from_template,
    eviction::{check_eviction, evict},
};
use crate::world::{ApiError, Assumption, World};

/// For a pod that names no `terminationGracePeriodSeconds`.
pub(crate) const DEFAULT_GRACE_SECONDS: i64 = 30;
/// Holds an object until its dependents are gone.
pub(crate) const FOREGROUND: &str = "foregroundDeletion";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Propagation {
    #[default]
    Background,
    Foreground,
    Orphan,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DeleteOptions {
    pub grace_seconds: Option<i64>,
    pub propagation: Propagation,
}

impl DeleteOptions {
    /// Does not wait for the kubelet.
    pub const AT_ONCE: Self = Self { grace_seconds: Some(0), propagation: Propagation::Background };
}

pub(crate) fn id_of(json: &Value) -> ObjectId {
    let (kind, text) = (Kind::of_json(json), |field: &str| json["metadata"][field].as_str().unwrap_or(""));
    let key = Key::new(namespace_for(&kind, text("namespace")), text("name"));
    ObjectId { kind, key }
}

fn namespace_for(kind: &Kind, written: &str) -> Str {
    let built_in = || catalogue::BUILT_IN.iter().find(|each| each.kind == kind.name()).map(|each| each.namespaced);
    match kind.is_namespaced().or_else(built_in) {
        Some(false) => Str::default(),
        _ if written.is_empty() => "default".into(),
        _ => written.into(),
    }
}

/// Applies the defaults to a valid object, and types it.
pub(crate) fn decode(json: &mut Value) -> Result<Object, ApiError> {
    defaults::apply(json);
    let mut object = Object::from_json(json).map_err(|error| ApiError::BadRequest(error.to_string()))?;
    object.meta_mut().namespace = namespace_for(&object.kind(), &object.meta().namespace);
    Ok(object)
}

fn refuse(json: &Value, faults: Vec<FieldError>) -> Result<(), ApiError> {
    if faults.is_empty() { Ok(()) } else { Err(ApiError::Invalid(id_of(json), faults)) }
}

fn set_status(json: &mut Value, status: Option<&Value>) {
    if let Some(fields) = json.as_object_mut() {
        fields.remove("status");
        fields.extend(status.map(|status| ("status".to_owned(), status.clone())));
    }
}

/// Makes an object that is ready to be [admitted](admit) of one as it was written.
pub(crate) fn new_object(mut json: Value) -> Result<Object, ApiError> {
    refuse(&json, validate::create(&json))?;
    if !matches!(Kind::of_json(&json), Kind::Node | Kind::Other(_)) {
        set_status(&mut json, None);
    }
    let mut object = decode(&mut json)?;
    let meta = object.meta_mut();
    (meta.uid, meta.creation_timestamp, meta.deletion_timestamp, meta.generation) = Default::default();
    Ok(object)
}

/// Names a new object, runs admission on it and stores it.
pub(crate) fn admit(world: &mut World, object: impl Into<Object>) -> Result<Object, ApiError> {
    let mut object = identified(world, object.into())?;
    admission::on_create(world, &mut object)?;
    world.put(object.clone());
    Ok(object)
}

/// Gives a new object its name, uid and time of creation.
pub(crate) fn identified(world: &mut World, mut object: Object) -> Result<Object, ApiError> {
    let kind = object.kind();
    let has_generation =
        kind.is_workload() || kind.is_karpenters() || matches!(kind, Kind::CronJob | Kind::PodDisruptionBudget);
    let is_taken = |world: &World, meta: &ObjectMeta| world.store.namesake(&kind, meta).is_some();
    let meta = object.meta_mut();
    assume_namespace(world, &meta.namespace);
    if meta.name.is_empty() {
        while meta.name.is_empty() || is_taken(world, meta) {
            meta.name = world.chance.name(&meta.namespace, &meta.generate_name);
        }
    } else if is_taken(world, meta) {
        return Err(ApiError::AlreadyExists(object.id()));
    }
    if meta.uid.is_empty() {
        meta.uid = world.chance.uid(kind.name(), &meta.namespace, &meta.name);
    }
    meta.creation_timestamp.get_or_insert(world.now);
    meta.generation = meta.generation.max(has_generation.into());
    Ok(object)
}

/// Replaces all of an object but its status and what only the server sets.
pub(crate) fn update(world: &mut World, mut json: Value) -> Result<Object, ApiError> {
    let id = id_of(&json);
    let old = world.store.get(&id).ok_or(ApiError::NotFound(id))?;
    let before = old.to_json();
    if !matches!(old, Object::Other(_)) {
        set_status(&mut json, before.get("status"));
    }
    refuse(&json, validate::create(&json).into_iter().filter(FieldError::is_decoding).collect())?;
    if let Object::Pod(pod) = &old {
        admission::restore_pod_defaults(&mut json, pod);
    }
    defaults::apply(&mut json);
    // The stored form spells out empty fields, such as a StatefulSet's serviceName, that defaulting drops.
    let mut defaulted = before.clone();
    defaults::apply(&mut defaulted);
    refuse(&json, validate::update(&defaulted, &json))?;
    let mut new = decode(&mut json)?;
    carry_over(&old, &mut new);
    if old.meta().generation > 0 && new.to_json()["spec"] != before["spec"] {
        new.meta_mut().generation += 1;
    }
    admission::on_update(world, &old, &mut new)?;
    store_update(world, &old, new.clone());
    Ok(new)
}

/// Replaces an object's status, and nothing else.
pub(crate) fn update_status(world: &mut World, json: Value) -> Result<Object, ApiError> {
    let id = id_of(&json);
    let old = world.store.get(&id).ok_or(ApiError::NotFound(id))?;
    let mut merged = old.to_json();
    set_status(&mut merged, json.get("status"));
    refuse(&merged, validate::create(&merged).into_iter().filter(FieldError::is_decoding).collect())?;
    let mut new = decode(&mut merged)?;
    carry_over(&old, &mut new);
    store_update(world, &old, new.clone());
    world.wake_manager(new.id());
    Ok(new)
}

fn store_update(world: &mut World, old: &Object, new: Object) {
    if is_released(&new) {
        world.remove(&new.id());
    } else if new != *old {
        world.put(new);
    }
}

/// Sets a workload's `replicas`, as its `scale` subresource does.
pub(crate) fn scale(world: &mut World, workload: &Object, replicas: i32) {
    let mut scaled = workload.clone();
    match &mut scaled {
        Object::Deployment(it) => Rc::make_mut(it).spec.replicas = replicas,
        Object::Rollout(it) => Rc::make_mut(it).spec.replicas = replicas,
        Object::ReplicaSet(it) => Rc::make_mut(it).spec.replicas = replicas,
        Object::ReplicationController(it) => Rc::make_mut(it).spec.replicas = replicas,
        Object::StatefulSet(it) => Rc::make_mut(it).spec.replicas = replicas,
        _ => return,
    }
    scaled.meta_mut().generation += 1;
    world.put(scaled);
}

/// Changes an object's metadata, and removes the object if nothing holds up its deletion any more.
pub(crate) fn edit_meta(world: &mut World, id: &ObjectId, edit: impl FnOnce(&mut ObjectMeta)) {
    let Some(old) = world.store.get(id) else { return };
    let mut new = old.clone();
    edit(new.meta_mut());
    store_update(world, &old, new);
}

pub(crate) fn delete(world: &mut World, id: &ObjectId, options: DeleteOptions) -> Result<(), ApiError> {
    let object = world.store.get(id).ok_or_else(|| ApiError::NotFound(id.clone()))?;
    if id.kind == Kind::Namespace && ["default", "kube-system", "kube-public"].contains(&id.key.name.as_str()) {
        return Err(ApiError::Forbidden(id.clone(), "this namespace may not be deleted".into()));
    }
    if id.kind == Kind::PriorityClass && id.key.name.starts_with("system-") {
        return Err(ApiError::Forbidden(id.clone(), "this is a system priority class and cannot be deleted".into()));
    }
    if options.propagation == Propagation::Orphan {
        orphan_dependents(world, object.meta());
    }
    begin_deletion(world, &object, options);
    Ok(())
}

/// Deletes an object that the caller has just read from the store.
pub(crate) fn discard<T: Resource>(world: &mut World, object: &Rc<T>) {
    begin_deletion(world, &object.clone().into_object(), DeleteOptions::default());
}

/// Follows `BeforeDelete` and `podStrategy.CheckGracefulDelete`.
pub(crate) fn begin_deletion(world: &mut World, object: &Object, options: DeleteOptions) {
    let grace = match object {
        // A negative period counts as one second.
        Object::Pod(pod) if pod.node.is_some() && !pod.is_finished() => {
            let asked =
                options.grace_seconds.or(pod.spec.termination_grace_period_seconds).unwrap_or(DEFAULT_GRACE_SECONDS);
            if asked < 0 { 1 } else { asked }
        }
        _ => 0,
    };
    let now = world.now;
    edit_meta(world, &object.id(), |meta| {
        if !meta.is_deleting() || meta.deletion_grace_period_seconds.is_some_and(|earlier| grace < earlier) {
            // A shorter period runs from the first deletion.
            let began = if meta.is_deleting() { deletion_began(meta) } else { now };
            meta.deletion_timestamp = Some(began.plus_seconds(grace).max(now));
            meta.deletion_grace_period_seconds = Some(grace);
        }
        if options.propagation == Propagation::Foreground && !meta.finalizers.iter().any(|each| each == FOREGROUND) {
            meta.finalizers.push(FOREGROUND.into());
        }
    });
}

/// The `deletionTimestamp` is the end of the grace period. This is its beginning.
pub(crate) fn deletion_began(meta: &ObjectMeta) -> Timestamp {
    let grace = meta.deletion_grace_period_seconds.unwrap_or(0).max(0).saturating_mul(1000);
    Timestamp::from_millis(meta.deletion_timestamp.unwrap_or_default().millis().saturating_sub(grace))
}

/// Deletes a pod, and leaves on it the reason why it was not the pod's own doing.
pub(crate) fn disrupt(world: &mut World, pod: &Rc<Pod>, reason: &'static str, message: &str, options: DeleteOptions) {
    if pod.is_active() {
        let (condition, now) = (Condition::new("DisruptionTarget", true).because(reason, message), world.now);
        world.edit(&**pod, |pod| pod.status_mut().conditions.set(condition, now));
    }
    begin_deletion(world, &Object::Pod(pod.clone()), options);
}

/// Takes one owner from an object.
pub(crate) fn disown(world: &mut World, id: &ObjectId, owner: &Str) {
    edit_meta(world, id, |meta| Rc::make_mut(&mut meta.owner_references).retain(|by| by.uid != *owner));
}

/// Follows `GarbageCollector.orphanDependents`.
fn orphan_dependents(world: &mut World, owner: &ObjectMeta) {
    for id in world.store.dependents(&owner.uid).map(Object::id).collect::<Vec<_>>() {
        disown(world, &id, &owner.uid);
    }
}

/// A namespace that something is put in is taken to exist.
fn assume_namespace(world: &mut World, name: &Str) {
    if !name.is_empty() && world.store.namespaces.named(name).is_none() {
        world.assume(Assumption::Namespace(name.clone()));
        add_namespace(world, name);
    }
}

pub(crate) fn add_namespace(world: &mut World, name: &Str) {
    let labels = Labels::default().with(keys::NAMESPACE_NAME, name.clone());
    let metadata = ObjectMeta { name: name.clone(), labels, ..ObjectMeta::default() };
    let mut namespace = Namespace { metadata, ..Namespace::default() };
    namespace.rest.insert("status", serde_json::json!({"phase": "Active"}));
    // Refused only if the input has it already.
    admit(world, namespace).ok();
}

/// Whether the object is being deleted, and waits for neither a finalizer nor a kubelet.
///
/// Follows `ShouldDeleteDuringUpdate`.
fn is_released(object: &Object) -> bool {
    let meta = object.meta();
    meta.is_deleting() && meta.finalizers.is_empty() && meta.deletion_grace_period_seconds.unwrap_or(0) == 0
}

/// Keeps what a client cannot change, and what the trip through JSON loses.
fn carry_over(old: &Object, new: &mut Object) {
    let (was, meta) = (old.meta(), new.meta_mut());
    (meta.uid, meta.generation, meta.creation_timestamp) = (was.uid.clone(), was.generation, was.creation_timestamp);
    (meta.deletion_timestamp, meta.deletion_grace_period_seconds) =
        (was.deletion_timestamp, was.deletion_grace_period_seconds);
    fn same_json<T: serde::Serialize>(a: &T, b: &T) -> bool {
        serde_json::to_value(a).ok() == serde_json::to_value(b).ok()
    }
    macro_rules! keep_status {
        ($($kind:ident)*) => {
            match (old, &mut *new) {
                $((Object::$kind(old), Object::$kind(new)) if same_json(&old.status, &new.status) => {
                    Rc::make_mut(new).status = old.status.clone();
                })*
                _ => {}
            }
        };
    }
    keep_status!(Pod Node Deployment Rollout HorizontalPodAutoscaler ReplicaSet ReplicationController Job CronJob PodDisruptionBudget);
    keep_status!(NodePool NodeClaim Ec2NodeClass AutoNodeClass);
    match (old, new) {
        (Object::Pod(old), Object::Pod(new)) => {
            let new = Rc::make_mut(new);
            (new.reserved_node, new.memory_use) = (old.reserved_node.clone(), old.memory_use);
        }
        (Object::Node(old), Object::Node(new)) => {
            let new = Rc::make_mut(new);
            new.down = old.down;
            if same_json(&old.spec, &new.spec) {
                new.spec = old.spec.clone();
            }
        }
        _ => {}
    }
}
