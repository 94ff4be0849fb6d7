//! Reads a chart from a folder or an archive, with its subcharts.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value as Json;
use skewlab_manifest::folder::join;
use skewlab_manifest::limits::{RENDER_DEPTH, RENDER_OUTPUT};
use skewlab_manifest::rendering::{Fault, Files, Options, Place};

use super::chart::{Chart, Content, File};
use super::ignore::Rules;
use super::metadata::{Dependency, Metadata};
use super::{start_of, values};
use crate::archive;
use crate::template::{Machine, Map, MapType};

pub(super) struct Loader<'l> {
    files: &'l dyn Files,
    options: &'l Options,
    machine: &'l mut Machine,
    /// What archives may still unpack to.
    room: usize,
    /// The paths of the charts that are being read.
    open: Vec<String>,
    /// The dependencies that are nowhere, by the path of the chart that wants them and their name or alias.
    pub missing: Vec<((String, String), Fault)>,
}

/// A chart's files, before they are told apart.
struct Listing {
    path: String,
    files: Vec<File>,
}

impl Listing {
    fn find(&self, name: &str) -> Option<&File> {
        self.files.iter().find(|file| file.name == name)
    }
}

impl<'l> Loader<'l> {
    pub fn new(files: &'l dyn Files, options: &'l Options, machine: &'l mut Machine) -> Self {
        Self { files, options, machine, room: RENDER_OUTPUT, open: Vec::new(), missing: Vec::new() }
    }

    pub fn top(&mut self, path: &str) -> Result<Chart, Fault> {
        let chart = self.at(path)?;
        if chart.metadata.is_library() {
            let place = Place::field(join(&chart.content.path, "Chart.yaml"), 0, "type");
            return Err(Fault::new("library charts are not installable").at(place));
        }
        Ok(chart)
    }

    /// The chart at a path of the repository, with the dependencies that `helm dependency build` would bring.
    fn at(&mut self, path: &str) -> Result<Chart, Fault> {
        let listing = if self.files.is_file(path) {
            self.unpack(&File { name: String::new(), path: path.into(), unpacked: None })?
        } else {
            self.list(path)?
        };
        self.chart(listing, true)
    }

    fn list(&self, folder: &str) -> Result<Listing, Fault> {
        let paths = self.files.under(folder).map_err(|why| Fault::new(format!("path {folder:?} not found: {why}")))?;
        let start = if folder.is_empty() { 0 } else { folder.len() + 1 };
        let files = paths.into_iter().map(|path| File { name: path[start..].into(), path, unpacked: None });
        let mut listing = Listing { path: folder.into(), files: files.collect() };
        self.machine.meter.spend(10 * listing.files.len())?;
        let written = listing.find(".helmignore").map(|file| file.text(self.files)).transpose()?;
        let rules = Rules::read(&written.unwrap_or_default())
            .map_err(|complaint| Fault::new(complaint).at(start_of(&join(folder, ".helmignore"))))?;
        listing.files.retain(|file| !rules.ignore(&file.name));
        Ok(listing)
    }

    fn unpack(&mut self, archive: &File) -> Result<Listing, Fault> {
        let named = |fault: Fault| Fault { message: format!("{}: {}", archive.path, fault.message), ..fault };
        let unpacked = archive::unpack_within(&archive.bytes(self.files)?, &mut self.room).map_err(named)?;
        let mut listing = Listing { path: archive.path.clone(), files: Vec::new() };
        for (inside, content) in unpacked.0 {
            let Some((folder, name)) = inside.split_once('/') else {
                return Err(named(Fault::new(format!(
                    "chart illegally contains content outside the base directory: {inside:?}"
                ))));
            };
            listing.path = format!("{}/{folder}", archive.path);
            listing.files.push(File {
                name: name.into(),
                path: format!("{}/{inside}", archive.path),
                unpacked: Some(content),
            });
        }
        Ok(listing)
    }

    fn chart(&mut self, listing: Listing, brings_dependencies: bool) -> Result<Chart, Fault> {
        if self.open.len() == RENDER_DEPTH || self.open.contains(&listing.path) {
            let message = format!("charts lie inside one another past the depth limit of {RENDER_DEPTH}");
            return Err(Fault::new(message).at(start_of(&join(&listing.path, "Chart.yaml"))));
        }
        self.open.push(listing.path.clone());
        let metadata = self.metadata(&listing)?;
        let mut subcharts = Vec::new();
        for inner in self.vendored(&listing)? {
            subcharts.push(self.chart(inner, false)?);
        }
        for (index, dependency) in metadata.dependencies.iter().enumerate().filter(|_| brings_dependencies) {
            if subcharts.iter().all(|subchart| subchart.metadata.name != dependency.name) {
                subcharts.extend(self.bring(&listing, index, dependency)?);
            }
        }
        self.open.pop();
        let (values, content) = self.content(listing)?;
        Ok(Chart { metadata, values, content: Rc::new(content), subcharts, is_brought: false })
    }

    fn metadata(&self, listing: &Listing) -> Result<Metadata, Fault> {
        let read = |name| -> Result<Option<Json>, Fault> {
            let Some(file) = listing.find(name) else { return Ok(None) };
            let documents = values::documents(&file.path, &file.text(self.files)?, &format!("cannot load {name}"))?;
            Ok(Some(documents.into_iter().next().unwrap_or_default()))
        };
        let written = read("Chart.yaml")?
            .ok_or_else(|| Fault::new(format!("Chart.yaml file is missing in {:?}", listing.path)))?;
        Metadata::read(written, read("requirements.yaml")?.as_ref())
            .map_err(|complaint| Fault::new(complaint).at(start_of(&join(&listing.path, "Chart.yaml"))))
    }

    /// The charts in `charts/`.
    fn vendored(&mut self, listing: &Listing) -> Result<Vec<Listing>, Fault> {
        let mut charts = BTreeMap::new();
        for file in &listing.files {
            let Some(inside) = file.name.strip_prefix("charts/").filter(|name| !name.starts_with(['_', '.'])) else {
                continue;
            };
            if let Some((folder, name)) = inside.split_once('/') {
                let empty = || Listing { path: join(&listing.path, &format!("charts/{folder}")), files: Vec::new() };
                charts.entry(folder).or_insert_with(empty).files.push(File { name: name.into(), ..file.clone() });
            } else if inside.ends_with(".tgz") {
                charts.insert(inside, self.unpack(file)?);
            }
        }
        Ok(charts.into_values().collect())
    }

    fn bring(&mut self, listing: &Listing, index: usize, dependency: &Dependency) -> Result<Option<Chart>, Fault> {
        let Dependency { name, repository, .. } = dependency;
        let lister = listing.find("requirements.yaml").or(listing.find("Chart.yaml")).map_or("", |file| &file.path);
        let place = Place::field(lister, 0, format!("dependencies[{index}]").as_str());
        let local = repository.strip_prefix("file://").map(|path| join(&listing.path, path));
        let local = local.filter(|path| self.files.is_folder(path));
        if let Some(path) = self.options.charts.get(name).cloned().or(local) {
            let chart =
                self.at(&path).map_err(|fault| Fault { place: fault.place.or(Some(place.clone())), ..fault })?;
            return match &chart.metadata.name {
                found if found != name => {
                    Err(Fault::new(format!("{path} holds the chart {found}, not {name}")).at(place))
                }
                _ => Ok(Some(Chart { is_brought: true, ..chart })),
            };
        }
        let folder = if listing.path.is_empty() { "." } else { &listing.path };
        let fault = Fault::new(format!("found in Chart.yaml, but missing in charts/ directory: {name}"))
            .with_hint(format!("Run `helm dependency build {folder}`, or give its path with `--chart {name}=PATH`."));
        self.missing.push(((listing.path.clone(), dependency.key().into()), fault.at(place)));
        Ok(None)
    }

    fn content(&mut self, listing: Listing) -> Result<(Map, Content), Fault> {
        let first = self.machine.settings.0.len();
        let values = match listing.find("values.yaml") {
            Some(file) => values::read(&file.path, &file.text(self.files)?, "cannot load values.yaml", self.machine)?,
            None => Map::default(),
        };
        let mut content = Content {
            is_packed: listing.files.iter().any(|file| file.unpacked.is_some()),
            path: listing.path,
            templates: Vec::new(),
            crds: Vec::new(),
            schema: None,
            others: Vec::new(),
            readable: Map::default().typed(MapType::Files),
            settings: first..self.machine.settings.0.len(),
        };
        for file in listing.files {
            let extension = file.name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
            if file.name.starts_with("crds/") && ["yaml", "yml", "json"].contains(&extension.as_str()) {
                content.crds.push(file.clone());
            }
            match file.name.as_str() {
                "Chart.yaml" | "Chart.lock" | "values.yaml" => {}
                "values.schema.json" => content.schema = Some((file.path.clone(), file.text(self.files)?)),
                name if name.starts_with("templates/") => content.templates.push(file),
                name if name.starts_with("charts/") => {}
                _ => content.others.push(file),
            }
        }
        Ok((values, content))
    }
}
