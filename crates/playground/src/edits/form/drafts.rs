//! The form of a new workload or node group: a plain one of its kind, with the user's settings made in their order.

use serde_json::{Value, json};
use skewlab_api::json::Json;
use skewlab_api::sorting::Sort;
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::cloud::GroupSpec;
use skewlab_view::{Mode, ObjectId, Setting};

use super::sheet::{Sheet, Type, plain};
use super::{GROUP, disks, free_name, is_taken, machines, workload};
use crate::edits::revision::{Spot, id_in};
use crate::edits::{Refusal, Subject, check_object};

const NAME: &str = "metadata.name";
const NAMESPACE: &str = "metadata.namespace";

pub fn sheet<'a>(subject: Subject<'a>, kind: &str, settings: &[Setting]) -> Result<Sheet<'a>, Refusal> {
    // Labels, rules and the names of claims and budgets follow from these two, so they are made first.
    let given = |path: &str| settings.iter().rfind(|(key, _)| *key == Spot::of(0).at(path).key()).map(|it| it.1.trim());
    let namespace = if kind == GROUP { "" } else { given(NAMESPACE).unwrap_or("default") };
    let (stem, image) = match kind {
        "Deployment" => ("web", "nginx:1.29"),
        "StatefulSet" => ("db", "postgres:18"),
        "DaemonSet" => ("agent", "fluent/fluent-bit:4.0"),
        "Job" => ("batch", "busybox:1.37"),
        GROUP => ("workers", ""),
        _ => return Err(Refusal(phrase!("form-none", name = kind))),
    };
    let free = || free_name(subject, &ObjectId::new(kind, namespace, stem), &[]);
    let id = ObjectId::new(kind, namespace, &given(NAME).map_or_else(free, String::from));
    check_name(subject, &id)?;

    let mut objects = vec![if kind == GROUP { group(subject, &id) } else { plain_workload(&id, image) }];
    if kind == "StatefulSet" {
        disks::add(subject, &mut objects, "20Gi");
    }
    for (key, value) in
        settings.iter().filter(|(key, _)| ![NAME, NAMESPACE].iter().any(|it| *key == Spot::of(0).at(it).key()))
    {
        objects = rows(subject, objects).with(key, value)?;
    }
    match kind {
        GROUP => spec_of(subject, &objects[0]).map(drop)?,
        _ => objects.iter().filter(|object| !object.is_null()).try_for_each(check_object)?,
    }
    Ok(rows(subject, objects))
}

/// The name is also a label's value and a container's name, and so has to be a DNS label.
fn check_name(subject: Subject, id: &ObjectId) -> Result<(), Refusal> {
    const LONGEST: usize = 52;
    let is_allowed = |each: char| each.is_ascii_lowercase() || each.is_ascii_digit() || each == '-';
    let name = &id.name;
    if !(1..=LONGEST).contains(&name.len()) || !name.chars().all(is_allowed) || name.trim_matches('-') != name {
        return Err(Refusal(phrase!("form-not-a-name", most = LONGEST)));
    }
    match is_taken(subject, id) {
        true => Err(Refusal(phrase!("form-name-taken", kind = &id.kind, name = name))),
        false => Ok(()),
    }
}

/// What a workload needs comes before it. A StorageClass that no claim names any more is left out.
pub fn in_order(mut objects: Vec<Value>) -> Vec<Value> {
    let claims = Value::from_iter(objects.iter().map(|object| object["spec"].clone())).to_string();
    let is_unused = |class: &Value| !claims.contains(&format!("\"storageClassName\":{}", class["metadata"]["name"]));
    objects.retain(|object| !(object.is_null() || object["kind"] == "StorageClass" && is_unused(object)));
    objects.order_by_key(|object| !["StorageClass", "PersistentVolumeClaim"].contains(&object["kind"].text().as_str()));
    objects
}

fn plain_workload(ObjectId { kind, namespace, name }: &ObjectId, image: &str) -> Value {
    let (cpu, memory) = if kind == "DaemonSet" { ("100m", "128Mi") } else { ("500m", "512Mi") };
    let container = json!({"name": name, "image": image, "resources": {"requests": {"cpu": cpu, "memory": memory}}});
    let mut spec = json!({
        "selector": {"matchLabels": {"app": name}},
        "template": {"metadata": {"labels": {"app": name}}, "spec": {"containers": [container]}},
    });
    let mut version = "apps/v1";
    match kind.as_str() {
        "Deployment" => spec["replicas"] = 3.into(),
        "StatefulSet" => (spec["replicas"], spec["serviceName"]) = (3.into(), name.as_str().into()),
        "Job" => {
            version = "batch/v1";
            spec.fields_mut().remove("selector");
            spec["template"]["spec"]["restartPolicy"] = "Never".into();
        }
        _ => {}
    }
    let mut workload = json!({"apiVersion": version, "kind": kind, "metadata": {"name": name}, "spec": spec});
    if namespace != "default" {
        workload["metadata"]["namespace"] = namespace.as_str().into();
    }
    workload
}

/// One node in each of the zones that there are.
fn group(subject: Subject, id: &ObjectId) -> Value {
    let of_groups = subject.cloud.groups().flat_map(|group| &group.spec.zones);
    let zones = of_groups.chain(subject.store.nodes.iter().filter_map(|node| node.zone()));
    let mut zones = Vec::from_iter(zones.map(ToString::to_string));
    if zones.is_empty() {
        zones.extend(["a", "b", "c"].map(|letter| format!("us-east-1{letter}")));
    }
    zones.order();
    zones.dedup();
    let count = zones.len();
    let spec =
        json!({"instanceType": "m5.large", "zones": zones, "minSize": 1, "desiredSize": count, "maxSize": 2 * count});
    json!({"apiVersion": "skewlab/v1", "kind": GROUP, "metadata": {"name": id.name}, "spec": spec})
}

/// The group that the cloud would make of a NodeGroup, or why it would make none.
pub fn spec_of(subject: Subject, group: &Value) -> Result<GroupSpec, Refusal> {
    let (mut cluster, name) = (subject.run.cluster().clone(), id_in(group).name);
    cluster.create(group.clone()).map_err(|error| Refusal(Phrase::verbatim(error)))?;
    cluster.cloud().group(&name).map(|group| group.spec.clone()).ok_or_else(|| crate::edits::running::gone(&name))
}

fn rows<'a>(subject: Subject<'a>, objects: Vec<Value>) -> Sheet<'a> {
    let (mut sheet, top) = (Sheet::new(objects), Spot::of(0));
    sheet.field(&top.at(NAME), phrase!("form-name"), Type::Word);
    if sheet.objects[0]["kind"] == GROUP {
        machines::group_rows(&mut sheet);
        sheet.field(&top.at("spec.zones"), phrase!("form-zones"), Type::List);
        let terms = vec![plain("ON_DEMAND", None), plain("SPOT", Some(phrase!("form-spot")))];
        let row = sheet.choice(&top.at("spec.capacityType"), phrase!("form-capacity-type"), terms);
        if row.value.is_empty() {
            row.value = "ON_DEMAND".into();
        }
        sheet.optional(&top.at("spec.labels"), phrase!("form-node-labels"), Type::Labels);
        return sheet;
    }
    let namespaces = subject.store.namespaces.iter().map(|namespace| &namespace.metadata.name);
    let namespaces = Vec::from_iter(namespaces.filter(|name| !name.starts_with("kube-")).map(|name| plain(name, None)));
    if namespaces.len() > 1 {
        let namespace = id_in(&sheet.objects[0]).namespace;
        sheet.choice(&top.at(NAMESPACE), phrase!("form-namespace"), namespaces).value = namespace;
    }
    sheet.field(&top.at("spec.template.spec.containers[0].image"), phrase!("form-image"), Type::Word);
    workload::rows(subject, &mut sheet, Mode::Setup);
    sheet
}
