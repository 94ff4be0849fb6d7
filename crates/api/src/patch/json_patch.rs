//! JSON Patch (RFC 6902).

use serde_json::Value;

use crate::json::Json;

/// The API server's own limits.
const MOST_OPERATIONS: usize = 10_000;
const MOST_COPIED_BYTES: usize = 3 << 20;

/// The result may nest at most `deepest` levels. On failure, says which operation could not be done.
pub fn json_patch(mut object: Value, operations: &[Value], deepest: usize) -> Result<Value, String> {
    if operations.len() > MOST_OPERATIONS {
        return Err(format!("the patch passes the limit of {MOST_OPERATIONS} operations"));
    }
    let mut copied = 0;
    for operation in operations {
        let path = operation["path"].text();
        let placed = operation["from"].as_str().and_then(|from| object.pointer(from)).unwrap_or(&operation["value"]);
        copied += if operation["op"] == "copy" { placed.to_string().len() } else { 0 };
        if copied > MOST_COPIED_BYTES {
            return Err(format!("the patch's copies pass the limit of {} MiB", MOST_COPIED_BYTES >> 20));
        }
        if path.matches('/').count() + height(placed) > deepest {
            return Err(format!("the patch nests lists and maps deeper than the limit of {deepest}"));
        }
        let failed = || format!("cannot {} {path:?}", operation["op"].text_or("do nothing at"));
        perform(&mut object, operation).ok_or_else(failed)?;
    }
    Ok(object)
}

fn height(value: &Value) -> usize {
    value.children().map(|child| 1 + height(child)).max().unwrap_or(0)
}

fn perform(object: &mut Value, operation: &Value) -> Option<()> {
    let (path, from, value) = (operation["path"].as_str()?, operation["from"].as_str(), operation["value"].clone());
    match operation["op"].as_str()? {
        "add" => add(object, path, value),
        "remove" => remove(object, path).map(drop),
        // The API server lets `replace` set a field that is absent.
        "replace" => match object.pointer_mut(path) {
            Some(old) => {
                *old = value;
                Some(())
            }
            None => parent(object, path)?.0.is_object().then(|| add(object, path, value))?,
        },
        "move" => remove(object, from?).and_then(|moved| add(object, path, moved)),
        "copy" => add(object, path, object.pointer(from?)?.clone()),
        "test" => (*object.pointer(path).unwrap_or(&Value::Null) == value).then_some(()),
        _ => None,
    }
}

fn parent<'a>(object: &'a mut Value, path: &str) -> Option<(&'a mut Value, String)> {
    let (above, last) = path.rsplit_once('/')?;
    Some((object.pointer_mut(above)?, last.replace("~1", "/").replace("~0", "~")))
}

/// A negative index counts from the end.
fn position(index: &str, places: usize) -> Option<usize> {
    let index: isize = index.parse().ok()?;
    (if index < 0 { places.checked_add_signed(index) } else { Some(index as usize) }).filter(|at| *at < places)
}

fn add(object: &mut Value, path: &str, value: Value) -> Option<()> {
    match parent(object, path)? {
        (Value::Object(fields), key) => drop(fields.insert(key, value)),
        (Value::Array(items), index) if index == "-" => items.push(value),
        (Value::Array(items), index) => items.insert(position(&index, items.len() + 1)?, value),
        _ => return None,
    }
    Some(())
}

fn remove(object: &mut Value, path: &str) -> Option<Value> {
    match parent(object, path)? {
        (Value::Object(fields), key) => fields.remove(&key),
        (Value::Array(items), index) => Some(items.remove(position(&index, items.len())?)),
        _ => None,
    }
}
