//! The transformers that set one sort of field: namespaces, names, labels, images and replicas.

use skewlab_api::Str;
use skewlab_manifest::rendering::Fault;

use super::budget::Budget;
use super::field_spec::{self, FieldSpec, wrong_shape};
use super::id::Gvk;
use super::resource::{CHART_GENERATOR, Resource, check_unique};
use super::select::regex;
use crate::tree::{Data, Node, Scalar};

/// Gives a scalar other text. It keeps its quotes and its place.
pub(super) fn rewrite(node: &mut Node, text: impl Into<Str>) -> Result<(), Fault> {
    let Data::Scalar(old) = &mut node.data else { return Err(wrong_shape(node, &Data::blank())) };
    *old = Scalar { is_quoted: old.is_quoted, ..Scalar::plain(text) };
    Ok(())
}

/// `options` are those of a NamespaceTransformer, of which a kustomization has none.
pub(super) fn namespace(
    resources: &mut [Resource],
    namespace: &Node,
    specs: &[FieldSpec],
    options: &Node,
) -> Result<(), Fault> {
    let mut set = |field: &mut Node| {
        if field.scalar().is_none() {
            return Err(field.origin.fault("namespace field specs must target scalar nodes"));
        } else if field.text().is_empty() || !options.is_set("unsetOnly") {
            *field = Node::string(namespace.text(), namespace.origin.clone());
        }
        Ok(())
    };
    let subjects = match options.text_at("setRoleBindingSubjects") {
        "" | "defaultOnly" => Some(("name", "default")),
        "allServiceAccounts" => Some(("kind", "ServiceAccount")),
        "none" => None,
        other => return Err(options.origin.fault(format!("invalid value {other:?} for setRoleBindingSubjects"))),
    };
    // A chart is told the namespace, and then its objects are left as it made them.
    let is_from_chart = |resource: &Resource| resource.generator.as_ref().is_some_and(|by| by.kind == CHART_GENERATOR);
    for resource in resources.iter_mut().filter(|resource| !is_from_chart(resource)) {
        resource.remember_id();
        let (gvk, object) = (resource.gvk(), &mut resource.node);
        if !gvk.is_cluster_scoped() {
            set(object.entry("metadata", Data::MAP).entry("namespace", Data::blank()))?;
        }
        let is_binding = matches!(gvk.kind.as_str(), "RoleBinding" | "ClusterRoleBinding");
        if let (true, Some((key, wanted)), Some(list)) = (is_binding, subjects, object.get_mut("subjects")) {
            for subject in list.items_mut().iter_mut().filter(|subject| subject.text_at(key) == wanted) {
                set(subject.entry("namespace", Data::blank()))?;
            }
        }
        let is_done_otherwise = |spec: &FieldSpec| {
            spec.is_at("metadata/namespace")
                || spec.is_at("metadata/name") && !(gvk.group.is_empty() && gvk.version == "v1")
                || spec.is_at("subjects/namespace") && is_binding && spec.gvk.kind == gvk.kind
        };
        for spec in specs.iter().filter(|spec| spec.gvk.selects(&gvk) && !is_done_otherwise(spec)) {
            spec.visit(object, Some(&Data::blank()), &mut set)?;
        }
    }
    check_unique(resources, "namespace transformation produces ID conflict")
}

pub(super) fn affixes(
    resources: &mut [Resource],
    prefix: &str,
    suffix: &str,
    specs: &[FieldSpec],
) -> Result<(), Fault> {
    for resource in resources.iter_mut().filter(|_| !prefix.is_empty() || !suffix.is_empty()) {
        let gvk = resource.first_id().gvk;
        let is_api_service = gvk.kind == "APIService" && gvk.group == "apiregistration.k8s.io";
        if is_api_service || matches!(gvk.kind.as_str(), "CustomResourceDefinition" | "Namespace") {
            continue;
        }
        for spec in specs.iter().filter(|spec| spec.gvk.selects(&gvk)) {
            if spec.is_at("metadata/name") {
                resource.remember_id();
                resource.prefixes.extend((!prefix.is_empty()).then(|| prefix.into()));
                resource.suffixes.extend((!suffix.is_empty()).then(|| suffix.into()));
            }
            let mut extend = |name: &mut Node| rewrite(name, format!("{prefix}{}{suffix}", name.text()));
            spec.visit(&mut resource.node, Some(&Data::blank()), &mut extend)?;
        }
    }
    Ok(())
}

/// Adds labels or annotations.
pub(super) fn pairs(
    resources: &mut [Resource],
    pairs: Option<&Node>,
    specs: &[FieldSpec],
    budget: &mut Budget,
) -> Result<(), Fault> {
    let Some(pairs) = pairs.filter(|pairs| !pairs.is_empty()) else { return Ok(()) };
    let mut add = |map: &mut Node| {
        if map.is_null() {
            return Ok(());
        } else if !map.is_map() {
            return Err(wrong_shape(map, &Data::MAP));
        }
        pairs.entries().iter().for_each(|(key, value)| map.set(key, Node::string(value.text(), value.origin.clone())));
        budget.bytes(pairs.size(), &pairs.origin)
    };
    resources
        .iter_mut()
        .try_for_each(|resource| field_spec::visit(specs, &mut resource.node, Some(&Data::MAP), &mut add))
}

pub(super) fn image(resources: &mut [Resource], entry: &Node, specs: &[FieldSpec]) -> Result<(), Fault> {
    let pattern = regex(&format!("^{}(:[\\w.{{}}-]*)?(@sha256:[\\w.{{}}-]*)?$", entry.text_at("name")), entry)?;
    let mut change = |image: &mut Node| {
        if image.scalar().is_none() {
            return Err(wrong_shape(image, &Data::blank()));
        } else if !pattern.is_match(image.text()) {
            return Ok(());
        }
        image.origin = entry.origin.clone();
        rewrite(image, changed_image(image.text(), entry))
    };
    for resource in resources.iter_mut().filter(|each| each.node.text_at("kind") != "CustomResourceDefinition") {
        // Kustomize makes both passes, so `tagSuffix` is added twice to a container that both of them reach.
        visit_containers(&mut resource.node, &mut change)?;
        field_spec::visit(specs, &mut resource.node, None, &mut change)?;
    }
    Ok(())
}

/// Changes the image of each container, however deep and in whatever kind.
fn visit_containers(node: &mut Node, change: field_spec::Change) -> Result<(), Fault> {
    node.items_mut().iter_mut().try_for_each(|item| visit_containers(item, change))?;
    for (key, child) in node.entries_mut() {
        visit_containers(child, change)?;
        if key == "containers" || key == "initContainers" {
            child
                .items_mut()
                .iter_mut()
                .filter_map(|container| container.get_mut("image"))
                .try_for_each(&mut *change)?;
        }
    }
    Ok(())
}

/// An image's name, tag and digest.
pub(crate) fn split_image(image: &str) -> (&str, &str, &str) {
    let (rest, digest) = image.split_once('@').unwrap_or((image, ""));
    let (name, tag) = rest.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).unwrap_or((rest, ""));
    (name, tag, digest)
}

fn changed_image(image: &str, entry: &Node) -> String {
    let (name, tag, digest) = split_image(image);
    let (tag, digest) = match ["newTag", "digest", "tagSuffix"].map(|key| entry.text_at(key)) {
        ["", "", ""] => (tag.to_owned(), digest),
        ["", "", suffix] => (format!("{tag}{suffix}"), ""),
        [tag, digest, _] => (tag.to_owned(), digest),
    };
    let after = |mark, part: &str| if part.is_empty() { String::new() } else { format!("{mark}{part}") };
    format!("{}{}{}", entry.filled("newName").map_or(name, Node::text), after(':', &tag), after('@', digest))
}

/// Says whether any object has that name.
pub(super) fn replicas(resources: &mut [Resource], entry: &Node, specs: &[FieldSpec]) -> Result<bool, Fault> {
    let count = entry.filled("count").map_or("0", Node::text);
    let count = Node { data: Data::Scalar(Scalar::plain(count)), origin: entry.origin.key("count") };
    let (name, mut is_found) = (entry.text_at("name"), false);
    for resource in resources.iter_mut().filter(|resource| resource.was_named(name)) {
        let kinds: Vec<Gvk> = resource.ids().into_iter().filter(|id| id.name == name).map(|id| id.gvk).collect();
        is_found |= specs.iter().any(|spec| kinds.iter().any(|gvk| spec.gvk.selects(gvk)));
        field_spec::visit(specs, &mut resource.node, Some(&Data::blank()), &mut |field| {
            field.clone_from(&count);
            Ok(())
        })?;
    }
    Ok(is_found)
}
