//! Reading a dump from its tape gives what parsing all of it does.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;
use skewlab_api::{Object, defaults, json::Json};

use super::*;

fn pod(name: &str) -> Value {
    let env = json!([
        {"name": "MODE", "value": "a value that makes the list long enough to be recognized"},
        {"name": "EMPTY", "value": ""},
        {"name": "IP", "valueFrom": {"fieldRef": {"fieldPath": "status.podIP"}}},
    ]);
    let container = |name| json!({"name": name, "image": "app:1", "env": env, "resources": {"limits": {"cpu": 0.5}}});
    let managed = json!({"manager": "kubelet", "time": "2026-01-02T00:00:00Z", "fieldsV1": {"f:status": {".": {}}}});
    json!({
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": name, "namespace": "shop", "uid": name, "labels": {"app": "web"}, "managedFields": [managed]},
        "spec": {"containers": [container("app"), container("proxy")], "initContainers": [container("setup")]},
        "status": {"phase": "Running"},
    })
}

fn pointers(value: &Value, here: &str, found: &mut Vec<String>) {
    let items = value.items().iter().enumerate().map(|(index, item)| (index.to_string(), item));
    for (step, child) in items.chain(value.entries().map(|(key, child)| (key.clone(), child))) {
        found.push(format!("{here}/{step}"));
        pointers(child, &format!("{here}/{step}"), found);
    }
}

/// Sets some part, adds a field to it, or takes its first one away.
fn change(list: &mut Value, (at, how, new): (Index, u8, Value)) {
    let mut all = Vec::new();
    pointers(list, "", &mut all);
    match (list.pointer_mut(at.get(&all).as_str()).unwrap(), how) {
        (Value::Object(fields), 0) => _ = fields.insert("resourceClaims".into(), new),
        (Value::Object(fields), 1) if !fields.is_empty() => _ = fields.remove(&fields.keys().next().unwrap().clone()),
        (part, _) => *part = new,
    }
}

fn read_with(text: &str, read: fn(&mut Reader, &File)) -> (Vec<Document>, Vec<Diagnostic>) {
    let files = [File::new(0, Source::new("dump", text))];
    let mut reader = Reader { files: &files, ..Reader::default() };
    read(&mut reader, &files[0]);
    remarks::on_the_whole(&mut reader);
    (reader.documents, reader.diagnostics)
}

fn typed(mut object: Value) -> Option<Value> {
    defaults::apply(&mut object);
    Object::from_json(&object).ok().map(|object| object.to_json())
}

/// Returns how many environments were set apart.
fn check(list: &Value) -> usize {
    let mut environments = 0;
    for text in [format!("{list:#}"), crate::render::block(list, 0) + "\n"] {
        let quick = read_with(&text, |reader, file| {
            scanned::read(reader, &file.source, &file.tape(0).unwrap(), Origin::default());
        });
        let general = read_with(&text, |reader, file| {
            reader.parse(file, Origin::default(), &mut AliasBudget::of(&file.source.text));
        });
        assert_eq!(quick, general);
        for (quick, general) in quick.0.iter().zip(&general.0) {
            let names = |it: &Document| (it.title(), it.api_version().to_owned(), it.namespace().to_owned());
            assert_eq!((names(quick), quick.is_dumped()), (names(general), general.is_dumped()));
            let parts = quick.parts(&["metadata.labels.app", "status"]);
            for pointer in ["/kind", "/metadata/labels/app", "/status"] {
                assert_eq!(parts.pointer(pointer), general.value.pointer(pointer));
            }
            let mut object = typed(quick.lean());
            for each in quick.environments() {
                let list = if each.is_of_init_container { "initContainers" } else { "containers" };
                object.as_mut().unwrap()["spec"][list][each.container]["env"] = each.json.parse().unwrap();
                environments += 1;
            }
            assert_eq!(object, typed(general.value.clone()));
        }
    }
    environments
}

fn list(kind: &str) -> Value {
    let mut items = [pod("a"), pod("b"), pod("c")];
    items[2].fields_mut().retain(|field, _| kind == "List" || !matches!(field.as_str(), "apiVersion" | "kind"));
    json!({"apiVersion": "v1", "items": items, "kind": kind})
}

#[test]
fn each_environment_of_a_dumped_pod_is_set_apart() {
    assert_eq!([check(&list("List")), check(&list("PodList"))], [18, 18]);
}

proptest! {
    #[test]
    fn a_changed_dump_reads_the_same_both_ways(
        kind in select(&["List", "PodList"][..]),
        changes in prop::collection::vec((any::<Index>(), 0..4_u8, select(vec![
            json!(null), json!(""), json!("a"), json!("List"), json!("Node"), json!("ConfigMap"), json!("example.com/v1"),
            json!(7), json!(true), json!([]), json!({}), json!([null]), json!([{"name": "a"}]), json!({"name": "a"}),
        ])), 1..4),
    ) {
        let mut list = list(kind);
        changes.into_iter().for_each(|each| change(&mut list, each));
        check(&list);
    }
}
