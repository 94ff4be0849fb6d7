//! Cluster Autoscaler, from a scenario's text to the nodes that come and go.

mod beliefs;
mod growing;
mod log;
mod recorded;
mod shrinking;
mod switching;

use std::time::Duration;

use skewlab_api::Key;
use skewlab_commands::Run;
use skewlab_sim::{
    Cluster,
    autoscaler::{Keep, Prospect, Standing},
    cloud::{GROUP_LABEL, Remover},
};

const CA: &str = "cluster-autoscaler.kubernetes.io";
const NONE: [&str; 0] = [];

/// A scenario in the making. Its groups' nodes have 4 CPUs and 16Gi.
#[derive(Clone)]
struct Setup(String);

impl Setup {
    fn with_flags(flags: &str) -> Self {
        let args: Vec<_> = flags.split_whitespace().collect();
        Self(String::new()).with(&format!(
            "{{apiVersion: skewlab/v1, kind: ClusterAutoscaler, metadata: {{name: default}}, spec: {{args: {args:?}}}}}"
        ))
    }

    /// A group `workers` of these nodes, and a roomy node in no group for their pods to move to.
    fn workers(flags: &str, nodes: &[&str]) -> Self {
        let setup = Self::with_flags(flags).group("workers", 0, 10, "").with(
            "{apiVersion: v1, kind: Node, metadata: {name: base}, status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110}}}",
        );
        nodes.iter().fold(setup, |setup, name| setup.node(name, "workers", "a"))
    }

    fn with(self, document: &str) -> Self {
        Self(format!("{}---\n{document}\n", self.0))
    }

    /// `more` holds further fields of its spec.
    fn group(self, name: &str, min: u32, max: u32, more: &str) -> Self {
        let zones = if more.contains("zones") { "" } else { "zones: [us-east-1a]," };
        let is_sized = more.contains("allocatable") || more.contains("instanceType");
        let size = if is_sized { "" } else { "allocatable: {cpu: 4, memory: 16Gi, pods: 110}," };
        self.with(&format!(
            "{{apiVersion: skewlab/v1, kind: NodeGroup, metadata: {{name: {name}}}, \
              spec: {{minSize: {min}, maxSize: {max}, {zones} {size} {more}}}}}"
        ))
    }

    fn node(self, name: &str, group: &str, zone: &str) -> Self {
        self.with(&format!(
            "{{apiVersion: v1, kind: Node, metadata: {{name: {name}, labels: {{{GROUP_LABEL}: {group}, \
              kubernetes.io/hostname: {name}, topology.kubernetes.io/zone: us-east-1{zone}}}}}, \
              status: {{allocatable: {{cpu: 4, memory: 16Gi, pods: 110}}}}}}"
        ))
    }

    /// A pod of a ReplicaSet, on a node. `metadata` and `spec` hold further fields.
    fn pod(self, name: &str, node: &str, cpu: &str, metadata: &str, spec: &str) -> Self {
        let app = name.split('-').next().unwrap();
        self.with(&format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: {name}, labels: {{app: {app}}}, ownerReferences: \
              [{{apiVersion: apps/v1, kind: ReplicaSet, name: {app}, uid: {app}, controller: true}}], {metadata}}}, \
              spec: {{nodeName: {node}, {}, {spec}}}}}",
            containers(cpu)
        ))
    }

    /// `size` is the workload's `replicas: N,`, if it has one.
    fn workload(self, kind: &str, name: &str, size: &str, cpu: &str, spec: &str) -> Self {
        self.with(&format!(
            "{{apiVersion: apps/v1, kind: {kind}, metadata: {{name: {name}}}, spec: {{{size} selector: {{matchLabels: \
              {{app: {name}}}}}, template: {{metadata: {{labels: {{app: {name}}}}}, spec: {{{}, {spec}}}}}}}}}",
            containers(cpu)
        ))
    }

    fn deployment(self, name: &str, replicas: u32, cpu: &str, spec: &str) -> Self {
        self.workload("Deployment", name, &format!("replicas: {replicas},"), cpu, spec)
    }

    fn budget(self, app: &str, rule: &str) -> Self {
        self.with(&format!(
            "{{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {{name: {app}}}, \
              spec: {{{rule}, selector: {{matchLabels: {{app: {app}}}}}}}}}"
        ))
    }

    #[track_caller]
    fn start_with_seed(&self, seed: u64) -> Lab {
        match Run::start(skewlab_manifest::read_text(&self.0), Some(seed)) {
            Ok(run) => Lab(run),
            Err(diagnostics) => panic!("{diagnostics:#?}\n{}", self.0),
        }
    }

    #[track_caller]
    fn start(&self) -> Lab {
        self.start_with_seed(1)
    }
}

fn containers(cpu: &str) -> String {
    format!("containers: [{{name: main, image: app, resources: {{requests: {{cpu: {cpu}, memory: 512Mi}}}}}}]")
}

fn annotation(name: &str, value: &str) -> String {
    format!("annotations: {{{CA}/{name}: '{value}'}}")
}

struct Lab(Run);

impl Lab {
    #[track_caller]
    fn run(&mut self, line: &str) -> &mut Self {
        self.0.play_command(line, &skewlab_commands::parse(line).unwrap()).unwrap();
        let output = &self.0.played().last().unwrap().output;
        assert!(!output.failed, "{line}\n{}", output.text);
        self
    }

    fn cluster(&self) -> &Cluster {
        self.0.cluster()
    }

    /// The nodes that the autoscaler has removed, by name.
    fn removed(&self) -> Vec<&str> {
        let removals = self.cluster().cloud().removals().iter().filter(|each| each.by == Remover::Autoscaler);
        let mut names: Vec<_> = removals.map(|each| each.node.as_str()).collect();
        names.sort_unstable();
        names
    }

    /// Whole seconds from the start to each removal, in order.
    fn removal_times(&self) -> Vec<u64> {
        let began = self.0.played()[0].began;
        self.cluster().cloud().removals().iter().map(|each| each.time.since(began).as_secs()).collect()
    }

    fn size(&self, group: &str) -> usize {
        self.cluster()
            .store()
            .nodes
            .iter()
            .filter(|node| node.metadata.labels.value(GROUP_LABEL) == Some(group))
            .count()
    }

    fn pending(&self) -> Vec<Key> {
        let pods = self.cluster().store().pods.iter();
        pods.filter(|pod| pod.node.is_none()).map(|pod| pod.metadata.key()).collect()
    }

    #[track_caller]
    fn standing(&self, node: &str) -> &Standing {
        let cluster = self.cluster();
        cluster.autoscaler().node(node, cluster.store().log().len(), cluster.now()).expect("it has seen the node")
    }

    #[track_caller]
    fn keep(&self, node: &str) -> &Keep {
        match self.standing(node) {
            Standing::Kept { why, .. } => why,
            other => panic!("{node} is {other:?}"),
        }
    }

    /// Of the first Pending pod.
    #[track_caller]
    fn prospect(&self) -> &Prospect {
        let cluster = self.cluster();
        cluster.autoscaler().pod(&self.pending()[0], cluster.store().log().len(), cluster.now()).unwrap()
    }

    fn events(&self, reason: &str) -> Vec<&str> {
        self.cluster().events().iter().filter(|each| each.reason == reason).map(|each| each.message.as_str()).collect()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.diagnostics().iter().map(ToString::to_string).collect()
    }

    fn elapsed(&self) -> Duration {
        self.cluster().now().since(self.0.played()[0].began)
    }
}
