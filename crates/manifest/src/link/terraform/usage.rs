//! Which of a configuration's values reach an argument that Skewlab reads, or decide which objects exist.
//!
//! Names are followed from one definition to another without regard to modules, so two modules' variables of one name
//! count as one.

use std::collections::{BTreeMap, BTreeSet};

use super::is_configuration;
use crate::Scenario;
use crate::link::placeholders::is_among;
use crate::link::places::{self, Place};
use crate::terraform::{Form, Piece, Sort, pieces};

/// What is read of a node group, whether it is a resource or in the eks module, and of the vpc module.
const GROUP_ARGUMENTS: &str = "ami_release_version ami_type azs capacity_type cidr cluster_name cluster_version create \
    create_vpc desired_size disk_size eks_managed_node_group_defaults eks_managed_node_groups instance_types \
    intra_subnets kubernetes_version labels launch_template max_size min_size name node_group_name \
    node_group_name_prefix private_subnets public_subnets region release_version scaling_config subnet_ids taint taints \
    timeouts update_config use_name_prefix version";
/// Those of them in which every key counts.
const WHOLE_ARGUMENTS: &str = "labels launch_template scaling_config taint taints timeouts update_config";

/// The types that are more than a name to Skewlab.
const MODELLED: &str = "aws_eks_node_group aws_subnet aws_subnets aws_vpc helm_release kubernetes_storage_class \
    kubernetes_storage_class_v1";

/// How much of a value is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    None,
    /// If it is a map, the keys that something asks for.
    Inside,
    /// Also the value itself, or the items of its list.
    Value,
    /// All that it holds.
    Whole,
}

#[derive(Default)]
pub(in crate::link) struct Usage {
    names: BTreeMap<String, Reach>,
    /// The keys that expressions ask their maps for.
    asked: BTreeMap<String, Reach>,
    /// Every key and label that is written. A link holds them all, so a string that equals one tells nothing new.
    pub(super) keys: BTreeSet<String>,
    /// The literals that are read. One that equals them stays too, so that a comparison of the two still holds.
    pub(super) read: BTreeSet<String>,
}

impl Usage {
    pub fn of(scenario: &Scenario) -> Self {
        let forms = scenario.files.iter().filter_map(|(name, text)| match name.contains(".tfvars") {
            true => Some((Form::Variables, text)),
            false => is_configuration(name, text).then_some((Form::Configuration, text)),
        });
        let all: Vec<_> =
            forms.flat_map(|(form, text)| pieces(text).into_iter().map(move |it| (form, text, it))).collect();
        let mut usage = Self::default();
        usage.keys.extend(all.iter().flat_map(|(.., piece)| &piece.path).map(|key| (*key).to_owned()));
        // A reach only ever grows, so this ends.
        loop {
            let before = (usage.names.clone(), usage.asked.clone());
            for (form, text, piece) in &all {
                usage.follow(piece, text, usage.reach(&piece.path, *form));
            }
            if before.0 == usage.names && before.1 == usage.asked {
                break;
            }
        }
        let literals = all
            .iter()
            .filter(|(form, _, piece)| piece.sort == Sort::Text && usage.reach(&piece.path, *form) >= Reach::Value);
        let words = scenario.steps.iter().flat_map(|step| step.run.split([' ', '\'', '"']));
        let variables = words.filter_map(|word| word.trim_start_matches("-var=").split_once('='));
        let given =
            variables.filter(|(name, _)| usage.reach(&[name], Form::Variables) >= Reach::Value).map(|(_, value)| value);
        usage.read =
            literals.map(|(_, text, piece)| &text[piece.range.clone()]).chain(given).map(String::from).collect();
        usage
    }

    fn follow(&mut self, piece: &Piece, text: &str, reach: Reach) {
        let written = &text[piece.range.clone()];
        // Of a map, such an index picks one entry, which its own value then asks for.
        let is_indexed = ["[\"", "[var.", "[local."].iter().any(|index| text[piece.range.end..].starts_with(index));
        let reach = if is_indexed { reach.min(Reach::Value) } else { reach };
        let raise = |reaches: &mut BTreeMap<String, Reach>, name: String, reach: Reach| {
            let known = reaches.entry(name).or_insert(reach);
            *known = reach.max(*known);
        };
        let parts: Vec<_> = written.split('.').collect();
        let (name, keys) = match (piece.sort, &parts[..]) {
            _ if reach == Reach::None => return,
            (Sort::Reference, _) if is_only_compared(text, piece) => return,
            (Sort::FileName, _) => (Some(file_name(written)), &[][..]),
            // As in `local.zones["prod"]`, and in a variable that picks among a map's entries.
            (Sort::Text, _) if reach >= Reach::Value => (None, &[written][..]),
            (Sort::Reference, [root @ ("var" | "local"), name, keys @ ..]) => (Some(format!("{root}.{name}")), keys),
            (Sort::Reference, ["module", _, name, keys @ ..]) => (Some(format!("output.{name}")), keys),
            (Sort::Reference, ["", name, ..]) => (Some(format!("output.{name}")), &parts[1..]),
            (Sort::Reference, ["each" | "data", _, keys @ ..]) => (None, keys),
            (Sort::Reference, [kind, name, argument, ..]) => (Some(format!("{kind}.{name}.{argument}")), &parts[2..]),
            (Sort::Reference, [_, keys @ ..]) => (None, keys),
            _ => return,
        };
        let is_partial = !keys.is_empty() && (written.starts_with("var.") || written.starts_with("local."));
        if let Some(name) = name {
            raise(&mut self.names, name, if is_partial { Reach::Inside } else { reach });
        }
        if let Some(key) = keys.last() {
            raise(&mut self.asked, (*key).to_owned(), reach);
        }
    }

    /// How much is read of what stands under these blocks and keys.
    pub(super) fn reach(&self, path: &[&str], form: Form) -> Reach {
        let path: Vec<_> = path.iter().copied().filter(|key| !is_among("dynamic content", key)).collect();
        let defined = |name: String, keys| self.under(self.of_name(&name), keys);
        match (form, &path[..]) {
            (Form::Variables, [name, keys @ ..]) | (_, ["variable", name, "default" | "type", keys @ ..]) => {
                defined(format!("var.{name}"), keys)
            }
            // A value that stays is judged by it.
            (_, ["variable", name, "validation", "condition", ..])
                if self.of_name(&format!("var.{name}")) >= Reach::Value =>
            {
                Reach::Value
            }
            (_, ["locals", name, keys @ ..]) => defined(format!("local.{name}"), keys),
            (_, ["output", name, "value", keys @ ..]) => defined(format!("output.{name}"), keys),
            (_, ["terraform", "required_providers", ..] | ["provider", "aws", "region"] | ["module", _, "source"]) => {
                Reach::Value
            }
            // Placeholders make as many of these as the values do, and nothing else of them shows.
            (_, ["resource" | "data", kind, _, "count" | "for_each", ..]) if !is_among(MODELLED, kind) => Reach::None,
            (
                _,
                ["module", _, "count" | "for_each", keys @ ..]
                | ["resource" | "data", _, _, "count" | "for_each", keys @ ..],
            ) => self.under(Reach::Value, keys),
            (_, ["module", _, argument, keys @ ..]) => {
                self.under(group_argument(argument), keys).max(defined(format!("var.{argument}"), keys))
            }
            (_, ["data", "aws_availability_zones", ..]) => Reach::Whole,
            (_, ["data", "aws_subnet" | "aws_subnets", _, "availability_zone" | "filter", ..]) => Reach::Inside,
            (_, ["resource", kind, name, argument, keys @ ..]) => {
                resource_argument(kind, argument, keys).max(defined(format!("{kind}.{name}.{argument}"), keys))
            }
            _ => Reach::None,
        }
    }

    /// How much is read under some keys of a value.
    pub(super) fn under(&self, outer: Reach, keys: &[&str]) -> Reach {
        keys.iter().fold(outer, |outer, key| match outer {
            Reach::None | Reach::Whole => outer,
            _ => group_argument(key).max(self.asked.get(*key).copied().unwrap_or(Reach::Inside)).max(Reach::Inside),
        })
    }

    fn of_name(&self, name: &str) -> Reach {
        self.names.get(name).copied().unwrap_or(Reach::None)
    }

    pub(super) fn of_file(&self, path: &str) -> Reach {
        self.of_name(&file_name(path))
    }

    pub fn reads_file(&self, path: &str) -> bool {
        self.of_file(path) > Reach::None
    }
}

/// As in `count = var.token != "" ? 1 : 0`, and in `length(var.keys)`. A placeholder gives the same answer there.
fn is_only_compared(text: &str, reference: &Piece) -> bool {
    let (before, after) = (text[..reference.range.start].trim_end(), text[reference.range.end..].trim_start());
    ["==", "!="].iter().any(|operator| before.ends_with(operator) || after.starts_with(operator))
        || before.ends_with("length(") && after.starts_with(')')
}

fn file_name(path: &str) -> String {
    format!("file:{}", path.rsplit('/').next().unwrap_or(path))
}

fn value_if(is_read: bool) -> Reach {
    if is_read { Reach::Value } else { Reach::None }
}

fn group_argument(name: &str) -> Reach {
    if is_among(WHOLE_ARGUMENTS, name) {
        Reach::Whole
    } else {
        value_if(is_among(GROUP_ARGUMENTS, name) || places::is_read_tag(name))
    }
}

fn resource_argument(kind: &str, argument: &str, keys: &[&str]) -> Reach {
    let is_read = |place| !matches!(place, Place::Unread);
    match (kind.trim_end_matches("_v1"), argument, keys) {
        ("aws_eks_node_group", "tags", []) => Reach::Inside,
        ("aws_eks_node_group", "tags", [key, ..]) => value_if(places::is_read_tag(key)),
        ("aws_eks_node_group", ..) => group_argument(argument),
        ("aws_subnet" | "aws_vpc", ..) => {
            value_if(is_among("availability_zone availability_zone_id cidr_block", argument))
        }
        ("aws_launch_template", "instance_type", _) => Reach::Value,
        ("helm_release", ..) => value_if(is_among("name namespace chart version timeout", argument)),
        ("kubernetes_storage_class", "metadata", ["annotations", key]) => value_if(is_read(places::annotation(key))),
        ("kubernetes_storage_class", "parameters", [key]) => value_if(is_read(places::class_parameter(key))),
        ("kubernetes_storage_class", "metadata", ["labels", ..])
        | ("kubernetes_storage_class", "allowed_topologies", _) => Reach::Whole,
        ("kubernetes_storage_class", "storage_provisioner" | "volume_binding_mode" | "reclaim_policy", _) => {
            Reach::Value
        }
        // Any resource is known by its name.
        (_, "name", []) | (_, "metadata", ["name" | "generate_name"]) => Reach::Value,
        _ => Reach::None,
    }
}
