//! The field names and types of the modelled kinds.
//!
//! `types.txt` comes from a real API server's OpenAPI document, through `tests/recorded/record_schema.py`.
//! `scheduler_types.txt` has the scheduler's configuration, which no server publishes, `extension_types.txt` the fields
//! that Skewlab reads of two custom resources, and `karpenter_types.txt` Karpenter's kinds. In each, a line names a type
//! and the indented lines under it are its fields: name, type, then flags.

pub mod catalogue;

use std::{
    ops::Deref,
    sync::{LazyLock, OnceLock},
};

use self::catalogue::Class;
use crate::sorting::Sort;

/// A type that is not a list or a map.
#[derive(Clone, Copy, Debug)]
pub enum Element {
    String,
    Boolean,
    Int32,
    Int64,
    Number,
    Quantity,
    IntOrString,
    Time,
    Any,
    /// A position in the table of structs.
    Struct(usize),
}

/// A field's type.
#[derive(Clone, Copy, Debug)]
pub enum Type {
    One(Element),
    List(Element),
    Map(Element),
}

impl Type {
    /// The struct that this is, or is a list or a map of.
    pub fn structure(self) -> Option<&'static Struct> {
        match self {
            Self::One(Element::Struct(id)) | Self::List(Element::Struct(id)) | Self::Map(Element::Struct(id)) => {
                Some(&STRUCTS[id])
            }
            _ => None,
        }
    }
}

#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    pub ty: Type,
    flags: &'static str,
    is_required: bool,
    is_literal: bool,
}

impl Field {
    pub(crate) fn is_required(&self) -> bool {
        self.is_required
    }

    /// A custom resource is stored as it was written, so an empty value there is not the same as none.
    pub(crate) fn is_literal(&self) -> bool {
        self.is_literal
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.split(' ').any(|each| each == flag)
    }
}

#[derive(Debug)]
pub struct Struct {
    pub name: &'static str,
    /// Sorted by name.
    pub fields: Fields,
}

impl Struct {
    pub fn field(&self, name: &str) -> Option<&Field> {
        // Many names are of one length, and a look at their first letters is quicker than a comparison.
        self.fields.iter().find(|field| field.name.as_bytes().first() == name.as_bytes().first() && field.name == name)
    }
}

/// A struct's fields. They are read from its lines of the table when first used, as a run needs few of the structs.
#[derive(Debug)]
pub struct Fields {
    lines: &'static str,
    /// With whether any is a quantity.
    read: OnceLock<(Vec<Field>, bool)>,
}

impl Fields {
    fn read(&self) -> &(Vec<Field>, bool) {
        self.read.get_or_init(|| {
            let fields = Vec::from_iter(self.lines.lines().map(|line| field_of(line.trim_start())));
            let has_quantity = fields.iter().any(|field| matches!(field.ty, Type::One(Element::Quantity)));
            (fields, has_quantity)
        })
    }

    pub(crate) fn has_quantity(&self) -> bool {
        self.read().1
    }
}

impl Deref for Fields {
    type Target = [Field];

    fn deref(&self) -> &[Field] {
        &self.read().0
    }
}

fn field_of(line: &'static str) -> Field {
    let element = |name: &str| match name {
        "string" => Element::String,
        "boolean" => Element::Boolean,
        "int32" => Element::Int32,
        "int64" => Element::Int64,
        "number" => Element::Number,
        "quantity" => Element::Quantity,
        "intstr" => Element::IntOrString,
        "time" => Element::Time,
        "any" => Element::Any,
        _ => struct_named(name).expect("the tables define every type that they use"),
    };
    let mut words = line.splitn(3, ' ');
    let [name, ty, flags] = std::array::from_fn(|_| words.next().unwrap_or_default());
    let ty = match ty.split_at(2) {
        ("[]", item) => Type::List(element(item)),
        ("{}", item) => Type::Map(element(item)),
        _ => Type::One(element(ty)),
    };
    let has = |flag| flags.split_ascii_whitespace().any(|each| each == flag);
    Field { name, ty, flags, is_required: has("required"), is_literal: has("literal") }
}

/// Sorted by name.
static STRUCTS: LazyLock<Vec<Struct>> = LazyLock::new(|| {
    let tables = [
        include_str!("types.txt"),
        include_str!("scheduler_types.txt"),
        include_str!("extension_types.txt"),
        include_str!("karpenter_types.txt"),
    ];
    let mut structs = Vec::new();
    for mut rest in tables {
        while !rest.is_empty() {
            let is_end = |pair: &[u8]| pair[0] == b'\n' && pair[1] != b' ';
            let own;
            (own, rest) = rest.split_at(rest.as_bytes().windows(2).position(is_end).map_or(rest.len(), |at| at + 1));
            let (name, lines) = own.split_once('\n').unwrap_or((own, ""));
            structs.push(Struct { name: name.trim_end(), fields: Fields { lines, read: OnceLock::new() } });
        }
    }
    structs.order_by_key(|each| each.name);
    structs
});

fn struct_named(name: &str) -> Option<Element> {
    STRUCTS.binary_search_by_key(&name, |each| each.name).ok().map(Element::Struct)
}

/// The type of a modelled kind, or of a part of one such as `PodSpec`.
pub fn root(name: &str) -> Option<Type> {
    struct_named(name).map(Type::One)
}

/// The type of a whole object. `None` for a kind that is not modelled, such as an operator's that shares a modelled one's name.
pub fn of_object(api_version: &str, kind: &str) -> Option<Type> {
    let is_foreign = || matches!(catalogue::classify(api_version, kind), Class::Custom | Class::UnknownKind);
    match catalogue::served(api_version, kind) {
        None if is_foreign() => None,
        _ if api_version == "autoscaling/v1" => root(&format!("{kind}V1")),
        _ => root(kind),
    }
}

fn field_at(kind: &str, fields: &[&str]) -> Option<&'static Field> {
    let (first, rest) = fields.split_first()?;
    // Every kind has the same metadata, so a kind without a table borrows the Pod's.
    let top = root(kind).or_else(|| root("Pod").filter(|_| *first == "metadata"))?;
    rest.iter().try_fold(top.structure()?.field(first)?, |field, name| field.ty.structure()?.field(name))
}

/// The field by which a strategic merge patch matches the items of a list.
///
/// ```
/// # use skewlab_api::schema::merge_key;
/// assert_eq!(merge_key("Pod", &["spec", "containers", "ports"]), Some("containerPort"));
/// assert_eq!(merge_key("Pod", &["spec", "tolerations"]), None);
/// ```
pub fn merge_key(kind: &str, fields: &[&str]) -> Option<&'static str> {
    field_at(kind, fields)?.flags.split(' ').find_map(|flag| flag.strip_prefix("by="))
}

/// How a strategic merge patch treats a field. With nothing set, maps merge and lists are replaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PatchStrategy {
    /// The list is merged: by its [`merge_key`], or as a set of scalars if it has none.
    pub merge: bool,
    /// The object, or each item, is a union whose other members `kubectl apply` clears.
    pub retain_keys: bool,
    /// The object is replaced whole.
    pub replace: bool,
}

/// How a strategic merge patch treats the field that these names lead to. List indices are left out of `fields`.
pub fn patch_strategy(kind: &str, fields: &[&str]) -> PatchStrategy {
    field_at(kind, fields).map_or_else(PatchStrategy::default, |field| PatchStrategy {
        merge: field.has("merge"),
        retain_keys: field.has("retainKeys"),
        replace: field.has("replace"),
    })
}

/// Where an object of this kind keeps its pod spec.
pub fn pod_spec_path(kind: &str) -> Option<&'static str> {
    match kind {
        "Pod" => Some("spec"),
        "Deployment" | "Rollout" | "ReplicaSet" | "ReplicationController" | "StatefulSet" | "DaemonSet" | "Job" => {
            Some("spec.template.spec")
        }
        "CronJob" => Some("spec.jobTemplate.spec.template.spec"),
        _ => None,
    }
}

/// Whether any type has a field of this name.
pub fn is_field_name(name: &str) -> bool {
    STRUCTS.iter().any(|each| each.field(name).is_some())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_tables_define_every_type_that_they_use() {
        let fields = super::STRUCTS.iter().flat_map(|each| each.fields.iter());
        assert!(fields.filter_map(|field| field.ty.structure()).all(|inner| super::root(inner.name).is_some()));
    }
}
