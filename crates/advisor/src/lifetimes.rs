//! What there is to say about a pod's life while no pod ends by itself and every pod that starts is ready.

use skewlab_api::{Kind, Object, ObjectId, Pod, Timestamp};
use skewlab_commands::Run;
use skewlab_manifest::Diagnostic;
use skewlab_phrase::Phrase;
use skewlab_sim::{Cluster, Store};

pub(crate) struct Unready {
    pub why: Phrase,
    pub ready_at: Option<Timestamp>,
}

pub(crate) trait Lifetimes {
    fn runs_to_an_end(&self) -> bool {
        false
    }
    fn why_unready(&self, _: &Pod) -> Option<Unready> {
        None
    }
    fn why_terminating(&self, _: &Pod) -> Option<Phrase> {
        None
    }
    fn finish_jobs(&mut self) -> Result<(), Vec<Diagnostic>> {
        Ok(())
    }
}

impl Lifetimes for Cluster {}
impl Lifetimes for Run {}

impl Lifetimes for Pod {
    fn runs_to_an_end(&self) -> bool {
        self.metadata.controller().is_some_and(|owner| owner.owner_kind() == Kind::Job)
    }
}

impl Lifetimes for Object {
    fn runs_to_an_end(&self) -> bool {
        matches!(self, Self::Job(_) | Self::CronJob(_))
    }
}

pub(crate) fn is_autoscaled(_: &Store, _: &ObjectId) -> bool {
    false
}
