//! The answers that need the board's width, as tabs in its place: findings, outages, odds and the comparison.

mod comparison;
mod findings;
pub mod fixes;
mod job;
mod matrix;
mod odds;
pub mod parts;

use leptos::prelude::*;
use skewlab_view::{Change, Choice, Fit, FixTarget, Pinned, Question, Reply, Request, Tone};

use self::{fixes::Search, job::Job};
use crate::app::{App, Toast, use_app};
use crate::i18n::t;
use crate::widgets::{Icon, lasting};

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Board,
    Findings,
    Outages,
    Odds,
    Comparison,
}

#[derive(Clone, Copy)]
pub struct Answers {
    app: App,
    tab: RwSignal<Tab>,
    findings: Job,
    /// The work of whichever other tab is showing.
    open: Job,
    finding_fixes: Search,
    pub selection_fixes: Search,
    pinned: RwSignal<Option<Pinned>>,
    runs: RwSignal<u32>,
    /// The tab whose cell or run the board was opened from, until the text changes again.
    came_from: RwSignal<Option<Tab>>,
    /// The next text to be played is that cell or run.
    is_opening: StoredValue<bool>,
}

pub fn use_answers() -> Answers {
    lasting(|| Answers::new(use_app()))
}

impl Answers {
    fn new(app: App) -> Self {
        let (tab, pinned, runs) = (RwSignal::new(Tab::Board), RwSignal::new(None::<Pinned>), RwSignal::new(odds::RUNS));
        let question = move || match tab.get() {
            Tab::Board | Tab::Findings => None,
            Tab::Outages => Some(Question::Outages),
            Tab::Odds => {
                Some(Question::Odds { runs: runs.get(), pinned: pinned.read().as_ref().map(|it| it.text.clone()) })
            }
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
            selection_fixes: Search::new(app),
            came_from: RwSignal::default(),
            is_opening: StoredValue::default(),
            app,
            tab,
            pinned,
            runs,
        };
        Effect::new(move || {
            app.scenario.track();
            if !std::mem::take(&mut *answers.is_opening.write_value()) {
                answers.came_from.set(None);
            }
        });
        // A pod can also be selected from the timeline, and its tint is on the board.
        Effect::new(move || {
            if app.selected.read().is_some() && tab.get_untracked() != Tab::Findings {
                tab.set(Tab::Board);
            }
        });
        Effect::new(move || findings::mark(answers));
        answers
    }

    /// Makes a fix, a cell or a run the text. Undo takes it back.
    fn choose(self, choice: Choice) {
        let app = self.app;
        if app.refuses_changes() {
            return;
        }
        app.enqueue(async move {
            let is_fix = matches!(choice, Choice::Fix { .. });
            let is_finding = matches!(choice, Choice::Fix { target: FixTarget::Finding(_), .. });
            match app.ask_about_text::<Option<Change>>(&Request::Choose(choice)).await {
                Some(Some(change)) if is_fix => {
                    app.apply(change);
                    parts::focus(if is_finding { ".answer" } else { ".inspector" });
                }
                Some(Some(change)) => {
                    // A run may be the one that the text already has, and then there is nothing to go back from.
                    let is_change = change.splice.from < change.splice.to || !change.splice.insert.is_empty();
                    self.came_from.set(is_change.then(|| self.tab.get_untracked()));
                    self.is_opening.set_value(is_change);
                    self.tab.set(Tab::Board);
                    app.apply(change);
                    parts::focus(".stage-back, .stage-tabs button");
                }
                Some(None) => app.toast.set(Some(Toast::Refused(t!("page-text-overtaken")))),
                None => {}
            }
        });
    }
}

/// The tabs, with the board as the first. It stays mounted behind the others.
#[component]
pub fn Stage(children: Children) -> impl IntoView {
    let answers = use_answers();
    let Answers { app, tab, came_from, .. } = answers;
    let button = move |value: Tab, label: String, badge: AnyView| {
        let pressed = move || (tab.get() == value).to_string();
        view! { <button type="button" aria-pressed=pressed on:click=move |_| tab.set(value)>{label}{badge}</button> }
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
        let to = came_from.get().filter(|_| tab.get() == Tab::Board)?;
        let go = move |_| {
            app.undo();
            tab.set(to);
            parts::focus(".answer");
        };
        let label = if to == Tab::Odds { t!("answers-back-to-odds") } else { t!("answers-back-to-outages") };
        Some(view! { <button type="button" class="button stage-back" on:click=go>{Icon::UNDO.draw()}{label}</button> })
    };
    let panel = move || {
        let (label, body) = match tab.get() {
            Tab::Board => return None,
            Tab::Findings => (t!("answers-findings"), findings::panel(answers)),
            Tab::Outages => (t!("answers-outages"), matrix::panel(answers)),
            Tab::Odds => (t!("answers-odds"), odds::panel(answers)),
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
            {button(Tab::Odds, t!("answers-odds"), ().into_any())}
            {button(Tab::Comparison, t!("answers-compare"), pin.into_any())}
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
