//! `skewlab plan`

use std::io::Write;

use skewlab_advisor::plan::{Caveat, MOST_HEADROOM, Planner, Question};
use skewlab_commands::Run;
use skewlab_manifest::Diagnostic;
use skewlab_sim::cloud::CapacityType;

use crate::{
    check::{Event, conclude},
    failure::Failure,
    input::Input,
    progress,
    terminal::{report, report_assumptions},
};

/// Finds the cheapest EC2 nodes that run the workloads and survive what is asked, and how many more pods of each fit.
/// Exits with 1 if no nodes will do
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,

    /// An event that the nodes have to carry the workloads through, as for check. Repeatable
    #[arg(long, value_name = "EVENT", value_delimiter = ',')]
    survive: Vec<Event>,

    /// Plays the events of --survive with no node arriving: none is replaced, and no autoscaler gets one
    #[arg(long, requires = "survive")]
    no_new_nodes: bool,

    /// How much of the nodes' CPU, memory and pod slots has to stay free
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = percentage)]
    headroom: u32,

    /// A node group or a node of the pool to plan. The other pools stay as they are [default: the dearest pool]
    #[arg(long, value_name = "NAME")]
    pool: Option<String>,

    /// Searches only these: types, families, or prefixes such as 'm6*'. Repeatable
    #[arg(long, value_name = "TYPE", value_delimiter = ',')]
    types: Vec<String>,

    /// Also searches these sorts of type, which pass every run and still may not do. Repeatable
    #[arg(long, value_name = "SORT", value_delimiter = ',')]
    allow: Vec<Sort>,

    /// [default: the pool's own]
    #[arg(long, value_name = "TYPE")]
    capacity_type: Option<Capacity>,

    /// The zones that the nodes may be in [default: the pool's own]
    #[arg(long, value_name = "ZONE", value_delimiter = ',')]
    zones: Vec<String>,

    /// How many of the cheapest types get a row
    #[arg(long, value_name = "N", default_value = "8", value_parser = clap::value_parser!(u16).range(1..))]
    rows: u16,

    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sort {
    /// The other processor: Arm, unless the pool is on Arm. Every image has to be built for it
    #[value(alias = "arm")]
    Arch,
    /// T and Flex types, which cannot keep up their whole CPU
    Burstable,
    /// Generations from before Nitro, and A1
    Old,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Capacity {
    OnDemand,
    Spot,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

fn percentage(text: &str) -> Result<u32, String> {
    let percent = text.trim_end_matches('%').parse().ok().filter(|percent| *percent <= MOST_HEADROOM);
    percent.ok_or_else(|| format!("it takes a whole percentage from 0 to {MOST_HEADROOM}"))
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let caveat = |sort: &Sort| match sort {
        Sort::Arch => Caveat::Arch,
        Sort::Burstable => Caveat::Burstable,
        Sort::Old => Caveat::Old,
    };
    let question = Question {
        survive: arguments.survive.iter().map(|event| event.outage()).collect(),
        no_new_nodes: arguments.no_new_nodes,
        headroom: arguments.headroom,
        pool: arguments.pool.clone(),
        types: arguments.types.clone(),
        allowed: arguments.allow.iter().map(caveat).collect(),
        capacity: arguments.capacity_type.map(|capacity| CapacityType::spot_if(capacity == Capacity::Spot)),
        zones: arguments.zones.iter().map(Into::into).collect(),
        rows: arguments.rows.into(),
    };
    let run = Run::play(arguments.input.read()?, arguments.input.seed)?;
    report(run.diagnostics());
    progress::announce("Studying the workloads");
    let mut planner = Planner::new(&run, &question).map_err(|why| Diagnostic::error(why.english()))?;
    while planner.advance() {
        progress::show("Trying instance types", planner.progress());
    }
    let plan = planner.plan();
    // The starter cluster's nodes are what the plan replaces.
    if run.starter().is_none() {
        report_assumptions(run.cluster());
    }
    let written = match arguments.output {
        Format::Text => write!(out, "{plan}"),
        Format::Json => writeln!(out, "{:#}", plan.to_json()),
    };
    conclude(written.and_then(|()| out.flush()), plan.cheapest().is_some())
}
