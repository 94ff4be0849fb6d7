//! StatefulSets: pods with fixed names and their own claims, made and replaced in order.

use std::{collections::BTreeMap, ops::Range, rc::Rc};

use skewlab_api::{
    ClaimRetention, ClaimSource, ClaimTemplate, Count, Key, ObjectId, ObjectMeta, PersistentVolumeClaim, Pod,
    PodManagementPolicy, PodPhase, PodSpec, Resource, StatefulSet, StatefulSetStatus, Str, StrategyType, Volume,
    format_str, keys,
};

use super::{Task, pods, revisions};
use crate::{Cluster, events::Source};

const SOURCE: Source<'_> = Source("statefulset-controller");

struct Sync<'a> {
    set: &'a StatefulSet,
    /// The revision that pods below the partition keep, and the one with the set's template.
    current: Str,
    update: Str,
    ordinals: Range<i64>,
    /// Whether each pod waits for the one before it.
    in_order: bool,
}

fn ordinal_of(set: &StatefulSet, pod: &Pod) -> Option<i64> {
    let digits = pod.metadata.name.strip_prefix(set.metadata.name.as_str())?.strip_prefix('-')?;
    digits.parse::<u32>().ok().map(i64::from)
}

fn revision_of(pod: &Pod) -> &str {
    pod.metadata.labels.value(keys::CONTROLLER_REVISION_HASH).unwrap_or("")
}

fn claim_name(template: &ClaimTemplate, pod: &str) -> Str {
    format_str!("{}-{pod}", template.metadata.name)
}

pub(super) fn sync(cluster: &mut Cluster, key: &Key) {
    let Some(set) = cluster.store.stateful_sets.get(key).cloned() else { return };
    let (set, spec) = (&*set, &set.spec);
    let owned = pods::claim(cluster, set, &spec.selector, |pod| ordinal_of(set, pod).is_some());
    if set.metadata.is_deleting() {
        return;
    }
    let update = revisions::newest(cluster, set, &spec.selector, &spec.template);
    let current = Some(set.status.current_revision.clone());
    let current = current.filter(|name| cluster.store.revisions.get(&set.metadata.sibling(name)).is_some());
    let first = spec.ordinals.as_ref().map_or(0, |ordinals| i64::from(ordinals.start));
    let sync = Sync {
        set,
        current: current.unwrap_or(update.clone()),
        update,
        ordinals: first..first + i64::from(spec.replicas),
        in_order: spec.pod_management_policy == PodManagementPolicy::OrderedReady,
    };
    let members = owned.iter().filter_map(|pod| Some((ordinal_of(set, pod)?, pod.clone()))).collect();
    if cluster.has_room_for((spec.replicas as usize).saturating_sub(owned.len()))
        && sync.fill(cluster, &members)
        && sync.shrink(cluster, &members)
    {
        sync.roll(cluster, &members);
    }
    sync.report(cluster);
}

impl Sync<'_> {
    fn is_available(&self, cluster: &Cluster, pod: &Pod) -> bool {
        pod.is_active() && pods::is_available(pod, self.set.spec.min_ready_seconds, cluster.now)
    }

    /// Makes the missing pods. Like the next step, returns whether the sync may go on.
    fn fill(&self, cluster: &mut Cluster, members: &BTreeMap<i64, Rc<Pod>>) -> bool {
        for ordinal in self.ordinals.clone() {
            let is_in_place = match members.get(&ordinal) {
                None if self.create(cluster, ordinal) => false,
                None => return false,
                Some(pod) if pod.is_finished() => {
                    self.delete(cluster, pod);
                    false
                }
                Some(pod) => {
                    // This is why deleting a stranded claim is enough to free its Pending pod.
                    if pod.status.phase == PodPhase::Pending && pod.is_active() {
                        self.create_claims(cluster, &pod.metadata.name).ok();
                    }
                    self.apply_retention(cluster, pod, false);
                    self.is_available(cluster, pod)
                }
            };
            if self.in_order && !is_in_place {
                return false;
            }
        }
        true
    }

    /// Removes the pods beyond the set's ordinals, the highest first.
    fn shrink(&self, cluster: &mut Cluster, members: &BTreeMap<i64, Rc<Pod>>) -> bool {
        let condemned: Vec<_> =
            members.iter().filter(|(n, _)| !self.ordinals.contains(n)).map(|(_, pod)| pod).collect();
        condemned.iter().for_each(|pod| self.apply_retention(cluster, pod, true));
        let first_unhealthy = condemned.iter().find(|pod| !self.is_available(cluster, pod));
        for pod in condemned.iter().rev() {
            let is_held_up =
                !self.is_available(cluster, pod) && first_unhealthy.is_some_and(|first| !Rc::ptr_eq(first, pod));
            if !(self.in_order && is_held_up) {
                self.delete(cluster, pod);
            }
            if self.in_order {
                return false;
            }
        }
        true
    }

    /// Replaces one outdated pod, from the top down to the partition, once those above it are available.
    fn roll(&self, cluster: &mut Cluster, members: &BTreeMap<i64, Rc<Pod>>) {
        if self.set.spec.update_strategy.r#type == StrategyType::OnDelete {
            return;
        }
        for ordinal in (self.partition()..self.ordinals.end).rev() {
            match members.get(&ordinal) {
                Some(pod) if revision_of(pod) != self.update => return self.delete(cluster, pod),
                Some(pod) if self.is_available(cluster, pod) => {}
                _ => return,
            }
        }
    }

    fn partition(&self) -> i64 {
        self.ordinals.start + i64::from(self.set.spec.update_strategy.partition())
    }

    fn announce(&self, cluster: &mut Cluster, pod: &str, outcome: Result<(), String>) -> bool {
        let what = format!("create Pod {pod} in StatefulSet {}", self.set.metadata.name);
        match &outcome {
            Ok(()) => SOURCE.note(cluster, self.set, "SuccessfulCreate", format!("{what} successful")),
            Err(error) => {
                SOURCE.warn(cluster, self.set, "FailedCreate", format!("{what} failed error: {error}"));
                cluster.memory.refused.insert(Task::StatefulSet(self.set.key()));
            }
        }
        outcome.is_ok()
    }

    fn create(&self, cluster: &mut Cluster, ordinal: i64) -> bool {
        let (set, name) = (self.set, format_str!("{}-{ordinal}", self.set.metadata.name));
        let revision = if ordinal < self.partition() { &self.current } else { &self.update };
        let stored = cluster.store.revisions.get(&set.metadata.sibling(revision)).filter(|_| *revision != self.update);
        let template = stored.map_or(&set.spec.template, |stored| &stored.data.spec.template).clone();
        let mut pod = pods::blank(set, &template);
        pod.metadata.name = name.clone();
        pod.metadata.labels.insert(keys::CONTROLLER_REVISION_HASH, revision.clone());
        pod.metadata.labels.insert(keys::STATEFUL_POD_NAME, name.clone());
        pod.metadata.labels.insert(keys::POD_INDEX, ordinal.to_string());
        let identify = |spec: &mut PodSpec| {
            (spec.hostname, spec.subdomain) = (name.clone(), set.spec.service_name.clone());
            let templates = &set.spec.volume_claim_templates;
            spec.volumes.retain(|volume| templates.iter().all(|each| each.metadata.name != volume.name));
            let mount = |each: &ClaimTemplate| Volume {
                name: each.metadata.name.clone(),
                persistent_volume_claim: Some(ClaimSource { claim_name: claim_name(each, &name), read_only: false }),
                ..Volume::default()
            };
            spec.volumes.splice(..0, templates.iter().map(mount));
        };
        let outcome = self.create_claims(cluster, &name).and_then(|()| {
            let created =
                cluster.create_from_template(pod, &template, identify, |pod| identify(Rc::make_mut(&mut pod.spec)));
            created.map(drop).map_err(|error| error.to_string())
        });
        self.announce(cluster, &name, outcome)
    }

    fn create_claims(&self, cluster: &mut Cluster, pod: &str) -> Result<(), String> {
        let set = self.set;
        for template in &set.spec.volume_claim_templates {
            let name = claim_name(template, pod);
            match cluster.store.claims.get(&set.metadata.sibling(&name)) {
                Some(claim) if claim.metadata.is_deleting() => return Err(format!("pvc {name} is being deleted")),
                Some(_) => continue,
                None => {}
            }
            let labels = template.metadata.labels.iter().chain(set.spec.selector.match_labels.iter());
            let metadata = ObjectMeta {
                name: name.clone(),
                namespace: set.metadata.namespace.clone(),
                labels: labels.map(|(key, value)| (key.clone(), value.clone())).collect(),
                annotations: template.metadata.annotations.clone(),
                ..ObjectMeta::default()
            };
            let what = format!("create Claim {name}");
            let whose = format!("Pod {pod} in StatefulSet {}", set.metadata.name);
            if let Err(error) =
                cluster.admit(PersistentVolumeClaim { metadata, spec: template.spec.clone(), ..Default::default() })
            {
                SOURCE.warn(cluster, set, "FailedCreate", format!("{what} for {whose} failed error: {error}"));
                return Err(format!("failed to create PVC {name}: {error}"));
            }
            SOURCE.note(cluster, set, "SuccessfulCreate", format!("{what} {whose} success"));
        }
        Ok(())
    }

    /// Retention works through ownership: a claim that is to go with the set, or with a pod that is scaled away, is
    /// owned by it, and the garbage collector does the rest.
    fn apply_retention(&self, cluster: &mut Cluster, pod: &Pod, condemned: bool) {
        let (set, policy) = (self.set, &self.set.spec.claim_retention);
        let owner = if condemned && policy.when_scaled == ClaimRetention::Delete {
            Some(pod.controller_reference())
        } else {
            (policy.when_deleted == ClaimRetention::Delete).then(|| set.controller_reference())
        };
        for template in &set.spec.volume_claim_templates {
            let Some(claim) =
                cluster.store.claims.get(&set.metadata.sibling(&claim_name(template, &pod.metadata.name)))
            else {
                continue;
            };
            let mut owners = Vec::clone(&claim.metadata.owner_references);
            owners.retain(|by| by.uid != set.metadata.uid && by.uid != pod.metadata.uid);
            owners.extend(owner.clone());
            if owners != *claim.metadata.owner_references {
                cluster.edit_meta(&ObjectId::of(&**claim), |meta| meta.owner_references = Rc::new(owners));
            }
        }
    }

    fn delete(&self, cluster: &mut Cluster, pod: &Rc<Pod>) {
        if !pod.metadata.is_deleting() {
            cluster.discard(pod);
            let message =
                format!("delete Pod {} in StatefulSet {} successful", pod.metadata.name, self.set.metadata.name);
            SOURCE.note(cluster, self.set, "SuccessfulDelete", message);
        }
    }

    fn report(&self, cluster: &mut Cluster) {
        let set = self.set;
        let owned = cluster.store.owned_by::<Pod>(&set.metadata);
        let at = |revision: &str| {
            owned.iter().filter(|pod| !pod.metadata.is_deleting() && revision_of(pod) == revision).count() as Count
        };
        let mut status = StatefulSetStatus {
            observed_generation: set.metadata.generation,
            replicas: owned.len() as i32,
            ready_replicas: owned.iter().filter(|pod| pod.is_ready()).count() as Count,
            available_replicas: pods::count_available(cluster, set, owned.iter(), set.spec.min_ready_seconds) as i32,
            current_replicas: at(&self.current),
            updated_replicas: at(&self.update),
            current_revision: self.current.clone(),
            update_revision: self.update.clone(),
        };
        let is_rolling = set.spec.update_strategy.r#type == StrategyType::RollingUpdate;
        if is_rolling && status.updated_replicas.min(status.ready_replicas) >= set.spec.replicas as Count {
            (status.current_revision, status.current_replicas) = (self.update.clone(), status.updated_replicas);
        }
        revisions::trim(
            cluster,
            &set.metadata,
            &owned,
            &[&self.current, &self.update],
            set.spec.revision_history_limit,
        );
        cluster.edit(set, |set| set.status = status);
    }
}
