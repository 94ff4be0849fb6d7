//! The demand on a workload, and what each of its pods uses of it.

use std::{collections::BTreeMap, rc::Rc};

use rustc_hash::FxHashMap;
use skewlab_api::{
    CPU, MEMORY, Object, ObjectId, Pod, PodPhase, PodSpec, Quantity, ReplicaSet, Str, Timestamp, amount_of, keda,
};
use skewlab_phrase::phrase;

use crate::world::{Memory, Notice, Store, World};

/// A total demand, which a workload's ready pods share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Load {
    /// By `cpu`, `memory` or a metric's name.
    pub amounts: BTreeMap<Str, Quantity>,
    /// Whatever it takes to hold the workload's autoscaler at its maximum.
    pub is_peak: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LoadChange {
    /// In the store's log.
    pub position: usize,
    pub time: Timestamp,
    pub workload: ObjectId,
    pub load: Load,
}

impl Load {
    pub const PEAK: Self = Self { amounts: BTreeMap::new(), is_peak: true };

    pub fn is_none(&self) -> bool {
        self.amounts.is_empty() && !self.is_peak
    }

    /// A KEDA trigger's metric also goes by the trigger's own name.
    pub fn amount(&self, metric: &str) -> Option<Quantity> {
        self.amounts.get(metric).or_else(|| self.amounts.get(keda::trigger_name(metric)?)).copied()
    }
}

#[derive(Clone, Debug, Default)]
struct Loads {
    current: BTreeMap<ObjectId, Load>,
    history: Vec<LoadChange>,
}

static LOADS: Memory<Loads> = Memory::new();

pub(crate) fn set(world: &mut World, workload: &ObjectId, load: Load) {
    if !load.amounts.is_empty() {
        world.assume(phrase!("assumed-load-shared"));
    }
    let moment = world.new_moment();
    let Loads { current, history } = &mut world.memory[&LOADS];
    history.push(LoadChange {
        position: moment.position,
        time: moment.time,
        workload: workload.clone(),
        load: load.clone(),
    });
    if load.is_none() {
        current.remove(workload)
    } else {
        current.insert(workload.clone(), load)
    };
    world.announce(Notice::LoadChanged(workload));
}

pub(crate) fn of<'w>(world: &'w World, workload: &ObjectId) -> Option<&'w Load> {
    world.memory[&LOADS].current.get(workload)
}

pub(crate) fn history(world: &World) -> &[LoadChange] {
    &world.memory[&LOADS].history
}

/// Whether any pod of the namespace may have a sample.
pub(crate) fn is_any_in(world: &World, namespace: &str) -> bool {
    world.memory[&LOADS].current.iter().any(|(workload, load)| workload.key.namespace == namespace && !load.is_peak)
}

fn pods_of(store: &Store, workload: &Object) -> Vec<Rc<Pod>> {
    let sets = store.owned_by::<ReplicaSet>(workload.meta());
    let owners = sets.iter().map(|set| &set.metadata).chain([workload.meta()]);
    owners.flat_map(|owner| store.owned_by::<Pod>(owner)).collect()
}

/// What a metrics server would report. Only the running pods of a workload with a load have a sample, and only on a
/// node that is up.
pub struct Meter<'w> {
    /// By the pod's uid: the load, and among how many pods it is shared if this is one of them.
    shares: FxHashMap<Str, (&'w Load, Option<i128>)>,
}

impl<'w> Meter<'w> {
    pub(crate) fn new(world: &'w World, namespace: Option<&str>) -> Self {
        let (store, mut shares) = (&world.store, FxHashMap::default());
        let is_up = |node: &Str| store.nodes.named(node).is_some_and(|node| !node.down);
        let serves = |pod: &Pod| pod.is_active() && pod.is_ready();
        for (id, load) in &world.memory[&LOADS].current {
            let is_wanted = !load.is_peak && namespace.is_none_or(|name| id.key.namespace == name);
            let Some(workload) = store.get(id).filter(|_| is_wanted) else { continue };
            let mut pods = pods_of(store, &workload);
            pods.retain(|pod| pod.status.phase == PodPhase::Running && pod.node.as_ref().is_some_and(is_up));
            let serving = pods.iter().filter(|pod| serves(pod)).count() as i128;
            shares.extend(pods.iter().map(|pod| (pod.metadata.uid.clone(), (load, serves(pod).then_some(serving)))));
        }
        Self { shares }
    }

    /// A pod's use of a resource, or one container's, or its value of a metric, in thousandths.
    pub fn sample(&self, pod: &Pod, name: &str, container: Option<&Str>) -> Option<i64> {
        let (load, sharers) = self.shares.get(&pod.metadata.uid)?;
        let is_resource = name == CPU || name == MEMORY;
        let total = load.amount(name).or(is_resource.then(Quantity::default))?.milli().into();
        let (total, sharers) = sharers.map_or((0, 1), |sharers| (total, sharers));
        if !is_resource {
            return divided_up(total, sharers).try_into().ok();
        }
        let most = limit(&pod.spec, name).map_or(total, |limit| i128::from(limit.milli()) * sharers);
        let request = |each: &skewlab_api::Container| i128::from(amount_of(&each.resources.requests, name).milli());
        let requested: i128 = pod.spec.lasting_containers().map(request).sum();
        let (weight, weights) = match requested {
            0 => (Some(1), pod.spec.lasting_containers().count() as i128),
            _ => (None, requested),
        };
        let measured = pod.spec.lasting_containers().filter(|each| container.is_none_or(|name| each.name == *name));
        let parts =
            measured.map(|each| divided_up(total.min(most) * weight.unwrap_or(request(each)), weights * sharers));
        // metrics-server reports whole kibibytes.
        let grain = if name == MEMORY { 1024 * 1000 } else { 1 };
        parts.map(|part| part / grain * grain).reduce(|sum, part| sum + part)?.try_into().ok()
    }
}

fn divided_up(amount: i128, by: i128) -> i128 {
    (amount + by - 1) / by
}

/// A pod is bounded only if it has a limit as a whole, or each of its containers has one.
fn limit(pod: &PodSpec, resource: &str) -> Option<Quantity> {
    let whole = pod.resources.as_ref().and_then(|whole| whole.limits.get(resource)).copied();
    whole.or_else(|| pod.lasting_containers().map(|each| each.resources.limits.get(resource).copied()).sum())
}
