//! What the inspector says about a pod, a node or a disk.

use skewlab_api::{
    FieldPath, Labels, Node, Object, PersistentVolume, PersistentVolumeClaim, Pod, ResourceList, VolumePhase,
};
use skewlab_sim::cloud;
use skewlab_sim::commands::{pod_status, to_yaml};
use skewlab_view::{Details, Fact, ObjectId, Place, Subject, dollars};

use crate::cloud::{autoscaler_words, is_named};
use crate::identity::{find, id_of, serves};
use crate::played::Scene;
use crate::{disks, places, why};

pub fn details(scene: &Scene, subject: &Subject) -> Option<Details> {
    let id = match subject {
        Subject::Pod(id) | Subject::Disk(id) => id.clone(),
        Subject::Node(name) => ObjectId::new("Node", "", name),
    };
    let is_disk = matches!(subject, Subject::Disk(_));
    let in_cloud =
        is_disk.then(|| scene.cloud().disks_at(scene.position).into_iter().find(|disk| is_named(disk, &id))).flatten();
    let Some(object) = find(&scene.store, &id) else {
        let facts = cloud_facts(&*in_cloud?);
        return Some(Details { id, status: "Orphaned, with no PersistentVolume".into(), facts, ..Details::default() });
    };
    let (status, healthy, facts) = match &object {
        Object::Pod(pod) => (pod_status(pod), serves(pod), pod_facts(pod)),
        Object::Node(node) => (node_status(node), node.is_ready() && !node.spec.unschedulable, node_facts(node)),
        Object::PersistentVolume(volume) => {
            let phase = volume.status.phase;
            (phase.to_string(), matches!(phase, VolumePhase::Bound | VolumePhase::Available), volume_facts(volume))
        }
        Object::PersistentVolumeClaim(claim) => {
            (claim.status.phase.to_string(), claim.is_fully_bound(), claim_facts(claim))
        }
        _ => return None,
    };
    let pod = object.downcast::<Pod>();
    let facts =
        facts.into_iter().chain(in_cloud.iter().flat_map(|disk| cloud_facts(disk))).chain([events(scene, &object)]);
    Some(Details {
        id,
        status,
        healthy,
        source: source(scene, &object),
        yaml: to_yaml(&object.to_json()),
        facts: facts.filter(|fact| !fact.values.is_empty()).collect(),
        workload: pod.map(|pod| scene.played.workloads.of_pod(pod)),
        why: pod.and_then(|pod| why::why(scene, pod)),
        autoscaler: autoscaler_words(scene, &object),
    })
}

/// Where the text has the object or, failing that, what made it.
fn source(scene: &Scene, object: &Object) -> Option<Place> {
    let run = &scene.played.run;
    let written = |object: &Object, path: FieldPath| {
        Some(places::place(&scene.played.text, &run.manifests().locate(run.cluster().origin(&object.id())?, &path)))
    };
    let maker = |pod: &Pod| find(&scene.store, &scene.played.workloads.of_pod(pod));
    written(object, "metadata.name".into()).or_else(|| match object {
        Object::Pod(pod) => written(&maker(pod)?, "metadata.name".into()),
        Object::PersistentVolume(volume) => source(scene, &disks::claim_of(scene, volume)?.clone().into()),
        Object::PersistentVolumeClaim(claim) => {
            scene.store.stateful_sets.in_namespace(&claim.metadata.namespace).find_map(|set| {
                let (stem, _ordinal) = claim.metadata.name.rsplit_once('-')?;
                let makes_it = |template: &skewlab_api::ClaimTemplate| {
                    format!("{}-{}", template.metadata.name, set.metadata.name) == stem
                };
                let path = FieldPath::from("spec.volumeClaimTemplates")
                    .index(set.spec.volume_claim_templates.iter().position(makes_it)?);
                written(&find(&scene.store, &id_of("StatefulSet", &set.metadata))?, path)
            })
        }
        _ => None,
    })
}

fn fact<T: ToString>(label: &str, values: impl IntoIterator<Item = T>) -> Fact {
    Fact {
        label: label.into(),
        values: values.into_iter().map(|value| value.to_string()).filter(|value| !value.is_empty()).collect(),
    }
}

fn labels(labels: &Labels) -> Fact {
    fact("Labels", labels.iter().map(|(key, value)| format!("{key}={value}")))
}

fn amounts(label: &str, list: &ResourceList) -> Fact {
    fact(label, [list.iter().map(|(name, amount)| format!("{name} {amount}")).collect::<Vec<_>>().join(", ")])
}

fn events(scene: &Scene, object: &Object) -> Fact {
    const LISTED: usize = 6;
    let events = scene.played.run.cluster().events().iter().rev();
    let own = events.filter(|event| event.uid == object.meta().uid && event.position <= scene.position);
    // The inspector gives the scheduler's message a place of its own.
    let others = own.filter(|event| event.reason != "FailedScheduling");
    fact("Latest events", others.take(LISTED).map(|event| format!("{}: {}", event.reason, event.message)))
}

fn pod_facts(pod: &Pod) -> Vec<Fact> {
    vec![
        fact("Node", &pod.node),
        amounts("Requests", &pod.spec.requests()),
        amounts("Limits", &pod.spec.limits()),
        fact("QoS class", [pod.spec.qos_class()]),
        fact("Priority", Some(pod.priority()).filter(|&priority| priority != 0)),
        fact("Claims", pod.claims().map(|claim| claim.name)),
        labels(&pod.metadata.labels),
    ]
}

fn node_status(node: &Node) -> String {
    let condition = if node.is_ready() { "Ready" } else { "NotReady" };
    if node.spec.unschedulable { format!("{condition},SchedulingDisabled") } else { condition.into() }
}

fn node_facts(node: &Node) -> Vec<Fact> {
    vec![
        amounts("Allocatable", &node.status.allocatable),
        fact("Taints", &node.spec.taints),
        labels(&node.metadata.labels),
    ]
}

fn volume_facts(volume: &PersistentVolume) -> Vec<Fact> {
    vec![
        fact("Zone", volume.zones()),
        fact("Claim", volume.spec.claim_ref.iter().map(|claim| claim.key())),
        fact("Size", [volume.size()]),
        fact("StorageClass", [volume.class_name()]),
        fact("Reclaim policy", [volume.spec.reclaim_policy]),
        fact("Access modes", &volume.spec.access_modes),
    ]
}

fn cloud_facts(disk: &cloud::Disk) -> Vec<Fact> {
    let price = disk.cents_per_month().map(|cents| format!(", {} a month", dollars(cents))).unwrap_or_default();
    let kind = disk.ebs_type.as_deref().unwrap_or("disk");
    vec![fact("In the cloud", [disk.id.to_string(), format!("{} GiB {kind}{price}", disk.gib)])]
}

fn claim_facts(claim: &PersistentVolumeClaim) -> Vec<Fact> {
    vec![
        fact("Size", [claim.size()]),
        fact("StorageClass", [claim.class_name()]),
        fact("Access modes", &claim.spec.access_modes),
    ]
}
