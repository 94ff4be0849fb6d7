//! The lines that the real program logs for a node that it keeps, to hold standings against its recordings.

use skewlab_sim::autoscaler::{Blocker, Keep, Standing};

/// To three places, so that a node just over the threshold does not seem to be on it.
fn percent(share: f64) -> String {
    format!("{}%", (share * 1e5).round() / 1e3)
}

pub fn log_line(standing: &Standing, node: &str) -> Option<String> {
    let Standing::Kept { why, .. } = standing else { return None };
    Some(match why {
        Keep::AtMinimum { size, min, .. } => {
            format!("Skipping {node} - node group min size reached (current: {size}, min: {min})")
        }
        Keep::OthersGoFirst { .. } => format!("Skipping {node} - node group min size reached"),
        Keep::Annotated => {
            format!("Skipping {node} from delete consideration - the node is marked as no scale down")
        }
        Keep::Busy { resource, share, .. } => format!(
            "Node {node} unremovable: {resource} requested ({} of allocatable) is above the scale-down utilization \
                 threshold",
            percent(*share)
        ),
        Keep::Blocked { by: Blocker::EvictionRefused, .. } => return None,
        Keep::Blocked { pod, by } => format!("Node {node} cannot be removed: {}", by.message(pod)),
        Keep::NowhereToGo { placed, pods, .. } => {
            format!("Node {node} is not suitable for removal: can reschedule only {placed} out of {pods} pods")
        }
        _ => return None,
    })
}
