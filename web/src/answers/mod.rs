//! The answers that need the board's width, as tabs in its place: findings, outages, capacity, odds and the comparison.

mod capacity;
mod choosing;
mod comparison;
mod dry_run;
mod findings;
pub mod fixes;
mod helpers;
mod job;
mod matrix;
mod odds;
pub mod parts;
mod rivals;

use leptos::prelude::*;
use skewlab_view::{CapacityQuestion, Fit, Pinned, Question, Reply, Tone};

use self::{choosing::Opened, fixes::Search, job::Job};
use crate::app::{App, use_app};
use crate::i18n::t;
use crate::widgets::{Icon, lasting};

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Board,
    Findings,
    Outages,
    Capacity,
    Odds,
    Comparison,
    Savings,
}

#[derive(Clone, Copy)]
pub struct Answers {
    app: App,
    tab: RwSignal<Tab>,
    findings: Job,
    /// The work of whichever other tab is showing.
    open: Job,
    finding_fixes: Search,
    outage_fixes: Search,
    pub selection_fixes: Search,
    pinned: RwSignal<Option<Pinned>>,
    runs: RwSignal<u32>,
    /// Whether the comparison is of the two autoscalers, and not of two moments.
    compares_rivals: RwSignal<bool>,
    /// The matrix's switch.
    no_new_nodes: RwSignal<bool>,
    capacity: RwSignal<CapacityQuestion>,
    /// The cell or run that was last opened, for as long as the text has it.
    opened: RwSignal<Option<Opened>>,
    /// A choice is on its way to the worker.
    is_choosing: StoredValue<bool>,
}

pub fn use_answers() -> Answers {
    lasting(|| Answers::new(use_app()))
}

impl Answers {
    fn new(app: App) -> Self {
        let (tab, pinned, runs) = (RwSignal::new(Tab::Board), RwSignal::new(None::<Pinned>), RwSignal::new(odds::RUNS));
        let (no_new_nodes, compares_rivals) = (RwSignal::new(false), RwSignal::new(false));
        let capacity = RwSignal::new(capacity::usual());
        let question = move || match tab.get() {
            Tab::Board | Tab::Findings => None,
            Tab::Outages => Some(Question::Outages { no_new_nodes: no_new_nodes.get() }),
            Tab::Capacity => Some(Question::Capacity(capacity.get())),
            Tab::Odds => {
                Some(Question::Odds { runs: runs.get(), pinned: pinned.read().as_ref().map(|it| it.text.clone()) })
            }
            Tab::Savings => Some(Question::DryRun),
            Tab::Comparison if compares_rivals.get() => Some(Question::Rivals),
            Tab::Comparison => {
                Some(Question::Comparison { moment: app.moment.get(), pinned: pinned.read().as_ref()?.state.clone() })
            }
        };
        // A review of a large cluster would hold up the next edit, so it waits for its tab.
        let review =
            move || (tab.get() == Tab::Findings || app.board.read().folding.is_none()).then_some(Question::Findings);
        let answers = Self {
            findings: Job::following(app, Signal::derive(review)),
            open: Job::following(app, Signal::derive(question)),
            finding_fixes: Search::new(app),
            outage_fixes: Search::new(app),
            selection_fixes: Search::new(app),
            opened: RwSignal::default(),
            is_choosing: StoredValue::default(),
            app,
            tab,
            pinned,
            runs,
            compares_rivals,
            no_new_nodes,
            capacity,
        };
        Effect::new(move || {
            app.scenario.track();
            untrack(|| answers.forget_if_gone());
        });
        Effect::new(move || {
            app.replaced.track();
            answers.opened.set(None);
        });
        // A pod can also be selected from the timeline, and its tint is on the board.
        Effect::new(move || {
            if app.selected.read().is_some() && tab.get_untracked() != Tab::Findings {
                tab.set(Tab::Board);
            }
        });
        Effect::new(move || {
            if tab.get() == Tab::Savings && app.board.read().pools.is_empty() {
                tab.set(Tab::Board);
            }
        });
        Effect::new(move || findings::mark(answers));
        answers
    }
}

/// The tabs, with the board as the first. It stays mounted behind the others.
#[component]
pub fn Stage(children: Children) -> impl IntoView {
    let answers = use_answers();
    let Answers { app, tab, opened, .. } = answers;
    let button = move |value: Tab, label: String, badge: AnyView| {
        let pressed = move || (tab.get() == value).to_string();
        view! { <button type="button" aria-pressed=pressed on:click=move |_| answers.show(value)>{label}{badge}</button> }
    };
    let count = move || match answers.findings.reply()? {
        Reply::Findings(found) if found.total > 0 => {
            Some(view! { " " <span class="badge badge-warn">{found.total}</span> })
        }
        _ => None,
    };
    let pin = move || {
        answers.pinned.read().is_some().then(|| view! { " " <span class="badge">{t!("answers-compare-pinned")}</span> })
    };
    let back = move || {
        let to = opened.read().as_ref()?.from;
        let go = move |_| answers.go_back();
        let label = match to {
            Tab::Odds => t!("answers-back-to-odds"),
            Tab::Capacity => t!("capacity-back"),
            _ => t!("answers-back-to-outages"),
        };
        Some(view! { <button type="button" class="button stage-back" on:click=go>{Icon::UNDO.draw()}{label}</button> })
    };
    let panel = move || {
        let (label, body) = match tab.get() {
            Tab::Board => return None,
            Tab::Findings => (t!("answers-findings"), findings::panel(answers)),
            Tab::Outages => (t!("answers-outages"), matrix::panel(answers)),
            Tab::Capacity => (t!("capacity-tab"), capacity::panel(answers)),
            Tab::Odds => (t!("answers-odds"), odds::panel(answers)),
            Tab::Savings => (t!("savings-tab"), dry_run::panel(answers)),
            Tab::Comparison => (t!("answers-compare"), comparison::panel(answers)),
        };
        let stale = move || app.stale.get().then(|| parts::notice(Tone::Warning, t!("answers-stale")));
        Some(view! { <section class="answer" tabindex="0" aria-label=label>{stale}{body}</section> })
    };
    view! {
        <div class="stage-tabs" role="group" aria-label=t!("answers-views")>
            {button(Tab::Board, t!("answers-placement"), ().into_any())}
            {button(Tab::Findings, t!("answers-findings"), count.into_any())}
            {button(Tab::Outages, t!("answers-outages"), ().into_any())}
            {button(Tab::Capacity, t!("capacity-tab"), ().into_any())}
            {button(Tab::Odds, t!("answers-odds"), ().into_any())}
            {button(Tab::Comparison, t!("answers-compare"), pin.into_any())}
            <Show when=move || !app.board.read().pools.is_empty()>{button(Tab::Savings, t!("savings-tab"), ().into_any())}</Show>
            {back}
        </div>
        <div class="stage-board" hidden=move || tab.get() != Tab::Board>{children()}</div>
        {panel}
    }
}

fn fit(app: App, node: &str) -> Option<Fit> {
    app.details.with(|details| Some(details.as_ref()?.why.as_ref()?.reach.as_ref()?.of(node)))
}

/// A node's `data-fit`: whether the selected pod could go there.
pub fn fit_of(app: App, node: &str) -> Option<&'static str> {
    fit(app, node).map(|fit| match fit {
        Fit::Fits => "fits",
        Fit::Crowded => "crowded",
        Fit::Barred => "barred",
    })
}

/// The same in words, where the cards have room for them.
pub fn fit_badge(app: App, node: &str) -> Option<AnyView> {
    let badge = match fit(app, node).filter(|_| app.board.read().folding.is_none())? {
        Fit::Fits => parts::badge(Tone::Good, t!("answers-fit-fits")),
        Fit::Crowded => parts::badge(Tone::Warning, t!("answers-fit-crowded")),
        Fit::Barred => parts::badge(Tone::Bad, t!("answers-fit-barred")),
    };
    Some(view! { <span class="fit-badge">{badge}</span> }.into_any())
}
