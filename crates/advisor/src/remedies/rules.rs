//! Changes to a pod's rules about where it runs.

use serde_json::json;
use skewlab_api::{InclusionPolicy, Str, Taint, WhenUnsatisfiable, is_zone_key, keys};
use skewlab_phrase::phrase;

use super::{Remedy, Workload};
use crate::survey::Term;

pub(crate) fn honor_taints(workload: &Workload, index: usize) -> Remedy {
    let edit = workload.set(workload.constraint_path(index).field("nodeTaintsPolicy"), json!(InclusionPolicy::Honor));
    Remedy::new(phrase!("fix-honor-taints"), phrase!("cost-gathers"), vec![edit])
}

pub(crate) fn lower_min_domains(workload: &Workload, index: usize, domains: usize) -> Remedy {
    let edit = workload.set(workload.constraint_path(index).field("minDomains"), json!(domains));
    Remedy::new(phrase!("fix-min-domains", count = domains), phrase!("cost-fewer-domains", count = domains), vec![edit])
}

pub(crate) fn tighten_spread(workload: &Workload, index: usize) -> Remedy {
    let edit = workload.set(workload.constraint_path(index).field("maxSkew"), json!(1));
    Remedy::new(phrase!("fix-max-skew", skew = 1), phrase!("cost-may-wait"), vec![edit])
}

pub(crate) fn raise_max_skew(workload: &Workload, index: usize, skew: i64) -> Remedy {
    let edit = workload.set(workload.constraint_path(index).field("maxSkew"), json!(skew));
    Remedy::new(phrase!("fix-max-skew", skew = skew), phrase!("cost-less-even", skew = skew), vec![edit])
}

fn lost_guarantee(key: &str) -> skewlab_phrase::Phrase {
    phrase!("cost-guarantee", sort = if is_zone_key(key) { "zone" } else { "other" })
}

/// Kubernetes refuses `minDomains` beside ScheduleAnyway.
pub(crate) fn soften_spread(workload: &Workload, index: usize, key: &str) -> Remedy {
    let field = |name| workload.constraint_path(index).field(name);
    let mode = workload.set(field("whenUnsatisfiable"), json!(WhenUnsatisfiable::ScheduleAnyway));
    Remedy::new(phrase!("fix-soften-spread"), lost_guarantee(key), vec![mode, workload.remove(field("minDomains"))])
}

pub(crate) fn harden_spread(workload: &Workload, index: usize) -> Remedy {
    let path = workload.constraint_path(index).field("whenUnsatisfiable");
    let edit = workload.set(path, json!(WhenUnsatisfiable::DoNotSchedule));
    Remedy::new(phrase!("fix-harden-spread"), phrase!("cost-may-wait"), vec![edit])
}

pub(crate) fn add_spread(workload: &Workload, key: &str) -> Option<Remedy> {
    let mut constraint = json!({
        "maxSkew": 1,
        "topologyKey": key,
        "whenUnsatisfiable": WhenUnsatisfiable::DoNotSchedule,
        "nodeTaintsPolicy": InclusionPolicy::Honor,
        "labelSelector": workload.own_selector()?,
    });
    if workload.id.kind.rolls_replica_sets() {
        constraint["matchLabelKeys"] = json!([workload.revision_key()]);
    }
    let edit = workload.push(workload.in_template("spec.topologySpreadConstraints"), constraint);
    Some(Remedy::new(phrase!("fix-add-spread", key = key), phrase!("cost-may-wait"), vec![edit]))
}

/// For a required term: anti-affinity between nodes in place of zones, and then the term as a mere preference.
pub(crate) fn ease_term(workload: &Workload, term: &Term) -> Vec<Remedy> {
    let key = &term.term.topology_key;
    // The template's own term has no revision written into its selector.
    let template = workload.object.as_ref().and_then(|object| term.path.get(&object.to_json()).cloned());
    let preferred = json!({"weight": 100, "podAffinityTerm": template.unwrap_or(json!(term.term))});
    let edits =
        vec![workload.push(workload.affinity_path(term.side(), false), preferred), workload.remove(term.path.clone())];
    let cost = if term.repels { lost_guarantee(key) } else { phrase!("cost-not-beside") };
    let soften = Remedy::new(phrase!("fix-soften-term", side = term.side(), workload = workload.name()), cost, edits);
    let by_node = vec![workload.set(term.path.clone().field("topologyKey"), json!(keys::HOSTNAME))];
    let by_node = Remedy::new(phrase!("fix-topology-key", key = keys::HOSTNAME), lost_guarantee(key), by_node);
    (term.repels && key != keys::HOSTNAME).then_some(by_node).into_iter().chain([soften]).collect()
}

pub(crate) fn drop_selector(workload: &Workload, key: &Str) -> Remedy {
    let edit = workload.remove(workload.in_template("spec.nodeSelector").field(key.as_str()));
    Remedy::new(phrase!("fix-drop-selector", key = key), phrase!("cost-any-node"), vec![edit])
}

/// Turns required node affinity into a preference, which cannot name nodes by their fields.
pub(crate) fn ease_node_affinity(workload: &Workload) -> Option<Remedy> {
    let spec = workload.object.as_ref().and_then(|it| it.pod_template()).map_or(workload.spec(), |it| &it.spec);
    let terms = spec.required_node_affinity()?.node_selector_terms.iter().filter(|it| !it.match_expressions.is_empty());
    let prefer =
        |term| workload.push(workload.affinity_path("nodeAffinity", false), json!({"weight": 100, "preference": term}));
    let edits = terms.map(prefer).chain([workload.remove(workload.affinity_path("nodeAffinity", true))]).collect();
    let title = phrase!("fix-soften-term", side = "nodeAffinity", workload = workload.name());
    Some(Remedy::new(title, phrase!("cost-any-node"), edits))
}

pub(crate) fn tolerate(workload: &Workload, taint: &Taint) -> Remedy {
    let mut toleration = json!({"key": taint.key, "effect": taint.effect});
    match taint.value.as_str() {
        "" => toleration["operator"] = json!("Exists"),
        value => toleration["value"] = json!(value),
    }
    let edit = workload.push(workload.in_template("spec.tolerations"), toleration);
    Remedy::new(phrase!("fix-tolerate", taint = taint), phrase!("cost-reserved-nodes"), vec![edit])
}
