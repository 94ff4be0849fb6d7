//! NodeVolumeLimits: a node attaches no more disks than its CSINode says.

use std::collections::BTreeSet;

use skewlab_api::{Key, MigratedPlugin, Pod, Str, Tables, Volume};

use crate::{Objections, Reason, node_state::NodeState, snapshot::Snapshot};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum DiskName {
    Handle(Str),
    /// A disk that is yet to be made goes by its claim.
    Future(Key),
}

/// The driver that would attach the volume, and the disk.
///
/// Follows `CSILimits.getCSIDriverInfo`.
fn disk(pod: &Pod, volume: &Volume, objects: &Tables) -> Option<(Str, DiskName)> {
    let Some(key) = pod.claim_of(volume) else {
        let (plugin, id) = MigratedPlugin::of(&volume.rest)?;
        return Some((plugin.driver.into(), DiskName::Handle(id.into())));
    };
    let claim = objects.claims.get(&key)?;
    match objects.volume_of(claim) {
        Some(volume) => volume.disk().map(|(driver, handle)| (driver.into(), DiskName::Handle(handle.into()))),
        None => Some((objects.class_of(claim)?.driver().into(), DiskName::Future(key))),
    }
}

fn disks<'a>(pods: impl Iterator<Item = &'a Pod>, objects: &Tables) -> BTreeSet<(Str, DiskName)> {
    pods.flat_map(|pod| pod.spec.volumes.iter().filter_map(|volume| disk(pod, volume, objects))).collect()
}

#[derive(Clone, Debug, Default)]
pub(crate) struct VolumeLimits {
    wanted: BTreeSet<(Str, DiskName)>,
}

impl VolumeLimits {
    pub fn new(pod: &Pod, objects: &Tables) -> Self {
        Self { wanted: disks([pod].into_iter(), objects) }
    }

    /// If so, no node need be [checked](Self::check).
    #[inline]
    pub fn fit_anywhere(&self, snapshot: &Snapshot) -> bool {
        self.wanted.is_empty() || snapshot.has_room_for_disks(self.wanted.len())
    }

    /// Follows `CSILimits.Filter`.
    pub fn check(&self, node: &NodeState, objects: &Tables, objections: &mut impl Objections) {
        if self.wanted.is_empty() {
            return;
        }
        let Some(csi_node) = objects.csi_nodes.named(node.name()) else { return };
        let present = disks(node.residents.iter().map(|each| &*each.pod), objects);
        for driver in &csi_node.spec.drivers {
            let Some(limit) = driver.allocatable.as_ref().and_then(|slots| slots.count) else { continue };
            let limit = limit.max(0) as usize;
            let attached = present.iter().filter(|(name, _)| *name == driver.name).count();
            let added = self.wanted.difference(&present).filter(|(name, _)| *name == driver.name).count();
            if added > 0 && attached + added > limit {
                objections.add(|| Reason::TooManyVolumes { driver: driver.name.clone(), attached, added, limit });
            }
        }
    }
}
