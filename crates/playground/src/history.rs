//! What has become of an object since an earlier point of the run.

use skewlab_api::Object;
use skewlab_commands::Run;
use skewlab_view::ObjectId;

use crate::identity::find;

/// The object as it was at a position of the store's log, found without winding the whole store back.
pub fn object_at(run: &Run, position: usize, id: &ObjectId) -> Option<Object> {
    let store = run.cluster().store();
    let is_it = |object: &Object| {
        object.meta().name == id.name && object.meta().namespace == id.namespace && object.kind().name() == id.kind
    };
    match store.log()[position..].iter().find(|change| is_it(change.object())) {
        Some(next_change) => next_change.old.clone(),
        None => find(store, id),
    }
}

/// Whether the object of this name after the last step is the very one that was there at `position`, with the same
/// `aspect`. Both come from the cluster, so a field that the text leaves to its default counts as any other.
pub fn has_lasted<T: PartialEq>(run: &Run, position: usize, id: &ObjectId, aspect: impl Fn(&Object) -> T) -> bool {
    match (object_at(run, position, id), find(run.cluster().store(), id)) {
        (Some(then), Some(now)) => then.meta().uid == now.meta().uid && aspect(&then) == aspect(&now),
        _ => false,
    }
}

/// Where the store's log stood before the first step.
pub fn start(run: &Run) -> usize {
    run.played()[0].position
}
