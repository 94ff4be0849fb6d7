//! `kubectl replace`

use skewlab_api::keys::LAST_APPLIED;

use super::{
    apply::with_last_applied,
    delete::{self, Deletion},
    prelude::*,
};
use crate::kubectl::files::{self, Files, Manifest};

pub(super) const VERB: Verb = Verb::new("replace", "Replace objects whole; with --force, delete and create them")
    .takes("-f FILE|FOLDER", Operands::Other)
    .flags(&[files::FLAGS, delete::FLAGS, "--save-config", WRITING])
    .runs(Effect::Changes, parse);

fn parse(args: &Args) -> Parsed {
    let files = Files::required(args)?;
    let deletion = args.is_on("force").then(|| Deletion::parse_for_replace(args)).transpose()?;
    let save_config = args.is_on("save-config");
    action(move |session| {
        let manifests = files.read(session)?;
        let mut request: fn(&mut Cluster, Value) -> _ = Cluster::update;
        if let Some(deletion) = &deletion {
            let old =
                manifests.iter().flatten().filter_map(|manifest| session.cluster.store().get(&manifest.json.id()));
            deletion.run(session, old.collect())?;
            request = Cluster::create;
        }
        session.for_each(manifests, |session, manifest| {
            let manifest: Manifest = manifest?;
            let mut json = manifest.json.clone();
            if save_config || !json["metadata"]["annotations"][LAST_APPLIED].is_null() {
                json = with_last_applied(json);
            }
            let replaced = session.send(request, json);
            session.report(&replaced.map_err(|e| Failure::refused(&e, &manifest.context("replacing")))?, "replaced")
        })
    })
}
