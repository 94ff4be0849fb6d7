//! Changes to a text that leave the rest of it as it was: comments, anchors, quoting, line ends and fences.
//!
//! An [`Origin`] given here comes from reading that same text. Each edit reads its own result back, and fails rather
//! than return a text that says anything but what was asked.

mod documents;
mod excerpt;
mod flip;
mod join;
mod lesson;
mod long_list;
mod patch;
mod repository;
mod steps;

use std::fmt;
use std::ops::Range;

use serde_json::{Map, Value};
use skewlab_api::{FieldPath, Segment};

pub use self::documents::{append_documents, append_text, remove_document};
pub use self::flip::flip_spread;
pub use self::join::join;
pub use self::lesson::without_lesson;
use self::long_list::edit_object;
use self::patch::Patcher;
pub use self::repository::{Change, set_deploy, set_repository, swap_terraform};
pub use self::steps::{append_step, insert_step, remove_file, remove_step, replace_step, set_file, set_seed};
use crate::Origin;
use crate::layout::Layout;
use crate::syntax::{self, AliasBudget, Node};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EditError {
    /// The document to change has a syntax error.
    Unreadable,
    /// The object, item or step is not in the text.
    NotFound,
    /// The pod has a second spread constraint with the same key, in the mode that the flip would give the first.
    WouldDuplicate,
    /// The change cannot be written without changing something else, as when an anchor would go.
    Entangled,
    /// The object stands in no text, as the renderer made it.
    Rendered,
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unreadable => "The text has a syntax error. Mend that first.",
            Self::Rendered => "That is rendered from other files. Edit those.",
            Self::NotFound => "That is no longer in the text.",
            Self::WouldDuplicate => {
                "The pod already has a constraint of the other mode for this topology key, \
                and Kubernetes allows one of each."
            }
            Self::Entangled => {
                "Other parts of the text depend on this one, perhaps through an anchor. Edit it by hand."
            }
        })
    }
}

impl std::error::Error for EditError {}

/// Sets a value, and makes the maps above it that are missing. Other uses of a shared anchor keep the old value.
///
/// ```
/// # use skewlab_manifest::{edit, read_text};
/// let text = "{apiVersion: v1, kind: Node, metadata: {name: a}} # spare\n";
/// let node = read_text(text).documents[0].origin;
/// assert_eq!(
///     edit::set(text, node, &"spec.unschedulable".into(), &true.into()).unwrap(),
///     "{apiVersion: v1, kind: Node, metadata: {name: a}, spec: {unschedulable: true}} # spare\n"
/// );
/// ```
pub fn set(text: &str, origin: Origin, path: &FieldPath, value: &Value) -> Result<String, EditError> {
    edit_object(text, origin, &|text, origin| {
        Ok(Draft::open(text, origin)?.set(&origin.path().join(path), value)?.text)
    })
}

/// Adds an item to the end of a list.
pub fn push(text: &str, origin: Origin, list: &FieldPath, item: &Value) -> Result<String, EditError> {
    edit_object(text, origin, &|text, origin| {
        let (draft, list) = (Draft::open(text, origin)?, origin.path().join(list));
        let length = list.get(&draft.value).and_then(Value::as_array).map_or(0, Vec::len);
        Ok(draft.insert(&list, length, item.clone())?.text)
    })
}

/// Removes a field or an item. It is no error if there is none.
pub fn remove(text: &str, origin: Origin, path: &FieldPath) -> Result<String, EditError> {
    let remove = |text: &str, origin: Origin| Ok(Draft::open(text, origin)?.remove(&origin.path().join(path))?.text);
    if path.segments().is_empty() { remove(text, origin) } else { edit_object(text, origin, &remove) }
}

fn document_at(text: &str, origin: Origin) -> Result<Range<usize>, EditError> {
    if origin.is_rendered() {
        return Err(EditError::Rendered);
    }
    Layout::of(text).documents.get(origin.document).cloned().ok_or(EditError::NotFound)
}

/// A text, with one of its documents parsed both ways. Paths start at the top of that document.
#[derive(Clone)]
struct Draft {
    text: String,
    document: Range<usize>,
    root: Node,
    value: Value,
    is_json: bool,
}

impl Draft {
    fn open(text: &str, origin: Origin) -> Result<Self, EditError> {
        let draft = Self::parse(text.into(), document_at(text, origin)?).ok_or(EditError::Unreadable)?;
        origin.path().get(&draft.value).ok_or(EditError::NotFound)?;
        Ok(draft)
    }

    fn parse(text: String, document: Range<usize>) -> Option<Self> {
        let value = syntax::parse(&text, document.clone(), &mut AliasBudget::of(&text)).ok()?.value;
        let root = syntax::outline(&text, document.clone()).ok()?;
        Some(Self { is_json: syntax::is_json(&text, document.clone()), text, document, root, value })
    }

    fn patcher(&self) -> Patcher<'_> {
        Patcher::new(&self.text, self.is_json)
    }

    /// The node that is written at a path, and not brought there by an alias.
    fn written(&self, path: &[Segment]) -> Option<&Node> {
        path.iter().try_fold(&self.root, patch::own_child)
    }

    fn spliced(&self, replacements: Vec<(Range<usize>, String)>) -> Result<Self, EditError> {
        let ending = crate::text::line_break(&self.text);
        let replacements = replacements.into_iter().map(|(range, new)| (range, new.replace('\n', ending))).collect();
        let text = crate::text::splice(&self.text, replacements);
        let document = self.document.start..self.document.end + text.len() - self.text.len();
        Self::parse(text, document).ok_or(EditError::Entangled)
    }

    fn set(&self, path: &FieldPath, value: &Value) -> Result<Self, EditError> {
        let mut wanted = self.value.clone();
        *slot(&mut wanted, path).ok_or(EditError::NotFound)? = value.clone();
        if wanted == self.value {
            return Ok(self.clone());
        }
        self.spliced(self.patcher().write(&self.root, path.segments(), &wanted))?.settle(&wanted)
    }

    fn insert(&self, list: &FieldPath, index: usize, item: Value) -> Result<Self, EditError> {
        let mut wanted = self.value.clone();
        let items = slot(&mut wanted, list).ok_or(EditError::NotFound)?;
        if items.is_null() {
            *items = Value::Array(Vec::new());
        }
        let items = items.as_array_mut().filter(|items| index <= items.len()).ok_or(EditError::NotFound)?;
        items.insert(index, item.clone());
        let replacements = match self.written(list.segments()).filter(|node| !node.items().is_empty()) {
            Some(node) => self.patcher().insert_item(node, index, &item),
            None => self.patcher().write(&self.root, list.segments(), &wanted),
        };
        self.spliced(replacements)?.settle(&wanted)
    }

    fn remove(&self, path: &FieldPath) -> Result<Self, EditError> {
        let (last, above) = path.segments().split_last().ok_or(EditError::NotFound)?;
        let mut wanted = self.value.clone();
        let parent = above.iter().cloned().collect::<FieldPath>().get_mut(&mut wanted);
        match (parent, last) {
            (Some(Value::Object(fields)), Segment::Field(name)) if fields.contains_key(name) => _ = fields.remove(name),
            (Some(Value::Array(items)), &Segment::Index(index)) if index < items.len() => _ = items.remove(index),
            _ => return Ok(self.clone()),
        }
        let in_place = self.written(above).and_then(|parent| self.patcher().remove(parent, last));
        self.spliced(in_place.unwrap_or_else(|| self.patcher().write(&self.root, above, &wanted)))?.settle(&wanted)
    }

    /// Writes out each value that is not yet the wanted one, as when an alias followed its anchor's change.
    fn settle(mut self, wanted: &Value) -> Result<Self, EditError> {
        // One round mends all uses of an anchor. Another is needed only where one of those has an anchor too.
        for _ in 0..8 {
            let mut paths = Vec::new();
            differences(&self.value, wanted, &mut Vec::new(), &mut paths);
            if paths.is_empty() {
                return Ok(self);
            }
            let patcher = self.patcher().on_one_line();
            let mut replacements: Vec<_> =
                paths.iter().flat_map(|path| patcher.write(&self.root, path, wanted)).collect();
            replacements.dedup();
            self = self.spliced(replacements)?;
        }
        Err(EditError::Entangled)
    }
}

/// The place of a value, with any missing maps above it made.
fn slot<'v>(root: &'v mut Value, path: &FieldPath) -> Option<&'v mut Value> {
    path.segments().iter().try_fold(root, |value, segment| match segment {
        Segment::Index(index) => value.get_mut(index),
        Segment::Field(name) => {
            if value.is_null() {
                *value = Value::Object(Map::new());
            }
            Some(value.as_object_mut()?.entry(name).or_insert(Value::Null))
        }
    })
}

/// Collects the deepest paths at which two values differ. Null and absent are the same, as they are to Kubernetes.
fn differences(actual: &Value, wanted: &Value, path: &mut Vec<Segment>, found: &mut Vec<Vec<Segment>>) {
    let children: Vec<(Segment, &Value, &Value)> = match (actual, wanted) {
        _ if actual == wanted => return,
        (Value::Object(have), Value::Object(want)) => {
            let names = have.keys().chain(want.keys().filter(|name| !have.contains_key(*name)));
            names.map(|name| (Segment::Field(name.clone()), &actual[name], &wanted[name])).collect()
        }
        (Value::Array(have), Value::Array(want)) if have.len() == want.len() => {
            have.iter().zip(want).enumerate().map(|(index, (a, b))| (Segment::Index(index), a, b)).collect()
        }
        _ => return found.push(path.clone()),
    };
    for (segment, actual, wanted) in children {
        path.push(segment);
        differences(actual, wanted, path, found);
        path.pop();
    }
}
