//! What happened through a run's moments: its events, the nodes that went, and each workload's ready pods.

use skewlab_api::Object;
use skewlab_view::{Colour, Event, Point, Removal, Series, Timeline, Timer};

use crate::demand;
use crate::identity::{desired, id_of, serves};
use crate::played::Played;

/// The page lists the latest events, and no one reads further back than this.
const MOST_EVENTS: usize = 5_000;
/// The page lists no more than this up to the moment that it shows.
const MOST_EVENTS_OF_A_MOMENT: usize = 300;
const MOST_TIMERS: usize = 100;

pub fn timeline(played: &Played) -> Timeline {
    let cluster = played.run.cluster();
    let stops = &played.stops;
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
        events: events(played),
        series: series(played),
        removals: removals.collect(),
        timers: timers.collect(),
    }
}

/// As kubectl names it: `pod/web-0`.
fn named(id: &skewlab_api::ObjectId) -> String {
    format!("{}/{}", id.kind.name().to_lowercase(), id.key.name)
}

/// They are gathered from the end, a moment at a time.
fn events(played: &Played) -> Vec<Event> {
    let stops = &played.stops;
    let moment_of = |event: &skewlab_sim::Event| {
        let millis = event.first.since(played.run.played()[0].began).as_millis() as u64;
        stops.partition_point(|stop| stop.position < event.position || stop.moment.millis < millis).min(stops.len() - 1)
    };
    let mut events = Vec::new();
    let mut earlier = played.run.cluster().events();
    while events.len() < MOST_EVENTS
        && let Some(moment) = earlier.last().map(moment_of)
    {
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
    events
}

#[derive(Default)]
struct Tally {
    ready: u32,
    active: u32,
    /// What the workload's object asks for, while there is one.
    asked: Option<u32>,
    points: Vec<Point>,
}

fn series(played: &Played) -> Vec<Series> {
    let (log, stops, workloads) = (played.run.cluster().store().log(), &played.stops, &played.workloads);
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
                    tally.asked = if by > 0 { desired(object) } else { None };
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
    all.map(|((id, Tally { points, .. }), colour)| Series {
        name: name(id),
        colour: Colour(colour),
        demand: demand::over_time(played, id, &points),
        points,
    })
    .collect()
}
