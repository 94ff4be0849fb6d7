use skewlab_advisor::findings::Rule::*;

use super::*;

fn web(replicas: u32, spec: &str) -> String {
    deployment("web", replicas, spec)
}

fn control_plane() -> String {
    node_with("master", "", "taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]")
}

#[test]
fn a_spread_selector_that_matches_nothing() {
    let three = nodes("a1 b1 c1");
    let typo = [three.clone(), web(3, &spread("wbe", ZONE, ""))];
    let said = "app=wbe of web matches no pod. The nearest real label is app=web.";
    fires(SelectorMatchesNothing, &typo, said, &["Select the pods by app=web"]);
    let per_revision = [web(3, &spread("wbe", ZONE, PER_REVISION))];
    assert!(fires(SelectorMatchesNothing, &per_revision, said, &["Select the pods by app=web"]).assumption.is_none());
    for selector in ["", "labelSelector: {},"] {
        let rule = spread("web", ZONE, "").replace("labelSelector: {matchLabels: {app: web}},", selector);
        fires(SelectorMatchesNothing, &[web(3, &rule)], "counts no pod", &["Select the pods by app=web"]);
    }
    spares(SelectorMatchesNothing, &[three, web(0, &spread("web", ZONE, ""))]);
}

#[test]
fn an_affinity_selector_that_matches_nothing() {
    let other_key = required("podAntiAffinity", "web", HOST).replace("{app: web}", "{name: web}");
    fires(
        SelectorMatchesNothing,
        &[web(2, &other_key)],
        "nearest real label is app=web",
        &["Select the pods by app=web"],
    );
    let beside = |app| [nodes("a1 b1"), deployment("cache", 1, ""), web(1, &required("podAffinity", app, HOST))];
    fires(SelectorMatchesNothing, &beside("cahce"), "stay Pending", &["Select the pods by app=cache"]);
    spares(SelectorMatchesNothing, &beside("cache"));
    let extra = required("podAntiAffinity", "web, tier: front", HOST);
    fires(SelectorMatchesNothing, &[web(2, &extra)], "app=web,tier=front", &["Select the pods by app=web"]);
    let renamed = format!("{}, {}", required("podAntiAffinity", "shop", HOST), spread("web", ZONE, PER_REVISION));
    let unsure = fires(SelectorMatchesNothing, &[nodes("a1 b1"), web(2, &renamed)], "app=shop", &["Select the pods"]);
    assert!(unsure.assumption.is_some());
    let near_absent = web(2, &prefers("podAffinity", "cache"));
    fires(SelectorMatchesNothing, &[nodes("a1 b1"), near_absent.clone()], "has no effect", &[]);
    spares(SelectorMatchesNothing, &[near_absent]);
    // The application that it avoids may simply not be in the input.
    spares(SelectorMatchesNothing, &[web(2, &required("podAntiAffinity", "elasticsearch", HOST))]);
    spares(SelectorMatchesNothing, &[deployment("shard-1", 2, &required("podAntiAffinity", "shard-2", HOST))]);
}

#[test]
fn an_anti_affinity_that_looks_in_another_namespace() {
    let term = required("podAntiAffinity", "web", HOST).replace("topologyKey", "namespaces: [shop], topologyKey");
    let placed_in = |namespace| [web(2, &term).replacen("name: web", &format!("name: web, namespace: {namespace}"), 1)];
    fires(SelectorMatchesNothing, &placed_in("staging"), "in shop, but", &["Let the rule look in staging"]);
    spares(SelectorMatchesNothing, &placed_in("shop"));
    spares(SelectorMatchesNothing, &[web(2, &term)]);
}

#[test]
fn a_spread_selector_that_was_copied_from_another_workload() {
    let copied = |replicas| [deployment("api", 1, ""), web(replicas, &spread("api", ZONE, ""))];
    fires(SelectorMissesOwnPods, &copied(3), "matches the pods of api", &["Select the pods by app=web"]);
    let per_revision = [deployment("api", 1, ""), web(3, &spread("api", ZONE, PER_REVISION))];
    fires(
        SelectorMissesOwnPods,
        &per_revision,
        "app=api of web matches the pods of api",
        &["Select the pods by app=web"],
    );
    spares(SelectorMissesOwnPods, &copied(1));
    spares(SelectorMissesOwnPods, &[deployment("api", 1, ""), web(2, &required("podAntiAffinity", "api", HOST))]);
}

#[test]
fn a_topology_key_that_nodes_lack() {
    let by = |key| web(2, &spread("web", key, PER_REVISION));
    let cure = ["Use the topology key topology.kubernetes.io/zone", "Remove the rule"];
    fires(TopologyKeyMissing, &[by("topology.kubernetes.io/zones")], "stay Pending", &cure);
    fires(TopologyKeyMissing, &[nodes("a1 b1"), by("zone")], "They do have topology.kubernetes.io/zone", &cure);
    let racked = node_with("a1", "rack: r1", "") + &node_with("b1", "rack: r2", "");
    fires(TopologyKeyMissing, &[racked.clone(), node("c1"), by("rack")], "missing from c1", &cure[1..]);
    let soft = web(2, &spread("web", "rack", "").replace("DoNotSchedule", "ScheduleAnyway"));
    fires(TopologyKeyMissing, &[racked.clone(), node("c1"), soft], "does not count the pods on such a node", &[]);
    let apart = [nodes("a1 b1 c1"), web(2, &required("podAntiAffinity", "web", "rack"))];
    fires(TopologyKeyMissing, &apart, "has no effect", &["Use the topology key kubernetes.io/hostname"]);
    spares(TopologyKeyMissing, &[racked, control_plane(), by("rack")]);
    spares(TopologyKeyMissing, &[by("rack")]);
    spares(TopologyKeyMissing, &[by("failure-domain.beta.kubernetes.io/zone")]);
}

#[test]
fn a_max_skew_that_cannot_bind() {
    let skewed = |replicas| web(replicas, &spread("web", ZONE, PER_REVISION).replace("maxSkew: 1", "maxSkew: 3"));
    fires(MaxSkewTooLarge, &[skewed(3)], "maxSkew 3, and the rule counts only 3 pods", &["Set maxSkew to 1"]);
    spares(MaxSkewTooLarge, &[skewed(4)]);
    spares(MaxSkewTooLarge, &[skewed(1)]);
    let by_node = rule("web", HOST, "DoNotSchedule", "").replace("maxSkew: 1", "maxSkew: 3");
    let both = format!("topologySpreadConstraints: [{}, {by_node}]", rule("web", ZONE, "DoNotSchedule", ""));
    spares(MaxSkewTooLarge, &[web(3, &both)]);
    spares(MaxSkewTooLarge, &[skewed(3), horizontal_autoscaler("web", 3, 9)]);
}

#[test]
fn a_lost_zone_without_min_domains() {
    let lose = scenario(&["kubectl delete node c1", "sleep 2m"]);
    let with = |fields| web(3, &spread("web", ZONE, fields));
    let cure = ["Set minDomains to 3; Add 1 node in c"];
    fires(MinDomainsMissing, &[nodes("a1 b1 c1"), with(PER_REVISION), lose.clone()], "does not count c", &cure);
    fires(MinDomainsMissing, &[nodes("a1 a2"), with(PER_REVISION)], "has only a to count", &[]);
    spares(MinDomainsMissing, &[nodes("a1 b1 c1"), with("minDomains: 3"), lose.clone()]);
    spares(MinDomainsMissing, &[nodes("a1 b1 c1 c2"), with(""), lose]);
    spares(MinDomainsMissing, &[nodes("a1 b1"), with("")]);
}

#[test]
fn min_domains_beyond_the_zones() {
    let of = |replicas| [nodes("a1 b1"), web(replicas, &spread("web", ZONE, "minDomains: 3"))];
    fires(MinDomainsUnreachable, &of(3), "only 2 zones to go to. At most 2 of its 3", &["Set minDomains to 2"]);
    spares(MinDomainsUnreachable, &of(2));
}

#[test]
fn a_tainted_node_that_counts_as_a_domain() {
    let of = |replicas, fields| [nodes("a1 b1 c1"), control_plane(), web(replicas, &spread("web", HOST, fields))];
    let cure = ["Set nodeTaintsPolicy to Honor", "Change the spread rule to ScheduleAnyway"];
    fires(UnusableDomainCounted, &of(7, ""), "does not tolerate. At most 3 of its 7", &cure);
    fires(UnusableDomainCounted, &of(3, ""), "A rollout hangs", &cure);
    fires(UnusableDomainCounted, &of(3, PER_REVISION), "caps its replicas at 3", &cure);
    let scaled = [of(2, PER_REVISION).concat(), horizontal_autoscaler("web", 2, 9)];
    fires(UnusableDomainCounted, &scaled, "caps its replicas at 3", &cure);
    spares(UnusableDomainCounted, &of(2, ""));

    let mut lab = Lab::new(&of(3, ""));
    lab.step("kubectl rollout restart deployment web");
    assert_eq!(lab.places("web"), "Pending a1 b1 c1");
}

#[test]
fn a_cordoned_zone_that_still_has_its_pods() {
    let of = |cluster| [nodes(cluster), web(3, &spread("web", ZONE, PER_REVISION)), scenario(&["kubectl cordon c1"])];
    let said = "node c1 is cordoned. Once the pods there are replaced, as in a drain or a rollout, at most 2 of its 3";
    let cures = ["Set nodeTaintsPolicy to Honor", "Uncordon c1", "Change the spread rule to ScheduleAnyway"];
    fires(UnusableDomainCounted, &of("a1 b1 c1"), said, &cures);
    spares(UnusableDomainCounted, &of("a1 b1 c1 c2"));
    // With no room for a second pod on a node, the rollout would hang with Honor too.
    fires(UnusableDomainCounted, &of("a1 b1 c1").map(|part| part.replace("cpu: 100m", "cpu: 3")), said, &[]);

    let mut lab = Lab::new(&of("a1 b1 c1"));
    lab.step("kubectl rollout restart deployment web");
    assert!(lab.places("web").contains("Pending"));
}

#[test]
fn a_rollout_that_can_end_skewed() {
    let of = |fields, replicas| [nodes("a1 a2 b1 b2 c1 c2"), web(replicas, &spread("web", ZONE, fields))];
    fires(RolloutCanEndSkewed, &of("", 5), "past maxSkew 1", &["Add pod-template-hash to matchLabelKeys"]);
    spares(RolloutCanEndSkewed, &of("", 1));
    let recreated = workload("Deployment", "web", "replicas: 5, strategy: {type: Recreate}", &spread("web", ZONE, ""));
    spares(RolloutCanEndSkewed, &[nodes("a1 a2 b1 b2 c1 c2"), recreated]);
    // With a node to spare at every moment, no node gets a second pod.
    spares(RolloutCanEndSkewed, &[nodes("a1 a2 b1 b2"), web(3, &spread("web", HOST, ""))]);
}

#[test]
fn a_quick_review_says_which_rollouts_it_left_out() {
    let large = web(401, &format!("{}, {}", spread("web", ZONE, ""), asking("cpu: 1m")));
    let lab = Lab::new(&[nodes("a1 a2 b1 b2"), large]);
    let notes = review(&lab.0, lab.store(), Effort::Quick).notes;
    assert_eq!(notes[0].english(), "The rollouts of 1 Deployment were not tried, as that would take too long.");
}

#[test]
fn pods_that_stay_skewed_after_an_outage() {
    let rule = spread("web", ZONE, "matchLabelKeys: [pod-template-hash], nodeTaintsPolicy: Honor");
    let after = |steps| [nodes("a1 b1 c1"), web(6, &rule), scenario(steps)];
    let said = "3 pods in zone a and 0 in zone c";
    fires(SpreadOutOfBalance, &after(&["kubectl drain c1", "kubectl uncordon c1"]), said, &["Delete web-"]);
    spares(SpreadOutOfBalance, &after(&["kubectl drain c1"]));
}
