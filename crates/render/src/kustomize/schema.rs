//! Which lists a strategic merge patch merges, and by which keys.
//!
//! Kustomize has the schema of Kubernetes 1.21, unless `openapi` gives it another in its place.

use super::id::Gvk;
use crate::tree::Node;

#[derive(Clone, Copy)]
pub(super) enum Schema<'s> {
    Unknown,
    /// The name of a type, of which only the ways to lists that merge are known.
    BuiltIn(&'static str),
    Given(&'s Node),
}

/// A field's schema, or that of its items, and for a list that merges, its keys.
pub(super) type Field<'s> = (Schema<'s>, Option<Vec<&'s str>>);

/// The file that `openapi` names, if there is one.
#[derive(Clone, Copy)]
pub(super) struct Schemas<'s>(pub Option<&'s Node>);

impl<'s> Schemas<'s> {
    pub fn of_object(self, object: &Node) -> Schema<'s> {
        if object.filled("kind").is_none() || object.filled("apiVersion").is_none() {
            return Schema::Unknown;
        }
        let gvk = Gvk::of_object(object);
        let Some(document) = self.0 else { return built_in_kind(&gvk).map_or(Schema::Unknown, Schema::BuiltIn) };
        let is_for_it = |definition: &&Node| {
            definition.items_at("x-kubernetes-group-version-kind").iter().any(|each| Gvk::of_setting(each) == gvk)
        };
        let mut definitions = document.entries_at("definitions").iter().map(|(_, definition)| definition);
        definitions.find(is_for_it).map_or(Schema::Unknown, Schema::Given)
    }

    pub fn field(self, schema: Schema<'s>, name: &str) -> Field<'s> {
        let field = match schema {
            Schema::Unknown => None,
            Schema::BuiltIn(owner) => built_in_field(owner, name)
                .map(|(inner, keys)| (Schema::BuiltIn(inner), keys.map(|keys| keys.split_whitespace().collect()))),
            Schema::Given(owner) => self.given_field(owner, name),
        };
        field.unwrap_or((Schema::Unknown, None))
    }

    fn given_field(self, owner: &'s Node, name: &str) -> Option<Field<'s>> {
        let declared = owner.get("properties").and_then(|properties| properties.get(name));
        let field = self.resolve(declared.or_else(|| owner.get("additionalProperties"))?)?;
        let merges = field.text_at("x-kubernetes-patch-strategy").split(',').any(|strategy| strategy == "merge");
        let several = field.at("x-kubernetes-list-map-keys").map(|keys| keys.items().iter().map(Node::text).collect());
        let one = || field.filled("x-kubernetes-patch-merge-key").map(Node::text).into_iter().collect();
        let inner = field.get("items").map_or(Some(field), |items| self.resolve(items));
        Some((inner.map_or(Schema::Unknown, Schema::Given), merges.then(|| several.unwrap_or_else(one))))
    }

    fn resolve(self, schema: &'s Node) -> Option<&'s Node> {
        match schema.text_at("$ref").strip_prefix("#/definitions/") {
            Some(name) => self.0?.get("definitions")?.get(name),
            None => Some(schema),
        }
    }
}

fn built_in_kind(gvk: &Gvk) -> Option<&'static str> {
    Some(match (gvk.group.as_str(), gvk.version.as_str(), gvk.kind.as_str()) {
        ("apps", "v1", _) | ("batch", "v1", "Job") | ("", "v1", "ReplicationController") => "Workload",
        ("batch", "v1" | "v1beta1", "CronJob") => "CronJob",
        ("", "v1", "Pod") => "Pod",
        ("", "v1", "PodTemplate") => "WorkloadSpec",
        ("", "v1", "Service") => "Service",
        ("", "v1", "ServiceAccount") => "ServiceAccount",
        ("", "v1", "Node") | ("storage.k8s.io", _, "CSINode") => "Node",
        ("admissionregistration.k8s.io", _, kind) if kind.ends_with("WebhookConfiguration") => "Webhooks",
        ("" | "policy" | "networking.k8s.io" | "rbac.authorization.k8s.io", "v1" | "v1beta1", _) => "Object",
        ("autoscaling", "v1" | "v2beta1" | "v2beta2", _) => "Object",
        _ if gvk.is_cluster_scoped() => "Object",
        _ => return None,
    })
}

/// The field's type, and for a list that merges, its keys. A list of strings has none.
fn built_in_field(owner: &str, name: &str) -> Option<(&'static str, Option<&'static str>)> {
    let (map, list) = (|inner| Some((inner, None)), |keys| Some(("", Some(keys))));
    match (owner, name) {
        ("", _) => None,
        (_, "metadata") => map("Metadata"),
        (_, "status") => map("Status"),
        ("Metadata", "finalizers") | ("NodeSpec", "podCIDRs") => list(""),
        ("Metadata", "ownerReferences") => list("uid"),
        ("Status", "conditions" | "addresses") => list("type"),
        ("CronJob", "spec") => map("CronJobSpec"),
        ("CronJobSpec", "jobTemplate") => map("Workload"),
        ("Workload", "spec") => map("WorkloadSpec"),
        ("WorkloadSpec", "template") => map("Pod"),
        ("Pod", "spec") => map("PodSpec"),
        ("PodSpec", "containers" | "initContainers" | "ephemeralContainers") => Some(("Container", Some("name"))),
        ("PodSpec", "volumes" | "imagePullSecrets") | ("Container", "env") => list("name"),
        ("PodSpec", "hostAliases") | ("Status", "podIPs") => list("ip"),
        ("PodSpec", "topologySpreadConstraints") => list("topologyKey whenUnsatisfiable"),
        ("Container", "ports") => list("containerPort protocol"),
        ("Container", "volumeMounts") => list("mountPath"),
        ("Container", "volumeDevices") => list("devicePath"),
        ("Service", "spec") => map("ServiceSpec"),
        ("ServiceSpec", "ports") => list("port protocol"),
        ("Node", "spec") => map("NodeSpec"),
        ("ServiceAccount", "secrets") | ("Webhooks", "webhooks") | ("NodeSpec", "drivers") => list("name"),
        _ => None,
    }
}
