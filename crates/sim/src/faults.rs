//! Things that happen to a machine, and that no call to an API does.

use std::rc::Rc;

use skewlab_api::{Conditions, Key, Kind, Labels, Node, ObjectId, ObjectMeta, Resource, Tables, is_zone_key, keys};

use crate::{
    aws::labels,
    controllers::node_lifecycle,
    kubelet::node_status,
    server::{self, DeleteOptions},
    world::{ApiError, World},
};

/// A node's labels once it stands in another zone. What follows from the zone is copied from a node that is there.
pub fn zone_labels(labels: &Labels, zone: &str, objects: &Tables) -> Labels {
    let neighbour = objects.nodes.iter().find(|node| node.zone().is_some_and(|own| own == zone));
    let relabel = |(key, value): (&skewlab_api::Str, &skewlab_api::Str)| {
        let neighbours = || neighbour.and_then(|node| node.metadata.labels.get(key)).cloned();
        let value = match key.as_str() {
            key if is_zone_key(key) => zone.into(),
            labels::ZONE_ID => neighbours()?,
            keys::REGION | keys::BETA_REGION => neighbours().unwrap_or(value.clone()),
            _ => value.clone(),
        };
        Some((key.clone(), value))
    };
    labels.iter().filter_map(relabel).collect::<Labels>().with(keys::ZONE, zone)
}

fn find_node(world: &World, name: &str) -> Result<Rc<Node>, ApiError> {
    let missing = || ApiError::NotFound(ObjectId { kind: Kind::Node, key: Key::global(name) });
    world.store.nodes.named(name).cloned().ok_or_else(missing)
}

/// Replaces the node with an empty, healthy one of the same name in another zone. Its pods go at once.
pub(crate) fn move_node(world: &mut World, name: &str, zone: &str) -> Result<(), ApiError> {
    let old = find_node(world, name)?;
    let ObjectMeta { name, labels, annotations, .. } = old.metadata.clone();
    let labels = zone_labels(&labels, zone, &world.store);
    let metadata = ObjectMeta { name, labels, annotations, ..ObjectMeta::default() };
    let mut new = Node { metadata, down: false, ..Node::clone(&old) };
    new.spec.unschedulable = false;
    new.spec.taints.retain(|taint| !taint.key.starts_with("node.kubernetes.io/"));
    (new.status.conditions, new.status.images) = (Conditions::default(), Rc::default());
    let json = skewlab_api::Object::from(new.clone()).to_json();
    let faults = skewlab_api::validate::create(&json);
    if !faults.is_empty() {
        return Err(ApiError::Invalid(ObjectId::of(&new), faults));
    }
    for pod in world.store.pods_on(&old.metadata.name).cloned().collect::<Vec<_>>() {
        server::disrupt(world, &pod, "DeletionByPodGC", "PodGC: node no longer exists", DeleteOptions::AT_ONCE);
        world.remove(&ObjectId::of(&*pod));
    }
    world.remove(&ObjectId::of(&*old));
    server::admit(world, new).map(drop)
}

/// The machine dies. The control plane notices only when its grace period has passed.
pub(crate) fn fail_node(world: &mut World, name: &str) -> Result<(), ApiError> {
    let node = find_node(world, name)?;
    node_lifecycle::set_silent(world, &node, true);
    world.edit(&*node, |node| node.down = true);
    Ok(())
}

/// The machine comes back, and its kubelet reports in.
pub(crate) fn recover_node(world: &mut World, name: &str) -> Result<(), ApiError> {
    let node = find_node(world, name)?;
    node_lifecycle::set_silent(world, &node, false);
    node_status::report_in(world, &node.key());
    Ok(())
}
