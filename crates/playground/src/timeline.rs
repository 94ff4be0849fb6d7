//! Cuts a run's log into moments, and counts each workload's ready pods through them.

use skewlab_api::{Object, Timestamp};
use skewlab_commands::Run;
use skewlab_sim::Change;
use skewlab_view::{Colour, Event, Moment, Point, Removal, Series, Timeline, Timer};

use crate::identity::{Workloads, desired, id_of, serves};
use crate::played::Played;

/// The page lists the latest events, and no one reads further back than this.
const MOST_EVENTS: usize = 5_000;
/// The page lists no more than this up to the moment that it shows.
const MOST_EVENTS_OF_A_MOMENT: usize = 300;
const MOST_TIMERS: usize = 100;

pub struct Stop {
    /// In the store's log.
    pub position: usize,
    pub time: Timestamp,
    pub moment: Moment,
}

/// The cluster before its first pod, then the end of every instant at which the board changed, and of every step.
pub fn stops(run: &Run) -> Vec<Stop> {
    let (log, played) = (run.cluster().store().log(), run.played());
    let stop = |position, time: Timestamp, step| Stop {
        time,
        position,
        moment: Moment { millis: time.since(played[0].began).as_millis() as u64, step },
    };
    let is_drawn =
        |change: &Change| matches!(change.object(), Object::Pod(_) | Object::Node(_) | Object::PersistentVolume(_));
    let first_pod = log[..played[0].position].iter().position(|change| matches!(change.object(), Object::Pod(_)));
    let mut stops: Vec<Stop> = first_pod.map(|position| stop(position, played[0].began, 0)).into_iter().collect();
    let mut position = first_pod.unwrap_or(played[0].position);
    for (number, step) in played.iter().enumerate() {
        for instant in log[position..step.position].chunk_by(|one, next| one.time == next.time) {
            position += instant.len();
            if instant[0].time < step.ended && instant.iter().any(is_drawn) {
                stops.push(stop(position, instant[0].time, number));
            }
        }
        stops.push(stop(step.position, step.ended, number));
    }
    stops
}

pub fn timeline(played: &Played) -> Timeline {
    let (cluster, stops) = (played.run.cluster(), &played.stops);
    let named = |id: &skewlab_api::ObjectId| format!("{}/{}", id.kind.name().to_lowercase(), id.key.name);
    let moment_of = |event: &skewlab_sim::Event| {
        let millis = event.first.since(played.run.played()[0].began).as_millis() as u64;
        stops.partition_point(|stop| stop.position < event.position || stop.moment.millis < millis).min(stops.len() - 1)
    };
    let (mut events, mut earlier) = (Vec::new(), cluster.events());
    while let Some(moment) = earlier.last().map(moment_of).filter(|_| events.len() < MOST_EVENTS) {
        let first = earlier.partition_point(|event| moment_of(event) < moment).min(earlier.len() - 1);
        events.extend(earlier[first..].iter().rev().take(MOST_EVENTS_OF_A_MOMENT).map(|event| Event {
            moment,
            warning: event.warning,
            reason: event.reason.into(),
            object: named(&event.object),
            message: event.message.clone(),
        }));
        earlier = &earlier[..first];
    }
    events.reverse();
    let removals = cluster.cloud().removals().iter().map(|removal| Removal {
        moment: stops.partition_point(|stop| stop.position < removal.position).min(stops.len() - 1),
        node: removal.node.to_string(),
        by: removal.by.phrase(),
        why: removal.why.phrase(),
    });
    let timers = cluster.timers().take(MOST_TIMERS).map(|timer| Timer {
        seconds_left: timer.due.since(cluster.now()).as_millis().div_ceil(1000) as u64,
        description: timer.phrase(named(&timer.object)),
    });
    Timeline {
        moments: stops.iter().map(|stop| stop.moment).collect(),
        events,
        series: series(cluster.store().log(), stops, &played.workloads),
        removals: removals.collect(),
        timers: timers.collect(),
    }
}

#[derive(Default)]
struct Tally {
    ready: u32,
    active: u32,
    /// What the workload's object asks for, while there is one.
    asked: Option<u32>,
    points: Vec<Point>,
}

fn series(log: &[Change], stops: &[Stop], workloads: &Workloads) -> Vec<Series> {
    let mut tallies: Vec<Tally> = workloads.all().iter().map(|_| Tally::default()).collect();
    let mut from = 0;
    for (moment, stop) in stops.iter().enumerate() {
        let mut touched = Vec::new();
        for change in &log[from..stop.position] {
            for (object, by) in [(&change.old, -1), (&change.new, 1)] {
                let Some(object) = object else { continue };
                let (colour, is_itself) = match object {
                    Object::Pod(pod) => (workloads.colour_of(pod), false),
                    _ => match workloads.of_object(object) {
                        Some(id) => (workloads.colour(&id), id == id_of(object.kind().name(), object.meta())),
                        None => continue,
                    },
                };
                let tally = &mut tallies[colour.0 as usize];
                if let Object::Pod(pod) = object {
                    tally.ready = tally.ready.saturating_add_signed(by * i32::from(serves(pod)));
                    tally.active = tally.active.saturating_add_signed(by * i32::from(pod.is_active()));
                } else if is_itself {
                    tally.asked = desired(object).filter(|_| by > 0);
                }
                touched.push(colour);
            }
        }
        for colour in touched {
            let Tally { ready, active, asked, points } = &mut tallies[colour.0 as usize];
            let point = Point { moment, ready: *ready, desired: asked.unwrap_or(*active) };
            if points.last().is_none_or(|last| (last.ready, last.desired) != (point.ready, point.desired)) {
                points.push(point);
            }
        }
        from = stop.position;
    }
    let all = workloads.all().iter().zip(tallies).zip(0..).filter(|((_, tally), _)| !tally.points.is_empty());
    let mut namesakes = rustc_hash::FxHashMap::<&str, usize>::default();
    workloads.all().iter().for_each(|id| *namesakes.entry(&id.name).or_default() += 1);
    let name = |id: &skewlab_view::ObjectId| if namesakes[id.name.as_str()] > 1 { id.key() } else { id.name.clone() };
    all.map(|((id, Tally { points, .. }), colour)| Series { name: name(id), colour: Colour(colour), points }).collect()
}
