//! Bases, files and charts that would have to be fetched, and the commands that bring them.

use skewlab_api::json::Json;
use skewlab_manifest::folder::join;
use skewlab_manifest::parse_value;
use skewlab_manifest::rendering::{Fault, Files, Options};

use crate::tree::Origin;

fn word(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| "''".into(), Into::into)
}

fn last_part(address: &str) -> &str {
    address.trim_end_matches('/').rsplit(['/', ':']).next().unwrap_or("")
}

/// Something that is not among the files. `--chart NAME=PATH` says where a copy is.
#[derive(Default)]
pub(crate) struct Remote {
    what: String,
    name: String,
    command: String,
    /// What the command makes.
    copy: String,
    /// The path inside that.
    inside: String,
    is_artifact: bool,
    /// Of a chart.
    version: String,
}

impl Remote {
    /// An entry of a kustomization, if it is an address.
    pub fn of_entry(entry: &str) -> Option<Self> {
        let entry = entry.strip_prefix("git::").unwrap_or(entry);
        let (address, query) = entry.split_once('?').unwrap_or((entry, ""));
        let (scheme, rest) = match address.split_once("://") {
            Some((scheme, rest)) => (format!("{scheme}://"), rest),
            None if address.starts_with("git@") => (String::new(), address),
            None if address.starts_with("github.com/") || address.starts_with("github.com:") => {
                ("https://".into(), address)
            }
            None => return None,
        };
        let is_file = [".yaml", ".yml", ".json"].iter().any(|end| rest.ends_with(end)) || rest.contains("/releases/");
        if is_file && scheme.starts_with("http") {
            let name = last_part(rest).to_owned();
            let command = format!("curl -Lo {} {}", word(&name), word(entry));
            return Some(Self {
                what: format!("the file {entry}"),
                copy: name.clone(),
                name,
                command,
                ..Self::default()
            });
        }
        let after_name = rest.match_indices('/').nth(if scheme.is_empty() { 1 } else { 2 }).map(|(at, _)| at);
        let end = rest.find("//").or_else(|| rest.find(".git/").map(|at| at + 4)).or(after_name).unwrap_or(rest.len());
        let revision = query.split('&').find_map(|pair| pair.strip_prefix("ref=").or(pair.strip_prefix("version=")));
        let remote = Self::git(&format!("{scheme}{}", &rest[..end]), revision.unwrap_or(""), &rest[end..]);
        Some(Self { what: format!("the base {entry}"), ..remote })
    }

    pub fn git(url: &str, revision: &str, path: &str) -> Self {
        let name = last_part(url).trim_end_matches(".git").to_owned();
        let mut command = format!("git clone {}", word(url));
        if !matches!(revision, "" | "HEAD") {
            command += &format!(" && git -C {} checkout {}", word(&name), word(revision));
        }
        let inside = join("", path);
        let what = if inside.is_empty() { format!("the repository {url}") } else { format!("{inside} of {url}") };
        Self { what, copy: name.clone(), name, command, inside, ..Self::default() }
    }

    /// One of Flux's OCI artifacts.
    pub fn artifact(url: &str, tag: &str, path: &str) -> Self {
        let remote = Self::git(url, "", path);
        let (name, tagged) =
            (word(&remote.name), word(&format!("{url}:{}", if tag.is_empty() { "latest" } else { tag })));
        Self {
            command: format!("mkdir {name} && flux pull artifact {tagged} --output {name}"),
            is_artifact: true,
            ..remote
        }
    }

    pub fn is_artifact(&self) -> bool {
        self.is_artifact
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// `repository` is empty where it is not known.
    pub fn chart(repository: &str, chart: &str, version: &str) -> Self {
        let name = last_part(chart).to_owned();
        let mut command = match repository.trim_end_matches('/') {
            "" => format!("helm pull REPOSITORY/{}", word(chart)),
            registry if registry.starts_with("oci://") => format!("helm pull {}", word(&format!("{registry}/{chart}"))),
            repository => format!("helm pull {} --repo {}", word(chart), word(repository)),
        };
        if !matches!(version, "" | "*") {
            command += &format!(" --version {}", word(version));
        }
        command += " --untar --untardir charts";
        Self {
            version: version.into(),
            what: format!("the chart {name}"),
            copy: format!("charts/{name}"),
            name,
            command,
            ..Self::default()
        }
    }

    /// A warning, if one version of a chart is asked for and the folder that stands in for it has another.
    pub fn mismatch(&self, files: &dyn Files, copy: &str, named_at: &Origin) -> Option<Fault> {
        let wanted = self.version.trim_start_matches('v');
        let is_exact = wanted.split(['.', '-', '+']).take(3).filter(|part| part.parse::<u64>().is_ok()).count() == 3;
        let found = parse_value(&files.text(&join(copy, "Chart.yaml")).ok()?).ok()?["version"].text();
        let message = format!("version {wanted} of {} is asked for, and {copy} has {found}", self.what);
        (is_exact && !wanted.contains(' ') && wanted != found.trim_start_matches('v')).then(|| named_at.fault(message))
    }

    /// Its path among the files, or else how to bring it.
    pub fn find(&self, options: &Options, named_at: &Origin) -> Result<String, Fault> {
        if let Some(path) = options.charts.get(&self.name) {
            return Ok(join(path, &self.inside));
        }
        let supply = format!("{}={}", word(&self.name), word(&self.copy));
        let fault = named_at.fault(format!("{} is not among the files, and Skewlab fetches nothing", self.what));
        Err(fault.with_hint(format!("Run `{}`, and add `--chart {supply}`.", self.command)))
    }
}
