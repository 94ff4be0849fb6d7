//! Above the board: the switch that says what a change means, and the way to a new zone.

use leptos::prelude::*;
use skewlab_view::{Action, Mode, dollars};

use super::Columns;
use crate::app::use_app;
use crate::widgets::{Icon, Prompts, Question, Segment};

#[component]
pub fn Toolbar() -> impl IntoView {
    let (app, prompts, Columns(columns)) = (use_app(), expect_context::<Prompts>(), expect_context());
    let add_zone = move |_| {
        let question = Question {
            title: "Add a zone".into(),
            help: "Its name. It starts with one node like the others.".into(),
            suggestion: next_zone(&columns.read_untracked()),
            button: "Add zone".into(),
        };
        prompts.ask(question, move |zone| app.act(Action::AddNode { zone }));
    };
    view! {
        <header class="pane-header board-toolbar">
            <span id="mode-label">"Changes go to"</span>
            <div class="segments" role="group" aria-labelledby="mode-label">
                <Segment
                    choice=app.mode
                    value=None
                    label="Auto"
                    attr:title="Drags and menus act on the running cluster. Flips, steppers and new nodes edit the starting setup."
                />
                <Segment
                    choice=app.mode
                    value=Some(Mode::Running)
                    label="Running cluster"
                    attr:title="Each change adds a step. Other pods stay put, and disks stay behind."
                />
                <Segment
                    choice=app.mode
                    value=Some(Mode::Setup)
                    label="Starting setup"
                    attr:title="Each change edits the YAML in place, and everything replays."
                />
            </div>
            <span class="spinner" hidden=move || !app.busy.get()></span>
            {move || app.board.read().cost.clone().map(|cost| view! {
                <span class="board-cost" title=cost.basis.clone()>{dollars(cost.total())}<small>"/mo"</small></span>
            })}
            <button type="button" class="button button-quiet" aria-label="Add a zone" on:click=add_zone>
                {Icon::PLUS.draw()} "Zone"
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
