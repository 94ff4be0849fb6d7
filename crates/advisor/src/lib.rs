//! Explains placements to people. It only reads the simulation, and holds no rule of Kubernetes itself.

mod explanation;
mod load;
mod reasons;
mod refusals;
mod summary;
mod words;

pub mod expect;

pub use explanation::{Explanation, NodeVerdict, brief_reason, explain, explain_frozen};
pub use load::{Load, node_load, workload_of};
pub use refusals::refusals;
pub use words::{amount, plugin_purpose};
