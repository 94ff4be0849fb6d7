//! Claims, volumes, classes and what CSI drivers report.

use serde_json::Value;

use crate::{
    Key, LabelSelector, Labels, NodeSelector, ObjectMeta, Quantity, ResourceList, Resources, Rest, STORAGE, Str,
    amount_of, keys, sorting::Sort,
};

wire_enums! {
    pub enum AccessMode { ReadWriteOnce, ReadOnlyMany, ReadWriteMany, ReadWriteOncePod, }
    pub enum VolumeMode { Filesystem, Block, }
    pub enum ReclaimPolicy { Retain, Delete, Recycle, }
    pub enum BindingMode { Immediate, WaitForFirstConsumer, }
    pub enum ClaimPhase { Pending, Bound, Lost, }
    pub enum VolumePhase { Pending, Available, Bound, Released, Failed, }
}

wire_structs! {
    pub struct PersistentVolumeClaim {
        pub metadata: ObjectMeta,
        pub spec: ClaimSpec,
        pub status: ClaimStatus,
    }

    pub struct ClaimTemplate {
        pub metadata: ObjectMeta,
        pub spec: ClaimSpec,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct ClaimSpec {
        pub access_modes: Vec<AccessMode>,
        pub resources: Resources,
        /// Unset asks for the default class; empty asks for no class.
        pub storage_class_name: Option<Str>,
        pub selector: Option<LabelSelector>,
        pub volume_mode: VolumeMode,
        pub volume_name: Str,
        pub volume_attributes_class_name: Option<Str>,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct ClaimStatus {
        pub phase: ClaimPhase,
        pub access_modes: Vec<AccessMode>,
        pub capacity: ResourceList,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct PersistentVolume {
        pub metadata: ObjectMeta,
        pub spec: VolumeSpec,
        pub status: VolumeStatus,
    }

    pub struct VolumeSpec {
        pub access_modes: Vec<AccessMode>,
        pub capacity: ResourceList,
        pub storage_class_name: Str,
        pub volume_mode: VolumeMode,
        pub volume_attributes_class_name: Option<Str>,
        #[serde(rename = "persistentVolumeReclaimPolicy")]
        pub reclaim_policy: ReclaimPolicy,
        pub claim_ref: Option<ClaimRef>,
        pub node_affinity: Option<VolumeNodeAffinity>,
        pub csi: Option<CsiSource>,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct ClaimRef {
        pub api_version: Str,
        pub kind: Str,
        pub namespace: Str,
        pub name: Str,
        pub uid: Str,
    }

    pub struct VolumeNodeAffinity {
        pub required: Option<NodeSelector>,
    }

    pub struct CsiSource {
        pub driver: Str,
        pub volume_handle: Str,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct VolumeStatus {
        pub phase: VolumePhase,
        pub message: Str,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct StorageClass {
        pub metadata: ObjectMeta,
        pub provisioner: Str,
        pub parameters: Labels,
        pub reclaim_policy: ReclaimPolicy,
        pub volume_binding_mode: BindingMode,
        pub allowed_topologies: Vec<TopologyTerm>,
        pub allow_volume_expansion: Option<bool>,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct TopologyTerm {
        pub match_label_expressions: Vec<TopologyRequirement>,
    }

    pub struct TopologyRequirement {
        pub key: Str,
        pub values: Vec<Str>,
    }

    pub struct CsiNode {
        pub metadata: ObjectMeta,
        pub spec: CsiNodeSpec,
    }

    pub struct CsiNodeSpec {
        pub drivers: Vec<CsiNodeDriver>,
    }

    pub struct CsiNodeDriver {
        pub name: Str,
        pub allocatable: Option<VolumeSlots>,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct VolumeSlots {
        pub count: Option<i32>,
    }

    pub struct CsiDriver {
        pub metadata: ObjectMeta,
        pub spec: CsiDriverSpec,
    }

    pub struct CsiDriverSpec {
        pub storage_capacity: Option<bool>,
        #[serde(flatten)]
        pub rest: Rest,
    }

    pub struct CsiStorageCapacity {
        pub metadata: ObjectMeta,
        pub storage_class_name: Str,
        pub node_topology: Option<LabelSelector>,
        pub capacity: Option<Quantity>,
        pub maximum_volume_size: Option<Quantity>,
    }
}

/// A volume plugin that was built into Kubernetes and is now served by a CSI driver.
pub struct MigratedPlugin {
    pub provisioner: &'static str,
    pub driver: &'static str,
    /// The volume's source field, and the field in that which names the disk.
    pub source: &'static str,
    pub id_field: &'static str,
}

pub const MIGRATED_PLUGINS: [MigratedPlugin; 5] = {
    const fn plugin([provisioner, driver, source, id_field]: [&'static str; 4]) -> MigratedPlugin {
        MigratedPlugin { provisioner, driver, source, id_field }
    }
    [
        plugin(["kubernetes.io/aws-ebs", keys::EBS_DRIVER, "awsElasticBlockStore", "volumeID"]),
        plugin(["kubernetes.io/gce-pd", "pd.csi.storage.gke.io", "gcePersistentDisk", "pdName"]),
        plugin(["kubernetes.io/azure-disk", "disk.csi.azure.com", "azureDisk", "diskURI"]),
        plugin(["kubernetes.io/cinder", "cinder.csi.openstack.org", "cinder", "volumeID"]),
        plugin(["kubernetes.io/portworx-volume", "pxd.portworx.com", "portworxVolume", "volumeID"]),
    ]
};

impl MigratedPlugin {
    /// The plugin and disk that a volume's source fields name.
    pub fn of(sources: &Rest) -> Option<(&'static Self, &str)> {
        MIGRATED_PLUGINS.iter().find_map(|plugin| {
            Some((plugin, sources.get(plugin.source)?.get(plugin.id_field).and_then(Value::as_str)?))
        })
    }
}

impl PersistentVolumeClaim {
    /// Empty if it has none.
    pub fn class_name(&self) -> &str {
        let annotated = self.metadata.annotations.value(keys::BETA_STORAGE_CLASS);
        annotated.or(self.spec.storage_class_name.as_deref()).unwrap_or("")
    }

    /// Whether it leaves the choice of class to the cluster.
    pub fn wants_default_class(&self) -> bool {
        self.spec.storage_class_name.is_none() && !self.metadata.annotations.contains_key(keys::BETA_STORAGE_CLASS)
    }

    pub fn size(&self) -> Quantity {
        amount_of(&self.spec.resources.requests, STORAGE)
    }

    pub fn is_fully_bound(&self) -> bool {
        !self.spec.volume_name.is_empty() && self.metadata.annotations.contains_key(keys::BIND_COMPLETED)
    }
}

impl ClaimRef {
    pub fn to(claim: &PersistentVolumeClaim) -> Self {
        let ObjectMeta { namespace, name, uid, .. } = claim.metadata.clone();
        Self { api_version: "v1".into(), kind: "PersistentVolumeClaim".into(), namespace, name, uid }
    }

    pub fn key(&self) -> Key {
        Key::new(self.namespace.clone(), self.name.clone())
    }
}

impl PersistentVolume {
    /// Empty if it has none.
    pub fn class_name(&self) -> &str {
        self.metadata.annotations.value(keys::BETA_STORAGE_CLASS).unwrap_or(&self.spec.storage_class_name)
    }

    pub fn size(&self) -> Quantity {
        amount_of(&self.spec.capacity, STORAGE)
    }

    pub fn required_nodes(&self) -> Option<&NodeSelector> {
        self.spec.node_affinity.as_ref()?.required.as_ref()
    }

    /// Whether its node affinity allows a node with these labels.
    pub fn is_reachable_from(&self, labels: &Labels) -> bool {
        self.required_nodes().is_none_or(|required| required.matches("", labels))
    }

    /// Whether `claimRef` names this claim, and not an earlier one of the same name.
    pub fn is_reserved_for(&self, claim: &PersistentVolumeClaim) -> bool {
        self.spec.claim_ref.as_ref().is_some_and(|to| {
            (&to.namespace, &to.name) == (&claim.metadata.namespace, &claim.metadata.name)
                && (to.uid.is_empty() || to.uid == claim.metadata.uid)
        })
    }

    /// Whether it is large enough and of the right type for the claim, and not being deleted.
    pub fn can_hold(&self, claim: &PersistentVolumeClaim) -> bool {
        let attributes = |name: &Option<Str>| name.clone().unwrap_or_default();
        self.size() >= claim.size()
            && self.spec.volume_mode == claim.spec.volume_mode
            && attributes(&self.spec.volume_attributes_class_name)
                == attributes(&claim.spec.volume_attributes_class_name)
            && !self.metadata.is_deleting()
    }

    pub fn has_access_modes_of(&self, claim: &PersistentVolumeClaim) -> bool {
        claim.spec.access_modes.iter().all(|mode| self.spec.access_modes.contains(mode))
    }

    /// Whether it is free, and all that the claim asks for.
    pub fn is_available_to(&self, claim: &PersistentVolumeClaim) -> bool {
        self.spec.claim_ref.is_none()
            && self.status.phase == VolumePhase::Available
            && self.class_name() == claim.class_name()
            && self.can_hold(claim)
            && self.has_access_modes_of(claim)
            && claim.spec.selector.as_ref().is_none_or(|selector| selector.matches(&self.metadata.labels))
    }

    /// The CSI driver that serves it, and that driver's name for the disk.
    pub fn disk(&self) -> Option<(&str, &str)> {
        match &self.spec.csi {
            Some(csi) => Some((&csi.driver, &csi.volume_handle)),
            None => MigratedPlugin::of(&self.spec.rest).map(|(plugin, id)| (plugin.driver, id)),
        }
    }

    /// The zones that its node affinity or its labels name; none if it is not tied to a zone.
    pub fn zones(&self) -> Vec<&str> {
        let terms = self.required_nodes().into_iter().flat_map(|required| &required.node_selector_terms);
        let by_affinity = terms
            .flat_map(|term| &term.match_expressions)
            .filter(|each| each.operator == crate::Operator::In && is_zone_key(&each.key))
            .flat_map(|each| each.values.iter().map(Str::as_str));
        let by_label = self.metadata.labels.iter().filter(|(key, _)| is_zone_key(key));
        let mut zones: Vec<_> = by_affinity.chain(by_label.flat_map(|(_, zones)| zones.split("__"))).collect();
        zones.order();
        zones.dedup();
        zones
    }
}

/// Kubernetes' zone labels, and those of the storage drivers, all end alike.
pub fn is_zone_key(key: &str) -> bool {
    key.ends_with("/zone")
}

impl StorageClass {
    pub fn is_default(&self) -> bool {
        let marks = [keys::DEFAULT_CLASS, keys::BETA_DEFAULT_CLASS];
        marks.into_iter().any(|key| self.metadata.annotations.value(key) == Some("true"))
    }

    pub fn can_provision(&self) -> bool {
        !self.provisioner.is_empty() && self.provisioner != keys::NO_PROVISIONER
    }

    /// The provisioner, or the CSI driver that took over from it.
    pub fn driver(&self) -> &str {
        let migrated = MIGRATED_PLUGINS.iter().find(|plugin| plugin.provisioner == self.provisioner);
        migrated.map_or(&self.provisioner, |plugin| plugin.driver)
    }

    pub fn allows_topology(&self, labels: &Labels) -> bool {
        let allows =
            |each: &TopologyRequirement| labels.get(&each.key).is_some_and(|value| each.values.contains(value));
        let mut terms = self.allowed_topologies.iter().map(|term| &term.match_label_expressions);
        self.allowed_topologies.is_empty() || terms.any(|term| !term.is_empty() && term.iter().all(allows))
    }
}
