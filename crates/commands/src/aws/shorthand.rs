//! The AWS CLI's structured arguments: JSON, or the shorthand `minSize=1,labels={a=b},list=[x,y]`.

use serde_json::{Map, Value};

use crate::{ParseError, flags::invalid};

/// Deeper than any argument that is supported.
const MAX_DEPTH: usize = 8;

/// Shorthand gives every scalar as a string.
pub(super) fn parse(flag: &str, text: &str) -> Result<Value, ParseError> {
    let value = if text.trim_start().starts_with(['{', '[']) {
        serde_json::from_str(text).ok()
    } else {
        let mut reader = Reader(text);
        reader.pairs(0).filter(|_| reader.0.trim().is_empty())
    };
    value.ok_or_else(|| invalid(flag, text, "KEY=VALUE,KEY=VALUE or JSON, in quotes if it has braces"))
}

/// One value, a list of them, or none.
pub(super) fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        _ => std::slice::from_ref(value),
    }
}

struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn eat(&mut self, mark: char) -> bool {
        self.0.trim_start().strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    fn word(&mut self, ends: &[char]) -> Option<String> {
        if let Some(quote) = ['"', '\''].into_iter().find(|quote| self.eat(*quote)) {
            let (word, rest) = self.0.split_once(quote)?;
            self.0 = rest;
            return Some(word.into());
        }
        let (word, rest) = self.0.split_at(self.0.find(ends).unwrap_or(self.0.len()));
        self.0 = rest;
        Some(word.trim().into())
    }

    /// A word with no `=` after it continues the list of the key before, as in `Values=a,b`.
    fn pairs(&mut self, depth: usize) -> Option<Value> {
        let (mut fields, mut last) = (Map::new(), None);
        loop {
            let word = self.word(&['=', ',', '}']).filter(|word| !word.is_empty())?;
            if self.eat('=') {
                fields.insert(word.clone(), self.value(depth + 1)?);
                last = Some(word);
            } else {
                let list = fields.get_mut(last.as_ref()?)?;
                *list = items(list).iter().cloned().chain([word.into()]).collect();
            }
            if !self.eat(',') {
                return Some(fields.into());
            }
        }
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        if depth > MAX_DEPTH {
            None
        } else if self.eat('{') {
            self.pairs(depth).filter(|_| self.eat('}'))
        } else if self.eat('[') {
            let mut list = Vec::new();
            while !self.eat(']') {
                if !list.is_empty() && !self.eat(',') {
                    return None;
                }
                list.push(self.value(depth + 1)?);
            }
            Some(list.into())
        } else {
            self.word(&[',', '}', ']']).map(Value::from)
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn shorthand_reads_as_the_cli_reads_it() {
        let read = |text| parse("flag", text).ok();
        assert_eq!(read("minSize=1, maxSize=3"), Some(json!({"minSize": "1", "maxSize": "3"})));
        assert_eq!(
            read("add={a=b,c='d,e'},remove=x,y"),
            Some(json!({"add": {"a": "b", "c": "d,e"}, "remove": ["x", "y"]}))
        );
        assert_eq!(
            read("add=[{key=k,value=},{key=l}]"),
            Some(json!({"add": [{"key": "k", "value": ""}, {"key": "l"}]}))
        );
        assert_eq!(read(r#"{"minSize": 1}"#), Some(json!({"minSize": 1})));
        for broken in ["", "word", "a={b=c", "a=[b", "a=b}", "a='b", "a=[[[[[[[[[[b]]]]]]]]]]"] {
            assert_eq!(read(broken), None, "{broken}");
        }
    }
}
