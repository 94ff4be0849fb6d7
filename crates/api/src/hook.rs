//! Hooks of Helm and Argo CD: objects that are not a part of a release, but are made at some point of its life.

use crate::Labels;

pub const HELM: &str = "helm.sh/hook";
pub const HELM_WEIGHT: &str = "helm.sh/hook-weight";
pub const HELM_DELETE_POLICY: &str = "helm.sh/hook-delete-policy";
pub const ARGO: &str = "argocd.argoproj.io/hook";
pub const ARGO_WAVE: &str = "argocd.argoproj.io/sync-wave";
pub const ARGO_DELETE_POLICY: &str = "argocd.argoproj.io/hook-delete-policy";
pub const ANNOTATIONS: [&str; 6] = [HELM, HELM_WEIGHT, HELM_DELETE_POLICY, ARGO, ARGO_WAVE, ARGO_DELETE_POLICY];

/// Where a hook stands in a first installation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// `pre-install` and `PreSync`
    Before,
    /// `Sync`, in a wave before that of the ordinary objects
    EarlyWave,
    /// `Sync`
    Beside,
    /// `post-install` and `PostSync`
    After,
}

/// When a hook's object is deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deletion {
    BeforeCreation,
    Succeeded,
    Failed,
}

#[derive(Clone, Copy, Debug)]
pub struct Hook<'a> {
    annotations: &'a Labels,
    is_argo: bool,
}

impl<'a> Hook<'a> {
    /// Argo CD's annotation wins over Helm's, as it does in Argo CD.
    pub fn of(annotations: &'a Labels) -> Option<Self> {
        let is_argo = annotations.contains_key(ARGO);
        if is_argo { Some(Self { annotations, is_argo }) } else { Self::of_helm(annotations) }
    }

    /// As Helm sees it, which knows nothing of Argo CD.
    pub fn of_helm(annotations: &'a Labels) -> Option<Self> {
        annotations.contains_key(HELM).then_some(Self { annotations, is_argo: false })
    }

    fn value(self, helm: &str, argo: &str) -> &'a str {
        let own = self.annotations.value(argo).filter(|_| self.is_argo);
        own.or(self.annotations.value(helm)).unwrap_or_default().trim()
    }

    /// Such as `pre-install` or `PreSync`.
    pub fn runs_at(self, event: &str) -> bool {
        self.value(HELM, ARGO).split(',').any(|listed| listed.trim().eq_ignore_ascii_case(event))
    }

    /// Lighter hooks run first, and equal ones by name.
    pub fn weight(self) -> i64 {
        self.value(HELM_WEIGHT, ARGO_WAVE).parse().unwrap_or(0)
    }

    /// None for one that runs only at a test, an upgrade, a rollback, a failure or a deletion.
    pub fn phases(self) -> Vec<Phase> {
        let sync = if self.weight() < 0 { Phase::EarlyWave } else { Phase::Beside };
        let events: &[_] = match self.is_argo {
            true => &[("PreSync", Phase::Before), ("Sync", sync), ("PostSync", Phase::After)],
            false => &[("pre-install", Phase::Before), ("post-install", Phase::After)],
        };
        events.iter().filter(|(event, _)| self.runs_at(event)).map(|(_, phase)| *phase).collect()
    }

    pub fn is_deleted(self, when: Deletion) -> bool {
        let policies = self.value(HELM_DELETE_POLICY, ARGO_DELETE_POLICY).replace('-', "");
        let name = match when {
            Deletion::BeforeCreation if policies.is_empty() => return true,
            Deletion::BeforeCreation => "BeforeHookCreation",
            Deletion::Succeeded => "HookSucceeded",
            Deletion::Failed => "HookFailed",
        };
        policies.split(',').any(|policy| policy.trim().eq_ignore_ascii_case(name))
    }
}
