//! `.Capabilities`.

use skewlab_manifest::folder::join;
use skewlab_manifest::rendering::{Fault, Place, Release};

use super::chart::Chart;
use crate::template::{ListType, Value, Version, satisfies};

/// The version that Skewlab simulates.
const KUBERNETES: &str = "v1.34.0";

/// What `helm template` assumes: every version that its client knows, served or not, and no kinds.
const KNOWN_TO_HELM: &str = "v1 admissionregistration.k8s.io/v1 admissionregistration.k8s.io/v1alpha1 \
    admissionregistration.k8s.io/v1beta1 internal.apiserver.k8s.io/v1alpha1 apps/v1 apps/v1beta1 apps/v1beta2 \
    authentication.k8s.io/v1 authentication.k8s.io/v1alpha1 authentication.k8s.io/v1beta1 authorization.k8s.io/v1 \
    authorization.k8s.io/v1beta1 autoscaling/v1 autoscaling/v2 batch/v1 batch/v1beta1 certificates.k8s.io/v1 \
    certificates.k8s.io/v1beta1 certificates.k8s.io/v1alpha1 coordination.k8s.io/v1alpha2 coordination.k8s.io/v1beta1 \
    coordination.k8s.io/v1 discovery.k8s.io/v1 discovery.k8s.io/v1beta1 events.k8s.io/v1 events.k8s.io/v1beta1 \
    extensions/v1beta1 flowcontrol.apiserver.k8s.io/v1 flowcontrol.apiserver.k8s.io/v1beta1 \
    flowcontrol.apiserver.k8s.io/v1beta2 flowcontrol.apiserver.k8s.io/v1beta3 networking.k8s.io/v1 \
    networking.k8s.io/v1beta1 node.k8s.io/v1 node.k8s.io/v1alpha1 node.k8s.io/v1beta1 policy/v1 policy/v1beta1 \
    rbac.authorization.k8s.io/v1 rbac.authorization.k8s.io/v1beta1 rbac.authorization.k8s.io/v1alpha1 \
    resource.k8s.io/v1 resource.k8s.io/v1beta2 resource.k8s.io/v1beta1 resource.k8s.io/v1alpha3 \
    scheduling.k8s.io/v1alpha2 scheduling.k8s.io/v1beta1 scheduling.k8s.io/v1 storage.k8s.io/v1beta1 storage.k8s.io/v1 \
    storage.k8s.io/v1alpha1 storagemigration.k8s.io/v1beta1 apiextensions.k8s.io/v1beta1 apiextensions.k8s.io/v1";

/// What a cluster serves by default.
const SERVED: [(&str, &str); 22] = [
    (
        "v1",
        "Binding ComponentStatus ConfigMap Endpoints Event Eviction LimitRange Namespace Node PersistentVolume \
         PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount",
    ),
    (
        "admissionregistration.k8s.io/v1",
        "MutatingWebhookConfiguration ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding \
         ValidatingWebhookConfiguration",
    ),
    ("apiextensions.k8s.io/v1", "CustomResourceDefinition"),
    ("apiregistration.k8s.io/v1", "APIService"),
    ("apps/v1", "ControllerRevision DaemonSet Deployment ReplicaSet Scale StatefulSet"),
    ("authentication.k8s.io/v1", "SelfSubjectReview TokenReview"),
    (
        "authorization.k8s.io/v1",
        "LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview",
    ),
    ("autoscaling/v1", "HorizontalPodAutoscaler"),
    ("autoscaling/v2", "HorizontalPodAutoscaler"),
    ("batch/v1", "CronJob Job"),
    ("certificates.k8s.io/v1", "CertificateSigningRequest"),
    ("coordination.k8s.io/v1", "Lease"),
    ("discovery.k8s.io/v1", "EndpointSlice"),
    ("events.k8s.io/v1", "Event"),
    ("flowcontrol.apiserver.k8s.io/v1", "FlowSchema PriorityLevelConfiguration"),
    ("networking.k8s.io/v1", "IPAddress Ingress IngressClass NetworkPolicy ServiceCIDR"),
    ("node.k8s.io/v1", "RuntimeClass"),
    ("policy/v1", "PodDisruptionBudget"),
    ("rbac.authorization.k8s.io/v1", "ClusterRole ClusterRoleBinding Role RoleBinding"),
    ("resource.k8s.io/v1", "DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice"),
    ("scheduling.k8s.io/v1", "PriorityClass"),
    ("storage.k8s.io/v1", "CSIDriver CSINode CSIStorageCapacity StorageClass VolumeAttachment VolumeAttributesClass"),
];

/// # Errors
/// The chart does not take this version of Kubernetes.
pub(super) fn of(release: &Release, added: impl Iterator<Item = String>, chart: &Chart) -> Result<Value, Fault> {
    let mut versions = Vec::new();
    if release.in_cluster {
        for (version, kinds) in SERVED {
            versions.push(version.into());
            versions.extend(kinds.split(' ').map(|kind| format!("{version}/{kind}").into()));
        }
    } else {
        versions.extend(KNOWN_TO_HELM.split(' ').map(Value::from));
    }
    versions.extend(added.map(Value::from));

    let helm = [("Version", "v4.2.0"), ("GitCommit", ""), ("GitTreeState", "clean"), ("GoVersion", "go1.26.3")];
    let fields = vec![
        ("KubeVersion", kube_version(release.kube_version.as_deref().unwrap_or(KUBERNETES), chart)?),
        ("APIVersions", Value::list(ListType::ApiVersions, versions)),
        ("HelmVersion", Value::structure("version.BuildInfo", helm.map(|(name, text)| (name, text.into())).into())),
    ];
    Ok(Value::structure("*common.Capabilities", fields))
}

fn kube_version(given: &str, chart: &Chart) -> Result<Value, Fault> {
    let whole = format!("v{}", given.strip_prefix('v').unwrap_or(given));
    let bare = whole.split(['-', '+']).next().unwrap_or_default();
    let version = Version::parse(bare).filter(|_| bare.contains('.'));
    let version = version.ok_or_else(|| Fault::new(format!("invalid kube version '{given}'")))?;
    let wanted = chart.metadata.text("kubeVersion");
    if !wanted.is_empty() && satisfies(&wanted, &version) != Some(true) {
        let message = format!("chart requires kubeVersion: {wanted} which is incompatible with Kubernetes {whole}");
        return Err(Fault::new(message).at(Place::field(join(&chart.content.path, "Chart.yaml"), 0, "kubeVersion")));
    }
    let fields = vec![
        ("Version", whole.as_str().into()),
        ("normalizedVersion", bare.into()),
        ("Major", version.0.major.to_string().into()),
        ("Minor", version.0.minor.to_string().into()),
    ];
    Ok(Value::structure("common.KubeVersion", fields))
}
