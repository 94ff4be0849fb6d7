//! An action as the command that does it to a running cluster.

use serde_json::{Value, json};
use skewlab_api::keys;
use skewlab_commands::quote;
use skewlab_manifest::edit;
use skewlab_phrase::phrase;
use skewlab_view::{Action, NodeAction, Nodes, ObjectId, RuleId};

use super::{Refusal, Subject, cloud, maintenance, objects, terraform};
use crate::files::Folder;
use crate::identity::find;

/// What an action adds to the Scenario.
#[derive(Default)]
pub struct Addition {
    pub commands: Vec<String>,
    /// The name and content of each file that they read.
    pub files: Vec<(String, String)>,
}

impl Addition {
    pub fn of(commands: Vec<String>) -> Self {
        Self { commands, files: Vec::new() }
    }
}

pub fn addition(subject: Subject, action: &Action) -> Result<Addition, Refusal> {
    let command = match action {
        Action::MoveNode { node, zone } if zone.is_empty() => {
            let labels = &subject.node(node).ok_or_else(|| gone(node))?.metadata.labels;
            let changes = objects::relabelling(subject.store, labels, zone);
            let removals: String = changes.keys().map(|key| format!(" {key}-")).collect();
            format!("kubectl label node {}{removals}", quote(node))
        }
        Action::MoveNode { node, zone } => format!("sim move-node {} {}", quote(node), quote(zone)),
        Action::AddNode { zone } => return Ok(with_file(subject, "apply", &[objects::new_node(subject, zone)])),
        Action::AddStorageClass { class } => {
            return Ok(with_file(subject, "apply", &[objects::new_storage_class(class)]));
        }
        Action::FlipBinding { class } => return flip_binding(subject, class),
        Action::FlipSpread(rule) => return flip_spread(subject, rule),
        Action::Scale { workload, by } => {
            let replicas =
                find(subject.store, workload).and_then(|found| found.replicas()).ok_or_else(|| gone(&workload.name))?;
            format!("kubectl scale {} --replicas={}", named(workload), replicas.saturating_add(*by).max(0))
        }
        Action::Restart(workload) => format!("kubectl rollout restart {}", named(workload)),
        Action::SetLoad { workload, metric, amount, .. } => load_command(workload, metric) + amount,
        Action::DeletePod(pod) => format!("kubectl delete {}", named(pod)),
        Action::Nodes(target, action) => return Ok(Addition::of(on_nodes(subject, target, action))),
        Action::DrainEach(selection, afterwards) => maintenance::command(subject.store, selection, *afterwards)?,
        Action::Interrupt(Nodes::One(name) | Nodes::Zone(name)) => format!("sim interrupt {}", quote(name)),
        Action::RunOut { zone } => format!("sim no-capacity {}", quote(zone)),
        Action::ResizeGroup { group, size, by } => {
            return cloud::resize_commands(subject, group, *size, *by).map(Addition::of);
        }
        Action::SetGroupZones { group, zones } if terraform::manages(subject, group) => {
            return terraform::addition(subject, group, &terraform::zones(zones));
        }
        Action::SetGroupZones { group, zones } => {
            return cloud::rezoning(subject, group, zones);
        }
        Action::GiveUpDisk { volume } => cloud::give_up_command(subject, volume)?,
        Action::DeleteOrphan(disk) => return cloud::delete_orphan_commands(subject, disk).map(Addition::of),
        Action::Sleep(seconds) => format!("sleep {seconds}"),
        Action::ApplyFile(file) => {
            let commands = Folder::of(subject.manifests).applying(file);
            return commands.map(Addition::of).ok_or_else(|| Refusal(phrase!("edit-already-applied", file = file)));
        }
        Action::EditStep { .. }
        | Action::RemoveStep(_)
        | Action::Set { .. }
        | Action::Add { .. }
        | Action::SetFile(_)
        | Action::Deploy(_)
        | Action::DiscardFileEdit(_) => {
            return Err(Refusal(phrase!("edit-no-step")));
        }
    };
    Ok(Addition::of(vec![command]))
}

/// All of the command but the amount.
pub fn load_command(workload: &ObjectId, metric: &str) -> String {
    let name = quote(&format!("{}/{}", workload.kind.to_lowercase(), workload.name));
    format!("sim load {name}{} {}=", namespace_flag(workload), quote(metric))
}

fn namespace_flag(id: &ObjectId) -> String {
    if id.namespace == "default" { String::new() } else { format!(" -n {}", quote(&id.namespace)) }
}

pub fn gone(name: &str) -> Refusal {
    Refusal(phrase!("edit-gone", name = name))
}

/// `deployment web -n shop`
pub fn named(id: &ObjectId) -> String {
    format!("{} {}{}", id.kind.to_lowercase(), quote(&id.name), namespace_flag(id))
}

fn on_nodes(subject: Subject, target: &Nodes, action: &NodeAction) -> Vec<String> {
    let nodes = objects::nodes(subject.store, target);
    let which = match target {
        Nodes::One(name) => quote(name),
        Nodes::Zone(zone) if nodes.iter().all(|node| node.metadata.labels.value(keys::ZONE) == Some(zone)) => {
            format!("-l {}", quote(&format!("{}={zone}", keys::ZONE)))
        }
        Nodes::Zone(_) => nodes.iter().map(|node| quote(&node.metadata.name)).collect::<Vec<_>>().join(" "),
    };
    let words = |text: &str| text.split_whitespace().map(quote).collect::<Vec<_>>().join(" ");
    // The nodes that have no zone make a column on the board, but `sim` has no name for them all.
    let one_by_one = |verb| nodes.iter().map(|node| format!("sim {verb} {}", quote(&node.metadata.name))).collect();
    let command = match (action, target) {
        (NodeAction::Fail, Nodes::Zone(zone)) if zone.is_empty() => return one_by_one("fail-node"),
        (NodeAction::Recover, Nodes::Zone(zone)) if zone.is_empty() => return one_by_one("recover"),
        (NodeAction::Cordon, _) => format!("kubectl cordon {which}"),
        (NodeAction::Uncordon, _) => format!("kubectl uncordon {which}"),
        (NodeAction::Drain, _) => drain_command(&which),
        (NodeAction::Taint(taint), _) => format!("kubectl taint node {which} {} --overwrite", words(taint)),
        (NodeAction::Label(label), _) => format!("kubectl label node {which} {} --overwrite", words(label)),
        (NodeAction::Delete, _) => format!("kubectl delete node {which}"),
        (NodeAction::Fail, Nodes::One(name)) => format!("sim fail-node {}", quote(name)),
        (NodeAction::Fail, Nodes::Zone(zone)) => format!("sim fail-zone {}", quote(zone)),
        (NodeAction::Recover, Nodes::One(name) | Nodes::Zone(name)) => format!("sim recover {}", quote(name)),
    };
    vec![command]
}

pub fn drain_command(which: &str) -> String {
    format!("kubectl drain {which} --ignore-daemonsets --delete-emptydir-data")
}

/// `kubectl VERB -f FILE`, with the objects in a file that is named after the last, and whose name no other content has.
pub fn with_file(subject: Subject, verb: &str, objects: &[Value]) -> Addition {
    let content = edit::append_documents("", objects);
    let files = subject.run.files();
    let stem = objects.last().and_then(|object| object["metadata"]["name"].as_str()).unwrap_or("object");
    let mut names = [format!("{stem}.yaml")].into_iter().chain((2..).map(|number| format!("{stem}-{number}.yaml")));
    let name =
        names.find(|name| files.get(name).is_none_or(|taken| *taken == content)).expect("there is no end to the names");
    Addition { commands: vec![format!("kubectl {verb} -f {}", quote(&name))], files: vec![(name, content)] }
}

/// The field is immutable, so the class is deleted and made again.
fn flip_binding(subject: Subject, name: &str) -> Result<Addition, Refusal> {
    let mut class = find(subject.store, &ObjectId::new("StorageClass", "", name)).ok_or_else(|| gone(name))?.to_json();
    class["volumeBindingMode"] = json!(objects::other_binding_mode(&class));
    if let Some(metadata) = class["metadata"].as_object_mut() {
        metadata.retain(|field, _| ["name", "labels", "annotations"].contains(&field.as_str()));
    }
    if let Some(annotations) = class["metadata"].get_mut("annotations").and_then(Value::as_object_mut) {
        annotations.remove(keys::LAST_APPLIED);
    }
    Ok(with_file(subject, "replace --force", &[class]))
}

fn flip_spread(subject: Subject, RuleId { workload, index }: &RuleId) -> Result<Addition, Refusal> {
    let path = objects::constraint(&workload.kind, *index);
    let live = find(subject.store, workload).ok_or_else(|| gone(&workload.name))?.to_json();
    let rule = path.get(&live).ok_or_else(|| Refusal(phrase!("edit-rule-gone")))?;
    let mode = objects::other_spread_mode(rule);
    let written = objects::document(subject.manifests, workload).map(|document| &*document.value);
    // Kubernetes allows minDomains only beside DoNotSchedule, so the flip back takes it from the text again.
    let min_domains =
        written.and_then(|object| path.get(object)?.get("minDomains")).filter(|_| mode == "DoNotSchedule");

    if ["Pod", "Job"].contains(&workload.kind.as_str()) {
        let immutable = || Refusal(phrase!("edit-immutable-rules", kind = &workload.kind));
        let mut object = written.cloned().ok_or_else(immutable)?;
        let rule = path.get_mut(&mut object).and_then(Value::as_object_mut).ok_or_else(immutable)?;
        rule.insert("whenUnsatisfiable".into(), mode.into());
        rule.retain(|field, _| field != "minDomains" || min_domains.is_some());
        return Ok(with_file(subject, "replace --force", &[object]));
    }

    let pointer = |field| format!("/{}/{index}/{field}", objects::constraints_path(&workload.kind).replace('.', "/"));
    let mut patch = vec![json!({"op": "replace", "path": pointer("whenUnsatisfiable"), "value": mode})];
    if rule.get("minDomains").is_some() {
        patch.push(json!({"op": "remove", "path": pointer("minDomains")}));
    }
    patch.extend(min_domains.map(|domains| json!({"op": "add", "path": pointer("minDomains"), "value": domains})));
    let command =
        format!("kubectl patch {} --type=json -p {}", named(workload), quote(&Value::from(patch).to_string()));
    Ok(Addition::of(vec![command]))
}
