//! The values that are given, and how a chart's own fill them in.

use std::rc::Rc;

use serde_json::Value as Json;
use skewlab_api::FieldPath;
use skewlab_manifest::parse_values;
use skewlab_manifest::rendering::{Fault, Files, Place, Values};

use super::chart::Chart;
use super::set;
use crate::template::{Machine, Map, Meter, Value};

const GLOBAL: &str = "global";

/// What a `null` does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Nulls {
    /// It takes away the default under it.
    Delete,
    /// It stays, to do that later.
    Keep,
}

/// `doing` starts a message.
pub(super) fn documents(path: &str, text: &str, doing: &str) -> Result<Vec<Json>, Fault> {
    parse_values(path, text).map_err(|error| {
        let (line, column) = error.span.map_or((1, 1), |span| (span.line, span.column));
        let problem = error.message.trim_start_matches("invalid YAML or JSON: ");
        let message = format!("{doing}: error converting YAML to JSON: yaml: line {line}: {problem}");
        Fault { place: Some(Place::line(path, line, column)), message, hint: error.hint }
    })
}

/// A values file. Its later documents go over the earlier ones.
pub(super) fn read(path: &str, text: &str, doing: &str, machine: &mut Machine) -> Result<Map, Fault> {
    let values = Map::default();
    machine.meter.spend(text.len() / 8)?;
    for (index, document) in documents(path, text, doing)?.iter().enumerate() {
        let place = Place::field(path, index, FieldPath::root());
        let layer = machine.settings.adopt(document, &place);
        overlay_value(&values, &layer).map_err(|complaint| Fault::new(format!("{doing}: {complaint}")).at(place))?;
    }
    Ok(values)
}

/// All that is given for a release, merged.
pub(super) fn given(files: &dyn Files, layers: &[Values], machine: &mut Machine) -> Result<Map, Fault> {
    let values = Map::default();
    for layer in layers {
        match layer {
            Values::File(path) => {
                let text = files.text(path).map_err(|why| Fault::new(format!("open {path}: {why}")))?;
                overlay(&values, &read(path, &text, &format!("failed to parse {path}"), machine)?);
            }
            Values::Set(kind, argument) => set::apply(&values, *kind, argument, files, &machine.meter)?,
            Values::Given(json, place) => {
                let layer = place.as_ref().map_or_else(|| Value::unmarked(json), |at| machine.settings.adopt(json, at));
                overlay_value(&values, &layer).map_err(|message| Fault {
                    place: place.clone(),
                    message,
                    hint: None,
                })?;
            }
        }
    }
    Ok(values)
}

pub(super) fn overlay_value(values: &Map, layer: &Value) -> Result<(), String> {
    match layer.as_map() {
        Some(layer) => overlay(values, layer),
        None if layer.is_nil() => {}
        None => {
            return Err(format!("cannot unmarshal {} into Go value of type map[string]interface {{}}", layer.kind()));
        }
    }
    Ok(())
}

fn overlay(values: &Map, layer: &Map) {
    for (key, value) in layer.snapshot() {
        match (values.table(&key), value.as_map()) {
            (Some(below), Some(above)) => overlay(&below, above),
            _ => values.insert(key, value),
        }
    }
}

fn copy(values: &Map, meter: &Meter) -> Result<Map, Fault> {
    meter.weigh(&values.clone().into())?;
    Ok(values.deep_copy())
}

/// A copy of `given`, with the defaults of a chart and of its subcharts under it. Follows `CoalesceValues`.
pub(super) fn coalesced(chart: &Chart, given: &Map, nulls: Nulls, meter: &Meter) -> Result<Map, Fault> {
    let values = copy(given, meter)?;
    fill_from(chart, &values, nulls, meter)?;
    Ok(values)
}

fn fill_from(chart: &Chart, values: &Map, nulls: Nulls, meter: &Meter) -> Result<(), Fault> {
    for (key, default) in copy(&chart.values, meter)?.snapshot() {
        fill_key(chart, values, key, default, nulls);
    }
    for subchart in &chart.subcharts {
        let name = subchart.metadata.name.as_str();
        let theirs = values.get(name).unwrap_or_else(|| Map::default().into());
        let Some(map) = theirs.as_map() else {
            let hint = format!("{name} is a subchart, so its values must be a map.");
            return Err(Fault::new(format!("type mismatch on {name}")).with_hint(hint));
        };
        values.insert(name, theirs.clone());
        hand_down_globals(values, map);
        fill_from(subchart, map, nulls, meter)?;
    }
    Ok(())
}

fn fill_key(chart: &Chart, values: &Map, key: Rc<str>, default: Value, nulls: Nulls) {
    let given = values.get(&key);
    let is_subchart = chart.subcharts.iter().any(|subchart| *subchart.metadata.name == *key);
    let inside = if given.is_some() && is_subchart { Nulls::Keep } else { nulls };
    if let (Some(default), Nulls::Delete) = (default.as_map(), inside) {
        drop_nulls(default);
    }
    match given {
        None if default.is_nil() && nulls == Nulls::Delete => {}
        None => values.insert(key, default),
        Some(given) if given.is_nil() && nulls == Nulls::Delete => values.remove(&key),
        Some(given) => given.as_map().zip(default.as_map()).into_iter().for_each(|(to, from)| fill(to, from, inside)),
    }
}

fn drop_nulls(values: &Map) {
    for (key, value) in values.snapshot() {
        match value.as_map() {
            Some(inner) => drop_nulls(inner),
            None if value.is_nil() => values.remove(&key),
            None => {}
        }
    }
}

/// Gives `values` what it lacks of `defaults`.
pub(super) fn fill(values: &Map, defaults: &Map, nulls: Nulls) {
    for (key, default) in defaults.snapshot() {
        match values.get(&key) {
            None => values.insert(key, default),
            Some(given) if given.is_nil() && !default.is_nil() && nulls == Nulls::Delete => values.remove(&key),
            Some(given) => {
                given.as_map().zip(default.as_map()).into_iter().for_each(|(to, from)| fill(to, from, nulls))
            }
        }
    }
}

/// The parent's win, except that a map never replaces what is not one, nor the reverse.
fn hand_down_globals(parent: &Map, child: &Map) {
    let globals = |values: &Map| values.get(GLOBAL).map_or(Some(Map::default()), |value| value.as_map().cloned());
    let (Some(above), Some(below)) = (globals(parent), globals(child)) else { return };
    for (key, value) in above.snapshot() {
        let own = below.get(&key);
        if own.as_ref().is_some_and(|own| own.as_map().is_some() != value.as_map().is_some()) {
            continue;
        }
        let Some(map) = value.as_map() else {
            below.insert(key, value);
            continue;
        };
        // As in Helm the copy is shallow, so what lies deeper is shared with the parent.
        let merged = Map::from_iter(map.snapshot());
        fill(&merged, &below.table(&key).unwrap_or_default(), Nulls::Keep);
        below.insert(key, merged);
    }
    child.insert(GLOBAL, below);
}
