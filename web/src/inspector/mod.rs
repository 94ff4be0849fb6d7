//! The inspector: a form, the selected pod, node or disk, or else an overview of the scenario.

mod form;
mod overview;
mod rows;
mod why;

use leptos::prelude::*;
use skewlab_handout::markdown;
use skewlab_view::{Action, Details, DiskState, Fact, FixTarget, ObjectId, Subject};

use crate::answers::{parts, use_answers};
use crate::app::{App, Pane, use_app};
use crate::board::building::{Building, kind_name};
use crate::board::menus::NodeMenus;
use crate::i18n::{say, t};
use crate::widgets::{Icon, IconButton, Menus, copy_button, copy_markdown};

#[component]
pub fn Inspector() -> impl IntoView {
    let app = use_app();
    let (forms, built) = (form::Forms::of_page(), Building::of_page().object);
    let details = Memo::new(move |_| app.details.get());
    let target = Memo::new(move |_| {
        let id = app.details.read().as_ref().filter(|it| it.why.as_ref().is_some_and(|why| why.is_trouble))?.id.clone();
        Some(FixTarget::Object { moment: app.moment.get_untracked(), id })
    });
    // Each candidate is a re-run, so a large cluster waits to be asked. So does a lesson, whose answer it may be.
    let search = use_answers().selection_fixes;
    let seeks_unasked = move || app.board.read().folding.is_none() && !app.lessons.is_open();
    Effect::new(move || search.target.set(target.get().filter(|_| untrack(seeks_unasked))));
    // The answer is at the top, wherever the reader had got to in the last one.
    let scroller = NodeRef::<leptos::html::Div>::new();
    Effect::new(move |before: Option<Option<ObjectId>>| {
        let shown = built.get().or_else(|| details.read().as_ref().map(|details| details.id.clone()));
        if before.flatten() != shown {
            scroller.get_untracked().inspect(|scroller| scroller.set_scroll_top(0));
        }
        shown
    });
    let close = move |_| {
        parts::focus(".inspector");
        app.select(None);
        app.pane.set(Pane::Board);
    };
    let body = move || match built.get() {
        Some(object) => forms.draw(&object),
        None => match details.get() {
            Some(details) => selection(details, target.get()).into_any(),
            None => overview::Overview().into_any(),
        },
    };
    let heading = Memo::new(move |_| {
        let formed = forms.form.read().as_ref().map(|form| form.object.clone());
        match built.get() {
            Some(new) if new.name.is_empty() => Some((t!("form-new", kind = kind_name(&new.kind)), String::new())),
            Some(object) => Some(formed.unwrap_or(object)).map(|id| (kind_name(&id.kind), id.namespace)),
            None => details.read().as_ref().map(|details| (details.id.kind.clone(), details.id.namespace.clone())),
        }
    });
    view! {
        <header class="pane-header">
            <h2>{move || heading.get().map_or_else(|| t!("inspector-overview"), |(kind, _)| kind)}</h2>
            <span class="pane-header-note">{move || heading.get().map(|(_, namespace)| namespace)}</span>
            <Show when=move || heading.read().is_some()>
                <IconButton icon=Icon::CLOSE label=t!("inspector-back") on:click=close />
            </Show>
        </header>
        <div class="inspector" tabindex="0" node_ref=scroller>{body}</div>
    }
}

fn selection(
    Details { id, status, healthy, source, yaml, facts, workload, why, autoscaler }: Details,
    target: Option<FixTarget>,
) -> impl IntoView {
    let (app, menus, node_menus) = (use_app(), expect_context::<Menus>(), NodeMenus::new());
    let (name, is_outside) = (id.name.clone(), yaml.is_empty());
    let open_menu = move |event| match app.selected.get_untracked() {
        Some(Subject::Pod(pod)) => menus.open(&event, pod.key(), node_menus.for_pod(&pod)),
        Some(Subject::Node(node)) => menus.open(&event, &node, node_menus.for_node(&node)),
        Some(Subject::Disk(_) | Subject::Refused(_)) | None => {}
    };
    let has_menu = !matches!(*app.selected.read_untracked(), Some(Subject::Disk(_) | Subject::Refused(_)));
    let edited = if id.kind == "Node" { Some(id.clone()) } else { workload.clone() };
    let edit = edited.map(|object| Building::of_page().pencil(object));
    let owner = move || {
        app.board.read().workloads.iter().filter(|found| Some(&found.id) == workload.as_ref()).cloned().collect()
    };
    let is_explained = why.is_some() || !autoscaler.is_empty();
    let copy = move || {
        app.details
            .read_untracked()
            .iter()
            .for_each(|details| copy_markdown(app, markdown::explanation(details, &say)));
    };
    let autoscaler = (!autoscaler.is_empty())
        .then(|| why::section(t!("inspector-autoscaler"), parts::paragraphs("", &autoscaler).into_any()));
    let answer = match why {
        Some(why) => Some(why::why(why, target, autoscaler)),
        None => autoscaler,
    };
    view! {
        <section>
            <h3 class="inspector-name">{name}</h3>
            <p class="inspector-line">
                <span class="badge" class:badge-good=healthy class:badge-warn=!healthy>{say(&status)}</span>
                {source.map(|place| view! {
                    <button type="button" class="button" on:click=move |_| app.reveal(&place)>{Icon::CODE.draw()} {t!("inspector-show-yaml")}</button>
                })}
                {is_explained.then(|| copy_button(t!("report-copy-explanation"), Signal::stored(true), copy))}
                {edit}
                {has_menu.then(|| view! { <IconButton icon=Icon::MORE class:edits=true label=t!("inspector-actions") attr:aria-haspopup="menu" on:click=open_menu /> })}
            </p>
        </section>
        {move || disk_actions(app)}
        {answer}
        <section>
            {overview::workloads(owner)}
            <dl class="facts">{facts.into_iter().map(fact).collect_view()}</dl>
            <details hidden=is_outside>
                <summary>{t!("inspector-object")}</summary>
                <pre class="verbatim" tabindex="0">{yaml}</pre>
            </details>
        </section>
    }
}

/// The ways out for a disk that is stranded or orphaned. Both lose its data, and say so.
fn disk_actions(app: App) -> Option<impl IntoView> {
    let Some(Subject::Disk(id)) = app.selected.get() else { return None };
    let board = app.board.read();
    let mut lying = board.zones.iter().flat_map(|zone| &zone.disks).chain(&board.loose_disks);
    let (words, label, action) = match lying.find(|disk| disk.id == id)?.state {
        DiskState::Stranded => {
            (t!("inspector-stranded"), t!("inspector-delete-claim"), Action::GiveUpDisk { volume: id.name })
        }
        DiskState::Orphaned => (t!("inspector-orphan"), t!("inspector-delete-disk"), Action::DeleteOrphan(id)),
        _ => return None,
    };
    Some(view! {
        <section class="disk-actions">
            <p>{words}</p>
            <button type="button" class="button edits" on:click=move |_| app.act(action.clone())>{label}</button>
        </section>
    })
}

fn fact(Fact { label, values }: Fact) -> impl IntoView {
    view! { <div><dt>{say(&label)}</dt>{values.iter().map(|value| view! { <dd>{say(value)}</dd> }).collect_view()}</div> }
}
