//! Objects as text: tables, JSON and YAML.

mod columns;
mod json_store;
mod json_text;
mod pod_status;
mod rows;
mod yaml;

use serde_json::Value;
use skewlab_api::json::{Json, go_text};

pub(super) use self::{
    columns::{align, table},
    rows::{Row, access_modes, node_roles},
};
pub use self::{
    json_store::store_as_json,
    json_text::{json_list, to_json_text},
    pod_status::pod_status,
    yaml::to_yaml,
};
use super::resource_type::full_name;
use crate::{
    format::Format,
    json::join,
    jsonpath::Path,
    session::{Failure, Outcome},
};

/// One object or a `List`. The tables of `get` are made by [`Row`] instead.
pub(super) fn render(format: &Format, value: &Value, with_headers: bool) -> Outcome<String> {
    let objects = if value["kind"] == "List" { value["items"].items() } else { std::slice::from_ref(value) };
    let failed = |problem| Failure::new(format!("error executing jsonpath: {problem}"));
    Ok(match format {
        Format::Default | Format::Wide | Format::Name => {
            objects.iter().map(|object| full_name(object) + "\n").collect()
        }
        Format::Json => to_json_text(value),
        Format::Yaml => to_yaml(value),
        Format::JsonPath(template) => template.render(value).map_err(failed)?,
        Format::JsonPathAsJson(path) => {
            to_json_text(&path.select(value).map_err(failed)?.into_iter().cloned().collect())
        }
        Format::Columns(columns) => {
            let mut rows = Vec::from_iter(with_headers.then(|| columns.iter().map(|c| c.0.clone()).collect()));
            for object in objects {
                let cell = |(_, path): &(String, Path)| match path.select(object).map_err(failed)? {
                    values if values.is_empty() => Ok("<none>".to_owned()),
                    values => Ok(join(values.into_iter().map(go_text), ",")),
                };
                rows.push(columns.iter().map(cell).collect::<Outcome<Vec<_>>>()?);
            }
            table(&rows)
        }
    })
}

/// As [`json_list`], for `-o yaml`.
pub fn yaml_list(items: impl Iterator<Item = Value>) -> impl Iterator<Item = String> {
    let items = items.map(|item| to_yaml(&Value::Array(vec![item])));
    ["apiVersion: v1\nitems:\n".to_owned()].into_iter().chain(items).chain(["kind: List\n".to_owned()])
}

/// What an autoscaler last measured of a metric, and what it holds it to.
pub(super) fn reading(metric: &skewlab_api::Metric, status: Option<&skewlab_api::Metric>) -> [String; 2] {
    use skewlab_api::Goal;
    let current = status.and_then(|status| status.source()?.current.clone()).unwrap_or_default();
    let (measured, goal) = match metric.goal() {
        Some(Goal::Utilization(percent)) => {
            (current.average_utilization.map(|it| format!("{it}%")), format!("{percent}%"))
        }
        Some(Goal::PerPod(amount)) => (current.average_value.map(|it| it.to_string()), amount.to_string()),
        Some(Goal::Total(amount)) => (current.value.map(|it| it.to_string()), amount.to_string()),
        None => (None, "<nil>".to_owned()),
    };
    [measured.unwrap_or("<unknown>".to_owned()), goal]
}
