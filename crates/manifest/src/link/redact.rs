//! Takes private values out of a text, and leaves all that the simulation reads.

use std::ops::Range;

use super::placeholders::Placeholders;
use super::terraform::{Usage, is_configuration};
use super::{arguments, unparsed, walk};
use crate::layout::Layout;
use crate::syntax::{self, AliasBudget, Node, Shape};
use crate::terraform::Form;
use crate::text;
use skewlab_api::sorting::Sort;

/// Texts inside strings inside texts are followed this deep. What lies deeper is replaced whole.
const DEEPEST: usize = 6;

pub struct Redacted {
    pub text: String,
    /// How many distinct values were replaced.
    pub values: usize,
}

/// Replaces Secret and ConfigMap data, environment values, containers' arguments, last-applied annotations and
/// Terraform's private values with placeholders, equal for equal values and distinct for distinct ones. It works on
/// broken text too, and there errs on the side of replacing.
pub fn redact(text: &str) -> Redacted {
    let mut redactor = Redactor { has_autoscaler: arguments::mentions_autoscaler(text), ..Redactor::default() };
    if text.contains(".tf") || !Layout::of(text).terraform.is_empty() {
        redactor.usage = Usage::of(&crate::read_text(text).scenario.unwrap_or_default().files);
    }
    let text = redactor.text(text);
    Redacted { text, values: redactor.placeholders.count() }
}

pub(super) type Replacements = Vec<(Range<usize>, String)>;

#[derive(Default)]
pub(super) struct Redactor {
    pub placeholders: Placeholders,
    pub usage: Usage,
    pub has_autoscaler: bool,
    depth: usize,
}

impl Redactor {
    /// Redacts manifests, or a part of one such as a patch.
    pub fn text(&mut self, text: &str) -> String {
        if self.depth >= DEEPEST {
            return self.placeholders.of(text);
        }
        self.depth += 1;
        let mut replacements = Vec::new();
        let (mut done, mut budget) = (0, AliasBudget::of(text));
        let Layout { documents, terraform, .. } = Layout::of(text);
        let mut stretches: Vec<_> =
            documents.into_iter().map(|at| (at, false)).chain(terraform.into_iter().map(|at| (at, true))).collect();
        stretches.order_by_key(|(range, _)| range.start);
        for (document, is_terraform) in stretches {
            replacements.extend(unparsed::all_lines(self, text, done..document.start));
            done = document.end;
            if is_terraform {
                let hcl = &text[document.clone()];
                replacements.push((document, self.terraform(hcl, Form::of_text(hcl).unwrap_or(Form::Configuration))));
                continue;
            }
            let root = syntax::outline(text, document.clone()).ok().filter(|root| {
                // The walk follows aliases, so they must be within their limit.
                root.scalar().is_none()
                    && (!has_aliases(root) || syntax::parse(text, document.clone(), &mut budget).is_ok())
            });
            let is_sound = syntax::damaged_indentation(text, document.clone(), root.as_ref()).is_none();
            if let Some(root) = &root {
                replacements.extend(walk::document(self, text, root));
            }
            replacements.extend(match root.filter(|_| is_sound) {
                Some(root) => unparsed::comments(self, text, document, &root),
                None => unparsed::all_lines(self, text, document),
            });
        }
        replacements.extend(unparsed::all_lines(self, text, done..text.len()));
        self.depth -= 1;
        text::splice(text, replacements)
    }

    fn terraform(&mut self, content: &str, form: Form) -> String {
        text::splice(content, self.usage.redact(&mut self.placeholders, content, form))
    }

    /// A file that steps can see. One that is neither manifests nor Terraform can only be there to become data.
    pub fn file(&mut self, name: &str, content: &str, becomes_data: bool) -> String {
        let is_helm_values =
            name.rsplit('/').next().is_some_and(|last| last.contains("values")) && !content.contains("apiVersion");
        match name.rsplit_once('.').map(|(_, extension)| extension) {
            _ if becomes_data => self.placeholders.of(content),
            _ if name.contains(".tfvars") => self.terraform(content, Form::Variables),
            _ if is_configuration(name, content) => self.terraform(content, Form::Configuration),
            _ if self.usage.reads_file(name) => self.text(content),
            _ if self.usage.is_private_file(name) || is_helm_values => self.placeholders.of(content),
            Some("yaml" | "yml" | "json") => self.text(content),
            _ if content.contains("apiVersion") => self.text(content),
            _ => self.placeholders.of(content),
        }
    }
}

fn has_aliases(root: &Node) -> bool {
    let mut found = false;
    root.visit(&mut |node| found |= matches!(node.shape, Shape::Alias(_)));
    found
}
