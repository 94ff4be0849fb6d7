//! Pods and disks, wherever on the board they lie.

use leptos::prelude::*;
use skewlab_view::{Disk, DiskState, Pod, PodState, Subject, dollars};

use super::menus;
use super::wires::Wires;
use crate::app::use_app;
use crate::i18n::t;
use crate::widgets::{Icon, Menus, elided, hue, keyed};

pub fn pods(list: impl Fn() -> Vec<Pod> + Send + Sync + 'static) -> impl IntoView {
    keyed(list, |pod| pod.id.key(), pod)
}

pub fn disks(list: impl Fn() -> Vec<Disk> + Send + Sync + 'static) -> impl IntoView {
    keyed(list, |disk| disk.id.key(), disk)
}

/// Says how many disks a folded board leaves out of a list.
pub fn more_disks(count: usize) -> Option<impl IntoView> {
    (count > 0).then(|| view! { <p class="board-more">{t!("board-more-disks", count = count)}</p> })
}

/// kubectl says Running of a pod on a dead node, and leaves it to another column to say that it is not ready.
fn status(pod: &Pod) -> String {
    if pod.state == PodState::Unready && pod.status == "Running" { t!("board-pod-unready") } else { pod.status.clone() }
}

fn pod(pod: Memo<Pod>) -> impl IntoView {
    let (app, menus, wires) = (use_app(), expect_context::<Menus>(), expect_context::<Wires>());
    let node_menus = menus::NodeMenus::new();
    let id = StoredValue::new(pod.read_untracked().id.clone());
    let key = move || id.read_value().key();
    let subject = move || Subject::Pod(id.get_value());
    let is = move |state| move || pod.read().state == state;
    let note = move || {
        pod.with(|pod| match pod.state {
            PodState::Ready if pod.restarts > 0 || pod.memory_use.is_some() => {
                let restarts = (pod.restarts > 0).then(|| t!("board-pod-restarts", count = pod.restarts));
                let used = pod.memory_use.as_ref().map(|amount| t!("board-pod-uses", amount = amount));
                Some(Vec::from_iter(restarts.into_iter().chain(used)).join(", "))
            }
            PodState::Ready | PodState::Pending => None,
            _ => Some(status(pod)),
        })
        .map(|note| view! { <small>{note}</small> })
    };
    view! {
        <button
            type="button"
            class="pod tinted"
            class:pod-pending=is(PodState::Pending)
            class:pod-unready=is(PodState::Unready)
            class:pod-leaving=move || matches!(pod.read().state, PodState::Terminating | PodState::Finished)
            class:pod-moved=move || app.moved.read().contains(&key())
            class:selected=move || app.is_selected(&subject())
            style=("--hue", move || hue(pod.read().colour))
            title=move || format!("{} · {}", key(), status(&pod.read()))
            data-pod=key()
            on:click=move |_| app.select(Some(subject()))
            on:contextmenu=move |event| menus.open(&event, key(), node_menus.for_pod(&id.read_value()))
            on:pointerenter=move |_| wires.hover(Some(key()))
            on:pointerleave=move |_| wires.hover(None)
        >
            {elided(&pod.read_untracked().label)}
            {note}
        </button>
    }
}

fn disk(disk: Memo<Disk>) -> impl IntoView {
    let (app, wires) = (use_app(), expect_context::<Wires>());
    let subject = move || Subject::Disk(disk.read().id.clone());
    let note = move || {
        disk.with(|disk| match disk.state {
            DiskState::InUse if !disk.zones.is_empty() => {
                t!("board-disk-zones", size = &disk.size, count = disk.zones.len())
            }
            DiskState::InUse => disk.size.clone(),
            DiskState::Stranded => t!("board-disk-stranded"),
            DiskState::Waiting => t!("board-disk-waiting"),
            DiskState::Unused => t!("board-disk-unused"),
            DiskState::Orphaned => match disk.cents_per_month {
                Some(cents) => t!("board-disk-orphaned-price", price = dollars(cents)),
                None => t!("board-disk-orphaned"),
            },
            DiskState::Unbound => t!("board-disk-unbound"),
        })
    };
    let title = move || {
        disk.with(|disk| {
            let user =
                disk.pod.as_ref().map(|pod| format!(" · {}", t!("board-disk-for", pod = pod))).unwrap_or_default();
            let zones = disk.zones.iter().map(|zone| format!(" · {zone}"));
            format!("{} · {}{}{user}", disk.label, disk.size, String::from_iter(zones))
        })
    };
    view! {
        <button
            type="button"
            class="disk tinted"
            class:disk-idle=move || disk.read().colour.is_none()
            class:disk-stranded=move || matches!(disk.read().state, DiskState::Stranded | DiskState::Waiting)
            class:disk-orphaned=move || disk.read().state == DiskState::Orphaned
            class:disk-unbound=move || disk.read().state == DiskState::Unbound
            class:selected=move || app.is_selected(&subject())
            style=("--hue", move || hue(disk.read().colour.unwrap_or_default()))
            title=title
            data-disk=move || disk.read().label.clone()
            data-disk-of=move || disk.read().pod.clone()
            on:click=move |_| app.select(Some(subject()))
            on:pointerenter=move |_| wires.hover(disk.read().pod.clone())
            on:pointerleave=move |_| wires.hover(None)
        >
            {Icon::DISK.draw()}
            {move || elided(&disk.read().label)}
            <small>{note}</small>
        </button>
    }
}
