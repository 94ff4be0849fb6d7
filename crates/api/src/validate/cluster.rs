//! Nodes, and the objects that set policy for pods.

use std::collections::BTreeSet;

use super::{
    At, Problem, containers, metadata,
    names::Format::{DnsLabel, LabelValue, QualifiedName},
    placement, pod, resources, workloads,
};

const SCOPES: &[&str] = &[
    "Terminating",
    "NotTerminating",
    "BestEffort",
    "NotBestEffort",
    "PriorityClass",
    "CrossNamespacePodAffinity",
    "VolumeAttributesClass",
];

pub(super) fn node(node: At) {
    if let Some(taints) = node.find("spec").and_then(|spec| spec.find("taints")) {
        let mut seen = BTreeSet::new();
        for taint in taints.named(node.get("metadata").get("taints")).items() {
            let (key, effect) = (taint.get("key"), taint.get("effect"));
            key.must_be(QualifiedName);
            taint.get("value").must_be(LabelValue);
            effect.required_one_of(placement::EFFECTS);
            if !seen.insert((key.text(), effect.text())) {
                taint.report(Problem::Duplicate(taint.value.clone()), "taints must be unique by key and effect pair");
            }
        }
    }
    for list in ["capacity", "allocatable"] {
        node.get("status").get(list).fields().for_each(|(name, amount)| resources::amount(name, amount));
    }
}

/// A Service matters for its selector, which the default spread rules use.
pub(super) fn service(spec: At) {
    metadata::labels(spec.get("selector"));
    for port in spec.get("ports").items() {
        containers::port_number(port.get("port"));
        port.get("protocol").one_of(containers::PROTOCOLS);
    }
}

pub(super) fn priority_class(class: At) {
    let (name, value) = (class.get("metadata").get("name"), class.get("value"));
    if name.text().starts_with("system-") {
        let shown = name.text();
        let fault = match crate::keys::SYSTEM_PRIORITIES.iter().find(|(known, _)| *known == shown) {
            None => Some(format!("{shown} is not a known system priority class")),
            Some((_, fixed)) if i64::from(*fixed) != value.int() => {
                Some(format!("value of {shown} PriorityClass must be {fixed}"))
            }
            Some(_) if class.get("globalDefault").is_true() => {
                Some(format!("globalDefault of {shown} PriorityClass must be false"))
            }
            Some(_) => None,
        };
        if let Some(fault) = fault {
            let rule = "priority class names with 'system-' prefix are reserved for system use only";
            name.forbidden(format!("{rule}. error: {fault}")).hint("Choose a name without `system-`.");
        }
    } else if value.int() > 1_000_000_000 {
        value.forbidden("maximum allowed value of a user defined priority is 1000000000").hint("Lower `value`.");
    }
    class.get("preemptionPolicy").required_one_of(pod::PREEMPTION_POLICIES);
}

pub(super) fn runtime_class(class: At) {
    class.get("handler").must_be(DnsLabel);
    let overhead = class.get("overhead");
    resources::overhead(overhead.get("podFixed").named(overhead));
    metadata::labels(class.get("scheduling").get("nodeSelector"));
    let tolerations = class.get("scheduling").get("tolerations");
    placement::tolerations(tolerations.named(tolerations.get("tolerations")));
    let mut seen = BTreeSet::new();
    for toleration in tolerations.items() {
        if !seen.insert(["key", "operator", "value", "effect"].map(|field| toleration.get(field).text())) {
            toleration.report(Problem::Duplicate(toleration.value.clone()), "");
        }
    }
}

pub(super) fn budget(spec: At) {
    let (available, unavailable) = (spec.get("minAvailable"), spec.get("maxUnavailable"));
    if available.is_set() && unavailable.is_set() {
        unavailable
            .named(spec)
            .invalid_as(spec.value.clone(), "minAvailable and maxUnavailable cannot be both set")
            .hint("Keep one of the two.");
    }
    workloads::share(available);
    workloads::share(unavailable);
    metadata::selector(spec.get("selector"));
    spec.find("unhealthyPodEvictionPolicy").inspect(|policy| policy.one_of(&["AlwaysAllow", "IfHealthyBudget"]));
}

pub(super) fn quota(spec: At) {
    let hard = spec.get("hard");
    for (name, amount) in hard.entries() {
        resources::name(name, amount);
        if !name.contains('/') && !resources::is_of_quotas(name) {
            amount
                .invalid_as(name, "must be a standard resource for quota")
                .hint("Use a name such as `requests.cpu`, `limits.memory`, `pods` or `count/deployments.apps`.");
        }
        resources::amount(name, amount);
    }
    let scopes = spec.get("scopes");
    scopes.items().for_each(|each| scope(each.named(scopes), hard, scopes));
    for [a, b] in [["BestEffort", "NotBestEffort"], ["Terminating", "NotTerminating"]] {
        if [a, b].iter().all(|name| scopes.items().any(|each| each.text() == *name)) {
            scopes.invalid("conflicting scopes").hint(format!("Keep `{a}` or `{b}`."));
        }
    }
    let expressions = spec.get("scopeSelector").get("matchExpressions");
    for each in expressions.items() {
        let [name, operator, values] =
            ["scopeName", "operator", "values"].map(|field| each.get(field).named(expressions.get(field)));
        scope(name, hard, expressions.with(spec.get("scopeSelector").value));
        if SCOPES.contains(&name.text()) && !name.text().ends_with("Class") && operator.text() != "Exists" {
            operator.invalid(
                "must be 'Exists' when scope is any of ResourceQuotaScopeTerminating, \
                ResourceQuotaScopeNotTerminating, ResourceQuotaScopeBestEffort, ResourceQuotaScopeNotBestEffort or \
                ResourceQuotaScopeCrossNamespacePodAffinity",
            );
        }
        match (operator.text(), values.count()) {
            ("In" | "NotIn", 0) => {
                values.required("must be at least one value when `operator` is 'In' or 'NotIn' for scope selector");
            }
            ("Exists" | "DoesNotExist", 1..) => {
                values.invalid("must be no value when `operator` is 'Exist' or 'DoesNotExist' for scope selector");
            }
            ("In" | "NotIn" | "Exists" | "DoesNotExist", _) => {}
            _ => _ = operator.invalid("not a valid selector operator"),
        }
    }
}

fn scope<'v>(scope: At<'v>, hard: At, list: At<'v>) {
    if !SCOPES.contains(&scope.text()) {
        scope.invalid("unsupported scope").hint(scope.choice_hint(SCOPES));
        return;
    }
    let is_compute = |name: &str| matches!(name.rsplit('.').next(), Some("cpu" | "memory"));
    let applies = |name: &str| match scope.text() {
        "BestEffort" => name == "pods",
        "VolumeAttributesClass" => matches!(name, "persistentvolumeclaims" | "requests.storage"),
        _ => name == "pods" || is_compute(name),
    };
    for (name, _) in hard.entries().filter(|(name, _)| resources::is_of_quotas(name) && !applies(name)) {
        scope
            .named(list)
            .invalid_as(list.value.clone(), "unsupported scope applied to resource")
            .hint(format!("The scope `{}` cannot limit `{name}`.", scope.text()));
    }
}

pub(super) fn limit_range(spec: At) {
    let mut types = BTreeSet::new();
    for item in spec.get("limits").items() {
        let kind = item.get("type");
        let standard = ["Pod", "Container", "PersistentVolumeClaim"];
        if !QualifiedName.faults(kind.text()).is_empty() {
            kind.must_be(QualifiedName);
        } else if !kind.text().contains('/') && !standard.contains(&kind.text()) {
            kind.invalid("must be a standard limit type or fully qualified").hint(kind.choice_hint(&standard));
        }
        kind.unique(&mut types, kind.text());
        let mut names = BTreeSet::new();
        for (field, list) in item.fields() {
            if kind.text() == "Pod" && field.starts_with("default") {
                list.forbidden("may not be specified when `type` is 'Pod'")
                    .hint("Put defaults under `type: Container`.");
            }
            for (name, amount) in list.entries() {
                names.insert(name);
                if matches!(kind.text(), "Pod" | "Container") {
                    resources::container_resource_name(name, amount);
                }
            }
        }
        let bounds_storage = ["min", "max"].iter().any(|side| item.get(side).key("storage").is_set());
        if kind.text() == "PersistentVolumeClaim" && !bounds_storage {
            item.named(item.get("limits"))
                .required("either minimum or maximum storage value is required, but neither was provided");
        }
        names.into_iter().for_each(|name| limit_order(item, name));
    }
}

/// For one resource, `min` ≤ `defaultRequest` ≤ `default` ≤ `max`.
fn limit_order<'v>(item: At<'v>, resource: &'v str) {
    let [min, request, default, max] = [
        ("min", "min value"),
        ("defaultRequest", "default request value"),
        ("default", "default value"),
        ("max", "max value"),
    ]
    .map(|(field, words)| (item.get(field).key(resource), words));
    let limit = (default.0, "default limit value");
    for (low, high, blamed, shown) in [
        (min, max, min, min),
        (min, request, request, request),
        (request, max, request, request),
        (request, limit, request, request),
        (min, default, default, min),
        (default, max, default, max),
    ] {
        if let (Some(a), Some(b)) = (low.0.quantity(), high.0.quantity())
            && a > b
        {
            let detail = format!("{} {a} is greater than {} {b}", low.1, high.1);
            blamed.0.with(shown.0.value).invalid(detail).hint("Keep min ≤ defaultRequest ≤ default ≤ max.");
        }
    }
    let ratio = item.get("maxLimitRequestRatio").key(resource);
    if let Some(value) = ratio.quantity().filter(|value| value.milli() < 1000) {
        ratio.invalid_as(value.to_string(), format!("ratio {value} is less than 1"));
    }
    if let (Some(value), Some(min), Some(max)) = (ratio.quantity(), min.0.quantity(), max.0.quantity()) {
        let widest = max.milli() as f64 / min.milli() as f64;
        if value.milli() as f64 > widest * 1000.0 {
            ratio.invalid(format!("ratio {value} is greater than max/min = {widest:.6}")).hint("Lower the ratio.");
        }
    }
}
