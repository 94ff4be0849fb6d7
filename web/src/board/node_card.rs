//! A node: its gauges, taints and pods, with the disks that they use hanging below.

use leptos::ev::KeyboardEvent;
use leptos::html;
use leptos::prelude::*;
use skewlab_view::{Gauge, Node, Standing, Subject};

use super::drag::Drag;
use super::menus::NodeMenus;
use super::sight::Sight;
use super::{Columns, chips};
use crate::answers;
use crate::app::use_app;
use crate::host;
use crate::i18n::{say, t};
use crate::widgets::{Icon, IconButton, Menus};

/// With more pods than this, a card draws them as small squares.
const MOST_NAMED_PODS: usize = 16;

pub fn card(node: Memo<Node>, zone: StoredValue<String>) -> impl IntoView {
    let body = view! {
        <div class="gauges">
            {gauge(t!("board-gauge-cpu"), move || node.read().cpu.clone())}
            {gauge(t!("board-gauge-memory"), move || node.read().memory.clone())}
            {gauge(t!("board-gauge-pods"), move || node.read().slots.clone())}
        </div>
        <div class="pods" class:pods-dense=move || { node.read().pods.len() > MOST_NAMED_PODS }>
            {chips::pods(move || node.read().pods.clone())}
        </div>
        {move || node.with(|node| (!node.addons.is_empty()).then(|| view! {
            <p class="node-addons" title=node.addons.join("\n")>{t!("board-addon-pods", count = node.addons.len())}</p>
        }))}
    };
    view! {
        {frame(node, zone, Signal::stored(None), body.into_any())}
        <div class="node-disks">{chips::disks(move || node.read().disks.clone())}</div>
    }
}

/// What a card and a folded board's tile share: the element that is dragged, with its header and its badges.
pub fn frame(
    node: Memo<Node>,
    zone: StoredValue<String>,
    tab_index: Signal<Option<&'static str>>,
    body: AnyView,
) -> impl IntoView {
    let (app, menus, drag) = (use_app(), expect_context::<Menus>(), expect_context::<Drag>());
    let (Columns(columns), sight) = (expect_context(), expect_context::<Sight>());
    let node_menus = NodeMenus::new();
    let name = StoredValue::new(node.read_untracked().name.clone());
    // The domain is the same for every node, so it is what gives way when the name is too long.
    let (host, domain) = name.with_value(|name| {
        let (host, domain) = name.split_at(name.find('.').unwrap_or(name.len()));
        (host.to_owned(), domain.to_owned())
    });
    let subject = move || Subject::Node(name.get_value());
    let offset = Memo::new(move |_| drag.offset_of(&name.read_value()));
    let open_menu = move |event| menus.open(&event, name.get_value(), node_menus.for_node(&name.read_value()));
    let on_key = move |event: KeyboardEvent| {
        let by = match event.key().as_str() {
            "ArrowLeft" => -1,
            "ArrowRight" => 1,
            _ => return,
        };
        event.prevent_default();
        let columns = columns.get_untracked();
        let here = columns.iter().position(|column| *column == *zone.read_value());
        if let Some(next) = here.and_then(|here| columns.get(here.checked_add_signed(by)?)) {
            drag.move_node(name.get_value(), next.clone(), true);
        }
    };
    let group = move || {
        let name = node.read().group.clone().filter(|_| app.board.read().has_several_groups())?;
        Some(view! { <span class="badge" title=t!("board-node-group")>{name}</span> })
    };
    // A tile has no room for it.
    let machine = Memo::new(move |_| node.read().machine.clone().filter(|_| app.board.read().folding.is_none()));
    let machine = move || machine.get().map(super::pools::machine);
    let (card, handle) = (NodeRef::<html::Div>::new(), NodeRef::<html::Button>::new());
    Effect::new(move |_| {
        let (card, handle, name) = (card.get()?, handle.get()?, name.read_value());
        let with_focus = sight.take_sought(&name).or_else(|| drag.take_landing(&name, &zone.read_value()))?;
        if app.board.read_untracked().folding.is_some() {
            host::show_node(&card);
        }
        with_focus.then(|| _ = handle.focus())
    });
    view! {
        <div
            class="node"
            class:node-dragged=move || offset.read().is_some()
            class:node-down=move || node.with(|node| node.down || !node.ready)
            class:node-cordoned=move || node.read().cordoned
            class:node-leaving=move || node.read().standing.as_ref().is_some_and(|standing| standing.is_leaving)
            class:selected=move || app.is_selected(&subject())
            style:translate=move || offset.get().map(|(x, y)| format!("calc({x}px / var(--zoom, 1)) calc({y}px / var(--zoom, 1))"))
            data-node=name.get_value()
            data-fit=move || node_menus.carry.fit_of(&name.read_value()).or_else(|| answers::fit_of(app, &name.read_value()))
            node_ref=card
        >
            <header
                on:pointerdown=move |event| drag.press(&event, name.get_value(), zone.get_value())
                on:touchmove=crate::widgets::prevent_fling
                on:contextmenu=open_menu
            >
                <button
                    type="button"
                    class="node-name"
                    title=format!("{}\n{}", name.read_value(), t!("board-node-help"))
                    tabindex=tab_index
                    node_ref=handle
                    on:click=move |_| app.select(Some(subject()))
                    on:keydown=on_key
                >
                    {Icon::GRIP.draw()} <span>{host}</span><small>{domain}</small>
                </button>
                <IconButton
                    icon=Icon::MORE
                    class:edits=true
                    label=t!("board-node-actions", node = name.get_value())
                    attr:tabindex=tab_index
                    attr:aria-haspopup="menu"
                    on:click=open_menu
                />
            </header>
            {machine}
            <div class="node-marks">{group}{move || node.with(marks)}</div>
            {body}
            {move || node_menus.carry.badge(&name.read_value()).or_else(|| answers::fit_badge(app, &name.read_value()))}
        </div>
    }
}

/// Whether its card has a line of badges.
pub fn has_marks(node: &Node, has_groups: bool) -> bool {
    let is_plain = node.ready && !node.down && !node.cordoned && node.standing.is_none() && node.taints.is_empty();
    !is_plain || has_groups && node.group.is_some()
}

fn marks(node: &Node) -> impl IntoView + use<> {
    let condition = match (node.ready, node.down) {
        (false, _) => Some("NotReady".into()),
        (true, true) => Some(t!("board-node-unnoticed")),
        (true, false) => None,
    };
    let taints = node.taints.iter().map(|taint| {
        let short = taint.rsplit('/').next().unwrap_or_default().to_owned();
        view! { <span class="badge node-taint" title=t!("board-node-taint", taint = taint)>{short}</span> }
    });
    let labels = node.labels.iter().map(|label| {
        let short = label.rsplit('/').next().unwrap_or_default().trim_end_matches('=').to_owned();
        view! { <span class="badge node-label" title=t!("board-node-label", label = label)>{short}</span> }
    });
    view! {
        {condition.map(|condition| view! { <span class="badge badge-bad">{condition}</span> })}
        {node.cordoned.then(|| view! { <span class="badge badge-warn">{t!("board-node-cordoned")}</span> })}
        {node.standing.clone().map(|Standing { label, sentence, is_leaving }| view! {
            <span class="badge node-standing" class:badge-warn=is_leaving title=say(&sentence)>{say(&label)}</span>
        })}
        {taints.collect_view()}
        {labels.collect_view()}
    }
}

pub fn gauge(label: String, gauge: impl Fn() -> Gauge + Send + Sync + 'static) -> impl IntoView {
    let gauge = Memo::new(move |_| gauge());
    let width = |percent: u32| format!("{}%", percent.min(100));
    let name = label.clone();
    let title = move || {
        gauge.with(|gauge| match gauge.limits_percent {
            0 => t!("board-gauge-requested", label = &label, requested = gauge.requested_percent),
            limits => t!("board-gauge-limits", label = &label, requested = gauge.requested_percent, limits = limits),
        })
    };
    let notes = move || {
        let Gauge { limits_percent: limits, used_percent, .. } = *gauge.read();
        let overcommit = (limits > 100).then(|| t!("board-overcommitted", limits = limits));
        let notes = overcommit.into_iter().chain(used_percent.map(|used| t!("board-gauge-used", used = used)));
        notes.map(|note| view! { <span class="gauge-overcommit">{note}</span> }).collect_view()
    };
    view! {
        <div class="gauge" class:gauge-full=move || gauge.read().is_nearly_full() title=title>
            <span>{name}</span>
            <span class="gauge-track">
                <i class="gauge-limits" style:width=move || width(gauge.read().limits_percent)></i>
                <i style:width=move || width(gauge.read().requested_percent)></i>
            </span>
            <span class="gauge-figures">{move || gauge.read().figures.clone()}</span>
            {notes}
        </div>
    }
}
