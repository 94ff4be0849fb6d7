//! The methods of the values that Helm and Sprig hand to a template. The receiver is the first argument.

use data_encoding::BASE64;
use time::{Duration, UtcOffset};

use super::bytes::to_bytes;
use super::failure::{Failure, Outcome};
use super::functions::Flow::{Derives, Own};
use super::functions::Parameter::{Any, Int, Str, Time};
use super::functions::{self, Arguments, Function, function as method, int, int64, layout_time};
use super::machine::Machine;
use super::patterns::glob;
use super::value::{Data, ListType, Map, MapType, Value};
use super::version::Version;

pub(super) fn of(value: &Value, name: &str) -> Option<&'static Function> {
    let methods = match &value.data {
        Data::Map(map) if map.of == MapType::Files => FILES,
        Data::Map(map) if map.of == MapType::Values => VALUES,
        Data::List(list) if list.of == ListType::ApiVersions => API_VERSIONS,
        Data::Struct(fields) if fields.type_name == "common.KubeVersion" => KUBE_VERSION,
        Data::Struct(fields) if fields.type_name == "*semver.Version" => VERSION,
        Data::Time(_) => TIME,
        _ => return None,
    };
    methods.iter().find(|method| method.names == name)
}

const FILES: &[Function] = &[
    method("Get", &[Str], Own, |_, a| Ok(content(&a.map(0).get(a.str(1)).unwrap_or_default()).into())),
    method("GetBytes", &[Str], Own, |_, a| Ok(a.map(0).get(a.str(1)).unwrap_or_else(|| a.map(0).zero()))),
    method("Glob", &[Str], Own, |m, a| {
        let (pattern, files) = (glob(a.str(1), true), a.map(0).snapshot());
        m.meter.spend(100 + 10 * files.len())?;
        let matching = files.into_iter().filter(|(name, _)| pattern.as_ref().is_none_or(|glob| glob.is_match(name)));
        Ok(Map::from_iter(matching).typed(MapType::Files).into())
    }),
    method("Lines", &[Str], Own, |m, a| {
        let file = a.map(0).get(a.str(1)).unwrap_or_default();
        m.meter.spend(content(&file).matches('\n').count())?;
        Ok(Value::strings(content(&file).split_terminator('\n')))
    }),
    method("AsConfig", &[], Own, |m, a| by_base_name(m, a, |text| text.into())),
    method("AsSecrets", &[], Own, |m, a| by_base_name(m, a, |text| BASE64.encode(&to_bytes(text)))),
];

fn content(file: &Value) -> &str {
    if let Data::Bytes(text) = &file.data { text } else { "" }
}

fn by_base_name(machine: &Machine, arguments: &Arguments, encode: fn(&str) -> String) -> Outcome<Value> {
    machine.meter.text(machine.meter.weigh(&arguments[0])?)?;
    let files = arguments.map(0).snapshot();
    let named = files.iter().map(|(path, file)| (path.rsplit('/').next().unwrap_or(path), encode(content(file))));
    functions::to_yaml(machine, &Map::from_iter(named).into())
}

const VALUES: &[Function] = &[
    method("AsMap", &[], Own, |_, a| Ok(a.map(0).typed(MapType::Any).into())),
    method("YAML", &[], Own, |m, a| {
        let yaml = functions::to_yaml(m, &a[0])?;
        Ok(Value { marks: yaml.marks.clone(), ..format!("{}\n", yaml.as_str().unwrap_or_default()).into() })
    }),
    method("Table", &[Str], Own, |_, a| match a.map(0).table_at(a.str(1)) {
        Some(table) => Ok(table.typed(MapType::Values).into()),
        None => Err(Failure::new(format!("{:?} is not a table", a.str(1)))),
    }),
    method("PathValue", &[Str], Own, |_, a| {
        a.map(0).leaf_at(a.str(1)).ok_or_else(|| Failure::new(format!("{:?} is not a value", a.str(1))))
    }),
];

const API_VERSIONS: &[Function] = &[method("Has", &[Str], Own, |_, a| {
    Ok(a[0].as_list().is_some_and(|all| all.iter().any(|known| known.as_str() == Some(a.str(1)))).into())
})];

const KUBE_VERSION: &[Function] = &[
    method("GitVersion", &[], Own, |_, a| Ok(field(&a[0], "Version"))),
    method("String", &[], Own, |_, a| Ok(field(&a[0], "normalizedVersion"))),
];

fn field(value: &Value, name: &str) -> Value {
    if let Data::Struct(fields) = &value.data {
        fields.field(name).cloned().unwrap_or_default()
    } else {
        Value::default()
    }
}

const VERSION: &[Function] = &[
    method("Compare", &[Any], Derives, |_, a| Ok(int(compare(a)? as i64))),
    method("Equal", &[Any], Derives, |_, a| Ok(compare(a)?.is_eq().into())),
    method("LessThan", &[Any], Derives, |_, a| Ok(compare(a)?.is_lt().into())),
    method("LessThanEqual", &[Any], Derives, |_, a| Ok(compare(a)?.is_le().into())),
    method("GreaterThan", &[Any], Derives, |_, a| Ok(compare(a)?.is_gt().into())),
    method("GreaterThanEqual", &[Any], Derives, |_, a| Ok(compare(a)?.is_ge().into())),
    method("IncMajor", &[], Derives, |_, a| next(a, |v| (v.major.wrapping_add(1), 0, 0))),
    method("IncMinor", &[], Derives, |_, a| next(a, |v| (v.major, v.minor.wrapping_add(1), 0))),
    method("IncPatch", &[], Derives, |_, a| {
        next(a, |v| (v.major, v.minor, v.patch.wrapping_add(v.pre.is_empty().into())))
    }),
];

fn version(value: &Value) -> Outcome<Version> {
    let wrong = || Failure::new(format!("wrong type for value; expected *semver.Version; got {}", value.type_name()));
    field(value, "String").as_str().and_then(Version::parse).ok_or_else(wrong)
}

fn compare(arguments: &Arguments) -> Outcome<std::cmp::Ordering> {
    Ok(version(&arguments[0])?.compare(&version(&arguments[1])?))
}

fn next(arguments: &Arguments, raise: fn(&semver::Version) -> (u64, u64, u64)) -> Outcome<Value> {
    let (major, minor, patch) = raise(&version(&arguments[0])?.0);
    functions::semver(&format!("{major}.{minor}.{patch}"))
}

const TIME: &[Function] = &[
    method("Format", &[Str], Derives, |_, a| Ok(layout_time(a.time(0), a.str(1)).into())),
    method("String", &[], Derives, |_, a| Ok(super::format::plain(&a[0]).into())),
    method("UTC", &[], Derives, |_, a| Ok(a.time(0).checked_to_offset(UtcOffset::UTC).unwrap_or(a.time(0)).into())),
    method("Local", &[], Derives, |_, a| Ok(a.time(0).checked_to_offset(UtcOffset::UTC).unwrap_or(a.time(0)).into())),
    method("Unix", &[], Derives, |_, a| Ok(int64(a.time(0).unix_timestamp()))),
    method("UnixMilli", &[], Derives, |_, a| Ok(int64((a.time(0).unix_timestamp_nanos() / 1_000_000) as i64))),
    method("UnixNano", &[], Derives, |_, a| Ok(int64(a.time(0).unix_timestamp_nanos() as i64))),
    method("Year", &[], Derives, |_, a| Ok(int(a.time(0).year().into()))),
    method("YearDay", &[], Derives, |_, a| Ok(int(a.time(0).ordinal().into()))),
    method("Day", &[], Derives, |_, a| Ok(int(a.time(0).day().into()))),
    method("Hour", &[], Derives, |_, a| Ok(int(a.time(0).hour().into()))),
    method("Minute", &[], Derives, |_, a| Ok(int(a.time(0).minute().into()))),
    method("Second", &[], Derives, |_, a| Ok(int(a.time(0).second().into()))),
    method("IsZero", &[], Derives, |_, a| Ok((a.time(0) == functions::ZERO_TIME).into())),
    method("After", &[Time], Derives, |_, a| Ok((a.time(0) > a.time(1)).into())),
    method("Before", &[Time], Derives, |_, a| Ok((a.time(0) < a.time(1)).into())),
    method("Equal", &[Time], Derives, |_, a| Ok((a.time(0) == a.time(1)).into())),
    method("Add", &[Int], Derives, |_, a| Ok(a.time(0).saturating_add(Duration::nanoseconds(a.int(1))).into())),
];
