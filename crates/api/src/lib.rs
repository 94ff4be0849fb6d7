//! The Kubernetes types that matter to placement, with their defaults and validation.
//!
//! A struct names the fields that the simulation reads and keeps the others in `rest`, so an object survives the trip
//! from JSON and back.

#[macro_use]
mod wire;
#[macro_use]
mod kind;

mod affinity;
mod autoscaling;
mod field_path;
mod labels;
mod lifetime;
mod meta;
mod node;
mod object;
mod pod;
mod policy;
mod quantity;
mod requests;
mod resources;
mod rollout;
mod selector;
mod storage;
mod tables;
mod time;
mod workloads;

pub mod collections;
pub mod conversion;
pub mod cron;
pub mod defaults;
pub mod digest;
pub mod duration;
pub mod hook;
pub mod json;
pub mod karpenter;
pub mod keda;
pub mod keys;
pub mod operators;
pub mod patch;
pub mod progress;
pub mod scheduler_config;
pub mod schema;
pub mod sleep;
pub mod sorting;
pub mod spelling;
pub mod timing;
pub mod validate;
pub mod yaml;

pub use self::time::*;
pub use affinity::*;
pub use autoscaling::*;
pub use field_path::{FieldPath, Segment};
pub use kind::Kind;
pub use labels::Labels;
pub use lifetime::Probe;
pub use meta::*;
pub use node::*;
pub use object::*;
pub use pod::*;
pub use policy::*;
pub use quantity::*;
pub use resources::*;
pub use rollout::*;
pub use selector::*;
pub use smol_str::{SmolStr as Str, format_smolstr as format_str};
pub use storage::*;
pub use tables::*;
pub use wire::{Count, Rest};
pub use workloads::*;
