//! Expectations of how many objects there are, and where.

use std::{collections::BTreeMap, fmt::Display};

use skewlab_api::{Object, Tables};
use skewlab_manifest::expectation::{Bounds, Census, Condition, Counts, Field, Split, Subject};
use skewlab_phrase::{Phrase, phrase};
use skewlab_sim::{Cluster, Store};

use super::items::Item;

/// `since` is the position in the log from which `throughout` looks.
pub(super) fn mismatch(cluster: &Cluster, census: &Census, since: usize) -> Option<Phrase> {
    let store = cluster.store();
    let mut items = Item::all(cluster, census.subject);
    items.retain(|item| item.passes(&census.filter, store));
    if let Some(Split { by, .. }) = &census.split {
        items.retain(|item| item.place(*by, store).is_some());
    }
    if !census.count.contains(items.len() as u64) {
        return Some(phrase!("expect-count", what = what(census), wanted = range(census.count), found = items.len()));
    }
    if let Some(found) = census.throughout.then(|| worst_moment(store, census, since)).flatten() {
        return Some(phrase!("expect-throughout", what = what(census), wanted = range(census.count), found = found));
    }
    split_mismatch(cluster, census, census.split.as_ref()?, &items)
}

fn split_mismatch(cluster: &Cluster, census: &Census, split: &Split, items: &[Item]) -> Option<Phrase> {
    let (store, mut found) = (cluster.store(), BTreeMap::<&str, u64>::new());
    for node in Item::all(cluster, Subject::Nodes) {
        if census.filter.iter().filter(|it| is_about_place(it)).all(|condition| node.meets(condition, store)) {
            found.extend(node.place(split.by, store).map(|domain| (domain, 0)));
        }
    }
    items.iter().filter_map(|item| item.place(split.by, store)).for_each(|at| *found.entry(at).or_default() += 1);

    let by = field_noun(split.by.name());
    let listed = named(found.iter().map(|(name, count)| (*name, count)));
    if let Some(counts) = split.counts.as_ref().filter(|counts| !are_met(counts, &found)) {
        let wanted = match counts {
            Counts::AnyOrder(counts) => format!("{counts:?}"),
            Counts::Named(counts) => named(counts.iter().map(|(name, count)| (name.as_str(), *count))),
        };
        return Some(phrase!("expect-counts", what = what(census), by = by, wanted = wanted, found = listed));
    }
    let skew = found.values().max()? - found.values().min()?;
    let wanted = range(split.skew.filter(|wanted| !wanted.contains(skew))?);
    Some(phrase!("expect-skew", what = what(census), by = by, wanted = wanted, skew = skew, found = listed))
}

/// Such a condition also narrows the domains, as a pod's node selector does for its spread.
fn is_about_place(condition: &Condition) -> bool {
    matches!(condition, Condition::NodeLabels(_) | Condition::Text(Field::Node | Field::Zone, _))
}

fn are_met(counts: &Counts, found: &BTreeMap<&str, u64>) -> bool {
    match counts {
        Counts::AnyOrder(counts) => {
            let mut left: Vec<u64> = found.values().copied().collect();
            let mut take = |count| left.iter().position(|found| found == count).map(|at| left.swap_remove(at));
            counts.iter().all(|count| take(count).is_some()) && left.iter().all(|count| *count == 0)
        }
        Counts::Named(counts) => {
            counts.iter().all(|(name, count)| found.get(name.as_str()).unwrap_or(&0) == count)
                && found.iter().all(|(at, count)| *count == 0 || counts.iter().any(|(name, _)| name == at))
        }
    }
}

/// The count of pods that lay furthest outside the bounds, if any did.
fn worst_moment(store: &Store, census: &Census, since: usize) -> Option<u64> {
    let mut tables = Tables::clone(&store.at(since));
    let weight = |pod: &skewlab_api::Pod, tables: &Tables| u64::from(Item::Pod(pod).passes(&census.filter, tables));
    let on_node = |node: &Object, tables: &Tables| -> u64 {
        let pods = tables.pods.iter().filter(|pod| pod.node.as_ref() == Some(&node.meta().name));
        pods.map(|pod| weight(pod, tables)).sum()
    };
    let mut count: u64 = tables.pods.iter().map(|pod| weight(pod, &tables)).sum();
    let (mut fewest, mut most) = (count, count);
    let follows_nodes = census.filter.iter().any(is_about_place);
    for change in &store.log()[since..] {
        let share = |side: &Option<Object>, tables: &Tables| match (side, change.object()) {
            (Some(Object::Pod(pod)), _) => weight(pod, tables),
            (_, node @ Object::Node(_)) if follows_nodes => on_node(node, tables),
            _ => 0,
        };
        count -= share(&change.old, &tables);
        match &change.new {
            Some(object) => tables.insert(object.clone()),
            None => tables.remove(&change.object().id()),
        };
        count += share(&change.new, &tables);
        (fewest, most) = (fewest.min(count), most.max(count));
    }
    [fewest, most].into_iter().find(|count| !census.count.contains(*count))
}

fn what(census: &Census) -> Phrase {
    let subject = phrase!("expect-subject", subject = census.subject.name());
    let conditions = census.filter.iter().map(condition);
    match conditions.reduce(|first, rest| phrase!("expect-conditions", first = first, rest = rest)) {
        Some(filter) => phrase!("expect-filtered", subject = subject, filter = filter),
        None => subject,
    }
}

/// In English, as the scenario writes it.
fn condition(condition: &Condition) -> Phrase {
    let pairs =
        |labels: &[(String, String)]| Phrase::verbatim(named(labels.iter().map(|(key, value)| (key.as_str(), value))));
    let (field, value) = match condition {
        Condition::Text(field, text) => (*field, Phrase::verbatim(text)),
        Condition::Status(status) => (Field::Status, phrase!("expect-status", status = status.name())),
        Condition::Labels(labels) => (Field::Labels, pairs(labels)),
        Condition::NodeLabels(labels) => (Field::NodeLabels, pairs(labels)),
    };
    phrase!("expect-condition", field = field_noun(field.name()), value = value)
}

fn field_noun(name: &str) -> Phrase {
    phrase!("expect-field", field = name)
}

fn range(Bounds { min, max }: Bounds) -> Phrase {
    match max {
        None => phrase!("expect-at-least", min = min),
        Some(max) if max == min => Phrase::verbatim(min),
        Some(max) if min == 0 => phrase!("expect-at-most", max = max),
        Some(max) => phrase!("expect-between", min = min, max = max),
    }
}

/// `{a: 1, b: 2}`
fn named<'n>(pairs: impl Iterator<Item = (&'n str, impl Display)>) -> String {
    format!("{{{}}}", Vec::from_iter(pairs.map(|(name, value)| format!("{name}: {value}"))).join(", "))
}
