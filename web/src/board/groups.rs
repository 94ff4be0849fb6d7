//! Node groups, each drawn across the zones, and the plan that a change of zones shows first.

use leptos::prelude::*;
use skewlab_phrase::Phrase;
use skewlab_view::{Action, GroupSize, Mode, NodeGroup, Plan, Request, dollars};

use super::Columns;
use super::building::{self, Building};
use crate::app::{Toast, use_app};
use crate::i18n::{say, t};
use crate::widgets::{Icon, Modal, keyed, stepper};

/// A change that waits for the user's word.
#[derive(Clone)]
pub struct Proposal {
    pub title: String,
    /// Why it takes these steps, unless it is a change of zones.
    pub how: Option<String>,
    pub action: Action,
    pub plan: Plan,
}

#[component]
pub fn Groups() -> impl IntoView {
    let app = use_app();
    let proposal = RwSignal::new(None);
    view! {
        <div class="rules groups">
            {keyed(move || app.board.read().groups.clone(), |group| group.name.clone(), move |group| band(group, proposal))}
            {keyed(move || app.board.read().pools.clone(), |pool| pool.name.clone(), super::pools::band)}
        </div>
        {move || proposal.get().map(dialog)}
    }
}

fn band(group: Memo<NodeGroup>, proposal: RwSignal<Option<Proposal>>) -> impl IntoView {
    let (app, Columns(columns)) = (use_app(), expect_context());
    let name = StoredValue::new(group.read_untracked().name.clone());
    let size = move |label: String, size, value: fn(&NodeGroup) -> u32| {
        let labels =
            ["board-size-lower", "board-size-raise"].map(|way| t!(way, size = &label, group = name.get_value()));
        let step = move |by| app.act(Action::ResizeGroup { group: name.get_value(), size, by });
        view! { <span class="group-size">{label} {stepper(labels, move || group.with(value), step)}</span> }
    };
    view! {
        <div class="rule group" data-group=name.get_value()>
            <p>
                {Icon::GROUP.draw()}
                <b>{name.get_value()}</b>
                <span>{move || group.read().instance_type.clone()}</span>
                {Building::of_page().pencil(building::group(&name.read_value()))}
                {move || group.read().status.clone().map(|status| view! { <span class="badge badge-warn">{status}</span> })}
            </p>
            <div class="group-sizes">
                {size(t!("board-size-min"), GroupSize::Min, |group| group.min)}
                {size(t!("board-size-desired"), GroupSize::Desired, |group| group.desired)}
                {size(t!("board-size-max"), GroupSize::Max, |group| group.max)}
            </div>
            <div class="rule-counts">{keyed(move || columns.get(), String::clone, move |zone| tick_box(group, zone, proposal))}</div>
        </div>
    }
}

fn tick_box(group: Memo<NodeGroup>, zone: Memo<String>, proposal: RwSignal<Option<Proposal>>) -> impl IntoView {
    let app = use_app();
    let is_in = move || group.read().zones.contains(&zone.read());
    let nodes = move || {
        let board = app.board.read();
        let here = board.zones.iter().filter(|column| column.name == *zone.read()).flat_map(|column| &column.grouped);
        here.filter(|(name, _)| *name == group.read().name).map(|(_, nodes)| nodes).sum::<usize>()
    };
    let propose = move |event: leptos::ev::MouseEvent| {
        // The box follows the cluster, which changes only if the plan is applied.
        event.prevent_default();
        let (NodeGroup { name, mut zones, .. }, zone) = (group.get(), zone.get());
        let title = t!(if is_in() { "plan-take-out" } else { "plan-extend" }, group = &name, zone = &zone);
        if is_in() {
            zones.retain(|other| *other != zone);
        } else {
            zones.insert(zones.partition_point(|other| *other < zone), zone);
        }
        let action = Action::SetGroupZones { group: name, zones };
        let request = Request::Plan { action: action.clone(), mode: app.mode.get(), moment: app.moment_seen() };
        app.enqueue(async move {
            app.busy.set(true);
            let plan = app.ask_about_text::<Result<Plan, Phrase>>(&request).await;
            app.busy.set(false);
            match plan {
                Some(Ok(plan)) => proposal.set(Some(Proposal { title, how: None, action, plan })),
                Some(Err(refusal)) => app.toast.set(Some(Toast::Refused(say(&refusal)))),
                None => {}
            }
        });
    };
    view! {
        <label class="group-zone" class:group-zone-in=is_in>
            <input
                type="checkbox"
                aria-label=move || t!("board-group-in", group = &group.read().name, zone = zone.get())
                prop:checked=is_in
                disabled=move || crate::host::is_read_only() || zone.read().is_empty() || group.read().zones == [zone.get()]
                on:click=propose
            />
            {move || if is_in() || nodes() > 0 { t!("board-nodes", count = nodes()) } else { t!("board-group-not-here") }}
        </label>
    }
}

pub fn dialog(
    Proposal { title, how, action, plan: Plan { mode, lines, failure, stranded, pending, lost, cost } }: Proposal,
) -> impl IntoView {
    let app = use_app();
    let how = match mode {
        Mode::Running => how.unwrap_or_else(|| t!("plan-running")),
        Mode::Setup => t!("plan-setup"),
    };
    let is_harmless = failure.is_none() && stranded.is_empty() && pending.is_empty() && lost.is_empty();
    let list = |heading: String, items: Vec<Phrase>| {
        (!items.is_empty()).then(|| view! { <h3>{heading}</h3><ul>{items.into_iter().map(|item| view! { <li>{say(&item)}</li> }).collect_view()}</ul> })
    };
    view! {
        <Modal title=title button=t!("plan-apply") on_submit=move || app.act(action.clone())>
            <div class="plan">
                <p>{how}</p>
                <pre class="verbatim" tabindex="0">{lines.iter().map(say).collect::<Vec<_>>().join("\n")}</pre>
                <div class="plan-outcome" tabindex="0" class:plan-harmless=is_harmless>
                    {failure.map(|error| view! { <h3>{t!("plan-fails")}</h3><pre>{error}</pre> })}
                    {list(t!("plan-loses"), lost)}
                    {list(t!("plan-strands"), stranded)}
                    {list(t!("plan-leaves-pending"), pending)}
                    {is_harmless.then(|| t!("plan-harmless"))}
                </div>
                {cost.map(|(before, after)| view! { <p>{t!("plan-cost", before = dollars(before), after = dollars(after))}</p> })}
            </div>
        </Modal>
    }
}
