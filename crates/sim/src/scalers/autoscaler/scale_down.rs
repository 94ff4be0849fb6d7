//! When each unneeded node is due, and which of those that are due go now.

use std::collections::BTreeMap;

use skewlab_api::{ObjectId, Str, Timestamp, sorting::Sort};
use skewlab_phrase::phrase;

use super::{Keep, Standing, marks, removal::Order, scan::Scan, unneeded::Idle};
use crate::scalers::shared::size::{CpuAndMemory, size_of, total_size};

/// What the groups' minimum sizes and the cluster's lower bounds leave to remove.
struct Allowance {
    taken: BTreeMap<Str, usize>,
    /// `None` where there is no bound.
    size: CpuAndMemory<Option<i64>>,
}

impl Allowance {
    /// Follows `verifyMinSize`.
    fn take(&mut self, Idle { node, group, .. }: &Idle) -> Result<(), Keep> {
        let taken = self.taken.entry(group.name.clone()).or_default();
        if group.desired.saturating_sub(*taken) <= group.min {
            return Err(Keep::OthersGoFirst { group: group.name.clone(), min: group.min });
        }
        let left = self.size.zip_with(size_of(node), |left, size| Some(left? - size));
        if let Some(resource) = left.where_it_is(|left| left.is_some_and(i64::is_negative)).first() {
            return Err(Keep::ClusterMinimum { resource });
        }
        *taken += 1;
        self.size = left;
        Ok(())
    }
}

impl Scan<'_> {
    /// Follows `Planner.NodesToDelete` and `ScaleDownBudgetProcessor.CropNodes`.
    pub fn scale_down(&mut self) {
        let (unneeded, now) = (self.find_unneeded(), self.now);
        let since = |each: &Idle| self.process.unneeded.get(each.name()).copied().unwrap_or(now);
        self.process.unneeded = unneeded.iter().map(|each| (each.name().clone(), since(each))).collect();

        let cool_down = if self.flags.delays_per_group { now } else { self.cool_down_end(None) };
        let earliest = cool_down.max(self.plan.paused_until.unwrap_or(now));
        let mut queue: Vec<_> = unneeded.into_iter().map(|each| (self.ripe_at(&each), each)).collect();
        queue.order_by_key(|(ripe, each)| (earliest.max(*ripe), !each.pods.is_empty(), each.is_risky));

        let mut allowance = self.allowance();
        let mut removals = self.process.removals.len();
        let mut drains = self.process.removals.values().filter(|removal| removal.drains).count();
        for (ripe, each) in queue {
            if let Err(why) = allowance.take(&each) {
                self.keep(each.node, why);
                continue;
            }
            let (name, since, pods) = (each.name().clone(), self.process.unneeded[each.name()], each.pods.len());
            let due = if earliest > now { earliest.max(ripe) } else { ripe };
            let has_turn = removals < self.flags.max_removals && (pods == 0 || drains < self.flags.max_drains);
            let standing = if due <= now && has_turn {
                (removals, drains) = (removals + 1, drains + usize::from(pods > 0));
                self.process.groups.entry(each.group.name.clone()).or_default().last_removal = Some(now);
                let Idle { node, group, utilization, .. } = each;
                let (node, group) = (node.clone(), group.name.clone());
                self.plan.removals.push(Order { node, group, utilization, since, drains: pods > 0 });
                Standing::Removing
            } else {
                self.set_alarm(ObjectId::of(&**each.node), due, phrase!("timer-scale-down"));
                Standing::Unneeded { since, due, cooling_down: cool_down > ripe.max(now), pods }
            };
            self.plan.standings.insert(name, standing);
        }
    }

    /// The scan at which the node will have been unneeded for long enough.
    ///
    /// Follows `Nodes.RemovableAt`.
    fn ripe_at(&self, each: &Idle) -> Timestamp {
        let (flags, since) = (&each.group.flags, self.process.unneeded[each.name()]);
        let wait = if marks::is_ready(each.node, flags) { flags.unneeded_time } else { flags.unready_time };
        self.scan_from(since + wait).max(self.process.scan_after(since, flags))
    }

    /// The first scan that no earlier scale-up or removal holds back: of one group, or of any.
    ///
    /// Follows `StaticAutoscaler.isScaleDownInCooldown`.
    pub fn cool_down_end(&self, group: Option<&Str>) -> Timestamp {
        let notes = self.process.groups.iter().filter(|(name, _)| group.is_none_or(|group| group == *name));
        let ends = notes.flat_map(|(_, notes)| {
            let after_add = notes.ordered.as_ref().map(|(_, time)| *time + self.flags.delay_after_add);
            after_add.into_iter().chain(notes.last_removal.map(|time| time + self.flags.delay_after_delete))
        });
        self.scan_from(ends.fold(self.now, Timestamp::max))
    }

    fn allowance(&self) -> Allowance {
        let (removals, mut taken) = (&self.process.removals, BTreeMap::new());
        removals.values().for_each(|removal| *taken.entry(removal.group.clone()).or_default() += 1);
        let staying = self.world.store.nodes.iter().filter(|node| !removals.contains_key(&node.metadata.name));
        let total = total_size(staying.map(|node| &**node));
        let (least, _) = self.flags.cluster_size();
        Allowance { taken, size: total.zip_with(least, |total, least| (least > 0).then(|| total - least)) }
    }
}
