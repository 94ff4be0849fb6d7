//! From the documents of a scenario to a cluster that holds them.

mod decoding;
mod dump;
mod hooks;
mod kind;
mod notes;
mod record;
mod stages;
mod starter;

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::{
    FieldPath, Kind, Object, ObjectMeta, PriorityClass, Str, Timestamp, hook::Phase, keys, progress, sorting::Sort,
};
use skewlab_manifest::{Diagnostic, Manifests, limits, read_text};
use skewlab_scheduler::Profiles;

use self::decoding::{Decoded, decode_all};
use self::hooks::Hooks;
pub use self::kind::kind_nodes;
pub use self::record::{blind_spots, dump_record};
pub use self::starter::has_nodes;
use crate::{
    cloud,
    cluster::Cluster,
    controllers::node_lifecycle,
    scalers::{autoscaler, karpenter},
    server::{self, admission, decode},
    world::{ApiError, Assumption, Chance, Input, World, too_many},
};

/// 2026-01-01T00:00:00Z, for an input with no timestamp.
pub const FIXED_START: Timestamp = Timestamp::from_millis(1_767_225_600_000);
const BUILT_IN_NAMESPACES: [&str; 4] = ["default", "kube-node-lease", "kube-public", "kube-system"];

/// An object of the input, on its way into the cluster.
#[derive(Clone)]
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
    /// The first step makes the cluster, so Karpenter launches nothing until that has ended.
    pub awaits_cluster: bool,
}

impl Start {
    /// Creates the documents' objects and, unless it is frozen, lets the cluster settle.
    pub fn new(manifests: &Rc<Manifests>, options: StartOptions) -> Self {
        let StartOptions { seed, frozen, with_starter, awaits_cluster } = options;
        let Decoded { mut entries, configurations, mut diagnostics, newest } = decode_all(manifests);
        let name_seed = manifests.scenario.as_ref().map_or(1, |scenario| scenario.name_seed);
        // A dump goes on from the latest moment that it tells of.
        let now = newest.unwrap_or(FIXED_START);
        let mut cluster = Cluster::new(Profiles::new(&configurations), Chance::new(seed, name_seed), now);
        let world = cluster.world();
        diagnostics.extend(kind::add(world, &mut entries, manifests));
        crate::cloud::await_cluster(world, awaits_cluster);
        crate::scheduling::ties::adopt(world, manifests.scenario.as_ref(), seed);
        let starter = with_starter.then(|| add_starter(world, &mut entries));
        if !frozen {
            hooks::drop_idle(world, &mut entries);
        }
        let absent = dump::prepare(world, &mut entries, frozen);
        diagnostics.extend(notes::review(world, &entries, manifests));
        world.input = Rc::new(input_of(manifests, &entries, absent));

        match first_past_pod_limit(&entries) {
            Some(entry) if !frozen => {
                diagnostics.push(located(Diagnostic::error(too_many("pods", limits::PODS)), entry.document, manifests));
            }
            _ => diagnostics.extend(load(&mut cluster, entries, manifests, frozen)),
        }
        Self { cluster, diagnostics, starter }
    }
}

/// Returns the starter cluster's text.
fn add_starter(world: &mut World, entries: &mut Vec<Entry>) -> String {
    let with_class = starter::needs_class(entries.iter().map(|entry| &entry.object));
    world.assume(Assumption::StarterCluster { with_class });
    let text = starter::text(with_class);
    let objects = read_text(&text).documents.into_iter().filter_map(|document| decode(&mut document.into_value()).ok());
    entries.extend(objects.map(|object| Entry::new(object, None)));
    text
}

/// Lets the refusal come at once, and point at a workload, in place of after 300,000 pods.
fn first_past_pod_limit(entries: &[Entry]) -> Option<&Entry> {
    let mut total = 0;
    entries.iter().filter(|entry| entry.object.meta().controller().is_none()).find(|entry| {
        total += entry.object.replicas().unwrap_or(matches!(entry.object, Object::Pod(_)).into()).max(0) as usize;
        total > limits::PODS
    })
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
    fn new(object: Object, document: Option<usize>) -> Self {
        let is_admitted = !object.meta().uid.is_empty();
        Self { object, document, is_admitted, is_established: is_admitted }
    }

    fn stage(&self) -> Stage {
        match self.object.kind() {
            Kind::Namespace => Stage::Namespaces,
            Kind::PriorityClass | Kind::RuntimeClass | Kind::StorageClass => Stage::Classes,
            kind if !kind.is_workload() && !kind.is_scaler() => Stage::Infrastructure,
            _ if self.is_established => Stage::Existing,
            _ => Stage::New,
        }
    }
}

fn load(cluster: &mut Cluster, mut entries: Vec<Entry>, manifests: &Manifests, frozen: bool) -> Vec<Diagnostic> {
    let mut hooks = if frozen { Hooks::default() } else { Hooks::take_from(&mut entries) };
    entries.order_by_key(|entry| (entry.stage(), stages::of(entry, manifests)));
    let (awaited, mut delivered) = (stages::Awaited::among(&entries, manifests), 0);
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
                let stage = stages::of(&entry, manifests);
                if std::mem::replace(&mut delivered, stage) < stage {
                    cluster.settle();
                }
                cluster.work();
            }
            refusals.extend(add(cluster.world(), entry, manifests));
        }
        refusals
    };
    let mut diagnostics = through(cluster, Stage::Classes);
    add_built_ins(cluster.world());
    diagnostics.extend(through(cluster, Stage::Infrastructure));
    diagnostics.extend(cloud::start(cluster.world(), manifests));
    if !frozen {
        karpenter::dump::adopt(cluster.world());
    }
    if !frozen && !is_dump {
        cluster.settle();
    }
    diagnostics.extend(through(cluster, Stage::Existing));
    karpenter::dump::date_pod_events(cluster.world());
    diagnostics.extend(hooks.run(cluster, Phase::Before..=Phase::EarlyWave, manifests));
    diagnostics.extend(through(cluster, Stage::New));
    diagnostics.extend(autoscaler::start(cluster.world(), manifests));
    if !frozen {
        cluster.settle();
    }
    diagnostics.extend(hooks.run(cluster, Phase::Beside..=Phase::After, manifests));
    diagnostics.extend(hooks.review(cluster, manifests));
    diagnostics.extend(awaited.review(cluster, manifests).filter(|_| !frozen));
    if !frozen {
        karpenter::disruption::start(cluster.world());
        cluster.settle();
    }
    diagnostics
}

/// Returns the refusal, if there is one.
fn add(world: &mut World, entry: Entry, manifests: &Manifests) -> Option<Diagnostic> {
    if let Object::Node(node) = &entry.object {
        node_lifecycle::note_registration(world, node);
    }
    let error =
        if entry.is_admitted { restore(world, entry.object) } else { create(world, entry.object).map(drop) }.err()?;
    Some(refusal(&error, entry.document, manifests))
}

fn refusal(error: &ApiError, document: Option<usize>, manifests: &Manifests) -> Diagnostic {
    let message = format!("the cluster refuses this object: {error}");
    let diagnostic = match error {
        ApiError::OverLimit(..) => Diagnostic::warning(message),
        _ => Diagnostic::error(message).with_hint("Add what it refers to, or change the field that the message names."),
    };
    located(diagnostic, document, manifests)
}

fn located(diagnostic: Diagnostic, document: Option<usize>, manifests: &Manifests) -> Diagnostic {
    let span =
        document.map(|index| manifests.locate(manifests.documents[index].origin, &FieldPath::from("metadata.name")));
    Diagnostic { span, ..diagnostic }
}

/// No API server creates a pod that has ended, so one that is written so holds its node for a moment first.
fn create(world: &mut World, mut object: Object) -> Result<Object, ApiError> {
    let ending = match &mut object {
        Object::Pod(pod) if pod.is_finished() => Some(std::mem::take(&mut Rc::make_mut(pod).status)),
        _ => None,
    };
    let object = server::admit(world, object)?;
    if let (Object::Pod(pod), Some(status)) = (&object, ending) {
        world.edit(&**pod, |pod| pod.status = status);
    }
    Ok(object)
}

/// Stores an object that another cluster has admitted.
fn restore(world: &mut World, object: Object) -> Result<(), ApiError> {
    let mut object = server::identified(world, object)?;
    match &mut object {
        Object::Node(node) => admission::report_ready(Rc::make_mut(node), world.now),
        Object::Pod(_) if !world.has_room_for(1) => return Ok(()),
        _ => {}
    }
    world.put(object);
    Ok(())
}

fn add_built_ins(world: &mut World) {
    BUILT_IN_NAMESPACES.into_iter().for_each(|name| server::add_namespace(world, &name.into()));
    for (name, value) in keys::SYSTEM_PRIORITIES {
        let metadata = ObjectMeta { name: name.into(), ..ObjectMeta::default() };
        // Refused only if the input has it already.
        server::admit(world, PriorityClass { metadata, value, ..PriorityClass::default() }).ok();
    }
}

fn input_of(manifests: &Rc<Manifests>, entries: &[Entry], absent: BTreeMap<Str, i32>) -> Input {
    let documents =
        entries.iter().filter_map(|each| Some((each.object.id(), (each.document?, each.object.meta().uid.clone()))));
    let nodes = entries.iter().filter_map(|each| each.object.downcast::<skewlab_api::Node>());
    let listed_taints = nodes.filter(|node| node.status.conditions.is_empty()).flat_map(|node| {
        let own = node
            .spec
            .taints
            .iter()
            .filter(|taint| !(node.spec.unschedulable && taint.key == keys::TAINT_UNSCHEDULABLE));
        own.map(|taint| (node.metadata.uid.clone(), taint.key.clone(), taint.effect))
    });
    Input {
        manifests: Some(manifests.clone()),
        documents: documents.collect(),
        absent,
        listed_taints: listed_taints.collect(),
    }
}
