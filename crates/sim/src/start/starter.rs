//! The cluster that a scenario gets when it brings none.

use skewlab_api::{Kind, Object};
use skewlab_manifest::{Manifests, Role, read_text};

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
"
    )
}

/// As YAML, so that the page can write it into the scenario.
pub(super) fn text(with_class: bool) -> String {
    let documents: Vec<_> = ['a', 'b', 'c'].map(node).into_iter().chain(with_class.then(|| CLASS.to_owned())).collect();
    documents.join("---\n")
}

/// Whether nothing in the scenario makes a node.
pub(crate) fn is_needed(manifests: &Manifests) -> bool {
    let has_node = |manifests: &Manifests| {
        let is_group = |kind| kind != "ClusterAutoscaler";
        manifests
            .documents
            .iter()
            .any(|each| Kind::of_json(&each.value) == Kind::Node || (each.role == Role::Cloud && is_group(each.kind())))
    };
    let mut files = manifests.scenario.iter().flat_map(|scenario| {
        let is_used = |path: &str| {
            let folder = path.split('/').next().unwrap_or(path);
            scenario
                .steps
                .iter()
                .any(|step| step.run.contains(folder) || step.run.split_whitespace().any(|word| word == "."))
        };
        scenario.files.iter().filter(move |(path, _)| is_used(path))
    });
    !has_node(manifests)
        && !crate::cloud::makes_nodes(manifests)
        && !crate::deploy::makes_nodes(manifests)
        && !files.any(|(_, text)| has_node(&read_text(text)))
}

/// A default class in the input is not given a rival.
pub(super) fn needs_class(objects: &[Object]) -> bool {
    !objects.iter().any(|object| {
        matches!(object, Object::StorageClass(class) if class.is_default() || class.metadata.name == "skewlab-default")
    })
}
