//! What happens once, to the objects of all the kustomizations together.

use skewlab_manifest::rendering::Fault;

use super::gather::Gathered;
use super::loader::Builder;
use super::resource::{self, Generator, REPEATED_ID, Resource, check_unique, stringify_metadata};
use super::{order, references, transformers, vars};
use crate::tree::{Data, Node};

const VERSION: &str = "v5.8.1";

impl Builder<'_> {
    /// Builds `spec` as the kustomization of `folder`, with `given` before its resources.
    pub fn build(&mut self, folder: &str, spec: &Node, given: Vec<Node>) -> Result<Vec<Node>, Fault> {
        self.folders = vec![folder.into()];
        let resources = resource::objects(given)?.into_iter().map(Resource::from).collect();
        let mut gathered = Gathered { resources, ..Gathered::default() };
        self.gather(&mut gathered, spec, "")?;

        let Gathered { mut resources, config, vars } = gathered;
        transformers::add_hashes(&mut resources);
        self.budget.steps(resources.len().saturating_mul(config.size()) / 16, &spec.origin)?;
        references::follow_renames(&mut resources, &config)?;
        vars::resolve(&mut resources, &vars, config.table("varReference"), self.is_whole(), &mut self.budget)?;
        resources.retain(|resource| !is_local(&resource.node));
        check_unique(&resources, REPEATED_ID)?;
        order::sort(&mut resources, spec.at("sortOptions"))?;
        for option in spec.items_at("buildMetadata") {
            self.add_build_metadata(&mut resources, option);
        }
        resources.iter_mut().for_each(|resource| stringify_metadata(&mut resource.node, "annotations"));
        Ok(resources.into_iter().map(|resource| resource.node).collect())
    }

    fn add_build_metadata(&mut self, resources: &mut [Resource], option: &Node) {
        for resource in resources {
            let (field, key, text) = match option.text() {
                "managedByLabel" => ("labels", "app.kubernetes.io/managed-by", format!("kustomize-{VERSION}")),
                "originAnnotations" => ("annotations", "config.kubernetes.io/origin", origin(resource, self.folder())),
                other => {
                    return self
                        .warnings
                        .push(option.origin.fault(format!("Skewlab does not add the metadata of {other}")));
                }
            };
            let map = resource.node.entry("metadata", Data::MAP).entry(field, Data::MAP);
            map.set(key, Node::string(text, option.origin.clone()));
        }
    }
}

/// Whether it is only there for the build to read.
fn is_local(object: &Node) -> bool {
    let mark = object.at("metadata.annotations").and_then(|all| all.get("config.kubernetes.io/local-config"));
    mark.is_some_and(|mark| mark.text() != "false")
}

fn origin(resource: &Resource, folder: &str) -> String {
    let from_folder = |path: &str| {
        let (folder, path) = (Vec::from_iter(folder.split_terminator('/')), Vec::from_iter(path.split('/')));
        let shared = folder.iter().zip(&path).take_while(|(a, b)| a == b).count();
        "../".repeat(folder.len() - shared) + &path[shared..].join("/")
    };
    match &resource.generator {
        Some(Generator { kind, file, name }) => {
            let name = if name.is_empty() { String::new() } else { format!("  name: {name}\n") };
            format!("configuredIn: {}\nconfiguredBy:\n  apiVersion: builtin\n  kind: {kind}\n{name}", from_folder(file))
        }
        None => format!("path: {}\n", from_folder(&resource.node.origin.place().file)),
    }
}
