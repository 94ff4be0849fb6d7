//! Sprig's functions for maps. Where Go gives keys in a random order, these give them sorted.

use super::Flow::Own;
use super::Parameter::{Any, Dict, More, Str};
use super::{Arguments, Function, error, function};
use crate::template::{Data, Machine, Map, MapType, Meter, Outcome, Value, format};

pub(super) const FUNCTIONS: &[Function] = &[
    function("dict", &[Any, More], Own, dict),
    function("get", &[Dict, Str], Own, |_, a| Ok(a.map(0).get(a.str(1)).unwrap_or_else(|| "".into()))),
    function("set", &[Dict, Str, Any], Own, |m, a| {
        if a.map(0).is_nil {
            return error("assignment to entry in nil map");
        }
        m.meter.text(a.str(1).len())?;
        m.put(&a.map(0), a.str(1).into(), a[2].clone());
        Ok(a[0].clone())
    }),
    function("unset", &[Dict, Str], Own, |_, a| {
        a.map(0).remove(a.str(1));
        Ok(a[0].clone())
    }),
    function("hasKey", &[Dict, Str], Own, |_, a| Ok(a.map(0).entries().contains_key(a.str(1)).into())),
    function("pluck", &[Str, Dict, More], Own, |_, a| {
        Ok(Vec::from_iter((1..a.len()).filter_map(|at| a.map(at).get(a.str(0)))).into())
    }),
    function("keys", &[Dict, More], Own, |m, a| {
        let maps: Vec<_> = (0..a.len()).map(|at| entries(m, &a.map(at))).collect::<Outcome<_>>()?;
        Ok(Value::strings(maps.into_iter().flatten().map(|(key, _)| key)))
    }),
    function("values", &[Dict], Own, |m, a| {
        Ok(Vec::from_iter(entries(m, &a.map(0))?.into_iter().map(|(_, value)| value)).into())
    }),
    function("pick", &[Dict, Str, More], Own, |m, a| select(m, a, true)),
    function("omit", &[Dict, Str, More], Own, |m, a| select(m, a, false)),
    function("dig", &[Any, More], Own, |_, a| dig(a)),
    function("merge mustMerge", &[Dict, Dict, More], Own, |m, a| merge_all(m, a, false)),
    function("mergeOverwrite mustMergeOverwrite", &[Dict, Dict, More], Own, |m, a| merge_all(m, a, true)),
];

fn entries(machine: &Machine, map: &Map) -> Outcome<Vec<(std::rc::Rc<str>, Value)>> {
    machine.meter.spend(2 * map.entries().len())?;
    Ok(map.snapshot())
}

fn dict(machine: &mut Machine, arguments: &Arguments) -> Outcome<Value> {
    let map = Map::default();
    // The smallest map has room for eleven entries.
    machine.meter.spend(8)?;
    for pair in arguments.chunks(2) {
        machine.meter.text(machine.meter.weigh(&pair[0])?)?;
        let key = if let Data::Str(key) = &pair[0].data { key.clone() } else { format::string(&pair[0]).into() };
        map.insert(key, pair.get(1).cloned().unwrap_or_else(|| "".into()));
    }
    Ok(map.into())
}

fn select(machine: &Machine, arguments: &Arguments, keeps_named: bool) -> Outcome<Value> {
    let is_named = |key: &str| arguments[1..].iter().any(|name| name.as_str() == Some(key));
    let entries = entries(machine, &arguments.map(0))?.into_iter();
    Ok(Map::from_iter(entries.filter(|(key, _)| is_named(key) == keeps_named)).into())
}

fn dig(arguments: &Arguments) -> Outcome<Value> {
    let ([keys @ .., default, root], 3..) = (&arguments[..], arguments.len()) else {
        return error("dig needs at least three arguments");
    };
    let mismatch = |value: &Value, wanted: &str| {
        let found = if value.is_nil() { "nil" } else { value.type_name() };
        error(format!("interface conversion: interface {{}} is {found}, not {wanted}"))
    };
    let mut value = root.clone();
    for key in keys {
        let Some(map) = value.as_map().filter(|map| map.of == MapType::Any) else {
            return mismatch(&value, "map[string]interface {}");
        };
        let Some(key) = key.as_str() else { return mismatch(key, "string") };
        let Some(inner) = map.get(key) else { return Ok(default.clone()) };
        value = inner;
    }
    Ok(value)
}

fn merge_all(machine: &mut Machine, arguments: &Arguments, overwrites: bool) -> Outcome<Value> {
    let mut target = arguments.map(0);
    for source in (1..arguments.len()).map(|at| arguments.map(at)) {
        target.is_nil &= source.is_nil;
        merge(machine, &target, &source, overwrites, 0)?;
    }
    Ok(target.into())
}

/// Follows the `mergo` library: unless it overwrites, it fills in what is missing or empty, and `false` is empty.
fn merge(machine: &mut Machine, target: &Map, source: &Map, overwrites: bool, depth: usize) -> Outcome<()> {
    Meter::check_nesting(depth)?;
    for (key, value) in entries(machine, source)? {
        let present = target.get(&key).unwrap_or_default();
        if let (Some(inner), Some(from)) = (present.as_map(), value.as_map()) {
            merge(machine, inner, from, overwrites, depth + 1)?;
            if present.is_true() {
                continue;
            }
        }
        if overwrites || !(value.is_nil() || present.is_true()) {
            machine.put(target, key, value);
        }
    }
    Ok(())
}
