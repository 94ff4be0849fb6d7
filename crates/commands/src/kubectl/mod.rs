//! `kubectl`, as version 1.34 behaves.

mod client;
mod describe;
mod events;
mod files;
mod kustomization;
mod print;
mod resource_type;
mod selectors;
mod targets;
mod verbs;

pub use self::print::{json_list, pod_status, store_as_json, to_json_text, to_yaml, yaml_list};
pub(crate) use self::{resource_type::ResourceType, selectors::parse_labels};
use crate::verb::Verb;

pub(crate) const PROGRAM: Verb =
    Verb::new("kubectl k", "Control the simulated cluster").flags(&["-n|--namespace="]).subverbs(verbs::ALL);
