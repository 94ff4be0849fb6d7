//! What Flux and Argo CD would add to a cluster.
//!
//! Each of their objects is followed once what it waits for is there, and may bring more such objects.

mod application_set;
mod argo;
mod cluster;
mod flux;
mod glob;
mod helm_release;
mod sources;
mod stages;
mod substitute;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use skewlab_api::json::Json;
use skewlab_api::schema;
use skewlab_manifest::limits;
use skewlab_manifest::rendering::{Fault, Files, Object, Options, Release, Rendered, Values};

use self::argo::IN_CLUSTER;
pub(crate) use self::argo::destination;
use self::cluster::{Cluster, Key, group_of};
use self::stages::Delivery;
use crate::helm;
use crate::kustomize::Builder;
use crate::tree::Node;
use crate::tree::read::Text;

const MOST_DELIVERIES: usize = 2_000;

/// In the order in which they are followed. A chart comes last, since it asks what the cluster has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tool {
    Kustomization,
    ApplicationSet,
    Application,
    HelmRelease,
}

fn tool_of(object: &Value) -> Option<Tool> {
    match (group_of(object), object["kind"].as_str()?) {
        _ if !object["spec"].is_object() || object["metadata"]["uid"].is_string() => None,
        ("kustomize.toolkit.fluxcd.io", "Kustomization") => Some(Tool::Kustomization),
        ("helm.toolkit.fluxcd.io", "HelmRelease") => Some(Tool::HelmRelease),
        ("argoproj.io", "Application") => Some(Tool::Application),
        ("argoproj.io", "ApplicationSet") => Some(Tool::ApplicationSet),
        _ => None,
    }
}

/// Whether Flux or Argo CD would deploy more for it.
pub(crate) fn delivers(object: &Value) -> bool {
    tool_of(object).is_some()
}

pub(crate) fn follow(files: &dyn Files, objects: &[Object], options: &Options) -> Result<Rendered, Fault> {
    let mut follower = Follower::new(files, objects, options, false);
    follower.run()?;
    Ok(follower.finish(objects))
}

/// Reads the files that [`follow`] would, whatever is wrong with them and whichever cluster they are for.
pub(crate) fn survey(files: &dyn Files, objects: &[Object]) {
    _ = Follower::new(files, objects, &Options::default(), true).run();
}

/// An object that is still to be followed.
struct Pending {
    /// The lowest goes first.
    rank: (Tool, bool, usize),
    /// The objects that it reads.
    reads: Vec<Key>,
    depends_on: Vec<Key>,
}

struct Follower<'f> {
    files: &'f dyn Files,
    options: &'f Options,
    is_surveying: bool,
    cluster: Cluster,
    pending: BTreeMap<Key, Pending>,
    /// The last delivery of each object that has been followed.
    followed: BTreeMap<Key, usize>,
    deliveries: Vec<Delivery>,
    /// The names that this repository has turned out to have.
    known: BTreeSet<String>,
    /// Of all the clusters that Applications name, the one that this is.
    destination: Option<String>,
    bytes: usize,
    rendered: Rendered,
}

impl<'f> Follower<'f> {
    fn new(files: &'f dyn Files, objects: &[Object], options: &'f Options, is_surveying: bool) -> Self {
        let (cluster, pending, followed, known, destination, bytes, rendered) = Default::default();
        let deliveries = vec![Delivery { has_waves: true, waits: true, ..Delivery::default() }];
        let mut follower = Self {
            files,
            options,
            is_surveying,
            cluster,
            pending,
            followed,
            deliveries,
            known,
            destination,
            bytes,
            rendered,
        };
        objects.iter().for_each(|object| follower.receive(object.clone(), 0));
        follower
    }

    fn receive(&mut self, object: Object, owner: usize) {
        let wave = self.deliveries[owner].wave(&object.value);
        self.deliveries[owner].stages.insert(wave, 0);
        let pending = tool_of(&object.value).map(|tool| (Key::of(&object.value), self.pending(tool, &object)));
        if self.cluster.put(object, owner) {
            self.pending.extend(pending);
        }
    }

    fn pending(&self, tool: Tool, object: &Object) -> Pending {
        let (key, node) = (Key::of(&object.value), Node::of_object(object));
        let sources =
            ["spec.sourceRef", "spec.chartRef", "spec.chart.spec.sourceRef"].into_iter().filter_map(|at| node.at(at));
        let data = node.items_at("spec.postBuild.substituteFrom").iter().chain(node.items_at("spec.valuesFrom"));
        let mut reads = Vec::from_iter(data.map(|each| key.referred("", "ConfigMap", each)));
        reads.extend(
            sources.map(|each| key.referred(sources::FLUX_SOURCES, "", each)).filter(|it| it.name != "flux-system"),
        );
        let depends_on = node.items_at("spec.dependsOn").iter().map(|each| key.referred(&key.group, &key.kind, each));
        // One that renders its own file may patch those beside it, so it goes before them.
        let folder = skewlab_manifest::folder::join("", node.text_at("spec.path"));
        let is_early = match tool {
            Tool::Application => destination(&object.value) == IN_CLUSTER,
            _ => object.place.file.starts_with(&format!("{folder}/")),
        };
        Pending {
            rank: (tool, !is_early, self.deliveries.len() + self.pending.len()),
            reads,
            depends_on: depends_on.collect(),
        }
    }

    fn run(&mut self) -> Result<(), Fault> {
        loop {
            let is_late = |pending: &Pending| {
                let waits = pending
                    .depends_on
                    .iter()
                    .any(|key| self.pending.contains_key(key) || !self.followed.contains_key(key));
                waits || pending.reads.iter().any(|key| self.cluster.get(key).is_none())
            };
            let next = self.pending.iter().min_by_key(|(_, pending)| (pending.rank.0, is_late(pending), pending.rank));
            let Some((key, pending)) = next.map(|(key, _)| key.clone()).and_then(|key| self.pending.remove_entry(&key))
            else {
                return Ok(());
            };
            self.deliver(key, pending.rank.0)?;
        }
    }

    fn deliver(&mut self, key: Key, tool: Tool) -> Result<(), Fault> {
        let Some(entry) = self.cluster.entries.get(&key) else { return Ok(()) };
        let (node, parent) = (Node::of_object(&entry.object), &self.deliveries[entry.owner]);
        let delivery = Delivery {
            parent: Some((entry.owner, parent.wave(&entry.object.value))),
            title: format!("{} {}", key.kind, key.name),
            depth: parent.depth + 1,
            waits: tool != Tool::Kustomization || node.is_set("spec.wait") || node.at("spec.healthChecks").is_some(),
            has_waves: tool == Tool::Application,
            ..Delivery::default()
        };
        if delivery.depth > limits::RENDER_DEPTH || self.deliveries.len().max(self.pending.len()) > MOST_DELIVERIES {
            let limits = format!("{MOST_DELIVERIES} in all or of {} inside one another", limits::RENDER_DEPTH);
            return Err(node
                .origin
                .fault(format!("kustomizations, releases and applications pass the limit of {limits}")));
        }
        let objects = match self.objects_of(&key, tool, &node) {
            Err(_) if self.is_surveying => Vec::new(),
            objects => {
                objects.map_err(|fault| if fault.place.is_some() { fault } else { fault.at(node.origin.place()) })?
            }
        };
        self.bytes += objects.iter().map(|object| size(&object.value)).sum::<usize>();
        if self.bytes > 4 * limits::RENDER_OUTPUT {
            return Err(node
                .origin
                .fault(format!("the objects pass the limit of {} MiB", limits::RENDER_OUTPUT >> 18)));
        }
        let index = self.deliveries.len();
        self.deliveries.push(delivery);
        // It has been changed since it was followed, so what it brought then is outdated.
        if let Some(earlier) = self.followed.insert(key, index) {
            let kept = BTreeSet::from_iter(objects.iter().map(|object| Key::of(&object.value)));
            self.cluster.entries.retain(|key, entry| entry.owner != earlier || kept.contains(key));
        }
        for mut object in objects {
            self.cluster.place_in(&mut object, "");
            self.receive(object, index);
        }
        Ok(())
    }

    fn objects_of(&mut self, key: &Key, tool: Tool, node: &Node) -> Result<Vec<Object>, Fault> {
        let (kind, name) = (&key.kind, &key.name);
        if node.at("spec.kubeConfig").is_some() {
            let hint = "Skewlab has one cluster at a time. Give it the path or the chart alone.";
            self.miss(node, format!("{kind} {name} goes to another cluster"), hint);
            return Ok(Vec::new());
        } else if node.is_set("spec.suspend") {
            self.warn(node, format!("{kind} {name} is suspended, and is shown as it will be once it is resumed"));
        }
        match tool {
            Tool::Kustomization => self.kustomization(key, node),
            Tool::HelmRelease => self.helm_release(key, node),
            Tool::Application => self.application(key, node),
            Tool::ApplicationSet => self.application_set(key, node),
        }
    }

    /// Ties each delivery to those that it depends on, and says where Flux would wait for ever.
    fn link_dependencies(&mut self) {
        for (key, index) in self.followed.clone() {
            let Some(node) = self.cluster.node(&key) else { continue };
            for reference in node.items_at("spec.dependsOn") {
                let other = key.referred(&key.group, &key.kind, reference);
                let waits = format!("{} {} waits for {}/{}", key.kind, key.name, other.namespace, other.name);
                match self.followed.get(&other).copied() {
                    Some(other) if self.leads_to(other, index) => {
                        self.miss(&node, format!("{waits}, which waits for it in turn"), "Flux would apply neither.");
                    }
                    Some(other) => self.deliveries[index].depends_on.push(other),
                    None if self.rendered.unrendered.is_empty() => {
                        self.warn(reference, format!("{waits}, which is not among the files and is taken to be ready"));
                    }
                    None => {}
                }
            }
        }
    }

    fn leads_to(&self, from: usize, to: usize) -> bool {
        let (mut seen, mut next) = (BTreeSet::new(), vec![from]);
        while let Some(index) = next.pop() {
            next.extend(self.deliveries[index].depends_on.iter().filter(|other| seen.insert(**other)));
        }
        from == to || seen.contains(&to)
    }

    fn finish(mut self, given: &[Object]) -> Rendered {
        self.link_dependencies();
        stages::assign(&mut self.deliveries);
        let given = BTreeMap::from_iter(given.iter().map(|object| (Key::of(&object.value), &object.value)));
        let mut entries = Vec::from_iter(self.cluster.entries);
        entries.retain(|(key, entry)| given.get(key) != Some(&&entry.object.value));
        for (key, entry) in &mut entries {
            let delivery = &self.deliveries[entry.owner];
            let wave = delivery.wave(&entry.object.value);
            entry.object.stage = delivery.stages[&wave];
            if schema::pod_spec_path(&key.kind).is_some() {
                entry.object.holds_up = stages::held_up(&self.deliveries, entry.owner, wave);
            }
        }
        entries.sort_by_key(|(_, entry)| (entry.object.stage, entry.number));
        let mut rendered =
            Rendered { objects: entries.into_iter().map(|(_, entry)| entry.object).collect(), ..self.rendered };
        for faults in [&mut rendered.unrendered, &mut rendered.warnings] {
            let mut seen = BTreeSet::new();
            faults.retain(|fault| seen.insert(format!("{fault:?}")));
        }
        rendered
    }

    fn miss(&mut self, asker: &Node, message: String, hint: &str) {
        self.rendered.unrendered.push(asker.origin.fault(message).with_hint(hint));
    }

    fn warn(&mut self, at: &Node, message: String) {
        self.rendered.warnings.push(at.origin.fault(message));
    }

    fn take_notes(&mut self, builder: Builder) {
        self.rendered.unrendered.extend(builder.unrendered);
        self.rendered.warnings.extend(builder.warnings);
    }

    fn new_namespace(&self, name: &str, asker: &Node) -> Option<Object> {
        let value = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}});
        let is_new = !name.is_empty() && self.cluster.get(&Key::of(&value)).is_none();
        is_new.then(|| Object::new(value, asker.origin.place()))
    }

    /// Values that are YAML in a string. A generator may have taken the string from a file.
    fn values_in(&self, string: &Node) -> Result<Vec<Values>, Fault> {
        let file = string.origin.place().file;
        if self.files.text(&file).is_ok_and(|text| text == string.text()) {
            return Ok(vec![Values::File(file)]);
        }
        Ok(Text::of_string(string, self.files)
            .settings()?
            .iter()
            .filter(|it| it.is_map())
            .flat_map(Node::as_values)
            .collect())
    }

    /// The chart sees the kinds that the cluster's CustomResourceDefinitions add. Its tests are never run.
    fn render_chart(&mut self, files: &dyn Files, release: Release, more: &[Node]) -> Result<Vec<Object>, Fault> {
        let mut options = self.options.clone();
        options.api_versions.extend(more.iter().map(|version| version.text().to_owned()));
        for spec in self.cluster.of_kind("CustomResourceDefinition").map(|definition| &definition.value["spec"]) {
            for version in spec["versions"].items() {
                let version = format!("{}/{}", spec["group"].text(), version["name"].text());
                options.api_versions.extend([format!("{version}/{}", spec["names"]["kind"].text()), version]);
            }
        }
        let mut rendered = helm::render(files, &Release { in_cluster: true, ..release }, &options)?;
        self.rendered.unrendered.extend(rendered.unrendered);
        self.rendered.warnings.extend(rendered.warnings);
        rendered
            .objects
            .retain(|object| !object.value["metadata"]["annotations"]["helm.sh/hook"].text().starts_with("test"));
        Ok(rendered.objects)
    }
}

/// About how much memory a value takes.
fn size(value: &Value) -> usize {
    32 + value.as_str().map_or(0, str::len) + value.children().map(size).sum::<usize>()
}
