//! Findings, and the search for the fixes of one of them, of a Pending pod or of an outage.

use skewlab_advisor::findings::{self, Effort, Places};
use skewlab_advisor::fixes::{self, Hunk, Mark, Refutation, Target};
use skewlab_advisor::outage::{Conditions, Ordeal, Outage};
use skewlab_api::Object;
use skewlab_commands::Run;
use skewlab_phrase::phrase;
use skewlab_view::{Change, DiffLine, Finding, Findings, Fix, FixTarget, Mode, Reply, Slice, decode, encode};

use super::{Progress, change, shown_id};
use crate::identity::find;
use crate::places;
use crate::played::Played;

const MOST_FINDINGS: usize = 100;
const MOST_DIFF_LINES: usize = 200;
/// The inspector has one search, and the list of findings another.
const SEARCHES_KEPT: usize = 4;

pub struct Search {
    target: FixTarget,
    search: fixes::Search,
    tried: usize,
    found: Vec<fixes::Fix>,
}

/// Those of the cluster after the last step, once one-off Jobs have ended, as `skewlab check` has them.
pub fn findings(played: &Played, progress: &Progress) -> Findings {
    let run = progress.judged(played);
    let store = run.cluster().store();
    let (review, places) = (findings::review(run, store, Effort::Quick), Places::new(run, store));
    let finding = |found: &findings::Finding| Finding {
        id: found.id(),
        rule: found.rule.name().into(),
        severity: places::severity(found.severity),
        title: found.rule.title(),
        object: shown_id(&found.object),
        sentences: [&found.problem, &found.consequence].into_iter().chain(&found.assumption).cloned().collect(),
        place: places.of(found).map(|span| places::place(&played.text, &span)),
    };
    let (total, mut notes) = (review.findings.len(), review.notes.clone());
    notes.extend((total > MOST_FINDINGS).then(|| phrase!("answers-findings-omitted", count = total - MOST_FINDINGS)));
    notes.extend((review.silenced > 0).then(|| phrase!("answers-findings-silenced", count = review.silenced)));
    let mut listed = crate::verdicts::of(played, run);
    let total = total + listed.len();
    listed.extend(review.findings.iter().take(MOST_FINDINGS).map(finding));
    Findings { listed, total, notes }
}

/// Gives `work` the search for this target, and the run that it is in.
fn with_search<T>(
    played: &Played,
    progress: &Progress,
    target: FixTarget,
    work: impl FnOnce(&mut Search, &Run) -> T,
) -> Option<T> {
    let run = if matches!(target, FixTarget::Object { .. }) { &played.run } else { progress.judged(played) };
    let mut searches = progress.searches.borrow_mut();
    let search = match searches.iter().position(|search| search.target == target) {
        Some(at) => searches.remove(at),
        None => Search { search: begin(played, run, &target)?, target, tried: 0, found: Vec::new() },
    };
    searches.truncate(SEARCHES_KEPT - 1);
    searches.insert(0, search);
    Some(work(&mut searches[0], run))
}

/// A candidate that passes is left to the worker that shows it.
pub fn help(played: &Played, progress: &Progress, target: FixTarget, candidates: &[usize]) -> Option<Vec<u8>> {
    with_search(played, progress, target, |Search { search, .. }, run| {
        encode(&Vec::from_iter(candidates.iter().filter_map(|candidate| search.refute(run, *candidate))))
    })
}

pub fn hand_in(progress: &Progress, target: &FixTarget, done: &[u8]) -> Option<Vec<usize>> {
    let mut searches = progress.searches.borrow_mut();
    let Search { search, tried, .. } = searches.iter_mut().find(|search| search.target == *target)?;
    let before = search.remaining();
    decode::<Vec<Refutation>>(done).into_iter().flatten().for_each(|refutation| search.accept(refutation));
    *tried += before - search.remaining();
    Some(search.open().into())
}

/// Tries one more candidate.
pub fn fixes(played: &Played, progress: &Progress, target: FixTarget) -> Option<Slice> {
    with_search(played, progress, target, |search, run| advance(played, search, run))
}

fn advance(played: &Played, search: &mut Search, run: &Run) -> Slice {
    if search.search.remaining() > 0 {
        search.found.extend(search.search.advance(run));
        search.tried += 1;
    }
    let verdict = match (search.found.is_empty(), search.search.remaining()) {
        (false, _) => Some(phrase!("answers-fixes-verified")),
        (true, 0) if search.search.has_rerun() => Some(phrase!("answers-fixes-none")),
        (true, 0) => Some(phrase!("answers-fixes-untried")),
        (true, _) => None,
    };
    let reply = Reply::Fixes { found: search.found.iter().map(|fix| shown(played, fix)).collect(), verdict };
    Slice { done: search.tried, total: search.tried + search.search.remaining(), reply }
}

fn begin(played: &Played, run: &Run, target: &FixTarget) -> Option<fixes::Search> {
    let at_end = match target {
        FixTarget::Object { moment, id } => {
            let scene = played.at(*moment);
            let target = match find(&scene.store, id)? {
                Object::Pod(pod) => Target::Pod(pod.metadata.key()),
                workload => Target::Workload(workload.id()),
            };
            return Some(fixes::Search::new(run, &scene.store, &target));
        }
        FixTarget::Finding(id) => Target::Finding(id.clone()),
        FixTarget::Outage { workload, outage, place, no_new_nodes } => Target::Outage(Ordeal {
            workload: find(run.cluster().store(), workload)?.id(),
            outage: *Outage::ALL.get(*outage)?,
            place: place.as_deref().map(Into::into),
            conditions: Conditions { no_new_nodes: *no_new_nodes },
        }),
    };
    Some(fixes::Search::new(run, run.cluster().store(), &at_end))
}

fn shown(played: &Played, fix: &fixes::Fix) -> Fix {
    let line = |(mark, text): &(Mark, String)| match mark {
        Mark::Kept => DiffLine::Kept(text.clone()),
        Mark::Removed => DiffLine::Removed(text.clone()),
        Mark::Added => DiffLine::Added(text.clone()),
    };
    let mut diff = Vec::new();
    let in_files = fix.diff_of_files(played.run.manifests());
    for Hunk { file, old_line, lines, .. } in in_files.as_ref().unwrap_or(&fix.diff) {
        diff.push(if in_files.is_some() { DiffLine::In(file.clone(), *old_line) } else { DiffLine::At(*old_line) });
        diff.extend(lines.iter().map(line));
    }
    if diff.len() > MOST_DIFF_LINES {
        diff.splice(MOST_DIFF_LINES.., [DiffLine::Kept("…".into())]);
    }
    let new_findings = fix.new_findings.iter().map(|rule| rule.title()).collect();
    Fix { title: fix.title.clone(), cost: fix.cost.clone(), new_findings, diff, commands: fix.commands.clone() }
}

pub fn apply(played: &Played, progress: &Progress, target: &FixTarget, index: usize) -> Option<Change> {
    let searches = progress.searches.borrow();
    let fix = searches.iter().find(|search| search.target == *target)?.found.get(index)?;
    Some(change(played, fix.text(), if fix.adds_steps { Mode::Running } else { Mode::Setup }, fix.title.clone()))
}
