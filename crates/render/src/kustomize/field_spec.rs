//! A field that a transformer changes, in the kinds that have it.

use skewlab_api::Str;
use skewlab_manifest::rendering::Fault;

use super::budget::check_depth;
use super::id::Gvk;
use crate::tree::{Data, Node};

#[derive(Clone, Debug)]
pub(super) struct FieldSpec {
    pub gvk: Gvk,
    /// Lists on the way are gone through. A key that ends in `[]` is known to hold one.
    pub path: Vec<Str>,
    pub creates: bool,
}

pub(super) type Change<'c> = &'c mut dyn FnMut(&mut Node) -> Result<(), Fault>;

/// Splits at a separator that has no backslash before it.
pub(super) fn split(path: &str, separator: char) -> Vec<Str> {
    let hidden = path.strip_prefix(separator).unwrap_or(path).replace(&format!("\\{separator}"), "\0");
    hidden.split(separator).map(|part| part.replace('\0', &separator.to_string()).into()).collect()
}

pub(super) fn wrong_shape(node: &Node, expected: &Data) -> Fault {
    node.origin.fault(format!("wrong node kind: expected {} but got {}", expected.name(), node.data.name()))
}

impl FieldSpec {
    pub fn new(gvk: Gvk, path: &str, creates: bool) -> Self {
        Self { gvk, path: split(path, '/'), creates }
    }

    pub fn all_of(settings: &[Node]) -> Result<Vec<Self>, Fault> {
        let read = |setting: &Node| {
            let spec = Self::new(Gvk::of_setting(setting), setting.text_at("path"), setting.is_set("create"));
            check_depth(spec.path.len(), &setting.origin).map(|()| spec)
        };
        settings.iter().map(read).collect()
    }

    pub fn is_at(&self, path: &str) -> bool {
        self.path.iter().map(Str::as_str).eq(path.split('/'))
    }

    /// Changes each such field of an object. One that may be created starts as `absent`.
    pub fn visit(&self, object: &mut Node, absent: Option<&Data>, change: Change) -> Result<(), Fault> {
        self.descend(object, &self.path, absent.filter(|_| self.creates), change)
    }

    fn descend(&self, node: &mut Node, path: &[Str], absent: Option<&Data>, change: Change) -> Result<(), Fault> {
        let Some((key, rest)) = path.split_first() else { return change(node) };
        if node.is_null() {
            return Ok(());
        } else if !node.is_map() && !node.is_list() {
            let problem = "expected sequence or mapping node";
            return Err(node.origin.fault(format!("considering field '{}': {problem}", self.path.join("/"))));
        } else if node.is_list() {
            return node.items_mut().iter_mut().try_for_each(|item| self.descend(item, path, absent, change));
        }
        let (child, shape) = match (key.strip_suffix("[]"), absent) {
            (Some(key), _) => (node.get_mut(key), Some(Data::LIST)),
            (None, None) => (node.get_mut(key), None),
            (None, Some(absent)) => {
                let shape = if rest.is_empty() { absent.clone() } else { Data::MAP };
                (Some(node.entry(key, shape.clone())), Some(shape))
            }
        };
        let Some(child) = child else { return Ok(()) };
        if let Some(shape) = shape.filter(|_| child.is_null()) {
            child.data = shape;
        }
        self.descend(child, rest, absent, change)
    }
}

/// Visits the fields of all the specs that are for this object.
pub(super) fn visit(
    specs: &[FieldSpec],
    object: &mut Node,
    absent: Option<&Data>,
    change: Change,
) -> Result<(), Fault> {
    let gvk = Gvk::of_object(object);
    specs.iter().filter(|spec| spec.gvk.selects(&gvk)).try_for_each(|spec| spec.visit(object, absent, change))
}

/// Adds specs to a list. As in Kustomize, one is dropped if it covers one that is there, even if it says more.
pub(super) fn extend(specs: &mut Vec<FieldSpec>, more: &[FieldSpec]) -> Result<(), Fault> {
    for new in more {
        match specs.iter().find(|old| new.gvk.selects(&old.gvk) && old.path == new.path) {
            None => specs.push(new.clone()),
            Some(old) if old.creates == new.creates => {}
            Some(old) => return Err(Fault::new(format!("conflicting fieldspecs for {}", old.path.join("/")))),
        }
    }
    Ok(())
}
