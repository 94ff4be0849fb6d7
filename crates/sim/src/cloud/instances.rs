//! One machine of a group, from its launch to its end.

use std::{fmt, rc::Rc, time::Duration};

use skewlab_api::{Key, Kind, Node, ObjectId, Str, Timestamp};
use skewlab_phrase::{Phrase, phrase};

use super::{
    GROUP_LABEL, Grounds, GroupStatus, NodeGroup, Task, assume, attach,
    drain::{self, Cause, Drain},
    group, lifecycle, machine,
};
use crate::{Cluster, events::Source};

pub(super) const AUTO_SCALING: Source<'_> = Source("auto-scaling-group");
const TIME_TO_LAUNCH: Duration = Duration::from_secs(60);
const TIME_TO_FAIL_HEALTH_CHECK: Duration = Duration::from_secs(300);

#[derive(Clone, Debug)]
pub struct Instance {
    /// The name that its Node has, or will have.
    pub node: Str,
    pub group: Str,
    /// `None` for a node of the input that has no zone label.
    pub zone: Option<Str>,
    pub state: InstanceState,
    pub launched: Timestamp,
    /// The group's revision at its launch.
    pub revision: u32,
    /// The group's version of Kubernetes at its launch.
    pub(super) version: Str,
    pub(super) drain: Option<Drain>,
}

impl Instance {
    /// Whether it counts toward the desired size. A version update asks for a replacement only once it has drained.
    pub(super) fn is_counted(&self) -> bool {
        self.drain.as_ref().is_none_or(|drain| matches!(drain.cause, Cause::Upgrade { .. }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstanceState {
    /// It has no Node yet.
    Launching,
    InService,
    Draining,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remover {
    Autoscaler,
    AutoScalingGroup,
    Person,
}

impl Remover {
    pub fn phrase(self) -> Phrase {
        match self {
            Self::Autoscaler => phrase!("remover-autoscaler"),
            Self::AutoScalingGroup => phrase!("remover-group"),
            Self::Person => phrase!("remover-person"),
        }
    }
}

/// As events name it.
impl fmt::Display for Remover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Autoscaler => "the autoscaler",
            Self::AutoScalingGroup => "the Auto Scaling group",
            Self::Person => "a person",
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Removal {
    pub node: Str,
    pub group: Option<Str>,
    pub by: Remover,
    pub why: Grounds,
    pub time: Timestamp,
    /// A position of the store's log at which the node has just gone.
    pub position: usize,
}

pub(super) fn on_node(cluster: &mut Cluster, node: &Rc<Node>, is_removed: bool) {
    let name = &node.metadata.name;
    if is_removed {
        cluster.cloud.departed.insert(name.clone(), node.clone());
    }
    if is_removed || cluster.cloud.groups().next().is_some() {
        Task::Instance(name.clone()).wake(cluster);
    }
}

/// Makes a node that is already in the store a member.
pub(super) fn adopt(cluster: &mut Cluster, group: &NodeGroup, node: &Node) {
    let (name, zone) = (node.metadata.name.clone(), node.zone().cloned());
    add(cluster, group, name, zone, InstanceState::InService, node.metadata.created());
}

pub(super) fn launch(cluster: &mut Cluster, group: &NodeGroup, zone: &Str, at_once: bool) {
    let name = machine::new_name(cluster, &group.spec.name, zone);
    let state = if at_once { InstanceState::InService } else { InstanceState::Launching };
    add(cluster, group, name.clone(), Some(zone.clone()), state, cluster.now);
    if at_once {
        machine::register(cluster, group, zone, &name);
    } else {
        group.record(cluster, AUTO_SCALING, "Launching", format!("Launching {name} in {zone}"));
    }
}

fn add(
    cluster: &mut Cluster,
    group: &NodeGroup,
    node: Str,
    zone: Option<Str>,
    state: InstanceState,
    launched: Timestamp,
) {
    let (revision, version, group) = (group.revision, group.spec.version.clone(), group.spec.name.clone());
    Task::Instance(node.clone()).wake(cluster);
    cluster
        .cloud
        .instances
        .insert(node.clone(), Instance { node, group, zone, state, launched, revision, version, drain: None });
}

pub(super) fn edit(cluster: &mut Cluster, name: &Str, edit: impl FnOnce(&mut Instance)) {
    if let Some(instance) = cluster.cloud.instances.get_mut(name) {
        edit(instance);
        cluster.agenda.wake(Task::Scale(instance.group.clone()).into());
        Task::Instance(name.clone()).wake(cluster);
    }
}

pub(super) fn forget(cluster: &mut Cluster, name: &Str) -> Option<Instance> {
    let instance = cluster.cloud.instances.remove(name)?;
    Task::Scale(instance.group.clone()).wake(cluster);
    Task::Instance(name.clone()).wake(cluster);
    Some(instance)
}

pub(super) fn sync(cluster: &mut Cluster, name: &Str) {
    let departed = cluster.cloud.departed.remove(name);
    let instance = cluster.cloud.instance(name).cloned();
    let Some(node) = cluster.store.nodes.named(name).cloned() else {
        match (departed, instance) {
            (Some(node), instance) => {
                if instance.is_some() {
                    assume(cluster, phrase!("assumed-deleted-node"));
                }
                account_for(cluster, &node, Remover::Person, Grounds::NodeDeleted);
            }
            (None, Some(instance)) => finish_launch(cluster, &instance),
            (None, None) => {}
        }
        return;
    };
    let group = node.metadata.labels.get(GROUP_LABEL).and_then(|name| cluster.cloud.group(name)).cloned();
    match (instance, group) {
        (None, None) => {}
        (None, Some(group)) => {
            // As when an instance is attached to an Auto Scaling group.
            adopt(cluster, &group, &node);
            let sizes = group.spec.sizes;
            group::edit(cluster, &group.spec.name, |group| {
                group.spec.sizes.desired = sizes.desired.saturating_add(1).min(sizes.max);
            });
            Task::Scale(group.spec.name.clone()).wake(cluster);
        }
        (Some(instance), Some(group)) if instance.group == group.spec.name => look_after(cluster, &instance, &node),
        (Some(_), _) => drop(forget(cluster, name)),
    }
}

fn finish_launch(cluster: &mut Cluster, instance: &Instance) {
    let name = &instance.node;
    // A new group is ACTIVE as soon as its nodes have joined, so whatever waits for it goes on before their pods start.
    let is_new = cluster
        .cloud
        .group(&instance.group)
        .is_some_and(|group| group.created == instance.launched && group.status == GroupStatus::Creating);
    let time = if is_new { lifecycle::TIME_TO_CREATE } else { TIME_TO_LAUNCH };
    if !cluster.has_waited(Task::Instance(name.clone()).into(), instance.launched + time) {
        return;
    }
    let zone = instance.zone.as_ref().filter(|zone| !cluster.cloud.is_zone_down(zone));
    match cluster.cloud.group(&instance.group).cloned().zip(zone) {
        Some((group, zone)) => {
            edit(cluster, name, |instance| instance.state = InstanceState::InService);
            machine::register(cluster, &group, zone, name);
        }
        None => drop(forget(cluster, name)),
    }
}

fn look_after(cluster: &mut Cluster, instance: &Instance, node: &Rc<Node>) {
    let name = &instance.node;
    if instance.zone.as_ref() != node.zone() || instance.state == InstanceState::Launching {
        return edit(cluster, name, |instance| {
            instance.zone = node.zone().cloned();
            if instance.drain.is_none() {
                instance.state = InstanceState::InService;
            }
        });
    }
    if let Some(drain) = &instance.drain {
        drain::proceed(cluster, instance, node, drain);
    } else if node.down {
        assume(cluster, phrase!("assumed-failed-node"));
        let since = cluster.memory.silent_since.get(&node.metadata.uid).copied().unwrap_or(cluster.now);
        let (task, what) = (Task::Instance(name.clone()), phrase!("timer-health-check"));
        if cluster.timer_has_fired(task.into(), since + TIME_TO_FAIL_HEALTH_CHECK, &**node, what) {
            terminate(cluster, name, Remover::AutoScalingGroup, Grounds::Unhealthy);
        }
    }
}

/// Ends the machine at once. Whatever pods it still has go with its Node.
pub(super) fn terminate(cluster: &mut Cluster, name: &Str, by: Remover, why: Grounds) {
    let Some(node) = cluster.store.nodes.named(name).cloned() else {
        return drop(forget(cluster, name));
    };
    attach::on_power_off(cluster, &node);
    cluster.remove(&ObjectId::of(&*node));
    cluster.cloud.departed.remove(name);
    account_for(cluster, &node, by, why);
}

fn account_for(cluster: &mut Cluster, node: &Node, by: Remover, why: Grounds) {
    let (name, position) = (&node.metadata.name, cluster.store.log().len());
    let group = forget(cluster, name).map(|instance| instance.group);
    if group.is_some() {
        let source = match by {
            Remover::Autoscaler => Source("cluster-autoscaler"),
            Remover::AutoScalingGroup => AUTO_SCALING,
            Remover::Person => Source("user"),
        };
        source.note(cluster, node, "NodeRemoved", format!("Removed by {by}: {why}"));
        cluster.remove(&ObjectId { kind: Kind::CsiNode, key: Key::global(name.clone()) });
    }
    cluster.cloud.removals.push(Removal { node: name.clone(), group, by, why, time: cluster.now, position });
}
