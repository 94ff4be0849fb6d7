//! The regular expressions with which the priority expander names groups. A full library would cost every visitor of
//! the page more than this rare use is worth, so this reads the common part of Go's syntax and refuses the rest.

use std::{collections::BTreeSet, iter::Peekable, ops::RangeInclusive, str::Chars};

/// Bounds on a pattern, which keep matching quick.
const LONGEST: usize = 500;
const DEEPEST: usize = 3;

#[derive(Debug)]
enum Part {
    OneOf { ranges: Vec<RangeInclusive<char>>, negated: bool },
    Start,
    End,
    Either(Vec<Vec<Part>>),
    Repeat(Box<Part>, RangeInclusive<usize>),
}

#[derive(Debug)]
pub(super) struct Pattern(Part);

type Reader<'t> = Peekable<Chars<'t>>;

impl Pattern {
    pub fn parse(text: &str) -> Option<Self> {
        let mut reader = text.chars().peekable();
        let whole = (text.len() <= LONGEST).then(|| alternatives(&mut reader, 0))??;
        reader.next().is_none().then_some(Self(whole))
    }

    /// Whether it matches anywhere in the name.
    pub fn finds(&self, name: &str) -> bool {
        let name: Vec<_> = name.chars().collect();
        !self.0.ends(&name, (0..=name.len()).collect()).is_empty()
    }
}

impl Part {
    /// Where a match can end, given where it may begin.
    fn ends(&self, name: &[char], mut starts: BTreeSet<usize>) -> BTreeSet<usize> {
        match self {
            Self::OneOf { ranges, negated } => {
                let accepts = |letter| ranges.iter().any(|range| range.contains(letter)) != *negated;
                starts.into_iter().filter(|at| name.get(*at).is_some_and(accepts)).map(|at| at + 1).collect()
            }
            Self::Start => starts.take(&0).into_iter().collect(),
            Self::End => starts.take(&name.len()).into_iter().collect(),
            Self::Either(branches) => {
                let through = |parts: &Vec<Part>| parts.iter().fold(starts.clone(), |at, part| part.ends(name, at));
                branches.iter().flat_map(through).collect()
            }
            Self::Repeat(part, times) => {
                let mut ends = BTreeSet::new();
                for done in 0..=*times.end() {
                    if times.contains(&done) {
                        starts.retain(|at| ends.insert(*at));
                    }
                    if starts.is_empty() {
                        break;
                    }
                    starts = part.ends(name, starts);
                }
                ends
            }
        }
    }
}

fn alternatives(reader: &mut Reader, depth: usize) -> Option<Part> {
    let (mut branches, mut parts) = (Vec::new(), Vec::new());
    let any_of = |ranges| Part::OneOf { ranges, negated: false };
    while let Some(letter) = reader.next_if(|letter| *letter != ')') {
        let part = match letter {
            '|' => {
                branches.push(std::mem::take(&mut parts));
                continue;
            }
            '*' | '+' | '?' | '{' => {
                let times = repetitions(letter, reader)?;
                // A lazy repetition matches the same names.
                reader.next_if_eq(&'?');
                Part::Repeat(parts.pop().filter(|part| !matches!(part, Part::Repeat(..)))?.into(), times)
            }
            '(' if depth == DEEPEST => return None,
            '(' => {
                if reader.next_if_eq(&'?').is_some() {
                    reader.next_if_eq(&':')?;
                }
                let inner = alternatives(reader, depth + 1)?;
                reader.next().map(|_| inner)?
            }
            '[' => class(reader)?,
            '^' => Part::Start,
            '$' => Part::End,
            '.' => Part::OneOf { ranges: Vec::new(), negated: true },
            '\\' => any_of(escaped(reader.next()?)?),
            _ => any_of(vec![letter..=letter]),
        };
        parts.push(part);
    }
    branches.push(parts);
    Some(Part::Either(branches))
}

fn repetitions(sign: char, reader: &mut Reader) -> Option<RangeInclusive<usize>> {
    let (least, most) = match sign {
        '*' => (0, usize::MAX),
        '+' => (1, usize::MAX),
        '?' => (0, 1),
        _ => {
            let inside: String = reader.take_while(|letter| *letter != '}').collect();
            let (least, most) = inside.split_once(',').unwrap_or((&inside, &inside));
            (least.parse().ok()?, if most.is_empty() { usize::MAX } else { most.parse().ok()? })
        }
    };
    (least <= most.min(16)).then_some(least..=most)
}

fn class(reader: &mut Reader) -> Option<Part> {
    let (mut ranges, negated) = (Vec::new(), reader.next_if_eq(&'^').is_some());
    loop {
        match reader.next()? {
            ']' if !ranges.is_empty() => return Some(Part::OneOf { ranges, negated }),
            '[' => return None,
            '\\' => ranges.extend(escaped(reader.next()?)?),
            first if reader.peek() == Some(&'-') && reader.clone().nth(1) != Some(']') => {
                ranges.push(first..=reader.nth(1)?);
            }
            letter => ranges.push(letter..=letter),
        }
    }
}

fn escaped(letter: char) -> Option<Vec<RangeInclusive<char>>> {
    match letter {
        'd' => Some(vec!['0'..='9']),
        'w' => Some(vec!['0'..='9', 'a'..='z', 'A'..='Z', '_'..='_']),
        _ => letter.is_ascii_punctuation().then(|| vec![letter..=letter]),
    }
}

#[cfg(test)]
mod tests {
    use super::Pattern;

    #[test]
    fn agrees_with_a_real_engine() {
        let patterns = r".* .*spot.* ^spot spot$ ^(spot|big)-\d+$ m5\.large [a-c]$ [^a-z-] a{2} ^.{3,4}$ (?:o|x)+t b?ig (a*)*z [\w-]+-1a .+?1";
        for pattern in patterns.split(' ') {
            let (ours, real) = (Pattern::parse(pattern).unwrap(), regex_lite::Regex::new(pattern).unwrap());
            for name in ["", "spot", "spot-12", "eks-spot-1a", "big-", "m5.large", "m5xlarge", "aaz", "fig"] {
                assert_eq!(ours.finds(name), real.is_match(name), "{pattern} on {name}");
            }
        }
    }

    #[test]
    fn refuses_what_it_cannot_read() {
        for pattern in ["*spot*", "(a", "a)", "[a", r"\pL", "(?i)a", "a**", "a{3,1}", "[[:alpha:]]"] {
            assert!(Pattern::parse(pattern).is_none(), "{pattern}");
        }
    }
}
