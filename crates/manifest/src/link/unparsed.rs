//! Private values in text that has no outline: broken documents, comments and what was pasted around manifests.
//!
//! Indentation cannot be trusted here. So a private stretch starts at a key such as `data` or `env`, and ends only at a
//! key that is both outdented and known to be part of Kubernetes.

use std::ops::Range;

use super::placeholders::{is_copy_key, is_credential, is_data_key, is_environment_key};
use super::redact::{Redactor, Replacements};
use super::{arguments, command};
use crate::syntax::Node;
use crate::text::{self, Line};
use skewlab_api::sorting::Sort;

/// Keys that follow private ones in real manifests.
const STRUCTURE: &str = "affinity annotations apiVersion args command containers creationTimestamp dnsPolicy envFrom \
    files image imagePullPolicy immutable initContainers items kind labels lifecycle livenessProbe metadata minDomains \
    name namespace nodeSelector ports readinessProbe resourceVersion resources restartPolicy securityContext \
    serviceAccountName spec startupProbe status steps tolerations topologySpreadConstraints type uid volumeClaimTemplates \
    volumeMounts volumes";
/// Keys of an environment variable that only say which it is or where it comes from.
const REFERENCES: &[&str] = &["name", "key", "fieldPath", "apiVersion", "optional", "resource"];

/// Redacts every line of a range.
pub(super) fn all_lines(redactor: &mut Redactor, text: &str, range: Range<usize>) -> Replacements {
    scan(redactor, text, range, None)
}

/// Redacts the comments of a document whose values have been dealt with.
pub(super) fn comments(redactor: &mut Redactor, text: &str, document: Range<usize>, root: &Node) -> Replacements {
    if !text[document.clone()].contains('#') {
        return Vec::new();
    }
    let mut scalars = Vec::new();
    root.visit(&mut |node| {
        scalars.extend(node.scalar().map(|_| node.range.clone()));
        scalars.extend(node.entries().iter().map(|entry| entry.key_range.clone()));
    });
    scalars.order_by_key(|range| range.start);
    scan(redactor, text, document, Some(&scalars))
}

/// A line's code, or its comment, without the marks before it.
#[derive(Clone, Copy)]
struct Piece<'t> {
    text: &'t str,
    start: usize,
    /// The indentation, as it would be if the piece were not a comment.
    indent: usize,
    is_comment: bool,
    is_item: bool,
}

impl<'t> Piece<'t> {
    fn of(line: Line<'t>, range: Range<usize>, is_comment: bool) -> Self {
        let whole = &line.text[range.clone()];
        let unmarked = whole.trim_start_matches(|c: char| c.is_whitespace() || c == '#' || c == '>');
        let text = unmarked.trim_start_matches(|c: char| c.is_whitespace() || c == '-');
        let margin = &line.text[..range.end - unmarked.len()];
        // A comment's mark may or may not have come with a space.
        let indent = margin.chars().filter(|c| c.is_whitespace()).count() & if is_comment { !1 } else { !0 };
        let is_item = unmarked.starts_with("- ");
        Self { text: text.trim_end(), start: line.start + range.end - text.len(), indent, is_comment, is_item }
    }

    /// The key and the value, if the piece is `key: value`, in YAML or JSON.
    fn entry(self) -> Option<(&'t str, &'t str)> {
        let (key, value) = self.text.split_once([':', '：'])?;
        let is_word = |key: &&str| key.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c));
        Some((Some(key.trim_matches(['"', '\'', ' '])).filter(is_word)?, value.trim_start()))
    }

    /// The range of an ending of this piece.
    fn tail(self, ending: &str) -> Range<usize> {
        self.start + self.text.len() - ending.len()..self.start + self.text.len()
    }

    fn is_prose(self) -> bool {
        self.is_comment
            && self.text.contains(' ')
            && !self.text.contains(|c: char| c.is_ascii_digit() || ":=：".contains(c))
    }
}

/// A run of lines under a private key.
#[derive(Clone, Copy)]
struct Stretch {
    indent: usize,
    is_environment: bool,
    is_comment: bool,
}

struct Scanner<'r> {
    redactor: &'r mut Redactor,
    /// Whether the text is a Secret or a ConfigMap, where a stray key is most likely data.
    holds_data: bool,
    /// False where `args` may be the autoscaler's or a scheduler plugin's.
    hides_arguments: bool,
    stretch: Option<Stretch>,
    /// The indentation of a private key whose value goes on over the lines below it.
    open_value: Option<usize>,
    follows_name: bool,
}

/// `scalars` are those of a parsed document. With them given, only comments are replaced.
fn scan(redactor: &mut Redactor, text: &str, range: Range<usize>, scalars: Option<&[Range<usize>]>) -> Replacements {
    let part = &text[range.clone()];
    let hides_arguments = !arguments::mentions_autoscaler(part) && !part.contains("pluginConfig");
    let lines = text::lines(text, range);
    let names_data_kind = |line: Line| {
        let piece = Piece::of(line, 0..line.text.len(), false);
        piece.indent < 2
            && piece.entry().is_some_and(|(key, kind)| key == "kind" && matches!(kind, "Secret" | "ConfigMap"))
    };
    let holds_data = lines.clone().filter(|line| scalars.is_none() || line.is_code()).any(names_data_kind);
    let mut scanner =
        Scanner { redactor, holds_data, hides_arguments, stretch: None, open_value: None, follows_name: false };
    let in_scalar = |offset: usize| {
        let scalars = scalars.unwrap_or_default();
        scalars[..scalars.partition_point(|range| range.start <= offset)].last().is_some_and(|range| range.end > offset)
    };
    let mut replacements = Vec::new();
    for line in lines.filter(|line| !line.content().is_empty()) {
        let mut hashes = line.text.match_indices('#').map(|(offset, _)| offset);
        let hash = match scalars {
            Some(_) => hashes.find(|offset| !in_scalar(line.start + offset)),
            None => hashes.next().filter(|_| !line.is_code()),
        };
        let code = Piece::of(line, 0..hash.unwrap_or(line.text.len()), false);
        let comment =
            hash.map(|hash| Piece::of(line, hash..line.text.len(), true)).filter(|piece| !piece.text.is_empty());
        let private = if code.text.is_empty() { None } else { scanner.private_part(code) };
        if scalars.is_none() {
            replacements.extend(scanner.replace(code, private));
        }
        if let Some(comment) = comment {
            // A remark beside a private value is as likely as not the old value.
            let private = if private.is_some() { Some(comment.text) } else { scanner.private_part(comment) };
            replacements.extend(scanner.replace(comment, private));
        }
    }
    replacements
}

impl Scanner<'_> {
    fn replace(&mut self, piece: Piece, private: Option<&str>) -> Option<(Range<usize>, String)> {
        match private {
            Some(ending) => Some((piece.tail(ending), self.redactor.placeholders.of(ending))),
            None if command::may_be_private(piece.text) => {
                // From the program on, so that quotes around the whole command do not make it one word.
                let line = &piece.text[piece.text.find("kubectl ").unwrap_or(0)..];
                Some((piece.tail(line), command::redact(self.redactor, line).replace('\n', " ")))
            }
            None => None,
        }
    }

    /// The ending of a piece that must go, if any.
    fn private_part<'t>(&mut self, piece: Piece<'t>) -> Option<&'t str> {
        let (key, value) = piece.entry().map_or((None, piece.text), |(key, value)| (Some(key), value));
        let follows_name = std::mem::replace(&mut self.follows_name, key == Some("name"));
        if self.open_value.is_some_and(|indent| piece.indent > indent) && !piece.is_prose() {
            return Some(piece.text);
        }
        let is_structure = key.is_some_and(|key| STRUCTURE.split(' ').any(|known| known == key));
        if !piece.is_comment || self.stretch.is_some_and(|stretch| stretch.is_comment) {
            self.open_value = None;
        }
        self.stretch.take_if(|stretch| {
            let may_be_variable = stretch.is_environment && key == Some("name");
            let is_outside = piece.indent + usize::from(piece.is_item) <= stretch.indent && !may_be_variable;
            is_structure && is_outside && (stretch.is_comment || !piece.is_comment)
                || stretch.is_comment && !piece.is_comment && key.is_some()
        });
        let is_private = match self.stretch {
            _ if value.chars().all(|c| "[]{},".contains(c)) => false,
            Some(stretch) if piece.is_comment && !stretch.is_comment => {
                let is_inside = piece.indent + usize::from(piece.is_item) > stretch.indent || !stretch.is_environment;
                let is_reference = stretch.is_environment && key.is_some_and(|key| REFERENCES.contains(&key));
                key == Some("value") || is_inside && !piece.is_prose() && !is_reference && key != Some("minDomains")
            }
            Some(stretch) => {
                !(stretch.is_environment
                    && key.is_some_and(|key| REFERENCES.contains(&key))
                    && !value.contains(['=', ':']))
            }
            None if key == Some("value") => follows_name || piece.is_item,
            None => {
                let without_colon = || piece.text.split_once(' ').filter(|_| !piece.is_comment);
                key.zip(Some(value)).or_else(without_colon).is_some_and(|(key, value)| is_credential(key, value))
            }
        };
        let is_stray = self.holds_data && self.stretch.is_none() && !is_structure && !value.is_empty();
        let is_stray = is_stray && key.is_some_and(|key| !key.contains('/') && key != "Source");
        if is_private || is_stray && piece.indent == 0 {
            self.open_value = Some(piece.indent + 2 * usize::from(piece.is_item)).filter(|_| key.is_some());
            return Some(value);
        }
        let (opener, rest) = private_key_in(piece.text, self.hides_arguments)?;
        self.stretch = Some(Stretch {
            indent: piece.indent + 2 * usize::from(piece.is_item),
            is_environment: is_environment_key(opener),
            is_comment: piece.is_comment,
        });
        Some(rest).filter(|rest| !rest.chars().all(|c| "[]{}|>-, ".contains(c)))
    }
}

/// The first key in a line that opens something private, and the rest of the line. A label such as `env: prod` is none.
fn private_key_in(line: &str, hides_arguments: bool) -> Option<(&str, &str)> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || "-_./".contains(c);
    let is_opener = |key| is_data_key(key) || is_environment_key(key) || hides_arguments && arguments::is_key(key);
    // Its colon may be missing, or doubled.
    let (first, rest) = line.split_at(line.find(|c| !is_word(c)).unwrap_or(line.len()));
    let rest = rest.trim_start_matches([':', ' ']);
    if (is_opener(first) || is_copy_key(first)) && (rest.is_empty() || rest.starts_with(['[', '{', '|'])) {
        return Some((first, rest));
    }
    let first_name = line.find("name");
    line.match_indices([':', '：']).find_map(|(colon, mark)| {
        let before = line[..colon].trim_end_matches(['"', '\'', '\\', ' ', '”']);
        let key = &before[before.trim_end_matches(is_word).len()..];
        let rest = line[colon + mark.len()..].trim_start();
        let is_key = before[..before.len() - key.len()].trim_end().chars().last().is_none_or(|c| !c.is_alphabetic());
        let has_entry = || rest.find([':', '#']).is_some_and(|at| rest[at..].starts_with(':'));
        let opens = (is_opener(key) || key == "files")
            && (rest.is_empty() || rest.starts_with(['[', '{', '&', '#', '-', '|']) || has_entry());
        let is_pair = key == "value" && first_name.is_some_and(|name| name < colon);
        (is_key && (opens || is_pair || is_copy_key(key))).then_some((key, rest))
    })
}
