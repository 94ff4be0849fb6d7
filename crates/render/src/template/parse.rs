//! From a file's text to its trees, with the errors of Go's `text/template/parse`.

use std::collections::BTreeMap;
use std::rc::Rc;

use skewlab_manifest::limits::RENDER_DEPTH;

use super::functions;
use super::scan::{self, SPACE, Token};
use super::trace::breaks;
use super::tree::{Command, File, Node, Operand, Pipeline, Span, Term, Text, Tree};
use super::value::{Data, Value};

/// Blocks and parentheses inside one another. A `tpl` is parsed on top of all the templates that are running.
const DEEPEST: usize = RENDER_DEPTH / 2;

const KEYWORDS: [&str; 10] = ["block", "break", "continue", "define", "else", "end", "if", "range", "template", "with"];

pub(super) struct Mistake {
    pub offset: usize,
    pub message: String,
}

type Parsed<T> = Result<T, Mistake>;
pub(super) type Trees = BTreeMap<Rc<str>, Rc<Tree>>;

/// The file's own tree, under its name, and those that it defines.
pub(super) fn parse(file: &Rc<File>) -> Parsed<Trees> {
    let mut parser = Parser {
        file,
        text: &file.text,
        at: 0,
        counted: (0, 0),
        opened: 0,
        trims: false,
        variables: Vec::new(),
        loops: 0,
        depth: 0,
        trees: Trees::new(),
    };
    match parser.nodes()? {
        (nodes, Ending::Text) => parser.add(file.name.clone(), nodes)?,
        (_, Ending::End) => return parser.mistake("unexpected {{end}}"),
        (_, Ending::Else) => return parser.mistake("unexpected {{else}}"),
    }
    Ok(parser.trees)
}

/// What ends a list of nodes. After `else`, the action is still open.
#[derive(PartialEq)]
enum Ending {
    Text,
    End,
    Else,
}

struct Parser<'f> {
    file: &'f Rc<File>,
    text: &'f str,
    at: usize,
    /// An offset up to which the lines are counted, and their number.
    counted: (usize, u32),
    /// Where the present action began.
    opened: usize,
    /// Whether the last action ended with `-}}`.
    trims: bool,
    variables: Vec<Rc<str>>,
    loops: usize,
    depth: usize,
    trees: Trees,
}

impl<'f> Parser<'f> {
    fn mistake<T>(&self, message: impl Into<String>) -> Parsed<T> {
        Err(Mistake { offset: self.at, message: message.into() })
    }

    fn unexpected<T>(&mut self, context: &str) -> Parsed<T> {
        let (_, span) = self.peek()?;
        let text = span.of(self.text);
        self.at = span.start;
        self.mistake(match text.chars().count() {
            _ if KEYWORDS.contains(&text) || text == "." => format!("unexpected <{text}> in {context}"),
            ..=10 => format!("unexpected {text:?} in {context}"),
            _ => format!("unexpected {:?}... in {context}", String::from_iter(text.chars().take(10))),
        })
    }

    fn line(&mut self, offset: usize) -> u32 {
        self.counted = (offset, self.counted.1 + breaks(&self.text[self.counted.0..offset]));
        self.counted.1
    }

    fn peek(&self) -> Parsed<(Token, Span)> {
        let rest = self.text[self.at..].trim_start_matches(SPACE);
        let start = self.text.len() - rest.len();
        match scan::token(rest, self.text[..start].ends_with(SPACE)) {
            Ok((token, length)) => Ok((token, Span::new(start, start + length))),
            Err(mut message) => {
                if rest.is_empty() && self.text[self.opened..].contains('\n') {
                    message += &format!(" started at {}:{}", self.file.name, self.file.position(self.opened).0);
                }
                Err(Mistake { offset: start, message })
            }
        }
    }

    /// Takes the next token if it is this one.
    fn take(&mut self, wanted: Token) -> Parsed<Option<&'f str>> {
        let (token, span) = self.peek()?;
        if token != wanted {
            return Ok(None);
        }
        self.at = span.end;
        if token == Token::Close {
            self.trims = span.end - span.start > 2;
        }
        Ok(Some(span.of(self.text)))
    }

    fn take_keyword(&mut self, among: &[&str]) -> Parsed<Option<&'f str>> {
        if among.contains(&self.peek()?.1.of(self.text)) { self.take(Token::Word) } else { Ok(None) }
    }

    fn close(&mut self, context: &str) -> Parsed<()> {
        if self.take(Token::Close)?.is_some() { Ok(()) } else { self.unexpected(context) }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST {
            return self.mistake(format!("actions lie inside one another past the depth limit of {DEEPEST}"));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn add(&mut self, name: Rc<str>, nodes: Vec<Node>) -> Parsed<()> {
        let tree = Tree { name: name.clone(), file: self.file.clone(), nodes };
        if self.trees.get(&name).is_none_or(|earlier| earlier.is_empty()) {
            self.trees.insert(name, Rc::new(tree));
        } else if !tree.is_empty() {
            return self.mistake(format!("template: multiple definition of template {name:?}"));
        }
        Ok(())
    }

    /// Reads the text up to the next action, and opens that. False at the end of the file.
    fn open(&mut self, nodes: &mut Vec<Node>) -> bool {
        let rest = &self.text[self.at..];
        let found = rest.find("{{");
        let (mut text, action) = rest.split_at(found.unwrap_or(rest.len()));
        self.opened = self.at + text.len();
        let trims_before = action.strip_prefix("{{-").is_some_and(|after| after.starts_with(SPACE));
        if self.trims {
            text = text.trim_start_matches(SPACE);
        }
        let start = self.opened - text.len();
        if trims_before {
            text = text.trim_end_matches(SPACE);
        }
        if !text.is_empty() {
            let (content, line) = (text.trim(), self.line(start));
            let blank = breaks(&text[..text.len() - text.trim_start().len()]);
            let lines = if content.is_empty() { 0 } else { breaks(content) + 1 };
            let span = Span::new(start, start + text.len());
            nodes.push(Node::Text(Text { span, line, breaks: breaks(text), blank, lines }));
        }
        self.at = self.opened + if trims_before { 4 } else { found.map_or(0, |_| 2) };
        found.is_some()
    }

    fn comment(&mut self) -> Parsed<()> {
        let Some((_, after)) = self.text[self.at + 2..].split_once("*/") else {
            return self.mistake("unclosed comment");
        };
        let trimmed = after.strip_prefix(SPACE).and_then(|after| after.strip_prefix("-}}"));
        let Some(rest) = trimmed.or(after.strip_prefix("}}")) else {
            return self.mistake("comment ends before closing delimiter");
        };
        (self.at, self.trims) = (self.text.len() - rest.len(), trimmed.is_some());
        Ok(())
    }

    fn nodes(&mut self) -> Parsed<(Vec<Node>, Ending)> {
        let mut nodes = Vec::new();
        while self.open(&mut nodes) {
            if self.text[self.at..].starts_with("/*") {
                self.comment()?;
                continue;
            }
            match self.take_keyword(&KEYWORDS)? {
                Some("end") => return self.close("end").map(|()| (nodes, Ending::End)),
                Some("else") => return Ok((nodes, Ending::Else)),
                Some("define") if self.depth > 0 => return self.mistake("unexpected <define> in command"),
                Some("define") => {
                    let (name, _) = self.name("define clause")?;
                    self.close("define clause")?;
                    self.definition(name, "define clause")?;
                }
                Some(keyword) => nodes.push(self.control(keyword)?),
                None => {
                    let line = self.line(self.opened);
                    nodes.push(Node::Action(self.pipeline("command", Token::Close)?, line));
                }
            }
        }
        Ok((nodes, Ending::Text))
    }

    fn body(&mut self) -> Parsed<(Vec<Node>, Ending)> {
        match self.nested(Self::nodes)? {
            (_, Ending::Text) => self.mistake("unexpected EOF"),
            body => Ok(body),
        }
    }

    fn otherwise(&mut self, ending: &Ending) -> Parsed<Vec<Node>> {
        if *ending == Ending::End {
            return Ok(Vec::new());
        }
        self.close("else")?;
        match self.body()? {
            (nodes, Ending::End) => Ok(nodes),
            _ => self.mistake("expected end; found {{else}}"),
        }
    }

    fn control(&mut self, keyword: &str) -> Parsed<Node> {
        let declared = self.variables.len();
        let node = match keyword {
            "if" | "with" => self.choice(keyword)?,
            "range" => {
                let over = self.pipeline(keyword, Token::Close)?;
                self.loops += 1;
                let (body, ending) = self.body()?;
                self.loops -= 1;
                Node::Range { over, body, otherwise: self.otherwise(&ending)? }
            }
            "template" | "block" => return self.invocation(keyword),
            _ => {
                self.close(&format!("{{{{{keyword}}}}}"))?;
                if self.loops == 0 {
                    return self.mistake(format!("{{{{{keyword}}}}} outside {{{{range}}}}"));
                }
                if keyword == "break" { Node::Break } else { Node::Continue }
            }
        };
        self.variables.truncate(declared);
        Ok(node)
    }

    fn choice(&mut self, keyword: &str) -> Parsed<Node> {
        let mut branches = Vec::new();
        loop {
            let condition = self.pipeline(keyword, Token::Close)?;
            let (body, ending) = self.body()?;
            branches.push((condition, body));
            if ending == Ending::End || self.take_keyword(&[keyword])?.is_none() {
                return Ok(Node::Choice {
                    binds_dot: keyword == "with",
                    branches,
                    otherwise: self.otherwise(&ending)?,
                });
            }
        }
    }

    fn invocation(&mut self, keyword: &str) -> Parsed<Node> {
        let context = format!("{keyword} clause");
        let (name, span) = self.name(&context)?;
        let is_bare = keyword == "template" && self.take(Token::Close)?.is_some();
        let argument = if is_bare { None } else { Some(self.pipeline(&context, Token::Close)?) };
        let span = Span { start: self.opened, end: self.at, at: span.start };
        if keyword == "block" {
            self.definition(name.clone(), &context)?;
        }
        Ok(Node::Template { name, span, argument })
    }

    fn name(&mut self, context: &str) -> Parsed<(Rc<str>, Span)> {
        let Some(literal) = self.take(Token::String)? else { return self.unexpected(context) };
        let Some(name) = scan::string(literal) else { return self.mistake("invalid syntax") };
        Ok((name, Span::new(self.at - literal.len(), self.at)))
    }

    fn definition(&mut self, name: Rc<str>, context: &str) -> Parsed<()> {
        let outer = (std::mem::take(&mut self.variables), std::mem::take(&mut self.loops));
        let (nodes, Ending::End) = self.body()? else {
            return self.mistake(format!("unexpected {{{{else}}}} in {context}"));
        };
        (self.variables, self.loops) = outer;
        self.add(name, nodes)
    }

    /// The variables before `:=` or `=`, and whether it is the second.
    fn declarations(&mut self, context: &str) -> Parsed<(Vec<Rc<str>>, bool)> {
        let (start, mut names) = (self.at, Vec::new());
        while let Some(name) = self.take(Token::Variable)? {
            names.push(Rc::from(name));
            let assigns = self.take(Token::Mark('='))?.is_some();
            if assigns || self.take(Token::Declare)?.is_some() {
                self.variables.extend(names.iter().cloned());
                return Ok((names, assigns));
            }
            if self.take(Token::Mark(','))?.is_none() {
                break;
            }
            if context != "range" || names.len() > 1 {
                return self.mistake(format!("too many declarations in {context}"));
            }
        }
        self.at = start;
        Ok((Vec::new(), false))
    }

    fn pipeline(&mut self, context: &str, end: Token) -> Parsed<Pipeline> {
        let start = self.peek()?.1.start;
        let (variables, assigns) = self.declarations(context)?;
        let mut commands = Vec::<Command>::new();
        while self.take(end)?.is_none() {
            if self.peek()?.0 == Token::Close {
                return self.mistake("unclosed left paren");
            }
            let command = self.command(context)?;
            let Operand { term, fields, .. } = &command.head;
            if !commands.is_empty() && fields.is_empty() && matches!(term, Term::Dot | Term::Constant(_)) {
                return self.mistake(format!("non executable command in pipeline stage {}", commands.len() + 1));
            }
            commands.push(command);
        }
        let Some(last) = commands.last() else { return self.mistake(format!("missing value for {context}")) };
        Ok(Pipeline { span: Span::new(start, last.span.end), variables, assigns, commands })
    }

    fn command(&mut self, context: &str) -> Parsed<Command> {
        if self.peek()?.0 == Token::Mark(')') {
            return self.mistake("unexpected right paren");
        }
        let Some(head) = self.operand()? else { return self.unexpected(context) };
        let mut arguments = Vec::new();
        while self.text[self.at..].starts_with(SPACE)
            && let Some(argument) = self.operand()?
        {
            arguments.push(argument);
        }
        let span = Span::new(head.span.start, self.at);
        if self.take(Token::Mark('|'))?.is_none() && !matches!(self.peek()?.0, Token::Close | Token::Mark(')')) {
            return self.unexpected("operand");
        }
        Ok(Command { span, head, arguments })
    }

    fn operand(&mut self) -> Parsed<Option<Operand>> {
        let (token, mut span) = self.peek()?;
        let text = span.of(self.text);
        let is_term = !matches!(token, Token::Close | Token::Declare | Token::Mark(_)) || text == "(";
        if !is_term || (token == Token::Word && KEYWORDS.contains(&text)) {
            return Ok(None);
        }
        self.at = span.end;
        let term = self.term(token, text)?;
        let mut fields = Vec::from_iter((token == Token::Field).then(|| Rc::from(&text[1..])));
        let first_end = self.at;
        while self.text[self.at..].starts_with('.')
            && let Some(field) = self.take(Token::Field)?
        {
            if token == Token::Dot || matches!(term, Term::Constant(_)) {
                return self.mistake(format!("unexpected . after term {text:?}"));
            }
            fields.push(field[1..].into());
            span.at = first_end;
        }
        Ok(Some(Operand { span: Span { end: self.at, ..span }, term, fields }))
    }

    fn term(&mut self, token: Token, text: &str) -> Parsed<Term> {
        Ok(match (token, text) {
            (Token::Dot | Token::Field, _) => Term::Dot,
            (Token::Variable, "$") => Term::Variable(text.into()),
            (Token::Variable, _) => match self.variables.iter().rev().find(|name| ***name == *text) {
                Some(name) => Term::Variable(name.clone()),
                None => return self.mistake(format!("undefined variable {text:?}")),
            },
            (Token::Word, "true" | "false") => Term::Constant(Value::from(text == "true")),
            (Token::Word, "nil") => Term::Constant(Data::Nil.into()),
            (Token::Word, _) => match functions::named(text) {
                Some((name, function)) => Term::Function(name, function),
                None => return self.mistake(format!("function {text:?} not defined")),
            },
            (Token::Mark(_), _) => {
                let group = self.nested(|parser| parser.pipeline("parenthesized pipeline", Token::Mark(')')))?;
                Term::Group(Box::new(group))
            }
            _ => Term::Constant(scan::constant(token, text).or_else(|message| self.mistake(message))?),
        })
    }
}
