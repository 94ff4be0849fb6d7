//! Revisions as the commands that make them on a running cluster.

use serde_json::{Value, json};
use skewlab_api::json::Json;
use skewlab_api::{FieldPath, Segment, keys};
use skewlab_commands::quote;
use skewlab_manifest::edit::Change;
use skewlab_phrase::Phrase;
use skewlab_view::ObjectId;

use super::revision::{Revision, Spot, id_in};
use super::running::{Addition, drain_command, named, with_file};
use super::{Refusal, Subject, objects};

/// The taints that the control plane keeps for a node's state.
pub const STATE_TAINTS: &str = "node.kubernetes.io/";

pub fn addition(subject: Subject, revisions: &[Revision]) -> Result<Addition, Refusal> {
    let new = revisions.iter().filter(|revision| revision.old.is_null());
    let new = Vec::from_iter(new.map(|revision| revision.new.clone()));
    let mut all = if new.is_empty() { Addition::default() } else { with_file(subject, "apply", &new) };
    // What a workload stops using can go only after it has changed.
    for revision in revisions.iter().filter(|revision| !revision.old.is_null()) {
        let id = revision.id();
        let Addition { commands, files } = match id.kind.as_str() {
            _ if revision.new.is_null() => Addition::of(vec![format!("kubectl delete {}", named(&id))]),
            "Node" => of_node(subject, revision),
            _ => update(subject, &id, revision)?,
        };
        all.commands.extend(commands);
        all.files.extend(files);
    }
    Ok(all)
}

/// The API server decides what can change in place. What cannot is deleted and made again, if no data goes with it.
fn update(subject: Subject, id: &ObjectId, revision: &Revision) -> Result<Addition, Refusal> {
    let Err(refusal) = subject.run.cluster().clone().update(revision.new.clone()) else {
        return Ok(Addition::of(vec![in_place(id, revision)]));
    };
    let verb = match id.kind.as_str() {
        "Pod" | "Job" => "replace --force",
        "StatefulSet" => "replace --force --cascade=orphan",
        _ => return Err(Refusal(Phrase::verbatim(refusal))),
    };
    Ok(with_file(subject, verb, &[as_manifest(subject, &revision.new)]))
}

fn in_place(id: &ObjectId, revision: &Revision) -> String {
    let changes = revision.changes();
    if let [(path, Change::Set(value))] = &changes[..] {
        if *path == FieldPath::from("spec.replicas") {
            return format!("kubectl scale {} --replicas={value}", named(id));
        }
        if let [.., Segment::Field(list), Segment::Index(index), _, Segment::Field(side), Segment::Field(name)] =
            path.segments()
            && list == "containers"
            && ["requests", "limits"].contains(&side.as_str())
            && path.starts_with(&"spec.template".into())
        {
            let container = revision.new["spec"]["template"]["spec"]["containers"][index]["name"].text();
            let amount = quote(&format!("{name}={}", value.text()));
            return format!("kubectl set resources {} -c {} --{side}={amount}", named(id), quote(&container));
        }
    }
    let operation = |(path, change): (FieldPath, Change)| match change {
        Change::Set(value) => {
            let op = if path.get(&revision.old).is_some() { "replace" } else { "add" };
            json!({"op": op, "path": path.pointer(), "value": value})
        }
        Change::Push(item) => json!({"op": "add", "path": path.pointer() + "/-", "value": item}),
        Change::Remove | Change::Flip => json!({"op": "remove", "path": path.pointer()}),
    };
    let patch = Value::from_iter(changes.into_iter().map(operation));
    format!("kubectl patch {} --type=json -p {}", named(id), quote(&patch.to_string()))
}

/// A machine keeps its size, so another size is another machine of the same name.
fn of_node(subject: Subject, Revision { old, new }: &Revision) -> Addition {
    let name = quote(&new["metadata"]["name"].text());
    if old["status"] != new["status"] {
        let mut replacement = with_file(subject, "replace --force", &[as_manifest(subject, new)]);
        replacement.commands.insert(0, drain_command(&name));
        return replacement;
    }
    let mut commands = Vec::new();
    if old["spec"]["unschedulable"] != new["spec"]["unschedulable"] {
        commands.push(format!("kubectl uncordon {name}"));
    }
    for taint in old["spec"]["taints"].items().iter().filter(|it| !new["spec"]["taints"].items().contains(it)) {
        let removal = format!("{}:{}-", taint["key"].text(), taint["effect"].text());
        commands.extend((!is_of_state(taint)).then(|| format!("kubectl taint node {name} {}", quote(&removal))));
    }
    for (key, value) in new["metadata"]["labels"].entries() {
        let command = || format!("kubectl label node {name} {} --overwrite", quote(&format!("{key}={}", value.text())));
        commands.extend((old["metadata"]["labels"][key] != *value).then(command));
    }
    Addition::of(commands)
}

fn is_of_state(taint: &Value) -> bool {
    taint["key"].text().starts_with(STATE_TAINTS)
}

/// An object of the cluster without what the server and the controllers have written in it.
pub fn as_manifest(subject: Subject, live: &Value) -> Value {
    let (id, mut object, top) = (id_in(live), [live.clone()], Spot::of(0));
    let of_server = ["uid", "resourceVersion", "creationTimestamp", "generation", "finalizers"];
    let mut dropped = Vec::from_iter(of_server.map(|field| top.at("metadata").at(field)));
    dropped.extend([top.at("status"), top.at("metadata.annotations").entry(keys::LAST_APPLIED)]);
    let written = objects::document(subject.manifests, &id);
    match id.kind.as_str() {
        "Pod" if written.is_none_or(|pod| pod.value["spec"]["nodeName"].is_null()) => {
            dropped.push(top.at("spec.nodeName"));
        }
        "Job" if live["spec"]["manualSelector"] != true => {
            dropped.push(top.at("spec.selector"));
            for labels in [top.at("metadata.labels"), top.at("spec.template.metadata.labels")] {
                dropped.extend(["controller-uid", "batch.kubernetes.io/controller-uid"].map(|key| labels.entry(key)));
            }
        }
        "Node" => dropped.push(top.at("spec")),
        _ => {}
    }
    dropped.iter().for_each(|spot| spot.remove(&mut object));
    if id.kind == "Node" {
        for list in ["allocatable", "capacity"] {
            top.at("status").at(list).set(&mut object, live["status"][list].clone());
        }
        let lasting = live["spec"]["taints"].items().iter().filter(|taint| !is_of_state(taint));
        lasting.for_each(|taint| top.at("spec.taints").push(&mut object, taint.clone()));
    }
    object[0].take()
}
