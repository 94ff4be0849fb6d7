//! `kubectl scale`

use super::prelude::*;

pub(super) const VERB: Verb = Verb::new("scale", "Set a workload's number of replicas")
    .takes("(TYPE NAME... | TYPE/NAME... | -f FILE) --replicas=COUNT", Operands::Objects)
    .flags(&["--replicas= --current-replicas= --all", targets::FLAGS, WRITING])
    .runs(Effect::Changes, parse);

/// What the server says of a subresource that a kind does not have.
pub(super) fn no_such_subresource() -> Failure {
    Failure("Error from server (NotFound): the server could not find the requested resource".to_owned())
}

fn parse(args: &Args) -> Parsed {
    let targets = Targets::parse_explicit(args, &args.operands)?;
    let replicas = args.number::<i32>("replicas")?.filter(|count| *count >= 0).ok_or_else(|| {
        ParseError::new("The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0")
    })?;
    let expected = args.number::<i32>("current-replicas")?.filter(|count| *count >= 0);
    action(move |session| {
        let found = targets.find(session)?;
        if found.objects.is_empty() {
            let missing = join(found.missing.iter().map(|missing| format!(" {}", missing.message())), ",");
            return Err(Failure::new(format!("no objects passed to scale{missing}")));
        }
        found.for_each(session, |session, object| {
            let current = object.replicas().ok_or_else(no_such_subresource)?;
            if let Some(expected) = expected.filter(|expected| *expected != current) {
                return Err(Failure::new(format!("Expected replicas to be {expected}, was {current}")));
            }
            let mut json = object.to_json();
            *json.at_mut("spec.replicas") = replicas.into();
            session.save(json, "scaled")
        })
    })
}
