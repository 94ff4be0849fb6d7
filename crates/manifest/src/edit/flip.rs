//! The flip of a spread constraint between DoNotSchedule and ScheduleAnyway.

use std::ops::Range;

use serde_json::{Map, Value};
use skewlab_api::FieldPath;

use super::{Draft, EditError, edit_object, patch};
use crate::Origin;
use crate::syntax::Style;
use crate::text::{begins_line, line_end, line_start, next_token};

const MIN_DOMAINS: &str = "minDomains";

/// Gives a constraint the other `whenUnsatisfiable`.
///
/// Kubernetes refuses `minDomains` beside ScheduleAnyway, so that is commented out, and the flip back restores it.
/// JSON has no comments: there it waits in the object's annotation `skewlab/min-domains.INDEX`.
pub fn flip_spread(text: &str, origin: Origin, constraint: &FieldPath) -> Result<String, EditError> {
    edit_object(text, origin, &|text, origin| flip(text, origin, constraint))
}

fn flip(text: &str, origin: Origin, constraint: &FieldPath) -> Result<String, EditError> {
    let draft = Draft::open(text, origin)?;
    let path = origin.path().join(constraint);
    let (index, list) = path.segments().split_last().ok_or(EditError::NotFound)?;
    let rule = path.get(&draft.value).filter(|rule| rule.is_object()).ok_or(EditError::NotFound)?;
    let softens = rule["whenUnsatisfiable"] != "ScheduleAnyway";
    let mode = Value::from(if softens { "ScheduleAnyway" } else { "DoNotSchedule" });

    let siblings = list.iter().cloned().collect::<FieldPath>().get(&draft.value).and_then(Value::as_array);
    let clashes = |other: &Value| other["topologyKey"] == rule["topologyKey"] && other["whenUnsatisfiable"] == mode;
    if siblings.is_some_and(|siblings| siblings.iter().any(clashes)) {
        return Err(EditError::WouldDuplicate);
    }

    let flip = Flip {
        draft: draft.set(&path.clone().field("whenUnsatisfiable"), &mode)?,
        annotations: origin.path().field("metadata").field("annotations"),
        annotation: format!("skewlab/min-domains.{}", serde_json::json!(index)),
        constraint: path.clone(),
    };
    Ok(match (&rule[MIN_DOMAINS], softens) {
        (Value::Null, false) => flip.restore()?,
        (Value::Null, true) | (_, false) => flip.draft,
        (domains, true) => flip.comment_out().map_or_else(|| flip.stash(domains), Ok)?,
    }
    .text)
}

struct Flip {
    /// With the new mode written.
    draft: Draft,
    constraint: FieldPath,
    annotations: FieldPath,
    annotation: String,
}

impl Flip {
    /// The document's value, had the constraint this `minDomains`.
    fn with(&self, domains: Value) -> Option<Value> {
        let mut wanted = self.draft.value.clone();
        self.constraint.get_mut(&mut wanted)?[MIN_DOMAINS] = domains;
        Some(wanted)
    }

    fn comment_out(&self) -> Option<Draft> {
        let text = &self.draft.text;
        let rule = self.draft.written(self.constraint.segments()).filter(|_| !self.draft.is_json)?;
        let entry = patch::own_entry(rule, MIN_DOMAINS)?;
        let start = entry.key_range.start;
        let is_bare = text[start..entry.value.range.end].strip_prefix("minDomains: ")?.parse::<u32>().is_ok();
        let mut replacements = vec![(start..start, "# ".to_owned())];
        if rule.style == Style::Flow {
            // The comment takes the comma with it, and what else is on the line moves to the next.
            let end = entry.value.range.end + usize::from(text[entry.value.range.end..].starts_with(','));
            let next = next_token(text, end);
            if next < line_end(text, end) {
                let margin = crate::text::column(text, rule.range.start) + 1;
                replacements.push((end..next, format!("\n{:margin$}", "")));
            }
        }
        self.draft.spliced(replacements).ok().filter(|_| is_bare)?.settle(&self.with(Value::Null)?).ok()
    }

    fn stash(&self, domains: &Value) -> Result<Draft, EditError> {
        let removed = self.draft.remove(&self.constraint.clone().field(MIN_DOMAINS))?;
        removed.set(&self.annotations.clone().field(&self.annotation), &domains.to_string().into())
    }

    fn restore(self) -> Result<Draft, EditError> {
        let annotation = self.annotations.clone().field(&self.annotation);
        let Some(domains) = annotation.get(&self.draft.value).and_then(|value| value.as_str()?.parse::<u32>().ok())
        else {
            return Ok(self.uncomment().unwrap_or(self.draft));
        };
        let is_alone = self.annotations.get(&self.draft.value).and_then(Value::as_object).map(Map::len) == Some(1);
        let cleared = self.draft.remove(if is_alone { &self.annotations } else { &annotation })?;
        cleared.set(&self.constraint.field(MIN_DOMAINS), &domains.into())
    }

    /// Tries each commented `minDomains` in and around the constraint, and keeps the first that lands in it.
    fn uncomment(&self) -> Option<Draft> {
        let text = &self.draft.text[..self.draft.document.end];
        let rule = self.draft.written(self.constraint.segments())?;
        let line_above = line_start(text, text[..line_start(text, rule.range.start)].trim_end().len());
        let around = line_above.max(self.draft.document.start)..next_token(text, rule.range.end);
        text[around.clone()].match_indices('#').find_map(|(offset, _)| {
            let hash = around.start + offset;
            let end = line_end(text, hash);
            let field = text[hash + 1..end].trim_start();
            let domains: u32 = field.strip_prefix("minDomains:")?.trim().split([' ', ',']).next()?.parse().ok()?;
            let mut replacements: Vec<(Range<usize>, String)> = vec![(hash..end - field.len(), String::new())];
            if rule.style == Style::Flow && !field.contains('#') {
                let next = next_token(text, end);
                let was_last = text[next..].starts_with('}') && !field.ends_with(',');
                if !text[end..next].contains('#') && !begins_line(text, hash) {
                    replacements.push((end..next, if was_last { "" } else { " " }.into()));
                }
            }
            let restored = self.draft.spliced(replacements).ok()?;
            let has_landed = self.constraint.get(&restored.value)?[MIN_DOMAINS] == domains;
            has_landed.then(|| restored.settle(&self.with(domains.into())?).ok())?
        })
    }
}
