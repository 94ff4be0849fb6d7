use skewlab_advisor::findings::Rule::*;

use super::*;

fn with_resources(replicas: u32, resources: &str) -> String {
    deployment("web", replicas, &format!("containers: [{{name: main, image: nginx, resources: {{{resources}}}}}]"))
}

#[test]
fn no_requests() {
    fires(NoRequests, &[with_resources(1, "")], "request neither CPU nor memory", &["Request 100m CPU"]);
    spares(NoRequests, &[with_resources(1, "limits: {memory: 1Gi}")]);
    spares(NoRequests, &[with_resources(0, "limits: {memory: 1Gi}")]);
    let defaults = "---\n{apiVersion: v1, kind: LimitRange, metadata: {name: defaults}, \
                    spec: {limits: [{type: Container, defaultRequest: {cpu: 50m}}]}}\n";
    spares(NoRequests, &[defaults.into(), with_resources(1, "")]);
    spares(NoRequests, &[defaults.into(), with_resources(0, "")]);
}

#[test]
fn a_request_larger_than_any_node() {
    let asks = |cpu| with_resources(1, &format!("requests: {{cpu: {cpu}}}"));
    let said = "is 8 CPU, and the largest node that it may use has 4 CPU";
    fires(RequestTooLarge, &[nodes("a1 b1"), asks(8)], said, &["Lower the pod's cpu request to 4 CPU"]);
    fires(RequestTooLarge, &[node("a1"), cron_job("{}", &asking("cpu: 8"))], said, &["Lower the pod's cpu request"]);
    // Each node could hold it, were it empty.
    spares(RequestTooLarge, &[node("a1"), pod("first", ""), asks(4)]);
    let large_group = node_group("minSize: 0, maxSize: 2, zones: [a]").replace("cpu: 4", "cpu: 16");
    spares(RequestTooLarge, &[node("a1"), large_group, asks(8)]);
    spares(RequestTooLarge, &[node_with("a1", "karpenter.sh/nodepool: default", ""), asks(8)]);
}

#[test]
fn memory_limits_far_over_a_node() {
    let limited =
        |replicas, limit| with_resources(replicas, &format!("requests: {{memory: 1Gi}}, limits: {{memory: {limit}}}"));
    let cure = ["Lower the memory limits to 2 times the requests"];
    fires(MemoryLimitsOverNode, &[node("a1"), limited(4, "8Gi")], "add up to 32 GiB, and it has 16 GiB", &cure);
    fires(MemoryLimitsOverNode, &[node("a1"), limited(1, "20Gi")], "add up to 20 GiB", &cure);
    spares(MemoryLimitsOverNode, &[node("a1"), limited(3, "8Gi")]);
    spares(MemoryLimitsOverNode, &[limited(1, "20Gi")]);
}

#[test]
fn a_long_toleration() {
    let lasting = |seconds| {
        format!(
            "tolerations: [{{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, \
             tolerationSeconds: {seconds}}}]"
        )
    };
    let (blanket, cure) = ("tolerations: [{operator: Exists}]", ["Leave a dead node after five minutes"]);
    fires(LongToleration, &[deployment("web", 2, &lasting(3600))], "for 60 minutes in place of 5", &cure);
    fires(LongToleration, &[deployment("web", 2, blanket)], "with no time limit", &cure);
    // A patch would mend the template, but the Pending pod keeps it from reaching the one that runs.
    let stuck = [
        node("a1"),
        workload("StatefulSet", "db", "replicas: 2", &format!("{blanket}, {}", asking("cpu: 3"))),
        scenario(&["kubectl taint node a1 team=db:NoExecute"]),
    ];
    fires(LongToleration, &stuck, "with no time limit", &[]);
    spares(LongToleration, &[deployment("web", 2, &lasting(600))]);
    spares(LongToleration, &[deployment("web", 2, "tolerations: [{key: team, operator: Exists, effect: NoExecute}]")]);
    spares(LongToleration, &[workload("DaemonSet", "agent", "", blanket)]);
}

#[test]
fn a_budget_that_allows_no_disruption() {
    let of = |replicas, fields| [deployment("web", replicas, ""), budget("web", fields)];
    let allow = "Set the budget to maxUnavailable 1";
    fires(
        BudgetAllowsNoDisruption,
        &of(1, "minAvailable: 1"),
        "minAvailable 1 for 1 pod,",
        &[allow, "Scale to 2 replicas"],
    );
    fires(BudgetAllowsNoDisruption, &of(3, "minAvailable: 70%"), "minAvailable 70% for 3 pods", &[allow, "Scale to 4"]);
    fires(BudgetAllowsNoDisruption, &of(3, "maxUnavailable: 0"), "maxUnavailable 0", &[allow]);
    spares(BudgetAllowsNoDisruption, &of(3, "maxUnavailable: 10%"));
    spares(BudgetAllowsNoDisruption, &of(0, "minAvailable: 1"));
    spares(BudgetAllowsNoDisruption, &[budget("absent", "minAvailable: 1")]);
    spares(BudgetAllowsNoDisruption, &[of(1, "minAvailable: 1").concat(), horizontal_autoscaler("web", 2, 5)]);
    let one_pending = deployment("web", 2, &asking("cpu: 3"));
    spares(BudgetAllowsNoDisruption, &[node("a1"), one_pending, budget("web", "minAvailable: 1")]);
}

#[test]
fn budgets_that_block_a_drain_by_what_they_select() {
    let again = budget("web", "minAvailable: 1").replacen("name: web", "name: web-too", 1);
    let overlapping = [node("a1"), deployment("web", 3, ""), budget("web", "maxUnavailable: 1"), again];
    fires(
        BudgetAllowsNoDisruption,
        &overlapping,
        "Budgets web and web-too both select",
        &["Delete the budget web-too"],
    );
    let bare = |fields| [node("a1"), pod("web", ""), budget("web", fields)];
    fires(BudgetAllowsNoDisruption, &bare("maxUnavailable: 1"), "owners, and they have none", &[]);
    spares(BudgetAllowsNoDisruption, &bare("minAvailable: 0"));
    for parts in [&overlapping[..], &bare("maxUnavailable: 1")] {
        let mut lab = Lab::new(parts);
        lab.step("kubectl drain a1 --force");
        assert!(lab.places("web").starts_with("a1"));
    }
}
