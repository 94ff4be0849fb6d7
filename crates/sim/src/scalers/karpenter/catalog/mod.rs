//! What can be launched with a node class: the types, their sizes, and where and at what price each is on offer.

mod labels;
mod sizes;
mod type_set;

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use skewlab_api::{
    MEMORY, Node, Str, amount_of, format_str,
    karpenter::{AUTO_NODE_CLASS, CAPACITY_TYPE, COMPUTE_TYPE, EC2_NODE_CLASS, ON_DEMAND, SPOT},
    keys,
    sorting::Sort,
};

pub use self::type_set::TypeSet;
pub(super) use self::{labels::Vocabulary, sizes::Sizes};
use super::{Requirements, Values, class::Class, settings, unavailable};
use crate::{
    aws::labels::WINDOWS_BUILD,
    cloud::{CapacityType, Cloud, InstanceType, Price, Prices, region_of},
    world::{Memory, World},
};

const CAPACITY_TYPES: [CapacityType; 2] = [CapacityType::Spot, CapacityType::OnDemand];

/// Whether it is Auto Mode's, and its name.
type ClassId = (bool, Str);

/// By class and type: the least memory that a node has reported.
static REPORTED: Memory<BTreeMap<ClassId, BTreeMap<usize, i64>>> = Memory::new();
static CACHE: Memory<RefCell<Cache>> = Memory::new();

/// What takes a pass over all types to work out, each with what it was worked out from.
#[derive(Clone, Debug, Default)]
struct Cache {
    prices: Option<Rc<PriceList>>,
    stocks: BTreeMap<ClassId, Stock>,
}

#[derive(Clone, Debug)]
struct Stock {
    class: Rc<Class>,
    overhead: f64,
    types: TypeSet,
    estimated: Rc<Sizes>,
    reported: BTreeMap<usize, i64>,
    corrected: Rc<Sizes>,
}

#[derive(Debug)]
pub(super) struct PriceList {
    pub prices: Prices,
    /// The cheapest first, and equal ones by name.
    ranked: Vec<(Price, usize, CapacityType)>,
    priced: Tenders,
}

/// A type that a claim could get.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub instance_type: &'static InstanceType,
    /// Of its cheapest offering that is permitted and available.
    pub price: Price,
    /// Of the capacity type that a launch would ask for.
    pub worst_price: Price,
    pub(super) index: usize,
}

/// The types on offer, by capacity type.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tenders {
    pub spot: TypeSet,
    pub on_demand: TypeSet,
}

#[derive(Debug)]
pub(super) struct Zone {
    pub name: Str,
    pub id: Option<Str>,
    /// Without those that lately had no capacity.
    pub available: Tenders,
}

#[derive(Debug)]
pub(super) struct Catalog {
    pub class: Rc<Class>,
    pub vocabulary: &'static Vocabulary,
    /// Those that the class's image runs on.
    pub types: TypeSet,
    pub sizes: Rc<Sizes>,
    pub price_list: Rc<PriceList>,
    pub zones: Vec<Zone>,
    /// The labels that are the same for all types.
    pub common: Requirements,
}

pub(super) fn index_of(instance_type: &str) -> Option<usize> {
    InstanceType::all().binary_search_by_key(&instance_type, |each| each.name).ok()
}

pub(super) fn type_at(index: usize) -> &'static InstanceType {
    &InstanceType::all()[index]
}

/// Learns from a node that has joined how much memory its type really has.
pub(super) fn learn_from(world: &mut World, node: &Node) {
    let labels = &node.metadata.labels;
    let class = [(false, EC2_NODE_CLASS), (true, AUTO_NODE_CLASS)]
        .into_iter()
        .find_map(|(is_auto_mode, key)| Some((is_auto_mode, labels.get(key)?.clone())));
    let bytes = amount_of(&node.status.capacity, MEMORY).value();
    if let Some((class, index)) = class.zip(labels.value(keys::INSTANCE_TYPE).and_then(index_of)).filter(|_| bytes > 0)
    {
        let least = world.memory[&REPORTED].entry(class).or_default().entry(index).or_insert(bytes);
        *least = bytes.min(*least);
    }
}

impl Tenders {
    pub fn of(&self, capacity: CapacityType) -> TypeSet {
        if capacity == CapacityType::Spot { self.spot } else { self.on_demand }
    }

    pub fn add(&mut self, capacity: CapacityType, types: TypeSet) {
        let own = if capacity == CapacityType::Spot { &mut self.spot } else { &mut self.on_demand };
        *own = *own | types;
    }

    pub fn any(&self) -> TypeSet {
        self.spot | self.on_demand
    }

    pub fn among(&self, types: TypeSet) -> Self {
        Self { spot: self.spot & types, on_demand: self.on_demand & types }
    }

    pub fn only(&self, capacity: CapacityType) -> Self {
        let mut only = Self::default();
        only.add(capacity, self.of(capacity));
        only
    }
}

impl PriceList {
    pub fn of(world: &World) -> Rc<Self> {
        let (prices, cached) = (Cloud::of(world).prices(), &mut world.memory[&CACHE].borrow_mut().prices);
        cached.take_if(|list| list.prices != *prices);
        cached.get_or_insert_with(|| Rc::new(Self::new(prices))).clone()
    }

    fn new(prices: &Prices) -> Self {
        let (mut ranked, mut priced) = (Vec::new(), Tenders::default());
        for capacity in CAPACITY_TYPES {
            let all = InstanceType::all().iter().enumerate();
            let start = ranked.len();
            ranked.extend(all.filter_map(|(index, kind)| Some((prices.of(kind.name, capacity)?, index, capacity))));
            priced.add(capacity, ranked[start..].iter().map(|(_, index, _)| *index).collect());
        }
        ranked.order();
        Self { prices: prices.clone(), ranked, priced }
    }

    /// Each type that is on offer, at its lowest price, the cheapest first.
    ///
    /// Follows `InstanceTypes.OrderByPrice` and `Offerings.WorstLaunchPrice`.
    pub fn offers(&self, tenders: Tenders) -> impl Iterator<Item = Offer> {
        let mut seen = TypeSet::default();
        let offers = self.ranked.iter().filter_map(move |&(price, index, capacity)| {
            let is_spot = capacity == CapacityType::Spot;
            let offered = if is_spot { &tenders.spot } else { &tenders.on_demand };
            if !offered.contains(index) || seen.contains(index) {
                return None;
            }
            seen.insert(index);
            let instance_type = type_at(index);
            let dearer_spot = !is_spot && tenders.spot.contains(index);
            let worst = dearer_spot.then(|| self.prices.of(instance_type.name, CapacityType::Spot)).flatten();
            Some(Offer { instance_type, price, worst_price: worst.unwrap_or(price), index })
        });
        offers.take(tenders.any().len())
    }

    /// Every type that has a price, available or not.
    pub fn priced(&self) -> Tenders {
        self.priced
    }
}

impl Stock {
    fn of(world: &World, class: &Rc<Class>) -> Self {
        let (id, overhead) = ((class.is_auto_mode, class.name.clone()), settings(world).memory_overhead);
        let stocks = &mut world.memory[&CACHE].borrow_mut().stocks;
        let known = stocks.remove(&id).filter(|it| it.class.has_machines_of(class) && it.overhead == overhead);
        let mut stock = known.unwrap_or_else(|| {
            let (estimated, types) =
                (Rc::new(Sizes::estimate(class, overhead)), TypeSet::of(|kind| class.runs_on(kind)));
            let (class, corrected) = (class.clone(), estimated.clone());
            Self { class, overhead, types, estimated, reported: BTreeMap::new(), corrected }
        });
        if let Some(reported) = world.memory[&REPORTED].get(&id).filter(|reported| **reported != stock.reported) {
            stock.corrected = Rc::new(stock.estimated.corrected(reported));
            stock.reported = reported.clone();
        }
        stocks.insert(id, stock.clone());
        stock
    }
}

impl Zone {
    pub fn is_allowed_by(&self, requirements: &Requirements) -> bool {
        requirements.allows(keys::ZONE, &self.name)
            && self.id.as_ref().is_none_or(|id| requirements.allows(keys::AWS_ZONE_ID, id))
    }
}

impl Catalog {
    pub fn of(world: &World, class: Rc<Class>) -> Self {
        let (Stock { types, corrected: sizes, .. }, price_list) = (Stock::of(world, &class), PriceList::of(world));
        let zone = |name: &Str| {
            let (priced, out) = (price_list.priced, unavailable::in_zone(world, name));
            let available = Tenders { spot: priced.spot - out.spot, on_demand: priced.on_demand - out.on_demand };
            Zone { name: name.clone(), id: class.zone_id(name), available }
        };
        let zones: Vec<_> = class.zones.iter().map(zone).collect();
        let vocabulary = Vocabulary::of(class.is_auto_mode);

        let mut common = Requirements::default();
        let mut add = |key: &str, values: Values| common.add(&key.into(), &values);
        add(keys::ZONE, Values::one_of(class.zones.iter().cloned()));
        add(keys::AWS_ZONE_ID, Values::one_of(zones.iter().filter_map(|zone| zone.id.clone())));
        add(keys::REGION, Values::one_of(class.zones.iter().filter_map(|zone| region_of(zone))));
        add(keys::OS, Values::one_of([class.image().os()]));
        add(WINDOWS_BUILD, Values::one_of(class.image().windows_build()));
        add(CAPACITY_TYPE, Values::one_of([ON_DEMAND, SPOT]));
        add(&format_str!("{}/instance-tenancy", vocabulary.domain), Values::one_of(["dedicated", "default"]));
        for name in ["id", "interruptible", "type"] {
            add(&format_str!("{}/capacity-reservation-{name}", vocabulary.domain), Values::default());
        }
        if class.is_auto_mode {
            add(COMPUTE_TYPE, Values::one_of(["auto"]));
        }
        Self { class, vocabulary, types, sizes, price_list, zones, common }
    }

    /// Those of `types` whose labels meet one requirement.
    pub fn matching_one(&self, types: TypeSet, key: &str, values: &Values) -> TypeSet {
        match self.common.get(key) {
            Some(common) if !common.agrees_with(values) => TypeSet::default(),
            _ => self.vocabulary.matching(types, key, values),
        }
    }

    pub fn matching(&self, types: TypeSet, requirements: &Requirements) -> TypeSet {
        requirements.iter().fold(types, |types, (key, values)| self.matching_one(types, key, values))
    }

    /// What is available in the zones and capacity types that the requirements allow.
    pub fn offered(&self, requirements: &Requirements) -> Tenders {
        let mut tenders = Tenders::default();
        for capacity in CAPACITY_TYPES.into_iter().filter(|each| requirements.allows(CAPACITY_TYPE, each.name())) {
            let zones = self.zones.iter().filter(|zone| zone.is_allowed_by(requirements));
            zones.for_each(|zone| tenders.add(capacity, zone.available.of(capacity)));
        }
        tenders
    }

    /// The values that a label has among these types.
    pub fn values_among(&self, key: &str, types: TypeSet) -> Vec<&Str> {
        match self.vocabulary.values_among(key, types) {
            Some(values) => values.collect(),
            None if types.is_empty() => Vec::new(),
            None => self.common.get(key).and_then(Values::members).into_iter().flatten().collect(),
        }
    }

    /// The labels of which these types show too few values.
    ///
    /// Follows `InstanceTypes.SatisfiesMinValues`.
    pub fn lack_of_variety(&self, types: TypeSet, requirements: &Requirements) -> Vec<TooAlike> {
        let lack = |(key, values): (&Str, &Values)| {
            let wanted = values.min_values?;
            let found = if key == keys::INSTANCE_TYPE { types.len() } else { self.values_among(key, types).len() };
            (found < wanted).then(|| TooAlike { key: key.clone(), wanted, found })
        };
        requirements.iter().filter_map(lack).collect()
    }
}

/// A `minValues` that is not met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooAlike {
    pub key: Str,
    pub wanted: usize,
    pub found: usize,
}
