//! Merging one object into another: JSON merge patch, strategic merge patch, and `apply`'s three-way merge.

use serde_json::{Map, Value};

use crate::{
    json::{Json, go_text},
    schema::{merge_key, patch_strategy},
    sorting::Sort,
};

/// JSON Merge Patch (RFC 7386): maps merge, null removes, and anything else replaces.
pub fn merge(target: &mut Value, patch: &Value) {
    let Value::Object(changes) = patch else { return *target = patch.clone() };
    let fields = target.fields_mut();
    for (key, change) in changes {
        if change.is_null() {
            fields.remove(key);
        } else {
            merge(fields.entry(key).or_insert(Value::Null), change);
        }
    }
}

/// A strategic merge patch: as [`merge`], but the lists that the schema marks merge item by item.
///
/// Follows `StrategicMergePatch`.
pub fn strategic(live: &Value, patch: &Value) -> Result<Value, String> {
    Merge::new(live, false).value(live, patch, &Value::Null)
}

pub struct Applied {
    pub object: Value,
    /// Whether kubectl would send a patch. It may, even if the server then finds nothing to change.
    pub differs: bool,
}

/// Sets what `wanted` has, removes what `last` had and `wanted` has not, and keeps whatever else is live.
///
/// Follows `CreateThreeWayMergePatch`.
pub fn three_way(live: &Value, wanted: &Value, last: &Value) -> Result<Applied, String> {
    let mut merge = Merge::new(live, true);
    let object = merge.value(live, wanted, last)?;
    Ok(Applied { differs: merge.sends_directive || object != *live, object })
}

struct Merge<'a> {
    kind: String,
    /// The fields that lead to the value in hand.
    path: Vec<&'a str>,
    is_apply: bool,
    /// Whether kubectl would send a list's order or a whole map, which it does even if nothing changes.
    sends_directive: bool,
}

impl<'a> Merge<'a> {
    fn new(live: &Value, is_apply: bool) -> Self {
        Self { kind: live["kind"].text(), path: Vec::new(), is_apply, sends_directive: false }
    }

    fn value(&mut self, live: &Value, patch: &'a Value, last: &Value) -> Result<Value, String> {
        match patch {
            Value::Object(_) => self.map(live, patch, last),
            Value::Array(items) if patch_strategy(&self.kind, &self.path).merge => {
                self.list(live.items(), items, last.items()).map(Value::Array)
            }
            _ => Ok(patch.clone()),
        }
    }

    fn map(&mut self, live: &Value, patch: &'a Value, last: &Value) -> Result<Value, String> {
        let strategy = patch_strategy(&self.kind, &self.path);
        let mut fields = live.as_object().cloned().unwrap_or_default();
        match patch["$patch"].as_str() {
            Some("delete") => return Ok(Map::new().into()),
            Some("replace") => fields.clear(),
            Some(other) => return Err(format!("unknown patch type: {other} in map: {}", go_text(patch))),
            None if strategy.replace => {
                fields.clear();
                self.sends_directive = true;
            }
            None => {}
        }
        // Of a union such as a volume's source, `apply` keeps only the members that the file has.
        let is_union = self.is_apply && strategy.retain_keys && patch.entries().next().is_some();
        let retained = patch["$retainKeys"].as_array();
        fields.retain(|key, _| {
            (patch.get(key).is_some() || !(is_union || last.get(key).is_some()))
                && retained.is_none_or(|keys| keys.iter().any(|kept| kept == key))
        });
        for (key, change) in patch.entries() {
            if let Some(list) = key.strip_prefix("$deleteFromPrimitiveList/") {
                if let Some(Value::Array(items)) = fields.get_mut(list) {
                    items.retain(|item| !change.items().contains(item));
                }
            } else if change.is_null() {
                fields.remove(key);
            } else if !["$patch", "$retainKeys"].contains(&key.as_str()) && !key.starts_with("$setElementOrder/") {
                self.path.push(key);
                let merged = self.value(fields.get(key).unwrap_or(&Value::Null), change, &last[key])?;
                self.path.pop();
                fields.insert(key.clone(), merged);
            }
        }
        for (key, order) in patch.entries() {
            if let Some(list) = key.strip_prefix("$setElementOrder/")
                && let Some(Value::Array(items)) = fields.get_mut(list)
            {
                let is_named = |item: &Value, by: &Value| item == by || by.entries().any(|(k, v)| item[k] == *v);
                items.order_by_key(|item| order.items().iter().position(|by| is_named(item, by)).unwrap_or(usize::MAX));
            }
        }
        Ok(fields.into())
    }

    fn list(&mut self, live: &[Value], patch: &'a [Value], last: &[Value]) -> Result<Vec<Value>, String> {
        let key = merge_key(&self.kind, &self.path);
        let id = |item: &Value| key.map_or(item, |key| &item[key]).clone();
        if patch.iter().any(|item| item["$patch"] == "replace") {
            return Ok(patch.iter().filter(|item| item["$patch"].is_null()).cloned().collect());
        }
        if let (Some(key), Some(item)) = (key, patch.iter().find(|item| id(item).is_null())) {
            return Err(format!("map: {} does not contain declared merge key: {key}", go_text(item)));
        }
        self.sends_directive |= !live.iter().map(id).eq(patch.iter().map(id));
        let (deleted, given): (Vec<_>, Vec<_>) = patch.iter().partition(|item| item["$patch"] == "delete");
        let given_ids: Vec<_> = given.iter().copied().map(id).collect();
        let dropped: Vec<_> =
            deleted.into_iter().map(id).chain(last.iter().map(id).filter(|old| !given_ids.contains(old))).collect();
        let kept: Vec<_> = live.iter().filter(|item| !dropped.contains(&id(item))).collect();

        let mut order: Vec<_> = kept.iter().copied().map(id).collect();
        if self.is_apply {
            // On the server, new items take over the places that dropped ones free at the end of the list.
            let new: Vec<_> = given_ids.iter().filter(|id| !order.contains(id)).cloned().collect();
            order.extend(new.into_iter().take(live.len() - kept.len()));
        }
        let place = |item: &Value| order.iter().position(|known| *known == id(item));
        let mut others = kept.iter().copied().filter(|item| !given_ids.contains(&id(item))).peekable();
        let mut merged = Vec::new();
        for (index, item) in given.into_iter().enumerate() {
            // The patch sets the order of its own items. The others stay ahead of those that they were ahead of.
            while let Some(other) = others.next_if(|other| place(other) < place(item)) {
                merged.push(other.clone());
            }
            // Items can share a key, as one port does for TCP and UDP; they pair off in order.
            let repeat = given_ids[..index].iter().filter(|earlier| **earlier == id(item)).count();
            let was = kept.iter().copied().filter(|old| id(old) == id(item)).nth(repeat);
            let last = last.iter().filter(|old| id(old) == id(item)).nth(repeat);
            merged.push(self.value(was.unwrap_or(&Value::Null), item, last.unwrap_or(&Value::Null))?);
        }
        merged.extend(others.cloned());
        Ok(merged)
    }
}
