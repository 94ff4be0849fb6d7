//! A text that has run, and the way to any moment of its run.

use std::borrow::Cow;
use std::rc::Rc;

use skewlab_api::{Pod, Timestamp};
use skewlab_commands::Run;
use skewlab_sim::cloud::Cloud;
use skewlab_sim::{Assumption, Store};
use skewlab_view::{Colour, PlayedStep, Scenario};

use crate::identity::Workloads;
use crate::load::Demands;
use crate::timeline::{self, Stop};
use crate::{answers, edits};

pub struct Played {
    pub text: String,
    pub run: Run,
    pub workloads: Rc<Workloads>,
    pub stops: Vec<Stop>,
    pub demands: Demands,
    pub answers: answers::Progress,
}

/// The cluster at one moment.
pub struct Scene<'p> {
    pub played: &'p Played,
    pub store: Cow<'p, Store>,
    /// In the store's log.
    pub position: usize,
    pub time: Timestamp,
}

impl Scene<'_> {
    pub fn cloud(&self) -> &Cloud {
        self.played.run.cluster().cloud()
    }

    pub fn colour_of(&self, pod: &Pod) -> Colour {
        self.played.workloads.colour_of(pod)
    }
}

impl Played {
    pub fn new(text: String, run: Run) -> Self {
        let workloads = Workloads::of(run.cluster().store().log()).into();
        Self {
            workloads,
            stops: timeline::stops(&run),
            demands: Demands::default(),
            answers: Default::default(),
            text,
            run,
        }
    }

    /// A moment past the last is the last.
    pub fn at(&self, moment: usize) -> Scene<'_> {
        let store = self.run.cluster().store();
        let position = self.position(moment);
        let store = if position == store.log().len() { Cow::Borrowed(store) } else { Cow::Owned(store.at(position)) };
        let time = self.stops.get(moment).map_or(self.run.cluster().now(), |stop| stop.time);
        Scene { played: self, store, position, time }
    }

    /// In the store's log.
    pub fn position(&self, moment: usize) -> usize {
        self.stops.get(moment).map_or(self.run.cluster().store().log().len(), |stop| stop.position)
    }

    pub fn editable(&self, moment: usize) -> edits::Subject<'_> {
        edits::Subject {
            text: &self.text,
            manifests: self.run.manifests(),
            store: self.run.cluster().store(),
            cloud: self.run.cluster().cloud(),
            run: &self.run,
            seen_at: self.position(moment),
        }
    }

    pub fn scenario(&self) -> Scenario {
        let written = self.run.manifests().scenario.as_ref();
        let steps = self.run.played().iter().enumerate().skip(1).map(|(number, step)| PlayedStep {
            command: step.command.clone(),
            note: written.and_then(|scenario| scenario.steps.get(number - 1)?.note.as_ref()).map(crate::lesson::words),
            output: step.output.text.clone(),
            failed: step.output.failed,
            moment: self.stops.partition_point(|stop| stop.moment.step <= number) - 1,
        });
        Scenario {
            title: written.and_then(|scenario| scenario.title.as_ref()).map(crate::lesson::words),
            has_words: written.is_some_and(crate::lesson::has_words),
            assumptions: self.run.cluster().assumptions().map(Assumption::phrase).collect(),
            steps: steps.collect(),
            timeline: timeline::timeline(self),
        }
    }
}
