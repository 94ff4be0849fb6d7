//! Findings about autoscaled workloads.

use super::*;

fn scaled(name: &str, least: u32, most: u32, spec: &str) -> String {
    workload("Deployment", name, "", spec) + &horizontal_autoscaler(name, least, most)
}

fn scaled_object(fields: &str) -> String {
    format!(
        "---\n{{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {{name: queue}}, spec: {{scaleTargetRef: \
         {{name: web}}, triggers: [{{type: aws-sqs-queue, metadata: {{queueLength: '5'}}}}], {fields}}}}}\n"
    )
}

fn growing_to(nodes: u32) -> String {
    node_group(&format!("minSize: 2, maxSize: {nodes}, zones: [a, b]")) + AUTOSCALER
}

#[test]
fn a_maximum_is_held_against_what_the_groups_can_grow_to() {
    let web = scaled("web", 2, 10, &asking("cpu: 3"));
    let cures = ["Raise the maximum size of general to 10", "Set maxReplicas of web to 4"];
    let finding = fires(Rule::NoRoomAtMaximum, &[growing_to(4), web.clone()], "maxReplicas 10, and only 4", &cures);
    assert_eq!(finding.assumption, None);
    spares(Rule::NoRoomAtMaximum, &[growing_to(10), web]);

    let idle =
        [growing_to(4), workload("Deployment", "web", "", &asking("cpu: 3")), scaled_object("maxReplicaCount: 5")];
    let cures = ["Raise the maximum size of general to 5", "Set maxReplicaCount of queue to 4"];
    let finding = fires(Rule::NoRoomAtMaximum, &idle, "maxReplicaCount 5, and only 4", &cures);
    assert!(Lab::new(&idle).line_of(&finding).starts_with("5}"));
}

#[test]
fn maximums_that_fit_alone_may_not_fit_together() {
    let both =
        |most| [growing_to(6), scaled("api", 1, 4, &asking("cpu: 3")), scaled("web", 1, most, &asking("cpu: 3"))];
    let cures = ["Raise the maximum size of general to 8", "Set maxReplicas of"];
    fires(Rule::NoRoomAtMaximum, &both(4), "api and web each fit alone, but not all at once", &cures);
    spares(Rule::NoRoomAtMaximum, &both(2));
    let said = Vec::from_iter(Lab::new(&both(9)).findings().iter().map(|finding| finding.problem.english()));
    assert_eq!(said, ["The autoscaler of web has maxReplicas 9, and only 5 of those pods can run."]);
}

#[test]
fn on_the_starter_cluster_only_a_quota_or_a_rule_limits_a_maximum() {
    let lab = Lab::new(&[scaled("web", 2, 20, &asking("cpu: 1"))]);
    let found = review(&lab.0, lab.store(), Effort::Quick);
    assert!(found.findings.is_empty() && found.notes[0].english().contains("pods of web need more nodes"), "{found:?}");
    let cures = ["Raise the quota", "Set maxReplicas of web to 5"];
    fires(Rule::NoRoomAtMaximum, &[quota("pods: 5"), scaled("web", 2, 8, "")], "only 5", &cures);
    let apart = [scaled("web", 2, 5, &required("podAntiAffinity", "web", ZONE))];
    let cures = ["Use the topology key", "Make the podAntiAffinity", "Set maxReplicas of web to 3"];
    assert!(fires(Rule::NoRoomAtMaximum, &apart, "only 3", &cures).assumption.is_some());
}

#[test]
fn replicas_under_an_autoscaler_are_reset_by_each_apply() {
    let with = |replicas, least, most| [deployment("web", replicas, ""), horizontal_autoscaler("web", least, most)];
    fires(Rule::ReplicasUnderAutoscaler, &with(3, 3, 9), "Each apply resets it to 3", &["Remove replicas"]);
    let keda = [deployment("web", 2, ""), scaled_object("minReplicaCount: 2, maxReplicaCount: 4")];
    fires(Rule::ReplicasUnderAutoscaler, &keda, "ScaledObject queue", &["Remove replicas"]);
    spares(Rule::ReplicasUnderAutoscaler, &with(3, 3, 3));
    spares(Rule::ReplicasUnderAutoscaler, &[scaled("web", 3, 9, "")]);
    spares(Rule::ReplicasUnderAutoscaler, &[Lab::new(&with(3, 3, 9)).store().to_list().to_string()]);
}

#[test]
fn one_container_without_the_request_fails_a_utilization() {
    let main = "{name: main, image: a, resources: {limits: {cpu: 1}}}";
    let with = |spec: String, metrics: &str| {
        [scaled("web", 2, 3, &spec).replace("minReplicas", &format!("metrics: [{metrics}], minReplicas"))]
    };
    let beside = || format!("containers: [{main}, {{name: logs, image: b}}]");
    let cure = ["Give each container the request"];
    fires(Rule::AutoscalerLacksRequest, &with(beside(), ""), "no cpu request for logs. A utilization", &cure);
    let sidecar = format!("containers: [{main}], initContainers: [{{name: proxy, image: b, restartPolicy: Always}}]");
    fires(Rule::AutoscalerLacksRequest, &with(sidecar.clone(), ""), "request for proxy", &cure);
    spares(Rule::AutoscalerLacksRequest, &with(sidecar.replace(", restartPolicy: Always", ""), ""));

    let share = "target: {type: Utilization, averageUtilization: 50}";
    let of_main = format!("{{type: ContainerResource, containerResource: {{name: cpu, container: main, {share}}}}}");
    spares(Rule::AutoscalerLacksRequest, &with(beside(), &of_main));
    let amount = "{type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 1}}}";
    spares(Rule::AutoscalerLacksRequest, &with(beside(), amount));
    let both = format!("{of_main}, {{type: Resource, resource: {{name: memory, {share}}}}}");
    fires(Rule::AutoscalerLacksRequest, &with(beside(), &both), "never scales in", &cure);
}

#[test]
fn an_autoscaler_whose_target_does_not_exist_is_aimed_at_the_nearest() {
    let cure = ["Aim it at apps/v1 Deployment checkout"];
    let checkout = || workload("Deployment", "checkout", "", "");
    fires(
        Rule::AutoscalerTargetMissing,
        &[checkout(), horizontal_autoscaler("chekout", 2, 3)],
        "default/chekout",
        &cure,
    );
    let wrong_kind = horizontal_autoscaler("checkout", 2, 3).replace("kind: Deployment", "kind: StatefulSet");
    fires(Rule::AutoscalerTargetMissing, &[checkout(), wrong_kind], "is for StatefulSet", &cure);
    let elsewhere = fires(Rule::AutoscalerTargetMissing, &[checkout(), scaled_object("")], "default/web", &[]);
    assert_eq!(elsewhere.severity, skewlab_manifest::Severity::Notice);

    let custom =
        horizontal_autoscaler("checkout", 2, 3).replace("apps/v1, kind: Deployment", "example.com/v1, kind: Shop");
    let shop = "---\n{apiVersion: example.com/v1, kind: Shop, metadata: {name: checkout}}\n";
    spares(Rule::AutoscalerTargetMissing, &[checkout(), custom, shop.into()]);
}

#[test]
fn two_autoscalers_of_the_same_pods_both_stand_still() {
    let left_over = [scaled("web", 2, 3, ""), scaled_object("minReplicaCount: 2, maxReplicaCount: 3")];
    fires(Rule::AutoscalersOverlap, &left_over, "keda-hpa-queue and web", &["Delete the autoscaler web"]);
    let canary = scaled("canary", 1, 2, "").replace("app: canary", "app: web, track: canary");
    fires(Rule::AutoscalersOverlap, &[scaled("web", 2, 3, ""), canary], "canary and web", &[]);
    spares(Rule::AutoscalersOverlap, &[scaled("web", 2, 3, ""), scaled("api", 2, 3, "")]);
}

#[test]
fn a_fix_moves_the_autoscalers_bounds_and_not_replicas() {
    let parts = [nodes("a1 b1"), scaled("web", 3, 3, &required("podAntiAffinity", "web", HOST))];
    fires(
        Rule::MoreReplicasThanDomains,
        &parts,
        "3 replicas",
        &["Make the podAntiAffinity", "Set minReplicas of web to 2"],
    );
}

#[test]
fn a_spread_that_a_scale_in_left_skewed_is_reported_with_that_cause() {
    let setup = [nodes("a1 a2 a3 b1"), scaled("web", 2, 6, &spread("web", ZONE, PER_REVISION))].concat();
    let skewed = |steps: &[&str]| {
        let parts = [setup.clone(), scenario(steps)];
        let found = (1..=8).flat_map(|seed| Lab::seeded(&parts, seed).findings());
        Vec::from_iter(found.filter(|it| it.rule == Rule::SpreadOutOfBalance).map(|it| it.problem.english()))
    };
    let by_autoscaler = skewed(&["sim load web peak", "sim load web cpu=1m", "sleep 10m"]);
    assert!(
        !by_autoscaler.is_empty() && by_autoscaler.iter().all(|it| it.contains("scaled in from 6 to 2")),
        "{by_autoscaler:?}"
    );
    let by_hand = skewed(&["kubectl scale deployment web --replicas=6", "kubectl scale deployment web --replicas=2"]);
    assert!(!by_hand.is_empty() && by_hand.iter().all(|it| !it.contains("autoscaler")), "{by_hand:?}");
}

#[test]
fn one_node_satisfies_a_hard_spread_so_no_second_is_added() {
    let (web, group) =
        (deployment("web", 3, &spread("web", HOST, "")), node_group("minSize: 1, maxSize: 4, zones: [a]"));
    let parts = [group.clone(), AUTOSCALER.into(), web.clone()];
    fires(Rule::SpreadOverOneNode, &parts, "no second node is ever added", &["Set minDomains to 2"]);
    spares(Rule::SpreadOverOneNode, &[group, web.clone()]);
    spares(Rule::SpreadOverOneNode, &[growing_to(4), web]);
}
