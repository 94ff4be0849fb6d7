//! What a slide says. An answer, a hint or a solution is not in the page at all before its own slide.

use leptos::prelude::*;
use skewlab_view::{Challenge, Quiz, Words};

use crate::app::{App, Deck, Slide};
use crate::i18n::t;
use crate::lesson::checklist;
use crate::widgets::{command_text, inline_prose, prose};

pub fn slide(app: App, deck: &Deck, slide: Slide) -> Vec<AnyView> {
    match (slide, &deck.challenge) {
        (Slide::Before(at) | Slide::After(at) | Slide::Answer(at), _) => step(app, deck, at, slide),
        (Slide::Challenge(hints), Some(challenge)) => task(app, challenge, hints),
        (Slide::Solution, Some(challenge)) => solution(app, challenge),
        _ => {
            let introduction = deck.introduction.as_ref().map_or_else(|| heading(t!("share-start")), words);
            vec![introduction, part("slide-keys", t!("presenter-keys").into_any())]
        }
    }
}

fn part(class: &'static str, content: AnyView) -> AnyView {
    view! { <div class=class>{content}</div> }.into_any()
}

fn heading(text: String) -> AnyView {
    view! { <h3>{text}</h3> }.into_any()
}

fn words(words: &Words) -> AnyView {
    prose(words).into_any()
}

fn command(command: &str) -> AnyView {
    part("lesson-command", command_text(command).into_any())
}

fn step(app: App, deck: &Deck, at: usize, slide: Slide) -> Vec<AnyView> {
    let (step, is_answered) = (&deck.steps[at], slide == Slide::Answer(at));
    let mut parts = vec![heading(t!("lesson-step", number = at + 1, count = deck.steps.len()))];
    parts.extend(step.note.iter().filter(|_| slide == Slide::Before(at)).map(words));
    parts.push(command(&step.command));
    if slide == Slide::After(at) {
        parts.push(output(app, at, step.command.clone()));
    }
    parts.extend(step.quiz.iter().map(|quiz| question(quiz, is_answered)));
    parts.extend(step.why.iter().filter(|_| is_answered).map(|why| part("slide-reveal", words(why))));
    parts
}

fn output(app: App, at: usize, command: String) -> AnyView {
    let printed = move || {
        let scenario = app.scenario.read();
        let step = scenario.steps.get(at).filter(|step| step.command == command && !step.output.is_empty())?;
        Some(
            view! { <pre class="lesson-output" class:lesson-failed=step.failed lang="en" tabindex="0">{step.output.clone()}</pre> },
        )
    };
    printed.into_any()
}

fn question(quiz: &Quiz, is_answered: bool) -> AnyView {
    let choices = quiz.choices.iter().enumerate().map(|(at, choice)| {
        let badge = || view! { <b class="badge badge-good">{t!("lesson-answer")}</b> };
        view! { <li>{inline_prose(choice)} {(is_answered && at == quiz.answer).then(badge)}</li> }
    });
    view! { <div class="slide-question">{words(&quiz.text)} <ol>{choices.collect_view()}</ol></div> }.into_any()
}

fn task(app: App, challenge: &Challenge, hints: usize) -> Vec<AnyView> {
    let mut parts = vec![heading(t!("lesson-challenge")), words(&challenge.task), checklist(app, &challenge.goals)];
    for (at, hint) in challenge.hints.iter().take(hints).enumerate() {
        let title = heading(t!("lesson-hint", number = at + 1, count = challenge.hints.len()));
        parts.push(part("slide-reveal", vec![title, words(hint)].into_any()));
    }
    parts
}

fn solution(app: App, challenge: &Challenge) -> Vec<AnyView> {
    let mut parts = vec![heading(t!("lesson-solution"))];
    parts.extend(challenge.solution.iter().map(|line| command(line)));
    parts.push(checklist(app, &challenge.goals));
    parts.extend(challenge.why.iter().map(|why| part("slide-reveal", words(why))));
    parts
}
