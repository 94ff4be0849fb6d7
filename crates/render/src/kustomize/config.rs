//! Which fields each transformer changes: the built-in ones, and those that `configurations` add.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use skewlab_manifest::rendering::Fault;

use super::field_spec::{self, FieldSpec};
use super::id::Gvk;
use super::order::Order;
use crate::tree::Node;

const TABLES: &str =
    "namePrefix nameSuffix namespace commonLabels labels templateLabels commonAnnotations varReference images replicas";

#[derive(Clone, Debug, Default)]
pub(super) struct Config {
    tables: BTreeMap<&'static str, Vec<FieldSpec>>,
    /// Kinds, each with the fields that hold names of its objects.
    pub references: Vec<(Gvk, Vec<FieldSpec>)>,
}

static BUILT_IN: LazyLock<Arc<Config>> = LazyLock::new(|| Arc::new(Config::parse(include_str!("fields.txt"))));

impl Config {
    pub fn built_in() -> Arc<Self> {
        BUILT_IN.clone()
    }

    pub fn table(&self, name: &str) -> &[FieldSpec] {
        self.tables.get(name).map_or(&[], Vec::as_slice)
    }

    /// From a file that `configurations` names.
    pub fn of(file: &Node) -> Result<Self, Fault> {
        let mut config = Self::default();
        for name in TABLES.split(' ') {
            config.tables.insert(name, FieldSpec::all_of(file.items_at(name))?);
        }
        for entry in file.items_at("nameReference") {
            config.references.push((Gvk::of_setting(entry), FieldSpec::all_of(entry.items_at("fieldSpecs"))?));
        }
        Ok(config.sorted())
    }

    pub fn merge(own: &Arc<Self>, other: &Arc<Self>) -> Result<Arc<Self>, Fault> {
        if Arc::ptr_eq(other, &BUILT_IN) && (own.tables.is_empty() || Arc::ptr_eq(own, other)) {
            return Ok(other.clone());
        }
        let mut merged = Self::clone(own);
        for (name, specs) in &other.tables {
            field_spec::extend(merged.tables.entry(name).or_default(), specs)?;
        }
        for (target, specs) in &other.references {
            match merged.references.iter_mut().find(|(each, _)| each == target) {
                Some((_, known)) => field_spec::extend(known, specs)?,
                None => merged.references.push((target.clone(), specs.clone())),
            }
        }
        Ok(Arc::new(merged.sorted()))
    }

    /// How many specs there are.
    pub fn size(&self) -> usize {
        self.tables.values().chain(self.references.iter().map(|(_, specs)| specs)).map(|specs| 1 + specs.len()).sum()
    }

    fn sorted(mut self) -> Self {
        let order = Order::default();
        self.tables.values_mut().for_each(|specs| specs.sort_by_cached_key(|spec| order.key(&spec.gvk)));
        self.references.sort_by_cached_key(|(target, _)| order.key(target));
        self
    }

    /// `fields.txt` says what its lines mean.
    fn parse(text: &'static str) -> Self {
        let (mut config, mut headings) = (Self::default(), "");
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let Some((kinds, paths)) = line.trim_start().split_once(": ") else {
                headings = line;
                continue;
            };
            let specs = Vec::from_iter(kinds.split(' ').flat_map(|kind| specs(kind, paths)));
            for heading in headings.split(' ') {
                let Some(target) = heading.strip_prefix("->").map(gvk) else {
                    config.tables.entry(heading).or_default().extend_from_slice(&specs);
                    continue;
                };
                match config.references.iter_mut().find(|(each, _)| *each == target) {
                    Some((_, known)) => known.extend_from_slice(&specs),
                    None => config.references.push((target, specs.clone())),
                }
            }
        }
        config.sorted()
    }
}

fn gvk(text: &str) -> Gvk {
    let (text, version) = text.split_once('@').unwrap_or((text, ""));
    let (kind, group) = text.split_once('.').unwrap_or((text, ""));
    Gvk { group: group.into(), version: version.into(), kind: kind.trim_matches('*').into() }
}

fn specs(kind: &str, paths: &str) -> impl Iterator<Item = FieldSpec> {
    let gvk = gvk(kind);
    let template = match gvk.kind.as_str() {
        "Pod" => "",
        "PodTemplate" => "template/",
        "CronJob" => "spec/jobTemplate/spec/template/",
        _ => "spec/template/",
    };
    let in_containers = |path: &str| match path.strip_prefix("CONTAINER/") {
        Some(rest) => ["containers", "initContainers"].map(|list| format!("POD/spec/{list}/{rest}")).to_vec(),
        None => vec![path.to_owned()],
    };
    paths.split(' ').flat_map(in_containers).map(move |path| {
        FieldSpec::new(gvk.clone(), &path.trim_end_matches('+').replace("POD/", template), path.ends_with('+'))
    })
}
