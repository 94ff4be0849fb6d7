//! What a StatefulSet knows of its pods from one sync to the next.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    rc::Rc,
};

use skewlab_api::{Count, Pod, StatefulSet, Str, Timestamp, keys};

use crate::{
    controllers::{news, pods, revisions},
    world::World,
};

#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    /// The set that it was drawn up for, and the moment that it shows.
    set: Rc<StatefulSet>,
    position: usize,
    now: Timestamp,
    /// The revision with the set's template.
    pub update: Str,
    pub ordinals: Range<i64>,
    /// By ordinal, those outside `ordinals` included.
    pub members: BTreeMap<i64, Rc<Pod>>,
    /// Of `ordinals`: those with no available pod, and those whose pod is not at `update`.
    pub wanting: BTreeSet<i64>,
    pub outdated: BTreeSet<i64>,
    /// By name: pods that are ready, but not yet for `minReadySeconds`.
    pub warming: BTreeMap<Str, Rc<Pod>>,
    pub pods: i32,
    pub ready: i32,
    by_revision: BTreeMap<Str, i32>,
    changed: BTreeSet<i64>,
}

fn ordinal_of(set: &StatefulSet, pod: &Pod) -> Option<i64> {
    let digits = pod.metadata.name.strip_prefix(set.metadata.name.as_str())?.strip_prefix('-')?;
    digits.parse::<u32>().ok().map(i64::from)
}

fn revision_of(pod: &Pod) -> &str {
    pod.metadata.labels.value(keys::CONTROLLER_REVISION_HASH).unwrap_or("")
}

impl Roster {
    /// `None` if the set asks for more pods than the limit.
    pub fn up_to_date(known: Option<Self>, world: &mut World, set: &Rc<StatefulSet>) -> Option<Self> {
        let known = known.filter(|known| known.set.metadata.uid == set.metadata.uid && known.set.spec == set.spec);
        let mut roster = known.and_then(|known| known.caught_up(world)).or_else(|| Self::new(world, set))?;
        roster.position = world.store.log().len();
        world.has_room_for((set.spec.replicas - roster.pods).max(0) as usize).then_some(roster)
    }

    fn new(world: &mut World, set: &Rc<StatefulSet>) -> Option<Self> {
        let spec = &set.spec;
        let owned = pods::claim(world, &**set, &spec.selector, |pod| ordinal_of(set, pod).is_some());
        if !world.has_room_for((spec.replicas as usize).saturating_sub(owned.len())) {
            return None;
        }
        let update = revisions::newest(world, &**set, &spec.selector, &spec.template);
        let first = spec.ordinals.as_ref().map_or(0, |ordinals| i64::from(ordinals.start));
        let ordinals = first..first + i64::from(spec.replicas);
        let mut roster = Self { set: set.clone(), now: world.now, update, ordinals, ..Self::default() };
        roster.wanting.extend(roster.ordinals.clone());
        owned.iter().for_each(|pod| roster.add(pod));
        Some(roster)
    }

    fn caught_up(mut self, world: &World) -> Option<Self> {
        let set = self.set.clone();
        let size = self.pods.max(set.spec.replicas) as usize;
        let news = news::since(world, self.position, size, &set.metadata, &set.spec.selector)?;
        self.now = world.now;
        for pod in self.warming.clone().values() {
            self.remove(pod);
            self.add(pod);
        }
        for [old, new] in news.iter().map(|change| news::own_pod(change, &set.metadata)) {
            old.inspect(|pod| self.remove(pod));
            new.inspect(|pod| self.add(pod));
        }
        Some(self)
    }

    fn add(&mut self, pod: &Rc<Pod>) {
        self.count(pod, 1);
        if pod.is_ready() && !pods::is_available(pod, self.set.spec.min_ready_seconds, self.now) {
            self.warming.insert(pod.metadata.name.clone(), pod.clone());
        }
        let Some(ordinal) = ordinal_of(&self.set, pod) else { return };
        self.members.insert(ordinal, pod.clone());
        if self.ordinals.contains(&ordinal) {
            self.changed.insert(ordinal);
            self.outdated.extend((revision_of(pod) != self.update).then_some(ordinal));
            if self.is_available(pod) {
                self.wanting.remove(&ordinal);
            }
        }
    }

    fn remove(&mut self, pod: &Pod) {
        self.count(pod, -1);
        self.warming.remove(&pod.metadata.name);
        let Some(ordinal) = ordinal_of(&self.set, pod) else { return };
        self.members.remove(&ordinal);
        self.outdated.remove(&ordinal);
        self.wanting.extend(self.ordinals.contains(&ordinal).then_some(ordinal));
    }

    fn count(&mut self, pod: &Pod, step: i32) {
        self.pods += step;
        self.ready += step * i32::from(pod.is_ready());
        *self.by_revision.entry(revision_of(pod).into()).or_default() += step * i32::from(!pod.metadata.is_deleting());
    }

    pub fn is_available(&self, pod: &Pod) -> bool {
        pod.is_active() && pods::is_available(pod, self.set.spec.min_ready_seconds, self.now)
    }

    /// How many pods have this revision and are not being deleted.
    pub fn at(&self, revision: &str) -> Count {
        self.by_revision.get(revision).map_or(0, |pods| *pods as Count)
    }

    /// The pods within the ordinals that have changed since this was last asked.
    pub fn take_changed(&mut self) -> Vec<Rc<Pod>> {
        std::mem::take(&mut self.changed).iter().filter_map(|ordinal| self.members.get(ordinal)).cloned().collect()
    }
}
