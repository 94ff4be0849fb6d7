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

pub(crate) use json::Json;
pub(crate) use merge::three_way;
pub(crate) use print::{FORMATS, Format};
pub use print::{json_list, pod_status, to_json_text, to_yaml, yaml_list};
pub(crate) use resource_type::ResourceType;

use super::verb::Verb;

pub(crate) const PROGRAM: Verb =
    Verb::new("kubectl k", "Control the simulated cluster").flags(&["-n|--namespace="]).subverbs(verbs::ALL);
