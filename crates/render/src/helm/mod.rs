//! Renders a chart as Helm 4 does.

mod capabilities;
mod chart;
mod dependencies;
mod ignore;
mod load;
mod manifests;
mod metadata;
mod places;
mod schema;
mod set;
mod values;

use std::cmp::Reverse;

use skewlab_manifest::rendering::{self, Fault, Files, Options, Place, Release, Rendered, served_by};

use self::chart::{Chart, File};
use self::load::Loader;
use self::manifests::Splitter;
use self::places::Placer;
use crate::template::{Data, Machine, Map, MapType, Value};

const NOTES: &str = "NOTES.txt";

pub(crate) fn render(files: &dyn Files, release: &Release, options: &Options) -> Result<Rendered, Fault> {
    check_name(&release.name)?;
    // With the revision, so that a chart that asks for new pods on every upgrade gets them.
    let seed = format!("{} {}/{} {}", options.seed, release.namespace, release.name, release.revision);
    let mut machine = Machine::new(seed, options.now, options.live.clone());
    let mut loader = Loader::new(files, options, &mut machine);
    let mut chart = loader.top(&release.chart)?;
    let missing = loader.missing;
    let given = values::given(files, &release.values, &mut machine)?;

    if let Some(defaults) = &release.defaults {
        chart.values = Value::unmarked(defaults).as_map().cloned().unwrap_or_default();
    }

    let mut rendered = Rendered::default();
    dependencies::resolve(&mut chart, &given, &machine.meter)?;
    for (key, fault) in missing {
        let is_wanted = chart.lacks(&key);
        if is_wanted { &mut rendered.unrendered } else { &mut rendered.warnings }.push(fault);
    }
    let job = Job { files, release, options, chart: &chart, given: &given };
    match job.render(&mut machine, &mut rendered) {
        Ok(()) => Ok(rendered),
        // Templates lean on a subchart's values and definitions, so its absence is the likelier cause.
        Err(fault) => Err(rendered.unrendered.into_iter().next().unwrap_or(fault)),
    }
}

fn check_name(name: &str) -> Result<(), Fault> {
    let is_label = |label: &str| {
        !label.is_empty()
            && label.trim_matches('-') == label
            && label.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'))
    };
    if name.len() <= 53 && name.split('.').all(is_label) {
        return Ok(());
    }
    let pattern = r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$";
    Err(Fault::new(format!(
        "release name {name:?}: invalid release name, must match regex {pattern} and the length must not be longer \
         than 53"
    )))
}

struct Job<'j> {
    files: &'j dyn Files,
    release: &'j Release,
    options: &'j Options,
    chart: &'j Chart,
    given: &'j Map,
}

/// A template, with the name that Helm gives it and its `.`.
struct Template<'c> {
    name: String,
    /// The name of its chart's `templates` folder.
    base: String,
    file: &'c File,
    scope: Map,
}

impl Job<'_> {
    fn render(&self, machine: &mut Machine, rendered: &mut Rendered) -> Result<(), Fault> {
        let Self { release, chart, .. } = *self;
        let values = values::coalesced(chart, self.given, values::Nulls::Delete, &machine.meter)?;
        if !release.skip_schema {
            rendered.warnings.extend(schema::check(chart, &values, machine)?);
        }
        let computed = if release.in_cluster { json_of(&values, machine)? } else { serde_json::Value::Null };
        // A cluster has the chart's CRDs before anything is rendered for it.
        let mut splitter = Splitter::new(machine);
        if release.include_crds {
            self.crds(chart, &chart.metadata.name, &mut splitter)?;
        }
        rendered.objects = splitter.objects;
        let crds = rendered.objects.iter().filter(|_| release.in_cluster).flat_map(|crd| served_by(&crd.value));
        let added = self.options.api_versions.iter().chain(&release.api_versions).cloned().chain(crds);
        let shared = [("Release", self.release_value()), ("Capabilities", capabilities::of(release, added, chart)?)];
        let mut templates = Vec::new();
        self.scope(chart, &chart.metadata.name, &values, &shared, &mut templates)?;

        // A parent's definitions replace those of its subcharts.
        templates.sort_by_cached_key(|template| Reverse((template.name.matches('/').count(), template.name.clone())));
        let mut asks_for_files = machine.settings.mention("Files");
        for Template { name, file, .. } in &templates {
            let text = file.text(self.files)?;
            asks_for_files |= text.contains("Files");
            machine.add(name, &file.path, text)?;
        }
        // A link carries every file that was read.
        if asks_for_files {
            chart.read_other_files(self.files, &machine.meter)?;
        }
        let placer = Placer::new(chart, release, &values);
        let mut outputs = Vec::new();
        for Template { name, base, file, scope } in templates.iter().filter(|template| !template.file.is_partial()) {
            scope.insert("Template", Map::from_iter([("Name", &**name), ("BasePath", base)]).typed(MapType::Values));
            outputs.push((name, *file, machine.render(name, &scope.clone().into())?));
        }
        outputs.sort_by_key(|(name, ..)| *name);

        let own_notes = format!("{}/templates/{NOTES}", chart.metadata.name);
        let notes = outputs.iter().find(|(name, ..)| **name == own_notes).and_then(|(.., text)| text.as_str());
        rendered.chart = Some(rendering::Chart {
            name: chart.metadata.name.clone(),
            version: chart.metadata.version.clone(),
            app_version: chart.metadata.text("appVersion"),
            notes: notes.unwrap_or_default().into(),
            values: json_of(self.given, machine)?,
            computed,
        });

        let mut splitter = Splitter::new(machine);
        for (name, file, text) in outputs.iter().filter(|(name, ..)| !name.ends_with(NOTES)) {
            splitter.add(name, file, text, &placer)?;
        }
        rendered.objects.extend(splitter.in_order());
        Ok(())
    }

    fn release_value(&self) -> Value {
        let Release { name, namespace, revision, .. } = self.release;
        let entries: [(_, Value); 6] = [
            ("Name", name.as_str().into()),
            ("Namespace", namespace.as_str().into()),
            ("IsInstall", (*revision <= 1 && !self.release.is_upgrade).into()),
            ("IsUpgrade", (*revision > 1 || self.release.is_upgrade).into()),
            ("Revision", Data::Int((*revision).into()).into()),
            ("Service", "Helm".into()),
        ];
        Map::from_iter(entries).into()
    }

    /// Makes a chart's `.`, and lists its templates and those of its subcharts.
    fn scope<'c>(
        &self,
        chart: &'c Chart,
        name: &str,
        values: &Map,
        shared: &[(&str, Value)],
        templates: &mut Vec<Template<'c>>,
    ) -> Result<Map, Fault> {
        let (scope, subcharts) = (Map::from_iter(shared.iter().cloned()), Map::default());
        for subchart in &chart.subcharts {
            let key = subchart.metadata.name.as_str();
            let (name, values) = (format!("{name}/charts/{key}"), values.table(key).unwrap_or_default());
            subcharts.insert(key, self.scope(subchart, &name, &values, shared, templates)?);
        }
        scope.insert("Chart", chart.metadata.value(std::ptr::eq(chart, self.chart)));
        scope.insert("Files", chart.content.readable.clone());
        scope.insert("Values", values.typed(MapType::Values));
        scope.insert("Subcharts", subcharts);
        let files = chart.content.templates.iter().filter(|file| file.is_partial() || !chart.metadata.is_library());
        templates.extend(files.map(|file| Template {
            name: format!("{name}/{}", file.name),
            base: format!("{name}/templates"),
            file,
            scope: scope.typed(MapType::Values),
        }));
        Ok(scope)
    }

    fn crds(&self, chart: &Chart, name: &str, splitter: &mut Splitter) -> Result<(), Fault> {
        for file in &chart.content.crds {
            splitter.add_crds(&format!("{name}/{}", file.name), file, &file.text(self.files)?)?;
        }
        let mut subcharts = chart.subcharts.iter();
        subcharts.try_for_each(|inner| self.crds(inner, &format!("{name}/charts/{}", inner.metadata.name), splitter))
    }
}

fn json_of(values: &Map, machine: &Machine) -> Result<serde_json::Value, Fault> {
    let values = Value::from(values.clone());
    machine.meter.weigh(&values)?;
    Ok(values.to_json())
}

fn start_of(path: &str) -> Place {
    Place::line(path, 1, 1)
}
