//! The command line's contract: arguments, output and exit status.

mod checking;
mod diffing;
#[cfg(unix)]
mod dumping;
mod grading;
#[cfg(unix)]
mod guides;
mod handing_on;
mod repositories;

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

const RECORDED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/recorded");
const STORY: &str = "stories/disk-stranded-in-zone.yaml";
const BIG_POD: &str = "{apiVersion: v1, kind: Pod, metadata: {name: big, namespace: shop}, \
                       spec: {containers: [{name: main, image: nginx, resources: {requests: {cpu: 8}}}]}}";

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

fn skewlab(arguments: &[&str], input: &str) -> Outcome {
    let done = cargo_bin_cmd!("skewlab").current_dir(RECORDED).args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: done.status.code().unwrap(), out: text(done.stdout), err: text(done.stderr) }
}

fn json_of(arguments: &[&str], input: &str) -> Value {
    serde_json::from_str(&skewlab(&[arguments, &["-o", "json"]].concat(), input).out).unwrap()
}

fn nodes_of_pods(list: &Value) -> Vec<&str> {
    let pods = list["items"].as_array().unwrap().iter().filter(|item| item["kind"] == "Pod");
    let mut nodes: Vec<_> = pods.map(|pod| pod["spec"]["nodeName"].as_str().unwrap_or("Pending")).collect();
    nodes.sort();
    nodes
}

#[test]
fn run_prints_the_steps_and_then_the_pods_and_succeeds_with_one_pending() {
    let Outcome { status, out, .. } = skewlab(&["run", STORY, "--until", "2"], "");
    assert_eq!(status, 0);
    let parts =
        ["$ kubectl drain node-c", "node/node-c drained", "NAMESPACE ", "Pending:", "didn't match PersistentVolume's"];
    let places = parts.map(|part| out.find(part).unwrap_or_else(|| panic!("no {part} in {out}")));
    assert!(places.is_sorted() && !out.contains("delete node"), "{out}");
}

#[test]
fn until_picks_the_step_whose_cluster_is_listed() {
    assert_eq!(nodes_of_pods(&json_of(&["run", STORY, "--until", "0"], "")), ["node-a", "node-c"]);
    assert_eq!(nodes_of_pods(&json_of(&["run", STORY, "--until", "2"], "")), ["Pending", "node-a"]);
    assert_eq!(nodes_of_pods(&json_of(&["run", STORY], "")), ["node-a", "node-b"]);
    assert_eq!(skewlab(&["run", STORY, "--until", "99"], "").status, 2);
}

#[test]
fn the_yaml_that_run_prints_is_a_dump_of_the_same_cluster() {
    let dump = skewlab(&["run", STORY, "--until", "2", "-o", "yaml"], "").out;
    assert_eq!(nodes_of_pods(&json_of(&["run", "-"], &dump)), ["Pending", "node-a"]);
    let why = json_of(&["explain", "-", "--frozen", "--pod", "default/store-1"], &dump);
    assert!(why["message"].as_str().unwrap().contains("1 node(s) were unschedulable"), "{why}");
}

#[test]
fn a_seed_gives_the_same_bytes_and_another_seed_others() {
    let run = |seed| skewlab(&["run", "inputs/clean.yaml", "inputs-cluster.yaml", "--seed", seed], "").out;
    assert_eq!(run("1"), run("1"));
    assert_ne!(run("1"), run("2"));
}

#[test]
fn a_folder_stands_for_its_manifests_however_they_were_saved() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("chart")).unwrap();
    fs::copy(format!("{RECORDED}/inputs-cluster.yaml"), folder.path().join("nodes.YML")).unwrap();
    fs::copy(format!("{RECORDED}/inputs/utf16-powershell.yaml"), folder.path().join("chart/web.yaml")).unwrap();
    fs::write(folder.path().join("README.md"), "# Not: [a manifest").unwrap();
    let list = json_of(&["run", folder.path().to_str().unwrap()], "");
    assert_eq!(nodes_of_pods(&list), ["node-a", "node-b", "node-c"]);
}

#[test]
fn bad_input_exits_with_2_and_says_where() {
    let step = "apiVersion: skewlab/v1\nkind: Scenario\nmetadata: {name: s}\nspec:\n  steps:\n  - kubectl frobnicate\n";
    for (arguments, input, said) in [
        (&["run", "inputs/max-skew-zero.yaml"][..], "", "inputs/max-skew-zero.yaml:23:"),
        (&["run", "-"], step, "<stdin>:6:5: error"),
        (&["run", "absent.yaml"], "", "cannot read absent.yaml"),
        (&["run", "never-settles.yaml"], "", "limit"),
        (&["explain", "-", "--pod", "small"], BIG_POD, "There are: shop/big"),
    ] {
        let Outcome { status, out, err } = skewlab(arguments, input);
        assert!(status == 2 && out.is_empty() && err.contains(said), "{arguments:?}: {status} {err}");
    }
}

#[test]
fn a_warning_goes_to_standard_error() {
    let Outcome { status, out, err } = skewlab(&["run", "inputs-cluster.yaml", "inputs/markdown-fence.yaml"], "");
    assert!(status == 0 && err.contains("warning") && !out.contains("warning"), "{err}");
}

#[test]
fn explain_has_the_fields_of_the_contract() {
    let pending = json_of(&["explain", "-", "--pod", "big"], BIG_POD);
    assert_eq!(
        [&pending["node"], &pending["nominatedNode"], &pending["victims"]],
        [&json!(null), &json!(null), &json!([])]
    );
    assert!(pending["message"].as_str().unwrap().starts_with("0/3 nodes are available: 3 Insufficient cpu."));
    assert_eq!((&pending["nodes"][0]["name"], &pending["nodes"][0]["feasible"]), (&json!("node-a"), &json!(false)));

    let placed = json_of(&["explain", "-", "--pod", "shop/big"], &BIG_POD.replace("cpu: 8", "cpu: 1"));
    assert!(placed["node"].is_string() && placed["message"].is_null());
    assert_eq!(placed["nodes"][2]["scores"]["TaintToleration"], 300);
}

const TYPO: &str = "stories/spread-selector-typo.yaml";

fn one_replica(more: &str) -> String {
    format!(
        "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: web}}, spec: {{selector: {{matchLabels: {{app: web}}}}, \
         template: {{metadata: {{labels: {{app: web}}}}, \
         spec: {{containers: [{{name: web, image: nginx, resources: {{requests: {{cpu: 1}}}}}}]}}}}}}}}\n{more}"
    )
}

fn names(report: &Value) -> Vec<&str> {
    report["problems"].as_array().unwrap().iter().map(|problem| problem["name"].as_str().unwrap()).collect()
}

#[test]
fn a_workloads_name_stands_for_its_pending_pod() {
    let many = one_replica("").replace("{selector", "{replicas: 10, selector");
    let shop = many.replacen("{name: web}", "{name: web, namespace: shop}", 1);
    let why = json_of(&["explain", "-", "--pod", "web"], &shop);
    assert!(why["pod"].as_str().unwrap().starts_with("shop/web-") && why["node"].is_null(), "{why}");
    assert_eq!(skewlab(&["explain", "-", "--pod", "default/web"], &shop).status, 2);
}

#[test]
fn check_exits_with_0_1_or_2() {
    let clean = skewlab(&["check", "-"], &one_replica(""));
    assert_eq!((clean.status, clean.out.as_str()), (0, "No problems found.\n"));
    let Outcome { status, out, .. } = skewlab(&["check", "-"], BIG_POD);
    assert!(status == 1 && out.starts_with("<stdin>:1:46: error: Pod shop/big is Pending."), "{out}");
    assert!(out.contains("3 Insufficient cpu") && out.ends_with("Found 1 Pending pod, 1 finding.\n"), "{out}");
    assert_eq!(skewlab(&["check", TYPO], "").status, 1);
    assert_eq!(skewlab(&["check", "inputs/max-skew-zero.yaml"], "").status, 2);
    assert_eq!(skewlab(&["check", TYPO, "--ignore", "no-such-finding"], "").status, 2);
}

#[test]
fn check_reports_pods_that_were_never_created() {
    let quota = "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: none}, spec: {hard: {pods: 0}}}";
    let report = json_of(&["check", "-"], &one_replica(quota));
    assert_eq!((names(&report), &report["passed"]), (vec!["pod-never-created"], &json!(false)));
}

#[test]
fn check_says_what_a_dump_lacks_and_what_the_autoscaler_does() {
    let mut dump = json_of(&["run", STORY, "--until", "2"], "");
    dump["items"].as_array_mut().unwrap().retain(|item| item["kind"] == "Pod" || item["kind"] == "Node");
    let lacks = json_of(&["check", "-"], &dump.to_string())["problems"][0]["assumption"].take();
    assert!(lacks.as_str().unwrap().contains("The dump lacks claim data-store-1"), "{lacks}");
    let out = skewlab(&["check", "autoscaler/expendable-pod-pending.yaml"], "").out;
    assert!(out.contains("The autoscaler adds no node for it: its priority"), "{out}");
}

#[test]
fn check_gives_the_same_problem_as_json_and_as_sarif() {
    let arguments = ["check", TYPO, "--ignore", "no-requests,rollout-can-end-skewed"];
    let report = json_of(&arguments, "");
    assert_eq!(names(&report), ["selector-matches-nothing"]);
    let (problem, text) = (&report["problems"][0], fs::read_to_string(format!("{RECORDED}/{TYPO}")).unwrap());
    let line = problem["position"]["line"].as_u64().unwrap();
    assert!(text.lines().nth(line as usize - 1).unwrap().contains("labelSelector"));

    let sarif: Value = serde_json::from_str(&skewlab(&[&arguments[..], &["-o", "sarif"]].concat(), "").out).unwrap();
    let (run, result) = (&sarif["runs"][0], &sarif["runs"][0]["results"][0]);
    assert_eq!((&sarif["version"], &result["level"]), (&json!("2.1.0"), &json!("error")));
    assert_eq!([&result["ruleId"], &run["tool"]["driver"]["rules"][0]["id"]], [&problem["name"]; 2]);
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!((&place["artifactLocation"]["uri"], &place["region"]["startLine"]), (&json!(TYPO), &json!(line)));
}

#[test]
fn expectations_only_lets_a_scenario_fail_on_purpose() {
    let expecting = |count| {
        format!(
            "{BIG_POD}\n---\n{{apiVersion: skewlab/v1, kind: Scenario, metadata: {{name: s}}, \
             spec: {{start: {{expect: [{{nodes: {{}}, count: {count}}}]}}}}}}"
        )
    };
    assert_eq!(skewlab(&["check", "-", "--expectations-only"], &expecting(3)).status, 0);
    assert_eq!(skewlab(&["check", "-"], &expecting(3)).status, 1);
    assert_eq!(names(&json_of(&["check", "-", "--expectations-only"], &expecting(4))), ["expectation-failed"]);
}

#[test]
fn survive_fails_where_a_workload_would_drop_to_zero() {
    let (one, three) = (one_replica(""), one_replica("").replace("{selector", "{replicas: 3, selector"));
    let all = ["check", "-", "--survive", "zone", "--survive", "node,drain,rollout"];
    assert_eq!(skewlab(&all, &three).status, 0);
    assert_eq!(names(&json_of(&all, &one)), ["survive-zone", "survive-node", "survive-drain"]);
    assert_eq!(skewlab(&["check", "-", "--survive", "rollout"], &one).status, 0);
}

#[test]
fn a_fix_is_a_diff_of_the_file_that_holds_the_fault() {
    let folder = tempfile::tempdir().unwrap();
    let pod = folder.path().join("my pod.yaml");
    fs::write(&pod, BIG_POD).unwrap();
    let arguments = ["check", pod.to_str().unwrap(), "inputs-cluster.yaml", "--fixes"];
    let diff = json_of(&arguments, "")["problems"][0]["fixes"][0]["diff"].take();
    assert!(diff.as_str().unwrap().starts_with(&format!("--- {}\n", pod.display())), "{diff}");
    assert!(skewlab(&[&arguments[..], &["-o", "sarif"]].concat(), "").out.contains("/my%20pod.yaml"));
}

#[test]
fn link_prints_a_url_that_plays_as_the_files_do_and_says_what_it_left_out() {
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: hush}}";
    let Outcome { status, out, err } = skewlab(&["link", STORY, "-", "--base", "https://example.com/lab/#old"], secret);
    let text = skewlab_manifest::link::decode(out.strip_prefix("https://example.com/lab/#").unwrap()).unwrap().text;
    assert!(status == 0 && err.contains("left out: 2 private values") && !text.contains("hush"), "{err}{text}");
    assert_eq!(nodes_of_pods(&json_of(&["run", "-"], &text)), nodes_of_pods(&json_of(&["run", STORY], "")));

    let Outcome { status, out, err } = skewlab(&["link", "-"], "kind: [");
    assert!(status == 2 && out.is_empty() && err.contains("<stdin>:1:"), "{err}");
}

#[test]
fn link_keeps_comments_only_if_asked_and_says_when_it_plays_otherwise() {
    let text = format!("# ask the night shift\n{BIG_POD}");
    let linked = |flags: &[&str]| {
        let out = skewlab(&[&["link", "-"], flags].concat(), &text).out;
        skewlab_manifest::link::decode(out.split_once('#').unwrap().1).unwrap().text
    };
    assert_eq!([linked(&[]), linked(&["--keep-comments"])], [BIG_POD, &text]);

    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: hush}}";
    let step = "{run: kubectl get secret db -o yaml, expect: [prints: 'password: hush']}";
    let text = format!("{secret}\n---\n{{apiVersion: skewlab/v1, kind: Scenario, spec: {{steps: [{step}]}}}}");
    let Outcome { status, err, .. } = skewlab(&["link", "-"], &text);
    assert!(status == 0 && err.contains("warning: the link does not show what the files do. After step 1"), "{err}");
}

#[test]
fn escape_codes_stay_text() {
    let text = r#"
apiVersion: v1
kind: Pod
metadata: {name: odd, annotations: {skewlab/ignore: "\e[2J\x9b", note: "\e]0;title\a\u202e\rover"}}
spec:
  schedulerName: "\e[31mred"
  containers: [{name: main, image: nginx}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: "\e[8mhidden"}}]
---
{apiVersion: skewlab/v1, kind: Scenario, spec: {steps: ["kubectl get pod '\e[1A'", kubectl describe pod odd]}}
"#;
    for command in [&["run"][..], &["run", "-o", "yaml"], &["check", "--fixes"], &["explain", "--pod", "odd"]] {
        let Outcome { out, err, .. } = skewlab(&[command, &["-"]].concat(), text);
        let printed = out + &err;
        assert!(printed.contains(r"\u001b[31mred"), "{command:?}: {printed}");
        assert!(!printed.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}', '\r']), "{command:?}: {printed:?}");
    }
    let items = json_of(&["run", "-"], text)["items"].take();
    let pod = items.as_array().unwrap().iter().find(|item| item["kind"] == "Pod").unwrap();
    assert_eq!(pod["metadata"]["annotations"]["skewlab/ignore"], "\x1b[2J\u{9b}");
}

#[test]
fn completions_know_every_command_and_its_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = skewlab(&["completions", shell], "").out;
        assert!(["explain", "frozen", "link", "base"].iter().all(|word| script.contains(word)), "{shell}");
    }
}

#[test]
fn consolidate_and_explain_node_tell_of_the_same_move() {
    const STEPS: &str = "{apiVersion: skewlab/v1, kind: Scenario, spec: {steps: [kubectl scale deploy/web --replicas=6, \
                         sleep 1m, kubectl scale deploy/web --replicas=1]}}";
    const POOL: &str = "../journeys/disruption/base.yaml";
    let dry_run = json_of(&["consolidate", POOL, "-"], STEPS);
    assert_eq!(dry_run["centsPerMonth"], json!({"before": 28032, "after": 7008, "unblocked": null}));
    let name = dry_run["moves"][0]["nodes"][0].as_str().unwrap();
    let node = json_of(&["explain", POOL, "-", "--node", name], STEPS);
    assert_eq!((&node["state"], &node["command"]["savedCentsPerMonth"]), (&json!("planned"), &json!(21024)));
    assert!(skewlab(&["dry-run", POOL, "-"], STEPS).out.starts_with("Karpenter would save $210.24 a month"));

    let (no_pool, no_node) =
        (skewlab(&["consolidate", STORY], ""), skewlab(&["explain", STORY, "--node", "node-c"], ""));
    assert!(no_pool.status == 2 && no_pool.err.contains("there is no NodePool"), "{}", no_pool.err);
    assert!(no_node.status == 2 && no_node.err.contains("its Node was deleted"), "{}", no_node.err);
}

#[test]
fn plan_gives_rows_whose_steps_run_and_exits_1_if_there_is_none() {
    let web = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 4, selector: {matchLabels: \
               {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: web, \
               resources: {requests: {cpu: 3}}}]}}}}";
    let plan = json_of(&["plan", "-", "--types", "m5.xlarge", "--survive", "drain"], web);
    let row = &plan["rows"][0];
    assert_eq!(
        [&row["instanceType"], &row["count"], &row["centsPerMonth"]],
        [&json!("m5.xlarge"), &json!(5), &json!(70_080)]
    );
    assert_eq!((&row["workloads"][0]["name"], &row["workloads"][0]["more"]), (&json!("web"), &json!(1)));
    let scenario = json!({"apiVersion": "skewlab/v1", "kind": "Scenario", "spec": {"steps": [row["step"]]}});
    assert!(!nodes_of_pods(&json_of(&["run", "-"], &format!("{web}\n---\n{scenario}"))).contains(&"Pending"));

    assert_eq!(skewlab(&["plan", "-", "--types", "m5.large"], web).status, 1);
    assert_eq!(skewlab(&["plan", "-", "--types", "m5.larg"], web).status, 2);
    assert_eq!(skewlab(&["plan", "-", "--headroom", "95"], web).status, 2);
}
