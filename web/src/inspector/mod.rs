//! The inspector: the selected pod, node or disk, or else an overview of the scenario.

mod overview;
mod why;

use leptos::prelude::*;
use skewlab_view::{Details, Fact, Subject};

use crate::app::{Pane, use_app};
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

fn selection(Details { id, status, healthy, source, yaml, facts, workload, why }: Details) -> impl IntoView {
    let (app, menus, node_menus) = (use_app(), expect_context::<Menus>(), NodeMenus::new());
    let name = id.name.clone();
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
        {why.map(why::why)}
        <section>
            {overview::workloads(owner)}
            <dl class="facts">{facts.into_iter().map(fact).collect_view()}</dl>
            <details>
                <summary>"The object in the cluster"</summary>
                <pre class="verbatim" tabindex="0">{yaml}</pre>
            </details>
        </section>
    }
}

fn fact(Fact { label, values }: Fact) -> impl IntoView {
    view! { <div><dt>{label}</dt>{values.into_iter().map(|value| view! { <dd>{value}</dd> }).collect_view()}</div> }
}
