//! The line between two panes, which can be dragged or moved with the arrow keys.

use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::prelude::*;

use crate::host::panes;

/// The edge of its pane that a splitter lies on.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Left,
    Right,
    Top,
}

/// Goes inside the pane that it resizes, which `pane` names. A double click, or Enter, gives that its usual size.
#[component]
pub fn Splitter(edge: Edge, pane: &'static str, #[prop(into)] label: String) -> impl IntoView {
    const SMALLEST: f64 = 120.0;
    const KEY_STEP: f64 = 32.0;
    let line = NodeRef::<leptos::html::Div>::new();
    let area = move || Some(line.get()?.parent_element()?.get_bounding_client_rect());
    let measured = move || area().map(|area| if edge == Edge::Top { area.height() } else { area.width() });
    let resized = Trigger::new();
    let resize = move |size: Option<f64>| {
        panes::set_size(pane, size.map(|size| size.max(SMALLEST).round()));
        resized.notify();
    };
    let announced = move || {
        resized.track();
        (panes::size(pane).or_else(measured).unwrap_or(0.0) as u32).to_string()
    };
    let on_down = move |event: PointerEvent| {
        event.prevent_default();
        line.get().inspect(|line| _ = line.set_pointer_capture(event.pointer_id()));
    };
    let on_move = move |event: PointerEvent| {
        let held = line.get().is_some_and(|line| line.has_pointer_capture(event.pointer_id()));
        let Some(area) = area().filter(|_| held) else { return };
        let wanted = match edge {
            Edge::Left => area.right() - f64::from(event.client_x()),
            Edge::Right => f64::from(event.client_x()) - area.left(),
            Edge::Top => area.bottom() - f64::from(event.client_y()),
        };
        resize(Some(wanted));
    };
    let on_key = move |event: KeyboardEvent| {
        let by = match (edge, event.key().as_str()) {
            (Edge::Left, "ArrowLeft") | (Edge::Right, "ArrowRight") | (Edge::Top, "ArrowUp") => KEY_STEP,
            (Edge::Left, "ArrowRight") | (Edge::Right, "ArrowLeft") | (Edge::Top, "ArrowDown") => -KEY_STEP,
            (_, "Enter") => return resize(None),
            _ => return,
        };
        resize(measured().map(|size| size + by));
    };
    view! {
        <div
            class="splitter"
            class:splitter-left=edge == Edge::Left
            class:splitter-right=edge == Edge::Right
            class:splitter-top=edge == Edge::Top
            role="separator"
            tabindex="0"
            aria-label=label
            aria-orientation=if edge == Edge::Top { "horizontal" } else { "vertical" }
            aria-valuenow=announced
            aria-valuemax="4000"
            node_ref=line
            on:pointerdown=on_down
            on:pointermove=on_move
            on:touchmove=super::prevent_fling
            on:keydown=on_key
            on:dblclick=move |_| resize(None)
        ></div>
    }
}
