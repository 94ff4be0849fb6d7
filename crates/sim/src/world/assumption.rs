//! What Skewlab had to take for granted, because the input does not say.

use skewlab_api::{Key, Kind, Str};
use skewlab_phrase::{Phrase, phrase};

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
    /// An earlier template of this StatefulSet.
    RevisionFromPods(Key),
    PodsWithoutOwner(usize),
    VolumeFromClaim {
        claim: Key,
        zone: Option<Str>,
    },
    /// Named, but absent, and taken to be absent from the real cluster too.
    MissingStorageClass(Str),
    /// A node whose zone label was changed.
    Relabelled(Str),
    UnknownProvisioner(Str),
    DiskWithoutZone(Str),
    NoDiskLimit,
    NoSuchScheduler(Str),
    PassedOver(Vec<(Str, usize)>),
    /// By the cloud, the autoscaler or a deployment tool, as a sentence.
    Outside(Phrase),
}

impl From<Phrase> for Assumption {
    fn from(sentence: Phrase) -> Self {
        Self::Outside(sentence)
    }
}

impl Assumption {
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::StarterCluster { with_class: false } => phrase!("assumed-starter"),
            Self::StarterCluster { with_class: true } => phrase!("assumed-starter-with-class"),
            Self::Namespace(name) => phrase!("assumed-namespace", name = name),
            Self::ServiceAccounts(count) => phrase!("assumed-service-accounts", count = *count),
            Self::BuiltInPriorityClass(name) => phrase!("assumed-priority-class", name = name),
            Self::ClassFromPods(kind, name) => phrase!("assumed-class-from-pods", kind = kind, name = name),
            Self::ReplicaSetsFromPods(count) => phrase!("assumed-replica-sets", count = *count),
            Self::RevisionFromPods(set) => phrase!("assumed-revision", name = set),
            Self::PodsWithoutOwner(count) => phrase!("assumed-no-owner", count = *count),
            Self::VolumeFromClaim { claim, zone: Some(zone) } => {
                phrase!("assumed-volume-in-zone", claim = claim, zone = zone)
            }
            Self::VolumeFromClaim { claim, zone: None } => phrase!("assumed-volume-anywhere", claim = claim),
            Self::Relabelled(node) => phrase!("assumed-relabelled", node = node),
            Self::MissingStorageClass(name) => phrase!("assumed-no-class", name = name),
            Self::UnknownProvisioner(name) => phrase!("assumed-provisioner", name = name),
            Self::DiskWithoutZone(class) => phrase!("assumed-no-zone", name = class),
            Self::NoDiskLimit => phrase!("assumed-no-disk-limit"),
            Self::NoSuchScheduler(name) => phrase!("assumed-no-scheduler", name = name),
            Self::PassedOver(kinds) => {
                let kinds: Vec<_> = kinds.iter().map(|(kind, number)| format!("{kind} ({number})")).collect();
                phrase!("assumed-passed-over", kinds = kinds.join(", "))
            }
            Self::Outside(sentence) => sentence.clone(),
        }
    }
}
