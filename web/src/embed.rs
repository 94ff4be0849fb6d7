//! The page as an embed. `web/js/options.ts` reads the options, and `embed.css` lays out what they leave.

use leptos::ev::MouseEvent;
use leptos::prelude::*;

use crate::app::{App, Pane, use_app};
use crate::host;
use crate::i18n::t;
use crate::widgets::{Icon, Prompts, Question};

/// In a narrow embed the board always shows, so the chosen pane is the one below it: one that the options leave.
fn keep_a_lower_pane(app: App) {
    const LOWER: [(Pane, &str); 3] =
        [(Pane::Editor, "editor"), (Pane::Inspector, "inspector"), (Pane::Timeline, "dock")];
    let shows = move |pane: &Pane| match pane {
        Pane::Lesson => app.lessons.is_open() && host::shows_pane("lesson"),
        _ => LOWER.iter().any(|(lower, name)| lower == pane && host::shows_pane(name)),
    };
    Effect::new(move |last: Option<Option<Pane>>| {
        let wanted = app.pane.get();
        let kept = [wanted].into_iter().chain(last.flatten()).chain(LOWER.map(|(pane, _)| pane)).find(shows)?;
        if kept != wanted && host::is_embed() {
            app.pane.set(kept);
        }
        Some(kept)
    });
}

/// The way from an embed to the whole page, with whatever the reader has changed.
#[component]
pub fn OpenInSkewlab() -> impl IntoView {
    let (app, prompts) = (use_app(), expect_context::<Prompts>());
    keep_a_lower_pane(app);
    let open = move |event: MouseEvent| {
        event.prevent_default();
        let address = untrack(|| app.whole_page());
        if !host::open_whole_page(&address) {
            let (title, help, button) = (t!("embed-open"), t!("embed-open-refused"), t!("embed-done"));
            prompts.ask(Question { title, help, suggestion: address, button }, drop);
        }
    };
    view! {
        <a class="button open-whole" href=move || app.whole_page() on:click=open>
            {t!("embed-open")} {Icon::EXPAND.draw()}
        </a>
    }
}
