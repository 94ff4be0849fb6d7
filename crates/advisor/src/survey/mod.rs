//! What findings and remedies need to know about one moment, worked out once.

mod karpenter;
mod reach;
mod scaler;
mod spread;
mod workload;

use std::{
    cell::{OnceCell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use skewlab_api::{Key, Kind, LabelSelector, Node, ObjectId, Operator, PersistentVolume, Pod, Str, sorting::Sort};
use skewlab_commands::Run;
use skewlab_sim::{
    Store,
    cloud::{GroupStatus, NodeGroup, group_of, is_assumed},
};

use self::reach::Reach;
pub(crate) use self::{
    karpenter::{is_protected, moves_running_pods},
    reach::{is_passing, untolerated},
    scaler::Scaler,
    spread::Spread,
    workload::{Term, Workload, workloads},
};
use crate::outage::has_karpenter;

/// How much re-running a review may do. Only the trials of rollouts and of autoscalers' maximums re-run anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Little enough to follow every edit.
    Quick,
    Thorough,
}

impl Effort {
    /// How many pods the trials of one rule may make.
    pub(crate) fn pods(self) -> usize {
        if self == Self::Quick { 400 } else { 50_000 }
    }
}

pub(crate) struct Survey<'a> {
    pub run: &'a Run,
    pub store: &'a Store,
    pub effort: Effort,
    /// Karpenter is not modelled, but where it runs more nodes can come, of other sizes too.
    pub has_karpenter: bool,
    /// Sorted by id.
    pub workloads: Vec<Workload>,
    /// Those that are not on their way out.
    pub groups: Vec<Rc<NodeGroup>>,
    /// The node that each group would launch, in each of its zones.
    pub launchable: Vec<(Rc<NodeGroup>, Rc<Node>)>,
    /// By a pod's rules about nodes. Most workloads share theirs with many others.
    reaches: RefCell<BTreeMap<String, Rc<Reach>>>,
    /// By a label's key and value: the workloads with such a pod or template.
    by_label: OnceCell<BTreeMap<(Str, Str), Vec<usize>>>,
    departed: OnceCell<Vec<Rc<Node>>>,
    zone_count: OnceCell<usize>,
}

pub(crate) fn group_id(name: &str) -> ObjectId {
    ObjectId { kind: Kind::Other("NodeGroup".into()), key: Key::global(name) }
}

impl<'a> Survey<'a> {
    pub fn new(run: &'a Run, store: &'a Store, effort: Effort) -> Self {
        let cloud = run.cluster().cloud();
        let mut groups = cloud.groups_at(store.log().len());
        groups.retain(|group| !matches!(group.status, GroupStatus::Deleting | GroupStatus::CreateFailed));
        let mut launchable = Vec::new();
        for group in &groups {
            let template = |zone: &Str| (group.clone(), Rc::new(cloud.template_node(&group.spec, zone, "new")));
            launchable.extend(group.spec.zones.iter().map(template));
        }
        Self {
            run,
            store,
            effort,
            has_karpenter: has_karpenter(store),
            workloads: workloads(store),
            groups,
            launchable,
            reaches: RefCell::default(),
            by_label: OnceCell::new(),
            departed: OnceCell::new(),
            zone_count: OnceCell::new(),
        }
    }

    /// Whether the nodes are Skewlab's assumption, and not the user's.
    pub fn is_starter(&self) -> bool {
        self.run.starter().is_some()
    }

    /// Whether Cluster Autoscaler or Karpenter may add nodes, or take them away.
    pub fn has_scaler(&self) -> bool {
        self.has_karpenter || self.run.cluster().autoscaler().is_running()
    }

    /// Whether the text has the object as a real cluster gave it.
    pub fn is_dumped(&self, id: &ObjectId) -> bool {
        let cluster = self.run.cluster();
        let documents = &self.run.manifests().documents;
        let found = cluster.origin(id).and_then(|origin| documents.binary_search_by_key(&origin, |it| it.origin).ok());
        found.is_some_and(|index| documents[index].is_dumped())
    }

    pub fn workload(&self, id: &ObjectId) -> Option<&Workload> {
        Some(&self.workloads[self.workloads.binary_search_by(|each| each.id.cmp(id)).ok()?])
    }

    /// All but assumed add-ons, the Jobs that their CronJob answers for, and those that a dump shows to be over.
    pub fn judged(&self) -> impl Iterator<Item = &Workload> {
        self.workloads.iter().filter(|workload| {
            let owner = workload.object.as_ref().and_then(|object| self.store.controller_of(object.meta()));
            owner.is_none_or(|owner| owner.kind() != Kind::CronJob)
                && !is_assumed(&workload.sample.metadata)
                && !(workload.is_over() && self.is_dumped(&workload.id))
        })
    }

    /// Whether a LimitRange may give requests to a template that has no pod, and that admission has not seen.
    pub fn may_get_defaults(&self, workload: &Workload) -> bool {
        workload.sample.metadata.uid.is_empty()
            && self.store.limit_ranges.in_namespace(workload.namespace()).next().is_some()
    }

    /// The fewest and the most replicas that the workload is to have, with a HorizontalPodAutoscaler's say.
    pub fn replica_range(&self, workload: &Workload) -> (usize, usize) {
        let (least, most) = workload.scaler.as_ref().map(|it| (it.least(), it.most())).unwrap_or_default();
        (least.max(workload.replicas), most.max(workload.replicas))
    }

    /// The nodes that have left the cluster, but for those of node groups, which may have left their zone on purpose.
    pub fn departed(&self) -> &[Rc<Node>] {
        self.departed.get_or_init(|| {
            let removals = self.store.log().iter().filter(|change| change.new.is_none());
            let nodes = removals.filter_map(|change| change.object().downcast::<Node>());
            let cloud = self.run.cluster().cloud();
            let has_groups = cloud.groups().next().is_some();
            nodes.filter(|node| !(has_groups && group_of(node).is_some())).cloned().collect()
        })
    }

    /// How many zones have a node.
    pub fn zone_count(&self) -> usize {
        *self.zone_count.get_or_init(|| {
            let mut zones = std::collections::BTreeSet::new();
            zones.extend(self.store.nodes.iter().filter_map(|node| node.zone()));
            zones.len()
        })
    }

    pub fn node_of(&self, pod: &Pod) -> Option<&'a Rc<Node>> {
        self.store.nodes.named(pod.node.as_ref()?)
    }

    pub fn group_of(&self, node: &Node) -> Option<&Rc<NodeGroup>> {
        let name = group_of(node)?;
        self.groups.iter().find(|group| group.spec.name == *name)
    }

    /// The claim's volume and its zone, if it is tied to just one.
    pub fn zonal_disk(&self, claim: &Key) -> Option<(&'a Rc<PersistentVolume>, &'a str)> {
        let volume = self.store.volume_of(self.store.claims.get(claim)?)?;
        if let [zone] = volume.zones()[..] { Some((volume, zone)) } else { None }
    }

    /// The workloads, of any namespace, that have a pod or a template that the selector matches.
    pub fn matching(&self, selector: &LabelSelector, is_wanted: &dyn Fn(&Str) -> bool) -> Vec<&Workload> {
        let index = self.by_label.get_or_init(|| self.index_labels());
        let holders = |key: &Str, values: &[Str]| -> Vec<usize> {
            values.iter().filter_map(|value| index.get(&(key.clone(), value.clone()))).flatten().copied().collect()
        };
        let labels = selector.match_labels.iter().map(|(key, value)| holders(key, std::slice::from_ref(value)));
        let lists = selector.match_expressions.iter().filter(|each| each.operator == Operator::In);
        let fewest = labels.chain(lists.map(|each| holders(&each.key, &each.values))).min_by_key(Vec::len);
        let mut candidates = fewest.unwrap_or_else(|| (0..self.workloads.len()).collect());
        candidates.order();
        candidates.dedup();
        let is_matched = |workload: &&Workload| {
            let mut pods = [&workload.sample].into_iter().chain(&workload.pods);
            is_wanted(workload.namespace())
                && !workload.is_over()
                && pods.any(|pod| selector.matches(&pod.metadata.labels))
        };
        candidates.into_iter().map(|index| &self.workloads[index]).filter(is_matched).collect()
    }

    fn index_labels(&self) -> BTreeMap<(Str, Str), Vec<usize>> {
        let mut index = BTreeMap::<_, Vec<_>>::new();
        for (position, workload) in self.workloads.iter().enumerate() {
            let unlike = workload.pods.iter().filter(|pod| pod.metadata.labels != *workload.labels());
            for (key, value) in [&workload.sample].into_iter().chain(unlike).flat_map(|pod| pod.metadata.labels.iter())
            {
                let holders = index.entry((key.clone(), value.clone())).or_default();
                if holders.last() != Some(&position) {
                    holders.push(position);
                }
            }
        }
        index
    }
}
