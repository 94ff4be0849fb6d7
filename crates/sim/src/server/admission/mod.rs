//! What the API server adds to an object, and refuses, after validation and before it stores it.

mod limit_range;
mod pod;
pub(crate) mod quota;

use std::rc::Rc;

use skewlab_api::{Condition, Job, Node, Object, PersistentVolumeClaim, Resource, Str, Timestamp, keys};

pub(crate) use self::pod::{HOOKS, as_template, create_from_template, restore_pod_defaults};
use crate::world::{ApiError, World};

pub(crate) fn on_create(world: &mut World, object: &mut Object) -> Result<(), ApiError> {
    match object {
        Object::Pod(pod) => pod::admit(world, Rc::make_mut(pod))?,
        Object::PersistentVolumeClaim(claim) => admit_claim(world, Rc::make_mut(claim))?,
        Object::PersistentVolume(volume) => {
            protect(&mut Rc::make_mut(volume).metadata.finalizers, keys::VOLUME_PROTECTION)
        }
        Object::DaemonSet(set) => Rc::make_mut(set).metadata.annotations.insert(keys::TEMPLATE_GENERATION, "1"),
        Object::Job(job) => generate_selector(Rc::make_mut(job)),
        Object::Node(node) if world.has_room_for_node() => report_ready(Rc::make_mut(node), world.now),
        Object::PriorityClass(new) if new.global_default => {
            if let Some(other) = world.store.priority_classes.iter().find(|class| class.global_default) {
                let why = format!(
                    "PriorityClass {} is already marked as default. Only one default can exist",
                    other.metadata.name
                );
                return Err(ApiError::Forbidden(object.id(), why));
            }
        }
        Object::Other(_) => world.call_webhooks(object)?,
        _ => {}
    }
    quota::charge(world, None, object)
}

/// Follows `persistentVolumeClaimResize.Validate` and `daemonSetStrategy.PrepareForUpdate`.
pub(crate) fn on_update(world: &mut World, old: &Object, new: &mut Object) -> Result<(), ApiError> {
    if let Object::Other(_) = new {
        world.call_webhooks(new)?;
    }
    if let (Object::DaemonSet(was), Object::DaemonSet(set)) = (old, &mut *new) {
        let generation = was
            .metadata
            .annotations
            .value(keys::TEMPLATE_GENERATION)
            .and_then(|text| text.parse().ok())
            .unwrap_or(1_u32);
        let generation = generation.saturating_add((was.spec.template != set.spec.template).into());
        Rc::make_mut(set).metadata.annotations.insert(keys::TEMPLATE_GENERATION, generation.to_string());
    }
    let new = &*new;
    let (Object::PersistentVolumeClaim(was), Object::PersistentVolumeClaim(claim)) = (old, new) else { return Ok(()) };
    if claim.size() <= was.size() {
        return Ok(());
    }
    if world.store.class_of(claim).is_none_or(|class| class.allow_volume_expansion != Some(true)) {
        let why = "only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must \
                   support resize";
        return Err(ApiError::Forbidden(new.id(), why.into()));
    }
    limit_range::check_claim(&world.store, claim)?;
    quota::charge(world, Some(old), new)
}

/// A node that reports nothing is Ready.
pub(crate) fn report_ready(node: &mut Node, since: Timestamp) {
    if node.status.conditions.is_empty() {
        node.status.conditions.set(Condition::new("Ready", true), since);
    }
}

fn protect(finalizers: &mut Vec<Str>, finalizer: &'static str) {
    if !finalizers.iter().any(|each| each == finalizer) {
        finalizers.push(finalizer.into());
    }
}

/// Follows `claimDefaulterPlugin.Admit` and `storageProtectionPlugin.admitPVC`.
fn admit_claim(world: &World, claim: &mut PersistentVolumeClaim) -> Result<(), ApiError> {
    protect(&mut claim.metadata.finalizers, keys::CLAIM_PROTECTION);
    if claim.wants_default_class() {
        claim.spec.storage_class_name = world.store.default_storage_class().map(|class| class.key().name);
    }
    limit_range::check_claim(&world.store, claim)
}

/// A Job selects its pods by its own uid, unless its author takes that on.
///
/// Follows `generateSelector`.
fn generate_selector(job: &mut Job) {
    if job.spec.manual_selector == Some(true) {
        return;
    }
    let (name, uid, labels) = (&job.metadata.name, &job.metadata.uid, &mut job.spec.template.metadata.labels);
    for prefix in ["", "batch.kubernetes.io/"] {
        labels.insert(format!("{prefix}job-name"), name.clone());
        labels.insert(format!("{prefix}controller-uid"), uid.clone());
    }
    job.spec.selector =
        Some(skewlab_api::Labels::default().with("batch.kubernetes.io/controller-uid", uid.clone()).into());
    if job.metadata.labels.is_empty() {
        job.metadata.labels = labels.clone();
    }
}
