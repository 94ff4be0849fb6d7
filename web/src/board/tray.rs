//! The tray under the board, for what has no place on it.

use std::collections::BTreeMap;

use leptos::prelude::*;
use skewlab_view::{Board, Pod, Refused};

use super::chips;
use crate::app::use_app;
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
        by_reason.entry(pod.reason.clone().unwrap_or_default()).or_default().push(pod.clone());
    }
    let mut groups: Vec<_> = by_reason.into_iter().map(|(reason, pods)| Group { reason, pods }).collect();
    groups.sort_by_key(|group| group.pods.len());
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
    let pending = move || app.board.read().pending.len();
    let is_clear = move || pending() == 0 && app.board.read().refused.is_empty();
    view! {
        <div class="tray" class:tray-clear=is_clear data-pending="">
            <h2>"Pending" <span class="badge" class:badge-warn=move || !is_clear()>{pending}</span></h2>
            <div class="tray-items">
                {keyed(move || app.board.with(groups), |group| group.reason.clone(), group)}
                {move || app.board.read().refused.iter().cloned().map(refused).collect_view()}
                <Show when=move || is_clear() && app.board.read().pods().next().is_some()>
                    <p>"Every pod has a node."</p>
                </Show>
                {chips::disks(move || app.board.read().loose_disks.clone())}
            </div>
        </div>
    }
}

/// Stands where the pod would be, had admission let it be created.
fn refused(Refused { workload, colour, message }: Refused) -> impl IntoView {
    view! {
        <p class="tray-refused tinted" style=("--hue", hue(colour)) tabindex="0">
            <b>{workload.name} ": pod never created"</b>
            <code>{message}</code>
        </p>
    }
}
