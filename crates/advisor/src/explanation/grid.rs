//! The grid of nodes by rules.

use std::{cmp::Reverse, collections::BTreeMap, rc::Rc};

use skewlab_api::{
    Kind, Node, ObjectId, Pod, PodAffinity, PodAffinityTerm, Str, WhenUnsatisfiable, keys, sorting::Sort,
};
use skewlab_phrase::{Phrase, phrase};
use skewlab_scheduler::{Decision, NodeReport, Nomination, Plugin, PodReason, Reason, Report, term_covers};
use skewlab_sim::Cluster;

use super::{Explanation, Topic, case::Case, case::spec_of, reasons};
use crate::{
    field::Field,
    requests,
    words::{domain_noun, resource_noun},
};

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";

/// What a column tests, in the order of the triage.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Test {
    Resource(Str),
    PodSlots,
    HostPorts,
    NodeSelector,
    NodeAffinity,
    PodAffinity(usize),
    AntiAffinity(usize),
    OthersAntiAffinity,
    /// By topology key, which a pod's hard constraints cannot share.
    Spread(Str),
    Taints,
    Cordon,
    Claim(Str),
    DiskSlots,
    DiskInUse,
}

/// A column: a rule that the pod has, or that some node holds against it.
#[derive(Clone, Debug)]
pub struct Rule {
    pub label: Phrase,
    pub field: Option<Field>,
    /// How many nodes pass it.
    pub admits: usize,
    pub(super) test: Test,
}

#[derive(Clone, Debug)]
pub struct NodeVerdict {
    pub name: Str,
    pub feasible: bool,
    /// False if the pod names other nodes, so that no other rule was tried on this one.
    pub was_tried: bool,
    /// Every rule that the node fails, not only the first that the scheduler met.
    pub faults: Vec<Fault>,
    pub scores: Vec<(Plugin, i64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// Its place in [`Explanation::rules`].
    pub rule: usize,
    /// A clause about the node, with the numbers.
    pub words: Phrase,
    pub field: Option<Field>,
}

/// Nodes that fail the same rules. The first is the nearest miss.
pub struct Group<'a> {
    pub nodes: Vec<&'a NodeVerdict>,
}

/// Whether a pod could go to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Fits,
    /// Only other pods are in its way.
    Crowded,
    Barred,
}

/// How each node would take the pod at a position of the log, were it to be scheduled afresh. In order of name.
pub fn fits(cluster: &Cluster, position: usize, pod: &Rc<Pod>) -> Vec<(Str, Fit)> {
    let Some(report) = cluster.try_to_place(pod, position) else { return Vec::new() };
    report.nodes.iter().map(|node| (node.name.clone(), fit_of(&report, node))).collect()
}

pub(super) fn fit_of(report: &Report, node: &NodeReport) -> Fit {
    match node.feasible {
        true => Fit::Fits,
        false if report.pod_reason.is_none() && is_only_crowded(node) => Fit::Crowded,
        false => Fit::Barred,
    }
}

pub(super) fn is_only_crowded(node: &NodeReport) -> bool {
    node.reasons.iter().all(Reason::yields_to_preemption)
}

impl NodeVerdict {
    pub fn total(&self) -> i64 {
        self.scores.iter().map(|(_, score)| score).sum()
    }
}

impl Explanation {
    /// The rows of the grid, in the order of [`Self::nodes`]. A small cluster has one for each node.
    pub fn groups(&self) -> Vec<Group<'_>> {
        const SMALL: usize = 8;
        let (mut groups, mut places) = (Vec::<Group>::new(), BTreeMap::new());
        for node in &self.nodes {
            let mut rules: Vec<_> = node.faults.iter().map(|fault| fault.rule).collect();
            rules.dedup();
            let place = *places.entry((node.feasible, node.was_tried, rules)).or_insert(groups.len());
            match groups.get_mut(place).filter(|_| self.nodes.len() > SMALL) {
                Some(group) => group.nodes.push(node),
                None => groups.push(Group { nodes: vec![node] }),
            }
        }
        groups
    }
}

impl Test {
    pub fn of(reason: &Reason, pod: &Pod) -> Self {
        let (draws, repels) = required_terms(pod);
        let place = |terms: &[PodAffinityTerm], term| terms.iter().position(|each| each == term).unwrap_or(0);
        match reason {
            Reason::Insufficient { resource, .. } => Self::Resource(resource.clone()),
            Reason::TooManyPods { .. } => Self::PodSlots,
            Reason::PortInUse { .. } => Self::HostPorts,
            Reason::NodeSelector { .. } => Self::NodeSelector,
            Reason::NotNamed | Reason::OtherNodeRequested { .. } | Reason::EnforcedAffinity | Reason::NodeAffinity => {
                Self::NodeAffinity
            }
            Reason::NoPartner { term, .. } => Self::PodAffinity(place(draws, &**term)),
            Reason::Repelled { term, .. } => Self::AntiAffinity(place(repels, &**term)),
            Reason::Unwelcome { .. } => Self::OthersAntiAffinity,
            Reason::NoTopologyLabel { key } | Reason::TooSkewed { key, .. } => Self::Spread(key.clone()),
            Reason::Cordoned => Self::Cordon,
            Reason::Untolerated { taint } if taint.key == keys::TAINT_UNSCHEDULABLE => Self::Cordon,
            Reason::Untolerated { .. } => Self::Taints,
            Reason::SinglePodClaimInUse { claim }
            | Reason::VolumeElsewhere { claim, .. }
            | Reason::NoVolumeToBind { claim, .. }
            | Reason::NoStorageCapacity { claim }
            | Reason::VolumeMissing { claim, .. }
            | Reason::VolumeLabelledElsewhere { claim, .. } => Self::Claim(claim.clone()),
            Reason::TooManyVolumes { .. } => Self::DiskSlots,
            Reason::DiskInUse { .. } => Self::DiskInUse,
        }
    }

    pub fn of_pod(reason: &PodReason) -> Option<Self> {
        match reason {
            PodReason::NoNodes => None,
            PodReason::ConflictingNodeNames => Some(Self::NodeAffinity),
            PodReason::EphemeralClaimOfOther { claim, .. } => Some(Self::Claim(claim.name.clone())),
            PodReason::ClaimMissing { claim }
            | PodReason::EphemeralClaimMissing { claim }
            | PodReason::ClaimLost { claim, .. }
            | PodReason::ClaimDeleting { claim }
            | PodReason::UnboundImmediateClaim { claim }
            | PodReason::VolumeMissing { claim, .. } => Some(Self::Claim(claim.clone())),
        }
    }

    pub fn topic(&self) -> Topic {
        match self {
            Self::Resource(_) | Self::PodSlots | Self::HostPorts => Topic::Resources,
            Self::Taints | Self::Cordon => Topic::Taints,
            Self::Claim(_) | Self::DiskSlots | Self::DiskInUse => Topic::Claims,
            _ => Topic::Affinity,
        }
    }

    fn label(&self) -> Phrase {
        match self {
            Self::Resource(resource) => resource_noun(resource),
            Self::PodSlots => phrase!("why-rule-pod-slots"),
            Self::HostPorts => phrase!("why-rule-host-ports"),
            Self::NodeSelector => Phrase::verbatim("nodeSelector"),
            Self::NodeAffinity => phrase!("why-rule-node-affinity"),
            Self::PodAffinity(_) => phrase!("why-rule-pod-affinity"),
            Self::AntiAffinity(_) => phrase!("why-rule-anti-affinity"),
            Self::OthersAntiAffinity => phrase!("why-rule-others-anti-affinity"),
            Self::Spread(key) => phrase!("why-rule-spread", domain = domain_noun(key, 1)),
            Self::Taints => phrase!("why-rule-taints"),
            Self::Cordon => phrase!("why-rule-cordon"),
            Self::Claim(claim) => phrase!("why-rule-claim", claim = claim),
            Self::DiskSlots => phrase!("why-rule-disk-slots"),
            Self::DiskInUse => phrase!("why-rule-disk-in-use"),
        }
    }

    /// Where the pod's side of the rule is written.
    fn field(&self, case: &Case) -> Option<Field> {
        let (spec, at) = (&case.pod.spec, |path: &str| case.spec.join(path));
        match self {
            Self::Resource(resource) => Some(at(&requests::path_of_largest(spec, resource)).entry(resource)),
            Self::HostPorts => {
                let has_one = |each: &skewlab_api::Container| each.ports.iter().any(|port| port.host_port > 0);
                Some(at(&format!("containers[{}].ports", spec.containers.iter().position(has_one)?)))
            }
            Self::NodeSelector => Some(at("nodeSelector")),
            Self::NodeAffinity if case.spec.object.kind == Kind::DaemonSet => None,
            Self::NodeAffinity => {
                spec.required_node_affinity().map(|_| at(&format!("affinity.nodeAffinity.{REQUIRED}")))
            }
            Self::PodAffinity(index) => Some(at(&format!("affinity.podAffinity.{REQUIRED}[{index}].topologyKey"))),
            Self::AntiAffinity(index) => Some(at(&format!("affinity.podAntiAffinity.{REQUIRED}[{index}].topologyKey"))),
            Self::Spread(key) => {
                let is_it = |each: &skewlab_api::SpreadConstraint| each.topology_key == *key && is_hard(each);
                let index = spec.topology_spread_constraints.iter().position(is_it)?;
                Some(at(&format!("topologySpreadConstraints[{index}].maxSkew")))
            }
            Self::Claim(claim) => claim_field(case, claim),
            Self::PodSlots | Self::OthersAntiAffinity | Self::Taints | Self::Cordon | Self::DiskSlots => None,
            Self::DiskInUse => Some(at("volumes")),
        }
    }
}

pub(super) fn is_hard(constraint: &skewlab_api::SpreadConstraint) -> bool {
    constraint.when_unsatisfiable == WhenUnsatisfiable::DoNotSchedule
}

/// Those of pod affinity, and those of anti-affinity.
pub(super) fn required_terms(pod: &Pod) -> (&[PodAffinityTerm], &[PodAffinityTerm]) {
    fn terms(side: &Option<PodAffinity>) -> &[PodAffinityTerm] {
        side.as_ref().map_or(&[], |side| &side.required)
    }
    pod.spec.affinity.as_ref().map_or((&[], &[]), |each| (terms(&each.pod_affinity), terms(&each.pod_anti_affinity)))
}

/// The claim's own document, the template that made it, or the volume that names it.
fn claim_field(case: &Case, name: &Str) -> Option<Field> {
    let claim = ObjectId { kind: Kind::PersistentVolumeClaim, key: case.pod.metadata.sibling(name) };
    if case.cluster.origin(&claim).is_some() {
        return Some(Field::new(claim, "spec.storageClassName"));
    }
    let (workload, pod) = (&case.spec.object, case.pod);
    let set = case.objects.stateful_sets.get(&workload.key).filter(|_| workload.kind == Kind::StatefulSet);
    let mut templates = set.iter().flat_map(|set| &set.spec.volume_claim_templates);
    if let Some(index) = templates.position(|each| *name == format!("{}-{}", each.metadata.name, pod.metadata.name)) {
        return Some(Field::new(
            workload.clone(),
            &format!("spec.volumeClaimTemplates[{index}].spec.storageClassName"),
        ));
    }
    // A StatefulSet puts the volumes of its claim templates in front of those of its pod template.
    let volumes = set.map_or(&pod.spec.volumes, |set| &set.spec.template.spec.volumes);
    let index = volumes.iter().position(|volume| pod.claim_of(volume).as_ref() == Some(&claim.key))?;
    Some(case.spec.join(&format!("volumes[{index}].persistentVolumeClaim.claimName")))
}

pub(super) struct Grid<'a> {
    pub rules: Vec<Rule>,
    /// The best first.
    pub nodes: Vec<&'a NodeReport>,
    /// For each topology label, a pod there whose anti-affinity is against this one, and the term's place.
    objectors: BTreeMap<(&'a Str, &'a Str), (&'a Pod, usize)>,
}

impl<'a> Grid<'a> {
    pub fn of(case: &Case<'a>) -> Self {
        let (pod, report) = (case.pod, case.report);
        let mut failing = BTreeMap::<Test, usize>::new();
        failing.extend(own_tests(case).into_iter().map(|test| (test, 0)));
        for node in &report.nodes {
            let mut tests: Vec<_> = node.reasons.iter().map(|reason| Test::of(reason, pod)).collect();
            tests.order();
            tests.dedup();
            tests.into_iter().for_each(|test| *failing.entry(test).or_default() += 1);
        }
        failing.extend(report.pod_reason.as_ref().and_then(Test::of_pod).map(|test| (test, report.nodes.len())));
        let objectors = if failing.contains_key(&Test::OthersAntiAffinity) { objectors(case) } else { BTreeMap::new() };
        let tried = case.tried().count();
        let rule = |(test, failing): (Test, usize)| {
            let among = if test == Test::NodeAffinity { report.nodes.len() } else { tried };
            Rule { label: test.label(), field: test.field(case), admits: among.saturating_sub(failing), test }
        };
        let chosen = match &report.decision {
            Decision::Place(placement) => Some(&placement.node),
            Decision::Fail(failure) => match &failure.nomination {
                Nomination::Preempt(candidate) => Some(&candidate.node),
                _ => None,
            },
        };
        let mut nodes: Vec<_> = report.nodes.iter().collect();
        nodes.order_by_key(|node| (Some(&node.name) != chosen, !node.feasible, Reverse(node.total()), distance(node)));
        Self { rules: failing.into_iter().map(rule).collect(), nodes, objectors }
    }

    pub fn verdicts(&self, case: &Case) -> Vec<NodeVerdict> {
        let of_pod = case.report.pod_reason.as_ref().and_then(|reason| {
            let rule = self.place_of(&Test::of_pod(reason)?);
            Some(Fault { rule, words: reasons::of_pod(reason, case), field: self.rules[rule].field.clone() })
        });
        let verdict = |node: &&NodeReport| {
            let mut faults = Vec::from_iter(of_pod.clone());
            if let Some(object) = case.node(&node.name) {
                // A cordon brings a taint, and is one fault.
                let is_cordoned = node.reasons.contains(&Reason::Cordoned);
                let repeats =
                    |it: &Reason| is_cordoned && *it != Reason::Cordoned && Test::of(it, case.pod) == Test::Cordon;
                faults.extend(node.reasons.iter().filter(|it| !repeats(it)).map(|it| self.fault(it, object, case)));
            }
            faults.order_by_key(|fault| fault.rule);
            let was_tried = node.reasons != [Reason::NotNamed];
            NodeVerdict {
                name: node.name.clone(),
                feasible: node.feasible,
                was_tried,
                faults,
                scores: node.scores.clone(),
            }
        };
        self.nodes.iter().map(verdict).collect()
    }

    fn place_of(&self, test: &Test) -> usize {
        self.rules.binary_search_by(|rule| rule.test.cmp(test)).unwrap_or(0)
    }

    pub fn fault(&self, reason: &Reason, node: &Node, case: &Case) -> Fault {
        let rule = self.place_of(&Test::of(reason, case.pod));
        let on_node = |path| Field::new(ObjectId::of(node), path);
        let objector = match reason {
            Reason::Unwelcome { key, domain } => self.objectors.get(&(key, domain)).copied(),
            _ => None,
        };
        let field = match reason {
            Reason::Cordoned => Some(on_node("spec.unschedulable")),
            Reason::Untolerated { taint } => Some(Field { item: Some(taint.key.clone()), ..on_node("spec.taints") }),
            Reason::TooManyPods { .. } => Some(on_node("status.allocatable.pods")),
            Reason::TooManyVolumes { .. } => {
                Some(Field::new(ObjectId { kind: Kind::CsiNode, key: node.metadata.key() }, "spec.drivers"))
            }
            Reason::NodeSelector { key, .. } => Some(case.spec.join("nodeSelector").entry(key)),
            Reason::Unwelcome { .. } => objector.map(|(pod, index)| {
                let term = format!("affinity.podAntiAffinity.{REQUIRED}[{index}].topologyKey");
                spec_of(case.cluster, case.now, pod).join(&term)
            }),
            _ => self.rules[rule].field.clone(),
        };
        Fault { rule, words: reasons::of_node(reason, case.pod, node, objector.map(|(pod, _)| pod)), field }
    }
}

/// The rules that the pod has, which get a column even if every node passes them.
fn own_tests(case: &Case) -> Vec<Test> {
    let (spec, (draws, repels)) = (&case.pod.spec, required_terms(case.pod));
    let asked = spec.requests().into_iter().filter(|(_, amount)| !amount.is_zero());
    let mut tests: Vec<_> = asked.map(|(resource, _)| Test::Resource(resource)).collect();
    tests.extend([Test::PodSlots, Test::Taints]);
    tests.extend((!spec.node_selector.is_empty()).then_some(Test::NodeSelector));
    tests.extend(spec.required_node_affinity().map(|_| Test::NodeAffinity));
    tests.extend((0..draws.len()).map(Test::PodAffinity).chain((0..repels.len()).map(Test::AntiAffinity)));
    let spreads = spec.topology_spread_constraints.iter().filter(|each| is_hard(each));
    tests.extend(spreads.map(|each| Test::Spread(each.topology_key.clone())));
    // One faulty claim keeps the scheduler from looking at the others.
    tests.extend(case.pod.claims().filter(|_| case.report.pod_reason.is_none()).map(|key| Test::Claim(key.name)));
    tests
}

/// A node that only lacks room is a nearer miss than one that the pod could never use.
fn distance(node: &NodeReport) -> (bool, usize, usize, i64) {
    let hopeless = node.reasons.iter().filter(|reason| !reason.yields_to_preemption()).count();
    let shortfall = node.reasons.iter().map(|reason| match reason {
        Reason::Insufficient { requested, used, allocatable, .. } => {
            (requested.saturating_add(*used) - allocatable).saturating_mul(100) / requested.max(&1)
        }
        _ => 0,
    });
    (node.reasons == [Reason::NotNamed], hopeless, node.reasons.len(), shortfall.max().unwrap_or(0))
}

fn objectors<'a>(case: &Case<'a>) -> BTreeMap<(&'a Str, &'a Str), (&'a Pod, usize)> {
    let (mut objectors, meta) = (BTreeMap::new(), &case.pod.metadata);
    for other in case.objects.pods.iter().filter(|other| other.metadata.uid != meta.uid) {
        for (index, term) in required_terms(other).1.iter().enumerate() {
            let domain =
                other.occupied_node().and_then(|node| case.node(node)?.metadata.labels.get(&term.topology_key));
            if let Some(domain) = domain
                && term_covers(term, &other.metadata.namespace, &meta.namespace, &meta.labels, case.objects)
            {
                objectors.entry((&term.topology_key, domain)).or_insert((&**other, index));
            }
        }
    }
    objectors
}
