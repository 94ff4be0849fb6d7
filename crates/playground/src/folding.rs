//! The board of a large cluster: counts for most pods, and names for the few that the lens picks or that just moved.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use skewlab_api::Pod;
use skewlab_api::sorting::Sort;
use skewlab_view::{
    Board, Colour, Count, Disk, DiskState, Folded, Folding, Lens, MOST_UNFOLDED_NODES, MOST_UNFOLDED_PODS, Node, Only,
};

use crate::board::{self, Outline};
use crate::scene::Scene;
use crate::sighting::Sighting;

/// The pods that a card names while it is not open.
const NAMED_ON_A_CARD: usize = 3;
/// The Pending pods that are named: of each workload while the lens picks none, and in all.
const NAMED_PENDING_OF_A_WORKLOAD: u32 = 4;
const NAMED_PENDING: usize = 60;
/// In each zone, and in the tray.
const NAMED_DISKS: usize = 4;
/// The workloads whose spread rules are shown.
const MOST_RULED: usize = 20;

pub fn is_large(scene: &Scene) -> bool {
    scene.store.nodes.len() > MOST_UNFOLDED_NODES || scene.store.pods.len() > MOST_UNFOLDED_PODS
}

pub fn board(scene: &Scene, lens: &Lens, sighting: &Sighting) -> Board {
    let workloads = scene.played.workloads.all();
    let admitted: Vec<bool> = workloads.iter().map(|workload| lens.admits(workload)).collect();
    let sieve = Sieve { scene, lens, sighting, search: lens.search.trim().to_lowercase(), admitted };

    let mut outline = Outline::of(scene);
    for node in scene.store.nodes.iter() {
        let disks = outline.take_disks(node);
        outline.add(node, sieve.card(node, disks));
    }
    let mut board = outline.finish();
    for zone in &mut board.zones {
        zone.more_disks = sieve.cut_disks(&mut zone.disks);
    }
    let pending: Vec<&Pod> = board::pods_without_a_card(scene).collect();
    let matching: Vec<_> = pending.iter().filter_map(|pod| Some((*pod, sieve.pick(pod, false)?))).collect();
    let more_pending = sieve.name_pending(&matching, &mut board);
    let is_ruled = |workload: &_| lens.lists(workload);
    let more_rules = board::add_workloads(scene, &mut board, &is_ruled, MOST_RULED);
    let mut namespaces = BTreeSet::new();
    namespaces.extend(board.workloads.iter().map(|workload| workload.id.namespace.clone()));
    board.folding = Some(Folding {
        nodes: scene.store.nodes.len(),
        pods: scene.store.pods.len(),
        pending: pending.len(),
        matching_pods: matching.len() + board.nodes().map(|node| node.folded.pods as usize).sum::<usize>(),
        more_pending,
        more_loose_disks: sieve.cut_disks(&mut board.loose_disks),
        more_rules,
        namespaces: namespaces.into_iter().collect(),
        moves: sighting.moves.clone(),
    });
    board
}

struct Sieve<'s> {
    scene: &'s Scene<'s>,
    lens: &'s Lens,
    sighting: &'s Sighting,
    search: String,
    /// By colour: whether the filters let that workload through.
    admitted: Vec<bool>,
}

impl Sieve<'_> {
    /// The pod's colour, if the lens lets it through. The search may have found its node instead.
    fn pick(&self, pod: &Pod, is_node_found: bool) -> Option<Colour> {
        let colour = self.scene.colour_of(pod);
        (self.admits(colour) && (is_node_found || self.finds(pod))).then_some(colour)
    }

    fn admits(&self, Colour(index): Colour) -> bool {
        self.admitted.get(index as usize) != Some(&false)
    }

    fn finds(&self, pod: &Pod) -> bool {
        let meta = &pod.metadata;
        match self.search.split_once('/') {
            Some((namespace, name)) => meta.namespace.ends_with(namespace) && meta.name.starts_with(name),
            None => meta.name.contains(&self.search) || meta.namespace == self.search,
        }
    }

    fn finds_disk(&self, disk: &Disk) -> bool {
        [Some(&disk.label), Some(&disk.id.name), disk.pod.as_ref()]
            .into_iter()
            .flatten()
            .any(|name| name.contains(&self.search))
    }

    fn admits_disk(&self, disk: &Disk) -> bool {
        disk.colour.map_or(self.lens.namespace.is_empty() && self.lens.workload.is_none(), |colour| self.admits(colour))
    }

    /// `None` if the lens hides the node.
    fn card(&self, node: &skewlab_api::Node, mut disks: Vec<Disk>) -> Option<Node> {
        let name = &node.metadata.name;
        let is_found = name.contains(&self.search);
        let is_open = self.lens.open.iter().any(|open| open == name.as_str());
        let is_filtered = !self.lens.namespace.is_empty() || self.lens.workload.is_some();
        let mut folded = Folded { is_open, ..Folded::default() };
        let mut named = Vec::new();
        let mut colours = Vec::new();
        for pod in self.scene.store.pods_on(name) {
            let Some(colour) = self.pick(pod, is_found) else { continue };
            let has_moved = self.sighting.has_moved(pod);
            let is_unready = pod.is_active() && !pod.is_ready();
            folded.pods += 1;
            folded.terminating += u32::from(pod.metadata.is_deleting());
            folded.moved += u32::from(has_moved);
            folded.unready += u32::from(is_unready);
            colours.extend(pod.is_active().then_some(colour));
            let is_sought = self.lens.workload.is_some() || !self.search.is_empty() && self.finds(pod);
            if is_open || is_sought || has_moved {
                named.push((!has_moved, &**pod));
            }
        }
        disks.retain(|disk| self.admits_disk(disk) && (is_found || self.finds_disk(disk)));
        let is_wanted = match self.lens.only {
            Some(Only::Troubled) => folded.unready > 0 || !node.is_ready() || node.down || node.spec.unschedulable,
            Some(Only::Changed) => folded.moved > 0,
            None => true,
        };
        if !is_wanted || folded.pods == 0 && disks.is_empty() && (is_filtered || !is_found) {
            return None;
        }
        folded.disks = disks.len() as u32;
        folded.counts = counts(colours);
        if !is_open {
            named.order_by_key(|(has_stayed, _)| *has_stayed);
            named.truncate(NAMED_ON_A_CARD);
            disks.retain(|disk| !is_found && disk.label.contains(&self.search));
            disks.truncate(NAMED_ON_A_CARD);
        }
        Some(Node { folded, ..board::node(self.scene, node, named.into_iter().map(|(_, pod)| pod), disks) })
    }

    /// A few of each workload are named, so that one odd pod is not lost behind a thousand replicas. Counts the others.
    fn name_pending(&self, pods: &[(&Pod, Colour)], board: &mut Board) -> Vec<Count> {
        let picks = self.lens.workload.is_some() || !self.search.is_empty();
        let mut seen = vec![0; self.admitted.len().max(1)];
        let mut ranked = Vec::new();
        for (pod, colour) in pods {
            ranked.push((seen[colour.0 as usize], *pod, *colour));
            seen[colour.0 as usize] += 1;
        }
        ranked.order_by_key(|(rank, ..)| *rank);
        let named =
            ranked.iter().take(NAMED_PENDING).take_while(|(rank, ..)| picks || *rank < NAMED_PENDING_OF_A_WORKLOAD);
        board.pending = board::pods(self.scene, named.map(|(_, pod, _)| *pod));
        counts(ranked[board.pending.len()..].iter().map(|(.., colour)| *colour).collect())
    }

    /// Keeps the first few that the lens lets through, those in trouble first. Returns how many more there are.
    fn cut_disks(&self, disks: &mut Vec<Disk>) -> usize {
        disks.retain(|disk| self.admits_disk(disk) && self.finds_disk(disk));
        disks.order_by_key(|disk| match disk.state {
            DiskState::Stranded => 0,
            DiskState::Waiting | DiskState::Orphaned => 1,
            DiskState::InUse | DiskState::Unused | DiskState::Unbound => 2,
        });
        disks.drain(NAMED_DISKS.min(disks.len())..).count()
    }
}

/// The largest first.
fn counts(mut colours: Vec<Colour>) -> Vec<Count> {
    colours.order_by_key(|colour| colour.0);
    let same = colours.chunk_by(|one, next| one == next);
    let mut counts: Vec<_> = same.map(|same| Count { colour: same[0], pods: same.len() as u32 }).collect();
    counts.order_by_key(|count| Reverse(count.pods));
    counts
}
