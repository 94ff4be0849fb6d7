//! From what the metrics propose to what is done: the windows, the rates and the bounds.

use skewlab_api::{AutoscalerSpec, Behavior, ScalingPolicy, ScalingRules, ScalingUnit, SelectPolicy, Timestamp};

use super::PERIOD_SECONDS;

const DOWN_WINDOW_SECONDS: i32 = 300;
/// No window or period is longer.
const LONGEST_SECONDS: i32 = 3600;

/// A condition's reason and message.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Verdict {
    pub reason: &'static str,
    pub message: &'static str,
}

const fn verdict(reason: &'static str, message: &'static str) -> Verdict {
    Verdict { reason, message }
}

const NOT_HELD: Verdict = verdict("ReadyForNewScale", "recommended size matches current size");
const HELD_UP: Verdict = verdict(
    "ScaleDownStabilized",
    "recent recommendations were higher than current one, applying the highest recent recommendation",
);
const HELD_DOWN: Verdict = verdict(
    "ScaleUpStabilized",
    "recent recommendations were lower than current one, applying the lowest recent recommendation",
);
const WITHIN_RANGE: Verdict = verdict("DesiredWithinRange", "the desired count is within the acceptable range");
const TOO_FEW: Verdict = verdict("TooFewReplicas", "the desired replica count is less than the minimum replica count");
const TOO_MANY: Verdict =
    verdict("TooManyReplicas", "the desired replica count is more than the maximum replica count");
const UP_LIMIT: Verdict =
    verdict("ScaleUpLimit", "the desired replica count is increasing faster than the maximum scale rate");
const DOWN_LIMIT: Verdict =
    verdict("ScaleDownLimit", "the desired replica count is decreasing faster than the maximum scale rate");

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Decision {
    pub replicas: i32,
    /// For `AbleToScale`.
    pub held: Verdict,
    /// For `ScalingLimited`.
    pub limit: Verdict,
    pub is_limited: bool,
}

/// What an autoscaler has proposed and done lately.
#[derive(Clone, Debug, Default)]
pub(super) struct Past {
    proposals: Vec<(Timestamp, i32)>,
    changes: Vec<(Timestamp, i32)>,
    /// The proposal of the last look, which the looks that were left out since would have repeated.
    standing: Option<i32>,
    has_begun: bool,
}

/// The entries of the last so many seconds. The real beat is a little late each time, so one of just that age is out.
fn recent(entries: &[(Timestamp, i32)], now: Timestamp, seconds: i32) -> impl Iterator<Item = i32> {
    entries.iter().filter(move |(time, _)| time.plus_seconds(seconds.into()) > now).map(|(_, number)| *number)
}

impl Past {
    /// Follows `recordInitialRecommendation`.
    pub fn begin(&mut self, now: Timestamp, current: i32) {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.proposals.push((now, current));
        }
    }

    /// Begins a look.
    pub fn catch_up(&mut self, now: Timestamp) {
        let previous = Timestamp::from_millis(now.millis() - PERIOD_SECONDS * 1000);
        self.proposals.extend(self.standing.take().map(|standing| (previous, standing)));
        for entries in [&mut self.proposals, &mut self.changes] {
            entries.retain(|(time, _)| time.plus_seconds(LONGEST_SECONDS.into()) > now);
        }
    }

    pub fn recommend(&mut self, now: Timestamp, proposed: i32) {
        self.proposals.push((now, proposed));
        self.standing = Some(proposed);
    }

    pub fn rescaled(&mut self, now: Timestamp, change: i32) {
        self.changes.push((now, change));
    }

    /// Follows `normalizeDesiredReplicas` and `normalizeDesiredReplicasWithBehaviors`.
    pub fn decide(&self, spec: &AutoscalerSpec, now: Timestamp, current: i32, proposed: i32) -> Decision {
        let highest = |seconds| recent(&self.proposals, now, seconds).fold(proposed, i32::max);
        let lowest = |seconds| recent(&self.proposals, now, seconds).fold(proposed, i32::min);
        let (steadied, floor, ceiling) = match &spec.behavior {
            None => (highest(DOWN_WINDOW_SECONDS), 0, current.saturating_mul(2).max(4)),
            Some(Behavior { scale_up: up, scale_down: down }) => {
                let at_least = lowest(up.stabilization_window_seconds.unwrap_or(0));
                let at_most = highest(down.stabilization_window_seconds.unwrap_or(DOWN_WINDOW_SECONDS));
                let reach = |rules, sign| current.saturating_add(sign * self.allowed_change(rules, now, current, sign));
                (current.max(at_least).min(at_most), reach(down, -1), reach(up, 1))
            }
        };
        let held = match &spec.behavior {
            _ if steadied == proposed => NOT_HELD,
            Some(_) if proposed >= current => HELD_DOWN,
            _ => HELD_UP,
        };
        let most = if ceiling < spec.max_replicas { (ceiling, UP_LIMIT) } else { (spec.max_replicas, TOO_MANY) };
        let least = if floor > spec.min_replicas { (floor, DOWN_LIMIT) } else { (spec.min_replicas, TOO_FEW) };
        let (replicas, limit) = match steadied {
            above if above > most.0 => most,
            below if below < least.0 => least,
            within => (within, WITHIN_RANGE),
        };
        Decision { replicas, held, limit, is_limited: replicas != steadied }
    }

    /// By how many pods the rules let the size move now, upward if `sign` is 1 and downward if it is -1.
    ///
    /// Follows `calculateScaleUpLimitWithScalingRules` and `calculateScaleDownLimitWithBehaviors`.
    fn allowed_change(&self, rules: &ScalingRules, now: Timestamp, current: i32, sign: i32) -> i32 {
        let by_policy = rules.policies.iter().map(|ScalingPolicy { r#type, value, period_seconds }| {
            let before = current - recent(&self.changes, now, *period_seconds).sum::<i32>();
            let scaled = f64::from(before) * (1.0 + f64::from(sign) * f64::from(*value) / 100.0);
            let limit = match r#type {
                ScalingUnit::Pods => before.saturating_add(sign * value),
                ScalingUnit::Percent if sign > 0 => scaled.ceil() as i32,
                ScalingUnit::Percent => scaled as i32,
            };
            limit.saturating_sub(current).saturating_mul(sign)
        });
        let chosen = match rules.select_policy {
            SelectPolicy::Max => by_policy.max(),
            SelectPolicy::Min => by_policy.min(),
            SelectPolicy::Disabled => None,
        };
        chosen.unwrap_or(0).max(0)
    }

    /// The first beat at which the same proposal leads to another decision, as the past runs out.
    pub fn next_change(
        &self,
        spec: &AutoscalerSpec,
        now: Timestamp,
        current: i32,
        proposed: i32,
    ) -> Option<(Timestamp, Decision)> {
        let present = self.decide(spec, now, current, proposed);
        if present.held == NOT_HELD && ![UP_LIMIT, DOWN_LIMIT].contains(&present.limit) {
            return None;
        }
        let beats =
            (1..=i64::from(LONGEST_SECONDS) / PERIOD_SECONDS).map(|beat| now.plus_seconds(beat * PERIOD_SECONDS));
        beats.map(|time| (time, self.decide(spec, time, current, proposed))).find(|(_, later)| *later != present)
    }
}
