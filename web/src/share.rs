//! The Share button. Its dialog is in `web/js/share`, which loads on demand.

use js_sys::{Function, Object, Reflect};
use leptos::prelude::*;
use leptos::task::spawn_local;
use skewlab_view::{Colour, Request};
use wasm_bindgen::prelude::*;

use crate::app::{App, Toast, use_app};
use crate::host;
use crate::i18n::t;
use crate::widgets::{Icon, hue};

#[component]
pub fn ShareButton() -> impl IntoView {
    let app = use_app();
    view! {
        // It takes its turn as a job, so that the board is that of the latest text.
        <button type="button" class="button button-primary" aria-haspopup="dialog" on:click=move |_| app.enqueue(open(app))>
            {Icon::LINK.draw()} {t!("share-title")}
        </button>
    }
}

async fn open(app: App) {
    let Some(contents) = app.ask::<String>(&Request::Share { text: app.editor().text(), keeps_comments: false }).await
    else {
        return;
    };
    let page = untrack(|| page(app, contents));
    spawn_local(async move {
        if let Err(error) = host::open_share(&page).await {
            let cause = String::from(error.unchecked_into::<js_sys::Error>().message());
            app.toast.set(Some(Toast::Refused(t!("share-failed", cause = cause))));
        }
    });
}

/// The `Page` of `web/js/share/shared.ts`.
fn page(app: App, contents: String) -> Object {
    let (scenario, moment) = (app.scenario.read(), app.moment.get());
    let step_at = |moment: usize| scenario.timeline.moments.get(moment).map(|moment| moment.step);
    let step = step_at(moment).unwrap_or(0);
    let ask_board = move |answer: Function| {
        app.enqueue(async move {
            let board = app.ask::<Option<String>>(&Request::Picture(moment)).await.flatten();
            _ = answer.call1(&JsValue::NULL, &board.filter(|_| !app.stale.get_untracked()).into());
        });
    };
    let page = Object::new();
    let set = |name: &str, value: JsValue| _ = Reflect::set(&page, &name.into(), &value);
    set("contents", contents.into());
    set("title", app.title().into());
    set("lesson", app.lessons.is_open().then(host::fragment).filter(|link| !link.is_empty()).into());
    set("step", step.into());
    set("isSettled", (step_at(moment + 1) != Some(step)).into());
    set("askBoard", Closure::<dyn Fn(Function)>::new(ask_board).into_js_value());
    set("hue", Closure::<dyn Fn(u32) -> String>::new(|index| hue(Colour(index))).into_js_value());
    set("downloadText", Closure::<dyn Fn()>::new(move || app.download()).into_js_value());
    page
}
