//! What `aws` and `eksctl` take and print.

use super::*;

const CREATE: &str = "--node-role arn:role --subnets subnet-a subnet-us-east-1c --instance-types t3.large \
                      --scaling-config minSize=1,maxSize=3,desiredSize=2";

#[test]
fn a_created_group_takes_two_minutes_and_has_what_its_flags_say() {
    let mut lab = Lab::new(&[&group("g", 0, AB)]);
    let more = "--labels role=db,tier=1 --taints key=a,value=b,effect=NO_SCHEDULE key=c,effect=NO_EXECUTE";
    assert!(lab.run(&eks("create-nodegroup", "new", &format!("{CREATE} {more}"))).contains(r#""status": "CREATING""#));
    assert_eq!((lab.seconds_of_last_step(), lab.status("new")), (120, Some(GroupStatus::Active)));
    assert_eq!(lab.zones(), "ac");
    let fields = "--query 'nodegroup.[status, instanceTypes[0], labels.tier, taints[1].effect]' --output text";
    assert_eq!(lab.run(&eks("describe-nodegroup", "new", fields)), "ACTIVE\tt3.large\t1\tNO_EXECUTE");
    assert_eq!(
        lab.run("aws eks list-nodegroups --cluster-name prod"),
        "{\n    \"nodegroups\": [\n        \"g\",\n        \"new\"\n    ]\n}"
    );
}

#[test]
fn refusals_have_the_apis_codes_and_words() {
    let mut lab = Lab::new(&[&group("g", 2, AB)]);
    for (line, code, operation, message) in [
        (
            eks("create-nodegroup", "g", CREATE),
            "ResourceInUseException",
            "CreateNodegroup",
            "NodeGroup already exists with name g and cluster name prod",
        ),
        (
            eks("delete-nodegroup", "x", ""),
            "ResourceNotFoundException",
            "DeleteNodegroup",
            "No node group found for name: x.",
        ),
        (
            eks("update-nodegroup-config", "g", "--scaling-config minSize=3"),
            "InvalidParameterException",
            "UpdateNodegroupConfig",
            "Minimum capacity 3 can't be greater than desired size 2",
        ),
    ] {
        assert_eq!(
            lab.refusal(&line),
            format!("An error occurred ({code}) when calling the {operation} operation: {message}")
        );
    }
    assert!(lab.refusal(&eks("create-nodegroup", "x", "--subnets subnet-0123")).contains("such as subnet-us-east-1a"));
    assert!(
        lab.refusal(&eks("create-nodegroup", "x", "--subnets subnet-a --instance-types m9.huge"))
            .contains("allocatable")
    );
    assert!(lab.refusal(&eks("wait nodegroup-active", "x", "")).starts_with("Waiter NodegroupActive failed: "));
    assert_eq!(
        lab.refusal(&eks("wait nodegroup-deleted", "g", "")),
        "Waiter NodegroupDeleted failed: Max attempts exceeded"
    );
    assert_eq!(lab.seconds_of_last_step(), 39 * 30);
}

#[test]
fn a_malformed_argument_is_found_before_anything_runs() {
    for (line, words) in [
        (
            eks("update-nodegroup-config", "g", "--scaling-config desired=1"),
            "must be one of: minSize, maxSize, desiredSize",
        ),
        (eks("update-nodegroup-config", "g", "--scaling-config minSize=-1"), "a number from 0"),
        (eks("update-nodegroup-config", "g", "--labels a=b"), "addOrUpdateLabels"),
        (eks("create-nodegroup", "g", "--subnets subnet-a --taints key=a,effect=NoSchedule"), "NO_SCHEDULE"),
        (eks("create-nodegroup", "g", "--subnets subnet-a,subnet-b"), "spaces between"),
        (eks("delete-nodegroup", "g", "extra"), "Unknown options: extra"),
        ("aws eks delete-nodegroup --cluster-name prod".into(), "required: --nodegroup-name"),
        ("aws ec2 describe-volumes --filters Name=colour,Values=red".into(), "not supported"),
    ] {
        let said = parse(&line).unwrap_err().to_string();
        assert!(said.contains(words), "{line}: {said}");
    }
}

#[test]
fn labels_and_taints_change_in_place_and_one_removed_by_hand_stays_removed() {
    let mut lab =
        Lab::new(&[&group("g", 1, &format!("{AB}, labels: {{a: x}}, taints: [{{key: old, effect: NoSchedule}}]"))]);
    let nodes = lab.nodes();
    lab.run("kubectl taint nodes --all old-");
    let change = "--labels 'addOrUpdateLabels={b=y},removeLabels=a' \
                  --taints 'addOrUpdateTaints=[{key=new,effect=NO_SCHEDULE}]'";
    lab.run(&eks("update-nodegroup-config", "g", change));
    assert_eq!(lab.nodes(), nodes);
    assert_eq!(lab.run("kubectl get nodes -l 'b=y,!a' -o jsonpath={.items[0].spec.taints[*].key}"), "new");
}

#[test]
fn eksctl_creates_the_groups_that_are_missing_and_scales_one() {
    let config = |groups| {
        format!(
            "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nmetadata: {{name: prod, region: us-east-1}}\nmanagedNodeGroups: {groups}\n"
        )
    };
    let next = config("[{name: old}, {name: new, availabilityZones: [us-east-1c]}]");
    let mut lab = Lab::new(&[&config("[{name: old}]"), &files(&[("next.yaml", &next)])]);
    assert!(lab.run("eksctl create nodegroup -f next.yaml").ends_with("created 1 managed nodegroup(s)"));
    assert_eq!(lab.zones(), "abcc");
    assert!(lab.refusal("eksctl scale nodegroup --cluster prod --name new --nodes 3").contains("StatusCode: 400"));
    assert!(lab.refusal("eksctl scale ng --cluster test new -N 2").ends_with("No cluster found for name: test."));
    lab.run("eksctl scale nodegroup --cluster=prod --name=new --nodes=3 --nodes-max=3");
    assert_eq!(lab.zones(), "abccc");
}

#[test]
fn a_groups_nodes_report_its_version() {
    let versions = |lab: &mut Lab| {
        let table = lab.run("kubectl get nodes --no-headers");
        BTreeSet::from_iter(table.lines().map(|row| row.split_whitespace().nth(4).unwrap_or("").to_owned()))
    };
    assert_eq!(versions(&mut Lab::new(&[&web(1, "")])), ["v1.34.3".to_owned()].into(), "the starter cluster");

    let mut lab = Lab::new(&[&group("main", 2, AB), &web(2, "")]);
    assert_eq!(versions(&mut lab), ["v1.34.3".to_owned()].into());
    lab.run(&eks("update-nodegroup-version", "main", "--kubernetes-version 1.35"));
    assert_eq!(versions(&mut lab), ["v1.35.0".to_owned()].into());

    let mut lab = Lab::new(&[&group("main", 2, AB), &web(2, ""), NO_DISRUPTION]);
    lab.run(&eks("update-nodegroup-version", "main", "--kubernetes-version 1.35"));
    lab.run("sleep 1h");
    assert_eq!(lab.run(&eks("describe-nodegroup", "main", "--query nodegroup.version --output text")), "1.34");
}
