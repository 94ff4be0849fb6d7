//! What kube-scheduler refuses in its configuration file, and so would not start with.

use std::collections::BTreeSet;

use super::{At, Problem, names::Format::QualifiedName, placement, shape};
use crate::{schema, spelling::closest};

/// The plugins that kube-scheduler 1.34 is built with.
const PLUGINS: &[&str] = &[
    "DefaultBinder",
    "DefaultPreemption",
    "DynamicResources",
    "ImageLocality",
    "InterPodAffinity",
    "NodeAffinity",
    "NodeName",
    "NodePorts",
    "NodeResourcesBalancedAllocation",
    "NodeResourcesFit",
    "NodeUnschedulable",
    "NodeVolumeLimits",
    "PodTopologySpread",
    "PrioritySort",
    "SchedulingGates",
    "TaintToleration",
    "VolumeBinding",
    "VolumeRestrictions",
    "VolumeZone",
];

pub(super) fn configuration(root: At) {
    percentage(root);
    if let Some(parallelism) = root.find("parallelism").filter(|parallelism| parallelism.int() <= 0) {
        parallelism.invalid("should be an integer value greater than zero");
    }
    let profiles = root.get("profiles");
    let mut names = BTreeSet::new();
    for profile in profiles.items() {
        let name = profile.get("schedulerName");
        if name.text().is_empty() && profiles.count() > 1 {
            name.required("").hint("With several profiles, each needs a `schedulerName`.");
        }
        name.unique(&mut names, name.text());
        percentage(profile);
        plugins(profile.get("plugins"));
        let mut configured = BTreeSet::new();
        for config in profile.get("pluginConfig").items() {
            let plugin = config.get("name");
            plugin.named(config).unique(&mut configured, plugin.text());
            if let Some(ty) = schema::root(&format!("{}Args", plugin.text())) {
                shape::check(config.get("args"), ty);
                arguments(plugin.text(), config.get("args"));
            }
        }
    }
}

fn percentage(owner: At) {
    let percentage = owner.get("percentageOfNodesToScore");
    if !(0..=100).contains(&percentage.int()) {
        percentage.invalid("not in valid range [0-100]").hint("Write 1 to 100, or 0 for the scheduler's own choice.");
    }
}

/// A plugin with a name of its own may come from a custom scheduler, so only a slip of a built-in name is refused.
fn plugins(points: At) {
    for (_, point) in points.fields() {
        let mut enabled = BTreeSet::new();
        point.get("enabled").items().for_each(|plugin| plugin.get("weight").not_negative());
        for name in point.get("enabled").items().map(|plugin| plugin.get("name")) {
            name.unique(&mut enabled, name.text());
            if !name.text().starts_with(char::is_alphabetic) || name.text().contains(' ') {
                name.invalid("not the name of a plugin").hint(name.choice_hint(PLUGINS));
            } else if let Some(meant) =
                closest(name.text(), PLUGINS.iter().copied()).filter(|meant| *meant != name.text())
            {
                name.report(Problem::NotFound(name.text().into()), "").hint(format!("Did you mean `{meant}`?"));
            }
        }
    }
}

fn within(number: At, low: i64, high: i64) {
    if number.is_set() && !(low..=high).contains(&number.int()) {
        number.invalid(format!("not in valid range [{low}, {high}]")).hint(format!("Write {low} to {high}."));
    }
}

fn arguments(plugin: &str, args: At) {
    match plugin {
        "DefaultPreemption" => {
            within(args.get("minCandidateNodesPercentage"), 0, 100);
            args.get("minCandidateNodesAbsolute").not_negative();
        }
        "InterPodAffinity" => within(args.get("hardPodAffinityWeight"), 0, 100),
        "NodeAffinity" => placement::node_affinity(args.get("addedAffinity")),
        "NodeResourcesBalancedAllocation" => {
            let mut seen = BTreeSet::new();
            for resource in args.get("resources").items() {
                resource.get("name").unique(&mut seen, resource.get("name").text());
                if !matches!(resource.get("weight").int(), 0 | 1) {
                    resource.get("weight").invalid("must be 1").hint("This plugin weighs all resources alike.");
                }
            }
        }
        "NodeResourcesFit" => args.find("scoringStrategy").into_iter().for_each(scoring_strategy),
        "PodTopologySpread" => default_spread(args),
        "VolumeBinding" => args.get("bindTimeoutSeconds").not_negative(),
        _ => {}
    }
}

fn scoring_strategy(strategy: At) {
    strategy.get("type").one_of(&["LeastAllocated", "MostAllocated", "RequestedToCapacityRatio"]);
    for resource in strategy.get("resources").items() {
        let weight = resource.get("weight");
        // A weight of 0 means the default, 1.
        if !(0..=100).contains(&weight.int()) {
            let detail = format!("resource weight of {} not in valid range (0, 100]", resource.get("name").text());
            weight.invalid(detail).hint("Write 1 to 100.");
        }
    }
    let ratio = strategy.get("requestedToCapacityRatio");
    if !ratio.is_set() && strategy.get("type").text() != "RequestedToCapacityRatio" {
        return;
    }
    let shape = ratio.get("shape").named(strategy.get("shape"));
    if shape.count() == 0 {
        shape.required("at least one point must be specified");
    }
    let mut previous = None;
    for point in shape.items() {
        let utilization = point.get("utilization");
        if previous.replace(utilization.int()) >= Some(utilization.int()) {
            utilization.invalid_as(utilization.int(), "values must be sorted in increasing order");
        }
        within(utilization, 0, 100);
        within(point.get("score"), 0, 10);
    }
}

fn default_spread(args: At) {
    let (defaulting, constraints) = (args.get("defaultingType"), args.get("defaultConstraints"));
    if !matches!(defaulting.text(), "" | "System") {
        defaulting.one_of(&["System", "List"]);
    } else if constraints.count() > 0 {
        defaulting.invalid_as("System", "when .defaultConstraints are not empty").hint("Add `defaultingType: List`.");
    }
    let mut seen = BTreeSet::new();
    for constraint in constraints.items() {
        let [skew, key, action] = ["maxSkew", "topologyKey", "whenUnsatisfiable"].map(|field| constraint.get(field));
        if skew.int() <= 0 {
            skew.invalid_as(skew.int(), "not in valid range (0, inf)").hint("Write 1 or more.");
        }
        key.is_required_as(QualifiedName);
        action.required_one_of(placement::WHEN_UNSATISFIABLE);
        if let Some(selector) = constraint.find("labelSelector") {
            selector
                .forbidden("constraint must not define a selector, as they deduced for each pod")
                .hint("Remove it: a default constraint counts the pods of the same Service or controller.");
        }
        constraint.unique(&mut seen, format!("{{{}, {}}}", key.text(), action.text()));
    }
}
