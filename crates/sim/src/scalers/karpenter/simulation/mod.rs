//! Karpenter's scheduling simulation: where some pods would go, and which claims that would take. It changes nothing.
//!
//! A [`Simulation`] is made once for a state of the cluster, at a cost that grows with its pods. It then answers any
//! number of [`Question`]s, each at a cost that grows with the pods that are asked about.

mod census;
mod failure;
mod host;
mod needs;
mod places;
mod proposal;
mod rule;
mod shape;
mod solver;
mod template;
mod topology;
mod volumes;

use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
};

use rustc_hash::FxHashMap;
use skewlab_api::{
    Labels, Pod, PodSpec, Str, Tables,
    karpenter::{CAPACITY_TYPE, NodePool},
    keys,
    sorting::Sort,
};

use self::{
    census::{Census, Population},
    needs::Daemon,
    rule::Rule,
    shape::Shape,
    solver::Solver,
};
pub(super) use self::{
    failure::no_valid_capacity_type,
    proposal::Origin,
    shape::{fault, has_no_valid_capacity_type},
    template::{NODES, Template},
};
pub use self::{
    failure::{ClaimFault, Failure, Imbalance, Lack, Limit, PodFault, Refusal, Shortfall, TopologyKind},
    host::Host,
    proposal::{Proposal, ZoneRule},
};
use super::{
    Settings,
    catalog::{Catalog, PriceList},
    class_of, settings,
};
use crate::{
    cloud::{CapacityType, Price},
    world::World,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Question<'q> {
    pub pods: &'q [Rc<Pod>],
    /// Hosts that are taken to be gone, beside those that are leaving.
    pub without: &'q [Str],
    /// Hosts that take only Pending pods and those of leaving nodes.
    pub resting: &'q [Str],
}

#[derive(Debug, Default)]
pub struct Plan {
    /// Each with a position in [`Simulation::hosts`].
    pub placed: Vec<(Rc<Pod>, usize)>,
    pub claims: Vec<Proposal>,
    pub failed: Vec<(Rc<Pod>, Rc<Failure>)>,
}

/// Pods have one shape if they share their spec, labels and namespace. One with disks also has its uid here.
type Likeness = (*const PodSpec, usize, Str, Option<Str>);

#[derive(Debug)]
pub struct Simulation {
    hosts: Vec<Host>,
    by_name: FxHashMap<Str, usize>,
    /// In the order in which they are asked.
    pools: Vec<Rc<Template>>,
    /// Only namespaces and what concerns disks.
    storage: Tables,
    settings: Rc<Settings>,
    price_list: Rc<PriceList>,
    chance: u64,
    population: OnceCell<Population>,
    repulsions: OnceCell<Vec<Rc<Census>>>,
    censuses: RefCell<FxHashMap<Rule, Rc<Census>>>,
    shapes: RefCell<FxHashMap<Likeness, Rc<Shape>>>,
}

fn daemons(world: &World) -> Vec<Daemon> {
    world.store.daemon_sets.iter().map(|set| Daemon::of(set, &world.store)).collect()
}

impl Template {
    /// `None` if its class is missing.
    pub fn of(world: &World, pool: &Rc<NodePool>) -> Option<Self> {
        let catalog = Rc::new(Catalog::of(world, class_of(world, pool.class())?));
        Some(Self::new(pool, catalog, &daemons(world), settings(world).relaxes_min_values))
    }
}

impl Simulation {
    pub(crate) fn new(world: &World) -> Self {
        let (store, settings, daemons) = (&world.store, settings(world), daemons(world));
        let hosts = host::all(world, &daemons);
        let by_name = hosts.iter().enumerate().map(|(at, host)| (host.name.clone(), at)).collect();

        let is_asked =
            |pool: &&Rc<NodePool>| pool.is_ready() && pool.spec.replicas.is_none() && !pool.metadata.is_deleting();
        // The heaviest first, and on a tie the name that is last in the alphabet.
        let mut ready: Vec<_> = store.node_pools.iter().rev().filter(is_asked).collect();
        ready.order_by_key(|pool| -pool.spec.weight.unwrap_or(0));
        let mut pools = Vec::<Rc<Template>>::new();
        for pool in ready {
            let shared = pools.iter().find(|other| other.pool.class() == pool.class()).map(|it| it.catalog.clone());
            let catalog = shared.or_else(|| Some(Rc::new(Catalog::of(world, class_of(world, pool.class())?))));
            pools.extend(catalog.map(|it| Rc::new(Template::new(pool, it, &daemons, settings.relaxes_min_values))));
        }

        let mut storage = Tables::default();
        storage.namespaces = store.namespaces.clone();
        if !store.claims.is_empty() {
            (storage.claims, storage.volumes) = (store.claims.clone(), store.volumes.clone());
            (storage.storage_classes, storage.csi_nodes) = (store.storage_classes.clone(), store.csi_nodes.clone());
        }
        let (population, repulsions, censuses, shapes) = Default::default();
        let (price_list, chance) = (PriceList::of(world), world.chance.fixed(&["karpenter"]));
        Self { hosts, by_name, pools, storage, settings, price_list, chance, population, repulsions, censuses, shapes }
    }

    /// Every node, Karpenter's or not, and every claim that is launched and has no node yet.
    pub fn hosts(&self) -> &[Host] {
        &self.hosts
    }

    pub(super) fn pools(&self) -> &[Rc<Template>] {
        &self.pools
    }

    /// Of the offering that a node with these labels runs on.
    pub fn price_of(&self, labels: &Labels) -> Option<Price> {
        let capacity = labels.value(CAPACITY_TYPE).and_then(CapacityType::named).unwrap_or_default();
        self.price_list.prices.of(labels.value(keys::INSTANCE_TYPE)?, capacity)
    }

    pub fn solve(&self, question: &Question) -> Plan {
        Solver::new(self, question).solve()
    }

    /// Whether each Ready pool could give the pod a new node, if it had no limits.
    pub(crate) fn prospects(&self, pod: &Rc<Pod>) -> Vec<(Str, Result<(), Refusal>)> {
        Solver::new(self, &Question { pods: std::slice::from_ref(pod), ..Question::default() }).prospects()
    }

    fn shape_of(&self, pod: &Rc<Pod>) -> Rc<Shape> {
        let (meta, has_disks) = (&pod.metadata, pod.claims().next().is_some());
        let labels = meta.labels.identity();
        let likeness = (Rc::as_ptr(&pod.spec), labels, meta.namespace.clone(), has_disks.then(|| meta.uid.clone()));
        // The shape holds a pod, so no other spec can come to lie at these addresses.
        self.shapes.borrow_mut().entry(likeness).or_insert_with(|| Rc::new(Shape::of(pod, self))).clone()
    }

    fn repulsions(&self) -> &[Rc<Census>] {
        self.repulsions.get_or_init(|| {
            let all: Vec<_> = Census::repulsions(&self.hosts, &self.storage).into_iter().map(Rc::new).collect();
            self.censuses.borrow_mut().extend(all.iter().map(|census| (census.rule.clone(), census.clone())));
            all
        })
    }

    fn census(&self, rule: Rule) -> Rc<Census> {
        self.repulsions();
        let population = self.population.get_or_init(|| Population::of(&self.hosts));
        let mut censuses = self.censuses.borrow_mut();
        if let Some(known) = censuses.get(&rule) {
            return known.clone();
        }
        let census = Rc::new(Census::take(rule.clone(), &self.hosts, population, censuses.values().map(Rc::as_ref)));
        censuses.insert(rule, census.clone());
        census
    }
}
