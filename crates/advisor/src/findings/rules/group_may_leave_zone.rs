//! A pod's disk is in a zone in which only a multi-zone node group provides nodes, and that group's minimum size is
//! below its number of zones. An Auto Scaling group knows nothing of disks: at that size some zone has no node, and a
//! pod whose disk is there stays Pending. It is also reported if the pod's node is in a zone that its group does not
//! list, as the group will replace that node with one elsewhere.
//!
//! Not reported if another group, or a node outside any group, serves the pod in that zone.
//!
//! Bad:
//!
//! ```yaml
//! apiVersion: skewlab/v1
//! kind: NodeGroup
//! metadata: {name: general}
//! spec:
//!   instanceType: m5.large
//!   minSize: 1 # for three zones
//!   desiredSize: 3
//!   maxSize: 3
//!   zones: [us-east-1a, us-east-1b, us-east-1c]
//! ---
//! apiVersion: storage.k8s.io/v1
//! kind: StorageClass
//! metadata: {name: gp3}
//! provisioner: ebs.csi.aws.com
//! volumeBindingMode: WaitForFirstConsumer
//! reclaimPolicy: Retain
//! ---
//! apiVersion: apps/v1
//! kind: StatefulSet
//! metadata: {name: db}
//! spec:
//!   selector: {matchLabels: {app: db}}
//!   template:
//!     metadata: {labels: {app: db}}
//!     spec:
//!       containers: [{name: db, image: db, resources: {requests: {cpu: 100m}}}]
//!   volumeClaimTemplates:
//!   - metadata: {name: data}
//!     spec: {storageClassName: gp3, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
//! ```
//!
//! Good:
//!
//! ```yaml
//! apiVersion: skewlab/v1
//! kind: NodeGroup
//! metadata: {name: general}
//! spec:
//!   instanceType: m5.large
//!   minSize: 3
//!   maxSize: 3
//!   zones: [us-east-1a, us-east-1b, us-east-1c]
//! ---
//! apiVersion: storage.k8s.io/v1
//! kind: StorageClass
//! metadata: {name: gp3}
//! provisioner: ebs.csi.aws.com
//! volumeBindingMode: WaitForFirstConsumer
//! reclaimPolicy: Retain
//! ---
//! apiVersion: apps/v1
//! kind: StatefulSet
//! metadata: {name: db}
//! spec:
//!   selector: {matchLabels: {app: db}}
//!   template:
//!     metadata: {labels: {app: db}}
//!     spec:
//!       containers: [{name: db, image: db, resources: {requests: {cpu: 100m}}}]
//!   volumeClaimTemplates:
//!   - metadata: {name: data}
//!     spec: {storageClassName: gp3, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
//! ```

use std::{collections::BTreeMap, rc::Rc};

use skewlab_sim::cloud::NodeGroup;

use super::prelude::*;
use crate::survey::group_id;

/// The pods whose zonal disks depend on one group.
pub(super) struct Dependence<'s> {
    pub group: &'s Rc<NodeGroup>,
    pub pods: Vec<Key>,
    pub zones: Vec<Str>,
}

impl<'s> Dependence<'s> {
    fn on(group: &'s Rc<NodeGroup>) -> Self {
        Self { group, pods: Vec::new(), zones: Vec::new() }
    }

    fn add(&mut self, pod: &Pod, zone: &str) {
        if self.pods.last() != Some(&pod.key()) {
            self.pods.push(pod.key());
        }
        if let Err(place) = self.zones.binary_search(&zone.into()) {
            self.zones.insert(place, zone.into());
        }
    }
}

/// By group. A disk is left out if `serves` holds for a group that could take its pod in its zone.
pub(super) fn dependences<'s>(survey: &'s Survey, serves: &dyn Fn(&NodeGroup) -> bool) -> Vec<Dependence<'s>> {
    if survey.groups.is_empty() {
        return Vec::new();
    }
    let mut by_group = BTreeMap::new();
    for workload in &survey.workloads {
        let mut by_zone = BTreeMap::new();
        for (pod, claim) in workload.lasting_claims() {
            let Some((_, zone)) = survey.zonal_disk(&claim) else { continue };
            let provider = by_zone.entry(zone).or_insert_with(|| provider(survey, workload, zone, serves));
            let Some(group) = *provider else { continue };
            by_group.entry(&group.spec.name).or_insert_with(|| Dependence::on(group)).add(pod, zone);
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
    let is_served = groups.iter().any(|group| serves(group)) || reach.ungrouped_zones.contains(zone);
    (!is_served).then_some(largest)
}

/// A group of one zone has its nodes there whenever it has any.
pub(super) fn is_sure_of_its_zones(group: &NodeGroup) -> bool {
    let zones = group.spec.zones.len();
    group.spec.sizes.min as usize >= zones || zones == 1
}

/// The pods whose disks are in a zone that only a node on its way out provides: its group does not list that zone.
fn outside<'s>(survey: &'s Survey) -> Vec<Dependence<'s>> {
    if survey.groups.is_empty() {
        return Vec::new();
    }
    let mut by_group = BTreeMap::new();
    for workload in &survey.workloads {
        for (pod, claim) in workload.lasting_claims() {
            let group = survey.node_of(pod).and_then(|node| survey.group_of(node));
            let Some((group, (_, zone))) = group.zip(survey.zonal_disk(&claim)) else { continue };
            if !group.spec.zones.contains(&zone.into())
                && provider(survey, workload, zone, &|_| false).is_none()
                && !survey.reach(workload).ungrouped_zones.contains(zone)
            {
                by_group.entry(&group.spec.name).or_insert_with(|| Dependence::on(group)).add(pod, zone);
            }
        }
    }
    by_group.into_values().collect()
}

pub(super) fn check_cluster(survey: &Survey, report: &mut Report) {
    for Dependence { group, pods, zones } in outside(survey) {
        let problem = phrase!("finding-outside-zones", group = &group.spec.name, zones = some(&zones));
        let consequence = phrase!("finding-may-leave-result", pods = some(&pods));
        let finding = report.add(&group_id(&group.spec.name), "spec.zones".into(), problem, consequence);
        finding.pods = pods;
        finding.cured_by([remedies::add_groups(&group.spec, &zones)]);
    }
    for Dependence { group, pods, zones } in dependences(survey, &is_sure_of_its_zones) {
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
