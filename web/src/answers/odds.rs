//! The odds of the outcomes that chance decides.

use leptos::prelude::*;
use skewlab_view::{Choice, ObjectId, Odds, OddsOutcome, OddsSubject, Reply, Tone};

use super::{Answers, parts};
use crate::i18n::{say, t};
use crate::widgets::Icon;

/// At first, and more with each request.
pub(super) const RUNS: u32 = 100;
const MORE_RUNS: u32 = 400;

pub(super) fn panel(answers: Answers) -> AnyView {
    let job = answers.open;
    let odds = Memo::new(move |_| if let Reply::Odds(odds) = job.reply()? { Some(odds) } else { None });
    let more = move |_| {
        answers.runs.update(|runs| *runs += MORE_RUNS);
        parts::focus(".answer");
    };
    let controls = view! {
        {job.progress()}
        <button type="button" class="button" hidden=move || !job.is_done() on:click=more>{t!("answers-odds-more", count = MORE_RUNS)}</button>
    };
    let body = move || odds.get().map(|odds| tell(answers, odds));
    (
        parts::heading(t!("answers-odds-title"), t!("answers-odds-about"), controls.into_any()),
        job.frame(body.into_any()),
    )
        .into_any()
}

fn tell(answers: Answers, odds: Odds) -> AnyView {
    let Odds { runs, troubles, failures, restarts, pinned_troubles, subjects, omitted } = odds;
    let trouble = |(words, seed)| {
        view! {
            <button type="button" class="notice tone-warning odds-trouble" on:click=move |_| answers.choose(Choice::Seed(seed))>
                {Icon::WARNING.draw()}<b>{say(&words)}</b><span class="link">{t!("answers-odds-open")}</span>
            </button>
        }
    };
    let restart = |(words, workload): (_, ObjectId)| {
        let choose = move |_| answers.choose(Choice::Restart(workload.clone()));
        view! {
            <button type="button" class="notice tone-neutral odds-trouble edits" on:click=choose>
                {Icon::PLAY.draw()}<b>{say(&words)}</b><span class="link">{t!("answers-odds-restart")}</span>
            </button>
        }
    };
    let tone = if failures.is_empty() { Tone::Good } else { Tone::Neutral };
    let calm = troubles.is_empty().then(|| parts::notice(tone, t!("answers-odds-calm", runs = runs)));
    let pinned = pinned_troubles.map(|troubles| {
        let calm = troubles.is_empty().then(|| parts::paragraph("", t!("answers-odds-calm", runs = runs)));
        view! { <div class="answer-card"><h3>{t!("answers-odds-pinned")}</h3>{calm}{parts::paragraphs("", &troubles)}</div> }
    });
    view! {
        {failures.iter().map(|words| parts::notice(Tone::Warning, say(words))).collect_view()}
        {calm}
        {troubles.into_iter().map(trouble).collect_view()}
        {restarts.into_iter().map(restart).collect_view()}
        {pinned}
        {subjects.into_iter().map(|each| subject(answers, each, runs)).collect_view()}
        {(omitted > 0).then(|| parts::paragraph("muted", t!("answers-not-listed", count = omitted)))}
        {parts::paragraph("muted", t!("answers-odds-method", runs = runs))}
    }
    .into_any()
}

fn subject(answers: Answers, OddsSubject { title, colour, outcomes, other_runs }: OddsSubject, all: u32) -> AnyView {
    let outcome = |OddsOutcome { words, is_trouble, runs, seed }| {
        view! {
            <button
                type="button"
                class="odds-outcome"
                class:tone-warning=is_trouble
                title=t!("answers-odds-seed", seed = seed.to_string())
                on:click=move |_| answers.choose(Choice::Seed(seed))
            >
                <span>{is_trouble.then(|| Icon::WARNING.draw())}{say(&words)}</span>
                <span class="meter"><i style:width=format!("{}%", runs * 100 / all.max(1))></i></span>
                <b>{format!("{runs}/{all}")}</b>
            </button>
        }
    };
    view! {
        <div class="answer-card odds-subject">
            <h3>{parts::swatch(colour)}{say(&title)}</h3>
            {outcomes.into_iter().map(outcome).collect_view()}
            {(other_runs > 0).then(|| parts::paragraph("muted", t!("answers-odds-others", count = other_runs)))}
        </div>
    }
    .into_any()
}
