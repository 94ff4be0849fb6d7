//! Pieces of sentences that several rules need.

use skewlab_api::{is_zone_key, keys};
use skewlab_phrase::{Arg, Phrase, phrase};

use crate::{
    outage::both,
    survey::{Spread, Survey, Workload},
};

fn sort_of(key: &str) -> &'static str {
    match key {
        keys::HOSTNAME => "node",
        _ if is_zone_key(key) => "zone",
        _ => "other",
    }
}

/// `3 zones`
pub(super) fn domains(key: &str, count: usize) -> Phrase {
    phrase!("finding-domains", sort = sort_of(key), key = key, count = count)
}

/// `zone us-east-1a`
pub(super) fn domain(key: &str, value: &str) -> Phrase {
    phrase!("finding-domain", sort = sort_of(key), key = key, value = value)
}

/// `a, b, c and 4 more`
pub(super) fn some<T: ToString>(names: &[T]) -> Arg {
    let shown = if names.len() > 4 { 3 } else { names.len() };
    let more = (names.len() > shown).then(|| phrase!("finding-more", count = names.len() - shown).into());
    Arg::List(names[..shown].iter().map(|name| Arg::Text(name.to_string())).chain(more).collect())
}

/// A sentence about a skewed spread, and then its cause if that is an autoscaler's scale-in.
pub(super) fn with_scale_in(survey: &Survey, workload: &Workload, spread: &Spread, problem: Phrase) -> Phrase {
    match survey.skewed_by_scale_in(workload, spread) {
        Some(before) => both(problem, phrase!("finding-scaled-in", before = before, after = workload.replicas)),
        None => problem,
    }
}

/// For a finding about room that further nodes would end.
pub(super) fn fixed_nodes(survey: &Survey) -> Option<Phrase> {
    let is_fixed = !survey.is_starter() && !survey.has_karpenter && !survey.run.cluster().autoscaler().is_running();
    is_fixed.then(|| phrase!("finding-on-fixed-nodes"))
}
