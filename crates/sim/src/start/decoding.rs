//! From the documents of the input to typed objects.

use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value;
use skewlab_api::{
    Object, Pod, Timestamp, progress,
    scheduler_config::{self, Configuration},
};
use skewlab_manifest::{Diagnostic, Document, Manifests, Role};
use skewlab_scheduler::Profiles;

use super::{Entry, located};
use crate::{server::decode, world::ApiError};

#[derive(Default)]
pub(super) struct Decoded {
    pub entries: Vec<Entry>,
    pub configurations: Vec<Configuration>,
    pub diagnostics: Vec<Diagnostic>,
    /// The latest moment that the documents tell of.
    pub newest: Option<Timestamp>,
}

pub(super) fn decode_all(manifests: &Manifests) -> Decoded {
    let mut decoded = Decoded::default();
    for (index, document) in manifests.documents.iter().enumerate() {
        progress::report(progress::Stage::Creating, index / 2, manifests.documents.len());
        let lean = document.lean();
        decoded.newest = decoded.newest.max(newest_timestamp(&lean["metadata"])).max(newest_timestamp(&lean["status"]));
        if document.role == Role::Cloud {
            continue;
        }
        let at = |diagnostic| located(diagnostic, Some(index), manifests);
        let outcome = if document.kind() == scheduler_config::KIND {
            Configuration::deserialize(&lean).map_err(|error| error.to_string()).map(|configuration| {
                let unmodelled = Profiles::new(std::slice::from_ref(&configuration)).unmodelled().to_vec();
                decoded.diagnostics.extend(unmodelled.into_iter().map(|what| at(Diagnostic::warning(what))));
                decoded.configurations.push(configuration);
            })
        } else {
            let previous = decoded.entries.last().map(|entry| &entry.object);
            let object = object_of(document, lean, previous).map_err(|error| error.to_string());
            object.map(|object| decoded.entries.push(Entry::new(object, Some(index))))
        };
        // What is passed over need not even be well formed.
        if let Err(why) = outcome
            && document.role == Role::Modelled
        {
            decoded.diagnostics.push(at(Diagnostic::error(why)));
        }
    }
    decoded
}

fn object_of(document: &Document, mut lean: Value, previous: Option<&Object>) -> Result<Object, ApiError> {
    let mut object = decode(&mut lean)?;
    if let Object::Pod(pod) = &mut object {
        let pod = Rc::make_mut(pod);
        let spec = Rc::make_mut(&mut pod.spec);
        for each in document.environments() {
            let list = if each.is_of_init_container { &mut spec.init_containers } else { &mut spec.containers };
            Rc::make_mut(list)[each.container].rest.insert_json("env", each.json.clone());
        }
        if let Some(Object::Pod(previous)) = previous {
            share_equal_parts(pod, previous);
        }
    }
    Ok(object)
}

/// A dump lists a workload's pods one after another. They differ in little, such as the name of their token's volume.
fn share_equal_parts(pod: &mut Pod, other: &Pod) {
    if pod.metadata.labels == other.metadata.labels {
        pod.metadata.labels = other.metadata.labels.clone();
    }
    let (spec, other) = (Rc::make_mut(&mut pod.spec), &other.spec);
    spec.rest.share_with(&other.rest);
    spec.volumes.iter_mut().zip(&other.volumes).for_each(|(own, other)| own.rest.share_with(&other.rest));
    for (own, other) in [(&mut spec.containers, &other.containers), (&mut spec.init_containers, &other.init_containers)]
    {
        Rc::make_mut(own).iter_mut().zip(other.iter()).for_each(|(own, other)| own.rest.share_with(&other.rest));
    }
}

fn newest_timestamp(value: &Value) -> Option<Timestamp> {
    let is_time = |field: &str| field.ends_with("Time") || field.ends_with("Timestamp") || field.ends_with("At");
    match value {
        Value::Array(items) => items.iter().filter_map(newest_timestamp).max(),
        Value::Object(fields) => {
            let of = |(field, value): (&String, &Value)| match value {
                Value::String(text) if is_time(field) => text.parse().ok(),
                _ if matches!(field.as_str(), "labels" | "annotations" | "managedFields") => None,
                _ => newest_timestamp(value),
            };
            fields.iter().filter_map(of).max()
        }
        _ => None,
    }
}
