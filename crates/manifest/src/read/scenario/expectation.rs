//! Reads expectations. One that could not fail, or would be read as less than it says, is refused.

use serde_json::Value;
use skewlab_api::FieldPath;
use skewlab_api::spelling::closest;

use super::Fields;
use crate::expectation::{
    Bounds, Census, Check, Condition, Counts, Domain, Expectation, Field, Printed, Split, Status, Subject,
};

const CENSUS_FIELDS: [&str; 6] = ["count", "by", "counts", "skew", "throughout", "sometime"];
const OUTPUT_FIELDS: [&str; 5] = ["run", "prints", "omits", "equals", "fails"];

impl Fields<'_, '_, '_> {
    /// `follows_command` says whether there is an output for them to be about.
    pub(super) fn expectations(&mut self, path: &FieldPath, follows_command: bool) -> Vec<Expectation> {
        let items = self.items(path, "expectation");
        let read =
            |item: &FieldPath| Some(Expectation { check: self.check(item, follows_command)?, span: self.span(item) });
        items.iter().filter_map(read).collect()
    }

    fn check(&mut self, path: &FieldPath, follows_command: bool) -> Option<Check> {
        let subject = Subject::ALL.iter().find(|subject| self.has(&path.at(subject.name())));
        let is_about_output = OUTPUT_FIELDS.iter().any(|name| self.has(&path.at(name)));
        match subject {
            Some(&subject) => Some(Check::Objects(self.census(path, subject))),
            None if is_about_output => Some(Check::Output(self.printed(path, follows_command))),
            None => {
                let mut known: Vec<_> = Subject::ALL.iter().map(|subject| subject.name()).collect();
                known.extend(OUTPUT_FIELDS);
                let hint = format!("An expectation is a map with one of `{}`.", known.join("`, `"));
                known.extend(CENSUS_FIELDS);
                let is_known = |name: &String| known.contains(&name.as_str());
                match self.value(path).as_object() {
                    Some(fields) if !fields.keys().all(is_known) => _ = self.only(path, &known),
                    _ => self.refuse(path, "says nothing to check", &hint),
                }
                None
            }
        }
    }

    /// As [`Self::only`], and a field with no value is refused too: to pass it over would weaken the check.
    fn strictly(&mut self, path: &FieldPath, known: &[&str]) {
        self.only(path, known);
        for field in known.iter().map(|name| path.at(name)) {
            if self.has(&field) && self.value(&field).is_null() {
                self.refuse(&field, "has no value", "Give it one, or remove it. The filter `{}` selects everything.");
            }
        }
    }

    fn census(&mut self, path: &FieldPath, subject: Subject) -> Census {
        self.strictly(path, &[&[subject.name()], &CENSUS_FIELDS[..]].concat());
        let filter = path.at(subject.name());
        self.strictly(&filter, &subject.fields().iter().map(|field| field.name()).collect::<Vec<_>>());
        let condition = |field: &Field| self.condition(&filter.at(field.name()), subject, *field);
        let census = Census {
            subject,
            filter: subject.fields().iter().filter_map(condition).collect(),
            count: self.bounds(&path.at("count")).unwrap_or(Bounds::SOME),
            split: self.split(path, subject),
            throughout: self.flag(&path.at("throughout")).unwrap_or(false),
            sometime: self.flag(&path.at("sometime")).unwrap_or(false),
        };
        if census.sometime && (census.throughout || matches!(subject, Subject::Disks | Subject::Events)) {
            let hint = "It goes with `pods`, `nodes`, `claims` or `volumes`, and no `throughout`.";
            self.refuse(&path.at("sometime"), "cannot be used here", hint);
        }
        if census.throughout && (subject != Subject::Pods || census.split.is_some()) {
            self.refuse(
                &path.at("throughout"),
                "cannot be used here",
                "It goes with a `count` of `pods`, and no `by`.",
            );
        }
        census
    }

    fn condition(&mut self, path: &FieldPath, subject: Subject, field: Field) -> Option<Condition> {
        match field {
            Field::Status => self.one_of(path, subject.statuses(), Status::name).map(Condition::Status),
            Field::Labels => self.labels(path).map(Condition::Labels),
            Field::NodeLabels => self.labels(path).map(Condition::NodeLabels),
            _ => self.some_text(path).map(|text| Condition::Text(field, text)),
        }
    }

    fn labels(&mut self, path: &FieldPath) -> Option<Vec<(String, String)>> {
        let labels = self.typed(path, Value::as_object, "a map of labels, such as `{app: web}`")?;
        if labels.is_empty() {
            self.refuse(path, "is empty", "Name a label, or remove it.");
        }
        Some(labels.keys().map(|key| (key.clone(), self.word(&path.at(key)).unwrap_or_default())).collect())
    }

    fn split(&mut self, path: &FieldPath, subject: Subject) -> Option<Split> {
        let by = path.at("by");
        if self.has(&by) != (self.has(&path.at("counts")) || self.has(&path.at("skew"))) {
            self.refuse(path, "is incomplete", "`by` goes with `counts` or `skew`, and they go with `by`.");
        }
        if self.has(&by) && subject.domains().is_empty() {
            self.refuse(&by, "cannot be used here", &format!("`{}` lie in no zone.", subject.name()));
            return None;
        }
        let (counts, skew) = (self.counts(&path.at("counts")), self.bounds(&path.at("skew")));
        Some(Split { by: self.one_of(&by, subject.domains(), Domain::name)?, counts, skew })
    }

    fn counts(&mut self, path: &FieldPath) -> Option<Counts> {
        const WANTED: &str = "numbers, such as `[2, 1, 1]` or `{zone-a: 2, zone-b: 1}`";
        let read = |value: &Value| match value {
            Value::Array(items) => items.iter().map(Value::as_u64).collect::<Option<_>>().map(Counts::AnyOrder),
            Value::Object(fields) => {
                let entries = fields.iter().map(|(name, count)| Some((name.clone(), count.as_u64()?)));
                entries.collect::<Option<_>>().map(Counts::Named)
            }
            _ => None,
        };
        let counts = self.typed(path, read, WANTED)?;
        let has_any = match &counts {
            Counts::AnyOrder(counts) => counts.iter().any(|count| *count > 0),
            Counts::Named(counts) => counts.iter().any(|(_, count)| *count > 0),
        };
        if !has_any {
            self.refuse(path, "counts nothing", "To expect none, write `count: 0`.");
        }
        Some(counts)
    }

    fn bounds(&mut self, path: &FieldPath) -> Option<Bounds> {
        const WANTED: &str = "a whole number, 0 or more";
        if !self.value(path).is_object() {
            let exact = self.typed(path, Value::as_u64, &format!("{WANTED}, or a map with `min` or `max`"))?;
            return Some(Bounds { min: exact, max: Some(exact) });
        }
        self.strictly(path, &["min", "max"]);
        let [min, max] = ["min", "max"].map(|name| self.typed(&path.at(name), Value::as_u64, WANTED));
        let is_only_min = |fields: &serde_json::Map<_, _>| fields.iter().all(|(name, min)| name == "min" && min == 0);
        if self.value(path).as_object().is_some_and(is_only_min) {
            self.refuse(path, "always holds", "Give it a `max`, or a `min` above 0.");
        } else if max.is_some() && min > max {
            self.refuse(path, "can never hold", "Its `min` is above its `max`.");
        }
        Some(Bounds { min: min.unwrap_or(0), max })
    }

    fn printed(&mut self, path: &FieldPath, follows_command: bool) -> Printed {
        self.strictly(path, &OUTPUT_FIELDS);
        let run = path.at("run");
        if !self.has(&run) && !follows_command {
            self.refuse(path, "is about an output, and no command has run", "Add `run`, with a command that reads.");
        } else if !OUTPUT_FIELDS[1..].iter().any(|name| self.has(&path.at(name))) {
            self.refuse(path, "says nothing to check", "Add `prints`, `omits`, `equals` or `fails`.");
        }
        Printed {
            run: self.has(&run).then(|| self.line(&run, &run.to_string())).flatten(),
            prints: self.some_text(&path.at("prints")),
            omits: self.some_text(&path.at("omits")),
            equals: self.word(&path.at("equals")),
            fails: self.flag(&path.at("fails")),
        }
    }

    fn flag(&mut self, path: &FieldPath) -> Option<bool> {
        self.typed(path, Value::as_bool, "`true` or `false`")
    }

    /// Every text holds the empty one, so that is no test.
    fn some_text(&mut self, path: &FieldPath) -> Option<String> {
        let text = self.word(path)?;
        if text.is_empty() {
            self.refuse(path, "is empty", "Give it a value, or remove it.");
        }
        Some(text)
    }

    fn one_of<T: Copy>(&mut self, path: &FieldPath, values: &[T], name: fn(T) -> &'static str) -> Option<T> {
        let names: Vec<_> = values.iter().map(|value| name(*value)).collect();
        Some(values[self.position_among(path, &names)?])
    }

    fn position_among(&mut self, path: &FieldPath, names: &[&str]) -> Option<usize> {
        let written = self.string(path)?;
        let position = names.iter().position(|name| *name == written);
        if position.is_none() {
            let hint = match closest(&written, names.iter().copied()) {
                Some(meant) => format!("Did you mean `{meant}`?"),
                None => format!("The values here are `{}`.", names.join("`, `")),
            };
            self.refuse(path, &format!("cannot be {written:?}"), &hint);
        }
        position
    }
}
