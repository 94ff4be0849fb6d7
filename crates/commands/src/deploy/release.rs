//! A Helm release and its history.

use std::{fmt, rc::Rc};

use serde_json::Value;
use skewlab_api::Timestamp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReleaseStatus {
    Deployed,
    Failed,
    Superseded,
}

/// One install, upgrade or rollback.
#[derive(Clone, Debug)]
pub struct Revision {
    pub chart: String,
    pub version: String,
    pub app_version: String,
    pub status: ReleaseStatus,
    pub description: String,
    pub time: Timestamp,
    pub(crate) notes: Rc<str>,
    /// The values that were given, and those with the chart's own. Null for a chart of plain manifests.
    pub(crate) values: Rc<Value>,
    pub(crate) computed: Rc<Value>,
    /// As they were sent, in the order that Helm installs them.
    pub(crate) objects: Rc<[Value]>,
    pub(crate) hooks: Rc<[Value]>,
}

#[derive(Clone, Debug, Default)]
pub struct Release {
    /// Revision 1 first.
    pub revisions: Vec<Revision>,
}

impl Release {
    /// The revision that an upgrade compares with: the deployed one or, if none ever was, the latest.
    pub(crate) fn current(&self) -> Option<&Revision> {
        self.revisions.iter().rfind(|each| each.status == ReleaseStatus::Deployed).or(self.revisions.last())
    }
}

impl fmt::Display for ReleaseStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Deployed => "deployed",
            Self::Failed => "failed",
            Self::Superseded => "superseded",
        })
    }
}
