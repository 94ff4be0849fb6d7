//! Admission of pods: default resources, priority, the 300 s tolerations, runtime classes and `matchLabelKeys`.

use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value, json};
use skewlab_api::{
    Condition, Kind, LabelSelector, Labels, Object, ObjectId, Operator, Pod, PodAffinityTerm, PodSpec, PodStatus,
    PodTemplate, PreemptionPolicy, Requirement, Str, Tables, TaintEffect, Toleration, collections::PagedMap, defaults,
    keys, validate,
};

use super::{limit_range, quota};
use crate::{
    server,
    world::{ApiError, Change, Hook, Memory, World},
};

/// How long a pod stays on a node that is not ready or unreachable, unless it says otherwise.
const DEFAULT_TOLERATION_SECONDS: i64 = 300;

/// Each controller's latest template, as admission left it. Its pods share that spec, which is what lets the
/// scheduler reuse its work between them.
static TEMPLATES: Memory<PagedMap<Str, Option<Rc<Admitted>>>> = Memory::new();

/// The objects that admission reads.
pub(crate) const HOOKS: &[Hook] = &[
    Hook::Watches(Kind::LimitRange, forget_templates),
    Hook::Watches(Kind::PriorityClass, forget_templates),
    Hook::Watches(Kind::RuntimeClass, forget_templates),
];

#[derive(Debug)]
struct Admitted {
    template: Rc<PodSpec>,
    spec: Rc<PodSpec>,
    /// What a LimitRange set.
    defaulted: Option<Str>,
    /// The labels of the last pod, with its spec after `matchLabelKeys`, and its status.
    labels: Labels,
    merged: Rc<PodSpec>,
    status: Rc<PodStatus>,
}

fn forget_templates(world: &mut World, _: &Change) {
    world.memory[&TEMPLATES] = PagedMap::default();
}

/// Creates a controller's pod. `prepare` changes the spec for all of the controller's pods, before admission, and
/// `finish` changes this pod afterwards, in ways that admission does not look at.
pub(crate) fn create_from_template(
    world: &mut World,
    pod: Pod,
    template: &PodTemplate,
    prepare: impl FnOnce(&mut PodSpec),
    finish: impl FnOnce(&mut Pod),
) -> Result<Rc<Pod>, ApiError> {
    let mut object = server::identified(world, pod.into())?;
    let Object::Pod(shared) = &mut object else { unreachable!("naming keeps the kind") };
    let pod = Rc::make_mut(shared);
    let owner = pod.metadata.controller().map(|owner| owner.uid.clone()).unwrap_or_default();
    let known = match world.memory[&TEMPLATES].get(&owner) {
        Some(Some(known)) if Rc::ptr_eq(&known.template, &template.spec) => known.clone(),
        _ => {
            let admitted = Rc::new(admit_template(world, pod, template, Box::new(prepare))?);
            world.memory[&TEMPLATES].entry(&owner).insert(admitted).clone()
        }
    };
    let same_labels = known.labels == pod.metadata.labels;
    pod.spec = if same_labels { known.merged.clone() } else { with_label_keys(&known.spec, &pod.metadata.labels) };
    pod.status = known.status.clone();
    if let Some(what) = &known.defaulted {
        pod.metadata.annotations.insert(limit_range::ANNOTATION, what.clone());
    }
    pod.node = Some(template.spec.node_name.clone()).filter(|node| !node.is_empty());
    finish(pod);
    world.mutate(pod);
    let pod = shared.clone();
    quota::charge(world, None, &object)?;
    world.put(object);
    Ok(pod)
}

/// Admits a template's first pod.
fn admit_template(
    world: &World,
    pod: &mut Pod,
    template: &PodTemplate,
    prepare: Box<dyn FnOnce(&mut PodSpec) + '_>,
) -> Result<Admitted, ApiError> {
    let mut spec = PodSpec::clone(&template.spec);
    prepare(&mut spec);
    spec.node_name = Str::default();
    // A pod gets defaults that a template does not.
    let mut written = json!(spec);
    defaults::pod_spec(&mut written);
    pod.spec = Deserialize::deserialize(&written).map_err(|error| ApiError::BadRequest(error.to_string()))?;
    admit_spec(world, pod, Some(written))?;
    Ok(Admitted {
        template: template.spec.clone(),
        spec: pod.spec.clone(),
        defaulted: pod.metadata.annotations.get(limit_range::ANNOTATION).cloned(),
        labels: pod.metadata.labels.clone(),
        merged: with_label_keys(&pod.spec, &pod.metadata.labels),
        status: Rc::new(first_status(pod)),
    })
}

/// For a pod that no template stands behind.
pub(super) fn admit(world: &mut World, pod: &mut Pod) -> Result<(), ApiError> {
    world.has_room_for(1);
    admit_spec(world, pod, None)?;
    pod.spec = with_label_keys(&pod.spec, &pod.metadata.labels);
    if *pod.status == PodStatus::default() {
        pod.status = Rc::new(first_status(pod));
    }
    world.mutate(pod);
    Ok(())
}

/// Follows `podStrategy.PrepareForCreate`.
fn first_status(pod: &Pod) -> PodStatus {
    let mut status = PodStatus { qos_class: Some(pod.spec.qos_class()), ..PodStatus::default() };
    if !pod.spec.scheduling_gates.is_empty() {
        let why = "Scheduling is blocked due to non-empty scheduling gates";
        status
            .conditions
            .set(Condition::new("PodScheduled", false).because("SchedulingGated", why), pod.metadata.created());
    }
    status
}

/// `unvalidated` is the spec as JSON, if it comes from a template and so has not been validated as a pod's.
fn admit_spec(world: &World, pod: &mut Pod, unvalidated: Option<Value>) -> Result<(), ApiError> {
    // Admission runs before the name is generated, so most of its messages show only the prefix.
    let mut unnamed = ObjectId::of(pod);
    if !pod.metadata.generate_name.is_empty() && pod.spec.hostname != pod.metadata.name {
        unnamed.key.name = pod.metadata.generate_name.clone();
    }
    let forbidden = |why| ApiError::Forbidden(unnamed.clone(), why);
    let spec = Rc::make_mut(&mut pod.spec);
    let defaulted = limit_range::apply_defaults(&world.store, &pod.metadata.namespace, spec);
    resolve_priority(&world.store, spec).map_err(forbidden)?;
    add_default_tolerations(&mut spec.tolerations);
    apply_runtime_class(&world.store, spec).map_err(forbidden)?;
    // A valid template can make an invalid pod, and so can a LimitRange's defaults.
    if defaulted.is_some() || unvalidated.is_some() {
        // A priority and the default tolerations are always valid.
        let as_good = unvalidated.filter(|_| defaulted.is_none() && spec.runtime_class_name.is_none());
        let faults = validate::pod_spec(&as_good.unwrap_or_else(|| json!(spec)), &json!(pod.metadata.labels));
        if !faults.is_empty() {
            return Err(ApiError::Invalid(ObjectId::of(pod), faults));
        }
    }
    if let Some(what) = defaulted {
        pod.metadata.annotations.insert(limit_range::ANNOTATION, what);
    }
    limit_range::check_pod(&world.store, pod)
}

/// Follows `Plugin.admitPod`.
fn resolve_priority(objects: &Tables, spec: &mut PodSpec) -> Result<(), String> {
    let classes = &objects.priority_classes;
    let class = match spec.priority_class_name.as_str() {
        "" => classes.iter().filter(|class| class.global_default).min_by_key(|class| class.value),
        name => classes.named(name),
    };
    let (value, policy) = match class {
        Some(class) => {
            spec.priority_class_name = class.metadata.name.clone();
            (class.value, class.preemption_policy)
        }
        None if spec.priority_class_name.is_empty() => (0, PreemptionPolicy::default()),
        None => return Err(format!("no PriorityClass with name {} was found", spec.priority_class_name)),
    };
    let computed = "must not be provided in pod spec; priority admission controller computed";
    if let Some(given) = spec.priority.replace(value).filter(|given| *given != value) {
        return Err(format!(
            "the integer value of priority ({given}) {computed} {value} from the given PriorityClass name"
        ));
    }
    match spec.preemption_policy.replace(policy).filter(|given| *given != policy) {
        Some(given) => Err(format!(
            "the string value of PreemptionPolicy ({given}) {computed} {policy} from the given PriorityClass name"
        )),
        None => Ok(()),
    }
}

/// Follows `Plugin.Admit`.
fn add_default_tolerations(tolerations: &mut Vec<Toleration>) {
    for key in [keys::TAINT_NOT_READY, keys::TAINT_UNREACHABLE] {
        let speaks_of_it = |each: &Toleration| {
            (each.key == key || each.key.is_empty())
                && each.effect.is_none_or(|effect| effect == TaintEffect::NoExecute)
        };
        if !tolerations.iter().any(speaks_of_it) {
            let toleration_seconds = Some(DEFAULT_TOLERATION_SECONDS);
            tolerations.push(Toleration { toleration_seconds, ..Toleration::of(key, TaintEffect::NoExecute) });
        }
    }
}

/// An update passes through admission too, which puts back what a replaced manifest leaves out.
pub(crate) fn restore_pod_defaults(json: &mut Value, old: &Pod) {
    let Some(spec) = json.get_mut("spec").and_then(Value::as_object_mut) else { return };
    spec.entry("priority").or_insert(json!(old.spec.priority));
    spec.entry("preemptionPolicy").or_insert(json!(old.spec.preemption_policy));
    // Tolerations that cannot be read are left for validation to name.
    let written = spec.entry("tolerations").or_insert(Value::Null);
    if let Ok(tolerations) = Option::<Vec<Toleration>>::deserialize(&*written) {
        let mut tolerations = tolerations.unwrap_or_default();
        add_default_tolerations(&mut tolerations);
        *written = json!(tolerations);
    }
}

/// Follows `setOverhead` and `setScheduling`.
fn apply_runtime_class(objects: &Tables, spec: &mut PodSpec) -> Result<(), String> {
    let class = match &spec.runtime_class_name {
        Some(name) => {
            Some(objects.runtime_classes.named(name).ok_or(format!("pod rejected: RuntimeClass {name:?} not found"))?)
        }
        None => None,
    };
    match class.and_then(|class| class.overhead.as_ref()) {
        Some(overhead) if spec.overhead.is_empty() || spec.overhead == overhead.pod_fixed => {
            spec.overhead = overhead.pod_fixed.clone();
        }
        Some(_) => return Err("pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead".into()),
        None if spec.overhead.is_empty() => {}
        None => return Err("pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead".into()),
    }
    let Some(scheduling) = class.and_then(|class| class.scheduling.as_ref()) else { return Ok(()) };
    for (key, value) in scheduling.node_selector.iter() {
        if let Some(own) = spec.node_selector.get(key).filter(|own| *own != value) {
            return Err(format!(
                "conflict: runtimeClass.scheduling.nodeSelector[{key}] = {value}; pod.spec.nodeSelector[{key}] = {own}"
            ));
        }
        spec.node_selector.insert(key.clone(), value.clone());
    }
    for toleration in &scheduling.tolerations {
        if !spec.tolerations.contains(toleration) {
            spec.tolerations.push(toleration.clone());
        }
    }
    Ok(())
}

/// An admitted pod's spec, as a template that admission will take again.
pub(crate) fn as_template(admitted: &PodSpec) -> PodSpec {
    let mut spec =
        PodSpec { priority: None, preemption_policy: None, overhead: Default::default(), ..admitted.clone() };
    // The selectors have these keys written into them already.
    spec.topology_spread_constraints.iter_mut().for_each(|constraint| constraint.match_label_keys.clear());
    for term in affinity_terms(&mut spec) {
        term.match_label_keys.clear();
        term.mismatch_label_keys.clear();
    }
    spec
}

fn affinity_terms(spec: &mut PodSpec) -> impl Iterator<Item = &mut PodAffinityTerm> {
    let affinity = spec.affinity.iter_mut().map(Rc::make_mut);
    let sides = affinity.flat_map(|affinity| affinity.pod_affinity.iter_mut().chain(&mut affinity.pod_anti_affinity));
    sides.flat_map(|side| {
        side.required.iter_mut().chain(side.preferred.iter_mut().map(|each| &mut each.pod_affinity_term))
    })
}

/// Writes the pod's own values for `matchLabelKeys` and `mismatchLabelKeys` into the selectors.
///
/// Follows `mutatePodAffinity` and `mutateTopologySpreadConstraints`.
fn with_label_keys(spec: &Rc<PodSpec>, labels: &Labels) -> Rc<PodSpec> {
    let sides =
        spec.affinity.iter().flat_map(|affinity| affinity.pod_affinity.iter().chain(&affinity.pod_anti_affinity));
    let mut terms =
        sides.flat_map(|side| side.required.iter().chain(side.preferred.iter().map(|each| &each.pod_affinity_term)));
    if spec.topology_spread_constraints.iter().all(|constraint| constraint.match_label_keys.is_empty())
        && terms.all(|term| term.match_label_keys.is_empty() && term.mismatch_label_keys.is_empty())
    {
        return spec.clone();
    }
    let merge = |selector: &mut Option<LabelSelector>, keys: &[Str], operator| {
        let Some(selector) = selector else { return };
        for (key, value) in keys.iter().filter_map(|key| labels.get_key_value(key)) {
            let requirement = Requirement { key: key.clone(), operator, values: vec![value.clone()] };
            if !selector.match_expressions.contains(&requirement) {
                selector.match_expressions.push(requirement);
            }
        }
    };
    let mut merged = PodSpec::clone(spec);
    for constraint in &mut merged.topology_spread_constraints {
        merge(&mut constraint.label_selector, &constraint.match_label_keys, Operator::In);
    }
    for term in affinity_terms(&mut merged) {
        merge(&mut term.label_selector, &term.match_label_keys, Operator::In);
        merge(&mut term.label_selector, &term.mismatch_label_keys, Operator::NotIn);
    }
    if merged == **spec { spec.clone() } else { Rc::new(merged) }
}
