//! Changes a rendered object by editing the files that it comes from.
//!
//! Each way to do that is a guess, which counts only once rendering again has given the wanted field.

use serde_json::{Value, json};
use skewlab_api::{FieldPath, Segment, json::Json};
use skewlab_manifest::edit::{self, Change};
use skewlab_manifest::rendering::{At, Files, Place};
use skewlab_manifest::{Document, Manifests, Origin, Source, folder, parse_value, parse_values, read};

use super::{files_of, is_same, kustomization_in, rendered};

/// How many keys of a chart's values are tried for a field that no value sets yet.
const MOST_KEYS: usize = 6;

pub struct Rewritten {
    pub sources: Vec<Source>,
    /// The one that was edited.
    pub file: String,
}

/// A file's path, and its new text.
type Guess = (String, String);

/// Makes a change to a field of `object`, which is rendered from these sources.
/// `None` if no edit was found that has the effect.
pub fn rewrite(sources: &[Source], object: &Value, path: &FieldPath, change: &Change) -> Option<Rewritten> {
    let manifests = rendered(read(sources).into(), None);
    let document = find(&manifests, object)?;
    let fields = wanted_fields(&document.value, path, change)?;
    let rewriter = Rewriter { manifests: &manifests, document, path, change, fields };
    let holds = |(file, text): Guess| {
        let sources = manifests.with_file(&file, &text).ok()?;
        let again = rendered(read(&sources).into(), None);
        let object = &find(&again, object).filter(|_| !again.has_errors())?.value;
        let is_wanted = |(path, wanted): &(FieldPath, Value)| path.get(object).unwrap_or(&Value::Null) == wanted;
        rewriter.fields.iter().all(is_wanted).then_some(Rewritten { sources, file })
    };
    rewriter.guesses().into_iter().find_map(holds)
}

fn find<'m>(manifests: &'m Manifests, object: &Value) -> Option<&'m Document> {
    manifests
        .documents
        .iter()
        .find(|document| is_same(&document.parts(&["metadata.name", "metadata.namespace"]), object))
}

/// The fields that a change comes to, each with its new value. That of one which goes is null.
fn wanted_fields(object: &Value, path: &FieldPath, change: &Change) -> Option<Vec<(FieldPath, Value)>> {
    let old = path.get(object).unwrap_or(&Value::Null);
    Some(match (change, path.segments().split_last()?) {
        (Change::Set(value), _) => vec![(path.clone(), value.clone())],
        (Change::Push(item), _) => vec![(path.clone(), old.items().iter().chain([item]).cloned().collect())],
        (Change::Remove, (Segment::Field(_), _)) => vec![(path.clone(), Value::Null)],
        (Change::Remove, (Segment::Index(index), list)) => {
            let list = FieldPath::from_iter(list.iter().cloned());
            let rest = list.get(object)?.items().iter().enumerate().filter(|(at, _)| at != index);
            vec![(list.clone(), rest.map(|(_, item)| item.clone()).collect())]
        }
        (Change::Flip, _) if old["whenUnsatisfiable"] == "ScheduleAnyway" => {
            vec![(path.at("whenUnsatisfiable"), json!("DoNotSchedule"))]
        }
        (Change::Flip, _) => {
            vec![(path.at("whenUnsatisfiable"), json!("ScheduleAnyway")), (path.at("minDomains"), Value::Null)]
        }
    })
}

struct Rewriter<'r> {
    manifests: &'r Manifests,
    document: &'r Document,
    path: &'r FieldPath,
    change: &'r Change,
    fields: Vec<(FieldPath, Value)>,
}

impl Rewriter<'_> {
    fn place(&self, path: &FieldPath) -> Place {
        self.manifests.place(self.document.origin, path)
    }

    fn old(&self, path: &FieldPath) -> &Value {
        path.get(&self.document.value).unwrap_or(&Value::Null)
    }

    /// The best first. A base serves other environments too, so it is edited only if no patch will do.
    fn guesses(&self) -> Vec<Guess> {
        let (files, file) = (files_of(self.manifests), self.place(&self.fields[0].0).file);
        let paths = self.manifests.deploy().into_iter().flat_map(|deploy| &deploy.paths);
        let paths = Vec::from_iter(paths.map(|path| folder::join("", path)));
        let overlays = Vec::from_iter(paths.iter().filter_map(|path| kustomization_in(&files, path)));
        let is_own = paths.iter().any(|path| path.is_empty() || file.starts_with(&format!("{path}/")));
        let in_place = [self.where_it_is_written(), self.as_one_value(), self.on_its_line()].into_iter().flatten();
        let undone = overlays.iter().filter_map(|overlay| self.without_patch(overlay));
        let patched = overlays.iter().flat_map(|overlay| self.with_patch(overlay));
        let mut guesses: Vec<_> = match is_own {
            true => undone.chain(in_place).chain(patched).collect(),
            false => patched.chain(in_place).collect(),
        };
        guesses.extend(self.by_name_in_values(&files));
        guesses.dedup();
        guesses
    }

    fn edited(&self, Place { file, at }: Place, change: &Change) -> Option<Guess> {
        let At::Field { document, path } = at else { return None };
        let text = change.make(self.manifests.file(&file)?, Origin::of_document(document), &path).ok()?;
        Some((file, text))
    }

    fn where_it_is_written(&self) -> Option<Guess> {
        match self.change {
            Change::Set(_) => None,
            change => self.edited(self.place(self.path), change),
        }
    }

    /// A constraint's mode may be a value, though the constraint is the template's. A value that is only a part of the
    /// field is left alone, and one that is written as a string, as Flux's variables have to be, stays one.
    fn as_one_value(&self) -> Option<Guess> {
        let (path, value) = &self.fields[0];
        let place = self.place(path);
        let At::Field { document, path: there } = &place.at else { return None };
        let documents = parse_values(&place.file, self.manifests.file(&place.file)?).ok()?;
        let value = match documents.get(*document).and_then(|document| there.get(document)) {
            Some(Value::String(written)) if !written.is_empty() && *written != self.old(path).text() => return None,
            Some(Value::String(written)) if !written.is_empty() && value.is_number() => value.text().into(),
            _ => value.clone(),
        };
        self.edited(place, &Change::Set(value))
    }

    /// In a template, or in a patch that is a string.
    fn on_its_line(&self) -> Option<Guess> {
        let (path, new) = &self.fields[0];
        let is_scalar = |value: &Value| value.is_string() || value.is_number() || value.is_boolean();
        let Place { file, at: At::Line { line, .. } } = self.place(path) else { return None };
        let old = Some(self.old(path)).filter(|old| is_scalar(old) && is_scalar(new))?.text();
        let mut lines = Vec::from_iter(self.manifests.file(&file)?.split_inclusive('\n'));
        let written = *lines.get(line.checked_sub(1)?)?;
        let is_word = |(start, _): &(usize, &str)| {
            !written[..*start].ends_with(char::is_alphanumeric)
                && !written[start + old.len()..].starts_with(char::is_alphanumeric)
        };
        let (start, _) = written.match_indices(&old).find(is_word)?;
        let replaced = [&written[..start], &new.text(), &written[start + old.len()..]].concat();
        lines[line - 1] = &replaced;
        Some((file, lines.concat()))
    }

    /// A kustomization's patches see names before it has added its own prefix and suffix.
    fn target(&self, kustomization: &Value) -> Value {
        let name = self.document.name();
        let name = name.strip_prefix(&kustomization["namePrefix"].text()).unwrap_or(name);
        let name = name.strip_suffix(&kustomization["nameSuffix"].text()).unwrap_or(name);
        json!({"kind": self.document.kind(), "name": name})
    }

    fn with_patch(&self, overlay: &str) -> Option<Guess> {
        let text = self.manifests.file(overlay)?;
        let operation = |(path, value): &(FieldPath, Value)| match (self.old(path), value) {
            (Value::Null, Value::Null) => None,
            (_, Value::Null) => Some(json!({"op": "remove", "path": path.pointer()})),
            (Value::Null, _) => Some(json!({"op": "add", "path": path.pointer(), "value": value})),
            _ => Some(json!({"op": "replace", "path": path.pointer(), "value": value})),
        };
        let operations = edit::append_documents("", &[self.fields.iter().filter_map(operation).collect()]);
        let patch = json!({"target": self.target(&parse_value(text).ok()?), "patch": operations});
        self.edited(Place::field(overlay, 0, "patches"), &Change::Push(patch))
    }

    /// Takes back the latest patch that is about these fields alone, as when a flip is flipped again.
    fn without_patch(&self, overlay: &str) -> Option<Guess> {
        let kustomization = parse_value(self.manifests.file(overlay)?).ok()?;
        let own = self.path.pointer();
        let is_about_it = |entry: &Value| {
            let operations = parse_value(&entry["patch"].text()).unwrap_or_default();
            let is_inside =
                |operation: &Value| format!("{}/", operation["path"].text()).starts_with(&format!("{own}/"));
            entry["target"] == self.target(&kustomization)
                && operations.as_array().is_some_and(|operations| operations.iter().all(is_inside))
        };
        let patches = kustomization["patches"].items();
        let index = patches.iter().rposition(is_about_it)?;
        let path = if patches.len() == 1 { "patches".into() } else { FieldPath::from("patches").index(index) };
        self.edited(Place::field(overlay, 0, path), &Change::Remove)
    }

    /// Charts name a value after the field that it fills, such as `tolerations`, and leave it empty until it is wanted.
    fn by_name_in_values(&self, files: &dyn Files) -> Vec<Guess> {
        let template = self.place(&FieldPath::root()).file;
        let Some(chart) = format!("/{template}").rsplit_once("/templates/").map(|(chart, _)| folder::join("", chart))
        else {
            return Vec::new();
        };
        let own_values = folder::join(&chart, "values.yaml");
        let values = files.text(&own_values).ok().and_then(|text| parse_value(&text).ok()).unwrap_or_default();
        let deploy = self.manifests.deploy().filter(|it| it.paths.iter().any(|path| folder::join("", path) == chart));
        let file = deploy.and_then(|deploy| deploy.values.last()).map_or(own_values, |file| folder::join("", file));

        let mut wanted = self.document.value.clone();
        self.fields.iter().for_each(|(path, value)| put(&mut wanted, path.segments(), value));
        let (segments, mut guesses) = (self.fields[0].0.segments(), Vec::new());
        for (depth, segment) in segments.iter().enumerate().skip(1).rev() {
            let Segment::Field(name) = segment else { continue };
            let value = FieldPath::from_iter(segments[..=depth].iter().cloned()).get(&wanted).cloned();
            let mut keys = Vec::new();
            keys_named(&values, name, &FieldPath::root(), &mut keys);
            if keys.is_empty() && files.text(&template).is_ok_and(|text| text.contains(&format!(".Values.{name}"))) {
                keys.push(FieldPath::root().field(name));
            }
            let set = Change::Set(value.unwrap_or_default());
            guesses.extend(
                keys.into_iter().take(MOST_KEYS).filter_map(|key| self.edited(Place::field(&file, 0, key), &set)),
            );
        }
        guesses.truncate(MOST_KEYS);
        guesses
    }
}

/// The shallower first.
fn keys_named(values: &Value, name: &str, above: &FieldPath, found: &mut Vec<FieldPath>) {
    let is_named = |key: &&String| *key == name || name == "replicas" && *key == "replicaCount";
    found.extend(values.entries().map(|(key, _)| key).filter(is_named).map(|key| above.at(key)));
    values.entries().for_each(|(key, inner)| keys_named(inner, name, &above.at(key), found));
}

/// Null removes a field.
fn put(object: &mut Value, path: &[Segment], value: &Value) {
    match path {
        [] => *object = value.clone(),
        [Segment::Field(name)] if value.is_null() => _ = object.fields_mut().remove(name),
        [Segment::Field(name), rest @ ..] => put(object.fields_mut().entry(name).or_insert(Value::Null), rest, value),
        [Segment::Index(index), rest @ ..] => object.get_mut(index).into_iter().for_each(|item| put(item, rest, value)),
    }
}
