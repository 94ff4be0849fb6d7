//! The five fields of a schedule.

use time::Date;

const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
const WEEKDAYS: &str = "sun mon tue wed thu fri sat";

#[derive(Clone, Copy, Debug)]
pub(super) struct Fields {
    minutes: Field,
    hours: Field,
    days: Field,
    months: Field,
    weekdays: Field,
}

#[derive(Clone, Copy, Debug, Default)]
struct Field {
    /// A bit for each value.
    values: u64,
    is_star: bool,
}

impl Fields {
    pub fn parse(text: &str) -> Result<Self, String> {
        let words = Vec::from_iter(text.split_whitespace());
        let [minutes, hours, days, months, weekdays] = words[..] else {
            return Err(format!("expected exactly 5 fields, found {}: [{}]", words.len(), words.join(" ")));
        };
        Ok(Self {
            minutes: Field::parse(minutes, (0, 59), "")?,
            hours: Field::parse(hours, (0, 23), "")?,
            days: Field::parse(days, (1, 31), "")?,
            months: Field::parse(months, (1, 12), MONTHS)?,
            weekdays: Field::parse(weekdays, (0, 6), WEEKDAYS)?,
        })
    }

    /// If both the day of the month and that of the week are restricted, either will do.
    pub fn has_day(&self, date: Date) -> bool {
        let (day, weekday) = (self.days.has(date.day()), self.weekdays.has(date.weekday().number_days_from_sunday()));
        let needs_both = self.days.is_star || self.weekdays.is_star;
        self.months.has(date.month().into()) && if needs_both { day && weekday } else { day || weekday }
    }

    pub fn has_hour(&self, hour: u8) -> bool {
        self.hours.has(hour)
    }

    pub fn has_minute(&self, minute: u8) -> bool {
        self.minutes.has(minute)
    }
}

impl Field {
    fn has(self, value: u8) -> bool {
        self.values & (1 << value) != 0
    }

    /// `names` stand for the values from the least on.
    fn parse(text: &str, (least, most): (usize, usize), names: &str) -> Result<Self, String> {
        let value = |word: &str| {
            let named = names.split_whitespace().position(|name| name.eq_ignore_ascii_case(word));
            named.map_or_else(|| number(word), |index| Ok(least + index))
        };
        let mut field = Self::default();
        for part in text.split(',').filter(|part| !part.is_empty()) {
            let (range, step) = part.split_once('/').map_or((part, None), |(range, step)| (range, Some(step)));
            let is_star = matches!(range, "*" | "?");
            let (first, last) = match range.split_once('-') {
                _ if is_star => (least, most),
                Some((_, last)) if last.contains('-') => return Err(format!("too many hyphens: {part}")),
                Some((first, last)) => (value(first)?, value(last)?),
                None if step.is_some() => (value(range)?, most),
                None => (value(range)?, value(range)?),
            };
            let step = match step {
                Some(step) if step.contains('/') => return Err(format!("too many slashes: {part}")),
                Some(step) => number(step)?,
                None => 1,
            };
            let fault = match () {
                _ if first < least => Some(format!("beginning of range ({first}) below minimum ({least})")),
                _ if last > most => Some(format!("end of range ({last}) above maximum ({most})")),
                _ if first > last => Some(format!("beginning of range ({first}) beyond end of range ({last})")),
                _ if step == 0 => Some("step of range should be a positive number".to_owned()),
                _ => None,
            };
            if let Some(fault) = fault {
                return Err(format!("{fault}: {part}"));
            }
            field.values |= (first..=last).step_by(step).map(|value| 1 << value).sum::<u64>();
            field.is_star |= is_star && step == 1;
        }
        Ok(field)
    }
}

fn number(word: &str) -> Result<usize, String> {
    let parsed = word.parse::<u32>().map(|number| number as usize);
    parsed.map_err(|_| format!("failed to parse int from {word}: strconv.Atoi: parsing {word:?}: invalid syntax"))
}
