//! Finding the rollouts that hang, without a copy of the cluster for each.

use skewlab_api::{ObjectId, Pod};
use skewlab_commands::Run;

use super::{Conditions, Event, Obstacle, Outage, Outcome, Stage, stage::play_line, trial::is_rolling};
use crate::{kubectl::restart_command, load::workload_of};

pub(crate) struct Hang {
    pub outcome: Outcome,
    pub obstacle: Obstacle,
}

/// Whether the pod mounts a claim that its replacement will mount too, before it has gone itself.
pub(crate) fn shares_claim(workload: &ObjectId, pod: &Pod) -> bool {
    workload.kind.rolls_replica_sets() && pod.spec.volumes.iter().any(|it| it.persistent_volume_claim.is_some())
}

impl Stage {
    /// The starter cluster has one node in each zone, where a new pod can only land beside the old one and its disk.
    /// Few real clusters are so, and it gets a second.
    pub fn for_rollouts(run: &Run) -> Self {
        let stage = Self::new(run, Conditions::default());
        let has_disk = stage.census.workloads.iter().any(|it| it.pods.iter().any(|pod| shares_claim(&it.id, pod)));
        if has_disk && run.starter().is_some() { stage.with_twin_nodes() } else { stage }
    }

    /// Rolls the workloads out one after another on one copy, and gives those that do not end at once. Each leaves the
    /// cluster as full as it found it, or fuller if it hangs.
    pub fn slow_to_roll(&self, rows: &[usize]) -> Vec<usize> {
        if rows.len() < 2 {
            return rows.to_vec();
        }
        let mut run = self.run.clone();
        let is_slow = |row: &usize| {
            let (id, position) = (&self.census.workloads[*row].id, run.cluster().store().log().len());
            let has_played = play_line(&mut run, &restart_command(self.store(), id));
            let store = run.cluster().store();
            let changes = store.log().since(position);
            let made = changes.iter().filter(|change| change.old.is_none());
            let mut pods = made.filter_map(|change| store.pods.get(&change.object().downcast::<Pod>()?.metadata.key()));
            !has_played || is_rolling(store, id) || pods.any(|pod| !pod.is_ready() && workload_of(store, pod) == *id)
        };
        rows.iter().copied().filter(is_slow).collect()
    }

    /// `None` if the rollout ends, or hangs only on what the input cannot show: a node that may well be there, or a
    /// controller that would get the pod placed or ready.
    pub fn hang_of(&self, row: usize) -> Option<Hang> {
        let outcome = self.play(&Event::of_rows(Outage::RollOut, &[row]));
        outcome.cell(row).filter(|cell| cell.verdict.lasts() && !cell.wants_unknown_node)?;
        let obstacle = Obstacle::of(&outcome.run, &self.census.workloads[row].id)?;
        (!matches!(obstacle, Obstacle::Lingers(_))).then_some(Hang { outcome, obstacle })
    }
}
