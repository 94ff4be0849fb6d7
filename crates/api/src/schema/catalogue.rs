//! Every kind that Kubernetes 1.34 has built in, modelled or not.

use crate::spelling::closest;

/// A built-in kind at a version that 1.34 serves.
#[derive(Debug, PartialEq, Eq)]
pub struct BuiltIn {
    pub api_version: &'static str,
    pub kind: &'static str,
    pub namespaced: bool,
}

/// What an `apiVersion` and a `kind` name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A kind that affects placement.
    Modelled(&'static BuiltIn),
    /// A built-in kind that does not affect placement.
    PassedOver(&'static BuiltIn),
    /// A built-in kind under a removed or mistaken `apiVersion`. Holds the right one.
    Unserved(&'static BuiltIn),
    /// A built-in kind in the wrong case, or misspelt. Holds the right one.
    Miscased(&'static BuiltIn),
    /// A kind that one of Kubernetes' own groups does not have.
    UnknownKind,
    /// A kind of some other group.
    Custom,
}

/// Says what an object's `apiVersion` and `kind` name.
pub fn classify(api_version: &str, kind: &str) -> Class {
    if let Some(found) = served(api_version, kind) {
        return if super::root(kind).is_some() { Class::Modelled(found) } else { Class::PassedOver(found) };
    }
    // A custom resource's group must hold a dot, so `app/v1` is a slip and not somebody's extension.
    let group = api_version.split_once('/').map_or(api_version, |(group, _)| group);
    let is_ours = |each: &BuiltIn| each.api_version.split('/').next() == Some(group);
    if group.contains('.') && !BUILT_IN.iter().any(is_ours) {
        let misspelt = |each: &&BuiltIn| closest(api_version, [each.api_version]).is_some();
        return find(kind).filter(misspelt).map_or(Class::Custom, Class::Unserved);
    }
    if let Some(found) = find(kind) {
        return Class::Unserved(found);
    }
    closest(kind, BUILT_IN.iter().map(|each| each.kind)).and_then(find).map_or(Class::UnknownKind, Class::Miscased)
}

pub(super) fn served(api_version: &str, kind: &str) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().chain(EXTENSIONS).find(|each| each.kind == kind && each.api_version == api_version)
}

/// The built-in kind of this exact name, at its preferred version.
pub fn find(kind: &str) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().find(|each| each.kind == kind)
}

const SHORT_NAMES: &str = "ConfigMap=cm ComponentStatus=cs Endpoints=ep Event=ev LimitRange=limits Namespace=ns \
    Node=no PersistentVolumeClaim=pvc PersistentVolume=pv Pod=po ReplicationController=rc ResourceQuota=quota \
    ServiceAccount=sa Service=svc CustomResourceDefinition=crd,crds DaemonSet=ds Deployment=deploy ReplicaSet=rs \
    StatefulSet=sts HorizontalPodAutoscaler=hpa CronJob=cj CertificateSigningRequest=csr Ingress=ing \
    NetworkPolicy=netpol PodDisruptionBudget=pdb PriorityClass=pc StorageClass=sc VolumeAttributesClass=vac \
    Rollout=ro ScaledObject=so EC2NodeClass=ec2nc,ec2ncs";

/// What kubectl takes for a kind beside its singular and plural, with commas between.
pub fn short_names(kind: &str) -> &'static str {
    let mut entries = SHORT_NAMES.split(' ').filter_map(|entry| entry.split_once('='));
    entries.find(|(name, _)| *name == kind).map_or("", |(_, names)| names)
}

pub fn plural(kind: &str) -> String {
    let singular = kind.to_lowercase();
    match singular.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if singular == "endpoints" => singular,
        _ if singular.ends_with('s') => singular + "es",
        _ => singular + "s",
    }
}

const fn namespaced(api_version: &'static str, kind: &'static str) -> BuiltIn {
    BuiltIn { api_version, kind, namespaced: true }
}

const fn global(api_version: &'static str, kind: &'static str) -> BuiltIn {
    BuiltIn { api_version, kind, namespaced: false }
}

/// The custom resources that are modelled.
pub static EXTENSIONS: &[BuiltIn] = &[
    namespaced("argoproj.io/v1alpha1", "Rollout"),
    namespaced("keda.sh/v1alpha1", "ScaledObject"),
    global("karpenter.sh/v1", "NodePool"),
    global("karpenter.sh/v1", "NodeClaim"),
    global("karpenter.k8s.aws/v1", "EC2NodeClass"),
    global("eks.amazonaws.com/v1", "NodeClass"),
];

pub fn is_extension(kind: &str) -> bool {
    EXTENSIONS.iter().any(|each| each.kind == kind)
}

/// The kinds that `kubectl api-resources` lists, the beta ones that a flag turns on, and the scheduler's own file.
pub static BUILT_IN: &[BuiltIn] = &[
    namespaced("v1", "Pod"),
    global("v1", "Node"),
    global("v1", "Namespace"),
    namespaced("v1", "Service"),
    namespaced("v1", "ReplicationController"),
    namespaced("v1", "PersistentVolumeClaim"),
    global("v1", "PersistentVolume"),
    namespaced("v1", "ResourceQuota"),
    namespaced("v1", "LimitRange"),
    namespaced("v1", "Binding"),
    global("v1", "ComponentStatus"),
    namespaced("v1", "ConfigMap"),
    namespaced("v1", "Endpoints"),
    namespaced("v1", "Event"),
    namespaced("v1", "PodTemplate"),
    namespaced("v1", "Secret"),
    namespaced("v1", "ServiceAccount"),
    namespaced("apps/v1", "Deployment"),
    namespaced("apps/v1", "ReplicaSet"),
    namespaced("apps/v1", "StatefulSet"),
    namespaced("apps/v1", "DaemonSet"),
    namespaced("apps/v1", "ControllerRevision"),
    namespaced("batch/v1", "Job"),
    namespaced("batch/v1", "CronJob"),
    global("storage.k8s.io/v1", "StorageClass"),
    global("storage.k8s.io/v1", "CSINode"),
    global("storage.k8s.io/v1", "CSIDriver"),
    namespaced("storage.k8s.io/v1", "CSIStorageCapacity"),
    global("storage.k8s.io/v1", "VolumeAttachment"),
    global("storage.k8s.io/v1", "VolumeAttributesClass"),
    global("scheduling.k8s.io/v1", "PriorityClass"),
    global("node.k8s.io/v1", "RuntimeClass"),
    namespaced("policy/v1", "PodDisruptionBudget"),
    namespaced("policy/v1", "Eviction"),
    global("kubescheduler.config.k8s.io/v1", "KubeSchedulerConfiguration"),
    global("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration"),
    global("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy"),
    global("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicyBinding"),
    global("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration"),
    global("admissionregistration.k8s.io/v1beta1", "MutatingAdmissionPolicy"),
    global("admissionregistration.k8s.io/v1beta1", "MutatingAdmissionPolicyBinding"),
    global("apiextensions.k8s.io/v1", "CustomResourceDefinition"),
    global("apiregistration.k8s.io/v1", "APIService"),
    global("authentication.k8s.io/v1", "SelfSubjectReview"),
    global("authentication.k8s.io/v1", "TokenReview"),
    namespaced("authorization.k8s.io/v1", "LocalSubjectAccessReview"),
    global("authorization.k8s.io/v1", "SelfSubjectAccessReview"),
    global("authorization.k8s.io/v1", "SelfSubjectRulesReview"),
    global("authorization.k8s.io/v1", "SubjectAccessReview"),
    namespaced("autoscaling/v2", "HorizontalPodAutoscaler"),
    namespaced("autoscaling/v1", "HorizontalPodAutoscaler"),
    global("certificates.k8s.io/v1", "CertificateSigningRequest"),
    global("certificates.k8s.io/v1beta1", "ClusterTrustBundle"),
    namespaced("coordination.k8s.io/v1", "Lease"),
    namespaced("discovery.k8s.io/v1", "EndpointSlice"),
    namespaced("events.k8s.io/v1", "Event"),
    global("flowcontrol.apiserver.k8s.io/v1", "FlowSchema"),
    global("flowcontrol.apiserver.k8s.io/v1", "PriorityLevelConfiguration"),
    namespaced("networking.k8s.io/v1", "Ingress"),
    global("networking.k8s.io/v1", "IngressClass"),
    global("networking.k8s.io/v1", "IPAddress"),
    namespaced("networking.k8s.io/v1", "NetworkPolicy"),
    global("networking.k8s.io/v1", "ServiceCIDR"),
    global("rbac.authorization.k8s.io/v1", "ClusterRole"),
    global("rbac.authorization.k8s.io/v1", "ClusterRoleBinding"),
    namespaced("rbac.authorization.k8s.io/v1", "Role"),
    namespaced("rbac.authorization.k8s.io/v1", "RoleBinding"),
    global("resource.k8s.io/v1", "DeviceClass"),
    namespaced("resource.k8s.io/v1", "ResourceClaim"),
    namespaced("resource.k8s.io/v1", "ResourceClaimTemplate"),
    global("resource.k8s.io/v1", "ResourceSlice"),
];
