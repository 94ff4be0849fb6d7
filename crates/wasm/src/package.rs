//! What the npm package calls: a thin shell. `js/` gives it its types and its documentation.

use serde::Deserialize;
use serde_json::{Value, json};
use skewlab_advisor::{check, fixes::Advice, outage::Outage, report::Report};
use skewlab_commands::Run;
use skewlab_link::Shared;
use skewlab_manifest::{Diagnostic, Manifests, Severity, Source, edit, limits, link};
use wasm_bindgen::prelude::*;

type Outcome<T> = Result<T, Vec<Diagnostic>>;

/// Each file's name and text, in order.
#[derive(Deserialize)]
struct Files(Vec<(String, String)>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
enum Request {
    Run { files: Files, seed: Option<u64>, until: Option<usize> },
    Explain { files: Files, pod: String, seed: Option<u64>, frozen: Option<bool>, fixes: Option<bool> },
    Check { files: Files, options: CheckOptions },
    ToLink { files: Files, keep_comments: Option<bool> },
    FromLink { fragment: String },
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct CheckOptions {
    seed: Option<u64>,
    expectations_only: bool,
    survive: Vec<Event>,
    ignore: Vec<String>,
    fixes: bool,
    no_new_nodes: bool,
    fail_on: Option<Severity>,
    baseline: Option<Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Event {
    Zone,
    Node,
    Drain,
    Spot,
    Rollout,
    Peak,
}

/// Answers a [`Request`] with a line of JSON. A run's cluster follows that line, as it is too large to be quoted in it.
/// Throws the diagnostics, in JSON too, for input that cannot run.
#[wasm_bindgen]
pub fn call(request: &str) -> Result<String, String> {
    crate::renderer::connect();
    // A position in the request would mean nothing to the caller, so it is read in two stages.
    let request = serde_json::from_str::<Value>(request).and_then(serde_json::from_value);
    let answer = request.map_err(|fault| refusal(format!("bad argument: {fault}"))).and_then(answer);
    answer.map_err(|diagnostics| to_json(&diagnostics).to_string())
}

fn answer(request: Request) -> Outcome<String> {
    let answer = match request {
        Request::Run { files, seed, until } => return run(files.read()?, seed, until),
        Request::Explain { files, pod, seed, frozen, fixes } => {
            let (manifests, frozen) = (files.read()?, frozen.unwrap_or_default());
            let run = if frozen { Run::frozen(manifests, seed) } else { Run::play(manifests, seed) }?;
            let report = Report::of(&run, &pod, frozen).map_err(|fault| vec![fault])?;
            let advice = if fixes == Some(false) { Advice::default() } else { Advice::of(&run, &report.pod, frozen) };
            Ok(with_remarks(advice.added_to(report.to_json()), &run))
        }
        Request::Check { files, options } => check(files.read()?, options),
        Request::ToLink { files, keep_comments } => {
            let comments = if keep_comments == Some(true) { link::Comments::Keep } else { link::Comments::LeaveOut };
            let Shared { redacted, fragment, difference } =
                skewlab_link::share(&edit::join(&files.sources()?), comments)
                    .map_err(|_| refusal(format!("the link would pass the limit of {} characters", limits::LINK)))?;
            let difference = difference.map(|phrase| phrase.english());
            Ok(json!({"fragment": fragment, "privateValues": redacted.values, "difference": difference}))
        }
        Request::FromLink { fragment } => Ok(link::decode(&fragment).map_err(refusal)?.text.into()),
    };
    Ok(format!("{}\n", answer?))
}

fn run(manifests: Manifests, seed: Option<u64>, until: Option<usize>) -> Outcome<String> {
    let mut run = Run::start(manifests, seed)?;
    let last = run.step_count();
    if let Some(step) = until.filter(|step| *step > last) {
        return Err(refusal(format!("until: {step} is past the scenario's last step, {last}")));
    }
    run.play_until(until.unwrap_or(last))?;
    let steps = run.played()[1..]
        .iter()
        .map(|step| json!({"command": step.command, "output": step.output.text, "failed": step.output.failed}));
    let mut answer = format!("{}\n", with_remarks(json!({"steps": Vec::from_iter(steps)}), &run));
    answer.extend(skewlab_commands::store_as_json(run.cluster().store()));
    Ok(answer)
}

fn check(manifests: Manifests, options: CheckOptions) -> Outcome<Value> {
    let CheckOptions { seed, expectations_only, survive, ignore, fixes, no_new_nodes, fail_on, baseline } = options;
    let outage = |event| match event {
        Event::Zone => Outage::LoseZone,
        Event::Node => Outage::LoseNode,
        Event::Drain => Outage::Drain,
        Event::Spot => Outage::Spot,
        Event::Rollout => Outage::RollOut,
        Event::Peak => Outage::Peak,
    };
    let rule = |name: &String| {
        let found = check::Category::ignorable().find(|category| category.name() == name);
        found.ok_or_else(|| refusal(format!("ignore: no finding is named {name}")))
    };
    let (survive, ignore) =
        (survive.into_iter().map(outage).collect(), ignore.iter().map(rule).collect::<Outcome<_>>()?);
    let baseline = baseline.as_ref().map(check::Baseline::from_json).transpose().map_err(|fault| vec![fault])?;
    let usual = check::Options::default();
    let fail_on = fail_on.unwrap_or(usual.fail_on);
    let options =
        check::Options { seed, expectations_only, survive, no_new_nodes, ignore, fixes, fail_on, baseline, ..usual };
    let reports = check::Reports(vec![check::check(manifests, &options)?]);
    Ok(with_remarks(reports.to_json(), &reports.0[0].run))
}

/// Adds what the command line prints on standard error.
fn with_remarks(mut answer: Value, run: &Run) -> Value {
    answer["assumptions"] = run.cluster().assumptions().map(|assumption| assumption.phrase().english()).collect();
    answer["diagnostics"] = to_json(run.diagnostics());
    answer
}

fn to_json(diagnostics: &[Diagnostic]) -> Value {
    let one = |diagnostic: &Diagnostic| {
        let Diagnostic { severity, span, message, hint } = diagnostic;
        let position = span.as_ref().map(|span| json!({"file": span.file, "line": span.line, "column": span.column}));
        json!({"severity": severity, "position": position, "message": message, "hint": hint, "text": diagnostic.to_string()})
    };
    diagnostics.iter().map(one).collect()
}

fn refusal(message: impl ToString) -> Vec<Diagnostic> {
    vec![Diagnostic::error(message.to_string())]
}

impl Files {
    fn sources(self) -> Outcome<Vec<Source>> {
        let bytes = self.0.iter().map(|(_, text)| text.len() as u64).sum();
        limits::check_text(bytes, limits::PAGE_TEXT).map_err(|refusal| vec![refusal])?;
        Ok(self.0.into_iter().map(|(name, text)| Source::new(name, text)).collect())
    }

    fn read(self) -> Outcome<Manifests> {
        Ok(skewlab_manifest::read(&self.sources()?))
    }
}
