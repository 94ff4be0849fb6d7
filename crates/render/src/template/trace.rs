//! Where the lines of a text come from: which template wrote each, and which values it holds.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use serde_json::Value as Json;
use skewlab_api::Segment;
use skewlab_manifest::rendering::Place;

use super::failure::Outcome;
use super::meter::Meter;
use super::value::Value;

pub(super) type Marks = Option<Rc<[Mark]>>;

/// So many equal settings are looked at for one field.
const MOST_RIVALS: usize = 32;

/// Says something of `lines` lines of a text, from `line` on. Lines count from 0.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub line: u32,
    pub lines: u32,
    pub source: Source,
}

#[derive(Clone, Copy)]
pub(crate) enum Source {
    /// A template's own text, from this line on. There is no file for the text of a `tpl`.
    Text {
        file: Option<u32>,
        line: u32,
    },
    /// What an action on this line printed.
    Action {
        file: Option<u32>,
        line: u32,
    },
    Straight(Straight),
}

/// A setting as it was given, at most quoted or indented.
#[derive(Clone, Copy)]
pub(crate) struct Straight {
    pub setting: u32,
    /// How many of the lists and maps around it were printed with it.
    pub levels: u8,
}

impl Source {
    pub fn straight(self) -> Option<Straight> {
        if let Self::Straight(straight) = self { Some(straight) } else { None }
    }
}

impl Straight {
    /// As part of something that is printed whole, this many lists and maps down.
    pub(super) fn inside(self, levels: u8) -> Source {
        Source::Straight(Self { levels, ..self })
    }

    /// The marks of a value that is this setting.
    pub(super) fn marks_of(self, leaf: &Json) -> Marks {
        Some(Rc::new([Mark { line: 0, lines: leaf.as_str().map_or(0, breaks) + 1, source: self.inside(0) }]))
    }
}

impl Mark {
    fn range(self) -> Range<usize> {
        self.line as usize..(self.line + self.lines) as usize
    }

    /// In a text that has these lines of the marked one.
    pub fn within(self, lines: Range<u32>) -> Option<Self> {
        let (start, end) = (self.line.max(lines.start), (self.line + self.lines).min(lines.end));
        let source = match self.source {
            Source::Text { file, line } => Source::Text { file, line: line + start - self.line },
            other => other,
        };
        (start < end).then(|| Self { line: start - lines.start, lines: end - start, source })
    }
}

pub(super) fn breaks(text: &str) -> u32 {
    if text.len() < 64 {
        text.bytes().filter(|byte| *byte == b'\n').count() as u32
    } else {
        text.matches('\n').count() as u32
    }
}

fn line_count(value: &Value) -> u32 {
    value.as_str().map_or(0, breaks) + 1
}

pub(super) fn collect(marks: Vec<Mark>) -> Marks {
    (!marks.is_empty()).then(|| marks.into())
}

/// The marks of a text of several lines, for a result that has as many.
pub(super) fn line_by_line(subject: &Value, result: &Value) -> Marks {
    subject.marks.clone().filter(|_| line_count(result) > 1 && line_count(result) == line_count(subject))
}

/// The marks of a result that shows all of the subject, which must have been weighed.
pub(super) fn dressed(subject: &Value, result: &Value) -> Marks {
    let (lines, mut marks) = (line_count(result), Vec::new());
    if subject.is_leaf() && line_count(subject) == lines {
        return subject.marks.clone();
    }
    subject.each_leaf(0, &mut |leaf, levels| {
        let settings = leaf.marks().iter().filter_map(|mark| mark.source.straight());
        marks.extend(settings.map(|straight| Mark { line: 0, lines, source: straight.inside(levels) }));
    });
    collect(marks)
}

/// A scalar, an empty list or an empty map among the values.
pub(crate) struct Setting {
    /// Of the values that it is one of.
    root: Rc<Place>,
    path: Vec<Segment>,
    text: String,
}

/// Every setting, by number. One that is given later has a higher number.
#[derive(Default)]
pub(crate) struct Settings(pub Vec<Setting>);

/// What a setting and a field that holds it straight have in common, quoted or not.
fn text_of(leaf: &Json) -> String {
    leaf.as_str().map_or_else(|| leaf.to_string(), String::from)
}

impl Settings {
    /// Makes values of what is written at a place.
    pub fn adopt(&mut self, values: &Json, place: &Place) -> Value {
        let root = Rc::new(place.clone());
        Value::from_json(values, &mut Vec::new(), &mut |path, leaf| {
            let straight = Straight { setting: self.0.len() as u32, levels: 0 };
            self.0.push(Setting { root: root.clone(), path: path.to_vec(), text: text_of(leaf) });
            straight.marks_of(leaf)
        })
    }

    fn get(&self, setting: u32) -> &Setting {
        &self.0[setting as usize]
    }

    pub fn place(&self, straight: Straight) -> Place {
        let Setting { root, path, .. } = self.get(straight.setting);
        Place::clone(root).inside(path)
    }

    pub fn mention(&self, word: &str) -> bool {
        self.0.iter().any(|setting| setting.text.contains(word))
    }
}

/// Answers questions about the lines of one text.
pub(crate) struct Finder<'s> {
    settings: &'s Settings,
    /// The file and the line that wrote each line.
    writers: Vec<Option<(u32, u32)>>,
    /// By the setting's text, and in the order of their lines.
    straight: BTreeMap<&'s str, Vec<(Range<usize>, Straight)>>,
}

impl<'s> Finder<'s> {
    pub fn new(settings: &'s Settings, text: &str, marks: &[Mark], meter: &Meter) -> Outcome<Self> {
        let count = breaks(text) + 1;
        meter.spend(count as usize)?;
        let mut finder = Self { settings, writers: vec![None; count as usize], straight: BTreeMap::new() };
        for mark in marks.iter().filter_map(|mark| mark.within(0..count)) {
            match mark.source {
                Source::Text { file, line } => {
                    (line..).zip(mark.range()).for_each(|(line, at)| finder.write(at, file, line))
                }
                Source::Action { file, line } => mark.range().for_each(|at| finder.write(at, file, line)),
                Source::Straight(straight) => {
                    let text = &settings.get(straight.setting).text;
                    finder.straight.entry(text).or_default().push((mark.range(), straight));
                }
            }
        }
        finder.straight.values_mut().for_each(|equal| equal.sort_by_key(|(lines, _)| lines.start));
        Ok(finder)
    }

    /// The first to write on a line counts.
    fn write(&mut self, at: usize, file: Option<u32>, line: u32) {
        self.writers[at] = self.writers[at].or(file.map(|file| (file, line)));
    }

    pub fn writer(&self, line: usize) -> Option<(u32, u32)> {
        *self.writers.get(line)?
    }

    /// The setting that a field on these lines holds straight. Of equal ones, that with the likest path.
    pub fn straight(&self, lines: &Range<usize>, path: &[Segment], leaf: &Json) -> Option<Straight> {
        let equal = self.straight.get(text_of(leaf).as_str())?;
        let begun = &equal[..equal.partition_point(|(marked, _)| marked.start < lines.end)];
        let here = begun.iter().rev().take(MOST_RIVALS).filter(|(marked, _)| lines.start < marked.end);
        let likeness = |straight: &Straight| {
            let theirs = &self.settings.get(straight.setting).path;
            theirs.iter().rev().zip(path.iter().rev()).take_while(|(a, b)| a == b).count()
        };
        let best = here.clone().map(|(_, straight)| *straight).max_by_key(likeness)?;
        let is_rival = |other: &Straight| other.setting != best.setting && likeness(other) == likeness(&best);
        let levels = best.levels.min(likeness(&best).try_into().unwrap_or(u8::MAX));
        (!here.map(|(_, straight)| straight).any(is_rival)).then_some(Straight { levels, ..best })
    }
}
