//! `skewlab run`

use std::io::{self, Write};

use skewlab_api::{Pod, Resource};
use skewlab_commands::Run;
use skewlab_manifest::Diagnostic;
use skewlab_sim::Cluster;

use crate::{
    failure::Failure,
    handout,
    input::Input,
    terminal::{report, report_assumptions},
};

/// Plays a scenario, and prints each step's output and then where the pods are
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,

    /// Stops after this step; 0 is the start [default: the last]
    #[arg(long, value_name = "STEP")]
    until: Option<usize>,

    /// json and yaml print the cluster's objects as a List, and nothing else. markdown is a report of each step, and
    /// svg draws the board
    #[arg(short, long, value_name = "FORMAT", default_value = "table")]
    output: Format,

    /// With -o markdown, adds the outage matrix
    #[arg(long)]
    outages: bool,

    /// With -o svg, draws in the dark theme
    #[arg(long)]
    dark: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Table,
    Json,
    Yaml,
    Markdown,
    Svg,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    if arguments.outages && arguments.output != Format::Markdown || arguments.dark && arguments.output != Format::Svg {
        return Err(Diagnostic::error("--outages goes with -o markdown, and --dark with -o svg").into());
    }
    let mut run = Run::start(arguments.input.read()?, arguments.input.seed)?;
    let last = run.step_count();
    if let Some(step) = arguments.until.filter(|step| *step > last) {
        return Err(Diagnostic::error(format!("--until {step} is past the scenario's last step, {last}")).into());
    }
    run.play_until(arguments.until.unwrap_or(last))?;
    report(run.diagnostics());
    match arguments.output {
        Format::Table => print_story(&run, out)?,
        Format::Markdown => return Ok(write!(out, "{}", handout::report(run, arguments.outages))?),
        Format::Svg => {
            report_assumptions(run.cluster());
            return Ok(write!(out, "{}", handout::picture(run, arguments.dark))?);
        }
        Format::Json => {
            skewlab_commands::store_as_json(run.cluster().store()).try_for_each(|text| write!(out, "{text}"))?
        }
        Format::Yaml => {
            skewlab_commands::yaml_list(run.cluster().store().items()).try_for_each(|text| write!(out, "{text}"))?
        }
    }
    if !matches!(arguments.output, Format::Table) {
        report_assumptions(run.cluster());
    }
    // The process is about to end, and freeing a large cluster object by object would only delay that.
    std::mem::forget(run);
    Ok(())
}

fn print_story(run: &Run, out: &mut impl Write) -> io::Result<()> {
    for step in &run.played()[1..] {
        writeln!(out, "$ {}", step.command)?;
        step.output.text.lines().try_for_each(|line| writeln!(out, "{line}"))?;
        writeln!(out)?;
    }
    let cluster = run.cluster();
    print_pods(cluster, out)?;
    section(out, "Pending", pending(cluster))?;
    section(out, "Karpenter", skewlab_advisor::karpenter::outline::lines(cluster).into_iter())?;
    let refused = skewlab_advisor::refusals(cluster, cluster.store());
    section(out, "Never created", refused.into_iter().map(|(id, why)| format!("{} {}: {why}", id.kind, id.key)))?;
    let timers = cluster.timers().map(|timer| {
        format!(
            "in {}, {} {} {}",
            skewlab_api::duration::age(timer.due.since(cluster.now())),
            timer.object.kind,
            timer.object.key,
            timer.what.english()
        )
    });
    section(out, "Waiting on timers (add a sleep step to reach them)", timers)?;
    let (cost, footnote) = (cluster.cloud().cost(cluster.store()), cluster.cloud().cost_footnote(cluster.store()));
    let bill =
        (cost.nodes > 0).then(|| format!("{} a month. {}", skewlab_view::dollars(cost.total()), footnote.english()));
    section(out, "Cost", bill.into_iter())?;
    section(out, "Assumed", cluster.assumptions().map(|assumption| assumption.phrase().english()))
}

fn print_pods(cluster: &Cluster, out: &mut impl Write) -> io::Result<()> {
    let store = cluster.store();
    if store.pods.is_empty() {
        return writeln!(out, "No pods.");
    }
    let statuses: Vec<_> = store.pods.iter().map(|pod| skewlab_commands::pod_status(pod)).collect();
    let mut rows = Vec::with_capacity(statuses.len() + 1);
    rows.push(["NAMESPACE", "POD", "STATUS", "NODE", "ZONE"]);
    rows.extend(store.pods.iter().zip(&statuses).map(|(pod, status)| {
        let zone = pod.node.as_ref().and_then(|node| store.nodes.named(node)?.zone()).map_or("<none>", |zone| zone);
        [&*pod.metadata.namespace, &*pod.metadata.name, status, pod.node.as_deref().unwrap_or("<none>"), zone]
    }));
    // Names are ASCII, so a cell is as wide as it is long.
    let widths = [0, 1, 2, 3].map(|column| rows.iter().map(|row| row[column].len() + 3).max().unwrap_or(0));
    let mut line = Vec::new();
    for row in rows {
        line.clear();
        for (cell, width) in row.iter().zip(widths) {
            line.extend_from_slice(cell.as_bytes());
            line.resize(line.len() + width - cell.len(), b' ');
        }
        line.extend_from_slice(row[4].as_bytes());
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}

fn pending(cluster: &Cluster) -> impl Iterator<Item = String> {
    let line = |pod: &std::rc::Rc<Pod>| {
        let said = pod.status.conditions.find("PodScheduled").map(|condition| condition.message.to_string());
        let why = said
            .unwrap_or_else(|| skewlab_advisor::pending_reason(cluster, cluster.store().log().len(), pod).english());
        format!("{}: {why}", pod.key())
    };
    cluster.store().pods.iter().filter(|pod| pod.node.is_none() && pod.is_active()).map(line)
}

fn section(out: &mut impl Write, title: &str, lines: impl Iterator<Item = String>) -> io::Result<()> {
    for (index, line) in lines.enumerate() {
        if index == 0 {
            writeln!(out, "\n{title}:")?;
        }
        writeln!(out, "  {line}")?;
    }
    Ok(())
}
