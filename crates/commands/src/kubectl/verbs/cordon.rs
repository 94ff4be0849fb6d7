//! `kubectl cordon` and `kubectl uncordon`

use super::prelude::*;

pub(super) const USAGE: &str = "(NODE... | -l SELECTOR)";

pub(super) const CORDON: Verb = Verb::new("cordon", "Keep new pods off nodes")
    .takes(USAGE, Operands::Nodes)
    .flags(&["-l|--selector=", DRY_RUN])
    .runs(Effect::Changes, |args| parse(args, true));

pub(super) const UNCORDON: Verb = Verb::new("uncordon", "Let new pods onto nodes again")
    .takes(USAGE, Operands::Nodes)
    .flags(&["-l|--selector=", DRY_RUN])
    .runs(Effect::Changes, |args| parse(args, false));

fn parse(args: &Args, unschedulable: bool) -> Parsed {
    let nodes = parse_nodes(args)?;
    action(move |session| set_unschedulable(session, &nodes, unschedulable).map(drop))
}

pub(super) fn parse_nodes(args: &Args) -> Result<Targets, ParseError> {
    if args.operands.is_empty() && args.value("selector").is_none_or(str::is_empty) {
        return Err(ParseError::new("name a node, or select some with -l"));
    }
    Targets::parse_of_type(args, "nodes")
}

/// Returns the nodes. If one is missing, none is touched.
pub(super) fn set_unschedulable(session: &mut Session, nodes: &Targets, unschedulable: bool) -> Outcome<Vec<Object>> {
    let found = nodes.find(session)?;
    session.for_each(&found.missing, |_, missing| Err(missing.failure("")))?;
    let done = if unschedulable { "cordoned" } else { "uncordoned" };
    session.for_each(&found.objects, |session, object| {
        let mut json = object.to_json();
        match object {
            Object::Node(node) if node.spec.unschedulable == unschedulable => {
                session.report(&json, &format!("already {done}"))
            }
            Object::Node(_) => {
                *json.at_mut("spec.unschedulable") = unschedulable.into();
                session.save(json, done)
            }
            _ => Err(Failure::new(format!("{} is not a node", full_name(&json)))),
        }
    })?;
    Ok(found.objects)
}
