//! The inspector: the selected pod, node or disk, or else an overview of the scenario.

mod overview;
mod why;

use leptos::prelude::*;
use skewlab_view::{Action, Details, DiskState, Fact, Subject};

use crate::app::{App, Pane, use_app};
use crate::board::menus::{self, NodeMenus};
use crate::widgets::{Icon, IconButton, Menus};

#[component]
pub fn Inspector() -> impl IntoView {
    let app = use_app();
    let details = Memo::new(move |_| app.details.get());
    let close = move |_| {
        app.select(None);
        app.pane.set(Pane::Board);
    };
    let body = move || match details.get() {
        Some(details) => selection(details).into_any(),
        None => overview::Overview().into_any(),
    };
    view! {
        <header class="pane-header">
            <h2>{move || details.read().as_ref().map_or_else(|| "Overview".into(), |details| details.id.kind.clone())}</h2>
            <span class="pane-header-note">{move || details.read().as_ref().map(|details| details.id.namespace.clone())}</span>
            <Show when=move || details.read().is_some()>
                <IconButton icon=Icon::CLOSE label="Back to the overview" on:click=close />
            </Show>
        </header>
        <div class="inspector" tabindex="0">{body}</div>
    }
}

fn selection(
    Details { id, status, healthy, source, yaml, facts, workload, why, autoscaler }: Details,
) -> impl IntoView {
    let (app, menus, node_menus) = (use_app(), expect_context::<Menus>(), NodeMenus::new());
    let (name, is_outside) = (id.name.clone(), yaml.is_empty());
    let open_menu = move |event| match app.selected.get_untracked() {
        Some(Subject::Pod(pod)) => menus.open(&event, pod.key(), menus::for_pod(app, &pod)),
        Some(Subject::Node(node)) => menus.open(&event, &node, node_menus.for_node(&node)),
        Some(Subject::Disk(_)) | None => {}
    };
    let has_menu = !matches!(*app.selected.read_untracked(), Some(Subject::Disk(_)));
    let owner = move || {
        app.board.read().workloads.iter().filter(|found| Some(&found.id) == workload.as_ref()).cloned().collect()
    };
    view! {
        <section>
            <h3 class="inspector-name">{name}</h3>
            <p class="inspector-line">
                <span class="badge" class:badge-good=healthy class:badge-warn=!healthy>{status}</span>
                {source.map(|place| view! {
                    <button type="button" class="button" on:click=move |_| app.reveal(place)>{Icon::CODE.draw()} "Show YAML"</button>
                })}
                {has_menu.then(|| view! { <IconButton icon=Icon::MORE label="Actions" attr:aria-haspopup="menu" on:click=open_menu /> })}
            </p>
        </section>
        {move || disk_actions(app)}
        {why.map(why::why)}
        {(!autoscaler.is_empty()).then(|| view! {
            <section><h3>"The autoscaler"</h3>{autoscaler.into_iter().map(|line| view! { <p>{line}</p> }).collect_view()}</section>
        })}
        <section>
            {overview::workloads(owner)}
            <dl class="facts">{facts.into_iter().map(fact).collect_view()}</dl>
            <details hidden=is_outside>
                <summary>"The object in the cluster"</summary>
                <pre class="verbatim" tabindex="0">{yaml}</pre>
            </details>
        </section>
    }
}

/// The ways out for a disk that is stranded or orphaned. Both lose its data, and say so.
fn disk_actions(app: App) -> Option<impl IntoView> {
    let Some(Subject::Disk(id)) = app.selected.get() else { return None };
    let board = app.board.read();
    let mut lying = board.zones.iter().flat_map(|zone| &zone.disks).chain(&board.loose_disks);
    let (words, label, action) = match lying.find(|disk| disk.id == id)?.state {
        DiskState::Stranded => (
            "No node that takes pods can attach this disk. Bring one back to its zone, or give it up: without its claim, a StatefulSet's pod starts again with an empty disk.",
            "Delete its claim",
            Action::GiveUpDisk { volume: id.name },
        ),
        DiskState::Orphaned => (
            "No claim will use this disk again. It keeps its data, and its place on the bill, until it is deleted.",
            "Delete the disk",
            Action::DeleteOrphan(id),
        ),
        _ => return None,
    };
    Some(view! {
        <section class="disk-actions">
            <p>{words}</p>
            <button type="button" class="button" on:click=move |_| app.act(action.clone())>{label}</button>
        </section>
    })
}

fn fact(Fact { label, values }: Fact) -> impl IntoView {
    view! { <div><dt>{label}</dt>{values.into_iter().map(|value| view! { <dd>{value}</dd> }).collect_view()}</div> }
}
