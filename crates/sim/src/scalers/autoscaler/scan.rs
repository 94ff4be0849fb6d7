//! One pass of the autoscaler's loop: it decides on a scratch copy of the cluster, and then acts.

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::{Key, Kind, Node, ObjectId, Pod, Resource, Str, Timestamp};
use skewlab_phrase::{Phrase, phrase};
use skewlab_scheduler::Trial;

use super::{
    AUTOSCALER, Autoscaler, Keep, Process, Prospect, SOURCE, Standing, Work,
    flags::Flags,
    groups::{self, Group},
    marks::{self, CANDIDATE, TO_BE_DELETED},
    removal, report, request_scan,
    scale_up::{self, Growth},
};
use crate::{
    cloud::Cloud,
    scheduling,
    world::{Timer, World},
};

pub(super) struct Scan<'a> {
    pub world: &'a World,
    pub flags: &'a Flags,
    pub groups: &'a BTreeMap<Str, Group>,
    pub now: Timestamp,
    pub process: &'a mut Process,
    pub trial: Trial<'a>,
    pub plan: Plan,
}

/// What a scan decided.
#[derive(Default)]
pub(super) struct Plan {
    pub growth: Vec<Growth>,
    /// The pods that the growth is for.
    pub helped: Vec<Rc<Pod>>,
    pub removals: Vec<removal::Order>,
    pub standings: BTreeMap<Str, Standing>,
    pub prospects: BTreeMap<Key, Prospect>,
    /// The reasons and messages of events on the status ConfigMap.
    pub warnings: Vec<(&'static str, String)>,
    /// Set if it waits for more pods to come, and does nothing else until then.
    pub paused_until: Option<Timestamp>,
    alarms: BTreeMap<ObjectId, Timer>,
}

/// Follows `StaticAutoscaler.RunOnce`.
pub(super) fn run(world: &mut World) {
    let Some(flags) = Autoscaler::of(world).flags() else { return };
    let now = world.now;
    let process = &mut world.memory[&AUTOSCALER].process;
    // Woken twice at one instant, or for an earlier run of the program.
    if now < process.scan_after(process.last_scan.unwrap_or(process.began), &flags)
        || process.scan_from(now, &flags) != now
    {
        if process.is_outdated {
            request_scan(world);
        }
        return;
    }
    // A pod's alarm marks the moment when it begins to count differently.
    process.is_outdated |= process.alarms.values().any(|timer| timer.object.kind == Kind::Pod && timer.due <= now);
    if process.last_scan.replace(now).is_none() {
        lift_stale_taints(world, &flags);
    }
    groups::give_up_on_late_nodes(world, &flags);

    let groups = Group::all(world, &flags);
    let mut process = std::mem::take(&mut world.memory[&AUTOSCALER].process);
    let trial = Trial::new(scheduling::scheduler(world), &world.store, |pod| !marks::is_expendable(pod, &flags));
    let scan = Scan { world, flags: &flags, groups: &groups, now, process: &mut process, trial, plan: Plan::default() };
    let plan = scan.decide();
    process.is_outdated = false;
    world.memory[&AUTOSCALER].process = process;
    carry_out(world, &flags, &groups, plan);
}

impl<'a> Scan<'a> {
    fn decide(mut self) -> Plan {
        let (nodes, flags) = (&self.world.store.nodes, self.flags);
        self.age_unremovable();
        let starting = || self.groups.values().flat_map(|group| &group.starting);
        let started = nodes.iter().filter(|node| !starting().any(|each| Rc::ptr_eq(each, node)));
        let is_unhealthy = groups::is_unhealthy(started, flags);
        if is_unhealthy || !(flags.acts_without_nodes || nodes.iter().any(|node| marks::is_ready(node, flags))) {
            self.plan.warnings.extend(is_unhealthy.then(|| ("ClusterUnhealthy", "Cluster is unhealthy".into())));
            self.process.unneeded.clear();
            nodes.iter().for_each(|node| self.keep(node, Keep::ClusterUnhealthy));
            let stranded = self.unschedulable().map(|pod| (pod.key(), Prospect::ClusterUnhealthy));
            self.plan.prospects.extend(stranded);
            return self.plan;
        }
        let (pods, upcoming) = self.pods_in_need();
        self.scale_up(pods, &upcoming);
        self.scale_down();
        if flags.enforces_min_size && self.plan.growth.is_empty() {
            self.grow_to_minimum(&upcoming);
        }
        self.plan
    }

    /// The first scan at or after a time.
    pub fn scan_from(&self, time: Timestamp) -> Timestamp {
        self.process.scan_from(time, self.flags)
    }

    pub fn next_scan(&self) -> Timestamp {
        self.process.scan_after(self.now, self.flags)
    }

    /// Has a scan take place once the clock reaches a time, if that is still to come. `what` is as in a [`Timer`].
    pub fn set_alarm(&mut self, object: ObjectId, time: Timestamp, what: Phrase) {
        let due = self.scan_from(time);
        if due > self.now && self.plan.alarms.get(&object).is_none_or(|earlier| due < earlier.due) {
            self.plan.alarms.insert(object.clone(), Timer { due, object, what });
        }
    }

    pub fn keep(&mut self, node: &Node, why: Keep) {
        self.plan.standings.insert(node.metadata.name.clone(), Standing::Kept { why, recheck: None });
    }

    /// A draw for a name that differs from scan to scan.
    pub fn tie_break(&self, purpose: &'static str) -> impl Fn(&str) -> u64 + use<'a> {
        let (chance, time) = (&self.world.chance, self.now.millis().to_string());
        move |name| chance.fixed(&["autoscaler", purpose, &time, name])
    }
}

/// Undoes what an earlier run of the program left half done.
///
/// Follows `StaticAutoscaler.cleanUpIfRequired`.
fn lift_stale_taints(world: &mut World, flags: &Flags) {
    for node in Group::all(world, flags).values().flat_map(|group| &group.members) {
        removal::unmark(world, node, flags);
    }
}

fn carry_out(world: &mut World, flags: &Flags, groups: &BTreeMap<Str, Group>, plan: Plan) {
    for (reason, message) in plan.warnings {
        report(world, flags, true, reason, message);
    }
    if Cloud::of(world).groups().next().is_none() && !plan.prospects.is_empty() {
        let sentence = phrase!("assumed-no-groups");
        world.assume(sentence);
    } else if plan.growth.is_empty() {
        for (key, prospect) in &plan.prospects {
            if let Some((pod, message)) = world.store.pods.get(key).cloned().zip(prospect.refusal_event()) {
                SOURCE.note(world, &*pod, "NotTriggerScaleUp", message);
            }
        }
    }
    scale_up::grow(world, flags, &plan.growth, &plan.helped);
    plan.removals.into_iter().for_each(|order| removal::begin(world, flags, order));
    if flags.soft_taints > 0 && flags.scales_down {
        update_soft_taints(world, groups);
    }

    let moment = world.moment();
    let autoscaler = &mut world.memory[&AUTOSCALER];
    autoscaler.standings.set_all(moment, plan.standings);
    autoscaler.prospects.set_all(moment, plan.prospects);
    let earlier = std::mem::replace(&mut autoscaler.process.alarms, plan.alarms);
    let alarms = &autoscaler.process.alarms;
    for id in earlier.keys().chain(alarms.keys()).filter(|id| earlier.get(id) != alarms.get(id)) {
        world.agenda.wake(Work::Alarm(id.clone()));
    }
    if let Some(due) = plan.paused_until {
        world.agenda.put_off(Work::Scan, due, None);
    }
}

/// Steers new pods away from the nodes that are unneeded.
///
/// Follows `UpdateSoftDeletionTaints`.
fn update_soft_taints(world: &mut World, groups: &BTreeMap<Str, Group>) {
    world.memory[&AUTOSCALER].process.is_tainting = true;
    let now = world.now;
    for node in groups.values().flat_map(|group| &group.members) {
        let is_unneeded = Autoscaler::of(world).process.unneeded.contains_key(&node.metadata.name);
        if is_unneeded != marks::has_taint(node, CANDIDATE) && !marks::has_taint(node, TO_BE_DELETED) {
            world.edit(&**node, |node| match is_unneeded {
                true => marks::add_taint(node, CANDIDATE, now),
                false => marks::remove_taint(node, CANDIDATE),
            });
        }
    }
    world.memory[&AUTOSCALER].process.is_tainting = false;
}
