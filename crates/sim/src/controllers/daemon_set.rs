//! DaemonSets: a pod for each node that the template selects and tolerates.

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::sorting::Sort;
use skewlab_api::{
    Count, DaemonSet, DaemonSetStatus, Key, Node, NodeSelector, NodeSelectorTerm, Operator, Pod, PodSpec, Requirement,
    Resource, Str, StrategyType, TaintEffect, Toleration, keys,
};

use super::{Task, pods, revisions};
use crate::{Cluster, events::Source};

const SOURCE: Source<'_> = Source("daemonset-controller");
const LONGEST_BACKOFF_SECONDS: i64 = 900;

/// The tolerations that let a daemon stay on a node in trouble, and start on a cordoned one.
fn add_tolerations(spec: &mut PodSpec) {
    use TaintEffect::{NoExecute, NoSchedule};
    let always = [
        (keys::TAINT_NOT_READY, NoExecute),
        (keys::TAINT_UNREACHABLE, NoExecute),
        (keys::TAINT_DISK_PRESSURE, NoSchedule),
        (keys::TAINT_MEMORY_PRESSURE, NoSchedule),
        (keys::TAINT_PID_PRESSURE, NoSchedule),
        (keys::TAINT_UNSCHEDULABLE, NoSchedule),
    ];
    for (key, effect) in
        always.into_iter().chain(spec.host_network.then_some((keys::TAINT_NETWORK_UNAVAILABLE, NoSchedule)))
    {
        let added = Toleration::of(key, effect);
        match spec.tolerations.iter_mut().find(|own| Toleration { toleration_seconds: None, ..(*own).clone() } == added)
        {
            Some(own) => *own = added,
            None => spec.tolerations.push(added),
        }
    }
}

/// A daemon pod goes through the scheduler, with its required node affinity replaced by its node's name.
pub(super) fn pin(spec: &mut PodSpec, node: &Str) {
    let term = NodeSelectorTerm {
        match_fields: vec![Requirement::one_of("metadata.name", [node.clone()])],
        ..Default::default()
    };
    let affinity = Rc::make_mut(spec.affinity.get_or_insert_default());
    affinity.node_affinity.get_or_insert_default().required = Some(NodeSelector { node_selector_terms: vec![term] });
}

fn target_node(pod: &Pod) -> Option<&Str> {
    pod.node.as_ref().or_else(|| {
        let mut fields =
            pod.spec.required_node_affinity()?.node_selector_terms.iter().flat_map(|term| &term.match_fields);
        fields.find(|field| field.operator == Operator::In)?.values.first()
    })
}

/// One node, as the DaemonSet sees it.
#[derive(Default)]
struct Post {
    should_start: bool,
    /// A NoSchedule taint keeps a new pod away but does not remove one.
    may_stay: bool,
    /// Oldest first.
    pods: Vec<Rc<Pod>>,
}

struct Sync<'a> {
    set: &'a DaemonSet,
    hash: &'a str,
    posts: BTreeMap<Str, Post>,
}

pub(super) fn sync(cluster: &mut Cluster, key: &Key) {
    let Some(set) = cluster.store.daemon_sets.get(key).cloned() else { return };
    let owned = pods::claim::<Pod>(cluster, &*set, &set.spec.selector, |_| true);
    if set.metadata.is_deleting() {
        return;
    }
    let revision = revisions::newest(cluster, &*set, &set.spec.selector, &set.spec.template);
    let hash = revisions::hash_of(&revision, &set.metadata);
    let sync = Sync { set: &set, hash, posts: posts(cluster, &set, &owned) };
    let changes = cluster.store.log().len();
    sync.staff(cluster);
    // Any change wakes this again, with a fresh picture.
    if cluster.store.log().len() == changes && set.spec.update_strategy.r#type == StrategyType::RollingUpdate {
        sync.roll(cluster);
    }
    if cluster.store.log().len() == changes {
        sync.report(cluster);
        revisions::trim(cluster, &set.metadata, &owned, &[&revision], set.spec.revision_history_limit);
    }
}

fn posts(cluster: &Cluster, set: &DaemonSet, owned: &[Rc<Pod>]) -> BTreeMap<Str, Post> {
    let mut spec = PodSpec::clone(&set.spec.template.spec);
    add_tolerations(&mut spec);
    let post = |node: &Rc<Node>| {
        let selected =
            spec.selects_node(&node.metadata) && (spec.node_name.is_empty() || spec.node_name == node.metadata.name);
        let bears = |effect| {
            node.spec.taints.iter().all(|taint| taint.effect != effect || taint.is_tolerated_by(&spec.tolerations))
        };
        let may_stay = selected && bears(TaintEffect::NoExecute);
        (
            node.metadata.name.clone(),
            Post { may_stay, should_start: may_stay && bears(TaintEffect::NoSchedule), pods: Vec::new() },
        )
    };
    let mut posts: BTreeMap<_, _> = cluster.store.nodes.iter().map(post).collect();
    for (node, pod) in owned.iter().filter_map(|pod| Some((target_node(pod)?, pod))) {
        // A pod that is bound to an unknown node is left to the pod garbage collector.
        posts
            .entry(node.clone())
            .or_insert(Post { may_stay: pod.node.is_some(), ..Post::default() })
            .pods
            .push(pod.clone());
    }
    posts.values_mut().for_each(|post| post.pods.order_by_key(|pod| (pod.node.is_none(), pod.metadata.created())));
    posts
}

impl Sync<'_> {
    fn is_updated(&self, pod: &Pod) -> bool {
        pod.metadata.labels.value(keys::CONTROLLER_REVISION_HASH) == Some(self.hash)
    }

    fn is_available(&self, cluster: &Cluster, pod: &Pod) -> bool {
        pods::is_available(pod, self.set.spec.min_ready_seconds, cluster.now)
    }

    fn desired(&self) -> i32 {
        self.posts.values().filter(|post| post.should_start).count() as i32
    }

    fn surge(&self) -> i32 {
        let strategy = &self.set.spec.update_strategy;
        let surge = strategy.max_surge().filter(|_| strategy.r#type == StrategyType::RollingUpdate);
        surge.map_or(0, |surge| surge.of_rounded_up(self.desired().max(1)))
    }

    /// The node's oldest outdated pod and its oldest updated one, of those that are not on their way out.
    fn old_and_new<'p>(&self, post: &'p Post) -> (Option<&'p Rc<Pod>>, Option<&'p Rc<Pod>>) {
        let find = |updated| post.pods.iter().find(|pod| pod.is_active() && self.is_updated(pod) == updated);
        (find(false), find(true))
    }

    /// Gives each node its one pod, or during a surge one of each revision.
    fn staff(&self, cluster: &mut Cluster) {
        let (surges, mut refused) = (self.surge() > 0, false);
        for (node, post) in &self.posts {
            let kept = match self.old_and_new(post) {
                _ if !post.may_stay => [None, None],
                (Some(old), Some(new)) if surges && old.is_ready() && !self.is_available(cluster, new) => {
                    [Some(old), Some(new)]
                }
                (Some(_), Some(new)) if surges => [Some(new), None],
                _ => [post.pods.iter().find(|pod| pod.is_active()), None],
            };
            for pod in post.pods.iter().filter(|pod| !kept.iter().flatten().any(|kept| Rc::ptr_eq(kept, pod))) {
                if !(pod.is_finished() && post.may_stay) || self.may_replace_failed(cluster, node) {
                    pods::delete(cluster, SOURCE, self.set, pod);
                }
            }
            let is_vacant =
                if surges { post.pods.iter().all(|pod| pod.metadata.is_deleting()) } else { post.pods.is_empty() };
            if post.should_start && is_vacant && !refused {
                refused = !self.create(cluster, node);
            }
        }
    }

    /// A pod that keeps failing on a node is replaced ever more slowly.
    fn may_replace_failed(&self, cluster: &mut Cluster, node: &Str) -> bool {
        let place = (self.set.metadata.uid.clone(), node.clone());
        let (failures, last) = cluster.memory.daemon_failures.get(&place).copied().unwrap_or_default();
        let due = last.plus_seconds((1_i64 << failures.min(20) >> 1).min(LONGEST_BACKOFF_SECONDS));
        let may = cluster.has_waited(Task::DaemonSet(self.set.key()), due);
        if may {
            cluster.memory.daemon_failures.insert(place, (failures + 1, cluster.now));
        }
        may
    }

    fn roll(&self, cluster: &mut Cluster) {
        let surge = self.surge();
        let most_unavailable =
            self.set.spec.update_strategy.max_unavailable().map_or(1, |most| most.of_rounded_up(self.desired()));
        let mut allowance = if surge > 0 { surge } else { most_unavailable.max(1) };
        let (mut free, mut costly) = (Vec::new(), Vec::new());
        for (node, post) in self.posts.iter().filter(|(_, post)| post.should_start || !post.pods.is_empty()) {
            let (is_available, is_underway) = match self.old_and_new(post) {
                (Some(old), None) => {
                    let available = self.is_available(cluster, old);
                    if available { &mut costly } else { &mut free }.push((node, post, old));
                    (available, false)
                }
                (None, Some(new)) => (self.is_available(cluster, new), false),
                (old, _) => (false, old.is_some()),
            };
            allowance -= i32::from(if surge > 0 { is_underway } else { !is_available });
        }
        if allowance > 0 {
            cluster.shuffle(&mut costly);
        }
        costly.truncate(allowance.max(0) as usize);
        for (node, post, old) in free.into_iter().chain(costly) {
            if surge == 0 {
                pods::delete(cluster, SOURCE, self.set, old);
            } else if post.should_start && !self.create(cluster, node) {
                return;
            }
        }
    }

    fn create(&self, cluster: &mut Cluster, node: &Str) -> bool {
        let template = &self.set.spec.template;
        let mut pod = pods::blank(self.set, template);
        pod.metadata.labels.insert(keys::CONTROLLER_REVISION_HASH, self.hash);
        pod.metadata.labels.insert(
            "pod-template-generation",
            self.set.metadata.annotations.value(keys::TEMPLATE_GENERATION).unwrap_or("1"),
        );
        cluster.has_room_for(1) && {
            let outcome = cluster
                .create_from_template(pod, template, add_tolerations, |pod| pin(Rc::make_mut(&mut pod.spec), node));
            pods::report_creation(cluster, SOURCE, self.set, outcome).is_ok()
        }
    }

    fn report(&self, cluster: &mut Cluster) {
        let set = self.set;
        let staffed = self.posts.values().filter(|post| post.should_start).filter_map(|post| post.pods.first());
        let all = self.posts.values().flat_map(|post| &post.pods);
        pods::count_available(cluster, set, all, set.spec.min_ready_seconds);
        let available = staffed.clone().filter(|pod| self.is_available(cluster, pod)).count() as Count;
        let status = DaemonSetStatus {
            observed_generation: set.metadata.generation,
            desired_number_scheduled: self.desired(),
            current_number_scheduled: staffed.clone().count() as i32,
            number_misscheduled: self.posts.values().filter(|post| !post.should_start && !post.pods.is_empty()).count()
                as i32,
            number_ready: staffed.clone().filter(|pod| pod.is_ready()).count() as i32,
            number_available: available,
            number_unavailable: self.desired() as Count - available,
            updated_number_scheduled: staffed.filter(|pod| self.is_updated(pod)).count() as Count,
        };
        cluster.edit(set, |set| set.status = status);
    }
}
