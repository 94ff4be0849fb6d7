//! All that is known about one scheduling attempt.

use std::{cell::OnceCell, rc::Rc};

use skewlab_api::{Node, Object, ObjectId, Pod, Tables};
use skewlab_scheduler::{Decision, NodeReport, Reason, Report, Scheduler};
use skewlab_sim::{Cluster, Store};

use crate::{field::Field, load::workload_of};

pub(super) struct Case<'a> {
    pub cluster: &'a Cluster,
    /// The objects at the moment asked about, which may be long after the attempt.
    pub now: &'a Store,
    pub pod: &'a Rc<Pod>,
    /// The objects as the scheduler saw them.
    pub objects: &'a Tables,
    pub report: &'a Report,
    /// Where the pod's spec is written.
    pub spec: Field,
    scheduler: OnceCell<Scheduler>,
}

impl<'a> Case<'a> {
    pub fn new(
        cluster: &'a Cluster,
        now: &'a Store,
        pod: &'a Rc<Pod>,
        objects: &'a Tables,
        report: &'a Report,
    ) -> Self {
        Self { cluster, now, pod, objects, report, spec: spec_of(cluster, now, pod), scheduler: OnceCell::new() }
    }

    /// A scheduler that has seen the objects, all but the pod itself.
    pub fn scheduler(&self) -> &Scheduler {
        self.scheduler.get_or_init(|| {
            let mut scheduler = Scheduler::of(self.cluster.scheduler().profiles().clone(), self.objects);
            let itself = self.objects.pods.get(&self.pod.metadata.key()).cloned().map(Object::Pod);
            scheduler.observe(itself.as_ref(), None);
            scheduler
        })
    }

    /// The nodes that the filters ran on: all, unless the pod names its own.
    pub fn tried(&self) -> impl Iterator<Item = &'a NodeReport> + Clone + use<'a> {
        self.report.nodes.iter().filter(|node| node.reasons != [Reason::NotNamed])
    }

    pub fn node(&self, name: &str) -> Option<&'a Node> {
        self.objects.nodes.named(name).map(|node| &**node)
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.report.decision, Decision::Fail(_))
    }

    /// Whether the pod, or what made it, comes from a real cluster. What is absent may then only have been left out.
    pub fn is_dumped(&self) -> bool {
        let written = [&ObjectId::of(&**self.pod), &self.spec.object].map(|id| self.cluster.written(id));
        written.iter().flatten().any(|document| document.is_dumped())
    }
}

/// The workload's template, which is what people edit, unless the input has only the pod.
pub(super) fn spec_of(cluster: &Cluster, store: &Store, pod: &Pod) -> Field {
    let (itself, workload) = (ObjectId::of(pod), workload_of(store, pod));
    match workload != itself && (cluster.origin(&workload).is_some() || cluster.origin(&itself).is_none()) {
        true => Field::new(workload, "spec.template.spec"),
        false => Field::new(itself, "spec"),
    }
}
