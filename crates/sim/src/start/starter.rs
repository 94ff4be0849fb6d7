//! The cluster that a scenario gets when it brings none.

use skewlab_api::{Kind, Object};
use skewlab_manifest::{Manifests, Role};

const CLASS: &str = "\
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: skewlab-default
  annotations: {storageclass.kubernetes.io/is-default-class: \"true\"}
provisioner: ebs.csi.aws.com
volumeBindingMode: WaitForFirstConsumer
";

fn node(letter: char) -> String {
    format!(
        "\
apiVersion: v1
kind: Node
metadata:
  name: node-{letter}
  labels:
    kubernetes.io/hostname: node-{letter}
    kubernetes.io/os: linux
    kubernetes.io/arch: amd64
    node.kubernetes.io/instance-type: m5.xlarge
    topology.kubernetes.io/region: us-east-1
    topology.kubernetes.io/zone: us-east-1{letter}
    topology.ebs.csi.aws.com/zone: us-east-1{letter}
status:
  allocatable: {{cpu: 3920m, memory: 14879336Ki, ephemeral-storage: 71Gi, pods: \"58\"}}
  nodeInfo: {{kubeletVersion: v1.34.3}}
"
    )
}

/// As YAML, so that the page can write it into the scenario.
pub(super) fn text(with_class: bool) -> String {
    let documents: Vec<_> = ['a', 'b', 'c'].map(node).into_iter().chain(with_class.then(|| CLASS.to_owned())).collect();
    documents.join("---\n")
}

/// Whether the documents hold a node, or something that makes nodes.
pub fn has_nodes(manifests: &Manifests) -> bool {
    let is_group = |kind| !matches!(kind, "ClusterAutoscaler" | "Prices");
    let mut documents = manifests.documents.iter();
    documents.any(|each| {
        matches!(Kind::of(each.api_version(), each.kind()), Kind::Node | Kind::NodePool | Kind::NodeClaim)
            || (each.role == Role::Cloud && is_group(each.kind()))
    })
}

/// A default class in the input is not given a rival.
pub(super) fn needs_class<'o>(mut objects: impl Iterator<Item = &'o Object>) -> bool {
    !objects.any(|object| {
        matches!(object, Object::StorageClass(class) if class.is_default() || class.metadata.name == "skewlab-default")
    })
}
