//! A node: its gauges, taints and pods, with the disks that they use hanging below.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use skewlab_view::{Gauge, Node, Standing, Subject};

use super::drag::Drag;
use super::menus::NodeMenus;
use super::{Columns, chips};
use crate::app::use_app;
use crate::widgets::{Icon, IconButton, Menus};

/// With more pods than this, a card draws them as small squares.
const MOST_NAMED_PODS: usize = 16;

pub fn card(node: Memo<Node>, zone: StoredValue<String>) -> impl IntoView {
    let (app, menus, drag) = (use_app(), expect_context::<Menus>(), expect_context::<Drag>());
    let Columns(columns) = expect_context();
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
            drag.move_by_key(name.get_value(), next.clone());
        }
    };
    // With one group there is no telling apart to do.
    let group = move || {
        let name = node.read().group.clone().filter(|_| app.board.read().groups.len() > 1)?;
        Some(view! { <span class="badge" title="Its node group">{name}</span> })
    };
    let handle = NodeRef::<leptos::html::Button>::new();
    handle.on_load(move |handle| {
        if drag.take_focus(&name.read_value()) {
            _ = handle.focus();
        }
    });
    view! {
        <div
            class="node"
            class:node-dragged=move || offset.read().is_some()
            class:node-down=move || node.with(|node| node.down || !node.ready)
            class:node-cordoned=move || node.read().cordoned
            class:selected=move || app.is_selected(&subject())
            style:translate=move || offset.get().map(|(x, y)| format!("{x}px {y}px"))
            data-node=name.get_value()
        >
            <header
                on:pointerdown=move |event| drag.press(&event, name.get_value(), zone.get_value())
                on:touchmove=crate::widgets::prevent_fling
                on:contextmenu=open_menu
            >
                <button
                    type="button"
                    class="node-name"
                    title=format!("{}\nDrag it to another zone, or press the left or right arrow.", name.read_value())
                    node_ref=handle
                    on:click=move |_| app.select(Some(subject()))
                    on:keydown=on_key
                >
                    {Icon::GRIP.draw()} <span>{host}</span><small>{domain}</small>
                </button>
                <IconButton
                    icon=Icon::MORE
                    label=format!("Actions for node {}", name.read_value())
                    attr:aria-haspopup="menu"
                    on:click=open_menu
                />
            </header>
            <div class="node-marks">{group}{move || node.with(marks)}</div>
            <div class="gauges">
                {gauge("CPU", move || node.read().cpu.clone())}
                {gauge("Mem", move || node.read().memory.clone())}
                {gauge("Pods", move || node.read().slots.clone())}
            </div>
            <div class="pods" class:pods-dense=move || { node.read().pods.len() > MOST_NAMED_PODS }>
                {chips::pods(move || node.read().pods.clone())}
            </div>
        </div>
        <div class="node-disks">{chips::disks(move || node.read().disks.clone())}</div>
    }
}

fn marks(node: &Node) -> impl IntoView + use<> {
    let condition = match (node.ready, node.down) {
        (false, _) => Some("NotReady"),
        (true, true) => Some("Down, not noticed yet"),
        (true, false) => None,
    };
    let taints = node.taints.iter().map(|taint| {
        let short = taint.rsplit('/').next().unwrap_or_default().to_owned();
        view! { <span class="badge node-taint" title=format!("Taint {taint}")>{short}</span> }
    });
    view! {
        {condition.map(|condition| view! { <span class="badge badge-bad">{condition}</span> })}
        {node.cordoned.then(|| view! { <span class="badge badge-warn">"Cordoned"</span> })}
        {node.standing.clone().map(|Standing { label, sentence, is_leaving }| view! {
            <span class="badge" class:badge-warn=is_leaving title=sentence>{label}</span>
        })}
        {taints.collect_view()}
    }
}

fn gauge(label: &'static str, gauge: impl Fn() -> Gauge + Send + Sync + 'static) -> impl IntoView {
    const NEARLY_FULL: u32 = 90;
    let gauge = Memo::new(move |_| gauge());
    let width = |percent: u32| format!("{}%", percent.min(100));
    let title = move || {
        gauge.with(|gauge| match gauge.limits_percent {
            0 => format!("{label}: {}% requested", gauge.requested_percent),
            limits => format!("{label}: {}% requested, limits at {limits}%", gauge.requested_percent),
        })
    };
    let overcommit = move || {
        let limits = Some(gauge.read().limits_percent).filter(|&limits| limits > 100)?;
        Some(view! { <span class="gauge-overcommit">{format!("Overcommitted: limits {limits}%")}</span> })
    };
    view! {
        <div class="gauge" class:gauge-full=move || { gauge.read().requested_percent >= NEARLY_FULL } title=title>
            <span>{label}</span>
            <span class="gauge-track">
                <i class="gauge-limits" style:width=move || width(gauge.read().limits_percent)></i>
                <i style:width=move || width(gauge.read().requested_percent)></i>
            </span>
            <span class="gauge-figures">{move || gauge.read().figures.clone()}</span>
            {overcommit}
        </div>
    }
}
