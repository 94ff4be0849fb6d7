//! `kubectl events`

use super::prelude::*;
use crate::{
    flags::invalid,
    kubectl::{events, print::table},
};

pub(super) const VERB: Verb = Verb::new("events", "List events, the latest last")
    .flags(&["-A|--all-namespaces --for= --types= --no-headers"])
    .runs(Effect::Reads, parse);

fn parse(args: &Args) -> Parsed {
    args.exactly([])?;
    let subject = args.value("for").map(targets::type_and_name).transpose()?;
    let types: Vec<_> = args.list("types").iter().map(|name| name.to_lowercase()).collect();
    if let Some(other) = types.iter().find(|name| !matches!(name.as_str(), "normal" | "warning")) {
        return Err(invalid("types", other, "Normal, Warning or both"));
    }
    let (everywhere, with_headers) = (args.is_on("all-namespaces"), !args.is_on("no-headers"));
    action(move |session| {
        let (cluster, namespace) = (&*session.cluster, session.namespace());
        let mut shown = events::recent(cluster);
        shown.retain(|event| everywhere || events::namespace(event) == namespace);
        shown.retain(|event| types.is_empty() || types.contains(&events::severity(event).to_lowercase()));
        if let Some((type_name, name)) = &subject {
            let kind = ResourceType::find(type_name, cluster)?.kind;
            shown.retain(|event| event.object.kind == kind && event.object.key.name == name);
        }
        let headers = ["NAMESPACE", "LAST SEEN", "TYPE", "REASON", "OBJECT", "MESSAGE"];
        let row = |cells: [&str; 6]| cells.into_iter().skip((!everywhere).into()).map(str::to_owned).collect();
        let rows = shown.iter().map(|event| {
            let seen = events::last_seen(event, cluster.now());
            let object = format!("{}/{}", event.object.kind, event.object.key.name);
            row([events::namespace(event), &seen, events::severity(event), event.reason, &object, event.message.trim()])
        });
        let text = match shown.is_empty() {
            true if everywhere => "No events found.\n".to_owned(),
            true => format!("No events found in {namespace} namespace.\n"),
            false => table(&with_headers.then(|| row(headers)).into_iter().chain(rows).collect::<Vec<_>>()),
        };
        session.print(&text);
        Ok(())
    })
}
