//! The functions of Go, Sprig and Helm, as tables, and how arguments reach them.

mod builtin;
mod cases;
mod dates;
mod dicts;
mod encodings;
mod helm;
mod lists;
mod numbers;
mod paths;
mod regexes;
mod secrets;
mod strings;
mod toml;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use time::OffsetDateTime;

pub(super) use self::dates::{ZERO_TIME, layout_time};
pub(super) use self::encodings::to_yaml;
pub(super) use self::helm::semver;
use super::failure::{Failure, Outcome};
use super::machine::Machine;
use super::trace;
use super::value::{Data, Map, MapType, Value};

const TABLES: [&[Function]; 13] = [
    builtin::FUNCTIONS,
    cases::FUNCTIONS,
    dates::FUNCTIONS,
    dicts::FUNCTIONS,
    encodings::FUNCTIONS,
    helm::FUNCTIONS,
    lists::FUNCTIONS,
    numbers::FUNCTIONS,
    paths::FUNCTIONS,
    regexes::FUNCTIONS,
    secrets::FUNCTIONS,
    strings::FUNCTIONS,
    toml::FUNCTIONS,
];

pub(super) fn named(name: &str) -> Option<(&'static str, &'static Function)> {
    static BY_NAME: LazyLock<BTreeMap<&str, &Function>> = LazyLock::new(|| {
        let all = TABLES.into_iter().flatten();
        all.flat_map(|function| function.names.split(' ').map(move |name| (name, function))).collect()
    });
    BY_NAME.get_key_value(name).map(|(name, function)| (*name, *function))
}

type Body = fn(&mut Machine, &Arguments) -> Outcome<Value>;

pub(super) struct Function {
    /// With spaces between them. Most `must` forms are mere synonyms, since a panic ends a template as an error does.
    pub names: &'static str,
    parameters: &'static [Parameter],
    flow: Flow,
    body: Body,
}

pub(super) const fn function(
    names: &'static str,
    parameters: &'static [Parameter],
    flow: Flow,
    body: Body,
) -> Function {
    Function { names, parameters, flow, body }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Parameter {
    Any,
    Str,
    Int,
    Float,
    Bool,
    Dict,
    Time,
    /// The one before may be left out or repeated.
    More,
}

/// What becomes of the marks of a function's arguments.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flow {
    /// The result is an argument or is built of their parts, or else the function sees to the marks. It pays for its
    /// own work, whereas the others' arguments and results are weighed for them.
    Own,
    /// The result is the last argument in another dress.
    Same,
    /// The result is something new. Its lines come from those of the last argument, if it has as many.
    Derives,
}

/// Arguments that their parameters have admitted.
pub(super) struct Arguments(pub Vec<Value>);

impl std::ops::Deref for Arguments {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.0
    }
}

impl Arguments {
    pub fn str(&self, at: usize) -> &str {
        self[at].as_str().unwrap_or_default()
    }

    pub fn int(&self, at: usize) -> i64 {
        self[at].as_int().unwrap_or_default()
    }

    /// An integer as a length. One that is too large for this machine is past every limit too.
    fn size(&self, at: usize) -> usize {
        usize::try_from(self.int(at).max(0)).unwrap_or(usize::MAX)
    }

    pub fn map(&self, at: usize) -> Map {
        self[at].as_map().cloned().unwrap_or_default()
    }

    pub fn time(&self, at: usize) -> OffsetDateTime {
        if let Data::Time(time) = self[at].data { time } else { ZERO_TIME }
    }
}

pub(super) fn int(number: i64) -> Value {
    Data::Int(number).into()
}

pub(super) fn int64(number: i64) -> Value {
    Data::Int64(number).into()
}

fn error<T>(message: impl Into<String>) -> Outcome<T> {
    Err(Failure::new(message))
}

impl Parameter {
    /// Go converts no argument but a constant, which is given with its text.
    pub fn admit(self, value: Value, constant: Option<&str>) -> Outcome<Value> {
        let data = match (self, &value.data) {
            (Self::Any, Data::Absent) => Data::Nil,
            (Self::Any, _)
            | (Self::Str, Data::Str(_))
            | (Self::Int, Data::Int(_))
            | (Self::Float, Data::Float(_))
            | (Self::Bool, Data::Bool(_))
            | (Self::Time, Data::Time(_)) => return Ok(value),
            (Self::Dict, Data::Map(map)) if matches!(map.of, MapType::Any | MapType::Values) => {
                Data::Map(map.typed(MapType::Any))
            }
            (Self::Dict, Data::Absent | Data::Nil) if constant.is_some() || matches!(value.data, Data::Absent) => {
                let mut map = Map::default();
                map.is_nil = true;
                Data::Map(map)
            }
            (Self::Int, Data::Float(number)) if constant.is_some() && number.fract() == 0.0 => {
                Data::Int(*number as i64)
            }
            (Self::Float, Data::Int(number)) if constant.is_some() => Data::Float(*number as f64),
            _ => return error(self.complaint(&value, constant)),
        };
        Ok(Value { data, ..value })
    }

    fn complaint(self, value: &Value, constant: Option<&str>) -> String {
        let (wanted, word) = match self {
            Self::Str => ("string", Some("string")),
            Self::Int => ("int", Some("integer")),
            Self::Float => ("float64", Some("float")),
            Self::Bool => ("bool", Some("bool")),
            Self::Time => ("time.Time", None),
            _ => ("map[string]interface {}", None),
        };
        match (&value.data, constant, word) {
            (Data::Nil, Some(_), _) => format!("cannot assign nil to {wanted}"),
            (_, Some(text), Some(word)) => format!("expected {word}; found {text}"),
            (_, Some(text), None) => format!("can't handle {text} for arg of type {wanted}"),
            (Data::Absent, ..) => format!("invalid value; expected {wanted}"),
            (Data::Nil, ..) => format!("wrong type for value; expected {wanted}; got interface {{}}"),
            _ => format!("wrong type for value; expected {wanted}; got {}", value.type_name()),
        }
    }
}

impl Function {
    pub fn parameter(&self, index: usize) -> Parameter {
        let named = self.parameters.strip_suffix(&[Parameter::More]).unwrap_or(self.parameters);
        named.get(index).or(named.last()).copied().unwrap_or(Parameter::Any)
    }

    pub fn check_count(&self, name: &str, count: usize) -> Outcome<()> {
        match (self.parameters.last(), self.parameters.len()) {
            (Some(Parameter::More), length) if count + 2 < length => {
                error(format!("wrong number of args for {name}: want at least {} got {count}", length - 2))
            }
            (Some(Parameter::More), _) => Ok(()),
            (_, length) if count != length => {
                error(format!("wrong number of args for {name}: want {length} got {count}"))
            }
            _ => Ok(()),
        }
    }

    pub fn call(&self, machine: &mut Machine, arguments: &Arguments) -> Outcome<Value> {
        // Any function may scan a string, which is quick.
        let scans = arguments.iter().map(|argument| 1 + argument.as_str().map_or(0, str::len) / 512);
        machine.meter.spend(1 + scans.sum::<usize>())?;
        if self.flow == Flow::Own {
            return (self.body)(machine, arguments);
        }
        let weigh = |sum: usize, argument| machine.meter.weigh(argument).map(|length| sum.saturating_add(length));
        machine.meter.text(arguments.iter().try_fold(0, weigh)?)?;
        let result = (self.body)(machine, arguments)?;
        machine.meter.text(machine.meter.weigh(&result)?)?;
        let marks = match (self.flow, arguments.last()) {
            (Flow::Same, Some(subject)) => trace::dressed(subject, &result),
            (_, subject) => subject.and_then(|subject| trace::line_by_line(subject, &result)),
        };
        machine.meter.spend(marks.as_ref().map_or(0, |marks| marks.len() / 2))?;
        Ok(Value { marks, ..result })
    }
}
