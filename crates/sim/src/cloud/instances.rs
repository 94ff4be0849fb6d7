//! One machine, in a group or alone, from its launch to its end.

use std::{rc::Rc, time::Duration};

use skewlab_api::{Key, Kind, Node, ObjectId, Str, Timestamp};
use skewlab_phrase::phrase;

use super::{
    CLOUD, Cloud, GroupStatus, MachineSpec, NodeGroup, Removal, RemovalReason, Remover, Work, attach,
    drain::{self, Cause, Draining},
    group, lifecycle, machine,
};
use crate::{
    aws::labels::GROUP_LABEL,
    controllers::node_lifecycle,
    world::{Agenda, Moment, Source, World},
};

pub(super) const AUTO_SCALING: Source<'_> = Source("auto-scaling-group");
const TIME_TO_LAUNCH: Duration = Duration::from_secs(60);
const TIME_TO_FAIL_HEALTH_CHECK: Duration = Duration::from_secs(300);

#[derive(Clone, Debug)]
pub struct Instance {
    /// The name that its Node has, or will have.
    pub node: Str,
    /// `None` for a node of the input that has no zone label.
    pub zone: Option<Str>,
    pub state: InstanceState,
    pub launched: Timestamp,
    pub(super) belonging: Belonging,
    pub(super) drain: Option<Draining>,
}

#[derive(Clone, Debug)]
pub(super) enum Belonging {
    /// With the group's revision and its version of Kubernetes, as they were at the launch.
    Member { group: Str, revision: u32, version: Str },
    /// Nothing replaces it, and only whoever launched it takes it away.
    Alone(Rc<MachineSpec>),
}

impl Belonging {
    fn to(group: &NodeGroup) -> Self {
        Self::Member { group: group.spec.name.clone(), revision: group.revision, version: group.spec.version.clone() }
    }
}

impl Instance {
    pub fn group(&self) -> Option<&Str> {
        match &self.belonging {
            Belonging::Member { group, .. } => Some(group),
            Belonging::Alone(_) => None,
        }
    }

    /// Whether it was launched from what the group launches now.
    pub(super) fn is_up_to_date(&self, group: &NodeGroup) -> bool {
        matches!(self.belonging, Belonging::Member { revision, .. } if revision == group.revision)
    }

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

pub(super) fn on_node(world: &mut World, node: &Rc<Node>, is_removed: bool) {
    let name = &node.metadata.name;
    if is_removed {
        world.memory[&CLOUD].departed.insert(name.clone(), node.clone());
    }
    let cloud = Cloud::of(world);
    if is_removed || cloud.groups().next().is_some() || cloud.instance(name).is_some() {
        world.agenda.wake(Work::Instance(name.clone()));
    }
}

/// Makes a node that is already in the store a member.
pub(super) fn adopt(world: &mut World, group: &NodeGroup, node: &Node) {
    let (name, zone) = (node.metadata.name.clone(), node.zone().cloned());
    add(world, Belonging::to(group), name, zone, InstanceState::InService, node.metadata.created());
}

pub(super) fn launch(world: &mut World, group: &NodeGroup, zone: &Str, at_once: bool) {
    let name = machine::new_name(world, &group.spec.name, zone);
    let state = if at_once { InstanceState::InService } else { InstanceState::Launching };
    add(world, Belonging::to(group), name.clone(), Some(zone.clone()), state, world.now);
    if at_once {
        machine::register(world, &Cloud::of(world).machine_of(&group.spec), zone, &name);
    } else {
        group.record(world, AUTO_SCALING, "Launching", format!("Launching {name} in {zone}"));
    }
}

/// Launches a machine that is in no group, and returns the name that its Node will have.
pub(super) fn launch_alone(world: &mut World, spec: MachineSpec, zone: &str) -> Str {
    let name = machine::new_name(world, "", zone);
    add(world, Belonging::Alone(Rc::new(spec)), name.clone(), Some(zone.into()), InstanceState::Launching, world.now);
    name
}

fn add(
    world: &mut World,
    belonging: Belonging,
    node: Str,
    zone: Option<Str>,
    state: InstanceState,
    launched: Timestamp,
) {
    world.agenda.wake(Work::Instance(node.clone()));
    let instance = Instance { node: node.clone(), zone, state, launched, belonging, drain: None };
    world.memory[&CLOUD].instances.insert(node, instance);
}

pub(super) fn edit(world: &mut World, name: &Str, edit: impl FnOnce(&mut Instance)) {
    if let Some(instance) = world.memory[&CLOUD].instances.get_mut(name) {
        edit(instance);
        wake_for(&mut world.agenda, instance);
    }
}

pub(super) fn forget(world: &mut World, name: &Str) -> Option<Instance> {
    let instance = world.memory[&CLOUD].instances.remove(name)?;
    wake_for(&mut world.agenda, &instance);
    Some(instance)
}

fn wake_for(agenda: &mut Agenda, instance: &Instance) {
    if let Some(group) = instance.group() {
        agenda.wake(Work::Scale(group.clone()));
    }
    agenda.wake(Work::Instance(instance.node.clone()));
}

pub(super) fn sync(world: &mut World, name: &Str) {
    let departed = world.memory[&CLOUD].departed.remove(name);
    let instance = Cloud::of(world).instance(name).cloned();
    let Some(node) = world.store.nodes.named(name).cloned() else {
        match (departed, instance) {
            (Some(node), instance) => {
                if instance.is_some_and(|instance| instance.group().is_some()) {
                    world.assume(phrase!("assumed-deleted-node"));
                }
                account_for(world, &node, Remover::Person, RemovalReason::NodeDeleted);
            }
            (None, Some(instance)) => finish_launch(world, &instance),
            (None, None) => {}
        }
        return;
    };
    let group = node.metadata.labels.get(GROUP_LABEL).and_then(|name| Cloud::of(world).group(name)).cloned();
    match (instance, group) {
        (None, None) => {}
        (None, Some(group)) => {
            // As when an instance is attached to an Auto Scaling group.
            adopt(world, &group, &node);
            let sizes = group.spec.sizes;
            group::edit(world, &group.spec.name, |group| {
                group.spec.sizes.desired = sizes.desired.saturating_add(1).min(sizes.max);
            });
            world.agenda.wake(Work::Scale(group.spec.name.clone()));
        }
        (Some(instance), _) if instance.group().is_none() => look_after(world, &instance, &node),
        (Some(instance), Some(group)) if instance.group() == Some(&group.spec.name) => {
            look_after(world, &instance, &node)
        }
        (Some(_), _) => drop(forget(world, name)),
    }
}

fn finish_launch(world: &mut World, instance: &Instance) {
    let name = &instance.node;
    let group = instance.group().and_then(|group| Cloud::of(world).group(group)).cloned();
    // A new group is ACTIVE as soon as its nodes have joined, so whatever waits for it goes on before their pods start.
    let is_new = |group: &Rc<NodeGroup>| group.created == instance.launched && group.status == GroupStatus::Creating;
    let time = if group.as_ref().is_some_and(is_new) { lifecycle::TIME_TO_CREATE } else { TIME_TO_LAUNCH };
    if !world.has_waited(Work::Instance(name.clone()), instance.launched + time) {
        return;
    }
    let cloud = Cloud::of(world);
    let spec = match &instance.belonging {
        Belonging::Member { .. } => group.map(|group| Rc::new(cloud.machine_of(&group.spec))),
        Belonging::Alone(spec) => Some(spec.clone()),
    };
    match spec.zip(instance.zone.as_ref()).filter(|(spec, zone)| cloud.can_launch(zone, &spec.instance_type)) {
        Some((spec, zone)) => {
            edit(world, name, |instance| instance.state = InstanceState::InService);
            machine::register(world, &spec, zone, name);
        }
        None => drop(forget(world, name)),
    }
}

fn look_after(world: &mut World, instance: &Instance, node: &Rc<Node>) {
    let name = &instance.node;
    if instance.zone.as_ref() != node.zone() || instance.state == InstanceState::Launching {
        return edit(world, name, |instance| {
            instance.zone = node.zone().cloned();
            if instance.drain.is_none() {
                instance.state = InstanceState::InService;
            }
        });
    }
    if let Some(drain) = &instance.drain {
        drain::proceed(world, instance, node, drain);
    } else if node.down && instance.group().is_some() {
        world.assume(phrase!("assumed-failed-node"));
        let since = node_lifecycle::silent_since(world, node).unwrap_or(world.now);
        let due = since + TIME_TO_FAIL_HEALTH_CHECK;
        if world.timer_has_fired(Work::Instance(name.clone()), due, &**node, phrase!("timer-health-check")) {
            terminate(world, name, Remover::AutoScalingGroup, RemovalReason::Unhealthy);
        }
    }
}

/// Ends the machine at once. Whatever pods it still has go with its Node.
pub(super) fn terminate(world: &mut World, name: &Str, by: Remover, why: RemovalReason) {
    let Some(node) = world.store.nodes.named(name).cloned() else {
        return drop(forget(world, name));
    };
    attach::on_power_off(world, &node);
    world.remove(&ObjectId::of(&*node));
    world.memory[&CLOUD].departed.remove(name);
    account_for(world, &node, by, why);
}

fn account_for(world: &mut World, node: &Node, by: Remover, why: RemovalReason) {
    let name = &node.metadata.name;
    let Moment { position, time } = world.moment();
    let instance = forget(world, name);
    let group = instance.as_ref().and_then(Instance::group).cloned();
    if instance.is_some() {
        let source = match by {
            Remover::Autoscaler => Source("cluster-autoscaler"),
            Remover::AutoScalingGroup => AUTO_SCALING,
            Remover::Person => Source("user"),
        };
        source.note(world, node, "NodeRemoved", format!("Removed by {by}: {why}"));
        world.remove(&ObjectId { kind: Kind::CsiNode, key: Key::global(name.clone()) });
    }
    world.memory[&CLOUD].removals.push(Removal { node: name.clone(), group, by, why, time, position });
}
