//! `skewlab diff`

mod git;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use skewlab_advisor::{
    check::{Category, Options},
    diff::{Diffs, diff},
    troubles::Sort,
};
use skewlab_manifest::{Diagnostic, Manifests};

use self::git::Checkout;
use crate::{
    check::{Level, conclude, finding_names},
    failure::Failure,
    input::{Rendering, STDIN},
    terminal::{report, report_assumptions},
};

/// Applies a new revision to a cluster that runs the old one, and says what restarts, hangs or costs more
#[derive(clap::Args)]
#[command(override_usage = "skewlab diff [OPTIONS] OLD NEW [FILE]...\n       skewlab diff [OPTIONS] --git REF PATH...")]
pub struct Arguments {
    /// The old revision, the new one, and files that belong to both, such as the nodes. With --git, the paths to compare
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Takes the old revision of the paths from git, and the new one from the work tree
    #[arg(long, value_name = "REF")]
    git: Option<String>,

    /// The mildest severity of a new problem that makes it exit with 1
    #[arg(long, value_name = "SEVERITY", default_value = "warning")]
    fail_on: Level,

    /// Leaves out a finding or not-modelled. Repeatable
    #[arg(long, value_name = "FINDING", value_delimiter = ',', value_parser = finding_names(), hide_possible_values = true)]
    ignore: Vec<Category>,

    /// Shows verified fixes for the problems that the new revision has by itself
    #[arg(long)]
    fixes: bool,

    /// Decides what Kubernetes leaves to chance, such as ties [default: the scenario's seed, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,

    #[command(flatten)]
    rendering: Rendering,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

/// Where one revision is.
struct Side {
    paths: Vec<PathBuf>,
    rendering: Rendering,
    seed: Option<u64>,
}

struct Environment {
    name: String,
    /// Its path from the folder that it was found in, by which the other revision knows it too.
    place: PathBuf,
    manifests: Manifests,
}

impl Side {
    fn environments(&self) -> Result<Vec<Environment>, Diagnostic> {
        let place = |name: &str| {
            let real = Path::new(name).canonicalize().ok()?;
            self.paths.iter().find_map(|path| Some(real.strip_prefix(path.canonicalize().ok()?).ok()?.to_owned()))
        };
        let found = self.rendering.environments(&self.paths, STDIN, self.seed)?.into_iter();
        Ok(found
            .map(|(name, manifests)| Environment { place: place(&name).unwrap_or_default(), name, manifests })
            .collect())
    }

    /// A revision with one environment does not name it, so it is asked which of the other's that is.
    fn name_the_only(&self, own: &mut [Environment], others: &[Environment]) {
        let is_own = |other: &&Environment| {
            let mut rendering = self.rendering.clone();
            rendering.environment = Some(other.place.to_string_lossy().into());
            rendering.environments(&self.paths, STDIN, self.seed).is_ok()
        };
        if let ([only], [_, _, ..]) = (own, others)
            && let Some(same) = others.iter().find(is_own)
        {
            (only.name, only.place) = (same.name.clone(), same.place.clone());
        }
    }

    /// For an environment that it lacks: what is given as loose files, such as the nodes.
    fn bare(&self) -> Result<Manifests, Diagnostic> {
        let files = Vec::from_iter(self.paths.iter().filter(|path| path.is_file()).cloned());
        Ok(Rendering::default().environments(&files, STDIN, self.seed)?.pop().unwrap_or_default().1)
    }

    /// The arguments that came with nothing in them.
    fn blank(&self, manifests: &Manifests) -> Vec<String> {
        let is_argument = |name: &str| name == STDIN || self.paths.iter().any(|path| path == Path::new(name));
        let blank = manifests.sources().filter(|source| source.text.trim().is_empty() && is_argument(&source.name));
        blank.map(|source| source.name.clone()).collect()
    }
}

fn sides(arguments: &Arguments, checkout: Option<&Checkout>) -> Result<[Side; 2], Diagnostic> {
    let side = |paths, rendering| Side { paths, rendering, seed: arguments.seed };
    let (paths, rendering) = (&arguments.paths, &arguments.rendering);
    let read_twice = if checkout.is_some() { &paths[..] } else { paths.get(2..).unwrap_or_default() };
    if read_twice.iter().any(|path| path == Path::new("-")) {
        return Err(Diagnostic::error("standard input can be OLD or NEW, but cannot belong to both"));
    }
    match (checkout, &paths[..]) {
        (Some(checkout), _) => {
            let old = Vec::from_iter(paths.iter().map(|path| checkout.path_of(path)).filter(|path| path.exists()));
            let is_all_new = old.iter().all(|path| path.is_file()) && old.len() < paths.len();
            let flags = if is_all_new { Rendering::default() } else { rendering.moved(|path| checkout.path_of(path)) };
            Ok([side(old, flags), side(paths.clone(), rendering.clone())])
        }
        (None, [old, new, both @ ..]) => {
            Ok([old, new].map(|own| side([own].into_iter().chain(both).cloned().collect(), rendering.clone())))
        }
        (None, _) => Err(Diagnostic::error("there is nothing to compare it with")
            .with_hint("Give OLD and NEW, or --git REF and the path.")),
    }
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let checkout = arguments.git.as_ref().map(|revision| Checkout::new(revision, &arguments.paths[0])).transpose()?;
    let [old, new] = sides(arguments, checkout.as_ref())?;
    let in_git = |text: &str| checkout.as_ref().map_or_else(|| text.into(), |checkout| checkout.as_in_git(text));
    let named_as_in_git = |mut fault: Diagnostic| {
        fault.span.iter_mut().for_each(|span| span.file = in_git(&span.file));
        Diagnostic { message: in_git(&fault.message), ..fault }
    };
    let (mut earlier, mut later) = (old.environments().map_err(named_as_in_git)?, new.environments()?);
    old.name_the_only(&mut earlier, &later);
    new.name_the_only(&mut later, &earlier);

    let mut pairs = Vec::new();
    let (seed, fixes, fail_on) = (arguments.seed, arguments.fixes, arguments.fail_on.into());
    let options = Options { seed, fixes, fail_on, ignore: arguments.ignore.clone(), ..Options::default() };
    for Environment { name: environment, place, manifests } in later {
        let same = earlier.iter().position(|it| it.place == place).map(|at| earlier.remove(at).manifests);
        let before = same.map_or_else(|| old.bare(), Ok)?;
        let blank = [if checkout.is_some() { Vec::new() } else { old.blank(&before) }, new.blank(&manifests)].concat();
        pairs.push((before, manifests, Options { environment, blank, ..options.clone() }));
    }
    // To remove an environment is to leave no pod in it, on purpose.
    let ignore = [&options.ignore[..], &[Category::Trouble(Sort::NothingToCheck)]].concat();
    for Environment { name, manifests, .. } in earlier.into_iter().filter(|it| !it.name.is_empty()) {
        pairs.push((
            manifests,
            new.bare()?,
            Options { environment: in_git(&name), ignore: ignore.clone(), ..options.clone() },
        ));
    }

    let mut diffs = Diffs(Vec::new());
    let count = pairs.len();
    for (before, after, options) in pairs {
        crate::progress::show("Playing the change", (diffs.0.len(), if count > 1 { count } else { 0 }));
        let mut found =
            diff(before, after, &options).map_err(|faults| Vec::from_iter(faults.into_iter().map(named_as_in_git)))?;
        found.solved.iter_mut().flat_map(|problem| &mut problem.span).for_each(|span| span.file = in_git(&span.file));
        report(found.report.run.diagnostics());
        report_assumptions(found.report.run.cluster());
        diffs.0.push(found);
    }
    let written = match arguments.output {
        Format::Text => write!(out, "{diffs}"),
        Format::Json => writeln!(out, "{:#}", diffs.to_json()),
        Format::Markdown => write!(out, "{}", diffs.to_markdown()),
    };
    conclude(written.and_then(|()| out.flush()), diffs.passed())
}
