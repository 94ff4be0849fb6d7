//! Lets replicas that take the same step at the same time share the status that results.
//!
//! A status is most of a pod's size, and the log keeps every one.

use std::rc::Rc;

use skewlab_api::{Pod, PodSpec, PodStatus, Timestamp};

/// What one kind of step last made of a pod's status.
#[derive(Clone, Debug, Default)]
pub(crate) struct SharedStatus {
    spec: Rc<PodSpec>,
    before: Rc<PodStatus>,
    time: Timestamp,
    after: Rc<PodStatus>,
}

impl SharedStatus {
    /// The pod's status after `step`, which must be the same function on every call.
    pub fn after(&mut self, pod: &Pod, now: Timestamp, step: fn(&mut PodStatus, &PodSpec, Timestamp)) -> Rc<PodStatus> {
        if !(Rc::ptr_eq(&self.spec, &pod.spec) && Rc::ptr_eq(&self.before, &pod.status) && self.time == now) {
            let mut after = PodStatus::clone(&pod.status);
            step(&mut after, &pod.spec, now);
            *self = Self { spec: pod.spec.clone(), before: pod.status.clone(), time: now, after: Rc::new(after) };
        }
        self.after.clone()
    }
}
