//! Edits of a repository: of what is deployed, and of its files, wherever they are held.

use serde_json::{Value, json};
use skewlab_api::FieldPath;

use super::steps::{find, with_new_scenario, with_terraform_as_files};
use super::{EditError, flip_spread, insert_step, push, remove, remove_step, set, set_file, slot};
use crate::folder::{self, Files};
use crate::layout::Layout;
use crate::render;
use crate::terraform::implied_step;
use crate::{Deploy, Manifests, Origin, Purpose, Source};

/// What is done to one field.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Set(Value),
    /// Adds an item to a list.
    Push(Value),
    Remove,
    /// As [`flip_spread`], of a constraint.
    Flip,
}

impl Change {
    /// Makes it in one object of a text.
    pub fn make(&self, text: &str, origin: Origin, path: &FieldPath) -> Result<String, EditError> {
        match self {
            // A values file may hold only comments.
            Self::Set(value) if Layout::of(text).documents.is_empty() => {
                let mut root = Value::Null;
                *slot(&mut root, path).ok_or(EditError::NotFound)? = value.clone();
                let finish = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
                Ok(format!("{text}{finish}{}\n", render::block(&root, 0)))
            }
            Self::Set(value) => set(text, origin, path, value),
            Self::Push(item) => push(text, origin, path, item),
            Self::Remove => remove(text, origin, path),
            Self::Flip => flip_spread(text, origin, path),
        }
    }
}

impl Manifests {
    /// The text of the file that a [`Place`](crate::rendering::Place) names.
    pub fn file(&self, path: &str) -> Option<&str> {
        let held = self.scenario.as_ref().and_then(|scenario| folder::read(&scenario.files, path));
        held.or_else(|| self.sources().find(|source| source.name == path).map(|source| source.text.as_str()))
    }

    /// The sources, with another text for that file.
    pub fn with_file(&self, path: &str, text: &str) -> Result<Vec<Source>, EditError> {
        let mut sources = Vec::from_iter(self.sources().cloned());
        let given = sources.iter().position(|source| matches!(&source.purpose, Purpose::File(own) if own == path));
        let held = self.scenario.as_ref().and_then(|scenario| {
            Some((scenario.origin.source, scenario.files.keys().find(|name| folder::join("", name) == path)?))
        });
        let name = match (given, held) {
            (Some(index), _) => sources[index].name.clone(),
            (None, Some((index, name))) => {
                sources[index].text = set_file(&sources[index].text, name, text)?;
                return Ok(sources);
            }
            (None, None) => path.into(),
        };
        // Flux may read a file that was given as manifests too.
        sources.iter_mut().filter(|source| source.name == name).for_each(|source| source.text = text.into());
        Ok(sources)
    }
}

/// Writes what is deployed, or that nothing is, and all the Scenario's files in place of those that it has.
pub fn set_repository(text: &str, deploy: Option<&Deploy>, files: &Files) -> Result<String, EditError> {
    let text = &with_terraform_as_files(text)?;
    let fields = [("deploy", deploy.map(Deploy::to_json)), ("files", (!files.is_empty()).then(|| json!(files)))];
    let whole = || Value::from_iter(fields.iter().filter_map(|(name, value)| Some((*name, value.clone()?))));
    let Some((mut draft, spec)) = find(text)? else {
        let is_empty = deploy.is_none() && files.is_empty();
        return Ok(if is_empty { text.clone() } else { with_new_scenario(text, "scenario", whole()) });
    };
    // Inside `{}` the files would be written on one line.
    if spec.get(&draft.value) == Some(&json!({})) {
        return Ok(draft.set(&spec, &whole())?.text);
    }
    for (name, value) in fields {
        draft = match value {
            Some(value) => draft.set(&spec.at(name), &value)?,
            None => draft.remove(&spec.at(name))?,
        };
    }
    Ok(draft.text)
}

pub fn set_deploy(text: &str, deploy: &Deploy) -> Result<String, EditError> {
    let (draft, spec) = find(text)?.ok_or(EditError::NotFound)?;
    Ok(draft.set(&spec.at("deploy"), &deploy.to_json())?.text)
}

/// Gives the scenario the first step that applies the Terraform among `new`, in place of that for `old`.
pub fn swap_terraform(text: &str, first_step: Option<&str>, old: &Files, new: &Files) -> Result<String, EditError> {
    let [old, new] = [old, new].map(|files| implied_step(files, std::iter::empty()));
    let text = if old.is_some() && old.as_deref() == first_step { remove_step(text, 0)? } else { text.into() };
    new.map_or(Ok(text.clone()), |step| insert_step(&text, 0, &step))
}
