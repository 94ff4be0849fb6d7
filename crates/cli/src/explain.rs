//! `skewlab explain`

use std::io::Write;

use skewlab_advisor::{fixes::Advice, node_report::NodeReport, report::Report};
use skewlab_commands::Run;
use skewlab_phrase::markdown::block;
use skewlab_view::{ObjectId, Subject};

use crate::{
    failure::Failure,
    handout,
    input::Input,
    progress,
    terminal::{report, report_assumptions},
};

/// Says why a pod is on its node, or why it is Pending and what would fix that; or why a node stays, or goes
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subject").required(true))]
pub struct Arguments {
    #[command(flatten)]
    input: Input,

    /// The pod. Without a namespace it is the one in default, or else the only one of that name. A workload's
    /// name stands for its pods that were never created, or else for a Pending or unready one, or else for those
    /// that it lacks, or else for its first
    #[arg(long, value_name = "[NAMESPACE/]NAME", group = "subject")]
    pod: Option<String>,

    /// A node, or its NodeClaim: why it was launched, why it stays, or what will replace it and when
    #[arg(long, value_name = "NAME", group = "subject", conflicts_with = "frozen")]
    node: Option<String>,

    /// Makes one attempt against the objects exactly as given, status included: no controller acts and no step runs.
    /// This answers "why is this pod in my dump Pending?"
    #[arg(long)]
    frozen: bool,

    /// Looks for no fixes, which takes a few more runs
    #[arg(long)]
    no_fixes: bool,

    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (manifests, seed) = (arguments.input.read()?, arguments.input.seed);
    let run = if arguments.frozen { Run::frozen(manifests, seed) } else { Run::play(manifests, seed) }?;
    report(run.diagnostics());
    let Some(pod) = &arguments.pod else { return explain_node(&run, arguments, out) };
    progress::announce("Explaining");
    let answer = Report::of(&run, pod, arguments.frozen)?;
    report_assumptions(run.cluster());
    let advice = || {
        progress::announce("Looking for fixes");
        if arguments.no_fixes { Advice::default() } else { Advice::of(&run, &answer.pod, arguments.frozen) }
    };
    match arguments.output {
        Format::Text => {
            write!(out, "{}", answer.to_text())?;
            // The answer is there to read while the fixes are tried.
            out.flush()?;
            write!(out, "{}", advice())?;
        }
        Format::Markdown => {
            let pod = Subject::Pod(ObjectId::new("Pod", &answer.pod.namespace, &answer.pod.name));
            let page = (!arguments.frozen).then(|| handout::explanation(&run, &pod)).flatten();
            write!(out, "{}", page.unwrap_or_else(|| block("text", &answer.to_text())))?;
            let fixes = advice().to_string();
            if !fixes.is_empty() {
                write!(out, "\n{}", block("text", fixes.trim_start()))?;
            }
        }
        Format::Json => writeln!(out, "{:#}", advice().added_to(answer.to_json()))?,
    }
    Ok(())
}

fn explain_node(run: &Run, arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let name = arguments.node.as_deref().unwrap_or_default();
    let answer = NodeReport::of(run.cluster(), name)?;
    report_assumptions(run.cluster());
    match arguments.output {
        Format::Text => write!(out, "{}", answer.to_text())?,
        Format::Markdown => {
            let page = handout::explanation(run, &Subject::Node(name.into()));
            write!(out, "{}", page.unwrap_or_else(|| block("text", &answer.to_text())))?
        }
        Format::Json => writeln!(out, "{:#}", answer.to_json())?,
    }
    Ok(())
}
