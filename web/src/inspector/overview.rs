//! What the inspector shows while nothing is selected: first moves, workloads and assumptions.

use leptos::prelude::*;
use skewlab_view::{Action, Cost, Workload, dollars};

use crate::answers::parts;
use crate::app::use_app;
use crate::board::building::Building;
use crate::i18n::{say, t};
use crate::widgets::{hue, keyed, stepper};

const MOST_WORKLOADS: usize = 100;

#[component]
pub fn Overview() -> impl IntoView {
    let app = use_app();
    let totals =
        move || app.board.with(|board| t!("inspector-totals", pods = board.pod_count(), nodes = board.node_count()));
    let listed = Memo::new(move |_| {
        let (board, lens) = (app.board.read(), app.lens.read());
        let mut sought = board.workloads.iter().filter(|workload| board.folding.is_none() || lens.lists(&workload.id));
        (Vec::from_iter(sought.by_ref().take(MOST_WORKLOADS).cloned()), sought.count())
    });
    let first_move = |id: &str| view! { <li><b>{t!(id)}</b>{t!(&format!("{id}-rest"))}</li> };
    let assumptions = move || app.scenario.read().assumptions.clone();
    view! {
        <section>
            <ol class="first-moves">
                <Show when=move || !app.board.read().groups.is_empty()>
                    {first_move("inspector-move-untick")}
                </Show>
                {first_move("inspector-move-drag")}
                {first_move("inspector-move-flip")}
                {first_move("inspector-move-click")}
                {first_move("placing-move-hint")}
            </ol>
        </section>
        <section>
            <h3>{t!("inspector-workloads")} <small>{totals}</small></h3>
            {workloads(move || listed.get().0)}
            {move || Some(listed.read().1).filter(|more| *more > 0).map(|more| parts::paragraph("muted", t!("answers-not-listed", count = more)))}
            <Show when=move || app.board.read().workloads.is_empty()>
                <p class="muted">{t!("inspector-no-workloads")}</p>
            </Show>
        </section>
        {move || app.board.read().cost.clone().map(bill)}
        <Show when=move || !assumptions().is_empty()>
            <section>
                <h3>{t!("inspector-assumptions")}</h3>
                <ul class="assumptions">{move || assumptions().into_iter().map(|text| view! { <li>{say(&text)}</li> }).collect_view()}</ul>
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
    let labels = [t!("inspector-fewer", name = &id.name), t!("inspector-more", name = &id.name)];
    let stepper = scalable.then(|| stepper(labels, move || workload.read().desired, scale));
    view! {
        <li class="tinted" style=("--hue", move || hue(workload.read().colour))>
            <i class="swatch"></i>
            <p>
                <b title=id.key()>{id.name.clone()} " " <small>{(id.namespace != "default").then(|| id.namespace.clone())}</small></b>
                <small>
                    {id.kind.clone()} " · "
                    <span class:short=move || workload.with(|workload| workload.ready < workload.desired)>
                        {move || workload.with(|workload| t!("inspector-ready", ready = workload.ready, desired = workload.desired))}
                    </span>
                </small>
            </p>
            {stepper}
            {Building::of_page().pencil(id.clone())}
        </li>
    }
}

fn bill(cost: Cost) -> impl IntoView {
    let line = |label: String, cents| view! { <tr><th scope="row">{label}</th><td>{dollars(cents)}</td></tr> };
    view! {
        <section class="bill">
            <h3>{t!("inspector-cost")} <span>{dollars(cost.total())}</span></h3>
            <table>
                <tbody>
                    {line(t!("inspector-cost-nodes"), cost.nodes)}
                    {line(t!("inspector-cost-disks"), cost.disks - cost.orphaned_disks)}
                    {(cost.orphaned_disks > 0).then(|| line(t!("inspector-cost-orphans"), cost.orphaned_disks).attr("class", "bill-waste"))}
                </tbody>
            </table>
            <small>{say(&cost.basis)}</small>
        </section>
    }
}
