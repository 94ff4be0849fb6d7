//! What the inspector shows while nothing is selected: first moves, workloads and assumptions.

use leptos::prelude::*;
use skewlab_view::{Action, Cost, Workload, dollars};

use crate::app::use_app;
use crate::widgets::{count, hue, keyed, stepper};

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
                <Show when=move || !app.board.read().groups.is_empty()>
                    <li><b>"Untick a zone"</b> " of a node group, to see its plan."</li>
                </Show>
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
        {move || app.board.read().cost.clone().map(bill)}
        <Show when=move || !assumptions().is_empty()>
            <section>
                <h3>"Assumptions"</h3>
                <ul class="assumptions">{move || assumptions().into_iter().map(|text| view! { <li>{crate::i18n::say(&text)}</li> }).collect_view()}</ul>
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
    let labels = ["Fewer", "More"].map(|way| format!("{way} replicas of {}", id.name));
    let stepper = scalable.then(|| stepper(labels, move || workload.read().desired, scale));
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

fn bill(cost: Cost) -> impl IntoView {
    let line = |label: &'static str, cents| view! { <tr><th scope="row">{label}</th><td>{dollars(cents)}</td></tr> };
    view! {
        <section class="bill">
            <h3>"Cost a month" <span>{dollars(cost.total())}</span></h3>
            <table>
                <tbody>
                    {line("Nodes", cost.nodes)}
                    {line("Disks", cost.disks - cost.orphaned_disks)}
                    {(cost.orphaned_disks > 0).then(|| line("Orphaned disks", cost.orphaned_disks).attr("class", "bill-waste"))}
                </tbody>
            </table>
            <small>{cost.basis}</small>
        </section>
    }
}
