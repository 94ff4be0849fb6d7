//! What has happened since a controller last looked.
//!
//! A controller that replaces its pods one at a time wakes several times for each. If it looked at all of them each
//! time, a rollout would cost the square of its size, so it keeps a roster and reads only the end of the store's log.

use std::{borrow::Cow, rc::Rc};

use skewlab_api::{LabelSelector, Object, ObjectMeta, Pod};

use crate::world::{Change, World};

/// A few changes are always worth reading, however small the roster.
const FEW: usize = 64;

fn is_managed_by(owner: &ObjectMeta, meta: &ObjectMeta) -> bool {
    meta.controller().is_some_and(|by| by.uid == owner.uid)
}

/// The changes from a position of the log on. `None` if the owner had better start afresh: there are more of them than
/// its roster's `size`, it has a pod to adopt or to release, or its history of revisions was touched.
pub(super) fn since<'c>(
    world: &'c World,
    position: usize,
    size: usize,
    owner: &ObjectMeta,
    selector: &LabelSelector,
) -> Option<Cow<'c, [Change]>> {
    let upsets = |change: &Change| match (change.object(), &change.new) {
        (Object::Pod(pod), Some(_)) if pod.metadata.namespace == owner.namespace => {
            let is_selected = || selector.matches(&pod.metadata.labels);
            match pod.metadata.controller() {
                Some(by) => by.uid == owner.uid && !is_selected(),
                None => is_selected(),
            }
        }
        (Object::ControllerRevision(revision), _) => revision.metadata.namespace == owner.namespace,
        _ => false,
    };
    let log = world.store.log();
    (log.len() - position <= size + FEW).then(|| log.since(position)).filter(|news| !news.iter().any(upsets))
}

/// A pod before and after a change, each only if the owner managed it then.
pub(super) fn own_pod<'c>(change: &'c Change, owner: &ObjectMeta) -> [Option<&'c Rc<Pod>>; 2] {
    <[_; 2]>::from(change.sides::<Pod>()).map(|side| side.filter(|pod| is_managed_by(owner, &pod.metadata)))
}
