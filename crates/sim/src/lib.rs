//! A Kubernetes cluster in virtual time.
//!
//! [`Start`] makes a [`Cluster`] of manifests. Every write goes through the cluster's [`Store`], which logs it; the
//! write wakes the controllers that watch it, and the clock moves only when none has work left.

mod admission;
mod agenda;
mod assumption;
mod chance;
mod cluster;
mod controllers;
mod error;
mod events;
mod faults;
mod kubelet;
mod loops;
mod scheduling;
mod server;
mod shared_status;
mod start;
mod store;
mod watch;
mod words;

pub mod autoscaler;
pub mod cloud;

pub use agenda::Timer;
pub use assumption::Assumption;
pub use cluster::Cluster;
pub use controllers::provisioner::makes_zonal_disks;
pub use error::ApiError;
pub use events::Event;
pub use faults::zone_labels;
pub use scheduling::Attempt;
pub use server::{DeleteOptions, Propagation};
pub use start::{Start, StartOptions, has_nodes};
pub use store::{Change, Store};
pub use words::age;
