//! What a DaemonSet knows of its nodes from one sync to the next.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use skewlab_api::{DaemonSet, Object, Operator, Pod, Str};

use super::post::{Post, Rules, Tally};
use crate::{
    controllers::{news, pods, revisions},
    world::World,
};

/// Reading about so many changes costs what reviewing one node does.
const CHANGES_PER_REVIEW: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    /// The set that it was drawn up for, and the position of the log that it shows.
    set: Rc<DaemonSet>,
    position: usize,
    /// The revision with the set's template.
    pub revision: Str,
    pub rules: Rules,
    pub tally: Tally,
    /// By node, without the idle ones.
    posts: BTreeMap<Str, Post>,
    unsettled: BTreeSet<Str>,
    /// The nodes whose only pod is outdated: those where it is not available first, then in an order left to chance.
    outdated: BTreeSet<(bool, u64, Str)>,
}

fn target_node(pod: &Pod) -> Option<&Str> {
    pod.node.as_ref().or_else(|| {
        let mut fields =
            pod.spec.required_node_affinity()?.node_selector_terms.iter().flat_map(|term| &term.match_fields);
        fields.find(|field| field.operator == Operator::In)?.values.first()
    })
}

impl Roster {
    pub fn up_to_date(known: Option<Self>, world: &mut World, set: &Rc<DaemonSet>) -> Self {
        let known = known.filter(|known| known.set.metadata.uid == set.metadata.uid && known.set.spec == set.spec);
        let mut roster = known.and_then(|known| known.caught_up(world)).unwrap_or_else(|| Self::new(world, set));
        (roster.position, roster.rules.now) = (world.store.log().len(), world.now);
        for node in std::mem::take(&mut roster.unsettled) {
            roster.review(world, node);
        }
        roster
    }

    fn new(world: &mut World, set: &Rc<DaemonSet>) -> Self {
        let owned = pods::claim::<Pod>(world, &**set, &set.spec.selector, |_| true);
        let revision = revisions::newest(world, &**set, &set.spec.selector, &set.spec.template);
        let mut spec = set.spec.template.spec.clone();
        super::add_tolerations(Rc::make_mut(&mut spec));
        let hash = revisions::hash_of(&revision, &set.metadata).into();
        let rules = Rules { spec, hash, min_ready_seconds: set.spec.min_ready_seconds, now: world.now };
        let mut roster = Self { set: set.clone(), revision, rules, ..Self::default() };
        roster.unsettled.extend(world.store.nodes.iter().map(|node| node.metadata.name.clone()));
        owned.iter().for_each(|pod| roster.edit_pods(pod, |pods| pods.push(pod.clone())));
        roster
    }

    fn caught_up(mut self, world: &World) -> Option<Self> {
        let set = self.set.clone();
        let size = world.store.nodes.len() * CHANGES_PER_REVIEW;
        for change in news::since(world, self.position, size, &set.metadata, &set.spec.selector)?.iter() {
            if let Object::Node(node) = change.object() {
                self.unsettled.insert(node.metadata.name.clone());
            }
            let [old, new] = news::own_pod(change, &set.metadata);
            old.inspect(|old| self.edit_pods(old, |pods| pods.retain(|pod| pod.metadata.name != old.metadata.name)));
            new.inspect(|new| self.edit_pods(new, |pods| pods.push(Rc::clone(new))));
        }
        Some(self)
    }

    /// Changes the pods of the node that a pod is for, which then awaits its review.
    fn edit_pods(&mut self, pod: &Pod, edit: impl FnOnce(&mut Vec<Rc<Pod>>)) {
        if let Some(node) = target_node(pod) {
            edit(&mut self.posts.entry(node.clone()).or_default().pods);
            self.unsettled.insert(node.clone());
        }
    }

    fn review(&mut self, world: &World, node: Str) {
        let mut post = self.posts.remove(&node).unwrap_or_default();
        self.tally.add(post.tally, -1);
        post.review(world.store.nodes.named(&node).map(Rc::as_ref), &self.rules);
        self.tally.add(post.tally, 1);
        let tie_break = self.tie_break(world, &node);
        for is_available in [false, true] {
            self.outdated.remove(&(is_available, tie_break, node.clone()));
        }
        if let (Some(old), None) = post.old_and_new(&self.rules) {
            self.outdated.insert((self.rules.is_available(old), tie_break, node.clone()));
        }
        self.unsettled.extend((!post.is_settled(&self.rules)).then(|| node.clone()));
        if !post.is_idle() {
            self.posts.insert(node, post);
        }
    }

    /// The node's place in an order that is left to chance.
    pub fn tie_break(&self, world: &World, node: &str) -> u64 {
        world.chance.fixed(&["daemon", &self.revision, node])
    }

    pub fn unsettled(&self) -> impl Iterator<Item = (&Str, &Post)> {
        self.unsettled.iter().map(|node| (node, &self.posts[node]))
    }

    /// The nodes whose only pod is outdated and not available, and then at most so many where it is.
    pub fn outdated(&self, most_available: usize) -> impl Iterator<Item = (&Str, &Post)> {
        let unavailable = self.outdated.iter().take_while(|(is_available, ..)| !is_available).count();
        self.outdated.iter().take(unavailable + most_available).map(|(.., node)| (node, &self.posts[node]))
    }
}
