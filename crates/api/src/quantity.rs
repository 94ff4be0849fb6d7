//! Exact amounts such as `250m` and `1.5Gi`.

use std::{cmp::Ordering, fmt, iter::Sum, ops, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

const NANOS: i128 = 1_000_000_000;
const DECIMAL_SUFFIXES: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/// An amount, exact to a billionth, that prints in the notation it was written in.
///
/// ```
/// # use skewlab_api::Quantity;
/// let memory: Quantity = "1.5Gi".parse().unwrap();
/// assert_eq!((memory.value(), memory.to_string().as_str()), (1_610_612_736, "1536Mi"));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Quantity {
    nanos: i128,
    notation: Notation,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Notation {
    #[default]
    Decimal,
    Binary,
    Exponent,
}

/// `Display` gives the API server's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuantityError {
    Format,
    Number,
    Suffix,
}

impl Quantity {
    pub fn from_milli(milli: i64) -> Self {
        Self { nanos: i128::from(milli) * 1_000_000, notation: Notation::Decimal }
    }

    pub fn from_units(units: i64) -> Self {
        Self { nanos: i128::from(units) * NANOS, notation: Notation::Decimal }
    }

    /// Prints with binary suffixes where it can.
    pub fn from_bytes(bytes: i64) -> Self {
        Self { notation: Notation::Binary, ..Self::from_units(bytes) }
    }

    /// Whole units, rounded away from zero.
    pub fn value(self) -> i64 {
        self.in_units_of(NANOS)
    }

    /// Thousandths, rounded away from zero.
    pub fn milli(self) -> i64 {
        self.in_units_of(1_000_000)
    }

    /// The precision at which the API server stores a resource list.
    pub fn rounded_up_to_milli(self) -> Self {
        Self { nanos: divide_away_from_zero(self.nanos, 1_000_000).saturating_mul(1_000_000), ..self }
    }

    pub fn is_zero(self) -> bool {
        self.nanos == 0
    }

    pub fn is_negative(self) -> bool {
        self.nanos < 0
    }

    fn in_units_of(self, unit: i128) -> i64 {
        divide_away_from_zero(self.nanos, unit).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }
}

fn divide_away_from_zero(amount: i128, unit: i128) -> i128 {
    let whole = amount / unit;
    whole + (amount - whole * unit).signum()
}

/// The power of two and the power of ten that a suffix stands for.
fn parse_suffix(suffix: &str) -> Option<(Notation, u32, i64)> {
    if let Some(index) = DECIMAL_SUFFIXES.iter().position(|known| *known == suffix) {
        return Some((Notation::Decimal, 0, index as i64 * 3 - 9));
    }
    if let Some(index) = BINARY_SUFFIXES.iter().position(|known| *known == suffix) {
        return Some((Notation::Binary, index as u32 * 10, 0));
    }
    let exponent: i32 = suffix.strip_prefix(['e', 'E'])?.parse().ok()?;
    Some((Notation::Exponent, 0, exponent.into()))
}

/// `digits × 2^twos × 10^tens`, rounded up. Decimal long multiplication keeps any number of digits exact.
fn scale(digits: impl DoubleEndedIterator<Item = u8>, twos: u32, tens: i64) -> i128 {
    let mut digits = digits.rev();
    // Nearly every amount is a few digits with no fraction of a billionth.
    if let (0..=3, 0..=9, 0..=50) = (digits.size_hint().1.unwrap_or(usize::MAX), tens, twos) {
        let whole = digits.rfold(0, |sum, digit| sum * 10 + i128::from(digit - b'0'));
        return (whole << twos) * i128::from(10_u32.pow(tens as u32));
    }
    let (mut total, mut carry, mut inexact) = (0_i128, 0_u128, false);
    for power in tens.. {
        match digits.next() {
            Some(digit) => carry += u128::from(digit - b'0') << twos,
            None if carry == 0 => break,
            None => {}
        }
        let digit = (carry % 10) as i128;
        carry /= 10;
        if power < 0 {
            inexact |= digit != 0;
        } else if digit != 0 {
            total = total.saturating_add(10_i128.saturating_pow(power.min(40) as u32).saturating_mul(digit));
        }
    }
    total.saturating_add(inexact.into())
}

impl FromStr for Quantity {
    type Err = QuantityError;

    fn from_str(text: &str) -> Result<Self, QuantityError> {
        fn split_digits(text: &str) -> (&str, &str) {
            text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
        }
        let (whole, rest) = split_digits(text.strip_prefix(['+', '-']).unwrap_or(text));
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let exponent = suffix.trim_start_matches(|c| "eEinumkKMGTP".contains(c));
        if text.is_empty() || !split_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent)).1.is_empty() {
            return Err(QuantityError::Format);
        }
        let (notation, twos, tens) = parse_suffix(suffix).ok_or(QuantityError::Suffix)?;
        // Upstream reads a missing number as zero, except where the suffix is too large or small for its fast path.
        if whole.is_empty() && fraction.is_empty() && (twos > 40 || tens < -9) {
            return Err(QuantityError::Number);
        }
        let mut nanos = scale(whole.bytes().chain(fraction.bytes()), twos, tens + 9 - fraction.len() as i64);
        if notation == Notation::Binary {
            nanos = nanos.min(i128::from(i64::MAX) * NANOS);
        }
        Ok(Self { nanos: if text.starts_with('-') { -nanos } else { nanos }, notation })
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn reduce(mut amount: i128, base: i128, most: usize) -> (i128, usize) {
            let mut steps = 0;
            while steps < most && amount % base == 0 {
                (amount, steps) = (amount / base, steps + 1);
            }
            (amount, steps)
        }
        if self.is_zero() {
            return f.write_str("0");
        }
        if self.notation == Notation::Binary
            && self.nanos % NANOS == 0
            && self.nanos.unsigned_abs() >= 1024 * NANOS as u128
        {
            let (amount, steps) = reduce(self.nanos / NANOS, 1024, BINARY_SUFFIXES.len() - 1);
            return write!(f, "{amount}{}", BINARY_SUFFIXES[steps]);
        }
        let (amount, steps) = reduce(self.nanos, 1000, DECIMAL_SUFFIXES.len() - 1);
        match steps as i32 * 3 - 9 {
            exponent if self.notation == Notation::Exponent && exponent != 0 => write!(f, "{amount}e{exponent}"),
            _ => write!(f, "{amount}{}", DECIMAL_SUFFIXES[steps]),
        }
    }
}

impl fmt::Display for QuantityError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Format => {
                "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'"
            }
            Self::Number => "unable to parse numeric part of quantity",
            Self::Suffix => "unable to parse quantity's suffix",
        })
    }
}

impl std::error::Error for QuantityError {}

impl TryFrom<&Value> for Quantity {
    type Error = QuantityError;

    fn try_from(value: &Value) -> Result<Self, QuantityError> {
        match value {
            Value::String(text) => text.trim().parse(),
            Value::Number(number) => number.to_string().parse(),
            Value::Null => Ok(Self::default()),
            _ => Err(QuantityError::Format),
        }
    }
}

impl<'de> Deserialize<'de> for Quantity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::try_from(&Value::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl Serialize for Quantity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl PartialEq for Quantity {
    fn eq(&self, other: &Self) -> bool {
        self.nanos == other.nanos
    }
}

impl Eq for Quantity {}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Quantity {
    fn cmp(&self, other: &Self) -> Ordering {
        self.nanos.cmp(&other.nanos)
    }
}

impl ops::Add for Quantity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let notation = if self.is_zero() { other.notation } else { self.notation };
        Self { nanos: self.nanos.saturating_add(other.nanos), notation }
    }
}

impl ops::Sub for Quantity {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        ops::Add::add(self, Self { nanos: other.nanos.saturating_neg(), ..other })
    }
}

impl Sum for Quantity {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::default(), ops::Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_exact_and_print_canonically() {
        for (text, milli, canonical) in [
            ("0.25", 250, "250m"),
            (".5", 500, "500m"),
            ("1500m", 1500, "1500m"),
            ("2000m", 2000, "2"),
            ("1e8", 100_000_000_000, "100e6"),
            ("128M", 128_000_000_000, "128M"),
            ("0.25Gi", 268_435_456_000, "256Mi"),
            ("0.1Gi", 107_374_182_400, "107374182400m"),
            ("0.5Ki", 512_000, "512"),
            ("100u", 1, "100u"),
            ("0.0000000001", 1, "1n"),
            ("-1.5", -1500, "-1500m"),
            ("1E", i64::MAX, "1E"),
            ("0.000000000000000000000000000000000000000001e42", 1000, "1"),
        ] {
            let amount: Quantity = text.parse().unwrap();
            assert_eq!((amount.milli(), amount.to_string().as_str()), (milli, canonical), "{text}");
        }
    }

    #[test]
    fn huge_amounts_saturate() {
        for text in ["1e2000000000", "99999Ei"] {
            assert_eq!(text.parse::<Quantity>().unwrap().value(), i64::MAX, "{text}");
        }
    }

    #[test]
    fn mistakes_get_upstreams_errors() {
        use QuantityError::*;
        for (text, error) in [("1GB", Format), ("0,5", Format), ("", Format), ("1 Gi", Format), ("256mi", Suffix)] {
            assert_eq!(text.parse::<Quantity>(), Err(error), "{text}");
        }
    }
}
