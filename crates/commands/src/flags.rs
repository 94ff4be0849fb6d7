//! Flags, declared as a usage line writes them and read as kubectl reads them.

use std::{
    num::{IntErrorKind, ParseIntError},
    str::FromStr,
    time::Duration,
};

use skewlab_api::{duration, spelling::closest};

use crate::ParseError;

/// One flag of a verb. It is declared as `--force`, `-l|--selector=` or `--type=json,merge`; in
/// `--dry-run[=client,server]` the value may be left out, and is then the first.
#[derive(Clone, Copy)]
pub(crate) struct Flag {
    pub declaration: &'static str,
    pub name: &'static str,
    short: Option<char>,
    /// What the flag means with no value; `None` if it needs one.
    implied: Option<&'static str>,
    choices: &'static str,
}

const SWITCH: &str = "true,false";
/// Stands for the part of a word that a shell has yet to fill in.
pub(crate) const UNKNOWN: &str = "\u{fffc}";

impl Flag {
    pub fn declared(declaration: &'static str) -> Self {
        let (short, long) = declaration.split_once('|').unwrap_or(("", declaration));
        let long = long.trim_start_matches('-').trim_end_matches(']');
        let (name, choices) = long.split_once('=').unwrap_or((long, SWITCH));
        let implied = choices.split(',').next().filter(|_| choices == SWITCH || name.ends_with('['));
        Self { declaration, name: name.trim_end_matches('['), short: short.chars().nth(1), implied, choices }
    }

    pub fn choices(self) -> impl Iterator<Item = &'static str> {
        self.choices.split_terminator(',')
    }

    pub fn needs_value(self) -> bool {
        self.implied.is_none()
    }

    pub fn is_spelt(self, word: &str) -> bool {
        self.declaration.split(['|', '=', '[']).any(|spelling| spelling == word && word.starts_with('-'))
    }

    fn accept(self, value: &str) -> Result<String, ParseError> {
        let value = match (self.choices, value) {
            (SWITCH, "1" | "t" | "T" | "True" | "TRUE") => "true",
            (SWITCH, "0" | "f" | "F" | "False" | "FALSE") => "false",
            _ => value,
        };
        if self.choices.is_empty() || value.contains(UNKNOWN) || self.choices().any(|choice| choice == value) {
            return Ok(value.to_owned());
        }
        Err(invalid(self.name, value, &format!("one of {}", self.choices.replace(',', ", "))))
    }
}

/// The words after a verb, sorted into flags and operands.
#[derive(Default)]
pub(crate) struct Args {
    pub operands: Vec<String>,
    /// How many operands came before `--`.
    dashes_at: Option<usize>,
    given: Vec<(&'static str, String)>,
}

impl Args {
    pub fn parse(verb: &str, flags: &[Flag], words: &[String]) -> Result<Self, ParseError> {
        let mut args = Self::default();
        let mut words = words.iter().map(String::as_str);
        let find = |spelling: &str| {
            flags.iter().copied().find(|flag| flag.is_spelt(spelling)).ok_or_else(|| unsupported(verb, spelling, flags))
        };
        while let Some(word) = words.next() {
            let mut give = |flag: Flag, attached: Option<&str>| {
                let value = attached.or(flag.implied).or_else(|| words.next());
                let value = value.ok_or_else(|| ParseError::new(format!("flag needs an argument: {word}")))?;
                flag.accept(value).map(|value| args.given.push((flag.name, value)))
            };
            let is_unknown = word.trim_start_matches('-').starts_with(UNKNOWN);
            if args.dashes_at.is_some() || word == "-" || is_unknown || !word.starts_with('-') {
                args.operands.push(word.to_owned());
            } else if word == "--" {
                args.dashes_at = Some(args.operands.len());
            } else if word.starts_with("--") {
                let (spelling, attached) = word.split_once('=').map_or((word, None), |(a, b)| (a, Some(b)));
                give(find(spelling)?, attached)?;
            } else {
                let mut letters = word[1..].chars();
                while let Some(letter) = letters.next() {
                    let flag = flags.iter().copied().find(|flag| flag.short == Some(letter));
                    let flag = flag.ok_or_else(|| unsupported(verb, &format!("-{letter}"), flags))?;
                    let rest = letters.as_str();
                    let attached = rest.strip_prefix('=').or((flag.needs_value() && !rest.is_empty()).then_some(rest));
                    give(flag, attached)?;
                    if attached.is_some() {
                        break;
                    }
                }
            }
        }
        Ok(args)
    }

    /// The operands before `--`, and those after it.
    pub fn around_dashes(&self) -> (&[String], &[String]) {
        self.operands.split_at(self.dashes_at.unwrap_or(self.operands.len()))
    }

    /// The operands, which must be as many as these names for them.
    pub fn exactly<const N: usize>(&self, names: [&str; N]) -> Result<[String; N], ParseError> {
        let expected = if N == 0 { "no operand".to_owned() } else { names.join(" ") };
        let wrong = |_| ParseError::new(format!("expected {expected}, got {} operand(s)", self.operands.len()));
        self.operands.clone().try_into().map_err(wrong)
    }

    /// Each flag's name with its value, as the line has them.
    pub fn in_order(&self) -> impl Iterator<Item = (&str, &str)> {
        self.given.iter().map(|(name, value)| (*name, value.as_str()))
    }

    /// Every value of a flag that may be repeated.
    pub fn values(&self, name: &'static str) -> impl Iterator<Item = &str> {
        self.given.iter().filter(move |(given, _)| *given == name).map(|(_, value)| value.as_str())
    }

    /// As [`Self::values`], where a value may also hold several with commas between.
    pub fn list(&self, name: &'static str) -> Vec<String> {
        self.values(name).flat_map(|value| value.split_terminator(',')).map(str::to_owned).collect()
    }

    pub fn value(&self, name: &'static str) -> Option<&str> {
        self.values(name).last()
    }

    pub fn required(&self, name: &'static str) -> Result<&str, ParseError> {
        self.value(name).ok_or_else(|| ParseError::new(format!("required flag(s) \"{name}\" not set")))
    }

    pub fn is_on(&self, name: &'static str) -> bool {
        self.value(name) == Some("true")
    }

    /// For a switch that is on unless it is turned off.
    pub fn is_off(&self, name: &'static str) -> bool {
        self.value(name) == Some("false")
    }

    pub fn number<T: Whole>(&self, name: &'static str) -> Result<Option<T>, ParseError> {
        let read = |text: &str| {
            text.parse().map_err(|error: ParseIntError| match error.kind() {
                IntErrorKind::PosOverflow => past_limit(name, text, &format!("is past the limit of {}", T::LIMIT)),
                _ => invalid(name, text, "a whole number in range"),
            })
        };
        self.value(name).map(read).transpose()
    }

    pub fn duration(&self, name: &'static str) -> Result<Option<Duration>, ParseError> {
        let read = |text| match duration::parse(text) {
            Some(time) => Ok(time),
            None if duration::is_too_long(text) => Err(past_limit(name, text, duration::PAST_THE_LIMIT)),
            None => Err(invalid(name, text, "a time with a unit, such as 90s")),
        };
        self.value(name).map(read).transpose()
    }

    /// `--timeout`, where zero means none.
    pub fn timeout(&self) -> Result<Option<Duration>, ParseError> {
        Ok(self.duration("timeout")?.filter(|timeout| !timeout.is_zero()))
    }

    /// `--grace-period`, where a negative one leaves it to the object.
    pub fn grace_period(&self) -> Result<Option<i64>, ParseError> {
        Ok(self.number("grace-period")?.filter(|seconds| *seconds >= 0))
    }
}

/// A type of number that a flag can take.
pub(crate) trait Whole: FromStr<Err = ParseIntError> {
    const LIMIT: u64;
}

macro_rules! whole {
    ($($type:ty)*) => {$(impl Whole for $type { const LIMIT: u64 = <$type>::MAX as u64; })*};
}

whole!(u16 i32 u32 i64 usize);

fn past_limit(flag: &str, value: &str, fault: &str) -> ParseError {
    ParseError::new(format!("invalid argument {value:?} for \"--{flag}\" flag: it {fault}"))
}

pub(crate) fn invalid(flag: &str, value: &str, expected: &str) -> ParseError {
    ParseError::new(format!("invalid argument {value:?} for \"--{flag}\" flag")).with_hint(format!("give {expected}"))
}

fn unsupported(verb: &str, spelling: &str, flags: &[Flag]) -> ParseError {
    let advice = match spelling {
        "-w" | "--watch" => {
            "time passes only when you let it: use `sleep 1m` or `kubectl wait`, then look again. ".into()
        }
        "--delete-local-data" => "kubectl now calls it --delete-emptydir-data. ".into(),
        "--context" | "--kubeconfig" | "--cluster" => "there is only this cluster, so leave it out. ".into(),
        _ => closest(spelling, flags.iter().map(|flag| flag.name))
            .map_or(String::new(), |near| format!("did you mean --{near}? ")),
    };
    let names: Vec<_> = flags.iter().map(|flag| format!("--{}", flag.name)).collect();
    let supported = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
    ParseError::new(format!("`{verb}` does not support the flag {spelling}"))
        .with_hint(format!("{advice}Supported flags: {supported}"))
}
