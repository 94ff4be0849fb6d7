//! From texts to checked objects.

mod document;
mod documents;
mod fragment;
mod remarks;
mod rendered;
mod reread;
mod scanned;
mod scenario;
mod terraform;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;
use skewlab_api::progress::{self, Stage};
use skewlab_api::schema::catalogue::{self, Class};
use skewlab_api::sorting::Sort;
use skewlab_api::validate::{self, FieldError, Problem};
use skewlab_api::{FieldPath, Segment, Str, conversion};

use self::document::Heading;
pub use self::document::{Content, Document, Environment, Role};
pub use self::documents::Documents;
use self::rendered::Rendering;
pub use self::rendered::Unrendered;
use crate::file::{File, Part};
use crate::layout::Layout;
use crate::syntax::{self, AliasBudget, SyntaxError};
use crate::{Diagnostic, Origin, Scenario, Severity, Source, Span, limits};

/// The `apiVersion` of Skewlab's own kinds.
pub(crate) const API_VERSION: &str = "skewlab/v1";
/// Diagnostics of one severity past this many are only counted.
const MOST_DIAGNOSTICS: usize = 1000;

/// Everything that some texts hold.
#[derive(Clone, Debug, Default)]
pub struct Manifests {
    /// In the order of the text, with Lists flattened. Objects with errors and the Scenario are left out, and of two
    /// with one name only the later is here.
    pub documents: Documents,
    pub scenario: Option<Scenario>,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// Each is among the diagnostics too.
    pub unrendered: Vec<Unrendered>,
    files: Vec<File>,
    rendering: Option<Arc<Rendering>>,
    /// The furthest offset whose line a hint names, as that of the first of two equal keys.
    last_cited: Option<usize>,
}

impl Manifests {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The bytes of its source that the object has to itself. `None` if it is rendered, or an item of a List.
    pub fn range_of(&self, origin: Origin) -> Option<Range<usize>> {
        let file = self.files.get(origin.source).filter(|_| origin.items[0].is_none())?;
        file.layout.documents.get(origin.document).cloned()
    }

    /// The texts that were read, in their order.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.files.iter().map(|file| &*file.source)
    }

    /// The place of some bytes of a source.
    pub fn span(&self, source: usize, range: std::ops::Range<usize>) -> Span {
        self.files.get(source).map(|file| file.span(range)).unwrap_or_default()
    }

    /// Where a field of an object is written or, if it is not, the nearest one above it. The first call for a
    /// document parses it again.
    pub fn locate(&self, origin: Origin, path: &FieldPath) -> Span {
        locate(&self.files, self.rendering.as_deref(), origin, path, Part::Value)
    }
}

fn locate(files: &[File], rendering: Option<&Rendering>, origin: Origin, path: &FieldPath, part: Part) -> Span {
    match rendering.filter(|_| origin.is_rendered()) {
        Some(rendering) => rendering.locate(files, origin, path, part),
        None => files.get(origin.source).map(|file| file.locate(origin, path, part)).unwrap_or_default(),
    }
}

/// Reads one text, under the name `scenario.yaml`.
pub fn read_text(text: &str) -> Manifests {
    read_shared(&[Source::new("scenario.yaml", text).into()])
}

/// Reads one value in kubectl's YAML or JSON, such as a patch. It needs no `kind`, and nothing in it is checked.
///
/// ```
/// let patch = skewlab_manifest::parse_value("spec: {paused: yes}").unwrap();
/// assert_eq!(patch["spec"]["paused"], true);
/// ```
pub fn parse_value(text: &str) -> Result<Value, Diagnostic> {
    let Some(document) = Layout::of(text).documents.into_iter().next() else { return Ok(Value::Null) };
    let parsed = syntax::parse(text, document, &mut AliasBudget::of(text));
    parsed.map(|parsed| parsed.value).map_err(|error| Diagnostic::error(error.message).with_hint(error.hint))
}

/// Reads each document of a file as [`parse_value`] does. One that holds only comments does not count.
pub fn parse_values(name: &str, text: &str) -> Result<Vec<Value>, Diagnostic> {
    parse_each(name, text, |text, document, budget| Ok(syntax::parse(text, document, budget)?.value))
}

/// Like [`parse_values`], and leaves the scalars as they are written.
pub fn parse_written(name: &str, text: &str) -> Result<Vec<syntax::written::Written>, Diagnostic> {
    parse_each(name, text, syntax::written::parse)
}

fn parse_each<T>(
    name: &str,
    text: &str,
    parse: fn(&str, std::ops::Range<usize>, &mut AliasBudget) -> Result<T, syntax::SyntaxError>,
) -> Result<Vec<T>, Diagnostic> {
    let (file, mut budget) = (File::new(0, Source::new(name, text)), AliasBudget::of(text));
    let parsed = file.layout.documents.iter().map(|document| parse(text, document.clone(), &mut budget));
    let parsed: Result<_, _> = parsed.collect();
    parsed.map_err(|error| Diagnostic::error(error.message).with_hint(error.hint).at(file.span(error.range)))
}

/// Reads texts as one scenario, and reports all that is wrong with them.
pub fn read(sources: &[Source]) -> Manifests {
    read_shared(&Vec::from_iter(sources.iter().cloned().map(Arc::new)))
}

/// As [`read`], and copies no text.
pub fn read_shared(sources: &[Arc<Source>]) -> Manifests {
    let length = sources.iter().map(|source| source.text.len() as u64).sum();
    if let Err(refusal) = limits::check_text(length, limits::COMMAND_LINE_TEXT) {
        return Manifests { diagnostics: vec![refusal], ..Manifests::default() };
    }
    let files: Vec<File> = sources.iter().enumerate().map(|(index, source)| File::new(index, source.clone())).collect();
    let mut reader = Reader { files: &files, ..Reader::default() };
    let is_for_tools = terraform::tool_files(&files);
    let is_read = |source: &usize| sources[*source].is_manifests() && !is_for_tools[*source];
    (0..files.len()).filter(is_read).for_each(|source| reader.file(source));
    terraform::adopt(&mut reader, &is_for_tools);
    rendered::adopt(&mut reader);
    remarks::on_the_whole(&mut reader);

    let Reader { documents, scenario, mut diagnostics, counts, last_cited, .. } = reader;
    put_in_order(&mut diagnostics);
    for (severity, count) in [Severity::Error, Severity::Warning, Severity::Notice].into_iter().zip(counts) {
        if count > MOST_DIAGNOSTICS {
            diagnostics.push(Diagnostic::new(severity, format!("and {} more, not shown", count - MOST_DIAGNOSTICS)));
        }
    }
    Manifests { documents: documents.into(), scenario, diagnostics, files, last_cited, ..Manifests::default() }
}

fn put_in_order(diagnostics: &mut [Diagnostic]) {
    diagnostics.order_by_key(|each| each.span.as_ref().map(|span| (span.source, span.range.start)));
}

/// The items of a `PodList`, as the API itself returns one, take their `apiVersion` and `kind` from it. Both are empty
/// for those of a plain `List`.
#[derive(Default)]
struct Inherited {
    api_version: Str,
    kind: Str,
}

impl Inherited {
    /// `None` if that is no List.
    fn from_list(list: &Heading) -> Option<Self> {
        match list.kind.strip_suffix("List")? {
            "" => Some(Self::default()),
            _ if list.api_version.is_empty() => None,
            kind => Some(Self { api_version: list.api_version.clone(), kind: kind.into() }),
        }
    }

    fn given_to(&self, mut item: Value) -> Value {
        if let Some(fields) = item.as_object_mut().filter(|_| !self.kind.is_empty()) {
            for (name, text) in [("apiVersion", &self.api_version), ("kind", &self.kind)] {
                fields.entry(name).or_insert_with(|| text.as_str().into());
            }
        }
        item
    }
}

#[derive(Default)]
struct Reader<'f> {
    files: &'f [File],
    rendering: Option<&'f Rendering>,
    documents: Vec<Document>,
    scenario: Option<Scenario>,
    diagnostics: Vec<Diagnostic>,
    /// How many diagnostics of each severity there are, shown or not.
    counts: [usize; 3],
    /// The fields of dumped statuses that have been warned about.
    newer_fields: BTreeSet<String>,
    last_cited: Option<usize>,
}

impl Reader<'_> {
    /// Adds a diagnostic, and works out its place only if it will be shown.
    fn report(&mut self, diagnostic: Diagnostic, place: impl FnOnce() -> Span) {
        let count = &mut self.counts[diagnostic.severity as usize];
        *count += 1;
        if *count <= MOST_DIAGNOSTICS {
            self.diagnostics.push(diagnostic.at(place()));
        }
    }

    /// Notes that a hint names this place.
    fn cite(&mut self, span: Span) -> Span {
        self.last_cited = self.last_cited.max(Some(span.range.start));
        span
    }

    fn report_at(&mut self, origin: Origin, path: impl Into<FieldPath>, part: Part, diagnostic: Diagnostic) {
        let (files, rendering) = (self.files, self.rendering);
        self.report(diagnostic, || locate(files, rendering, origin, &path.into(), part));
    }

    fn refuse(&mut self, origin: Origin, path: impl Into<FieldPath>, message: String, hint: impl Into<String>) {
        self.report_at(origin, path, Part::Value, Diagnostic::error(message).with_hint(hint));
    }

    fn file(&mut self, source: usize) {
        let file = &self.files[source];
        let text = &file.source.text;
        if let Some(error) = syntax::packed(text) {
            return self.syntax_error(file, error);
        }
        remarks::on_wrappers(self, file);
        let mut budget = AliasBudget::of(text);
        for (document, range) in file.layout.documents.iter().enumerate() {
            let origin = Origin { source, document, items: [None; 2] };
            progress::report(Stage::Reading, range.start, text.len());
            let before = (self.diagnostics.len(), self.counts);
            match file.tape(document) {
                Some(tape) => scanned::read(self, &file.source, &tape, origin),
                None => self.parse(file, origin, &mut budget),
            }
            // One cause is better than its hundred effects.
            if self.counts[..2] != before.1[..2]
                && self.diagnostics[before.0..].iter().any(Diagnostic::is_error)
                && let Some(cause) = syntax::mistaken(text, range.clone())
                    .or_else(|| syntax::damaged_indentation(text, range.clone(), file.outline(document)))
            {
                self.diagnostics.truncate(before.0);
                self.counts = before.1;
                self.syntax_error(file, cause);
            }
        }
    }

    fn parse(&mut self, file: &File, origin: Origin, budget: &mut AliasBudget) {
        match syntax::parse(&file.source.text, file.layout.documents[origin.document].clone(), budget) {
            Ok(parsed) => {
                if let Some(root) = parsed.repeats_a_key.then(|| file.outline(origin.document)).flatten() {
                    remarks::on_repeated_keys(self, file, root);
                }
                self.value(parsed.value, origin);
            }
            Err(error) => self.syntax_error(file, error),
        }
    }

    fn syntax_error(&mut self, file: &File, error: SyntaxError) {
        self.report(Diagnostic::error(error.message).with_hint(error.hint), || file.span(error.range));
    }

    fn value(&mut self, mut value: Value, origin: Origin) {
        let mut heading = Heading::of(&value);
        let (api_version, kind) = (heading.api_version.as_str(), heading.kind.as_str());
        if value.is_null() {
            return;
        }
        if kind.is_empty() || api_version.is_empty() && kind != "List" {
            let (message, hint) = fragment::explain(&value);
            return self.refuse(origin, "kind", message, hint);
        }
        if let Some(inherited) =
            Inherited::from_list(&heading).filter(|_| kind == "List" || value.get("items").is_some())
        {
            return self.list(value["items"].take(), &inherited, origin);
        }
        if (api_version, kind) == (API_VERSION, "Scenario") {
            return scenario::read(self, &value, origin);
        }
        if let Some(role) = self.role(api_version, kind, origin)
            && (role != Role::Modelled || self.is_valid(Cow::Borrowed(&value), &heading, origin))
        {
            if api_version == "autoscaling/v1" {
                conversion::to_stored_version(&mut value);
                heading = Heading::of(&value);
            }
            self.documents.push(Document { value: Content::whole(heading, value), origin, role });
        }
    }

    fn list(&mut self, items: Value, inherited: &Inherited, origin: Origin) {
        let items = match items {
            Value::Array(items) => items,
            Value::Null => return,
            _ => return self.refuse(origin, "items", "`items` is not a list".into(), "Begin each object with `- `."),
        };
        let count = items.len();
        for (index, item) in items.into_iter().enumerate() {
            progress::report(Stage::Checking, index, count);
            let Some(origin) = origin.item(index) else {
                let message = "Lists are nested deeper than the limit of 2".into();
                return self.refuse(origin, "items", message, "Move the objects to the outer List.");
            };
            self.value(inherited.given_to(item), origin);
        }
    }

    fn role(&mut self, api_version: &str, kind: &str, origin: Origin) -> Option<Role> {
        const OWN_KINDS: [&str; 4] = ["Scenario", "NodeGroup", "ClusterAutoscaler", "Prices"];
        let (field, hint) = match (api_version, kind) {
            (API_VERSION, "NodeGroup" | "ClusterAutoscaler" | "Prices") => return Some(Role::Cloud),
            (_, "ClusterConfig") if api_version.starts_with("eksctl.io/") => return Some(Role::Cloud),
            _ if crate::kind::is_config(api_version, kind) => return Some(Role::Cloud),
            _ if crate::kind::is_config(api_version, "Cluster") => {
                ("kind", "A kind config has `kind: Cluster`.".into())
            }
            (API_VERSION, _) => ("kind", format!("Skewlab's own kinds are {}.", OWN_KINDS.join(", "))),
            _ if OWN_KINDS.contains(&kind) && (!api_version.contains('.') || api_version.starts_with("skewlab")) => {
                ("apiVersion", format!("Write `apiVersion: {API_VERSION}`."))
            }
            _ => match catalogue::classify(api_version, kind) {
                Class::Modelled(_) => return Some(Role::Modelled),
                Class::PassedOver(_) => return Some(Role::PassedOver),
                Class::Custom => return Some(Role::Custom),
                Class::Unserved(right) => {
                    ("apiVersion", format!("Kubernetes 1.34 serves {kind} as `apiVersion: {}`.", right.api_version))
                }
                Class::Miscased(right) => ("kind", format!("Kubernetes spells it `{}`.", right.kind)),
                Class::UnknownKind => ("kind", fragment::unknown_kind_hint(kind)),
            },
        };
        let message = format!("no matches for kind {kind:?} in version {api_version:?}");
        if is_removed_and_idle(api_version, kind) {
            let warning = Diagnostic::warning(format!("{message}; it has no bearing on placement, and is passed over"));
            self.report_at(origin, field, Part::Value, warning.with_hint(hint));
        } else {
            self.refuse(origin, field, message, hint);
        }
        None
    }

    fn is_valid(&mut self, value: Cow<Value>, heading: &Heading, origin: Origin) -> bool {
        let mut errors = validate::create_from(value);
        // A dump of a newer cluster has fields in its statuses that 1.34 does not know, and that nobody typed.
        let is_newer = |error: &mut FieldError| {
            let in_status = matches!(error.path.segments(), [Segment::Field(top), _, ..] if top == "status");
            error.problem == Problem::UnknownField && in_status && heading.is_dumped
        };
        for newer in errors.extract_if(.., is_newer) {
            if self.newer_fields.insert(newer.field.replace(|c: char| c.is_ascii_digit(), "")) {
                let warning = Diagnostic::warning(format!("{newer} is passed over"))
                    .with_hint("The dump seems to come from a cluster newer than 1.34.");
                self.report_at(origin, newer.path, Part::Key, warning);
            }
        }
        // The server can say several things about one value. The first is enough.
        errors.dedup_by(|later, earlier| later.path == earlier.path && later.field == earlier.field);
        let is_valid = errors.is_empty();
        for error in errors {
            let part = if error.problem == Problem::UnknownField { Part::Key } else { Part::Value };
            let diagnostic = Diagnostic::error(format!("{}: {error}", heading.title())).with_hint(error.hint);
            self.report_at(origin, error.path, part, diagnostic);
        }
        is_valid
    }
}

/// Whether it is of an early version that is no longer served, of a kind that Skewlab would pass over anyway.
fn is_removed_and_idle(api_version: &str, kind: &str) -> bool {
    let is_idle = match catalogue::classify(api_version, kind) {
        Class::Unserved(now) => matches!(catalogue::classify(now.api_version, kind), Class::PassedOver(_)),
        _ => kind == "PodSecurityPolicy",
    };
    is_idle && (api_version.contains("alpha") || api_version.contains("beta"))
}
