//! Where an object of the cluster is written: in the text, in one of the Scenario's files, or in Terraform.

use std::collections::BTreeMap;

use skewlab_api::{FieldPath, Key, Kind, ObjectId, PersistentVolume, Segment};
use skewlab_commands::{Run, deploy::Declared};
use skewlab_manifest::{Document, Manifests, Span, read_text};
use skewlab_sim::Store;

use super::Finding;
use crate::load::template_holder;

/// A field, and its names in an eksctl ClusterConfig and in Terraform.
const OTHER_NAMES: [(&str, &str, &[&str]); 9] = [
    ("metadata.name", "name", &["node_group_name", "use_name_prefix"]),
    ("spec.minSize", "minSize", &["min_size"]),
    ("spec.maxSize", "maxSize", &["max_size"]),
    ("spec.desiredSize", "desiredCapacity", &["desired_size"]),
    ("spec.zones", "availabilityZones", &["subnet_ids"]),
    ("spec.tags", "tags", &["tags"]),
    ("spec.propagateASGTags", "propagateASGTags", &[]),
    ("volumeBindingMode", "", &["volume_binding_mode"]),
    ("reclaimPolicy", "", &["reclaim_policy"]),
];

/// Finds objects in the text as of one moment. Making it reads the files that steps have used, so keep it for all of a
/// review's findings.
pub struct Places<'r> {
    run: &'r Run,
    /// In the order of their use.
    files: Vec<(&'r str, Manifests)>,
    /// By kind and name, the one that counts last.
    entries: BTreeMap<(String, String), Vec<Entry>>,
    declared: Vec<Declared>,
}

struct Entry {
    file: Option<usize>,
    document: usize,
    form: Form,
}

#[derive(Clone, PartialEq)]
enum Form {
    Itself,
    /// A pod or ReplicaSet of a dump, which stands in for its absent owner.
    Dependent,
    /// A group at this path of a ClusterConfig.
    Item(FieldPath),
}

/// A document that says what an object is.
pub(crate) struct Definition<'p> {
    /// The Scenario's file that holds it.
    pub file: Option<&'p str>,
    pub document: &'p Document,
    form: &'p Form,
}

impl Definition<'_> {
    pub fn is_stand_in(&self) -> bool {
        *self.form == Form::Dependent
    }

    /// Where this document has a field of the object.
    pub fn path(&self, field: &FieldPath) -> Option<FieldPath> {
        match self.form {
            Form::Dependent if self.document.kind() == "Pod" => {
                field.starts_with(&"spec.template".into()).then(|| field.segments()[2..].iter().cloned().collect())
            }
            Form::Item(item) => {
                let (own, below) = field.segments().split_at(field.segments().len().min(2));
                let named = item.clone().field(other_names(&own.iter().cloned().collect())?.1);
                Some(named.segments().iter().chain(below).cloned().collect())
            }
            _ => Some(field.clone()),
        }
    }
}

fn other_names(field: &FieldPath) -> Option<&'static (&'static str, &'static str, &'static [&'static str])> {
    OTHER_NAMES.iter().find(|(own, ..)| FieldPath::from(*own) == *field)
}

impl<'r> Places<'r> {
    pub fn new(run: &'r Run, store: &Store) -> Self {
        let mut files = Vec::new();
        let begun = run.played().windows(2).take_while(|pair| pair[0].position < store.log().len());
        for command in begun.map(|pair| &pair[1].command) {
            for (name, text) in run.files().iter().filter(|(name, _)| is_used_by(command, name)) {
                let earlier = files.iter().position(|(known, _)| known == name).map(|index| files.remove(index));
                files.push(earlier.unwrap_or_else(|| (name.as_str(), read_text(text))));
            }
        }
        let mut entries = BTreeMap::<_, Vec<_>>::new();
        let all = files.iter().enumerate().map(|(index, (_, manifests))| (Some(index), manifests));
        for (file, manifests) in [(None, run.manifests())].into_iter().chain(all) {
            for (document, written) in manifests.documents.iter().enumerate() {
                for (kind, name, form) in defined_by(written) {
                    entries.entry((kind, name)).or_default().push(Entry { file, document, form });
                }
            }
        }
        Self { run, files, entries, declared: run.tools().declared(run.files()) }
    }

    /// `None` if a command made the object. A volume that a class made is put at the class. The first call for a
    /// document parses it again.
    pub fn of(&self, finding: &Finding) -> Option<Span> {
        let holder = template_holder(self.run.cluster().store(), &finding.object);
        let object = if finding.path.starts_with(&"spec.template".into()) { &holder } else { &finding.object };
        self.of_field(object, &finding.path).or_else(|| {
            let volume = self.run.cluster().store().get(&finding.object)?;
            let key = Key::global(volume.downcast::<PersistentVolume>()?.class_name());
            self.of_field(&ObjectId { kind: Kind::StorageClass, key }, &"reclaimPolicy".into())
        })
    }

    /// Where a field of an object is written or, if it is not, the nearest one above it.
    pub fn of_field(&self, object: &ObjectId, field: &FieldPath) -> Option<Span> {
        if let Some(declared) = self.declared(object) {
            let (name, text) = self.terraform_file(declared)?;
            return self.in_file(
                name,
                other_names(field).and_then(|it| argument_line(text, declared, it.2)).unwrap_or(declared.lines.start),
            );
        }
        let definitions = self.definitions(object);
        let definition = if definitions.first()?.is_stand_in() { definitions.first() } else { definitions.last() }?;
        let (origin, path) = (definition.document.origin, definition.path(field).unwrap_or("metadata.name".into()));
        match self.files.iter().find(|(name, _)| Some(*name) == definition.file) {
            Some((name, manifests)) => self.in_file(name, manifests.locate(origin, &path).line - 1),
            None => Some(self.run.manifests().locate(origin, &path)),
        }
    }

    /// The one that counts comes last. Stand-ins are given only for an object that has no document of its own.
    pub(crate) fn definitions(&self, object: &ObjectId) -> Vec<Definition<'_>> {
        let entries = self.entries.get(&(object.kind.to_string(), object.key.name.to_string()));
        let mut found = Vec::new();
        for Entry { file, document, form } in entries.into_iter().flatten() {
            let file = file.map(|index| &self.files[index]);
            let document = &file.map_or(self.run.manifests(), |(_, manifests)| manifests).documents[*document];
            // A step can give a file's objects any namespace.
            let is_there = match (document.namespace(), object.key.namespace.as_str()) {
                ("", wanted) => file.is_some() || matches!(wanted, "" | "default"),
                (written, wanted) => written == wanted || wanted.is_empty(),
            };
            found.extend(is_there.then_some(Definition { file: file.map(|(name, _)| *name), document, form }));
        }
        if !found.iter().all(Definition::is_stand_in) {
            found.retain(|definition| !definition.is_stand_in());
        }
        found
    }

    pub(crate) fn declared(&self, object: &ObjectId) -> Option<&Declared> {
        self.declared.iter().find(|declared| declared.object == *object)
    }

    /// The name and text of the written file. After a `cp`, that is the file that was copied.
    pub(crate) fn terraform_file(&self, declared: &Declared) -> Option<(&'r str, &'r str)> {
        let written = self.run.files();
        let text = skewlab_manifest::folder::read(self.run.folder(), &declared.file)?;
        let alike = written.iter().filter(|(_, content)| *content == text);
        alike.min_by_key(|(name, _)| **name != declared.file).map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// The name and new text of the object's Terraform file, with one field set. `value` is HCL.
    pub(crate) fn with_argument(&self, object: &ObjectId, field: &FieldPath, value: &str) -> Option<(&str, String)> {
        let (declared, names) = (self.declared(object)?, other_names(field)?.2);
        let (file, text) = self.terraform_file(declared)?;
        let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let text = match argument_line(text, declared, names) {
            Some(line) => with_line(text, line, |old| Some(format!("{}= {value}{ending}", old.split_once('=')?.0))),
            None => {
                with_line(text, declared.lines.end - 1, |end| Some(format!("  {} = {value}{ending}{end}", names[0])))
            }
        };
        Some((file, text?))
    }

    /// The same, with some text replaced on the line of an argument.
    pub(crate) fn with_replaced(
        &self,
        object: &ObjectId,
        argument: &str,
        old: &str,
        new: &str,
    ) -> Option<(&str, String)> {
        let declared = self.declared(object)?;
        let (file, text) = self.terraform_file(declared)?;
        let line = argument_line(text, declared, &[argument])?;
        Some((file, with_line(text, line, |line| Some(line.replacen(old, new, 1)))?))
    }

    /// The source that holds one of the Scenario's files as it is, and not as a YAML value, and where it starts.
    pub(crate) fn verbatim(&self, name: &str) -> Option<(usize, usize)> {
        let content = self.run.files().get(name)?;
        self.run.manifests().sources().enumerate().find_map(|(index, source)| {
            let mut starts = source.text.match_indices(content.as_str()).map(|(start, _)| start);
            Some((index, starts.find(|start| *start == 0 || source.text[..*start].ends_with('\n'))?))
        })
    }

    /// A line, from 0, of one of the Scenario's files.
    fn in_file(&self, name: &str, line: usize) -> Option<Span> {
        let manifests = self.run.manifests();
        let wanted = self.run.files().get(name)?.lines().nth(line)?.trim();
        let whole =
            || Some(manifests.locate(manifests.scenario.as_ref()?.origin, &FieldPath::from("spec.files").field(name)));
        let ((source, start), skipped) = match self.verbatim(name) {
            Some(place) => (place, line),
            None => (whole().map(|span| (span.source, span.range.start))?, line + 1),
        };
        let mut lines = manifests.sources().nth(source)?.text[start..].split_inclusive('\n');
        let start = start + lines.by_ref().take(skipped).map(str::len).sum::<usize>();
        match lines.next().and_then(|written| written.find(wanted)) {
            Some(column) => Some(manifests.span(source, start + column..start + column + wanted.len())),
            None => whole(),
        }
    }
}

/// Helm and Terraform find a chart by more ways than its folder's name, so any template counts as used by them.
fn is_used_by(command: &str, file: &str) -> bool {
    let file = skewlab_manifest::folder::join("", file);
    let names = |word: &str| {
        let path =
            skewlab_manifest::folder::join("", word.rsplit('=').next().unwrap_or(word).trim_matches(['"', '\'']));
        word == "." || file == path || file.strip_prefix(&path).is_some_and(|rest| rest.starts_with('/'))
    };
    let is_for_tools = command.contains("terraform") || command.contains("helm") && !command.contains("./");
    !file.contains(".tf") && (command.split_whitespace().any(names) || is_for_tools && file.contains("templates/"))
}

/// The kinds and names of the objects that a document speaks for.
fn defined_by(document: &Document) -> Vec<(String, String, Form)> {
    let mut defined = vec![(document.kind(), document.name(), Form::Itself)];
    let object = document.parts(&["metadata.ownerReferences", "managedNodeGroups", "nodeGroups"]);
    for owner in object["metadata"]["ownerReferences"].as_array().into_iter().flatten() {
        if let (Some(kind), Some(name), "Pod" | "ReplicaSet") =
            (owner["kind"].as_str(), owner["name"].as_str(), document.kind())
        {
            defined.push((kind, name, Form::Dependent));
        }
    }
    for list in ["managedNodeGroups", "nodeGroups"] {
        for (index, group) in object[list].as_array().into_iter().flatten().enumerate() {
            let item = FieldPath::from_iter([Segment::Field(list.into()), Segment::Index(index)]);
            defined.extend(group["name"].as_str().map(|name| ("NodeGroup", name, Form::Item(item))));
        }
    }
    defined.into_iter().map(|(kind, name, form)| (kind.into(), name.into(), form)).collect()
}

/// The line, from 0, on which a Terraform declaration sets one of these arguments.
fn argument_line(text: &str, declared: &Declared, names: &[&str]) -> Option<usize> {
    let sets_it = |line: &str| {
        let mut before_signs = line.split('#').next().unwrap_or_default().rsplit('=').skip(1);
        before_signs
            .any(|text| text.trim_end().rsplit([' ', '\t', '{', ',']).next().is_some_and(|it| names.contains(&it)))
    };
    let mut lines = text.lines().enumerate().take(declared.lines.end).skip(declared.lines.start);
    lines.find(|(_, line)| sets_it(line)).map(|(index, _)| index)
}

fn with_line(text: &str, index: usize, new: impl Fn(&str) -> Option<String>) -> Option<String> {
    let mut lines = Vec::from_iter(text.split_inclusive('\n'));
    let line = new(lines.get(index)?)?;
    lines[index] = &line;
    Some(lines.concat())
}
