//! Finds the private values in a document that has an outline, wherever its aliases lead.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::placeholders::{is_bare_word, is_copy_key};
use super::places::{Context, Siblings, Surroundings};
use super::redact::{Redactor, Replacements};
use super::{arguments, command};
use crate::edit::render;
use crate::syntax::{self, Entry, Node, Shape, Style};
use crate::text;

pub(super) fn document(redactor: &mut Redactor, text: &str, root: &Node) -> Replacements {
    let around = Surroundings { has_autoscaler: redactor.has_autoscaler, in_scenario: false };
    let mut walk = Walk { redactor, text, around, found: Found::default() };
    walk.node(root, Context::Public);
    walk.finish()
}

/// Scalars are known by the offset at which they start.
#[derive(Default)]
struct Found<'n> {
    /// Each with the length of its beginning that may stay.
    private: BTreeMap<usize, (&'n Node, usize)>,
    read: BTreeSet<usize>,
    /// Each alias of a scalar and, if it stands in a private place, how much of it may stay.
    aliases: Vec<(&'n Node, Option<usize>)>,
    /// The files that steps turn into Secrets or ConfigMaps.
    data_files: BTreeSet<String>,
    replacements: Replacements,
}

struct Walk<'r, 'n> {
    redactor: &'r mut Redactor,
    text: &'n str,
    around: Surroundings,
    found: Found<'n>,
}

impl<'n> Walk<'_, 'n> {
    fn node(&mut self, node: &'n Node, context: Context) {
        let kept = node.resolved().scalar().and_then(|value| match context {
            Context::Private | Context::Variable => Some(0),
            Context::Program | Context::Argument => {
                Some(arguments::public_length(value, context == Context::Program)).filter(|kept| *kept < value.len())
            }
            _ => None,
        });
        match &node.shape {
            _ if context == Context::Prose => {}
            Shape::Alias(target) if target.scalar().is_some() && (kept.is_some() || context == Context::Read) => {
                self.found.aliases.push((node, kept));
            }
            Shape::Alias(target) => self.node(target, context),
            Shape::Scalar(_) if let Some(kept) = kept => _ = self.found.private.insert(node.range.start, (node, kept)),
            Shape::Scalar(_) if context == Context::Read => _ = self.found.read.insert(node.range.start),
            // Commands are also quoted elsewhere, as in the annotation `kubernetes.io/change-cause`.
            Shape::Scalar(value) if context == Context::Step || command::is_quoted_in(value) => {
                self.found.data_files.extend(command::data_files(value));
                let new = command::redact(self.redactor, value);
                self.rewrite(node, new);
            }
            Shape::Scalar(value) => self.embedded(node, value),
            Shape::Sequence(items) => {
                items.iter().enumerate().for_each(|(index, item)| self.node(item, context.of_item(index)));
            }
            Shape::Mapping(entries) => {
                // Files come last, because the steps beside them say what they are for.
                let is_files =
                    |entry: &&Entry| entry.key.trim_end_matches(':') == "files" && context == Context::Public;
                let map = Siblings::of(node, self.around);
                let outer = std::mem::replace(&mut self.around, map.around);
                entries.iter().filter(|entry| !is_files(entry)).for_each(|entry| self.entry(&map, entry, context));
                entries.iter().filter(is_files).for_each(|entry| self.files(&entry.value));
                self.around = outer;
            }
        }
    }

    fn entry(&mut self, map: &Siblings, entry: &'n Entry, context: Context) {
        let (key, value) = (entry.key.trim().trim_end_matches(':'), entry.value.resolved());
        let inner = if entry.is_merge { context } else { context.of_entry(map, key, value) };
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
        let is_structured = value.contains('\n') || value.starts_with(['{', '[']) || value.contains("{\"");
        if is_structured
            && ["env:", "env\"", "args:", "args\"", "data:", "data\"", "Data:", "Data\""]
                .iter()
                .any(|key| value.contains(key))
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
        for (alias, kept) in aliases.iter().filter_map(|(alias, kept)| Some((*alias, (*kept)?))) {
            let target = alias.resolved();
            let replaced = if self.found.read.contains(&target.range.start) { alias } else { target };
            private.insert(replaced.range.start, (replaced, kept));
        }
        for (alias, _) in aliases.iter().filter(|(_, kept)| kept.is_none()) {
            let target = alias.resolved();
            if private.contains_key(&target.range.start) && target.style != Style::Block {
                self.found.replacements.push((alias.range.clone(), self.text[target.range.clone()].into()));
            }
        }
        let mut replacements = Vec::new();
        for (node, kept) in private.into_values() {
            let value = node.resolved().scalar().unwrap_or_default();
            let is_null =
                node.style == Style::Plain && syntax::scalar::resolve(value).is_some_and(|value| value.is_null());
            if !value.is_empty() && !is_null {
                let placeholder = self.redactor.placeholders.after(value, kept);
                replacements.push((node.range.clone(), self.quoted_like(&node.range, &placeholder)));
            }
        }
        // First, so that they count where a string was also rewritten.
        replacements.extend(self.found.replacements);
        replacements
    }
}
