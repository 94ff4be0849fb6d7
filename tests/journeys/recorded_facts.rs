//! What `facts.py` makes of a real cluster's changes, for a simulated one.

use std::collections::BTreeMap;

use regex_lite::{Captures, Regex};
use serde_json::Value;
use skewlab_api::Timestamp;
use skewlab_sim::Cluster;

/// For each fact, the seconds at which it took a new value. It starts out empty.
pub type Timeline = BTreeMap<String, Vec<(u64, String)>>;

type Facts = Vec<(String, String)>;

/// From `time` on, this is all that there is to say of `subject`.
pub struct Sighting {
    pub time: Timestamp,
    pub subject: String,
    pub facts: Facts,
}

const FIELDS: [(&str, &str); 8] = [
    (
        "Deployment",
        "spec.replicas status.replicas status.updatedReplicas status.readyReplicas status.availableReplicas",
    ),
    ("StatefulSet", "spec.replicas status.replicas status.updatedReplicas status.readyReplicas"),
    ("HorizontalPodAutoscaler", "status.currentReplicas status.desiredReplicas status.currentMetrics"),
    (
        "Job",
        "spec.parallelism status.active status.ready status.terminating status.succeeded status.failed \
         status.completedIndexes",
    ),
    ("CronJob", "status.active status.lastScheduleTime"),
    (
        "PodDisruptionBudget",
        "status.expectedPods status.currentHealthy status.desiredHealthy status.disruptionsAllowed",
    ),
    ("ResourceQuota", "status.used"),
    ("Node", "spec.taints"),
];

fn fields_of(kind: &str) -> Option<&'static str> {
    FIELDS.iter().find(|(each, _)| *each == kind).map(|(_, fields)| *fields)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn conditions(object: &Value) -> impl Iterator<Item = &Value> {
    object["status"]["conditions"].as_array().into_iter().flatten()
}

fn pod_state(pod: &Value) -> String {
    let Some(node) = pod["spec"]["nodeName"].as_str() else { return "Unscheduled".into() };
    let state = if pod["metadata"]["deletionTimestamp"].is_string() {
        "Terminating"
    } else if conditions(pod).any(|each| each["type"] == "Ready" && each["status"] == "True") {
        "Ready"
    } else {
        text(&pod["status"]["phase"])
    };
    format!("{state} on {node}")
}

/// Empty for a value that is absent or zero.
fn spell(field: &str, mut value: Value) -> String {
    let name = |item: &Value| match item["name"].as_str() {
        Some(name) => name.to_owned(),
        None => format!("{}:{}", text(&item["key"]), text(&item["effect"])),
    };
    value.sort_all_objects();
    match value {
        Value::String(text) => text,
        Value::Array(items) if matches!(field, "status.active" | "spec.taints") => {
            let mut names: Vec<_> = items.iter().map(name).collect();
            names.sort();
            names.join(" ")
        }
        _ => Some(value.to_string()).filter(|json| !["null", "0", "[]", "{}"].contains(&&**json)).unwrap_or_default(),
    }
}

fn facts_of(object: &Value) -> Facts {
    let (kind, meta) = (text(&object["kind"]), &object["metadata"]);
    if kind == "Pod" {
        let image = text(&object["spec"]["containers"][0]["image"]);
        return vec![(format!("pods {} {image}", text(&meta["labels"]["app"])), pod_state(object))];
    }
    let Some(fields) = fields_of(kind) else { return Vec::new() };
    let fields = fields.split(' ').map(|field| {
        let (part, key) = field.split_once('.').unwrap();
        (field, spell(field, object[part][key].clone()))
    });
    let conditions = conditions(object).filter_map(|each| {
        let [name, status, reason, message] = ["type", "status", "reason", "message"].map(|key| text(&each[key]));
        match (kind, name) {
            ("Node", "Ready") => Some((name, status.to_owned())),
            ("Node", _) => None,
            _ => Some((name, format!("{status} {reason}: {message}"))),
        }
    });
    let facts = fields.chain(conditions).filter(|(_, value)| !value.is_empty());
    facts.map(|(name, value)| (format!("{kind}/{} {name}", text(&meta["name"])), value)).collect()
}

pub fn sightings(cluster: &Cluster) -> Vec<Sighting> {
    let changes = cluster.store().log().iter().map(|change| Sighting {
        time: change.time,
        subject: change.object().meta().uid.to_string(),
        facts: change.new.as_ref().map(|object| facts_of(&object.to_json())).unwrap_or_default(),
    });
    let events = cluster.events().iter().enumerate().filter_map(|(index, event)| {
        let (kind, name) = (event.object.kind.name(), &event.object.key.name);
        let level = if event.warning { "Warning" } else { "Normal" };
        let fact = format!("{kind}/{name} event {level} {}: {}", event.reason, event.message);
        let facts = vec![(fact, "seen".into())];
        (fields_of(kind).is_some() && kind != "Node").then(|| Sighting {
            time: event.first,
            subject: format!("event {index}"),
            facts,
        })
    });
    changes.chain(events).collect()
}

/// Generated names lose their letters. A CronJob's times, and its Jobs' names, count from the start.
fn masker(start: Timestamp) -> impl Fn(&str) -> String {
    let [minutes, times, hashes] =
        [r"\b\d{8}\b", r"\d{4}-\d\d-\d\dT[\d:]{8}Z", r"-[bcdfghjklmnpqrstvwxz2456789]{5,10}\b"]
            .map(|pattern| Regex::new(pattern).unwrap());
    let minute = move |found: &Captures| match found[0].parse::<i64>().unwrap() - start.seconds() / 60 {
        since @ 0..60 => format!("minute{since}"),
        _ => found[0].to_owned(),
    };
    let second = move |found: &Captures| format!("{}s", found[0].parse::<Timestamp>().unwrap().since(start).as_secs());
    move |text| hashes.replace_all(&times.replace_all(&minutes.replace_all(text, minute), second), "-HASH").into_owned()
}

/// Looks once a second.
pub fn timeline(mut sightings: Vec<Sighting>, start: Timestamp) -> Timeline {
    let second_of = |sighting: &Sighting| sighting.time.since(start).as_secs_f64().ceil() as u64;
    let mask = masker(start);
    let (mut by_subject, mut timeline) = (BTreeMap::<_, Facts>::new(), Timeline::new());
    sightings.sort_by_key(|sighting| sighting.time);
    for together in sightings.chunk_by(|a, b| second_of(a) == second_of(b)) {
        let latest: BTreeMap<_, _> = together.iter().map(|each| (&each.subject, &each.facts)).collect();
        for (subject, facts) in latest {
            by_subject.insert(subject, facts.iter().map(|(name, value)| (mask(name), mask(value))).collect());
        }
        let mut values: BTreeMap<_, BTreeMap<&str, usize>> =
            timeline.keys().map(|name| (name.clone(), BTreeMap::new())).collect();
        for (name, value) in by_subject.values().flatten() {
            *values.entry(name.clone()).or_default().entry(value).or_default() += 1;
        }
        for (name, counts) in values {
            let part = |(value, count): (&str, usize)| {
                if name.starts_with("pods ") { format!("{count} {value}") } else { value.to_owned() }
            };
            let value = Vec::from_iter(counts.into_iter().map(part)).join(", ");
            let track = timeline.entry(name).or_default();
            if track.last().is_none_or(|(_, last)| *last != value) {
                track.push((second_of(&together[0]), value));
            }
        }
    }
    timeline
}
