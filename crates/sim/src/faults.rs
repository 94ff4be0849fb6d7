//! The `sim` commands' effects: things that happen to a cluster and that no real command does.

use std::rc::Rc;

use skewlab_api::{Conditions, Key, Kind, Labels, Node, ObjectId, ObjectMeta, Resource, Tables, is_zone_key, keys};

use crate::{ApiError, Cluster, DeleteOptions, controllers::node_lifecycle};

/// A node's labels once it stands in another zone. What follows from the zone is copied from a node that is there.
pub fn zone_labels(labels: &Labels, zone: &str, objects: &Tables) -> Labels {
    let neighbour = objects.nodes.iter().find(|node| node.zone().is_some_and(|own| own == zone));
    let relabel = |(key, value): (&skewlab_api::Str, &skewlab_api::Str)| {
        let neighbours = || neighbour.and_then(|node| node.metadata.labels.get(key)).cloned();
        let value = match key.as_str() {
            key if is_zone_key(key) => zone.into(),
            keys::AWS_ZONE_ID => neighbours()?,
            keys::REGION | keys::BETA_REGION => neighbours().unwrap_or(value.clone()),
            _ => value.clone(),
        };
        Some((key.clone(), value))
    };
    labels.iter().filter_map(relabel).collect::<Labels>().with(keys::ZONE, zone)
}

impl Cluster {
    fn node(&self, name: &str) -> Result<Rc<Node>, ApiError> {
        let missing = || ApiError::NotFound(ObjectId { kind: Kind::Node, key: Key::global(name) });
        self.store.nodes.named(name).cloned().ok_or_else(missing)
    }

    /// Replaces the node with an empty, healthy one of the same name in another zone. Its pods go at once.
    pub fn move_node(&mut self, name: &str, zone: &str) -> Result<(), ApiError> {
        let old = self.node(name)?;
        let ObjectMeta { name, labels, annotations, .. } = old.metadata.clone();
        let labels = zone_labels(&labels, zone, &self.store);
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
        for pod in self.store.pods_on(&old.metadata.name).cloned().collect::<Vec<_>>() {
            self.disrupt(&pod, "DeletionByPodGC", "PodGC: node no longer exists", DeleteOptions::AT_ONCE);
            self.remove(&ObjectId::of(&*pod));
        }
        self.remove(&ObjectId::of(&*old));
        self.admit(new).map(drop)
    }

    /// The machine dies. The control plane notices only when its grace period has passed.
    pub fn fail_node(&mut self, name: &str) -> Result<(), ApiError> {
        let node = self.node(name)?;
        self.memory.silent_since.entry(node.metadata.uid.clone()).or_insert(self.now);
        self.edit(&*node, |node| node.down = true);
        Ok(())
    }

    /// The machine comes back, and its kubelet reports in.
    pub fn recover_node(&mut self, name: &str) -> Result<(), ApiError> {
        let node = self.node(name)?;
        self.memory.silent_since.remove(&node.metadata.uid);
        node_lifecycle::report_in(self, &node.key());
        Ok(())
    }
}
