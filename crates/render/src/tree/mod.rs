//! YAML in which each value knows where it is written, and keeps that wherever a patch takes it.

mod objects;
mod origin;
pub(crate) mod read;
mod scalar;

use skewlab_api::Str;

pub(crate) use self::origin::Origin;
pub(crate) use self::scalar::{Scalar, Tag};

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub data: Data,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) enum Data {
    Scalar(Scalar),
    List(Vec<Node>),
    /// In the order of the keys.
    Map(Vec<(Str, Node)>),
}

impl Data {
    pub const LIST: Self = Self::List(Vec::new());
    pub const MAP: Self = Self::Map(Vec::new());

    /// A scalar that has no type yet.
    pub fn blank() -> Self {
        Self::Scalar(Scalar::default())
    }

    /// As Kustomize's messages have it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Scalar(_) => "ScalarNode",
            Self::List(_) => "SequenceNode",
            Self::Map(_) => "MappingNode",
        }
    }
}

impl Node {
    pub fn map(origin: Origin) -> Self {
        Self { data: Data::MAP, origin }
    }

    pub fn string(text: impl Into<Str>, origin: Origin) -> Self {
        Self { data: Data::Scalar(Scalar::string(text)), origin }
    }

    pub fn scalar(&self) -> Option<&Scalar> {
        if let Data::Scalar(scalar) = &self.data { Some(scalar) } else { None }
    }

    pub fn is_null(&self) -> bool {
        self.scalar().is_some_and(Scalar::is_null)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.data, Data::Map(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.data, Data::List(_))
    }

    /// Null, `{}` or `[]`.
    pub fn is_empty(&self) -> bool {
        self.scalar().map_or_else(|| self.children().next().is_none(), Scalar::is_null)
    }

    /// A scalar as it is written. Anything else is empty, and so is null.
    pub fn text(&self) -> &str {
        self.scalar().filter(|scalar| !scalar.is_null()).map_or("", |scalar| &scalar.text)
    }

    pub fn items(&self) -> &[Self] {
        if let Data::List(items) = &self.data { items } else { &[] }
    }

    pub fn entries(&self) -> &[(Str, Self)] {
        if let Data::Map(entries) = &self.data { entries } else { &[] }
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.items().iter().chain(self.entries().iter().map(|(_, child)| child))
    }

    pub fn items_mut(&mut self) -> &mut [Self] {
        if let Data::List(items) = &mut self.data { items } else { &mut [] }
    }

    pub fn entries_mut(&mut self) -> impl Iterator<Item = (&Str, &mut Self)> {
        let entries: &mut [_] = if let Data::Map(entries) = &mut self.data { entries } else { &mut [] };
        entries.iter_mut().map(|(key, child)| (&*key, child))
    }

    fn position(&self, key: &str) -> Result<usize, usize> {
        self.entries().binary_search_by(|(each, _)| each.as_str().cmp(key))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        Some(&self.entries()[self.position(key).ok()?].1)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let position = self.position(key).ok()?;
        if let Data::Map(entries) = &mut self.data { Some(&mut entries[position].1) } else { None }
    }

    /// What is at a dotted path, unless that is null.
    pub fn at(&self, path: &str) -> Option<&Self> {
        path.split('.').try_fold(self, Self::get).filter(|node| !node.is_null())
    }

    pub fn text_at(&self, path: &str) -> &str {
        self.at(path).map_or("", Self::text)
    }

    /// The scalar at a path, if it has some text.
    pub fn filled(&self, path: &str) -> Option<&Self> {
        self.at(path).filter(|node| !node.text().is_empty())
    }

    pub fn is_set(&self, path: &str) -> bool {
        self.text_at(path) == "true"
    }

    pub fn items_at(&self, path: &str) -> &[Self] {
        self.at(path).map_or(&[], Self::items)
    }

    pub fn entries_at(&self, path: &str) -> &[(Str, Self)] {
        self.at(path).map_or(&[], Self::entries)
    }

    /// The value of a key, which is `absent` if it is new. This becomes a map if it is anything else.
    pub fn entry(&mut self, key: &str, absent: Data) -> &mut Self {
        if !self.is_map() {
            self.data = Data::MAP;
        }
        let position = self.position(key);
        let Data::Map(entries) = &mut self.data else { unreachable!("it was just made a map") };
        if let Err(position) = position {
            entries.insert(position, (key.into(), Self { data: absent, origin: self.origin.key(key) }));
        }
        &mut entries[position.unwrap_or_else(|new| new)].1
    }

    pub fn set(&mut self, key: &str, value: Self) {
        *self.entry(key, Data::MAP) = value;
    }

    /// Sets a string that comes from nowhere else, and so keeps the place that the key has.
    pub fn set_text(&mut self, key: &str, text: impl Into<Str>) {
        self.entry(key, Data::MAP).data = Data::Scalar(Scalar::string(text));
    }

    pub fn remove(&mut self, key: &str) -> Option<Self> {
        let position = self.position(key).ok()?;
        if let Data::Map(entries) = &mut self.data { Some(entries.remove(position).1) } else { None }
    }

    /// This becomes a list if it is anything else.
    pub fn push(&mut self, item: Self) {
        match &mut self.data {
            Data::List(items) => items.push(item),
            other => *other = Data::List(vec![item]),
        }
    }

    /// About how long it is as text.
    pub fn size(&self) -> usize {
        let own = self.scalar().map_or(0, |scalar| scalar.text.len());
        let keys: usize = self.entries().iter().map(|(key, _)| key.len()).sum();
        32 + own + keys + self.children().map(Self::size).sum::<usize>()
    }

    /// How many lists and maps deep it is.
    pub fn height(&self) -> usize {
        self.children().map(|child| 1 + child.height()).max().unwrap_or(0)
    }
}
