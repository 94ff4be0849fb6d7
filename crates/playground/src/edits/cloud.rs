//! Changes to node groups and disks, as AWS commands or as edits to the group's document.

use std::rc::Rc;

use serde_json::json;
use skewlab_api::{FieldPath, Taint, TaintEffect};
use skewlab_commands::deploy::GroupEdit;
use skewlab_commands::quote;
use skewlab_manifest::{Document, Manifests, edit};
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::cloud::{GroupSpec, GroupStatus, Image, InstanceType, Kubelet, NodeGroup, Sizes};
use skewlab_view::{GroupSize, ObjectId};

use super::running::{Addition, gone, named};
use super::{Refusal, Subject};
use crate::cloud::is_named;

/// The AWS CLI wants a cluster and a role, whether or not the scenario names any.
const SOME_CLUSTER: &str = "skewlab";
const SOME_ROLE: &str = "arn:aws:iam::111122223333:role/eks-node";

fn group<'s>(subject: Subject<'s>, name: &str) -> Result<&'s Rc<NodeGroup>, Refusal> {
    subject.cloud.group(name).ok_or_else(|| gone(name))
}

/// The other two sizes give way, so that the three stay in order.
pub fn resized(Sizes { min, max, desired }: Sizes, size: GroupSize, by: i32) -> Sizes {
    match size {
        GroupSize::Min => {
            let min = min.saturating_add_signed(by);
            Sizes { min, desired: desired.max(min), max: max.max(min) }
        }
        GroupSize::Desired => {
            let desired = desired.saturating_add_signed(by);
            Sizes { min: min.min(desired), desired, max: max.max(desired) }
        }
        GroupSize::Max => {
            let max = max.saturating_add_signed(by).max(1);
            Sizes { min: min.min(max), desired: desired.min(max), max }
        }
    }
}

/// Only the sizes that change, so that the others keep the expressions that they are written as.
pub fn resizing(subject: Subject, name: &str, size: GroupSize, by: i32) -> Result<GroupEdit, Refusal> {
    let old = group(subject, name)?.spec.sizes;
    let new = resized(old, size, by);
    let changed = |size: fn(Sizes) -> u32| Some(size(new)).filter(|&new| new != size(old));
    Ok(GroupEdit {
        min_size: changed(|sizes| sizes.min),
        max_size: changed(|sizes| sizes.max),
        desired_size: changed(|sizes| sizes.desired),
        ..GroupEdit::default()
    })
}

fn eks(verb: &str, cluster: &str, group: &str) -> String {
    let cluster = if cluster.is_empty() { SOME_CLUSTER } else { cluster };
    format!("aws eks {verb} --cluster-name {} --nodegroup-name {}", quote(cluster), quote(group))
}

fn scaling(Sizes { min, max, desired }: Sizes) -> String {
    format!("--scaling-config minSize={min},maxSize={max},desiredSize={desired}")
}

pub fn resize_commands(subject: Subject, name: &str, size: GroupSize, by: i32) -> Result<Vec<String>, Refusal> {
    let NodeGroup { spec, status, .. } = &**group(subject, name)?;
    // EKS refuses an update while another is under way.
    let wait = (*status != GroupStatus::Active).then(|| eks("wait nodegroup-active", &spec.cluster, name));
    let update =
        format!("{} {}", eks("update-nodegroup-config", &spec.cluster, name), scaling(resized(spec.sizes, size, by)));
    Ok(wait.into_iter().chain([update]).collect())
}

pub fn rezoning(subject: Subject, name: &str, zones: &[String]) -> Result<Addition, Refusal> {
    let zones = zones.iter().map(Into::into).collect();
    replacement(subject, GroupSpec { zones, ..group(subject, name)?.spec.clone() })
}

pub fn retyping(subject: Subject, name: &str, instance_type: &str) -> Result<Addition, Refusal> {
    replacement(subject, GroupSpec { instance_type: instance_type.into(), ..group(subject, name)?.spec.clone() })
}

pub fn creation(subject: Subject, spec: &GroupSpec) -> Addition {
    let named = subject.cloud.cluster().map(|cluster| &cluster.name);
    let cluster = named.filter(|_| spec.cluster.is_empty()).unwrap_or(&spec.cluster);
    let create = format!("{} {}", eks("create-nodegroup", cluster, &spec.name), creation_flags(spec));
    Addition::of(vec![create, eks("wait nodegroup-active", cluster, &spec.name)])
}

/// A group's subnets and machines are fixed, so another group is made, under a new name, before this one is deleted.
fn replacement(subject: Subject, spec: GroupSpec) -> Result<Addition, Refusal> {
    let name = spec.name.as_str();
    let has_boot_settings =
        spec.kubelet != Kubelet::default() || !spec.boot_labels.is_empty() || !spec.boot_taints.is_empty();
    if spec.instance_type.is_empty() || !spec.allocatable.is_empty() || has_boot_settings {
        return Err(Refusal(phrase!("edit-custom-allocatable", group = name)));
    }
    let stem =
        name.rsplit_once("-v").filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |(stem, _)| stem);
    let mut names = (2..).map(|number| format!("{stem}-v{number}"));
    let is_free = |name: &String| !subject.text.contains(name) && subject.cloud.group(name).is_none();
    let successor = names.find(is_free).expect("there is no end to the names");
    let mut addition = creation(subject, &GroupSpec { name: successor.into(), ..spec.clone() });
    addition.commands.extend(["delete-nodegroup", "wait nodegroup-deleted"].map(|verb| eks(verb, &spec.cluster, name)));
    Ok(addition)
}

fn creation_flags(spec: &GroupSpec) -> String {
    let pairs = |map: &skewlab_api::Labels| {
        quote(&map.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(","))
    };
    let taint = |Taint { key, value, effect, .. }: &Taint| {
        let effect = match effect {
            TaintEffect::NoSchedule => "NO_SCHEDULE",
            TaintEffect::PreferNoSchedule => "PREFER_NO_SCHEDULE",
            TaintEffect::NoExecute => "NO_EXECUTE",
        };
        format!(" {}", quote(&format!("key={key},value={value},effect={effect}")))
    };
    let subnets: String = spec.zones.iter().map(|zone| format!(" {}", quote(&format!("subnet-{zone}")))).collect();
    let types = Vec::from_iter(spec.instance_types().map(|name| quote(name))).join(" ");
    let ami_type = spec.image.ami_type_for(InstanceType::named(&spec.instance_type));
    let flags = [
        Some(format!("--subnets{subnets} --instance-types {types} {}", scaling(spec.sizes))),
        (ami_type != Image::DEFAULT).then(|| format!("--ami-type {}", quote(&ami_type))),
        (!spec.labels.is_empty()).then(|| format!("--labels {}", pairs(&spec.labels))),
        (!spec.tags.is_empty()).then(|| format!("--tags {}", pairs(&spec.tags))),
        (!spec.taints.is_empty()).then(|| format!("--taints{}", spec.taints.iter().map(taint).collect::<String>())),
        spec.spot.then(|| "--capacity-type SPOT".into()),
        (spec.disk_gib != GroupSpec::new(spec.name.clone()).disk_gib).then(|| format!("--disk-size {}", spec.disk_gib)),
        Some(format!("--node-role {SOME_ROLE}")),
    ];
    flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// A pod that is on no node does not hold its claim, so the claim goes at once.
pub fn give_up_command(subject: Subject, volume: &str) -> Result<String, Refusal> {
    let claim = subject.store.volumes.named(volume).and_then(|volume| volume.spec.claim_ref.as_ref());
    let claim = claim.ok_or_else(|| gone(volume))?;
    Ok(format!("kubectl delete {}", named(&ObjectId::new("pvc", &claim.namespace, &claim.name))))
}

pub fn delete_orphan_commands(subject: Subject, id: &ObjectId) -> Result<Vec<String>, Refusal> {
    let volume = subject.store.volumes.named(&id.name).map(|_| format!("kubectl delete pv {}", quote(&id.name)));
    let disk = subject.cloud.disks().find(|disk| is_named(disk, id) && disk.ebs_type.is_some());
    let disk = disk.map(|disk| format!("aws ec2 delete-volume --volume-id {}", quote(&disk.id)));
    Some(volume.into_iter().chain(disk).collect::<Vec<_>>())
        .filter(|commands| !commands.is_empty())
        .ok_or_else(|| gone(&id.name))
}

/// A group as the text has it: in a NodeGroup, or as an item of an eksctl ClusterConfig.
pub struct Written<'m> {
    document: &'m Document,
    path: FieldPath,
    /// The group as it started.
    pub spec: GroupSpec,
}

impl<'m> Written<'m> {
    pub fn find(subject: Subject, manifests: &'m Manifests, name: &str) -> Option<Self> {
        let at_start = subject
            .cloud
            .groups_at(subject.run.played()[0].position)
            .into_iter()
            .find(|group| group.spec.name == name)?;
        let document = manifests.documents.iter().find(|document| Some(document.origin) == at_start.origin)?;
        let item_of = |list: &str| {
            let index = document.value[list].as_array()?.iter().position(|group| group["name"] == name)?;
            Some(FieldPath::from(list).index(index))
        };
        let path = item_of("managedNodeGroups").or_else(|| item_of("nodeGroups")).unwrap_or("spec".into());
        Some(Self { document, path, spec: at_start.spec.clone() })
    }

    pub fn is_eksctls(&self) -> bool {
        self.document.kind() != "NodeGroup"
    }

    fn set(&self, text: &str, [own, eksctl]: [&str; 2], value: serde_json::Value) -> Result<String, Refusal> {
        let field = if self.is_eksctls() { eksctl } else { own };
        Ok(edit::set(text, self.document.origin, &self.path.clone().field(field), &value)?)
    }

    /// All three sizes are written, since the default of each depends on the others.
    pub fn resize(&self, text: &str, size: GroupSize, by: i32) -> Result<(String, Phrase), Refusal> {
        let Sizes { min, max, desired } = resized(self.spec.sizes, size, by);
        let text = self.set(text, ["minSize"; 2], min.into())?;
        let text = self.set(&text, ["maxSize"; 2], max.into())?;
        let text = self.set(&text, ["desiredSize", "desiredCapacity"], desired.into())?;
        Ok((text, phrase!("edit-group-sizes", group = &self.spec.name, desired = desired, min = min, max = max)))
    }

    pub fn retype(&self, text: &str, instance_type: &str) -> Result<(String, Phrase), Refusal> {
        let is_listed = self.path.at("instanceTypes").get(&self.document.value).is_some();
        let (field, value) =
            if is_listed { ("instanceTypes", json!([instance_type])) } else { ("instanceType", json!(instance_type)) };
        Ok((self.set(text, [field; 2], value)?, super::setup::field_set(&self.spec.name, field, instance_type)))
    }

    pub fn rezone(&self, text: &str, zones: &[String]) -> Result<(String, Phrase), Refusal> {
        let text = self.set(text, ["zones", "availabilityZones"], json!(zones))?;
        Ok((text, phrase!("edit-starts-in", name = &self.spec.name, zone = zones.to_vec())))
    }
}
