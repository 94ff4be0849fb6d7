//! The board: the picture of the cluster that an engineer would draw on a whiteboard.

pub mod building;
mod carry;
mod chips;
mod dials;
mod drag;
mod filters;
pub mod groups;
mod maintenance;
mod map;
pub mod menus;
mod node_card;
mod notes;
mod placing;
mod pools;
mod rules;
mod sight;
mod tiles;
mod toolbar;
mod tray;
mod wires;

use leptos::prelude::*;
use skewlab_view::{Action, Zone};

use crate::app::use_app;
use crate::i18n::t;
use crate::widgets::{Icon, IconButton, Menus, elided, keyed, lasting};
use carry::Carry;
use drag::Drag;
pub use notes::Working;
use sight::Sight;
use wires::Wires;

/// The names of the board's columns, in order.
#[derive(Clone, Copy)]
pub struct Columns(Memo<Vec<String>>);

#[component]
pub fn BoardPane() -> impl IntoView {
    let app = use_app();
    let zones = Memo::new(move |_| {
        let mut zones = app.board.read().zones.clone();
        for name in app.emptied_zones.get() {
            if zones.iter().all(|zone| zone.name != name) {
                let at = zones.partition_point(|zone| !zone.name.is_empty() && zone.name < name);
                zones.insert(at, Zone { name, ..Zone::default() });
            }
        }
        zones
    });
    let columns = Memo::new(move |_| zones.read().iter().map(|zone| zone.name.clone()).collect::<Vec<_>>());
    provide_context(Columns(columns));
    Drag::of_page();
    let carry = Carry::of_page();
    let sight: Sight = expect_context();
    let wires = lasting(|| Wires::new(app));
    let is_folded = Memo::new(move |_| app.board.read().folding.is_some());
    let on_scroll = move |_| {
        sight.measure();
        wires.redraw();
    };
    view! {
        <toolbar::Toolbar />
        <Show when=move || is_folded.get()><filters::Filters /></Show>
        <notes::Stale />
        <notes::Unseen />
        <div
            class="board"
            class:board-stale=app.stale
            class:board-folded=is_folded
            aria-busy=move || app.busy.get().to_string()
            on:keydown=move |event| carry.on_board_key(&event)
            on:click:capture=move |event| carry.on_board_touch(&event)
            on:contextmenu:capture=move |event| carry.on_board_touch(&event)
            on:touchmove=move |event| carry.on_board_touch(&event)
        >
            <div class="board-scroll" on:scroll=on_scroll>
                <div class="board-canvas" style=("--columns", move || columns.read().len().max(1).to_string())>
                    {building::invitation()}
                    <rules::Rules />
                    <groups::Groups />
                    <div class="zones">
                        {keyed(move || zones.get(), |zone| zone.name.clone(), move |zone| column(zone, is_folded))}
                    </div>
                </div>
            </div>
            <tray::Tray />
            {wires.draw()}
            {carry.draw()}
        </div>
    }
}

fn column(zone: Memo<Zone>, is_folded: Memo<bool>) -> impl IntoView {
    let (app, menus, drag) = (use_app(), expect_context::<Menus>(), expect_context::<Drag>());
    let node_menus = menus::NodeMenus::new();
    let name = StoredValue::new(zone.read_untracked().name.clone());
    let title = if name.read_value().is_empty() { t!("board-no-zone") } else { name.get_value() };
    let menu_label = t!("board-zone-actions", zone = &title);
    let open_menu = {
        let label = menu_label.clone();
        move |event| menus.open(&event, &label, node_menus.for_zone(&zone.read_untracked()))
    };
    let count = move || {
        let (shown, all) = zone.with(|zone| (zone.nodes.len(), zone.node_count));
        let words = if shown == all { all.to_string() } else { format!("{shown}/{all}") };
        is_folded
            .get()
            .then(|| view! { <small class="zone-count" title=t!("board-nodes", count = all)>{words}</small> })
    };
    let if_empty = move || {
        let words = if zone.read().node_count == 0 { "board-no-nodes" } else { "board-no-match" };
        zone.with(|zone| zone.nodes.is_empty() && zone.launching.is_empty())
            .then(|| view! { <p class="zone-empty">{t!(words)}</p> })
    };
    let disks = move || {
        view! {
            <div class="zone-disks">
                {chips::disks(move || zone.read().disks.clone())}
                {move || chips::more_disks(zone.read().more_disks)}
            </div>
        }
    };
    // The foot of a folded zone is far out of sight, so its disks lie at its head.
    let contents = move || match is_folded.get() {
        true => (map::map(zone), disks(), if_empty, tiles::tiles(zone, name)).into_any(),
        false => {
            // The board has changed by the time that this list is dropped, and must not be drawn in full first.
            let nodes = move || if is_folded.get() { Vec::new() } else { zone.read().nodes.clone() };
            let cards = keyed(nodes, |node| node.name.clone(), move |node| node_card::card(node, name));
            (cards, pools::launching(zone), if_empty, disks()).into_any()
        }
    };
    let is_target = Memo::new(move |_| drag.is_over(&name.read_value()));
    view! {
        <div class="zone" class:zone-target=is_target data-zone=name.get_value()>
            <header>
                <h2 title=title.clone() aria-label=title.clone()>{elided(&title)}</h2>
                {count}
                <IconButton
                    icon=Icon::PLUS
                    class:edits=true
                    class:adds-up=true
                    label=t!("board-add-node-to", zone = &title)
                    on:click=move |_| app.act(Action::AddNode { zone: name.get_value() })
                />
                <IconButton icon=Icon::MORE class:edits=true label=menu_label attr:aria-haspopup="menu" on:click=open_menu />
            </header>
            {contents}
        </div>
    }
}
