//! The rules that shape the picture, each with its control: storage classes, loads, and spread rules with their counts.

use leptos::prelude::*;
use skewlab_view::{Action, Mode, SpreadRule, StorageClass};

use super::{Columns, dials};
use crate::app::use_app;
use crate::i18n::t;
use crate::widgets::{Icon, elided, hue, keyed};

#[component]
pub fn Rules() -> impl IntoView {
    let app = use_app();
    let rule_key =
        |rule: &SpreadRule| format!("{}/{}/{}", rule.id.workload.kind, rule.id.workload.key(), rule.id.index);
    let more = move || {
        let count = app.board.read().folding.as_ref()?.more_rules;
        (count > 0).then(|| view! { <p class="board-more">{t!("board-more-rules", count = count)}</p> })
    };
    view! {
        <div class="rules">
            {keyed(move || app.board.read().classes.clone(), |class| class.name.clone(), storage_class)}
            {keyed(move || app.board.read().missing_classes.clone(), String::clone, missing_class)}
            {keyed(move || app.board.read().dials.clone(), dials::key, dials::dial)}
            {keyed(move || app.board.read().rules.clone(), rule_key, spread_rule)}
            {more}
        </div>
    }
}

/// A button that shows a field's value, and changes it to the other one. `values` gives the two in that order.
fn flip(
    field: &'static str,
    of: String,
    values: impl Fn() -> [&'static str; 2] + Copy + Send + Sync + 'static,
    action: Action,
) -> impl IntoView {
    let app = use_app();
    view! {
        <button
            type="button"
            class="flip"
            data-flip=field
            title=move || t!("board-flip", field = field, name = &of, other = values()[1])
            on:click=move |_| app.act(action.clone())
        >
            {move || values()[0]} {Icon::FLIP.draw()}
        </button>
    }
}

fn storage_class(class: Memo<StorageClass>) -> impl IntoView {
    let app = use_app();
    let name = class.read_untracked().name.clone();
    // No step can move a disk, so unlike the other controls this one cannot always show as one more step.
    let note = move || {
        let has_steps = !app.scenario.read().steps.is_empty();
        let words = match app.mode.get() {
            _ if !class.read().is_of_setup => t!("board-flip-step-made"),
            Some(Mode::Running) => t!("board-flip-new-disks"),
            None if has_steps => t!("board-flip-replays"),
            None | Some(Mode::Setup) => return None,
        };
        Some(view! { <small class="rule-note edits">{words}</small> })
    };
    let values = move || match class.read().waits {
        true => ["WaitForFirstConsumer", "Immediate"],
        false => ["Immediate", "WaitForFirstConsumer"],
    };
    view! {
        <div class="rule">
            <p>
                {Icon::DISK.draw()}
                <b>{name.clone()}</b>
                <span>{move || if class.read().is_default { t!("board-default-class") } else { "StorageClass".into() }}</span>
            </p>
            {flip("volumeBindingMode", name.clone(), values, Action::FlipBinding { class: name })}
            {note}
        </div>
    }
}

fn missing_class(name: Memo<String>) -> impl IntoView {
    let app = use_app();
    view! {
        <div class="rule rule-missing">
            <p>{Icon::WARNING.draw()} <b>{name}</b> <span>{t!("board-missing-class")}</span></p>
            <button type="button" class="button edits" on:click=move |_| app.act(Action::AddStorageClass { class: name.get() })>
                {t!("board-add-class")}
            </button>
        </div>
    }
}

fn spread_rule(rule: Memo<SpreadRule>) -> impl IntoView {
    let Columns(columns) = expect_context();
    let id = rule.read_untracked().id.clone();
    let name = id.workload.name.clone();
    let values = move || match rule.read().hard {
        true => ["DoNotSchedule", "ScheduleAnyway"],
        false => ["ScheduleAnyway", "DoNotSchedule"],
    };
    let exceeded = move || rule.with(|rule| rule.skew > rule.max_skew);
    let skew = move || {
        rule.with(|rule| {
            t!("board-skew", skew = rule.skew, sign = if exceeded() { ">" } else { "≤" }, most = rule.max_skew)
        })
    };
    let over =
        move || rule.with(|rule| t!("board-spread-by", key = rule.topology_key.rsplit('/').next().unwrap_or_default()));
    let counts = move || {
        rule.with(|rule| match rule.by_zone {
            true => columns.read().iter().map(|zone| zone_count(rule, zone)).collect_view().into_any(),
            false => domain_counts(rule).into_any(),
        })
    };
    view! {
        <div class="rule tinted" style=("--hue", move || hue(rule.read().colour))>
            <p>
                <i class="swatch"></i>
                <b title=id.workload.key()>{elided(&name)}</b>
                <span title=move || rule.read().topology_key.clone()>{over}</span>
                <span class="badge" class:badge-warn=exceeded title=t!("board-skew-help")>{skew}</span>
            </p>
            {flip("whenUnsatisfiable", name, values, Action::FlipSpread(id))}
            <div class="rule-counts">{counts}</div>
        </div>
    }
}

fn zone_count(rule: &SpreadRule, zone: &str) -> impl IntoView + use<> {
    const MOST_PIPS: u32 = 10;
    let Some(&(_, pods)) = rule.counts.iter().find(|(domain, _)| domain == zone) else {
        return view! { <span class="rule-uncounted" title=t!("board-uncounted-help")>{t!("board-uncounted")}</span> }
            .into_any();
    };
    // Rows that were cut short would make unequal zones look equal.
    let has_pips = rule.counts.iter().all(|(_, pods)| *pods <= MOST_PIPS);
    let pips = (0..if has_pips { pods } else { 0 }).map(|_| view! { <i class="swatch"></i> }).collect_view();
    view! { <span title=t!("board-matching-in", count = pods, zone = zone)><b>{pods}</b>{pips}</span> }.into_any()
}

/// For domains that are not the board's columns, such as hosts.
fn domain_counts(rule: &SpreadRule) -> impl IntoView + use<> {
    const LISTED: usize = 24;
    let listed = rule.counts.iter().take(LISTED).map(|(domain, pods)| view! { <b title=domain.clone()>{*pods}</b> });
    let rest = if rule.counts.len() > LISTED { "… " } else { "" };
    view! { <span class="rule-domains">{listed.collect_view()} {format!("{rest}{}", t!("board-in-domains", count = rule.counts.len()))}</span> }
}
