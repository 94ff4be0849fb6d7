//! The parts of an input that would have made pods or nodes, and that Skewlab does not model. While there is one, no
//! verdict holds for the whole.

mod dump;
mod eks;
mod kinds;
mod tools;

use std::{cell::LazyCell, collections::BTreeSet};

use skewlab_api::{FieldPath, Kind, ObjectId, Other};
use skewlab_commands::Run;
use skewlab_manifest::{Document, Manifests, Span, Unrendered};
use skewlab_phrase::{Phrase, phrase};

use self::kinds::Yield;
pub use self::kinds::is_known_operator;
use crate::{
    findings::{IGNORE, NOT_MODELLED, Places},
    load::id_of,
};

#[derive(Clone, Debug)]
pub struct Unseen {
    pub object: Option<ObjectId>,
    /// Tells it from the others that have no object.
    pub name: String,
    pub span: Option<Span>,
    /// What it is, and what is missing for that.
    pub words: Phrase,
    /// How to make it seen.
    pub advice: Phrase,
}

/// Those of the run's text and of what its steps applied, less those that an annotation accepts.
pub fn parts(run: &Run) -> Vec<Unseen> {
    let manifests = run.manifests();
    let kustomizations = manifests.documents.iter().filter(|document| is_kustomization(document));
    let unbuilt = kustomizations.map(|document| Unseen {
        object: None,
        name: format!("{} {}", document.kind(), manifests.locate(document.origin, &FieldPath::root()).file),
        span: Some(manifests.locate(document.origin, &FieldPath::from("kind"))),
        words: phrase!("unseen-kustomization"),
        advice: phrase!("unseen-advice-manifests"),
    });
    [
        unrendered(manifests),
        custom_resources(run),
        pools(run),
        unbuilt.collect(),
        eks::parts(run),
        tools::assumed(run),
        dump::parts(run),
    ]
    .concat()
}

fn pools(run: &Run) -> Vec<Unseen> {
    let (cluster, store) = (run.cluster(), run.cluster().store());
    let part = |(id, words, advice): (ObjectId, Phrase, Phrase)| {
        let is_accepted = accepts(store.get(&id)?.meta().annotations.value(IGNORE));
        let span = cluster.origin(&id).map(|origin| run.manifests().locate(origin, &FieldPath::from("kind")));
        (!is_accepted).then(|| Unseen { object: Some(id), name: String::new(), span, words, advice })
    };
    crate::karpenter::unseen::pools(store).filter_map(part).collect()
}

fn unrendered(manifests: &Manifests) -> Vec<Unseen> {
    let part = |Unrendered { diagnostic, origin }: &Unrendered| {
        let asker = manifests.documents.iter().find(|document| Some(document.origin) == *origin);
        let ignored = asker.and_then(|document| document.value["metadata"]["annotations"][IGNORE].as_str());
        let advice = diagnostic.hint.as_ref().map_or_else(|| phrase!("unseen-advice-manifests"), Phrase::verbatim);
        (!accepts(ignored)).then(|| Unseen {
            object: asker.map(|document| id_of(&document.value)),
            name: if asker.is_some() { String::new() } else { diagnostic.message.clone() },
            span: diagnostic.span.clone(),
            words: Phrase::verbatim(format!("{}.", diagnostic.message.trim_end_matches('.'))),
            advice,
        })
    };
    manifests.unrendered.iter().filter_map(part).collect()
}

fn is_kustomization(document: &Document) -> bool {
    document.api_version().starts_with("kustomize.config.k8s.io/")
}

fn custom_resources(run: &Run) -> Vec<Unseen> {
    let (cluster, store) = (run.cluster(), run.cluster().store());
    let places = LazyCell::new(|| Places::new(run, store));
    let owners = LazyCell::new(|| {
        let owned = store.all().filter(|object| object.kind().is_workload());
        let references = owned.flat_map(|object| object.meta().owner_references.to_vec());
        BTreeSet::from_iter(references.map(|owner| (owner.kind, owner.name)))
    });
    let has_dumped_pods =
        LazyCell::new(|| run.manifests().documents.iter().any(|it| it.kind() == "Pod" && it.is_dumped()));
    let part = |other: &Other| {
        let made = kinds::yield_of(&other.api_version, &other.kind, other.rest.get("spec"))?;
        let id = ObjectId { kind: Kind::Other(other.kind.clone()), key: other.metadata.key() };
        // A dump has the pods that were made. It cannot have the nodes that would be.
        let has_its_pods = owners.contains(&(other.kind.clone(), other.metadata.name.clone()))
            || cluster.written(&id).is_some_and(Document::is_dumped) && *has_dumped_pods;
        // What a step applies is not followed.
        let is_rendered = cluster.written(&id).is_some_and(Document::is_followed);
        if made != Yield::Nodes && has_its_pods || is_rendered || accepts(other.metadata.annotations.value(IGNORE)) {
            return None;
        }
        let (kind, name) = (&id.kind, &id.key.name);
        let (words, advice) = match made {
            Yield::Pods => (phrase!("unseen-pods", kind = kind, name = name), phrase!("unseen-advice-pods")),
            Yield::Nodes => (phrase!("unseen-nodes", kind = kind, name = name), phrase!("unseen-advice-nodes")),
            Yield::Manifests => {
                (phrase!("unseen-manifests", kind = kind, name = name), phrase!("unseen-advice-manifests"))
            }
        };
        let field = FieldPath::from("kind");
        let written = cluster.origin(&id).map(|origin| run.manifests().locate(origin, &field));
        let span = written.or_else(|| places.of_field(&id, &field));
        Some(Unseen { object: Some(id), name: String::new(), span, words, advice })
    };
    store.others().filter_map(|other| part(other)).collect()
}

/// Whether the value of the annotation that silences findings names this one.
fn accepts(ignored: Option<&str>) -> bool {
    ignored.is_some_and(|names| names.split([',', ' ']).any(|name| name.trim() == NOT_MODELLED))
}
