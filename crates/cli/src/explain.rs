//! `skewlab explain`

use std::io::{self, Write};

use serde_json::{Map, Value, json};
use skewlab_advisor::{Explanation, NodeVerdict};
use skewlab_api::{Key, Resource};
use skewlab_manifest::Diagnostic;
use skewlab_sim::{Run, Store};
use tabwriter::TabWriter;

use crate::{Failure, input::Input, report};

/// Says why a pod is on its node, or why it is Pending, from its latest scheduling attempt
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,

    /// The pod. Without a namespace it is the one in default, or else the only one of that name
    #[arg(long, value_name = "[NAMESPACE/]NAME")]
    pod: String,

    /// Makes one attempt against the objects exactly as given, status included: no controller acts and no step runs.
    /// This answers "why is this pod in my dump Pending?"
    #[arg(long)]
    frozen: bool,

    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (manifests, seed) = (arguments.input.read()?, arguments.input.seed);
    let run = if arguments.frozen { Run::frozen(manifests, seed) } else { Run::play(manifests, seed) }?;
    report(run.diagnostics());
    let (cluster, store) = (run.cluster(), run.cluster().store());
    let key = find_pod(store, &arguments.pod, arguments.frozen)?;
    let explanation = match arguments.frozen {
        true => skewlab_advisor::explain_frozen(cluster, &key),
        false => skewlab_advisor::explain(cluster, store.log().len(), &key),
    };
    let explanation = explanation.unwrap_or_default();
    cluster.assumptions().for_each(|assumption| eprintln!("assumed: {}", assumption.phrase().english()));
    match arguments.output {
        Format::Text => print(&key, &explanation, out)?,
        Format::Json => writeln!(out, "{:#}", to_json(&key, explanation))?,
    }
    Ok(())
}

fn find_pod(store: &Store, asked: &str, frozen: bool) -> Result<Key, Diagnostic> {
    let (namespace, name) = asked.split_once('/').unwrap_or(("default", asked));
    let key = Key::new(namespace, name);
    let namesakes: Vec<_> = store.pods.iter().filter(|pod| pod.metadata.name == name).map(|pod| pod.key()).collect();
    match &namesakes[..] {
        all if all.contains(&key) => return Ok(key),
        [only] if !asked.contains('/') => return Ok(only.clone()),
        _ => {}
    }
    let mut pods: Vec<_> = store.pods.iter().collect();
    pods.sort_by_key(|pod| (!pod.metadata.name.starts_with(name), pod.node.is_some()));
    let names: Vec<_> = pods.iter().take(8).map(|pod| pod.key().to_string()).collect();
    let hint = match names.is_empty() {
        true if frozen => {
            "With --frozen no controller makes pods, so the pod itself has to be in the input.".to_owned()
        }
        true => "The scenario ends with no pods.".to_owned(),
        false => format!("There are: {}{}", names.join(", "), if pods.len() > names.len() { ", ..." } else { "" }),
    };
    Err(Diagnostic::error(format!("there is no pod {key}")).with_hint(hint))
}

fn to_json(pod: &Key, mut explanation: Explanation) -> Value {
    explanation.nodes.sort_by(|a, b| a.name.cmp(&b.name));
    let node = |node: &NodeVerdict| match node.feasible {
        true => {
            let scores: Map<_, _> =
                node.scores.iter().map(|(plugin, score)| (plugin.to_string(), json!(score))).collect();
            json!({"name": node.name, "feasible": true, "scores": scores})
        }
        false => json!({"name": node.name, "feasible": false, "reasons": node.reasons}),
    };
    json!({
        "pod": pod.to_string(),
        "summary": explanation.summary,
        "node": explanation.node,
        "nodes": Vec::from_iter(explanation.nodes.iter().map(node)),
        "message": explanation.message,
        "nominatedNode": explanation.nominated_node,
        "victims": Vec::from_iter(explanation.victims.iter().map(Key::to_string)),
    })
}

fn print(pod: &Key, explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{pod}: {}", explanation.summary)?;
    if let Some(message) = &explanation.message {
        writeln!(out, "\nFailedScheduling: {message}")?;
    }
    let (fitting, others): (Vec<_>, Vec<_>) = explanation.nodes.iter().partition(|node| node.feasible);
    if let Some(plugins) = fitting.iter().map(|node| &node.scores).find(|scores| !scores.is_empty()) {
        let mut table = TabWriter::new(&mut *out).padding(3);
        writeln!(
            table,
            "\nNODE\tTOTAL\t{}",
            Vec::from_iter(plugins.iter().map(|(plugin, _)| plugin.name())).join("\t")
        )?;
        for node in fitting.iter().filter(|node| !node.scores.is_empty()) {
            let scores = Vec::from_iter(node.scores.iter().map(|(_, score)| score.to_string()));
            writeln!(table, "{}\t{}\t{}", node.name, node.total(), scores.join("\t"))?;
        }
        table.flush()?;
    }
    if !others.is_empty() {
        writeln!(out, "\nRuled out:")?;
    }
    for node in others {
        writeln!(out, "  {}", node.name)?;
        node.reasons.iter().try_for_each(|reason| writeln!(out, "    {reason}"))?;
    }
    Ok(())
}
