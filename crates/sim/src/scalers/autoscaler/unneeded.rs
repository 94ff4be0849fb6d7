//! Which nodes the cluster could do without.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
    time::Duration,
};

use skewlab_api::{Kind, Node, ObjectId, Pod, Resource, Str, Timestamp, sorting::Sort};
use skewlab_phrase::phrase;

use super::{
    Blocker, Keep, Standing,
    blockers::{self, Rules},
    groups::Group,
    marks::{self, SCALE_DOWN_DISABLED, TO_BE_DELETED},
    scan::Scan,
    utilization::Utilization,
};
use crate::cloud::{Cloud, InstanceState};

/// A node that failed its simulated drain, and is not tried again for a while.
#[derive(Clone, Debug)]
pub(super) struct Unremovable {
    why: Keep,
    recheck: Timestamp,
    /// Nothing has changed since, so each recheck would only find the same.
    is_current: bool,
}

/// A node that is used little enough to go.
pub(super) struct Idle<'a> {
    pub node: &'a Rc<Node>,
    pub group: &'a Group,
    pub utilization: Utilization,
    /// The pods that would have to move; known once its drain has been simulated.
    pub pods: Vec<Rc<Pod>>,
    /// Their budgets do not let them all go at once.
    pub is_risky: bool,
}

impl Idle<'_> {
    pub fn name(&self) -> &Str {
        &self.node.metadata.name
    }
}

impl<'a> Scan<'a> {
    /// Catches up with the rechecks that were skipped because nothing had changed.
    pub fn age_unremovable(&mut self) {
        let period = self.recheck_time().since(self.now).as_millis() as u64;
        let (now, is_outdated) = (self.now, self.process.is_outdated);
        self.process.unremovable.retain(|_, entry| {
            if entry.is_current {
                let missed = (now.since(entry.recheck).as_millis() as u64).div_ceil(period.max(1));
                entry.recheck = entry.recheck + Duration::from_millis(missed * period);
            }
            entry.is_current &= !is_outdated;
            entry.recheck > now
        });
    }

    fn recheck_time(&self) -> Timestamp {
        self.scan_from(self.now + self.flags.recheck_timeout).max(self.next_scan())
    }

    /// Gives every other node its standing.
    ///
    /// Follows `Planner.categorizeNodes`.
    pub fn find_unneeded(&mut self) -> Vec<Idle<'a>> {
        let nodes = &self.world.store.nodes;
        let mut idle: Vec<_> = nodes.iter().filter_map(|node| self.screen(node)).collect();
        let mut rules = Rules::new(self.world, self.flags);
        // Past these two, upstream's order is arbitrary.
        idle.order_by_key(|each| {
            let is_empty = rules.pods_to_move(&self.trial.pods_on(each.name())).is_ok_and(|pods| pods.is_empty());
            let tie_break = self.world.chance.fixed(&["autoscaler", "candidate", each.name()]);
            (!is_empty, !self.process.unneeded.contains_key(each.name()), tie_break)
        });
        // So is the order in which it tries new homes. Nodes that will stay come first here.
        let may_go: BTreeSet<_> = idle.iter().map(|each| each.name().clone()).collect();
        let mut homes: Vec<_> = nodes.iter().map(|node| node.metadata.name.clone()).collect();
        homes.retain(|name| !self.process.removals.contains_key(name));
        homes.order_by_key(|name| may_go.contains(name));

        let (limit, can_rise) = self.unneeded_limit();
        let (mut unneeded, hints) = (Vec::new(), std::mem::take(&mut self.process.hints));
        let mut idle = idle.into_iter().peekable();
        while let Some(mut each) = idle.next_if(|_| unneeded.len() < limit) {
            match self.simulate_drain(each.node, &rules, &homes, &hints) {
                Ok(pods) => {
                    (each.is_risky, each.pods) = (!rules.spend(&pods), pods);
                    unneeded.push(each);
                }
                Err(why) => {
                    let entry = Unremovable { why, recheck: self.recheck_time(), is_current: true };
                    self.process.unremovable.insert(each.name().clone(), entry.clone());
                    self.show_unremovable(each.node, entry);
                }
            }
        }
        if can_rise && let Some(next) = idle.peek() {
            self.set_alarm(ObjectId::of(&**next.node), self.next_scan(), phrase!("timer-looked-at"));
        }
        idle.for_each(|each| self.keep(each.node, Keep::Backlog));
        unneeded
    }

    /// It looks for no more unneeded nodes than it can keep up with removing. Also returns whether the next scan will
    /// look for more.
    ///
    /// Follows `Planner.unneededNodesLimit`.
    fn unneeded_limit(&self) -> (usize, bool) {
        let at_once = self.flags.max_removals as u64;
        let scans = (self.flags.unneeded_time.as_millis() / self.flags.scan_interval.as_millis().max(1)).max(1);
        let ceiling = at_once.saturating_mul(scans as u64 + 1);
        let limit = (self.process.unneeded.len() as u64 + 2 * at_once).min(ceiling);
        (limit as usize, limit < ceiling)
    }

    /// The checks that need no simulation, in upstream's order.
    ///
    /// Follows `Checker.FilterOutUnremovable`.
    fn screen(&mut self, node: &'a Rc<Node>) -> Option<Idle<'a>> {
        let name = &node.metadata.name;
        if self.process.removals.contains_key(name) {
            self.plan.standings.insert(name.clone(), Standing::Removing);
            return None;
        }
        let group = self.group_that_may_shrink(node).map_err(|why| self.keep(node, why)).ok()?;
        let pods = self.trial.pods_on(name);
        for pod in &pods {
            if let Some(time) = blockers::forgotten_at(pod) {
                let what = phrase!("timer-overlooked");
                self.set_alarm(ObjectId::of(&**pod), time, what);
            }
        }
        if let Some(entry) = self.process.unremovable.get(name).cloned() {
            self.show_unremovable(node, entry);
            return None;
        }
        let utilization = self.measure(node, &pods, group).map_err(|why| self.keep(node, why)).ok()?;
        Some(Idle { node, group, utilization, pods: Vec::new(), is_risky: false })
    }

    /// Follows `PreFilteringScaleDownNodeProcessor.GetScaleDownCandidates`.
    fn group_that_may_shrink(&mut self, node: &Rc<Node>) -> Result<&'a Group, Keep> {
        let instance = Cloud::of(self.world).instance(&node.metadata.name).ok_or(Keep::NoGroup)?;
        let name = instance.group().ok_or(Keep::NoGroup)?;
        if instance.state == InstanceState::Draining {
            return Err(Keep::LeavingWithGroup);
        }
        let group = self.groups.get(name).ok_or_else(|| Keep::Unmanaged { group: name.clone() })?;
        if !self.flags.scales_down {
            return Err(Keep::ScaleDownOff);
        }
        if group.starting.iter().any(|each| Rc::ptr_eq(each, node)) {
            return Err(Keep::Starting);
        }
        if group.desired <= group.min {
            return Err(Keep::AtMinimum { group: group.name.clone(), size: group.desired, min: group.min });
        }
        let until = self.cool_down_end(Some(&group.name));
        if self.flags.delays_per_group && until > self.now {
            self.set_alarm(group.cloud.id(), until, phrase!("timer-cool-down"));
            return Err(Keep::GroupCoolingDown { until });
        }
        Ok(group)
    }

    /// Follows `Checker.unremovableReasonAndNodeUtilization`.
    fn measure(&self, node: &Node, pods: &[Rc<Pod>], group: &Group) -> Result<Utilization, Keep> {
        if node.metadata.annotations.value(SCALE_DOWN_DISABLED) == Some("true") {
            return Err(Keep::Annotated);
        }
        let utilization = Utilization::of(node, pods, &group.flags, self.now).ok_or(Keep::Unmeasurable)?;
        if !self.flags.removes_unready && !marks::is_ready(node, self.flags) {
            return Err(Keep::Unready);
        }
        let (Utilization { resource, share, .. }, threshold) = (utilization, utilization.threshold(&group.flags));
        if share > threshold {
            return Err(Keep::Busy { resource, share, threshold });
        }
        let refused = self.process.refused.get(&node.metadata.name);
        match refused.filter(|key| pods.iter().any(|pod| pod.key() == **key)) {
            Some(pod) => Err(Keep::Blocked { pod: pod.clone(), by: Blocker::EvictionRefused }),
            None => Ok(utilization),
        }
    }

    fn show_unremovable(&mut self, node: &Node, Unremovable { why, recheck, is_current }: Unremovable) {
        if let Keep::Blocked { pod, by: Blocker::SystemPod { until } } = &why {
            let id = ObjectId { kind: Kind::Pod, key: pod.clone() };
            self.set_alarm(id, *until, phrase!("timer-old-enough-to-evict"));
        }
        let recheck = (!is_current).then_some(recheck);
        if let Some(time) = recheck {
            self.set_alarm(ObjectId::of(node), time, phrase!("timer-looked-at-again"));
        }
        self.plan.standings.insert(node.metadata.name.clone(), Standing::Kept { why, recheck });
    }

    /// Finds a new home for each pod. A success stays in the trial, for the next node's simulation to build on.
    ///
    /// Follows `RemovalSimulator.SimulateNodeRemoval`.
    fn simulate_drain(
        &mut self,
        node: &Node,
        rules: &Rules,
        homes: &[Str],
        hints: &BTreeMap<Str, Str>,
    ) -> Result<Vec<Rc<Pod>>, Keep> {
        let name = &node.metadata.name;
        let pods = rules.pods_to_move(&self.trial.pods_on(name)).map_err(|(pod, by)| Keep::Blocked { pod, by })?;
        let checkpoint = self.trial.checkpoint();
        // Left in place, it still counts as a domain of the pods' spread constraints.
        let mut drained = node.clone();
        marks::add_taint(&mut drained, TO_BE_DELETED, self.now);
        self.trial.vacate(drained);
        for (placed, pod) in pods.iter().enumerate() {
            let hint = hints.get(&pod.metadata.uid).filter(|hint| !self.process.removals.contains_key(*hint));
            let others = hint.into_iter().chain(homes).filter(|home| *home != name).map(|home| (home, home));
            let Some(home) = self.trial.first_fit(pod, others) else {
                self.trial.revert(checkpoint);
                return Err(Keep::NowhereToGo { pod: pod.key(), placed, pods: pods.len() });
            };
            self.trial.place(pod, home);
            self.process.hints.insert(pod.metadata.uid.clone(), home.clone());
        }
        self.trial.remove_node(name);
        Ok(pods)
    }
}
