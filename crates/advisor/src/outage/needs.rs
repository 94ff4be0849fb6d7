//! How many ready pods a workload has to keep through an event.

use skewlab_api::{IntOrPercent, Kind, Object, ObjectMeta, Pod, format_str};

/// Its value is a number of pods, or a percentage of the replicas.
pub const NEEDS: &str = "skewlab/needs";

/// The annotation's value, and whether the workload has it itself and not on its pods. `pod` speaks for a workload that
/// a dump leaves out.
pub(crate) fn written<'w>(object: Option<&'w Object>, pod: Option<&'w Pod>) -> Option<(&'w str, bool)> {
    let value = |meta: Option<&'w ObjectMeta>| meta?.annotations.value(NEEDS);
    let of_pods = match object {
        Some(object) => object.pod_template().map(|template| &template.metadata),
        None => pod.map(|pod| &pod.metadata),
    };
    value(object.map(Object::meta)).map(|own| (own, true)).or_else(|| Some((value(of_pods)?, false)))
}

/// `None` for what is neither a whole number nor a percentage of up to 100.
pub(crate) fn parse(text: &str) -> Option<IntOrPercent> {
    let number = |digits: &str| digits.trim().parse::<i32>().ok().filter(|number| *number >= 0);
    match text.trim().strip_suffix('%') {
        Some(share) => Some(IntOrPercent::Percent(format_str!("{}%", number(share).filter(|share| *share <= 100)?))),
        None => number(text).map(IntOrPercent::Int),
    }
}

/// A value that cannot be read counts as none, and is a finding.
pub(crate) fn of(kind: &Kind, written: Option<&str>, replicas: u32) -> u32 {
    match written.and_then(parse) {
        Some(amount) => amount.of_rounded_up(i32::try_from(replicas).unwrap_or(i32::MAX)).unsigned_abs(),
        None if *kind == Kind::StatefulSet && replicas >= 3 => replicas / 2 + 1,
        None => 1,
    }
}
