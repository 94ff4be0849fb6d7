//! Small parts that the answers and the inspector share. Each is type-erased, so that it is compiled once.

use leptos::prelude::*;
use skewlab_phrase::Phrase;
use skewlab_view::{Colour, Place, Said, Tone};

use crate::app::use_app;
use crate::i18n::{say, t};
use crate::widgets::{Icon, elements, file_and_line, hue};

/// The class that colours a thing, and the icon that says the same without colour.
pub fn look(tone: Tone) -> (&'static str, Icon) {
    match tone {
        Tone::Good => ("tone-good", Icon::CHECK),
        Tone::Neutral => ("tone-neutral", Icon::MINUS),
        Tone::Warning => ("tone-warning", Icon::WARNING),
        Tone::Bad => ("tone-bad", Icon::CLOSE),
    }
}

pub fn badge(tone: Tone, text: String) -> AnyView {
    let (class, icon) = look(tone);
    view! { <span class=format!("badge toned {class}")>{(tone != Tone::Neutral).then(|| icon.draw())}{text}</span> }
        .into_any()
}

pub fn notice(tone: Tone, text: String) -> AnyView {
    let (class, icon) = look(tone);
    view! { <p class=format!("notice {class}")>{icon.draw()}<span>{text}</span></p> }.into_any()
}

pub fn paragraph(class: &'static str, text: String) -> AnyView {
    view! { <p class=class>{text}</p> }.into_any()
}

pub fn paragraphs(class: &'static str, phrases: &[Phrase]) -> Vec<AnyView> {
    phrases.iter().map(|phrase| paragraph(class, say(phrase))).collect()
}

pub fn swatch(colour: Option<Colour>) -> AnyView {
    colour.map(|colour| view! { <i class="swatch tinted" style=("--hue", hue(colour))></i> }).into_any()
}

/// Leads to a line of the text, unless that has changed since it ran.
pub fn line_link(place: Option<Place>) -> AnyView {
    let app = use_app();
    let link = |place: Place| {
        let words = file_and_line(&place).unwrap_or_else(|| t!("answers-line", line = place.line.to_string()));
        view! {
            " "
            <button type="button" class="link line-link" hidden=move || app.stale.get() on:click=move |_| app.reveal(&place)>
                {words}
            </button>
        }
    };
    place.map(link).into_any()
}

pub fn said(class: &'static str, Said { words, place }: &Said) -> AnyView {
    view! { <p class=class>{say(words)}{line_link(place.clone())}</p> }.into_any()
}

/// A panel's heading, with what it is for and its controls.
pub fn heading(title: String, about: String, controls: AnyView) -> AnyView {
    view! { <header class="answer-heading"><h2>{title}</h2>{controls}<p>{about}</p></header> }.into_any()
}

/// For when the control that had the focus is about to go.
pub fn focus(selectors: &'static str) {
    request_animation_frame(move || {
        let first = selectors.split(", ").find_map(|selector| elements(selector).into_iter().next());
        _ = first.map(|element| element.focus());
    });
}
