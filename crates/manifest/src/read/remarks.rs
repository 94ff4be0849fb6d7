//! Warnings and notices: what was passed over, and what is not modelled.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxBuildHasher, FxHashMap};
use skewlab_api::FieldPath;
use skewlab_api::schema::{self, catalogue};

use super::{Document, Reader, Role, locate};
use crate::file::{File, Part};
use crate::syntax::Node;
use crate::{Diagnostic, kind, limits};

pub(super) fn on_wrappers(reader: &mut Reader, file: &File) {
    let wrappers = &file.layout.wrappers;
    let is_empty = file.layout.documents.is_empty() && file.layout.terraform.is_empty();
    let Some((_, first)) = wrappers.first() else {
        if is_empty {
            let hint = "If a command wrote it, that command may have failed.";
            reader.report(Diagnostic::warning("this file holds no objects").with_hint(hint), || file.span(0..0));
        }
        return;
    };
    let kinds: BTreeSet<_> = wrappers.iter().map(|(wrapper, _)| *wrapper).collect();
    let kinds: Vec<&str> = kinds.into_iter().map(|wrapper| wrapper.description()).collect();
    let lines = if wrappers.len() == 1 { "1 line".into() } else { format!("{} lines", wrappers.len()) };
    let diagnostic = if is_empty {
        Diagnostic::error(format!("there is no manifest here, only {}", kinds.join(", "))).with_hint(
            "Paste YAML or JSON, such as what `kubectl get -o yaml` prints. Commands go in a Scenario's `steps`.",
        )
    } else {
        Diagnostic::warning(format!("passed over {lines} around the manifests: {}", kinds.join(", ")))
            .with_hint("kubectl would not read such lines. Remove them before you apply the file.")
    };
    reader.report(diagnostic, || file.span(first.clone()));
}

pub(super) fn on_repeated_keys(reader: &mut Reader, file: &File, root: &Node) {
    root.visit(&mut |node| {
        let mut seen = BTreeMap::new();
        let mut repeats = Vec::new();
        for entry in node.entries().iter().filter(|entry| !entry.is_merge) {
            repeats.extend(seen.insert(&entry.key, &entry.key_range).map(|earlier| (entry, earlier)));
        }
        let is_two_objects = repeats.iter().any(|(entry, _)| entry.key == "kind") && repeats.len() > 1;
        for (entry, earlier) in repeats.into_iter().take(if is_two_objects { 1 } else { usize::MAX }) {
            let warning = if is_two_objects {
                Diagnostic::warning("a second object begins here with no `---` before it, and overwrites the first")
                    .with_hint("Put a line with `---` between the two.")
            } else {
                Diagnostic::warning(format!("`{}` is set twice, and this later value counts", entry.key)).with_hint(
                    format!(
                        "The first is on line {}. Remove one of the two.",
                        reader.cite(file.span(earlier.clone())).line
                    ),
                )
            };
            reader.report(warning, || file.span(entry.key_range.clone()));
        }
    });
}

/// A node class has no bearing on placement while there is no pool, so its faults do not stop the rest of the input.
fn spare_idle_node_classes(reader: &mut Reader) {
    let has_pool = reader.documents.iter().any(|each| matches!(each.kind(), "NodePool" | "NodeClaim"));
    if has_pool || reader.documents.is_empty() {
        return;
    }
    let is_of_class = |each: &&mut Diagnostic| each.is_error() && each.message.starts_with("EC2NodeClass ");
    for fault in reader.diagnostics.iter_mut().filter(is_of_class) {
        fault.severity = crate::Severity::Warning;
        fault.message += "; no NodePool uses it, so it is passed over";
    }
}

pub(super) fn on_the_whole(reader: &mut Reader) {
    spare_idle_node_classes(reader);
    let mut documents = std::mem::take(&mut reader.documents);
    drop_duplicates(reader, &mut documents);
    for (kind, limit) in [("Node", limits::NODES), ("Pod", limits::PODS)] {
        let mut of_kind = documents.iter().filter(|each| each.role == Role::Modelled && each.kind() == kind);
        if let Some(excess) = (documents.len() > limit).then(|| of_kind.nth(limit)).flatten() {
            let message = format!("there are more than the limit of {limit} {}s", kind.to_lowercase());
            reader.refuse(
                excess.origin,
                "",
                message,
                "Kubernetes itself stops at half as many. Dump part of the cluster.",
            );
        }
    }
    unmodelled_kinds(reader, &documents);
    other_versions(reader, &documents);
    documents.iter().filter(|each| each.role == Role::Modelled).for_each(|each| pod_spec(reader, each));
    reader.documents = documents;
}

/// Group, kind, namespace and name. `None` for an object whose name the server would make up.
pub(super) fn identity(document: &Document) -> Option<[&str; 4]> {
    let (kind, name) = (document.kind(), document.name());
    let is_global = document.role != Role::Custom && catalogue::find(kind).is_some_and(|kind| !kind.namespaced);
    let namespace = Some(document.namespace()).filter(|name| !is_global && !name.is_empty()).unwrap_or("default");
    let group = document.api_version().split('/').next().unwrap_or_default();
    (!name.is_empty() || kind == "KubeSchedulerConfiguration").then_some([group, kind, namespace, name])
}

pub(super) fn drop_duplicates(reader: &mut Reader, documents: &mut Vec<Document>) {
    let mut latest = FxHashMap::with_capacity_and_hasher(documents.len(), FxBuildHasher);
    let mut replaced = BTreeSet::new();
    for document in documents.iter() {
        if let Some(earlier) = identity(document).and_then(|identity| latest.insert(identity, document.origin)) {
            replaced.insert(earlier);
            let mut warning =
                Diagnostic::warning(format!("{} appears twice, and this later one counts", document.title()));
            if replaced.len() <= super::MOST_DIAGNOSTICS {
                let first =
                    reader.cite(locate(reader.files, reader.rendering, earlier, &"metadata.name".into(), Part::Value));
                warning = warning.with_hint(format!("The first is at {first}. Remove or rename one of the two."));
            }
            reader.report_at(document.origin, "metadata.name", Part::Value, warning);
        }
    }
    documents.retain(|document| !replaced.contains(&document.origin));
}

/// One remark for each kind, at its first object.
fn unmodelled_kinds(reader: &mut Reader, documents: &[Document]) {
    let mut kinds = BTreeMap::new();
    for document in documents.iter().filter(|each| each.role != Role::Modelled && !each.is_followed()) {
        kinds.entry((document.kind(), document.api_version())).or_insert((document, 0)).1 += 1;
    }
    for ((kind, api_version), (first, count)) in kinds {
        let these = if count == 1 { format!("{} is", first.title()) } else { format!("{count} {kind} objects are") };
        let remark = match (first.role, kind) {
            (Role::Custom, "Kustomization") if api_version.starts_with("kustomize.config.k8s.io/") => {
                Diagnostic::warning(format!("{these} passed over: it is built only as part of its folder"))
                    .with_hint("Open the folder, or the whole repository.")
            }
            (Role::Custom, _) if api_version.starts_with("source.toolkit.fluxcd.io/") => continue,
            (
                Role::Custom,
                "NodePool" | "NodeClaim" | "EC2NodeClass" | "Provisioner" | "AWSNodeTemplate" | "Machine",
            ) if api_version.starts_with("karpenter.sh/") || api_version.starts_with("karpenter.k8s.aws/") => {
                Diagnostic::warning(format!("{these} passed over: of Karpenter's API, {api_version} is not modelled"))
                    .with_hint(
                        "Convert it to a NodePool of karpenter.sh/v1 and an EC2NodeClass of karpenter.k8s.aws/v1.",
                    )
            }
            (Role::Custom, _) => Diagnostic::notice(format!(
                "{these} passed over: {kind} is a custom resource, \
                and pods that an operator would make for it are not shown"
            )),
            _ => continue,
        };
        reader.report_at(first.origin, "kind", Part::Value, remark);
    }
}

/// One notice, at the first node that is not of the version that Skewlab follows.
fn other_versions(reader: &mut Reader, documents: &[Document]) {
    const VERSION: &str = "status.nodeInfo.kubeletVersion";
    let minor = |version: &str| version.strip_prefix("v1.")?.split('.').next()?.parse::<u32>().ok();
    let mut nodes = Vec::new();
    for document in documents {
        if document.role == Role::Modelled && document.kind() == "Node" {
            let version = document.parts(&[VERSION])["status"]["nodeInfo"]["kubeletVersion"].as_str().and_then(minor);
            nodes.extend(version.map(|minor| (document, VERSION, minor)));
        } else if kind::is_config(document.api_version(), document.kind()) {
            let versions = document.value["nodes"].as_array().into_iter().flatten().filter_map(kind::version_of);
            nodes.extend(versions.filter_map(minor).map(|minor| (document, "nodes", minor)));
        }
    }
    nodes.retain(|(.., minor)| *minor != 34);
    let Some((first, field, _)) = nodes.first() else { return };
    let minors = BTreeSet::from_iter(nodes.iter().map(|(.., minor)| *minor));
    let versions = Vec::from_iter(minors.iter().map(|minor| format!("1.{minor}"))).join(", ");
    let these = if nodes.len() == 1 { "1 node runs".into() } else { format!("{} nodes run", nodes.len()) };
    let notice = Diagnostic::notice(format!("{these} Kubernetes {versions}, and Skewlab follows the rules of 1.34"))
        .with_hint("A field or a default that came or changed between the two may act otherwise in your cluster.");
    reader.report_at(first.origin, *field, Part::Value, notice);
}

fn pod_spec(reader: &mut Reader, document: &Document) {
    let Some(path) = schema::pod_spec_path(document.kind()) else { return };
    let (object, path) = (document.parts(&[&[path, ".resourceClaims"].concat()]), FieldPath::from(path));
    let Some(spec) = path.get(&object) else { return };
    if spec["resourceClaims"].as_array().is_some_and(|claims| !claims.is_empty()) {
        let warning = Diagnostic::warning(format!("{}: `resourceClaims` is not modelled", document.title()))
            .with_hint("The pods are placed as if every node had the devices that they claim.");
        reader.report_at(document.origin, path.clone().field("resourceClaims"), Part::Key, warning);
    }
    if document.is_dumped() {
        return;
    }
    for (index, container) in spec["containers"].as_array().into_iter().flatten().enumerate() {
        for side in ["requests", "limits"] {
            if let Some(amount) =
                container["resources"][side]["memory"].as_str().and_then(|text| text.strip_suffix('m'))
            {
                let warning = Diagnostic::warning(format!("a memory of `{amount}m` is {amount} thousandths of a byte"))
                    .with_hint(format!("Did you mean `{amount}Mi`?"));
                let field =
                    path.clone().field("containers").index(index).field("resources").field(side).field("memory");
                reader.report_at(document.origin, field, Part::Value, warning);
            }
        }
    }
}
