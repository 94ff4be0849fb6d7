//! What a node's pods ask of it, as its gauges show that.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use skewlab_api::{CPU, MEMORY, Node, PODS, Pod, PodSpec, Quantity, amount_of};
use skewlab_view::Gauge;

use crate::played::Scene;

/// Requests and limits of CPU, then of memory.
type Amounts = [Quantity; 4];

/// The sums over each pod spec's containers. They outlast a board, as the next one has nearly the same pods.
#[derive(Default)]
pub struct Demands {
    /// Holding the spec keeps its address from being used again.
    by_address: RefCell<FxHashMap<*const PodSpec, (Rc<PodSpec>, Amounts)>>,
}

impl Demands {
    /// CPU, memory and pod slots.
    pub fn gauges<'p>(&self, node: &Node, pods: impl Iterator<Item = &'p Pod>) -> [Gauge; 3] {
        const GIB: i64 = 1 << 30;
        let (mut sums, mut count) = (Amounts::default(), 0);
        let mut known = self.by_address.borrow_mut();
        for Pod { spec, .. } in pods.filter(|pod| !pod.is_finished()) {
            let (_, amounts) = known.entry(Rc::as_ptr(spec)).or_insert_with(|| (spec.clone(), amounts(spec)));
            sums.iter_mut().zip(*amounts).for_each(|(sum, amount)| *sum = *sum + amount);
            count += 1;
        }
        let allocatable = |resource| amount_of(&node.status.allocatable, resource);
        [
            gauge([sums[0], sums[1], allocatable(CPU)].map(Quantity::milli), 1000, ""),
            gauge([sums[2], sums[3], allocatable(MEMORY)].map(Quantity::value), GIB, "Gi"),
            gauge([count, 0, allocatable(PODS).value()], 1, ""),
        ]
    }
}

/// `None` while every pod is taken to use what it requests.
pub fn memory_used_percent(scene: &Scene, node: &Node) -> Option<u32> {
    let pods = || scene.store.pods_on(&node.metadata.name);
    pods().find(|pod| pod.memory_use.is_some() && !pod.is_finished())?;
    let used: Quantity = pods().map(|pod| scene.played.run.cluster().memory_in_use(pod)).sum();
    Some(percent(used.value(), amount_of(&node.status.allocatable, MEMORY).value()))
}

fn percent(amount: i64, whole: i64) -> u32 {
    (i128::from(amount) * 100 / i128::from(whole.max(1))).min(u32::MAX.into()) as u32
}

fn amounts(spec: &PodSpec) -> Amounts {
    let (requests, limits) = (spec.requests(), spec.limits());
    [amount_of(&requests, CPU), amount_of(&limits, CPU), amount_of(&requests, MEMORY), amount_of(&limits, MEMORY)]
}

/// The figures count in `unit`s, to about three digits.
fn gauge([requested, limits, allocatable]: [i64; 3], unit: i64, suffix: &str) -> Gauge {
    let figure = |amount: i64| {
        let units = amount as f64 / unit as f64;
        let scale = if units < 10.0 { 100.0 } else { 10.0 };
        (units * scale).round() / scale
    };
    Gauge {
        requested_percent: percent(requested, allocatable),
        limits_percent: percent(limits, allocatable),
        used_percent: None,
        figures: format!("{}/{}{suffix}", figure(requested), figure(allocatable)),
    }
}
