//! Writes a remedy into the text: as edits to what is there, or as further steps.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use skewlab_api::{FieldPath, ObjectId};
use skewlab_commands::{
    Run,
    deploy::{FileEdit, edit_group},
    quote,
    repository::rewrite,
};
use skewlab_manifest::{
    GroupEdit, Origin, Source,
    edit::{self, Change},
};
use skewlab_sim::{Store, cloud::GroupSpec};

use super::{
    live::{self, Patched},
    patch::Patch,
    real::{self, NAMELESS_CLUSTER, Order},
};
use crate::{
    dumped::is_dump,
    findings::{Definition, Places},
    remedies::{Edit, Remedy},
};

/// Each edit reads its document again, and a dump's is large.
const MOST_STAND_INS: usize = 30;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    /// In the last document that defines each object.
    InPlace,
    /// In all that do, as when a step applies a second version.
    Everywhere,
    Steps,
    /// As steps too, which delete and create again each object that cannot be changed.
    Replacing,
}

impl Way {
    pub const AS_STEPS: [Self; 2] = [Self::Steps, Self::Replacing];

    pub fn is_steps(self) -> bool {
        Self::AS_STEPS.contains(&self)
    }
}

pub(super) struct Written {
    pub sources: Vec<Source>,
    /// How many steps it adds.
    pub steps: usize,
    /// Those steps for the real cluster. `None` if they are not all that it changes, or cannot be given there.
    pub commands: Option<Vec<String>>,
}

pub(super) struct Writer<'r> {
    run: &'r Run,
    /// The cluster after the step that new steps follow.
    store: &'r Store,
    step: usize,
    places: Places<'r>,
}

/// A remedy on its way into the text.
#[derive(Default)]
struct Draft {
    sources: Vec<Source>,
    /// The Scenario's files that change, or are new.
    files: BTreeMap<String, String>,
    /// The documents that have been edited, as they now read.
    documents: Vec<((Option<String>, Origin), Value)>,
    patches: Vec<Patched>,
    added: Vec<Value>,
    recreated: Vec<Value>,
    commands: Vec<String>,
}

impl<'r> Writer<'r> {
    pub fn new(run: &'r Run, store: &'r Store, step: usize) -> Self {
        Self { run, store, step, places: Places::new(run, store) }
    }

    /// The more honest first. A dump shows a cluster that runs, and so does a scenario that has had steps: what it
    /// lacks is added now, and not before it all began.
    pub fn ways(&self, remedy: &Remedy) -> [Way; 4] {
        let is_live = |edit: &Edit| match edit.subject() {
            Some((object, _)) => self.places.definitions(object).last().is_some_and(|it| it.document.is_dumped()),
            None => matches!(edit, Edit::Add(_)) && (self.step > 0 || is_dump(self.run)),
        };
        match remedy.edits.iter().any(is_live) {
            true => [Way::Steps, Way::Replacing, Way::InPlace, Way::Everywhere],
            false => [Way::InPlace, Way::Everywhere, Way::Steps, Way::Replacing],
        }
    }

    /// `None` if it cannot be written that way, or changes nothing.
    pub fn write(&self, remedy: &Remedy, way: Way) -> Option<Written> {
        let mut draft = Draft { sources: self.run.manifests().sources().cloned().collect(), ..Draft::default() };
        for edit in &remedy.edits {
            if way.is_steps() { self.as_step(edit, &mut draft) } else { self.in_place(edit, way, &mut draft) }?;
        }
        let written = self.finish(draft, way)?;
        (!written.sources.iter().eq(self.run.manifests().sources())).then_some(written)
    }

    fn in_place(&self, edit: &Edit, way: Way, draft: &mut Draft) -> Option<()> {
        match edit {
            Edit::Either(edits, _) => return edits.iter().try_for_each(|edit| self.in_place(edit, way, draft)),
            Edit::Add(object) => draft.added.push(object.clone()),
            Edit::Recreate(object) => draft.recreated.push(object.clone()),
            Edit::Command(command) => draft.commands.push(command.clone()),
            Edit::Resize(group, sizes) => match self.places.declared(group) {
                Some(declared) => {
                    let (name, _) = self.places.terraform_file(declared)?;
                    draft.files.insert(name.into(), self.group_edit(group, sizes)?.text);
                }
                None => {
                    for (field, size) in given_sizes(sizes) {
                        self.in_place(
                            &Edit::Set(group.clone(), FieldPath::from("spec").field(field), json!(size)),
                            way,
                            draft,
                        )?;
                    }
                }
            },
            Edit::Argument { object, argument, old, new } => {
                let (name, text) = self.places.with_replaced(object, argument, old, new)?;
                draft.files.insert(name.into(), text);
            }
            Edit::Set(object, path, value) if self.places.declared(object).is_some() => {
                let (name, text) = self.places.with_argument(object, path, &value.to_string())?;
                draft.files.insert(name.into(), text);
            }
            Edit::Set(object, path, _) | Edit::Push(object, path, _) | Edit::Remove(object, path) => {
                let definitions = self.places.definitions(object);
                let is_all = way == Way::Everywhere || definitions.first()?.is_stand_in();
                let chosen = if is_all { &definitions[..] } else { &definitions[definitions.len() - 1..] };
                if chosen.is_empty() || chosen.len() > MOST_STAND_INS {
                    return None;
                }
                return chosen.iter().try_for_each(|definition| self.in_document(edit, path, definition, draft));
            }
        }
        Some(())
    }

    fn in_document(&self, edit: &Edit, path: &FieldPath, definition: &Definition, draft: &mut Draft) -> Option<()> {
        let origin = definition.document.origin;
        let key = (definition.file.map(String::from), origin);
        let index = draft.documents.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            draft.documents.push((key, definition.document.value.clone()));
            draft.documents.len() - 1
        });
        let value = &mut draft.documents[index].1;
        let Some(patch) = Patch::of(edit, &definition.path(path)?, value) else { return Some(()) };
        patch.apply(value)?;
        let (path, change) = match patch {
            Patch::Set(path, value) => (path, Change::Set(value)),
            Patch::Append(list, item) => (list, Change::Push(item)),
            Patch::Remove(path) => (path, Change::Remove),
        };
        if origin.is_rendered() {
            draft.sources = rewrite(&draft.sources, &definition.document.value, &path, &change)?.sources;
            return Some(());
        }
        let is_only_one = definition.file.is_none() && draft.documents.len() == 1;
        let text = match definition.file {
            Some(name) => draft.files.entry(name.into()).or_insert(self.run.files().get(name)?.clone()),
            None => &mut draft.sources.get_mut(origin.source)?.text,
        };
        let changed = match is_only_one {
            true => self.run.manifests().change(text, origin, &path, &change),
            false => change.make(text, origin, &path),
        };
        *text = changed.ok()?;
        Some(())
    }

    fn as_step(&self, edit: &Edit, draft: &mut Draft) -> Option<()> {
        match edit {
            Edit::Either(_, commands) => draft.commands.extend_from_slice(commands),
            Edit::Add(object) => draft.added.push(object.clone()),
            Edit::Recreate(object) => draft.recreated.push(object.clone()),
            Edit::Command(command) => draft.commands.push(command.clone()),
            Edit::Argument { .. } => return None,
            Edit::Resize(group, sizes) if self.places.declared(group).is_some() => {
                let FileEdit { text, draft: name, copy, apply, .. } = self.group_edit(group, sizes)?;
                draft.files.insert(name, text);
                draft.commands.extend([copy, apply]);
            }
            Edit::Resize(group, sizes) => {
                let groups = self.run.cluster().cloud().groups_at(self.store.log().len());
                let spec = &groups.iter().find(|each| each.id() == *group)?.spec;
                draft.commands.push(resize_command(spec, sizes));
            }
            Edit::Set(object, path, _) | Edit::Push(object, path, _) | Edit::Remove(object, path) => {
                // An owner that was rebuilt from a dump's pods is not the one that a real cluster has.
                if self.places.definitions(object).first().is_some_and(Definition::is_stand_in) {
                    return None;
                }
                if draft.patches.iter().all(|known| known.id != *object) {
                    draft.patches.push(Patched::of(&self.store.get(object)?));
                }
                draft.patches.iter_mut().find(|known| known.id == *object)?.edit(edit, path);
            }
        }
        Some(())
    }

    fn group_edit(&self, group: &ObjectId, sizes: &GroupEdit) -> Option<FileEdit> {
        edit_group(self.run.tools(), self.run.files(), &group.key.name, sizes).ok()
    }

    fn finish(&self, mut draft: Draft, way: Way) -> Option<Written> {
        let manifests = self.run.manifests();
        let written = manifests.scenario.as_ref().map(|scenario| scenario.origin.source);
        let written = written.filter(|index| draft.sources.get(*index).is_some_and(|it| it.text.contains("Scenario")));
        let last = manifests.documents.iter().map(|document| document.origin).rfind(|origin| !origin.is_rendered());
        let home = written.or(last.map(|origin| origin.source)).unwrap_or(0);
        // A chart or a kustomization has no file in which what is new belongs.
        let has_home = draft.sources.get(home)?.is_manifests();
        let home = if has_home { home } else { draft.sources.len() };
        draft.sources.extend((!has_home).then(|| Source::new("skewlab-fix.yaml", "")));
        let mut new_files = Vec::new();
        for (name, content) in draft.files {
            match self.places.verbatim(&name).zip(self.run.files().get(&name)) {
                Some(((source, _), old)) => {
                    draft.sources[source].text = draft.sources[source].text.replacen(old, &content, 1)
                }
                None => new_files.push((name, content)),
            }
        }
        let text = &mut draft.sources.get_mut(home)?.text;
        // A scenario with a node of its own no longer gets the starter cluster.
        let has_node = draft.added.iter().any(|object| object["kind"] == "Node");
        if let Some(starter) = self.run.starter().filter(|_| has_node) {
            *text = edit::append_text(text, starter);
        }
        if !way.is_steps() && !draft.added.is_empty() {
            *text = edit::append_documents(text, &std::mem::take(&mut draft.added));
        }
        // What is new comes before the other commands, and what takes an old object's place after them.
        let objects = |verb, objects: Vec<Value>| (!objects.is_empty()).then_some(Order::Objects(verb, objects));
        let mut orders = Vec::from_iter(objects("apply", draft.added));
        orders.extend(live::orders(self.store, draft.patches, way == Way::Replacing));
        orders.extend(draft.commands.into_iter().map(Order::Step));
        orders.extend(objects("replace --force", draft.recreated));
        let mut names =
            (1..).map(|number| format!("fix-{number}.yaml")).filter(|it| !self.run.files().contains_key(it));
        let mut commands = Vec::new();
        for order in &orders {
            let (verb, objects) = match order {
                Order::Step(step) => {
                    commands.push(step.clone());
                    continue;
                }
                Order::Objects(verb, objects) => (verb, &objects[..]),
                Order::Repatch { replace, result, .. } => (replace, std::slice::from_ref(result)),
            };
            let name = names.next()?;
            commands.push(format!("kubectl {verb} -f {name}"));
            new_files.push((name, edit::append_documents("", objects)));
        }
        commands.iter_mut().for_each(|command| *command = self.run.addressed(command));
        for (offset, command) in commands.iter().enumerate() {
            let is_last = self.step == self.run.step_count();
            let edited = if is_last {
                edit::append_step(text, command)
            } else {
                edit::insert_step(text, self.step + offset, command)
            };
            *text = edited.ok()?;
        }
        for (name, content) in new_files {
            *text = edit::set_file(text, &name, &content).ok()?;
        }
        draft.sources.pop_if(|new| !has_home && new.text.is_empty());
        let real = way.is_steps().then(|| real::commands(self.store, &orders)).flatten();
        Some(Written { sources: draft.sources, steps: commands.len(), commands: real })
    }
}

/// EKS's API does not know a self-managed group.
fn resize_command(spec: &GroupSpec, sizes: &GroupEdit) -> String {
    let (cluster, name) =
        (quote(if spec.cluster.is_empty() { NAMELESS_CLUSTER } else { &spec.cluster }), quote(&spec.name));
    if spec.managed {
        let sizes = Vec::from_iter(given_sizes(sizes).map(|(field, size)| format!("{field}={size}"))).join(",");
        return format!(
            "aws eks update-nodegroup-config --cluster-name {cluster} --nodegroup-name {name} --scaling-config {sizes}"
        );
    }
    let flags = [("nodes", sizes.desired_size), ("nodes-min", sizes.min_size), ("nodes-max", sizes.max_size)];
    let flags = String::from_iter(flags.into_iter().filter_map(|(flag, size)| Some(format!(" --{flag} {}", size?))));
    format!("eksctl scale nodegroup --cluster {cluster} --name {name}{flags}")
}

/// By their names in a NodeGroup, which are those of the AWS CLI too.
fn given_sizes(sizes: &GroupEdit) -> impl Iterator<Item = (&'static str, u32)> {
    let all = [("minSize", sizes.min_size), ("maxSize", sizes.max_size), ("desiredSize", sizes.desired_size)];
    all.into_iter().filter_map(|(field, size)| Some((field, size?)))
}
