//! Cluster Autoscaler 1.34.
//!
//! The real program scans the cluster every few seconds, for ever. A scan that follows no change and meets no deadline
//! decides what the last one did, so only the others are run here, at the moments when the real ones would fall. The
//! scan after a change is part of settling; a deadline is a timer.

mod annotations;
mod blockers;
mod expander;
mod flags;
mod groups;
mod journal;
mod marks;
mod packing;
mod pattern;
mod pending;
mod prospect;
mod removal;
mod scale_down;
mod scale_up;
mod scan;
mod setup;
mod similar;
mod standing;
mod template;
mod unneeded;
mod utilization;

use std::{collections::BTreeMap, rc::Rc, time::Duration};

pub use annotations::{Flaw, flaw, is_addressed_to_autoscaler};
pub use marks::SAFE_TO_EVICT;
pub use prospect::{Prospect, Refusal, Verdict};
pub(crate) use setup::start;
use skewlab_api::{Key, Node, Object, ObjectId, Str, Timestamp};
use skewlab_phrase::Phrase;
pub use standing::{Blocker, Keep, Standing};

use self::{flags::Flags, journal::Journal};
use crate::{Change, Cluster, Timer, controllers, events::Source};

const SOURCE: Source<'_> = Source("cluster-autoscaler");
/// No scan comes sooner. By then the pods that began with it are Ready, and their budgets have room.
const TIME_TO_START: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Default)]
pub struct Autoscaler {
    /// Whether the scenario's start has been read. What is wrong with it is reported there, with positions.
    has_started: bool,
    /// The arguments that it runs with, and what they come to.
    running: Option<(Vec<Str>, Rc<Flags>)>,
    memory: Memory,
    standings: Journal<Str, Standing>,
    prospects: Journal<Key, Prospect>,
}

/// What the real program loses when it restarts.
#[derive(Clone, Debug, Default)]
struct Memory {
    /// Scans fall a whole number of intervals after this.
    began: Timestamp,
    last_scan: Option<Timestamp>,
    /// Whether anything that a scan reads has changed since the last.
    is_outdated: bool,
    /// Set while it writes its soft taints, which no scan reads.
    is_tainting: bool,
    alarms: BTreeMap<ObjectId, Timer>,
    groups: BTreeMap<Str, groups::Notes>,
    /// By uid: the order in which pods were packed onto the nodes that are on their way.
    packed: BTreeMap<Str, usize>,
    /// By node, as are the next three: since when it has been unneeded.
    unneeded: BTreeMap<Str, Timestamp>,
    shelves: BTreeMap<Str, unneeded::Shelf>,
    removals: BTreeMap<Str, removal::Removal>,
    /// The pod whose eviction was refused until the node's removal was called off.
    refused: BTreeMap<Str, Key>,
    /// By the pod's uid: where the last scan would have moved it.
    hints: BTreeMap<Str, Str>,
}

/// Something wrong with a flag or an annotation.
#[derive(Clone, Debug)]
struct Remark {
    message: Phrase,
    hint: Phrase,
}

impl Autoscaler {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Why it keeps a node, or when it will remove it, as of a position in the store's log and a time. Both are
    /// needed, because a scan can change its mind without a write.
    pub fn node(&self, name: &str, position: usize, time: Timestamp) -> Option<&Standing> {
        self.standings.at(&name.into(), position, time)
    }

    /// What it does about a pod that the scheduler cannot place, as of such a moment.
    pub fn pod(&self, key: &Key, position: usize, time: Timestamp) -> Option<&Prospect> {
        self.prospects.at(key, position, time)
    }

    fn flags(&self) -> Option<Rc<Flags>> {
        self.running.as_ref().map(|(_, flags)| flags.clone())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Task {
    /// Starts, restarts or stops the program, as its Deployment or its document now says.
    Configure,
    Scan,
    /// Keeps the timer that the last scan set for an object, and has the cluster scanned when it fires.
    Alarm(ObjectId),
    Remove(Str),
}

impl Task {
    pub fn run(&self, cluster: &mut Cluster) {
        match self {
            Self::Configure => setup::reconfigure(cluster),
            Self::Scan => scan::run(cluster),
            Self::Alarm(id) => match cluster.autoscaler.memory.alarms.get(id).cloned() {
                Some(timer) if timer.due > cluster.now => {
                    cluster.agenda.put_off(self.clone().into(), timer.due, Some(timer));
                }
                Some(_) => Self::Scan.wake(cluster),
                None => {}
            },
            Self::Remove(node) => removal::proceed(cluster, node),
        }
    }

    fn wake(self, cluster: &mut Cluster) {
        cluster.agenda.wake(self.into());
    }
}

impl From<Task> for controllers::Task {
    fn from(task: Task) -> Self {
        Self::Autoscaler(task)
    }
}

/// Has the next scan take place. For changes that are not writes to the store, such as a group's.
pub(crate) fn notice(cluster: &mut Cluster) {
    if let Some(flags) = cluster.autoscaler.flags() {
        let memory = &mut cluster.autoscaler.memory;
        memory.is_outdated = true;
        let due = memory.scan_after(cluster.now, &flags);
        cluster.agenda.put_off(Task::Scan.into(), due, None);
    }
}

pub(crate) fn observe(cluster: &mut Cluster, change: &Change) {
    if !cluster.autoscaler.has_started || cluster.autoscaler.memory.is_tainting {
        return;
    }
    setup::observe(cluster, change);
    if !cluster.autoscaler.is_running() {
        return;
    }
    notice(cluster);
    removal::observe(cluster, change);
    if let (Some(old), new) = change.sides::<Node>() {
        template::remember(cluster, old, new);
    }
    if let (Some(Object::Node(node)), None) = (&change.old, &change.new) {
        let (memory, name) = (&mut cluster.autoscaler.memory, &node.metadata.name);
        memory.unneeded.remove(name);
        memory.shelves.remove(name);
        memory.removals.remove(name);
        memory.refused.remove(name);
    }
}

impl Memory {
    /// The first scan at or after a time.
    fn scan_from(&self, time: Timestamp, flags: &Flags) -> Timestamp {
        let interval = (flags.scan_interval.as_millis() as u64).max(1);
        let intervals = (time.since(self.began).as_millis() as u64).div_ceil(interval);
        self.began + Duration::from_millis(intervals.saturating_mul(interval))
    }

    fn scan_after(&self, time: Timestamp, flags: &Flags) -> Timestamp {
        self.scan_from((time + Duration::from_millis(1)).max(self.began + TIME_TO_START), flags)
    }
}

/// Records an event on the ConfigMap in which the real program reports its status.
fn report(cluster: &mut Cluster, flags: &Flags, warning: bool, reason: &'static str, message: String) {
    let key = Key::new(flags.namespace.clone(), flags.status_name.clone());
    let id = ObjectId { kind: skewlab_api::Kind::Other("ConfigMap".into()), key };
    SOURCE.record(cluster, (id, flags.status_name.clone()), warning, reason, message);
}
