//! Why a template stopped, and how Helm words that.

use std::rc::Rc;

use skewlab_manifest::rendering::{Fault, Place};

use super::tree::{File, Span, Tree};

pub(crate) type Outcome<T> = Result<T, Failure>;

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    /// The template asks for what is not there.
    Template,
    /// `include` names no template.
    Unknown,
    /// A function returned an error.
    Function,
    /// The chart called `fail` or `required`.
    Raised,
    /// Helm might go on, but Skewlab does not.
    Refused,
}

/// An action that was running.
struct Frame {
    file: Rc<File>,
    template: Rc<str>,
    span: Span,
    message: String,
}

/// Boxed, since every frame of a deep evaluation has room for one.
pub(crate) struct Failure(Box<Details>);

struct Details {
    cause: Cause,
    /// What no frame has taken yet.
    message: String,
    /// From the inside out.
    frames: Vec<Frame>,
}

impl Failure {
    fn of(cause: Cause, message: impl Into<String>) -> Self {
        Self(Box::new(Details { cause, message: message.into(), frames: Vec::new() }))
    }

    pub fn new(message: impl Into<String>) -> Self {
        Self::of(Cause::Template, message)
    }

    pub(super) fn raised(message: &str) -> Self {
        Self::of(Cause::Raised, message)
    }

    pub(super) fn unknown(template: &str) -> Self {
        Self::of(Cause::Unknown, format!("template: no template {template:?} associated with template \"gotpl\""))
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self::of(Cause::Refused, message)
    }

    pub(super) fn unsupported(what: &str) -> Self {
        Self::of(Cause::Refused, format!("Skewlab does not support {what}"))
    }

    pub fn is_refusal(&self) -> bool {
        self.0.cause == Cause::Refused
    }

    /// Puts what a function says before the message, as Go wraps an error.
    pub(super) fn wrapped(mut self, prefix: &str, is_call: bool) -> Self {
        if self.0.cause == Cause::Unknown && is_call {
            self.0.message = format!("{}\n{}", prefix.trim_end(), self.0.message);
            self.0.cause = Cause::Template;
        } else if matches!(self.0.cause, Cause::Template | Cause::Function) {
            self.0.message.insert_str(0, prefix);
            if !is_call || self.0.frames.is_empty() {
                self.0.cause = Cause::Function;
            }
        }
        self
    }

    pub(super) fn at(mut self, tree: &Tree, span: Span) -> Self {
        let message = std::mem::take(&mut self.0.message);
        self.0.frames.push(Frame { file: tree.file.clone(), template: tree.name.clone(), span, message });
        self
    }
}

impl Frame {
    fn location(&self) -> String {
        let (line, before) = self.file.position(self.span.at);
        format!("{}:{line}:{}", self.file.name, before.len())
    }

    fn action(&self) -> String {
        let written = self.span.of(&self.file.text);
        let whole = written.strip_prefix("{{").and_then(|inside| inside.strip_suffix("}}"));
        let whole = whole.map(|inside| ["{{", inside.trim_matches(['-', ' ', '\n']), "}}"].concat());
        format!("executing {:?} at <{}>:", self.template, whole.as_deref().unwrap_or(written))
    }

    fn place(&self) -> Option<Place> {
        let (line, before) = self.file.position(self.span.start);
        Some(Place::line(self.file.path.as_ref()?, line, before.chars().count() + 1))
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        let Details { cause, message, frames } = *failure.0;
        let (Some(inner), Some(outer)) = (frames.first(), frames.last()) else { return Self::new(message) };
        let inwards = frames.iter().rev();
        let message = match cause {
            Cause::Raised | Cause::Refused => format!("execution error at ({}): {}", outer.location(), inner.message),
            Cause::Function => inwards
                .map(|at| ["template: ", &at.location(), ": ", &at.action(), " ", &at.message].concat())
                .collect(),
            Cause::Template | Cause::Unknown => {
                let frames =
                    inwards.map(|at| format!("{}\n  {}\n    {}", at.location(), at.action(), at.message.trim()));
                Vec::from_iter(frames).join("\n")
            }
        };
        let place = if cause == Cause::Raised { outer.place() } else { frames.iter().find_map(Frame::place) };
        Self { place, message, hint: None }
    }
}
