//! Terraform's text, with a placeholder for each literal that reaches nothing that Skewlab reads.

mod usage;

use serde_json::Value;

use self::usage::Reach;
pub(super) use self::usage::Usage;
use super::placeholders::{is_among, is_name};
use super::redactor::Redactor;
use crate::terraform::{Form, Piece, Sort, pieces};
use crate::{parse_value, text};

/// Under any name, because a step may copy it over a `.tf` file.
pub(super) fn is_configuration(name: &str, text: &str) -> bool {
    name.ends_with(".hcl") || Form::of_name(name).or_else(|| Form::of_text(text)) == Some(Form::Configuration)
}

impl Redactor {
    pub(super) fn terraform(&mut self, hcl: &str, form: Form) -> String {
        let mut replacements = Vec::new();
        for piece in pieces(hcl) {
            let written = &hcl[piece.range.clone()];
            if piece.sort == Sort::Comment {
                if !self.keeps_comment(written) {
                    replacements.push((text::with_its_space(hcl, piece.range, &(0..hcl.len())), String::new()));
                }
            } else if !self.keeps(hcl, &piece, form) {
                let start = piece.range.end - written.trim_start().len();
                let mut placeholder = self.placeholders.of(written.trim());
                placeholder.retain(|c| piece.sort != Sort::Number || c.is_ascii_digit());
                replacements.push((start..start + written.trim().len(), placeholder));
            }
        }
        text::splice(hcl, replacements)
    }

    fn keeps(&self, hcl: &str, piece: &Piece, form: Form) -> bool {
        let written = &hcl[piece.range.clone()];
        match piece.sort {
            Sort::Comment => false,
            Sort::Key | Sort::FileName => is_name(written),
            // A word that stands once, and calls nothing, refers to nothing: it is a string that lacks its quotes.
            Sort::Reference => {
                written.contains('.')
                    && is_among(
                        "var local module data each count path self terraform",
                        written.split('.').next().unwrap_or_default(),
                    )
                    || written.starts_with(['.', '-'])
                    || is_among(KEYWORDS, written)
                    || hcl[piece.range.end..].trim_start().starts_with('(')
                    || piece.path.iter().any(|key| is_among("lifecycle depends_on provider providers moved", key))
                    || written
                        .split('.')
                        .next()
                        .is_some_and(|root| self.usage.keys.contains(root) || hcl.matches(root).nth(1).is_some())
            }
            Sort::Text | Sort::Number => {
                let is_index = hcl[..piece.range.start].ends_with("[\"") && self.usage.keys.contains(written);
                is_index || self.stays(written, self.usage.reach(&piece.path, form))
            }
        }
    }

    /// `NAME=VALUE`, after `-var`.
    pub(super) fn terraform_variable(&mut self, word: &str) -> String {
        match word.split_once('=') {
            Some((name, value)) if is_name(name) && value.starts_with(['[', '{']) => {
                self.terraform(word, Form::Variables)
            }
            Some((name, value)) if is_name(name) => {
                let stays = self.stays(value, self.usage.reach(&[name], Form::Variables));
                format!("{name}={}", self.placeholders.unless(stays, value))
            }
            _ => self.placeholders.of(word),
        }
    }

    /// A file that an expression reads, and may decode.
    pub(super) fn terraform_data(&mut self, name: &str, content: &str) -> String {
        let reach = self.usage.of_file(name);
        match parse_value(content) {
            // JSON is also YAML.
            Ok(data @ (Value::Object(_) | Value::Array(_))) => format!("{:#}\n", self.data(&data, reach)),
            _ => self.placeholders.unless(self.stays(content, reach), content),
        }
    }

    fn stays(&self, literal: &str, reach: Reach) -> bool {
        // These say nothing, and may have to convert to a number or a bool.
        let is_plain = is_among("true false", literal) || literal.len() <= 3 && literal.parse::<f32>().is_ok();
        let is_read = reach >= Reach::Value || self.usage.read.contains(literal);
        is_plain
            || !literal.contains(char::is_alphanumeric)
            || is_read && !may_hold_password(literal)
            || reach == Reach::Inside && is_of_aws(literal)
    }

    fn data(&mut self, data: &Value, reach: Reach) -> Value {
        match data {
            Value::Array(items) => items.iter().map(|item| self.data(item, reach)).collect(),
            Value::Object(fields) => {
                let field = |(key, value): (&String, _)| {
                    (self.placeholders.unless_name(key), self.data(value, self.usage.under(reach, &[key])))
                };
                fields.iter().map(field).collect()
            }
            Value::String(text) => self.placeholders.unless(self.stays(text, reach), text).into(),
            Value::Number(number) if !self.stays(&number.to_string(), reach) => 0.into(),
            _ => data.clone(),
        }
    }
}

const KEYWORDS: &str = "true false null for in if else endif endfor string number bool any list map set _";

/// A module's or a chart's address with a user in it, or with a query other than its version.
fn may_hold_password(literal: &str) -> bool {
    let has_query = literal.split_once('?').is_some_and(|(_, query)| !query.strip_prefix("ref=").is_some_and(is_name));
    literal.contains("://") && (literal.contains('@') || has_query)
}

/// A zone, a region, an instance type, an address range, or the name of a filter by zone. A map of these is often read
/// with no key named, as in `for_each`.
fn is_of_aws(literal: &str) -> bool {
    let is_short =
        |part: &str, most| (1..=most).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_place = matches!(literal.split('-').collect::<Vec<_>>()[..], [area, side, number]
        if is_short(area, 2) && is_short(side, 9) && is_short(number, 2) && number.starts_with(char::is_numeric));
    let is_size = |size: &str| {
        is_short(size, 8)
            && ["nano", "micro", "small", "medium", "large", "metal"].iter().any(|end| size.ends_with(end))
    };
    let is_type = literal.split_once('.').is_some_and(|(family, size)| is_short(family, 6) && is_size(size));
    let is_range = literal
        .split_once('/')
        .is_some_and(|(address, bits)| address.parse::<std::net::Ipv4Addr>().is_ok() && bits.parse::<u8>().is_ok());
    is_place || is_type || is_range || literal == "availability-zone"
}
