//! Carrying a node to another zone, by mouse, pen, touch or arrow key.

use leptos::ev::{self, PointerEvent};
use leptos::prelude::*;
use skewlab_view::Action;

use super::sight::Sight;
use crate::app::{App, use_app};
use crate::widgets::{elements, lasting};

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
    /// It has been let go over another zone, and stays there until the board shows the move.
    is_dropped: bool,
}

#[derive(Clone, Copy)]
pub struct Drag {
    app: App,
    held: RwSignal<Option<Held>>,
    sight: Sight,
    /// The node that was moved, its new zone, and whether its card there takes the focus.
    landing: StoredValue<Option<(String, String, bool)>>,
}

impl Drag {
    pub fn of_page() -> Self {
        let app = use_app();
        let sight = lasting(|| Sight::new(app));
        lasting(|| Self::new(app, sight))
    }

    fn new(app: App, sight: Sight) -> Self {
        let drag = Self { app, held: RwSignal::default(), sight, landing: StoredValue::default() };
        window_event_listener(ev::pointermove, move |event| drag.follow(&event));
        window_event_listener(ev::pointerup, move |event| drag.release(&event));
        // A move that takes long may be cancelled, and then nothing would put the card back.
        Effect::new(move || {
            if app.wait.read().is_some() {
                drag.put_down();
            }
        });
        window_event_listener(ev::pointercancel, move |_| drag.held.set(None));
        window_event_listener(ev::keydown, move |event| {
            if event.key() == "Escape" {
                drag.held.set(None);
            }
        });
        drag
    }

    pub fn offset_of(self, node: &str) -> Option<(i32, i32)> {
        self.held.read().as_ref().filter(|held| held.node == node)?.offset
    }

    pub fn is_over(self, zone: &str) -> bool {
        self.held.read().as_ref().is_some_and(|held| held.over.as_deref() == Some(zone))
    }

    pub fn press(self, event: &PointerEvent, node: String, home: String) {
        if event.button() == 0 && !crate::host::is_read_only() {
            let start = on_canvas(event);
            let pointer = event.pointer_id();
            self.held.set(Some(Held { node, home, pointer, start, offset: None, over: None, is_dropped: false }));
        }
    }

    fn in_hand(self) -> Option<Held> {
        self.held.get_untracked().filter(|held| !held.is_dropped)
    }

    fn follow(self, event: &PointerEvent) {
        let Some(mut held) = self.in_hand().filter(|held| held.pointer == event.pointer_id()) else { return };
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
        let Some(held) = self.in_hand() else { return };
        let Some(zone) = held.over.clone() else { return self.held.set(None) };
        self.move_node(held.node.clone(), zone, false);
        self.held.update_untracked(|kept| *kept = Some(Held { is_dropped: true, ..held }));
        // Its turn comes once the move has been played, or refused.
        self.app.enqueue(async move { self.put_down() });
    }

    fn put_down(self) {
        self.held.maybe_update(|held| held.take_if(|held| held.is_dropped).is_some());
    }

    pub fn move_node(self, node: String, zone: String, with_focus: bool) {
        if self.app.refuses_changes() {
            return;
        }
        let left_empty = self.app.board.with_untracked(|board| {
            let home = board.zones.iter().find(|zone| zone.nodes.iter().any(|each| each.name == node))?;
            Some(home.name.clone()).filter(|name| home.node_count == 1 && !name.is_empty())
        });
        if let Some(name) = left_empty {
            self.app.emptied_zones.write().insert(name);
        }
        self.sight.keep(&node);
        self.landing.set_value(Some((node.clone(), zone.clone(), with_focus)));
        self.app.act(Action::MoveNode { node, zone });
    }

    /// If this is the card that a move has just made: whether it takes the focus.
    pub fn take_landing(self, node: &str, zone: &str) -> Option<bool> {
        Some(self.landing.write_value().take_if(|(moved, to, _)| moved == node && to == zone)?.2)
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
