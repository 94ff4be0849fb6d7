//! A zone of a folded board at a glance: a square for each node, darker the fuller it is. A click goes to the node.

use leptos::ev::MouseEvent;
use leptos::html;
use leptos::prelude::*;
use skewlab_view::{Node, Zone};

use super::sight::Sight;
use crate::app::use_app;
use crate::i18n::t;

/// The classes that `tiles.css` colours: four quarters of fullness, then what stands out.
const SHADES: [&str; 7] = ["map-0", "map-1", "map-2", "map-3", "map-changed", "map-warn", "map-bad"];
/// A square and its gap, in the picture's own units.
const PITCH: usize = 5;

fn shade(node: &Node) -> usize {
    match node {
        _ if node.down || !node.ready => 6,
        _ if node.cordoned || node.folded.unready > 0 => 5,
        _ if node.folded.moved > 0 => 4,
        _ => (node.cpu.requested_percent.max(node.memory.requested_percent) as usize / 25).min(3),
    }
}

pub fn map(zone: Memo<Zone>) -> impl IntoView {
    let (app, sight) = (use_app(), expect_context::<Sight>());
    // Every zone has the same grid, so that their sizes compare and their cards begin level.
    let grid = Memo::new(move |_| {
        let most = app.board.read().zones.iter().map(|zone| zone.nodes.len()).max().unwrap_or(0);
        let across = (most * 5).isqrt().max(24);
        (across, most.div_ceil(across).max(1))
    });
    let paths = Memo::new(move |_| {
        let (mut paths, (across, _)) = (SHADES.map(|_| String::new()), grid.get());
        for (index, node) in zone.read().nodes.iter().enumerate() {
            paths[shade(node)] += &format!("M{} {}h4v4h-4z", index % across * PITCH, index / across * PITCH);
        }
        paths
    });
    let (holder, pointed) = (NodeRef::<html::Div>::new(), RwSignal::new(None));
    let node_at = move |event: &MouseEvent| {
        let (area, (across, _)) = (holder.get_untracked()?.get_bounding_client_rect(), grid.get_untracked());
        let cell = |offset: f64| (offset * across as f64 / area.width()) as usize;
        let (x, y) = (f64::from(event.client_x()) - area.left(), f64::from(event.client_y()) - area.top());
        Some(zone.read_untracked().nodes.get(cell(y) * across + cell(x))?.name.clone())
    };
    let path = move |(index, class)| view! { <path class=class d=move || paths.with(|paths: &[String; 7]| String::clone(&paths[index])) /> };
    let title = move || pointed.get().into_iter().chain([t!("board-map-help")]).collect::<Vec<_>>().join("\n");
    view! {
        <div
            class="map"
            title=title
            node_ref=holder
            on:mousemove=move |event| pointed.set(node_at(&event))
            on:click=move |event| node_at(&event).into_iter().for_each(|node| sight.go_to(node, false))
        >
            <svg viewBox=move || grid.with(|(across, down)| format!("0 0 {} {}", across * PITCH, down * PITCH)) aria-hidden="true">
                {(0..SHADES.len()).zip(SHADES).map(path).collect_view()}
            </svg>
        </div>
    }
}
