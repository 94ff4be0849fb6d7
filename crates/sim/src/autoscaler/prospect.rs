//! What the autoscaler does about a Pending pod: as data, in plain words, and as its event has it.

use std::{collections::BTreeMap, rc::Rc};

use skewlab_api::{Str, Timestamp};
use skewlab_scheduler::{Misfit, Reason};

#[derive(Clone, Debug, PartialEq)]
pub enum Prospect {
    ClusterUnhealthy,
    Expendable {
        priority: i32,
        cutoff: i64,
    },
    /// In the autoscaler's picture, which has no expendable pods, this node has room for it.
    Fits {
        node: Str,
    },
    NodeComing {
        group: Str,
    },
    /// The pod is too new, or another group's growth took this scan's one decision.
    Waiting {
        until: Timestamp,
    },
    ClusterFull {
        limit: usize,
    },
    NoGroupHelps {
        verdicts: Rc<[Verdict]>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub group: Str,
    pub refusal: Refusal,
}

/// Why a group does not grow for a pod.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    Unhealthy,
    BackingOff {
        until: Timestamp,
    },
    AtMaximum {
        size: usize,
    },
    ClusterLimit {
        resources: Vec<&'static str>,
    },
    /// The pod fails a filter on the group's template: a copy of `model`, or else the cloud's description, in `zone`.
    /// `fits_in` is another zone of the group, in which the same template would pass.
    Misfit {
        misfit: Misfit,
        model: Option<Str>,
        zone: Option<Str>,
        fits_in: Option<Str>,
    },
}

impl Prospect {
    pub fn words(&self) -> String {
        match self {
            Self::ClusterUnhealthy => "The autoscaler does nothing while so many nodes are unready.".into(),
            Self::Expendable { priority, cutoff } => {
                format!(
                    "The autoscaler adds no node for it: its priority, {priority}, is below the cutoff of {cutoff}."
                )
            }
            Self::Fits { node } => format!("The autoscaler adds no node for it, as it finds room for it on {node}."),
            Self::NodeComing { group } => format!("The autoscaler expects it to fit on a new node of {group}."),
            Self::Waiting { .. } => "The autoscaler leaves it for a later scan.".into(),
            Self::ClusterFull { limit } => {
                format!("The autoscaler adds no node: the cluster is at its --max-nodes-total of {limit}.")
            }
            Self::NoGroupHelps { verdicts } if verdicts.is_empty() => {
                "The autoscaler has no node group to add a node to.".into()
            }
            Self::NoGroupHelps { .. } => "The autoscaler finds no group that could add a node for it.".into(),
        }
    }

    /// A line for each group that cannot help.
    pub fn details(&self) -> Vec<String> {
        self.verdicts().iter().map(|each| format!("{}: {}", each.group, each.refusal.words())).collect()
    }

    pub fn remedy(&self) -> Option<String> {
        self.verdicts().iter().find_map(|Verdict { group, refusal }| match refusal {
            Refusal::Misfit { fits_in: Some(zone), .. } => Some(format!(
                "A node of {group} in {zone} would do, but the autoscaler pictures a group in one zone only. \
                 Use one group per zone."
            )),
            _ => None,
        })
    }

    fn verdicts(&self) -> &[Verdict] {
        if let Self::NoGroupHelps { verdicts } = self { verdicts } else { &[] }
    }

    /// The text of the NotTriggerScaleUp event, whose numbers count groups.
    pub(super) fn refusal_event(&self) -> Option<String> {
        let why = match self {
            Self::ClusterFull { .. } => "max total nodes in cluster reached".into(),
            Self::NoGroupHelps { verdicts } => {
                let mut counts = BTreeMap::<_, usize>::new();
                for words in verdicts.iter().flat_map(|each| each.refusal.upstream_words()) {
                    *counts.entry(words).or_default() += 1;
                }
                Vec::from_iter(counts.iter().map(|(words, count)| format!("{count} {words}"))).join(", ")
            }
            _ => return None,
        };
        Some(format!("pod didn't trigger scale-up: {why}"))
    }
}

impl Refusal {
    fn words(&self) -> String {
        match self {
            Self::Unhealthy => "too many of its nodes are unready".into(),
            Self::BackingOff { .. } => "its last new nodes never came, so it is left alone for a while".into(),
            Self::AtMaximum { size } => format!("it is at its maximum size, {size}"),
            Self::ClusterLimit { resources } => {
                format!("one more node would pass the cluster's limit on {}", resources.join(" and "))
            }
            Self::Misfit { model, zone, .. } => {
                let model = model.as_deref().unwrap_or("the cloud's description");
                let zone = zone.as_ref().map(|zone| format!(" in {zone}")).unwrap_or_default();
                format!("judged by {model}{zone}: {}", self.upstream_words().join(", "))
            }
        }
    }

    fn upstream_words(&self) -> Vec<String> {
        let words = match self {
            Self::Unhealthy => "not ready for scale-up".into(),
            Self::BackingOff { .. } => "in backoff after failed scale-up".into(),
            Self::AtMaximum { .. } => "max node group size reached".into(),
            Self::ClusterLimit { resources } => format!("max cluster {} limit reached", resources.join(", ")),
            Self::Misfit { misfit: Misfit::Pod(reason), .. } => reason.upstream_words(),
            Self::Misfit { misfit: Misfit::Node(reasons), .. } => {
                let mut all: Vec<_> = reasons.iter().map(filter_words).collect();
                all.dedup();
                return all;
            }
        };
        vec![words]
    }
}

/// The scheduler that is built into the autoscaler is a patch older than the cluster's, and still names the taint.
fn filter_words(reason: &Reason) -> String {
    match reason {
        Reason::Untolerated { taint } => format!("node(s) had untolerated taint {{{}: {}}}", taint.key, taint.value),
        _ => reason.upstream_words().into(),
    }
}
