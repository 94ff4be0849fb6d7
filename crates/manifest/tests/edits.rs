//! Edits, as text in and text out.

use proptest::prelude::*;
use serde_json::{Value, json};
use skewlab_api::FieldPath;
use skewlab_manifest::edit::{self, EditError};
use skewlab_manifest::{Origin, Source, read, read_text};

const HEAD: &str = "apiVersion: example.com/v1\nkind: Thing\n";

fn origin(text: &str, index: usize) -> Origin {
    let manifests = read_text(text);
    assert!(!manifests.has_errors(), "{:?} in\n{text}", manifests.diagnostics);
    manifests.documents[index].origin
}

/// Also tries the edit with Windows line ends, and inside an indented fence.
#[track_caller]
fn check(before: &str, change: impl Fn(&str, Origin) -> Result<String, EditError>, after: &str) {
    let dressings: [fn(String) -> String; 3] = [
        |text| text,
        |text| text.replace('\n', "\r\n"),
        |text| {
            format!("Try:\n  ```yaml\n{}  ```\n", text.lines().map(|line| format!("  {line}\n")).collect::<String>())
        },
    ];
    for dress in dressings {
        let before = dress(format!("{HEAD}{before}"));
        assert_eq!(change(&before, origin(&before, 0)).unwrap(), dress(format!("{HEAD}{after}")));
    }
}

#[track_caller]
fn check_set(before: &str, path: &str, value: Value, after: &str) {
    check(before, |text, origin| edit::set(text, origin, &path.into(), &value), after);
}

#[track_caller]
fn check_remove(before: &str, path: &str, after: &str) {
    check(before, |text, origin| edit::remove(text, origin, &path.into()), after);
}

#[test]
fn a_value_changes_in_place_with_its_quotes_and_comment() {
    check_set("a: 1  # 一個\n", "a", json!(2), "a: 2  # 一個\n");
    check_set("a: 'x'\n", "a", json!("it's"), "a: 'it''s'\n");
    check_set("a: {b: \"x\", c: 1}\n", "a.b", json!("y"), "a: {b: \"y\", c: 1}\n");
    check_set("a: x\n", "a", json!("no"), "a: \"no\"\n");
    check_set("a: # unset\nb: 1\n", "a", json!(3), "a: 3 # unset\nb: 1\n");
    check_set("a: 1\na: 2\n", "a", json!(3), "a: 1\na: 3\n");
    check_set("a: | # text\n  one\n\nb: 1\n", "a", json!("two\nthree\n"), "a: | # text\n  two\n  three\n\nb: 1\n");
}

#[test]
fn missing_keys_are_made_in_the_style_around_them() {
    let long = "spec:\n  # pods\n  template:\n    x: 1\n";
    check_set(long, "spec.replicas", json!(2), "spec:\n  replicas: 2\n  # pods\n  template:\n    x: 1\n");
    check_set("m:\n  k: a # c\n", "m.labels.z", json!("b"), "m:\n  k: a # c\n  labels:\n    z: b\n");
    check_set("m: {k: a}\n", "m.labels.z", json!("b"), "m: {k: a, labels: {z: b}}\n");
    check_set("m: {}\n", "m.z", json!("b"), "m: {z: b}\n");
    check_set("m: # none\n", "m.z", json!("b"), "m: # none\n  z: b\n");
    check_set("l:\n- a: 1\n- a: 2\n", "l[0].b", json!(true), "l:\n- a: 1\n  b: true\n- a: 2\n");
}

#[test]
fn other_uses_of_an_anchor_keep_their_value() {
    check_set("a: &x {z: 1}\nb: *x\n", "b.z", json!(2), "a: &x {z: 1}\nb:\n  z: 2\n");
    check_set("a: &x {z: 1}\nb: *x\n", "a.z", json!(2), "a: &x {z: 2}\nb: {z: 1}\n");
    check_set("a: &x {z: 1}\nb:\n  <<: *x\n", "b.z", json!(2), "a: &x {z: 1}\nb:\n  <<: *x\n  z: 2\n");
    check_set("a: &x {z: 1}\nb: {<<: *x}\n", "a.z", json!(2), "a: &x {z: 2}\nb: {<<: *x, z: 1}\n");
    check_set("a: &n 1\nb: *n\n", "a", json!(2), "a: &n 2\nb: 1\n");
    let text = format!("{HEAD}a: &n 1\nb: *n\n");
    assert_eq!(edit::remove(&text, origin(&text, 0), &"a".into()), Err(EditError::Entangled));
}

#[test]
fn a_removal_leaves_the_neighbours_alone() {
    check_remove("a: 1 # one\n# two\nb: 2\n", "a", "# two\nb: 2\n");
    check_remove("a: {b: 1, c: 2, d: 3}\n", "a.c", "a: {b: 1, d: 3}\n");
    check_remove("a: [1, 2]\n", "a[1]", "a: [1]\n");
    check_remove("a:\n  b: 1\n", "a.b", "a: {}\n");
    check_remove("a:\n- b: 1\n  c: 2\n", "a[0].b", "a:\n- c: 2\n");
    check_remove("a:\n- b: 1\n  c: 2\n- d\n", "a[0]", "a:\n- d\n");
    check_remove("a: 1\n", "b.c", "a: 1\n");
}

#[test]
fn json_stays_json() {
    let text = "{\n\t\"apiVersion\": \"v1\",\n\t\"kind\": \"Node\",\n\t\"metadata\": {\"name\": \"a\"}\n}\n";
    let set = edit::set(text, origin(text, 0), &"spec.podCIDR".into(), &json!("x")).unwrap();
    assert_eq!(set, text.replace("\"a\"}", "\"a\"},\n\t\"spec\": {\"podCIDR\": \"x\"}"));
    let stepped = edit::append_step(&edit::append_step(text, "sleep 1").unwrap(), "sleep 2").unwrap();
    let stream: Vec<Value> = serde_json::Deserializer::from_str(&stepped).into_iter().map(Result::unwrap).collect();
    assert_eq!(stream[1]["spec"]["steps"], json!(["sleep 1", "sleep 2"]));
}

#[track_caller]
fn check_flip(hard: &str, soft: &str) {
    let flip = |text: &str, origin| edit::flip_spread(text, origin, &"rules[0]".into());
    check(hard, flip, soft);
    check(soft, flip, hard);
}

#[test]
fn a_flip_comments_out_min_domains_and_the_flip_back_restores_it() {
    check_flip(
        "rules:\n- whenUnsatisfiable: DoNotSchedule # hard\n",
        "rules:\n- whenUnsatisfiable: ScheduleAnyway # hard\n",
    );
    check_flip(
        "rules:\n- whenUnsatisfiable: DoNotSchedule\n  minDomains: 3 # zones\nnext: 1\n",
        "rules:\n- whenUnsatisfiable: ScheduleAnyway\n  # minDomains: 3 # zones\nnext: 1\n",
    );
    check_flip(
        "rules:\n- minDomains: 3\n  whenUnsatisfiable: DoNotSchedule\n",
        "rules:\n- # minDomains: 3\n  whenUnsatisfiable: ScheduleAnyway\n",
    );
    check_flip(
        "rules:\n- {maxSkew: 1, minDomains: 3, whenUnsatisfiable: DoNotSchedule}\n",
        "rules:\n- {maxSkew: 1, # minDomains: 3,\n   whenUnsatisfiable: ScheduleAnyway}\n",
    );
    check_flip(
        "rules: [{whenUnsatisfiable: DoNotSchedule, minDomains: 3}]\n",
        "rules: [{whenUnsatisfiable: ScheduleAnyway, # minDomains: 3\n         }]\n",
    );
}

#[test]
fn a_flip_does_not_take_the_next_constraints_comment() {
    let next = "- # minDomains: 3\n  topologyKey: b\n  whenUnsatisfiable: ScheduleAnyway\n";
    check_flip(
        &format!("rules:\n- whenUnsatisfiable: DoNotSchedule\n{next}"),
        &format!("rules:\n- whenUnsatisfiable: ScheduleAnyway\n{next}"),
    );
}

#[test]
fn a_flip_comes_back_in_json_and_through_aliases() {
    let rule = json!({"minDomains": 3, "whenUnsatisfiable": "DoNotSchedule"});
    let json = json!({"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "a"}, "rules": [rule]});
    let head = format!("{HEAD}metadata: {{name: a}}\n");
    for hard in [
        format!("{json:#}"),
        format!("{head}other: &r {rule}\nrules: [*r]\n"),
        format!("{head}other: &r {rule}\nrules:\n- <<: *r\n"),
        format!("{head}rules: &r\n- minDomains: 3\n  whenUnsatisfiable: DoNotSchedule\nother: *r\n"),
    ] {
        let flip = |text: &str| edit::flip_spread(text, origin(text, 0), &"rules[0]".into()).unwrap();
        let value = |text: &str| read_text(text).documents.remove(0).into_value();
        let soft = flip(&hard);
        assert_eq!(value(&soft)["rules"][0]["whenUnsatisfiable"], "ScheduleAnyway", "{soft}");
        assert_eq!(value(&soft)["rules"][0]["minDomains"], Value::Null, "{soft}");
        assert_eq!(value(&soft)["other"], value(&hard)["other"], "{soft}");
        assert_eq!(value(&flip(&soft)), value(&hard), "{soft}");
        assert_eq!(serde_json::from_str::<Value>(&soft).is_ok(), hard.starts_with('{'));
    }
}

#[test]
fn a_flip_that_would_repeat_a_constraint_is_refused() {
    let rules =
        "[{topologyKey: z, whenUnsatisfiable: DoNotSchedule}, {topologyKey: z, whenUnsatisfiable: ScheduleAnyway}]";
    let text = format!("{HEAD}rules: {rules}\n");
    assert_eq!(edit::flip_spread(&text, origin(&text, 0), &"rules[1]".into()), Err(EditError::WouldDuplicate));
}

#[test]
fn steps_are_added_changed_and_removed() {
    let scenario = "---\napiVersion: skewlab/v1\nkind: Scenario\nmetadata:\n  name: scenario\nspec:\n";
    let with = |spec: &str| format!("{scenario}{spec}");
    let two = with("  steps:\n  - sleep 1 # wait\n  # then\n  - {run: sleep 2, note: hi}\n");
    check("", |text, _| edit::append_step(text, "sleep 1"), &with("  steps:\n  - sleep 1\n"));
    check(&with("  steps: []\n"), |text, _| edit::append_step(text, "sleep 1"), &with("  steps:\n  - sleep 1\n"));
    check(&two, |text, _| edit::append_step(text, "a -p '{\"b\": 1}'"), &format!("{two}  - 'a -p ''{{\"b\": 1}}'''\n"));
    check(&two, |text, _| edit::insert_step(text, 1, "x"), &two.replace("  # then", "  - x\n  # then"));
    check(&two, |text, _| edit::insert_step(text, 0, "x"), &two.replace("steps:\n", "steps:\n  - x\n"));
    check(&two, |text, _| edit::replace_step(text, 1, "x"), &two.replace("sleep 2", "x"));
    check(&two, |text, _| edit::remove_step(text, 0), &two.replace("  - sleep 1 # wait\n", ""));
    check(
        &two,
        |text, _| edit::set_file(text, "f.yaml", "a: 1\n"),
        &format!("{two}  files:\n    f.yaml: |\n      a: 1\n"),
    );
    assert_eq!(edit::remove_step(&two, 2), Err(EditError::NotFound));
}

#[test]
fn an_object_goes_with_its_comments_and_one_separator() {
    let [a, b] = ["a", "b"].map(|name| format!("{HEAD}metadata: {{name: {name}}}\n"));
    let text = format!("# title\n{a}---\n# about b\n{b}");
    assert_eq!(edit::remove_document(&text, origin(&text, 0)).unwrap(), format!("# title\n# about b\n{b}"));
    assert_eq!(edit::remove_document(&text, origin(&text, 1)).unwrap(), format!("# title\n{a}"));
    let list = "kind: List\nitems:\n- {apiVersion: v1, kind: Secret}\n- {apiVersion: v1, kind: ConfigMap}\n";
    assert_eq!(
        edit::remove_document(list, origin(list, 1)).unwrap(),
        "kind: List\nitems:\n- {apiVersion: v1, kind: Secret}\n"
    );
}

#[test]
fn joined_files_read_as_they_do_apart() {
    let thing = |name: &str| format!("{HEAD}metadata: {{name: {name}}}\ntext: |\n  x");
    let sources = [
        format!("\u{feff}{}", thing("a").replace('\n', "\r\n")),
        r#"{"apiVersion": "v1", "kind": "Secret", "x": "\ud83d\ude00"}{"apiVersion": "v1", "kind": "ConfigMap"}"#
            .into(),
        format!("Prose.\n```\n{}\n```\nNOTES:\nthanks: all", thing("b")),
        String::new(),
        format!("---\n{}", thing("c")),
    ]
    .map(|text| Source::new("odd\nname", text));
    let values = |manifests: skewlab_manifest::Manifests| -> Vec<Value> {
        assert!(!manifests.has_errors(), "{:?}", manifests.diagnostics);
        manifests.documents.into_iter().map(|document| document.into_value()).collect()
    };
    assert_eq!(values(read(&sources)).len(), 5);
    assert_eq!(values(read_text(&edit::join(&sources))), values(read(&sources)));
}

fn any_value() -> impl Strategy<Value = Value> {
    let text = "[ -~\n\t\u{85}\u{a0}é]{0,8}|yes|1e3|0x1F|~|<<|---|a\n---\nb\n";
    let leaf = prop_oneof![
        text.prop_map(Value::from),
        any::<i32>().prop_map(Value::from),
        any::<bool>().prop_map(Value::from)
    ];
    leaf.prop_recursive(3, 12, 3, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::btree_map(text, inner, 0..3).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_written_reads_back(value in any_value(), place in 0..9_usize) {
        let text = format!("{HEAD}a: 1 # c\nb: &b\n  c: |\n    text\n  # d\n  d: [1, {{e: 2}}]\nf:\n- g: 1\n- h\ni: *b\n");
        let path = FieldPath::from(["a", "b", "b.c", "b.d[0]", "b.d[1].x", "f[0].g", "f[1]", "i.c", "j.k"][place]);
        let edited = edit::set(&text, origin(&text, 0), &path, &value).unwrap();
        prop_assert_eq!(path.get(&read_text(&edited).documents[0].value).cloned(), Some(value.clone()));

        let object = json!({"apiVersion": "example.com/v1", "kind": "Thing", "spec": value});
        let appended = edit::append_documents(&text, std::slice::from_ref(&object));
        prop_assert_eq!(read_text(&appended).documents.remove(1).into_value(), object);
    }
}
