//! What can be asked about pods' lives, and the running of the clock until Jobs have ended.

use skewlab_api::{Job, Kind, Pod, Timestamp};
use skewlab_phrase::Phrase;

use super::Cluster;
use crate::{
    Unready,
    controllers::cron_job::pace,
    kubelet::{ending, why},
};

/// A Job that needs more rounds of pods than this is left running.
const MOST_ROUNDS: usize = 2000;

/// One that `kubectl create job --from` made has a CronJob for its owner, but does not come again.
fn is_one_off(job: &Job) -> bool {
    job.metadata.controller().is_none_or(|owner| owner.owner_kind() != Kind::CronJob)
        || job.metadata.annotations.value("cronjob.kubernetes.io/instantiate") == Some("manual")
}

impl Cluster {
    /// `None` for a pod that is ready, has no node, has ended or is being deleted.
    pub fn why_unready(&self, pod: &Pod) -> Option<Unready> {
        why::unready(&self.world, pod)
    }

    /// Why a pod that was deleted is still there.
    pub fn why_terminating(&self, pod: &Pod) -> Option<Phrase> {
        why::terminating(&self.world, pod)
    }

    /// No CronJob fires from now on.
    pub fn hold_cron_jobs(&mut self) {
        pace::hold_for_good(&mut self.world);
    }

    /// Whether [`Self::finish_jobs`] would move the clock.
    pub fn has_jobs_to_finish(&self) -> bool {
        self.next_exit().is_some()
    }

    /// Runs the cluster until each one-off Job, and each other pod that runs to an end, has ended or cannot. CronJobs
    /// start nothing meanwhile.
    pub fn finish_jobs(&mut self) {
        let now = self.now();
        pace::hold_from(&mut self.world, Some(now));
        for _ in 0..MOST_ROUNDS {
            let Some(exit) = self.next_exit() else { break };
            self.begin_step();
            self.sleep(exit.since(self.now()));
            self.run_until_settled();
        }
        pace::hold_from(&mut self.world, None);
    }

    /// A CronJob's pods count too while one-off work is left, which may be waiting for their room.
    fn next_exit(&self) -> Option<Timestamp> {
        let store = self.store();
        let stands_alone =
            |pod: &Pod| pod.is_active() && pod.runs_to_an_end() && store.controller_of(&pod.metadata).is_none();
        let has_work = store.jobs.iter().any(|job| !job.is_finished() && is_one_off(job))
            || store.pods.iter().any(|pod| stands_alone(pod));
        if !has_work || self.halted().is_some() {
            return None;
        }
        store.pods.iter().filter_map(|pod| ending::exit_time(&self.world, pod)).min()
    }
}
