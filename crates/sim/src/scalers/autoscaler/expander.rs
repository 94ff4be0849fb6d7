//! Which group grows, when several could.

use regex_lite::{Regex, RegexBuilder};
use skewlab_api::{CPU, Key, Kind, MEMORY, Object, ObjectId, amount_of};
use skewlab_phrase::{Phrase, phrase};

use super::{flags::Flags, scale_up::Offer, scan::Scan};
use crate::{aws::names, scalers::shared::size::requests_of, world::World};

const PRIORITIES: &str = "cluster-autoscaler-priority-expander";
/// Of a pattern once it is compiled, which it is at each scan that has a choice to make.
const LARGEST_PATTERN_BYTES: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Expander {
    LeastWaste,
    MostPods,
    LeastNodes,
    Priority,
    Random,
}

impl Expander {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "least-waste" => Self::LeastWaste,
            "most-pods" => Self::MostPods,
            "least-nodes" => Self::LeastNodes,
            "priority" => Self::Priority,
            "random" => Self::Random,
            _ => return None,
        })
    }
}

impl Scan<'_> {
    /// Each expander in turn keeps the offers that it likes best, and chance settles what is left.
    ///
    /// Follows `chainStrategy.BestOption`.
    pub fn choose<'g>(&mut self, mut offers: Vec<Offer<'g>>) -> Option<Offer<'g>> {
        let tie_break = self.tie_break("expander");
        for expander in &self.flags.expanders.0 {
            match expander {
                _ if offers.len() <= 1 => break,
                Expander::LeastWaste => keep_lowest(&mut offers, waste),
                Expander::MostPods => keep_lowest(&mut offers, |offer| std::cmp::Reverse(offer.packing.pods.len())),
                Expander::LeastNodes => keep_lowest(&mut offers, |offer| offer.packing.nodes()),
                Expander::Random => keep_lowest(&mut offers, |offer| tie_break(&offer.group.name)),
                Expander::Priority => match priorities(self.world, self.flags) {
                    Ok(tiers) => keep_lowest(&mut offers, |offer| {
                        // AWS's provider goes by the name of the Auto Scaling group, which ends in an id.
                        let name = &offer.group.name;
                        let known_as = [name.to_string(), names::auto_scaling_group(name, &offer.group.cloud.uid)];
                        let fits = |pattern: &Regex| known_as.iter().any(|name| pattern.is_match(name));
                        // Upstream starts its search at -1, so a lower priority is as good as no match.
                        let matched = tiers.iter().filter(|(priority, pattern)| *priority >= -1 && fits(pattern));
                        std::cmp::Reverse(matched.map(|(priority, _)| *priority).max())
                    }),
                    Err(why) => self.plan.warnings.push(("PriorityConfigMapInvalid", why.english())),
                },
            }
        }
        offers.into_iter().min_by_key(|offer| tie_break(&offer.group.name))
    }
}

fn keep_lowest<T, S: PartialOrd + Copy>(items: &mut Vec<T>, score: impl Fn(&T) -> S) {
    let scores: Vec<_> = items.iter().map(score).collect();
    let lowest = scores.iter().copied().reduce(|lowest, each| if each < lowest { each } else { lowest });
    let mut scores = scores.into_iter();
    items.retain(|_| scores.next() == lowest);
}

/// The shares of the new nodes' CPU and of their memory that the pods leave unused, added up.
///
/// Follows `leastwaste.BestOptions`.
fn waste(offer: &Offer) -> f64 {
    let requested = requests_of(&offer.packing.pods);
    let unused = |resource| {
        let bought = amount_of(offer.template.capacity(), resource).milli() as f64 * offer.packing.nodes() as f64;
        (bought - amount_of(&requested, resource).milli() as f64) / bought.max(1.0)
    };
    unused(CPU) + unused(MEMORY)
}

/// Each pattern of the priority expander's ConfigMap with its priority, or why there are none.
///
/// Follows `priority.parsePrioritiesYAMLString`.
pub(super) fn priorities(world: &World, flags: &Flags) -> Result<Vec<(i64, Regex)>, Phrase> {
    let key = Key::new(flags.namespace.clone(), PRIORITIES);
    let Some(Object::Other(map)) = world.store.get(&ObjectId { kind: Kind::Other("ConfigMap".into()), key }) else {
        return Err(phrase!("remark-priorities-missing", name = PRIORITIES, namespace = &flags.namespace));
    };
    let malformed = || phrase!("remark-priorities-shape", name = PRIORITIES);
    let text = map.rest.get("data").and_then(|data| data["priorities"].as_str()).ok_or_else(malformed)?;
    let tiers = skewlab_manifest::parse_value(text).map_err(|_| malformed())?;
    let mut all = Vec::new();
    for (priority, patterns) in tiers.as_object().ok_or_else(malformed)? {
        let priority = priority.parse().map_err(|_| malformed())?;
        for pattern in patterns.as_array().ok_or_else(malformed)? {
            let text = pattern.as_str().ok_or_else(malformed)?;
            let pattern = RegexBuilder::new(text)
                .size_limit(LARGEST_PATTERN_BYTES)
                .build()
                .map_err(|_| phrase!("remark-priorities-pattern", pattern = format!("{text:?}")))?;
            all.push((priority, pattern));
        }
    }
    Ok(all)
}
