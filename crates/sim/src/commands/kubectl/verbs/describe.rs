//! `kubectl describe`

use super::prelude::*;
use crate::commands::kubectl::{describe::describe, to_yaml};

pub(super) const VERB: Verb = Verb::new("describe", "Show objects in detail, with their events")
    .takes(targets::USAGE, Operands::Objects)
    .flags(&["-A|--all-namespaces --show-events", targets::FLAGS])
    .runs(Effect::Reads, parse);

fn parse(args: &Args) -> Parsed {
    let targets = Targets::parse(args, &args.operands)?;
    let with_events = !args.is_off("show-events");
    action(move |session| {
        let found = targets.find_or_say_none(session)?;
        let pages = join(found.objects.iter().map(|object| page(session.cluster, object, with_events)), "\n\n");
        session.print(&pages);
        // A name that no object has is tried as the start of names.
        session.for_each(&found.missing, |session, missing| {
            let key = &missing.id.key;
            let mut others = missing.resource.list(session.cluster, Some(&key.namespace));
            others.retain(|other| other.meta().name.starts_with(key.name.as_str()));
            others.iter().for_each(|other| session.say(page(session.cluster, other, with_events)));
            if others.is_empty() { Err(missing.failure("")) } else { Ok(()) }
        })
    })
}

fn page(cluster: &Cluster, object: &Object, with_events: bool) -> String {
    describe(cluster, object, with_events).unwrap_or_else(|| {
        format!("# Skewlab does not describe a {}. This is its YAML.\n{}", object.kind(), to_yaml(&object.to_json()))
    })
}
