//! Describes where a pod's volumes, and persistent ones, come from.

use serde_json::Value;
use skewlab_api::json::{Json, go_text};

use super::page::Page;
use crate::json::pairs;

/// A source's field, what kubectl calls it, and its lines as `Label=field` or `Label=field=what absence reads as`.
const SOURCES: [(&str, &str, &str); 12] = [
    (
        "persistentVolumeClaim",
        "PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)",
        "ClaimName=claimName ReadOnly=readOnly=false",
    ),
    (
        "emptyDir",
        "EmptyDir (a temporary directory that shares a pod's lifetime)",
        "Medium=medium SizeLimit=sizeLimit=<unset>",
    ),
    ("configMap", "ConfigMap (a volume populated by a ConfigMap)", "Name=name Optional=optional=false"),
    ("secret", "Secret (a volume populated by a Secret)", "SecretName=secretName Optional=optional=false"),
    ("hostPath", "HostPath (bare host directory volume)", "Path=path HostPathType=type"),
    ("projected", "Projected (a volume that contains injected data from multiple sources)", ""),
    ("downwardAPI", "DownwardAPI (a volume populated by information about the pod)", ""),
    (
        "ephemeral",
        "EphemeralVolume (an inline specification for a volume that gets created and deleted with the pod)",
        "",
    ),
    (
        "csi",
        "CSI (a Container Storage Interface (CSI) volume source)",
        "Driver=driver FSType=fsType VolumeHandle=volumeHandle ReadOnly=readOnly=false",
    ),
    (
        "awsElasticBlockStore",
        "AWSElasticBlockStore (a Persistent Disk resource in AWS)",
        "VolumeID=volumeID FSType=fsType Partition=partition=0 ReadOnly=readOnly=false",
    ),
    ("nfs", "NFS (an NFS mount that lasts the lifetime of a pod)", "Server=server Path=path ReadOnly=readOnly=false"),
    ("local", "LocalVolume (a persistent volume backed by local storage on a node)", "Path=path"),
];

impl Page {
    /// Those of a pod, or with an indent those of a template.
    pub fn volumes(&mut self, indent: &str, volumes: &[Value]) {
        self.section(&format!("{indent}Volumes"), volumes.is_empty());
        for volume in volumes {
            self.line(format!("  {:.1}{}:", indent, volume["name"].text()));
            self.source(volume);
        }
    }

    pub fn source(&mut self, volume: &Value) {
        let Some((field, title, lines)) = SOURCES.into_iter().find(|source| !volume[source.0].is_null()) else {
            return self.line("  <unknown>");
        };
        let source = &volume[field];
        self.field("    Type", title);
        for line in lines.split_whitespace() {
            let mut parts = line.split('=');
            let [label, field, absent] = [(); 3].map(|()| parts.next().unwrap_or(""));
            if field != "volumeHandle" || !source[field].is_null() {
                self.field(&format!("    {label}"), source[field].text_or(absent));
            }
        }
        match field {
            "csi" => {
                let attributes = source["volumeAttributes"].entries();
                self.list("    VolumeAttributes", attributes.map(|(key, value)| format!("    {key}={}", value.text())));
            }
            "projected" => source["sources"].items().iter().for_each(|part| self.projection(part)),
            "ephemeral" => self.claim_template(&source["volumeClaimTemplate"]),
            "downwardAPI" => {
                self.line("    Items:");
                for item in source["items"].items() {
                    let from = item["fieldRef"]["fieldPath"].text_or(&item["resourceFieldRef"]["resource"].text());
                    self.line(format!("      {from} -> {}", item["path"].text()));
                }
            }
            _ => {}
        }
    }

    fn projection(&mut self, part: &Value) {
        for (label, field) in [("    SecretName", "secret"), ("    ConfigMapName", "configMap")] {
            if let Some(source) = part.get(field) {
                self.field(label, source["name"].text());
                self.field("    Optional", source["optional"] == true);
            }
        }
        part.get("downwardAPI").inspect(|_| self.field("    DownwardAPI", true));
        self.optional("    TokenExpirationSeconds", &part["serviceAccountToken"]["expirationSeconds"]);
    }

    fn claim_template(&mut self, template: &Value) {
        self.field("    StorageClass", template["spec"]["storageClassName"].text());
        self.field("    Volume", template["spec"]["volumeName"].text());
        for (label, field) in [("    Labels", "labels"), ("    Annotations", "annotations")] {
            self.field(label, format!("    {}", pairs(&template["metadata"][field]).replace(',', "\n\t    ")));
        }
        self.line("    Capacity:\t\n    Access Modes:\t");
        self.optional("    VolumeMode", &template["spec"]["volumeMode"]);
    }

    pub fn finalizers(&mut self, object: &Value) {
        self.field("Finalizers", go_text(&object["metadata"]["finalizers"].items().into()));
    }
}
