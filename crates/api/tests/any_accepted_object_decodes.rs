//! The simulation decodes what validation has passed, so the two must agree on every field, and neither may panic.

use serde_json::{Value, json};
use skewlab_api::{Object, defaults, schema, validate};

const TYPES: &str = include_str!("../src/schema/types.txt");

/// The names and types of a struct's fields.
fn fields(type_name: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = TYPES.lines().skip_while(move |line| *line != type_name).skip(1);
    lines.map_while(|line| line.strip_prefix(' ')).map(|line| {
        let mut words = line.split(' ');
        (words.next().unwrap(), words.next().unwrap())
    })
}

/// Copies of `value` with one odd thing put somewhere in it, at any field that the schema has.
fn variants(value: &Value, type_name: &str) -> Vec<Value> {
    let mut all = vec![Value::Null];
    let with = |key: &str, child: Value| {
        let mut copy = if value.is_object() { value.clone() } else { json!({}) };
        copy[key] = child;
        copy
    };
    if let Some(item) = type_name.strip_prefix("[]") {
        all.extend(variants(&value[0], item).into_iter().map(|item| json!([item])));
    } else if let Some(entry) = type_name.strip_prefix("{}") {
        all.extend(variants(&Value::Null, entry).into_iter().map(|entry| with("cpu", entry)));
    } else if type_name.starts_with(char::is_uppercase) {
        for (name, ty) in fields(type_name).filter(|(name, _)| !matches!(*name, "kind" | "apiVersion")) {
            all.extend(variants(&value[name], ty).into_iter().map(|child| with(name, child)));
        }
    } else {
        all.extend(match type_name {
            "int32" | "int64" => [json!(-1), json!(i64::MAX)],
            "quantity" => [json!("9e99"), json!(-0.5)],
            "boolean" => [json!(true), json!(false)],
            _ => [json!(""), json!("other")],
        });
    }
    all
}

#[test]
fn any_accepted_object_decodes() {
    let packed = include_bytes!("../../../tests/recorded/validation.jsonl.gz");
    let recording = std::io::read_to_string(flate2::read::GzDecoder::new(&packed[..])).unwrap();
    let unchanged = recording.lines().filter(|line| line.starts_with(r#"{"change":{},"new""#));
    let mut faults = Vec::new();
    for mut base in unchanged.map(|line| line.parse::<Value>().unwrap()["new"].take()) {
        base["metadata"]["uid"] = json!("dumped");
        let kind = base["kind"].as_str().unwrap();
        // A template is the same code as a Pod's spec, and most of the schema.
        let skipped = schema::pod_spec_path(kind).filter(|_| kind != "Pod").map(skewlab_api::FieldPath::from);
        for mut object in variants(&base, kind).into_iter().skip(1).filter(Value::is_object) {
            let is_skipped = skipped.as_ref().is_some_and(|path| path.get(&object) != path.get(&base));
            if !is_skipped && validate::create(&object).is_empty() {
                defaults::apply(&mut object);
                faults.extend(Object::from_json(&object).err().map(|error| format!("{kind}: {error}: {object}")));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
