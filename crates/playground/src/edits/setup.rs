//! An action as an edit to the YAML from which the cluster starts.

use serde_json::{Value, json};
use skewlab_api::sorting::Sort;
use skewlab_api::{FieldPath, Node, Object, keys};
use skewlab_commands::repository::{Rewritten, rewrite};
use skewlab_manifest::edit::{self, Change};
use skewlab_manifest::{Document, Manifests, Source};
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::{Action, Mode, NodeAction, Nodes, ObjectId, RuleId};

use super::cloud::{Written, resizing};
use super::{Edited, Refusal, Subject, objects, terraform};
use crate::history;
use crate::identity::find;

pub enum Outcome {
    Edited(Edited),
    /// Edited, but a step sets the same field, so the end of the run will not show it.
    Overridden(Edited),
    /// The text has no such object. Holds its name.
    Absent(Phrase),
    /// The action is something that happens, and no state to start from.
    OnlyAStep,
}

pub fn edit(subject: Subject, action: &Action) -> Result<Outcome, Refusal> {
    let setup = Setup::of(subject);
    let in_terraform = |group, change| {
        terraform::edit_in_place(subject, group, &change).map(|(text, summary)| edited(text, summary, false))
    };
    match action {
        Action::MoveNode { node, zone } => setup.move_node(node, zone),
        Action::AddNode { zone } => Ok(setup.add(objects::new_node(subject, zone))),
        Action::AddStorageClass { class } => {
            // One that is written already was deleted by a step, as a second would be.
            let is_written = objects::document(setup.manifests, &ObjectId::new("StorageClass", "", class)).is_some();
            Ok(if is_written { Outcome::OnlyAStep } else { setup.add(objects::new_storage_class(class)) })
        }
        Action::FlipSpread(rule) => setup.flip_spread(rule),
        Action::FlipBinding { class } => {
            let id = ObjectId::new("StorageClass", "", class);
            setup.set(&id, "volumeBindingMode", |class| json!(objects::other_binding_mode(class)))
        }
        Action::Scale { workload, by } => setup.set(workload, "spec.replicas", |object| {
            (object["spec"]["replicas"].as_i64().unwrap_or(1) + i64::from(*by)).max(0).into()
        }),
        Action::Nodes(target, action) => setup.on_nodes(target, action),
        Action::DeletePod(pod) => match objects::document(setup.manifests, pod) {
            Some(pod) => Ok(edited(
                edit::remove_document(subject.text, pod.origin)?,
                phrase!("edit-removed", name = pod.name()),
                false,
            )),
            None => Ok(Outcome::OnlyAStep),
        },
        Action::ResizeGroup { group, size, by } if terraform::manages(subject, group) => {
            in_terraform(group, resizing(subject, group, *size, *by)?)
        }
        Action::SetGroupZones { group, zones } if terraform::manages(subject, group) => {
            in_terraform(group, terraform::zones(zones))
        }
        Action::ResizeGroup { group, size, by } => {
            setup.on_group(group, |written| written.resize(subject.text, *size, *by))
        }
        Action::SetGroupZones { group, zones } => setup.on_group(group, |written| written.rezone(subject.text, zones)),
        Action::Restart(_)
        | Action::DrainEach(..)
        | Action::Interrupt(_)
        | Action::RunOut { .. }
        | Action::SetLoad { .. }
        | Action::GiveUpDisk { .. }
        | Action::DeleteOrphan(_)
        | Action::Set { .. }
        | Action::Add { .. }
        | Action::SetFile(_)
        | Action::Deploy(_)
        | Action::ApplyFile(_)
        | Action::DiscardFileEdit(_)
        | Action::Sleep(_)
        | Action::EditStep { .. }
        | Action::RemoveStep(_) => Ok(Outcome::OnlyAStep),
    }
}

fn edited(text: String, summary: Phrase, is_overridden: bool) -> Outcome {
    let change = Edited { text, mode: Mode::Setup, summary };
    if is_overridden { Outcome::Overridden(change) } else { Outcome::Edited(change) }
}

pub fn field_set(name: &str, field: &str, value: &str) -> Phrase {
    phrase!("edit-field-set", name = name, field = field, value = value)
}

pub struct Setup<'a> {
    subject: Subject<'a>,
    manifests: &'a Manifests,
}

impl<'a> Setup<'a> {
    pub fn of(subject: Subject<'a>) -> Self {
        Self { subject, manifests: subject.manifests }
    }

    fn add(&self, object: Value) -> Outcome {
        let summary = phrase!("edit-added", name = object["metadata"]["name"].as_str().unwrap_or_default());
        edited(edit::append_documents(self.subject.text, &[object]), summary, false)
    }

    /// Whether a step has replaced the object, or given the field another value than it started with.
    pub fn is_overridden(&self, id: &ObjectId, path: &FieldPath) -> bool {
        let run = self.subject.run;
        let field = |object: &Object| path.get(&object.to_json()).cloned();
        find(self.subject.store, id).is_some() && !history::has_lasted(run, history::start(run), id, field)
    }

    fn set(&self, id: &ObjectId, field: &str, value: impl Fn(&Value) -> Value) -> Result<Outcome, Refusal> {
        let Some(document) = objects::document(self.manifests, id) else {
            return Ok(Outcome::Absent(Phrase::verbatim(&id.name)));
        };
        let (path, value) = (FieldPath::from(field), value(&document.value));
        let summary = field_set(&id.name, field.trim_start_matches("spec."), value.to_string().trim_matches('"'));
        let (text, summary) = self.change(self.subject.text, document, &path, &Change::Set(value), summary)?;
        Ok(edited(text, summary, self.is_overridden(id, &path)))
    }

    /// The new text, and its summary. A rendered object is changed through the files that it comes from.
    pub fn change(
        &self,
        text: &str,
        document: &Document,
        path: &FieldPath,
        change: &Change,
        summary: Phrase,
    ) -> Result<(String, Phrase), Refusal> {
        if !document.origin.is_rendered() {
            return Ok((change.make(text, document.origin, path)?, summary));
        }
        match rewrite(&[Source::new("scenario.yaml", text)], &document.value, path, change) {
            Some(Rewritten { mut sources, file }) => {
                Ok((sources.swap_remove(0).text, phrase!("edit-in-file", edit = summary, file = file)))
            }
            None => {
                let (field, file) = (path.to_string(), self.manifests.place(document.origin, path).file);
                Err(Refusal(phrase!("edit-no-value", field = field, name = document.name(), file = file)))
            }
        }
    }

    /// A dump may hold a workload's pods without the workload, and then each of those pods has the rule.
    fn flip_spread(&self, RuleId { workload, index }: &RuleId) -> Result<Outcome, Refusal> {
        let is_owned = |pod: &&Document| {
            let object = pod.parts(&["metadata.ownerReferences"]);
            let owners = object["metadata"]["ownerReferences"].as_array().into_iter().flatten();
            let mut owners = owners.map(|owner| (&owner["kind"], &owner["name"]));
            pod.kind() == "Pod"
                && objects::is_in(pod, &workload.namespace)
                && owners.any(|(kind, name)| *kind == workload.kind && *name == workload.name)
        };
        let documents = match objects::document(self.manifests, workload) {
            Some(document) => vec![document],
            None => self.manifests.documents.iter().filter(is_owned).collect(),
        };
        let rule = |document: &Document| objects::constraint(document.kind(), *index);
        let Some((first, mode)) = documents
            .first()
            .and_then(|first| Some((first, objects::other_spread_mode(rule(first).get(&first.value)?))))
        else {
            return Ok(Outcome::Absent(phrase!("edit-rule-of", workload = &workload.name)));
        };
        let flipped = field_set(&workload.name, "whenUnsatisfiable", mode);
        let (mut text, mut summary) = (self.subject.text.to_owned(), flipped.clone());
        for document in &documents {
            (text, summary) = self.change(&text, document, &rule(document), &Change::Flip, flipped.clone())?;
        }
        let is_overridden = self.is_overridden(workload, &rule(first).field("whenUnsatisfiable"));
        Ok(edited(text, summary, is_overridden))
    }

    /// `edit` gives the new text and its summary.
    fn on_group(
        &self,
        name: &str,
        edit: impl Fn(&Written) -> Result<(String, Phrase), Refusal>,
    ) -> Result<Outcome, Refusal> {
        let Some(written) = Written::find(self.subject, self.manifests, name) else {
            return Ok(Outcome::Absent(Phrase::verbatim(name)));
        };
        edit(&written).map(|(text, summary)| edited(text, summary, false))
    }

    fn node(&self, name: &str) -> Option<&Document> {
        objects::document(self.manifests, &ObjectId::new("Node", "", name))
    }

    fn move_node(&self, name: &str, zone: &str) -> Result<Outcome, Refusal> {
        let Some(document) = self.node(name) else { return Ok(Outcome::Absent(Phrase::verbatim(name))) };
        let node = typed(document)?;
        let mut text = self.subject.text.to_owned();
        for (key, value) in objects::relabelling(self.subject.store, &node.metadata.labels, zone) {
            text = set_label(&text, document, &key, value.as_deref())?;
        }
        let is_overridden = self.subject.node(name).is_some_and(|live| live.zone() != node.zone());
        let summary = if zone.is_empty() {
            phrase!("edit-starts-in-no-zone", name = name)
        } else {
            phrase!("edit-starts-in", name = name, zone = zone)
        };
        Ok(edited(text, summary, is_overridden))
    }

    fn on_nodes(&self, target: &Nodes, action: &NodeAction) -> Result<Outcome, Refusal> {
        let name = match target {
            Nodes::Zone(zone) if zone.is_empty() => phrase!("board-no-zone"),
            Nodes::One(name) | Nodes::Zone(name) => Phrase::verbatim(name),
        };
        let mut documents = match target {
            Nodes::One(name) => vec![self.node(name)],
            Nodes::Zone(_) => {
                objects::nodes(self.subject.store, target).iter().map(|node| self.node(&node.metadata.name)).collect()
            }
        };
        if documents.is_empty() || documents.iter().any(Option::is_none) {
            return Ok(Outcome::Absent(if matches!(target, Nodes::One(_)) {
                name
            } else {
                phrase!("edit-node-of", zone = name)
            }));
        }
        // From the end of the text, so that removing a document leaves the origins of the others as they are.
        documents.order_by_key(|document| document.map(|document| std::cmp::Reverse(document.origin)));
        let mut text = self.subject.text.to_owned();
        for document in documents.into_iter().flatten() {
            text = edit_node(&text, document, action)?;
        }
        if text == self.subject.text {
            return Err(Refusal(phrase!("edit-already-so", name = name)));
        }
        let summary = match action {
            NodeAction::Cordon | NodeAction::Drain => phrase!("edit-starts-cordoned", name = name),
            NodeAction::Uncordon => phrase!("edit-starts-uncordoned", name = name),
            NodeAction::Taint(change) => phrase!("edit-starts-tainted", name = name, change = change),
            NodeAction::Label(change) => phrase!("edit-starts-labelled", name = name, change = change),
            NodeAction::Fail => phrase!("edit-starts-as", name = name, condition = "NotReady"),
            NodeAction::Recover => phrase!("edit-starts-as", name = name, condition = "Ready"),
            NodeAction::Delete => phrase!("edit-removed", name = name),
        };
        Ok(edited(text, summary, false))
    }
}

fn typed(document: &Document) -> Result<Node, Refusal> {
    let object = Object::from_json(&document.value).map_err(|error| Refusal(Phrase::verbatim(error)))?;
    Ok(object.downcast::<Node>().map(|node| Node::clone(node)).unwrap_or_default())
}

fn edit_node(text: &str, node: &Document, action: &NodeAction) -> Result<String, Refusal> {
    let mut taints = node.value["spec"]["taints"].as_array().cloned().unwrap_or_default();
    let mut text = text.to_owned();
    match action {
        NodeAction::Delete => return Ok(edit::remove_document(&text, node.origin)?),
        // A node that starts cordoned never gets the pods that a drain would remove.
        NodeAction::Cordon | NodeAction::Drain => {
            text = edit::set(&text, node.origin, &"spec.unschedulable".into(), &true.into())?
        }
        NodeAction::Uncordon => {
            text = edit::remove(&text, node.origin, &"spec.unschedulable".into())?;
            taints.retain(|taint| taint["key"] != keys::TAINT_UNSCHEDULABLE);
        }
        NodeAction::Label(changes) => {
            for change in changes.split_whitespace() {
                let (key, value) = match (change.split_once('='), change.strip_suffix('-')) {
                    (Some((key, value)), _) => (key, Some(value)),
                    (None, Some(key)) => (key, None),
                    (None, None) => {
                        return Err(Refusal(phrase!("edit-label-form", label = change)));
                    }
                };
                text = set_label(&text, node, key, value)?;
            }
        }
        NodeAction::Taint(changes) => {
            changes.split_whitespace().try_for_each(|change| change_taint(&mut taints, change))?
        }
        NodeAction::Fail | NodeAction::Recover => {
            let fails = *action == NodeAction::Fail;
            taints.retain(|taint| taint["key"] != keys::TAINT_UNREACHABLE && taint["key"] != keys::TAINT_NOT_READY);
            if fails {
                taints.extend(
                    ["NoSchedule", "NoExecute"].map(|effect| json!({"key": keys::TAINT_UNREACHABLE, "effect": effect})),
                );
            }
            if fails == typed(node)?.is_ready() {
                let ready = json!([{"type": "Ready", "status": if fails { "Unknown" } else { "True" }}]);
                text = edit::set(&text, node.origin, &"status.conditions".into(), &ready)?;
            }
        }
    }
    let path = "spec.taints".into();
    Ok(if taints.is_empty() {
        edit::remove(&text, node.origin, &path)
    } else {
        edit::set(&text, node.origin, &path, &taints.into())
    }?)
}

fn set_label(text: &str, node: &Document, key: &str, value: Option<&str>) -> Result<String, Refusal> {
    let path = FieldPath::from("metadata.labels").field(key);
    Ok(match value {
        Some(value) => edit::set(text, node.origin, &path, &value.into()),
        None => edit::remove(text, node.origin, &path),
    }?)
}

/// Applies `key=value:Effect`, `key:Effect-` or `key-`. What is wrong with a key or an effect shows on reading.
fn change_taint(taints: &mut Vec<Value>, change: &str) -> Result<(), Refusal> {
    let (taint, removes) = change.strip_suffix('-').map_or((change, false), |taint| (taint, true));
    let (pair, effect) = taint.split_once(':').unwrap_or((taint, ""));
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    if effect.is_empty() && !removes {
        return Err(Refusal(phrase!("edit-taint-form", taint = change)));
    }
    taints.retain(|other| other["key"] != key || (!effect.is_empty() && other["effect"] != effect));
    if !removes {
        let mut taint = json!({"key": key, "effect": effect});
        if !value.is_empty() {
            taint["value"] = value.into();
        }
        taints.push(taint);
    }
    Ok(())
}
