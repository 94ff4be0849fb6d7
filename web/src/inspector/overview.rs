//! What the inspector shows while nothing is selected: first moves, workloads and assumptions.

use leptos::prelude::*;
use skewlab_view::{Action, Workload};

use crate::app::use_app;
use crate::widgets::{Icon, IconButton, count, hue, keyed};

#[component]
pub fn Overview() -> impl IntoView {
    let app = use_app();
    let totals = move || {
        app.board
            .with(|board| format!("{} on {}", count(board.pods().count(), "pod"), count(board.nodes().count(), "node")))
    };
    let assumptions = move || app.scenario.read().assumptions.clone();
    view! {
        <section>
            <ol class="first-moves">
                <li><b>"Drag a node"</b> " by its name to another zone. Disks stay behind."</li>
                <li><b>"Flip a rule"</b> " above the zones, and see what moves."</li>
                <li><b>"Click a pod"</b> " to learn why it is there, or why it is Pending."</li>
            </ol>
        </section>
        <section>
            <h3>"Workloads" <small>{totals}</small></h3>
            {workloads(move || app.board.read().workloads.clone())}
            <Show when=move || app.board.read().workloads.is_empty()>
                <p class="muted">"None yet. Paste a Deployment, a StatefulSet or a whole chart."</p>
            </Show>
        </section>
        <Show when=move || !assumptions().is_empty()>
            <section>
                <h3>"Assumptions"</h3>
                <ul class="assumptions">{move || assumptions().into_iter().map(|text| view! { <li>{text}</li> }).collect_view()}</ul>
            </section>
        </Show>
    }
}

pub fn workloads(list: impl Fn() -> Vec<Workload> + Send + Sync + 'static) -> impl IntoView {
    let key = |workload: &Workload| format!("{}/{}", workload.id.kind, workload.id.key());
    view! { <ul class="workloads">{keyed(list, key, row)}</ul> }
}

fn row(workload: Memo<Workload>) -> impl IntoView {
    let app = use_app();
    let Workload { id, scalable, .. } = workload.get_untracked();
    let scale = move |by| app.act(Action::Scale { workload: workload.read_untracked().id.clone(), by });
    let stepper = scalable.then(|| {
        view! {
            <span class="stepper">
                <IconButton
                    icon=Icon::MINUS
                    label=format!("Fewer replicas of {}", id.name)
                    attr:disabled=move || workload.read().desired == 0
                    on:click=move |_| scale(-1)
                />
                <b>{move || workload.read().desired}</b>
                <IconButton icon=Icon::PLUS label=format!("More replicas of {}", id.name) on:click=move |_| scale(1) />
            </span>
        }
    });
    view! {
        <li class="tinted" style=("--hue", move || hue(workload.read().colour))>
            <i class="swatch"></i>
            <p>
                <b title=id.key()>{id.name.clone()}</b>
                <small>
                    {id.kind.clone()} " · "
                    <span class:short=move || workload.with(|workload| workload.ready < workload.desired)>
                        {move || workload.with(|workload| format!("{}/{} ready", workload.ready, workload.desired))}
                    </span>
                </small>
            </p>
            {stepper}
        </li>
    }
}
