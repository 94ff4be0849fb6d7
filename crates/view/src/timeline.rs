//! The run over time. A moment is an index into [`Timeline::moments`].

use skewlab_phrase::Phrase;

use crate::{Colour, Demand, view_data};

view_data! {
    #[derive(Default)]
    pub struct Timeline {
        /// Every state that the board can show, in order.
        pub moments: Vec<Moment>,
        pub events: Vec<Event>,
        pub series: Vec<Series>,
        pub removals: Vec<Removal>,
        /// What the cluster is waiting for after the last step, soonest first.
        pub timers: Vec<Timer>,
    }

    #[derive(Copy)]
    pub struct Moment {
        /// Virtual time since the start.
        pub millis: u64,
        /// 0 is the start, 1 the first step.
        pub step: usize,
    }

    pub struct Event {
        pub moment: usize,
        pub warning: bool,
        pub reason: String,
        /// As kubectl names it: `pod/web-0`.
        pub object: String,
        pub message: String,
    }

    /// One workload's ready pods.
    pub struct Series {
        pub name: String,
        pub colour: Colour,
        /// A point for each moment at which a number changed.
        pub points: Vec<Point>,
        /// Empty if it never had a load.
        pub demand: Vec<Demand>,
    }

    #[derive(Copy)]
    pub struct Point {
        pub moment: usize,
        pub ready: u32,
        pub desired: u32,
    }

    /// A node that went.
    pub struct Removal {
        pub moment: usize,
        pub node: String,
        pub by: Phrase,
        /// As in the node's NodeRemoved event.
        pub why: Phrase,
    }

    pub struct Timer {
        pub seconds_left: u64,
        pub description: Phrase,
    }

    /// A time during which a workload had lost pods that were ready before.
    #[derive(Copy)]
    pub struct Dip {
        pub from: usize,
        /// `None` if it lasts to the end.
        pub until: Option<usize>,
        pub lowest: u32,
    }
}

impl Timeline {
    pub fn last(&self) -> usize {
        self.moments.len().saturating_sub(1)
    }

    pub fn millis(&self, moment: usize) -> u64 {
        self.moments.get(moment).map_or(0, |moment| moment.millis)
    }

    /// Where each moment lies between 0 and 1. A gap is as wide as the root of its length, so that an hour's
    /// wait looks long and still leaves room for the seconds of a rollout.
    /// Once there are steps, the start shrinks to leave them most of the room.
    pub fn positions(&self) -> Vec<f64> {
        const START_TO_STEPS: f64 = 0.25;
        let gap = |pair: &[Moment]| 0.3 + (pair[1].millis.saturating_sub(pair[0].millis) as f64 / 1000.0).sqrt();
        let mut gaps: Vec<f64> = self.moments.windows(2).map(gap).collect();
        let (start, steps) =
            gaps.split_at_mut(self.moments.partition_point(|moment| moment.step == 0).saturating_sub(1));
        if !steps.is_empty() {
            let shrink = (START_TO_STEPS * steps.iter().sum::<f64>() / start.iter().sum::<f64>()).min(1.0);
            start.iter_mut().for_each(|gap| *gap *= shrink);
        }
        let room_for_a_mark = gaps.iter().sum::<f64>() / 20.0;
        for (gap, _) in gaps.iter_mut().zip(self.moments.windows(2)).filter(|(_, pair)| pair[0].step != pair[1].step) {
            *gap = gap.max(room_for_a_mark);
        }
        let whole: f64 = gaps.iter().sum();
        let later = gaps.iter().scan(0.0, |reached, gap| {
            *reached += gap;
            Some(*reached / whole)
        });
        std::iter::once(0.0).chain(later).collect()
    }
}

impl Series {
    pub fn at(&self, moment: usize) -> Option<Point> {
        self.points[..self.points.partition_point(|point| point.moment <= moment)].last().copied()
    }

    pub fn demand_at(&self, moment: usize) -> Option<&Demand> {
        self.demand[..self.demand.partition_point(|demand| demand.moment <= moment)].last()
    }

    /// Starting up and scaling are not dips: only falling below what was both reached and still wanted is.
    /// A time with no ready pod at all is a dip of its own, so that its length is the outage's.
    pub fn dips(&self) -> Vec<Dip> {
        let mut dips: Vec<Dip> = Vec::new();
        let mut reached = 0;
        for point in &self.points {
            reached = reached.max(point.ready).min(point.desired);
            let is_short = point.ready < reached;
            match dips.last_mut().filter(|dip| dip.until.is_none()) {
                Some(dip) if is_short && (dip.lowest == 0) == (point.ready == 0) => {
                    dip.lowest = dip.lowest.min(point.ready)
                }
                open => {
                    open.into_iter().for_each(|dip| dip.until = Some(point.moment));
                    dips.extend(is_short.then_some(Dip { from: point.moment, until: None, lowest: point.ready }));
                }
            }
        }
        dips
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dips(counts: &[(u32, u32)]) -> Vec<Dip> {
        let points = counts.iter().enumerate().map(|(moment, &(ready, desired))| Point { moment, ready, desired });
        Series { name: "web".into(), colour: Colour(0), points: points.collect(), demand: Vec::new() }.dips()
    }

    #[test]
    fn starting_and_scaling_are_not_dips() {
        assert_eq!(dips(&[(0, 3), (3, 3), (3, 5), (5, 5), (5, 1), (1, 1), (1, 4), (4, 4)]), []);
    }

    #[test]
    fn a_dip_ends_when_the_earlier_count_is_back() {
        assert_eq!(
            dips(&[(5, 6), (4, 6), (2, 6), (5, 6), (0, 6)]),
            [Dip { from: 1, until: Some(3), lowest: 2 }, Dip { from: 4, until: None, lowest: 0 }]
        );
    }

    #[test]
    fn an_outage_ends_with_the_first_ready_pod() {
        assert_eq!(
            dips(&[(3, 3), (0, 3), (1, 3), (2, 3)]),
            [Dip { from: 1, until: Some(2), lowest: 0 }, Dip { from: 2, until: None, lowest: 1 }]
        );
    }

    #[test]
    fn a_long_start_takes_a_fifth_of_the_axis() {
        let moments = [(0, 0), (90_000, 0), (90_000, 1), (90_000, 2)].map(|(millis, step)| Moment { millis, step });
        let positions = Timeline { moments: moments.into(), ..Timeline::default() }.positions();
        assert_eq!(positions.iter().map(|at| (at * 100.0).round()).collect::<Vec<_>>(), [0.0, 20.0, 60.0, 100.0]);
    }
}
