//! Aliases, tags, conditions and `import-values`. Follows `ProcessDependencies`.

use serde_json::Value as Json;
use skewlab_manifest::rendering::Fault;

use super::chart::Chart;
use super::metadata::Dependency;
use super::values::{Nulls, coalesced, fill};
use crate::template::{Data, Map, Meter, Value, Version, satisfies};

/// Leaves the subcharts that are in use, under their aliases, and gives each chart the values that it imports.
pub(super) fn resolve(chart: &mut Chart, given: &Map, meter: &Meter) -> Result<(), Fault> {
    choose(chart, given, "", meter)?;
    import(chart, meter)
}

fn serves(subchart: &Chart, dependency: &Dependency) -> bool {
    let is_in_range = |version| satisfies(&dependency.version, &version) == Some(true);
    subchart.metadata.name == dependency.name
        && (subchart.is_brought || Version::parse(&subchart.metadata.version).is_some_and(is_in_range))
}

/// `prefix` is the chart's path in the top chart's values.
fn choose(chart: &mut Chart, given: &Map, prefix: &str, meter: &Meter) -> Result<(), Fault> {
    let listed = &chart.metadata.dependencies;
    if listed.is_empty() {
        return Ok(());
    }
    let found = std::mem::take(&mut chart.subcharts);
    let unlisted = found.iter().filter(|subchart| !listed.iter().any(|dependency| serves(subchart, dependency)));
    chart.subcharts.extend(unlisted.cloned());
    for dependency in listed {
        if let Some(mut subchart) = found.iter().find(|subchart| serves(subchart, dependency)).cloned() {
            meter.spend(100 * subchart.family().len())?;
            subchart.metadata.name = dependency.key().into();
            chart.subcharts.push(subchart);
        }
    }

    let values = coalesced(chart, given, Nulls::Delete, meter)?;
    let is_off = |dependency: &mut Dependency| !is_enabled(dependency, &values, prefix);
    let off = Vec::from_iter(chart.metadata.dependencies.extract_if(.., is_off));
    chart.subcharts.retain(|subchart| off.iter().all(|dependency| dependency.key() != subchart.metadata.name));
    for subchart in &mut chart.subcharts {
        choose(subchart, &values, &format!("{prefix}{}.", subchart.metadata.name), meter)?;
    }
    Ok(())
}

/// The first condition that is a boolean decides. Failing that it is on, unless its tags are set and all false.
fn is_enabled(dependency: &Dependency, values: &Map, prefix: &str) -> bool {
    let flag = |value: Value| matches!(value.data, Data::Bool(_)).then(|| value.is_true());
    let mut conditions = dependency.condition.trim().split(',').filter(|condition| !condition.is_empty());
    let condition = conditions.find_map(|condition| flag(values.leaf_at(&format!("{prefix}{condition}"))?));
    let tags = dependency.tags.iter().filter_map(|tag| flag(values.table("tags")?.get(tag)?));
    condition.or_else(|| tags.max()).unwrap_or(true)
}

fn import(chart: &mut Chart, meter: &Meter) -> Result<(), Fault> {
    chart.subcharts.iter_mut().try_for_each(|subchart| import(subchart, meter))?;
    if chart.metadata.dependencies.is_empty() {
        return Ok(());
    }
    let (values, imported) = (coalesced(chart, &Map::default(), Nulls::Keep, meter)?, Map::default());
    for dependency in &chart.metadata.dependencies {
        for entry in &dependency.imports {
            let (child, parent) = match entry {
                Json::String(name) => (format!("exports.{name}"), "."),
                _ => (entry["child"].as_str().unwrap_or_default().into(), entry["parent"].as_str().unwrap_or("<nil>")),
            };
            let Some(table) = values.table_at(&format!("{}.{child}", dependency.key())) else { continue };
            let keys = parent.rsplit('.').filter(|_| parent != ".");
            let placed = keys.fold(table, |inner, key| Map::from_iter([(key, inner)]));
            meter.weigh(&placed.clone().into())?;
            fill(&imported, &placed.deep_copy(), Nulls::Keep);
        }
    }
    chart.values = values.deep_copy();
    fill(&chart.values, &imported, Nulls::Keep);
    Ok(())
}
