//! The names of resource instances: `module.eks.aws_eks_node_group.this["general"]`.

use std::{fmt, str::FromStr};

use hcl::edit::expr::{Expression, TraversalOperator};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    #[default]
    None,
    Index(usize),
    Name(String),
}

/// A module call, whose `kind` is `module`, or a resource.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Part {
    pub kind: String,
    pub name: String,
    pub key: Key,
}

/// A resource or a module, or one instance of either. Terraform lists the root's resources first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Address(pub(crate) Vec<Part>);

impl Address {
    pub(crate) fn child(&self, kind: &str, name: &str) -> Self {
        let step = Part { kind: kind.to_owned(), name: name.to_owned(), key: Key::None };
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub(crate) fn with_key(&self, key: Key) -> Self {
        let mut address = self.clone();
        if let Some(last) = address.0.last_mut() {
            last.key = key;
        }
        address
    }

    /// The resource's type, such as `aws_subnet`.
    pub fn type_name(&self) -> &str {
        self.0.last().map_or("", |step| &step.kind)
    }

    pub(crate) fn name(&self) -> &str {
        self.0.last().map_or("", |step| &step.name)
    }

    pub(crate) fn key(&self) -> &Key {
        self.0.last().map_or(&Key::None, |step| &step.key)
    }

    /// Whether `other` is this, one of its instances, or inside this module.
    pub fn contains(&self, other: &Self) -> bool {
        let last = self.0.len().saturating_sub(1);
        self.0.len() <= other.0.len()
            && self.0.iter().zip(&other.0).enumerate().all(|(at, (own, its))| {
                own.kind == its.kind
                    && own.name == its.name
                    && (own.key == its.key || at == last && own.key == Key::None)
            })
    }

    /// Where this is after `from`, which contains it, has moved to `to`.
    pub(crate) fn moved(&self, from: &Self, to: &Self) -> Self {
        let is_whole = *from.key() == Key::None && *to.key() == Key::None;
        let mut moved = if is_whole { to.with_key(self.0[from.0.len() - 1].key.clone()) } else { to.clone() };
        moved.0.extend_from_slice(&self.0[from.0.len()..]);
        moved
    }

    /// The address that an expression spells, up to any attribute after it.
    pub(crate) fn within(&self, expression: &Expression) -> Option<Self> {
        let traversal = expression.as_traversal()?;
        let mut kind = Some(traversal.expr.as_variable()?.as_str());
        let mut address = self.clone();
        for operator in &traversal.operators {
            match (operator.value(), kind.take()) {
                (TraversalOperator::GetAttr(name), Some(kind)) => address = address.child(kind, name.as_str()),
                (TraversalOperator::GetAttr(name), None) if address.type_name() == "module" => {
                    kind = Some(name.as_str())
                }
                (TraversalOperator::Index(Expression::String(name)), None) => {
                    address = address.with_key(Key::Name(name.to_string()));
                }
                (TraversalOperator::Index(Expression::Number(index)), None) => {
                    address = address.with_key(Key::Index(index.as_u64()?.try_into().ok()?));
                }
                _ => break,
            }
        }
        (address != *self).then_some(address)
    }
}

impl Ord for Address {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.0.len(), &self.0).cmp(&(other.0.len(), &other.0))
    }
}

impl PartialOrd for Address {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let address = text.parse().ok().and_then(|expression| Self::default().within(&expression));
        address
            .filter(|address| address.to_string() == text)
            .ok_or_else(|| format!("{text} is not a resource's address"))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            Self::Index(index) => write!(f, "[{index}]"),
            Self::Name(name) => write!(f, "[{name:?}]"),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps: Vec<_> = self.0.iter().map(|Part { kind, name, key }| format!("{kind}.{name}{key}")).collect();
        f.write_str(&steps.join("."))
    }
}
