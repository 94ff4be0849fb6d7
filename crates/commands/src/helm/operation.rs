//! Installing, upgrading, rolling back and uninstalling, for both the `helm` program and Terraform's provider.

use std::{collections::BTreeMap, rc::Rc, time::Duration};

use serde_json::Value;
use skewlab_api::{Key, Object, ObjectId, Timestamp, json::Json, patch::three_way};
use skewlab_sim::{ApiError, Cluster, DeleteOptions};

use super::{
    chart::{Chart, ownership},
    ready::is_ready,
};
use crate::deploy::{Release, ReleaseStatus, Releases, Revision};

const TIMED_OUT: &str = "context deadline exceeded";
/// Longer waits are cut to this, because they are polled.
const LONGEST_WAIT: Duration = Duration::from_secs(6 * 3600);
/// How often Helm looks at a release's objects.
const POLL: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub wait: bool,
    pub wait_for_jobs: bool,
    pub timeout: Duration,
    pub atomic: bool,
    pub take_ownership: bool,
}

#[derive(Clone)]
enum Purpose {
    Install,
    Upgrade,
    Rollback(usize),
    Uninstall,
}

/// An operation that has sent its objects, and may have to wait for them.
pub(crate) struct Operation {
    release: Key,
    purpose: Purpose,
    settings: Settings,
    began: Timestamp,
    objects: Rc<[Value]>,
    refusal: Option<String>,
    /// The failure that `atomic` is undoing with this operation.
    undoes: Option<String>,
}

impl Operation {
    fn new(cluster: &Cluster, release: &Key, purpose: Purpose, settings: Settings, objects: Rc<[Value]>) -> Self {
        Self { release: release.clone(), purpose, settings, began: cluster.now(), objects, refusal: None, undoes: None }
    }

    pub fn install(
        cluster: &mut Cluster,
        releases: &mut Releases,
        release: &Key,
        chart: Chart,
        settings: Settings,
    ) -> Result<Self, String> {
        let is_label = |part: &str| {
            part.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'-'))
                && !part.is_empty()
                && part.trim_matches('-') == part
        };
        if release.name.len() > 53 || !release.name.split('.').all(is_label) {
            return Err(format!(
                "release name {:?}: invalid release name, must be a DNS name of at most 53 characters",
                release.name
            ));
        }
        if releases.contains_key(release) {
            return Err("cannot re-use a name that is still in use".to_owned());
        }
        Self::deploy(cluster, releases, release, Purpose::Install, chart, settings)
            .map_err(|why| format!("Unable to continue with install: {why}"))
    }

    pub fn upgrade(
        cluster: &mut Cluster,
        releases: &mut Releases,
        release: &Key,
        chart: Chart,
        settings: Settings,
    ) -> Result<Self, String> {
        if !releases.contains_key(release) {
            return Err(format!("{:?} has no deployed releases", release.name));
        }
        Self::deploy(cluster, releases, release, Purpose::Upgrade, chart, settings)
            .map_err(|why| format!("Unable to continue with update: {why}"))
    }

    /// To a revision, or else to the one before the latest.
    pub fn rollback(
        cluster: &mut Cluster,
        releases: &mut Releases,
        release: &Key,
        to: Option<usize>,
        settings: Settings,
    ) -> Result<Self, String> {
        let revisions = &releases.get(release).ok_or("release: not found")?.revisions;
        let number = to.unwrap_or(revisions.len() - 1);
        let target = number
            .checked_sub(1)
            .and_then(|index| revisions.get(index))
            .ok_or(format!("release has no {number} version"))?;
        let (target, last) = (target.clone(), revisions[revisions.len() - 1].objects.clone());
        Ok(Self::send(cluster, releases, release, Purpose::Rollback(number), target, &last, settings))
    }

    pub fn uninstall(
        cluster: &mut Cluster,
        releases: &mut Releases,
        release: &Key,
        settings: Settings,
    ) -> Result<Self, String> {
        let last = releases.remove(release).and_then(|mut removed| removed.revisions.pop());
        let last =
            last.ok_or_else(|| format!("uninstall: Release not loaded: {}: release: not found", release.name))?;
        let mut deletes =
            |object: &Value| !is_kept(object) && cluster.delete(&object.id(), DeleteOptions::default()).is_ok();
        let deleted = last.objects.iter().rev().filter(|object| deletes(object)).cloned().collect();
        Ok(Self::new(cluster, release, Purpose::Uninstall, settings, deleted))
    }

    fn deploy(
        cluster: &mut Cluster,
        releases: &mut Releases,
        release: &Key,
        purpose: Purpose,
        chart: Chart,
        settings: Settings,
    ) -> Result<Self, String> {
        let last =
            releases.get(release).and_then(Release::current).map(|each| each.objects.clone()).unwrap_or_default();
        let known = by_id(&last);
        let mut new =
            chart.objects.iter().filter(|object| !settings.take_ownership && !known.contains_key(&object.id()));
        new.try_for_each(|object| {
            cluster.store().get(&object.id()).map_or(Ok(()), |live| check_ownership(&live, release))
        })?;
        let Chart { name, version, app_version, objects, notes } = chart;
        notes.into_iter().for_each(|note| cluster.assume(note));
        let (status, description, time) = (ReleaseStatus::Failed, String::new(), cluster.now());
        let revision =
            Revision { chart: name, version, app_version, status, description, time, objects: objects.into() };
        Ok(Self::send(cluster, releases, release, purpose, revision, &last, settings))
    }

    /// Records the revision, which has failed until it is seen to be ready, and makes the cluster's objects its own.
    fn send(
        cluster: &mut Cluster,
        releases: &mut Releases,
        release: &Key,
        purpose: Purpose,
        revision: Revision,
        last: &[Value],
        settings: Settings,
    ) -> Self {
        let mut operation = Self::new(cluster, release, purpose, settings, revision.objects.clone());
        let revision = Revision { status: ReleaseStatus::Failed, time: cluster.now(), ..revision };
        releases.entry(release.clone()).or_default().revisions.push(revision);
        let (before, after) = (by_id(last), by_id(&operation.objects));
        let refusals: Vec<_> =
            operation.objects.iter().filter_map(|object| apply(cluster, object, &before).err()).collect();
        if refusals.is_empty() {
            for dropped in last.iter().map(Json::id).filter(|id| !after.contains_key(id)) {
                // Here Helm asks the cluster, so an annotation that was added by hand counts.
                if cluster.store().get(&dropped).is_some_and(|live| !is_kept(&live.to_json())) {
                    cluster.delete(&dropped, DeleteOptions::default()).ok();
                }
            }
        } else {
            operation.refusal = Some(refusals.join(" && "));
        }
        cluster.work();
        operation
    }

    /// The outcome, once there is one.
    pub fn poll(&mut self, cluster: &mut Cluster, releases: &mut Releases) -> Option<Result<(), String>> {
        let Settings { wait, atomic, timeout, .. } = self.settings;
        let waited = cluster.now().since(self.began);
        let outcome = match self.refusal.take() {
            Some(refusal) => Err(refusal),
            None if !(wait || atomic) || waited.as_secs().is_multiple_of(POLL.as_secs()) && self.is_ready(cluster) => {
                Ok(())
            }
            None if waited >= timeout.min(LONGEST_WAIT) => Err(TIMED_OUT.to_owned()),
            None => return None,
        };
        self.record(releases, &outcome);
        let name = &self.release.name;
        Some(match (self.undoes.take(), outcome, &self.purpose) {
            (Some(cause), _, Purpose::Uninstall) => {
                Err(format!("release {name} failed, and has been uninstalled due to atomic being set: {cause}"))
            }
            (Some(cause), Ok(()), _) => {
                Err(format!("release {name} failed, and has been rolled back due to atomic being set: {cause}"))
            }
            (Some(cause), Err(why), _) => Err(format!(
                "an error occurred while rolling back the release. original upgrade error: {cause}: release {name} failed: {why}"
            )),
            (None, Err(cause), Purpose::Install | Purpose::Upgrade) if atomic => {
                return self.undo(cluster, releases, cause);
            }
            (None, outcome, _) => outcome,
        })
    }

    fn undo(&mut self, cluster: &mut Cluster, releases: &mut Releases, cause: String) -> Option<Result<(), String>> {
        let revisions = releases.get(&self.release).map_or(&[][..], |release| &release.revisions);
        let undoing = match (&self.purpose, revisions.iter().rposition(|each| each.status != ReleaseStatus::Failed)) {
            (Purpose::Install, _) => Self::uninstall(cluster, releases, &self.release, self.settings),
            (_, Some(good)) => Self::rollback(cluster, releases, &self.release, Some(good + 1), self.settings),
            (_, None) => Err(format!(
                "unable to find a previously successful release when attempting to rollback. original upgrade error: {cause}"
            )),
        };
        match undoing {
            Ok(undoing) => *self = Self { undoes: Some(cause), ..undoing },
            Err(why) => return Some(Err(why)),
        }
        self.poll(cluster, releases)
    }

    fn is_ready(&self, cluster: &Cluster) -> bool {
        self.objects.iter().map(|object| cluster.store().get(&object.id())).all(|live| match self.purpose {
            Purpose::Uninstall => live.is_none(),
            _ => live.is_some_and(|live| is_ready(cluster.store(), &live, self.settings.wait_for_jobs)),
        })
    }

    fn record(&self, releases: &mut Releases, outcome: &Result<(), String>) {
        let release = releases.get_mut(&self.release);
        let Some((latest, earlier)) = release.and_then(|release| release.revisions.split_last_mut()) else { return };
        let (noun, success) = match self.purpose {
            Purpose::Install => ("Release", "Install complete".to_owned()),
            Purpose::Upgrade => ("Upgrade", "Upgrade complete".to_owned()),
            Purpose::Rollback(number) => ("Release", format!("Rollback to {number}")),
            Purpose::Uninstall => return,
        };
        if let Err(why) = outcome {
            latest.description = format!("{noun} {:?} failed: {why}", self.release.name);
            return;
        }
        (latest.status, latest.description) = (ReleaseStatus::Deployed, success);
        // Only an upgrade supersedes a revision that failed.
        let failed = earlier.len().checked_sub(1).filter(|_| matches!(self.purpose, Purpose::Upgrade));
        let replaced = earlier.iter().rposition(|each| each.status == ReleaseStatus::Deployed).or(failed);
        if let Some(index) = replaced {
            earlier[index].status = ReleaseStatus::Superseded;
        }
    }
}

fn check_ownership(live: &Object, release: &Key) -> Result<(), String> {
    let metadata = &live.to_json()["metadata"];
    let fault = |(field, key, wanted): (&str, &str, &str)| {
        let what = match metadata[field][key].as_str() {
            Some(value) if value == wanted => return None,
            Some(value) => format!("key {key:?} must equal {wanted:?}: current value is {value:?}"),
            None => format!("missing key {key:?}: must be set to {wanted:?}"),
        };
        Some(format!("; {} validation error: {what}", field.trim_end_matches('s')))
    };
    let faults: String = ownership(release).into_iter().filter_map(fault).collect();
    if faults.is_empty() {
        return Ok(());
    }
    let (kind, meta) = (live.kind(), live.meta());
    Err(format!(
        "{} {:?} in namespace {:?} exists and cannot be imported into the current release: invalid ownership metadata{faults}",
        kind.name(),
        meta.name,
        meta.namespace
    ))
}

/// Creates the object, or patches it three ways, as `kubectl apply` does.
fn apply(cluster: &mut Cluster, object: &Value, last: &BTreeMap<ObjectId, &Value>) -> Result<(), String> {
    let id = object.id();
    let Some(live) = cluster.store().get(&id) else {
        return cluster.create(object.clone()).map(drop).map_err(|error| error.to_string());
    };
    let merged = three_way(&live.to_json(), object, last.get(&id).unwrap_or(&&Value::Null))?;
    let refused = |error: ApiError| format!("cannot patch {:?} with kind {}: {error}", id.key.name, id.kind.name());
    cluster.update(merged.object).map(drop).map_err(refused)
}

fn by_id(objects: &[Value]) -> BTreeMap<ObjectId, &Value> {
    let mut all = BTreeMap::new();
    all.extend(objects.iter().map(|object| (object.id(), object)));
    all
}

fn is_kept(object: &Value) -> bool {
    object["metadata"]["annotations"]["helm.sh/resource-policy"] == "keep"
}
