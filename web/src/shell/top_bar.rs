//! The bar across the top: opening, undoing, saving and sharing.

use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use skewlab_view::Link;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;

use super::theme;
use crate::app::{App, EKS_EXAMPLE, EXAMPLE, Toast, use_app};
use crate::i18n::{Language, duration, t};
use crate::widgets::{Icon, IconButton, Item, Menus, Prompts, Question, count, elements};

#[component]
pub fn TopBar() -> impl IntoView {
    let app = use_app();
    theme::restore();
    view! {
        <header class="top-bar">
            <h1><img src="icon.svg" alt="" width="22" height="22" /><span>"Skewlab"</span></h1>
            <p class="top-bar-title">{move || app.scenario.read().title.clone()}</p>
            <OpenButton />
            <IconButton icon=Icon::UNDO label=t!("page-undo") attr:disabled=move || !app.can_undo.get() on:click=move |_| app.undo() />
            <IconButton icon=Icon::REDO label=t!("page-redo") attr:disabled=move || !app.can_redo.get() on:click=move |_| app.redo() />
            <IconButton icon=Icon::DOWNLOAD label=t!("page-download") on:click=move |_| app.download() />
            <IconButton icon=Icon::THEME label=t!("page-theme") on:click=|_| theme::toggle() />
            <LanguageButton />
            <ShareButton />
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
    let pick = move |add| {
        adding.set_value(add);
        picker.get_untracked().inspect(|picker| picker.click());
    };
    let on_picked = move |_| {
        let Some(picker) = picker.get_untracked() else { return };
        if let Some(files) = picker.files() {
            app.open_files(files, adding.get_value());
        }
        adding.set_value(false);
        // So that the same file can be picked again.
        picker.set_value("");
    };
    let open_menu = move |_| {
        spawn_local(async move {
            let mut items = vec![
                Item::new(t!("page-open-files"), move || pick(false)).noting(t!("page-open-files-note")),
                Item::new(t!("page-add-files"), move || pick(true)).noting(t!("page-add-files-note")),
                Item::new(t!("page-blank"), move || app.replace_text("")).starting_group(),
                Item::new(t!("page-example-zones"), move || app.replace_text(EXAMPLE)).noting(t!("page-example")),
                Item::new(t!("page-example-eks"), move || app.replace_text(EKS_EXAMPLE)).noting(t!("page-example")),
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
    }
}

#[component]
fn ShareButton() -> impl IntoView {
    let (app, prompts) = (use_app(), expect_context::<Prompts>());
    let too_large = move || *app.link.read() == Some(Link::TooLarge);
    view! {
        // It takes its turn as a job, so that the link is that of the latest text.
        <button type="button" class="button button-primary" on:click=move |_| app.enqueue(async move { share(app, prompts) })>
            {Icon::LINK.draw()} {move || if too_large() { "Share as a file" } else { "Copy link" }}
        </button>
    }
}

fn share(app: App, prompts: Prompts) {
    match app.link.get_untracked() {
        Some(Link::Ready { fragment, private_values }) => {
            spawn_local(copy(app, prompts, app.url(&fragment), private_values))
        }
        Some(Link::TooLarge) => {
            app.download();
            let note = "Too large for a link, so it was saved as a file. Unlike a link, the file keeps private values.";
            app.toast.set(Some(Toast::Done(note.into())));
        }
        None => {}
    }
}

async fn copy(app: App, prompts: Prompts, url: String, private_values: usize) {
    // Browsers have no clipboard on plain HTTP, and refuse it in some frames.
    let clipboard = window().navigator().clipboard();
    if clipboard.is_undefined() || JsFuture::from(clipboard.write_text(&url)).await.is_err() {
        let help = "The browser kept the clipboard to itself. Copy the link from here.".into();
        return prompts.ask(Question { title: "Copy link".into(), help, suggestion: url, button: "Done".into() }, drop);
    }
    app.toast.set(Some(Toast::Done(match private_values {
        0 => "Link copied. It holds the whole scenario, and no server sees it.".into(),
        _ => format!("Link copied, with {} left out.", count(private_values, "private value")),
    })));
}
