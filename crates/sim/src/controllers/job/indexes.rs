//! A set of an Indexed Job's indexes, kept as the API writes it: `0,3-5`.

use skewlab_api::Str;

/// The first and the last of each run, in order.
#[derive(Clone, Debug, Default)]
pub(super) struct Indexes(Vec<(i64, i64)>);

impl Indexes {
    pub fn add(&mut self, first: i32, last: i32) {
        let (first, last) = (i64::from(first), i64::from(last));
        if first < 0 || last < first {
            return;
        }
        let touched = self.0.partition_point(|run| run.1 + 1 < first)..self.0.partition_point(|run| run.0 <= last + 1);
        let merged =
            self.0[touched.clone()].iter().fold((first, last), |all, run| (all.0.min(run.0), all.1.max(run.1)));
        self.0.splice(touched, [merged]);
    }

    pub fn add_listed(&mut self, text: &str) {
        for run in text.split(',') {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            if let (Ok(first), Ok(last)) = (first.parse(), last.parse()) {
                self.add(first, last);
            }
        }
    }

    /// Two neighbours are written out, and three or more as a range.
    pub fn listed(&self) -> Str {
        let word = |&(first, last): &(i64, i64)| match last - first {
            0 => first.to_string(),
            1 => format!("{first},{last}"),
            _ => format!("{first}-{last}"),
        };
        Vec::from_iter(self.0.iter().map(word)).join(",").into()
    }

    pub fn has(&self, index: i32) -> bool {
        let index = i64::from(index);
        self.0.get(self.0.partition_point(|run| run.1 < index)).is_some_and(|run| run.0 <= index)
    }

    pub fn count(&self) -> i64 {
        self.0.iter().map(|(first, last)| last - first + 1).sum()
    }

    pub fn count_among(&self, other: &Self) -> i64 {
        let overlap = |a: &(i64, i64), b: &(i64, i64)| (a.1.min(b.1) - a.0.max(b.0) + 1).max(0);
        self.0.iter().flat_map(|own| other.0.iter().map(move |run| overlap(own, run))).sum()
    }

    /// The lowest index that it lacks.
    pub fn first_gap(&self) -> i32 {
        self.0.first().filter(|run| run.0 == 0).map_or(0, |run| i32::try_from(run.1 + 1).unwrap_or(i32::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_merge_whatever_the_order_of_their_indexes() {
        let mut indexes = Indexes::default();
        indexes.add_listed("9,3-4,0,6,1,5,x");
        assert_eq!((indexes.listed().as_str(), indexes.count(), indexes.first_gap()), ("0,1,3-6,9", 7, 2));
        assert_eq!([2, 3, 6, 7, 10].map(|index| indexes.has(index)), [false, true, true, false, false]);
    }
}
