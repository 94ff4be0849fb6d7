//! `Chart.yaml`.

use std::rc::Rc;

use serde_json::Value as Json;

use crate::template::{Map, MapType, Value, Version};

#[derive(Clone)]
pub(super) struct Metadata {
    pub name: String,
    pub version: String,
    pub dependencies: Vec<Dependency>,
    written: Rc<Json>,
}

#[derive(Clone)]
pub(super) struct Dependency {
    pub name: String,
    pub alias: String,
    /// A range.
    pub version: String,
    pub repository: String,
    pub condition: String,
    pub tags: Vec<String>,
    pub imports: Vec<Json>,
}

/// Go finds a field whatever its case.
fn field<'j>(json: &'j Json, name: &str) -> &'j Json {
    let similar = || json.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value);
    json.get(name).or_else(similar).unwrap_or(&Json::Null)
}

/// A number or a boolean serves as a string, so `appVersion: 1.10` is `1.1`.
fn string(json: &Json) -> String {
    match json {
        Json::String(text) => text.clone(),
        Json::Number(number) if number.is_f64() => (number.as_f64().unwrap_or_default() as f32).to_string(),
        Json::Number(_) | Json::Bool(_) => json.to_string(),
        _ => String::new(),
    }
}

fn text(json: &Json, name: &str) -> String {
    string(field(json, name)).replace(char::is_whitespace, " ")
}

fn list<'j>(json: &'j Json, name: &str) -> &'j [Json] {
    field(json, name).as_array().map_or(&[], Vec::as_slice)
}

impl Dependency {
    fn read(json: &Json) -> Self {
        let [name, alias, version, repository, condition] =
            ["name", "alias", "version", "repository", "condition"].map(|key| text(json, key));
        let (tags, imports) = (list(json, "tags").iter().map(string).collect(), list(json, "import-values").to_vec());
        Self { name, alias, version, repository, condition, tags, imports }
    }

    /// What its values go under.
    pub fn key(&self) -> &str {
        if self.alias.is_empty() { &self.name } else { &self.alias }
    }

    fn value(&self) -> Value {
        let texts = [("Name", self.key()), ("Alias", &self.alias), ("Version", &self.version)];
        let value = Map::from_iter(texts);
        value.insert("Repository", self.repository.as_str());
        value.insert("Condition", self.condition.as_str());
        value.insert("Enabled", true);
        value.insert("Tags", Vec::from_iter(self.tags.iter().map(|tag| Value::from(tag.as_str()))));
        value.insert("ImportValues", Vec::from_iter(self.imports.iter().map(Value::unmarked)));
        value.into()
    }
}

impl Metadata {
    /// An old chart lists its dependencies in `requirements.yaml`.
    pub fn read(written: Json, requirements: Option<&Json>) -> Result<Self, String> {
        let listing = requirements.filter(|listing| field(listing, "dependencies").is_array()).unwrap_or(&written);
        let dependencies = list(listing, "dependencies").iter().map(Dependency::read).collect();
        let (name, version) = (text(&written, "name"), text(&written, "version"));
        let metadata = Self { name, version, dependencies, written: Rc::new(written) };
        metadata.complaint().map_or(Ok(metadata), |complaint| Err(format!("validation: {complaint}")))
    }

    fn complaint(&self) -> Option<String> {
        let Self { name, version, dependencies, .. } = self;
        let is_alias = |alias: &str| alias.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let mut keys = std::collections::BTreeSet::new();
        Some(if name.is_empty() {
            "chart.metadata.name is required".into()
        } else if name.contains('/') || name == "." || name == ".." {
            format!("chart.metadata.name {name:?} is invalid")
        } else if version.is_empty() {
            "chart.metadata.version is required".into()
        } else if Version::parse(version).is_none() {
            format!("chart.metadata.version {version:?} is invalid")
        } else if !["", "application", "library"].contains(&self.text("type").as_str()) {
            "chart.metadata.type must be application or library".into()
        } else if let Some(odd) = dependencies.iter().find(|dependency| !is_alias(&dependency.alias)) {
            format!("dependency {:?} has disallowed characters in the alias", odd.name)
        } else {
            let repeated = dependencies.iter().find(|dependency| !keys.insert(dependency.key()))?;
            format!("more than one dependency with name or alias {:?}", repeated.key())
        })
    }

    pub fn text(&self, name: &str) -> String {
        text(&self.written, name)
    }

    pub fn is_library(&self) -> bool {
        self.text("type") == "library"
    }

    /// `.Chart`.
    pub fn value(&self, is_root: bool) -> Map {
        let texts = |json, keys: &[&'static str]| Map::from_iter(keys.iter().map(|key| (*key, text(json, key))));
        let written = &*self.written;
        let keys =
            ["APIVersion", "AppVersion", "Condition", "Description", "Home", "Icon", "KubeVersion", "Tags", "Type"];
        let chart = texts(written, &keys);
        if field(written, "apiVersion").is_null() {
            chart.insert("APIVersion", "v1");
        }
        for key in ["Keywords", "Sources"] {
            chart.insert(key, Vec::from_iter(list(written, key).iter().map(|item| Value::from(string(item)))));
        }
        let given = field(written, "annotations").as_object();
        let mut annotations = Map::from_iter(given.into_iter().flatten().map(|(key, value)| (&**key, string(value))));
        (annotations.of, annotations.is_nil) = (MapType::Strings, given.is_none());
        let maintainers = list(written, "maintainers").iter().map(|each| texts(each, &["Email", "Name", "URL"]).into());

        chart.insert("Name", self.name.as_str());
        chart.insert("Version", self.version.as_str());
        chart.insert("IsRoot", is_root);
        chart.insert("Deprecated", *field(written, "deprecated") == true);
        chart.insert("Annotations", annotations);
        chart.insert("Maintainers", Vec::<Value>::from_iter(maintainers));
        chart.insert("Dependencies", Vec::from_iter(self.dependencies.iter().map(Dependency::value)));
        chart
    }
}
