//! A parsed template.

use std::rc::Rc;

use super::functions::Function;
use super::value::Value;

pub(super) struct File {
    /// Its number among the [machine's](super::Machine::path_of) files. The text of a `tpl` has none.
    pub id: Option<u32>,
    /// As Helm names it: `web/templates/service.yaml`.
    pub name: Rc<str>,
    /// In the repository.
    pub path: Option<String>,
    pub text: Rc<str>,
}

impl File {
    /// The line of an offset, from 1, and what stands before it there.
    pub fn position(&self, offset: usize) -> (usize, &str) {
        let before = &self.text[..offset];
        (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap_or_default())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: usize,
    pub end: usize,
    /// Where Go reports it, which for a chain of fields is the second.
    pub at: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end, at: start }
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.start..self.end]
    }
}

/// A file's own text, or one `define`.
pub(super) struct Tree {
    pub name: Rc<str>,
    pub file: Rc<File>,
    pub nodes: Vec<Node>,
}

impl Tree {
    /// An empty definition never replaces another.
    pub fn is_empty(&self) -> bool {
        self.nodes.iter().all(|node| matches!(node, Node::Text(text) if text.lines == 0))
    }
}

pub(super) enum Node {
    Text(Text),
    /// With its line, from 0.
    Action(Pipeline, u32),
    /// An `if` or a `with`, those that follow it after `else`, and the last `else`.
    Choice {
        binds_dot: bool,
        branches: Vec<(Pipeline, Vec<Node>)>,
        otherwise: Vec<Node>,
    },
    Range {
        over: Pipeline,
        body: Vec<Node>,
        otherwise: Vec<Node>,
    },
    Template {
        name: Rc<str>,
        span: Span,
        argument: Option<Pipeline>,
    },
    Break,
    Continue,
}

pub(super) struct Text {
    pub span: Span,
    /// The line where it starts, from 0.
    pub line: u32,
    pub breaks: u32,
    /// How many blank lines come first, and how many lines follow them up to the last that is not blank.
    pub blank: u32,
    pub lines: u32,
}

pub(super) struct Pipeline {
    pub span: Span,
    pub variables: Vec<Rc<str>>,
    /// `=` and not `:=`.
    pub assigns: bool,
    pub commands: Vec<Command>,
}

pub(super) struct Command {
    pub span: Span,
    pub head: Operand,
    pub arguments: Vec<Operand>,
}

pub(super) struct Operand {
    pub span: Span,
    pub term: Term,
    pub fields: Vec<Rc<str>>,
}

impl Pipeline {
    /// What is evaluated last, which is what Go blames for the result.
    pub fn last_span(&self) -> Span {
        self.commands.last().map_or(self.span, |last| last.arguments.last().unwrap_or(&last.head).last_span())
    }
}

impl Operand {
    pub fn last_span(&self) -> Span {
        if let Term::Group(inner) = &self.term { inner.last_span() } else { self.span }
    }
}

pub(super) enum Term {
    Dot,
    Variable(Rc<str>),
    Constant(Value),
    Function(&'static str, &'static Function),
    Group(Box<Pipeline>),
}
