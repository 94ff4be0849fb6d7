//! The rows for a workload's disks: a StatefulSet's claim templates, and the claims that its pods name.

use serde_json::{Value, json};
use skewlab_api::json::Json;
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::{Mode, ObjectId};

use super::sheet::{Sheet, Type, each_of, plain, suggest};
use super::{companion, free_name};
use crate::edits::revision::{Spot, id_in};
use crate::edits::{Subject, objects};

const CLAIM: &str = "PersistentVolumeClaim";
const TEMPLATES: &str = "spec.volumeClaimTemplates";

/// Those that the workload's pods name.
pub fn claims(objects: &[Value]) -> Vec<ObjectId> {
    let volumes = Spot::pod_of(0, objects).at("spec.volumes").get(objects).items();
    let names = volumes.iter().filter_map(|volume| volume["persistentVolumeClaim"]["claimName"].as_str());
    names.map(|name| ObjectId::new(CLAIM, &id_in(&objects[0]).namespace, name)).collect()
}

pub fn rows<'a>(subject: Subject<'a>, sheet: &mut Sheet<'a>, spec: &Spot, mode: Mode) {
    let id = id_in(&sheet.objects[0]);
    let (templates, volumes) = (Spot::of(0).at(TEMPLATES), spec.at("volumes"));
    let (list, about) = match id.kind.as_str() {
        "StatefulSet" => (&templates, phrase!("form-disks-about-set")),
        "DaemonSet" if claims(&sheet.objects).is_empty() => return,
        _ => (&volumes, phrase!("form-disks-about-shared")),
    };
    let add = Box::new(move |objects: &mut Vec<Value>, size: &str| {
        add(subject, objects, size);
        Ok(())
    });
    sheet.section(list, [phrase!("form-disks"), about], each_of("10Gi 20Gi 100Gi"), add);
    for template in sheet.items(&templates) {
        let name = sheet.get(&template.at("metadata.name")).text();
        sheet.item(&template, Phrase::verbatim(&name), "").note =
            (mode == Mode::Running).then(|| phrase!("form-disks-stay"));
        unmounting(sheet, spec, name);
        claim(subject, sheet, &template.at("spec"));
    }
    let mut shown = Vec::new();
    for volume in sheet.items(&volumes) {
        let Some(name) = sheet.get(&volume.at("persistentVolumeClaim.claimName")).as_str().map(String::from) else {
            continue;
        };
        let own = sheet.objects.iter().position(|object| object["kind"] == CLAIM && object["metadata"]["name"] == name);
        let row = sheet.item(&volume, Phrase::verbatim(&name), "");
        row.field = CLAIM.into();
        row.note = Some(if own.is_some() { phrase!("form-disk-shared") } else { phrase!("form-claim-elsewhere") });
        unmounting(sheet, spec, sheet.get(&volume.at("name")).text());
        // A claim that exists keeps its data. One that was only drafted goes with its volume.
        if let Some(own) = own.filter(|own| !super::is_taken(subject, &id_in(&sheet.objects[*own]))) {
            sheet.then(Box::new(move |objects, _| {
                Spot::of(own).remove(objects);
                Ok(())
            }));
        }
        if let Some(own) = own.filter(|own| !shown.contains(own)) {
            shown.push(own);
            claim(subject, sheet, &Spot::of(own).at("spec"));
        }
    }
}

/// Has the latest row also remove the mounts of a volume.
fn unmounting(sheet: &mut Sheet, spec: &Spot, volume: String) {
    let spec = spec.clone();
    sheet.then(Box::new(move |objects, _| {
        for container in ["containers", "initContainers"].map(|list| spec.at(list).items(objects)).concat() {
            for mount in
                ["volumeMounts", "volumeDevices"].map(|list| container.at(list).items(objects)).concat().iter().rev()
            {
                if mount.get(objects)["name"] == volume {
                    mount.remove(objects);
                }
            }
        }
        Ok(())
    }));
}

fn claim(subject: Subject, sheet: &mut Sheet, spec: &Spot) {
    let size = sheet.field(&spec.at("resources.requests.storage"), phrase!("form-size"), Type::Quantity);
    (size.suggestions, size.is_wide) = (each_of("1Gi 10Gi 20Gi 50Gi 100Gi 500Gi"), true);
    let class = spec.at("storageClassName");
    // An empty name asks for no class at all, which is not the default one.
    if *sheet.get(&class) == "" {
        sheet.fixed(&class, phrase!("form-class"));
        return;
    }
    let classes = subject.store.storage_classes.iter();
    let classes = classes.map(|it| plain(&it.metadata.name, Some(Phrase::verbatim(it.volume_binding_mode))));
    sheet.choice(
        &class,
        phrase!("form-class"),
        classes.chain([suggest("", phrase!("form-default-class"), None)]).collect(),
    );
}

/// A disk of this size, mounted in the first container. A cluster with no StorageClass gets one.
pub fn add(subject: Subject, objects: &mut Vec<Value>, size: &str) {
    let mut claim = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}});
    let mut classes = subject.store.storage_classes.iter();
    if !classes.clone().any(|class| class.is_default()) {
        let drafted = objects.iter().find(|object| object["kind"] == "StorageClass").map(|class| id_in(class).name);
        let name = classes.next().map(|class| class.metadata.name.to_string()).or(drafted).unwrap_or_else(|| {
            let name = free_name(subject, &ObjectId::new("StorageClass", "", "gp3"), objects);
            objects.push(objects::new_storage_class(&name));
            name
        });
        claim["storageClassName"] = name.into();
    }
    let (spec, templates) = (Spot::pod_of(0, objects).at("spec"), Spot::of(0).at(TEMPLATES));
    let (container, volumes) = (spec.at("containers[0]"), spec.at("volumes"));
    let is_free = |name: &String| {
        templates.get(objects).items().iter().all(|template| template["metadata"]["name"] != *name)
            && volumes.get(objects).items().iter().all(|volume| volume["name"] != *name)
            && container.get(objects)["volumeMounts"].items().iter().all(|it| it["mountPath"] != format!("/{name}"))
    };
    let mut names = ["data".to_owned()].into_iter().chain((2..).map(|number| format!("data-{number}")));
    let name = names.find(is_free).expect("there is no end to the names");
    container.at("volumeMounts").push(objects, json!({"name": name, "mountPath": format!("/{name}")}));
    if objects[0]["kind"] == "StatefulSet" {
        return templates.push(objects, json!({"metadata": {"name": name}, "spec": claim}));
    }
    let claim = companion(subject, objects, ["v1", CLAIM], &format!("{}-{name}", id_in(&objects[0]).name), claim);
    volumes.push(objects, json!({"name": name, "persistentVolumeClaim": {"claimName": claim["metadata"]["name"]}}));
    objects.push(claim);
}
