//! Selectors over labels and over nodes.

use std::fmt;

use crate::{Labels, Str, sorting::Sort};

wire_enums! {
    pub enum Operator { In, NotIn, Exists, DoesNotExist, Gt, Lt, }
}

wire_structs! {
    #[derive(Hash)]
    pub struct Requirement {
        pub key: Str,
        pub operator: Operator,
        pub values: Vec<Str>,
    }

    /// An empty selector matches everything; an absent one, nothing.
    #[derive(Hash)]
    pub struct LabelSelector {
        pub match_labels: Labels,
        pub match_expressions: Vec<Requirement>,
    }

    /// Matches a node if any term does.
    pub struct NodeSelector {
        pub node_selector_terms: Vec<NodeSelectorTerm>,
    }

    pub struct NodeSelectorTerm {
        pub match_expressions: Vec<Requirement>,
        pub match_fields: Vec<Requirement>,
    }
}

impl Requirement {
    pub fn one_of(key: impl Into<Str>, values: impl IntoIterator<Item = Str>) -> Self {
        Self { key: key.into(), operator: Operator::In, values: values.into_iter().collect() }
    }

    pub fn matches(&self, labels: &Labels) -> bool {
        self.accepts(labels.value(&self.key))
    }

    /// Whether the key's value, or its absence, meets the requirement.
    pub fn accepts(&self, value: Option<&str>) -> bool {
        let listed = || value.is_some_and(|value| self.values.iter().any(|allowed| allowed == value));
        let numbers = || Some((value?.parse::<i64>().ok()?, self.values.first()?.parse::<i64>().ok()?));
        match self.operator {
            Operator::In => listed(),
            Operator::NotIn => !listed(),
            Operator::Exists => value.is_some(),
            Operator::DoesNotExist => value.is_none(),
            Operator::Gt => numbers().is_some_and(|(value, bound)| value > bound),
            Operator::Lt => numbers().is_some_and(|(value, bound)| value < bound),
        }
    }
}

impl LabelSelector {
    pub fn matches(&self, labels: &Labels) -> bool {
        self.match_labels.is_subset_of(labels) && self.match_expressions.iter().all(|each| each.matches(labels))
    }

    pub fn is_empty(&self) -> bool {
        self.match_labels.is_empty() && self.match_expressions.is_empty()
    }
}

impl From<Labels> for LabelSelector {
    fn from(match_labels: Labels) -> Self {
        Self { match_labels, match_expressions: Vec::new() }
    }
}

impl NodeSelector {
    /// A selector of one term with one requirement on labels.
    pub fn requiring(requirement: Requirement) -> Self {
        let term = NodeSelectorTerm { match_expressions: vec![requirement], match_fields: Vec::new() };
        Self { node_selector_terms: vec![term] }
    }

    pub fn matches(&self, name: &str, labels: &Labels) -> bool {
        self.node_selector_terms.iter().any(|term| term.matches(name, labels))
    }
}

impl NodeSelectorTerm {
    /// An empty term matches no node. `metadata.name` is the only field that the API allows; fields are not looked at
    /// when `name` is empty, which is how a volume's node affinity is judged.
    pub fn matches(&self, name: &str, labels: &Labels) -> bool {
        !(self.match_expressions.is_empty() && self.match_fields.is_empty())
            && self.match_expressions.iter().all(|each| each.matches(labels))
            && (name.is_empty() || self.match_fields.iter().all(|each| each.accepts(Some(name))))
    }
}

/// In the syntax of `kubectl get -l`.
impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (key, mut values) = (&self.key, self.values.clone());
        values.order();
        let values = values.join(",");
        match self.operator {
            Operator::In => write!(f, "{key} in ({values})"),
            Operator::NotIn => write!(f, "{key} notin ({values})"),
            Operator::Exists => write!(f, "{key}"),
            Operator::DoesNotExist => write!(f, "!{key}"),
            Operator::Gt => write!(f, "{key}>{values}"),
            Operator::Lt => write!(f, "{key}<{values}"),
        }
    }
}

/// In the syntax of `kubectl get -l`, sorted by key.
impl fmt::Display for LabelSelector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels = self.match_labels.iter().map(|(key, value)| (key, format!("{key}={value}")));
        let mut parts: Vec<_> = labels.chain(self.match_expressions.iter().map(|e| (&e.key, e.to_string()))).collect();
        parts.order_by_key(|(key, _)| *key);
        f.write_str(&parts.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(","))
    }
}
