//! The objects that the cluster would have so far, and who put each there.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;
use skewlab_api::json::Json;
use skewlab_api::schema::catalogue;
use skewlab_manifest::rendering::Object;

use crate::tree::Node;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub kind: String,
    pub name: String,
    /// `default` where none is written.
    pub namespace: String,
    pub group: String,
}

pub(super) fn group_of(object: &Value) -> &str {
    object["apiVersion"].as_str().and_then(|version| version.split_once('/')).map_or("", |(group, _)| group)
}

impl Key {
    pub fn new(group: &str, kind: &str, namespace: &str, name: &str) -> Self {
        let namespace = if namespace.is_empty() { "default" } else { namespace };
        Self { kind: kind.into(), name: name.into(), namespace: namespace.into(), group: group.into() }
    }

    pub fn of(object: &Value) -> Self {
        let metadata = &object["metadata"];
        let name = metadata["name"].text_or(&metadata["generateName"].text());
        Self::new(group_of(object), &object["kind"].text(), &metadata["namespace"].text(), &name)
    }

    /// What a reference in the object of this key names. `kind` is for one that gives none.
    pub fn referred(&self, group: &str, kind: &str, reference: &Node) -> Self {
        let or = |field, absent| reference.filled(field).map_or(absent, Node::text);
        Self::new(group, or("kind", kind), or("namespace", &self.namespace), reference.text_at("name"))
    }
}

pub(super) struct Entry {
    pub object: Object,
    /// The delivery that brought it.
    pub owner: usize,
    /// Its place in the order of arrival.
    pub number: usize,
}

#[derive(Default)]
pub(super) struct Cluster {
    pub entries: BTreeMap<Key, Entry>,
    arrivals: usize,
}

impl Cluster {
    pub fn get(&self, key: &Key) -> Option<&Object> {
        self.entries.get(key).map(|entry| &entry.object)
    }

    pub fn node(&self, key: &Key) -> Option<Node> {
        self.get(key).map(Node::of_object)
    }

    pub fn of_kind<'c>(&'c self, kind: &'c str) -> impl Iterator<Item = &'c Object> {
        let first = Key { kind: kind.into(), name: String::new(), namespace: String::new(), group: String::new() };
        self.entries.range(first..).take_while(move |(key, _)| key.kind == kind).map(|(_, entry)| &entry.object)
    }

    /// Says whether that changed anything.
    pub fn put(&mut self, object: Object, owner: usize) -> bool {
        let key = Key::of(&object.value);
        if self.get(&key).is_some_and(|old| old.value == object.value) {
            return false;
        }
        self.arrivals += 1;
        self.entries.insert(key, Entry { object, owner, number: self.arrivals });
        true
    }

    /// Gives an object the namespace that it is applied in, unless it has one or cannot have one.
    pub fn place_in(&self, object: &mut Object, namespace: &str) {
        let is_namespaced = self.is_namespaced(&object.value);
        let Some(metadata) = object.value.get_mut("metadata").and_then(Value::as_object_mut) else { return };
        if !is_namespaced {
            metadata.remove("namespace");
        } else if metadata.get("namespace").is_none_or(|own| own.text().is_empty()) && !namespace.is_empty() {
            metadata.insert("namespace".into(), namespace.into());
        }
    }

    fn is_namespaced(&self, object: &Value) -> bool {
        let (group, kind) = (group_of(object), object["kind"].text());
        if let Some(built_in) = catalogue::find(&kind).filter(|_| !group.contains('.') || group.ends_with(".k8s.io")) {
            return built_in.namespaced;
        }
        let mut definitions = self.of_kind("CustomResourceDefinition").map(|definition| &definition.value["spec"]);
        match definitions.find(|spec| spec["group"] == group && spec["names"]["kind"] == *kind) {
            Some(spec) => spec["scope"] != "Cluster",
            None => {
                let is_for_nodes =
                    group.starts_with("karpenter.") || group.starts_with("skewlab") || kind == "NodeClass";
                !is_for_nodes && kind.strip_prefix("Cluster").is_none_or(str::is_empty)
            }
        }
    }

    /// The keys of a ConfigMap or a Secret. One that SOPS has encrypted has no value.
    pub fn data(&self, key: &Key) -> Option<BTreeMap<String, Option<Node>>> {
        let object = self.node(key)?;
        let read = |field: &str, value: &Node| {
            if value.text().starts_with("ENC[") {
                return None;
            } else if key.kind != "Secret" || field != "data" {
                return Some(value.clone());
            }
            let bytes = BASE64_STANDARD.decode(value.text().replace('\n', "")).ok()?;
            Some(Node::string(String::from_utf8_lossy(&bytes), value.origin.clone()))
        };
        let entries =
            ["data", "stringData"].map(|field| object.entries_at(field).iter().map(move |each| (field, each)));
        Some(entries.into_iter().flatten().map(|(field, (key, value))| (key.to_string(), read(field, value))).collect())
    }
}
