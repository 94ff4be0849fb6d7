//! Versions and ranges as Helm reads them. They are looser than Cargo's, and a bare version means something else.

use std::cmp::Ordering;

use semver::{BuildMetadata, Prerelease};

#[derive(Clone)]
pub(crate) struct Version(pub semver::Version);

impl Version {
    /// Takes a leading `v`, leading zeros, and fewer than three numbers.
    pub fn parse(text: &str) -> Option<Self> {
        Some(Bound::parse("", text).filter(|bound| !bound.has_wildcard)?.version)
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        self.0.cmp_precedence(&other.0)
    }

    fn numbers(&self) -> [u64; 3] {
        [self.0.major, self.0.minor, self.0.patch]
    }
}

/// One comparison of a range, such as `>=1.21-0`.
struct Bound<'t> {
    operator: &'t str,
    version: Version,
    /// How many of the three numbers are given.
    given: usize,
    has_wildcard: bool,
}

impl<'t> Bound<'t> {
    fn parse(operator: &'t str, text: &str) -> Option<Self> {
        let text = text.strip_prefix('v').unwrap_or(text);
        let (text, build) = text.split_once('+').map_or((text, None), |(text, build)| (text, Some(build)));
        let (text, pre) = text.split_once('-').map_or((text, None), |(text, pre)| (text, Some(pre)));
        let parts = Vec::from_iter(text.split('.'));
        let given = parts.iter().take_while(|part| !matches!(**part, "x" | "X" | "*")).count();
        if parts.len() > 3 || pre == Some("") || build == Some("") {
            return None;
        }
        let number = |at: usize| if at < given { parts[at].parse().ok() } else { Some(0) };
        let version = Version(semver::Version {
            major: number(0)?,
            minor: number(1)?,
            patch: number(2)?,
            pre: Prerelease::new(pre.unwrap_or_default()).ok()?,
            build: BuildMetadata::new(build.unwrap_or_default()).ok()?,
        });
        Some(Self { operator, version, given, has_wildcard: given < parts.len() })
    }

    fn admits(&self, version: &Version) -> bool {
        let (theirs, ours) = (version.numbers(), self.version.numbers());
        let order = version.compare(&self.version);
        let shares = |count: usize| theirs[..count] == ours[..count];
        let order_as_given = |count: usize| theirs[..count].cmp(&ours[..count]);
        let is_near =
            || order.is_ge() && (ours == [0; 3] && self.given.is_multiple_of(3) || shares(self.given.clamp(1, 2)));
        match (self.operator, self.given) {
            ("" | "=", 3) => order.is_eq(),
            ("" | "=" | "~" | "~>", _) => is_near(),
            ("!=", 1) => !shares(1),
            ("!=", 2) => !shares(2) || version.0.pre != self.version.0.pre,
            ("!=", _) => order.is_ne(),
            (">", 1 | 2) => order_as_given(self.given).is_gt(),
            (">", _) => order.is_gt(),
            ("<", _) => order.is_lt(),
            (">=" | "=>", _) => order.is_ge(),
            ("<=" | "=<", 3) => order.is_le(),
            ("<=" | "=<", _) => order_as_given(if self.given == 1 { 1 } else { 2 }).is_le(),
            _ if ours[0] > 0 || self.given == 1 => order.is_ge() && shares(1),
            _ => order.is_ge() && shares(if ours[1] > 0 || self.given == 2 { 2 } else { 3 }),
        }
    }
}

/// The comparisons of a range without `||`.
fn bounds(text: &str) -> Option<Vec<Bound<'_>>> {
    const OPERATORS: [&str; 12] = ["!=", ">=", "=>", "<=", "=<", "~>", "=", ">", "<", "~", "^", ""];
    let (mut bounds, mut rest) = (Vec::<Bound>::new(), text.trim());
    loop {
        let mut operator = OPERATORS.into_iter().find(|operator| rest.starts_with(operator))?;
        rest = rest[operator.len()..].trim_start();
        if let Some(upper) = rest.strip_prefix("- ") {
            (bounds.last_mut()?.operator, operator, rest) = (">=", "<=", upper.trim_start());
        }
        let (version, after) = rest.split_at(rest.find(|c: char| c == ',' || c.is_whitespace()).unwrap_or(rest.len()));
        bounds.push(Bound::parse(operator, version)?);
        if after.is_empty() {
            return Some(bounds);
        }
        rest = after.trim_start();
        rest = rest.strip_prefix(',').unwrap_or(rest).trim_start();
    }
}

/// Whether a version is in a range, or `None` if that is not one. A prerelease is only in a range that names one.
pub(crate) fn satisfies(range: &str, version: &Version) -> Option<bool> {
    let alternatives: Vec<_> = range.split("||").map(bounds).collect::<Option<_>>()?;
    Some(alternatives.iter().any(|bounds| {
        let is_eligible = version.0.pre.is_empty() || bounds.iter().any(|bound| !bound.version.0.pre.is_empty());
        is_eligible && bounds.iter().all(|bound| bound.admits(version))
    }))
}
