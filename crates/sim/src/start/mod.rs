//! From the documents of a scenario to a cluster that holds them.

mod dump;
mod notes;
mod starter;

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use serde::Deserialize;
use serde_json::Value;
use skewlab_api::progress;
use skewlab_api::sorting::Sort;
use skewlab_api::{
    FieldPath, Kind, Labels, Namespace, Object, ObjectId, ObjectMeta, PriorityClass, Str, TaintEffect, Timestamp, keys,
    scheduler_config,
};
use skewlab_manifest::{Diagnostic, Document, Manifests, Origin, Role, limits, read_text};
use skewlab_scheduler::Profiles;

pub use self::starter::has_nodes;
use crate::{
    ApiError, Assumption, Cluster, admission, autoscaler, chance::Chance, cloud, cluster::too_many,
    controllers::node_lifecycle, server::decode,
};

/// 2026-01-01T00:00:00Z, for an input with no timestamp.
const FIXED_START: Timestamp = Timestamp::from_millis(1_767_225_600_000);
const BUILT_IN_NAMESPACES: [&str; 4] = ["default", "kube-node-lease", "kube-public", "kube-system"];

/// What the cluster has to remember about the text that it began from.
#[derive(Debug, Default)]
pub(crate) struct Input {
    manifests: Option<Rc<Manifests>>,
    /// Each object's document, and its uid.
    documents: BTreeMap<ObjectId, (usize, Str)>,
    /// The uids that objects refer to and that the input does not hold; for an owner, with the number of its pods.
    pub absent: BTreeMap<Str, i32>,
    /// By the node's uid: taints that no controller put there, and that none takes away.
    pub listed_taints: BTreeSet<(Str, Str, TaintEffect)>,
}

/// An object of the input, on its way into the cluster.
struct Entry {
    object: Object,
    document: Option<usize>,
    /// It came with a uid, so an API server has admitted it already.
    is_admitted: bool,
    /// It has to be in place before any controller looks, or pods would be doubled.
    is_established: bool,
}

pub struct Start {
    pub cluster: Cluster,
    pub diagnostics: Vec<Diagnostic>,
    pub starter: Option<String>,
}

#[derive(Clone, Copy)]
pub struct StartOptions {
    pub seed: u64,
    /// Objects are admitted, and nothing else happens.
    pub frozen: bool,
    /// The starter cluster's nodes are added.
    pub with_starter: bool,
}

impl Start {
    pub fn new(manifests: &Rc<Manifests>, options: StartOptions) -> Self {
        start(manifests, options)
    }
}

fn start(manifests: &Rc<Manifests>, StartOptions { seed, frozen, with_starter }: StartOptions) -> Start {
    let mut diagnostics = Vec::new();
    let at = |document, diagnostic| located(diagnostic, document, manifests);
    let (mut objects, mut documents, mut configurations) = (Vec::new(), Vec::new(), Vec::new());
    for (index, document) in manifests.documents.iter().enumerate().filter(|(_, each)| each.role != Role::Cloud) {
        progress::report(progress::Stage::Creating, index / 2, manifests.documents.len());
        let outcome = if document.kind() == scheduler_config::KIND {
            let configuration =
                scheduler_config::Configuration::deserialize(&document.value).map_err(|error| error.to_string());
            configuration.map(|configuration| {
                let unmodelled = Profiles::new(std::slice::from_ref(&configuration)).unmodelled().to_vec();
                diagnostics.extend(unmodelled.into_iter().map(|what| at(Some(index), Diagnostic::warning(what))));
                configurations.push(configuration);
            })
        } else {
            object_of(document).map_err(|error| error.to_string()).map(|object| {
                objects.push(object);
                documents.push(Some(index));
            })
        };
        // What is passed over need not even be well formed.
        diagnostics.extend(
            outcome
                .err()
                .filter(|_| document.role == Role::Modelled)
                .map(|why| at(Some(index), Diagnostic::error(why))),
        );
    }

    let newest = manifests
        .documents
        .iter()
        .filter_map(|each| newest_timestamp(&each.value["metadata"]).max(newest_timestamp(&each.value["status"])))
        .max();
    let name_seed = manifests.scenario.as_ref().map_or(1, |scenario| scenario.name_seed);
    let mut cluster =
        Cluster::new(Profiles::new(&configurations), Chance::new(seed, name_seed), newest.unwrap_or(FIXED_START));
    let starter = with_starter.then(|| {
        let with_class = starter::needs_class(&objects);
        cluster.assumptions.insert(Assumption::StarterCluster { with_class });
        let text = starter::text(with_class);
        objects.extend(read_text(&text).documents.iter().filter_map(|document| object_of(document).ok()));
        documents.resize(objects.len(), None);
        text
    });
    let entry = |(object, document): (Object, _)| {
        let is_admitted = !object.meta().uid.is_empty();
        Entry { object, document, is_admitted, is_established: is_admitted }
    };
    let mut entries: Vec<_> = objects.into_iter().zip(documents).map(entry).collect();
    let absent = dump::prepare(&mut cluster, &mut entries, frozen);
    diagnostics.extend(notes::review(&mut cluster, &entries, manifests));
    cluster.input = Rc::new(Input::new(manifests, &entries, absent));

    match first_past_pod_limit(&entries).filter(|_| !frozen) {
        Some(entry) => diagnostics.push(at(entry.document, Diagnostic::error(too_many("pods", limits::PODS)))),
        None => diagnostics.extend(load(&mut cluster, entries, manifests, frozen)),
    }
    Start { cluster, diagnostics, starter }
}

/// Lets the refusal come at once, and point at a workload, in place of after 300,000 pods.
fn first_past_pod_limit(entries: &[Entry]) -> Option<&Entry> {
    let mut total = 0;
    entries.iter().filter(|entry| entry.object.meta().controller().is_none()).find(|entry| {
        total += entry.object.replicas().unwrap_or(matches!(entry.object, Object::Pod(_)).into()).max(0) as usize;
        total > limits::PODS
    })
}

fn object_of(document: &Document) -> Result<Object, ApiError> {
    decode(&mut document.value.clone())
}

fn newest_timestamp(value: &Value) -> Option<Timestamp> {
    let is_time = |field: &str| ["Time", "Timestamp", "At"].iter().any(|ending| field.ends_with(ending));
    match value {
        Value::Array(items) => items.iter().filter_map(newest_timestamp).max(),
        Value::Object(fields) => {
            let of = |(field, value): (&String, &Value)| match value {
                Value::String(text) if is_time(field) => text.parse().ok(),
                _ if field == "labels" || field == "annotations" => None,
                _ => newest_timestamp(value),
            };
            fields.iter().filter_map(of).max()
        }
        _ => None,
    }
}

/// The order in which the input is created.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Namespaces,
    Classes,
    Infrastructure,
    /// Workloads that are established, all at once.
    Existing,
    /// The other workloads, each with its pods before the next.
    New,
}

impl Entry {
    fn stage(&self) -> Stage {
        match self.object.kind() {
            Kind::Namespace => Stage::Namespaces,
            Kind::PriorityClass | Kind::RuntimeClass | Kind::StorageClass => Stage::Classes,
            kind if !kind.is_workload() => Stage::Infrastructure,
            _ if self.is_established => Stage::Existing,
            _ => Stage::New,
        }
    }
}

fn load(cluster: &mut Cluster, mut entries: Vec<Entry>, manifests: &Manifests, frozen: bool) -> Vec<Diagnostic> {
    entries.order_by_key(Entry::stage);
    // A dump's claims and revisions would be collected or adopted wrongly if controllers ran before its pods were in.
    let is_dump = entries.iter().any(|entry| entry.stage() == Stage::Existing && entry.is_admitted);
    let count = entries.len();
    let mut entries = entries.into_iter().peekable();
    let mut through = |cluster: &mut Cluster, last: Stage| {
        let mut refusals = Vec::new();
        while let Some(entry) = entries.next_if(|entry| entry.stage() <= last) {
            // Decoding them was the first half.
            progress::report(progress::Stage::Creating, count - entries.len() / 2, count);
            if last == Stage::New && !frozen {
                cluster.work();
            }
            refusals.extend(add(cluster, entry, manifests));
        }
        refusals
    };
    let mut diagnostics = through(cluster, Stage::Classes);
    add_built_ins(cluster);
    diagnostics.extend(through(cluster, Stage::Infrastructure));
    diagnostics.extend(cloud::start(cluster, manifests));
    if !frozen && !is_dump {
        cluster.settle();
    }
    diagnostics.extend(through(cluster, Stage::Existing));
    diagnostics.extend(through(cluster, Stage::New));
    diagnostics.extend(autoscaler::start(cluster, manifests));
    if !frozen {
        cluster.settle();
    }
    diagnostics
}

/// Returns the refusal, if there is one.
fn add(cluster: &mut Cluster, entry: Entry, manifests: &Manifests) -> Option<Diagnostic> {
    if let Object::Node(node) = &entry.object {
        let message = format!("Node {0} event: Registered Node {0} in Controller", node.metadata.name);
        node_lifecycle::SOURCE.note(cluster, &**node, "RegisteredNode", message);
    }
    let error = if entry.is_admitted { restore(cluster, entry.object) } else { create(cluster, entry.object) }.err()?;
    let message = format!("the cluster refuses this object: {error}");
    let diagnostic = match error {
        ApiError::OverLimit(..) => Diagnostic::warning(message),
        _ => Diagnostic::error(message).with_hint("Add what it refers to, or change the field that the message names."),
    };
    Some(located(diagnostic, entry.document, manifests))
}

fn located(diagnostic: Diagnostic, document: Option<usize>, manifests: &Manifests) -> Diagnostic {
    let span =
        document.map(|index| manifests.locate(manifests.documents[index].origin, &FieldPath::from("metadata.name")));
    Diagnostic { span, ..diagnostic }
}

/// No API server creates a pod that has ended, so one that is written so holds its node for a moment first.
fn create(cluster: &mut Cluster, mut object: Object) -> Result<(), ApiError> {
    let ending = match &mut object {
        Object::Pod(pod) if pod.is_finished() => Some(std::mem::take(&mut Rc::make_mut(pod).status)),
        _ => None,
    };
    if let (Object::Pod(pod), Some(status)) = (cluster.admit(object)?, ending) {
        cluster.edit(&*pod, |pod| pod.status = status);
    }
    Ok(())
}

/// Stores an object that another cluster has admitted.
fn restore(cluster: &mut Cluster, object: Object) -> Result<(), ApiError> {
    let mut object = cluster.identified(object)?;
    match &mut object {
        Object::Node(node) => admission::report_ready(Rc::make_mut(node), cluster.now),
        Object::Pod(_) if !cluster.has_room_for(1) => return Ok(()),
        _ => {}
    }
    cluster.put(object);
    Ok(())
}

fn add_built_ins(cluster: &mut Cluster) {
    BUILT_IN_NAMESPACES.into_iter().for_each(|name| cluster.add_namespace(&name.into()));
    for (name, value) in keys::SYSTEM_PRIORITIES {
        let metadata = ObjectMeta { name: name.into(), ..ObjectMeta::default() };
        // Refused only if the input has it already.
        cluster.admit(PriorityClass { metadata, value, ..PriorityClass::default() }).ok();
    }
}

impl Input {
    fn new(manifests: &Rc<Manifests>, entries: &[Entry], absent: BTreeMap<Str, i32>) -> Self {
        let documents = entries
            .iter()
            .filter_map(|each| Some((each.object.id(), (each.document?, each.object.meta().uid.clone()))));
        let nodes = entries.iter().filter_map(|each| each.object.downcast::<skewlab_api::Node>());
        let listed_taints = nodes.filter(|node| node.status.conditions.is_empty()).flat_map(|node| {
            let own = node
                .spec
                .taints
                .iter()
                .filter(|taint| !(node.spec.unschedulable && taint.key == keys::TAINT_UNSCHEDULABLE));
            own.map(|taint| (node.metadata.uid.clone(), taint.key.clone(), taint.effect))
        });
        Self {
            manifests: Some(manifests.clone()),
            documents: documents.collect(),
            absent,
            listed_taints: listed_taints.collect(),
        }
    }

    fn document(&self, id: &ObjectId) -> Option<(&Document, &Str)> {
        let (index, uid) = self.documents.get(id)?;
        Some((&self.manifests.as_ref()?.documents[*index], uid))
    }
}

impl Cluster {
    /// Where the text has an object of this name.
    pub fn origin(&self, id: &ObjectId) -> Option<Origin> {
        self.input.document(id).map(|(document, _)| document.origin)
    }

    /// The document that the text has for an object of this name.
    pub fn written(&self, id: &ObjectId) -> Option<&Document> {
        self.input.document(id).map(|(document, _)| document)
    }

    /// What was written for an object of the start, which counts as applied. A dump's object has its annotation.
    pub fn last_applied(&self, id: &ObjectId) -> Option<&Value> {
        let (document, uid) = self.input.document(id)?;
        let is_same = self.store.get(id).is_some_and(|object| object.meta().uid == *uid);
        (is_same && document.value["metadata"]["uid"].is_null()).then_some(&document.value)
    }

    /// A namespace that something is put in is taken to exist.
    pub(crate) fn assume_namespace(&mut self, name: &Str) {
        if !name.is_empty() && self.store.namespaces.named(name).is_none() {
            self.assumptions.insert(Assumption::Namespace(name.clone()));
            self.add_namespace(name);
        }
    }

    fn add_namespace(&mut self, name: &Str) {
        let labels = Labels::default().with(keys::NAMESPACE_NAME, name.clone());
        let mut namespace = Namespace {
            metadata: ObjectMeta { name: name.clone(), labels, ..ObjectMeta::default() },
            ..Namespace::default()
        };
        namespace.rest.insert("status", serde_json::json!({"phase": "Active"}));
        // Refused only if the input has it already.
        self.admit(namespace).ok();
    }
}
