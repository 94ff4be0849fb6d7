//! One thing that is wrong.

use skewlab_api::{Key, ObjectId};
use skewlab_manifest::{Severity, Span};

use crate::{
    findings::Rule,
    fixes::{Fix, Target},
    outage::Outage,
    troubles::Sort,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    Trouble(Sort),
    /// A pod that does not run.
    Pending,
    /// A pod that admission refuses.
    NeverCreated,
    Finding(Rule),
    Expectation,
    Outage(Outage),
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub category: Category,
    pub severity: Severity,
    /// The same for the same problem in a later run, whatever lines have moved and whatever the seed.
    pub id: String,
    pub object: Option<ObjectId>,
    pub span: Option<Span>,
    pub message: String,
    /// What will happen; for a Pending pod, the scheduler's message.
    pub detail: Option<String>,
    pub assumption: Option<String>,
    pub pods: Vec<Key>,
    /// The commands that bring an outage about.
    pub steps: Vec<String>,
    pub fixes: Vec<Fix>,
    /// What a fix has to cure, if there can be one.
    pub(crate) target: Option<Target>,
}

impl Category {
    /// Those that can be left out: the findings, and what is not modelled.
    pub fn ignorable() -> impl Iterator<Item = Self> {
        Rule::ALL.iter().map(|rule| Self::Finding(*rule)).chain([Self::Trouble(Sort::NotModelled)])
    }

    /// A finding's name, or one like it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Trouble(sort) => sort.name(),
            Self::Pending => "pod-pending",
            Self::NeverCreated => "pod-never-created",
            Self::Finding(rule) => rule.name(),
            Self::Expectation => "expectation-failed",
            Self::Outage(Outage::LoseZone) => "survive-zone",
            Self::Outage(Outage::LoseNode) => "survive-node",
            Self::Outage(Outage::Drain) => "survive-drain",
            Self::Outage(Outage::Spot) => "survive-spot",
            Self::Outage(Outage::RollOut) => "survive-rollout",
            Self::Outage(Outage::AddReplica) => "survive-replica",
            Self::Outage(Outage::Peak) => "survive-peak",
            Self::Outage(Outage::Install) => "survive-install",
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Trouble(sort) => sort.title().english(),
            Self::Pending => "A pod is Pending".into(),
            Self::NeverCreated => "Admission refuses a workload's pods".into(),
            Self::Finding(rule) => rule.title().english(),
            Self::Expectation => "An expectation of the scenario fails".into(),
            Self::Outage(_) => "A workload falls below what it needs, or stays short".into(),
        }
    }

    /// That of its problems, or of the worst of them.
    pub fn severity(self) -> Severity {
        if let Self::Finding(rule) = self { rule.severity() } else { Severity::Error }
    }
}

impl Problem {
    pub(crate) fn new(category: Category, object: Option<ObjectId>, span: Option<Span>, message: String) -> Self {
        let (id, detail, assumption, pods, steps, fixes, target) = Default::default();
        let severity = category.severity();
        Self { category, severity, id, object, span, message, detail, assumption, pods, steps, fixes, target }
    }
}
