//! Regions, zones and subnets.

use std::collections::{BTreeMap, BTreeSet};

use skewlab_api::{Node, Str, format_str, keys};

use super::{Cloud, Task};
use crate::Cluster;

pub(super) const DEFAULT_REGION: &str = "us-east-1";

#[derive(Clone, Debug, Default)]
pub(super) struct Zones {
    /// Every zone that has had a node, with its id if a node told it.
    seen: BTreeMap<Str, Option<Str>>,
    down: BTreeSet<Str>,
    /// The zone of each subnet.
    subnets: BTreeMap<Str, Str>,
}

/// `us-east-1` for `us-east-1a`; `None` for a name of another form.
pub fn region_of(zone: &str) -> Option<&str> {
    let region = zone.strip_suffix(|letter: char| letter.is_ascii_lowercase())?;
    let (area, number) = region.rsplit_once('-')?;
    (area.contains('-') && number.parse::<u8>().is_ok()).then_some(region)
}

impl Zones {
    pub fn learn_from(&mut self, node: &Node) {
        if let Some(zone) = node.zone() {
            let id = self.seen.entry(zone.clone()).or_default();
            *id = id.take().or_else(|| node.metadata.labels.get(keys::AWS_ZONE_ID).cloned());
        }
    }

    /// Each account has its own mapping from names to ids, so one that no node has told is made up: `use1-az1`.
    pub fn id_of(&self, zone: &str) -> Option<Str> {
        if let Some(Some(told)) = self.seen.get(zone) {
            return Some(told.clone());
        }
        let short = [("north", "n"), ("south", "s"), ("east", "e"), ("west", "w"), ("central", "c"), ("-", "")];
        let region = short.iter().fold(region_of(zone)?.to_owned(), |name, (word, letter)| name.replace(word, letter));
        let first = u32::from(zone.bytes().last()? - b'a') + 1;
        let is_free = |id: &Str| !self.seen.values().flatten().any(|taken| taken == id);
        (first..).map(|number| format_str!("{region}-az{number}")).find(is_free)
    }
}

impl Cloud {
    /// Whether `sim fail-zone` has taken it down, so that nothing launches there.
    pub fn is_zone_down(&self, zone: &str) -> bool {
        self.zones.down.contains(zone)
    }

    /// The region of the first group or node that is in one.
    pub fn region(&self) -> &str {
        let mut zones = self.groups().flat_map(|group| &group.spec.zones).chain(self.zones.seen.keys());
        zones.find_map(|zone| region_of(zone)).unwrap_or(DEFAULT_REGION)
    }

    /// A subnet that nothing has declared is known by the end of its name: `subnet-us-east-1a`, `subnet-1a` or
    /// `subnet-a`.
    pub fn zone_of_subnet(&self, subnet: &str, region: &str) -> Option<Str> {
        if let Some(zone) = self.zones.subnets.get(subnet) {
            return Some(zone.clone());
        }
        let name = subnet.strip_prefix("subnet-").unwrap_or(subnet);
        let words: Vec<_> = name.split('-').collect();
        let tail = words[words.len().saturating_sub(3)..].join("-");
        let ends_in_zone = tail.find('-') == Some(2) && region_of(&tail).is_some();
        match words.last()?.as_bytes() {
            _ if self.zones.seen.contains_key(name) => Some(name.into()),
            _ if ends_in_zone => Some(tail.into()),
            [letter @ b'a'..=b'z'] | [b'1'..=b'9', letter @ b'a'..=b'z'] => {
                Some(format_str!("{region}{}", char::from(*letter)))
            }
            _ => None,
        }
    }
}

impl Cluster {
    /// Tells `aws eks create-nodegroup` where a subnet lies.
    pub fn declare_subnet(&mut self, id: impl Into<Str>, zone: impl Into<Str>) {
        self.cloud.zones.subnets.insert(id.into(), zone.into());
    }

    /// While a zone is down, groups launch in their other zones. Its nodes are failed apart from this.
    pub fn set_zone_down(&mut self, zone: &str, is_down: bool) {
        if is_down {
            self.cloud.zones.down.insert(zone.into());
        } else {
            self.cloud.zones.down.remove(zone);
        }
        for name in self.cloud.groups().map(|group| group.spec.name.clone()).collect::<Vec<_>>() {
            Task::Scale(name).wake(self);
        }
    }
}
