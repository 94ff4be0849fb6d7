//! Installing, upgrading, rolling back and uninstalling, for both the `helm` program and Terraform's provider.

use std::{collections::BTreeMap, rc::Rc, task::Poll, time::Duration};

use serde_json::Value;
use skewlab_api::{Key, Object, ObjectId, Pod, Timestamp, json::Json, patch::three_way, timing};
use skewlab_sim::{ApiError, Cluster, DeleteOptions};

use super::{
    chart::{Chart, ownership},
    hooks::Hooks,
    ready::is_ready,
    status::{Lack, lack},
};
use crate::deploy::{Release, ReleaseStatus, Releases, Revision};

const TIMED_OUT: &str = "context deadline exceeded";
/// Longer waits are cut to this, because they are polled.
const LONGEST_WAIT: Duration = Duration::from_secs(6 * 3600);
/// How often Helm 3 looks at a release's objects.
const POLL: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wait {
    ForHooks,
    /// As Helm 3 does.
    Legacy,
    Watcher,
}

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    /// Terraform's provider has Helm 3 in it, which words some things otherwise.
    pub is_helm_4: bool,
    pub wait: Wait,
    pub wait_for_jobs: bool,
    pub timeout: Duration,
    pub atomic: bool,
    /// Whether an upgrade that fails deletes what it has created.
    pub cleans_up: bool,
    /// Whether an object is replaced, and not patched.
    pub replaces: bool,
    pub no_hooks: bool,
    pub take_ownership: bool,
}

#[derive(Clone)]
enum Purpose {
    Install,
    Upgrade,
    Rollback(usize),
    Uninstall,
    Test,
}

enum Stage {
    /// Its objects are sent when these have ended. `last` are the objects that they replace.
    Before {
        hooks: Hooks,
        last: Rc<[Value]>,
    },
    Waiting {
        since: Timestamp,
    },
    After(Hooks),
}

/// An operation that is under way.
pub(crate) struct Operation {
    release: Key,
    purpose: Purpose,
    settings: Settings,
    stage: Stage,
    objects: Rc<[Value]>,
    hooks: Rc<[Value]>,
    /// Those of the objects that did not exist before.
    created: Vec<ObjectId>,
    /// The failure that `atomic` is undoing with this operation.
    undoes: Option<String>,
}

impl Purpose {
    /// `side` is `pre` or `post`.
    fn event(&self, side: &str) -> String {
        match self {
            Self::Install => format!("{side}-install"),
            Self::Upgrade => format!("{side}-upgrade"),
            Self::Rollback(_) => format!("{side}-rollback"),
            Self::Uninstall => format!("{side}-delete"),
            Self::Test => "test".to_owned(),
        }
    }
}

impl Operation {
    fn new(
        cluster: &Cluster,
        release: &Key,
        purpose: Purpose,
        settings: Settings,
        revision: &Revision,
        last: Rc<[Value]>,
    ) -> Self {
        let hooks = if settings.no_hooks { Rc::default() } else { revision.hooks.clone() };
        let first = Hooks::of(&hooks, purpose.event("pre"), cluster.now());
        let stage =
            if matches!(purpose, Purpose::Test) { Stage::After(first) } else { Stage::Before { hooks: first, last } };
        Self {
            release: release.clone(),
            purpose,
            settings,
            stage,
            objects: revision.objects.clone(),
            hooks,
            created: Vec::new(),
            undoes: None,
        }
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
            let words = if settings.is_helm_4 { "release name check failed: cannot reuse" } else { "cannot re-use" };
            return Err(format!("{words} a name that is still in use"));
        }
        for definition in &chart.crds {
            if cluster.store().get(&definition.id()).is_none() {
                cluster.create(definition.clone()).map_err(|error| format!("failed to install CRD: {error}"))?;
            }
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
        Ok(Self::begin(cluster, releases, release, Purpose::Rollback(number), target, last, settings))
    }

    pub fn uninstall(
        cluster: &mut Cluster,
        releases: &mut Releases,
        release: &Key,
        settings: Settings,
    ) -> Result<Self, String> {
        let last = releases.get(release).and_then(|release| release.revisions.last());
        let last =
            last.ok_or_else(|| format!("uninstall: Release not loaded: {}: release: not found", release.name))?;
        Ok(Self::new(cluster, release, Purpose::Uninstall, settings, last, Rc::default()))
    }

    pub fn test(cluster: &Cluster, releases: &Releases, release: &Key, settings: Settings) -> Result<Self, String> {
        let last = releases.get(release).and_then(|release| release.revisions.last()).ok_or("release: not found")?;
        Ok(Self::new(cluster, release, Purpose::Test, settings, last, Rc::default()))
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
        let Chart { about, objects, hooks, notes, .. } = chart;
        notes.into_iter().for_each(|note| cluster.assume(note));
        let (status, description, time) = (ReleaseStatus::Failed, String::new(), cluster.now());
        let revision = Revision {
            chart: about.name,
            version: about.version,
            app_version: about.app_version,
            notes: about.notes.into(),
            values: about.values.into(),
            computed: about.computed.into(),
            status,
            description,
            time,
            objects: objects.into(),
            hooks: hooks.into(),
        };
        Ok(Self::begin(cluster, releases, release, purpose, revision, last, settings))
    }

    /// Records the revision, which has failed until it is seen to be ready.
    fn begin(
        cluster: &Cluster,
        releases: &mut Releases,
        release: &Key,
        purpose: Purpose,
        revision: Revision,
        last: Rc<[Value]>,
        settings: Settings,
    ) -> Self {
        let operation = Self::new(cluster, release, purpose, settings, &revision, last);
        let revision = Revision { status: ReleaseStatus::Failed, time: cluster.now(), ..revision };
        releases.entry(release.clone()).or_default().revisions.push(revision);
        operation
    }

    /// Makes the cluster's objects the revision's.
    fn send(&mut self, cluster: &mut Cluster, last: &[Value]) -> Result<(), String> {
        self.created = self.objects.iter().map(Json::id).filter(|id| cluster.store().get(id).is_none()).collect();
        let (before, after) = (by_id(last), by_id(&self.objects));
        let refusals: Vec<_> =
            self.objects.iter().filter_map(|object| apply(cluster, object, &before, self.settings).err()).collect();
        for dropped in last.iter().map(Json::id).filter(|id| refusals.is_empty() && !after.contains_key(id)) {
            // Here Helm asks the cluster, so an annotation that was added by hand counts.
            if cluster.store().get(&dropped).is_some_and(|live| !is_kept(&live.to_json())) {
                cluster.delete(&dropped, DeleteOptions::default()).ok();
            }
        }
        cluster.work();
        if refusals.is_empty() { Ok(()) } else { Err(refusals.join(" && ")) }
    }

    /// Deletes the release, and keeps of its objects those to wait for.
    fn remove(&mut self, cluster: &mut Cluster, releases: &mut Releases) {
        releases.remove(&self.release);
        let mut deletes =
            |object: &Value| !is_kept(object) && cluster.delete(&object.id(), DeleteOptions::default()).is_ok();
        self.objects = self.objects.iter().rev().filter(|object| deletes(object)).cloned().collect();
    }

    /// Goes through as many stages as are over.
    fn advance(&mut self, cluster: &mut Cluster, releases: &mut Releases) -> Result<Poll<()>, String> {
        let timeout = self.settings.timeout.min(LONGEST_WAIT);
        loop {
            self.stage = match &mut self.stage {
                Stage::Before { hooks, last } => {
                    let Some(()) = hooks.poll(cluster, timeout).transpose()? else { return Ok(Poll::Pending) };
                    let last = last.clone();
                    match self.purpose {
                        Purpose::Uninstall => self.remove(cluster, releases),
                        _ => self.send(cluster, &last)?,
                    }
                    Stage::Waiting { since: cluster.now() }
                }
                Stage::Waiting { since } => {
                    let waited = cluster.now().since(*since);
                    let (is_over, mut complaints) = self.look(cluster, waited);
                    if !is_over {
                        if waited < timeout || waited < timeout + self.allowance(cluster) {
                            return Ok(Poll::Pending);
                        }
                        complaints.push(TIMED_OUT.to_owned());
                    }
                    if !complaints.is_empty() {
                        return Err(complaints.join("\n"));
                    }
                    Stage::After(Hooks::of(&self.hooks, self.purpose.event("post"), cluster.now()))
                }
                Stage::After(hooks) => {
                    return Ok(hooks.poll(cluster, timeout).transpose()?.map_or(Poll::Pending, Poll::Ready));
                }
            };
        }
    }

    /// The run time that is assumed for a Job's pod is Helm's whole default timeout, and a guess is not to fail a release.
    fn allowance(&self, cluster: &Cluster) -> Duration {
        let store = cluster.store();
        let jobs = self.objects.iter().filter_map(|object| store.get(&object.id())).filter(Object::runs_to_an_end);
        let mut pods = jobs.flat_map(|job| store.owned_by::<Pod>(job.meta()));
        let is_guessed = self.settings.wait_for_jobs
            && self.settings.timeout >= timing::JOB_RUN_TIME
            && pods.any(|pod| pod.status.start_time.is_some() && !pod.states_its_run_time());
        if is_guessed { timing::JOB_RUN_TIME } else { Duration::ZERO }
    }

    /// The outcome, once there is one.
    pub fn poll(&mut self, cluster: &mut Cluster, releases: &mut Releases) -> Option<Result<(), String>> {
        let outcome = match self.advance(cluster, releases) {
            Ok(Poll::Pending) => return None,
            outcome => outcome.map(drop),
        };
        self.record(releases, &outcome);
        if outcome.is_err() && self.settings.cleans_up && !matches!(self.purpose, Purpose::Install) {
            self.created.iter().for_each(|id| _ = cluster.delete(id, DeleteOptions::default()));
        }
        let (name, flag) = (&self.release.name, if self.settings.is_helm_4 { "rollback-on-failure" } else { "atomic" });
        Some(match (self.undoes.take(), outcome, &self.purpose) {
            (Some(cause), _, Purpose::Uninstall) => {
                Err(format!("release {name} failed, and has been uninstalled due to {flag} being set: {cause}"))
            }
            (Some(cause), Ok(()), _) => {
                Err(format!("release {name} failed, and has been rolled back due to {flag} being set: {cause}"))
            }
            (Some(cause), Err(why), _) => Err(format!(
                "an error occurred while rolling back the release. original upgrade error: {cause}: release {name} failed: {why}"
            )),
            (None, Err(cause), Purpose::Install | Purpose::Upgrade) if self.settings.atomic => {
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

    /// Whether the wait is over, and what Helm would complain of if it ended now.
    fn look(&self, cluster: &Cluster, waited: Duration) -> (bool, Vec<String>) {
        let (Settings { wait, wait_for_jobs, .. }, store) = (self.settings, cluster.store());
        let deletes = matches!(self.purpose, Purpose::Uninstall);
        let mut objects = self.objects.iter().map(|object| (object.id(), store.get(&object.id())));
        if wait != Wait::Watcher {
            let is_done = |(_, live): (_, Option<Object>)| {
                live.map_or(deletes, |live| !deletes && is_ready(store, &live, wait_for_jobs))
            };
            let is_turn = waited.as_secs().is_multiple_of(POLL.as_secs());
            return (wait == Wait::ForHooks || is_turn && objects.all(is_done), Vec::new());
        }
        let (mut is_over, mut complaints) = (true, Vec::new());
        for (ObjectId { kind, key }, live) in objects {
            let (lack, words) = match deletes {
                true => (live.map(|_| Lack::Terminating), "still exists"),
                false => (lack(cluster, live.as_ref(), wait_for_jobs), "not ready"),
            };
            is_over &= matches!(lack, None | Some(Lack::Failed(_)));
            complaints.extend(
                lack.map(|lack| format!("resource {}/{}/{} {words}. {lack}", kind.name(), key.namespace, key.name)),
            );
        }
        (is_over, complaints)
    }

    fn record(&self, releases: &mut Releases, outcome: &Result<(), String>) {
        let release = releases.get_mut(&self.release);
        let Some((latest, earlier)) = release.and_then(|release| release.revisions.split_last_mut()) else { return };
        let (noun, success) = match self.purpose {
            Purpose::Install => ("Release", "Install complete".to_owned()),
            Purpose::Upgrade => ("Upgrade", "Upgrade complete".to_owned()),
            Purpose::Rollback(number) => ("Release", format!("Rollback to {number}")),
            Purpose::Uninstall | Purpose::Test => return,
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
fn apply(
    cluster: &mut Cluster,
    object: &Value,
    last: &BTreeMap<ObjectId, &Value>,
    settings: Settings,
) -> Result<(), String> {
    let id = object.id();
    let Some(live) = cluster.store().get(&id) else {
        return cluster.create(object.clone()).map(drop).map_err(|error| error.to_string());
    };
    if settings.replaces {
        return cluster.update(object.clone()).map(drop).map_err(|error| format!("failed to replace object: {error}"));
    }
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
