//! Lets replicas that take the same step at the same time share the status that results.
//!
//! A status is most of a pod's size, and the log keeps every one.

use std::rc::Rc;

use skewlab_api::{Labels, Pod, PodSpec, PodStatus, Timestamp};

/// What one kind of step last made of a pod's status.
#[derive(Clone, Debug, Default)]
pub(crate) struct SharedStatus {
    spec: Rc<PodSpec>,
    annotations: Labels,
    before: Rc<PodStatus>,
    time: Timestamp,
    after: Rc<PodStatus>,
}

impl SharedStatus {
    /// The pod's status after `step`, which must do the same on every call for the same spec and annotations.
    pub fn after(
        &mut self,
        pod: &Pod,
        now: Timestamp,
        step: impl FnOnce(&mut PodStatus, &PodSpec, Timestamp),
    ) -> Rc<PodStatus> {
        let annotations = &pod.metadata.annotations;
        let is_alike = Rc::ptr_eq(&self.spec, &pod.spec) && Rc::ptr_eq(&self.before, &pod.status);
        if !(is_alike && self.time == now && self.annotations == *annotations) {
            let mut after = PodStatus::clone(&pod.status);
            step(&mut after, &pod.spec, now);
            let (spec, annotations, before) = (pod.spec.clone(), annotations.clone(), pod.status.clone());
            *self = Self { spec, annotations, before, time: now, after: Rc::new(after) };
        }
        self.after.clone()
    }
}
