//! Writing to the cluster and reporting it, with `--dry-run` and `-o` honoured in one place.

use serde_json::Value;
use skewlab_api::{Object, Timestamp};
use skewlab_sim::{ApiError, Cluster};

use super::{
    print,
    resource_type::{ResourceType, full_name},
};
use crate::{
    format::Format,
    session::{DryRun, Outcome, Session},
};

pub(super) const DRY_RUN: &str = "--dry-run[=client,server,none]";
/// The flags of a verb that writes objects and can print them.
pub(super) const WRITING: &str = "--dry-run[=client,server,none] -o|--output=";

impl Session<'_> {
    /// Returns the object as stored. Any dry run works on a copy of the cluster; the client's does not even ask.
    pub(super) fn send(
        &mut self,
        request: fn(&mut Cluster, Value) -> Result<Object, ApiError>,
        json: Value,
    ) -> Result<Value, ApiError> {
        if self.options.dry_run == DryRun::Client { Ok(json) } else { Ok(request(self.cluster, json)?.to_json()) }
    }

    /// Updates the object and reports it as `done`.
    pub(super) fn save(&mut self, json: Value, done: &str) -> Outcome {
        let saved = self.send(Cluster::update, json)?;
        self.report(&saved, done)
    }

    /// Prints `deployment.apps/web scaled`, or the object in the form that `-o` asks for.
    pub(super) fn report(&mut self, object: &Value, done: &str) -> Outcome {
        self.report_plainly(object, &format!("{done}{}", self.options.dry_run.suffix()))
    }

    /// For the verbs that do not mark a dry run.
    pub(super) fn report_plainly(&mut self, object: &Value, done: &str) -> Outcome {
        match &self.options.format {
            Format::Default | Format::Wide => self.say(format!("{} {done}", full_name(object))),
            format => self.print(&print::render(format, object, true)?),
        }
        Ok(())
    }

    pub(super) fn wait_until_gone(&mut self, object: &Object, deadline: Option<Timestamp>) -> Outcome {
        self.wait(deadline, |cluster| is_gone(cluster, object)).map_err(|expiry| {
            expiry.failure(timed_out_on(object), format!("{} to be deleted", plural_and_name(object)))
        })
    }
}

/// An object of the same name that was made since does not count.
pub(super) fn is_gone(cluster: &Cluster, object: &Object) -> bool {
    cluster.store().get(&object.id()).is_none_or(|now| now.meta().uid != object.meta().uid)
}

pub(super) const TIMED_OUT: &str = "timed out waiting for the condition";

pub(super) fn timed_out_on(object: &Object) -> String {
    format!("{TIMED_OUT} on {}", plural_and_name(object))
}

/// `pods/web`
pub(super) fn plural_and_name(object: &Object) -> String {
    format!("{}/{}", ResourceType::of(object).plural(), object.meta().name)
}
