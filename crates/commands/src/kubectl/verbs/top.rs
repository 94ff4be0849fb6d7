//! `kubectl top`

use skewlab_api::{CPU, MEMORY, Node, Pod, PodPhase, amount_of, sorting::Sort};

use super::prelude::*;
use crate::kubectl::print::table;

pub(super) const VERB: Verb = Verb::new("top", "Show the CPU and memory in use")
    .flags(&["-l|--selector= --sort-by=cpu,memory --no-headers"])
    .subverbs(&[
        Verb::new("node nodes no", "Show what nodes use")
            .takes("[NAME]", Operands::Nodes)
            .runs(Effect::Reads, |args| parse(args, "nodes")),
        Verb::new("pod pods po", "Show what pods use")
            .takes("[NAME]", Operands::Pods)
            .flags(&["-A|--all-namespaces --field-selector="])
            .runs(Effect::Reads, |args| parse(args, "pods")),
    ]);

const ASSUMPTION: &str = "Note: Skewlab takes use to equal requests, except for memory set by `sim use-memory`.";

#[derive(Clone, Copy, Default)]
struct Usage {
    millicores: i64,
    bytes: i64,
}

/// One of the two figures.
type Figure = fn(Usage) -> i64;

const CPU_USE: Figure = |usage| usage.millicores;
const MEMORY_USE: Figure = |usage| usage.bytes;

fn parse(args: &Args, type_name: &str) -> Parsed {
    let targets = Targets::parse_of_type(args, type_name)?;
    let sort_by = args.value("sort-by").map(|resource| if resource == MEMORY { MEMORY_USE } else { CPU_USE });
    let with_headers = !args.is_on("no-headers");
    action(move |session| {
        let mut found = targets.find(session)?;
        let objects = std::mem::take(&mut found.objects);
        let cluster = &*session.cluster;
        let mut rows: Vec<_> =
            objects.iter().filter_map(|object| row(cluster, object, targets.all_namespaces)).collect();
        rows.order_by_key(|(usage, _)| sort_by.map(|figure| std::cmp::Reverse(usage.map(figure))));
        match (rows.first(), objects.first()) {
            (Some((_, first)), _) => {
                let headers = with_headers.then(|| first.iter().map(|cell| cell.0.to_owned()).collect());
                let cells = rows.iter().map(|(_, row)| row.iter().map(|cell| cell.1.clone()).collect());
                session.print(&table(&headers.into_iter().chain(cells).collect::<Vec<_>>()));
                session.say(ASSUMPTION);
            }
            (None, Some(pod)) if targets.is_by_name() => {
                return Err(Failure::new(format!("Metrics not available for pod {}", pod.meta().key())));
            }
            (None, _) if found.missing.is_empty() => targets.say_none_found(session, &found),
            (None, _) => {}
        }
        found.for_each(session, |_, _| Ok(()))
    })
}

type Cells = Vec<(&'static str, String)>;

/// A pod that reports nothing has no row, and a node that reports nothing has no figures.
fn row(cluster: &Cluster, object: &Object, with_namespace: bool) -> Option<(Option<Usage>, Cells)> {
    let meta = object.meta();
    let mut cells = Vec::from_iter(with_namespace.then(|| ("NAMESPACE", meta.namespace.to_string())));
    cells.push(("NAME", meta.name.to_string()));
    let (usage, room) = match object {
        Object::Node(node) => (node_usage(cluster, node), Some(&node.status.allocatable)),
        _ => (Some(pod_usage(cluster, object.downcast::<Pod>()?)?), None),
    };
    let room =
        room.map(|room| Usage { millicores: amount_of(room, CPU).milli(), bytes: amount_of(room, MEMORY).value() });
    let columns =
        [(CPU_USE, "CPU(cores)", "CPU(%)", 1, "m"), (MEMORY_USE, "MEMORY(bytes)", "MEMORY(%)", 1 << 20, "Mi")];
    for (figure, header, share_header, unit, suffix) in columns {
        let cell = |word: &dyn Fn(i64) -> String| usage.map_or("<unknown>".to_owned(), |usage| word(figure(usage)));
        cells.push((header, cell(&|used| format!("{}{suffix}", used / unit))));
        if let Some(room) = room {
            cells.push((share_header, cell(&|used| format!("{}%", used.saturating_mul(100) / figure(room).max(1)))));
        }
    }
    Some((usage, cells))
}

fn pod_usage(cluster: &Cluster, pod: &Pod) -> Option<Usage> {
    let node = cluster.store().nodes.get(&skewlab_api::Key::global(pod.node.clone()?))?;
    (pod.status.phase == PodPhase::Running && node.is_ready()).then(|| Usage {
        millicores: amount_of(&pod.spec.requests(), CPU).milli(),
        bytes: cluster.memory_in_use(pod).value(),
    })
}

fn node_usage(cluster: &Cluster, node: &Node) -> Option<Usage> {
    let pods = cluster.store().pods_on(&node.metadata.name).filter_map(|pod| pod_usage(cluster, pod));
    let add = |sum: Usage, usage: Usage| Usage {
        millicores: sum.millicores.saturating_add(usage.millicores),
        bytes: sum.bytes.saturating_add(usage.bytes),
    };
    node.is_ready().then(|| pods.fold(Usage::default(), add))
}
