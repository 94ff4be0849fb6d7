//! The budget of changes that each step has, which stops a cluster that never settles and says what is going round.

use std::collections::{BTreeMap, BTreeSet};

use skewlab_api::{Object, Pod, Resource, Str, format_str};

use crate::{
    cloud::group_of,
    controllers::cron_job::pace,
    scalers::karpenter::Disruptions,
    scheduling,
    world::{Change, World},
};

/// A step may make this many changes, and [`CHANGES_PER_OBJECT`] more for each pod, claim and node. A rollout takes
/// about twenty per pod.
const CHANGES_PER_STEP: usize = 20_000;
const CHANGES_PER_OBJECT: usize = 100;
/// A large cluster's budget takes long to spend. So a step also ends once it has made this many pods of one workload,
/// or nodes of one group, and [`BIRTHS_PER_MEMBER`] more for each that there can have been at one time.
const BIRTHS: usize = 200;
const BIRTHS_PER_MEMBER: usize = 20;
const NAMES_SHOWN: usize = 20;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StepBudget {
    /// The log's position and the cluster's size when the step began.
    position: usize,
    size: usize,
    /// The [`scheduled_turnover`] by then.
    scheduled_pods: usize,
    /// How many changes it had made when its births were last counted.
    reviewed_at: usize,
}

impl StepBudget {
    pub fn new(world: &World) -> Self {
        Self {
            position: world.store.log().len(),
            size: size_of(world),
            scheduled_pods: scheduled_turnover(world),
            reviewed_at: 0,
        }
    }

    pub fn halt_if_looping(&mut self, world: &mut World) {
        let StepBudget { position, size, scheduled_pods, reviewed_at } = *self;
        let spent = world.store.log().len() - position;
        if spent <= CHANGES_PER_STEP / 4 + 5 * size.max(size_of(world)) {
            return;
        }
        let scheduled_pods = scheduled_turnover(world) - scheduled_pods;
        let size = size.max(size_of(world)) + scheduled_pods;
        let budget = CHANGES_PER_STEP + CHANGES_PER_OBJECT * size;
        // Counting reads the whole step, so it waits for twice as many changes each time, and for more than a start makes.
        if spent <= budget.min((2 * reviewed_at).max(CHANGES_PER_STEP / 4 + 5 * size)) {
            return;
        }
        self.reviewed_at = spent;
        let looping = looping_families(world, &world.store.log()[position..], scheduled_pods);
        if !looping.is_empty() {
            let limit = format!("{BIRTHS} replacements, and {BIRTHS_PER_MEMBER} for each replica or node,");
            world.halt(describe_loop(world, &limit, looping));
        } else if spent > budget {
            world.halt(describe_loop(world, &format!("{budget} events"), looping));
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Family {
    Pods(Str),
    Nodes(Str),
}

#[derive(Default)]
struct Turnover {
    births: usize,
    /// Members gained since the step began, now and at the most.
    gain: isize,
    greatest_gain: isize,
    members: usize,
}

/// Such as `shop/web-5d9c-*`.
fn family_name(pod: &Pod) -> Str {
    match pod.metadata.generate_name.as_str() {
        "" => format_str!("{}", pod.key()),
        prefix => format_str!("{}/{prefix}*", pod.metadata.namespace),
    }
}

fn family_of(object: &Object) -> Option<Family> {
    match object {
        Object::Pod(pod) => Some(Family::Pods(family_name(pod))),
        Object::Node(node) => group_of(node).cloned().map(Family::Nodes),
        _ => None,
    }
}

/// The pods that the clock alone has brought or taken: those of CronJobs, and those of nodes that expired.
fn scheduled_turnover(world: &World) -> usize {
    pace::pods_asked_for(world) + Disruptions::of(world).expired_pods()
}

fn size_of(world: &World) -> usize {
    world.store.pods.len() + world.store.claims.len() + world.store.nodes.len()
}

/// Each of a CronJob's pods may have a node made for it, or take another pod's room.
fn looping_families(world: &World, changes: &[Change], scheduled_pods: usize) -> Vec<Family> {
    let mut families = BTreeMap::<_, Turnover>::new();
    for change in changes.iter().filter(|change| change.old.is_none() || change.new.is_none()) {
        let Some(turnover) = family_of(change.object()).map(|family| families.entry(family).or_default()) else {
            continue;
        };
        turnover.births += usize::from(change.old.is_none());
        turnover.gain += if change.old.is_none() { 1 } else { -1 };
        turnover.greatest_gain = turnover.greatest_gain.max(turnover.gain);
    }
    let pods = world.store.pods.iter().cloned().map(Object::Pod);
    for family in pods.chain(world.store.nodes.iter().cloned().map(Object::Node)).filter_map(|each| family_of(&each)) {
        families.entry(family).and_modify(|turnover| turnover.members += 1);
    }
    let is_looping = |Turnover { births, gain, greatest_gain, members }: &Turnover| {
        *births > BIRTHS + scheduled_pods + BIRTHS_PER_MEMBER * (members + greatest_gain.abs_diff(*gain))
    };
    families.into_iter().filter(|(_, turnover)| is_looping(turnover)).map(|(family, _)| family).collect()
}

/// A pod that preempts again and again is never replaced, so the scheduler's latest pods are named too.
fn describe_loop(world: &World, limit: &str, looping: Vec<Family>) -> String {
    let (mut pods, mut groups) = (BTreeSet::new(), String::new());
    pods.extend(scheduling::attempts(world).iter().rev().take(NAMES_SHOWN).map(|attempt| family_name(&attempt.pod)));
    for family in looping.into_iter().take(NAMES_SHOWN) {
        match family {
            Family::Pods(name) => _ = pods.insert(name),
            Family::Nodes(group) => groups += &format!(" The group {group} gains and loses nodes again and again."),
        }
    }
    let pods = Vec::from_iter(pods).join(", ");
    format!(
        "the cluster never settles: it passed the limit of {limit} in one step.{groups} The pods in the loop are {pods}"
    )
}
