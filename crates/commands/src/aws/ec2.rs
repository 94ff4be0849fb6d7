//! `aws ec2`: disks, and ending a machine by hand.

use serde_json::{Value, json};
use skewlab_api::Str;
use skewlab_sim::{
    Cluster,
    cloud::{CloudError, Disk, RemovalReason, Remover},
};

use super::{Words, call, required, shapes, shorthand, time};
use crate::{
    ParseError,
    flags::Args,
    verb::{
        Effect::{Changes, Reads},
        Operands, Parsed, Verb,
    },
};

pub(super) const SERVICE: Verb = Verb::new("ec2", "Disks and machines").subverbs(&[
    Verb::new("describe-volumes", "List the EBS disks, with those that no PersistentVolume names")
        .takes("[--volume-ids ID...] [--filters Name=NAME,Values=A,B...]", Operands::Other)
        .flags(&["--volume-ids= --filters="])
        .runs(Reads, describe_volumes),
    Verb::new("delete-volume", "Delete a disk that is not attached")
        .takes("--volume-id ID", Operands::Other)
        .flags(&["--volume-id="])
        .runs(Changes, delete_volume),
    Verb::new("terminate-instances", "End machines of a group with no drain; the group replaces them")
        .takes("--instance-ids ID|NODE...", Operands::Other)
        .flags(&["--instance-ids="])
        .runs(Changes, terminate_instances),
]);

/// Each filter, and where the answer has the value that it tests.
const FILTERS: [(&str, &str); 6] = [
    ("status", "/State"),
    ("availability-zone", "/AvailabilityZone"),
    ("volume-id", "/VolumeId"),
    ("volume-type", "/VolumeType"),
    ("size", "/Size"),
    ("attachment.instance-id", "/Attachments/0/InstanceId"),
];

struct Filter {
    name: Str,
    patterns: Vec<Str>,
}

impl Filter {
    fn parse(value: &Value) -> Result<Self, ParseError> {
        let [name, values] = shapes::members("Filters", value, ["Name", "Values"])?;
        let name = shapes::text("Name", name)?;
        if !name.starts_with("tag:") && !FILTERS.iter().any(|(known, _)| *known == name) {
            return Err(ParseError::new(format!("the filter {name:?} is not supported"))
                .with_hint(format!("Supported: {}, tag:KEY", FILTERS.map(|(name, _)| name).join(", "))));
        }
        let patterns = shorthand::items(values).iter().map(|value| shapes::text("Values", value));
        Ok(Self { name, patterns: patterns.collect::<Result<_, _>>()? })
    }

    fn passes(&self, volume: &Value) -> bool {
        let found = match self.name.strip_prefix("tag:") {
            Some(key) => {
                shorthand::items(&volume["Tags"]).iter().find(|tag| tag["Key"] == key).map(|tag| &tag["Value"])
            }
            None => FILTERS.iter().find(|(name, _)| *name == self.name).and_then(|(_, place)| volume.pointer(place)),
        };
        let text = found.map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        text.is_some_and(|text| self.patterns.iter().any(|pattern| fits(pattern, &text)))
    }
}

/// `*` stands for any text.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((head, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, tail) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inside = text.strip_prefix(head).and_then(|text| text.strip_suffix(tail));
    inside.and_then(|text| middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1))).is_some()
}

fn describe_volumes(args: &Args) -> Parsed {
    let (mut words, mut filters) = (Words::of(args), Vec::new());
    for word in words.claim("filters", |word| word.contains(['=', '{'])) {
        for filter in shorthand::items(&shorthand::parse("filters", &word)?) {
            filters.push(Filter::parse(filter)?);
        }
    }
    let ids = words.claim("volume-ids", |_| true);
    words.finish()?;
    call(args, "DescribeVolumes", move |session| {
        let cluster = &*session.cluster;
        let disks: Vec<_> = if ids.is_empty() {
            cluster.cloud().disks().filter(|disk| disk.ebs_type.is_some()).map(|disk| &**disk).collect()
        } else {
            ids.iter().map(|id| cluster.cloud().ebs_disk(id)).collect::<Result<_, _>>()?
        };
        let volumes = disks.into_iter().map(|disk| volume(cluster, disk));
        Ok(json!({"Volumes": Vec::from_iter(volumes.filter(|it| filters.iter().all(|filter| filter.passes(it))))}))
    })
}

fn volume(cluster: &Cluster, disk: &Disk) -> Value {
    let attachment =
        |node: &Str| json!({"InstanceId": cluster.instance_id(node), "State": "attached", "VolumeId": disk.id});
    let of_claim = disk.claim.iter().flat_map(|claim| [("pvc/name", &claim.name), ("pvc/namespace", &claim.namespace)]);
    let tags = [("pv/name", &disk.volume)].into_iter().chain(of_claim);
    let tags = tags.map(|(key, value)| json!({"Key": format!("kubernetes.io/created-for/{key}"), "Value": value}));
    json!({
        "VolumeId": disk.id,
        "AvailabilityZone": disk.zone,
        "Size": disk.gib,
        "VolumeType": disk.ebs_type,
        "State": if disk.attached_to.is_some() { "in-use" } else { "available" },
        "CreateTime": time(disk.created),
        "Attachments": Vec::from_iter(disk.attached_to.iter().map(attachment)),
        "Tags": Vec::from_iter(tags),
    })
}

fn delete_volume(args: &Args) -> Parsed {
    Words::of(args).finish()?;
    let id = required(args, "volume-id")?.to_owned();
    call(args, "DeleteVolume", move |session| session.cluster.delete_disk(&id).map(|()| Value::Null))
}

fn terminate_instances(args: &Args) -> Parsed {
    required(args, "instance-ids")?;
    let ids = Words::of(args).claim("instance-ids", |_| true);
    call(args, "TerminateInstances", move |session| {
        let cluster = &mut *session.cluster;
        let find = |id: &String| {
            let names = cluster.store().nodes.iter().map(|node| &node.metadata.name);
            let mut members = names.filter(|name| cluster.cloud().instance(name).is_some());
            let node = members.find(|name| *name == id || cluster.instance_id(name) == id).ok_or_else(|| {
                let message = format!("The instance ID '{id}' does not exist in any node group");
                CloudError::bad_request("InvalidInstanceID.NotFound", message)
            })?;
            Ok((node.clone(), cluster.instance_id(node).to_owned()))
        };
        let mut ending = Vec::new();
        for (node, id) in ids.iter().map(find).collect::<Result<std::collections::BTreeSet<_>, CloudError>>()? {
            cluster.terminate_instance(&node, false, Remover::Person, RemovalReason::Terminated)?;
            ending.push(json!({
                "InstanceId": id,
                "CurrentState": {"Code": 32, "Name": "shutting-down"},
                "PreviousState": {"Code": 16, "Name": "running"},
            }));
        }
        Ok(json!({"TerminatingInstances": ending}))
    })
}
