//! Evaluates a tree. Follows Go's `text/template` with `missingkey=zero`.

use std::rc::Rc;

use skewlab_manifest::limits::RENDER_DEPTH;

use super::failure::{Failure, Outcome};
use super::format;
use super::functions::{Arguments, Function, Parameter};
use super::machine::Machine;
use super::meter::Meter;
use super::methods;
use super::trace::{self, Mark, Source, breaks};
use super::tree::{Command, Node, Operand, Pipeline, Span, Term, Text, Tree};
use super::value::{Data, ListType, MapType, Value};

/// Blocks and parentheses inside one another, in all the templates that are running. It bounds the stack.
const DEEPEST: usize = 3 * RENDER_DEPTH;

#[derive(Default)]
pub(super) struct Output {
    text: String,
    line: u32,
    marks: Vec<Mark>,
}

impl From<Output> for Value {
    fn from(output: Output) -> Self {
        Self { data: Data::Str(output.text.into()), marks: trace::collect(output.marks) }
    }
}

pub(super) fn run(machine: &mut Machine, tree: &Tree, dot: &Value, output: &mut Output) -> Outcome<()> {
    let dot = settled(dot.clone());
    let mut frame = Frame { machine, tree, root: dot.clone(), variables: Vec::new(), dot_is_boxed: false };
    frame.nodes(&tree.nodes, &dot, output).map(|_| ())
}

/// A value as it leaves a command.
fn settled(value: Value) -> Value {
    if value.is_nil() { Value { data: Data::Absent, ..value } } else { value }
}

#[derive(PartialEq)]
enum Then {
    GoOn,
    Break,
    Continue,
}

/// What a command gives to its head: its own arguments, and what is piped in.
#[derive(Clone, Copy, Default)]
struct Given<'g> {
    arguments: &'g [Operand],
    piped: Option<&'g Value>,
}

impl Given<'_> {
    fn count(self) -> usize {
        self.arguments.len() + usize::from(self.piped.is_some())
    }
}

struct Frame<'r> {
    machine: &'r mut Machine,
    tree: &'r Tree,
    /// `$`.
    root: Value,
    variables: Vec<(Rc<str>, Value)>,
    /// Whether Go would call the type of `.` `interface {}`.
    dot_is_boxed: bool,
}

impl Frame<'_> {
    fn error(&self, span: Span, message: std::fmt::Arguments) -> Failure {
        Failure::new(message.to_string()).at(self.tree, span)
    }

    fn placed<T>(&self, span: Span, outcome: Outcome<T>) -> Outcome<T> {
        outcome.map_err(|failure| failure.at(self.tree, span))
    }

    fn descend(&mut self, levels: usize) -> Outcome<()> {
        self.machine.nesting += levels;
        if self.machine.nesting <= DEEPEST {
            return Ok(());
        }
        let name = &self.tree.name;
        Err(Failure::limit(format!(
            "rendering template has a nested reference name: {name}: actions lie inside one another past the depth \
             limit of {DEEPEST}"
        )))
    }

    fn nodes(&mut self, nodes: &[Node], dot: &Value, output: &mut Output) -> Outcome<Then> {
        self.descend(1)?;
        let (declared, mut then) = (self.variables.len(), Then::GoOn);
        for node in nodes {
            let before = self.variables.len();
            match node {
                Node::Text(text) => self.text(text, output)?,
                Node::Action(pipeline, line) => self.action(pipeline, *line, dot, output)?,
                Node::Template { name, span, argument } => {
                    self.template(name, *span, argument.as_ref(), dot, output)?
                }
                Node::Choice { binds_dot, branches, otherwise } => {
                    then = self.choice(*binds_dot, branches, otherwise, dot, output)?;
                    self.variables.truncate(before);
                }
                Node::Range { over, body, otherwise } => {
                    if !self.range(over, body, dot, output)? {
                        then = self.nodes(otherwise, dot, output)?;
                    }
                    self.variables.truncate(before);
                }
                Node::Break => then = Then::Break,
                Node::Continue => then = Then::Continue,
            }
            if then != Then::GoOn {
                break;
            }
        }
        self.variables.truncate(declared);
        self.machine.nesting -= 1;
        Ok(then)
    }

    fn write(&self, text: &str, breaks: u32, output: &mut Output) -> Outcome<()> {
        Meter::fits(output.text.len() + text.len())?;
        self.machine.meter.spend(1)?;
        self.machine.meter.text(text.len())?;
        output.text.push_str(text);
        output.line += breaks;
        Ok(())
    }

    fn text(&self, text: &Text, output: &mut Output) -> Outcome<()> {
        if text.lines > 0 {
            let source = Source::Text { file: self.tree.file.id, line: text.line + text.blank };
            output.marks.push(Mark { line: output.line + text.blank, lines: text.lines, source });
        }
        self.placed(text.span, self.write(text.span.of(&self.tree.file.text), text.breaks, output))
    }

    fn action(&mut self, pipeline: &Pipeline, line: u32, dot: &Value, output: &mut Output) -> Outcome<()> {
        let value = self.pipeline(pipeline, dot)?;
        if pipeline.variables.is_empty() { self.placed(pipeline.span, self.print(value, line, output)) } else { Ok(()) }
    }

    fn print(&self, mut value: Value, line: u32, output: &mut Output) -> Outcome<()> {
        if value.as_str().is_none() {
            Meter::fits(self.machine.meter.weigh(&value)?)?;
            let text = Value::from(format::printed(&value));
            value = Value { marks: trace::dressed(&value, &text), ..text };
        }
        let text = value.as_str().unwrap_or_default();
        let (first, breaks) = (output.line, breaks(text));
        self.machine.meter.spend(value.marks().len() / 2)?;
        output.marks.extend(value.marks().iter().map(|mark| Mark { line: first + mark.line, ..*mark }));
        if !text.trim_start().is_empty() {
            let skipped = u32::from(text.starts_with('\n'));
            let lines = breaks + 1 - skipped - u32::from(text.ends_with('\n'));
            let source = Source::Action { file: self.tree.file.id, line };
            output.marks.push(Mark { line: first + skipped, lines, source });
        }
        self.write(text, breaks, output)
    }

    fn template(
        &mut self,
        name: &str,
        span: Span,
        argument: Option<&Pipeline>,
        dot: &Value,
        output: &mut Output,
    ) -> Outcome<()> {
        let tree =
            self.machine.tree(name).ok_or_else(|| self.error(span, format_args!("template {name:?} not defined")))?;
        let dot = argument.map(|argument| self.pipeline(argument, dot)).transpose()?.unwrap_or_default();
        let outcome = self.machine.meter.spend(1).and_then(|()| self.machine.enter(&tree, &dot, output));
        outcome.map_err(|failure| if failure.is_refusal() { failure.at(self.tree, span) } else { failure })
    }

    fn choice(
        &mut self,
        binds_dot: bool,
        branches: &[(Pipeline, Vec<Node>)],
        otherwise: &[Node],
        dot: &Value,
        output: &mut Output,
    ) -> Outcome<Then> {
        for (condition, body) in branches {
            let value = self.pipeline(condition, dot)?;
            if value.is_true() {
                let was_boxed = self.dot_is_boxed;
                self.dot_is_boxed &= !binds_dot;
                let then = self.nodes(body, if binds_dot { &value } else { dot }, output);
                self.dot_is_boxed = was_boxed;
                return then;
            }
        }
        self.nodes(otherwise, dot, output)
    }

    /// Returns whether there was anything to go through.
    fn range(&mut self, over: &Pipeline, body: &[Node], dot: &Value, output: &mut Output) -> Outcome<bool> {
        let value = self.pipeline(over, dot)?;
        let turns = self.placed(over.last_span(), turns(&value, over.variables.len(), self.machine))?;
        let is_boxed = value.as_list().is_some_and(|list| list.of == ListType::Any)
            || value.as_map().is_some_and(|map| matches!(map.of, MapType::Any | MapType::Values));
        let (was_boxed, mut has_turned) = (std::mem::replace(&mut self.dot_is_boxed, is_boxed), false);
        for (key, item) in turns {
            has_turned = true;
            for (name, value) in over.variables.iter().rev().zip([&item, &key]) {
                *self.variable(name, over.span)? = value.clone();
            }
            if self.nodes(body, &item, output)? == Then::Break {
                break;
            }
        }
        self.dot_is_boxed = was_boxed;
        Ok(has_turned)
    }

    fn variable(&mut self, name: &str, span: Span) -> Outcome<&mut Value> {
        match self.variables.iter().rposition(|(declared, _)| **declared == *name) {
            Some(at) => Ok(&mut self.variables[at].1),
            None if name == "$" => Ok(&mut self.root),
            None => Err(self.error(span, format_args!("undefined variable: {name}"))),
        }
    }

    fn pipeline(&mut self, pipeline: &Pipeline, dot: &Value) -> Outcome<Value> {
        self.placed(pipeline.span, self.machine.meter.spend(pipeline.commands.len()))?;
        let mut value = None;
        for Command { span, head, arguments } in &pipeline.commands {
            if let Term::Constant(Value { data: Data::Nil, .. }) = head.term {
                return Err(self.error(head.span, format_args!("nil is not a command")));
            }
            value = Some(settled(self.operand(head, *span, Given { arguments, piped: value.as_ref() }, dot)?));
        }
        let value = value.unwrap_or_default();
        for name in &pipeline.variables {
            if pipeline.assigns {
                *self.variable(name, pipeline.span)? = value.clone();
            } else {
                self.variables.push((name.clone(), value.clone()));
            }
        }
        Ok(value)
    }

    /// `whole` is the command that the operand heads, or the operand itself.
    fn operand(&mut self, operand: &Operand, whole: Span, given: Given, dot: &Value) -> Outcome<Value> {
        let Operand { span, term, fields } = operand;
        let value = match term {
            Term::Function(name, function) if fields.is_empty() => {
                return self.call((name, function), None, (*span, whole), given, dot);
            }
            _ if fields.is_empty() && given.count() > 0 => {
                let (blamed, named) = if let Term::Group(inner) = term { (whole, inner.span) } else { (*span, *span) };
                let text = named.of(&self.tree.file.text);
                return Err(self.error(blamed, format_args!("can't give argument to non-function {text}")));
            }
            Term::Function(name, function) => {
                self.call((name, function), None, (*span, *span), Given::default(), dot)?
            }
            Term::Dot => dot.clone(),
            Term::Variable(name) => self.variable(name, *span)?.clone(),
            Term::Constant(value) => value.clone(),
            Term::Group(pipeline) => {
                // Parentheses take twice the stack of a block.
                self.descend(2)?;
                let value = self.pipeline(pipeline, dot)?;
                self.machine.nesting -= 2;
                value
            }
        };
        if fields.is_empty() { Ok(value) } else { self.fields(value, operand, whole, given, dot) }
    }

    fn fields(
        &mut self,
        mut value: Value,
        operand: &Operand,
        whole: Span,
        given: Given,
        dot: &Value,
    ) -> Outcome<Value> {
        let span = operand.span;
        let mut is_boxed = self.dot_is_boxed && matches!(operand.term, Term::Dot);
        for (index, name) in operand.fields.iter().enumerate() {
            let given = if index + 1 == operand.fields.len() { given } else { Given::default() };
            if let Some(method) = methods::of(&value, name) {
                value = self.call((name, method), Some(value), (span, whole), given, dot)?;
                is_boxed = false;
                continue;
            }
            let field = field(&value, name, is_boxed, given.count() > 0);
            is_boxed = value.as_map().is_some_and(|map| matches!(map.of, MapType::Any | MapType::Values));
            value = self.placed(span, field)?;
        }
        Ok(value)
    }

    /// The spans are those of the name and of the whole call.
    fn call(
        &mut self,
        (name, function): (&str, &Function),
        receiver: Option<Value>,
        (span, whole): (Span, Span),
        given: Given,
        dot: &Value,
    ) -> Outcome<Value> {
        self.placed(span, function.check_count(name, given.count()))?;
        let mut values = Vec::with_capacity(given.count() + 1);
        values.extend(receiver);
        for (index, argument) in given.arguments.iter().enumerate() {
            let value = self.operand(argument, argument.span, Given::default(), dot)?;
            if matches!(name, "and" | "or") && value.is_true() == (name == "or") {
                return Ok(value);
            }
            values.push(self.admit(function.parameter(index), value, Some(argument), argument.last_span())?);
        }
        if let Some(piped) = given.piped {
            let last = given.arguments.last().map_or(span, Operand::last_span);
            values.push(self.admit(function.parameter(given.arguments.len()), piped.clone(), None, last)?);
        }
        let outcome = function.call(self.machine, &Arguments(values));
        outcome.map_err(|failure| failure.wrapped(&format!("error calling {name}: "), true).at(self.tree, whole))
    }

    fn admit(&self, parameter: Parameter, value: Value, operand: Option<&Operand>, span: Span) -> Outcome<Value> {
        let is_constant = operand.is_some_and(|operand| matches!(operand.term, Term::Constant(_)));
        self.placed(span, parameter.admit(value, is_constant.then(|| span.of(&self.tree.file.text))))
    }
}

/// The keys and the items that `range` goes through.
fn turns(value: &Value, variables: usize, machine: &Machine) -> Outcome<Box<dyn Iterator<Item = (Value, Value)>>> {
    let index = |at: usize| Value::from(Data::Int(at as i64));
    let (count, turns): (usize, Box<dyn Iterator<Item = _>>) = match value.data.clone() {
        Data::Absent | Data::Nil => (0, Box::new(std::iter::empty())),
        Data::List(list) => (list.len(), Box::new((0..list.len()).map(move |at| (index(at), list[at].clone())))),
        Data::Map(map) => {
            let entries = map.snapshot();
            (entries.len(), Box::new(entries.into_iter().map(|(key, item)| (key.into(), item))))
        }
        Data::Int(count) | Data::Int64(count) if variables > 1 => {
            return Err(Failure::new(format!("can't use {count} to iterate over more than one variable")));
        }
        Data::Int(count) | Data::Int64(count) => {
            let typed = if matches!(value.data, Data::Int(_)) { Data::Int } else { Data::Int64 };
            let turns = (0..count).map(move |at| (Value::default(), typed(at).into()));
            (usize::try_from(count.max(0)).unwrap_or(usize::MAX), Box::new(turns))
        }
        _ => return Err(Failure::new(format!("range can't iterate over {}", format::plain(value)))),
    };
    machine.meter.spend(count)?;
    Ok(turns)
}

fn field(value: &Value, name: &str, is_boxed: bool, has_arguments: bool) -> Outcome<Value> {
    let found = match &value.data {
        Data::Absent => return Ok(Data::Absent.into()),
        Data::Nil => return Err(Failure::new(format!("nil pointer evaluating interface {{}}.{name}"))),
        Data::Map(map) => Some(map.get(name).unwrap_or_else(|| map.zero())),
        Data::Struct(fields) => fields.field(name).cloned(),
        Data::Time(_) => return Err(Failure::unsupported(&format!("the method {name} of a time"))),
        _ => None,
    };
    let type_name = if is_boxed { "interface {}" } else { value.type_name() };
    match found {
        Some(_) if has_arguments => Err(Failure::new(format!("{name} is not a method but has arguments"))),
        Some(found) => Ok(found),
        None => Err(Failure::new(format!("can't evaluate field {name} in type {type_name}"))),
    }
}
