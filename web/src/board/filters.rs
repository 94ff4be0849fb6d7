//! The search and the filters of a folded board, and the count of what they let through.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use skewlab_view::{Lens, ObjectId, Only};

use crate::app::{App, use_app};
use crate::i18n::t;
use crate::widgets::elements;

/// A longer list is slow to draw and no use to read. The search and the namespace shorten it.
const MOST_LISTED: usize = 1000;

/// What is looked for begins at the top.
pub fn narrow(app: App, change: impl FnOnce(&mut Lens)) {
    elements(".board-scroll").iter().for_each(|scroller| scroller.set_scroll_top(0));
    app.look(change);
}

#[component]
pub fn Filters() -> impl IntoView {
    let app = use_app();
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            narrow(app, |lens| lens.search.clear());
        }
    };
    view! {
        <div class="filters" role="search" aria-label=t!("board-filters")>
            <input
                type="search"
                aria-label=t!("board-search")
                placeholder=t!("board-search")
                spellcheck="false"
                autocapitalize="off"
                prop:value=move || app.lens.read().search.clone()
                on:input=move |event| narrow(app, |lens| lens.search = event_target_value(&event))
                on:keydown=on_key
            />
            {namespaces(app)}
            {workloads(app)}
            {nodes(app)}
            {totals(app)}
        </div>
    }
}

/// `choices` gives their words, the first of which stands for all, and which is chosen. `choose` gets an index.
fn select(label: String, choices: Memo<(Vec<String>, usize)>, choose: Box<dyn Fn(usize)>) -> impl IntoView {
    let options = move || {
        let (words, chosen) = choices.get();
        let option = |(index, words): (usize, String)| view! { <option value=index prop:selected={index == chosen}>{words}</option> };
        words.into_iter().enumerate().map(option).collect_view()
    };
    let choose = StoredValue::new_local(choose);
    view! {
        <select
            aria-label=label
            class:filter-on=move || { choices.read().1 > 0 }
            on:change=move |event| choose.read_value()(event_target_value(&event).parse().unwrap_or(0))
        >
            {options}
        </select>
    }
}

/// The choice stays on the list though it may have left the cluster, or there would be no seeing that it holds.
fn with_chosen<T: PartialEq>(mut all: Vec<T>, chosen: Option<T>) -> (Vec<T>, usize) {
    let Some(chosen) = chosen else { return (all, 0) };
    let index = all.iter().position(|each| *each == chosen).unwrap_or(all.len());
    all.extend((index == all.len()).then_some(chosen));
    (all, index + 1)
}

fn namespaces(app: App) -> impl IntoView {
    let choices = Memo::new(move |_| {
        let all = app.board.read().folding.as_ref().map(|folding| folding.namespaces.clone()).unwrap_or_default();
        let (names, chosen) = with_chosen(all, Some(app.lens.read().namespace.clone()).filter(|name| !name.is_empty()));
        ([vec![t!("board-all-namespaces")], names].concat(), chosen)
    });
    let choose = move |index: usize| {
        let namespace = choices.read_untracked().0.get(index).filter(|_| index > 0).cloned().unwrap_or_default();
        narrow(app, |lens| {
            lens.workload.take_if(|workload| workload.namespace != namespace);
            lens.namespace = namespace;
        });
    };
    select(t!("board-namespace"), choices, Box::new(choose))
}

fn workloads(app: App) -> impl IntoView {
    let listed = Memo::new(move |_| {
        let mut lens = app.lens.get();
        let chosen = lens.workload.take();
        let mut ids = std::collections::BTreeMap::new();
        let board = app.board.read();
        ids.extend(
            board
                .workloads
                .iter()
                .filter(|each| lens.lists(&each.id))
                .map(|each| (each.id.key() + " " + &each.id.kind, &each.id)),
        );
        with_chosen(ids.into_values().take(MOST_LISTED).cloned().collect(), chosen)
    });
    let choices = Memo::new(move |_| {
        let (listed, is_in_one) = (listed.read(), !app.lens.read().namespace.is_empty());
        let words = |id: &ObjectId| format!("{} · {}", if is_in_one { id.name.clone() } else { id.key() }, id.kind);
        ([t!("board-all-workloads")].into_iter().chain(listed.0.iter().map(words)).collect(), listed.1)
    });
    let choose = move |index: usize| {
        let workload = index.checked_sub(1).and_then(|index| listed.read_untracked().0.get(index).cloned());
        narrow(app, |lens| lens.workload = workload);
    };
    select(t!("board-workload"), choices, Box::new(choose))
}

fn nodes(app: App) -> impl IntoView {
    const KINDS: [Option<Only>; 3] = [None, Some(Only::Troubled), Some(Only::Changed)];
    let choices = Memo::new(move |_| {
        let words = vec![t!("board-all-nodes"), t!("board-troubled-nodes"), t!("board-changed-nodes")];
        (words, KINDS.iter().position(|kind| *kind == app.lens.read().only).unwrap_or(0))
    });
    select(t!("board-which-nodes"), choices, Box::new(move |index| narrow(app, |lens| lens.only = KINDS[index])))
}

fn totals(app: App) -> impl IntoView {
    let is_narrowed = Memo::new(move |_| app.lens.read().narrows());
    let words = move || {
        let board = app.board.read();
        let (folding, shown) = (board.folding.as_ref()?, board.nodes().count());
        Some(match is_narrowed.get() {
            true => t!(
                "board-matching",
                pods = folding.matching_pods,
                all_pods = folding.pods,
                nodes = shown,
                all_nodes = folding.nodes
            ),
            false => t!(
                "board-totals",
                pods = t!("board-pods", count = folding.pods),
                nodes = t!("board-nodes", count = folding.nodes)
            ),
        })
    };
    let moved = move || app.moved.read().len();
    let is_changed = move || app.board.read().nodes().any(|node| node.folded.moved > 0);
    view! {
        <p>
            <span role="status">{words}</span>
            <button
                type="button"
                class="link"
                hidden=move || is_narrowed.get() || !is_changed()
                on:click=move |_| narrow(app, |lens| lens.only = Some(Only::Changed))
            >
                {move || t!("board-just-moved", count = moved())}
            </button>
            <button type="button" class="link" hidden=move || !is_narrowed.get() on:click=move |_| narrow(app, |lens| *lens = Lens::default())>
                {t!("board-clear-filters")}
            </button>
        </p>
    }
}
