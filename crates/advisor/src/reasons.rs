//! Words the scheduler's reasons for people, with the numbers behind them.

use skewlab_api::{CPU, Key, Node, NodeSelector, PersistentVolume, Pod, PodAffinityTerm, Quantity, Str, Tables, keys};
use skewlab_scheduler::{BindFailure, PodReason, Reason};

use crate::words::{amount, count, list};

/// `zone us-east-1a`, or for the host name `this node`.
fn place(key: &str, domain: &str) -> String {
    match key {
        keys::HOSTNAME => "this node".to_owned(),
        keys::ZONE | keys::BETA_ZONE => format!("zone {domain}"),
        _ => format!("{key}={domain}"),
    }
}

fn domain_noun(key: &str) -> String {
    match key {
        keys::HOSTNAME => "node".to_owned(),
        keys::ZONE | keys::BETA_ZONE => "zone".to_owned(),
        _ => format!("{key} value"),
    }
}

fn pods_of(term: &PodAffinityTerm) -> String {
    match &term.label_selector {
        None => "a term with no labelSelector (it matches nothing)".to_owned(),
        Some(selector) if selector.is_empty() => "any labels".to_owned(),
        Some(selector) => selector.to_string(),
    }
}

/// What each of a selector's terms wants and the node lacks.
fn unmet(selector: &NodeSelector, node: &Node) -> String {
    let of_term = |term: &skewlab_api::NodeSelectorTerm| {
        let labels = term.match_expressions.iter().filter(|each| !each.matches(&node.metadata.labels));
        let fields = term.match_fields.iter().filter(|each| !each.accepts(Some(&node.metadata.name)));
        Vec::from_iter(labels.chain(fields).map(ToString::to_string)).join(" and ")
    };
    let terms: Vec<_> = selector.node_selector_terms.iter().map(of_term).filter(|term| !term.is_empty()).collect();
    if terms.is_empty() { "a term that is not empty".to_owned() } else { terms.join(", or ") }
}

/// `in zone us-east-1c`
pub(crate) fn whereabouts(volume: &PersistentVolume) -> Option<String> {
    let zones = volume.zones();
    (!zones.is_empty()).then(|| format!("in zone {}", list(zones)))
}

/// Why this node does not fit, as a sentence about the node.
pub(crate) fn of_node(reason: &Reason, pod: &Pod, node: &Node) -> String {
    match reason {
        Reason::NotNamed => "The pod is pinned by name to another node.".into(),
        Reason::Cordoned => "It is cordoned.".into(),
        Reason::OtherNodeRequested { node } => format!("The pod asks for node {node}."),
        Reason::Untolerated { taint } => format!("It has the taint {taint}, which the pod does not tolerate."),
        Reason::EnforcedAffinity => "It does not match the node affinity that the scheduler's profile adds.".into(),
        Reason::NodeSelector { key, wanted } => match node.metadata.labels.get(key) {
            Some(value) => format!("The nodeSelector wants {key}={wanted}, and it has {key}={value}."),
            None => format!("The nodeSelector wants {key}={wanted}, and it has no such label."),
        },
        Reason::NodeAffinity => {
            let wanted = pod.spec.required_node_affinity().map(|required| unmet(required, node));
            format!("The required node affinity wants {}.", wanted.unwrap_or_default())
        }
        Reason::PortInUse { port, protocol, by } => format!("Host port {port}/{protocol} is taken by {by}."),
        Reason::TooManyPods { slots: 0 } => "It has no pod slots.".into(),
        Reason::TooManyPods { slots } => format!("It is out of pod slots: it has {slots}, all taken."),
        Reason::Insufficient { resource, requested, used, allocatable } => {
            let said = |units| scheduler_amount(resource, units);
            let asks = format!("The pod asks for {}", asked(resource, *requested));
            match allocatable {
                0 => format!("{asks}, and it has none."),
                _ if requested > allocatable => format!("{asks}, and it has only {} in all.", said(*allocatable)),
                _ => format!(
                    "{asks}, and it has {} unrequested, of {}.",
                    said((allocatable - used).max(0)),
                    said(*allocatable)
                ),
            }
        }
        Reason::DiskInUse { volume, by } => format!("The disk of volume {volume} is mounted here by {by}."),
        Reason::SinglePodClaimInUse { claim } => format!("Claim {claim} is ReadWriteOncePod, and another pod uses it."),
        Reason::TooManyVolumes { driver, attached, added, limit } => {
            format!(
                "It has {attached} of the {} that {driver} can attach, and the pod adds {added}.",
                count(*limit, "disk")
            )
        }
        Reason::VolumeElsewhere { claim, volume } => match (whereabouts(volume), node.zone()) {
            (Some(there), Some(here)) if !volume.zones().contains(&here.as_str()) => {
                format!("The disk of claim {claim} is {there}, and this node is in {here}.")
            }
            _ => {
                let wanted = volume.required_nodes().map(|required| unmet(required, node));
                format!("The volume of claim {claim} needs a node with {}.", wanted.unwrap_or_default())
            }
        },
        Reason::NoVolumeToBind { claim, cause } => match cause {
            BindFailure::PromisedTo { node } => format!("The disk of claim {claim} is being made for node {node}."),
            BindFailure::NoProvisioner => {
                format!("No free volume that it can reach suits claim {claim}, and the class makes none.")
            }
            BindFailure::OutsideAllowedTopologies => {
                format!("It is outside the allowedTopologies of claim {claim}'s class.")
            }
        },
        Reason::NoStorageCapacity { claim } => format!("The storage driver reports no room here for claim {claim}."),
        Reason::VolumeMissing { claim, volume } => {
            format!("Claim {claim} is bound to volume {volume}, which does not exist.")
        }
        Reason::VolumeLabelledElsewhere { claim, key, zones, .. } => {
            format!("The volume of claim {claim} is labelled {key}={zones}, and this node is not.")
        }
        Reason::NoTopologyLabel { key } => format!("It lacks the label {key}, over which the pod must spread."),
        Reason::TooSkewed { key, domain, would_hold, floor, max_skew, domains, min_domains } => {
            let noun = domain_noun(key);
            let against = match domains < min_domains {
                true => format!(
                    "with {} where minDomains asks for {min_domains}, the minimum counts as 0",
                    count(*domains, &noun)
                ),
                false => format!("the emptiest {noun} has {floor}"),
            };
            let (place, pods, skew) = (place(key, domain), count(*would_hold, "matching pod"), would_hold - floor);
            format!(
                "The spread would be too uneven: {place} would hold {pods} and {against}, a skew of {skew} where maxSkew is {max_skew}."
            )
        }
        Reason::NoPartner { term, domain: None } => {
            format!("It lacks the label {}, which the pod's affinity needs.", term.topology_key)
        }
        Reason::NoPartner { term, domain: Some(domain) } => {
            format!(
                "The pod must run beside a pod with {}, and {} has none.",
                pods_of(term),
                place(&term.topology_key, domain)
            )
        }
        Reason::Repelled { term, domain } => {
            format!(
                "The pod must keep away from pods with {}, and {} has one.",
                pods_of(term),
                place(&term.topology_key, domain)
            )
        }
        Reason::Unwelcome { key, domain } => {
            format!("The required anti-affinity of a pod that is there keeps this pod out of {}.", place(key, domain))
        }
    }
}

pub(crate) fn scheduler_amount(resource: &str, units: i64) -> String {
    amount(resource, if resource == CPU { Quantity::from_milli(units) } else { Quantity::from_units(units) })
}

/// `2 CPU`, `4 GiB of memory`
pub(crate) fn asked(resource: &str, units: i64) -> String {
    let amount = scheduler_amount(resource, units);
    if resource == CPU { amount } else { format!("{amount} of {resource}") }
}

/// The same in a few words, which nodes can share.
pub(crate) fn brief(reason: &Reason) -> String {
    match reason {
        Reason::NotNamed | Reason::OtherNodeRequested { .. } => "pinned to another node".into(),
        Reason::Cordoned => "cordoned".into(),
        Reason::Untolerated { .. } => "untolerated taint".into(),
        Reason::EnforcedAffinity | Reason::NodeAffinity => "node affinity not met".into(),
        Reason::NodeSelector { .. } => "nodeSelector not met".into(),
        Reason::PortInUse { .. } => "host port taken".into(),
        Reason::TooManyPods { .. } => "no pod slot".into(),
        Reason::Insufficient { resource, .. } => {
            format!("not enough {}", if resource == CPU { "CPU" } else { resource })
        }
        Reason::DiskInUse { .. } | Reason::SinglePodClaimInUse { .. } => "disk in use".into(),
        Reason::TooManyVolumes { .. } => "no disk slot".into(),
        Reason::VolumeElsewhere { volume, .. } if volume.zones().is_empty() => "volume on another node".into(),
        Reason::VolumeElsewhere { .. } | Reason::VolumeLabelledElsewhere { .. } => "disk in another zone".into(),
        Reason::NoVolumeToBind { .. } | Reason::VolumeMissing { .. } => "no volume to bind".into(),
        Reason::NoStorageCapacity { .. } => "no room for its disk".into(),
        Reason::NoTopologyLabel { .. } => "topology label missing".into(),
        Reason::TooSkewed { .. } => "spread too uneven".into(),
        Reason::NoPartner { .. } => "pod affinity not met".into(),
        Reason::Repelled { .. } | Reason::Unwelcome { .. } => "anti-affinity".into(),
    }
}

/// Why no node was even tried.
pub(crate) fn of_pod(reason: &PodReason, pod: &Pod, objects: &Tables) -> String {
    match reason {
        PodReason::NoNodes => "The cluster has no nodes.".into(),
        PodReason::ConflictingNodeNames => {
            "Its required node affinity names nodes in ways that exclude each other.".into()
        }
        PodReason::ClaimMissing { claim } => format!("It mounts claim {claim}, which does not exist."),
        PodReason::EphemeralClaimMissing { claim } => {
            format!("The claim of its ephemeral volume, {claim}, has not been made.")
        }
        PodReason::EphemeralClaimOfOther { claim, .. } => {
            format!("Its ephemeral volume needs the name {claim}, which another claim has.")
        }
        PodReason::ClaimLost { claim, volume } | PodReason::VolumeMissing { claim, volume } => {
            format!("Its claim {claim} is bound to volume {volume}, which does not exist.")
        }
        PodReason::ClaimDeleting { claim } => format!("Its claim {claim} is being deleted."),
        PodReason::UnboundImmediateClaim { claim } => {
            format!("Its claim {claim} has no volume: {}.", why_unbound(&pod.metadata.sibling(claim), objects))
        }
    }
}

fn why_unbound(key: &Key, objects: &Tables) -> String {
    let Some(claim) = objects.claims.get(key) else { return "it does not exist".into() };
    let name: Str = claim.class_name().into();
    match objects.class_of(claim) {
        _ if !claim.spec.volume_name.is_empty() => {
            format!("the one that it names, {}, is absent, taken or unsuitable", claim.spec.volume_name)
        }
        None if claim.wants_default_class() => {
            "it names no StorageClass, the cluster has no default one, and no free volume suits it".into()
        }
        None if name.is_empty() => "it asks for a volume without a class, and no free one suits it".into(),
        None => format!("its StorageClass {name} does not exist"),
        Some(class) if !class.can_provision() => format!("class {name} makes no volumes, and no free one suits it"),
        Some(_) => format!("class {name} binds at once, and its disk has not been made yet"),
    }
}
