//! The claims that a StatefulSet makes for each of its pods.

use std::rc::Rc;

use skewlab_api::{
    ClaimRetention, ClaimSource, ClaimTemplate, ObjectId, ObjectMeta, PersistentVolumeClaim, Pod, PodSpec, Resource,
    StatefulSet, Str, Volume, format_str,
};

use super::SOURCE;
use crate::{server, world::World};

fn claim_name(template: &ClaimTemplate, pod: &str) -> Str {
    format_str!("{}-{pod}", template.metadata.name)
}

/// Gives a pod its claims, in place of any volumes of the same names.
///
/// Follows `updateStorage`.
pub(super) fn mount(set: &StatefulSet, pod: &str, spec: &mut PodSpec) {
    let templates = &set.spec.volume_claim_templates;
    spec.volumes.retain(|volume| templates.iter().all(|each| each.metadata.name != volume.name));
    let volume = |each: &ClaimTemplate| Volume {
        name: each.metadata.name.clone(),
        persistent_volume_claim: Some(ClaimSource { claim_name: claim_name(each, pod), read_only: false }),
        ..Volume::default()
    };
    spec.volumes.splice(..0, templates.iter().map(volume));
}

/// Follows `StatefulPodControl.createPersistentVolumeClaims`.
pub(super) fn create(world: &mut World, set: &StatefulSet, pod: &str) -> Result<(), String> {
    for template in &set.spec.volume_claim_templates {
        let name = claim_name(template, pod);
        match world.store.claims.get(&set.metadata.sibling(&name)) {
            Some(claim) if claim.metadata.is_deleting() => return Err(format!("pvc {name} is being deleted")),
            Some(_) => continue,
            None => {}
        }
        let labels = template.metadata.labels.iter().chain(set.spec.selector.match_labels.iter());
        let metadata = ObjectMeta {
            name: name.clone(),
            namespace: set.metadata.namespace.clone(),
            labels: labels.map(|(key, value)| (key.clone(), value.clone())).collect(),
            annotations: template.metadata.annotations.clone(),
            ..ObjectMeta::default()
        };
        let what = format!("create Claim {name}");
        let whose = format!("Pod {pod} in StatefulSet {}", set.metadata.name);
        if let Err(error) =
            server::admit(world, PersistentVolumeClaim { metadata, spec: template.spec.clone(), ..Default::default() })
        {
            SOURCE.warn(world, set, "FailedCreate", format!("{what} for {whose} failed error: {error}"));
            return Err(format!("failed to create PVC {name}: {error}"));
        }
        SOURCE.note(world, set, "SuccessfulCreate", format!("{what} {whose} success"));
    }
    Ok(())
}

/// Retention works through ownership: a claim that is to go with the set, or with a pod that is scaled away, is
/// owned by it, and the garbage collector does the rest.
///
/// Follows `updateClaimOwnerRefForSetAndPod`.
pub(super) fn apply_retention(world: &mut World, set: &StatefulSet, pod: &Pod, condemned: bool) {
    let policy = &set.spec.claim_retention;
    let owner = if condemned && policy.when_scaled == ClaimRetention::Delete {
        Some(pod.controller_reference())
    } else {
        (policy.when_deleted == ClaimRetention::Delete).then(|| set.controller_reference())
    };
    for template in &set.spec.volume_claim_templates {
        let Some(claim) = world.store.claims.get(&set.metadata.sibling(&claim_name(template, &pod.metadata.name)))
        else {
            continue;
        };
        let mut owners = Vec::clone(&claim.metadata.owner_references);
        owners.retain(|by| by.uid != set.metadata.uid && by.uid != pod.metadata.uid);
        owners.extend(owner.clone());
        if owners != *claim.metadata.owner_references {
            server::edit_meta(world, &ObjectId::of(&**claim), |meta| meta.owner_references = Rc::new(owners));
        }
    }
}
