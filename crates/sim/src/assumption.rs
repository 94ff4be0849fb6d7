//! What Skewlab had to take for granted, because the input does not say.

use std::fmt;

use skewlab_api::{Key, Kind, Str};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Assumption {
    StarterCluster {
        with_class: bool,
    },
    Namespace(Str),
    ServiceAccounts(usize),
    BuiltInPriorityClass(Str),
    /// Rebuilt from the pods of a dump.
    ClassFromPods(Kind, Str),
    ReplicaSetsFromPods(usize),
    PodsWithoutOwner(usize),
    VolumeFromClaim {
        claim: Key,
        zone: Option<Str>,
    },
    /// Named, but absent, and taken to be absent from the real cluster too.
    MissingStorageClass(Str),
    UnknownProvisioner(Str),
    DiskWithoutZone(Str),
    NoDiskLimit,
    KubeletTakesNamedPods,
    NoSuchScheduler(Str),
    CronJob(Key),
    Autoscaled(Key),
    PassedOver(Vec<(Str, usize)>),
    /// By the cloud, the autoscaler or a deployment tool, as a sentence.
    Outside(String),
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StarterCluster { with_class } => {
                let class = if *with_class { ", and a default EBS class, skewlab-default" } else { "" };
                write!(
                    f,
                    "The input has no nodes, so it runs on a starter cluster: one m5.xlarge in each of three zones{class}."
                )
            }
            Self::Namespace(name) => write!(
                f,
                "Namespace {name} is not in the input. It is taken to exist, with no labels, quota or limits."
            ),
            Self::ServiceAccounts(number) => {
                write!(f, "Taken to exist, though not in the input: {}.", count(*number, "service account"))
            }
            Self::BuiltInPriorityClass(name) => write!(f, "The built-in priority class {name} is taken to exist."),
            Self::ClassFromPods(kind, name) => {
                write!(f, "{kind} {name} is not in the input, and is rebuilt from the pods that have it.")
            }
            Self::ReplicaSetsFromPods(number) => {
                write!(f, "Rebuilt from the pods that name them, and sized to match: {}.", count(*number, "ReplicaSet"))
            }
            Self::PodsWithoutOwner(number) => write!(
                f,
                "The input lacks the owner of {}. Such a pod is replaced from its own spec; a DaemonSet's or a mirror pod, only on its own node.",
                count(*number, "pod")
            ),
            Self::VolumeFromClaim { claim, zone: Some(zone) } => {
                write!(
                    f,
                    "The volume of claim {claim} is not in the input. It is taken to be a disk in {zone}, where its pod was placed."
                )
            }
            Self::VolumeFromClaim { claim, zone: None } => {
                write!(
                    f,
                    "The volume of claim {claim} is not in the input. It is taken to be reachable from every node."
                )
            }
            Self::MissingStorageClass(name) => {
                write!(
                    f,
                    "StorageClass {name} is named but not in the input, so it is taken to be absent: no disk can be made from it."
                )
            }
            Self::UnknownProvisioner(name) => write!(
                f,
                "Skewlab does not know the provisioner {name}. Its volumes are taken to be reachable from every node that their class allows."
            ),
            Self::DiskWithoutZone(class) => {
                write!(
                    f,
                    "Class {class} makes zonal disks, but the nodes have no zone label, so its disks are not tied to a zone."
                )
            }
            Self::NoDiskLimit => {
                write!(f, "The input has no CSINode, so a node is taken to attach any number of disks.")
            }
            Self::KubeletTakesNamedPods => f.write_str(
"A pod with nodeName skips the scheduler, and is taken to run there. A real kubelet would fail it if it did not fit the node or match its labels.",
),
Self::NoSuchScheduler(name) => {
                write!(f, "No scheduler named {name} is taken to run, so its pods stay Pending.")
            }
            Self::CronJob(key) => {
                write!(
                    f,
                    "CronJob {key} does not fire by itself. Run it with: kubectl create job NAME -n {} --from=cronjob/{}",
                    key.namespace, key.name
                )
            }
            Self::Autoscaled(key) => write!(
                f,
                "HorizontalPodAutoscaler {key} is not modelled: its target keeps the replicas that it is given."
            ),
            Self::Outside(sentence) => f.write_str(sentence),
            Self::PassedOver(kinds) => {
                let kinds: Vec<_> = kinds.iter().map(|(kind, number)| format!("{kind} ({number})")).collect();
                write!(f, "Passed over, as they do not affect placement: {}.", kinds.join(", "))
            }
        }
    }
}
