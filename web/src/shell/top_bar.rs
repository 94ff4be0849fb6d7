//! The bar across the top: opening, undoing, saving and sharing.

use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use skewlab_view::{DumpCommand, Request};
use wasm_bindgen::JsCast;

use super::panes::PaneToggles;
use super::{from_cluster, theme};
use crate::app::{EKS_EXAMPLE, EXAMPLE, KARPENTER_EXAMPLE, LOAD_EXAMPLE, Pane, Toast, use_app};
use crate::embed::OpenInSkewlab;
use crate::i18n::{Language, duration, t};
use crate::presenter::PresentButton;
use crate::share::ShareButton;
use crate::widgets::{Icon, IconButton, Item, Menus, elements};

#[component]
pub fn TopBar() -> impl IntoView {
    let app = use_app();
    let in_lessons = move || app.lessons.is_open() || app.lessons.shows_course.get();
    let skip = move |label: String, pane, target| {
        let go = move |_| {
            app.pane.set(pane);
            crate::host::lessons::bring_into_view(target, true);
        };
        view! { <button type="button" class="button skip for-text" on:click=go>{label}</button> }
    };
    view! {
        <header class="top-bar">
            {skip(t!("page-skip-to-board"), Pane::Board, ".pane-board button:enabled")}
            {skip(t!("page-skip-to-console"), Pane::Timeline, ".command-line textarea")}
            <h1><img src="icon.svg" alt="" width="22" height="22" /><span>"Skewlab"</span></h1>
            <nav class="places" aria-label=t!("course-places")>
                <a href=move || in_lessons().then_some("#") aria-current=move || (!in_lessons()).then_some("page")>
                    {Icon::CODE.draw()} <span class="top-bar-word">{t!("course-playground")}</span>
                </a>
                <a href="#course" aria-current=move || in_lessons().then_some("page")>
                    {Icon::BOOK.draw()} <span class="top-bar-word">{t!("course-lessons")}</span>
                </a>
                <a href=format!("manual/{}.html", t!("page-manual-start")) target="_blank" title=t!("page-manual-help")>
                    {Icon::HELP.draw()} <span class="top-bar-word">{t!("page-manual")}</span>
                </a>
            </nav>
            <p class="top-bar-title">{move || app.given_title().filter(|_| !app.lessons.shows_course.get())}</p>
            <OpenButton />
            <IconButton class:for-text=true icon=Icon::UNDO label=t!("page-undo") attr:data-history="" attr:disabled=move || !app.can_undo.get() on:click=move |_| app.undo() />
            <IconButton class:for-text=true icon=Icon::REDO label=t!("page-redo") attr:data-history="" attr:disabled=move || !app.can_redo.get() on:click=move |_| app.redo() />
            <IconButton class:for-text=true icon=Icon::DOWNLOAD label=t!("page-download") on:click=move |_| app.download() />
            <PaneToggles />
            <IconButton icon=Icon::THEME label=t!("page-theme") on:click=|_| theme::toggle() />
            <PresentButton />
            <LanguageButton />
            <ShareButton />
            <OpenInSkewlab />
        </header>
    }
}

#[component]
fn LanguageButton() -> impl IntoView {
    let (app, menus, language) = (use_app(), expect_context::<Menus>(), expect_context::<Language>());
    let choose = move |tag| {
        spawn_local(async move {
            if !language.choose(tag).await {
                return app.toast.set(Some(Toast::Refused(t!("page-language-failed"))));
            }
            app.toast.set(None);
            // The button that had the focus has gone with the old frame.
            request_animation_frame(|| elements("#language").iter().for_each(|button| _ = button.focus()));
        })
    };
    let open_menu = move |event| {
        let item = |(tag, name): (&'static str, &str)| {
            Item::new(name, move || choose(tag)).noting(if tag == language.tag() { "✓" } else { "" })
        };
        menus.open(&event, t!("page-language"), Language::ALL.map(item).into());
    };
    view! { <IconButton icon=Icon::GLOBE label=t!("page-language") attr:id="language" attr:aria-haspopup="menu" on:click=open_menu /> }
}

#[component]
fn OpenButton() -> impl IntoView {
    const DRAFTS_LISTED: usize = 8;
    let (app, menus) = (use_app(), expect_context::<Menus>());
    let (button, picker) = (NodeRef::<html::Button>::new(), NodeRef::<html::Input>::new());
    let adding = StoredValue::new(false);
    let pick = move |add, is_folder| {
        adding.set_value(add);
        let Some(picker) = picker.get_untracked() else { return };
        picker.set_webkitdirectory(is_folder);
        picker.click();
    };
    let on_picked = move |_| {
        let Some(picker) = picker.get_untracked() else { return };
        if let Some(files) = picker.files().filter(|files| !app.open_folder(files, adding.get_value())) {
            app.open_files(files, adding.get_value());
        }
        adding.set_value(false);
        // So that the same file can be picked again.
        picker.set_value("");
    };
    // Each asking gets a dialog of its own, since one opens only as it is drawn.
    let how_to_dump = RwSignal::new(None::<(usize, DumpCommand)>);
    let from_cluster = move || {
        let serial = how_to_dump.read_untracked().as_ref().map_or(0, |(last, _)| last + 1);
        app.enqueue(async move {
            let command = app.ask::<DumpCommand>(&Request::DumpCommand).await;
            _ = how_to_dump.try_set(command.map(|command| (serial, command)));
        });
    };
    let dump_dialog = move |(_, command)| from_cluster::dialog(command, move || pick(false, false));
    let open_menu = move |_| {
        spawn_local(async move {
            let mut items = vec![
                Item::new(t!("page-open-files"), move || pick(false, false)).noting(t!("page-open-files-note")),
                Item::new(t!("repository-open-folder"), move || pick(false, true))
                    .noting(t!("repository-open-folder-note")),
                Item::new(t!("page-add-files"), move || pick(true, false)).noting(t!("page-add-files-note")),
                Item::new(t!("dump-menu"), from_cluster).noting(t!("dump-menu-note")),
                Item::new(t!("page-blank"), move || app.replace_text("")).starting_group(),
                Item::new(t!("page-example-zones"), move || app.replace_text(EXAMPLE)).noting(t!("page-example")),
                Item::new(t!("page-example-load"), move || app.replace_text(LOAD_EXAMPLE)).noting(t!("page-example")),
                Item::new(t!("page-example-eks"), move || app.replace_text(EKS_EXAMPLE)).noting(t!("page-example")),
                Item::new(t!("page-example-karpenter"), move || app.replace_text(KARPENTER_EXAMPLE))
                    .noting(t!("page-example")),
            ];
            for (index, draft) in app.other_drafts().await.into_iter().take(DRAFTS_LISTED).enumerate() {
                let age = duration(((js_sys::Date::now() - draft.saved_at()) / 1000.0) as u64);
                let item = Item::new(draft.title(), move || app.replace_text(&draft.text()));
                let item = item.noting(t!("page-draft-age", age = age));
                items.push(if index == 0 { item.starting_group() } else { item });
            }
            if let Some(button) = button.get_untracked() {
                menus.open_at(button.unchecked_into(), t!("page-open"), items);
            }
        });
    };
    view! {
        <button type="button" class="button button-quiet" aria-haspopup="menu" node_ref=button on:click=open_menu>
            {Icon::FOLDER.draw()} <span class="top-bar-word">{t!("page-open")}</span> {Icon::CHEVRON.draw()}
        </button>
        <input type="file" multiple hidden node_ref=picker on:change=on_picked />
        <For each=move || how_to_dump.get() key=|(serial, _)| *serial children=dump_dialog />
    }
}
