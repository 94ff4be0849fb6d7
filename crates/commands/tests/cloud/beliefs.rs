//! What people believe of EKS, and how far it holds.

use super::*;

fn three_zones_with_disks(seed: u64, replicas: u32) -> Lab {
    Lab::seeded(seed, &[&group("g", 3, ABC), &late_class(), &db(replicas, &spread("db", "nodeTaintsPolicy: Honor"))])
}

#[test]
fn shrinking_three_zones_to_two_nodes_is_certain_to_strand_one_of_three_disks() {
    for seed in SEEDS {
        let mut lab = three_zones_with_disks(seed, 3);
        lab.run(&resize("g", 2));
        assert_eq!(lab.unplaced().len(), 1);
        assert!(lab.last_event("FailedScheduling").contains("2 node(s) didn't match PersistentVolume's node affinity"));
    }
}

#[test]
fn with_two_disks_it_strands_one_on_some_seeds() {
    let strands = |seed: &u64| {
        let mut lab = three_zones_with_disks(*seed, 2);
        lab.run(&resize("g", 2));
        !lab.unplaced().is_empty()
    };
    // Two of the three zones have a disk.
    let stranded = (1..=90).filter(strands).count();
    assert!((48..=72).contains(&stranded), "{stranded} of 90");
}

#[test]
fn a_new_group_of_two_over_three_zones_misses_a_disks_zone_on_some_seeds() {
    let stranded = SEEDS.map(|seed| {
        let mut lab = Lab::seeded(seed, &[&group("g", 2, ABC), &late_class(), &db(2, &spread("db", ""))]);
        lab.run(&eks("delete-nodegroup", "g", ""));
        lab.run(&eks("create-nodegroup", "next", "--subnets subnet-a subnet-b subnet-c"));
        lab.unplaced().len()
    });
    assert_eq!(BTreeSet::from_iter(stranded), [0, 1].into());
}

#[test]
fn two_subnets_give_a_node_per_zone_only_while_both_zones_can_launch() {
    let mut lab = Lab::new(&[&group("g", 2, AB)]);
    lab.run("sim fail-zone us-east-1b");
    lab.run("sleep 1h");
    assert_eq!(lab.zones(), "aa");
    assert_eq!(lab.run("sim recover us-east-1b"), "zone us-east-1b recovered");
    lab.run("sleep 2m");
    assert_eq!(lab.zones(), "ab");
}

#[test]
fn a_spread_keeps_replicas_apart_only_if_both_zones_had_nodes_or_with_min_domains() {
    for (more, expected) in [("", "aa"), ("minDomains: 2", "ab")] {
        let (a, b) = (group("a", 1, "zones: [us-east-1a]"), group("b", 0, "zones: [us-east-1b]"));
        let mut lab = Lab::new(&[&a, &b, &web(2, &spread("web", more))]);
        lab.run(&resize("b", 1));
        assert_eq!(lab.ready_zones(), expected);
    }
}

#[test]
fn a_spread_selector_that_matches_no_pod_fails_silently() {
    let zones = |app| {
        let groups = group("a", 3, "zones: [us-east-1a]") + &group("b", 1, "zones: [us-east-1b]");
        let lab = Lab::new(&[&groups, &web(8, &spread(app, ""))]);
        assert!(lab.cluster().events().iter().all(|event| !event.warning));
        lab.ready_zones()
    };
    assert_eq!(zones("web"), "aaaabbbb");
    assert_ne!(zones("typo"), "aaaabbbb");
}

#[test]
fn without_its_class_a_pod_restarts_but_no_replica_is_added() {
    let mut lab = three_zones_with_disks(1, 1);
    for step in ["kubectl delete storageclass disk", "kubectl delete pod db-0", "kubectl scale sts db --replicas 2"] {
        lab.run(step);
    }
    assert_eq!((lab.ready_zones().len(), lab.unplaced()), (1, vec!["db-1".to_owned()]));
}

#[test]
fn immediate_binding_picks_the_zone_by_name_and_the_pod_follows_or_waits() {
    for seed in SEEDS {
        let immediate = class("Immediate", "Delete");
        assert_eq!(Lab::seeded(seed, &[&group("g", 3, ABC), &immediate, &db(2, "")]).ready_zones(), "bc");
        let pinned = db(1, "nodeSelector: {topology.kubernetes.io/zone: us-east-1a}");
        assert_eq!(Lab::seeded(seed, &[&group("g", 3, ABC), &immediate, &pinned]).unplaced(), ["db-0"]);
    }
}

#[test]
fn late_binding_puts_the_disk_in_the_pods_zone_and_then_the_disk_pins_the_pod() {
    for seed in SEEDS {
        let mut lab = three_zones_with_disks(seed, 1);
        let zone = lab.run("aws ec2 describe-volumes --query Volumes[].AvailabilityZone --output text");
        assert_eq!(zone, format!("us-east-1{}", lab.ready_zones()));
        lab.run(&format!("kubectl drain {}", lab.node_of("db-0")));
        assert_eq!(lab.unplaced(), ["db-0"]);
    }
}

#[test]
fn a_retained_disk_is_billed_until_both_it_and_its_volume_are_deleted() {
    let mut lab = three_zones_with_disks(1, 1);
    let disk = lab.cluster().cloud().disks().next().unwrap().clone();
    lab.run("kubectl delete pvc data-db-0 --wait=false");
    lab.run("kubectl delete pod db-0");
    lab.run(&format!("kubectl delete pv {}", disk.volume));
    let unattached = "aws ec2 describe-volumes --filters Name=status,Values=available \
                      'Name=tag:kubernetes.io/created-for/pvc/name,Values=data-*' --query Volumes[].VolumeId --output text";
    assert_eq!(lab.run(unattached), disk.id);
    lab.run(&format!("aws ec2 delete-volume --volume-id {}", disk.id));
    let costs = lab.0.played().iter().map(|step| lab.cluster().cloud().cost(&lab.cluster().store().at(step.position)));
    let cents = Vec::from_iter(costs.map(|cost| (cost.disks, cost.orphaned_disks)));
    assert_eq!(cents, [(800, 0), (800, 0), (1600, 800), (1600, 800), (1600, 800), (800, 0)]);
}

#[test]
fn a_new_reclaim_policy_needs_a_new_class_and_leaves_old_disks_alone() {
    let deleting = class("WaitForFirstConsumer", "Delete");
    let mut lab = Lab::new(&[&group("g", 1, AB), &late_class(), &db(1, ""), &files(&[("class.yaml", &deleting)])]);
    assert!(lab.refusal("kubectl apply -f class.yaml").contains("reclaimPolicy"));
    for step in ["kubectl replace --force -f class.yaml", "kubectl delete sts db", "kubectl delete pvc data-db-0"] {
        lab.run(step);
    }
    assert!(lab.cluster().cloud().disks().next().unwrap().is_orphaned());
}

#[test]
fn the_api_cannot_change_a_groups_subnets() {
    let error = parse(&eks("update-nodegroup-config", "g", "--subnets subnet-a")).unwrap_err();
    assert!(error.message.ends_with("does not support the flag --subnets"));
}

#[test]
fn a_name_is_free_only_once_its_group_has_finished_deleting() {
    let (mut lab, create) =
        (Lab::new(&[&group("g", 2, AB), &web(2, "")]), eks("create-nodegroup", "g", "--subnets subnet-a"));
    lab.run(&eks("delete-nodegroup", "g", ""));
    assert_eq!((lab.status("g"), lab.unplaced().len()), (Some(GroupStatus::Deleting), 2));
    assert!(lab.refusal(&create).contains("ResourceInUseException"));
    lab.run(&eks("wait nodegroup-deleted", "g", ""));
    lab.run(&create);
    assert_eq!(lab.ready_zones(), "aa");
}

#[test]
fn deleting_a_group_takes_four_minutes_and_seven_against_a_budget() {
    for (budget, seconds) in [("", 240), (NO_DISRUPTION, 420)] {
        let mut lab = Lab::new(&[&group("g", 2, AB), &web(2, ""), budget]);
        let began = lab.cluster().now();
        lab.run(&eks("delete-nodegroup", "g", ""));
        lab.run(&eks("wait nodegroup-deleted", "g", ""));
        let deleted = lab.cluster().events().iter().find(|event| event.reason == "Deleted").unwrap();
        assert_eq!((deleted.first.since(began).as_secs(), lab.nodes().len()), (seconds, 0));
    }
}

#[test]
fn only_a_taint_keeps_other_pods_out_of_a_group() {
    for (taints, expected) in [("[]", "ab"), ("[{key: db, effect: NoSchedule}]", "aa")] {
        let own = group("db", 1, &format!("zones: [us-east-1b], labels: {{role: db}}, taints: {taints}"));
        assert_eq!(Lab::new(&[&group("g", 1, "zones: [us-east-1a]"), &own, &web(2, "")]).ready_zones(), expected);
    }
}

#[test]
fn deleting_the_stranded_claim_brings_the_pod_up_with_a_new_disk() {
    let mut lab = three_zones_with_disks(1, 3);
    lab.run(&resize("g", 2));
    lab.run(&format!("kubectl delete pvc data-{}", lab.unplaced()[0]));
    assert_eq!(lab.ready_zones().len(), 3);
    let disks = Vec::from_iter(lab.cluster().cloud().disks().map(|disk| disk.is_orphaned()));
    assert_eq!((disks.len(), disks.iter().filter(|is_orphaned| **is_orphaned).count()), (4, 1));
}
