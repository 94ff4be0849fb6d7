//! What both the renderer and the `helm` command have to know.

use serde_json::Value;
use skewlab_api::json::Json;

const INSTALL_ORDER: &str = "PriorityClass Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy \
    PodDisruptionBudget ServiceAccount Secret SecretList ConfigMap StorageClass PersistentVolume PersistentVolumeClaim \
    CustomResourceDefinition ClusterRole ClusterRoleList ClusterRoleBinding ClusterRoleBindingList Role RoleList \
    RoleBinding RoleBindingList Service DaemonSet Pod ReplicationController ReplicaSet Deployment \
    HorizontalPodAutoscaler StatefulSet Job CronJob IngressClass Ingress APIService MutatingWebhookConfiguration \
    ValidatingWebhookConfiguration";

/// Where a kind comes when Helm installs. Those that it does not know come last.
pub fn install_rank(kind: &str) -> usize {
    INSTALL_ORDER.split(' ').position(|known| known == kind).unwrap_or(usize::MAX)
}

/// What a CustomResourceDefinition adds to `.Capabilities.APIVersions`.
pub fn served_by(definition: &Value) -> Vec<String> {
    let (spec, mut served) = (&definition["spec"], Vec::new());
    for version in spec["versions"].items().iter().filter(|version| version["served"] != false) {
        let version = format!("{}/{}", spec["group"].text(), version["name"].text());
        served.extend([format!("{version}/{}", spec["names"]["kind"].text()), version]);
    }
    served
}
