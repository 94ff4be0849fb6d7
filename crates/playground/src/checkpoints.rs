//! Earlier states of a run, so that a new step, or the undoing of one, does not play the others again.

use std::rc::Rc;

use skewlab_commands::Run;
use skewlab_manifest::{Diagnostic, Manifests};

const MOST_KEPT: usize = 16;
/// In all, by [`weight`]. The two latest are kept whatever they weigh.
const MOST_KEPT_BYTES: u64 = 256 << 20;

#[derive(Default)]
pub struct Checkpoints {
    /// Oldest first.
    runs: Vec<Run>,
    /// How many starts and steps have been played in all.
    pub plays: usize,
}

impl Checkpoints {
    /// Plays all the steps, from the furthest state that they share with `current` or with a checkpoint.
    pub fn play(&mut self, manifests: Rc<Manifests>, current: Option<&Run>) -> Result<Run, Vec<Diagnostic>> {
        let current = current.filter(|run| run.leads_to(&manifests));
        let reached = current.map_or(0, |run| run.played().len());
        let usable = self.runs.iter().enumerate().filter(|(_, run)| run.leads_to(&manifests));
        let furthest = usable.map(|(index, run)| (run.played().len(), index)).max();
        let mut run = match (furthest.filter(|(length, _)| *length >= reached), current) {
            (Some((_, index)), _) => {
                self.runs[index].resume(manifests.clone())?;
                self.runs.remove(index)
            }
            (None, Some(current)) => {
                let mut run = current.clone();
                run.resume(manifests.clone())?;
                run
            }
            (None, None) => {
                self.runs.retain(|run| run.manifests().documents.is_shared_with(&manifests.documents));
                self.plays += 1;
                Run::start(manifests, None)?
            }
        };
        let last = run.step_count();
        for step in run.played().len()..=last {
            // The last step is the likeliest to be edited or removed, and the start serves for any other.
            if (step == 1 || step == last) && step != reached {
                self.keep_copy(&run);
            }
            self.plays += 1;
            run.play_until(step)?;
        }
        Ok(run)
    }

    /// Keeps a run that has been replaced.
    pub fn keep(&mut self, run: Run) {
        self.runs.push(run);
        if self.runs.len() > 2 * MOST_KEPT {
            self.runs.remove(0);
        }
    }

    /// Does, while nobody waits, what the next change would begin with: copying the run, and dropping old ones.
    pub fn prepare(&mut self, current: &Run) {
        self.runs.retain(|run| run.manifests().documents.is_shared_with(&current.manifests().documents));
        self.keep_copy(current);
        let size = |runs: &[Run]| runs.iter().map(weight).sum::<u64>();
        while self.runs.len() > 2 && (self.runs.len() > MOST_KEPT || size(&self.runs) > MOST_KEPT_BYTES) {
            self.runs.remove(0);
        }
    }

    fn keep_copy(&mut self, run: &Run) {
        let is_same = |kept: &Run| kept.played().len() == run.played().len() && kept.leads_to(run.manifests());
        let kept = self.runs.iter().position(is_same).map(|index| self.runs.remove(index));
        self.keep(kept.unwrap_or_else(|| run.clone()));
    }
}

/// A rough guess at the bytes that a run does not share with the others: its text, its log and its indexes.
fn weight(run: &Run) -> u64 {
    const BYTES_OF_A_CHANGE: u64 = 500;
    let text: usize = run.manifests().sources().map(|source| source.text.len()).sum();
    text as u64 + BYTES_OF_A_CHANGE * run.cluster().store().log().len() as u64
}
