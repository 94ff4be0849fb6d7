//! The tray under the board, for what has no place on it.

use std::collections::BTreeMap;

use leptos::prelude::*;
use skewlab_view::{Board, Count, Pod, Refused};

use super::{chips, filters};
use crate::app::{App, use_app};
use crate::i18n::{say, t};
use crate::widgets::{hue, keyed};

/// Pods that wait for the same reason.
#[derive(Clone, PartialEq)]
struct Group {
    reason: String,
    pods: Vec<Pod>,
}

/// The smallest first, so that one odd pod is not lost behind a hundred replicas.
fn groups(board: &Board) -> Vec<Group> {
    let mut by_reason: BTreeMap<String, Vec<Pod>> = BTreeMap::new();
    for pod in &board.pending {
        by_reason.entry(pod.reason.as_ref().map(say).unwrap_or_default()).or_default().push(pod.clone());
    }
    let mut groups: Vec<Group> = Vec::new();
    for (reason, pods) in by_reason {
        groups.insert(groups.partition_point(|group| group.pods.len() <= pods.len()), Group { reason, pods });
    }
    groups
}

fn group(group: Memo<Group>) -> impl IntoView {
    view! {
        <div class="tray-group">
            {chips::pods(move || group.read().pods.clone())}
            <p>{group.read_untracked().reason.clone()}</p>
        </div>
    }
}

#[component]
pub fn Tray() -> impl IntoView {
    let app = use_app();
    let pending = move || app.board.read().pending_count();
    let is_clear = move || pending() == 0 && app.board.read().refused.is_empty();
    view! {
        <div class="tray" class:tray-clear=is_clear data-pending="">
            <h2>"Pending" <span class="badge" class:badge-warn=move || !is_clear()>{pending}</span></h2>
            <div class="tray-items">
                {keyed(move || app.board.with(groups), |group| group.reason.clone(), group)}
                {move || counts(app)}
                {move || app.board.read().refused.iter().cloned().map(refused).collect_view()}
                <Show when=move || is_clear() && app.board.read().pod_count() != 0>
                    <p>{t!("board-all-placed")}</p>
                </Show>
                {chips::disks(move || app.board.read().loose_disks.clone())}
                {move || chips::more_disks(app.board.read().folding.as_ref()?.more_loose_disks)}
            </div>
        </div>
    }
}

/// The Pending pods that a folded board does not name. A click filters by that workload.
fn counts(app: App) -> Option<impl IntoView> {
    const LISTED: usize = 12;
    let board = app.board.read();
    let all = &board.folding.as_ref()?.more_pending;
    let chip = |count: &Count| {
        let id = board.workload(count.colour)?.id.clone();
        let (words, title) = (format!("{} +{}", id.name, count.pods), t!("board-more-pending", workload = id.key()));
        let filter = move |_| filters::narrow(app, |lens| lens.workload = Some(id.clone()));
        Some(
            view! { <button type="button" class="tray-count tinted" style=("--hue", hue(count.colour)) title=title on:click=filter>{words}</button> },
        )
    };
    let is_listed = |(index, count): &(usize, &Count)| *index < LISTED && board.workload(count.colour).is_some();
    let rest: u32 = all.iter().enumerate().filter(|each| !is_listed(each)).map(|(_, count)| count.pods).sum();
    let rest =
        (rest > 0).then(|| view! { <p class="board-more">{t!("board-more-pending-workloads", count = rest)}</p> });
    Some((all.iter().take(LISTED).filter_map(chip).collect_view(), rest))
}

/// Stands where the pod would be, had admission let it be created.
fn refused(Refused { workload, colour, message }: Refused) -> impl IntoView {
    view! {
        <p class="tray-refused tinted" style=("--hue", hue(colour)) tabindex="0">
            <b>{t!("board-never-created", workload = workload.name)}</b>
            <code>{message}</code>
        </p>
    }
}
