//! `kubectl`, as version 1.34 behaves.

mod client;
mod describe;
mod events;
mod files;
mod json;
mod json_patch;
mod jsonpath;
mod merge;
mod print;
mod resource_type;
mod selectors;
mod targets;
mod verbs;

pub(super) use json::Json;
pub(super) use merge::three_way;
pub(super) use print::{FORMATS, Format};
pub use print::{json_list, pod_status, to_json_text, to_yaml, yaml_list};
pub(super) use resource_type::ResourceType;

use super::verb::Verb;

pub(super) const PROGRAM: Verb =
    Verb::new("kubectl k", "Control the simulated cluster").flags(&["-n|--namespace="]).subverbs(verbs::ALL);
