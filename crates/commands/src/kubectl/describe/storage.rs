//! Describes claims, volumes and storage classes.

use serde_json::Value;
use skewlab_api::{
    ClaimRef, PersistentVolume, PersistentVolumeClaim, Resource, STORAGE, StorageClass, Timestamp, amount_of,
    json::Json,
};
use skewlab_sim::Cluster;

use super::page::{Page, capitalized};
use crate::{
    json::{join, pairs},
    kubectl::print::access_modes,
};

impl Page {
    pub fn claim(&mut self, claim: &PersistentVolumeClaim, json: &Value, cluster: &Cluster) {
        let if_bound = |text: String| if claim.spec.volume_name.is_empty() { String::new() } else { text };
        self.name(&claim.metadata);
        self.field("StorageClass", claim.class_name());
        self.phase(&claim.metadata, claim.status.phase, cluster.now());
        self.field("Volume", &claim.spec.volume_name);
        self.labels_and_annotations(json);
        self.finalizers(json);
        self.field("Capacity", if_bound(amount_of(&claim.status.capacity, STORAGE).to_string()));
        self.field("Access Modes", if_bound(access_modes(&claim.status.access_modes)));
        self.field("VolumeMode", claim.spec.volume_mode);
        if let Some(source) = json["spec"].get("dataSource") {
            self.line("DataSource:");
            self.optional("  APIGroup", &source["apiGroup"]);
            self.optional("  Kind", &source["kind"]);
            self.optional("  Name", &source["name"]);
        }
        self.list("Used By", cluster.store().pods_using(&claim.key()).map(|pod| &pod.metadata.name));
    }

    pub fn persistent_volume(&mut self, volume: &PersistentVolume, json: &Value, now: Timestamp) {
        let spec = &volume.spec;
        self.name(&volume.metadata);
        self.labels_and_annotations(json);
        self.finalizers(json);
        self.field("StorageClass", volume.class_name());
        self.phase(&volume.metadata, volume.status.phase, now);
        self.field("Claim", spec.claim_ref.as_ref().map(ClaimRef::key).unwrap_or_default());
        self.field("Reclaim Policy", spec.reclaim_policy);
        self.field("Access Modes", access_modes(&spec.access_modes));
        self.field("VolumeMode", spec.volume_mode);
        self.field("Capacity", volume.size());
        match json["spec"]["nodeAffinity"]["required"]["nodeSelectorTerms"].items() {
            [] => self.field("Node Affinity", "<none>"),
            terms => {
                self.line("Node Affinity:\t\n  Required Terms:\t");
                self.terms("    ", terms, "matchExpressions");
            }
        }
        self.field("Message", &volume.status.message);
        self.line("Source:");
        self.source(&json["spec"]);
    }

    pub fn storage_class(&mut self, class: &StorageClass, json: &Value) {
        self.name(&class.metadata);
        self.field("IsDefaultClass", if class.is_default() { "Yes" } else { "No" });
        self.field("Annotations", pairs(&json["metadata"]["annotations"]));
        self.field("Provisioner", &class.provisioner);
        self.field("Parameters", pairs(&json["parameters"]));
        self.field("AllowVolumeExpansion", json.get("allowVolumeExpansion").map_or("<unset>", capitalized));
        self.section("MountOptions", json["mountOptions"].items().is_empty());
        json["mountOptions"].items().iter().for_each(|option| self.line(format!("  {}", option.text())));
        self.field("ReclaimPolicy", class.reclaim_policy);
        self.field("VolumeBindingMode", class.volume_binding_mode);
        if let Some(terms) = json.get("allowedTopologies") {
            self.field("AllowedTopologies", "");
            self.terms("  ", terms.items(), "matchLabelExpressions");
        }
    }

    fn terms(&mut self, indent: &str, terms: &[Value], field: &str) {
        let word = |requirement: &Value| {
            let test =
                format!("{} {}", requirement["key"].text(), requirement["operator"].text_or("In").to_lowercase());
            match requirement["values"].items() {
                [] => test,
                values => format!("{test} [{}]", join(values.iter().map(Json::text), ", ")),
            }
        };
        for (index, term) in terms.iter().enumerate() {
            self.list(&format!("{indent}Term {index}"), term[field].items().iter().map(word));
        }
    }
}
