//! A CronJob's schedule: its syntax, and the moments at which it ticks.

mod fields;
mod zone;

use time::OffsetDateTime;

use self::fields::Fields;
pub use self::zone::Zone;
use crate::{Timestamp, duration};

/// A schedule that does not tick for this long, such as one for 30 February, is taken never to.
const HORIZON_SECONDS: i64 = 5 * 366 * 86_400;

#[derive(Clone, Copy, Debug)]
pub struct Schedule(Rhythm);

#[derive(Clone, Copy, Debug)]
enum Rhythm {
    /// In seconds, from the tick before.
    Every(i64),
    Calendar(Fields, Zone),
}

impl Schedule {
    /// Five fields, `@hourly` and its kin, or `@every 90m`. A `TZ=` before them wins over `zone`.
    ///
    /// # Errors
    /// In the API server's words.
    pub fn parse(text: &str, mut zone: Zone) -> Result<Self, String> {
        let mut text = text;
        if let Some(rest) = text.strip_prefix("TZ=").or(text.strip_prefix("CRON_TZ=")) {
            let (name, rest) = rest.split_once(' ').unwrap_or((rest, ""));
            zone = Zone::named(name).ok_or(format!("provided bad location {name}: unknown time zone {name}"))?;
            text = rest.trim();
        }
        if let Some(interval) = text.strip_prefix("@every ") {
            if duration::is_too_long(interval) {
                return Err(format!("failed to parse duration {text}: it {}", duration::PAST_THE_LIMIT));
            }
            let time = duration::parse(interval).filter(|_| !interval.contains('d'));
            let time = time.ok_or(format!("failed to parse duration {text}: time: invalid duration {interval:?}"))?;
            return Ok(Self(Rhythm::Every(time.as_secs().max(1) as i64)));
        }
        let fields = match text {
            "@yearly" | "@annually" => "0 0 1 1 *",
            "@monthly" => "0 0 1 * *",
            "@weekly" => "0 0 * * 0",
            "@daily" | "@midnight" => "0 0 * * *",
            "@hourly" => "0 * * * *",
            _ if text.starts_with('@') => return Err(format!("unrecognized descriptor: {text}")),
            _ => text,
        };
        Ok(Self(Rhythm::Calendar(Fields::parse(fields)?, zone)))
    }

    /// The first tick after a moment.
    pub fn next(&self, after: Timestamp) -> Option<Timestamp> {
        let after = after.seconds();
        match &self.0 {
            Rhythm::Every(interval) => Some(at(after + interval)),
            Rhythm::Calendar(fields, zone) => seek(fields, zone, after - after.rem_euclid(60) + 60, true),
        }
    }

    /// The last tick after one moment and up to another.
    pub fn latest(&self, after: Timestamp, until: Timestamp) -> Option<Timestamp> {
        let (from, to) = (after.seconds(), until.seconds());
        let tick = match &self.0 {
            Rhythm::Every(interval) => Some(at(to - (to - from).rem_euclid(*interval))),
            Rhythm::Calendar(fields, zone) => seek(fields, zone, to - to.rem_euclid(60), false),
        };
        tick.filter(|tick| tick.seconds() > from)
    }
}

fn at(seconds: i64) -> Timestamp {
    Timestamp::from_millis(seconds.saturating_mul(1000))
}

/// Walks from a whole minute to the nearest tick. It walks in UTC, so a local hour that summer time skips has no ticks,
/// and one that it repeats has them twice.
fn seek(fields: &Fields, zone: &Zone, start: i64, forward: bool) -> Option<Timestamp> {
    let mut second = start;
    while (second - start).abs() < HORIZON_SECONDS {
        let local = OffsetDateTime::from_unix_timestamp(second.checked_add(zone.offset_at(second)?)?).ok()?;
        let (hour, minute) = (i64::from(local.hour()), i64::from(local.minute()));
        let (hours_left, minutes_left) = if forward { (23 - hour, 60 - minute) } else { (hour, minute + 1) };
        let minutes = if !fields.has_day(local.date()) {
            // Short of the day's end by what a change of the clocks can take from it.
            (hours_left - 2).max(0) * 60 + minutes_left
        } else if !fields.has_hour(local.hour()) {
            minutes_left
        } else if !fields.has_minute(local.minute()) {
            1
        } else {
            return Some(at(second));
        };
        second += if forward { minutes * 60 } else { -minutes * 60 };
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks that walking back finds the same ticks.
    fn ticks(text: &str, zone: &str, after: &str) -> String {
        let (schedule, after) = (Schedule::parse(text, Zone::named(zone).unwrap()).unwrap(), after.parse().unwrap());
        let ticks = Vec::from_iter(std::iter::successors(schedule.next(after), |tick| schedule.next(*tick)).take(3));
        for pair in ticks.windows(2) {
            assert_eq!(schedule.latest(after, at(pair[1].seconds() - 1)), Some(pair[0]), "{text}");
        }
        Vec::from_iter(ticks.iter().map(|tick| tick.to_string()[5..16].to_owned())).join(" ")
    }

    #[test]
    fn fields_combine_as_in_cron() {
        for (text, expected) in [
            ("*/20 * * * *", "01-01T00:20 01-01T00:40 01-01T01:00"),
            ("5/30 9-17/8 * * mon", "01-05T09:05 01-05T09:35 01-05T17:05"),
            ("0 0 3,10 * SUN", "01-03T00:00 01-04T00:00 01-10T00:00"),
            ("0 0 */2 * 0", "01-03T00:00 01-04T00:00 01-05T00:00"),
            ("@monthly", "02-01T00:00 03-01T00:00 04-01T00:00"),
            ("@every 1h30m", "01-01T01:30 01-01T03:00 01-01T04:30"),
            ("0 0 30 feb ?", ""),
        ] {
            assert_eq!(ticks(text, "UTC", "2026-01-01T00:00:00Z"), expected, "{text}");
        }
    }

    #[test]
    fn summer_time_skips_an_hour_and_repeats_one() {
        let new_york = |text, after| ticks(text, "America/New_York", after);
        assert_eq!(new_york("30 2 * * *", "2026-03-07T00:00:00Z"), "03-07T07:30 03-09T06:30 03-10T06:30");
        assert_eq!(new_york("30 1 * * *", "2026-11-01T00:00:00Z"), "11-01T05:30 11-01T06:30 11-02T06:30");
        assert_eq!(
            ticks("0 9 * * *", "Australia/Sydney", "2026-04-03T00:00:00Z"),
            "04-03T22:00 04-04T23:00 04-05T23:00"
        );
        assert_eq!(ticks("@daily", "Asia/Kolkata", "2026-01-01T00:00:00Z"), "01-01T18:30 01-02T18:30 01-03T18:30");
    }
}
