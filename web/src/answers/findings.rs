//! The list of findings, and their marks in the editor.

use leptos::prelude::*;
use skewlab_view::{Finding, Findings, FixTarget, Problem, Reply, Severity, Tone};

use super::{Answers, parts};
use crate::i18n::{say, t};

fn found(answers: Answers) -> Option<Findings> {
    if let Reply::Findings(found) = answers.findings.reply()? { Some(found) } else { None }
}

/// Marks them beside the text's own problems, once they are known for that text.
pub(super) fn mark(answers: Answers) {
    let Some(found) = found(answers).filter(|_| !answers.findings.is_outdated()) else { return };
    let problem = |Finding { rule, severity, title, sentences, place, .. }| Problem {
        // A finding never keeps the text from running.
        severity: if severity == Severity::Notice { Severity::Notice } else { Severity::Warning },
        place,
        message: format!("{} ({rule})", say(&title)),
        hint: Some(Vec::from_iter(sentences.iter().map(say)).join(" ")),
    };
    let mut problems = answers.app.problems.get_untracked();
    problems.extend(found.listed.into_iter().map(problem));
    answers.app.mark_problems(&problems);
}

pub(super) fn panel(answers: Answers) -> AnyView {
    let found = Memo::new(move |_| found(answers));
    let list = move || {
        let Findings { listed, notes, .. } = found.get()?;
        let clear = listed.is_empty().then(|| parts::notice(Tone::Good, t!("answers-findings-none")));
        let items = listed.into_iter().map(|finding| item(answers, finding));
        Some(view! { {clear}<ul class="findings">{items.collect_view()}</ul>{parts::paragraphs("muted", &notes)} })
    };
    let spinner =
        view! { <span class="spinner" hidden=move || answers.findings.is_done() || answers.app.stale.get()></span> };
    let heading = parts::heading(t!("answers-findings-title"), t!("answers-findings-about"), spinner.into_any());
    (heading, answers.findings.frame(list.into_any())).into_any()
}

fn item(answers: Answers, Finding { id, rule, severity, title, object, sentences, place }: Finding) -> AnyView {
    let badge = match severity {
        Severity::Error => parts::badge(Tone::Bad, t!("answers-findings-serious")),
        Severity::Warning => parts::badge(Tone::Warning, t!("answers-findings-warning")),
        Severity::Notice => parts::badge(Tone::Neutral, t!("answers-findings-note")),
    };
    let name = if object.namespace.is_empty() { object.name.clone() } else { object.key() };
    let has_fixes = !id.is_empty();
    // The others are `check`'s own errors.
    let section = format!("manual/{}.html#{rule}", if has_fixes { "findings" } else { "check" });
    view! {
        <li class="answer-card" data-finding=rule.clone()>
            <h3>{badge}{say(&title)}</h3>
            <p class="finding-where">
                {format!("{} {name}", object.kind)}{parts::line_link(place)}
                <code title=has_fixes.then(|| t!("answers-findings-silence", rule = &rule))>{rule.clone()}</code>
                <a class="link" href=section target="_blank">{t!("answers-findings-manual")}</a>
            </p>
            {parts::paragraphs("", &sentences)}
            {has_fixes.then(|| answers.finding_fixes.panel(answers, FixTarget::Finding(id)))}
        </li>
    }
    .into_any()
}
