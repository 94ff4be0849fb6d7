//! A message and its arguments.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Phrase {
    pub id: Cow<'static, str>,
    pub args: Vec<(Cow<'static, str>, Arg)>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Arg {
    /// A name, a quantity or anything else that is the same in every language. It can also select a variant.
    Text(String),
    /// It can select a plural form.
    Number(i64),
    Phrase(Box<Phrase>),
    /// Worded as "a, b and c".
    List(Vec<Arg>),
}

/// `phrase!("too-few-zones", workload = name, zones = 2)`. An argument is anything that converts to an [`Arg`].
#[macro_export]
macro_rules! phrase {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Phrase::new($id)$(.with(stringify!($name), $crate::Arg::from($value)))*
    };
}

impl Phrase {
    pub fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self { id: id.into(), args: Vec::new() }
    }

    #[must_use]
    #[inline(never)]
    pub fn with(mut self, name: &'static str, value: Arg) -> Self {
        self.args.push((name.into(), value));
        self
    }

    /// Text that no language changes, such as a message of Kubernetes.
    pub fn verbatim(text: impl ToString) -> Self {
        phrase!("verbatim", text = text.to_string())
    }
}

impl Arg {
    pub fn text(value: impl ToString) -> Self {
        Self::Text(value.to_string())
    }

    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl From<String> for Arg {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl<T: std::fmt::Display + ?Sized> From<&T> for Arg {
    fn from(value: &T) -> Self {
        Self::text(value)
    }
}

impl From<Phrase> for Arg {
    fn from(phrase: Phrase) -> Self {
        Self::Phrase(Box::new(phrase))
    }
}

impl<T: Into<Self>> From<Vec<T>> for Arg {
    fn from(items: Vec<T>) -> Self {
        Self::list(items)
    }
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl From<$type> for Arg {
            fn from(number: $type) -> Self {
                Self::Number(i64::try_from(number).unwrap_or(i64::MAX))
            }
        }
    )*};
}

numbers!(i32, i64, u32, u64, usize);
