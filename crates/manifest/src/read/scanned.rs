//! Reads a document from its tape, one object at a time. Of a dumped object only what has to be checked is built.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value;
use skewlab_api::progress::{self, Stage};
use skewlab_api::{Str, validate};

use super::document::{Content, Environment, Heading, Taped};
use super::{Document, Inherited, Reader, Role};
use crate::syntax::tape::{Cursor, Id, Tape};
use crate::{Origin, Source};

pub(super) fn read(reader: &mut Reader, source: &Arc<Source>, tape: &Arc<Tape>, origin: Origin) {
    let mut scanned = Scanned { source, tape, environments: FxHashMap::default() };
    let root = tape.cursor(&source.text, Id::ROOT);
    let list = root.get("items").filter(|items| items.is_list()).and_then(|items| {
        let heading = Heading::of(&root.with_only(&["apiVersion", "kind"]));
        Some((items, Inherited::from_list(&heading)?))
    });
    let Some((items, inherited)) = list else { return scanned.object(reader, root, &Inherited::default(), origin) };
    for (index, item) in items.items().enumerate() {
        progress::report(Stage::Checking, index, tape.items.len());
        scanned.object(reader, item, &inherited, Origin { items: [Some(index as u32), None], ..origin });
    }
}

struct Scanned<'s> {
    source: &'s Arc<Source>,
    tape: &'s Arc<Tape>,
    /// Each `env` that has been checked: as [`Environment::json`], unless it has a fault.
    environments: FxHashMap<Id, Option<Arc<str>>>,
}

impl Scanned<'_> {
    fn object(&mut self, reader: &mut Reader, object: Cursor, inherited: &Inherited, origin: Origin) {
        let Some(heading) = dumped_heading(object, inherited) else {
            return reader.value(inherited.given_to(object.value()), origin);
        };
        let Some(role) = reader.role(&heading.api_version, &heading.kind, origin) else { return };
        let is_pod = role == Role::Modelled && heading.kind == "Pod";
        let (mut left_out, environments) = if is_pod { self.environments_of(object) } else { Default::default() };
        let managed = object.get("metadata").and_then(|metadata| metadata.get("managedFields"));
        if role == Role::Modelled {
            // These may hold anything.
            let sets = managed.into_iter().flat_map(Cursor::items).filter_map(|entry| entry.get("fieldsV1"));
            let unchecked = Vec::from_iter(sets.map(|set| set.id).chain(left_out.iter().copied()));
            if !reader.is_valid(Cow::Owned(heading.complete(object.without(&unchecked))), &heading, origin) {
                return;
            }
        }
        left_out.extend(managed.map(|managed| managed.id));
        let taped =
            Taped { source: self.source.clone(), tape: self.tape.clone(), id: object.id, left_out, environments };
        reader.documents.push(Document { value: Content::taped(heading, taped), origin, role });
    }

    /// Those that are valid. One that is not stays in its pod, to be reported with it.
    fn environments_of(&mut self, pod: Cursor) -> (Vec<Id>, Vec<Environment>) {
        let (mut ids, mut environments, spec) = (Vec::new(), Vec::new(), pod.get("spec"));
        for (list, is_of_init_container) in [("containers", false), ("initContainers", true)] {
            let containers = spec.and_then(|spec| spec.get(list)).into_iter().flat_map(Cursor::items);
            for (container, each) in containers.enumerate() {
                let Some(env) = each.get("env").filter(|env| env.items().next().is_some()) else { continue };
                let check = || validate::environment(env.value()).map(|env| env.to_string().into());
                if let Some(json) = self.environments.entry(env.id).or_insert_with(check).clone() {
                    ids.push(env.id);
                    environments.push(Environment { is_of_init_container, container, json });
                }
            }
        }
        (ids, environments)
    }
}

/// `None` for all but an object with a uid that is stored as it is written.
fn dumped_heading(object: Cursor, inherited: &Inherited) -> Option<Heading> {
    let metadata = object.get("metadata")?;
    metadata.get("uid").map(Cursor::value).filter(Value::is_string)?;
    let text = |field: Cursor| Str::from(field.value().as_str().unwrap_or_default());
    let heading = Heading {
        api_version: object.get("apiVersion").map_or_else(|| inherited.api_version.clone(), text),
        kind: object.get("kind").map_or_else(|| inherited.kind.clone(), text),
        name: metadata.get("name").map(text).unwrap_or_default(),
        namespace: metadata.get("namespace").map(text).unwrap_or_default(),
        is_dumped: true,
    };
    let is_special = matches!(&*heading.api_version, "" | "autoscaling/v1" | super::API_VERSION)
        || heading.kind.is_empty()
        || heading.kind.ends_with("List");
    (!is_special).then_some(heading)
}
