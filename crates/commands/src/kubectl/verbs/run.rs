//! `kubectl run`

use std::collections::BTreeMap;

use skewlab_api::patch;

use super::{
    create::{Draft, name, ports},
    prelude::*,
};
use crate::flags::invalid;

pub(super) const VERB: Verb = Verb::new("run", "Create one pod")
    .takes("NAME --image=IMAGE [-- ARG...]", Operands::Other)
    .flags(&[
        "--image= -l|--labels= --annotations= --env= --port= --restart=Always,OnFailure,Never --command --overrides= \
         --override-type=merge,strategic --image-pull-policy=Always,IfNotPresent,Never --save-config",
        WRITING,
    ])
    .runs(Effect::Changes, parse);

fn parse(args: &Args) -> Parsed {
    let name = name(args)?;
    let map = |words: Vec<&str>| words.into_iter().map(targets::key_and_value).collect::<Result<BTreeMap<_, _>, _>>();
    let labels = map(args.value("labels").unwrap_or(&format!("run={name}")).split(',').collect())?;
    let annotations = Some(map(args.values("annotations").collect())?).filter(|map| !map.is_empty());
    let variable = |word| targets::key_and_value(word).map(|(name, value)| json!({"name": name, "value": value}));
    let container = json!({
        "name": name, "image": args.required("image")?, "imagePullPolicy": args.value("image-pull-policy"),
        (if args.is_on("command") { "command" } else { "args" }): args.around_dashes().1,
        "env": args.values("env").map(variable).collect::<Result<Vec<_>, _>>()?,
        "ports": ports(args)?, "resources": {},
    });
    let restart_policy = args.value("restart").unwrap_or("Always");
    let pod = json!({
        "metadata": {"labels": labels, "annotations": annotations},
        "spec": {"containers": [container], "dnsPolicy": "ClusterFirst", "restartPolicy": restart_policy},
        "status": {},
    });
    let mut draft = Draft::new(args, "v1", "Pod", pod)?;
    if let Some(text) = args.value("overrides") {
        let overrides = serde_json::from_str(text).ok().filter(Value::is_object);
        let overrides = overrides.ok_or_else(|| invalid("overrides", text, "a JSON object"))?;
        match args.value("override-type") {
            Some("strategic") => draft.json = patch::strategic(&draft.json, &overrides).map_err(ParseError::new)?,
            _ => patch::merge(&mut draft.json, &overrides),
        }
    }
    action(move |session| draft.clone().create(session))
}
