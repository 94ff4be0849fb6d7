//! `kubectl wait`

use std::time::Duration;

use skewlab_api::ObjectId;

use super::prelude::*;
use crate::{
    flags::invalid,
    jsonpath::Path,
    kubectl::client::{TIMED_OUT, is_gone, timed_out_on},
};

pub(super) const VERB: Verb = Verb::new("wait", "Let time pass until objects meet a condition")
    .takes("(TYPE NAME... | TYPE/NAME... | -f FILE) --for=CONDITION", Operands::Objects)
    .flags(&["--for= --timeout= --all -A|--all-namespaces --field-selector= -o|--output=", targets::FLAGS])
    .runs(Effect::Waits, parse);

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

enum Goal {
    Created,
    Deleted,
    Condition {
        name: String,
        status: String,
    },
    /// Without a value, the field need only exist.
    Field {
        path: Path,
        value: Option<String>,
    },
}

fn parse(args: &Args) -> Parsed {
    let targets = Targets::parse_explicit(args, &args.operands)?;
    let goal = Goal::parse(args.required("for")?)?;
    // A negative timeout means none.
    let is_endless = args.value("timeout").is_some_and(|text| text.starts_with('-'));
    let timeout = if is_endless { None } else { Some(args.duration("timeout")?.unwrap_or(DEFAULT_TIMEOUT)) };
    action(move |session| {
        let deadline = session.deadline(timeout);
        let mut found = targets.find(session)?;
        match goal {
            Goal::Deleted => found.missing.clear(),
            Goal::Created if !found.missing.is_empty() => {
                let ids: Vec<ObjectId> = found.missing.iter().map(|missing| missing.id.clone()).collect();
                let exist = |cluster: &Cluster| ids.iter().all(|id| cluster.store().get(id).is_some());
                session
                    .wait(deadline, exist)
                    .map_err(|expiry| expiry.failure(TIMED_OUT, "the object to be created"))?;
                found = targets.find(session)?;
            }
            _ if found.objects.is_empty() && found.missing.is_empty() => {
                return Err(Failure::new("no matching resources found"));
            }
            _ => {}
        }
        found.for_each(session, |session, object| {
            let waited = session.wait(deadline, |cluster| goal.is_met(cluster, &object));
            waited.map_err(|expiry| expiry.failure(timed_out_on(&object), "the condition"))?;
            session.report(&object.to_json(), "condition met")
        })
    })
}

impl Goal {
    fn parse(text: &str) -> Result<Self, ParseError> {
        let (form, rest) = text.split_once('=').unwrap_or((text, ""));
        match (form.to_lowercase().as_str(), rest.is_empty()) {
            ("create", true) => Ok(Self::Created),
            ("delete", true) => Ok(Self::Deleted),
            ("condition", false) => {
                let (name, status) = rest.split_once('=').unwrap_or((rest, "true"));
                Ok(Self::Condition { name: name.to_owned(), status: status.to_owned() })
            }
            ("jsonpath", false) => {
                // A filter in the path may hold `==`.
                let path_end = rest.rfind(['}', ']']).unwrap_or(0);
                let (path, value) = rest.split_at(rest[path_end..].find('=').map_or(rest.len(), |at| path_end + at));
                let value = value.strip_prefix('=').map(|value| value.trim_matches(['\'', '"']).to_owned());
                Ok(Self::Field { path: Path::parse(path)?, value })
            }
            _ => Err(invalid("for", text, "create, delete, condition=NAME[=STATUS] or jsonpath='{PATH}'[=VALUE]")),
        }
    }

    fn is_met(&self, cluster: &Cluster, object: &Object) -> bool {
        let current = || cluster.store().get(&object.id()).map(|object| object.to_json()).unwrap_or_default();
        match self {
            Self::Created => true,
            Self::Deleted => is_gone(cluster, object),
            Self::Condition { name, status } => current()["status"]["conditions"].items().iter().any(|condition| {
                condition["type"].text().eq_ignore_ascii_case(name)
                    && condition["status"].text().eq_ignore_ascii_case(status)
            }),
            Self::Field { path, value } => match (path.select(&current()).as_deref(), value) {
                (Ok([found]), Some(value)) => found.text().trim() == value.trim(),
                (Ok([_, ..]), None) => true,
                _ => false,
            },
        }
    }
}
