//! The line between two panes, which can be dragged or moved with the arrow keys.

use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::prelude::*;

/// The edge of its pane that a splitter lies on.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Left,
    Right,
    Top,
}

/// Goes inside the pane that it resizes. `size` is in pixels; `None` leaves it to the stylesheet.
#[component]
pub fn Splitter(edge: Edge, size: RwSignal<Option<f64>>, #[prop(into)] label: String) -> impl IntoView {
    const SMALLEST: f64 = 120.0;
    const KEY_STEP: f64 = 32.0;
    let line = NodeRef::<leptos::html::Div>::new();
    let pane = move || Some(line.get()?.parent_element()?.get_bounding_client_rect());
    let current =
        move || size.get().or_else(|| pane().map(|pane| if edge == Edge::Top { pane.height() } else { pane.width() }));
    let on_down = move |event: PointerEvent| {
        event.prevent_default();
        line.get().inspect(|line| _ = line.set_pointer_capture(event.pointer_id()));
    };
    let on_move = move |event: PointerEvent| {
        let held = line.get().is_some_and(|line| line.has_pointer_capture(event.pointer_id()));
        let Some(pane) = pane().filter(|_| held) else { return };
        let wanted = match edge {
            Edge::Left => pane.right() - f64::from(event.client_x()),
            Edge::Right => f64::from(event.client_x()) - pane.left(),
            Edge::Top => pane.bottom() - f64::from(event.client_y()),
        };
        size.set(Some(wanted.max(SMALLEST)));
    };
    let on_key = move |event: KeyboardEvent| {
        let by = match (edge, event.key().as_str()) {
            (Edge::Left, "ArrowLeft") | (Edge::Right, "ArrowRight") | (Edge::Top, "ArrowUp") => KEY_STEP,
            (Edge::Left, "ArrowRight") | (Edge::Right, "ArrowLeft") | (Edge::Top, "ArrowDown") => -KEY_STEP,
            _ => return,
        };
        size.set(current().map(|size| (size + by).max(SMALLEST)));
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
            aria-valuenow=move || (current().unwrap_or(0.0) as u32).to_string()
            aria-valuemax="4000"
            node_ref=line
            on:pointerdown=on_down
            on:pointermove=on_move
            on:touchmove=super::prevent_fling
            on:keydown=on_key
            on:dblclick=move |_| size.set(None)
        ></div>
    }
}
