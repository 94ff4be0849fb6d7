//! One pass of the autoscaler's loop: it decides on a scratch copy of the cluster, and then acts.

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::{CPU, Key, Kind, MEMORY, Node, ObjectId, Pod, Resource, Str, Timestamp, amount_of};
use skewlab_phrase::{Phrase, phrase};
use skewlab_scheduler::Trial;

use super::{
    Keep, Memory, Prospect, SOURCE, Standing, Task,
    flags::Flags,
    groups::{self, Group},
    marks::{self, CANDIDATE, TO_BE_DELETED},
    notice, removal, report,
    scale_up::{self, Growth},
    template::capacity_of,
};
use crate::{Assumption, Cluster, Timer};

pub(super) struct Scan<'a> {
    pub cluster: &'a Cluster,
    pub flags: &'a Flags,
    pub groups: &'a BTreeMap<Str, Group>,
    pub now: Timestamp,
    pub memory: &'a mut Memory,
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

pub(super) fn run(cluster: &mut Cluster) {
    let Some(flags) = cluster.autoscaler.flags() else { return };
    let (now, memory) = (cluster.now, &mut cluster.autoscaler.memory);
    // Woken twice at one instant, or for an earlier run of the program.
    if now < memory.scan_after(memory.last_scan.unwrap_or(memory.began), &flags) || memory.scan_from(now, &flags) != now
    {
        if memory.is_outdated {
            notice(cluster);
        }
        return;
    }
    // A pod's alarm marks the moment when it begins to count differently.
    memory.is_outdated |= memory.alarms.values().any(|timer| timer.object.kind == Kind::Pod && timer.due <= now);
    if memory.last_scan.replace(now).is_none() {
        lift_stale_taints(cluster, &flags);
    }
    groups::give_up_on_late_nodes(cluster, &flags);

    let groups = Group::all(cluster, &flags);
    let mut memory = std::mem::take(&mut cluster.autoscaler.memory);
    let trial = Trial::new(&cluster.scheduler, &cluster.store, |pod| !marks::is_expendable(pod, &flags));
    let scan = Scan { cluster, flags: &flags, groups: &groups, now, memory: &mut memory, trial, plan: Plan::default() };
    let plan = scan.decide();
    memory.is_outdated = false;
    cluster.autoscaler.memory = memory;
    carry_out(cluster, &flags, &groups, plan);
}

impl<'a> Scan<'a> {
    fn decide(mut self) -> Plan {
        let (nodes, flags) = (&self.cluster.store.nodes, self.flags);
        self.age_shelves();
        let starting = || self.groups.values().flat_map(|group| &group.starting);
        let started = nodes.iter().filter(|node| !starting().any(|each| Rc::ptr_eq(each, node)));
        let is_unhealthy = groups::is_unhealthy(started, flags);
        if is_unhealthy || !(flags.acts_without_nodes || nodes.iter().any(|node| marks::is_ready(node, flags))) {
            self.plan.warnings.extend(is_unhealthy.then(|| ("ClusterUnhealthy", "Cluster is unhealthy".into())));
            self.memory.unneeded.clear();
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
        self.memory.scan_from(time, self.flags)
    }

    pub fn next_scan(&self) -> Timestamp {
        self.memory.scan_after(self.now, self.flags)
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
    pub fn luck(&self, purpose: &'static str) -> impl Fn(&str) -> u64 + use<'a> {
        let (chance, time) = (&self.cluster.chance, self.now.millis().to_string());
        move |name| chance.fixed(&["autoscaler", purpose, &time, name])
    }
}

/// A node's cores and bytes, which `--cores-total` and `--memory-total` bound.
pub(super) fn size_of(node: &Node) -> [i64; 2] {
    [CPU, MEMORY].map(|resource| amount_of(capacity_of(node), resource).value())
}

/// The cores and bytes of some nodes together.
pub(super) fn total_size<'n>(nodes: impl Iterator<Item = &'n Node>) -> [i64; 2] {
    nodes.map(size_of).fold([0; 2], |sum, size| [0, 1].map(|index| sum[index].saturating_add(size[index])))
}

/// Undoes what an earlier run of the program left half done.
fn lift_stale_taints(cluster: &mut Cluster, flags: &Flags) {
    for node in Group::all(cluster, flags).values().flat_map(|group| &group.members) {
        removal::unmark(cluster, node, flags);
    }
}

fn carry_out(cluster: &mut Cluster, flags: &Flags, groups: &BTreeMap<Str, Group>, plan: Plan) {
    for (reason, message) in plan.warnings {
        report(cluster, flags, true, reason, message);
    }
    if cluster.cloud.groups().next().is_none() && !plan.prospects.is_empty() {
        let sentence = phrase!("assumed-no-groups");
        cluster.assumptions.insert(Assumption::Outside(sentence));
    } else if plan.growth.is_empty() {
        for (key, prospect) in &plan.prospects {
            if let Some((pod, message)) = cluster.store.pods.get(key).cloned().zip(prospect.refusal_event()) {
                SOURCE.note(cluster, &*pod, "NotTriggerScaleUp", message);
            }
        }
    }
    scale_up::grow(cluster, flags, &plan.growth, &plan.helped);
    plan.removals.into_iter().for_each(|order| removal::begin(cluster, flags, order));
    if flags.soft_taints > 0 && flags.scales_down {
        update_soft_taints(cluster, groups);
    }

    let (position, now, autoscaler) = (cluster.store.log().len(), cluster.now, &mut cluster.autoscaler);
    autoscaler.standings.record(plan.standings, position, now);
    autoscaler.prospects.record(plan.prospects, position, now);
    let earlier = std::mem::replace(&mut autoscaler.memory.alarms, plan.alarms);
    let alarms = &autoscaler.memory.alarms;
    for id in earlier.keys().chain(alarms.keys()).filter(|id| earlier.get(id) != alarms.get(id)) {
        cluster.agenda.wake(Task::Alarm(id.clone()).into());
    }
    if let Some(due) = plan.paused_until {
        cluster.agenda.put_off(Task::Scan.into(), due, None);
    }
}

/// Steers new pods away from the nodes that are unneeded.
fn update_soft_taints(cluster: &mut Cluster, groups: &BTreeMap<Str, Group>) {
    cluster.autoscaler.memory.is_tainting = true;
    for node in groups.values().flat_map(|group| &group.members) {
        let (is_unneeded, now) = (cluster.autoscaler.memory.unneeded.contains_key(&node.metadata.name), cluster.now);
        if is_unneeded != marks::has_taint(node, CANDIDATE) && !marks::has_taint(node, TO_BE_DELETED) {
            cluster.edit(&**node, |node| match is_unneeded {
                true => marks::add_taint(node, CANDIDATE, now),
                false => marks::remove_taint(node, CANDIDATE),
            });
        }
    }
    cluster.autoscaler.memory.is_tainting = false;
}
