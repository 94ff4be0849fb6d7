//! One scheduling cycle of kube-scheduler 1.34, over a snapshot that is kept up to date as objects change.
//!
//! The crate knows no clock, queue or controller, and changes no object: [`Scheduler::schedule`] returns a
//! [`Decision`] for its caller to carry out.

mod cohorts;
mod cycle;
mod failure;
mod filters;
mod groups;
mod images;
mod journal;
mod message;
mod needs;
mod node_state;
mod outcome;
mod outlook;
mod plan;
mod plugins;
mod preemption;
mod profile;
mod reason;
mod sampling;
mod scores;
mod search;
mod shape;
mod shelf;
mod slot;
mod snapshot;
mod storage;
mod topology;
mod trial;

pub use cycle::{Scheduler, spread_counts};
pub use outcome::*;
pub use plugins::inter_pod_affinity::covers as term_covers;
pub use plugins::pod_topology_spread::SpreadCount;
pub use profile::{Plugin, Profiles};
pub use reason::*;
pub use trial::{Checkpoint, Misfit, Trial};
