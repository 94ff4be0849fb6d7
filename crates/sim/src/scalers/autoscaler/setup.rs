//! What switches the autoscaler on: a `ClusterAutoscaler` document, or the Deployment that would run it.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use serde_json::Value;
use skewlab_api::{Container, Deployment, FieldPath, Object, ObjectId, ObjectMeta, Other, Str};
use skewlab_manifest::{Diagnostic, Manifests, Origin, Role};
use skewlab_phrase::{Phrase, phrase};

use super::{AUTOSCALER, Process, Remark, Work, annotations, expander, flags::Flags, request_scan};
use crate::{
    cloud::Cloud,
    server::{self, decode},
    world::{Change, World},
};

const KIND: &str = "ClusterAutoscaler";

/// An object that asks for an autoscaler, and the program's arguments with the place of each.
#[derive(Debug)]
pub struct Request {
    pub object: ObjectId,
    pub words: Vec<(FieldPath, Str)>,
}

fn words_at(path: FieldPath, list: Option<&Value>) -> impl Iterator<Item = (FieldPath, Str)> {
    let words = list.and_then(Value::as_array).into_iter().flatten().enumerate();
    words.filter_map(move |(index, word)| Some((path.clone().index(index), word.as_str()?.into())))
}

fn is_program(path: &str) -> bool {
    let name = path.rsplit('/').next().and_then(|name| name.split([':', '@']).next());
    matches!(name, Some("cluster-autoscaler" | "cluster-autoscaler-amd64" | "cluster-autoscaler-arm64"))
}

fn runs_program(container: &Container) -> bool {
    is_program(&container.image)
        || container.rest.get("command").and_then(|command| command[0].as_str()).is_some_and(is_program)
}

impl Request {
    fn of(object: &Object) -> Option<Self> {
        let words = match object {
            Object::Other(other) if is_own_document(other) => {
                words_at("spec.args".into(), other.rest.get("spec").map(|spec| &spec["args"])).collect()
            }
            Object::Deployment(deployment) if deployment.spec.replicas > 0 => arguments_in(deployment)?,
            _ => return None,
        };
        (!object.meta().is_deleting()).then(|| Self { object: object.id(), words })
    }

    /// Documents first.
    fn all(world: &World) -> Vec<Self> {
        let documents = world.store.others().cloned().map(Object::Other);
        let deployments = world.store.deployments.iter().cloned().map(Object::Deployment);
        documents.chain(deployments).filter_map(|object| Self::of(&object)).collect()
    }
}

fn is_own_document(other: &Other) -> bool {
    other.kind == KIND && other.api_version == "skewlab/v1"
}

fn arguments_in(deployment: &Deployment) -> Option<Vec<(FieldPath, Str)>> {
    let mut containers = deployment.spec.template.spec.containers.iter().enumerate();
    let (index, container) = containers.find(|(_, container)| runs_program(container))?;
    let list = |field| {
        let path = FieldPath::from("spec.template.spec.containers").index(index).field(field);
        words_at(path, container.rest.get(field))
    };
    let mut words: Vec<_> = list("command").chain(list("args")).collect();
    if words.get(1).is_some_and(|(_, word)| word == "-c")
        && let Some((path, script)) = words.get(2).cloned()
    {
        let split = script.split_whitespace().filter(|word| *word != "\\");
        words = split.map(|word| (path.clone(), word.replace(['"', '\''], "").into())).collect();
    }
    let program = words.iter().take_while(|(_, word)| !word.starts_with('-')).position(|(_, word)| is_program(word));
    Some(words.split_off(program.map_or(0, |index| index + 1)))
}

/// Called once all of the input is in the store, before the cluster settles.
pub(crate) fn start(world: &mut World, manifests: &Manifests) -> Vec<Diagnostic> {
    let warning = |origin: Origin, path: &FieldPath, Remark { message, hint }| {
        Diagnostic::warning(message.english()).with_hint(hint.english()).at(manifests.locate(origin, path))
    };
    let (mut diagnostics, mut said, mut origins) = (Vec::new(), BTreeSet::new(), BTreeMap::new());
    for document in &manifests.documents {
        // One warning stands for all the pods of a dump.
        let remarks = annotations::review(&document.parts(annotations::REVIEWED)).into_iter();
        let remarks = remarks.filter(|(_, remark)| said.insert(remark.message.clone()));
        diagnostics.extend(remarks.map(|(path, remark)| warning(document.origin, &path, remark)));
        if document.role != Role::Cloud || document.kind() != KIND {
            continue;
        }
        match store_document(world, &document.value) {
            Ok(id) => drop(origins.insert(id, document.origin)),
            Err((path, message)) => diagnostics.push(
                Diagnostic::error(format!("{KIND}: {message}"))
                    .with_hint("Its spec is one list of flags, such as `args: [--scale-down-unneeded-time=10m]`.")
                    .at(manifests.locate(document.origin, &path)),
            ),
        }
    }
    for (id, path, remark) in configure(world) {
        match origins.get(&id).copied().or(world.input.document(&id).map(|(document, _)| document.origin)) {
            Some(origin) => diagnostics.push(warning(origin, &path, remark)),
            None => assume(world, &id, &remark),
        }
    }
    world.memory[&AUTOSCALER].has_started = true;
    diagnostics
}

/// In the store, kubectl can edit and delete the document like any other object.
fn store_document(world: &mut World, document: &Value) -> Result<ObjectId, (FieldPath, String)> {
    check_shape(document).map_err(|(path, message)| (path, message.english()))?;
    let mut document = document.clone();
    if document["metadata"].is_null() {
        document["metadata"] = serde_json::json!({"name": "default"});
    }
    let stored = decode(&mut document).and_then(|object| server::admit(world, object));
    stored.map(|object| object.id()).map_err(|error| ("metadata".into(), error.to_string()))
}

fn check_shape(document: &Value) -> Result<(), (FieldPath, Phrase)> {
    let only = |path: FieldPath, known: &[&str]| match path.get(document) {
        None | Some(Value::Null) => Ok(()),
        Some(Value::Object(fields)) => match fields.keys().find(|field| !known.contains(&field.as_str())) {
            Some(field) => Err((path.field(field), phrase!("remark-unknown-field", name = format!("{field:?}")))),
            None => Ok(()),
        },
        Some(_) => Err((path, phrase!("remark-spec-shape"))),
    };
    only(FieldPath::root(), &["apiVersion", "kind", "metadata", "spec"])?;
    only("spec".into(), &["args"])?;
    match &document["spec"]["args"] {
        Value::Null => Ok(()),
        Value::Array(words) if words.iter().all(Value::is_string) => Ok(()),
        _ => Err(("spec.args".into(), phrase!("remark-args-shape"))),
    }
}

pub(super) fn observe(world: &mut World, change: &Change) {
    if change.old.iter().chain(&change.new).any(|object| Request::of(object).is_some()) {
        world.agenda.wake(Work::Configure);
    }
    let Some(new) = &change.new else { return };
    if let Object::Other(other) = new
        && is_own_document(other)
        && let Err((_, message)) = check_shape(&new.to_json())
    {
        assume(world, &new.id(), &Remark { message, hint: phrase!("remark-passed-over") });
    }
    // What a controller copies from its owner has been reviewed there.
    let is_copy = change.old.is_none() && new.meta().controller().is_some();
    let is_same = |old: &Object| {
        let same =
            |a: &ObjectMeta, b: &ObjectMeta| a.labels.is_copy_of(&b.labels) && a.annotations.is_copy_of(&b.annotations);
        same(old.meta(), new.meta())
            && old.pod_template().zip(new.pod_template()).is_none_or(|(a, b)| same(&a.metadata, &b.metadata))
    };
    if !is_copy
        && !change.old.as_ref().is_some_and(is_same)
        && marks_on(new) != change.old.as_ref().map(marks_on).unwrap_or_default()
    {
        for (_, remark) in annotations::review(&new.to_json()) {
            assume(world, &new.id(), &remark);
        }
    }
}

/// The labels and annotations, an object's own and its template's, that are meant for the autoscaler.
fn marks_on(object: &Object) -> Vec<(&Str, &Str)> {
    let holders = [object.meta()].into_iter().chain(object.pod_template().map(|template| &template.metadata));
    let entries = holders.flat_map(|ObjectMeta { labels, annotations, .. }| labels.iter().chain(annotations.iter()));
    entries.filter(|(key, _)| annotations::is_addressed_to_autoscaler(key)).collect()
}

fn assume(world: &mut World, id: &ObjectId, Remark { message, hint }: &Remark) {
    let sentence = phrase!("remark", kind = &id.kind, name = &id.key, message = message.clone(), hint = hint.clone());
    world.assume(sentence);
}

pub(super) fn reconfigure(world: &mut World) {
    for (id, _, remark) in configure(world) {
        assume(world, &id, &remark);
    }
}

/// Restarts the program if its arguments have changed, and returns what is wrong with the new ones.
fn configure(world: &mut World) -> Vec<(ObjectId, FieldPath, Remark)> {
    let mut requests = Request::all(world).into_iter();
    let Some(Request { object, words }) = requests.next() else {
        restart(world, None);
        return Vec::new();
    };
    let at_name =
        |id: &ObjectId, message, hint| (id.clone(), FieldPath::from("metadata.name"), Remark { message, hint });
    let rival = phrase!("remark-rival", kind = &object.kind, name = &object.key.name);
    let mut remarks: Vec<_> =
        requests.map(|other| at_name(&other.object, rival.clone(), phrase!("remark-rival-hint"))).collect();
    let arguments: Vec<_> = words.iter().map(|(_, word)| word.as_str()).collect();
    let is_same = |current: &Request| current.words.iter().map(|(_, word)| word.as_str()).eq(arguments.iter().copied());
    if let Some((current, _)) = world.memory[&AUTOSCALER].running.as_mut().filter(|(current, _)| is_same(current)) {
        *current = Rc::new(Request { object, words });
        return remarks;
    }

    let (flags, faults) = Flags::parse(&arguments);
    remarks.extend(faults.into_iter().map(|(index, remark)| (object.clone(), words[index].0.clone(), remark)));
    for named in
        flags.named_groups.iter().filter(|named| !Cloud::of(world).groups().any(|each| named.is(&each.spec.name)))
    {
        let message = phrase!("remark-no-such-group", name = &named.name);
        remarks.push(at_name(&object, message, phrase!("remark-no-such-group-hint")));
    }
    if flags.expanders.0.contains(&expander::Expander::Priority)
        && let Err(why) = expander::priorities(world, &flags)
    {
        let message = phrase!("remark-no-priorities", why = why);
        remarks.push(at_name(&object, message, phrase!("remark-no-priorities-hint")));
    }
    if object.kind == skewlab_api::Kind::Deployment {
        let name = &object.key;
        world.assume(match flags.named_groups.is_empty() && flags.discovery.is_empty() {
            true => phrase!("assumed-discovering-autoscaler", name = name),
            false => phrase!("assumed-autoscaler", name = name),
        });
    }
    restart(world, Some((Rc::new(Request { object, words }), Rc::new(flags))));
    remarks
}

fn restart(world: &mut World, running: Option<(Rc<Request>, Rc<Flags>)>) {
    let moment = world.moment();
    let autoscaler = &mut world.memory[&AUTOSCALER];
    autoscaler.running = running;
    autoscaler.standings.set_all(moment, BTreeMap::new());
    autoscaler.prospects.set_all(moment, BTreeMap::new());
    let forgotten = std::mem::replace(&mut autoscaler.process, Process { began: moment.time, ..Process::default() });
    // Each finds nothing to do, and so drops its appointment.
    let tasks = forgotten.alarms.into_keys().map(Work::Alarm).chain(forgotten.removals.into_keys().map(Work::Remove));
    tasks.for_each(|task| world.agenda.wake(task));
    request_scan(world);
}
