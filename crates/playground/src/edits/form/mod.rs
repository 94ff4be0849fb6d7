//! The forms: which rows an object has, and what setting one does to the text.

mod budgets;
mod disks;
mod drafts;
mod machines;
mod placement;
mod sheet;
mod workload;

use serde_json::Value;
use skewlab_api::Object;
use skewlab_api::karpenter::NODE_POOL;
use skewlab_manifest::edit;
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::cloud::group_of;
use skewlab_view::{Action, Control, Form, Mode, ObjectId, RuleId, Setting};

use self::sheet::Sheet;
use super::revision::{Revision, id_in};
use super::{Edited, Refusal, Subject, cloud, objects};
use crate::identity::find;
use crate::places;

const GROUP: &str = "NodeGroup";

/// Of a new object if `id` has no name. `None` if there is no such object any more.
pub fn form(
    subject: Subject,
    id: &ObjectId,
    settings: &[Setting],
    mode: Option<Mode>,
) -> Result<Option<Form>, Refusal> {
    if id.name.is_empty() {
        let Sheet { objects, rows, .. } = drafts::sheet(subject, &id.kind, settings)?;
        let (object, yaml) = (id_in(&objects[0]), edit::append_documents("", &drafts::in_order(objects)));
        let note = match subject.meaning(mode) {
            Mode::Setup => phrase!("form-adds-document"),
            Mode::Running => phrase!("form-adds-step"),
        };
        return Ok(Some(Form { object, source: None, note, rows, yaml }));
    }
    let node = subject.node(&id.name).filter(|_| id.kind == "Node");
    if let Some(pool) = node.and_then(|node| node.metadata.labels.get(NODE_POOL)) {
        return Err(Refusal(phrase!("form-karpenters-node", pool = pool)));
    }
    let group = node.and_then(group_of).filter(|group| subject.cloud.group(group).is_some());
    let object = group.map_or_else(|| id.clone(), |group| ObjectId::new(GROUP, "", group));
    let is_there = match object.kind.as_str() {
        GROUP => subject.cloud.group(&object.name).is_some(),
        _ => find(subject.store, &object).is_some(),
    };
    if !is_there {
        return Ok(None);
    }
    let starter = subject.starter_if(object.kind == "Node");
    let (mode, Sheet { rows, .. }) = sheet(subject.over(starter.as_ref()), &object, mode)?;
    let source = objects::document(subject.manifests, &object).map(|document| {
        places::place(subject.text, &subject.manifests.locate(document.origin, &"metadata.name".into()))
    });
    let note = match mode {
        Mode::Setup => phrase!("form-edits-yaml"),
        Mode::Running => phrase!("form-adds-commands"),
    };
    Ok(Some(Form { object, source, note, rows, yaml: String::new() }))
}

/// With the meaning that a change in it has.
fn sheet<'a>(subject: Subject<'a>, id: &ObjectId, mode: Option<Mode>) -> Result<(Mode, Sheet<'a>), Refusal> {
    if id.kind == GROUP {
        return machines::group(subject, &id.name, mode);
    }
    let (mode, object) = subject.source(id, mode)?;
    let sheet = match find(subject.store, id) {
        Some(Object::Node(node)) => machines::node(subject, object, &node, mode),
        Some(live) if live.pod_template().is_some() || id.kind == "Pod" => {
            let mut all = vec![object];
            let companions = [budgets::covering(subject, &all), disks::claims(&all)].concat();
            all.extend(companions.iter().filter_map(|id| Some(subject.source(id, Some(mode)).ok()?.1)));
            let mut sheet = Sheet::new(all);
            workload::rows(subject, &mut sheet, mode);
            sheet
        }
        _ => return Err(Refusal(phrase!("form-none", name = &id.name))),
    };
    Ok((mode, sheet))
}

pub fn set(subject: Subject, id: &ObjectId, (key, value): &Setting, mode: Option<Mode>) -> Result<Edited, Refusal> {
    let (mode, sheet) = sheet(subject, id, mode)?;
    let row = sheet.find(key)?;
    // Another entry may have taken its place in the list.
    if row.control == Control::Item && row.value != *value {
        return Err(Refusal(phrase!("form-row-gone")));
    }
    let revisions = Revision::between(&sheet.objects, &sheet.with(key, value)?);
    // The form shows the cluster after the last step, whichever moment the board does.
    let subject = Subject { seen_at: subject.store.log().len(), ..subject };
    match &revisions[..] {
        [] => Err(Refusal(phrase!("form-unchanged"))),
        [revision] if id.kind == GROUP => machines::change_group(subject, revision, key, mode),
        // The flip keeps `minDomains` for the flip back.
        _ if let Some(index) = placement::flipped_rule(key).filter(|_| !["Pod", "Job"].contains(&id.kind.as_str())) => {
            subject.edit(&Action::FlipSpread(RuleId { workload: id.clone(), index }), Some(mode))
        }
        _ => subject.revise(&revisions, Vec::new(), mode),
    }
}

pub fn add(subject: Subject, kind: &str, settings: &[Setting], mode: Option<Mode>) -> Result<Edited, Refusal> {
    let objects = drafts::in_order(drafts::sheet(subject, kind, settings)?.objects);
    match (subject.meaning(mode), &objects[..]) {
        (Mode::Running, [group]) if kind == GROUP => {
            subject.add(cloud::creation(subject, &drafts::spec_of(subject, group)?))
        }
        (mode, _) => subject.revise(&Revision::between(&[], &objects), Vec::new(), mode),
    }
}

/// `stem`, or else that with a number, so that no object of the kind has the name.
fn free_name(subject: Subject, like: &ObjectId, drafted: &[Value]) -> String {
    let mut names = [like.name.clone()].into_iter().chain((2..).map(|number| format!("{}-{number}", like.name)));
    let is_free = |name: &String| {
        let id = ObjectId { name: name.clone(), ..like.clone() };
        !is_taken(subject, &id) && drafted.iter().all(|object| id_in(object) != id)
    };
    names.find(is_free).expect("there is no end to the names")
}

fn is_taken(subject: Subject, id: &ObjectId) -> bool {
    let is_group = id.kind == GROUP && subject.cloud.group(&id.name).is_some();
    is_group || find(subject.store, id).is_some() || objects::document(subject.manifests, id).is_some()
}

/// A new object beside a workload, in its namespace.
fn companion(subject: Subject, objects: &[Value], [version, kind]: [&str; 2], name: &str, spec: Value) -> Value {
    let name = free_name(subject, &ObjectId::new(kind, &id_in(&objects[0]).namespace, name), objects);
    let mut object = serde_json::json!({"apiVersion": version, "kind": kind, "metadata": {"name": name}, "spec": spec});
    if let Some(namespace) = objects[0]["metadata"].get("namespace") {
        object["metadata"]["namespace"] = namespace.clone();
    }
    object
}

fn named(object: &Value) -> Phrase {
    Phrase::verbatim(id_in(object).name)
}
