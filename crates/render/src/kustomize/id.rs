//! How Kustomize tells objects apart.

use std::fmt;

use skewlab_api::Str;

use crate::tree::Node;

/// A group, a version and a kind. As a selector, a part that is empty stands for any.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gvk {
    pub group: Str,
    pub version: Str,
    pub kind: Str,
}

impl Gvk {
    pub fn new(api_version: &str, kind: &str) -> Self {
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        Self { group: group.into(), version: version.into(), kind: kind.into() }
    }

    pub fn of_object(object: &Node) -> Self {
        Self::new(object.text_at("apiVersion"), object.text_at("kind"))
    }

    /// From the fields `group`, `version` and `kind`.
    pub fn of_setting(setting: &Node) -> Self {
        let [group, version, kind] = ["group", "version", "kind"].map(|key| setting.text_at(key).into());
        Self { group, version, kind }
    }

    pub fn selects(&self, other: &Self) -> bool {
        let fits = |own: &Str, other: &Str| own.is_empty() || own == other;
        fits(&self.kind, &other.kind) && fits(&self.group, &other.group) && fits(&self.version, &other.version)
    }

    /// Kustomize knows this only of the kinds of Kubernetes 1.21.
    pub fn is_cluster_scoped(&self) -> bool {
        let kinds: &[&str] = match (self.group.as_str(), self.version.as_str()) {
            ("", "v1") => &["ComponentStatus", "Namespace", "Node", "PersistentVolume"],
            ("flowcontrol.apiserver.k8s.io", "v1beta1") => &["FlowSchema", "PriorityLevelConfiguration"],
            ("policy", "v1beta1") => &["PodSecurityPolicy"],
            (group, "v1" | "v1beta1") => match group.strip_suffix(".k8s.io").unwrap_or("") {
                "admissionregistration" => &["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"],
                "apiextensions" => &["CustomResourceDefinition"],
                "apiregistration" => &["APIService"],
                "certificates" => &["CertificateSigningRequest"],
                "networking" => &["IngressClass"],
                "node" => &["RuntimeClass"],
                "rbac.authorization" => &["ClusterRole", "ClusterRoleBinding"],
                "scheduling" => &["PriorityClass"],
                "storage" => &["CSIDriver", "CSINode", "StorageClass", "VolumeAttachment"],
                _ => &[],
            },
            _ => &[],
        };
        kinds.contains(&self.kind.as_str())
    }
}

pub(super) fn or<'t>(text: &'t str, absent: &'t str) -> &'t str {
    if text.is_empty() { absent } else { text }
}

impl fmt::Display for Gvk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", or(&self.kind, "[noKind]"), or(&self.version, "[noVer]"), or(&self.group, "[noGrp]"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id {
    pub name: Str,
    /// `None` for a kind that has none, and `default` where none is written.
    pub namespace: Option<Str>,
    pub gvk: Gvk,
}

impl Id {
    pub fn of(object: &Node) -> Self {
        let gvk = Gvk::of_object(object);
        let namespace = (!gvk.is_cluster_scoped()).then(|| or(object.text_at("metadata.namespace"), "default").into());
        Self { name: object.text_at("metadata.name").into(), namespace, gvk }
    }

    pub fn is_in(&self, namespace: &str) -> bool {
        self.namespace.as_deref() == Some(namespace)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let namespace = self.namespace.as_deref().filter(|namespace| *namespace != "default");
        write!(f, "{}/{}.{}", self.gvk, self.name, namespace.unwrap_or("[noNs]"))
    }
}
