//! Works attempts out again, from the log.

use std::{borrow::Cow, rc::Rc};

use skewlab_api::{Object, Pod, Tables};
use skewlab_scheduler::{Report, Scheduler};

use super::{Attempt, attempts, scheduler, tie_break_for};
use crate::world::World;

/// The pod's last attempt before a position in the log.
pub(crate) fn latest_attempt<'w>(world: &'w World, pod: &Pod, position: usize) -> Option<&'w Attempt> {
    let is_it = |attempt: &&Attempt| attempt.position <= position && attempt.pod.metadata.uid == pod.metadata.uid;
    attempts(world).iter().rev().find(is_it)
}

/// Works an attempt out again, node by node. Also returns the objects as the scheduler saw them.
pub(crate) fn explain(world: &World, attempt: &Attempt) -> Option<(Report, Tables)> {
    let (scheduler, objects) = scheduler_at(world, attempt.position);
    let report = scheduler.explain(&objects, &attempt.pod, attempt.tie_break)?;
    Some((Report { decision: attempt.decision.clone(), ..report }, objects))
}

/// One attempt for a pod at a position in the log, as if it had no node yet. Nothing is changed.
pub(crate) fn try_to_place(world: &World, pod: &Rc<Pod>, position: usize) -> Option<Report> {
    let (mut scheduler, objects) = if position >= world.store.log().len() {
        (scheduler(world).clone(), Cow::Borrowed(&*world.store))
    } else {
        let (scheduler, objects) = scheduler_at(world, position);
        (scheduler, Cow::Owned(objects))
    };
    scheduler.observe(Some(&Object::Pod(pod.clone())), None);
    let pod = Rc::new(Pod { node: None, reserved_node: None, ..Pod::clone(pod) });
    scheduler.explain(&objects, &pod, tie_break_for(world, &pod))
}

fn scheduler_at(world: &World, position: usize) -> (Scheduler, Tables) {
    let mut scheduler = Scheduler::new(scheduler(world).profiles().clone());
    let mut objects = Tables::default();
    for change in world.store.log().iter().take(position) {
        scheduler.observe(change.old.as_ref(), change.new.as_ref());
        match &change.new {
            Some(object) => objects.insert(object.clone()),
            None => objects.remove(&change.object().id()),
        };
    }
    (scheduler, objects)
}
