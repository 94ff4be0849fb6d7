//! The API server: create, update, delete and evict.

use std::rc::Rc;

use serde_json::Value;
use skewlab_api::{
    Condition, Key, Kind, Object, ObjectId, ObjectMeta, Pod, PodPhase, Resource, Str, UnhealthyPodEviction, defaults,
    schema::catalogue,
    validate::{self, FieldError},
};

use crate::{
    ApiError, Cluster, admission,
    controllers::{budget, garbage},
};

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

fn id_of(json: &Value) -> ObjectId {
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

impl Cluster {
    /// Takes the object as it was written.
    pub fn create(&mut self, mut json: Value) -> Result<Object, ApiError> {
        refuse(&json, validate::create(&json))?;
        if !matches!(Kind::of_json(&json), Kind::Node | Kind::Other(_)) {
            set_status(&mut json, None);
        }
        let mut object = decode(&mut json)?;
        if object.kind().is_workload() {
            // Clients create workloads one by one, so the pods of an earlier one are placed first.
            self.work();
        }
        let meta = object.meta_mut();
        (meta.uid, meta.creation_timestamp, meta.deletion_timestamp, meta.generation) = Default::default();
        self.admit(object)
    }

    /// Names a new object, runs admission on it and stores it.
    pub(crate) fn admit(&mut self, object: impl Into<Object>) -> Result<Object, ApiError> {
        let mut object = self.identified(object.into())?;
        admission::on_create(self, &mut object)?;
        self.put(object.clone());
        Ok(object)
    }

    /// Gives a new object its name, uid and time of creation.
    pub(crate) fn identified(&mut self, mut object: Object) -> Result<Object, ApiError> {
        let kind = object.kind();
        let has_generation = kind.is_workload() || matches!(kind, Kind::CronJob | Kind::PodDisruptionBudget);
        let is_taken = |cluster: &Self, meta: &ObjectMeta| {
            cluster.store.get(&ObjectId { kind: kind.clone(), key: meta.key() }).is_some()
        };
        let meta = object.meta_mut();
        self.assume_namespace(&meta.namespace);
        if meta.name.is_empty() {
            while meta.name.is_empty() || is_taken(self, meta) {
                meta.name = self.chance.name(&meta.namespace, &meta.generate_name);
            }
        } else if is_taken(self, meta) {
            return Err(ApiError::AlreadyExists(object.id()));
        }
        if meta.uid.is_empty() {
            meta.uid = self.chance.uid(kind.name(), &meta.namespace, &meta.name);
        }
        meta.creation_timestamp.get_or_insert(self.now);
        meta.generation = meta.generation.max(has_generation.into());
        Ok(object)
    }

    /// Replaces all of an object but its status and what only the server sets.
    pub fn update(&mut self, mut json: Value) -> Result<Object, ApiError> {
        let id = id_of(&json);
        let old = self.store.get(&id).ok_or(ApiError::NotFound(id))?;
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
        admission::on_update(self, &old, &mut new)?;
        self.store_update(&old, new.clone());
        Ok(new)
    }

    /// Replaces an object's status, and nothing else.
    pub fn update_status(&mut self, json: Value) -> Result<Object, ApiError> {
        let id = id_of(&json);
        let old = self.store.get(&id).ok_or(ApiError::NotFound(id))?;
        let mut merged = old.to_json();
        set_status(&mut merged, json.get("status"));
        refuse(&merged, validate::create(&merged).into_iter().filter(FieldError::is_decoding).collect())?;
        let mut new = decode(&mut merged)?;
        carry_over(&old, &mut new);
        self.store_update(&old, new.clone());
        self.wake_own_controller(new.id());
        Ok(new)
    }

    fn store_update(&mut self, old: &Object, new: Object) {
        if is_released(&new) {
            self.remove(&new.id());
        } else if new != *old {
            self.put(new);
        }
    }

    /// Changes an object's metadata, and removes the object if nothing holds up its deletion any more.
    pub(crate) fn edit_meta(&mut self, id: &ObjectId, edit: impl FnOnce(&mut ObjectMeta)) {
        let Some(old) = self.store.get(id) else { return };
        let mut new = old.clone();
        edit(new.meta_mut());
        self.store_update(&old, new);
    }

    pub fn delete(&mut self, id: &ObjectId, options: DeleteOptions) -> Result<(), ApiError> {
        let object = self.store.get(id).ok_or_else(|| ApiError::NotFound(id.clone()))?;
        if id.kind == Kind::Namespace && ["default", "kube-system", "kube-public"].contains(&id.key.name.as_str()) {
            return Err(ApiError::Forbidden(id.clone(), "this namespace may not be deleted".into()));
        }
        if id.kind == Kind::PriorityClass && id.key.name.starts_with("system-") {
            return Err(ApiError::Forbidden(
                id.clone(),
                "this is a system priority class and cannot be deleted".into(),
            ));
        }
        if options.propagation == Propagation::Orphan {
            garbage::orphan_dependents(self, object.meta());
        }
        self.begin_deletion(&object, options);
        Ok(())
    }

    /// Deletes an object that the caller has just read from the store.
    pub(crate) fn discard<T: Resource>(&mut self, object: &Rc<T>) {
        self.begin_deletion(&object.clone().into_object(), DeleteOptions::default());
    }

    pub(crate) fn begin_deletion(&mut self, object: &Object, options: DeleteOptions) {
        let grace = match object {
            // A negative period counts as one second.
            Object::Pod(pod) if pod.node.is_some() && !pod.is_finished() => {
                let asked = options.grace_seconds.or(pod.spec.termination_grace_period_seconds).unwrap_or(30);
                if asked < 0 { 1 } else { asked }
            }
            _ => 0,
        };
        let now = self.now;
        self.edit_meta(&object.id(), |meta| {
            if !meta.is_deleting() || meta.deletion_grace_period_seconds.is_some_and(|earlier| grace < earlier) {
                meta.deletion_timestamp = Some(now.plus_seconds(grace));
                meta.deletion_grace_period_seconds = Some(grace);
            }
            if options.propagation == Propagation::Foreground
                && !meta.finalizers.iter().any(|each| each == garbage::FOREGROUND)
            {
                meta.finalizers.push(garbage::FOREGROUND.into());
            }
        });
    }

    /// Deletes a pod, and leaves on it the reason why it was not the pod's own doing.
    pub(crate) fn disrupt(&mut self, pod: &Rc<Pod>, reason: &'static str, message: &str, options: DeleteOptions) {
        if pod.is_active() {
            let (condition, now) = (Condition::new("DisruptionTarget", true).because(reason, message), self.now);
            self.edit(&**pod, |pod| pod.status_mut().conditions.set(condition, now));
        }
        self.begin_deletion(&Object::Pod(pod.clone()), options);
    }

    /// The eviction API: deletes a pod unless a budget forbids it.
    pub fn evict(&mut self, key: &Key, grace_seconds: Option<i64>) -> Result<(), ApiError> {
        let missing = || ApiError::NotFound(ObjectId { kind: Kind::Pod, key: key.clone() });
        let pod = self.store.pods.get(key).ok_or_else(missing)?.clone();
        let is_protected = pod.is_active() && pod.status.phase != PodPhase::Pending;
        let covering = if is_protected { self.memory.budgets.covering(&pod) } else { Vec::new() };
        match &Vec::from_iter(covering.iter().filter_map(|budget| self.store.budgets.get(budget)))[..] {
            [] => {}
            [only] => {
                let status = budget::count(self, only).unwrap_or_default();
                let spares_unhealthy = only.spec.unhealthy_pod_eviction_policy
                    == Some(UnhealthyPodEviction::AlwaysAllow)
                    || (status.desired_healthy > 0 && status.current_healthy >= status.desired_healthy);
                if status.disruptions_allowed == 0 && (pod.is_ready() || !spares_unhealthy) {
                    let message = "Cannot evict pod as it would violate the pod's disruption budget.";
                    return Err(ApiError::TooManyRequests(message.into()));
                }
            }
            _ => {
                let message =
                    "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.";
                return Err(ApiError::Internal(message.into()));
            }
        }
        let options = DeleteOptions { grace_seconds, ..DeleteOptions::default() };
        self.disrupt(&pod, "EvictionByEvictionAPI", "Eviction API: evicting", options);
        Ok(())
    }
}

/// Whether the object is being deleted, and waits for neither a finalizer nor a kubelet.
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
    keep_status!(Pod Node Deployment ReplicaSet ReplicationController Job PodDisruptionBudget);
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
