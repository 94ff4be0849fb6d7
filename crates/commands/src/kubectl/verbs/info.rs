//! `kubectl api-resources` and `kubectl version`

use skewlab_api::sorting::Sort;

use super::prelude::*;
use crate::kubectl::print::table;

pub(super) const API_RESOURCES: Verb =
    Verb::new("api-resources", "List the types that are simulated or in use").runs(Effect::Reads, api_resources);

pub(super) const VERSION: Verb =
    Verb::new("version", "Show the version that is simulated").runs(Effect::Reads, version);

fn api_resources(args: &Args) -> Parsed {
    args.exactly([])?;
    action(|session| {
        let mut types = ResourceType::in_use(session.cluster);
        types.order_by_key(|each| (each.group().to_owned(), each.plural()));
        let mut rows = vec![["NAME", "SHORTNAMES", "APIVERSION", "NAMESPACED", "KIND"].map(str::to_owned).to_vec()];
        for each in types {
            let (plural, namespaced) = (each.plural(), each.namespaced.to_string());
            let cells = [&plural, each.short_names(), &each.api_version, &namespaced, each.kind.name()];
            rows.push(cells.map(str::to_owned).to_vec());
        }
        session.print(&table(&rows));
        Ok(())
    })
}

fn version(args: &Args) -> Parsed {
    args.exactly([])?;
    action(|session| {
        session.say("Client Version: v1.34.3\nServer Version: v1.34.3 (simulated by Skewlab)");
        Ok(())
    })
}
