//! The forms that `-o` asks for.

mod columns;
mod json_text;
mod pod_status;
mod rows;
mod yaml;

use serde_json::Value;

pub(super) use self::{
    columns::{align, table},
    rows::{Row, access_modes, node_roles},
};
pub use self::{
    json_text::{json_list, to_json_text},
    pod_status::pod_status,
    yaml::to_yaml,
};
use super::{
    json::{Json, go_text, join},
    jsonpath::{Path, Template},
    resource_type::full_name,
};
use crate::{
    ParseError,
    session::{Failure, Outcome},
};

pub(crate) const FORMATS: [&str; 7] =
    ["wide", "yaml", "json", "name", "custom-columns=", "jsonpath=", "jsonpath-as-json="];

#[derive(Clone, Default)]
pub(crate) enum Format {
    #[default]
    Default,
    Wide,
    Name,
    Json,
    Yaml,
    JsonPath(Template),
    JsonPathAsJson(Path),
    Columns(Vec<(String, Path)>),
}

impl Format {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let (name, argument) = text.split_once('=').unwrap_or((text, ""));
        Ok(match (name.to_lowercase().as_str(), argument.is_empty()) {
            ("", true) => Self::Default,
            ("wide", true) => Self::Wide,
            ("name", true) => Self::Name,
            ("json", true) => Self::Json,
            ("yaml", true) => Self::Yaml,
            ("jsonpath", false) => Self::JsonPath(Template::parse(argument)?),
            ("jsonpath-as-json", false) => Self::JsonPathAsJson(Path::parse(argument)?),
            ("custom-columns", false) => Self::Columns(argument.split(',').map(column).collect::<Result<_, _>>()?),
            _ => {
                return Err(ParseError::new(format!("the output format {text:?} is not supported"))
                    .with_hint(format!("Supported: {}", FORMATS.join(", ").replace('=', "=..."))));
            }
        })
    }

    /// One object or a `List`. The tables of `get` are made by [`Row`] instead.
    pub(super) fn render(&self, value: &Value, with_headers: bool) -> Outcome<String> {
        let objects = if value["kind"] == "List" { value["items"].items() } else { std::slice::from_ref(value) };
        let failed = |problem| Failure::new(format!("error executing jsonpath: {problem}"));
        Ok(match self {
            Self::Default | Self::Wide | Self::Name => objects.iter().map(|object| full_name(object) + "\n").collect(),
            Self::Json => to_json_text(value),
            Self::Yaml => to_yaml(value),
            Self::JsonPath(template) => template.render(value).map_err(failed)?,
            Self::JsonPathAsJson(path) => {
                to_json_text(&path.select(value).map_err(failed)?.into_iter().cloned().collect())
            }
            Self::Columns(columns) => {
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
}

fn column(text: &str) -> Result<(String, Path), ParseError> {
    let (header, path) = text.split_once(':').ok_or_else(|| {
        ParseError::new(format!("unexpected custom-columns spec: {text}, expected <header>:<json-path-expr>"))
    })?;
    Ok((header.to_owned(), Path::parse(path)?))
}

/// As [`json_list`], for `-o yaml`.
pub fn yaml_list(items: impl Iterator<Item = Value>) -> impl Iterator<Item = String> {
    let items = items.map(|item| to_yaml(&Value::Array(vec![item])));
    ["apiVersion: v1\nitems:\n".to_owned()].into_iter().chain(items).chain(["kind: List\n".to_owned()])
}
