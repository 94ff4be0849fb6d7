//! From what the templates printed to objects, in the order in which Helm installs them.

use serde_json::Value as Json;
use skewlab_manifest::printed;
use skewlab_manifest::rendering::{Fault, Object, Place, install_rank};

use super::chart::File;
use super::places::Placer;
use crate::template::{Finder, Machine, Meter, Value};

/// Helm drops a hook that names any other.
const HOOKS: &str = "pre-install post-install pre-delete post-delete pre-upgrade post-upgrade pre-rollback \
    post-rollback test test-success";

pub(super) struct Splitter<'s> {
    machine: &'s Machine,
    /// Bytes so far.
    size: usize,
    pub objects: Vec<Object>,
}

impl<'s> Splitter<'s> {
    pub fn new(machine: &'s Machine) -> Self {
        Self { machine, size: 0, objects: Vec::new() }
    }

    /// A file of `crds/`, which is no template.
    pub fn add_crds(&mut self, name: &str, file: &File, text: &str) -> Result<(), Fault> {
        for (first, document) in documents(text) {
            let object = self.object(name, document, &|line| Place::line(&file.path, first + line + 1, 1))?;
            self.objects.extend(object);
        }
        Ok(())
    }

    pub fn add(&mut self, name: &str, file: &File, output: &Value, placer: &Placer) -> Result<(), Fault> {
        let (text, machine) = (output.as_str().unwrap_or_default(), self.machine);
        let finder = Finder::new(&machine.settings, text, output.marks(), &machine.meter)?;
        for (first, document) in documents(text) {
            let writer = |line: usize| match (0..=first + line).rev().find_map(|line| finder.writer(line)) {
                Some((file, line)) => Place::line(machine.path_of(file), line as usize + 1, 1),
                None => super::start_of(&file.path),
            };
            let Some(mut object) = self.object(name, document, &writer)? else { continue };
            if object.value["kind"] != "CustomResourceDefinition" {
                let lines = printed::lines(document);
                placer.place(&mut object, &lines, first, &finder, &machine.settings, &writer);
            }
            let is_known = |hook: &str| HOOKS.split(' ').any(|known| known.eq_ignore_ascii_case(hook.trim()));
            if hook(&object).is_none_or(|hooks| hooks.split(',').all(is_known)) {
                self.objects.push(object);
            }
        }
        Ok(())
    }

    /// `None` for a document of comments. `writer` gives the place of one of its lines.
    fn object(&mut self, name: &str, document: &str, writer: &dyn Fn(usize) -> Place) -> Result<Option<Object>, Fault> {
        self.size += document.len();
        Meter::fits(self.size)?;
        // Each value gets a place too.
        self.machine.meter.parsing(document, 8)?;
        self.machine.meter.spend(64)?;
        let text = format!("{document}\n");
        let value = printed::value(&text).map_err(|error| {
            let (line, problem) = (error.line + 1, error.problem);
            let shown = text.lines().nth(error.line).unwrap_or_default().trim();
            let shown = &shown[..shown.floor_char_boundary(80)];
            Fault::new(format!(
                "YAML parse error on {name}: error converting YAML to JSON: yaml: line {line}: {problem}"
            ))
            .at(writer(error.line))
            .with_hint(format!("The template printed `{shown}` here. {}", error.hint))
        })?;
        let start = text.lines().position(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'));
        let place = writer(start.unwrap_or(0));
        if let Some(complaint) = misshapen(&value) {
            let message =
                format!("YAML parse error on {name}: error unmarshaling JSON: while decoding JSON: {complaint}");
            return Err(Fault::new(message).at(place));
        }
        let text = Some(format!("# Source: {name}\n{text}"));
        Ok((!value.is_null()).then(|| Object { text, ..Object::new(value, place) }))
    }

    /// By kind, with the hooks last.
    pub fn in_order(mut self) -> Vec<Object> {
        self.objects.sort_by_cached_key(|object| {
            let kind = object.value["kind"].as_str().unwrap_or_default();
            (hook(object).is_some(), install_rank(kind), kind.to_owned())
        });
        self.objects
    }
}

fn hook(object: &Object) -> Option<&str> {
    object.value["metadata"]["annotations"].get("helm.sh/hook").map(|hooks| hooks.as_str().unwrap_or_default())
}

/// Each document with the number of lines before it. Helm cuts at any line that starts with `---`, and then trims.
fn documents(text: &str) -> Vec<(usize, &str)> {
    let (mut documents, mut line) = (Vec::new(), 0);
    let mut rest = text.trim_start();
    rest = rest.strip_prefix("---").unwrap_or(rest);
    let mut counted = 0;
    loop {
        rest = rest.trim_start();
        let start = text.len() - rest.len();
        (line, counted) = (line + text[counted..start].matches('\n').count(), start);
        let Some((document, after)) = rest.split_once("\n---") else {
            documents.extend((!rest.is_empty()).then_some((line, rest)));
            return documents;
        };
        documents.push((line, document.trim_ascii_end()));
        rest = after;
    }
}

/// What keeps Helm from reading a document's kind, name and annotations.
fn misshapen(document: &Json) -> Option<String> {
    let complaint = |found: &Json, target: &str| {
        let found = match found {
            Json::Array(_) => "array",
            Json::Object(_) => "object",
            Json::String(_) => "string",
            Json::Number(_) => "number",
            _ => "bool",
        };
        format!("json: cannot unmarshal {found} into Go {target}")
    };
    let (metadata, annotations) = (&document["metadata"], &document["metadata"]["annotations"]);
    let maps = [
        (document, "value of type util.SimpleHead"),
        (metadata, "struct field SimpleHead.metadata"),
        (annotations, "struct field .metadata.annotations of type map[string]string"),
    ];
    if let Some((found, target)) = maps.into_iter().find(|(found, _)| !found.is_null() && !found.is_object()) {
        return Some(complaint(found, target));
    }
    let named =
        [(&document["apiVersion"], "apiVersion"), (&document["kind"], "kind"), (&metadata["name"], "metadata.name")];
    let annotations = annotations.as_object().into_iter().flatten().map(|(_, value)| (value, "metadata.annotations"));
    let (found, field) =
        named.into_iter().chain(annotations).find(|(found, _)| found.is_array() || found.is_object())?;
    Some(complaint(found, &format!("struct field .{field} of type string")))
}
