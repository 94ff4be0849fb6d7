//! The scrubber, and under it each workload's ready pods and its load over the same axis.

use leptos::ev::{self, KeyboardEvent};
use leptos::html;
use leptos::prelude::*;
use skewlab_view::{Demand, Dip, Point, Removal, Series, Timeline};

use super::timeline::position;
use crate::app::use_app;
use crate::i18n::{duration, say, t};
use crate::widgets::{elided, hue};

/// The scrubber's range.
const TICKS: f64 = 1000.0;
/// The share of the axis that the moments take. The rest shows how things stand at the end.
const SPAN: f64 = 0.94;
/// In pixels, as `timeline.css` has it: the least that a row takes, with its gap.
const ROW: usize = 25;
/// Enough for a pane of the usual height.
const FIRST_ROWS: usize = 10;

fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

#[component]
pub fn Plot(show_series: Signal<bool>) -> impl IntoView {
    const MOST_SERIES: usize = 60;
    let app = use_app();
    let places =
        Memo::new(move |_| app.scenario.read().timeline.positions().iter().map(|at| at * SPAN).collect::<Vec<_>>());
    let place = move |moment: usize| places.read().get(moment).copied().unwrap_or(0.0);
    let on_input = move |event| {
        let wanted = event_target_value(&event).parse::<f64>().unwrap_or(0.0) / TICKS;
        app.go_to(places.read().partition_point(|&at| at <= wanted + 0.5 / TICKS).saturating_sub(1));
    };
    // A tick is less than a moment, so the arrow keys go by moments.
    let on_key = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "ArrowLeft" | "ArrowDown" => app.go_to(app.moment.get().saturating_sub(1)),
            "ArrowRight" | "ArrowUp" => app.go_to(app.moment.get() + 1),
            _ => return,
        }
        event.prevent_default();
    };
    let step_marks = move || {
        let scenario = app.scenario.read();
        let marks = scenario.steps.iter().zip(1..).map(|(step, number)| {
            let given_at = scenario.timeline.moments.partition_point(|moment| moment.step < number).saturating_sub(1);
            view! { <span class="plot-step" style:left=percent(place(given_at)) title=step.command.clone()>{number}</span> }
        });
        marks.collect_view()
    };
    let removals = move || {
        let scenario = app.scenario.read();
        let (all, now) = (&scenario.timeline.removals, app.moment.get());
        let words = |removal: &Removal| {
            t!("page-removal", by = removal.by.clone(), node = removal.node.clone(), why = removal.why.clone())
        };
        let marks = all
            .iter()
            .map(|removal| view! { <i style:left=percent(place(removal.moment)) title=words(removal)>"×"</i> });
        let latest = all.iter().rfind(|removal| removal.moment <= now).map(words);
        (!all.is_empty()).then(|| view! {
            <div class="plot-row plot-removals"><span>{t!("page-nodes-removed")}</span><div>{marks.collect_view()}</div></div>
            {latest.map(|words| view! { <p class="plot-remover" title=words.clone()>{words.clone()}</p> })}
        })
    };
    // Rows are drawn as far down as the list is in sight.
    let (list, reach) = (NodeRef::<html::Div>::new(), RwSignal::new(FIRST_ROWS));
    let measure = move || {
        let bottom = list.get_untracked().map_or(0, |list| list.scroll_top() + list.client_height());
        let rows = (bottom as usize / ROW + 1).next_multiple_of(FIRST_ROWS);
        reach.maybe_update(|reach| std::mem::replace(reach, rows) != rows);
    };
    Effect::new(move || {
        list.track();
        app.pane.track();
        request_animation_frame(move || _ = reach.try_get_untracked().map(|_| measure()));
    });
    let on_resize = window_event_listener(ev::resize, move |_| measure());
    on_cleanup(|| on_resize.remove());
    let rows = move || {
        let timeline = &app.scenario.read().timeline;
        // Workloads that lost pods or have a load come first, so that an outage is never out of sight.
        let mut series: Vec<_> = timeline.series.iter().map(|series| (series, series.dips())).collect();
        series.sort_by_key(|(series, dips)| (dips.is_empty(), series.demand.is_empty()));
        series.truncate(MOST_SERIES);
        let below = series.split_off(reach.get().min(series.len())).len();
        // It follows the scenario, so tracking it too would draw everything twice.
        let places = places.read_untracked();
        let rows = series.iter().map(|(series, dips)| row(series, dips, timeline, &places)).collect_view();
        (rows, (below > 0).then(|| view! { <div style:flex=format!("0 0 {}px", below * ROW)></div> }))
    };
    view! {
        <div class="plot" class:plot-full=show_series style=("--now", move || percent(place(app.moment.get())))>
            <div class="plot-row plot-axis">
                <span>{t!("page-steps")}</span>
                <div>
                    {step_marks}
                    <input
                        type="range"
                        max=TICKS
                        aria-label=t!("page-moment")
                        aria-valuetext=move || position(app)
                        prop:value=move || place(app.moment.get()) * TICKS
                        on:input=on_input
                        on:keydown=on_key
                    />
                </div>
            </div>
            <Show when=move || show_series.get()>
                <div class="plot-series" role="group" aria-label=t!("page-ready-over-time") tabindex="0" node_ref=list on:scroll=move |_| measure()>
                    {rows}{removals}
                </div>
            </Show>
        </div>
    }
}

fn row(series: &Series, dips: &[Dip], timeline: &Timeline, places: &[f64]) -> impl IntoView + use<> {
    let app = use_app();
    let most_pods = series.points.iter().map(|point| point.ready.max(point.desired)).max().unwrap_or(0).max(1);
    let most_demand = series.demand.iter().filter_map(|demand| demand.worth).max().unwrap_or(0);
    let tallest = f64::from(most_pods).max(f64::from(most_demand) / 100.0);
    // What took no time is drawn from just after the moment before, so that it does not seem to have been awaited.
    let onset = |moment: usize| match moment.checked_sub(1) {
        Some(before) if timeline.millis(before) == timeline.millis(moment) => {
            (places[before] + 0.01).min(places[moment])
        }
        _ => places[moment],
    };
    let outline = |height: fn(&Point) -> u32| {
        let steps = series
            .points
            .iter()
            .map(|point| format!("H{:.4}V{:.3}", onset(point.moment), 1.0 - f64::from(height(point)) / tallest));
        format!("M0 1{}H1V1", steps.collect::<String>())
    };
    // Drawn behind the ready pods, so that its area shows only where they fall short.
    let demand = series.demand.first().map(|first| {
        let height = |demand: &Demand| 1.0 - f64::from(demand.worth.unwrap_or(0)) / 100.0 / tallest;
        let steps = series.demand.iter().map(|demand| format!("H{:.4}V{:.3}", onset(demand.moment), height(demand)));
        format!("M{:.4} 1{}H1", onset(first.moment), steps.collect::<String>())
    });
    let caption = demand.is_some().then(|| {
        let series = series.clone();
        let words =
            move || series.demand_at(app.moment.get()).map_or_else(|| t!("load-taken-away"), |now| say(&now.words));
        view! { <p class="plot-caption" title=words.clone()><i></i>{words.clone()}</p> }
    });
    let dips = dips.iter().map(|dip| {
        let (from, until) = (onset(dip.from), dip.until.map_or(1.0, onset));
        let millis = timeline.millis(dip.until.unwrap_or(timeline.last())) - timeline.millis(dip.from);
        // A pod can be back in under a second, which must not read as no outage at all.
        let length = duration((millis / 1000).max(1));
        let what = if dip.lowest == 0 { t!("page-none-ready") } else { t!("page-down-to", count = dip.lowest) };
        let words = match dip.until {
            Some(_) => t!("page-dip", what = what, length = length),
            None if timeline.millis(dip.from) == timeline.millis(timeline.last()) => what,
            None => t!("page-dip-so-far", what = what, length = length),
        };
        view! {
            <span class="plot-dip" class:plot-outage=dip.lowest == 0 style:left=percent(from) style:width=percent(until - from) title=words.clone()>
                <span>{words.clone()}</span>
            </span>
        }
    });
    let now = {
        let series = series.clone();
        move || series.at(app.moment.get()).map(|point| format!("{}/{}", point.ready, point.desired))
    };
    view! {
        <div class="plot-row tinted" class:plot-loaded=demand.is_some() style=("--hue", hue(series.colour))>
            <span title=series.name.clone()>{elided(&series.name)}</span>
            <div>
                <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
                    {demand.clone().map(|line| view! { <path class="plot-unserved" d=line + "V1" /> })}
                    <path class="plot-desired" d=outline(|point| point.desired) />
                    <path class="plot-ready" d=outline(|point| point.ready) />
                    {demand.clone().map(|line| view! { <path class="plot-demand" d=line /> })}
                </svg>
                {dips.collect_view()}
            </div>
            <b>{now}</b>
        </div>
        {caption}
    }
}
