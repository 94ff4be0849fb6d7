//! A scratch copy of the scheduler's picture, for asking "would it fit?" about nodes and pods that are not there.

use std::rc::Rc;

use skewlab_api::{Node, Object, Pod, Str, Tables, keys, sorting::Sort};

use crate::{
    PodReason, Profiles, Reason, Scheduler,
    filters::Filters,
    profile::Profile,
    reported,
    snapshot::{Context, Snapshot},
};

/// Why a pod does not pass the filters on one node.
#[derive(Clone, Debug, PartialEq)]
pub enum Misfit {
    Pod(PodReason),
    /// The objections of the first filter that has any.
    Node(Vec<Reason>),
}

/// Runs the default profile's filters, and nothing else: no scores, no preemption, no nominated pods.
pub struct Trial<'a> {
    objects: &'a Tables,
    snapshot: Snapshot,
    profile: Rc<Profile>,
    /// Each change's old and new object, to undo it by.
    changes: Vec<(Option<Object>, Option<Object>)>,
}

/// A state that a [`Trial`] can go back to.
#[derive(Clone, Copy)]
pub struct Checkpoint(usize);

impl<'a> Trial<'a> {
    /// Starts from the scheduler's nodes, and those of their pods that `counts` accepts.
    pub fn new(scheduler: &Scheduler, objects: &'a Tables, counts: impl Fn(&Pod) -> bool) -> Self {
        let mut snapshot = scheduler.snapshot.clone();
        for node in &scheduler.snapshot.nodes {
            for left_out in node.residents.iter().filter(|each| !counts(&each.pod)).chain(&node.nominees) {
                snapshot.observe(Some(&Object::Pod(left_out.pod.clone())), None);
            }
        }
        let profile = Profiles::default().get(keys::DEFAULT_SCHEDULER).expect("the default profile exists").clone();
        Self { objects, snapshot, profile, changes: Vec::new() }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.changes.len())
    }

    pub fn revert(&mut self, Checkpoint(length): Checkpoint) {
        for (old, new) in self.changes.drain(length..).rev() {
            self.snapshot.observe(new.as_ref(), old.as_ref());
        }
    }

    /// Sorted by namespace and name.
    pub fn pods_on(&self, node: &str) -> Vec<Rc<Pod>> {
        let residents = self.snapshot.node(node).into_iter().flat_map(|state| state.residents.iter());
        let mut pods: Vec<_> = residents.map(|each| each.pod.clone()).collect();
        pods.order_by(|a, b| (&a.metadata.namespace, &a.metadata.name).cmp(&(&b.metadata.namespace, &b.metadata.name)));
        pods
    }

    pub fn add_node(&mut self, node: Node) {
        self.change(None, Some(node.into()));
    }

    /// Its pods go with it.
    pub fn remove_node(&mut self, name: &str) {
        let Some(node) = self.snapshot.node(name).map(|state| state.node.clone()) else { return };
        self.empty(name);
        self.change(Some(Object::Node(node)), None);
    }

    /// Takes every pod off a node, and puts another form of the node in its place.
    pub fn vacate(&mut self, node: Node) {
        self.empty(&node.metadata.name);
        let old = self.snapshot.node(&node.metadata.name).map(|state| Object::Node(state.node.clone()));
        self.change(old, Some(node.into()));
    }

    /// Takes one pod off its node.
    pub fn take_off(&mut self, pod: &Rc<Pod>) {
        self.change(Some(Object::Pod(pod.clone())), None);
    }

    /// Puts a copy of the pod on the node, whether or not it fits.
    pub fn place(&mut self, pod: &Pod, node: &Str) {
        self.change(None, Some(Pod { node: Some(node.clone()), ..pod.clone() }.into()));
    }

    /// Whether the pod, taken to have no node yet, passes on this one. It never passes on a node that is not there.
    pub fn check(&self, pod: &Rc<Pod>, node: &str) -> Result<(), Misfit> {
        let state = self.snapshot.node(node).ok_or(Misfit::Pod(PodReason::NoNodes))?;
        let mut filters = self.filters(pod).map_err(Misfit::Pod)?;
        let reasons = filters.reasons(state, self.context());
        if reasons.is_empty() { Ok(()) } else { Err(Misfit::Node(reported(&reasons).to_vec())) }
    }

    /// The first of the nodes, each given with a tag of the caller's, that is not cordoned and on which the pod passes.
    pub fn first_fit<'n, T>(&self, pod: &Rc<Pod>, nodes: impl IntoIterator<Item = (T, &'n Str)>) -> Option<T> {
        let (filters, cx) = (self.filters(pod).ok()?, self.context());
        let admits = |name: &Str| {
            self.snapshot.node(name).is_some_and(|state| {
                !state.node.spec.unschedulable && filters.node_admits(state, cx) && filters.domains_admit(state)
            })
        };
        nodes.into_iter().find(|(_, name)| admits(name)).map(|(tag, _)| tag)
    }

    fn context(&self) -> Context<'_> {
        Context { objects: self.objects, snapshot: &self.snapshot }
    }

    fn filters(&self, pod: &Rc<Pod>) -> Result<Filters, PodReason> {
        let unbound = pod.node.is_some().then(|| Rc::new(Pod { node: None, ..Pod::clone(pod) }));
        let mut filters = Filters::new(unbound.as_ref().unwrap_or(pod), &self.profile, self.context());
        filters.pod_reason.take().map_or(Ok(filters), Err)
    }

    fn empty(&mut self, node: &str) {
        for pod in self.pods_on(node) {
            self.change(Some(Object::Pod(pod)), None);
        }
    }

    fn change(&mut self, old: Option<Object>, new: Option<Object>) {
        self.snapshot.observe(old.as_ref(), new.as_ref());
        self.changes.push((old, new));
    }
}
