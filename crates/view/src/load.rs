//! The demand on a workload: the slider that sets it, and its line on the timeline.

use skewlab_phrase::Phrase;

use crate::{Colour, ObjectId, view_data};

view_data! {
    /// An autoscaled workload.
    pub struct Dial {
        pub workload: ObjectId,
        pub colour: Colour,
        /// What the slider sets: `cpu`, `memory` or a metric's name.
        pub metric: String,
        /// The slider's amounts, from none to more than the maximum can serve.
        pub notches: Vec<String>,
        /// The one that is nearest to the load.
        pub notch: usize,
        /// The load as it was given. `None` while there is none.
        pub amount: Option<String>,
        pub replicas: u32,
        pub least: u32,
        pub most: u32,
        /// What the autoscaler makes of it.
        pub state: Phrase,
        /// It cannot give what the load asks for.
        pub is_stuck: bool,
    }

    /// A workload's load, from one moment on.
    pub struct Demand {
        pub moment: usize,
        /// How many pods it would take to serve, in hundredths. `None` once the load has been taken away.
        pub worth: Option<u32>,
        /// The amount, against what the ready pods can serve.
        pub words: Phrase,
    }
}
