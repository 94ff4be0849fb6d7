//! Keeps the objects that come with the cluster and its add-ons in the store, unless the input has its own.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use skewlab_api::{Kind, Object, ObjectId, PodSpec, sorting::Sort};
use skewlab_manifest::Manifests;
use skewlab_phrase::{Arg, phrase};

use super::{ASSUMED, CLOUD, Cloud, ClusterSpec, is_assumed};
use crate::{
    aws::{
        PodNetwork,
        addons::{self, CNI},
    },
    server::{self, DeleteOptions},
    world::{ApiError, Change, Memory, Notice, World},
};

/// Each object as it was last installed. What a person then does to it stands until the add-on changes.
static INSTALLED: Memory<BTreeMap<ObjectId, Value>> = Memory::new();

/// Since this version, a new cluster's gp2 is not its default class.
const FIRST_MINOR_WITHOUT_DEFAULT_CLASS: u32 = 30;

pub(super) fn sync(world: &mut World) {
    let parts = Cloud::of(world).cluster().map(|cluster| wanted(world, cluster)).unwrap_or_default();
    let mut before = std::mem::take(&mut world.memory[&INSTALLED]);
    let mut names = Vec::new();
    for part in parts {
        names.extend(part.first().and_then(|object| object["metadata"]["name"].as_str()).map(str::to_owned));
        for mut object in part {
            mark(&mut object);
            let id = server::id_of(&object);
            if before.remove(&id).as_ref() != Some(&object)
                && let Err(error) = install(world, &id, object.clone())
            {
                world.assume(phrase!("assumed-addon-refused", name = &id.key.name, error = error.to_string()));
            }
            world.memory[&INSTALLED].insert(id, object);
        }
    }
    for id in before.keys() {
        if world.store.get(id).is_some_and(|object| is_assumed(object.meta())) {
            server::delete(world, id, DeleteOptions::default()).ok();
        }
    }
    if !names.is_empty() {
        names.order();
        let said = world.assumptions().map(|it| it.phrase()).find(|it| it.id == "assumed-addons");
        said.into_iter().for_each(|earlier| world.retract(earlier));
        world.assume(phrase!("assumed-addons", names = Arg::list(names)));
    }
}

fn wanted(world: &World, cluster: &ClusterSpec) -> Vec<Vec<Value>> {
    let minor = cluster.version.split('.').nth(1).and_then(|minor| minor.parse::<u32>().ok());
    let is_old = minor.is_some_and(|minor| minor < FIRST_MINOR_WITHOUT_DEFAULT_CLASS);
    let new = addons::gp2(is_old && world.store.default_storage_class().is_none());
    // It is made once, whatever the cluster is upgraded to.
    let gp2 = world.memory[&INSTALLED].get(&server::id_of(&new)).cloned().unwrap_or(new);

    let documents = world.input.manifests.as_ref().map_or(&[][..], |manifests| &manifests.documents[..]);
    let has_real_ones =
        documents.iter().any(|it| it.kind() == "Pod" && it.namespace() == addons::NAMESPACE && it.is_dumped());
    let of_addons = cluster.addons.iter().flat_map(|(name, values)| addons::parts(name, values));
    let is_given = |object: &Value| {
        let id = server::id_of(object);
        documents.iter().any(|it| it.name() == id.key.name && it.kind() == id.kind.name())
            || world.store.get(&id).is_some_and(|object| !is_assumed(object.meta()))
    };
    let mut parts = Vec::from_iter([vec![gp2]].into_iter().chain(of_addons.filter(|_| !has_real_ones)));
    parts.retain(|part| !is_given(&part[0]));
    parts.iter_mut().for_each(|part| part.retain(|object| !is_given(object)));
    parts
}

/// Its ReplicaSets and pods inherit the mark.
fn mark(object: &mut Value) {
    object["metadata"]["annotations"][ASSUMED] = "true".into();
    if let Some(pod) = object.pointer_mut("/spec/template/metadata") {
        pod["annotations"][ASSUMED] = "true".into();
    }
}

fn install(world: &mut World, id: &ObjectId, object: Value) -> Result<Object, ApiError> {
    match world.store.get(id) {
        Some(_) => server::update(world, object),
        None => server::admit(world, server::new_object(object)?),
    }
}

fn network_of(spec: &PodSpec) -> PodNetwork {
    let container = spec.containers.iter().find(|container| container.name == CNI);
    let variables = container.and_then(|it| it.rest.get("env")?.as_array()).map_or(&[][..], Vec::as_slice);
    PodNetwork::of_environment(|name| {
        let value = variables.iter().rfind(|variable| variable["name"] == name).and_then(|it| it["value"].as_str());
        value.is_some_and(|value| value == "1" || value.eq_ignore_ascii_case("true"))
    })
}

/// The groups of the start are made before its DaemonSets, and have long known of them.
pub(super) fn foresee_cni(world: &mut World, manifests: &Manifests) {
    let given = manifests.documents.iter().rfind(|it| it.kind() == Kind::DaemonSet.name() && it.name() == CNI);
    if let Some(spec) = given.and_then(|it| PodSpec::deserialize(&it.value["spec"]["template"]["spec"]).ok()) {
        world.memory[&CLOUD].cni = network_of(&spec);
    }
}

pub(super) fn on_daemon_set(world: &mut World, change: &Change) {
    if change.object().meta().name != CNI {
        return;
    }
    let cni = change.new.as_ref().and_then(Object::pod_template).map(|it| network_of(&it.spec)).unwrap_or_default();
    if std::mem::replace(&mut world.memory[&CLOUD].cni, cni) == cni {
        return;
    }
    world.announce(Notice::AddressesChanged);
    let cloud = Cloud::of(world);
    let stale = cloud.groups().filter(|it| it.spec.has_managed_pod_limit() && it.network != cloud.pod_network());
    let names = Vec::from_iter(stale.map(|group| group.spec.name.clone()));
    if !names.is_empty() {
        world.assume(phrase!("assumed-pod-limit-stays", groups = Arg::list(&names)));
    }
}
