//! DaemonSets: a pod for each node that the template selects and tolerates.

mod post;
mod roster;

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::{
    Count, DaemonSet, DaemonSetStatus, Key, Kind, NodeSelector, NodeSelectorTerm, Pod, PodSpec, Requirement, Resource,
    Str, StrategyType, TaintEffect, Timestamp, Toleration, collections::PagedMap, keys, sorting::Sort,
};

use self::roster::Roster;
use super::{pods, revisions};
use crate::{
    server,
    world::{Change, Hook, Memory, Notice, Source, Task, World},
};

const SOURCE: Source<'_> = Source("daemonset-controller");
/// The first failed pod is replaced at once. The wait is then a second, and doubles up to this.
const LONGEST_BACKOFF_SECONDS: i64 = 900;

static ROSTERS: Memory<PagedMap<Key, Option<Rc<Roster>>>> = Memory::new();
/// By the set's uid and the node: how often a pod failed there, and when it was last replaced.
static FAILURES: Memory<BTreeMap<(Str, Str), (u32, Timestamp)>> = Memory::new();

pub(crate) const HOOKS: &[Hook] = &[
    Hook::Manages(Kind::DaemonSet, |agenda, key| agenda.ticket(SyncDaemonSet(key))),
    Hook::Watches(Kind::Node, on_node),
    Hook::Hears(on_notice),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct SyncDaemonSet(Key);

impl Task for SyncDaemonSet {
    fn run(&self, world: &mut World) {
        sync(world, &self.0);
    }
}

fn on_node(world: &mut World, _: &Change) {
    for set in world.store.daemon_sets.iter() {
        world.agenda.wake(SyncDaemonSet(set.key()));
    }
}

fn on_notice(world: &mut World, notice: Notice<'_>) {
    pods::wake_adopters::<Pod, DaemonSet, _>(
        world,
        notice,
        |set, labels| set.spec.selector.matches(labels),
        SyncDaemonSet,
    );
}

/// The tolerations that let a daemon stay on a node in trouble, and start on a cordoned one.
///
/// Follows `AddOrUpdateDaemonPodTolerations`.
fn add_tolerations(spec: &mut PodSpec) {
    use TaintEffect::{NoExecute, NoSchedule};
    let always = [
        (keys::TAINT_NOT_READY, NoExecute),
        (keys::TAINT_UNREACHABLE, NoExecute),
        (keys::TAINT_DISK_PRESSURE, NoSchedule),
        (keys::TAINT_MEMORY_PRESSURE, NoSchedule),
        (keys::TAINT_PID_PRESSURE, NoSchedule),
        (keys::TAINT_UNSCHEDULABLE, NoSchedule),
    ];
    for (key, effect) in
        always.into_iter().chain(spec.host_network.then_some((keys::TAINT_NETWORK_UNAVAILABLE, NoSchedule)))
    {
        let added = Toleration::of(key, effect);
        match spec.tolerations.iter_mut().find(|own| Toleration { toleration_seconds: None, ..(*own).clone() } == added)
        {
            Some(own) => *own = added,
            None => spec.tolerations.push(added),
        }
    }
}

/// A daemon pod goes through the scheduler, with its required node affinity replaced by its node's name.
///
/// Follows `ReplaceDaemonSetPodNodeNameNodeAffinity`.
pub(super) fn pin(spec: &mut PodSpec, node: &Str) {
    let term = NodeSelectorTerm {
        match_fields: vec![Requirement::one_of("metadata.name", [node.clone()])],
        ..Default::default()
    };
    let affinity = Rc::make_mut(spec.affinity.get_or_insert_default());
    affinity.node_affinity.get_or_insert_default().required = Some(NodeSelector { node_selector_terms: vec![term] });
}

struct Sync<'a> {
    set: &'a DaemonSet,
    roster: &'a Roster,
}

/// Follows `DaemonSetsController.syncDaemonSet`.
fn sync(world: &mut World, key: &Key) {
    let known = world.memory[&ROSTERS].entry(key).take().map(Rc::unwrap_or_clone);
    let Some(set) = world.store.daemon_sets.get(key).filter(|set| !set.metadata.is_deleting()).cloned() else {
        return;
    };
    let roster = Roster::up_to_date(known, world, &set);
    let sync = Sync { set: &set, roster: &roster };
    let changes = world.store.log().len();
    sync.staff(world);
    // Any change wakes this again, with a fresh picture.
    if world.store.log().len() == changes && set.spec.update_strategy.r#type == StrategyType::RollingUpdate {
        sync.roll(world);
    }
    if world.store.log().len() == changes {
        sync.report(world);
    }
    *world.memory[&ROSTERS].entry(key) = Some(Rc::new(roster));
}

impl Sync<'_> {
    fn surge(&self) -> i32 {
        let strategy = &self.set.spec.update_strategy;
        if strategy.r#type != StrategyType::RollingUpdate {
            return 0;
        }
        strategy.max_surge().map_or(0, |surge| surge.of_rounded_up(self.roster.tally.desired.max(1)))
    }

    /// Gives each node its one pod, or during a surge one of each revision.
    ///
    /// Follows `DaemonSetsController.podsShouldBeOnNode`.
    fn staff(&self, world: &mut World) {
        let (surges, rules, mut vacant) = (self.surge() > 0, &self.roster.rules, Vec::new());
        for (node, post) in self.roster.unsettled() {
            let kept = match post.old_and_new(rules) {
                _ if !post.may_stay => [None, None],
                (Some(old), Some(new)) if surges && old.is_ready() && !rules.is_available(new) => {
                    [Some(old), Some(new)]
                }
                (Some(_), Some(new)) if surges => [Some(new), None],
                _ => [post.pods.iter().find(|pod| pod.is_active()), None],
            };
            for pod in post.pods.iter().filter(|pod| !kept.iter().flatten().any(|kept| Rc::ptr_eq(kept, pod))) {
                if !(pod.is_finished() && post.may_stay) || self.may_replace_failed(world, node) {
                    pods::delete(world, SOURCE, self.set, pod);
                }
            }
            let is_vacant =
                if surges { post.pods.iter().all(|pod| pod.metadata.is_deleting()) } else { post.pods.is_empty() };
            vacant.extend((post.should_start && is_vacant).then_some(node));
        }
        // Chance decides which nodes get the pods that a quota has room for.
        vacant.order_by_key(|node| self.roster.tie_break(world, node));
        _ = vacant.into_iter().all(|node| self.create(world, node));
    }

    /// A pod that keeps failing on a node is replaced ever more slowly.
    fn may_replace_failed(&self, world: &mut World, node: &Str) -> bool {
        let place = (self.set.metadata.uid.clone(), node.clone());
        let (failures, last) = world.memory[&FAILURES].get(&place).copied().unwrap_or_default();
        let due = last.plus_seconds((1_i64 << failures.min(20) >> 1).min(LONGEST_BACKOFF_SECONDS));
        let may = world.has_waited(SyncDaemonSet(self.set.key()), due);
        if may {
            world.memory[&FAILURES].insert(place, (failures + 1, world.now));
        }
        may
    }

    /// Replaces every outdated pod that is not available anyway, and as many others as the strategy allows.
    ///
    /// Follows `DaemonSetsController.rollingUpdate`.
    fn roll(&self, world: &mut World) {
        let (surge, tally) = (self.surge(), &self.roster.tally);
        let most_unavailable =
            self.set.spec.update_strategy.max_unavailable().map_or(1, |most| most.of_rounded_up(tally.desired));
        let allowance = if surge > 0 { surge - tally.surging } else { most_unavailable.max(1) - tally.unserved };
        for (node, post) in self.roster.outdated(allowance.max(0) as usize) {
            match post.old_and_new(&self.roster.rules) {
                (Some(old), _) if surge == 0 => pods::delete(world, SOURCE, self.set, old),
                _ if post.should_start && !self.create(world, node) => return,
                _ => {}
            }
        }
    }

    fn create(&self, world: &mut World, node: &Str) -> bool {
        let template = &self.set.spec.template;
        let mut pod = pods::blank(self.set, template);
        pod.metadata.labels.insert(keys::CONTROLLER_REVISION_HASH, self.roster.rules.hash.clone());
        pod.metadata.labels.insert(
            "pod-template-generation",
            self.set.metadata.annotations.value(keys::TEMPLATE_GENERATION).unwrap_or("1"),
        );
        world.has_room_for(1) && {
            let outcome = server::create_from_template(world, pod, template, add_tolerations, |pod| {
                pin(Rc::make_mut(&mut pod.spec), node)
            });
            pods::report_creation(world, SOURCE, self.set, || SyncDaemonSet(self.set.key()), outcome).is_ok()
        }
    }

    /// Follows `DaemonSetsController.updateDaemonSetStatus`.
    fn report(&self, world: &mut World) {
        let (set, tally) = (self.set, &self.roster.tally);
        // A node whose pod waits out `minReadySeconds` is unsettled, so this sets the timer.
        let waiting = Vec::from_iter(self.roster.unsettled().flat_map(|(_, post)| &post.pods));
        pods::count_available(world, set, SyncDaemonSet(set.key()), waiting.into_iter(), set.spec.min_ready_seconds);
        let status = DaemonSetStatus {
            observed_generation: set.metadata.generation,
            desired_number_scheduled: tally.desired,
            current_number_scheduled: tally.staffed,
            number_misscheduled: tally.misplaced,
            number_ready: tally.ready,
            number_available: tally.available as Count,
            number_unavailable: (tally.desired - tally.available) as Count,
            updated_number_scheduled: tally.updated as Count,
        };
        if tally.updated == tally.desired || set.status.observed_generation != set.metadata.generation {
            revisions::trim(world, &set.metadata, &[&self.roster.revision], set.spec.revision_history_limit);
        }
        world.edit(set, |set| set.status = status);
    }
}
