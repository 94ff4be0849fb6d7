//! Copies a field of one object into fields of others.

use skewlab_api::Str;
use skewlab_manifest::rendering::Fault;
use skewlab_manifest::{parse_value, plain_value};

use super::budget::{Budget, check_depth};
use super::field_path::{self, condition, judged};
use super::field_spec::wrong_shape;
use super::hash::go_escaped;
use super::id::{Gvk, Id};
use super::resource::Resource;
use super::select::{Selector, regex};
use crate::tree::{Data, Node, Scalar, Tag};

const NAME: &str = "metadata.name";

/// Where some of the objects could not be had, a source that is missing may be among them, and is no fault.
pub(super) fn apply(
    resources: &mut [Resource],
    entry: &Node,
    is_whole: bool,
    budget: &mut Budget,
) -> Result<(), Fault> {
    let value = match (entry.at("source"), entry.at("sourceValue"), entry.at("targets")) {
        (Some(_), Some(_), _) => return Err(entry.origin.fault("value and resource selectors are mutually exclusive")),
        (Some(source), None, Some(_)) => match source_value(resources, source)? {
            Some(value) => value,
            None if is_whole => return Err(source.origin.fault(format!("nothing selected by {}", described(source)))),
            None => return Ok(()),
        },
        (None, Some(value), Some(_)) => value.clone(),
        _ => return Err(entry.origin.fault("replacements must specify a source and at least one target")),
    };
    for target in entry.items_at("targets") {
        budget.steps(resources.len(), &target.origin)?;
        let select =
            target.at("select").ok_or_else(|| target.origin.fault("target must specify resources to select"))?;
        let select = Selector::of(select)?;
        let rejects = target.items_at("reject").iter().map(Selector::of).collect::<Result<Vec<_>, _>>()?;
        let name = [Node::string(NAME, target.origin.clone())];
        let paths = Some(target.items_at("fieldPaths")).filter(|paths| !paths.is_empty()).unwrap_or(&name);
        for resource in resources.iter_mut() {
            let is_selected = select.selects_an_id_of(resource) && select.selects_metadata_of(resource);
            if is_selected && !rejects.iter().any(|reject| reject.rejects(resource)) {
                for path in paths {
                    Writer { value: &value, target, path, budget, written: 0 }.write(&mut resource.node)?;
                }
            }
        }
    }
    Ok(())
}

fn described(source: &Node) -> Id {
    let namespace = source.filled("namespace").map(|namespace| namespace.text().into());
    Id { name: source.text_at("name").into(), namespace, gvk: Gvk::of_setting(source) }
}

fn source_value(resources: &[Resource], source: &Node) -> Result<Option<Node>, Fault> {
    let wanted = described(source);
    let fits = |id: &Id| {
        let is_there = wanted.namespace.is_none() || wanted.namespace == id.namespace;
        wanted.gvk.selects(&id.gvk) && (wanted.name.is_empty() || wanted.name == id.name) && is_there
    };
    let mut found = resources.iter().filter(|resource| resource.ids().iter().any(fits));
    let Some(resource) = found.next() else { return Ok(None) };
    if found.next().is_some() {
        return Err(source.origin.fault(format!("multiple matches for selector {wanted}")));
    }
    let path = source.filled("fieldPath").map_or(NAME, Node::text);
    let value = field_path::lookup(&resource.node, &field_path::split(path)).filter(|value| !value.is_empty());
    let missing = || source.origin.fault(format!("fieldPath `{path}` is missing for replacement source {wanted}"));
    let mut value = value.ok_or_else(missing)?.clone();
    if let Some(delimiter) = source.filled("options.delimiter") {
        let Data::Scalar(scalar) = &mut value.data else { return Err(only_for_scalars(delimiter)) };
        let index = index(source);
        let part = usize::try_from(index).ok().and_then(|index| scalar.text.split(delimiter.text()).nth(index));
        let beyond =
            || source.origin.fault(format!("options.index {index} is out of bounds for value {}", scalar.text));
        scalar.text = part.ok_or_else(beyond)?.into();
    }
    Ok(Some(value))
}

fn index(end: &Node) -> i64 {
    end.text_at("options.index").parse().unwrap_or(0)
}

fn only_for_scalars(delimiter: &Node) -> Fault {
    delimiter.origin.fault("delimiter option can only be used with scalar nodes")
}

/// Puts a value at one of a target's paths.
struct Writer<'w> {
    value: &'w Node,
    target: &'w Node,
    path: &'w Node,
    budget: &'w mut Budget,
    written: usize,
}

impl Writer<'_> {
    fn creates(&self) -> bool {
        self.target.is_set("options.create")
    }

    fn not_found(&self) -> Fault {
        let verb = if self.creates() { "find or create" } else { "find" };
        self.path.origin.fault(format!("unable to {verb} field {:?} in replacement target", self.path.text()))
    }

    fn write(mut self, object: &mut Node) -> Result<(), Fault> {
        let path = field_path::split(self.path.text());
        check_depth(path.len() + self.value.height(), &self.path.origin)?;
        self.descend(object, &path, false)?;
        if self.written == 0 { Err(self.not_found()) } else { Ok(()) }
    }

    fn descend(&mut self, node: &mut Node, path: &[Str], is_new: bool) -> Result<(), Fault> {
        let Some((part, rest)) = path.split_first() else { return self.set(node, is_new) };
        let index = part.parse::<usize>().ok();
        let is_for_list = index.is_some() || part == "*" || condition(part).is_some();
        if is_new {
            node.data = if is_for_list { Data::LIST } else { Data::MAP };
        } else if node.is_null() {
            return Ok(());
        } else if node.scalar().is_some() {
            return self.descend_into_text(node, path);
        } else if node.is_list() != is_for_list {
            return Err(self.not_found());
        }
        if !is_for_list {
            let is_new = node.get(part).is_none();
            return if is_new && !self.creates() {
                Ok(())
            } else {
                self.descend(node.entry(part, Data::blank()), rest, is_new)
            };
        }
        let before = self.written;
        let condition = condition(part).map(|(key, value)| regex(value, self.path).map(|regex| (key, value, regex)));
        let condition = condition.transpose()?;
        let fits = |item: &Node| {
            let Some((key, _, regex)) = &condition else { return true };
            judged(item, key).is_some_and(|value| regex.is_match(value.text()))
        };
        for (position, item) in node.items_mut().iter_mut().enumerate() {
            if index.is_none_or(|index| index == position) && fits(item) {
                self.descend(item, rest, false)?;
            }
        }
        if self.written > before || !self.creates() || condition.is_none() && index != Some(node.items().len()) {
            return Ok(());
        }
        let mut item = Node { data: Data::blank(), origin: self.path.origin.clone() };
        if let Some((key, value, _)) = condition.as_ref().filter(|(key, ..)| !key.is_empty()) {
            item.entry(key, Data::Scalar(Scalar::plain(*value)));
        }
        let is_new = !item.is_map();
        self.descend(&mut item, rest, is_new)?;
        node.push(item);
        Ok(())
    }

    /// The path goes on inside a string that holds JSON.
    fn descend_into_text(&mut self, string: &mut Node, path: &[Str]) -> Result<(), Fault> {
        let inner = parse_value(string.text()).ok().filter(|inner| inner.is_object() || inner.is_array());
        let mut inner = Node::of_value(&inner.ok_or_else(|| self.not_found())?, string.origin.clone());
        if !string.text().trim_start().starts_with(['{', '[']) {
            return Err(self
                .path
                .origin
                .fault("Skewlab does not support replacements in YAML that is inside a string"));
        }
        self.descend(&mut inner, path, false)?;
        let is_indented = string.text().contains('\n') && string.text().contains("  ");
        let text = if is_indented { format!("{:#}", inner.value()) } else { inner.value().to_string() };
        string.data = Data::Scalar(Scalar::string(go_escaped(&text)));
        Ok(())
    }

    /// A scalar keeps its type, and takes only the text.
    fn set(&mut self, field: &mut Node, is_new: bool) -> Result<(), Fault> {
        self.written += 1;
        let value = self.budget.copy(self.value, 0, &self.path.origin)?;
        let delimiter = self.target.filled("options.delimiter");
        let old = match (&mut field.data, delimiter) {
            (Data::Scalar(old), _) if !is_new || value.scalar().is_some() => old,
            (_, Some(delimiter)) => return Err(only_for_scalars(delimiter)),
            (_, None) => {
                *field = value;
                return Ok(());
            }
        };
        let mut text = value.text().to_owned();
        if let Some(delimiter) = delimiter.map(Node::text) {
            let mut parts = Vec::from_iter(old.text.split(delimiter));
            match usize::try_from(index(self.target)) {
                Err(_) => parts.insert(0, value.text()),
                Ok(index) if index < parts.len() => parts[index] = value.text(),
                Ok(_) => parts.push(value.text()),
            }
            text = parts.join(delimiter);
        } else {
            field.origin = value.origin.clone();
        }
        let (was, is) = (tag(&old.text), tag(&text));
        if old.tag == Tag::Other && !old.is_quoted && was != is && was != "str" {
            return Err(self.path.origin.fault(format!("cannot decode !!{is} `{text}` as a !!{was}")));
        }
        if value.scalar().is_none() && !value.is_empty() && old.tag != Tag::String {
            return Err(wrong_shape(&value, &Data::blank()));
        }
        old.text = text.into();
        Ok(())
    }
}

fn tag(text: &str) -> &'static str {
    match plain_value(text) {
        None => "str",
        Some(serde_json::Value::Null) => "null",
        Some(serde_json::Value::Bool(_)) => "bool",
        Some(_) => "int",
    }
}
