//! The formats of names, label keys and label values.

use super::{At, hints};

/// A format that a string must have.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    DnsLabel,
    /// A DNS label that starts with a letter.
    Dns1035Label,
    DnsSubdomain,
    /// A label's key: a name, perhaps after a subdomain and a slash.
    QualifiedName,
    LabelValue,
    /// Anything that can stand in a URL's path.
    PathSegment,
}

const SUBDOMAIN: &str = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', \
    and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')";
const LABEL: &str = "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must \
    start and end with an alphanumeric character (e.g. 'my-name',  or '123-abc', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?')";
const LABEL_1035: &str = "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an \
    alphabetic character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used for \
    validation is '[a-z]([-a-z0-9]*[a-z0-9])?')";
const NAME_PART: &str = "must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an \
    alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is \
    '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]')";
const LABEL_VALUE: &str = "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or \
    '.', and must start and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or '12345', regex \
    used for validation is '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')";

/// Whether `text` begins and ends with a letter or a digit, with only those and `inner` between.
fn is_word(bytes: &[u8], is_letter: impl Fn(&u8) -> bool, is_inner: impl Fn(&u8) -> bool) -> bool {
    let is_end = |byte: &u8| is_letter(byte) || byte.is_ascii_digit();
    bytes.first().is_some_and(is_end)
        && bytes.last().is_some_and(is_end)
        && bytes.iter().all(|byte| is_end(byte) || is_inner(byte))
}

fn is_label(text: &[u8]) -> bool {
    is_word(text, u8::is_ascii_lowercase, |byte| *byte == b'-')
}

fn is_name(text: &str) -> bool {
    is_word(text.as_bytes(), u8::is_ascii_alphabetic, |byte| matches!(byte, b'-' | b'_' | b'.'))
}

impl Format {
    /// What is wrong with `text`, in the server's words.
    pub fn faults(self, text: &str) -> Vec<String> {
        let limit = if self == Self::DnsSubdomain { 253 } else { 63 };
        let is_subdomain = || text.as_bytes().split(|byte| *byte == b'.').all(is_label);
        let form = match self {
            Self::QualifiedName => return qualified_name_faults(text),
            Self::PathSegment => return path_segment_faults(text),
            Self::DnsLabel if is_label(text.as_bytes()) => None,
            Self::DnsLabel if is_subdomain() => Some("must not contain dots"),
            Self::DnsLabel => Some(LABEL),
            Self::Dns1035Label if is_label(text.as_bytes()) && !text.starts_with(|c: char| c.is_ascii_digit()) => None,
            Self::Dns1035Label => Some(LABEL_1035),
            Self::DnsSubdomain => (!is_subdomain()).then_some(SUBDOMAIN),
            Self::LabelValue => (!text.is_empty() && !is_name(text)).then_some(LABEL_VALUE),
        };
        if form.is_none() && text.len() <= limit {
            return Vec::new();
        }
        let length = (text.len() > limit).then(|| format!("must be no more than {limit} characters"));
        length.into_iter().chain(form.map(String::from)).collect()
    }

    fn hint(self, text: &str) -> String {
        let is_lower_case = matches!(self, Self::DnsLabel | Self::Dns1035Label | Self::DnsSubdomain);
        let mended = if is_lower_case { text.to_ascii_lowercase() } else { text.into() };
        let mended = mended.trim().replace(if is_lower_case { &['_', ' '][..] } else { &[' '] }, "-");
        match hints::about_text(text) {
            Some(hint) => hint,
            None if !text.is_ascii() => {
                "Only ASCII is allowed here. Other text can go in an annotation's value.".into()
            }
            None if text.is_empty() => "It may not be left empty.".into(),
            None if self.faults(&mended).is_empty() => format!("`{mended}` would do."),
            None if text.contains(['=', ':']) && !is_lower_case => "Write a label's key and its value apart.".into(),
            None if text.contains(',') && !is_lower_case => "Write one value, or a list where one is allowed.".into(),
            None if text.len() > 63 => "Shorten it, and keep to the characters that the message lists.".into(),
            None => "Keep to the characters that the message lists, and end with a letter or a digit.".into(),
        }
    }
}

fn qualified_name_faults(text: &str) -> Vec<String> {
    let mut faults = Vec::new();
    let name = match text.split_once('/') {
        None => text,
        Some((_, name)) if name.contains('/') => {
            let prefix = "with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')";
            return vec![format!("a qualified name {NAME_PART} {prefix}")];
        }
        Some(("", name)) => {
            faults.push("prefix part must be non-empty".into());
            name
        }
        Some((prefix, name)) => {
            faults.extend(Format::DnsSubdomain.faults(prefix).iter().map(|fault| format!("prefix part {fault}")));
            name
        }
    };
    if name.is_empty() {
        faults.push("name part must be non-empty".into());
    } else if name.len() > 63 {
        faults.push("name part must be no more than 63 characters".into());
    }
    if !is_name(name) {
        faults.push(format!("name part {NAME_PART}"));
    }
    faults
}

fn path_segment_faults(text: &str) -> Vec<String> {
    if matches!(text, "." | "..") {
        return vec![format!("may not be '{text}'")];
    }
    ['/', '%'].iter().filter(|&&c| text.contains(c)).map(|c| format!("may not contain '{c}'")).collect()
}

impl At<'_> {
    /// Reports the string here unless it has the format.
    pub fn must_be(self, format: Format) {
        self.text_must_be(self.text(), format);
    }

    /// As [`Self::must_be`], but says of a missing value that it is required.
    pub fn is_required_as(self, format: Format) {
        if self.text().is_empty() {
            self.required("");
        } else {
            self.must_be(format);
        }
    }

    /// Reports a string that belongs to this place, such as its key, unless it has the format.
    pub fn text_must_be(self, text: &str, format: Format) {
        for fault in format.faults(text) {
            self.invalid_as(text, fault).hint(format.hint(text));
        }
    }
}
