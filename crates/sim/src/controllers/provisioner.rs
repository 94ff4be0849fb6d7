//! Stands in for every external provisioner: makes a volume for a claim, and decides where it lies.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use skewlab_api::{
    ClaimRef, CsiSource, Key, Labels, Node, NodeSelector, NodeSelectorTerm, ObjectMeta, PersistentVolume,
    PersistentVolumeClaim, Quantity, Requirement, STORAGE, StorageClass, Str, Timestamp, VolumeNodeAffinity,
    VolumeSpec, format_str, is_zone_key, keys,
};
use skewlab_phrase::phrase;

use super::refused;
use crate::{
    aws::{ebs, labels},
    server,
    world::{Assumption, Memory, Source, Task, World},
};

const TIME_TO_MAKE_A_DISK: Duration = Duration::from_secs(1);

/// By the claim's uid: when its disk was ordered.
static ORDERED: Memory<BTreeMap<Str, Timestamp>> = Memory::new();

/// The claim controller wakes it for a claim that needs a volume made.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Provision(pub(super) Key);

impl Task for Provision {
    fn run(&self, world: &mut World) {
        sync(world, &self.0);
    }
}

/// From where a driver's volumes can be used.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    Zone,
    Node,
    Everywhere,
}

pub(crate) fn reach(driver: &str) -> Option<Reach> {
    Some(match driver {
        ebs::DRIVER
        | ebs::AUTO_MODE_DRIVER
        | "pd.csi.storage.gke.io"
        | "disk.csi.azure.com"
        | "cinder.csi.openstack.org"
        | "diskplugin.csi.alibabacloud.com"
        | "blockvolume.csi.oraclecloud.com"
        | "vpc.block.csi.ibm.io"
        | "csi.scaleway.com"
        | "com.tencent.cloud.csi.cbs" => Reach::Zone,
        "rancher.io/local-path"
        | "openebs.io/local"
        | "local.csi.openebs.io"
        | "zfs.csi.openebs.io"
        | "topolvm.io"
        | "hostpath.csi.k8s.io" => Reach::Node,
        _ if ebs::SHARED_STORAGE_DRIVERS.contains(&driver) => Reach::Everywhere,
        "filestore.csi.storage.gke.io"
        | "gcsfuse.csi.storage.gke.io"
        | "file.csi.azure.com"
        | "blob.csi.azure.com"
        | "kubernetes.io/azure-file"
        | "nfs.csi.k8s.io"
        | "smb.csi.k8s.io" => Reach::Everywhere,
        _ if driver.ends_with("cephfs.csi.ceph.com") || driver.ends_with("nfs-subdir-external-provisioner") => {
            Reach::Everywhere
        }
        _ => return None,
    })
}

/// Whether the driver is known to make disks that cannot leave their zone.
pub fn makes_zonal_disks(driver: &str) -> bool {
    reach(driver) == Some(Reach::Zone)
}

/// In how many zones a class keeps each of its block disks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replication {
    OneZone,
    /// A regional Persistent Disk, or a Hyperdisk with high availability.
    TwoZones,
    /// Azure's ZRS.
    EveryZone,
}

impl Replication {
    /// Both drivers read their parameters in any case.
    pub fn of(class: &StorageClass) -> Self {
        let has = |names: &[&str], ending: &str| {
            let mut parameters =
                class.parameters.iter().map(|(name, value)| (name.to_lowercase(), value.to_lowercase()));
            parameters.any(|(name, value)| names.contains(&name.as_str()) && value.ends_with(ending))
        };
        match class.driver() {
            "pd.csi.storage.gke.io"
                if has(&["replication-type"], "regional-pd") || has(&["type"], "-high-availability") =>
            {
                Self::TwoZones
            }
            "disk.csi.azure.com" if has(&["skuname", "storageaccounttype"], "_zrs") => Self::EveryZone,
            _ => Self::OneZone,
        }
    }
}

fn sync(world: &mut World, key: &Key) {
    let is_wanted = |claim: &&std::rc::Rc<PersistentVolumeClaim>| {
        claim.spec.volume_name.is_empty()
            && !claim.metadata.is_deleting()
            && !world.store.volumes_naming(key).any(|each| each.is_reserved_for(claim))
    };
    let Some(claim) = world.store.claims.get(key).filter(is_wanted).cloned() else { return };
    let Some(class) = world.store.class_of(&claim).cloned() else { return };
    let ordered = *world.memory[&ORDERED].entry(claim.metadata.uid.clone()).or_insert(world.now);
    if !world.has_waited(Provision(key.clone()), ordered + TIME_TO_MAKE_A_DISK) {
        return;
    }
    world.memory[&ORDERED].remove(&claim.metadata.uid);
    let selected = claim.metadata.annotations.get(keys::SELECTED_NODE);
    let node = selected.and_then(|name| world.store.nodes.named(name)).cloned();
    if node.is_none() && world.store.binds_late(&claim) {
        // The scheduler has to choose again.
        return world.edit(&*claim, |claim| claim.metadata.annotations.remove(keys::SELECTED_NODE));
    }
    let source = Source(class.driver());
    match check_access(world, &claim, &class).and_then(|()| locate(world, &claim, &class, node.as_deref())) {
        Ok(nodes) => {
            let volume = new_volume(&claim, &class, nodes);
            let message = format!("Successfully provisioned volume {}", volume.metadata.name);
            if server::admit(world, volume).is_ok() {
                source.note(world, &*claim, "ProvisioningSucceeded", message);
            }
        }
        Err(why) => {
            let message = format!("failed to provision volume with StorageClass {:?}: {why}", class.metadata.name);
            source.warn(world, &*claim, "ProvisioningFailed", message);
            refused::retry_later(world, &*claim, Provision(key.clone()));
        }
    }
}

/// The starter cluster's class stands for the user's default one, which may well be a file system.
fn check_access(world: &mut World, claim: &PersistentVolumeClaim, class: &StorageClass) -> Result<(), &'static str> {
    match ebs::refusal(claim, class) {
        Some(_) if class.metadata.name == "skewlab-default" => world.assume(phrase!("assumed-shared-ebs-disk")),
        Some(refusal) => return Err(refusal),
        None => {}
    }
    Ok(())
}

/// The size of the disk that a claim gets.
pub(super) fn size_for(claim: &PersistentVolumeClaim, class: &StorageClass) -> Quantity {
    if class.driver() == ebs::DRIVER { ebs::size_for(claim.size()) } else { claim.size() }
}

/// The nodes that will reach the new volume; `None` for all.
fn locate(
    world: &mut World,
    claim: &PersistentVolumeClaim,
    class: &StorageClass,
    selected: Option<&Node>,
) -> Result<Option<NodeSelector>, &'static str> {
    match reach(class.driver()) {
        Some(Reach::Everywhere) => Ok(None),
        Some(Reach::Zone) if Replication::of(class) == Replication::EveryZone => {
            world.assume(phrase!("assumed-zone-redundant-disk", class = &class.metadata.name));
            Ok(None)
        }
        Some(Reach::Node) => {
            let node = selected.ok_or("configuration error, no node was specified")?;
            let host = node.metadata.labels.get(keys::HOSTNAME).unwrap_or(&node.metadata.name);
            Ok(Some(NodeSelector::requiring(Requirement::one_of(keys::HOSTNAME, [host.clone()]))))
        }
        Some(Reach::Zone) => {
            if world.store.csi_nodes.is_empty() {
                world.assume(Assumption::NoDiskLimit);
            }
            let zone = match selected {
                Some(node) => node.zone().cloned(),
                None => zone_by_name(&claim.metadata.name, candidate_zones(world, class)),
            };
            if zone.is_none() && world.store.nodes.is_empty() {
                return Err("error generating accessibility requirements: no available topology found");
            } else if zone.is_none() {
                world.assume(Assumption::DiskWithoutZone(class.metadata.name.clone()));
            }
            match (zone, Replication::of(class)) {
                (Some(zone), Replication::TwoZones) => in_two_zones(world, class, zone).map(Some),
                (zone, _) => Ok(zone.map(|zone| in_zone(world, zone))),
            }
        }
        None => {
            world.assume(Assumption::UnknownProvisioner(class.provisioner.clone()));
            let term = |allowed: &skewlab_api::TopologyTerm| NodeSelectorTerm {
                match_expressions: allowed
                    .match_label_expressions
                    .iter()
                    .map(|each| Requirement::one_of(each.key.clone(), each.values.clone()))
                    .collect(),
                match_fields: Vec::new(),
            };
            let node_selector_terms: Vec<_> = class.allowed_topologies.iter().map(term).collect();
            Ok((!node_selector_terms.is_empty()).then_some(NodeSelector { node_selector_terms }))
        }
    }
}

/// By the standard zone label, unless the nodes know their zones only by an older one.
pub(crate) fn in_zone(world: &World, zone: Str) -> NodeSelector {
    in_zones(world, vec![zone])
}

fn in_zones(world: &World, zones: Vec<Str>) -> NodeSelector {
    let in_use = |key: &&str| world.store.nodes.iter().any(|node| node.metadata.labels.contains_key(key));
    let key = labels::ZONES.into_iter().find(in_use).unwrap_or(keys::ZONE);
    NodeSelector::requiring(Requirement::one_of(key, zones))
}

/// The provisioner offers the zones in order, going round from the first choice, and the driver takes two.
fn in_two_zones(world: &mut World, class: &StorageClass, first: Str) -> Result<NodeSelector, &'static str> {
    let zones = candidate_zones(world, class);
    let second = zones.iter().find(|zone| **zone > first).or(zones.iter().find(|zone| **zone != first));
    let second =
        second.ok_or("failed to pick zones from topology: need 2 zones from topology, only got 1 unique zones")?;
    world.assume(phrase!("assumed-regional-disk", class = &class.metadata.name));
    Ok(in_zones(world, vec![first, second.clone()]))
}

/// The zones that the class allows, with or without nodes; failing that, every zone with a node, however tainted.
fn candidate_zones(world: &World, class: &StorageClass) -> BTreeSet<Str> {
    let allowed = class.allowed_topologies.iter().flat_map(|term| &term.match_label_expressions);
    let mut zones: BTreeSet<_> =
        allowed.filter(|each| is_zone_key(&each.key)).flat_map(|each| each.values.clone()).collect();
    let in_tree = ["zone", "zones"].into_iter().filter_map(|parameter| class.parameters.get(parameter));
    zones.extend(in_tree.flat_map(|list| list.split(',')).map(|zone| zone.trim().into()));
    if zones.is_empty() {
        let nodes = world.store.nodes.iter().filter(|node| class.allows_topology(&node.metadata.labels));
        zones.extend(nodes.filter_map(|node| node.zone().cloned()));
    }
    zones
}

/// Immediate binding is not random: a hash of the claim's name picks the zone, and an ordinal at its end counts on
/// from there, so that a StatefulSet's disks go round the zones.
fn zone_by_name(claim: &str, zones: BTreeSet<Str>) -> Option<Str> {
    let (hashed, ordinal) =
        match claim.rsplit_once('-').and_then(|(rest, digits)| Some((rest, digits.parse::<u32>().ok()?))) {
            Some((rest, ordinal)) => (rest.rsplit('-').next().unwrap_or(rest), ordinal),
            None => (claim, 0),
        };
    let fnv1 = hashed.bytes().fold(0x811c_9dc5_u32, |hash, byte| hash.wrapping_mul(0x0100_0193) ^ u32::from(byte));
    let index = fnv1.wrapping_add(ordinal).checked_rem(zones.len() as u32)?;
    zones.into_iter().nth(index as usize)
}

/// The reclaim policy is copied from the class here, once.
pub(crate) fn new_volume(
    claim: &PersistentVolumeClaim,
    class: &StorageClass,
    nodes: Option<NodeSelector>,
) -> PersistentVolume {
    let uid = &claim.metadata.uid;
    let volume_handle = ebs::new_id(uid);
    let metadata = ObjectMeta {
        name: format_str!("pvc-{uid}"),
        annotations: Labels::default().with(keys::PROVISIONED_BY, class.driver()),
        ..ObjectMeta::default()
    };
    let mut capacity = claim.spec.resources.requests.clone();
    capacity.insert(STORAGE.into(), size_for(claim, class));
    let spec = VolumeSpec {
        access_modes: claim.spec.access_modes.clone(),
        capacity,
        storage_class_name: claim.class_name().into(),
        volume_mode: claim.spec.volume_mode,
        volume_attributes_class_name: claim.spec.volume_attributes_class_name.clone(),
        reclaim_policy: class.reclaim_policy,
        claim_ref: Some(ClaimRef::to(claim)),
        node_affinity: nodes.map(|nodes| VolumeNodeAffinity { required: Some(nodes) }),
        csi: Some(CsiSource { driver: class.driver().into(), volume_handle, ..CsiSource::default() }),
        ..VolumeSpec::default()
    };
    PersistentVolume { metadata, spec, ..PersistentVolume::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stateful_sets_claims_go_round_the_zones_from_where_its_name_hashes() {
        let zone = |claim| zone_by_name(claim, ["a", "b", "c"].map(Str::from).into()).unwrap();
        assert_eq!(["data-db-0", "data-db-1", "data-db-2", "logs-db-0"].map(zone), ["b", "c", "a", "b"]);
        // `web` hashes to 1181096325, a multiple of three.
        assert_eq!(zone("web"), "a");
    }
}
