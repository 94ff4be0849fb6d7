//! What a node's pods ask of it, as its gauges show that.

use std::cell::RefCell;
use std::ops::AddAssign;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use skewlab_api::{CPU, MEMORY, Node, PODS, Pod, PodSpec, Quantity, amount_of};
use skewlab_sim::{Cluster, Store};
use skewlab_view::Gauge;

pub struct Gauges {
    pub cpu: Gauge,
    pub memory: Gauge,
    pub slots: Gauge,
}

/// Of one resource.
#[derive(Clone, Copy, Default)]
struct Asked {
    requests: Quantity,
    limits: Quantity,
}

impl AddAssign for Asked {
    fn add_assign(&mut self, other: Self) {
        *self = Self { requests: self.requests + other.requests, limits: self.limits + other.limits };
    }
}

#[derive(Clone, Copy, Default)]
struct Demand {
    cpu: Asked,
    memory: Asked,
}

impl Demand {
    fn of(spec: &PodSpec) -> Self {
        let (requests, limits) = (spec.requests(), spec.limits());
        let asked = |resource| Asked { requests: amount_of(&requests, resource), limits: amount_of(&limits, resource) };
        Self { cpu: asked(CPU), memory: asked(MEMORY) }
    }
}

/// The sums over each pod spec's containers. They outlast a board, as the next one has nearly the same pods.
#[derive(Default)]
pub struct Demands {
    /// Holding the spec keeps its address from being used again.
    by_address: RefCell<FxHashMap<*const PodSpec, (Rc<PodSpec>, Demand)>>,
}

impl Demands {
    pub fn gauges<'p>(&self, node: &Node, pods: impl Iterator<Item = &'p Pod>) -> Gauges {
        let mut known = self.by_address.borrow_mut();
        let mut sum = Demand::default();
        let mut count = 0;
        for Pod { spec, .. } in pods.filter(|pod| !pod.is_finished()) {
            let (_, demand) = known.entry(Rc::as_ptr(spec)).or_insert_with(|| (spec.clone(), Demand::of(spec)));
            sum.cpu += demand.cpu;
            sum.memory += demand.memory;
            count += 1;
        }
        let allocatable = |resource| amount_of(&node.status.allocatable, resource);
        Gauges {
            cpu: CORES.gauge(sum.cpu.requests.milli(), sum.cpu.limits.milli(), allocatable(CPU).milli()),
            memory: GIB.gauge(sum.memory.requests.value(), sum.memory.limits.value(), allocatable(MEMORY).value()),
            slots: SLOTS.gauge(count, 0, allocatable(PODS).value()),
        }
    }
}

/// `None` while every pod is taken to use what it requests.
pub fn memory_used_percent(cluster: &Cluster, store: &Store, node: &Node) -> Option<u32> {
    let pods = || store.pods_on(&node.metadata.name);
    pods().find(|pod| pod.memory_use.is_some() && !pod.is_finished())?;
    let used: Quantity = pods().map(|pod| cluster.memory_in_use(pod)).sum();
    Some(percent(used.value(), amount_of(&node.status.allocatable, MEMORY).value()))
}

fn percent(amount: i64, whole: i64) -> u32 {
    (i128::from(amount) * 100 / i128::from(whole.max(1))).min(u32::MAX.into()) as u32
}

/// What a gauge's figures count in.
struct Unit {
    size: i64,
    suffix: &'static str,
}

const CORES: Unit = Unit { size: 1000, suffix: "" };
const GIB: Unit = Unit { size: 1 << 30, suffix: "Gi" };
const SLOTS: Unit = Unit { size: 1, suffix: "" };

impl Unit {
    fn gauge(&self, requested: i64, limits: i64, allocatable: i64) -> Gauge {
        Gauge {
            requested_percent: percent(requested, allocatable),
            limits_percent: percent(limits, allocatable),
            used_percent: None,
            figures: format!("{}/{}{}", self.figure(requested), self.figure(allocatable), self.suffix),
        }
    }

    /// To about three digits.
    fn figure(&self, amount: i64) -> f64 {
        let units = amount as f64 / self.size as f64;
        let scale = if units < 10.0 { 100.0 } else { 10.0 };
        (units * scale).round() / scale
    }
}
