//! The forms of workloads, nodes and node groups, in both meanings of a change.

use skewlab_view::{Control, Form, FormRow, ObjectId, Setting};

use super::*;

const RUNNING: Option<Mode> = Some(Mode::Running);
const SETUP: Option<Mode> = Some(Mode::Setup);

/// One of each rule, and some that no control can express.
const RULED: &str = "
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 2 # kept: replicas
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      topologySpreadConstraints:
      # kept: above a rule
      - maxSkew: 1 # kept: skew
        minDomains: 3
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: DoNotSchedule
        nodeTaintsPolicy: Honor
        labelSelector:
          matchExpressions: [{key: app, operator: In, values: [api, web]}]
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [us-east-1a, us-east-1b]}]
            - matchExpressions: [{key: topology.kubernetes.io/zone, operator: Exists}]
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 10
            podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: api}}}
      tolerations:
      - {key: gpu, value: a100, effect: NoSchedule}
      containers:
      - name: api # kept: container
        image: api:1
        resources:
          requests: {cpu: 100m}
          limits: {memory: 8Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: api}
spec:
  minAvailable: 1
  selector: {matchLabels: {app: api}}
";

pub fn id(kind: &str, name: &str) -> ObjectId {
    ObjectId::new(kind, if kind.starts_with("Node") { "" } else { "default" }, name)
}

fn row<'f>(form: &'f Form, field: &str) -> &'f FormRow {
    form.rows.iter().find(|row| row.field == field).unwrap_or_else(|| panic!("no {field} in {:#?}", form.rows))
}

impl Page {
    #[track_caller]
    fn form(&self, object: &ObjectId, mode: Option<Mode>) -> Form {
        self.playground.form(object, &[], mode).unwrap().unwrap()
    }

    /// Of the first row of that field.
    fn setting(&self, object: &ObjectId, field: &str, value: &str, mode: Option<Mode>) -> Action {
        let form = self.form(object, mode);
        Action::Set { setting: (row(&form, field).key.clone(), value.into()), object: form.object }
    }

    #[track_caller]
    pub fn set(&self, object: &ObjectId, field: &str, value: &str, mode: Option<Mode>) -> Self {
        self.act(self.setting(object, field, value, mode), mode)
    }

    #[track_caller]
    fn refusal(&self, object: &ObjectId, field: &str, value: &str, mode: Option<Mode>) -> String {
        self.playground.act(&self.setting(object, field, value, mode), mode).unwrap_err().english()
    }

    fn settings(&self, kind: &str, fields: &[(&str, &str)]) -> Vec<Setting> {
        let mut settings = Vec::new();
        for (field, value) in fields {
            let form = self.playground.form(&id(kind, ""), &settings, None).unwrap().unwrap();
            settings.push((row(&form, field).key.clone(), value.to_string()));
        }
        settings
    }

    #[track_caller]
    fn add(&self, kind: &str, fields: &[(&str, &str)], mode: Option<Mode>) -> Self {
        self.act(Action::Add { kind: kind.into(), settings: self.settings(kind, fields) }, mode)
    }

    fn pods_by_zone(&self, workload: &str) -> Vec<usize> {
        let pods = |zone: &skewlab_view::Zone| {
            zone.nodes.iter().flat_map(|node| &node.pods).filter(|pod| pod.workload.name == workload).count()
        };
        self.board.zones.iter().map(pods).collect()
    }
}

#[test]
fn each_rows_first_and_last_suggestion_runs_and_is_then_what_the_form_shows() {
    for (text, object) in [(RULED, id("Deployment", "api")), (EXAMPLE, id("StatefulSet", "db"))] {
        let page = Page::open(text);
        for mode in BOTH {
            for row in page.form(&object, mode).rows {
                let mut values = row.suggestions.iter().map(|it| &it.value).filter(|it| **it != row.value);
                for value in [values.next(), values.next_back()]
                    .into_iter()
                    .flatten()
                    .chain((row.control == Control::Item).then_some(&row.value))
                {
                    let action = Action::Set { object: object.clone(), setting: (row.key.clone(), value.clone()) };
                    let after = page.act(action.clone(), mode);
                    let (old, new) = (page.form(&object, mode).rows, after.form(&object, mode).rows);
                    match row.control {
                        Control::Section => assert!(new.len() > old.len(), "{action:?}"),
                        Control::Item => assert!(new.len() < old.len(), "{action:?}"),
                        _ => assert_eq!(new.iter().find(|it| it.key == row.key).unwrap().value, *value, "{action:?}"),
                    }
                    if row.control != Control::Item {
                        assert!(
                            text.lines().filter_map(|line| line.split_once('#')).all(|it| after.text.contains(it.1))
                        );
                        assert_eq!(after.text.contains("nodeTaintsPolicy: Honor"), text == RULED);
                    }
                }
            }
        }
    }
}

#[test]
fn an_edit_of_the_setup_changes_only_its_value() {
    let (page, api) = (Page::open(RULED), id("Deployment", "api"));
    assert_eq!(page.set(&api, "maxSkew", " 2 ", None).text, RULED.replace("maxSkew: 1", "maxSkew: 2"));
    assert_eq!(page.set(&api, "requests.cpu", "2", None).text, RULED.replace("cpu: 100m", "cpu: 2"));
    assert_eq!(page.set(&api, "values", "a，true", None).text, RULED.replace("us-east-1a, us-east-1b", "a, \"true\""));
    let flipped = page.set(&api, "whenUnsatisfiable", "ScheduleAnyway", None);
    assert_eq!(flipped.set(&api, "whenUnsatisfiable", "DoNotSchedule", None).text, RULED);
}

#[test]
fn what_no_control_can_express_is_shown_and_cannot_be_set() {
    let (page, api) = (Page::open(RULED), id("Deployment", "api"));
    let form = page.form(&api, None);
    let selector = row(&form, "labelSelector");
    assert_eq!((selector.control, selector.value.contains("matchExpressions")), (Control::Fixed, true));
    assert!(page.playground.act(&page.setting(&api, "labelSelector", "app=api", None), None).is_err());
    let mut notes = form.rows.iter().filter_map(|row| row.note.as_ref());
    assert!(notes.any(|note| note.english() == "Also set, and kept: nodeTaintsPolicy"));
}

#[test]
fn a_required_label_goes_in_every_term_and_the_last_term_takes_its_parents_along() {
    let api = id("Deployment", "api");
    let mut page = Page::open(RULED).set(&api, "nodeAffinity", "kubernetes.io/hostname=node-a", None);
    assert!(page.placements().values().all(|node| node.is_none_or(|node| node == "node-a")), "{}", page.text);
    while let Some(item) = page.form(&api, None).rows.iter().find(|row| row.field.starts_with("requiredDuring")) {
        page = page.set(&api, &item.field, &item.value, None);
    }
    assert!(!page.text.contains("nodeAffinity") && page.text.contains("podAntiAffinity"), "{}", page.text);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let (page, api) = (Page::open(RULED), id("Deployment", "api"));
    for mode in BOTH {
        for (field, value, cause) in [
            ("replicas", "-1", "a whole number, 0 or more"),
            ("replicas", "99999999999", "a whole number"),
            ("replicas", "2000000000", "limit"),
            ("replicas", "", "needs a value"),
            ("maxSkew", "0", "1 or more"),
            ("requests.cpu", "two", "“two” is no amount"),
            ("requests.memory", "1GB", "512Mi"),
            ("requests.memory", "9Gi", "limit"),
            ("weight", "101", "1-100"),
            ("nodeSelector", "ssd", "key=value"),
            ("nodeSelector", "a=$(b); 'c'", "Invalid value"),
            ("minAvailable", "half", "25%"),
        ] {
            let refusal = page.refusal(&api, field, value, mode);
            assert!(refusal.contains(cause), "{field}={value}: {refusal}");
        }
    }
    for (name, cause) in [("api", "already"), ("My App", "lower-case"), ("a: b", "lower-case"), ("", "lower-case")] {
        let settings = page.settings("Deployment", &[("name", name)]);
        assert!(page.playground.form(&id("Deployment", ""), &settings, None).unwrap_err().english().contains(cause));
    }
}

#[test]
fn a_users_text_stays_text() {
    for mode in BOTH {
        let page = Page::open("").add("Deployment", &[("name", "no"), ("image", "a:'$(b)'#c")], mode);
        let page = page.set(&id("Deployment", "no"), "nodeSelector", "on=1.0", mode);
        let Answer::Output { text, .. } = page.playground.command("kubectl get deploy no -o json") else { panic!() };
        let spec = &serde_json::from_str::<serde_json::Value>(&text).unwrap()["spec"]["template"]["spec"];
        assert_eq!(
            (&spec["containers"][0]["image"], &spec["nodeSelector"]["on"]),
            (&"a:'$(b)'#c".into(), &"1.0".into())
        );
    }
}

#[test]
fn a_running_cluster_gets_the_commands_that_a_person_would_type() {
    let (page, web) = (Page::open(EXAMPLE).run("sleep 1"), id("Deployment", "web"));
    let last = |page: Page| page.commands()[1..].join("; ");
    let none = page.set(&web, "replicas", "0", None);
    assert_eq!(row(&none.form(&web, None), "replicas").value, "0");
    assert_eq!(last(none), "kubectl scale deployment web --replicas=0");
    let lowered = page.set(&web, "requests.cpu", "250m", None);
    assert_eq!(last(lowered), "kubectl set resources deployment web -c web --requests=cpu=250m");
    assert_eq!(
        last(page.set(&web, "maxSkew", "2", None)),
        r#"kubectl patch deployment web --type=json -p '[{"op":"replace","path":"/spec/template/spec/topologySpreadConstraints/0/maxSkew","value":2}]'"#
    );
    assert_eq!(last(page.set(&web, "PodDisruptionBudget", "minAvailable", None)), "kubectl apply -f web.yaml");
}

#[test]
fn what_is_immutable_is_made_again_or_refused_as_the_server_would() {
    let (page, db) = (Page::open(EXAMPLE), id("StatefulSet", "db"));
    let grown = page.set(&db, "storage", "50Gi", RUNNING);
    assert_eq!(grown.commands(), ["kubectl replace --force --cascade=orphan -f db.yaml"]);
    assert_eq!((grown.placements(), &*grown.node("node-a").disks[0].size), (page.placements(), "20Gi"));
    assert_eq!(page.set(&db, "storage", "50Gi", SETUP).node("node-a").disks[0].size, "50Gi");

    let page = Page::open("").add("Job", &[], None).add("Deployment", &[("replicas", "1"), ("volumes", "10Gi")], None);
    let job = id("Job", "batch");
    let changed = page.set(&job, "requests.cpu", "1", RUNNING).set(&job, "requests.memory", "1Gi", RUNNING);
    assert_eq!(
        changed.commands(),
        ["kubectl replace --force -f batch.yaml", "kubectl replace --force -f batch-2.yaml"]
    );
    assert_eq!(row(&changed.form(&job, None), "requests.cpu").value, "1");
    assert!(page.refusal(&id("Deployment", "web"), "storage", "1Gi", RUNNING).contains("less than status.capacity"));

    let page =
        Page::open("{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}]}}");
    assert_eq!(page.set(&id("Pod", "a"), "requests.cpu", "64", RUNNING).placements()["a"], None);
}

#[test]
fn a_cluster_is_built_from_nothing_and_its_link_gives_the_same_board() {
    for mode in BOTH {
        let spread =
            [("replicas", "6"), ("topologySpreadConstraints", "topology.kubernetes.io/zone"), ("name", "shop")];
        let page = Page::open("").add("NodeGroup", &[("instanceType", "m5.xlarge")], mode);
        let page = page.add("Deployment", &spread, mode).add("StatefulSet", &[("podAntiAffinity", "self")], mode);
        let page = page.add("DaemonSet", &[], mode).set(&id("Deployment", "shop"), "podAffinity", "?app=db", mode);
        assert_eq!((page.board.node_count(), page.board.pending.len()), (3, 0), "{}", page.text);
        assert_eq!(["db", "agent"].map(|name| page.pods_by_zone(name)), [[1, 1, 1], [1, 1, 1]]);
        assert_eq!((page.pods_by_zone("shop").iter().sum::<usize>(), page.board.rules.len()), (6, 1));
        assert!(page.board.nodes().all(|node| node.disks.len() == 1));
        let Some(skewlab_view::Link::Ready { fragment, .. }) = page.playground.link() else { panic!() };
        assert_eq!(
            Page::open(&skewlab_manifest::link::decode(&fragment).unwrap().text).placements(),
            page.placements()
        );
    }
}

#[test]
fn a_group_joins_a_starter_cluster_that_is_in_use() {
    for mode in BOTH {
        let page = Page::open("").add("StatefulSet", &[], None).add("NodeGroup", &[("desiredSize", "9")], mode);
        assert_eq!((page.board.node_count(), page.board.groups[0].max, page.board.pending.len()), (12, 9, 0));
    }
}

#[test]
fn a_node_is_resized_in_place_or_replaced() {
    let node = id("Node", "node-c");
    for mode in BOTH {
        let page = Page::open(EXAMPLE).set(&node, "node.kubernetes.io/instance-type", "m5.xlarge", mode);
        assert_eq!(row(&page.form(&node, mode), "allocatable.cpu").value, "3920m");
        assert_eq!((page.board.pending.len(), page.node("node-c").cordoned), (0, false));
        assert_eq!(
            page.commands().first().map(|it| it.starts_with("kubectl drain node-c")),
            (mode == RUNNING).then_some(true)
        );
        let starter = Page::open("").set(&node, "allocatable.pods", "4", mode);
        assert_eq!((starter.board.node_count(), &*starter.node("node-c").slots.figures), (3, "0/4"));
    }
    let bare = Page::open(
        "{apiVersion: v1, kind: Node, metadata: {name: node-c}, status: {capacity: {cpu: 1, memory: 1Gi, pods: 9}}}",
    );
    let grown = bare.set(&node, "allocatable.cpu", "2", None);
    assert_eq!(Vec::from_iter(grown.form(&node, RUNNING).rows.into_iter().map(|row| row.value)), ["", "2", "1Gi", "9"]);
    assert!(bare.refusal(&node, "node.kubernetes.io/instance-type", "m5.huge", None).contains("no instance type"));
}

#[test]
fn a_groups_node_leads_to_the_group_wherever_that_is_written() {
    let eksctl = "{apiVersion: eksctl.io/v1alpha5, kind: ClusterConfig, metadata: {name: shop, region: us-east-1},
      managedNodeGroups: [{name: main, instanceTypes: [m5.large], desiredCapacity: 2}]}";
    let own = "{apiVersion: skewlab/v1, kind: NodeGroup, metadata: {name: main}, spec: {zones: [us-east-1a], desiredSize: 2}}";
    let terraform = r#"resource "aws_eks_node_group" "main" {
  cluster_name    = "shop"
  node_group_name = "main"
  node_role_arn   = "arn:aws:iam::111122223333:role/node"
  subnet_ids      = ["us-east-1a"]
  instance_types  = ["m5.large"]
  scaling_config {
    min_size     = 1
    desired_size = 2
    max_size     = 2
  }
}
"#;
    let cases = [
        (own, "instanceType", "desiredSize"),
        (eksctl, "instanceType", "desiredCapacity"),
        (terraform, "instance_types", "desired_size"),
    ];
    for ((text, kind, size), mode) in cases.into_iter().flat_map(|case| BOTH.map(|mode| (case, mode))) {
        let page = Page::open(text);
        let page = page.set(&id("NodeGroup", "main"), kind, "c5.xlarge", mode);
        // Its replacement is made by a command, and so is in no ClusterConfig.
        let size = if text == eksctl && mode == RUNNING { "desiredSize" } else { size };
        let page = page.set(&id("Node", &page.board.nodes().next().unwrap().name), size, "3", mode);
        let types = Vec::from_iter(page.board.nodes().map(|node| &*node.machine.as_ref().unwrap().instance_type));
        assert_eq!(types, ["c5.xlarge"; 3], "{}", page.text);
    }
}

#[test]
fn a_rendered_workload_is_edited_in_the_file_that_it_comes_from() {
    for page in [repositories::open("charts/web"), repositories::open("").deploy("api/prod", None)] {
        let object = page.board.workloads[0].id.clone();
        let after = page.set(&object, "requests.cpu", "50m", None).set(&object, "replicas", "1", None);
        assert_eq!(row(&after.form(&object, RUNNING), "requests.cpu").value, "50m");
        assert_eq!(after.board.workloads[0].desired, 1);
        assert!(after.changed_since(&page).iter().all(|file| !file.contains("templates") && !file.contains("base")));
    }
}
