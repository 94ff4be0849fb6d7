//! The cluster's events, as the API serves them.

use std::collections::BTreeMap;

use serde_json::json;
use skewlab_api::{Object, ObjectId, Timestamp, duration::age, sorting::Sort};
use skewlab_sim::{Cluster, Event};

use crate::json::without_blanks;

pub(super) const KIND: &str = "Event";

/// The API server forgets an event an hour after it last happened.
const LIFETIME_SECONDS: i64 = 3600;

/// The events that the API server still has, the latest last.
pub(super) fn recent(cluster: &Cluster) -> Vec<&Event> {
    let is_kept = |event: &&Event| event.last.plus_seconds(LIFETIME_SECONDS) > cluster.now();
    let mut events: Vec<_> = cluster.events().iter().filter(is_kept).collect();
    events.order_by_key(|event| event.last);
    events
}

/// The recent events of each object.
pub(super) type ByObject<'a> = BTreeMap<&'a ObjectId, Vec<&'a Event>>;

pub(super) fn by_object(cluster: &Cluster) -> ByObject<'_> {
    let mut index = ByObject::new();
    recent(cluster).into_iter().for_each(|event| index.entry(&event.object).or_default().push(event));
    index
}

pub(super) fn severity(event: &Event) -> &'static str {
    if event.warning { "Warning" } else { "Normal" }
}

/// Events about cluster-wide objects are kept in `default`.
pub(super) fn namespace(event: &Event) -> &str {
    if event.object.key.namespace.is_empty() { "default" } else { &event.object.key.namespace }
}

/// `5s`, or `5s (x3 over 2m)`.
pub(super) fn last_seen(event: &Event, now: Timestamp) -> String {
    let last = age(now.since(event.last));
    if event.count > 1 { format!("{last} (x{} over {})", event.count, age(now.since(event.first))) } else { last }
}

/// Puts events in the order in which they happened, which their names record. Other objects stay as they are.
pub(super) fn put_in_sequence(objects: &mut [Object]) {
    if objects.iter().all(|object| object.kind().name() == KIND) {
        objects.order_by_key(|event| event.meta().name.rsplit('.').next().map(str::to_owned));
    }
}

/// Sorted by name like any other list, which groups them by object and not by time.
pub(super) fn as_objects(cluster: &Cluster) -> Vec<Object> {
    let as_object = |(index, event): (usize, &Event)| {
        let (kind, key) = (&event.object.kind, &event.object.key);
        let nanos = i128::from(event.first.millis()) * 1_000_000 + index as i128;
        let name = format!("{}.{nanos:x}", key.name);
        let json = json!({
            "apiVersion": "v1", "kind": KIND,
            "metadata": {"name": name, "namespace": namespace(event), "creationTimestamp": event.first},
            "involvedObject": {
                "apiVersion": kind.api_version(), "kind": kind.name(), "name": key.name, "uid": event.uid,
                "namespace": (!key.namespace.is_empty()).then_some(&key.namespace),
            },
            "type": severity(event), "reason": event.reason, "message": event.message, "count": event.count,
            "source": {"component": event.source}, "reportingComponent": event.source,
            "firstTimestamp": event.first, "lastTimestamp": event.last,
        });
        Object::from_json(&without_blanks(json)).ok()
    };
    let mut objects: Vec<_> = recent(cluster).into_iter().enumerate().filter_map(as_object).collect();
    objects.order_by_key(Object::id);
    objects
}
