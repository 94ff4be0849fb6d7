//! The advisor's explanation of a pod, cut to what the inspector lists.

use std::collections::BTreeSet;

use skewlab_advisor::{NodeVerdict, explain};
use skewlab_api::{Pod, Resource};
use skewlab_view::{Candidate, Rejection, Why};

use crate::played::Scene;

/// Of the nodes that fit, and of the groups of nodes that do not.
const MOST_LISTED: usize = 30;

pub fn why(scene: &Scene, pod: &Pod) -> Option<Why> {
    let explanation = explain(scene.played.run.cluster(), scene.position, &pod.key())?;
    let (fitting, ruled_out): (Vec<_>, Vec<_>) = explanation.nodes.iter().partition(|node| node.feasible);
    let plugins: BTreeSet<_> = fitting.iter().flat_map(|node| &node.scores).map(|(plugin, _)| *plugin).collect();
    let candidate = |node: &&NodeVerdict| {
        let score = |plugin| node.scores.iter().find(|(scorer, _)| scorer == plugin).map_or(0, |(_, score)| *score);
        Candidate {
            node: node.name.to_string(),
            chosen: explanation.node.as_ref() == Some(&node.name),
            scores: plugins.iter().map(score).collect(),
        }
    };

    let mut omitted = fitting.len().saturating_sub(MOST_LISTED);
    let mut rejections: Vec<Rejection> = Vec::new();
    for node in ruled_out {
        let reasons: Vec<_> = node.faults.iter().map(|fault| fault.words.clone()).collect();
        match rejections.iter().position(|group| group.reasons == reasons) {
            Some(group) => rejections[group].nodes.push(node.name.to_string()),
            None if rejections.len() == MOST_LISTED => omitted += 1,
            None => rejections.push(Rejection { nodes: vec![node.name.to_string()], reasons }),
        }
    }
    Some(Why {
        pending: pod.node.is_none(),
        candidates: fitting.iter().take(MOST_LISTED).map(candidate).collect(),
        plugins: plugins.iter().map(ToString::to_string).collect(),
        rejections,
        omitted,
        victims: explanation.victims.iter().map(ToString::to_string).collect(),
        message: explanation.message.clone(),
        summary: explanation.summary.clone(),
    })
}
