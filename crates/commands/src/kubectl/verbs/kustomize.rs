//! `kubectl kustomize`.

use super::prelude::*;
use crate::kubectl::{kustomization, to_yaml};

pub(super) const VERB: Verb = Verb::new("kustomize", "Print the objects of a kustomization")
    .takes("[FOLDER]", Operands::Other)
    .flags(&["--enable-helm --load-restrictor=LoadRestrictionsRootOnly,LoadRestrictionsNone"])
    .runs(Effect::Reads, parse);

fn parse(args: &Args) -> Parsed {
    let folder = match &args.operands[..] {
        [] => ".".to_owned(),
        [folder] => folder.clone(),
        _ => return Err(ParseError::new("specify one path to kustomization.yaml")),
    };
    let mut options = kustomization::strict();
    options.refuses_charts = !args.is_on("enable-helm");
    options.restricts_loading = args.value("load-restrictor") != Some("LoadRestrictionsNone");
    action(move |session| {
        let objects = kustomization::build(session, &folder, options.clone())?.objects;
        session.print(&Vec::from_iter(objects.iter().map(|object| to_yaml(&object.value))).join("---\n"));
        Ok(())
    })
}
