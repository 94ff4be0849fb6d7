//! Disks apart from their volumes.

use super::*;

const CLAIM: &str = "---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], storageClassName: disk, resources: {requests: {storage: 10Gi}}}
";
const MOUNT: &str = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]";
const ONE_ZONE: &str = "zones: [us-east-1a]";
const APART: &str = "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: \
                     [{topologyKey: kubernetes.io/hostname, labelSelector: {}}]}}";

fn holder(lab: &Lab) -> String {
    lab.cluster().store().pods.iter().find(|pod| pod.is_ready()).unwrap().metadata.name.to_string()
}

#[test]
fn a_pod_on_a_second_node_waits_until_the_first_lets_go() {
    let mut lab = Lab::new(&[&group("g", 2, ONE_ZONE), &late_class(), CLAIM, &web(2, &format!("{MOUNT}, {APART}"))]);
    let first = holder(&lab);
    assert_eq!((lab.ready_zones().len(), lab.unplaced().len()), (1, 0));
    let waits = lab.last_event("FailedAttachVolume");
    assert!(waits.starts_with("Multi-Attach error for volume \"pvc-"), "{waits}");
    assert!(waits.ends_with(&format!("Volume is already used by pod(s) {first}")), "{waits}");

    let node = lab.node_of(&first);
    lab.run(&format!("kubectl drain {node}"));
    assert_ne!(lab.node_of(&holder(&lab)), node);
}

#[test]
fn pods_on_one_node_share_a_disk() {
    let lab = Lab::new(&[&group("g", 1, ONE_ZONE), &late_class(), CLAIM, &web(2, MOUNT)]);
    assert_eq!(lab.ready_zones(), "aa");
}

#[test]
fn a_disk_leaves_a_dead_node_after_six_minutes_or_once_it_is_out_of_service() {
    for is_tainted in [false, true] {
        let mut lab = Lab::new(&[&group("g", 2, ONE_ZONE), &late_class(), &db(1, "")]);
        let node = lab.node_of("db-0");
        for step in [&format!("sim fail-node {node}"), "sleep 1m", "kubectl delete pod db-0 --force --grace-period=0"] {
            lab.run(step);
        }
        assert!(lab.last_event("FailedAttachVolume").ends_with("can't be attached to another"));
        if is_tainted {
            lab.run(&format!("kubectl taint node {node} node.kubernetes.io/out-of-service=nodeshutdown:NoExecute"));
        } else {
            let freed = lab.0.played().last().unwrap().began.plus_seconds(360);
            lab.run("kubectl wait pod/db-0 --for=condition=Ready --timeout=1h");
            assert_eq!(lab.cluster().now().seconds(), freed.seconds());
        }
        assert_eq!(lab.ready_zones(), "a");
    }
}

#[test]
fn a_node_takes_as_many_disks_as_its_type_has_slots() {
    let lab = Lab::new(&[&group("g", 1, ONE_ZONE), &late_class(), &db(27, "")]);
    assert_eq!(lab.unplaced(), ["db-26"]);
    assert!(lab.last_event("FailedScheduling").contains("1 node(s) exceed max volume count"));
}

#[test]
fn the_delete_policy_takes_the_disk_with_the_claim() {
    let mut lab = Lab::new(&[&group("g", 1, AB), &class("Immediate", "Delete"), CLAIM]);
    assert_eq!(lab.cluster().cloud().disks().count(), 1);
    lab.run("kubectl delete pvc data");
    assert_eq!(lab.run("aws ec2 describe-volumes --query Volumes"), "[]");
}

#[test]
fn ec2_deletes_any_disk_that_is_not_attached_and_its_pod_then_cannot_start() {
    let mut lab = Lab::new(&[&group("g", 1, AB), &late_class(), &db(1, "")]);
    let id = lab.run("aws ec2 describe-volumes --query Volumes[0].VolumeId --output text");
    let delete = format!("aws ec2 delete-volume --volume-id {id}");
    assert!(lab.refusal(&delete).starts_with(&format!(
        "An error occurred (VolumeInUse) when calling the DeleteVolume operation: Volume {id} is currently attached to i-0"
    )));
    lab.run("kubectl scale statefulset db --replicas 0");
    lab.run(&delete);
    assert!(lab.refusal(&delete).contains("(InvalidVolume.NotFound)"));
    lab.run("kubectl scale statefulset db --replicas 1");
    assert_eq!(lab.ready_zones(), "");
    assert!(lab.last_event("FailedAttachVolume").contains("does not exist"));
}

#[test]
fn an_in_tree_class_makes_gp2_disks_and_either_zone_key_limits_a_class() {
    let immediate = class("Immediate", "Delete");
    let limited = |key| {
        format!("{immediate}allowedTopologies: [{{matchLabelExpressions: [{{key: {key}, values: [us-east-1c]}}]}}]\n")
    };
    let in_tree = immediate.replace("ebs.csi.aws.com", "kubernetes.io/aws-ebs") + "parameters: {zone: us-east-1c}\n";
    for (class, cents) in [
        (in_tree, 1000),
        (limited("topology.ebs.csi.aws.com/zone"), 800),
        (limited("topology.kubernetes.io/zone"), 800),
    ] {
        let lab = Lab::new(&[&group("g", 3, ABC), &class, &db(2, "")]);
        assert_eq!(lab.ready_zones(), "cc");
        assert_eq!(lab.cluster().cloud().cost(lab.cluster().store()).disks, 2 * cents);
    }
}

#[test]
fn a_disk_stays_six_minutes_on_a_machine_that_was_terminated_under_its_pod() {
    let mut lab = Lab::new(&[&group("g", 2, "zones: [us-east-1a]"), &late_class(), &db(1, "")]);
    lab.run(&format!("aws ec2 terminate-instances --instance-ids {}", lab.node_of("db-0")));
    lab.run("sleep 4m");
    assert!(lab.ready_zones().is_empty() && lab.last_event("FailedAttachVolume").starts_with("Multi-Attach"));
    lab.run("sleep 2m");
    assert_eq!(lab.ready_zones(), "a");
}
