//! `helm template --include-crds` with the renderer alone, for `tests/render/compare_helm.py`.
//!
//! `helm_template CHART [-f FILE | --set… VALUE | --seed N | --skip-schema-validation true]...`

use std::process::ExitCode;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fs, path::Path};

use skewlab_manifest::rendering::{Files, Job, Options, Release, SetAs, Unread, Values};

struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, Unread> {
        fs::read(path).map(Arc::from).map_err(|error| Unread::Failed(error.to_string()))
    }

    fn is_file(&self, path: &str) -> bool {
        Path::new(path).is_file()
    }

    fn is_folder(&self, path: &str) -> bool {
        Path::new(path).is_dir()
    }

    fn under(&self, folder: &str) -> Result<Vec<String>, Unread> {
        let mut paths = Vec::new();
        for entry in fs::read_dir(folder).map_err(|_| Unread::Missing)?.flatten() {
            let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
            if self.is_folder(&path) { paths.extend(self.under(&path)?) } else { paths.push(path) }
        }
        paths.sort();
        Ok(paths)
    }
}

fn main() -> ExitCode {
    let arguments = Vec::from_iter(env::args().skip(1));
    let mut release = Release { include_crds: true, ..Release::of(&arguments[0]) };
    let now = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64);
    let mut options = Options { now, ..Options::default() };
    for pair in arguments[1..].chunks(2) {
        let value = pair[1].clone();
        match pair[0].as_str() {
            "-f" => release.values.push(Values::File(value)),
            "--set" => release.values.push(Values::Set(SetAs::Typed, value)),
            "--set-json" => release.values.push(Values::Set(SetAs::Json, value)),
            "--set-string" => release.values.push(Values::Set(SetAs::String, value)),
            "--set-literal" => release.values.push(Values::Set(SetAs::Literal, value)),
            "--seed" => options.seed = value.parse().expect("a number"),
            "--skip-schema-validation" => release.skip_schema = true,
            other => panic!("unknown flag {other}"),
        }
    }
    let rendered = skewlab_render::render(&Disk, &Job::Chart(release), &options);
    match rendered.and_then(|rendered| rendered.unrendered.first().cloned().map_or(Ok(rendered), Err)) {
        Ok(rendered) => {
            print!(
                "{}",
                String::from_iter(rendered.objects.iter().flat_map(|it| ["---\n", it.text.as_deref().unwrap_or("")]))
            );
            ExitCode::SUCCESS
        }
        Err(fault) => {
            eprintln!("Error: {}", fault.message);
            ExitCode::FAILURE
        }
    }
}
