//! The scenario's files as a tree, beside the editor.

use std::collections::{BTreeMap, BTreeSet};

use leptos::prelude::*;
use skewlab_view::Severity;

use crate::app::{App, use_app};
use crate::i18n::t;
use crate::widgets::{Icon, elements, keyed};

/// The folders that rendering reads are open at first, unless that would make more rows than this.
const MOST_SHOWN_AT_ONCE: usize = 40;

#[derive(Clone, PartialEq)]
struct Row {
    /// That of a folder ends in a slash.
    path: String,
    /// A folder is open, or a file is showing.
    is_open: bool,
    /// Rendering reads it, or something in it.
    is_read: bool,
    has_error: bool,
    is_unapplied: bool,
}

/// The folders that a file lies in, outermost first, and then the file.
fn way_to(file: &str) -> impl Iterator<Item = &str> {
    file.match_indices('/').map(|(at, _)| &file[..=at]).chain([file])
}

/// `toggled` says which folders the user has opened or closed.
fn rows(app: App, toggled: &BTreeMap<String, bool>) -> Vec<Row> {
    let (tabs, repository, problems) = (app.files.all.read(), app.repository.open.read(), app.problems.read());
    let showing = app.files.open.get().unwrap_or_default();
    let read = BTreeSet::from_iter(repository.iter().flat_map(|it| &it.read).flat_map(|file| way_to(file)));
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error);
    let broken = errors.filter_map(|problem| problem.place.as_ref()?.file.as_deref());
    let broken = BTreeSet::from_iter(broken.flat_map(way_to));
    let is_read = |path: &str| read.is_empty() || read.contains(path);
    let is_few = (if read.is_empty() { tabs.len() } else { read.len() }) <= MOST_SHOWN_AT_ONCE;
    let is_open = |path: &str| match path.ends_with('/') {
        true => *toggled.get(path).unwrap_or(&(is_few && is_read(path) || showing.starts_with(path))),
        false => showing == path,
    };
    // In each folder the files come first, as they are what is edited most.
    let mut rows = BTreeMap::new();
    for tab in tabs.iter() {
        for path in way_to(&tab.file.name) {
            let (folder, name) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
            rows.entry((folder, name)).or_insert_with(|| Row {
                path: path.into(),
                is_open: is_open(path),
                is_read: is_read(path),
                has_error: broken.contains(path),
                is_unapplied: !name.is_empty() && tab.unapplied.is_some(),
            });
            if !is_open(path) {
                break;
            }
        }
    }
    rows.into_values().collect()
}

#[component]
pub fn FileTree() -> impl IntoView {
    let app = use_app();
    let toggled = RwSignal::new(BTreeMap::<String, bool>::new());
    Effect::new(move || {
        let showing = app.files.open.get().unwrap_or_default();
        toggled.update(|toggled| toggled.retain(|folder, is_open| *is_open || !showing.starts_with(folder)));
        request_animation_frame(scroll_to_open_file);
    });
    let shows_scenario = move || {
        let asks = app.repository.open.read().as_ref().is_some_and(|repository| repository.asks);
        (app.files.open.read().is_none() && !asks).to_string()
    };
    view! {
        <div class="file-tree" role="group" aria-label=t!("page-files")>
            <button type="button" class="file-tree-scenario" aria-pressed=shows_scenario on:click=move |_| app.show_file(None)>
                <span>"scenario.yaml"</span>
            </button>
            {keyed(move || rows(app, &toggled.read()), |row| row.path.clone(), move |row| draw(app, row, toggled))}
        </div>
    }
}

/// Not with `scrollIntoView`, which would also scroll a page that embeds this one.
fn scroll_to_open_file() {
    for (tree, row) in elements(".file-tree").into_iter().zip(elements(".file-tree [aria-pressed=true]")) {
        let (frame, at) = (tree.get_bounding_client_rect(), row.get_bounding_client_rect());
        if at.top() < frame.top() || at.bottom() > frame.bottom() {
            tree.scroll_by_with_x_and_y(0.0, at.top() - frame.top() - (frame.height() - at.height()) / 2.0);
        }
    }
}

fn draw(app: App, row: Memo<Row>, toggled: RwSignal<BTreeMap<String, bool>>) -> AnyView {
    let path = row.get_untracked().path;
    let (is_folder, whole) = (path.ends_with('/'), path.trim_end_matches('/').to_owned());
    let name = whole.rsplit('/').next().unwrap_or_default().to_owned();
    let state = move |applies: bool| move || applies.then(|| row.read().is_open.to_string());
    let title = move || {
        let Row { path, is_read, .. } = row.get();
        if is_read { path } else { t!("repository-not-read", path = path) }
    };
    let choose = move |_| {
        let Row { path, is_open, .. } = row.get_untracked();
        if is_folder { toggled.update(|toggled| _ = toggled.insert(path, !is_open)) } else { app.show_file(Some(path)) }
    };
    view! {
        <button
            type="button"
            style=("--depth", whole.matches('/').count().to_string())
            class:file-unread=move || !row.read().is_read
            class:file-broken=move || row.read().has_error
            class:file-unapplied=move || row.read().is_unapplied
            aria-label=whole.clone()
            aria-expanded=state(is_folder)
            aria-pressed=state(!is_folder)
            title=title
            on:click=choose
        >
            {is_folder.then(|| Icon::FORWARD.draw())} <span>{name}</span>
        </button>
    }
    .into_any()
}
