//! Installing from scratch: the workloads and the disks that were made for them go, and are made again.

use std::{collections::BTreeSet, rc::Rc};

use serde_json::{Value, json};
use skewlab_api::{Key, Object, PersistentVolumeClaim, Resource, keys};
use skewlab_commands::{Run, quote, to_yaml};
use skewlab_sim::Store;

use crate::{census::Census, kubectl::in_namespace, load::workload_of};

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Install {
    /// A name that none of the scenario's files has.
    pub file: String,
    /// The workloads and their claims, as manifests.
    pub text: String,
    pub(super) removals: Vec<String>,
}

/// What is in kube-system came with the cluster. A Job or a bare pod cannot be made again from what the cluster has.
pub(super) fn takes_part(object: &Object) -> bool {
    (object.replicas().is_some() || matches!(object, Object::DaemonSet(_))) && object.meta().namespace != "kube-system"
}

impl Install {
    pub(super) fn of(run: &Run, census: &Census) -> Self {
        let store = run.cluster().store();
        let mut names =
            (1..).map(|number| if number == 1 { "install.yaml".into() } else { format!("install-{number}.yaml") });
        let taken = run.folder();
        let file: String = names.find(|name| !taken.contains_key(name)).unwrap_or_default();
        let mut removals = vec![format!("kubectl delete -f {file}")];
        let (mut claims, mut workloads, mut seen) = (Vec::new(), Vec::new(), BTreeSet::<Key>::new());
        for workload in &census.workloads {
            let Some(object) = workload.object.as_ref().filter(|object| takes_part(object)) else { continue };
            let mut made_by_set = String::new();
            for key in workload.pods.iter().flat_map(|pod| pod.claims()).filter(|key| seen.insert(key.clone())) {
                match store.claims.get(&key).filter(|claim| goes(claim, store)) {
                    Some(claim) if is_from_template(claim, object) => made_by_set += &format!(" {}", quote(&key.name)),
                    Some(claim) => claims.push(manifest(&Object::PersistentVolumeClaim(claim.clone()))),
                    None => {}
                }
            }
            if !made_by_set.is_empty() {
                let namespace = in_namespace(&workload.id.key.namespace);
                removals.push(format!("kubectl delete pvc{made_by_set}{namespace} --ignore-not-found"));
            }
            workloads.push((object.meta().created(), manifest(object)));
        }
        skewlab_api::sorting::Sort::order_by_key(&mut workloads[..], |(created, _)| *created);
        let documents = claims.iter().chain(workloads.iter().map(|(_, manifest)| manifest));
        Self { file, text: Vec::from_iter(documents.map(to_yaml)).join("---\n"), removals }
    }
}

/// A volume that somebody wrote by hand would be there for a new installation too, so its claim stays. So does one
/// that a pod which stays is using.
fn goes(claim: &Rc<PersistentVolumeClaim>, store: &Store) -> bool {
    store.volume_of(claim).is_none_or(|volume| volume.metadata.annotations.contains_key(keys::PROVISIONED_BY))
        && claim.metadata.controller().is_none_or(|owner| owner.kind != "Pod")
        && store
            .pods_using(&claim.key())
            .all(|pod| store.get(&workload_of(store, pod)).is_some_and(|it| takes_part(&it)))
}

fn is_from_template(claim: &PersistentVolumeClaim, workload: &Object) -> bool {
    let (Object::StatefulSet(set), Some((stem, _))) = (workload, claim.metadata.name.rsplit_once('-')) else {
        return false;
    };
    set.spec.volume_claim_templates.iter().any(|each| stem == format!("{}-{}", each.metadata.name, set.metadata.name))
}

/// The object without what the cluster has added to it.
fn manifest(object: &Object) -> Value {
    let (mut json, meta) = (object.to_json(), object.meta());
    let mut spec = json["spec"].take();
    if let (Object::PersistentVolumeClaim(claim), Some(spec)) = (object, spec.as_object_mut()) {
        spec.remove("volumeName");
        if !claim.class_name().is_empty() {
            spec.insert("storageClassName".into(), claim.class_name().into());
        }
    }
    let mut metadata = json!({"name": meta.name, "namespace": meta.namespace});
    if !meta.labels.is_empty() {
        metadata["labels"] = json["metadata"]["labels"].take();
    }
    json!({"apiVersion": json["apiVersion"], "kind": json["kind"], "metadata": metadata, "spec": spec})
}
