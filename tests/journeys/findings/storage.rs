use skewlab_advisor::findings::Rule::*;

use super::*;

fn db() -> String {
    stateful_set("db", 3, &required("podAntiAffinity", "db", ZONE))
}

fn terraform_group(name: &str, lifecycle: &str) -> String {
    format!(
        "---\nresource \"aws_eks_node_group\" \"general\" {{\n  cluster_name = \"prod\"\n  {name}\n  \
         node_role_arn = \"arn:aws:iam::123456789012:role/nodes\"\n  subnet_ids = [\"us-east-1a\", \"us-east-1b\"]\n  \
         scaling_config {{\n    min_size = 1\n    max_size = 3\n    desired_size = 2\n  }}\n  {lifecycle}\n}}\n"
    )
}

#[test]
fn immediate_binding_in_several_zones() {
    let cure = ["Set gp3 to WaitForFirstConsumer"];
    fires(ImmediateBinding, &[nodes("a1 b1 c1"), class("Immediate"), db()], "in one of 3 zones", &cure);
    spares(ImmediateBinding, &[nodes("a1 a2"), class("Immediate"), db()]);
    spares(ImmediateBinding, &[nodes("a1 b1"), class("Immediate").replace("ebs.csi", "efs.csi"), db()]);
    let one_zone = format!("Immediate, allowedTopologies: [{{matchLabelExpressions: [{{key: {ZONE}, values: [a]}}]}}]");
    spares(ImmediateBinding, &[nodes("a1 b1"), class(&one_zone), db()]);
    spares(ImmediateBinding, &[nodes("a1 b1"), class("Immediate").replace("'true'", "'false'")]);
}

#[test]
fn a_terraform_class_binds_at_once_unless_it_says_otherwise() {
    let class = "---\nresource \"kubernetes_storage_class_v1\" \"gp3\" {\n  metadata {\n    name = \"gp3\"\n    annotations = {\n      \
                 \"storageclass.kubernetes.io/is-default-class\" = \"true\"\n    }\n  }\n  storage_provisioner = \"ebs.csi.aws.com\"\n}\n";
    let parts = [nodes("a1 b1"), class.into()];
    let finding = fires(ImmediateBinding, &parts, "StorageClass gp3", &["Set gp3 to WaitForFirstConsumer"]);
    assert!(Lab::new(&parts).line_of(&finding).starts_with("resource \"kubernetes_storage_class_v1\""));
}

#[test]
fn a_class_that_is_missing_under_its_bound_disks() {
    let working = [nodes("a1 b1 c1"), retaining_class(), db()].concat();
    let deleted = [working.clone(), scenario(&["kubectl delete storageclass gp3"])];
    fires(StorageClassMissing, &deleted, "named by 3 bound claims", &["Add the StorageClass gp3"]);

    let mut dump = Lab::new(&[working]).store().to_list();
    dump["items"].as_array_mut().unwrap().retain(|item| item["kind"] != "StorageClass");
    spares(StorageClassMissing, &[dump.to_string()]);
    let lab = Lab::new(&[dump.to_string()]);
    assert!(review(&lab.0, lab.store(), Effort::Quick).notes[0].english().contains("whether gp3 still exists"));

    let disk = |class: &str| {
        let volume = "---\n{apiVersion: v1, kind: PersistentVolume, metadata: {name: old}, spec: {capacity: {storage: 10Gi}, \
                      accessModes: [ReadWriteOnce], csi: {driver: ebs.csi.aws.com, volumeHandle: vol-1}}}\n";
        [(volume.to_owned() + &claim("data")).replace("spec: {", &format!("spec: {{storageClassName: {class}, "))]
    };
    fires(StorageClassMissing, &disk("gp2"), "gp2 does not exist", &["Add the StorageClass gp2"]);
    spares(StorageClassMissing, &disk("manual"));
    let by_hand = "---\n{apiVersion: v1, kind: PersistentVolume, metadata: {name: old}, spec: {storageClassName: manual, \
                   capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /data}}}\n";
    spares(
        StorageClassMissing,
        &[by_hand.into(), claim("data").replace("spec: {", "spec: {storageClassName: manual, ")],
    );
}

#[test]
fn the_reclaim_policy_delete_on_stateful_data() {
    let on = |class: String, set: String| [nodes("a1 b1 c1"), class, set];
    let deleting = || class("WaitForFirstConsumer");
    fires(
        ReclaimPolicyDelete,
        &on(deleting(), db()),
        "Delete for 3 disks of db",
        &["Set the reclaim policy to Retain"],
    );
    let cache = db().replace("replicas: 3", "replicas: 3, persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}");
    spares(ReclaimPolicyDelete, &on(deleting(), cache));
    spares(ReclaimPolicyDelete, &[db()]);

    let mut partial = Lab::new(&on(deleting(), db())).store().to_list();
    partial["items"].as_array_mut().unwrap().retain(|item| item["kind"] != "PersistentVolume");
    spares(ReclaimPolicyDelete, &[partial.to_string()]);

    // On a real cluster it is the volumes that have to change.
    let dump = Lab::new(&[Lab::new(&on(deleting(), db())).store().to_list().to_string()]);
    let fix = fixes(&dump.0, dump.store(), &Target::Finding(dump.findings()[0].id())).remove(0);
    assert!(fix.adds_steps && fix.text().contains("kubectl patch pv pvc-"));
}

#[test]
fn a_released_disk() {
    let steps = ["kubectl scale statefulset db --replicas=2", "kubectl delete pvc data-db-2"];
    let after = |class, steps| [nodes("a1 b1 c1"), class, db(), scenario(steps)];
    let finding =
        fires(ReleasedDisk, &after(retaining_class(), &steps), "default/data-db-2 is gone", &["Delete the disk"]);
    assert!(Lab::new(&after(retaining_class(), &steps)).line_of(&finding).starts_with("Retain"));
    let forget = format!("kubectl delete pv {}", finding.object.key);
    let forgotten = [steps[0], steps[1], &forget];
    fires(ReleasedDisk, &after(retaining_class(), &forgotten), "has outlived its volume", &["Delete the disk"]);
    spares(ReleasedDisk, &after(class("WaitForFirstConsumer"), &steps));
    spares(ReleasedDisk, &after(retaining_class(), &steps[..1]));
}

#[test]
fn a_group_that_may_leave_a_disks_zone() {
    let group = |min| node_group(&format!("minSize: {min}, desiredSize: 3, maxSize: 3, zones: [a, b, c]"));
    let cures = ["Raise the minimum size of general to 3", "Add a node group like general for each of a, b and c"];
    fires(GroupMayLeaveZone, &[group(2), retaining_class(), db()], "may shrink to 2 nodes over 3 zones", &cures);
    spares(GroupMayLeaveZone, &[group(2), deployment("web", 3, "")]);
    spares(GroupMayLeaveZone, &[group(2), nodes("a1 b1 c1"), retaining_class(), db()]);
    let from_zero = node_group("minSize: 0, desiredSize: 1, maxSize: 3, zones: [a]");
    spares(GroupMayLeaveZone, &[from_zero, retaining_class(), stateful_set("db", 1, "")]);

    let members = ["a1", "b1", "c1"].map(|name| node_with(name, "eks.amazonaws.com/nodegroup: general", "")).concat();
    let narrowed = [members, node_group("minSize: 3, maxSize: 3, zones: [a, b]"), retaining_class(), db()];
    fires(GroupMayLeaveZone, &narrowed, "does not list c", &["Add a node group like general in c alone"]);
    let mut lab = Lab::new(&narrowed);
    lab.step("sleep 1h");
    assert!(lab.places("db").contains("Pending"));
}

#[test]
fn a_group_is_found_and_mended_in_eksctl_and_in_terraform() {
    let eksctl = "---\napiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nmetadata: {name: prod, region: us-east-1}\n\
                  managedNodeGroups:\n- name: general\n  availabilityZones: [us-east-1a, us-east-1b]\n  \
                  minSize: 1 # at night\n  desiredCapacity: 2\n";
    for (group, old, new) in [
        (eksctl.to_owned(), "1 # at night", "2 # at night"),
        (terraform_group("node_group_name = \"general\"", ""), "min_size = 1", "min_size = 2"),
    ] {
        let parts = [retaining_class(), stateful_set("db", 1, ""), group];
        let finding = fires(GroupMayLeaveZone, &parts, "over 2 zones", &["Raise the minimum", "Add a node group"]);
        let lab = Lab::new(&parts);
        assert_eq!(lab.line_of(&finding), old);
        let fix = fixes(&lab.0, lab.store(), &Target::Finding(finding.id())).remove(0);
        assert_eq!(fix.text(), parts.concat().replace(old, new));
    }
}

#[test]
fn one_multi_zone_group_under_zonal_disks() {
    let group = |max| node_group(&format!("minSize: 3, maxSize: {max}, zones: [a, b, c]"));
    let rest = [AUTOSCALER.into(), retaining_class(), db()].concat();
    let cure = ["Add a node group like general for each of a, b and c"];
    fires(MultiZoneGroup, &[group(6), rest.clone()], "spans 3 zones", &cure);
    spares(MultiZoneGroup, &[group(3), rest.clone()]);
    let own = |zone| node_group(&format!("minSize: 1, maxSize: 2, zones: [{zone}]")).replace("general", zone);
    spares(MultiZoneGroup, &[own("a"), own("b"), own("c"), rest]);
    spares(MultiZoneGroup, &[group(6), AUTOSCALER.into(), deployment("web", 3, "")]);
}

#[test]
fn a_fixed_group_name_with_create_before_destroy() {
    let (fixed, first) = ("node_group_name = \"general\"", "lifecycle { create_before_destroy = true }");
    let cures = ["Name the group by a prefix", "Turn off create_before_destroy"];
    let parts = [terraform_group(fixed, first)];
    let finding = fires(FixedGroupName, &parts, "aws_eks_node_group.general has the fixed name general", &cures);
    assert_eq!(Lab::new(&parts).line_of(&finding), fixed);
    spares(FixedGroupName, &[terraform_group(fixed, "")]);
    spares(FixedGroupName, &[terraform_group("", first)]);
    let tagged = format!("tags = {{ \"skewlab/ignore\" = \"fixed-group-name\" }}\n  {first}");
    spares(FixedGroupName, &[terraform_group(fixed, &tagged)]);

    let module = |fields| {
        [format!(
            "module \"eks\" {{\n  source = \"terraform-aws-modules/eks/aws\"\n  name = \"prod\"\n  \
             subnet_ids = [\"us-east-1a\"]\n  eks_managed_node_groups = {{\n    other = {{}}\n    \
             general = {{ min_size = 1, {fields} }}\n  }}\n}}\n"
        )]
    };
    fires(FixedGroupName, &module("use_name_prefix = false"), "has the fixed name general", &cures[..1]);
    spares(FixedGroupName, &module("max_size = 2"));
}
