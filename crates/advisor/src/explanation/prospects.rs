//! What each node holds against a pod, were that to be scheduled afresh.

use std::rc::Rc;

use skewlab_api::{Pod, Str, keys};
use skewlab_phrase::{Phrase, phrase};
use skewlab_scheduler::{NodeReport, Reason};
use skewlab_sim::{Cluster, Store};

use super::{
    Fit, NodeVerdict,
    case::Case,
    grid::{Grid, fit_of},
    not_queued,
    reasons::{brief_of_pod, briefs},
};

pub struct Prospect {
    pub node: Str,
    pub fit: Fit,
    /// Why not, in a few words. `None` if it fits.
    pub brief: Option<Phrase>,
    /// Each as a clause about the node.
    pub faults: Vec<Phrase>,
    pub reasons: Vec<Reason>,
}

/// For every node of `now`, with the pod taken off its own.
///
/// # Errors
/// Why the scheduler would not look at the pod.
pub fn prospects(cluster: &Cluster, now: &Store, pod: &Rc<Pod>) -> Result<Vec<Prospect>, Phrase> {
    if let Some(why) = not_queued(cluster, pod) {
        return Err(why);
    }
    let report = cluster.try_to_place(pod, now.log().len()).ok_or(phrase!("why-not-tried"))?;
    let case = Case::new(cluster, now, pod, now, &report);
    let grid = Grid::of(&case);
    let prospect = |(node, verdict): (&&NodeReport, NodeVerdict)| {
        // A cordon brings a taint, and is one fault.
        let is_cordon =
            |it: &&Reason| matches!(it, Reason::Untolerated { taint } if taint.key == keys::TAINT_UNSCHEDULABLE);
        let is_cordoned = node.reasons.contains(&Reason::Cordoned);
        let reasons = Vec::from_iter(node.reasons.iter().filter(|it| !(is_cordoned && is_cordon(it))).cloned());
        let brief = || report.pod_reason.as_ref().map_or_else(|| briefs(reasons.iter()), brief_of_pod);
        Prospect {
            node: verdict.name,
            fit: fit_of(&report, node),
            brief: (!node.feasible).then(brief),
            faults: verdict.faults.into_iter().map(|fault| fault.words).collect(),
            reasons,
        }
    };
    Ok(grid.nodes.iter().zip(grid.verdicts(&case)).map(prospect).collect())
}
