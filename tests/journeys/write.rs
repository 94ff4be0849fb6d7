//! Writes manifests in a line each. A `spec` argument is further fields of the pod spec, in YAML's flow style.

pub const ZONE: &str = "topology.kubernetes.io/zone";
pub const HOST: &str = "kubernetes.io/hostname";

/// A node of 4 CPUs and 16 GiB, in the zone that the first letter of its name says: `a1` is in zone `a`.
pub fn node(name: &str) -> String {
    node_with(name, "", "")
}

pub fn node_with(name: &str, labels: &str, spec: &str) -> String {
    let zone = &name[..1];
    format!(
        "---\n{{apiVersion: v1, kind: Node, metadata: {{name: {name}, labels: {{{HOST}: {name}, {ZONE}: {zone}, {labels}}}}}, \
         spec: {{{spec}}}, status: {{allocatable: {{cpu: 4, memory: 16Gi, pods: 110}}}}}}\n"
    )
}

pub fn nodes(names: &str) -> String {
    names.split(' ').map(node).collect()
}

/// Requests 100m of CPU and 128Mi unless `spec` brings its own containers.
fn pod_spec(spec: &str) -> String {
    if spec.contains("containers:") {
        format!("{{{spec}}}")
    } else {
        format!("{{{}, {spec}}}", asking("cpu: 100m, memory: 128Mi"))
    }
}

pub fn asking(requests: &str) -> String {
    format!("containers: [{{name: main, image: nginx, resources: {{requests: {{{requests}}}}}}}]")
}

pub fn pod(name: &str, spec: &str) -> String {
    format!(
        "---\n{{apiVersion: v1, kind: Pod, metadata: {{name: {name}, labels: {{app: {name}}}}}, spec: {}}}\n",
        pod_spec(spec)
    )
}

/// `fields` belong to the workload's own spec.
pub fn workload(kind: &str, name: &str, fields: &str, spec: &str) -> String {
    format!(
        "---\n{{apiVersion: apps/v1, kind: {kind}, metadata: {{name: {name}}}, spec: {{selector: {{matchLabels: {{app: {name}}}}}, \
         template: {{metadata: {{labels: {{app: {name}}}}}, spec: {}}}, {fields}}}}}\n",
        pod_spec(spec)
    )
}

pub fn deployment(name: &str, replicas: u32, spec: &str) -> String {
    workload("Deployment", name, &format!("replicas: {replicas}"), spec)
}

/// Its pod has the label `app`.
pub fn job(name: &str, app: &str, spec: &str) -> String {
    format!(
        "---\n{{apiVersion: batch/v1, kind: Job, metadata: {{name: {name}}}, \
         spec: {{template: {{metadata: {{labels: {{app: {app}}}}}, spec: {}}}}}}}\n",
        pod_spec(&format!("restartPolicy: Never, {spec}"))
    )
}

/// `metadata` is that of its Jobs.
pub fn cron_job(metadata: &str, spec: &str) -> String {
    format!(
        "---\n{{apiVersion: batch/v1, kind: CronJob, metadata: {{name: report}}, spec: {{schedule: '@daily', \
         jobTemplate: {{metadata: {metadata}, spec: {{template: {{spec: {}}}}}}}}}}}\n",
        pod_spec(&format!("restartPolicy: Never, {spec}"))
    )
}

pub const CLAIM_SPEC: &str = "{accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}";

/// Each pod has a claim `data` of the default class.
pub fn stateful_set(name: &str, replicas: u32, spec: &str) -> String {
    let fields =
        format!("replicas: {replicas}, volumeClaimTemplates: [{{metadata: {{name: data}}, spec: {CLAIM_SPEC}}}]");
    workload("StatefulSet", name, &fields, spec)
}

pub fn claim(name: &str) -> String {
    format!("---\n{{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {{name: {name}}}, spec: {CLAIM_SPEC}}}\n")
}

pub fn mounting(claims: &[&str]) -> String {
    let volumes = claims.iter().map(|name| format!("{{name: {name}, persistentVolumeClaim: {{claimName: {name}}}}}"));
    format!("volumes: [{}]", Vec::from_iter(volumes).join(", "))
}

/// The default class, on EBS.
pub fn class(mode: &str) -> String {
    format!(
        "---\n{{apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: ebs.csi.aws.com, volumeBindingMode: {mode}, \
         metadata: {{name: gp3, annotations: {{storageclass.kubernetes.io/is-default-class: 'true'}}}}}}\n"
    )
}

pub fn budget(app: &str, fields: &str) -> String {
    format!(
        "---\n{{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {{name: {app}}}, \
         spec: {{selector: {{matchLabels: {{app: {app}}}}}, {fields}}}}}\n"
    )
}

pub fn quota(hard: &str) -> String {
    format!("---\n{{apiVersion: v1, kind: ResourceQuota, metadata: {{name: team}}, spec: {{hard: {{{hard}}}}}}}\n")
}

pub fn priority(name: &str, value: i32) -> String {
    format!(
        "---\n{{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {{name: {name}}}, value: {value}}}\n"
    )
}

pub fn rule(app: &str, key: &str, mode: &str, fields: &str) -> String {
    format!(
        "{{maxSkew: 1, topologyKey: {key}, whenUnsatisfiable: {mode}, labelSelector: {{matchLabels: {{app: {app}}}}}, {fields}}}"
    )
}

/// A hard spread with `maxSkew: 1`.
pub fn spread(app: &str, key: &str, fields: &str) -> String {
    format!("topologySpreadConstraints: [{}]", rule(app, key, "DoNotSchedule", fields))
}

/// `side` is `podAffinity` or `podAntiAffinity`.
pub fn required(side: &str, app: &str, key: &str) -> String {
    format!(
        "affinity: {{{side}: {{requiredDuringSchedulingIgnoredDuringExecution: \
         [{{topologyKey: {key}, labelSelector: {{matchLabels: {{app: {app}}}}}}}]}}}}"
    )
}

/// A Scenario with these steps.
pub fn scenario(steps: &[&str]) -> String {
    let steps: String = steps.iter().map(|step| format!("  - {step:?}\n")).collect();
    format!("---\napiVersion: skewlab/v1\nkind: Scenario\nmetadata: {{name: test}}\nspec:\n  steps:\n{steps}")
}

/// A group `general` of nodes of 4 CPUs. `fields` give its sizes and zones.
pub fn node_group(fields: &str) -> String {
    format!(
        "---\n{{apiVersion: skewlab/v1, kind: NodeGroup, metadata: {{name: general}}, \
         spec: {{allocatable: {{cpu: 4, memory: 16Gi, pods: 110}}, {fields}}}}}\n"
    )
}

pub const AUTOSCALER: &str = "---\n{apiVersion: skewlab/v1, kind: ClusterAutoscaler, metadata: {name: default}}\n";

pub fn horizontal_autoscaler(deployment: &str, least: u32, most: u32) -> String {
    format!(
        "---\n{{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {{name: {deployment}}}, spec: \
         {{minReplicas: {least}, maxReplicas: {most}, scaleTargetRef: {{apiVersion: apps/v1, kind: Deployment, name: {deployment}}}}}}}\n"
    )
}

/// As [`required`], but a preference, and by node.
pub fn prefers(side: &str, app: &str) -> String {
    format!(
        "affinity: {{{side}: {{preferredDuringSchedulingIgnoredDuringExecution: [{{weight: 100, podAffinityTerm: \
         {{topologyKey: {HOST}, labelSelector: {{matchLabels: {{app: {app}}}}}}}}}]}}}}"
    )
}
