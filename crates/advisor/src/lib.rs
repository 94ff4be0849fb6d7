//! Answers for people. It only reads and re-runs the simulation, and holds no rule of Kubernetes itself.

mod census;
mod dumped;
mod explanation;
mod field;
mod kubectl;
mod load;
#[cfg(feature = "english")]
mod markdown;
mod refusals;
mod remedies;
mod survey;
mod tally;
mod words;

pub mod autoscaler;
pub mod bearing;
#[cfg(feature = "english")]
pub mod check;
pub mod crew;
#[cfg(feature = "english")]
pub mod diff;
pub mod expect;
pub mod findings;
pub mod fixes;
pub mod karpenter;
#[cfg(feature = "english")]
pub mod node_report;
pub mod odds;
pub mod outage;
pub mod plan;
#[cfg(feature = "english")]
pub mod report;
pub mod requests;
pub mod rivals;
pub mod story;
pub mod troubles;
pub mod unseen;

pub use explanation::*;
pub use field::{Field, Locator};
pub use kubectl::restart_command;
pub use load::{Load, node_keys, node_load, workload_of};
pub use refusals::refusals;
pub use words::amount;
