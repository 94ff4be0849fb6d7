//! A variable's `type`: conversion to it, and the defaults of its optional attributes.

use hcl::edit::expr::{Expression, Object, ObjectKey};

use super::{Evaluator, Scope};
use crate::{
    Map, Value,
    error::{Error, Result},
};

fn unsuitable(why: String) -> Error {
    Error::new("Invalid value for input variable", format!("The given value is not suitable: {why}."))
}

impl<'c> Evaluator<'c> {
    pub(super) fn convert(&mut self, scope: &Scope<'c>, value: &Value, kind: &Expression) -> Result<Value> {
        let (name, inner) = match kind {
            _ if matches!(value, Value::Null | Value::Unknown(_) | Value::Partial(..)) => return Ok(value.clone()),
            Expression::Variable(name) => (name.as_str(), None),
            Expression::FuncCall(call) => (call.name.name.as_str(), call.args.get(0)),
            _ => return Ok(value.clone()),
        };
        let wrong = || unsuitable(format!("{name} required"));
        match (name, inner) {
            ("string", _) => value.text().map(Value::from).ok_or_else(wrong),
            ("number", _) => value.number().map(Value::from).ok_or_else(wrong),
            ("bool", _) => value.truth().map(Value::from).ok_or_else(wrong),
            ("list" | "set", Some(inner)) => {
                let items = value.as_items().ok_or_else(wrong)?.iter().map(|item| self.convert(scope, item, inner));
                items.collect::<Result<Vec<_>>>().map(if name == "set" { Value::set } else { Value::List })
            }
            ("map", Some(inner)) => {
                let entries = value.as_map().ok_or_else(wrong)?.iter();
                entries
                    .map(|(key, item)| Ok((key.clone(), self.convert(scope, item, inner)?)))
                    .collect::<Result<_>>()
                    .map(Value::Map)
            }
            ("object", Some(Expression::Object(attributes))) => {
                self.convert_object(scope, value.as_map().ok_or_else(wrong)?, attributes)
            }
            ("optional", Some(inner)) => self.convert(scope, value, inner),
            _ => Ok(value.clone()),
        }
    }

    fn convert_object(&mut self, scope: &Scope<'c>, given: &Map, attributes: &Object) -> Result<Value> {
        let mut object = Map::new();
        for (key, kind) in attributes.iter() {
            let name = match key {
                ObjectKey::Ident(name) => name.as_str(),
                ObjectKey::Expression(key) => key.as_str().unwrap_or_default(),
            };
            let optional = kind.expr().as_func_call().filter(|call| call.name.name.as_str() == "optional");
            let value = match (given.get(name), optional.map(|call| call.args.get(1))) {
                (None | Some(Value::Null), Some(Some(default))) => self.value(scope, default)?,
                (None, None) => return Err(unsuitable(format!("attribute {name:?} is required"))),
                (value, _) => value.cloned().unwrap_or_default(),
            };
            object.insert(name.to_owned(), self.convert(scope, &value, kind.expr())?);
        }
        Ok(Value::Map(object))
    }
}
