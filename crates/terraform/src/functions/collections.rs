//! Functions of lists, sets and maps.

use skewlab_api::sorting::Sort;

use super::{Arguments, Called, within_limit};
use crate::Value;

pub(super) fn call(name: &str, args: Arguments) -> Called<Option<Value>> {
    let is_true = |value: &Value| value.truth() == Some(true);
    Ok(Some(match name {
        "length" => match args.get(0)? {
            Value::String(text) => text.chars().count(),
            Value::Map(map) => map.len(),
            _ => args.items(0)?.len(),
        }
        .into(),
        "slice" => slice(args.list(0)?, args.size(1)?, args.size(2)?)?,
        "element" => {
            let items = args.list(0)?;
            let index = args.whole(1)?.checked_rem_euclid(items.len() as i64);
            items[index.ok_or("cannot use element function with an empty list")? as usize].clone()
        }
        "index" => {
            let wanted = args.get(1)?;
            args.list(0)?.iter().position(|item| item == wanted).ok_or("item not found")?.into()
        }
        "one" => match args.items(0)? {
            [] => Value::Null,
            [only] => only.clone(),
            _ => return Err("must be a list, set, or tuple value with either zero or one elements".into()),
        },
        "contains" => args.items(0)?.contains(args.get(1)?).into(),
        "alltrue" => args.items(0)?.iter().all(is_true).into(),
        "anytrue" => args.items(0)?.iter().any(is_true).into(),
        "concat" => Value::List(args.all(0, Arguments::list)?.concat()),
        "flatten" => Value::list(args.items(0)?.iter().flat_map(leaves).cloned()),
        "reverse" => Value::list(args.items(0)?.iter().rev().cloned()),
        "compact" => Value::list(args.items(0)?.iter().filter(|item| !is_void(item)).filter_map(Value::text)),
        "sort" => {
            let mut texts = args.texts(0)?;
            texts.order();
            Value::list(texts)
        }
        "distinct" => {
            let items = args.items(0)?;
            within_limit(items.len().saturating_mul(items.len()) / 64)?;
            Value::list(
                items
                    .iter()
                    .enumerate()
                    .filter(|(at, item)| !items[..*at].contains(item))
                    .map(|(_, item)| item.clone()),
            )
        }
        "chunklist" => {
            let size = Some(args.size(1)?).filter(|size| *size > 0).unwrap_or(usize::MAX);
            Value::list(args.items(0)?.chunks(size).map(|chunk| Value::List(chunk.to_vec())))
        }
        "coalesce" => {
            args.0.iter().find(|each| !is_void(each)).ok_or("no non-null, non-empty-string arguments")?.clone()
        }
        "coalescelist" => args.0.iter().find(|each| !each.items().is_empty()).ok_or("no non-null arguments")?.clone(),
        "matchkeys" => {
            let wanted = args.items(2)?;
            let pairs = args.items(0)?.iter().zip(args.items(1)?);
            Value::list(pairs.filter(|(_, key)| wanted.contains(key)).map(|(value, _)| value.clone()))
        }
        "keys" => Value::list(args.map(0)?.keys().cloned()),
        "values" => Value::list(args.map(0)?.values().cloned()),
        "lookup" => {
            let key = args.text(1)?;
            match (args.map(0)?.get(&key), args.get(0)?) {
                (None, Value::Partial(_, unknown)) => Value::Unknown(unknown.attribute(&key)),
                (found, _) => found.or(args.0.get(2)).ok_or(format!("lookup failed to find key {key:?}"))?.clone(),
            }
        }
        "merge" => {
            let maps = (0..args.0.len()).filter(|index| !args.0[*index].is_null()).map(|index| args.map(index));
            Value::Map(maps.collect::<Called<Vec<_>>>()?.into_iter().flat_map(Clone::clone).collect())
        }
        "zipmap" => match (args.texts(0)?, args.list(1)?) {
            (keys, values) if keys.len() == values.len() => Value::map(keys.into_iter().zip(values.iter().cloned())),
            (keys, values) => {
                return Err(format!(
                    "number of keys ({}) does not match number of values ({})",
                    keys.len(),
                    values.len()
                ));
            }
        },
        "tolist" | "toset" | "tomap" if args.get(0)?.is_null() => Value::Null,
        "tolist" => Value::List(args.items(0)?.to_vec()),
        "toset" => Value::set(args.items(0)?.to_vec()),
        "tomap" => Value::Map(args.map(0)?.clone()),
        "setunion" => Value::set(args.all(0, Arguments::items)?.concat()),
        "setintersection" | "setsubtract" => {
            let others = args.all(1, Arguments::items)?;
            let stays = |item: &&Value| others.iter().all(|other| other.contains(item)) == (name == "setintersection");
            Value::set(args.items(0)?.iter().filter(stays).cloned())
        }
        "setproduct" => product(args)?,
        _ => return Ok(None),
    }))
}

pub(super) fn is_void(value: &Value) -> bool {
    value.is_null() || *value == Value::from("")
}

pub(super) fn leaves(value: &Value) -> Vec<&Value> {
    value.as_items().map_or(vec![value], |items| items.iter().flat_map(leaves).collect())
}

fn slice(items: &[Value], start: usize, end: usize) -> Called {
    if end > items.len() {
        return Err("end index must not be greater than the length of the list".into());
    }
    Ok(Value::List(items.get(start..end).ok_or("start index must not be greater than end index")?.to_vec()))
}

fn product(args: Arguments) -> Called {
    let mut rows = vec![Vec::new()];
    for (index, factor) in args.all(0, Arguments::items)?.into_iter().enumerate() {
        within_limit(rows.len().saturating_mul(args.0[..=index].iter().map(Value::weight).sum()))?;
        within_limit(rows.len().saturating_mul(factor.len()).saturating_mul(index + 1))?;
        rows = rows
            .iter()
            .flat_map(|row| factor.iter().map(move |item| [&row[..], std::slice::from_ref(item)].concat()))
            .collect();
    }
    let rows = rows.into_iter().map(Value::List);
    Ok(if args.0.iter().any(|each| matches!(each, Value::Set(_))) { Value::set(rows) } else { Value::list(rows) })
}
