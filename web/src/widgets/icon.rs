//! The page's icons, as strokes on a 16 by 16 grid.

use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Icon(&'static str);

impl Icon {
    pub const BACK: Self = Self("M10 3.5 5.5 8l4.5 4.5");
    pub const BOOK: Self =
        Self("M8 4.2C6.5 3 4.3 2.8 2 3v9.5c2.3-.2 4.5 0 6 1.2 1.5-1.2 3.7-1.4 6-1.2V3c-2.3-.2-4.5 0-6 1.2zv9.5");
    pub const CHECK: Self = Self("m3.5 8.5 3 3 6-7");
    pub const CHEVRON: Self = Self("m4.5 6.5 3.5 3.5 3.5-3.5");
    pub const CLOCK: Self = Self("M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zm0 3v3.2l2 1.3");
    pub const CLOSE: Self = Self("m4 4 8 8m0-8-8 8");
    pub const CODE: Self = Self("M5.5 4.5 2 8l3.5 3.5m5-7L14 8l-3.5 3.5");
    pub const COPY: Self = Self("M5.5 5.5h8v8h-8zm5-3h-8v8");
    pub const DISK: Self =
        Self("M3 4c0-2.4 10-2.4 10 0v8c0 2.4-10 2.4-10 0zm0 0c0 2.4 10 2.4 10 0M3 8c0 2.4 10 2.4 10 0");
    pub const DOWNLOAD: Self = Self("M8 2.5v8M4.8 7.5 8 10.7l3.2-3.2M3 13.5h10");
    pub const EDIT: Self = Self("m2.8 13.2.7-3 7.4-7.4 2.3 2.3-7.4 7.4z");
    pub const EXPAND: Self = Self("M9.5 3H13v3.5M13 3 9.3 6.7M6.5 13H3V9.5M3 13l3.7-3.7");
    pub const FLIP: Self = Self("M3 5.5h10L10.5 3M13 10.5H3L5.5 13");
    pub const FOLDER: Self = Self("M2 3.5h4l1.5 1.8H14v7.2H2z");
    pub const FORWARD: Self = Self("M6 3.5 10.5 8 6 12.5");
    pub const GLOBE: Self = Self("M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zC4.8 5 4.8 11 8 14c3.2-3 3.2-9 0-12M2 8h12");
    pub const GRIP: Self = Self("M6 4h.01M10 4h.01M6 8h.01M10 8h.01M6 12h.01M10 12h.01");
    pub const GROUP: Self = Self("M2.5 3h11v4h-11zm0 6h11v4h-11zM5 5h.01M5 11h.01");
    pub const HELP: Self =
        Self("M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM6.2 6.5a1.8 1.8 0 1 1 2.6 1.6c-.5.3-.8.6-.8 1.1m0 2v.01");
    pub const LINK: Self =
        Self("m6.5 9.5 3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1");
    pub const MINUS: Self = Self("M4 8h8");
    pub const MORE: Self = Self("M3.2 8h.6m3.9 0h.6m3.9 0h.6");
    pub const PANE_BOTTOM: Self = Self("M2 3h12v10H2zm0 6.5h12");
    pub const PANE_LEFT: Self = Self("M2 3h12v10H2zm4 0v10");
    pub const PANE_RIGHT: Self = Self("M2 3h12v10H2zm8 0v10");
    pub const PAUSE: Self = Self("M5.5 3.5v9m5-9v9");
    pub const PLAY: Self = Self("M5 3.2v9.6L12.5 8z");
    pub const PLUS: Self = Self("M4 8h8M8 4v8");
    pub const POOL: Self = Self("M2.5 2.5h6.5v11H2.5zm8.5 0h2.5V7H11zm0 6.5h2.5v4.5H11z");
    pub const REDO: Self = Self("m10.5 3 3 3-3 3m3-3H6a3.5 3.5 0 0 0 0 7h2");
    pub const SCREEN: Self = Self("M2 2.5h12v8H2zm6 8v3m-3 0h6M7 4.8v3.4l2.6-1.7z");
    pub const SKIP: Self = Self("M4 3.5v9L10 8zm8.5 0v9");
    pub const TERMINAL: Self = Self("m3 4.5 3.5 3.5L3 11.5m5.5.5H13");
    pub const THEME: Self = Self("M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zv12m0-9.5h4.5M8 7h5.8M8 9.5h5.6M8 12h4");
    pub const TURNS: Self = Self("M13 8A5 5 0 1 1 11.2 4.2M11.5 1.5v3h-3");
    pub const UNDO: Self = Self("m5.5 3-3 3 3 3m-3-3H10a3.5 3.5 0 0 1 0 7H8");
    pub const WARNING: Self = Self("M8 2.2 14.3 13.3H1.7zm0 4.3v3m0 1.9v.01");

    pub fn draw(self) -> impl IntoView {
        view! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=self.0 /></svg> }
    }
}
