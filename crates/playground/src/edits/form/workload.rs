//! The rows of a workload: how many pods it has, what they request, and then each sort of rule.

use serde_json::Value;
use skewlab_api::json::Json;
use skewlab_manifest::limits;
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::{Control, Mode};

use super::sheet::{Sheet, Type, each_of};
use super::{budgets, disks, placement};
use crate::edits::revision::{Spot, id_in};
use crate::edits::{Refusal, Subject};

pub fn rows<'a>(subject: Subject<'a>, sheet: &mut Sheet<'a>, mode: Mode) {
    count(subject, sheet);
    let spec = Spot::pod_of(0, &sheet.objects).at("spec");
    let containers = sheet.items(&spec.at("containers"));
    let has_others = !sheet.items(&spec.at("initContainers")).is_empty();
    for container in &containers {
        if containers.len() > 1 || has_others {
            let title = phrase!("form-container", name = sheet.get(&container.at("name")).text());
            sheet.row(Control::Section, container, title, Box::new(|_, _| Ok(())));
        }
        resources(sheet, &container.at("resources"));
    }
    for container in sheet.items(&spec.at("initContainers")) {
        let title = phrase!("form-container", name = sheet.get(&container.at("name")).text());
        sheet.row(Control::Section, &container, title, Box::new(|_, _| Ok(())));
        resources(sheet, &container.at("resources"));
    }
    if !sheet.get(&spec.at("resources")).is_null() {
        sheet.row(Control::Section, &spec.at("resources"), phrase!("form-whole-pod"), Box::new(|_, _| Ok(())));
        resources(sheet, &spec.at("resources"));
    }
    placement::rows(subject, sheet, &spec);
    disks::rows(subject, sheet, &spec, mode);
    budgets::rows(subject, sheet);
}

fn count(subject: Subject, sheet: &mut Sheet) {
    let id = id_in(&sheet.objects[0]);
    let (path, label) = match id.kind.as_str() {
        "Pod" | "DaemonSet" => return,
        "Job" => ("spec.parallelism", phrase!("form-parallelism")),
        "CronJob" => ("spec.jobTemplate.spec.parallelism", phrase!("form-parallelism")),
        _ => ("spec.replicas", phrase!("form-replicas")),
    };
    let row = sheet.field(&Spot::of(0).at(path), label, Type::Count(0));
    if row.value.is_empty() {
        row.value = "1".into();
    }
    row.is_wide = true;
    let mut scalers = subject.store.autoscalers.in_namespace(&id.namespace);
    let scaler = scalers.find(|it| it.target().kind.name() == id.kind && it.target().key.name == id.name);
    row.note = scaler.map(|scaler| phrase!("form-autoscaled", autoscaler = &scaler.metadata.name));
    sheet.limit(limits::PODS);
}

/// A limit has a row only where there is one, as a request may not be above it.
fn resources(sheet: &mut Sheet, resources: &Spot) {
    const CPUS: &str = "50m 100m 250m 500m 750m 1 2 4";
    const MEMORIES: &str = "64Mi 128Mi 256Mi 512Mi 1Gi 2Gi 4Gi 8Gi";
    let usual = [
        ("requests.cpu", phrase!("form-cpu"), CPUS),
        ("requests.memory", phrase!("form-memory"), MEMORIES),
        ("limits.cpu", phrase!("form-cpu-limit"), CPUS),
        ("limits.memory", phrase!("form-memory-limit"), MEMORIES),
    ];
    for (path, label, amounts) in usual {
        if path.starts_with("requests") || !sheet.get(&resources.at(path)).is_null() {
            let row = sheet.optional(&resources.at(path), label, Type::Quantity);
            (row.field, row.suggestions) = (path.into(), each_of(amounts));
        }
    }
    for side in ["requests", "limits"] {
        let names = sheet.get(&resources.at(side)).entries().map(|(name, _)| name.clone());
        for name in Vec::from_iter(names.filter(|name| name != "cpu" && name != "memory")) {
            let row = sheet.optional(&resources.at(side).entry(&name), Phrase::verbatim(&name), Type::Quantity);
            (row.field, row.is_wide) = (side.into(), true);
        }
    }
}

/// The labels by which a rule or a budget picks the workload's own pods.
pub fn own_labels(objects: &[Value]) -> Result<Value, Refusal> {
    let selected = &objects[0]["spec"]["selector"]["matchLabels"];
    let all = Spot::pod_of(0, objects).at("metadata.labels").get(objects);
    let lasting = |labels: &Value| {
        let kept = labels.entries().filter(|(key, _)| !key.ends_with("controller-uid"));
        Some(Value::from_iter(kept.map(|(key, value)| (key.clone(), value.clone()))))
            .filter(|it| it.children().count() > 0)
    };
    lasting(selected).or_else(|| lasting(all)).ok_or_else(|| Refusal(phrase!("form-no-labels")))
}
