//! VolumeBinding: the node must reach the pod's bound volumes, and be able to get the ones it still lacks.

use std::rc::Rc;

use skewlab_api::{
    ClaimPhase, Node, NodeSelector, PersistentVolume, PersistentVolumeClaim, Pod, Resource, StorageClass, Str, Tables,
    keys, sorting::Sort,
};

use crate::{BindFailure, Objections, PodReason, Reason, VolumeChoice};

#[derive(Clone, Debug, Default)]
pub(crate) struct Claims {
    bound: Vec<(Rc<PersistentVolumeClaim>, Option<Rc<PersistentVolume>>)>,
    /// Those promised to a node first; then the smallest, so that a large volume is left for the claim that needs it.
    waiting: Vec<Waiting>,
}

/// A claim that waits for its first consumer.
#[derive(Clone, Debug)]
struct Waiting {
    claim: Rc<PersistentVolumeClaim>,
    class: Rc<StorageClass>,
    /// The volume that is reserved for it; failing that, the free ones that suit it, smallest first.
    volumes: Vec<Rc<PersistentVolume>>,
}

impl Claims {
    /// Follows `volumeBinder.GetPodVolumeClaims`.
    pub fn new(pod: &Pod, objects: &Tables) -> Result<Self, PodReason> {
        let mut claims = Self::default();
        for claim in usable_claims(pod, objects)? {
            match objects.class_of(claim) {
                _ if claim.is_fully_bound() => claims.bound.push((claim.clone(), objects.volume_of(claim).cloned())),
                Some(class) if objects.binds_late(claim) && claim.spec.volume_name.is_empty() => {
                    let volumes = suitable_volumes(claim, objects);
                    claims.waiting.push(Waiting { claim: claim.clone(), class: class.clone(), volumes });
                }
                _ => return Err(PodReason::UnboundImmediateClaim { claim: claim.metadata.name.clone() }),
            }
        }
        claims.waiting.order_by_key(|waiting| (waiting.promised_node().is_none(), waiting.claim.size()));
        Ok(claims)
    }

    /// If so, no node need be [checked](Self::check).
    pub fn suit_any_node(&self, objects: &Tables) -> bool {
        let can_be_made_anywhere = |waiting: &Waiting| {
            waiting.promised_node().is_none()
                && waiting.class.can_provision()
                && waiting.class.allowed_topologies.is_empty()
                && !waiting.is_held_to_capacity(objects)
        };
        self.bound.iter().all(|(_, volume)| volume.as_ref().is_some_and(|volume| volume.required_nodes().is_none()))
            && self.waiting.iter().all(can_be_made_anywhere)
    }

    /// Whether every node fails both for the same sorts of reason, or neither.
    pub fn are_like(&self, other: &Self) -> bool {
        let are_alike = |(a, b): (&Waiting, &Waiting)| {
            Rc::ptr_eq(&a.class, &b.class)
                && a.claim.size() == b.claim.size()
                && a.promised_node() == b.promised_node()
                && a.volumes.iter().map(Rc::as_ptr).eq(b.volumes.iter().map(Rc::as_ptr))
        };
        self.reach().eq(other.reach())
            && self.waiting.len() == other.waiting.len()
            && self.waiting.iter().zip(&other.waiting).all(are_alike)
    }

    /// For each bound claim whose volume is there, the nodes that it asks for.
    fn reach(&self) -> impl Iterator<Item = Option<Option<&NodeSelector>>> {
        self.bound.iter().map(|(_, volume)| volume.as_ref().map(|volume| volume.required_nodes()))
    }

    /// Follows `volumeBinder.FindPodVolumes` and `volumeBinder.checkBoundClaims`.
    pub fn check(&self, node: &Node, objects: &Tables, objections: &mut impl Objections) {
        for (claim, volume) in &self.bound {
            let name = || claim.metadata.name.clone();
            match volume {
                None => {
                    objections.add(|| Reason::VolumeMissing { claim: name(), volume: claim.spec.volume_name.clone() })
                }
                Some(volume) if volume.is_reachable_from(&node.metadata.labels) => {}
                Some(volume) => objections.add(|| Reason::VolumeElsewhere { claim: name(), volume: volume.clone() }),
            }
        }
        if !self.waiting.is_empty()
            && let Err(reason) = self.choose(node, objects)
        {
            objections.add(|| reason);
        }
    }

    /// How each waiting claim would get its volume on this node.
    ///
    /// Follows `volumeBinder.findMatchingVolumes` and `volumeBinder.checkVolumeProvisions`.
    pub fn choose(&self, node: &Node, objects: &Tables) -> Result<Vec<VolumeChoice>, Reason> {
        let mut choices: Vec<VolumeChoice> = Vec::new();
        for waiting @ Waiting { claim, class, volumes } in &self.waiting {
            let fail = |cause| Err(Reason::NoVolumeToBind { claim: claim.metadata.name.clone(), cause });
            let is_free = |volume: &&Rc<PersistentVolume>| {
                volume.is_reachable_from(&node.metadata.labels)
                    && choices.iter().all(|choice| choice.volume.as_ref() != Some(&volume.metadata.name))
            };
            let volume = match waiting.promised_node() {
                Some(other) if *other != node.metadata.name => {
                    return fail(BindFailure::PromisedTo { node: other.clone() });
                }
                Some(_) => None,
                None => volumes.iter().find(is_free).map(|volume| volume.metadata.name.clone()),
            };
            if volume.is_none() {
                if !class.can_provision() {
                    return fail(BindFailure::NoProvisioner);
                } else if !class.allows_topology(&node.metadata.labels) {
                    return fail(BindFailure::OutsideAllowedTopologies);
                } else if !waiting.has_room_at(node, objects) {
                    return Err(Reason::NoStorageCapacity { claim: claim.metadata.name.clone() });
                }
            }
            choices.push(VolumeChoice { claim: claim.key(), volume });
        }
        Ok(choices)
    }
}

impl Waiting {
    fn promised_node(&self) -> Option<&Str> {
        self.claim.metadata.annotations.get(keys::SELECTED_NODE)
    }

    /// Only a driver that opts in is held to the capacity that it publishes.
    fn is_held_to_capacity(&self, objects: &Tables) -> bool {
        let driver = objects.csi_drivers.named(&self.class.provisioner);
        driver.is_some_and(|driver| driver.spec.storage_capacity == Some(true))
    }

    /// Follows `volumeBinder.hasEnoughCapacity`.
    fn has_room_at(&self, node: &Node, objects: &Tables) -> bool {
        !self.is_held_to_capacity(objects)
            || objects.capacities.iter().any(|pool| {
                pool.storage_class_name == self.class.metadata.name
                    && pool.maximum_volume_size.or(pool.capacity).is_some_and(|room| room >= self.claim.size())
                    && pool.node_topology.as_ref().is_some_and(|nodes| nodes.matches(&node.metadata.labels))
            })
    }
}

/// Follows `VolumeBinding.podHasPVCs`.
fn usable_claims<'a>(pod: &Pod, objects: &'a Tables) -> Result<Vec<&'a Rc<PersistentVolumeClaim>>, PodReason> {
    let volumes =
        pod.spec.volumes.iter().filter_map(|volume| Some((pod.claim_of(volume)?, volume.ephemeral.is_some())));
    let claims = volumes.map(|(key, ephemeral)| {
        let claim = key.name.clone();
        match objects.claims.get(&key) {
            None if ephemeral => Err(PodReason::EphemeralClaimMissing { claim }),
            None => Err(PodReason::ClaimMissing { claim }),
            Some(found) if found.status.phase == ClaimPhase::Lost => {
                Err(PodReason::ClaimLost { claim, volume: found.spec.volume_name.clone() })
            }
            Some(found) if found.metadata.is_deleting() => Err(PodReason::ClaimDeleting { claim }),
            Some(found) if ephemeral && found.metadata.controller().is_none_or(|by| by.uid != pod.metadata.uid) => {
                Err(PodReason::EphemeralClaimOfOther { claim: key, pod: pod.key() })
            }
            Some(found) => Ok(found),
        }
    });
    claims.collect()
}

/// Follows `FindMatchingVolume`.
fn suitable_volumes(claim: &PersistentVolumeClaim, objects: &Tables) -> Vec<Rc<PersistentVolume>> {
    let of_class = objects.volumes.iter().filter(|volume| volume.class_name() == claim.class_name());
    if let Some(reserved) = of_class.clone().find(|volume| volume.is_reserved_for(claim) && volume.can_hold(claim)) {
        return vec![reserved.clone()];
    }
    let mut free: Vec<_> = of_class.filter(|volume| volume.is_available_to(claim)).cloned().collect();
    free.order_by_key(|volume| volume.size());
    free
}
