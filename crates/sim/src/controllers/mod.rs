//! The controllers of kube-controller-manager, and stand-ins for some that run beside it.
//!
//! Each has its `HOOKS`, which say what wakes it; its tasks, which look at one object and move the cluster toward what
//! it asks for; and, if it needs one, a memory that no other module can name.

pub(crate) mod claims;
pub(crate) mod cron_job;
pub(crate) mod daemon_set;
pub(crate) mod deployment;
pub(crate) mod ephemeral;
pub(crate) mod garbage;
pub(crate) mod job;
pub(crate) mod namespaces;
mod news;
pub(crate) mod node_lifecycle;
pub(crate) mod owners;
pub(crate) mod pod_gc;
mod pods;
pub(crate) mod provisioner;
pub(crate) mod refused;
pub(crate) mod relay;
pub(crate) mod replica_set;
pub(crate) mod revisions;
pub(crate) mod stateful_set;
pub(crate) mod strays;
pub(crate) mod taint_eviction;
pub(crate) mod volumes;
