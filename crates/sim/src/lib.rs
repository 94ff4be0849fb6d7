//! A Kubernetes cluster in virtual time.
//!
//! [`Run`] plays a scenario on a [`Cluster`]. Every write goes through the cluster's [`Store`], which logs it; the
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
mod run;
mod scheduling;
mod server;
mod shared_status;
mod start;
mod store;
mod watch;

pub mod autoscaler;
pub mod cloud;
pub mod commands;
pub mod deploy;

pub use agenda::Timer;
pub use assumption::Assumption;
pub use cluster::Cluster;
pub use controllers::provisioner::makes_zonal_disks;
pub use error::ApiError;
pub use events::Event;
pub use faults::zone_labels;
pub use run::{Played, Run};
pub use scheduling::Attempt;
pub use server::{DeleteOptions, Propagation};
pub use store::{Change, Store};
