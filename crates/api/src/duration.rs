//! Lengths of time, as flags give them and as kubectl prints them.

use std::time::Duration;

/// Where Go's durations end.
pub const LONGEST: Duration = Duration::from_millis(i64::MAX as u64 / 1_000_000);
/// Continues a sentence about a time that is longer.
pub const PAST_THE_LIMIT: &str = "is past the limit of 292 years";

/// Reads `90s`, `1.5h` or `1h30m`, as Go does, and days too. `None` also for a time past [`LONGEST`].
pub fn parse(text: &str) -> Option<Duration> {
    parse_any_length(text).filter(|time| *time <= LONGEST)
}

/// Whether [`parse`] refuses the text for its length alone.
pub fn is_too_long(text: &str) -> bool {
    parse_any_length(text).is_some_and(|time| time > LONGEST)
}

/// As `sleep` reads an operand, where a bare number is seconds. It is [`Duration::MAX`] if it is past [`LONGEST`].
pub fn of_sleep(word: &str) -> Option<Duration> {
    if matches!(word, "infinity" | "inf") {
        return Some(Duration::MAX);
    }
    let time = parse_any_length(word).or_else(|| parse_any_length(&format!("{word}s")))?;
    Some(if time > LONGEST { Duration::MAX } else { time })
}

fn parse_any_length(text: &str) -> Option<Duration> {
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let (mut rest, mut millis) = (text, 0.0_f64);
    while !rest.is_empty() && text != "0" {
        let (number, tail) = rest.split_at(rest.find(|c| !is_numeric(c))?);
        let (unit, tail) = tail.split_at(tail.find(is_numeric).unwrap_or(tail.len()));
        let units = [("ms", 1.0), ("s", 1e3), ("m", 6e4), ("h", 3.6e6), ("d", 8.64e7)];
        millis += number.parse::<f64>().ok()? * units.iter().find(|(name, _)| *name == unit)?.1;
        rest = tail;
    }
    (!text.is_empty()).then(|| Duration::from_millis(millis.round() as u64))
}

/// As Go prints a duration: `1m0s`.
pub fn exact(duration: Duration) -> String {
    let (hours, minutes) = (duration.as_secs() / 3600, duration.as_secs() / 60 % 60);
    let millis = duration.as_millis() % 60_000;
    let seconds = millis as f64 / 1000.0;
    match (hours, minutes, millis) {
        (0, 0, 1..1000) => format!("{millis}ms"),
        (0, 0, _) => format!("{seconds}s"),
        (0, ..) => format!("{minutes}m{seconds}s"),
        _ => format!("{hours}h{minutes}m{seconds}s"),
    }
}

/// As kubectl's AGE column has it, with two or three figures.
///
/// ```
/// # use {skewlab_api::duration::age, std::time::Duration};
/// let ages = [119, 120, 152, 601, 11_000, 30_000, 180_000, 700_000].map(|s| age(Duration::from_secs(s)));
/// assert_eq!(ages, ["119s", "2m", "2m32s", "10m", "3h3m", "8h", "2d2h", "8d"]);
/// ```
pub fn age(duration: Duration) -> String {
    age_parts(duration).map(|(count, unit)| format!("{count}{unit}")).collect()
}

/// The one or two counts of an [`age`], each with its unit: `s`, `m`, `h`, `d` or `y`.
pub fn age_parts(duration: Duration) -> impl Iterator<Item = (u64, char)> {
    let seconds = duration.as_secs();
    let (minutes, hours, days) = (seconds / 60, seconds / 3600, seconds / 86_400);
    let (whole, unit, part, part_unit) = match () {
        _ if minutes < 2 => (seconds, 's', 0, ' '),
        _ if minutes < 10 => (minutes, 'm', seconds % 60, 's'),
        _ if hours < 3 => (minutes, 'm', 0, ' '),
        _ if hours < 8 => (hours, 'h', minutes % 60, 'm'),
        _ if days < 2 => (hours, 'h', 0, ' '),
        _ if days < 8 => (days, 'd', hours % 24, 'h'),
        _ if days < 2 * 365 => (days, 'd', 0, ' '),
        _ if days < 8 * 365 => (days / 365, 'y', days % 365, 'd'),
        _ => (days / 365, 'y', 0, ' '),
    };
    [(whole, unit)].into_iter().chain((part > 0).then_some((part, part_unit)))
}
