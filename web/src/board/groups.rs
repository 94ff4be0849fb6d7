//! Node groups, each drawn across the zones, and the plan that a change of zones shows first.

use leptos::prelude::*;
use skewlab_view::{Action, GroupSize, Mode, NodeGroup, Plan, Request, dollars};

use super::Columns;
use crate::app::{Toast, use_app};
use crate::widgets::{Icon, Modal, count, keyed, stepper};

/// A change that waits for the user's word.
#[derive(Clone)]
struct Proposal {
    title: String,
    action: Action,
    plan: Plan,
}

#[component]
pub fn Groups() -> impl IntoView {
    let app = use_app();
    let proposal = RwSignal::new(None);
    view! {
        <div class="rules groups">
            {keyed(move || app.board.read().groups.clone(), |group| group.name.clone(), move |group| band(group, proposal))}
        </div>
        {move || proposal.get().map(dialog)}
    }
}

fn band(group: Memo<NodeGroup>, proposal: RwSignal<Option<Proposal>>) -> impl IntoView {
    let (app, Columns(columns)) = (use_app(), expect_context());
    let name = StoredValue::new(group.read_untracked().name.clone());
    let size = move |label: &'static str, size, value: fn(&NodeGroup) -> u32| {
        let labels = ["Lower", "Raise"].map(|way| format!("{way} the {label} size of {}", name.read_value()));
        let step = move |by| app.act(Action::ResizeGroup { group: name.get_value(), size, by });
        view! { <span class="group-size">{label} {stepper(labels, move || group.with(value), step)}</span> }
    };
    view! {
        <div class="rule group" data-group=name.get_value()>
            <p>
                {Icon::GROUP.draw()}
                <b>{name.get_value()}</b>
                <span>{move || group.read().instance_type.clone()}</span>
                {move || group.read().status.clone().map(|status| view! { <span class="badge badge-warn">{status}</span> })}
            </p>
            <div class="group-sizes">
                {size("min", GroupSize::Min, |group| group.min)}
                {size("desired", GroupSize::Desired, |group| group.desired)}
                {size("max", GroupSize::Max, |group| group.max)}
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
        let here = board.zones.iter().filter(|column| column.name == *zone.read()).flat_map(|column| &column.nodes);
        here.filter(|node| node.group.as_ref() == Some(&group.read().name)).count()
    };
    let propose = move |event: leptos::ev::MouseEvent| {
        // The box follows the cluster, which changes only if the plan is applied.
        event.prevent_default();
        let (NodeGroup { name, mut zones, .. }, zone) = (group.get(), zone.get());
        let title = if is_in() { format!("Take {name} out of {zone}") } else { format!("Extend {name} to {zone}") };
        if is_in() {
            zones.retain(|other| *other != zone);
        } else {
            zones.push(zone);
            zones.sort();
        }
        let (action, mode) = (Action::SetGroupZones { group: name, zones }, app.mode.get());
        app.enqueue(async move {
            app.busy.set(true);
            let plan =
                app.ask_about_text::<Result<Plan, String>>(&Request::Plan { action: action.clone(), mode }).await;
            app.busy.set(false);
            match plan {
                Some(Ok(plan)) => proposal.set(Some(Proposal { title, action, plan })),
                Some(Err(refusal)) => app.toast.set(Some(Toast::Refused(refusal))),
                None => {}
            }
        });
    };
    view! {
        <label class="group-zone" class:group-zone-in=is_in>
            <input
                type="checkbox"
                aria-label=move || format!("{} in {}", group.read().name, zone.read())
                prop:checked=is_in
                disabled=move || zone.read().is_empty() || group.read().zones == [zone.get()]
                on:click=propose
            />
            {move || if is_in() || nodes() > 0 { count(nodes(), "node") } else { "not here".into() }}
        </label>
    }
}

fn dialog(
    Proposal { title, action, plan: Plan { mode, lines, failure, stranded, pending, cost } }: Proposal,
) -> impl IntoView {
    let app = use_app();
    let how = match mode {
        Mode::Running => {
            "A group's zones are fixed, so it is replaced: its nodes are drained, and new ones take their place."
        }
        Mode::Setup => "The text is edited and everything replays, as if the group had always been this way.",
    };
    let is_harmless = failure.is_none() && stranded.is_empty() && pending.is_empty();
    let list = |heading: &'static str, items: Vec<String>| {
        (!items.is_empty()).then(|| view! { <h3>{heading}</h3><ul>{items.into_iter().map(|item| view! { <li>{item}</li> }).collect_view()}</ul> })
    };
    view! {
        <Modal title=title button="Apply" on_submit=move || app.act(action.clone())>
            <div class="plan">
                <p>{how}</p>
                <pre class="verbatim" tabindex="0">{lines.join("\n")}</pre>
                <div class="plan-outcome" tabindex="0" class:plan-harmless=is_harmless>
                    {failure.map(|error| view! { <h3>"It would fail"</h3><pre>{error}</pre> })}
                    {list("It would strand", stranded)}
                    {list("It would leave Pending", pending)}
                    {is_harmless.then_some("It would strand no disk, and leave no more pods Pending.")}
                </div>
                {cost.map(|(before, after)| view! { <p>{format!("Cost a month: {} now, {} after.", dollars(before), dollars(after))}</p> })}
            </div>
        </Modal>
    }
}
