//! Private values in Terraform: what reaches credentials or Helm's values, what names an account, and the tags and
//! variables that placement does not depend on.
//!
//! Names are followed from one definition to another without regard to modules, so two modules' variables of one name
//! count as one.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::placeholders::{Placeholders, is_data_key, is_environment_key, is_plain, names_a_credential};
use super::redact::Replacements;
use crate::folder::Files;
use crate::terraform::{Form, Piece, Sort, pieces};

/// The types whose arguments the simulation reads.
const MODELLED: &str = "aws aws_availability_zones aws_eks_node_group aws_subnet aws_subnets aws_vpc helm_release \
    kubernetes_storage_class kubernetes_storage_class_v1";
/// What it reads of a call of the eks or the vpc module.
const MODULE_ARGUMENTS: &str = "ami_release_version ami_type azs capacity_type cidr cluster_name cluster_version count \
    create create_vpc desired_size disk_size eks_managed_node_group_defaults eks_managed_node_groups for_each \
    instance_types intra_subnets kubernetes_version labels max_size min_size name private_subnets public_subnets \
    subnet_ids taints timeouts update_config use_name_prefix";
const HELM_VALUES: &str = "values set set_list set_sensitive set_wo";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|each| each == word)
}

/// Whether a value is private for where it stands.
fn is_private_place(path: &[&str], form: Form) -> bool {
    let keys = match (form, path) {
        (Form::Variables, keys) | (_, ["locals", keys @ ..]) => keys,
        (_, ["resource", "helm_release", _, keys @ ..]) if keys.iter().any(|key| is_among(HELM_VALUES, key)) => {
            return keys.last() != Some(&"name");
        }
        (_, ["resource" | "data", _, _, keys @ ..] | ["module" | "provider", _, keys @ ..]) => keys,
        (_, ["variable", _, "default", keys @ ..]) => keys,
        (_, ["terraform", keys @ ..]) => keys,
        _ => &[],
    };
    // A node group or a label may be called `secrets`.
    let keys = match keys.iter().position(|key| is_among("labels taints annotations parameters", key)) {
        Some(_) => &[],
        None => keys,
    };
    let holds_secrets = |key: &&str| {
        let plain = key.replace('_', "");
        is_data_key(&plain)
            || plain.contains("userdata")
            || is_among(HELM_VALUES, key) && *key != "values"
            || key.contains("helm_values")
    };
    let is_environment = keys
        .split_last()
        .is_some_and(|(last, outer)| *last != "name" && outer.iter().any(|key| is_environment_key(key)));
    let is_yaml = path.first() == Some(&"module") && keys.last() == Some(&"values");
    keys.iter().any(holds_secrets)
        || is_environment && path.first() == Some(&"resource")
        || is_yaml
        || keys.last().is_some_and(|key| names_a_credential(key))
}

/// Whether this is the value of a tag, and not of one that the autoscaler reads.
fn is_unread_tag(path: &[&str]) -> bool {
    matches!(path, [.., outer, key] if outer.ends_with("tags") && *key != "default" && !key.starts_with("k8s.io/"))
}

fn is_read_place(path: &[&str]) -> bool {
    match path {
        [.., "tags", key] => key.starts_with("k8s.io/"),
        _ if path.contains(&"tags") => false,
        [.., key] if key.ends_with("_arn") || key.ends_with("account_ids") => false,
        ["resource" | "data" | "provider", kind, ..] => {
            is_among(MODELLED, kind) || path.contains(&"count") || path.get(3) == Some(&"instance_type")
        }
        ["module", _, argument, ..] => is_among(MODULE_ARGUMENTS, argument),
        _ => false,
    }
}

/// The name by which other expressions reach what stands here.
fn defined(path: &[&str], form: Form) -> Option<String> {
    Some(match (form, path) {
        (Form::Variables, [name, ..]) | (_, ["variable", name, "default", ..] | ["module", _, name, ..]) => {
            format!("var.{name}")
        }
        (_, ["locals", name, ..]) => format!("local.{name}"),
        (_, ["output", name, "value", ..]) => format!("output.{name}"),
        (_, ["resource", kind, name, argument, ..]) => format!("{kind}.{name}.{argument}"),
        _ => return None,
    })
}

fn referred(piece: &Piece, text: &str) -> Option<String> {
    let written = &text[piece.range.clone()];
    Some(match (piece.sort, &written.split('.').collect::<Vec<_>>()[..]) {
        (Sort::FileName, _) => file_name(written),
        (Sort::Reference, [root @ ("var" | "local"), name, ..]) => format!("{root}.{name}"),
        (Sort::Reference, ["module", _, name, ..] | ["", name, ..]) => format!("output.{name}"),
        (Sort::Reference, [kind, name, argument, ..]) => format!("{kind}.{name}.{argument}"),
        _ => return None,
    })
}

fn file_name(path: &str) -> String {
    format!("file:{}", path.rsplit('/').next().unwrap_or(path))
}

/// Under any name, because a step may copy it over a `.tf` file.
pub(super) fn is_configuration(name: &str, text: &str) -> bool {
    name.ends_with(".hcl") || Form::of_name(name).or_else(|| Form::of_text(text)) == Some(Form::Configuration)
}

/// Which names the simulation reads, and which lead to something private.
#[derive(Default)]
pub(super) struct Usage {
    read: BTreeSet<String>,
    private: BTreeSet<String>,
}

impl Usage {
    pub fn of(files: &Files) -> Self {
        let (mut usage, mut sources) = (Self::default(), BTreeMap::<_, Vec<_>>::new());
        for (_, text) in files.iter().filter(|(name, text)| is_configuration(name, text)) {
            for piece in pieces(text) {
                if let ["variable", name, setting, ..] = piece.path[..]
                    && (matches!(setting, "sensitive" | "ephemeral") || names_a_credential(name))
                {
                    usage.private.insert(format!("var.{name}"));
                }
                let Some(name) = referred(&piece, text) else { continue };
                if is_private_place(&piece.path, Form::Configuration) || is_unread_tag(&piece.path) {
                    usage.private.insert(name);
                } else if is_read_place(&piece.path) {
                    usage.read.insert(name);
                } else if let Some(user) = defined(&piece.path, Form::Configuration) {
                    sources.entry(user).or_default().push(name);
                }
            }
        }
        for names in [&mut usage.read, &mut usage.private] {
            let mut open = Vec::from_iter(names.iter().cloned());
            while let Some(name) = open.pop() {
                open.extend(
                    sources.get(&name).into_iter().flatten().filter(|source| names.insert((*source).clone())).cloned(),
                );
            }
        }
        usage
    }

    pub fn reads_variable(&self, name: &str) -> bool {
        self.read.contains(&format!("var.{name}"))
    }

    pub fn reads_file(&self, path: &str) -> bool {
        self.read.contains(&file_name(path))
    }

    pub fn is_private_file(&self, path: &str) -> bool {
        self.private.contains(&file_name(path)) && !self.reads_file(path)
    }

    pub fn redact(&self, placeholders: &mut Placeholders, text: &str, form: Form) -> Replacements {
        let mut replacements = Vec::new();
        for piece in pieces(text) {
            let written = &text[piece.range.clone()];
            for part in self.private_parts(&piece, written, form).into_iter().filter(|part| !part.is_empty()) {
                let mut placeholder = placeholders.of(&written[part.clone()]);
                placeholder.retain(|c| piece.sort != Sort::Number || c.is_ascii_digit());
                replacements.push((piece.range.start + part.start..piece.range.start + part.end, placeholder));
            }
        }
        replacements
    }

    fn private_parts(&self, piece: &Piece, written: &str, form: Form) -> Vec<Range<usize>> {
        let name = defined(&piece.path, form);
        let is_read = name.as_ref().is_some_and(|name| self.read.contains(name));
        let is_secret = is_private_place(&piece.path, form)
            || !is_read
                && (is_unread_tag(&piece.path) || name.as_ref().is_some_and(|name| self.private.contains(name)));
        let is_unread = form == Form::Variables && (name.is_some() && !is_read || piece.path.is_empty());
        let start = match piece.sort {
            Sort::Text if is_secret || is_unread && !is_plain(written) => written.len() - written.trim_start().len(),
            Sort::Number if is_secret && written.len() > 3 => 0,
            // A setting that is commented out, or a remark beside a private value.
            Sort::Comment
                if is_secret
                    || is_unread && written.contains('"')
                    || names_a_credential(written) && written.contains(['=', ':']) =>
            {
                let marks = written.len() - written.trim_start_matches(['#', '/', '*']).len();
                written.find(['=', ':']).map_or(marks, |at| at + 1)
            }
            Sort::Comment => return account_names(written),
            Sort::Text if !is_read && !is_read_place(&piece.path) => return account_names(written),
            _ => return Vec::new(),
        };
        Vec::from_iter(Some(start..written.trim_end().len()))
    }
}

/// Where a text names an AWS account: by its twelve digits, or in an ARN from its account on.
fn account_names(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(skipped) = text[at..].find(|c: char| c.is_ascii_alphanumeric()) {
        at += skipped;
        let until = |ends: fn(char) -> bool| &text[at..text[at..].find(ends).map_or(text.len(), |length| at + length)];
        let mut word = until(|c| !c.is_ascii_alphanumeric());
        let mut private = (word.len() == 12 && word.bytes().all(|byte| byte.is_ascii_digit())).then_some(word);
        if text[at..].starts_with("arn:") {
            word = until(|c| c.is_whitespace() || "\"'\\,".contains(c));
            private = word.splitn(5, ':').nth(4).filter(|resource| !resource.starts_with("aws:"));
        }
        at += word.len();
        found.extend(private.map(|private| at - private.len()..at));
    }
    found
}
