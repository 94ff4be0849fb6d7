//! `kubectl describe`

use super::prelude::*;
use crate::kubectl::{describe::describe, events, targets::Missing, to_yaml};

pub(super) const VERB: Verb = Verb::new("describe", "Show objects in detail, with their events")
    .takes(targets::USAGE, Operands::Objects)
    .flags(&["-A|--all-namespaces --show-events", targets::FLAGS])
    .runs(Effect::Reads, parse);

fn parse(args: &Args) -> Parsed {
    let targets = Targets::parse(args, &args.operands)?;
    let with_events = !args.is_off("show-events");
    action(move |session| {
        let found = targets.find_or_say_none(session)?;
        let cluster = &*session.cluster;
        let events = with_events.then(|| events::by_object(cluster));
        let page = |object: &Object| page(cluster, object, events.as_ref());
        let mut text = join(found.objects.iter().map(page), "\n\n");
        let mut missing = found.missing;
        // A name that no object has is tried as the start of names.
        missing.retain(|Missing { resource, id, .. }| {
            let mut others = resource.list(cluster, Some(&id.key.namespace));
            others.retain(|other| other.meta().name.starts_with(id.key.name.as_str()));
            text.extend(others.iter().map(|other| page(other) + "\n"));
            others.is_empty()
        });
        session.print(&text);
        session.for_each(missing, |_, missing| Err(missing.failure("")))
    })
}

fn page(cluster: &Cluster, object: &Object, events: Option<&events::ByObject>) -> String {
    describe(cluster, object, events).unwrap_or_else(|| {
        format!("# Skewlab does not describe a {}. This is its YAML.\n{}", object.kind(), to_yaml(&object.to_json()))
    })
}
