//! The board: the picture of the cluster that an engineer would draw on a whiteboard.

mod chips;
mod drag;
mod groups;
pub mod menus;
mod node_card;
mod rules;
mod toolbar;
mod tray;
mod wires;

use leptos::prelude::*;
use skewlab_view::{Action, Zone};

use crate::app::{Pane, use_app};
use crate::widgets::{Icon, IconButton, Menus, keyed};
use drag::Drag;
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
    Drag::provide(app);
    let wires = Wires::provide(app);
    view! {
        <toolbar::Toolbar />
        <Show when=move || app.stale.get()>
            <p class="board-stale-note" role="status">
                {Icon::WARNING.draw()}
                {move || match zones.read().is_empty() {
                    true => "There is no board until the text runs.",
                    false => "Stale: this is the board of the last text that ran.",
                }}
                {move || {
                    let place = app.problems.read().first()?.place;
                    let show = move |_| place.map_or_else(|| app.pane.set(Pane::Editor), |place| app.reveal(place));
                    Some(view! { <button type="button" class="link" on:click=show>"Show the error"</button> })
                }}
            </p>
        </Show>
        <div class="board" class:board-stale=app.stale aria-busy=move || app.busy.get().to_string()>
            <div class="board-scroll" on:scroll=move |_| wires.redraw()>
                <div class="board-canvas" style=("--columns", move || columns.read().len().max(1).to_string())>
                    <rules::Rules />
                    <groups::Groups />
                    <div class="zones">{keyed(move || zones.get(), |zone| zone.name.clone(), column)}</div>
                </div>
            </div>
            <tray::Tray />
            {wires.draw()}
        </div>
    }
}

fn column(zone: Memo<Zone>) -> impl IntoView {
    let (app, menus, drag) = (use_app(), expect_context::<Menus>(), expect_context::<Drag>());
    let node_menus = menus::NodeMenus::new();
    let name = StoredValue::new(zone.read_untracked().name.clone());
    let title = if name.read_value().is_empty() { "No zone".to_owned() } else { name.get_value() };
    let menu_label = format!("Actions for zone {title}");
    let open_menu = {
        let label = menu_label.clone();
        move |event| menus.open(&event, &label, node_menus.for_zone(&zone.read_untracked()))
    };
    view! {
        <div class="zone" class:zone-target=move || drag.is_over(&name.read_value()) data-zone=name.get_value()>
            <header>
                <h2 title=title.clone()>{title.clone()}</h2>
                <IconButton
                    icon=Icon::PLUS
                    label=format!("Add a node to {title}")
                    on:click=move |_| app.act(Action::AddNode { zone: name.get_value() })
                />
                <IconButton icon=Icon::MORE label=menu_label attr:aria-haspopup="menu" on:click=open_menu />
            </header>
            {keyed(move || zone.read().nodes.clone(), |node| node.name.clone(), move |node| node_card::card(node, name))}
            <Show when=move || zone.read().nodes.is_empty()>
                <p class="zone-empty">"No nodes"</p>
            </Show>
            <div class="zone-disks">{chips::disks(move || zone.read().disks.clone())}</div>
        </div>
    }
}
