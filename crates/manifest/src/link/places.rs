//! Which places in a manifest hold private values.
//!
//! They are known by the shape around them and not by their full path, so that they are also found in fragments,
//! patches, custom resources and objects with mistakes in them.

use super::arguments;
use super::placeholders::{is_bare_word, is_copy_key, is_credential, is_data_key, is_environment_key};
use crate::syntax::Node;

/// Scalars under these keys decide placement, so they stay even if a private value is an alias of one.
const READ_KEYS: &str = "labels matchLabels nodeSelector selector values requests limits name namespace image replicas \
    containerPort hostPort port serviceName storageClassName";
/// What a Scenario says to its reader, which may well quote a manifest.
const PROSE_KEYS: &str = "title note question why task text hints expect";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Context {
    Public,
    /// Under one of [`READ_KEYS`].
    Read,
    /// Under one of [`PROSE_KEYS`].
    Prose,
    Private,
    /// The list or map under `env`.
    Environment,
    /// One item of that list.
    Variable,
    /// A container's `command`, or the first word of that.
    Program,
    /// Its `args`, or any other word of the two.
    Argument,
    /// Among a Scenario's commands.
    Step,
}

/// What is known of the text around a map.
#[derive(Clone, Copy, Default)]
pub(super) struct Surroundings {
    pub in_scenario: bool,
    pub has_autoscaler: bool,
}

impl Context {
    /// The context of a list's item.
    pub fn of_item(self, index: usize) -> Self {
        match self {
            Self::Environment => Self::Variable,
            Self::Program if index > 0 => Self::Argument,
            _ => self,
        }
    }

    /// The context of a map's value.
    pub fn of_entry(self, map: &Siblings, key: &str, value: &Node) -> Self {
        match self {
            Self::Private | Self::Prose => self,
            Self::Environment | Self::Variable if key == "valueFrom" => Self::Public,
            // `name: TOKEN=abc` is a slip that people make.
            Self::Environment | Self::Variable if key == "name" && value.scalar().is_some_and(is_bare_word) => {
                Self::Public
            }
            Self::Environment | Self::Variable | Self::Program | Self::Argument => Self::Private,
            Self::Step if key == "run" => Self::Step,
            Self::Read if value.scalar().is_some() => Self::Read,
            Self::Public | Self::Read | Self::Step => context_of(map, key, value),
        }
    }
}

/// What the keys of a map say about one another's values.
pub(super) struct Siblings<'n> {
    /// Whether the map is a Secret, a ConfigMap or a kubeconfig, and not just a reference to one.
    holds_data: bool,
    /// Whether it is a ControllerRevision, whose `data` is a pod template.
    is_revision: bool,
    /// Whether it is the one ConfigMap whose data the simulation reads.
    ranks_node_groups: bool,
    has_name: bool,
    /// Whether it may be the autoscaler's container, or a patch of that.
    runs_autoscaler: bool,
    pub around: Surroundings,
    /// The path, if it is an operation of a JSON patch.
    patches: Option<&'n str>,
}

impl<'n> Siblings<'n> {
    pub fn of(map: &'n Node, around: Surroundings) -> Self {
        let has = |key| map.entry(key).is_some();
        let kind = map.text_of("kind").unwrap_or_default();
        let is_data_kind = ["Secret", "ConfigMap", "Config"].iter().any(|known| kind.eq_ignore_ascii_case(known));
        Self {
            holds_data: is_data_kind && (has("metadata") || has("apiVersion") && !has("name")),
            is_revision: has("revision"),
            ranks_node_groups: kind == "ConfigMap"
                && map.entry("metadata").and_then(|entry| entry.value.resolved().text_of("name"))
                    == Some("cluster-autoscaler-priority-expander"),
            has_name: has("name"),
            runs_autoscaler: around.has_autoscaler && arguments::may_be_read(map),
            around: Surroundings { in_scenario: around.in_scenario || kind == "Scenario", ..around },
            patches: map.text_of("path").filter(|_| has("op")),
        }
    }
}

/// How private the value of a key is, in a map that is not private itself.
fn context_of(map: &Siblings, key: &str, value: &Node) -> Context {
    let is_collection = value.scalar().is_none();
    let is_among = |keys: &str| keys.split(' ').any(|known| known == key);
    match key {
        _ if is_copy_key(key) => Context::Private,
        _ if map.around.in_scenario && is_among(PROSE_KEYS) => Context::Prose,
        "solution" | "after" if map.around.in_scenario => Context::Step,
        "apiVersion" | "kind" | "metadata" | "spec" | "type" | "immutable" if map.holds_data => Context::Public,
        "data" if map.ranks_node_groups && value.entries().iter().all(|entry| entry.key == "priorities") => {
            Context::Public
        }
        _ if map.holds_data => Context::Private,
        "data" if map.is_revision => Context::Public,
        _ if is_data_key(key) && is_collection => Context::Private,
        _ if is_collection && is_bare_word(key) && is_environment_key(key) => Context::Environment,
        _ if is_bare_word(key) && is_environment_key(key) && value.scalar().is_some_and(|text| !is_bare_word(text)) => {
            Context::Private
        }
        _ if value.scalar().is_some_and(|text| is_credential(key, text)) => Context::Private,
        // A scheduler plugin's `args` is a map.
        _ if arguments::is_key(key) && (map.runs_autoscaler || !value.entries().is_empty()) => Context::Public,
        "command" => Context::Program,
        "args" => Context::Argument,
        "value" if let Some(pointer) = map.patches => context_of_patch(pointer, value, map.around),
        "value" if map.has_name => Context::Private,
        "steps" => Context::Step,
        _ if is_among(READ_KEYS) => Context::Read,
        _ => Context::Public,
    }
}

/// How private the value of a JSON patch's operation is.
fn context_of_patch(pointer: &str, value: &Node, around: Surroundings) -> Context {
    let parts: Vec<&str> = pointer.split('/').skip(1).collect();
    match parts.iter().position(|part| *part == "env").map(|position| &parts[position + 1..]) {
        _ if parts.first().is_some_and(|top| is_data_key(top)) || is_copy_key(pointer) => Context::Private,
        _ if parts.iter().any(|part| matches!(*part, "labels" | "nodeSelector" | "matchLabels")) => Context::Public,
        _ if parts.iter().any(|part| arguments::is_key(part)) && !around.has_autoscaler => Context::Argument,
        Some([]) if value.scalar().is_none() => Context::Environment,
        Some([_]) => Context::Variable,
        Some([_, "value"]) => Context::Private,
        _ => Context::Public,
    }
}
