//! What a link to the rendered objects would show of them, and so what their files may give away.

use std::collections::BTreeSet;

use serde_json::Value;
use skewlab_api::json::Json;
use skewlab_api::schema::{self, catalogue::BUILT_IN};
use skewlab_api::sleep::Sleep;

use super::pieces::Use;
use crate::folder::{self, Files};
use crate::link::placeholders::{is_among, is_name};
use crate::link::places::Place;
use crate::link::redactor::Redactor;

/// The fields of Chart.yaml, Kustomize, Flux and Argo CD that hold names and paths.
const NAMING: &str = "alias apiVersion base bases chart chartHome child components condition configurations crds digest envs \
    fieldPath fieldPaths files from generators group image kind labelSelector name nameSuffix namePrefix namespace \
    newName newTag parent patchesStrategicMerge path releaseName resources targetNamespace targetPath transformers type \
    valueFiles values valuesFile valuesFiles valuesKey additionalValuesFiles behavior tags import-values";
/// Their other fields.
const TOOLS_KEYS: &str = "annotationSelector appVersion automated chartRef commonAnnotations commonLabels commonMetadata \
    configMapGenerator count create delimiter dependencies dependsOn destination directory disableNameSuffixHash elements \
    exclude exports fieldSpecs generatorOptions global helm helmCharts helmGlobals images include includeCRDs includeSelectors \
    includeTemplates index install interval kubeVersion kustomize list literals op optional options pairs parameters patch \
    patches patchesJson6902 postBuild postRenderers project prune recurse ref reject replacements repo repoURL repository \
    secretGenerator select server source sourceRef sources substitute substituteFrom suspend syncPolicy target \
    targetRevision targets url valuesFrom valuesInline valuesObject version $patch";
const TOOLS_WORDS: &str = "Kustomization Component HelmRelease HelmRepository GitRepository OCIRepository Application ApplicationSet builtin v2";
/// Their first argument names a template, a type or a version.
const NAMING_FUNCTIONS: &str = "define include template block typeIs typeIsLike kindIs semverCompare Has";
const READING_FUNCTIONS: &str = "hasKey get index unset pluck dig pick omit";
/// The words of a command that sleeps. A link shows only how long it takes.
const SLEEPING: &str = "usr bin sh bash ash c ec exec sleep infinity";
/// A longer number may be a PIN or an account.
const MOST_DIGITS: usize = 3;
/// Kustomize ends a generated name with a dash and this many characters, which follow from its data.
const HASH: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Stays,
    /// It stays if the objects would be others without it. It is a name, or its words are public anyway.
    IfNeeded,
    Goes,
}

#[derive(Default)]
pub(super) struct Public<'p> {
    /// As they are rendered, each with what a link keeps of it.
    objects: Vec<(&'p Value, Value)>,
    words: BTreeSet<String>,
    /// The values, a line each and in lower case, as a template may change that.
    text: String,
    /// Those of the objects, and those that code names.
    pub keys: BTreeSet<String>,
    /// A value under its key.
    shown: BTreeSet<(String, String)>,
    hidden: BTreeSet<(String, String)>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Gives no more away than the length of a list does.
fn is_trifle(text: &str) -> bool {
    let is_mark = text.len() <= 2 && (text.starts_with('\\') || !text.contains(char::is_alphanumeric));
    let is_small = text.len() <= MOST_DIGITS && text.parse::<f64>().is_ok_and(f64::is_finite);
    is_mark || is_small || is_among("true false null yes no on off True False <nil>", text)
}

impl<'p> Public<'p> {
    pub fn of(objects: impl Iterator<Item = &'p Value>) -> Self {
        let (mut public, mut redactor) = (Self::default(), Redactor::default());
        for object in objects {
            let kept = redactor.value(object, Place::Object);
            public.note("", object, &kept);
            public.objects.push((object, kept));
        }
        public
    }

    fn note(&mut self, key: &str, value: &Value, kept: &Value) {
        match value {
            Value::Array(items) => items.iter().enumerate().for_each(|(at, item)| self.note(key, item, &kept[at])),
            Value::Object(fields) => {
                if let Some(Sleep { time, .. }) = sleep_of(kept) {
                    self.words.extend(words(SLEEPING).map(String::from));
                    self.words.extend([time.as_secs().to_string(), format!("{}s", time.as_secs())]);
                }
                for (key, inner) in fields {
                    if kept.get(key).is_some() {
                        self.words.extend(words(key).map(String::from));
                        self.keys.insert(key.clone());
                    }
                    self.note(key, inner, &kept[key]);
                }
            }
            _ if value == kept => {
                self.words.extend(words(&value.text()).map(String::from));
                if self.shown.insert((key.into(), value.text())) {
                    self.text.extend([&value.text().to_lowercase(), "\n"]);
                }
            }
            _ => _ = self.hidden.insert((key.into(), value.text())),
        }
    }

    fn is_key(&self, word: &str) -> bool {
        self.keys.contains(word) || schema::is_field_name(word) || is_among(NAMING, word) || is_among(TOOLS_KEYS, word)
    }

    /// Whether the link shows this text anyway, or each of its words.
    fn has(&self, text: &str) -> bool {
        let has_each_word = words(text).next().is_some() && words(text).all(|word| self.words.contains(word));
        has_each_word || self.is_key(text) || self.text.contains(&text.to_lowercase())
    }

    /// For a piece of the file at `path`.
    pub fn verdict(&self, text: &str, used_as: &Use, path: &str, files: &Files) -> Verdict {
        let names_a_file = || {
            let near = folder::join(&folder::join(path, ".."), text);
            let is_there = |place: &str| files.keys().any(|name| format!("{name}/").starts_with(&format!("{place}/")));
            is_there(&near) || is_there(&folder::join("", text)) || words(text).next().is_none() && is_name(text)
        };
        let (stays, is_a_name) = match used_as {
            Use::Key => (self.is_key(text), false),
            Use::Value(key) => {
                // A file's mode is written in octal, and rendered in decimal.
                let octal = text
                    .strip_prefix('0')
                    .and_then(|digits| u32::from_str_radix(digits.trim_start_matches('o'), 8).ok());
                let rendered = octal
                    .filter(|_| is_among("mode defaultMode", key))
                    .map_or_else(|| text.to_owned(), |mode| mode.to_string());
                let (pair, is_naming) = ((key.clone(), rendered), is_among(NAMING, key));
                let is_pointer = is_naming && text.starts_with("/spec/") && is_name(&text.replace('~', ""));
                let stays = self.shown.contains(&pair) && !self.hidden.contains(&pair)
                    || is_own_word(key, text, path)
                    || is_naming && names_a_file();
                (
                    stays,
                    is_pointer || is_naming && is_name(&text.replace(['[', ']', '='], "")) && !is_setting(key, text),
                )
            }
            Use::Argument(function, position) => {
                let is_key_there = function == "dict" && position % 2 == 1
                    || function == "set" && *position == 2
                    || is_among(READING_FUNCTIONS, function);
                let stays = is_among(NAMING_FUNCTIONS, function) && *position == 1
                    || is_key_there && self.is_key(text)
                    || text.contains('.') && text.split('.').all(|part| self.keys.contains(part))
                    || text.starts_with('/') && files.keys().any(|name| name.ends_with(text));
                (stays, function.contains("egex") && *position == 1)
            }
            Use::Number | Use::Comment | Use::Remark => (false, false),
        };
        if stays || is_trifle(text) {
            Verdict::Stays
        } else if is_a_name || self.has(text) {
            Verdict::IfNeeded
        } else {
            Verdict::Goes
        }
    }

    /// What these objects have wherever a link would keep something else of the original's. Empty if they are alike.
    pub fn differences(&self, others: &[&Value]) -> Vec<String> {
        let mut found = Vec::new();
        if others.len() != self.objects.len() {
            return vec![String::new()];
        }
        self.objects.iter().zip(others).for_each(|((own, kept), other)| compare(own, kept, other, &mut found));
        found
    }
}

/// As a generator's `KEY=VALUE`, and unlike a path with a selector in brackets.
fn is_setting(key: &str, text: &str) -> bool {
    text.contains('=') && !is_among("fieldPath fieldPaths labelSelector files", key)
}

/// Whether Kubernetes or one of the tools has this word for this key.
fn is_own_word(key: &str, text: &str, path: &str) -> bool {
    let is_tools_version = || {
        let group = text.split('/').next().unwrap_or_default();
        is_name(text) && [".config.k8s.io", ".toolkit.fluxcd.io", "argoproj.io"].iter().any(|it| group.ends_with(it))
    };
    match key {
        "kind" | "apiVersion" => {
            BUILT_IN.iter().any(|each| each.kind == text || each.api_version == text)
                || is_among(TOOLS_WORDS, text)
                || is_tools_version()
                || is_name(text) && (text.ends_with("Transformer") || text.ends_with("Generator"))
        }
        "op" => is_among("add remove replace move copy test", text),
        "$patch" | "behavior" => is_among("create delete merge replace", text),
        "type" if path.ends_with("Chart.yaml") => is_among("application library", text),
        "version" | "appVersion" | "kubeVersion" => path.ends_with("Chart.yaml"),
        _ => false,
    }
}

fn sleep_of(action: &Value) -> Option<Sleep> {
    Sleep::of_fields(|field| action.get(field))
}

fn compare(own: &Value, kept: &Value, other: &Value, found: &mut Vec<String>) {
    match (own, kept) {
        (Value::Object(fields), Value::Object(_)) => {
            if sleep_of(kept).is_some() && sleep_of(kept) != sleep_of(other) {
                found.push(String::new());
            }
            fields.iter().for_each(|(key, inner)| compare(inner, &kept[key], &other[key], found));
            // A key in whose place there is now a placeholder.
            let added = other.entries().filter(|(key, _)| !fields.contains_key(*key)).map(|(key, _)| key.clone());
            if fields.keys().any(|key| kept[key] == own[key] && other.get(key).is_none()) {
                found.extend(added);
            }
        }
        (Value::Array(items), Value::Array(kept)) if kept.len() == items.len() => {
            let is_read = items.iter().zip(kept).any(|(item, kept)| item == kept || kept.is_object());
            if is_read && other.items().len() != items.len() {
                found.push(other.to_string());
            } else {
                items.iter().enumerate().for_each(|(at, item)| compare(item, &kept[at], &other[at], found));
            }
        }
        _ if own == kept && own != other && !is_same_but_for_hash(own, other) => found.push(other.text()),
        _ => {}
    }
}

fn is_same_but_for_hash(own: &Value, other: &Value) -> bool {
    let stem = |value: &Value| {
        let (stem, hash) = value.as_str()?.rsplit_once('-')?;
        (hash.len() == HASH && hash.chars().all(|c| "2456789bcdfghkmt".contains(c))).then(|| stem.to_owned())
    };
    stem(own).is_some() && stem(own) == stem(other)
}
