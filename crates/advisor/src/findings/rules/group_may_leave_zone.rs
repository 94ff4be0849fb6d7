//! A pod's disk is in a zone in which only a node group provides nodes, and that group's minimum size is below its number
//! of zones. An Auto Scaling group knows nothing of disks: at that size some zone has no node, and a pod whose disk is
//! there stays Pending.
//!
//! Not reported if another group or a node outside any group is sure to serve the pod in that zone. A one-zone group
//! that an autoscaler can grow from zero is.

use std::{collections::BTreeMap, rc::Rc};

use skewlab_sim::cloud::NodeGroup;

use super::prelude::*;
use crate::findings::group_id;

/// The pods whose zonal disks depend on one group.
pub(super) struct Dependence<'s> {
    pub group: &'s Rc<NodeGroup>,
    pub pods: Vec<Key>,
    pub zones: Vec<Str>,
}

/// By group. A disk is left out if `serves` holds for a group that could take its pod in its zone.
pub(super) fn dependences<'s>(survey: &'s Survey, serves: &dyn Fn(&NodeGroup) -> bool) -> Vec<Dependence<'s>> {
    let mut by_group = BTreeMap::new();
    for workload in survey.workloads.iter().filter(|_| !survey.groups.is_empty()) {
        let mut by_zone = BTreeMap::new();
        for (pod, claim) in workload.lasting_claims() {
            let Some((_, zone)) = survey.zonal_disk(&claim) else { continue };
            let provider = by_zone.entry(zone).or_insert_with(|| provider(survey, workload, zone, serves));
            let Some(group) = *provider else { continue };
            let new = || Dependence { group, pods: Vec::new(), zones: Vec::new() };
            let Dependence { pods, zones, .. } = by_group.entry(&group.spec.name).or_insert_with(new);
            pods.extend((pods.last() != Some(&pod.key())).then(|| pod.key()));
            if let Err(place) = zones.binary_search(&zone.into()) {
                zones.insert(place, zone.into());
            }
        }
    }
    by_group.into_values().collect()
}

/// The group that the workload depends on in a zone, unless something else serves it there.
fn provider<'s>(
    survey: &'s Survey,
    workload: &Workload,
    zone: &str,
    serves: &dyn Fn(&NodeGroup) -> bool,
) -> Option<&'s Rc<NodeGroup>> {
    let reach = survey.reach(workload);
    let is_there = |node: &Node| node.zone().is_some_and(|own| own == zone);
    let templates = reach.launchable.iter().map(|index| &survey.launchable[*index]);
    let groups: Vec<_> = templates.filter(|(_, node)| is_there(node)).map(|(group, _)| group).collect();
    let largest = groups.iter().copied().max_by_key(|group| group.spec.sizes.desired)?;
    let is_served = groups.iter().any(|group| serves(group))
        || reach.usable.iter().any(|node| is_there(node) && survey.group_of(node).is_none());
    (!is_served).then_some(largest)
}

pub(super) fn is_sure_of_its_zones(survey: &Survey, group: &NodeGroup) -> bool {
    let zones = group.spec.zones.len();
    group.spec.sizes.min as usize >= zones || (zones == 1 && survey.run.cluster().autoscaler().is_running())
}

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    for Dependence { group, pods, zones } in dependences(survey, &|group| is_sure_of_its_zones(survey, group)) {
        let (name, count) = (&group.spec.name, group.spec.zones.len());
        let problem =
            phrase!("finding-may-leave", group = name, min = group.spec.sizes.min, count = count, zones = some(&zones));
        let consequence = phrase!("finding-may-leave-result", pods = some(&pods));
        let finding = report.add(&group_id(name), "spec.minSize".into(), problem, consequence);
        finding.pods = pods;
        finding
            .cured_by([remedies::raise_minimum(&group.spec, count as u32), remedies::add_groups(&group.spec, &zones)]);
    }
}
