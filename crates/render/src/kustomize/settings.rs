//! The fields that a kustomization may have. As in Go, their names may be in any case.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::Value;
use skewlab_api::spelling::closest;
use skewlab_manifest::rendering::Fault;

use crate::tree::{Data, Node};

/// Each type's fields, as `name` for a string or `name:TYPE`. `[]` makes a list of it, and `{}` a map.
static TYPES: LazyLock<BTreeMap<&str, Vec<(&str, &str)>>> = LazyLock::new(|| {
    let (mut types, mut names) = (BTreeMap::<_, Vec<_>>::new(), "");
    for line in include_str!("settings.txt").lines().filter(|line| !line.starts_with('#')) {
        if !line.starts_with(' ') {
            names = line;
            continue;
        }
        let fields = line.split_whitespace().map(|field| field.split_once(':').unwrap_or((field, "string")));
        names.split(' ').for_each(|name| types.entry(name).or_default().extend(fields.clone()));
    }
    types
});

/// Spells the fields as the types do, and refuses those that are unknown or of the wrong sort.
pub(super) fn check(node: &mut Node, name: &str) -> Result<(), Fault> {
    visit(node, name, true)
}

/// For what Kustomize reads leniently: it passes over unknown fields, and takes a number for a string.
pub(super) fn respell(node: &mut Node, name: &str) -> Result<(), Fault> {
    visit(node, name, false)
}

fn visit(node: &mut Node, name: &str, is_strict: bool) -> Result<(), Fault> {
    let found = match &node.data {
        Data::List(_) => "array",
        Data::Map(_) => "object",
        Data::Scalar(scalar) => match scalar.value() {
            Value::Null => return Ok(()),
            Value::Bool(_) => "bool",
            Value::Number(_) => "number",
            _ => "string",
        },
    };
    match (found, name.split_at_checked(2), TYPES.get(name)) {
        _ if name == "any" || name == found => Ok(()),
        ("bool" | "number", ..) if name == "string" && !is_strict => Ok(()),
        ("array", Some(("[]", item)), _) => {
            node.items_mut().iter_mut().try_for_each(|each| visit(each, item, is_strict))
        }
        ("object", Some(("{}", item)), _) => node.entries_mut().try_for_each(|(_, each)| visit(each, item, is_strict)),
        ("object", _, Some(fields)) => visit_fields(node, fields, is_strict),
        _ => {
            let fault = node
                .origin
                .fault(format!("invalid Kustomization: cannot unmarshal {found} into a field of type {name}"));
            Err(if name == "string" && node.scalar().is_some() {
                fault.with_hint("Put the value in quotes.")
            } else {
                fault
            })
        }
    }
}

fn visit_fields(node: &mut Node, fields: &[(&str, &str)], is_strict: bool) -> Result<(), Fault> {
    let Data::Map(entries) = std::mem::replace(&mut node.data, Data::MAP) else { return Ok(()) };
    for (key, mut value) in entries {
        if let Some((name, inner)) = fields.iter().find(|(name, _)| name.eq_ignore_ascii_case(&key)) {
            visit(&mut value, inner, is_strict)?;
            node.set(name, value);
        } else if is_strict {
            let mut fault = value.origin.fault(format!("invalid Kustomization: unknown field {key:?}"));
            fault.hint =
                closest(&key, fields.iter().map(|(name, _)| *name)).map(|name| format!("Did you mean {name}?"));
            return Err(fault);
        }
    }
    Ok(())
}
