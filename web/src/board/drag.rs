//! Carrying a node to another zone, by mouse, pen, touch or arrow key.

use leptos::ev::{self, PointerEvent};
use leptos::prelude::*;
use skewlab_view::Action;

use crate::app::App;
use crate::widgets::elements;

/// How far the pointer travels, in pixels, before a press is a drag and no longer a click.
const SLACK: i32 = 5;
/// How near the board's edge the pointer must be to scroll it.
const SCROLL_MARGIN: f64 = 24.0;

#[derive(Clone)]
struct Held {
    node: String,
    home: String,
    pointer: i32,
    /// Where it was pressed, on the scrolled canvas.
    start: (i32, i32),
    /// `None` while it may still be a click.
    offset: Option<(i32, i32)>,
    over: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Drag {
    app: App,
    held: RwSignal<Option<Held>>,
    /// The node that the keyboard moved, whose new card takes the focus.
    to_focus: StoredValue<Option<String>>,
}

impl Drag {
    pub fn provide(app: App) {
        let drag = Self { app, held: RwSignal::default(), to_focus: StoredValue::default() };
        provide_context(drag);
        window_event_listener(ev::pointermove, move |event| drag.follow(&event));
        window_event_listener(ev::pointerup, move |event| drag.release(&event));
        window_event_listener(ev::pointercancel, move |_| drag.held.set(None));
        window_event_listener(ev::keydown, move |event| {
            if event.key() == "Escape" {
                drag.held.set(None);
            }
        });
    }

    pub fn offset_of(self, node: &str) -> Option<(i32, i32)> {
        self.held.read().as_ref().filter(|held| held.node == node)?.offset
    }

    pub fn is_over(self, zone: &str) -> bool {
        self.held.read().as_ref().is_some_and(|held| held.over.as_deref() == Some(zone))
    }

    pub fn press(self, event: &PointerEvent, node: String, home: String) {
        if event.button() == 0 {
            let start = on_canvas(event);
            self.held.set(Some(Held { node, home, pointer: event.pointer_id(), start, offset: None, over: None }));
        }
    }

    fn follow(self, event: &PointerEvent) {
        let Some(mut held) = self.held.get_untracked().filter(|held| held.pointer == event.pointer_id()) else {
            return;
        };
        let (x, y) = on_canvas(event);
        let offset = (x - held.start.0, y - held.start.1);
        if held.offset.is_some() || offset.0.abs().max(offset.1.abs()) > SLACK {
            held.offset = Some(offset);
            held.over = zone_under(event).filter(|zone| *zone != held.home);
            self.held.set(Some(held));
            scroll_towards(event);
        }
    }

    fn release(self, event: &PointerEvent) {
        self.follow(event);
        if let Some(Held { node, over: Some(zone), .. }) = self.held.try_update(Option::take).flatten() {
            self.app.move_node(node, zone);
        }
    }

    pub fn move_by_key(self, node: String, zone: String) {
        self.to_focus.set_value(Some(node.clone()));
        self.app.move_node(node, zone);
    }

    pub fn take_focus(self, node: &str) -> bool {
        self.to_focus.write_value().take_if(|wanted| wanted == node).is_some()
    }
}

impl App {
    pub(super) fn move_node(self, node: String, zone: String) {
        let left_empty = self.board.with_untracked(|board| {
            let home = board.zones.iter().find(|zone| matches!(&zone.nodes[..], [only] if only.name == node))?;
            Some(home.name.clone()).filter(|name| !name.is_empty())
        });
        self.emptied_zones.update(|zones| zones.extend(left_empty));
        self.act(Action::MoveNode { node, zone });
    }
}

fn on_canvas(event: &PointerEvent) -> (i32, i32) {
    let (left, top) = elements(".board-scroll").pop().map_or((0, 0), |board| (board.scroll_left(), board.scroll_top()));
    (event.client_x() + left, event.client_y() + top)
}

fn zone_under(event: &PointerEvent) -> Option<String> {
    let (x, y) = (f64::from(event.client_x()), f64::from(event.client_y()));
    let under = elements("[data-zone]").into_iter().find(|zone| {
        let area = zone.get_bounding_client_rect();
        (area.left()..area.right()).contains(&x) && (area.top()..area.bottom()).contains(&y)
    });
    under?.get_attribute("data-zone")
}

/// Brings zones that are out of sight within reach.
fn scroll_towards(event: &PointerEvent) {
    let (Some(board), Some(canvas)) = (elements(".board-scroll").pop(), elements(".board-canvas").pop()) else {
        return;
    };
    let (area, x) = (board.get_bounding_client_rect(), f64::from(event.client_x()));
    let by = (x - (area.right() - SCROLL_MARGIN)).max(0.0) - (area.left() + SCROLL_MARGIN - x).max(0.0);
    // The carried card widens what can be scrolled, so the canvas sets the end.
    board.set_scroll_left((board.scroll_left() + by as i32).min(canvas.offset_width() - board.client_width()));
}
