//! ResourceQuota: what an object counts for, the refusal, and the controller that keeps `status.used` right.

use std::collections::BTreeSet;

use skewlab_api::{
    CPU, EPHEMERAL_STORAGE, Key, Kind, MEMORY, Object, Pod, QosClass, Quantity, QuotaScope, QuotaStatus, Requirement,
    Resource, ResourceList, ResourceQuota, Str, Timestamp, add_resources, amount_of, format_str,
};
use skewlab_phrase::phrase;

use crate::world::{ApiError, Change, Hook, Task, World, resource_name};

/// `--resource-quota-sync-period`. Only such a recount notices what no change announces.
const RECOUNT_SECONDS: i64 = 300;

pub(crate) const HOOKS: &[Hook] = &[
    Hook::Manages(Kind::ResourceQuota, |agenda, key| agenda.ticket(Recount(key))),
    Hook::WatchesAllButActivePods(on_change),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Recount(Key);

impl Task for Recount {
    const SUMS_UP_OTHERS: bool = true;

    fn run(&self, world: &mut World) {
        recount(world, &self.0);
    }
}

/// Admission adds a new pod to the use at once, so only other changes call for a recount.
fn on_change(world: &mut World, change: &Change) {
    let is_counted = match change.object() {
        Object::Pod(pod) => change.new.is_none() || !pod.is_active(),
        _ => change.new.is_none() || change.old.is_none(),
    };
    if is_counted {
        for quota in world.store.quotas.in_namespace(&change.object().meta().namespace) {
            world.agenda.wake(Recount(quota.key()));
        }
    }
}

/// A pod that is stuck, as on a dead node, stops counting when its grace period has passed twice.
///
/// Follows `QuotaV1Pod`.
fn counts_until(pod: &Pod) -> Option<Timestamp> {
    Some(pod.metadata.deletion_timestamp?.plus_seconds(pod.metadata.deletion_grace_period_seconds?))
}

/// Follows `PodUsageFunc` and `pvcEvaluator.Usage`.
fn usage(object: &Object, now: Timestamp) -> ResourceList {
    let (kind, one) = (object.kind(), Quantity::from_units(1));
    let resource = resource_name(&kind);
    let mut usage = ResourceList::from([(format_str!("count/{resource}"), one)]);
    match object {
        Object::Pod(pod) if pod.is_finished() || counts_until(pod).is_some_and(|last| now > last) => {
            return usage;
        }
        Object::Pod(pod) => {
            for (name, amount) in pod.spec.requests() {
                usage.insert(format_str!("requests.{name}"), amount);
                usage.extend((!name.contains('/')).then_some((name, amount)));
            }
            let limits = pod.spec.limits().into_iter();
            let limits = limits.filter(|(name, _)| [CPU, MEMORY, EPHEMERAL_STORAGE].contains(&name.as_str()));
            usage.extend(limits.map(|(name, amount)| (format_str!("limits.{name}"), amount)));
        }
        Object::PersistentVolumeClaim(claim) => {
            usage.insert("requests.storage".into(), claim.size());
            for (name, amount) in [("requests.storage", claim.size()), ("persistentvolumeclaims", one)] {
                usage.insert(format_str!("{}.storageclass.storage.k8s.io/{name}", claim.class_name()), amount);
            }
        }
        _ => {}
    }
    usage.insert(resource.into(), one);
    usage
}

fn crosses_namespaces(pod: &Pod) -> bool {
    let sides = pod.spec.affinity.iter().flat_map(|each| each.pod_affinity.iter().chain(&each.pod_anti_affinity));
    let mut terms =
        sides.flat_map(|side| side.required.iter().chain(side.preferred.iter().map(|each| &each.pod_affinity_term)));
    terms.any(|term| !term.namespaces.is_empty() || term.namespace_selector.is_some())
}

/// Follows `podMatchesScopeFunc`.
fn in_scope(quota: &ResourceQuota, object: &Object) -> bool {
    let listed = quota.spec.scopes.iter().map(|scope| (*scope, skewlab_api::Operator::Exists, &[][..]));
    let selected = quota.spec.scope_selector.iter().flat_map(|selector| &selector.match_expressions);
    listed.chain(selected.map(|each| (each.scope_name, each.operator, &each.values[..]))).all(
        |(scope, operator, values)| {
            let accepts = |name: &str| {
                Requirement { operator, values: values.to_vec(), ..Requirement::default() }
                    .accepts(Some(name).filter(|name| !name.is_empty()))
            };
            match (scope, object) {
                (QuotaScope::Terminating, Object::Pod(pod)) => pod.spec.active_deadline_seconds.is_some(),
                (QuotaScope::NotTerminating, Object::Pod(pod)) => pod.spec.active_deadline_seconds.is_none(),
                (QuotaScope::BestEffort, Object::Pod(pod)) => pod.spec.qos_class() == QosClass::BestEffort,
                (QuotaScope::NotBestEffort, Object::Pod(pod)) => pod.spec.qos_class() != QosClass::BestEffort,
                (QuotaScope::PriorityClass, Object::Pod(pod)) => accepts(&pod.spec.priority_class_name),
                (QuotaScope::CrossNamespacePodAffinity, Object::Pod(pod)) => crosses_namespaces(pod),
                (QuotaScope::VolumeAttributesClass, Object::PersistentVolumeClaim(claim)) => {
                    accepts(claim.spec.volume_attributes_class_name.as_deref().unwrap_or(""))
                }
                _ => false,
            }
        },
    )
}

/// Under a quota on CPU or memory, every container has to say how much it wants.
///
/// Follows `podEvaluator.Constraints`.
fn unspecified(quota: &ResourceQuota, pod: &Pod) -> Vec<String> {
    if pod.spec.resources.as_ref().is_some_and(|whole| !(whole.requests.is_empty() && whole.limits.is_empty())) {
        return Vec::new();
    }
    let missing = |limited: &Str| {
        let (side, resource) = limited.split_once('.').unwrap_or(("requests", limited));
        let lacking = pod.spec.all_containers().filter(|container| match (side, resource) {
            ("requests", CPU | MEMORY) => !container.resources.requests.contains_key(resource),
            ("limits", CPU | MEMORY) => !container.resources.limits.contains_key(resource),
            _ => false,
        });
        let names = Vec::from_iter(lacking.map(|container| container.name.as_str()).collect::<BTreeSet<_>>());
        (!names.is_empty()).then(|| format!("{limited} for: {}", names.join(",")))
    };
    quota.spec.hard.keys().filter_map(missing).collect()
}

/// Refuses an object that would pass a quota, or else adds it to the quotas' use. `old` is what it replaces.
///
/// Follows `CheckRequest`.
pub(super) fn charge(world: &mut World, old: Option<&Object>, object: &Object) -> Result<(), ApiError> {
    if world.store.quotas.is_empty() {
        return Ok(());
    }
    let quotas = world.store.quotas.in_namespace(&object.meta().namespace);
    let quotas: Vec<_> = quotas.filter(|quota| in_scope(quota, object)).cloned().collect();
    if quotas.is_empty() {
        return Ok(());
    }
    let refuse = |why| Err(ApiError::OverLimit(object.id(), why));
    for quota in &quotas {
        let missing = object.downcast().map(|pod| unspecified(quota, pod)).unwrap_or_default();
        if !missing.is_empty() {
            return refuse(format!("failed quota: {}: must specify {}", quota.metadata.name, missing.join("; ")));
        }
    }
    let mut asked = usage(object, world.now);
    let before = old.map(|old| usage(old, world.now)).unwrap_or_default();
    asked.iter_mut().for_each(|(name, amount)| *amount = *amount - amount_of(&before, name));
    asked.retain(|_, amount| !amount.is_zero());
    for quota in &quotas {
        let (hard, used) = (&quota.spec.hard, &quota.status.used);
        let over = || {
            hard.iter()
                .filter(|(name, most)| asked.get(*name).is_some_and(|more| amount_of(used, name) + *more > **most))
        };
        let list =
            |amounts| Vec::from_iter(over().map(|(name, _)| format!("{name}={}", amount_of(amounts, name)))).join(",");
        if over().next().is_some() {
            let (name, requested, used, limited) = (&quota.metadata.name, list(&asked), list(used), list(hard));
            return refuse(format!("exceeded quota: {name}, requested: {requested}, used: {used}, limited: {limited}"));
        }
    }
    for quota in quotas {
        world.edit(&*quota, |quota| add_limited(&mut quota.status.used, asked.clone(), &quota.spec.hard));
    }
    Ok(())
}

/// The quota that admits the fewest further objects like this one, and how many.
pub(crate) fn room_for(world: &World, object: &Object) -> Option<(Str, usize)> {
    let asked = usage(object, world.now);
    let quotas = world.store.quotas.in_namespace(&object.meta().namespace).filter(|quota| in_scope(quota, object));
    let room_in = |quota: &std::rc::Rc<ResourceQuota>| {
        let copies = quota.spec.hard.iter().filter_map(|(name, most)| {
            (*most - amount_of(&quota.status.used, name)).milli().max(0).checked_div(amount_of(&asked, name).milli())
        });
        Some((quota.metadata.name.clone(), usize::try_from(copies.min()?).unwrap_or(usize::MAX)))
    };
    quotas.filter_map(room_in).min_by_key(|(_, room)| *room)
}

fn add_limited(used: &mut ResourceList, mut more: ResourceList, hard: &ResourceList) {
    more.retain(|name, _| hard.contains_key(name));
    add_resources(used, &more);
}

/// Follows `Controller.syncResourceQuota`.
fn recount(world: &mut World, key: &Key) {
    let Some(quota) = world.store.quotas.get(key).cloned() else { return };
    let (store, hard) = (&world.store, quota.spec.hard.clone());
    let mut used: ResourceList = hard.keys().map(|name| (name.clone(), Quantity::default())).collect();
    let is_counted = |kind: &&Kind| {
        matches!(kind, Kind::PersistentVolumeClaim) || hard.keys().any(|name| name.ends_with(&resource_name(kind)))
    };
    let counted_kinds = Kind::MODELLED.iter().filter(|kind| **kind != Kind::Pod).filter(is_counted);
    let pods = store.pods.in_namespace(&key.namespace).cloned().map(Object::Pod);
    let objects =
        pods.chain(counted_kinds.flat_map(|kind| store.list(kind))).chain(store.others().cloned().map(Object::Other));
    for object in objects.filter(|object| object.meta().namespace == key.namespace && in_scope(&quota, object)) {
        add_limited(&mut used, usage(&object, world.now), &hard);
    }
    let leaving = store.pods.in_namespace(&key.namespace).filter(|pod| !pod.is_finished());
    if let Some(last) = leaving.filter_map(|pod| counts_until(pod)).filter(|last| *last >= world.now).min() {
        let rounds = last.since(world.began()).as_secs() as i64 / RECOUNT_SECONDS + 1;
        let due = world.began().plus_seconds(rounds * RECOUNT_SECONDS);
        world.timer_has_fired(Recount(key.clone()), due, &*quota, phrase!("timer-quota-recount"));
    }
    world.edit(&*quota, |quota| quota.status = QuotaStatus { hard, used });
}
