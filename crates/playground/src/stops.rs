//! Cuts a run's log into the moments that the board can show.

use skewlab_api::{Object, Timestamp};
use skewlab_commands::Run;
use skewlab_sim::Change;
use skewlab_view::Moment;

pub struct Stop {
    /// In the store's log.
    pub position: usize,
    pub time: Timestamp,
    pub moment: Moment,
}

/// The cluster before its first pod, then the end of every instant at which the board changed, and of every step.
pub fn stops(run: &Run) -> Vec<Stop> {
    let (log, loads) = (run.cluster().store().log(), run.cluster().loads());
    let start = &run.played()[0];
    let stop = |position, time: Timestamp, step| {
        let millis = time.since(start.began).as_millis() as u64;
        Stop { position, time, moment: Moment { millis, step } }
    };
    let first_pod = log[..start.position].iter().position(|change| matches!(change.object(), Object::Pod(_)));
    let mut stops = Vec::from_iter(first_pod.map(|position| stop(position, start.began, 0)));
    let mut position = first_pod.unwrap_or(start.position);
    for (number, step) in run.played().iter().enumerate() {
        for instant in log[position..step.position].chunk_by(|one, next| one.time == next.time) {
            position += instant.len();
            let sets_load = loads.iter().any(|load| (position - instant.len() + 1..=position).contains(&load.position));
            if instant[0].time < step.ended && (sets_load || instant.iter().any(is_drawn)) {
                stops.push(stop(position, instant[0].time, number));
            }
        }
        stops.push(stop(step.position, step.ended, number));
    }
    stops
}

fn is_drawn(change: &Change) -> bool {
    matches!(change.object(), Object::Pod(_) | Object::Node(_) | Object::PersistentVolume(_))
}
