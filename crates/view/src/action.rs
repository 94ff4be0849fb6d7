//! What a user does with the page's controls. Each action becomes a change to the text.

use skewlab_phrase::Phrase;

use crate::{Environment, File, GroupSize, ObjectId, RuleId, Splice, view_data};

/// The key of a form's row, and what it was set to.
pub type Setting = (String, String);

view_data! {
    /// The two meanings of a change.
    #[derive(Copy, Eq)]
    pub enum Mode {
        /// A step is added, and the cluster reacts from where it stands.
        Running,
        /// The YAML is edited in place, and everything replays.
        Setup,
    }

    pub enum Action {
        MoveNode { node: String, zone: String },
        /// Adds a node like those that are there. A zone comes to exist with its first node.
        AddNode { zone: String },
        FlipSpread(RuleId),
        FlipBinding { class: String },
        AddStorageClass { class: String },
        /// Relative, so that quick clicks add up.
        Scale { workload: ObjectId, by: i32 },
        /// Sets a row of an object's form.
        Set { object: ObjectId, setting: Setting },
        /// Adds what the form of a new object of this kind holds, after these settings.
        Add { kind: String, settings: Vec<Setting> },
        Restart(ObjectId),
        /// With `revises`, it takes the place of the last step if that set the same load, so that one drag is one step.
        SetLoad { workload: ObjectId, metric: String, amount: String, revises: bool },
        DeletePod(ObjectId),
        Nodes(Nodes, NodeAction),
        /// One node at a time.
        DrainEach(Selection, Afterwards),
        /// EC2 takes back those of them that are Spot.
        Interrupt(Nodes),
        /// Launches fail there from now on.
        RunOut { zone: String },
        ResizeGroup { group: String, size: GroupSize, by: i32 },
        SetGroupZones { group: String, zones: Vec<String> },
        /// Deletes a volume's claim, so that a StatefulSet's pod starts again with a new disk.
        GiveUpDisk { volume: String },
        DeleteOrphan(ObjectId),
        /// Writes one of the scenario's files. Steps that have read it keep what they read, except in the starting setup.
        SetFile(File),
        /// Puts a file's edit in its place, and runs again what last applied the file.
        ApplyFile(String),
        /// Drops the edit of a file that no step has applied.
        DiscardFileEdit(String),
        /// Deploys this environment of the repository, in place of the present one.
        Deploy(Environment),
        /// Lets this many virtual seconds pass.
        Sleep(u64),
        EditStep { index: usize, command: String },
        RemoveStep(usize),
    }

    pub enum Nodes {
        One(String),
        Zone(String),
    }

    pub enum NodeAction {
        Cordon,
        Uncordon,
        Drain,
        /// As kubectl takes it: `key=value:Effect`, with a final `-` to remove it.
        Taint(String),
        /// As kubectl takes it: `key=value`, or `key-` to remove it.
        Label(String),
        Fail,
        Recover,
        Delete,
    }

    pub enum Selection {
        All,
        Zone(String),
        /// A node group, or a pool.
        Group(String),
    }

    /// What becomes of a node once it is drained.
    #[derive(Copy, Eq)]
    pub enum Afterwards {
        Uncordoned,
        Replaced,
        /// Its replacement joined before the drain.
        ReplacedFirst,
        KeptCordoned,
    }

    pub struct Change {
        pub splice: Splice,
        pub mode: Mode,
        /// The command that was added, or the edit in a few words.
        pub summary: Phrase,
    }

    /// What a change would do, found by playing it.
    pub struct Plan {
        pub mode: Mode,
        /// The commands that it adds, or the edit in a few words.
        pub lines: Vec<Phrase>,
        /// The error of the first step that would fail.
        pub failure: Option<String>,
        /// Each disk that would be newly stranded, with its zone and its pod.
        pub stranded: Vec<Phrase>,
        /// Each pod that would end Pending and is not so now, with why.
        pub pending: Vec<Phrase>,
        /// The pods that would go, with none to take their place.
        pub lost: Vec<Phrase>,
        /// The monthly cost in cents, before and after.
        pub cost: Option<(u64, u64)>,
    }
}

impl Action {
    /// What the action means while the switch is left on automatic, and the scenario has no step.
    pub fn default_mode(&self) -> Mode {
        match self {
            Self::FlipSpread(_)
            | Self::FlipBinding { .. }
            | Self::AddStorageClass { .. }
            | Self::AddNode { .. }
            | Self::SetFile(_)
            | Self::Deploy(_)
            | Self::Set { .. }
            | Self::Add { .. }
            | Self::Scale { .. } => Mode::Setup,
            Self::MoveNode { .. }
            | Self::Restart(_)
            | Self::SetLoad { .. }
            | Self::DeletePod(_)
            | Self::Nodes(..)
            | Self::DrainEach(..)
            | Self::Interrupt(_)
            | Self::RunOut { .. }
            | Self::ResizeGroup { .. }
            | Self::SetGroupZones { .. }
            | Self::GiveUpDisk { .. }
            | Self::DeleteOrphan(_)
            | Self::ApplyFile(_)
            | Self::DiscardFileEdit(_)
            | Self::Sleep(_)
            | Self::EditStep { .. }
            | Self::RemoveStep(_) => Mode::Running,
        }
    }
}
