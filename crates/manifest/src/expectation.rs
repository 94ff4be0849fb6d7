//! What a scenario can expect of the cluster, or of a command's output.

use std::fmt;

use crate::Span;

/// A command, and where it is written.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub run: String,
    pub span: Span,
}

/// An enum whose values are words of the file format.
macro_rules! words {
    ($(#[$doc:meta])* $type:ident { $($variant:ident $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type {
            $($variant,)*
        }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// As the file spells it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }
    };
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    pub check: Check,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Check {
    Objects(Census),
    Output(Printed),
}

/// How many objects pass a filter, and where they lie.
#[derive(Clone, Debug, PartialEq)]
pub struct Census {
    pub subject: Subject,
    /// All must hold.
    pub filter: Vec<Condition>,
    pub count: Bounds,
    /// With it, an object that lies in no domain is not counted at all.
    pub split: Option<Split>,
    /// Whether the count must hold at every moment of the step, and not only at its end.
    pub throughout: bool,
    /// Whether it is enough that all this held at some moment of the step.
    pub sometime: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// Any field but those below.
    Text(Field, String),
    Status(Status),
    Labels(Vec<(String, String)>),
    NodeLabels(Vec<(String, String)>),
}

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: u64,
    pub max: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Split {
    pub by: Domain,
    pub counts: Option<Counts>,
    /// The fullest domain's count less the emptiest's.
    pub skew: Option<Bounds>,
}

/// The count in each domain. One that is not listed holds none.
#[derive(Clone, Debug, PartialEq)]
pub enum Counts {
    AnyOrder(Vec<u64>),
    Named(Vec<(String, u64)>),
}

/// What a command printed.
#[derive(Clone, Debug, PartialEq)]
pub struct Printed {
    /// A command that only reads. Without one, it is the latest step's output.
    pub run: Option<Line>,
    pub prints: Option<String>,
    pub omits: Option<String>,
    /// The whole output, less the white space around it.
    pub equals: Option<String>,
    pub fails: Option<bool>,
}

words! {
    Subject { Pods "pods", Nodes "nodes", Claims "claims", Volumes "volumes", Disks "disks", Events "events", }
}

words! {
    /// A field of a filter.
    Field {
        Name "name", Namespace "namespace", Workload "workload", Labels "labels", Status "status", Node "node",
        NodeLabels "nodeLabels", Zone "zone", Message "message", Taint "taint", Class "class", Claim "claim",
        Kind "kind", Reason "reason",
    }
}

words! {
    Status {
        Pending "Pending", Running "Running", Ready "Ready", Terminating "Terminating", Succeeded "Succeeded",
        Failed "Failed", NotReady "NotReady", Cordoned "Cordoned", Bound "Bound", Lost "Lost", Available "Available",
        Released "Released", Attached "Attached", Detached "Detached", Orphaned "Orphaned",
    }
}

words! {
    Domain { Zone "zone", Node "node", }
}

impl Subject {
    pub fn fields(self) -> &'static [Field] {
        use Field::*;
        match self {
            Self::Pods => &[Name, Namespace, Workload, Labels, Status, Node, NodeLabels, Zone, Message],
            Self::Nodes => &[Name, Labels, Status, Zone, Taint],
            Self::Claims => &[Name, Namespace, Labels, Status, Zone, Class],
            Self::Volumes => &[Name, Labels, Status, Zone, Class, Claim],
            Self::Disks => &[Status, Node, Zone, Claim],
            Self::Events => &[Reason, Kind, Name, Namespace, Message],
        }
    }

    pub fn statuses(self) -> &'static [Status] {
        use Status::*;
        match self {
            Self::Pods => &[Pending, Running, Ready, Terminating, Succeeded, Failed],
            Self::Nodes => &[Ready, NotReady, Cordoned],
            Self::Claims => &[Pending, Bound, Lost, Terminating],
            Self::Volumes => &[Available, Bound, Released, Failed],
            Self::Disks => &[Attached, Detached, Orphaned],
            Self::Events => &[],
        }
    }

    /// What its objects can be counted by.
    pub fn domains(self) -> &'static [Domain] {
        match self {
            Self::Pods | Self::Disks => Domain::ALL,
            Self::Nodes | Self::Claims | Self::Volumes => &[Domain::Zone],
            Self::Events => &[],
        }
    }
}

impl Bounds {
    /// What an expectation with no `count` asks for.
    pub const SOME: Self = Self { min: 1, max: None };

    pub fn contains(self, number: u64) -> bool {
        number >= self.min && self.max.is_none_or(|max| number <= max)
    }
}

/// As it is written in a filter, without quotes.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (field, labels) = match self {
            Self::Text(field, text) => return write!(f, "{}: {text}", field.name()),
            Self::Status(status) => return write!(f, "{}: {}", Field::Status.name(), status.name()),
            Self::Labels(labels) => (Field::Labels, labels),
            Self::NodeLabels(labels) => (Field::NodeLabels, labels),
        };
        let labels: Vec<_> = labels.iter().map(|(key, value)| format!("{key}: {value}")).collect();
        write!(f, "{}: {{{}}}", field.name(), labels.join(", "))
    }
}
