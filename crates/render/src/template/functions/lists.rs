//! Sprig's functions for lists.

use super::Flow::Own;
use super::Parameter::{Any, Int, More};
use super::{Arguments, Function, error, function, numbers};
use crate::template::{ListType, Machine, Outcome, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    function("list tuple", &[Any, More], Own, |_, a| Ok(a.to_vec().into())),
    function("append push mustAppend mustPush", &[Any, Any], Own, |m, a| {
        Ok([copied(m, &a[0], "push on")?, &a[1..]].concat().into())
    }),
    function("prepend mustPrepend", &[Any, Any], Own, |m, a| {
        Ok([&a[1..], copied(m, &a[0], "prepend on")?].concat().into())
    }),
    function("concat", &[Any, More], Own, |m, a| {
        let lists: Vec<_> = a.iter().map(|list| copied(m, list, "concat")).collect::<Outcome<_>>()?;
        Ok(Value::list_or_nil(ListType::Any, lists.concat()))
    }),
    function("first mustFirst", &[Any], Own, |_, a| {
        Ok(items(&a[0], "find first on")?.first().cloned().unwrap_or_default())
    }),
    function("last mustLast", &[Any], Own, |_, a| {
        Ok(items(&a[0], "find last on")?.last().cloned().unwrap_or_default())
    }),
    function("rest mustRest", &[Any], Own, |m, a| Ok(shortened(copied(m, &a[0], "find rest on")?.split_first()))),
    function("initial mustInitial", &[Any], Own, |m, a| {
        Ok(shortened(copied(m, &a[0], "find initial on")?.split_last()))
    }),
    function("reverse mustReverse", &[Any], Own, |m, a| {
        Ok(Vec::from_iter(copied(m, &a[0], "find reverse on")?.iter().rev().cloned()).into())
    }),
    function("compact mustCompact", &[Any], Own, |m, a| {
        Ok(Vec::from_iter(copied(m, &a[0], "compact on")?.iter().filter(|item| item.is_true()).cloned()).into())
    }),
    function("uniq mustUniq", &[Any], Own, |m, a| {
        let mut kept = Vec::new();
        for item in items(&a[0], "find uniq on")? {
            if !has(m, &kept, item)? {
                kept.push(item.clone());
            }
        }
        Ok(kept.into())
    }),
    function("without mustWithout", &[Any, Any, More], Own, |m, a| {
        let mut kept = Vec::new();
        for item in items(&a[0], "find without on")? {
            if !has(m, &a[1..], item)? {
                kept.push(item.clone());
            }
        }
        Ok(kept.into())
    }),
    function("has mustHas", &[Any, Any], Own, |m, a| {
        Ok((!a[1].is_nil() && has(m, items(&a[1], "find has on")?, &a[0])?).into())
    }),
    function("slice mustSlice", &[Any, Any, More], Own, slice),
    function("chunk mustChunk", &[Int, Any], Own, |m, a| match copied(m, &a[1], "chunk")? {
        _ if a.size(0) == 0 => error("runtime error: makeslice: len out of range"),
        items => Ok(Value::list(ListType::Lists, items.chunks(a.size(0)).map(|chunk| chunk.to_vec().into()).collect())),
    }),
];

fn items<'v>(list: &'v Value, verb: &str) -> Outcome<&'v [Value]> {
    match list.as_list() {
        Some(items) => Ok(items),
        None if list.is_nil() => error("runtime error: invalid memory address or nil pointer dereference"),
        None if verb == "concat" => error(format!("Cannot concat type {} as list", list.kind())),
        None => error(format!("Cannot {verb} type {}", list.kind())),
    }
}

/// The items of a list, with a copy of them paid for.
fn copied<'v>(machine: &Machine, list: &'v Value, verb: &str) -> Outcome<&'v [Value]> {
    let items = items(list, verb)?;
    machine.meter.spend(items.len())?;
    Ok(items)
}

fn shortened(parts: Option<(&Value, &[Value])>) -> Value {
    parts.map_or_else(|| Value::list_or_nil(ListType::Any, Vec::new()), |(_, rest)| rest.to_vec().into())
}

fn has(machine: &Machine, items: &[Value], wanted: &Value) -> Outcome<bool> {
    let length = machine.meter.weigh(wanted)?;
    machine.meter.spend(items.len().saturating_mul(1 + length / 64) / 4)?;
    Ok(items.iter().any(|item| wanted.deep_equals(item)))
}

fn slice(machine: &mut Machine, arguments: &Arguments) -> Outcome<Value> {
    let Some(list) = arguments[0].as_list() else {
        return error(format!("list should be type of slice or array but {}", arguments[0].kind()));
    };
    if list.is_empty() {
        return Ok(Value::default());
    }
    machine.meter.spend(list.len())?;
    let bound = |at: usize, otherwise: usize| {
        arguments.get(at).map_or(otherwise, |bound| usize::try_from(numbers::to_int(bound)).unwrap_or(usize::MAX))
    };
    match list.get(bound(1, 0)..bound(2, list.len())) {
        Some(items) => Ok(Value::list(list.of, items.to_vec())),
        None => error("reflect.Value.Slice: slice index out of bounds"),
    }
}
