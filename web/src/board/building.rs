//! The ways into a form: the menu that adds things, and the invitation of a board with no workload.

use leptos::prelude::*;
use skewlab_view::ObjectId;

use crate::app::{App, Pane, use_app};
use crate::host;
use crate::i18n::t;
use crate::widgets::{Icon, Item, lasting};

const NODE_GROUP: &str = "NodeGroup";

/// The form that the inspector shows.
#[derive(Clone, Copy)]
pub struct Building {
    app: App,
    /// What it is about. A new object has no name.
    pub object: RwSignal<Option<ObjectId>>,
}

impl Building {
    pub fn of_page() -> Self {
        lasting(|| {
            let (app, object) = (use_app(), RwSignal::new(None));
            Effect::new(move || {
                app.selected.track();
                app.replaced.track();
                object.set(None);
            });
            Self { app, object }
        })
    }

    /// An embed may leave the inspector out.
    pub fn is_possible() -> bool {
        host::shows_pane("inspector")
    }

    pub fn open(self, object: ObjectId) {
        if !self.app.refuses_changes() {
            self.object.set(Some(object));
            self.app.pane.set(Pane::Inspector);
        }
    }

    pub fn item(self, label: String, object: ObjectId) -> Option<Item> {
        Self::is_possible().then(|| Item::new(label, move || self.open(object.clone())))
    }

    pub fn pencil(self, object: ObjectId) -> AnyView {
        let label = t!("form-edit", name = &object.name);
        view! {
            <button
                type="button"
                class="icon-button edits"
                hidden=!Self::is_possible()
                aria-label=label.clone()
                title=label
                on:click=move |_| self.open(object.clone())
            >
                {Icon::EDIT.draw()}
            </button>
        }
        .into_any()
    }

    pub fn additions(self) -> Vec<Item> {
        let item = |(kind, name, about): (&str, String, String)| {
            Some(self.item(name, ObjectId::new(kind, "", ""))?.noting(about))
        };
        kinds().into_iter().filter_map(item).collect()
    }
}

/// What can be added: each kind, its name for people, and what it is for.
fn kinds() -> [(&'static str, String, String); 5] {
    let kind = |kind, about| (kind, kind_name(kind), about);
    [
        kind("Deployment", t!("form-about-deployment")),
        kind("StatefulSet", t!("form-about-statefulset")),
        kind("DaemonSet", t!("form-about-daemonset")),
        kind("Job", t!("form-about-job")),
        kind(NODE_GROUP, t!("form-about-group")),
    ]
}

pub fn kind_name(kind: &str) -> String {
    if kind == NODE_GROUP { t!("form-node-group") } else { kind.into() }
}

pub fn group(name: &str) -> ObjectId {
    ObjectId::new(NODE_GROUP, "", name)
}

pub fn invitation() -> AnyView {
    let (app, building) = (use_app(), Building::of_page());
    let is_due = Memo::new(move |_| {
        let is_bare = app.board.with(|board| board.workloads.is_empty() && !board.zones.is_empty());
        is_bare && !app.stale.get() && !app.lessons.is_open() && Building::is_possible()
    });
    let offer = move |(kind, name, about)| {
        view! {
            <button type="button" on:click=move |_| building.open(ObjectId::new(kind, "", ""))>
                <b>{Icon::PLUS.draw()}{name}</b> " " <small>{about}</small>
            </button>
        }
    };
    let draw = move || {
        view! {
            <div class="invitation edits">
                <h2>{t!("form-invitation")}</h2>
                <p>{t!("form-invitation-about")}</p>
                <div>{Vec::from_iter(kinds().map(offer))}</div>
            </div>
        }
    };
    (move || is_due.get().then(draw)).into_any()
}
