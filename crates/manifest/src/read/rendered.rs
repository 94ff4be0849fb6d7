//! Rendered objects among a scenario's own, and the way back from them to the files that a person would edit.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use serde_json::Value;
use skewlab_api::FieldPath;

use super::{Document, Manifests, Reader, remarks};
use crate::file::{File, Part};
use crate::rendering::{At, Build, Fault, Object, Place};
use crate::{Deploy, Diagnostic, Origin, Purpose, Scenario, Severity, Source, Span, folder};

/// A part of the input that is missing from the result, such as a chart that would have to be fetched.
#[derive(Clone, Debug)]
pub struct Unrendered {
    /// A warning. Its hint says how to supply the part.
    pub diagnostic: Diagnostic,
    /// The object that asks for it.
    pub origin: Option<Origin>,
}

#[derive(Debug)]
pub(super) struct Rendering {
    build: Build,
    /// The files that the Scenario holds, by path.
    held: BTreeMap<String, Held>,
}

/// It is laid out once a position in it is asked for.
#[derive(Debug)]
struct Held {
    source: Source,
    file: OnceLock<File>,
}

impl Rendering {
    pub fn locate(&self, files: &[File], origin: Origin, path: &FieldPath, part: Part) -> Span {
        let place = self.build.objects.get(origin.document).map(|object| object.place_of(&origin.path().join(path)));
        place.map(|place| self.span(files, &place, part)).unwrap_or_default()
    }

    fn span(&self, files: &[File], Place { file: path, at }: &Place, part: Part) -> Span {
        let given = || files.iter().find(|file| matches!(&file.source.purpose, Purpose::File(own) if own == path));
        let held = || self.held.get(path).map(|it| it.file.get_or_init(|| File::new(Span::HELD, it.source.clone())));
        let own = || files.iter().find(|file| file.source.name == *path);
        match (given().or_else(held).or_else(own), at) {
            (Some(file), At::Line { line, column }) => file.at(*line, *column),
            (Some(file), At::Field { document, path }) => file.locate(Origin::of_document(*document), path, part),
            // It lies in an archive.
            (None, at) => {
                let (line, column) = if let At::Line { line, column } = at { (*line, *column) } else { (1, 1) };
                Span { file: path.clone(), source: Span::HELD, line, column, range: 0..0 }
            }
        }
    }
}

/// Makes the repository's files that came as sources the scenario's, and the command line's arguments its `deploy`.
pub(super) fn adopt(reader: &mut Reader) {
    for Source { text, purpose, .. } in reader.files.iter().map(|file| &*file.source) {
        match purpose {
            Purpose::Manifests => {}
            Purpose::File(path) => _ = reader.scenario.get_or_insert_default().files.insert(path.clone(), text.clone()),
            Purpose::Deploy(deploy) => {
                reader.scenario.get_or_insert_default().deploy.get_or_insert_default().extend(deploy);
            }
        }
    }
}

impl Manifests {
    pub fn deploy(&self) -> Option<&Deploy> {
        self.scenario.as_ref()?.deploy.as_ref()
    }

    /// Whether it has objects still to come from the renderer.
    pub fn needs_rendering(&self) -> bool {
        let has_work = || {
            self.deploy().is_some_and(|deploy| !deploy.paths.is_empty() || deploy.speaks_to_helm())
                || self.documents.iter().any(|document| document.is_followed())
        };
        self.rendering.is_none() && !self.has_errors() && has_work()
    }

    /// What has been rendered for it.
    pub fn build(&self) -> Option<&Build> {
        self.rendering.as_ref().map(|rendering| &rendering.build)
    }

    /// The object that the renderer made, if that is where a document comes from.
    pub fn rendered(&self, origin: Origin) -> Option<&Object> {
        self.build().filter(|_| origin.is_rendered())?.objects.get(origin.document)
    }

    /// A document as the renderer takes it, or as it gave it.
    pub fn object(&self, Document { value, origin, .. }: &Document) -> Object {
        match self.build().filter(|_| origin.is_rendered()) {
            Some(build) if origin.items[0].is_none() => build.objects[origin.document].clone(),
            _ => Object::new(Value::clone(value), self.place(*origin, &FieldPath::root())),
        }
    }

    /// Where a person would edit a field of a document.
    pub fn place(&self, origin: Origin, path: &FieldPath) -> Place {
        let path = origin.path().join(path);
        match self.build().filter(|_| origin.is_rendered()) {
            Some(build) => build.objects[origin.document].place_of(&path),
            None => Place::field(&self.files[origin.source].source.name, origin.document, path),
        }
    }

    /// Adds the objects, each checked as if it were written in the text.
    #[must_use]
    pub fn with_build(mut self, build: Build) -> Self {
        let rendering = Rendering { held: held(self.scenario.as_ref(), &self.files), build };
        let Build { objects, deployed, fault, unrendered, warnings, .. } = &rendering.build;
        let mut reader = Reader { files: &self.files, rendering: Some(&rendering), ..Reader::default() };
        for (index, object) in objects.iter().enumerate() {
            reader.value(object.value.clone(), Origin::rendered(index));
        }
        remarks::on_the_whole(&mut reader);

        // That Flux changes an object which is written in the text is no mistake.
        let (built, followed) = reader.documents.iter().partition::<Vec<_>, _>(|it| it.origin.document < *deployed);
        let changed = BTreeSet::from_iter(followed.into_iter().filter_map(remarks::identity));
        let mut documents = Vec::from_iter(self.documents.iter().cloned());
        documents.retain(|document| remarks::identity(document).is_none_or(|it| !changed.contains(&it)));
        let may_repeat = !built.is_empty() && !documents.is_empty();
        documents.append(&mut reader.documents);
        if may_repeat {
            remarks::drop_duplicates(&mut reader, &mut documents);
        }
        let mut diagnostics = reader.diagnostics;
        self.documents = documents.into();

        let diagnostic = |severity, Fault { place, message, hint }: &Fault| {
            let span = place.as_ref().map(|place| rendering.span(&self.files, place, Part::Value));
            Diagnostic {
                severity,
                span: span.or_else(|| self.deploy_span()),
                message: message.clone(),
                hint: hint.clone(),
            }
        };
        diagnostics.extend(fault.iter().map(|fault| diagnostic(Severity::Error, fault)));
        diagnostics.extend(warnings.iter().chain(unrendered).map(|fault| diagnostic(Severity::Warning, fault)));
        let missing =
            Vec::from_iter(unrendered.iter().map(|fault| (diagnostic(Severity::Warning, fault), fault.clone())));
        self.diagnostics.extend(diagnostics);
        self.rendering = Some(Arc::new(rendering));
        let part = |(diagnostic, fault)| Unrendered { diagnostic, origin: self.asker(&fault) };
        self.unrendered = missing.into_iter().map(part).collect();
        self
    }

    /// Nothing if it comes from the command line.
    fn deploy_span(&self) -> Option<Span> {
        let is_typed = self.sources().any(|source| matches!(source.purpose, Purpose::Deploy(_)));
        let scenario = self.scenario.as_ref().filter(|scenario| scenario.deploy.is_some() && !is_typed)?;
        Some(self.locate(scenario.origin, &"spec.deploy".into()))
    }

    /// The object of Flux or Argo CD that a fault is placed in.
    fn asker(&self, fault: &Fault) -> Option<Origin> {
        let document_of = |place: &Place| match &place.at {
            At::Field { document, .. } => (place.file.clone(), Some(*document)),
            At::Line { .. } => (place.file.clone(), None),
        };
        let wanted = document_of(fault.place.as_ref()?);
        let is_there = |document: &&Document| {
            let object = self.object(document);
            let mut places = object.fields.iter().map(|(_, place)| place).chain([&object.place]);
            places.any(|place| document_of(place) == wanted)
        };
        self.documents.iter().filter(|it| it.is_followed()).find(is_there).map(|document| document.origin)
    }

    /// Whether rendering for this Scenario would give what it has.
    pub(super) fn renders_alike(&self, other: Option<&Scenario>) -> bool {
        let (none, own) = (Scenario::default(), self.scenario.as_ref());
        let (own, other) = (own.unwrap_or(&none), other.unwrap_or(&none));
        own.deploy == other.deploy && (self.rendering.is_none() || own.seed == other.seed && own.files == other.files)
    }
}

/// On the command line the files are sources, and none is held.
fn held(scenario: Option<&Scenario>, files: &[File]) -> BTreeMap<String, Held> {
    let mut held = BTreeMap::new();
    if files.iter().all(|file| !matches!(file.source.purpose, Purpose::File(_))) {
        for (name, text) in scenario.iter().flat_map(|scenario| &scenario.files) {
            held.insert(folder::join("", name), Held { source: Source::new(name, text), file: OnceLock::new() });
        }
    }
    held
}
