//! Sprig's dates and durations, and Go's layouts. The local zone is UTC.

use time::{Date, Duration, Month, OffsetDateTime, Time as Clock, UtcOffset};

use super::Flow::{Derives, Own};
use super::Parameter::{Any, Str, Time};
use super::{Function, function};
use crate::template::{Data, Failure, Machine, Outcome, Value};

/// The first moment of the year 1.
pub(in crate::template) const ZERO_TIME: OffsetDateTime = match OffsetDateTime::from_unix_timestamp(-62_135_596_800) {
    Ok(time) => time,
    Err(_) => OffsetDateTime::UNIX_EPOCH,
};

pub(super) const FUNCTIONS: &[Function] = &[
    function("now", &[], Own, |m, _| Ok(m.now.into())),
    function("date", &[Str, Any], Derives, |m, a| in_zone(m, a.str(0), &a[1], "")),
    function("dateInZone date_in_zone", &[Str, Any, Str], Derives, |m, a| in_zone(m, a.str(0), &a[1], a.str(2))),
    function("htmlDate", &[Any], Derives, |m, a| in_zone(m, "2006-01-02", &a[0], "")),
    function("htmlDateInZone", &[Any, Str], Derives, |m, a| in_zone(m, "2006-01-02", &a[0], a.str(1))),
    function("unixEpoch", &[Time], Derives, |_, a| Ok(a.time(0).unix_timestamp().to_string().into())),
    function("dateModify date_modify", &[Str, Time], Derives, |_, a| {
        Ok(a.time(1).saturating_add(duration(a.str(0)).unwrap_or_default()).into())
    }),
    function("mustDateModify must_date_modify", &[Str, Time], Derives, |_, a| {
        let change =
            duration(a.str(0)).ok_or_else(|| Failure::new(format!("time: invalid duration {:?}", a.str(0))))?;
        Ok(a.time(1).saturating_add(change).into())
    }),
    function("toDate", &[Str, Str], Derives, |_, a| Ok(parse(a.str(0), a.str(1)).unwrap_or(ZERO_TIME).into())),
    function("mustToDate", &[Str, Str], Derives, |_, a| {
        let failure = || Failure::new(format!("parsing time {:?} as {:?}: cannot parse it", a.str(1), a.str(0)));
        parse(a.str(0), a.str(1)).map(Value::from).ok_or_else(failure)
    }),
    function("ago", &[Any], Derives, |m, a| Ok(seconds((m.now - moment(m, &a[0])).whole_seconds()))),
    function("duration", &[Any], Derives, |_, a| match &a[0].data {
        Data::Int64(count) => Ok(seconds(*count)),
        Data::Str(text) => Ok(seconds(text.parse().unwrap_or(0))),
        _ => Ok(seconds(0)),
    }),
    function("durationRound", &[Any], Derives, |m, a| {
        let length = match &a[0].data {
            Data::Int64(nanoseconds) => Duration::nanoseconds(*nanoseconds),
            Data::Str(text) => duration(text).unwrap_or_default(),
            Data::Time(time) => m.now - *time,
            _ => Duration::ZERO,
        };
        let units = [(31_536_000, "y"), (2_592_000, "mo"), (86_400, "d"), (3600, "h"), (60, "m"), (1, "s")];
        let unit = units.into_iter().find(|(size, _)| length.abs() > Duration::seconds(*size));
        Ok(unit.map_or("0s".into(), |(size, unit)| format!("{}{unit}", length.abs().whole_seconds() / size)).into())
    }),
];

fn moment(machine: &Machine, value: &Value) -> OffsetDateTime {
    match value.data {
        Data::Time(time) => time,
        _ => value.as_int().and_then(|unix| OffsetDateTime::from_unix_timestamp(unix).ok()).unwrap_or(machine.now),
    }
}

fn in_zone(machine: &Machine, layout: &str, value: &Value, zone: &str) -> Outcome<Value> {
    if !["", "Local", "UTC", "Etc/UTC", "GMT"].iter().any(|utc| utc.eq_ignore_ascii_case(zone)) {
        return Err(Failure::unsupported(&format!("the time zone {zone:?}, or any but UTC")));
    }
    let time = moment(machine, value);
    Ok(layout_time(time.checked_to_offset(UtcOffset::UTC).unwrap_or(time), layout).into())
}

fn duration(text: &str) -> Option<Duration> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let size = Duration::try_from(skewlab_api::duration::parse(unsigned).filter(|_| !text.contains('d'))?).ok()?;
    Some(if text.starts_with('-') { -size } else { size })
}

fn seconds(count: i64) -> Value {
    let size = skewlab_api::duration::exact(std::time::Duration::from_secs(count.unsigned_abs()));
    format!("{}{size}", if count < 0 { "-" } else { "" }).into()
}

/// The parts of Go's reference time. A longer one comes before those that it starts with.
const PARTS: [&str; 28] = [
    "January", "Jan", "Monday", "Mon", "MST", "2006", "002", "01", "02", "03", "04", "05", "06", "15", "_2", "1", "2",
    "3", "4", "5", "PM", "pm", "Z07:00", "Z0700", "Z07", "-07:00", "-0700", "-07",
];

/// A layout's pieces, each with whether it is a part of the time.
fn pieces(mut layout: &str) -> impl Iterator<Item = (&str, bool)> {
    std::iter::from_fn(move || {
        let first = layout.chars().next()?;
        let after = &layout[first.len_utf8()..];
        let digits = &after[..after.bytes().take_while(u8::is_ascii_digit).count()];
        let is_fraction = matches!(first, '.' | ',')
            && !digits.is_empty()
            && ['0', '9'].iter().any(|digit| digits.trim_matches(*digit).is_empty());
        let part = PARTS.iter().find(|part| layout.starts_with(**part) && !layout.starts_with("_2006"));
        let length = if is_fraction { Some(1 + digits.len()) } else { part.map(|part| part.len()) };
        let piece;
        (piece, layout) = layout.split_at(length.unwrap_or(first.len_utf8()));
        Some((piece, length.is_some()))
    })
}

pub(in crate::template) fn layout_time(time: OffsetDateTime, layout: &str) -> String {
    pieces(layout).map(|(piece, is_part)| if is_part { write_part(time, piece) } else { piece.into() }).collect()
}

fn write_part(time: OffsetDateTime, part: &str) -> String {
    let number = |number: u8| format!("{number:0width$}", width = part.len());
    let offset = time.offset();
    let zone = |between: &str| {
        let (sign, hours) = (if offset.is_negative() { '-' } else { '+' }, offset.whole_hours().abs());
        format!("{sign}{hours:02}{between}{:02}", offset.minutes_past_hour().abs())
    };
    match part {
        "January" => time.month().to_string(),
        "Jan" => time.month().to_string()[..3].into(),
        "Monday" => time.weekday().to_string(),
        "Mon" => time.weekday().to_string()[..3].into(),
        "2006" => format!("{:04}", time.year()),
        "06" => number(time.year().rem_euclid(100) as u8),
        "002" => format!("{:03}", time.ordinal()),
        "01" | "1" => number(time.month().into()),
        "02" | "2" => number(time.day()),
        "_2" => format!("{:2}", time.day()),
        "15" => number(time.hour()),
        "03" | "3" => number((time.hour() + 11) % 12 + 1),
        "04" | "4" => number(time.minute()),
        "05" | "5" => number(time.second()),
        "PM" | "pm" if time.hour() >= 12 => part.into(),
        "PM" => "AM".into(),
        "pm" => "am".into(),
        "MST" if offset.is_utc() => "UTC".into(),
        "Z07:00" | "Z0700" | "Z07" if offset.is_utc() => "Z".into(),
        "Z07:00" | "-07:00" => zone(":"),
        "Z0700" | "-0700" | "MST" => zone(""),
        "Z07" | "-07" => zone("")[..3].into(),
        _ => {
            let fraction = &format!("{}{:09}", &part[..1], time.nanosecond())[..part.len().min(10)];
            if part.ends_with('9') { fraction.trim_end_matches('0').trim_end_matches(['.', ',']) } else { fraction }
                .into()
        }
    }
}

/// Takes a number of `least` to `most` digits from the start of a text.
fn digits(text: &mut &str, least: usize, most: usize) -> Option<i32> {
    let number;
    (number, *text) = text.split_at(text.bytes().take(most).take_while(u8::is_ascii_digit).count());
    number.parse().ok().filter(|_| number.len() >= least)
}

fn word<'t>(text: &mut &'t str) -> &'t str {
    let word;
    (word, *text) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    word
}

fn parse_offset(text: &mut &str) -> Option<i32> {
    let sign;
    (sign, *text) = text.split_at_checked(1)?;
    if sign == "Z" {
        return Some(0);
    }
    let hours = digits(text, 2, 2)?;
    *text = text.strip_prefix(':').unwrap_or(text);
    Some((hours * 3600 + digits(text, 2, 2).unwrap_or(0) * 60) * if sign == "-" { -1 } else { 1 })
}

fn parse(layout: &str, mut text: &str) -> Option<OffsetDateTime> {
    let [mut year, mut month, mut day, mut hour, mut minute, mut second, mut nanosecond, mut offset] =
        [0, 1, 1, 0, 0, 0, 0, 0];
    let text = &mut text;
    for (piece, is_part) in pieces(layout) {
        match piece {
            _ if !is_part => *text = text.strip_prefix(piece)?,
            "January" | "Jan" => {
                let name = word(text).get(..3)?;
                month = (1..=12)
                    .find(|at| Month::December.nth_next(*at).to_string()[..3].eq_ignore_ascii_case(name))?
                    .into();
            }
            "Monday" | "Mon" | "MST" => _ = word(text),
            "2006" => year = digits(text, 4, 4)?,
            "06" => year = digits(text, 2, 2).map(|year| year + if year < 69 { 2000 } else { 1900 })?,
            "01" | "1" => month = digits(text, piece.len(), 2)?,
            "02" | "2" => day = digits(text, piece.len(), 2)?,
            "_2" => {
                *text = text.trim_start_matches(' ');
                day = digits(text, 1, 2)?;
            }
            "15" | "03" | "3" => hour = digits(text, 1, 2)?,
            "04" | "4" => minute = digits(text, piece.len(), 2)?,
            "05" | "5" => {
                second = digits(text, piece.len(), 2)?;
                if let Some(fraction) = text.strip_prefix('.').filter(|after| after.starts_with(char::is_numeric)) {
                    *text = fraction;
                    nanosecond = digits(text, 1, 9)? * 10_i32.pow(9 - (fraction.len() - text.len()) as u32);
                }
            }
            "PM" | "pm" => hour = hour % 12 + if word(text).eq_ignore_ascii_case("pm") { 12 } else { 0 },
            _ if piece.starts_with(['Z', '-']) => offset = parse_offset(text)?,
            _ => {}
        }
    }
    let date = Date::from_calendar_date(year, Month::try_from(month as u8).ok()?, day as u8).ok()?;
    let clock = Clock::from_hms_nano(hour as u8, minute as u8, second as u8, nanosecond as u32).ok()?;
    text.is_empty().then_some(OffsetDateTime::new_in_offset(date, clock, UtcOffset::from_whole_seconds(offset).ok()?))
}
