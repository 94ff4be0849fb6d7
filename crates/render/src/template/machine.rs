//! All the templates of one rendering, and what their functions share.

use std::collections::BTreeMap;
use std::rc::Rc;

use regex_lite::Regex;
use serde_json::Value as Json;
use sha2::{Digest, Sha256};
use skewlab_manifest::limits::RENDER_DEPTH;
use skewlab_manifest::rendering::{Fault, Place};
use time::OffsetDateTime;

use super::failure::{Failure, Outcome};
use super::format::quote;
use super::meter::Meter;
use super::parse::{Trees, parse};
use super::patterns;
use super::run::{Output, run};
use super::trace::{self, Mark, Settings, Source};
use super::tree::{File, Tree};
use super::value::{Map, Value};

const NO_VALUE: &str = "<no value>";
/// What Helm calls the text of a `tpl`.
const INLINE: &str = "gotpl";

pub(crate) struct Machine {
    pub meter: Meter,
    pub settings: Settings,
    pub(super) now: OffsetDateTime,
    /// What `lookup` finds.
    pub(super) live: Vec<Json>,
    /// Blocks and parentheses that are being evaluated.
    pub(super) nesting: usize,
    /// Templates that are running.
    depth: usize,
    files: Vec<Rc<File>>,
    defined: Trees,
    /// What each `tpl` that is running defines.
    overlays: Vec<Rc<Trees>>,
    inline: BTreeMap<Rc<str>, Rc<Trees>>,
    regexes: BTreeMap<String, Rc<Regex>>,
    /// The maps that a template has put something in, and so may hold themselves.
    changed: Vec<Map>,
    seed: String,
    /// The file that is being rendered, and the number of its draws.
    draws: (Rc<str>, u64),
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.changed.iter().for_each(Map::clear);
    }
}

impl Machine {
    /// `now` is in seconds since 1970.
    pub fn new(seed: String, now: i64, live: Vec<Json>) -> Self {
        Self {
            meter: Meter::default(),
            settings: Settings::default(),
            now: OffsetDateTime::from_unix_timestamp(now).unwrap_or(OffsetDateTime::UNIX_EPOCH),
            live,
            nesting: 0,
            depth: 0,
            files: Vec::new(),
            defined: Trees::new(),
            overlays: Vec::new(),
            inline: BTreeMap::new(),
            regexes: BTreeMap::new(),
            changed: Vec::new(),
            seed,
            draws: ("".into(), 0),
        }
    }

    /// Parses a file. Its definitions replace earlier ones.
    pub fn add(&mut self, name: &str, path: &str, text: Rc<str>) -> Result<(), Fault> {
        self.meter.text(text.len())?;
        let file =
            Rc::new(File { id: Some(self.files.len() as u32), name: name.into(), path: Some(path.into()), text });
        let trees = parse(&file).map_err(|mistake| {
            let (line, before) = file.position(mistake.offset);
            let message = mistake.message.rsplit(": ").next().unwrap_or_default();
            Fault::new(format!("parse error at ({name}:{line}): {message}")).at(Place::line(
                path,
                line,
                before.chars().count() + 1,
            ))
        })?;
        for (name, tree) in trees {
            if !tree.is_empty() || !self.defined.contains_key(&name) {
                self.defined.insert(name, tree);
            }
        }
        self.files.push(file);
        Ok(())
    }

    /// The path of the file that a mark names.
    pub fn path_of(&self, file: u32) -> &str {
        self.files[file as usize].path.as_deref().unwrap_or_default()
    }

    /// Renders a file that was added, to a string with marks.
    pub fn render(&mut self, name: &str, dot: &Value) -> Outcome<Value> {
        self.draws = (name.into(), 0);
        self.include(name, dot).map(without_no_value)
    }

    pub(super) fn tree(&self, name: &str) -> Option<Rc<Tree>> {
        let mut overlaid = self.overlays.iter().rev().filter_map(|trees| trees.get(name));
        let filled = overlaid.clone().find(|tree| !tree.is_empty());
        filled.or_else(|| self.defined.get(name)).or_else(|| overlaid.next()).cloned()
    }

    pub(super) fn enter(&mut self, tree: &Tree, dot: &Value, output: &mut Output) -> Outcome<()> {
        if self.depth > RENDER_DEPTH {
            return Err(too_deep(tree));
        }
        self.depth += 1;
        let outcome = run(self, tree, dot, output);
        self.depth -= 1;
        outcome
    }

    pub(super) fn include(&mut self, name: &str, dot: &Value) -> Outcome<Value> {
        let (tree, mut output) = (self.tree(name).ok_or_else(|| Failure::unknown(name))?, Output::default());
        self.enter(&tree, dot, &mut output)?;
        Ok(output.into())
    }

    pub(super) fn tpl(&mut self, template: &Value, dot: &Value) -> Outcome<Value> {
        let text = template.as_str().unwrap_or_default();
        if !text.contains("{{") {
            return Ok(without_no_value(template.clone()));
        }
        let (trees, mut output) = (self.parse_inline(text)?, Output::default());
        self.overlays.push(trees.clone());
        let outcome = self.enter(&trees[INLINE], dot, &mut output);
        self.overlays.pop();
        outcome.map_err(|failure| {
            failure.wrapped(&format!("error during tpl function execution for {}: ", quote(text)), false)
        })?;
        let rendered = without_no_value(output.into());
        self.meter.spend(rendered.marks().len().saturating_mul(template.marks().len()) / 64)?;
        Ok(Value { marks: trace::collect(traced_back(rendered.marks(), template.marks())), ..rendered })
    }

    fn parse_inline(&mut self, text: &str) -> Outcome<Rc<Trees>> {
        if let Some(trees) = self.inline.get(text) {
            return Ok(trees.clone());
        }
        // A tree takes much more room than its text, and is kept.
        self.meter.spend(text.len() / 16 + 8 * text.matches("{{").count())?;
        let file = Rc::new(File { id: None, name: INLINE.into(), path: None, text: text.into() });
        let trees = Rc::new(parse(&file).map_err(|mistake| {
            let (line, _) = file.position(mistake.offset);
            Failure::new(format!(
                "cannot parse template {}: template: {INLINE}:{line}: {}",
                quote(text),
                mistake.message
            ))
        })?);
        self.inline.insert(file.text.clone(), trees.clone());
        Ok(trees)
    }

    /// Compiles a pattern, and pays for a search of `text` with it.
    pub(super) fn regex(&mut self, pattern: &str, text: &str) -> Outcome<Rc<Regex>> {
        self.meter.spend(text.len().saturating_mul(patterns::states(pattern)) / 64)?;
        if let Some(regex) = self.regexes.get(pattern) {
            return Ok(regex.clone());
        }
        self.meter.spend(1000 + pattern.len())?;
        let regex = Rc::new(patterns::regex(pattern)?);
        self.regexes.insert(pattern.into(), regex.clone());
        Ok(regex)
    }

    pub(super) fn put(&mut self, map: &Map, key: Rc<str>, value: Value) {
        if value.as_map().is_some() || value.as_list().is_some() {
            self.changed.push(map.clone());
        }
        map.insert(key, value);
    }

    /// Random bytes. They depend on the seed and the file, so an edit to one file leaves the others' draws alone.
    pub(super) fn draw(&mut self, count: usize) -> Outcome<Vec<u8>> {
        Meter::fits(count)?;
        self.meter.spend(count)?;
        let mut bytes = Vec::new();
        while bytes.len() < count {
            self.draws.1 += 1;
            bytes.extend(Sha256::digest(format!("{}\n{}\n{}", self.seed, self.draws.0, self.draws.1)));
        }
        bytes.truncate(count);
        Ok(bytes)
    }
}

/// Replaces the marks that name lines of a `tpl`'s text with the marks that those lines had.
fn traced_back(rendered: &[Mark], template: &[Mark]) -> Vec<Mark> {
    let mut marks = Vec::new();
    for mark in rendered {
        match mark.source {
            Source::Text { file: None, line } => {
                let theirs = template.iter().filter_map(|theirs| theirs.within(line..line + mark.lines));
                marks.extend(theirs.map(|theirs| Mark { line: mark.line + theirs.line, ..theirs }));
            }
            Source::Action { file: None, .. } => {}
            _ => marks.push(*mark),
        }
    }
    marks
}

fn too_deep(tree: &Tree) -> Failure {
    Failure::limit(format!(
        "rendering template has a nested reference name: {}: templates call one another past the depth limit of \
         {RENDER_DEPTH}",
        tree.name
    ))
}

fn without_no_value(value: Value) -> Value {
    match value.as_str().filter(|text| text.contains(NO_VALUE)) {
        Some(text) => Value { data: Value::from(text.replace(NO_VALUE, "")).data, marks: value.marks.clone() },
        None => value,
    }
}
