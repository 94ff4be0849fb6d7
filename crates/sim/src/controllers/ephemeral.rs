//! The ephemeral volume controller.

use std::rc::Rc;

use skewlab_api::{Key, ObjectMeta, PersistentVolumeClaim, Pod, Resource};

use super::refused;
use crate::{
    server,
    world::{Change, Hook, Notice, Source, Task, World},
};

pub(crate) const HOOKS: &[Hook] = &[Hook::WatchesNewPods(on_pod), Hook::Hears(on_notice)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct CreateClaims(Key);

impl Task for CreateClaims {
    fn run(&self, world: &mut World) {
        create_claims(world, &self.0);
    }
}

fn on_pod(world: &mut World, change: &Change) {
    if let (None, Some(pod)) = change.sides::<Pod>()
        && pod.spec.volumes.iter().any(|volume| volume.ephemeral.is_some())
    {
        world.agenda.wake(CreateClaims(pod.key()));
    }
}

fn on_notice(world: &mut World, notice: Notice<'_>) {
    if let Notice::ClaimChanged { pod, is_removed: true } = notice {
        world.agenda.wake(CreateClaims(pod.key()));
    }
}

/// Makes the claims of a pod's generic ephemeral volumes. The pod owns them, so they go with it.
///
/// Follows `ephemeralController.handleVolume`.
fn create_claims(world: &mut World, key: &Key) {
    let Some(pod) = world.store.pods.get(key).filter(|pod| pod.is_active()).cloned() else { return };
    for volume in &pod.spec.volumes {
        let Some((source, Key { namespace, name })) = volume.ephemeral.as_ref().zip(pod.claim_of(volume)) else {
            continue;
        };
        let template = &source.volume_claim_template;
        let owner_references = Rc::new(vec![pod.controller_reference()]);
        let metadata = ObjectMeta { name, namespace, owner_references, ..template.metadata.clone() };
        if world.store.claims.get(&metadata.key()).is_none()
            && let Err(error) = server::admit(
                world,
                PersistentVolumeClaim { metadata, spec: template.spec.clone(), ..Default::default() },
            )
        {
            Source("ephemeral_volume").warn(
                world,
                &*pod,
                "FailedBinding",
                format!("ephemeral volume {}: {error}", volume.name),
            );
            refused::retry_later(world, &*pod, CreateClaims(key.clone()));
        }
    }
}
