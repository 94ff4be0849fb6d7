//! Where a person would edit each field of an object.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use skewlab_api::{FieldPath, Segment};
use skewlab_manifest::folder::join;
use skewlab_manifest::printed::Lines;
use skewlab_manifest::rendering::{At, Object, Place, Release, Values};

use super::chart::Chart;
use crate::template::{Finder, Map, Settings, Source, Straight};

pub(super) struct Placer {
    /// Nobody edits a packed chart or a subchart, so their defaults are overridden: here, by setting.
    overrides: BTreeMap<u32, Place>,
}

/// A field that is a value, printed as it is.
struct Whole {
    place: Place,
    straight: Straight,
}

struct Walk<'w> {
    placer: &'w Placer,
    /// The line where the document starts.
    first: usize,
    finder: &'w Finder<'w>,
    settings: &'w Settings,
    writer: &'w dyn Fn(usize) -> Place,
    fields: Vec<(FieldPath, Place)>,
}

impl Placer {
    pub fn new(chart: &Chart, release: &Release, values: &Map) -> Self {
        let root = |file: String| Place::field(file, 0, FieldPath::root());
        let last_given = release.values.iter().rev().find_map(|layer| match layer {
            Values::File(path) => Some(root(path.clone())),
            Values::Given(_, place) => place.clone().filter(|place| matches!(place.at, At::Field { .. })),
            Values::Set(..) => None,
        });
        let content = &chart.content;
        let own = (!content.is_packed).then(|| root(join(&content.path, "values.yaml")));
        let others = if content.is_packed { content.settings.end } else { content.settings.start };
        let mut placer = Self { overrides: BTreeMap::new() };
        if let Some(place) = last_given.or(own).filter(|_| others > 0) {
            placer.override_at(values, &place, others);
        }
        placer
    }

    /// A list is given whole or not at all, so its items stay where they are.
    fn override_at(&mut self, values: &Map, place: &Place, below: usize) {
        for (key, value) in values.entries().iter() {
            let place = || place.clone().inside(&[Segment::Field((**key).into())]);
            match (value.as_map(), value.marks().first().map(|mark| mark.source)) {
                (_, Some(Source::Straight(Straight { setting, .. })))
                    if (setting as usize) < below && value.is_leaf() =>
                {
                    self.overrides.entry(setting).or_insert_with(place);
                }
                (Some(inner), _) => self.override_at(inner, &place(), below),
                _ => {}
            }
        }
    }

    pub fn place(
        &self,
        object: &mut Object,
        lines: &Lines,
        first: usize,
        finder: &Finder,
        settings: &Settings,
        writer: &dyn Fn(usize) -> Place,
    ) {
        let mut walk = Walk { placer: self, first, finder, settings, writer, fields: Vec::new() };
        walk.field(&object.value, lines, &FieldPath::root());
        object.fields = walk.fields;
    }
}

impl Walk<'_> {
    fn field(&mut self, value: &Json, lines: &Lines, path: &FieldPath) -> Option<Whole> {
        let whole =
            if lines.inside.is_empty() { self.leaf(value, lines, path) } else { self.collection(value, lines, path) };
        let place = whole.as_ref().map_or_else(|| (self.writer)(lines.range.start), |whole| whole.place.clone());
        self.fields.push((path.clone(), place));
        whole
    }

    fn leaf(&mut self, value: &Json, lines: &Lines, path: &FieldPath) -> Option<Whole> {
        let range = self.first + lines.range.start..self.first + lines.range.end;
        let straight = self.finder.straight(&range, path.segments(), value)?;
        let overridden = self.placer.overrides.get(&straight.setting).cloned();
        Some(Whole { place: overridden.unwrap_or_else(|| self.settings.place(straight)), straight })
    }

    /// It is a value if all inside it were printed with it. Where several files add to it, the last counts.
    fn collection(&mut self, value: &Json, lines: &Lines, path: &FieldPath) -> Option<Whole> {
        let mut parts = Vec::new();
        for (segment, lines) in &lines.inside {
            let (inner, path) = match segment {
                Segment::Field(key) => (&value[key], path.at(key)),
                Segment::Index(index) => (&value[index], path.clone().index(*index)),
            };
            parts.push(self.field(inner, lines, &path).filter(|part| part.straight.levels > 0));
        }
        let parts: Vec<_> = parts.into_iter().collect::<Option<_>>()?;
        let Whole { place, straight } = parts.into_iter().max_by_key(|part| part.straight.setting)?;
        let At::Field { document, path } = place.at else { return None };
        let place = Place::field(place.file, document, FieldPath::root()).inside(path.segments().split_last()?.1);
        Some(Whole { place, straight: Straight { levels: straight.levels - 1, ..straight } })
    }
}
