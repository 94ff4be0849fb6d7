//! The flags that say how a repository is rendered. Those for a chart are Helm's own.

use std::path::{Path, PathBuf};

use skewlab_manifest::rendering::SetAs;
use skewlab_manifest::{Deploy, Diagnostic};

use super::{disk::Disk, unreadable};

const HEADING: &str = "Repositories";

#[derive(Clone, Default, clap::Args)]
pub struct Rendering {
    /// Of a folder's environments, only the one at this path
    #[arg(short, long, value_name = "PATH", help_heading = HEADING)]
    pub environment: Option<String>,

    /// A values file for the chart. Repeatable
    #[arg(short = 'f', long, value_name = "FILE", value_delimiter = ',', help_heading = HEADING)]
    values: Vec<PathBuf>,

    /// Sets values of the chart, as in Helm. Repeatable, as are the next four
    #[arg(long, value_name = "KEY=VALUE", help_heading = HEADING)]
    set: Vec<String>,

    /// Sets them as strings
    #[arg(long, value_name = "KEY=VALUE", help_heading = HEADING)]
    set_string: Vec<String>,

    /// Sets them as JSON
    #[arg(long, value_name = "KEY=JSON", help_heading = HEADING)]
    set_json: Vec<String>,

    /// Sets them to the text of a file
    #[arg(long, value_name = "KEY=FILE", value_delimiter = ',', value_parser = named_path, help_heading = HEADING)]
    set_file: Vec<(String, PathBuf)>,

    /// Sets one to a string, commas and all
    #[arg(long, value_name = "KEY=VALUE", help_heading = HEADING)]
    set_literal: Vec<String>,

    /// The name of the chart's release [default: release-name]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    release_name: Option<String>,

    /// The namespace of the release, and of each rendered object that names none
    #[arg(short, long, value_name = "NAME", help_heading = HEADING)]
    namespace: Option<String>,

    /// Supplies a chart, a base or a repository that would have to be fetched. Repeatable
    #[arg(long, value_name = "NAME=PATH", value_parser = named_path, help_heading = HEADING)]
    chart: Vec<(String, PathBuf)>,
}

fn named_path(text: &str) -> Result<(String, PathBuf), &'static str> {
    text.split_once('=').map(|(name, path)| (name.into(), path.into())).ok_or("it has no `=`")
}

impl Rendering {
    /// The same flags for another copy of the files. Those whose file is not in that copy are dropped.
    pub fn moved(&self, to: impl Fn(&Path) -> PathBuf) -> Self {
        let moved = |path: &Path| Some(to(path)).filter(|path| path.exists());
        let named = |pairs: &[(String, PathBuf)]| {
            pairs.iter().filter_map(|(name, path)| Some((name.clone(), moved(path)?))).collect()
        };
        Self {
            environment: self.environment.as_ref().map(|path| to(Path::new(path)).to_string_lossy().into()),
            values: self.values.iter().filter_map(|path| moved(path)).collect(),
            set_file: named(&self.set_file),
            chart: named(&self.chart),
            ..self.clone()
        }
    }

    pub(super) fn paths(&self) -> Vec<&Path> {
        let named = self.set_file.iter().chain(&self.chart).map(|(_, path)| path);
        self.values.iter().chain(named).map(PathBuf::as_path).collect()
    }

    /// With nothing to deploy yet.
    pub(super) fn deploy(&self, disk: &Disk) -> Result<Deploy, Diagnostic> {
        let admit = |path: &PathBuf| disk.admit(path).map_err(|error| unreadable(path, error));
        let mut deploy = Deploy {
            release_name: self.release_name.clone(),
            namespace: self.namespace.clone(),
            values: self.values.iter().map(admit).collect::<Result<_, _>>()?,
            ..Deploy::default()
        };
        let kinds = [SetAs::Json, SetAs::Typed, SetAs::String, SetAs::Literal];
        for (how, arguments) in kinds.into_iter().zip([&self.set_json, &self.set, &self.set_string, &self.set_literal])
        {
            deploy.set.extend(arguments.iter().map(|argument| (how, argument.clone())));
        }
        for (key, path) in &self.set_file {
            deploy.set.push((SetAs::File, format!("{key}={}", admit(path)?)));
        }
        for (name, path) in &self.chart {
            let found = path.metadata().and_then(|_| disk.path_of(path));
            deploy.charts.insert(name.clone(), found.map_err(|error| unreadable(path, error))?);
        }
        Ok(deploy)
    }
}
