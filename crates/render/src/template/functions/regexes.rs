//! Sprig's regular expressions.

use super::Flow::Derives;
use super::Parameter::{Int, Str};
use super::{Arguments, Function, function};
use crate::template::{ListType, Machine, Meter, Outcome, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    function("regexMatch", &[Str, Str], Derives, |m, a| match m.regex(a.str(0), a.str(1)) {
        Err(failure) if failure.is_refusal() => Err(failure),
        regex => Ok(regex.is_ok_and(|regex| regex.is_match(a.str(1))).into()),
    }),
    function("mustRegexMatch", &[Str, Str], Derives, |m, a| Ok(m.regex(a.str(0), a.str(1))?.is_match(a.str(1)).into())),
    function("regexFind mustRegexFind", &[Str, Str], Derives, |m, a| {
        Ok(m.regex(a.str(0), a.str(1))?.find(a.str(1)).map_or("", |found| found.as_str()).into())
    }),
    function("regexFindAll mustRegexFindAll", &[Str, Str, Int], Derives, |m, a| {
        let regex = m.regex(a.str(0), a.str(1))?;
        let found =
            regex.find_iter(a.str(1)).take(most(a)).map(|found| m.meter.spend(2).map(|()| found.as_str().into()));
        Ok(Value::list_or_nil(ListType::Strings, found.collect::<Outcome<_>>()?))
    }),
    function("regexReplaceAll mustRegexReplaceAll", &[Str, Str, Str], Derives, |m, a| replace(m, a, true)),
    function("regexReplaceAllLiteral mustRegexReplaceAllLiteral", &[Str, Str, Str], Derives, |m, a| {
        replace(m, a, false)
    }),
    function("regexSplit mustRegexSplit", &[Str, Str, Int], Derives, split),
    function("regexQuoteMeta", &[Str], Derives, |_, a| {
        let escaped = |c: char| r"\.+*?()|[]{}^$".contains(c).then_some('\\').into_iter().chain([c]);
        Ok(String::from_iter(a.str(0).chars().flat_map(escaped)).into())
    }),
];

/// The third argument, where a negative one means all.
fn most(arguments: &Arguments) -> usize {
    usize::try_from(arguments.int(2)).unwrap_or(usize::MAX)
}

fn replace(machine: &mut Machine, arguments: &Arguments, expands: bool) -> Outcome<Value> {
    let (text, replacement) = (arguments.str(1), arguments.str(2));
    let (mut out, mut end, references) = (String::new(), 0, replacement.matches('$').count());
    for groups in machine.regex(arguments.str(0), text)?.captures_iter(text) {
        let whole = groups.get(0).map_or(end..end, |whole| whole.range());
        machine.meter.spend(1)?;
        Meter::fits(out.len().saturating_add(whole.len().saturating_mul(references)))?;
        out += &text[end..whole.start];
        if expands {
            groups.expand(replacement, &mut out)
        } else {
            out += replacement
        }
        end = whole.end;
    }
    Ok((out + &text[end..]).into())
}

/// An empty match at either end makes no empty part.
fn split(machine: &mut Machine, arguments: &Arguments) -> Outcome<Value> {
    let (text, most) = (arguments.str(1), most(arguments));
    let regex = machine.regex(arguments.str(0), text)?;
    let (mut parts, mut start, mut last_match) = (Vec::new(), 0, 0);
    for found in regex.find_iter(text).take(most) {
        if parts.len() + 1 == most {
            break;
        }
        machine.meter.spend(2)?;
        parts.extend((found.end() > 0).then(|| Value::from(&text[start..found.start()])));
        (start, last_match) = (found.end(), found.start());
    }
    if most > 0 && (last_match != text.len() || (text.is_empty() && !arguments.str(0).is_empty())) {
        parts.push(text[start..].into());
    }
    Ok(if most == 0 { Value::list_or_nil(ListType::Strings, parts) } else { Value::strings(parts) })
}
