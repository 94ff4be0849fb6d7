//! Changes a node group's zones, machines or sizes in the text that declares it, and leaves the rest of the file as it is.

use std::ops::Range;

use hcl::edit::{
    Span,
    expr::{Expression, Object, ObjectKey},
    structure::Block,
};
use skewlab_api::sorting::Sort;
use skewlab_manifest::GroupEdit;
use skewlab_phrase::{Phrase, phrase};

use crate::{Address, Configuration, Instance, Kind, State, address::Key, syntax::argument};

/// Where a group's arguments are written.
#[derive(Clone, Copy)]
enum Holder<'c> {
    Block(&'c Block),
    Object(&'c Object),
}

pub(crate) fn entry<'c>(object: &'c Object, name: &str) -> Option<&'c Expression> {
    let is_named = |key: &ObjectKey| match key {
        ObjectKey::Ident(key) => key.as_str() == name,
        ObjectKey::Expression(key) => key.as_str() == Some(name),
    };
    object.iter().filter(|(key, _)| is_named(key)).last().map(|(_, value)| value.expr())
}

impl Holder<'_> {
    /// The range to replace, and its new text.
    fn set(self, text: &str, name: &str, value: &str) -> Option<(Range<usize>, String)> {
        let (old, span) = match self {
            Self::Block(block) => (argument(&block.body, name), block.span()?),
            Self::Object(object) => (entry(object, name), object.span()?),
        };
        if let Some(old) = old {
            return Some((old.span()?, value.to_owned()));
        }
        let open = span.start + text.get(span.clone())?.find('{')? + 1;
        let mut lines = text[open..span.end].lines();
        Some(match (lines.next()?.len(), lines.find(|line| !line.trim().is_empty())) {
            (rest, Some(next)) => (
                open + rest..open + rest,
                format!("\n{}{name} = {value}", &next[..next.len() - next.trim_start().len()]),
            ),
            (_, None) => (open..open, format!(" {name} = {value},")),
        })
    }
}

/// Returns the file's name and its new text, or a sentence that says why it has to be edited by hand.
pub fn rewrite_group(
    config: &Configuration,
    state: &State,
    group: &Instance,
    edit: &GroupEdit,
) -> Result<(String, String), Phrase> {
    let by_hand = || phrase!("edit-terraform-by-hand", address = &group.address);
    let first = group.address.0.first().filter(|step| step.key == Key::None).ok_or_else(by_hand)?;
    let item = config.root.item(&first.kind, &first.name).ok_or_else(by_hand)?;
    let is_built_in = config.root.children.get(&first.name).is_some_and(|module| module.is_built_in);
    let (subnets, sizes) = match &group.address.0[1..] {
        [] => (
            Holder::Block(&item.block),
            Holder::Block(item.block.body.get_blocks("scaling_config").next().ok_or_else(by_hand)?),
        ),
        [_] if is_built_in => (Holder::Block(&item.block), Holder::Block(&item.block)),
        [call, _] if let (true, Key::Name(key)) = (is_built_in, &call.key) => {
            let groups = item.get(&format!("{}s", call.name)).and_then(Expression::as_object);
            let own = groups.and_then(|groups| entry(groups, key)?.as_object()).ok_or_else(by_hand)?;
            (Holder::Object(own), Holder::Object(own))
        }
        _ => return Err(by_hand()),
    };
    let mut settings = Vec::new();
    for (name, size) in [("min_size", edit.min_size), ("max_size", edit.max_size), ("desired_size", edit.desired_size)]
    {
        settings.extend(size.map(|size| (sizes, name, size.to_string())));
    }
    settings.extend(edit.instance_type.as_ref().map(|name| (subnets, "instance_types", format!("[{name:?}]"))));
    if let Some(zones) = &edit.zones {
        let references: Vec<_> = zones.iter().map(|zone| subnet_in(config, state, group, zone)).collect();
        settings.push((subnets, "subnet_ids", format!("[{}]", references.join(", "))));
    }
    let mut text = item.file.text.clone();
    let edits = settings.into_iter().map(|(holder, name, value)| holder.set(&text, name, &value));
    let mut edits = edits.collect::<Option<Vec<_>>>().ok_or_else(by_hand)?;
    edits.order_by_key(|(range, _)| range.start);
    for (range, new) in edits.into_iter().rev() {
        text.get(range.clone()).ok_or_else(by_hand)?;
        text.replace_range(range, &new);
    }
    Ok((item.file.name.clone(), text))
}

/// An expression for a subnet in the zone: one that the group has, or else one like those, or else the zone's name.
fn subnet_in(config: &Configuration, state: &State, group: &Instance, zone: &str) -> String {
    let subnets = || state.instances().iter().filter(|each| each.kind() == Kind::Subnet);
    let is_used = |subnet: &Instance| group.attributes["subnet_ids"].items().contains(&subnet.attributes["id"]);
    let family = |subnet: &Instance| subnet.address.with_key(Key::None);
    let families: Vec<Address> = subnets().filter(|each| is_used(each)).map(family).collect();
    let in_zone = subnets().filter(|each| each.attributes["availability_zone"] == zone.into());
    let best = in_zone.min_by_key(|each| (!is_used(each), !families.contains(&family(each))));
    match best.map(|best| (&best.address, &best.address.0[..])) {
        Some((address, [_])) => format!("{address}.id"),
        Some((_, [call, subnet])) if config.root.children.get(&call.name).is_some_and(|module| module.is_built_in) => {
            format!("module.{}{}.{}_subnets{}", call.name, call.key, subnet.name, subnet.key)
        }
        _ => format!("{zone:?}"),
    }
}
