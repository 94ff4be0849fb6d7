//! What a scenario starts with besides its own documents: charts, kustomizations and folders of a repository.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use crate::folder;
use crate::rendering::{Release, SetAs, Values};

/// The fields of `spec.deploy` that stand for Helm's `--set` and its kin, in the order that Helm applies them.
pub(crate) const SETTERS: [(&str, SetAs); 5] = [
    ("setJson", SetAs::Json),
    ("set", SetAs::Typed),
    ("setString", SetAs::String),
    ("setFile", SetAs::File),
    ("setLiteral", SetAs::Literal),
];

/// A Scenario's `spec.deploy`, or the command line's arguments to the same effect. Paths lead from the repository's root.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deploy {
    pub paths: Vec<String>,
    pub release_name: Option<String>,
    /// Of the release, and of each object that names none.
    pub namespace: Option<String>,
    pub values: Vec<String>,
    pub set: Vec<(SetAs, String)>,
    /// The charts that would otherwise have to be fetched: their paths, by name.
    pub charts: BTreeMap<String, String>,
}

impl Deploy {
    /// Whether it has anything that only a chart could take.
    pub fn speaks_to_helm(&self) -> bool {
        self.release_name.is_some() || !self.values.is_empty() || !self.set.is_empty()
    }

    pub fn release(&self, chart: &str) -> Release {
        let usual = Release::of(chart);
        let files = self.values.iter().map(|file| Values::File(folder::join("", file)));
        let set = SETTERS.iter().flat_map(|(_, how)| self.arguments(*how).map(|it| Values::Set(*how, it.clone())));
        Release {
            name: self.release_name.clone().unwrap_or(usual.name),
            namespace: self.namespace.clone().unwrap_or(usual.namespace),
            values: files.chain(set).collect(),
            ..usual
        }
    }

    fn arguments(&self, wanted: SetAs) -> impl Iterator<Item = &String> {
        self.set.iter().filter(move |(how, _)| *how == wanted).map(|(_, argument)| argument)
    }

    /// Takes on what the command line adds.
    pub(crate) fn extend(&mut self, later: &Self) {
        let Self { paths, release_name, namespace, values, set, charts } = later.clone();
        self.paths.extend(paths);
        self.release_name = release_name.or(self.release_name.take());
        self.namespace = namespace.or(self.namespace.take());
        self.values.extend(values);
        self.set.extend(set);
        self.charts.extend(charts);
    }

    /// As a Scenario has it.
    pub(crate) fn to_json(&self) -> Value {
        let paths = Vec::from_iter(self.paths.iter().map(|path| if path.is_empty() { "." } else { path }));
        let mut fields = Map::new();
        fields.insert("paths".into(), json!(paths));
        let mut put = |name: &str, value: Value| {
            if ![Value::Null, json!([]), json!({})].contains(&value) {
                fields.insert(name.into(), value);
            }
        };
        put("releaseName", json!(self.release_name));
        put("namespace", json!(self.namespace));
        put("values", json!(self.values));
        put("charts", json!(self.charts));
        SETTERS.iter().for_each(|(name, how)| put(name, json!(Vec::from_iter(self.arguments(*how)))));
        fields.into()
    }
}
