//! A description in the making, and the parts that all kinds share.

use std::fmt::Display;

use serde_json::Value;
use skewlab_api::{Object, ObjectMeta, Timestamp, duration::age, json::Json, keys};

use crate::{json::join, kubectl::events};

/// Annotations longer than this go on lines of their own, and are cut there.
const LONGEST_ANNOTATION: usize = 140;

/// Lines of tab-separated cells. A label brings its own indentation.
#[derive(Default)]
pub(super) struct Page {
    pub text: String,
}

impl Page {
    pub fn line(&mut self, line: impl Display) {
        self.text.push_str(&format!("{line}\n"));
    }

    pub fn field(&mut self, label: &str, value: impl Display) {
        self.line(format!("{label}:\t{value}"));
    }

    /// A field that is left out when it is absent.
    pub fn optional(&mut self, label: &str, value: &Value) {
        if !value.text().is_empty() {
            self.field(label, value.text());
        }
    }

    /// A field with one value a line.
    pub fn list(&mut self, label: &str, values: impl IntoIterator<Item = impl ToString>) {
        let lines = join(values, "\n\t");
        self.field(label, if lines.is_empty() { "<none>" } else { &lines });
    }

    /// A heading that has `<none>` beside it if nothing follows.
    pub fn section(&mut self, label: &str, is_empty: bool) {
        self.line(format!("{label}:{}", if is_empty { "\t<none>" } else { "" }));
    }

    /// The two first lines of a table: its headers, underlined.
    pub fn headers(&mut self, indent: &str, headers: &str) {
        let dashes = join(headers.split('\t').map(|header| "-".repeat(header.len())), "\t");
        self.line(format!("{indent}{headers}\n{indent}{dashes}"));
    }

    pub fn name(&mut self, metadata: &ObjectMeta) {
        self.field("Name", &metadata.name);
        if !metadata.namespace.is_empty() {
            self.field("Namespace", &metadata.namespace);
        }
    }

    pub fn labels(&mut self, label: &str, labels: &Value) {
        self.list(label, labels.entries().map(|(key, value)| format!("{key}={}", value.text())));
    }

    pub fn annotations(&mut self, label: &str, annotations: &Value) {
        let cut = |line: &str| match line.char_indices().nth(LONGEST_ANNOTATION - 2) {
            Some((at, _)) => format!("\n\t  {}...", &line[..at]),
            None => format!("\n\t  {line}"),
        };
        let shown = annotations.entries().filter(|(key, _)| *key != keys::LAST_APPLIED).map(|(key, value)| {
            let value = value.text();
            let value = value.strip_suffix('\n').unwrap_or(&value);
            if value.contains('\n') || key.len() + value.len() + 2 > LONGEST_ANNOTATION {
                format!("{key}:{}", value.split('\n').map(cut).collect::<String>())
            } else {
                format!("{key}: {value}")
            }
        });
        self.list(label, shown);
    }

    pub fn labels_and_annotations(&mut self, object: &Value) {
        self.labels("Labels", &object["metadata"]["labels"]);
        self.annotations("Annotations", &object["metadata"]["annotations"]);
    }

    pub fn created(&mut self, object: &Value) {
        self.field("CreationTimestamp", date(&object["metadata"]["creationTimestamp"]));
    }

    pub fn controller(&mut self, metadata: &ObjectMeta) {
        if let Some(owner) = metadata.controller() {
            self.field("Controlled By", format!("{}/{}", owner.kind, owner.name));
        }
    }

    pub fn phase(&mut self, metadata: &ObjectMeta, phase: impl Display, now: Timestamp) {
        match metadata.deletion_timestamp {
            Some(since) => self.field("Status", format!("Terminating (lasts {})", age(now.since(since)))),
            None => self.field("Status", phase),
        }
    }

    pub fn events(&mut self, all: &events::ByObject, object: &Object, now: Timestamp) {
        let mut own = all.get(&object.id()).cloned().unwrap_or_default();
        own.retain(|event| event.uid == object.meta().uid);
        self.section("Events", own.is_empty());
        if !own.is_empty() {
            self.line("  Type\tReason\tAge\tFrom\tMessage\n  ----\t------\t----\t----\t-------");
        }
        for event in own {
            let (severity, seen) = (events::severity(event), events::last_seen(event, now));
            self.line(format!("  {severity}\t{}\t{seen}\t{}\t{}", event.reason, event.source, event.message.trim()));
        }
    }
}

/// `Fri, 25 Dec 2026 12:55:57 +0000`
pub(super) fn date(time: &Value) -> String {
    let Ok(time) = time.text().parse::<Timestamp>() else { return "Mon, 01 Jan 0001 00:00:00 +0000".to_owned() };
    let time = time.date_time();
    let (weekday, month, (hour, minute, second)) =
        (time.weekday().to_string(), time.month().to_string(), time.to_hms());
    format!("{weekday:.3}, {:02} {month:.3} {} {hour:02}:{minute:02}:{second:02} +0000", time.day(), time.year())
}

pub(super) fn capitalized(switch: &Value) -> &'static str {
    if switch == true { "True" } else { "False" }
}
