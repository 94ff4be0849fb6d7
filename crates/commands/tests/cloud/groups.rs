//! The Auto Scaling group, and a managed group's life.

use skewlab_sim::cloud::{GroupStatus::*, Remover::*};

use super::*;

#[test]
fn launches_keep_the_zones_even_and_chance_breaks_ties() {
    let outcomes: BTreeSet<_> = (1..=24).map(|seed| Lab::seeded(seed, &[&group("g", 4, ABC)]).zones()).collect();
    assert_eq!(Vec::from_iter(outcomes), ["aabc", "abbc", "abcc"]);
}

#[test]
fn scale_in_takes_from_the_fullest_zone_and_then_the_oldest() {
    for seed in SEEDS {
        let mut lab = Lab::seeded(seed, &[&group("g", 2, AB)]);
        let oldest = lab.nodes();
        lab.run(&resize("g", 5));
        lab.run(&resize("g", 4));
        assert_eq!(lab.zones(), "aabb");
        lab.run(&resize("g", 2));
        assert_eq!(lab.zones(), "ab");
        assert!(lab.nodes().is_disjoint(&oldest));
        assert_eq!(lab.removers(), [AutoScalingGroup; 3]);
    }
}

#[test]
fn a_budget_holds_up_a_scale_in_for_fifteen_minutes_and_no_more() {
    let mut lab = Lab::new(&[&group("g", 2, AB), &web(2, ""), NO_DISRUPTION]);
    lab.run(&resize("g", 1));
    lab.run("sleep 13m");
    assert_eq!((lab.nodes().len(), lab.ready_zones().as_str()), (2, "ab"));
    lab.run("sleep 1m");
    assert_eq!((lab.nodes().len(), lab.ready_zones().len()), (1, 2));
    assert!(lab.last_event("NodeRemoved").ends_with("its drain ran out after 15 minutes"));
}

#[test]
fn a_drain_goes_on_as_soon_as_its_budget_allows() {
    let mut lab = Lab::new(&[&group("g", 2, AB), &web(2, ""), NO_DISRUPTION]);
    lab.run(&resize("g", 1));
    lab.run("kubectl delete pdb none");
    assert_eq!((lab.nodes().len(), lab.ready_zones().len()), (1, 2));
    assert_eq!(lab.cluster().timers().count(), 0);
}

#[test]
fn a_lost_node_is_replaced_in_its_zone_and_its_remover_is_named() {
    for (step, remover) in [
        ("kubectl delete node", Person),
        ("aws ec2 terminate-instances --instance-ids", Person),
        ("sim fail-node", AutoScalingGroup),
    ] {
        let mut lab = Lab::new(&[&group("g", 3, ABC)]);
        let lost = lab.nodes().pop_first().unwrap();
        lab.run(&format!("{step} {lost}"));
        lab.run("sleep 5m");
        assert_eq!((lab.zones(), lab.removers()), ("abc".into(), vec![remover]), "{step}");
        assert!(!lab.nodes().contains(&lost));
        assert!(lab.last_event("NodeRemoved").starts_with(&format!("Removed by {remover}: ")));
        assert_eq!(lab.cluster().store().csi_nodes.len(), 3);
    }
}

#[test]
fn a_node_that_recovers_in_time_stays() {
    let mut lab = Lab::new(&[&group("g", 1, AB)]);
    let node = lab.nodes().pop_first().unwrap();
    for step in [&format!("sim fail-node {node}"), "sleep 4m", &format!("sim recover {node}"), "sleep 1h"] {
        lab.run(step);
    }
    assert_eq!(lab.nodes(), [node].into());
}

#[test]
fn a_node_in_no_group_is_nobodys_to_replace() {
    let alone = "---\n{apiVersion: v1, kind: Node, metadata: {name: alone}, status: {allocatable: {pods: 9}}}\n";
    let mut lab = Lab::new(&[&group("g", 1, AB), alone]);
    lab.run("kubectl delete node alone");
    lab.run("sleep 1h");
    assert_eq!((lab.nodes().len(), lab.removers()), (1, vec![Person]));
}

#[test]
fn a_moved_node_stays_a_member_until_the_group_rebalances() {
    for zone in ["us-east-1b", "us-east-1f"] {
        let mut lab = Lab::new(&[&group("g", 2, AB)]);
        let in_a = lab.run("kubectl get nodes -l topology.kubernetes.io/zone=us-east-1a -o name");
        lab.run(&format!("sim move-node {in_a} {zone}"));
        assert_eq!((lab.nodes().len(), lab.removers()), (2, vec![]));
        assert!(!lab.zones().contains('a'));
        lab.run("sleep 2m");
        assert_eq!(lab.zones(), "ab");
        assert!(lab.last_event("NodeRemoved").contains("AZRebalance"));
    }
}

#[test]
fn a_node_that_joins_by_its_label_raises_the_desired_size() {
    let alone = "---\n{apiVersion: v1, kind: Node, metadata: {name: alone}, status: {allocatable: {pods: 9}}}\n";
    let mut lab = Lab::new(&[&group("g", 1, AB), alone]);
    lab.run("kubectl label node alone eks.amazonaws.com/nodegroup=g");
    assert_eq!((lab.nodes().len(), lab.cluster().cloud().group("g").unwrap().spec.sizes.desired), (2, 2));
}

#[test]
fn a_version_update_replaces_every_node_within_the_budget() {
    let one_at_a_time = NO_DISRUPTION.replace("maxUnavailable: 0", "maxUnavailable: 1");
    for seed in SEEDS {
        let mut lab = Lab::seeded(seed, &[&group("g", 3, ABC), &web(6, ""), &one_at_a_time]);
        let (old, start) = (lab.nodes(), lab.cluster().store().log().len());
        lab.run(&eks("update-nodegroup-version", "g", ""));
        assert!(lab.nodes().is_disjoint(&old));
        assert_eq!((lab.zones(), lab.status("g"), lab.ready_zones().len()), ("abc".into(), Some(Active), 6));
        let (mut ready, mut nodes, mut most_nodes) = (6, 3, 3);
        for change in &lab.cluster().store().log()[start..] {
            let is_ready = |pod: Option<&std::rc::Rc<skewlab_api::Pod>>| i32::from(pod.is_some_and(|it| it.is_ready()));
            ready += is_ready(change.sides().1) - is_ready(change.sides().0);
            let (before, after) = change.sides::<skewlab_api::Node>();
            nodes += i32::from(after.is_some()) - i32::from(before.is_some());
            most_nodes = most_nodes.max(nodes);
            assert!(ready >= 5, "seed {seed}");
        }
        assert_eq!(most_nodes, 3 + 2 * 3);
    }
}

#[test]
fn a_budget_fails_a_version_update_unless_it_is_forced() {
    let outcome = "aws eks describe-update --name prod --nodegroup-name g --query update.[status,errors[0].errorCode] \
                   --output text";
    let mut lab = Lab::new(&[&group("g", 2, AB), &web(2, ""), NO_DISRUPTION]);
    let old = lab.nodes();
    lab.run(&eks("update-nodegroup-version", "g", ""));
    assert_eq!(lab.status("g"), Some(Updating));
    assert!(lab.refusal(&resize("g", 3)).contains("(ResourceInUseException)"));
    lab.run("sleep 15m");
    assert_eq!(lab.run(outcome), "Failed\tPodEvictionFailure");
    assert_eq!((lab.nodes(), lab.status("g")), (old.clone(), Some(Active)));
    assert!(lab.cluster().store().nodes.iter().all(|node| !node.spec.unschedulable));

    lab.run(&eks("update-nodegroup-version", "g", "--force"));
    lab.run("sleep 1h");
    assert_eq!(lab.run(outcome), "Successful\tNone");
    assert!(lab.nodes().is_disjoint(&old));
}

#[test]
fn groups_and_cost_can_be_read_at_each_earlier_step() {
    let mut lab = Lab::new(&[&group("g", 2, AB)]);
    for step in [&resize("g", 3), &eks("delete-nodegroup", "g", ""), "sleep 5m"] {
        lab.run(step);
    }
    let (cloud, store) = (lab.cluster().cloud(), lab.cluster().store());
    let seen = lab.0.played().iter().map(|step| {
        let group = cloud.groups_at(step.position).pop();
        (group.map(|it| (it.spec.sizes.desired, it.status)), cloud.cost(&store.at(step.position)).total())
    });
    // An m5.large is $0.096 an hour.
    let expected = [(Some((2, Active)), 14016), (Some((3, Active)), 21024), (Some((3, Deleting)), 0), (None, 0)];
    assert_eq!(Vec::from_iter(seen), expected);
}

#[test]
fn a_size_past_the_node_limit_is_refused() {
    let mut lab = Lab::new(&[&group("g", 1, AB)]);
    let line = eks("update-nodegroup-config", "g", "--scaling-config maxSize=4000000000,desiredSize=4000000000");
    let errors = lab.0.play_command(&line, &parse(&line).unwrap()).unwrap_err();
    assert!(errors[0].message.contains("limit of 10000 nodes"), "{errors:?}");
}

#[test]
fn a_group_whose_only_zone_is_down_waits_for_it_and_a_new_one_fails() {
    let mut lab = Lab::new(&[&group("g", 1, "zones: [us-east-1a]")]);
    for step in ["sim fail-zone us-east-1a", "sleep 10m", &eks("create-nodegroup", "new", "--subnets subnet-a")] {
        lab.run(step);
    }
    assert_eq!((lab.zones().as_str(), lab.status("new")), ("", Some(CreateFailed)));
    assert!(lab.refusal(&eks("wait nodegroup-active", "new", "")).ends_with("\"CREATE_FAILED\""));
    lab.run(&eks("delete-nodegroup", "new", ""));
    lab.run("sim recover us-east-1a");
    assert_eq!(lab.zones(), "a");
}

#[test]
fn a_pod_that_tolerates_the_cordon_and_comes_back_fails_a_version_update() {
    let mut lab = Lab::new(&[&group("g", 1, AB)]);
    let node = lab.nodes().pop_first().unwrap();
    let pinned = format!("tolerations: [{{operator: Exists}}], nodeSelector: {{kubernetes.io/hostname: {node}}}");
    lab = Lab::new(&[&group("g", 1, AB), &web(1, &pinned)]);
    lab.run(&eks("update-nodegroup-version", "g", ""));
    lab.run("sleep 15m");
    assert!(lab.last_event("UpdateFailed").starts_with("PodEvictionFailure") && lab.nodes().contains(&node));
}

#[test]
fn a_version_update_pauses_for_a_minute_after_each_drain() {
    let mut lab = Lab::new(&[&group("g", 1, AB)]);
    lab.run(&eks("update-nodegroup-version", "g", ""));
    let began = lab.0.played()[1].began;
    // A minute for the new nodes to launch, and no pods to wait for.
    assert_eq!(lab.cluster().cloud().removals()[0].time.since(began).as_secs(), 60 + 60);
}
