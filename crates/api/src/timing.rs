//! The annotations by which a pod says what a manifest cannot: how long its program takes.

use std::time::Duration;

use crate::{Labels, duration};

/// From the start of its containers until it answers its probes.
pub const STARTS_IN: &str = "skewlab/starts-in";
/// From SIGTERM until it exits.
pub const STOPS_IN: &str = "skewlab/stops-in";
/// From the start of its containers until they exit with success.
pub const RUNS_FOR: &str = "skewlab/runs-for";
pub const ANNOTATIONS: [&str; 3] = [STARTS_IN, STOPS_IN, RUNS_FOR];

/// How long a Job's pod runs if nothing says.
pub const JOB_RUN_TIME: Duration = Duration::from_secs(300);
/// The same for a hook, which has to end within the five minutes that Helm gives it.
pub const HOOK_RUN_TIME: Duration = Duration::from_secs(10);

/// `never` and `forever` are [`Duration::MAX`].
pub fn parse(text: &str) -> Option<Duration> {
    if matches!(text, "never" | "forever") { Some(Duration::MAX) } else { duration::parse(text) }
}

pub fn stated(annotations: &Labels, key: &str) -> Option<Duration> {
    parse(annotations.value(key)?)
}
