//! What a dump says of itself.

use skewlab_api::{Object, ObjectId};
use skewlab_commands::Run;
use skewlab_manifest::{dump::Record, link::PLACEHOLDER};
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::{Store, dump_record};

/// Whether the text has nodes or pods as a real cluster gave them.
pub(crate) fn is_dump(run: &Run) -> bool {
    let mut documents = run.manifests().documents.iter();
    documents.any(|it| matches!(it.kind(), "Node" | "Pod") && it.is_dumped())
}

pub(crate) fn record(store: &Store) -> Option<(ObjectId, Record)> {
    store.others().find_map(|other| dump_record(other).map(|record| (Object::Other(other.clone()).id(), record)))
}

/// The kubeconfig context that it was asked of, unless a link has left that out.
pub(crate) fn context(store: &Store) -> Option<String> {
    record(store)?.1.context.filter(|name| !name.starts_with(PLACEHOLDER))
}

/// What it was not shown, each with the way to see that.
pub(crate) fn blind_spots(store: &Store) -> Vec<(Phrase, Phrase)> {
    record(store).map(|(_, record)| skewlab_sim::blind_spots(&record)).unwrap_or_default()
}

/// The same, each as one remark.
pub(crate) fn caveats(store: &Store) -> Vec<Phrase> {
    blind_spots(store).into_iter().map(|(what, advice)| phrase!("dump-caveat", what = what, advice = advice)).collect()
}
