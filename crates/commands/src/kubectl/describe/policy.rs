//! Describes budgets, priority classes, quotas, limit ranges and the namespaces that hold them.

use std::collections::BTreeSet;

use serde_json::Value;
use skewlab_api::{
    LimitRange, Namespace, PodDisruptionBudget, PriorityClass, QuotaScope, ResourceQuota, amount_of, sorting::Sort,
};
use skewlab_sim::Cluster;

use super::page::Page;
use crate::json::{join, or_none, pairs};

const LIMIT_HEADERS: &str = "Type\tResource\tMin\tMax\tDefault Request\tDefault Limit\tMax Limit/Request Ratio";

impl Page {
    pub fn budget(&mut self, budget: &PodDisruptionBudget) {
        let (spec, status) = (&budget.spec, &budget.status);
        self.name(&budget.metadata);
        spec.min_available.as_ref().inspect(|least| self.field("Min available", least));
        spec.max_unavailable.as_ref().inspect(|most| self.field("Max unavailable", most));
        self.field("Selector", spec.selector.as_ref().map_or("<unset>".to_owned(), or_none));
        self.line("Status:");
        self.field("    Allowed disruptions", status.disruptions_allowed);
        self.field("    Current", status.current_healthy);
        self.field("    Desired", status.desired_healthy);
        self.field("    Total", status.expected_pods);
    }

    pub fn priority_class(&mut self, class: &PriorityClass, json: &Value) {
        self.name(&class.metadata);
        self.field("Value", class.value);
        self.field("GlobalDefault", class.global_default);
        self.field("PreemptionPolicy", class.preemption_policy);
        self.field("Description", &class.description);
        self.field("Annotations", pairs(&json["metadata"]["annotations"]));
    }

    pub fn quota(&mut self, quota: &ResourceQuota) {
        self.name(&quota.metadata);
        self.usage("", quota, "--------\t----\t----");
    }

    fn usage(&mut self, indent: &str, quota: &ResourceQuota, underline: &str) {
        if !quota.spec.scopes.is_empty() {
            let mut scopes = quota.spec.scopes.clone();
            scopes.order_by_key(ToString::to_string);
            self.field(&format!("{indent}Scopes"), join(&scopes, ", "));
            scopes
                .into_iter()
                .filter_map(meaning)
                .for_each(|text| self.line(format!(" * Matches all pods that {text}")));
        }
        self.line(format!("{indent}Resource\tUsed\tHard\n{indent}{underline}"));
        for (name, hard) in &quota.status.hard {
            self.line(format!("{indent}{name}\t{}\t{hard}", amount_of(&quota.status.used, name)));
        }
    }

    pub fn limit_range(&mut self, range: &LimitRange) {
        self.name(&range.metadata);
        self.headers("", LIMIT_HEADERS);
        self.limits("", range);
    }

    fn limits(&mut self, indent: &str, range: &LimitRange) {
        for item in &range.spec.limits {
            let lists = [&item.min, &item.max, &item.default_request, &item.default, &item.max_limit_request_ratio];
            for name in lists.iter().flat_map(|list| list.keys()).collect::<BTreeSet<_>>() {
                let cells = lists.map(|list| list.get(name).map_or("-".to_owned(), ToString::to_string));
                self.line(format!("{indent}{}\t{name}\t{}", item.r#type, cells.join("\t")));
            }
        }
    }

    pub fn namespace(&mut self, namespace: &Namespace, json: &Value, cluster: &Cluster) {
        let name = &namespace.metadata.name;
        self.name(&namespace.metadata);
        self.labels_and_annotations(json);
        self.field("Status", if namespace.metadata.is_deleting() { "Terminating" } else { "Active" });
        let quotas: Vec<_> = cluster.store().quotas.in_namespace(name).collect();
        self.line(if quotas.is_empty() { "\nNo resource quota." } else { "\nResource Quotas" });
        for quota in quotas {
            self.field("  Name", &quota.metadata.name);
            self.usage("  ", quota, "--------\t---\t---");
        }
        let ranges: Vec<_> = cluster.store().limit_ranges.in_namespace(name).collect();
        if ranges.is_empty() {
            return self.line("\nNo LimitRange resource.");
        }
        self.line("\nResource Limits");
        self.headers(" ", LIMIT_HEADERS);
        ranges.into_iter().for_each(|range| self.limits(" ", range));
    }
}

fn meaning(scope: QuotaScope) -> Option<&'static str> {
    Some(match scope {
        QuotaScope::Terminating => {
            "have an active deadline. These pods have a limited lifespan on a node before being actively terminated \
             by the system."
        }
        QuotaScope::NotTerminating => {
            "do not have an active deadline. These pods usually include long running pods whose container command is \
             not expected to terminate."
        }
        QuotaScope::BestEffort => {
            "do not have resource requirements set. These pods have a best effort quality of service."
        }
        QuotaScope::NotBestEffort => {
            "have at least one resource requirement set. These pods have a burstable or guaranteed quality of service."
        }
        _ => return None,
    })
}
