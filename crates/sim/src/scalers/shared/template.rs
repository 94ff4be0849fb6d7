//! A node that is not there yet, with the pods that it would come with.

use std::rc::Rc;

use skewlab_api::{DaemonSet, Node, ObjectMeta, Pod, Resource, ResourceList, Str, keys};
use skewlab_scheduler::Trial;

use super::size::capacity_of;
use crate::{aws::labels, world::Store};

#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub node: Node,
    /// The DaemonSet and mirror pods that every such node has.
    pub pods: Vec<Rc<Pod>>,
    /// The member that it is a copy of; `None` if it is the cloud's description.
    pub model: Option<Str>,
}

impl Template {
    /// Adds a pod of each DaemonSet that would run there and has none yet.
    ///
    /// Follows `podsExpectedOnFreshNode`.
    pub fn add_daemons(&mut self, store: &Store) {
        let is_there = |set: &DaemonSet| {
            self.pods.iter().any(|pod| pod.metadata.controller().is_some_and(|by| by.uid == set.metadata.uid))
        };
        let sets = store.daemon_sets.iter().filter(|set| !is_there(set));
        let added: Vec<_> = sets.filter_map(|set| daemon_on(set, &self.node)).map(Rc::new).collect();
        self.pods.extend(added);
    }

    pub fn capacity(&self) -> &ResourceList {
        capacity_of(&self.node)
    }

    /// The same, as it would be in another zone.
    pub fn moved_to(&self, zone: &Str) -> Self {
        let mut moved = self.clone();
        for key in labels::ZONES {
            moved.node.metadata.labels.insert(key, zone.clone());
        }
        moved
    }

    pub fn add_to(&self, trial: &mut Trial, name: &Str) {
        let mut node = self.node.clone();
        node.metadata.name = name.clone();
        node.metadata.labels.insert(keys::HOSTNAME, name.clone());
        trial.add_node(node);
        self.pods.iter().for_each(|pod| trial.place(pod, name));
    }
}

/// Made straight from the template, as the autoscaler does: no defaults and no admission.
fn daemon_on(set: &DaemonSet, node: &Node) -> Option<Pod> {
    let template = &set.spec.template;
    let mut obstacles = node.spec.taints.iter().filter(|taint| taint.forbids_scheduling());
    let runs = template.spec.selects_node(&node.metadata)
        && template.spec.node_name.is_empty()
        && obstacles.all(|taint| taint.is_tolerated_by(&template.spec.tolerations));
    let metadata = ObjectMeta {
        name: set.metadata.name.clone(),
        namespace: set.metadata.namespace.clone(),
        owner_references: Rc::new(vec![set.controller_reference()]),
        ..template.metadata.clone()
    };
    runs.then(|| Pod { metadata, spec: template.spec.clone(), ..Pod::default() })
}
