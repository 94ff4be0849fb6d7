//! Time zones, each by the rule that it has today. Their histories would be a hundred times the size.

use time::{Date, Month, OffsetDateTime, UtcOffset, format_description::well_known::Rfc3339};

use crate::Timestamp;

/// UTC by default, which is the zone of a managed control plane.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zone {
    /// Seconds east of Greenwich.
    offset: i64,
    summer: Option<Summer>,
}

#[derive(Clone, Copy, Debug)]
struct Summer {
    offset: i64,
    begins: Switch,
    ends: Switch,
}

/// When the clocks change: on a weekday in one of a month's weeks, of which the fifth is the last.
#[derive(Clone, Copy, Debug)]
struct Switch {
    month: Month,
    week: u8,
    weekday: u8,
    /// After that day's midnight, by the clocks before the change.
    seconds: i64,
}

/// Each zone's name, in two parts, and its rule.
fn table() -> impl Iterator<Item = ([&'static str; 2], &'static str)> {
    include_str!("zones.txt").lines().filter(|line| !line.starts_with('#')).flat_map(|line| {
        let (rule, names) = line.split_once(' ').unwrap_or_default();
        let mut folder = "";
        names.split(' ').filter_map(move |word| {
            if word.ends_with('/') {
                folder = word;
            }
            (!word.ends_with('/')).then_some(([folder, word], rule))
        })
    })
}

impl Zone {
    /// By its name in the tz database, such as `Europe/Berlin`.
    pub fn named(name: &str) -> Option<Self> {
        Self::of_rule(table().find(|([folder, word], _)| name.strip_prefix(folder) == Some(word))?.1)
    }

    pub fn names() -> Vec<String> {
        table().map(|(parts, _)| parts.concat()).collect()
    }

    /// Such as `2026-01-01T09:00:00+09:00`.
    pub fn local_time(&self, time: Timestamp) -> Option<String> {
        let offset = UtcOffset::from_whole_seconds(self.offset_at(time.seconds())? as i32).ok()?;
        time.date_time().checked_to_offset(offset)?.format(&Rfc3339).ok()
    }

    fn of_rule(rule: &str) -> Option<Self> {
        match Vec::from_iter(rule.split(','))[..] {
            [offset] => Some(Self { offset: seconds(offset)?, summer: None }),
            [offset, summer, begins, ends] => {
                let (begins, ends) = (Switch::parse(begins)?, Switch::parse(ends)?);
                Some(Self { offset: seconds(offset)?, summer: Some(Summer { offset: seconds(summer)?, begins, ends }) })
            }
            _ => None,
        }
    }

    /// `None` past the end of the calendar.
    pub(super) fn offset_at(&self, second: i64) -> Option<i64> {
        let Some(summer) = self.summer else { return Some(self.offset) };
        let year = OffsetDateTime::from_unix_timestamp(second).ok()?.year();
        let (begins, ends) = (summer.begins.in_year(year)? - self.offset, summer.ends.in_year(year)? - summer.offset);
        let is_summer =
            if begins < ends { (begins..ends).contains(&second) } else { !(ends..begins).contains(&second) };
        Some(if is_summer { summer.offset } else { self.offset })
    }
}

fn seconds(minutes: &str) -> Option<i64> {
    Some(minutes.parse::<i64>().ok()? * 60)
}

impl Switch {
    fn parse(text: &str) -> Option<Self> {
        let [month, week, weekday, minutes] = Vec::from_iter(text.split('.'))[..] else { return None };
        let month = Month::try_from(month.parse::<u8>().ok()?).ok()?;
        Some(Self { month, week: week.parse().ok()?, weekday: weekday.parse().ok()?, seconds: seconds(minutes)? })
    }

    /// In seconds since 1970, as if local time were UTC.
    fn in_year(self, year: i32) -> Option<i64> {
        let date = |day| Date::from_calendar_date(year, self.month, day).ok();
        let day = 1 + (7 + self.weekday - date(1)?.weekday().number_days_from_sunday()) % 7 + 7 * (self.week - 1);
        Some(date(day).or_else(|| date(day - 7))?.midnight().assume_utc().unix_timestamp() + self.seconds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_zone_of_the_table_has_an_offset() {
        assert!(table().count() > 500);
        for (name, rule) in table() {
            let offset = Zone::of_rule(rule).and_then(|zone| zone.offset_at(1_782_864_000));
            assert!(offset.is_some_and(|offset| offset.abs() <= 14 * 3600), "{name:?}");
        }
    }
}
