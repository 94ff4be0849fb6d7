//! What a node's labels may be. Pools, pods, disks and topology each narrow it.
//!
//! Follows `scheduling.Requirements`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    rc::Rc,
};

use skewlab_api::{
    Labels, Operator, Requirement, Str, format_str,
    karpenter::{AUTO_MODE_ZONE, NodeOperator, NodePool, NodeRequirement},
    keys,
    sorting::Sort,
};

/// Labels that are read as others.
const ALIASES: [(&str, &str); 7] = [
    (keys::BETA_ZONE, keys::ZONE),
    (keys::EBS_ZONE, keys::ZONE),
    (AUTO_MODE_ZONE, keys::ZONE),
    (keys::BETA_ARCH, keys::ARCH),
    (keys::BETA_OS, keys::OS),
    (keys::BETA_INSTANCE_TYPE, keys::INSTANCE_TYPE),
    (keys::BETA_REGION, keys::REGION),
];

pub(super) fn stable_name(key: &Str) -> Str {
    ALIASES.iter().find(|(alias, _)| key == alias).map_or_else(|| key.clone(), |(_, stable)| Str::new_static(stable))
}

/// A node's value for a label, under any of its names.
pub(super) fn value_in<'l>(labels: &'l Labels, key: &str) -> Option<&'l Str> {
    let aliases = || ALIASES.iter().filter(|(_, stable)| *stable == key).find_map(|(alias, _)| labels.get(alias));
    labels.get(key).or_else(aliases)
}

/// The values that one label may have. With none, the label must be absent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Values {
    /// It allows what is not listed.
    is_complement: bool,
    listed: Rc<BTreeSet<Str>>,
    least: Option<i64>,
    most: Option<i64>,
    pub min_values: Option<usize>,
}

impl Values {
    pub fn one_of(values: impl IntoIterator<Item = impl Into<Str>>) -> Self {
        let mut listed = BTreeSet::new();
        listed.extend(values.into_iter().map(Into::into));
        Self { listed: Rc::new(listed), ..Self::default() }
    }

    pub(super) fn any() -> Self {
        Self { is_complement: true, ..Self::default() }
    }

    fn new(operator: NodeOperator, values: &[Str]) -> Self {
        let bound = values.first().and_then(|value| value.parse::<i64>().ok()).unwrap_or(0);
        match operator {
            NodeOperator::In => Self::one_of(values.iter().cloned()),
            NodeOperator::NotIn => Self { is_complement: true, ..Self::one_of(values.iter().cloned()) },
            NodeOperator::Exists => Self::any(),
            NodeOperator::DoesNotExist => Self::default(),
            NodeOperator::Gt => Self { least: Some(bound.saturating_add(1)), ..Self::any() },
            NodeOperator::Gte => Self { least: Some(bound), ..Self::any() },
            NodeOperator::Lt => Self { most: Some(bound.saturating_sub(1)), ..Self::any() },
            NodeOperator::Lte => Self { most: Some(bound), ..Self::any() },
        }
    }

    pub fn has(&self, value: &str) -> bool {
        let is_unbounded = self.least.is_none() && self.most.is_none();
        let is_within = |number| self.least.is_none_or(|it| number >= it) && self.most.is_none_or(|it| number <= it);
        self.listed.contains(value) != self.is_complement && (is_unbounded || value.parse::<i64>().is_ok_and(is_within))
    }

    /// `None` if they cannot be listed.
    pub fn members(&self) -> Option<&BTreeSet<Str>> {
        (!self.is_complement).then_some(&*self.listed)
    }

    pub(super) fn only(&self) -> Option<&Str> {
        self.members().filter(|members| members.len() == 1)?.first()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.members().is_some_and(BTreeSet::is_empty)
    }

    /// True of `NotIn` and `DoesNotExist`.
    pub(super) fn allows_absence(&self) -> bool {
        self.is_complement != self.listed.is_empty()
    }

    /// A value that it allows, if there is any. Of an endless choice, a number is made up.
    pub(super) fn pick(&self, draw: u64) -> Option<Str> {
        match self.members() {
            Some(members) => members.iter().nth((draw % members.len().max(1) as u64) as usize).cloned(),
            None => {
                let first = self.least.or(self.most.map(|most| most.min(0))).unwrap_or((draw >> 1) as i64);
                let numbers = (0..=self.listed.len() as i64).map(|step| format_str!("{}", first.saturating_add(step)));
                numbers.into_iter().find(|number| self.has(number))
            }
        }
    }

    pub(super) fn and(&self, other: &Self) -> Self {
        let min_values = self.min_values.max(other.min_values);
        let (short, long) = match (self.is_complement, other.is_complement) {
            (true, true) => {
                let least = self.least.max(other.least);
                let most = self.most.into_iter().chain(other.most).min();
                if least.zip(most).is_some_and(|(least, most)| least > most) {
                    return Self { min_values, ..Self::default() };
                }
                let excluded = Self::one_of(self.listed.union(&other.listed).cloned());
                return Self { is_complement: true, least, most, min_values, ..excluded };
            }
            (false, false) if other.listed.len() < self.listed.len() => (other, self),
            (false, _) => (self, other),
            (true, false) => (other, self),
        };
        if short.listed.iter().all(|value| long.has(value)) {
            return Self { min_values, ..short.clone() };
        }
        Self { min_values, ..Self::one_of(short.listed.iter().filter(|value| long.has(value)).cloned()) }
    }

    /// Whether some node could meet both.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let overlap = match (self.members(), other.members()) {
            (Some(members), _) => members.iter().any(|value| other.has(value)),
            (None, Some(members)) => members.iter().any(|value| self.has(value)),
            (None, None) => !self.and(other).is_empty(),
        };
        overlap || self.allows_absence() && other.allows_absence()
    }

    fn written(&self, key: &Str) -> Vec<NodeRequirement> {
        let min_values = self.min_values.map(|count| count as i32);
        let entry = |operator, values| NodeRequirement { key: key.clone(), operator, values, min_values };
        let bounds = [(NodeOperator::Gte, self.least), (NodeOperator::Lte, self.most)].into_iter();
        let mut all: Vec<_> =
            bounds.filter_map(|(operator, bound)| Some(entry(operator, vec![format_str!("{}", bound?)]))).collect();
        if all.is_empty() || !self.listed.is_empty() {
            all.push(entry(self.operator(), self.listed.iter().cloned().collect()));
        }
        all
    }

    fn operator(&self) -> NodeOperator {
        match (self.is_complement, self.listed.is_empty()) {
            (true, true) => NodeOperator::Exists,
            (true, false) => NodeOperator::NotIn,
            (false, true) => NodeOperator::DoesNotExist,
            (false, false) => NodeOperator::In,
        }
    }
}

/// As it follows the key in Karpenter's messages: `In [a b]`, `Exists >=3`.
impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 5;
        write!(f, "{}", self.operator())?;
        if !self.listed.is_empty() {
            let mut words: Vec<_> = self.listed.iter().take(SHOWN).map(Str::to_string).collect();
            if self.listed.len() > SHOWN {
                words.push(format!("and {} others", self.listed.len() - SHOWN));
            }
            write!(f, " [{}]", words.join(" "))?;
        }
        self.least.map_or(Ok(()), |least| write!(f, " >={least}"))?;
        self.most.map_or(Ok(()), |most| write!(f, " <={most}"))?;
        self.min_values.map_or(Ok(()), |count| write!(f, " minValues {count}"))
    }
}

/// Why what is wanted of a node cannot be had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clash {
    /// Nothing would give the node this label.
    Unknown {
        key: Str,
        meant: Option<Str>,
    },
    Disjoint {
        key: Str,
        wanted: Values,
        offered: Values,
    },
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown { key, meant } => {
                write!(f, "label {key:?} does not have known values")?;
                meant.as_ref().map_or(Ok(()), |meant| write!(f, " (typo of {meant:?}?)"))
            }
            Self::Disjoint { key, wanted, offered } => write!(f, "key {key}, {key} {wanted} not in {key} {offered}"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Requirements(BTreeMap<Str, Values>);

impl Requirements {
    pub fn of(written: &[NodeRequirement]) -> Self {
        let mut all = Self::default();
        for each in written {
            let min_values = each.min_values.map(|count| count.max(0) as usize);
            all.add(&each.key, &Values { min_values, ..Values::new(each.operator, &each.values) });
        }
        all
    }

    pub fn of_pool(pool: &NodePool) -> Self {
        Self::of(&pool.spec.template.spec.requirements)
    }

    pub(super) fn with_labels(mut self, labels: &Labels) -> Self {
        labels.iter().for_each(|(key, value)| self.require(key, value));
        self
    }

    pub(super) fn with_expressions<'e>(mut self, expressions: impl IntoIterator<Item = &'e Requirement>) -> Self {
        for each in expressions {
            let operator = match each.operator {
                Operator::In => NodeOperator::In,
                Operator::NotIn => NodeOperator::NotIn,
                Operator::Exists => NodeOperator::Exists,
                Operator::DoesNotExist => NodeOperator::DoesNotExist,
                Operator::Gt => NodeOperator::Gt,
                Operator::Lt => NodeOperator::Lt,
            };
            self.add(&each.key, &Values::new(operator, &each.values));
        }
        self
    }

    pub(super) fn add(&mut self, key: &Str, values: &Values) {
        self.0.entry(stable_name(key)).and_modify(|own| *own = own.and(values)).or_insert_with(|| values.clone());
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        other.iter().for_each(|(key, values)| self.add(key, values));
    }

    pub(super) fn require(&mut self, key: &str, value: &str) {
        self.add(&key.into(), &Values::one_of([value]));
    }

    pub(super) fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    pub(super) fn lower_min_values(&mut self, key: &str, count: usize) {
        if let Some(values) = self.0.get_mut(key) {
            values.min_values = Some(count);
        }
    }

    pub fn get(&self, key: &str) -> Option<&Values> {
        self.0.get(key)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Str, &Values)> {
        self.0.iter()
    }

    /// A label that it does not name may have any value.
    pub fn allows(&self, key: &str, value: &str) -> bool {
        self.get(key).is_none_or(|values| values.has(value))
    }

    pub(super) fn has_min_values(&self) -> bool {
        self.0.values().any(|values| values.min_values.is_some())
    }

    /// The first label in which a node falls short.
    pub fn unmet_by(&self, labels: &Labels) -> Option<&Str> {
        let is_met = |key: &str, values: &Values| match value_in(labels, key) {
            Some(value) => values.has(value),
            None => values.allows_absence(),
        };
        self.iter().find(|(key, values)| !is_met(key, values)).map(|(key, _)| key)
    }

    /// The first label that both name, and on which they cannot agree.
    ///
    /// Follows `Requirements.Intersects`.
    pub(super) fn disagreement<'w>(&self, wanted: &'w Self) -> Option<(&'w Str, &'w Values)> {
        wanted.iter().find(|(key, values)| self.get(key).is_some_and(|own| !own.agrees_with(values)))
    }

    /// The first label that is wanted, and that neither this nor the cloud would give a node.
    fn unknown<'w>(&self, wanted: &'w Self, well_known: &BTreeSet<Str>) -> Option<&'w Str> {
        let is_given = |key: &Str| self.0.contains_key(key) || well_known.contains(key);
        wanted.iter().find(|(key, values)| !values.allows_absence() && !is_given(key)).map(|(key, _)| key)
    }

    /// Follows `Requirements.Compatible`.
    pub(super) fn can_meet(&self, wanted: &Self, well_known: &BTreeSet<Str>) -> bool {
        self.unknown(wanted, well_known).is_none() && self.disagreement(wanted).is_none()
    }

    /// Why not [`Self::can_meet`].
    pub(super) fn clash(&self, wanted: &Self, well_known: &BTreeSet<Str>) -> Option<Clash> {
        if let Some(key) = self.unknown(wanted, well_known) {
            let name = key.split_once('/').map_or(key.as_str(), |(_, name)| name);
            let is_like = |known: &&Str| known.contains(key.as_str()) || known.ends_with(name);
            let meant = well_known.iter().chain(self.0.keys()).find(is_like).cloned();
            return Some(Clash::Unknown { key: key.clone(), meant });
        }
        let (key, values) = self.disagreement(wanted)?;
        Some(Clash::Disjoint { key: key.clone(), wanted: values.clone(), offered: self.get(key)?.clone() })
    }

    /// As a claim's spec has them.
    pub(super) fn written(&self) -> Vec<NodeRequirement> {
        self.iter().flat_map(|(key, values)| values.written(key)).collect()
    }
}

impl fmt::Display for Requirements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut all: Vec<_> = self.iter().map(|(key, values)| format!("{key} {values}")).collect();
        all.order();
        f.write_str(&all.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use NodeOperator::{DoesNotExist, Exists, Gt, Gte, In, Lt, NotIn};

    use super::*;

    fn values(operator: NodeOperator, listed: &str) -> Values {
        Values::new(operator, &Vec::from_iter(listed.split_whitespace().map(Str::from)))
    }

    #[test]
    fn two_requirements_on_a_label_allow_what_both_do() {
        let cases = [
            (values(In, "a b"), values(NotIn, "b"), "In [a]"),
            (values(NotIn, "a"), values(NotIn, "b"), "NotIn [a b]"),
            (values(In, "1 4 x"), values(Gt, "2"), "In [4]"),
            (values(Gte, "3"), values(Lt, "9"), "Exists >=3 <=8"),
            (values(Gt, "3"), values(Lt, "4"), "DoesNotExist"),
            (values(Exists, ""), values(In, "a b c d e f g"), "In [a b c d e and 2 others]"),
        ];
        for (one, other, both) in cases {
            assert_eq!([one.and(&other).to_string(), other.and(&one).to_string()], [both, both]);
        }
    }

    #[test]
    fn an_absent_label_meets_only_not_in_and_does_not_exist() {
        let absent = values(DoesNotExist, "");
        let others =
            [values(NotIn, "a"), values(DoesNotExist, ""), values(Exists, ""), values(Gt, "0"), values(In, "a")];
        assert_eq!(others.map(|other| absent.agrees_with(&other)), [true, true, false, false, false]);
    }
}
