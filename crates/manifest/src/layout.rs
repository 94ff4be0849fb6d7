//! Cuts a text into its documents, and tells them from what was pasted along with them.
//!
//! kubectl splits at `---` lines before it parses anything, and so does this. A fence, a prompt or a heredoc's line is
//! a boundary of the same sort, but only if it is indented no further than the document around it: one that is further
//! in belongs to a string.

use std::ops::Range;

use crate::terraform::Form;
use crate::text::{self, Line, is_yaml};
use skewlab_api::sorting::Sort;

/// Something pasted along with the manifests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wrapper {
    Fence,
    Heredoc,
    Command,
    Output,
    Prose,
}

impl Wrapper {
    pub fn description(self) -> &'static str {
        match self {
            Self::Fence => "a Markdown fence",
            Self::Heredoc => "a shell heredoc",
            Self::Command => "a shell command",
            Self::Output => "a command's messages",
            Self::Prose => "other text",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// The documents that hold more than comments, each with the comments around it.
    pub documents: Vec<Range<usize>>,
    /// The stretches of bare HCL.
    pub terraform: Vec<Range<usize>>,
    /// What was passed over.
    pub wrappers: Vec<(Wrapper, Range<usize>)>,
}

/// The lines between two boundaries.
#[derive(Default)]
struct Section {
    range: Range<usize>,
    /// Whether the first line of code could begin a document. `None` until there is one.
    begins_as_yaml: Option<bool>,
    names_a_kind: bool,
    is_terraform: bool,
    /// The word that ends the HCL heredoc that is open.
    heredoc: Option<String>,
    /// The indentation of the first line that has a key.
    indent: Option<usize>,
}

impl Section {
    fn starting_at(start: usize) -> Self {
        Self { range: start..start, ..Self::default() }
    }

    /// Adds the line if the section is HCL, in which only a `---` or a fence outside a heredoc is a boundary.
    fn takes_as_terraform(&mut self, text: &str, line: Line) -> bool {
        let is_first = self.begins_as_yaml.is_none() && !self.is_terraform && line.is_code();
        self.is_terraform |= is_first && Form::of_text(&text[line.start..]).is_some();
        let is_boundary = self.heredoc.is_none() && (line.text.starts_with("---") || line.text.starts_with("```"));
        if self.is_terraform && !is_boundary {
            self.range.end = line.next;
            let code = Some(line.content()).filter(|content| line.is_code() && !content.starts_with("//"));
            let opened = || {
                Some(code?.rsplit_once("<<")?.1.trim_start_matches('-').to_owned())
                    .filter(|word| !word.contains([' ', '"']))
            };
            self.heredoc = self.heredoc.take().map_or_else(opened, |end| Some(end).filter(|end| end != line.content()));
        }
        self.is_terraform && !is_boundary
    }

    fn add(&mut self, line: Line) {
        self.range.end = line.next;
        let content = line.content();
        if self.names_a_kind || !line.is_code() || content.starts_with("%YAML") {
            return;
        }
        let is_yaml = is_yaml(content);
        self.begins_as_yaml.get_or_insert(is_yaml);
        self.indent = self.indent.or(is_yaml.then(|| line.indent()));
        self.names_a_kind = content.starts_with("kind:") || content.starts_with("apiVersion");
    }
}

impl Layout {
    pub fn of(text: &str) -> Self {
        Self::knowing(text, &mut |_| false)
    }

    /// `is_one_document` may vouch for the text between two boundaries, which is then not searched for several.
    pub fn knowing(text: &str, is_one_document: &mut dyn FnMut(Range<usize>) -> bool) -> Self {
        let (mut layout, mut sections) = (Self::default(), Vec::new());
        let mut section = Section::starting_at(0);
        let mut shell = Shell::default();
        let (separator, mut next) = (text::line_separator(text), 0);
        while let Some(mut line) = text::line_at(text, next, separator) {
            next = line.next;
            // Files joined by `cat` keep a byte-order mark each.
            if let Some(rest) = line.text.strip_prefix('\u{feff}') {
                line = Line { start: line.start + 3, text: rest, ..line };
                if section.begins_as_yaml.is_none() {
                    section = Section::starting_at(line.start);
                }
            }
            if section.takes_as_terraform(text, line) {
                continue;
            }
            if section.indent.is_some_and(|indent| line.indent() > indent) || !line.is_code() {
                section.add(line);
            } else if let Some(rest) = after_separator(line) {
                shell.in_helm_notes = false;
                sections.push(std::mem::replace(&mut section, Section::starting_at(rest.start)));
                section.add(rest);
            } else if let Some(wrapper) = shell.recognize(line.content()) {
                layout.wrappers.push((wrapper, line.content_range()));
                sections.push(std::mem::replace(&mut section, Section::starting_at(line.next)));
            } else {
                section.add(line);
            }
            // Nearly all the lines of a dump are indented, and so can change nothing here.
            if section.begins_as_yaml == Some(true) && section.indent == Some(0) && separator == '\n' {
                next = text::next_unindented_line(text, next);
                section.range.end = next;
            }
        }
        sections.push(section);

        let is_wrapped = !layout.wrappers.is_empty();
        for section in sections {
            match section.begins_as_yaml {
                _ if section.is_terraform => layout.terraform.push(section.range),
                None => {}
                Some(false) if is_wrapped && !section.names_a_kind => {
                    let code = text::lines(text, section.range).filter(Line::is_code);
                    layout.wrappers.extend(code.map(|line| (Wrapper::Prose, line.content_range())));
                }
                Some(_) if is_one_document(section.range.clone()) => layout.documents.push(section.range),
                Some(_) => split_json_stream(text, section.range, &mut layout.documents),
            }
        }
        layout.wrappers.order_by_key(|(_, range)| range.start);
        layout
    }
}

/// If the line is `---` or `...`, what is left of it: nothing, unless a document begins on that same line.
fn after_separator(line: Line) -> Option<Line> {
    let rest = line.content().strip_prefix(if line.text.starts_with("...") { "..." } else { "---" })?;
    let start = line.content_range().end - rest.len();
    let rest = Line { start, text: rest, ..line };
    match rest.is_code() {
        true => rest.text.starts_with([' ', '\t']).then_some(rest),
        false => Some(Line { start: line.next, text: "", ..line }),
    }
}

/// JSON objects may follow one another with nothing between them.
fn split_json_stream(text: &str, mut range: Range<usize>, documents: &mut Vec<Range<usize>>) {
    let text = &text[..range.end];
    let mut start = text::next_token(text, range.start);
    while let Some(end) = json_object_end(text, start) {
        start = text::next_token(text, end);
        if !text[start..].starts_with('{') {
            break;
        }
        documents.push(range.start..start);
        range.start = start;
    }
    documents.push(range);
}

fn json_object_end(text: &str, start: usize) -> Option<usize> {
    if !text[start..].strip_prefix('{')?.trim_start().starts_with('"') {
        return None;
    }
    let (mut depth, mut in_string) = (0_usize, false);
    let mut bytes = text.bytes().enumerate().skip(start);
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => _ = bytes.next(),
            b'{' if !in_string => depth += 1,
            b'}' if !in_string && depth == 1 => return Some(offset + 1),
            b'}' if !in_string => depth -= 1,
            _ => {}
        }
    }
    None
}

/// What a terminal or a README puts around manifests.
#[derive(Default)]
struct Shell {
    /// The word that ends the heredoc which is open.
    terminator: Option<String>,
    in_helm_notes: bool,
}

const PROGRAMS: &[&str] = &["kubectl", "k", "oc", "helm", "kustomize", "eksctl", "cat", "sudo", "export"];
const HELM_SECTIONS: &[&str] = &["NOTES:", "USER-SUPPLIED VALUES:", "COMPUTED VALUES:"];
const MESSAGES: &[&str] = &[
    "Pulled: ",
    "Digest: ",
    "NAME: ",
    "LAST DEPLOYED: ",
    "NAMESPACE: ",
    "STATUS: ",
    "REVISION: ",
    "DESCRIPTION: ",
    "TEST SUITE: ",
    "CHART: ",
    "VERSION: ",
    "APP_VERSION: ",
    "HOOKS:",
    "MANIFEST:",
    "Release \"",
    "WARNING: ",
    "Warning: ",
    "install.go:",
    "coalesce.go:",
    "walk.go:",
];

impl Shell {
    fn recognize(&mut self, line: &str) -> Option<Wrapper> {
        if line.starts_with("```") || line.starts_with("~~~") {
            self.in_helm_notes = false;
            return Some(Wrapper::Fence);
        }
        self.in_helm_notes |= HELM_SECTIONS.contains(&line);
        if self.in_helm_notes || MESSAGES.iter().any(|start| line.starts_with(start)) || is_kubectl_result(line) {
            return Some(Wrapper::Output);
        }
        if is_yaml(line) || line.starts_with("- ") {
            return None;
        }
        if let Some(word) = heredoc_word(line) {
            self.terminator = Some(word.into());
            return Some(Wrapper::Heredoc);
        }
        let is_powershell_string = matches!(line, "@\"" | "@'") || line.starts_with("\"@") || line.starts_with("'@");
        if self.terminator.take_if(|word| word == line).is_some() || line == "EOF" || is_powershell_string {
            return Some(Wrapper::Heredoc);
        }
        let first = line.split_whitespace().next().unwrap_or_default();
        let is_prompt = matches!(first, "$" | "%" | "❯" | "➜" | "PS")
            || first.contains('@') && line.split_whitespace().take(3).any(|word| word.ends_with(['$', '#', '%']));
        (is_prompt || PROGRAMS.contains(&first)).then_some(Wrapper::Command)
    }
}

/// The `EOF` of `<<EOF`, `<<-EOF` or `<< 'EOF'`.
fn heredoc_word(line: &str) -> Option<&str> {
    let (_, rest) = line.split_once("<<")?;
    let rest = rest.trim_start_matches(['-', ' ', '\'', '"', '\\']);
    let word = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
    // `<<<<<<< HEAD` is a merge conflict, and an error.
    (!word.is_empty()).then_some(word)
}

/// Such as `deployment.apps/web created`.
fn is_kubectl_result(line: &str) -> bool {
    line.split_once(' ').is_some_and(|(object, rest)| {
        let verb = rest.split(' ').next();
        object.contains('/') && !object.contains(':') && matches!(verb, Some("created" | "configured" | "unchanged"))
    })
}
