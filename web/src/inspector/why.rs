//! "Why here?" and "Why Pending?": a pod's scheduling attempt, node by node.

use leptos::prelude::*;
use skewlab_view::{Candidate, Colour, Rejection, Why};

use crate::i18n::say;
use crate::widgets::{count, hue};

pub fn why(Why { pending, summary, message, victims, plugins, candidates, rejections, omitted }: Why) -> impl IntoView {
    view! {
        <section class="why">
            <h3>{if pending { "Why Pending?" } else { "Why here?" }}</h3>
            <p class="why-summary">{say(&summary)}</p>
            {(!victims.is_empty()).then(|| view! { <p>"It preempts " {victims.join(", ")} "."</p> })}
            {message.map(|message| view! { <h4>"The scheduler's own words"</h4> <p class="verbatim">{message}</p> })}
            {(!plugins.is_empty()).then(|| scores(&plugins, &candidates))}
            {(!rejections.is_empty()).then(|| view! { <h4>"Ruled out"</h4> })}
            <ul class="rejections">{rejections.into_iter().map(rejection).collect_view()}</ul>
            {(omitted > 0).then(|| view! { <p class="muted">{format!("Not listed: {}.", count(omitted, "more node"))}</p> })}
        </section>
    }
}

/// A bar for each node, with the plugins' scores under it. Those of the best two are unfolded.
fn scores(plugins: &[String], candidates: &[Candidate]) -> impl IntoView + use<> {
    let total = |candidate: &Candidate| candidate.scores.iter().sum::<i64>();
    let best = candidates.iter().map(total).max().unwrap_or(0).max(1);
    let differs = |plugin: usize| candidates.windows(2).any(|pair| pair[0].scores[plugin] != pair[1].scores[plugin]);
    let row = |(rank, candidate): (usize, &Candidate)| {
        let parts =
            || candidate.scores.iter().copied().enumerate().map(|(at, score)| (at, score, hue(Colour(at as u32))));
        let bar = parts().map(|(_, score, hue)| {
            view! { <i class="tinted" style=("--hue", hue) style:width=format!("{}%", score * 100 / best)></i> }
        });
        let lines = parts().map(|(at, score, hue)| {
            view! {
                <tr class="tinted" class:score-differs=differs(at) style=("--hue", hue)>
                    <th scope="row"><i class="swatch"></i>{plugins[at].clone()}</th>
                    <td>{score}</td>
                </tr>
            }
        });
        view! {
            <details class="score" open={rank < 2}>
                <summary>
                    <span title=candidate.node.clone()>{candidate.node.clone()}</span>
                    {candidate.chosen.then(|| view! { <span class="badge badge-good">"Chosen"</span> })}
                    <b>{total(candidate)}</b>
                    <span class="score-bar">{bar.collect_view()}</span>
                </summary>
                <table><tbody>{lines.collect_view()}</tbody></table>
            </details>
        }
    };
    candidates.iter().enumerate().map(row).collect_view()
}

fn rejection(Rejection { nodes, reasons }: Rejection) -> impl IntoView {
    const NAMED: usize = 6;
    let mut names = nodes.iter().take(NAMED).cloned().collect::<Vec<_>>().join(", ");
    if nodes.len() > NAMED {
        names += &format!(" and {} more", nodes.len() - NAMED);
    }
    view! { <li><b>{names}</b>{reasons.into_iter().map(|reason| view! { <p>{say(&reason)}</p> }).collect_view()}</li> }
}
