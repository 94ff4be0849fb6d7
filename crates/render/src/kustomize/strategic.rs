//! Kustomize's strategic merge, which is not the API server's.
//!
//! The patch's items come first in a merged list. The whole object is gone through, even where the patch is silent,
//! so a key with nothing after it is dropped, and of two items with one name only the last is left.

use skewlab_api::Str;
use skewlab_manifest::rendering::Fault;

use super::budget::Budget;
use super::field_spec::wrong_shape;
use super::schema::{Field, Schema, Schemas};
use crate::tree::{Data, Node};

const DIRECTIVE: &str = "$patch";

#[derive(Clone, Copy, PartialEq)]
enum Directive {
    Merge,
    Replace,
    Delete,
}

impl Directive {
    /// That of a map, or of a list, where it is an item by itself.
    fn of(patch: &Node) -> Result<Self, Fault> {
        let holder = if patch.is_list() { patch.items().iter().find(|item| is_directive(item)) } else { Some(patch) };
        let Some(word) = holder.and_then(|holder| holder.get(DIRECTIVE)) else { return Ok(Self::Merge) };
        match word.text() {
            "merge" => Ok(Self::Merge),
            "replace" => Ok(Self::Replace),
            "delete" => Ok(Self::Delete),
            other => Err(word.origin.fault(format!("unknown patch strategy '{other}'"))),
        }
    }
}

fn is_directive(item: &Node) -> bool {
    matches!(item.entries(), [(key, _)] if key == DIRECTIVE)
}

pub(super) struct Merger<'s, 'b> {
    pub schemas: Schemas<'s>,
    pub budget: &'b mut Budget,
}

impl<'s> Merger<'s, '_> {
    /// `None` if the patch deletes the object.
    pub fn merge(&mut self, object: Node, patch: &Node) -> Result<Option<Node>, Fault> {
        self.budget.bytes(patch.size(), &patch.origin)?;
        self.value(Some(object), Some(patch), (Schema::Unknown, None))
    }

    fn value(&mut self, old: Option<Node>, patch: Option<&Node>, field: Field<'s>) -> Result<Option<Node>, Fault> {
        let (schema, keys) = field;
        let Some(patch) = patch else {
            return match old {
                Some(old) if old.is_map() => self.map(old, None, schema).map(Some),
                Some(old) if old.is_list() && keys.is_some() => self.list(old, &[], schema, keys).map(Some),
                Some(old) if old.is_null() => Ok(old.scalar().is_some_and(|null| !null.text.is_empty()).then_some(old)),
                old => Ok(old),
            };
        };
        if patch.is_null() {
            return Ok(None);
        }
        let old = old.filter(|old| !old.is_null());
        if let Some(old) = old.as_ref().filter(|old| old.data.name() != patch.data.name()) {
            return Err(wrong_shape(patch, &old.data));
        }
        if !(patch.is_map() || patch.is_list() && keys.is_some()) {
            let mut new = patch.clone();
            if let (Data::Scalar(new), Some(old)) = (&mut new.data, old.as_ref().and_then(Node::scalar)) {
                new.is_quoted = old.is_quoted;
            }
            return Ok(Some(new));
        }
        let old = match Directive::of(patch)? {
            Directive::Delete => return Ok(None),
            Directive::Replace => None,
            Directive::Merge => old,
        };
        if patch.is_map() {
            return self.map(old.unwrap_or_else(|| Node::map(patch.origin.clone())), Some(patch), schema).map(Some);
        }
        let old = old.unwrap_or_else(|| Node { data: Data::blank(), origin: patch.origin.clone() });
        self.list(old, patch.items(), schema, keys).map(Some)
    }

    fn map(&mut self, mut old: Node, patch: Option<&Node>, mut schema: Schema<'s>) -> Result<Node, Fault> {
        for object in [Some(&old), patch].into_iter().flatten() {
            if matches!(schema, Schema::Unknown) {
                schema = self.schemas.of_object(object);
            }
        }
        let added = patch.map_or(&[][..], Node::entries).iter().map(|(key, _)| key);
        let added = Vec::from_iter(added.filter(|key| *key != DIRECTIVE && old.get(key).is_none()));
        let kept =
            if let Data::Map(entries) = std::mem::replace(&mut old.data, Data::MAP) { entries } else { Vec::new() };
        self.budget.steps(kept.len(), &old.origin)?;
        let kept = kept.into_iter().map(|(key, child)| (key, Some(child)));
        let mut entries = Vec::new();
        for (key, child) in kept.chain(added.into_iter().map(|key| (key.clone(), None))) {
            let field = self.schemas.field(schema, &key);
            entries
                .extend(self.value(child, patch.and_then(|patch| patch.get(&key)), field)?.map(|child| (key, child)));
        }
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(Node { data: Data::Map(entries), origin: old.origin })
    }

    /// `old` is blank where the patch's list is new.
    fn list(&mut self, old: Node, patch: &[Node], schema: Schema<'s>, keys: Option<Vec<&str>>) -> Result<Node, Fault> {
        let patch = Vec::from_iter(patch.iter().filter(|item| !is_directive(item)).cloned());
        let kept = if let Data::List(items) = old.data { Some(items) } else { None };
        self.budget.steps((kept.as_ref().map_or(0, Vec::len) + patch.len()).saturating_pow(2) / 4, &old.origin)?;
        let keys = keys.unwrap_or_default();
        let mut items = Vec::<Node>::new();
        if keys.is_empty() {
            for item in patch.into_iter().chain(kept.into_iter().flatten()) {
                if items.iter().all(|seen| seen.text() != item.text()) {
                    items.push(item);
                }
            }
        } else {
            items = self.keyed_items(kept, patch, schema, &keys)?;
        }
        Ok(Node { data: Data::List(items), origin: old.origin })
    }

    fn keyed_items(
        &mut self,
        old: Option<Vec<Node>>,
        mut patch: Vec<Node>,
        schema: Schema<'s>,
        keys: &[&str],
    ) -> Result<Vec<Node>, Fault> {
        // A list that is new is merged with itself.
        let (is_new, mut old) = (old.is_none(), old.unwrap_or_else(|| patch.clone()));
        old.iter_mut().filter(|_| is_new).for_each(|item| _ = item.remove(DIRECTIVE));
        let ids = identities(patch.iter().chain(&old), keys);
        let is_used = |position: &usize| ids.iter().any(|id| !id[*position].1.is_empty());
        let used = Vec::from_iter((0..keys.len()).filter(is_used));
        let used = if used.is_empty() { Vec::from_iter(0..keys.len()) } else { used };
        let mut merged = Vec::new();
        for id in &ids {
            let given = Vec::from_iter(id.iter().filter(|(_, value)| !value.is_empty()).cloned());
            let sought = if given.is_empty() { id } else { &given };
            // Nothing is found for an item without its key, and so all the items that have one are removed below.
            let is_sought =
                |item: &Node| sought.iter().all(|(key, value)| item.get(key).is_some_and(|own| own.text() == value));
            let position = old.iter().position(is_sought);
            let change = patch.iter_mut().find(|item| is_sought(item));
            let kept = position.filter(|_| !is_new).map(|position| old[position].clone());
            let item = self.value(kept, change.as_deref(), (schema, None))?;
            // A directive counts once, though two ports may turn out to have one identity.
            let directive = change.and_then(|change| change.remove(DIRECTIVE));
            let id = Vec::from_iter(used.iter().map(|position| id[*position].clone()));
            let Some(item) = item.filter(|item| !item.is_empty()) else {
                old.retain(|item| !has(item, &id));
                continue;
            };
            // `$patch: replace` on an item only moves it: the old item is put back below.
            let replaces = !is_new && directive.is_some_and(|word| word.text() == "replace");
            if let Some(position) = position.filter(|_| !replaces) {
                old[position] = item.clone();
            }
            put(&mut merged, item, &id);
        }
        for item in old.into_iter().filter(|item| !item.is_empty()) {
            let present = used.iter().filter_map(|position| Some((keys[*position], item.get(keys[*position])?)));
            let id = Vec::from_iter(present.map(|(key, value)| (key, Str::from(value.text()))));
            if used.len() > 1 || id.is_empty() {
                merged.retain(|other| !has(other, &id));
            }
            put(&mut merged, item, &id);
        }
        Ok(merged)
    }
}

/// An item's merge keys with their values, which are empty where it has none.
type Identity<'k> = Vec<(&'k str, Str)>;

/// Each identity once. One that lacks a key, as a port may lack its protocol, takes it from another that agrees.
fn identities<'n, 'k>(items: impl Iterator<Item = &'n Node>, keys: &[&'k str]) -> Vec<Identity<'k>> {
    let of_item =
        |item: &Node| Vec::from_iter(keys.iter().map(|key| (*key, item.get(key).map_or("", Node::text).into())));
    let mut ids = Vec::<Identity>::new();
    for id in items.map(of_item) {
        if !ids.contains(&id) {
            ids.push(id);
        }
    }
    for index in (0..ids.len()).filter(|_| keys.len() > 1) {
        let own = ids[index].clone();
        for other in 0..ids.len() {
            let pairs = || own.iter().zip(&ids[other]);
            if pairs().any(|(a, b)| a == b) && pairs().all(|(a, b)| a == b || a.1.is_empty() || b.1.is_empty()) {
                ids[index] = pairs().map(|(a, b)| if a.1.is_empty() { b } else { a }).cloned().collect();
                ids[other] = ids[index].clone();
            }
        }
    }
    ids
}

/// An empty value stands for any, but the key must be there.
fn has(item: &Node, id: &[(&str, Str)]) -> bool {
    id.iter().all(|(key, value)| item.get(key).is_some_and(|own| value.is_empty() || own.text() == value))
}

/// Puts an item in the place of those with its identity, or else at the end.
fn put(items: &mut Vec<Node>, item: Node, id: &[(&str, Str)]) {
    if items.iter().any(|other| has(other, id)) {
        items.iter_mut().filter(|other| has(other, id)).for_each(|other| *other = item.clone());
    } else {
        items.push(item);
    }
}
