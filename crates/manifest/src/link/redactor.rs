//! Takes out of a text all that the simulation does not read.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::{Map, Value};
use skewlab_api::sorting::Sort;

use super::placeholders::{Placeholders, is_among};
use super::places::Place;
use super::terraform::{Usage, is_configuration};
use super::values::Target;
use super::variables::Steps;
use super::{Carried, rewrite, unparsed};
use crate::layout::Layout;
use crate::render;
use crate::syntax::{self, AliasBudget};
use crate::terraform::Form;
use crate::{folder, parse_value, text};

/// Texts inside strings inside texts are followed this deep. What lies deeper is left out.
const DEEPEST: usize = 6;

pub struct Redacted {
    pub text: String,
    /// How many distinct values were replaced.
    pub values: usize,
    /// How many comments the text has, whether they were kept or not.
    pub comments: usize,
    /// `None` if it renders no repository.
    pub carried: Option<Carried>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Comments {
    #[default]
    LeaveOut,
    Keep,
}

/// Keeps names, labels, a lesson's words and the values that Skewlab reads. Every other value becomes a placeholder,
/// equal for equal values and distinct for distinct ones. Of a document that does not parse, only the outline stays.
pub fn redact(text: &str) -> Redacted {
    redact_with(text, Comments::LeaveOut)
}

pub fn redact_with(text: &str, comments: Comments) -> Redacted {
    let mut redactor = Redactor::of(text, comments);
    let text = redactor.text(text);
    redactor.finish(text)
}

/// What a step does with a file, other than reading objects from it.
#[derive(Clone)]
pub(super) enum FileUse {
    /// It becomes a Secret's or a ConfigMap's data, or Helm's values.
    Data,
    Patch(Target),
}

#[derive(Default)]
pub(super) struct Redactor {
    pub placeholders: Placeholders,
    pub usage: Usage,
    pub keeps_comments: bool,
    /// Whether a container's words are the autoscaler's flags.
    pub is_in_autoscaler: bool,
    /// The arguments of Helm's `--set` and its kin that have been tried, each with what stays of it.
    pub settings: BTreeMap<String, String>,
    pub steps: Steps,
    pub file_uses: BTreeMap<String, FileUse>,
    comments: usize,
    depth: usize,
}

impl Redactor {
    pub fn of(text: &str, comments: Comments) -> Self {
        let mut redactor = Self { keeps_comments: comments == Comments::Keep, ..Self::default() };
        if text.contains(".tf") || !Layout::of(text).terraform.is_empty() {
            redactor.usage = Usage::of(&crate::read_text(text).scenario.unwrap_or_default());
        }
        redactor.survey_steps(text);
        redactor
    }

    pub fn finish(self, text: String) -> Redacted {
        Redacted { text, values: self.placeholders.count(), comments: self.comments, carried: None }
    }

    /// Does the work for a text inside a string, unless that lies too deep.
    pub fn nested(&mut self, work: impl FnOnce(&mut Self) -> String) -> Option<String> {
        self.depth += 1;
        let kept = (self.depth <= DEEPEST).then(|| work(self));
        self.depth -= 1;
        kept
    }

    /// Counts a comment, and says whether it stays. The flip of a spread rule reads one that holds `minDomains`.
    pub fn keeps_comment(&mut self, comment: &str) -> bool {
        let parked = comment.trim_start_matches(['#', ' ']).strip_prefix("minDomains:");
        let is_read = parked.is_some_and(|count| count.trim().trim_end_matches(',').parse::<u32>().is_ok());
        self.comments += usize::from(!is_read);
        is_read || self.keeps_comments
    }

    pub fn text(&mut self, text: &str) -> String {
        let Layout { documents, terraform, .. } = Layout::of(text);
        let mut stretches: Vec<_> =
            documents.into_iter().map(|at| (at, false)).chain(terraform.into_iter().map(|at| (at, true))).collect();
        stretches.order_by_key(|(range, _)| range.start);
        let mut budget = AliasBudget::of(text);
        let mut kept = String::new();
        let mut done = 0;
        for (range, is_terraform) in stretches {
            let (between, lost_a_boundary) = self.between(text, done..range.start);
            kept += &between;
            if lost_a_boundary && done > 0 {
                kept.extend(["---", text::line_break(text)]);
            }
            done = range.end;
            kept += &match is_terraform {
                true => self.pasted_terraform(&text[range]),
                false => self.document(text, range, &mut budget),
            };
        }
        kept + &self.between(text, done..text.len()).0
    }

    /// What lies between two documents, without what was pasted along with them, such as prose and shell lines.
    /// Also says whether those were all that parted the two.
    fn between(&mut self, text: &str, range: Range<usize>) -> (String, bool) {
        let mut kept = String::new();
        let (mut has_marker, mut has_wrapper) = (false, false);
        for line in text::lines(text, range) {
            let (code, comment) = line.text.split_at(line.text.find('#').unwrap_or(line.text.len()));
            let is_marker = is_among("--- ...", code.trim());
            let ending = &text[line.start + line.text.len()..line.next];
            has_marker |= is_marker;
            if !is_marker && !code.trim_start_matches('\u{feff}').trim().is_empty() {
                has_wrapper = true;
            } else if comment.is_empty() || self.keeps_comment(comment) {
                kept.extend([line.text, ending]);
            } else if is_marker {
                kept.extend([code.trim_end(), ending]);
            }
        }
        (kept, has_wrapper && !has_marker)
    }

    fn document(&mut self, text: &str, range: Range<usize>, budget: &mut AliasBudget) -> String {
        let outline = syntax::outline(text, range.clone()).ok();
        let parsed = outline.as_ref().and_then(|_| syntax::parse(text, range.clone(), budget).ok());
        let is_sound = syntax::damaged_indentation(text, range.clone(), outline.as_ref()).is_none();
        match (outline, parsed) {
            (Some(outline), Some(parsed)) if is_sound && parsed.value["kind"].is_string() => {
                let kept = self.value(&parsed.value, Place::Object);
                rewrite::document(self, text, range, &outline, (&parsed.value, &kept))
            }
            _ => unparsed::outline(self, text, range),
        }
    }

    /// A comment on its first line names the file.
    fn pasted_terraform(&mut self, hcl: &str) -> String {
        let form = Form::of_text(hcl).unwrap_or(Form::Configuration);
        let (first, _) = hcl.trim_start().split_once('\n').unwrap_or_default();
        let name = first.strip_prefix("# ").map(str::trim).filter(|name| !name.contains(' '));
        let named = name.and_then(Form::of_name).map_or(0, |_| hcl.len() - hcl.trim_start().len() + first.len());
        format!("{}{}", &hcl[..named], self.terraform(&hcl[named..], form))
    }

    pub fn use_file(&mut self, name: &str, purpose: FileUse) {
        self.file_uses.insert(folder::join("", name), purpose);
    }

    pub fn files(&mut self, files: &Map<String, Value>) -> Value {
        let file = |(name, content): (&String, &Value)| match content.as_str() {
            Some(content) => {
                let kept = self.nested(|this| this.template(content, |this, content| this.file(name, content)));
                (name.clone(), kept.unwrap_or_default().into())
            }
            None => (name.clone(), self.value(content, Place::Unread)),
        };
        Value::Object(files.iter().map(file).collect())
    }

    pub fn file(&mut self, name: &str, content: &str) -> String {
        let path = folder::join("", name);
        // The page keeps a later version of a file as `edit-N/NAME`, and a step copies it into place.
        let edited = path.strip_prefix("edit-").and_then(|rest| rest.split_once('/')).map(|(_, original)| original);
        match self.file_uses.get(edited.unwrap_or(&path)).cloned() {
            Some(FileUse::Data) => self.placeholders.of(content),
            Some(FileUse::Patch(target)) => self.written_patch(content, &target),
            None if name.contains(".tfvars") => self.terraform(content, Form::Variables),
            None if is_configuration(name, content) => self.terraform(content, Form::Configuration),
            None if self.usage.reads_file(name, content) => self.terraform_data(name, content),
            None if name.ends_with("Chart.yaml") => self.chart(content),
            None if content.contains("kind") => self.text(content),
            None => self.placeholders.of(content),
        }
    }

    fn chart(&mut self, content: &str) -> String {
        let Ok(Value::Object(mut about)) = parse_value(content) else { return self.placeholders.of(content) };
        about.retain(|key, _| is_among("apiVersion name version appVersion", key));
        render::block(&self.value(&about.into(), Place::Names), 0) + "\n"
    }
}
