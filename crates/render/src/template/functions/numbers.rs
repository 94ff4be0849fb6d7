//! Sprig's arithmetic. What is no number counts as zero, and integers wrap around.

use rust_decimal::{Decimal, RoundingStrategy};

use super::Flow::{Derives, Same};
use super::Parameter::{Any, Float, Int, More, Str};
use super::{Arguments, Function, error, function, int, int64};
use crate::template::{Data, Failure, ListType, Machine, Outcome, Value, format, scan};

/// The decimal places of a quotient.
const PLACES: u32 = 16;

pub(super) const FUNCTIONS: &[Function] = &[
    function("int", &[Any], Same, |_, a| Ok(int(to_int(&a[0])))),
    function("int64", &[Any], Same, |_, a| Ok(int64(to_int(&a[0])))),
    function("float64", &[Any], Same, |_, a| Ok(to_float(&a[0]).into())),
    function("atoi", &[Str], Same, |_, a| Ok(int(a.str(0).parse().unwrap_or(0)))),
    function("toDecimal", &[Any], Derives, |_, a| {
        Ok(int64(i64::from_str_radix(&format::plain(&a[0]), 8).unwrap_or(0)))
    }),
    function("add1", &[Any], Derives, |_, a| Ok(int64(to_int(&a[0]).wrapping_add(1)))),
    function("add", &[Any, More], Derives, |_, a| Ok(integers(a, i64::wrapping_add))),
    function("sub", &[Any, Any], Derives, |_, a| Ok(integers(a, i64::wrapping_sub))),
    function("mul", &[Any, Any, More], Derives, |_, a| Ok(integers(a, i64::wrapping_mul))),
    function("div", &[Any, Any], Derives, |_, a| divide(a, i64::wrapping_div)),
    function("mod", &[Any, Any], Derives, |_, a| divide(a, i64::wrapping_rem)),
    function("max biggest", &[Any, Any, More], Derives, |_, a| Ok(integers(a, i64::max))),
    function("min", &[Any, Any, More], Derives, |_, a| Ok(integers(a, i64::min))),
    function("maxf", &[Any, Any, More], Derives, |_, a| Ok(a.iter().map(to_float).fold(f64::MIN, f64::max).into())),
    function("minf", &[Any, Any, More], Derives, |_, a| Ok(a.iter().map(to_float).fold(f64::MAX, f64::min).into())),
    function("add1f", &[Any], Derives, |_, a| decimals(&[a[0].clone(), int(1)], Decimal::checked_add)),
    function("addf", &[Any, More], Derives, |_, a| decimals(a, Decimal::checked_add)),
    function("subf", &[Any, Any, More], Derives, |_, a| decimals(a, Decimal::checked_sub)),
    function("mulf", &[Any, Any, More], Derives, |_, a| decimals(a, Decimal::checked_mul)),
    function("divf", &[Any, Any, More], Derives, |_, a| {
        if a[1..].iter().any(|divisor| to_float(divisor) == 0.0) {
            return error("decimal division by 0");
        }
        decimals(a, |a, b| {
            Some(a.checked_div(b)?.round_dp_with_strategy(PLACES, RoundingStrategy::MidpointAwayFromZero))
        })
    }),
    function("floor", &[Any], Derives, |_, a| Ok(to_float(&a[0]).floor().into())),
    function("ceil", &[Any], Derives, |_, a| Ok(to_float(&a[0]).ceil().into())),
    function("round", &[Any, Int, Float, More], Derives, |_, a| {
        let scale: f64 = format!("1e{}", a.int(1)).parse().unwrap_or(1.0);
        let (scaled, threshold) = (to_float(&a[0]) * scale, a.get(2).map_or(0.5, to_float));
        Ok((if scaled.fract() >= threshold { scaled.ceil() } else { scaled.floor() } / scale).into())
    }),
    function("until", &[Int], Derives, |m, a| counted(m, 0, a.int(0), if a.int(0) < 0 { -1 } else { 1 })),
    function("untilStep", &[Int, Int, Int], Derives, |m, a| counted(m, a.int(0), a.int(1), a.int(2))),
    function("seq", &[Int, More], Derives, sequence),
];

/// Follows the `cast` library: `"5.0"` is 5, `"010"` is 8, and `"1.5"` is 0.
pub(super) fn to_int(value: &Value) -> i64 {
    match &value.data {
        Data::Int(number) | Data::Int64(number) => *number,
        Data::Float(number) => *number as i64,
        Data::Bool(flag) => (*flag).into(),
        Data::Str(text) => {
            let whole = text.trim_end_matches('0').strip_suffix('.').filter(|_| text.ends_with('0'));
            scan::integer(whole.unwrap_or(text)).unwrap_or(0)
        }
        _ => 0,
    }
}

fn to_float(value: &Value) -> f64 {
    match &value.data {
        Data::Float(number) => *number,
        Data::Str(text) => text.replace('_', "").parse().unwrap_or(0.0),
        _ => to_int(value) as f64,
    }
}

fn integers(values: &[Value], combine: fn(i64, i64) -> i64) -> Value {
    int64(values.iter().map(to_int).reduce(combine).unwrap_or(0))
}

fn divide(values: &[Value], combine: fn(i64, i64) -> i64) -> Outcome<Value> {
    if to_int(&values[1]) == 0 { error("runtime error: integer divide by zero") } else { Ok(integers(values, combine)) }
}

/// Sprig reckons in decimals, so `addf 0.1 0.2` is 0.3.
fn decimals(values: &[Value], combine: fn(Decimal, Decimal) -> Option<Decimal>) -> Outcome<Value> {
    let numbers = values.iter().map(|value| to_float(value).to_string().parse::<Decimal>().ok());
    let result = numbers.reduce(|a, b| combine(a?, b?)).unwrap_or(Some(Decimal::ZERO));
    let result = result.and_then(|result| result.normalize().to_string().parse::<f64>().ok());
    result.map(Value::from).ok_or_else(|| Failure::unsupported("decimal arithmetic with more than 28 digits"))
}

/// From `start` up to but without `stop`.
fn counted(machine: &Machine, start: i64, stop: i64, step: i64) -> Outcome<Value> {
    let (distance, stride) = (i128::from(stop) - i128::from(start), i128::from(step));
    let count = if distance.signum() * stride.signum() == 1 { (distance - stride.signum()) / stride + 1 } else { 0 };
    machine.meter.spend(usize::try_from(2 * count).unwrap_or(usize::MAX))?;
    let numbers = (0..count as i64).map(|turn| int(start.wrapping_add(turn.wrapping_mul(step))));
    Ok(Value::list(ListType::Ints, numbers.collect()))
}

fn sequence(machine: &mut Machine, arguments: &Arguments) -> Outcome<Value> {
    let (start, step, end) = match Vec::from_iter(arguments.iter().map(to_int))[..] {
        [end] => (1, None, end),
        [start, end] => (start, None, end),
        [start, step, end] => (start, Some(step), end),
        _ => return Ok("".into()),
    };
    let direction = if end < start { -1 } else { 1 };
    let numbers = counted(machine, start, end.saturating_add(direction), step.unwrap_or(direction))?;
    Ok(format::plain(&numbers).trim_matches(['[', ']']).into())
}
