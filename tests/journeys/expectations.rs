//! Expectations: each can hold and can fail, and a mistake in one is an error.

use std::fmt::Write;

use serde_json::{Value, json};
use skewlab_advisor::expect::{judge, verify};
use skewlab_api::{FieldPath, Segment};
use skewlab_commands::Run;
use skewlab_manifest::{edit, link, parse_value, read_text};
use skewlab_phrase::{Arg, Phrase};

/// Two replicas of `web` in zone a and one in b, none in c; `db-0` and its disk in a; and `big`, which fits nowhere.
const CLUSTER: &str = include_str!("expectations.yaml");
const SCHEMA: &str = include_str!("../../public/schema/scenario.v1.json");

fn scenario(spec: &str) -> String {
    format!("apiVersion: skewlab/v1\nkind: Scenario\nspec: {{{spec}}}\n---\n{CLUSTER}")
}

/// Each failure or error, on a line of its own.
fn outcome(spec: &str) -> String {
    let lines: Vec<_> = match verify(read_text(&scenario(spec)), None) {
        Ok(report) => report.failures.iter().map(|it| format!("{}: {}", it.span, it.message.english())).collect(),
        Err(errors) => errors.iter().map(ToString::to_string).collect(),
    };
    lines.join("\n")
}

fn after(step: &str, expectation: &str) -> String {
    outcome(&format!("steps: [{{run: '{step}', expect: [{{{expectation}}}]}}]"))
}

#[test]
fn each_expectation_holds_and_its_near_miss_says_what_was_found() {
    const DRAIN: &str = "kubectl drain b --force";
    // The step, an expectation that holds after it, and the change that breaks the expectation.
    let cases = [
        ("sleep 1", "pods: {}, count: 5", ("5", "4")),
        ("sleep 1", "pods: {workload: web, status: Ready}, count: {min: 2, max: 3}", ("max: 3", "max: 2")),
        ("sleep 1", "pods: {name: web-*, node: b}, count: {max: 1}", ("node: b", "node: a")),
        ("sleep 1", "pods: {labels: {app: db}, zone: zone-a, namespace: default}", ("zone-a", "zone-b")),
        ("sleep 1", "pods: {nodeLabels: {pool: main}}, count: 4", ("main", "spare")),
        ("sleep 1", "pods: {status: Pending, message: Insufficient cpu}", ("cpu", "memory")),
        ("sleep 1", "pods: {workload: web}, by: zone, counts: [1, 0, 2]", ("1, 0, 2", "2")),
        ("sleep 1", "pods: {workload: web}, by: node, counts: [1, 2]", ("1, 2", "1, 2, 0, 0")),
        ("sleep 1", "pods: {workload: web}, by: node, counts: {a: 2, b: 1}", (", b: 1", "")),
        ("sleep 1", "pods: {workload: web}, by: zone, skew: 2", ("2", "{max: 1}")),
        ("sleep 1", "pods: {workload: web, nodeLabels: {pool: main}}, by: zone, skew: 1", ("1", "0")),
        ("sleep 1", "pods: {workload: db}, by: zone, skew: {max: 1}", ("db", "big")),
        ("sleep 1", "nodes: {taint: 'spare=yes:NoSchedule', name: c}", ("NoSchedule", "NoExecute")),
        ("sleep 1", "nodes: {taint: node.kubernetes.io/unreachable}, count: 0", ("0", "1")),
        ("sleep 1", "claims: {name: data-db-0, status: Bound, zone: zone-a, class: gp3}", ("Bound", "Pending")),
        ("sleep 1", "volumes: {claim: data-db-0, status: Bound}", ("Bound", "Released")),
        ("sleep 1", "disks: {status: Attached, node: a}", ("Attached", "Orphaned")),
        ("sleep 1", "events: {reason: FailedScheduling, kind: Pod, name: big}", ("big", "db-0")),
        ("sleep 1", "events: {reason: Preempted}, count: 0", ("Preempted", "Scheduled")),
        ("sleep 1", "run: kubectl get pod big -o name, equals: pod/big", ("pod/big", "pod/b")),
        ("sleep 1", "run: kubectl get pod big, omits: Running", ("big", "gone")),
        (DRAIN, "nodes: {status: Cordoned}, count: 1", ("Cordoned", "NotReady")),
        (DRAIN, "pods: {workload: web, status: Ready}, count: {min: 2}, throughout: true", ("2", "3")),
        (DRAIN, "pods: {workload: web, zone: zone-b}, count: {max: 1}, throughout: true", ("1", "0")),
        (DRAIN, "pods: {workload: web, status: Ready}, count: 2, sometime: true", ("2", "1")),
        (DRAIN, "pods: {workload: web, status: Terminating}, sometime: true", ("web", "db")),
        (DRAIN, "pods: {workload: web, status: Ready}, by: node, counts: {a: 2}, sometime: true", ("a: 2", "a: 1")),
        // Neither what the step undid at once, nor what was so before it.
        (DRAIN, "nodes: {status: Cordoned}, count: 1, sometime: true", ("1", "0")),
        (DRAIN, "prints: node/b drained", ("drained", "deleted")),
        (DRAIN, "omits: error", ("error", "cordoned")),
        (DRAIN, "fails: false", ("false", "true")),
        ("kubectl drain z", "fails: true", ("true", "false")),
    ];
    let mut report = String::new();
    for (step, expectation, (right, wrong)) in cases {
        assert_eq!(after(step, expectation), "", "{expectation}");
        let missed = expectation.replace(right, wrong);
        let said = after(step, &missed);
        assert!(said.contains("After step 1"), "{missed}: {said}");
        writeln!(report, "{missed}\n  {said}").unwrap();
    }
    insta::assert_snapshot!(report);
}

#[test]
fn a_mistake_is_an_error_with_a_place() {
    let expectations = [
        "",
        "count: 1",
        "pod: {}",
        "pods: ",
        "pods: {}, nodes: {}",
        "pods: {}, prints: a",
        "pods: {worklaod: web}",
        "pods: {zone: }",
        "pods: {labels: {}}",
        "pods: {status: running}",
        "nodes: {status: Pending}",
        "pods: {}, count: -1",
        "pods: {}, count: {min: 0}",
        "pods: {}, count: {min: 2, max: 1}",
        "pods: {}, skew: 1",
        "pods: {}, by: zone",
        "pods: {}, by: zone, counts: []",
        "events: {}, by: zone, skew: 1",
        "nodes: {}, throughout: true",
        "events: {}, sometime: true",
        "pods: {}, throughout: true, sometime: true",
        "prints: a",
        "run: kubectl get pods",
        "run: kubectl get pods, prints: ''",
        "run: kubectl gte pods, prints: a",
        "run: kubectl cordon a, prints: a",
        "pods: {workload: wbe}, count: 0",
        "pods: {name: a}, count: 0",
        "pods: {labels: {app: wbe}}, count: {max: 1}",
        "pods: {zone: zone-z}, count: 0",
        "pods: {workload: web}, by: node, counts: {a: 2, b: 1, z: 0}",
        "events: {reason: Premepted}, count: 0",
    ];
    let others = [
        "expect: []",
        "title: {zh-TW: a}",
        "title: {}",
        "steps: [{run: sleep 1, question: {text: a, choices: [b, c], answer: 3}}]",
        "steps: [{run: sleep 1, question: {text: a, choices: [yes, no], answer: 1}}]",
        "steps: [{run: sleep 1, question: {text: a, choices: [b], answer: 1}}]",
        "challenge: {task: a, goals: []}",
        "challenge: {task: a, goals: [{text: b, expect: [{pods: {}}]}], solution: [kubectl gte]}",
    ];
    let mut report = String::new();
    for spec in
        expectations.map(|it| format!("start: {{expect: [{{{it}}}]}}")).into_iter().chain(others.map(Into::into))
    {
        let said = outcome(&spec);
        assert!(said.starts_with("scenario.yaml:3:") && said.contains(": error: "), "{spec}: {said}");
        writeln!(report, "{spec}\n{said}\n").unwrap();
    }
    insta::assert_snapshot!(report);
}

fn challenge(goal: &str, solution: &str) -> String {
    format!("steps: [kubectl cordon b], challenge: {{task: a, goals: [{{text: b, {goal}}}], solution: [{solution}]}}")
}

#[test]
fn a_challenge_must_fail_untouched_and_pass_with_its_solution() {
    let goal = "expect: [{nodes: {status: Cordoned}, count: 0}]";
    assert_eq!(outcome(&challenge(goal, "kubectl uncordon b")), "");
    assert!(outcome(&challenge(goal, "kubectl uncordon a")).contains("With the solution: Nodes (status: Cordoned)"));
    assert!(outcome(&challenge(goal, "kubectl uncordon bb")).contains("“kubectl uncordon bb” to succeed"));
    assert_eq!(outcome(&challenge(goal, "kubectl uncordon bb, kubectl uncordon b")), "");
    assert!(outcome(&challenge("expect: [{pods: {}}]", "sleep 1")).ends_with("passed with nothing done."));
}

#[test]
fn a_trial_runs_on_a_copy_and_cannot_be_dodged() {
    let goal = "after: [sim fail-node a, sleep 1m], expect: [{pods: {workload: web, status: Ready}, count: {min: 2}}]";
    let text = scenario(&challenge(goal, "sleep 1"));
    let lesson = read_text(&text).scenario.unwrap();
    let is_passed = |steps: usize, commands: &[&str]| {
        let start = edit::without_lesson(&text, steps).unwrap();
        let text = commands.iter().fold(start, |text, command| edit::append_step(&text, command).unwrap());
        let run = Run::play(read_text(&text), None).unwrap();
        let is_passed = judge(&run, &lesson).is_passed();
        assert!(run.cluster().store().nodes.iter().all(|node| node.is_ready()));
        is_passed
    };
    let cure = ["kubectl uncordon b", "kubectl scale deployment web --replicas=8"];
    assert!(!is_passed(1, &[]));
    let untouched = judge(&Run::play(read_text(&text), None).unwrap(), &lesson);
    assert!(untouched.goals[0][0].english().starts_with("Tried on a copy of the cluster: Pods"));
    assert!(is_passed(1, &cure));
    assert!(!is_passed(0, &cure), "the lesson's step is gone");
    assert!(!is_passed(1, &[cure[0], cure[1], "kubectl delete node a"]), "the trial is refused");
}

#[test]
fn a_text_falls_back_on_the_nearest_language() {
    let title = |title: &str| read_text(&scenario(&format!("title: {title}"))).scenario.unwrap().title.unwrap();
    assert_eq!(title("{en: a, zh-Hant: b, zh-Hans: c}").get("zh-Hans"), "c");
    assert_eq!(title("{en: a, zh-Hant: b}").get("zh-Hans"), "b");
    assert_eq!(title("a").get("zh-Hans"), "a");
    assert_eq!(title("{zh-Hans: c}").english(), "c");
}

#[test]
fn a_link_leaves_out_the_private_values_of_trials_and_solutions() {
    let secret = "kubectl set env deployment web KEY=hunter2";
    let text = scenario(&challenge(&format!("after: [{secret}], expect: [{{pods: {{}}}}]"), secret));
    assert!(!link::redact(&text).text.contains("hunter2"));
}

/// Follows a `$ref`.
fn resolve<'s>(root: &'s Value, schema: &'s Value) -> &'s Value {
    schema["$ref"].as_str().map_or(schema, |target| root.pointer(&target[1..]).unwrap())
}

/// What the reader offers in place of a wrong word at this path, in a Scenario that has little else.
fn offered(context: &Value, path: &FieldPath, wrong: Value) -> Vec<String> {
    let mut value = context.clone();
    *path.get_mut(&mut value).unwrap() = wrong;
    let diagnostics = read_text(&value.to_string()).diagnostics;
    let hint = diagnostics.iter().find(|it| it.message.contains("qqqqqq")).and_then(|it| it.hint.as_deref());
    let mut words: Vec<_> = hint.unwrap_or_default().split('`').skip(1).step_by(2).map(String::from).collect();
    words.sort();
    words
}

/// Compares the fields and values that the schema allows at `path`, and below it, with the reader's. Returns how many
/// places it compared.
fn compare(root: &Value, schema: &Value, context: &Value, path: &FieldPath) -> usize {
    let schema = resolve(root, schema);
    let with = |value: Value| {
        let mut context = context.clone();
        *path.get_mut(&mut context).unwrap() = value;
        context
    };
    if let Some(forms) = schema["anyOf"].as_array() {
        return forms.iter().map(|form| compare(root, form, context, path)).sum();
    }
    if schema["items"].is_object() {
        return compare(root, &schema["items"], &with(json!([null])), &path.clone().index(0));
    }
    if let Some(values) = schema["enum"].as_array() {
        let mut values: Vec<_> = values.iter().filter_map(Value::as_str).collect();
        values.sort_unstable();
        assert_eq!(offered(context, path, "qqqqqq".into()), values, "{path}");
        return 1;
    }
    let Some(fields) = schema["properties"].as_object() else { return 0 };
    // The fields that tell one form from another, such as a step's `run`.
    let mut object = if path.segments().is_empty() { context.clone() } else { json!({}) };
    let is_output = fields.contains_key("prints");
    let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    required.chain(is_output.then_some("run")).for_each(|name| {
        object.as_object_mut().unwrap().entry(name).or_insert(json!("sleep 1"));
    });
    let mut wrong = object.clone();
    wrong["qqqqqq"] = 1.into();
    let (mut names, mut known) = (fields.keys().cloned().collect::<Vec<_>>(), offered(context, path, wrong));
    names.sort();
    // The reader knows `by` for events only to say why it cannot be used, and `throughout` and `sometime` likewise.
    if matches!(path.segments(), [.., Segment::Field(list), Segment::Index(_)] if list == "expect") {
        known.retain(|name| {
            names.contains(name) || !["by", "counts", "skew", "throughout", "sometime"].contains(&name.as_str())
        });
    }
    assert_eq!(known, names, "{path}");
    let below = |(name, schema): (&String, _)| {
        let mut object = object.clone();
        object[name] = Value::Null;
        compare(root, schema, &with(object), &path.at(name))
    };
    1 + fields.iter().map(below).sum::<usize>()
}

#[test]
fn the_schema_has_the_readers_fields_and_values() {
    let schema: Value = serde_json::from_str(SCHEMA).unwrap();
    let context = parse_value("{apiVersion: skewlab/v1, kind: Scenario}").unwrap();
    let compared = compare(&schema, &schema["then"], &context, &FieldPath::root());
    assert!(compared > 100, "only {compared} places were compared");
}

#[test]
fn a_missed_goal_quotes_no_json() {
    let said = after("sleep 1", "run: kubectl get pod big -o json, prints: Running");
    assert!(said.ends_with(" lines of JSON that say otherwise.") && !said.contains('{'), "{said}");
    let lesson = read_text(include_str!("../../public/lessons/two-nodes-three-zones.yaml"));
    let progress = judge(&Run::play(lesson.clone(), None).unwrap(), &lesson.scenario.unwrap());
    let said = progress.goals[1][0].english();
    assert!(said.ends_with("desiredSize=2” to fail, but it succeeded."), "{said}");
}

/// The arguments that reach the reader as they are, in any language.
fn untranslated(phrase: &Phrase) -> Vec<&str> {
    let is_selector = |name: &str| ["subject", "field", "status"].contains(&name);
    let shown = phrase.args.iter().filter(|(name, arg)| !(is_selector(name) && matches!(arg, Arg::Text(_))));
    let texts = shown.flat_map(|(_, arg)| match arg {
        Arg::Text(text) => vec![text.as_str()],
        Arg::Phrase(inner) => untranslated(inner),
        _ => Vec::new(),
    });
    texts.collect()
}

#[test]
fn a_goals_line_has_only_names_and_numbers_outside_the_catalogue() {
    let text = scenario("start: {expect: [{pods: {workload: web, status: Ready}, by: zone, counts: [3]}]}");
    let report = verify(read_text(&text), None).unwrap();
    assert_eq!(untranslated(&report.failures[0].message), ["web", "[3]", "{zone-a: 2, zone-b: 1, zone-c: 0}"]);
}
