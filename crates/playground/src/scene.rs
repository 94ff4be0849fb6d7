//! The cluster at one moment of a run.

use std::borrow::Cow;

use skewlab_api::{Pod, Timestamp};
use skewlab_sim::Store;
use skewlab_sim::cloud::Cloud;
use skewlab_view::Colour;

use crate::played::Played;

pub struct Scene<'p> {
    pub played: &'p Played,
    pub store: Cow<'p, Store>,
    /// In the store's log.
    pub position: usize,
    pub time: Timestamp,
}

impl Played {
    /// A moment past the last is the last.
    pub fn at(&self, moment: usize) -> Scene<'_> {
        let latest = self.run.cluster().store();
        let position = self.position(moment);
        let is_latest = position == latest.log().len();
        let store = if is_latest { Cow::Borrowed(latest) } else { Cow::Owned(latest.at(position)) };
        let time = self.stops.get(moment).map_or(self.run.cluster().now(), |stop| stop.time);
        Scene { played: self, store, position, time }
    }
}

impl Scene<'_> {
    pub fn cloud(&self) -> &Cloud {
        self.played.run.cluster().cloud()
    }

    pub fn colour_of(&self, pod: &Pod) -> Colour {
        self.played.workloads.colour_of(pod)
    }
}
