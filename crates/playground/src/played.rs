//! A text that has run, with what is worked out once for all its moments.

use std::rc::Rc;

use skewlab_commands::Run;

use crate::identity::Workloads;
use crate::load::Demands;
use crate::stops::{Stop, stops};

pub struct Played {
    pub text: String,
    pub run: Run,
    pub workloads: Rc<Workloads>,
    pub stops: Vec<Stop>,
    pub demands: Demands,
}

impl Played {
    pub fn new(text: String, run: Run) -> Self {
        let workloads = Workloads::of(run.cluster().store().log()).into();
        Self { workloads, stops: stops(&run), demands: Demands::default(), text, run }
    }

    /// Where the store's log stood at a moment. A moment past the last is the last.
    pub fn position(&self, moment: usize) -> usize {
        self.stops.get(moment).map_or(self.run.cluster().store().log().len(), |stop| stop.position)
    }
}
