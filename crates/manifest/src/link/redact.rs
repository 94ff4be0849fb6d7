//! Takes private values out of a text, and leaves all that the simulation reads.
//!
//! Values are found by the shape around them and not by their full path, so that they are also found in fragments,
//! patches, custom resources and objects with mistakes in them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::placeholders::{Placeholders, is_copy_key, is_data_key, is_environment_key};
use super::terraform::{Usage, is_configuration};
use super::{command, unparsed};
use crate::edit::render;
use crate::layout::Layout;
use crate::syntax::{self, AliasBudget, Entry, Node, Shape, Style};
use crate::terraform::Form;
use crate::text;
use skewlab_api::sorting::Sort;

/// Texts inside strings inside texts are followed this deep. What lies deeper is replaced whole.
const DEEPEST: usize = 6;
/// Scalars under these keys decide placement, so they stay even if a private value is an alias of one.
const READ_KEYS: &[&str] = &[
    "labels",
    "matchLabels",
    "nodeSelector",
    "selector",
    "values",
    "requests",
    "limits",
    "name",
    "namespace",
    "image",
    "replicas",
    "containerPort",
    "hostPort",
    "port",
    "serviceName",
    "storageClassName",
];

pub struct Redacted {
    pub text: String,
    /// How many distinct values were replaced.
    pub values: usize,
}

/// Replaces Secret and ConfigMap data, environment values and last-applied annotations with placeholders, equal for
/// equal values and distinct for distinct ones. It works on broken text too, and there errs on the side of replacing.
pub fn redact(text: &str) -> Redacted {
    let mut redactor = Redactor::default();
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
                let mut walk = Walk { redactor: self, text, found: Found::default() };
                walk.node(root, Context::Public);
                replacements.extend(walk.finish());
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
    fn file(&mut self, name: &str, content: &str, becomes_data: bool) -> String {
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

#[derive(Clone, Copy, PartialEq)]
enum Context {
    Public,
    /// Under one of [`READ_KEYS`].
    Read,
    Private,
    /// The list or map under `env`.
    Environment,
    /// One item of that list.
    Variable,
    /// Under a Scenario's `steps`, or another of its lists of commands.
    Step,
}

/// Scalars are known by the offset at which they start.
#[derive(Default)]
struct Found<'n> {
    private: BTreeMap<usize, &'n Node>,
    read: BTreeSet<usize>,
    /// Each alias of a scalar, and whether it stands in a private place.
    aliases: Vec<(&'n Node, bool)>,
    /// The files that steps turn into Secrets or ConfigMaps.
    data_files: BTreeSet<String>,
    replacements: Replacements,
}

struct Walk<'r, 'n> {
    redactor: &'r mut Redactor,
    text: &'n str,
    found: Found<'n>,
}

impl<'n> Walk<'_, 'n> {
    fn node(&mut self, node: &'n Node, context: Context) {
        let is_private = matches!(context, Context::Private | Context::Variable);
        match &node.shape {
            Shape::Alias(target) if target.scalar().is_some() && (is_private || context == Context::Read) => {
                self.found.aliases.push((node, is_private));
            }
            Shape::Alias(target) => self.node(target, context),
            Shape::Scalar(_) if is_private => _ = self.found.private.insert(node.range.start, node),
            Shape::Scalar(_) if context == Context::Read => _ = self.found.read.insert(node.range.start),
            Shape::Scalar(value) if context == Context::Step => {
                self.found.data_files.extend(command::data_files(value));
                let new = command::redact(self.redactor, value);
                self.rewrite(node, new);
            }
            Shape::Scalar(value) => self.embedded(node, value),
            Shape::Sequence(items) => {
                let inner = if context == Context::Environment { Context::Variable } else { context };
                items.iter().for_each(|item| self.node(item, inner));
            }
            Shape::Mapping(entries) => {
                // Files come last, because the steps beside them say what they are for.
                let is_files = |entry: &&Entry| entry.key == "files" && context == Context::Public;
                let map = Siblings::of(node);
                entries.iter().filter(|entry| !is_files(entry)).for_each(|entry| self.entry(&map, entry, context));
                entries.iter().filter(is_files).for_each(|entry| self.files(&entry.value));
            }
        }
    }

    fn entry(&mut self, map: &Siblings, entry: &'n Entry, context: Context) {
        let (key, value) = (entry.key.trim(), entry.value.resolved());
        let inner =
            match context {
                _ if entry.is_merge => context,
                Context::Private => Context::Private,
                Context::Environment | Context::Variable if key == "valueFrom" => Context::Public,
                // `name: TOKEN=abc` is a slip that people make.
                Context::Environment | Context::Variable if key == "name" => {
                    if value.scalar().is_some_and(is_bare_word) { Context::Public } else { Context::Private }
                }
                Context::Environment | Context::Variable => Context::Private,
                Context::Step if key == "run" => Context::Step,
                Context::Read if value.scalar().is_some() => Context::Read,
                Context::Public | Context::Read | Context::Step => context_of(map, key, value),
            };
        // With a colon or its space forgotten, the value is in the key.
        if matches!(inner, Context::Private) && !entry.is_merge && !is_bare_word(key) && !is_copy_key(key) {
            let placeholder = self.redactor.placeholders.of(key);
            self.found.replacements.push((entry.key_range.clone(), self.quoted_like(&entry.key_range, &placeholder)));
        }
        self.node(&entry.value, inner);
    }

    fn files(&mut self, files: &'n Node) {
        if files.resolved().entries().is_empty() {
            self.node(files, Context::Public);
        }
        for file in files.resolved().entries() {
            let node = file.value.resolved();
            let Some(content) = node.scalar().filter(|content| !content.is_empty()) else {
                self.node(&file.value, Context::Public);
                continue;
            };
            let new = self.redactor.file(&file.key, content, self.found.data_files.contains(&file.key));
            self.rewrite(node, new);
        }
    }

    /// A string may hold manifests, as an operator's template or an annotation of JSON does.
    fn embedded(&mut self, node: &Node, value: &str) {
        let is_structured = value.contains('\n') || value.starts_with(['{', '[']);
        if is_structured
            && ["env:", "env\"", "data:", "data\"", "Data:", "Data\""].iter().any(|key| value.contains(key))
        {
            let new = self.redactor.text(value);
            self.rewrite(node, new);
        }
    }

    fn quoted_like(&self, old: &Range<usize>, word: &str) -> String {
        let is_json = self.text[..old.start].trim_end().trim_end_matches([':', ' ']).ends_with('"');
        if is_json || self.text[old.clone()].starts_with('"') { render::quoted(word) } else { word.into() }
    }

    /// Gives a string a new value, as a block of lines if it was one.
    fn rewrite(&mut self, node: &Node, new: String) {
        if node.scalar() == Some(&new) {
            return;
        }
        let old = &self.text[node.range.clone()];
        let margin =
            text::lines(old, 0..old.len()).skip(1).find(|line| !line.content().is_empty()).map(|line| line.indent());
        let written = match (node.style, margin) {
            (Style::Block, Some(margin)) => render::literal(&new, margin),
            (Style::Plain, _) if !new.contains([',', '[', ']', '{', '}']) => Some(render::string(&new, false)),
            _ => None,
        };
        let written = written.unwrap_or_else(|| render::quoted(&new)).replace('\n', text::line_break(old));
        self.found.replacements.push((node.range.clone(), written));
    }

    fn finish(mut self) -> Replacements {
        let mut private = std::mem::take(&mut self.found.private);
        let aliases = std::mem::take(&mut self.found.aliases);
        private.retain(|start, _| !self.found.read.contains(start));
        for (alias, _) in aliases.iter().filter(|(_, is_private)| *is_private) {
            let target = alias.resolved();
            let replaced = if self.found.read.contains(&target.range.start) { alias } else { target };
            private.insert(replaced.range.start, replaced);
        }
        for (alias, _) in aliases.iter().filter(|(_, is_private)| !is_private) {
            let target = alias.resolved();
            if private.contains_key(&target.range.start) && target.style != Style::Block {
                self.found.replacements.push((alias.range.clone(), self.text[target.range.clone()].into()));
            }
        }
        let mut replacements = Vec::new();
        for node in private.into_values() {
            let value = node.resolved().scalar().unwrap_or_default();
            let is_null =
                node.style == Style::Plain && syntax::scalar::resolve(value).is_some_and(|value| value.is_null());
            if !value.is_empty() && !is_null {
                let placeholder = self.redactor.placeholders.of(value);
                replacements.push((node.range.clone(), self.quoted_like(&node.range, &placeholder)));
            }
        }
        // First, so that they count where a string was also rewritten.
        replacements.extend(self.found.replacements);
        replacements
    }
}

fn has_aliases(root: &Node) -> bool {
    let mut found = false;
    root.visit(&mut |node| found |= matches!(node.shape, Shape::Alias(_)));
    found
}

/// What the keys of a map say about one another's values.
struct Siblings<'n> {
    /// Whether the map is a Secret, a ConfigMap or a kubeconfig, and not just a reference to one.
    holds_data: bool,
    /// Whether it is a ControllerRevision, whose `data` is a pod template.
    is_revision: bool,
    /// Whether it is the one ConfigMap whose data the simulation reads.
    ranks_node_groups: bool,
    has_name: bool,
    /// The path, if it is an operation of a JSON patch.
    patches: Option<&'n str>,
}

impl<'n> Siblings<'n> {
    fn of(map: &'n Node) -> Self {
        let has = |key| map.entry(key).is_some();
        let kind = map.text_of("kind").unwrap_or_default();
        let is_data_kind = ["Secret", "ConfigMap", "Config"].iter().any(|known| kind.eq_ignore_ascii_case(known));
        Self {
            holds_data: is_data_kind && (has("metadata") || has("apiVersion") && !has("name")),
            is_revision: has("revision"),
            ranks_node_groups: kind == "ConfigMap"
                && map.entry("metadata").and_then(|entry| entry.value.resolved().text_of("name"))
                    == Some("cluster-autoscaler-priority-expander"),
            has_name: has("name"),
            patches: map.text_of("path").filter(|_| has("op")),
        }
    }
}

/// How private the value of a key is, in a map that is not private itself.
fn context_of(map: &Siblings, key: &str, value: &Node) -> Context {
    let is_collection = value.scalar().is_none();
    match key {
        _ if is_copy_key(key) => Context::Private,
        "apiVersion" | "kind" | "metadata" | "spec" | "type" | "immutable" if map.holds_data => Context::Public,
        "data" if map.ranks_node_groups && value.entries().iter().all(|entry| entry.key == "priorities") => {
            Context::Public
        }
        _ if map.holds_data => Context::Private,
        "data" if map.is_revision => Context::Public,
        _ if is_data_key(key) && is_collection => Context::Private,
        _ if is_collection && is_bare_word(key) && is_environment_key(key) => Context::Environment,
        "env" if value.scalar().is_some_and(|text| !is_bare_word(text)) => Context::Private,
        "value" if let Some(pointer) = map.patches => context_of_patch(pointer, value),
        "value" if map.has_name => Context::Private,
        "steps" | "solution" | "after" => Context::Step,
        _ if READ_KEYS.contains(&key) => Context::Read,
        _ => Context::Public,
    }
}

/// How private the value of a JSON patch's operation is.
fn context_of_patch(pointer: &str, value: &Node) -> Context {
    let parts: Vec<&str> = pointer.split('/').skip(1).collect();
    match parts.iter().position(|part| *part == "env").map(|position| &parts[position + 1..]) {
        _ if parts.first().is_some_and(|top| is_data_key(top)) || is_copy_key(pointer) => Context::Private,
        _ if parts.iter().any(|part| matches!(*part, "labels" | "nodeSelector" | "matchLabels")) => Context::Public,
        Some([]) if value.scalar().is_none() => Context::Environment,
        Some([_]) => Context::Variable,
        Some([_, "value"]) => Context::Private,
        _ => Context::Public,
    }
}

/// Whether a text could be the name of a variable or a key of a ConfigMap.
fn is_bare_word(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.' | '/'))
}
