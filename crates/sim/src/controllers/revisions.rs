//! The template history of StatefulSets and DaemonSets.

use std::rc::Rc;

use skewlab_api::{
    ControllerRevision, LabelSelector, ObjectMeta, Pod, PodTemplate, Resource, RevisionData, RevisionSpec, Str,
    format_str, keys, sorting::Sort,
};

use super::pods;
use crate::{
    server,
    world::{World, revision_hash},
};

/// A revision is named after its owner and its hash.
pub(crate) fn hash_of<'a>(revision: &'a str, owner: &ObjectMeta) -> &'a str {
    revision.strip_prefix(owner.name.as_str()).and_then(|rest| rest.strip_prefix('-')).unwrap_or(revision)
}

pub(crate) fn new_revision(
    owner: &impl Resource,
    template: &PodTemplate,
    hash: &str,
    number: i64,
) -> ControllerRevision {
    let meta = owner.meta();
    let mut annotations = meta.annotations.clone();
    annotations.remove(keys::LAST_APPLIED);
    let metadata = ObjectMeta {
        name: format_str!("{}-{hash}", meta.name),
        namespace: meta.namespace.clone(),
        labels: template.metadata.labels.clone().with(keys::CONTROLLER_REVISION_HASH, hash),
        annotations,
        owner_references: Rc::new(vec![owner.controller_reference()]),
        ..ObjectMeta::default()
    };
    ControllerRevision {
        metadata,
        revision: number,
        data: RevisionData { spec: RevisionSpec { template: template.clone() } },
    }
}

/// The name of the revision with this template, which is made, or made the newest, if need be.
///
/// Follows `defaultStatefulSetControl.getStatefulSetRevisions` and `DaemonSetsController.constructHistory`.
pub(super) fn newest(
    world: &mut World,
    owner: &impl Resource,
    selector: &LabelSelector,
    template: &PodTemplate,
) -> Str {
    let history = pods::claim::<ControllerRevision>(world, owner, selector, |_| true);
    let last = history.iter().map(|each| each.revision).max().unwrap_or(0);
    let next = last.saturating_add(1);
    if let Some(same) =
        history.iter().filter(|each| each.data.spec.template == *template).max_by_key(|each| each.revision)
    {
        if same.revision != last {
            world.edit(&**same, |same| same.revision = next);
        }
        return same.metadata.name.clone();
    }
    let name = &owner.meta().name;
    let fresh =
        (0..).map(|skipped| new_revision(owner, template, &revision_hash(name, next.wrapping_add(skipped)), next));
    let revision = fresh.into_iter().find(|each| world.store.revisions.get(&each.key()).is_none()).unwrap_or_default();
    let name = revision.metadata.name.clone();
    if let Ok(revision) = server::identified(world, revision.into()) {
        world.put(revision);
    }
    name
}

/// Drops the oldest revisions that no pod has and that are not `in_use`, beyond the limit.
///
/// Follows `defaultStatefulSetControl.truncateHistory` and `DaemonSetsController.cleanupHistory`.
pub(super) fn trim(world: &mut World, owner: &ObjectMeta, in_use: &[&Str], limit: Option<i32>) {
    let (mut history, limit) = (world.store.owned_by::<ControllerRevision>(owner), limit.unwrap_or(10).max(0) as usize);
    if history.len() <= limit {
        return;
    }
    let pods = world.store.owned_by::<Pod>(owner);
    let hashes = || pods.iter().filter_map(|pod| pod.metadata.labels.value(keys::CONTROLLER_REVISION_HASH));
    history.retain(|each| {
        let name = &each.metadata.name;
        !in_use.contains(&name) && !hashes().any(|hash| hash_of(hash, owner) == hash_of(name, owner))
    });
    history.order_by_key(|each| each.revision);
    history[..history.len().saturating_sub(limit)].iter().for_each(|each| server::discard(world, each));
}
