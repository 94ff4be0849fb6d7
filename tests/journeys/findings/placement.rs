use skewlab_advisor::findings::Rule::*;

use super::*;

fn apart(replicas: u32, key: &str) -> String {
    deployment("web", replicas, &required("podAntiAffinity", "web", key))
}

/// Leaves the node 50m of CPU.
fn filler(node: &str) -> String {
    pod(&format!("filler-{node}"), &format!("nodeName: {node}, {}", asking("cpu: 3950m")))
}

fn growing_group() -> String {
    node_group("minSize: 3, maxSize: 6, zones: [a, b, c]") + AUTOSCALER
}

#[test]
fn more_replicas_than_domains() {
    let cures =
        ["Use the topology key kubernetes.io/hostname", "Make the podAntiAffinity of web a preference", "Scale to 2"];
    fires(MoreReplicasThanDomains, &[nodes("a1 a2 b1 b2"), apart(3, ZONE)], "only 2 zones for them", &cures);
    assert!(
        fires(MoreReplicasThanDomains, &[apart(4, HOST)], "only 3 nodes", &[cures[1], "Scale to 3"])
            .assumption
            .is_some()
    );
    spares(MoreReplicasThanDomains, &[nodes("a1 a2 b1 b2"), apart(4, HOST)]);
    let scaled = [nodes("a1 a2 b1 b2"), apart(2, ZONE), horizontal_autoscaler("web", 3, 9)];
    fires(
        MoreReplicasThanDomains,
        &scaled,
        "has 3 replicas that must keep apart",
        &[cures[0], cures[1], "Set minReplicas of web to 2"],
    );
    spares(MoreReplicasThanDomains, &[growing_group(), apart(4, HOST)]);
}

#[test]
fn no_room_to_surge() {
    let full = [nodes("a1 b1 c1"), apart(3, HOST)];
    fires(NoRoomToSurge, &full, "need all of its 3 nodes", &["Roll out with maxSurge 0", "Add pod-template-hash"]);
    let mut lab = Lab::new(&full);
    lab.step("kubectl rollout restart deployment web");
    assert_eq!(lab.places("web"), "Pending a1 b1 c1");

    // With no CPU for a second pod either, telling revisions apart would end the finding, but not the wait.
    let large = deployment("web", 3, &format!("{}, {}", required("podAntiAffinity", "web", HOST), asking("cpu: 3")));
    fires(NoRoomToSurge, &[nodes("a1 b1 c1"), large], "A rollout hangs", &["Roll out with maxSurge 0"]);

    spares(NoRoomToSurge, &[nodes("a1 b1 c1 c2"), apart(3, HOST)]);
    // A quarter of four replicas may be unavailable.
    spares(NoRoomToSurge, &[nodes("a1 b1 c1 c2"), apart(4, HOST)]);
    spares(NoRoomToSurge, &[growing_group(), apart(3, HOST)]);
    spares(NoRoomToSurge, &[apart(3, HOST)]);
    spares(NoRoomToSurge, &[nodes("a1 b1 c1"), stateful_set("web", 3, &required("podAntiAffinity", "web", HOST))]);
}

#[test]
fn preferences_that_were_not_met() {
    let crowded = |spec: &str| [nodes("a1 b1"), filler("b1"), deployment("web", 2, spec)];
    fires(
        PreferenceNotMet,
        &crowded(&prefers("podAntiAffinity", "web")),
        "2 share node a1 while node b1 has none",
        &[],
    );
    fires(
        PreferenceNotMet,
        &crowded(&prefers("podAffinity", "filler-b1")),
        "near filler-b1, and has 2 pods elsewhere",
        &[],
    );
    let soft = format!("topologySpreadConstraints: [{}]", rule("web", ZONE, "ScheduleAnyway", ""));
    fires(PreferenceNotMet, &crowded(&soft), "2 pods in zone a and 0 in zone b", &[]);
    let in_zone = |zone| {
        format!(
            "affinity: {{nodeAffinity: {{preferredDuringSchedulingIgnoredDuringExecution: [{{weight: 1, preference: \
             {{matchExpressions: [{{key: {ZONE}, operator: In, values: [{zone}]}}]}}}}]}}}}"
        )
    };
    fires(PreferenceNotMet, &crowded(&in_zone("b")), "nodes such as b1, and has 2 pods elsewhere", &[]);
    spares(PreferenceNotMet, &crowded(&in_zone("a")));
    fires(PreferenceNotMet, &crowded(&in_zone("absent")), "No node that web could use matches", &["Remove the rule"]);
    let from_zero = node_group("minSize: 0, maxSize: 2, zones: [c]");
    spares(PreferenceNotMet, &[node("a1"), from_zero, deployment("web", 2, &in_zone("c"))]);
    let reserved = |spec: &str| {
        [node("a1"), node_with("b1", "", "taints: [{key: team, effect: NoSchedule}]"), deployment("web", 2, spec)]
    };
    fires(PreferenceNotMet, &reserved(&in_zone("b")), "node b1 has the taint team", &["Tolerate the taint"]);
    fires(PreferenceNotMet, &reserved(&prefers("podAntiAffinity", "web")), "2 share node a1", &[]);
    spares(PreferenceNotMet, &[node("c1"), reserved(&prefers("podAntiAffinity", "web")).concat()]);
    spares(PreferenceNotMet, &[nodes("a1 b1"), deployment("web", 4, &prefers("podAntiAffinity", "web"))]);

    let late = [
        nodes("a1 b1").replace("spec: {}, status", "spec: {unschedulable: true}, status"),
        deployment("web", 2, &soft),
    ];
    let late = [late.concat(), scenario(&["kubectl uncordon a1", "kubectl uncordon b1"])];
    fires(PreferenceNotMet, &late, "past maxSkew 1", &["Change the spread rule to DoNotSchedule", "Delete web-"]);
}

#[test]
fn replicas_that_are_pinned_to_one_place() {
    let on =
        |replicas, spec: &str| [nodes("a1 a2 b1"), retaining_class(), claim("data"), deployment("web", replicas, spec)];
    let in_zone = |zone| format!("nodeSelector: {{{ZONE}: {zone}}}");
    fires(ReplicasPinned, &on(2, &in_zone("a")), "tied to zone a", &["Remove nodeSelector"]);
    fires(ReplicasPinned, &on(2, "nodeName: a1"), "tied to node a1", &["Remove nodeName"]);
    fires(ReplicasPinned, &on(2, &required("podAffinity", "web", HOST)), "by podAffinity", &["Remove podAffinity"]);
    fires(ReplicasPinned, &on(2, &mounting(&["data"])), "by PersistentVolumeClaim data", &[]);
    let beside = |caches| [on(2, &required("podAffinity", "cache", HOST)).concat(), deployment("cache", caches, "")];
    fires(ReplicasPinned, &beside(1), "by podAffinity", &["Remove podAffinity"]);
    spares(ReplicasPinned, &beside(2));
    spares(ReplicasPinned, &on(1, &in_zone("a")));
    spares(ReplicasPinned, &[nodes("a1 a2"), deployment("web", 2, &in_zone("a"))]);
    let per_zone = |zone| {
        let own = deployment("web", 2, &in_zone(zone)).replacen("name: web", &format!("name: web-{zone}"), 1);
        own.replace("{app: web}", &format!("{{app: web, zone: {zone}}}"))
    };
    spares(ReplicasPinned, &[nodes("a1 a2 b1 b2"), per_zone("a"), per_zone("b")]);
}

#[test]
fn replicas_that_ended_up_together() {
    let drained = |replicas, steps| [nodes("a1 b1"), deployment("web", replicas, ""), scenario(steps)];
    let and_back = ["kubectl drain b1", "kubectl uncordon b1"];
    fires(ReplicasTogether, &drained(2, &and_back), "The 2 replicas of web all share node a1", &["Add a spread rule"]);
    spares(ReplicasTogether, &drained(2, &["kubectl drain b1"]));
    spares(ReplicasTogether, &drained(1, &and_back));
    // It asked for a node each and has that. Whether they share a zone is up to the seed.
    spares(ReplicasTogether, &[nodes("a1 a2 a3 b1"), deployment("web", 2, &spread("web", HOST, PER_REVISION))]);
}

#[test]
fn a_pod_whose_node_no_longer_matches() {
    let fast = |name| node_with(name, "disk: ssd", "");
    let after = |cluster, step| [cluster, deployment("web", 1, "nodeSelector: {disk: ssd}"), scenario(&[step])];
    let cures = ["Label a1 with disk=ssd", "Drop disk from the nodeSelector"];
    fires(NodeNoLongerMatches, &after(fast("a1"), "kubectl label node a1 disk-"), "will stay Pending", &cures);
    let tainted = "kubectl taint node a1 team=db:NoSchedule";
    fires(NodeNoLongerMatches, &after(fast("a1"), tainted), "has the taint team=db", &["Tolerate the taint"]);
    spares(NodeNoLongerMatches, &after(fast("a1") + &fast("b1"), tainted));
    spares(NodeNoLongerMatches, &after(fast("a1"), "kubectl cordon a1"));
    spares(NodeNoLongerMatches, &after(fast("a1"), "kubectl label node a1 team=db"));
}
