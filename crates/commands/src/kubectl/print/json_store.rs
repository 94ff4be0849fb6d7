//! A whole cluster as JSON. Nearly all of it is replicas, which differ in little and are stamped from one text.

use std::{ops::Range, rc::Rc};

use serde_json::json;
use skewlab_api::{Object, ObjectMeta, Pod, PodStatus};
use skewlab_sim::Store;

use super::json_text::{ITEM_DEPTH, list_of, nested, nested_with_places, push_string};

/// The replicas of a template start in a few batches, and those of a batch share a status.
const STATUSES_KEPT: usize = 16;

/// What [`json_list`](super::json_list) makes of [`Store::items`].
pub fn store_as_json(store: &Store) -> impl Iterator<Item = String> {
    let mut latest: Option<Stamp> = None;
    list_of(store.modelled().map(move |object| {
        let Object::Pod(pod) = &object else { return nested(&object.to_json(), ITEM_DEPTH) };
        match &mut latest {
            Some(stamp) if stamp.fits(pod) => stamp.print(pod),
            _ => latest.insert(Stamp::of(pod)).text.clone(),
        }
    }))
}

struct Stamp {
    pod: Rc<Pod>,
    text: String,
    /// Where the text has the pod's name, uid, node and status, if it has them all.
    places: Vec<Range<usize>>,
    statuses: Vec<(Rc<PodStatus>, String)>,
}

impl Stamp {
    fn of(pod: &Rc<Pod>) -> Self {
        let json = Object::Pod(pod.clone()).to_json();
        let parts = [&json["metadata"]["name"], &json["metadata"]["uid"], &json["spec"]["nodeName"], &json["status"]];
        let (text, places) = nested_with_places(&json, ITEM_DEPTH, &parts);
        Self { pod: pod.clone(), text, places, statuses: Vec::new() }
    }

    fn fits(&self, pod: &Pod) -> bool {
        let own = &self.pod.metadata;
        Rc::ptr_eq(&self.pod.spec, &pod.spec)
            && self.places.len() == 4
            && pod.node.is_some()
            && *own == ObjectMeta { name: own.name.clone(), uid: own.uid.clone(), ..pod.metadata.clone() }
    }

    fn print(&mut self, pod: &Pod) -> String {
        let (mut text, mut copied) = (String::with_capacity(self.text.len() + 64), 0);
        let words = [&pod.metadata.name, &pod.metadata.uid].into_iter().chain(&pod.node);
        for (word, place) in words.zip(&self.places) {
            text.push_str(&self.text[copied..place.start]);
            push_string(&mut text, word);
            copied = place.end;
        }
        let status = self.places[3].clone();
        text.push_str(&self.text[copied..status.start]);
        text.push_str(self.status(&pod.status));
        text.push_str(&self.text[status.end..]);
        text
    }

    fn status(&mut self, status: &Rc<PodStatus>) -> &str {
        if Rc::ptr_eq(status, &self.pod.status) {
            return &self.text[self.places[3].clone()];
        }
        let known = self.statuses.iter().position(|(other, _)| Rc::ptr_eq(other, status)).unwrap_or_else(|| {
            self.statuses.truncate(STATUSES_KEPT - 1);
            self.statuses.push((status.clone(), nested(&json!(status), ITEM_DEPTH + 1)));
            self.statuses.len() - 1
        });
        &self.statuses[known].1
    }
}
