//! The functions that reach other templates and the cluster, that stop a chart, and that read versions.

use serde_json::{Value as Json, json};

use super::Flow::{Derives, Own};
use super::Parameter::{Any, Str};
use super::{Arguments, Function, error, function, int64};
use crate::template::{Data, Failure, Machine, Map, Outcome, Value, Version, satisfies};

pub(super) const FUNCTIONS: &[Function] = &[
    function("include", &[Str, Any], Own, |m, a| m.include(a.str(0), &a[1])),
    function("tpl", &[Str, Any], Own, |m, a| m.tpl(&a[0], &a[1])),
    function("fail", &[Str], Own, |_, a| Err(Failure::raised(a.str(0)))),
    function("required", &[Str, Any], Own, |_, a| {
        if a[1].is_nil() || a[1].as_str() == Some("") { Err(Failure::raised(a.str(0))) } else { Ok(a[1].clone()) }
    }),
    function("lookup", &[Str, Str, Str, Str], Own, lookup),
    // Helm resolves nothing without `--enable-dns`.
    function("getHostByName", &[Str], Own, |_, _| Ok("".into())),
    function("semver", &[Str], Derives, |_, a| semver(a.str(0))),
    function("semverCompare", &[Str, Str], Derives, |_, a| match satisfies(a.str(0), &version(a.str(1))?) {
        Some(is_in_range) => Ok(is_in_range.into()),
        None => error(format!("improper constraint: {:?}", a.str(0))),
    }),
];

fn version(text: &str) -> Outcome<Version> {
    Version::parse(text).ok_or_else(|| Failure::new("invalid semantic version"))
}

/// Its methods without arguments are fields here.
pub(in crate::template) fn semver(text: &str) -> Outcome<Value> {
    let Version(version) = version(text)?;
    let fields = vec![
        ("Major", int64(version.major as i64)),
        ("Minor", int64(version.minor as i64)),
        ("Patch", int64(version.patch as i64)),
        ("Prerelease", version.pre.as_str().into()),
        ("Metadata", version.build.as_str().into()),
        ("Original", text.into()),
        ("String", version.to_string().into()),
    ];
    Ok(Value::structure("*semver.Version", fields))
}

fn lookup(machine: &mut Machine, arguments: &Arguments) -> Outcome<Value> {
    let [api_version, kind, namespace, name] = [0, 1, 2, 3].map(|at| arguments.str(at));
    let group = |version: &str| version.rsplit_once('/').map(|(group, _)| group.to_owned());
    machine.meter.spend(machine.live.len())?;
    let mut found = machine.live.iter().filter(|object| {
        let home = object["metadata"]["namespace"].as_str();
        object["kind"] == kind
            && object["apiVersion"].as_str().map(group) == Some(group(api_version))
            && home.is_none_or(|home| home == namespace || (namespace.is_empty() && name.is_empty()))
    });
    let value = if machine.live.is_empty() {
        Map::default().into()
    } else if name.is_empty() {
        let items = Vec::from_iter(found);
        from_cluster(&json!({"apiVersion": api_version, "kind": format!("{kind}List"), "metadata": {}, "items": items}))
    } else {
        found.find(|object| object["metadata"]["name"] == name).map_or_else(|| Map::default().into(), from_cluster)
    };
    machine.meter.text(machine.meter.weigh(&value)?)?;
    Ok(value)
}

/// Unlike in the values, a whole number is an integer here.
fn from_cluster(json: &Json) -> Value {
    match json {
        Json::Array(items) => Vec::from_iter(items.iter().map(from_cluster)).into(),
        Json::Object(entries) => Map::from_iter(entries.iter().map(|(key, json)| (&**key, from_cluster(json)))).into(),
        _ => json.as_i64().map_or_else(|| Value::unmarked(json), |number| Data::Int64(number).into()),
    }
}
