//! What the API server makes of an object before admission sees it: omitted fields filled in, empty ones dropped and
//! quantities in their canonical form.

mod autoscaling;
mod by_type;
mod karpenter;
mod pod;

use serde_json::{Map, Value, json};

pub(crate) use self::pod::container_total;
pub use self::pod::pod_spec;
use crate::{
    Quantity,
    schema::{self, Element, Field, Struct, Type, catalogue},
};

type Object = Map<String, Value>;

/// Gives an object of a modelled kind the API server's defaults. Applying them twice changes nothing more.
pub fn apply(object: &mut Value) {
    let [api_version, kind] = ["apiVersion", "kind"].map(|field| object[field].as_str().unwrap_or_default());
    let Some(ty) = schema::of_object(api_version, kind) else { return };
    let (is_global, is_pod) = (catalogue::find(kind).is_some_and(|built_in| !built_in.namespaced), kind == "Pod");
    if let (true, Some(Value::Object(metadata))) = (is_global, object.get_mut("metadata")) {
        metadata.remove("namespace");
    }
    normalize(object, ty);
    if let (true, Some(spec)) = (is_pod, object.get_mut("spec")) {
        pod_spec(spec);
    }
}

/// Gives a part of an object the defaults of its type.
pub(crate) fn normalize(value: &mut Value, ty: Type) {
    match (ty, value) {
        (Type::List(element), Value::Array(items)) => {
            items.iter_mut().for_each(|item| normalize(item, Type::One(element)));
        }
        (Type::Map(element), Value::Object(entries)) => {
            entries.values_mut().for_each(|entry| normalize(entry, Type::One(element)));
        }
        // A null that is an item or a map's value has no way to be absent, so it decodes as its type's zero.
        (Type::One(element), value @ Value::Null) => {
            *value = match element {
                Element::String => json!(""),
                Element::Quantity => json!("0"),
                Element::Int32 | Element::Int64 => json!(0),
                Element::Time => json!("1970-01-01T00:00:00Z"),
                Element::Struct(_) => json!({}),
                _ => return,
            };
            normalize(value, ty);
        }
        (Type::One(Element::Quantity), value) if !is_plain_amount(value) => {
            if let Ok(quantity) = Quantity::try_from(&*value) {
                *value = Value::String(quantity.rounded_up_to_milli().to_string());
            }
        }
        (Type::One(_), Value::Object(object)) => {
            if let Some(structure) = ty.structure() {
                normalize_struct(object, structure);
            }
        }
        _ => {}
    }
}

/// Whether a quantity is like `8` or `32Gi`: whole, positive and canonical. Most are, and so need not be parsed.
pub(crate) fn is_plain_amount(value: &Value) -> bool {
    let ([digits @ .., b'K' | b'M' | b'G' | b'T', b'i'] | digits) = value.as_str().unwrap_or_default().as_bytes();
    matches!(digits, [b'1'..=b'9', ..]) && digits.len() <= 3 && digits.iter().all(u8::is_ascii_digit)
}

fn normalize_struct(object: &mut Object, structure: &Struct) {
    if object.values().any(is_zero) {
        object.retain(|name, value| {
            let is_empty_map =
                |field: &Field| matches!(field.ty, Type::Map(_)) && value.is_object() && !field.is_literal();
            let is_omitted = |field| omits_zero(structure, field) || is_empty_map(field);
            !(value.is_null() || is_zero(value) && structure.field(name).is_some_and(is_omitted))
        });
    }
    by_type::fill(structure.name, object);
    // Of the scalars only a quantity or a null changes, and most structs have neither.
    let may_change = |value: &Value| structure.fields.has_quantity() || !(value.is_string() || value.is_boolean());
    for (name, value) in object.iter_mut().filter(|(_, value)| may_change(value)) {
        if let Some(field) = structure.field(name) {
            normalize(value, field.ty);
        }
    }
}

fn is_zero(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(flag) => !flag,
        Value::Number(number) => number.as_i64() == Some(0),
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(entries) => entries.is_empty(),
    }
}

/// Whether the server cannot tell this field's zero from its absence. OpenAPI does not say, hence the lists.
fn omits_zero(structure: &Struct, field: &Field) -> bool {
    const PLAIN_SCALARS: &[&str] = &[
        "globalDefault",
        "hostIPC",
        "hostNetwork",
        "hostPID",
        "hostPort",
        "initialDelaySeconds",
        "minReadySeconds",
        "nodePort",
        "paused",
        "stdin",
        "stdinOnce",
        "tty",
        "unschedulable",
    ];
    const EMPTY_IS_A_VALUE: &[&str] = &[
        "apiGroup",
        "completionMode",
        "managedBy",
        "nodeAffinityPolicy",
        "nodeTaintsPolicy",
        "podReplacementPolicy",
        "preemptionPolicy",
        "runtimeClassName",
        "selectPolicy",
        "timeZone",
        "unhealthyPodEvictionPolicy",
        "volumeAttributesClassName",
        "volumeBindingMode",
        "volumeMode",
    ];
    match field.ty {
        _ if field.is_required() || field.is_literal() => false,
        Type::List(_) => structure.name != "HPAScalingRules",
        Type::One(Element::String) => {
            let names_no_class = (structure.name, field.name) == ("PersistentVolumeClaimSpec", "storageClassName");
            !names_no_class && !EMPTY_IS_A_VALUE.contains(&field.name)
        }
        Type::One(Element::Boolean | Element::Int32) => {
            let is_read_only = field.name == "readOnly" && structure.name != "AzureDiskVolumeSource";
            structure.name == "Probe" || is_read_only || PLAIN_SCALARS.contains(&field.name)
        }
        _ => false,
    }
}

/// Sets a field unless it is set.
fn or(object: &mut Object, name: &str, default: impl Into<Value>) {
    if !object.contains_key(name) {
        object.insert(name.into(), default.into());
    }
}

/// The object in a field, made if it is missing. `None` if something else is there.
fn child<'o>(object: &'o mut Object, name: &str) -> Option<&'o mut Object> {
    let value = object.entry(name).or_insert(Value::Null);
    if value.is_null() {
        *value = Value::Object(Object::new());
    }
    value.as_object_mut()
}

fn is(object: &Object, name: &str, expected: &str) -> bool {
    object.get(name).is_some_and(|value| value == expected)
}
