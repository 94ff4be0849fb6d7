//! An author's words: in the reader's language, and as Markdown that stays text.

use leptos::html;
use leptos::prelude::*;
use skewlab_view::Words;

use crate::host::lessons::show_markdown;
use crate::i18n::pick;

pub fn prose(words: &Words) -> impl IntoView + use<> {
    let (holder, text) = (NodeRef::<html::Div>::new(), pick(words));
    holder.on_load(move |holder| show_markdown(&holder, &text, false));
    view! { <div class="prose" node_ref=holder></div> }
}

/// For a label or a line of a list.
pub fn inline_prose(words: &Words) -> impl IntoView + use<> {
    let (holder, text) = (NodeRef::<html::Span>::new(), pick(words));
    holder.on_load(move |holder| show_markdown(&holder, &text, true));
    view! { <span class="prose" node_ref=holder></span> }
}
