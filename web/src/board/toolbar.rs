//! Above the board: the switch that says what a change means, and the menu of what can be added.

use leptos::prelude::*;
use skewlab_view::{Action, Mode, dollars};

use super::Columns;
use super::building::Building;
use crate::app::use_app;
use crate::i18n::t;
use crate::widgets::{Icon, Item, Menus, Prompts, Question, Segment};

#[component]
pub fn Toolbar() -> impl IntoView {
    let (app, prompts, Columns(columns)) = (use_app(), expect_context::<Prompts>(), expect_context());
    let (menus, building) = (expect_context::<Menus>(), Building::of_page());
    let add_zone = move || {
        let question = Question {
            title: t!("board-add-a-zone"),
            help: t!("board-add-zone-help"),
            suggestion: next_zone(&columns.read_untracked()),
            button: t!("board-add-zone"),
        };
        prompts.ask(question, move |zone| app.act(Action::AddNode { zone }));
    };
    let open_menu = move |event| {
        let mut items = building.additions();
        items.push(Item::new(t!("board-zone"), add_zone).noting(t!("form-about-zone")));
        menus.open(&event, t!("form-add-menu"), items);
    };
    view! {
        <header class="pane-header board-toolbar">
            <span id="mode-label" class="edits">{t!("board-mode")}</span>
            <div class="segments edits" role="group" aria-labelledby="mode-label">
                <Segment
                    choice=app.mode
                    value=None
                    label=t!("board-mode-auto")
                    attr:title=t!("board-mode-auto-help")
                />
                <Segment
                    choice=app.mode
                    value=Some(Mode::Running)
                    label=t!("board-mode-running")
                    attr:title=t!("board-mode-running-help")
                />
                <Segment
                    choice=app.mode
                    value=Some(Mode::Setup)
                    label=t!("board-mode-setup")
                    attr:title=t!("board-mode-setup-help")
                />
            </div>
            <span class="spinner" hidden=move || !app.busy.get()></span>
            {move || app.board.read().cost.clone().map(|cost| view! {
                <span class="board-cost" title=crate::i18n::say(&cost.basis)>{dollars(cost.total())}<small>{t!("board-per-month")}</small></span>
            })}
            <super::maintenance::Maintenance />
            <button type="button" class="button button-quiet edits" aria-label=t!("form-add-menu") aria-haspopup="menu" on:click=open_menu>
                {Icon::PLUS.draw()} {t!("form-add-short")}
            </button>
        </header>
    }
}

/// The name after the last one: `us-east-1d` after `us-east-1c`.
fn next_zone(zones: &[String]) -> String {
    let mut name = zones.iter().max().cloned().unwrap_or_default();
    match name.pop() {
        Some(last @ ('a'..='y' | '0'..='8')) => format!("{name}{}", char::from(last as u8 + 1)),
        _ => "new-zone".into(),
    }
}
