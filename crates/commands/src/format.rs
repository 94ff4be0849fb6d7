//! The forms that `-o` asks for.

use crate::{
    ParseError,
    jsonpath::{Path, Template},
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
}

fn column(text: &str) -> Result<(String, Path), ParseError> {
    let (header, path) = text.split_once(':').ok_or_else(|| {
        ParseError::new(format!("unexpected custom-columns spec: {text}, expected <header>:<json-path-expr>"))
    })?;
    Ok((header.to_owned(), Path::parse(path)?))
}
