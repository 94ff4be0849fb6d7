//! Functions of numbers.

use super::{Arguments, Called};
use crate::Value;

/// Terraform's own limit.
const LONGEST_RANGE: usize = 1024;

pub(super) fn call(name: &str, args: Arguments) -> Called<Option<Value>> {
    let extreme = |pick| {
        args.all(0, Arguments::number)?.into_iter().reduce(pick).ok_or("must pass at least one number".to_owned())
    };
    let number = match name {
        "abs" => args.number(0)?.abs(),
        "ceil" => args.number(0)?.ceil(),
        "floor" => args.number(0)?.floor(),
        "signum" => f64::from(args.whole(0)?.signum() as i8),
        "pow" => args.number(0)?.powf(args.number(1)?),
        "min" => extreme(f64::min as fn(f64, f64) -> f64)?,
        "max" => extreme(f64::max)?,
        "sum" => Arguments(args.items(0)?)
            .all(0, Arguments::number)?
            .into_iter()
            .reduce(|a, b| a + b)
            .ok_or("cannot sum an empty list")?,
        "parseint" => {
            let base = u32::try_from(args.whole(1)?).ok().filter(|base| (2..=36).contains(base));
            i64::from_str_radix(&args.text(0)?, base.ok_or("the base must be from 2 to 36")?)
                .map_err(|error| error.to_string())? as f64
        }
        "tonumber" if args.get(0)?.is_null() => return Ok(Some(Value::Null)),
        "tonumber" => args.number(0)?,
        "range" => return range(&args.all(0, Arguments::number)?).map(Some),
        _ => return Ok(None),
    };
    if number.is_finite() { Ok(Some(number.into())) } else { Err("the result is not a finite number".into()) }
}

fn range(numbers: &[f64]) -> Called {
    let towards = |start: f64, end: f64| (start, end, if end < start { -1.0 } else { 1.0 });
    let (start, end, step) = match *numbers {
        [end] => towards(0.0, end),
        [start, end] => towards(start, end),
        [start, end, step] => (start, end, step),
        _ => return Err("must have one, two, or three arguments".into()),
    };
    let all = std::iter::successors(Some(start), |last| Some(last + step));
    let all: Vec<_> =
        all.take_while(|each| if step < 0.0 { *each > end } else { *each < end }).take(LONGEST_RANGE + 1).collect();
    if all.len() > LONGEST_RANGE {
        Err(format!("more than {LONGEST_RANGE} values were generated"))
    } else {
        Ok(Value::list(all))
    }
}
