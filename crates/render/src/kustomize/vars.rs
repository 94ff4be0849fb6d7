//! `vars`: `$(NAME)` in certain fields stands for a field of some object, as it is at the end of the build.

use std::collections::BTreeMap;

use skewlab_manifest::rendering::Fault;

use super::budget::Budget;
use super::field_path;
use super::field_spec::{self, FieldSpec};
use super::id::{Gvk, Id};
use super::resource::Resource;
use crate::tree::{Data, Node, Scalar, Tag};

/// Marks the object that a var means, since later kustomizations may bring others of that name.
pub(super) fn bind(resources: &mut [Resource], var: &Node) -> Result<(), Fault> {
    let Some(reference) = var.at("objref") else { return Ok(()) };
    let gvk = match reference.filled("apiVersion") {
        Some(version) => Gvk::new(version.text(), reference.text_at("kind")),
        None => Gvk::of_setting(reference),
    };
    let (name, namespace) = (reference.text_at("name"), reference.text_at("namespace"));
    let fits = |id: &Id| id.gvk == gvk && id.name == name && (namespace.is_empty() || id.is_in(namespace));
    let mut found = resources.iter_mut().filter(|resource| resource.was_named(name) && resource.ids().iter().any(fits));
    match (found.next(), found.count()) {
        (None, _) => {}
        (Some(resource), 0) => resource.vars.push(var.text_at("name").into()),
        (Some(_), more) => {
            let problem = format!("found {} resId matches for var {}", more + 1, var.text_at("name"));
            return Err(var.origin.fault(format!("{problem} (unable to disambiguate)")));
        }
    }
    Ok(())
}

pub(super) fn resolve(
    resources: &mut [Resource],
    vars: &[Node],
    specs: &[FieldSpec],
    is_whole: bool,
    budget: &mut Budget,
) -> Result<(), Fault> {
    let mut values = BTreeMap::new();
    for var in vars {
        let name = var.text_at("name");
        let Some(source) = resources.iter().find(|resource| resource.vars.iter().any(|each| each == name)) else {
            if is_whole {
                return Err(var
                    .origin
                    .fault(format!("var '{name}' cannot be mapped to a field in the set of known resources")));
            }
            continue;
        };
        let path = field_path::split(var.filled("fieldref.fieldPath").map_or("metadata.name", Node::text));
        let path = Vec::from_iter(path.into_iter().flat_map(|part| {
            let indexed = part.strip_suffix(']').and_then(|part| part.rsplit_once('['));
            let indexed = indexed.filter(|(_, index)| index.parse::<u32>().is_ok());
            indexed.map_or_else(|| vec![part.clone()], |(key, index)| vec![key.into(), index.into()])
        }));
        let missing =
            || var.origin.fault(format!("field specified in var '{name}' not found in corresponding resource"));
        if values.insert(name, field_path::lookup(&source.node, &path).ok_or_else(missing)?.clone()).is_some() {
            return Err(var.origin.fault(format!("var '{name}' already encountered")));
        }
    }
    for resource in resources.iter_mut().filter(|_| !values.is_empty()) {
        field_spec::visit(specs, &mut resource.node, None, &mut |field| {
            field.items_mut().iter_mut().try_for_each(|item| expand(item, &values, budget))?;
            field.entries_mut().try_for_each(|(_, value)| expand(value, &values, budget))?;
            expand(field, &values, budget)
        })?;
    }
    Ok(())
}

/// `$$` is a dollar sign. A string that is one reference and no more takes the value's type.
fn expand(field: &mut Node, values: &BTreeMap<&str, Node>, budget: &mut Budget) -> Result<(), Fault> {
    let value_of = |name: &str| values.get(name).filter(|value| value.scalar().is_some());
    let (mut rest, mut text) = (field.text(), String::new());
    if !rest.contains('$') && field.scalar().is_none_or(|scalar| scalar.tag != Tag::None) {
        return Ok(());
    } else if let Some(value) = rest.strip_prefix("$(").and_then(|rest| rest.strip_suffix(')')).and_then(value_of) {
        *field = budget.copy(value, 0, &field.origin)?;
        return Ok(());
    }
    while let Some((before, after)) = rest.split_once('$') {
        text += before;
        let reference = after.strip_prefix('(').and_then(|after| after.split_once(')'));
        rest = reference.map_or_else(|| after.strip_prefix('$').unwrap_or(after), |(_, rest)| rest);
        let piece = match reference {
            Some((name, _)) => value_of(name).map_or_else(|| format!("$({name})"), |value| value.text().into()),
            None => "$".into(),
        };
        budget.bytes(piece.len(), &field.origin)?;
        text += &piece;
    }
    field.data = Data::Scalar(Scalar::string(text + rest));
    Ok(())
}
