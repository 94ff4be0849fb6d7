//! A pod that is carried over the nodes: what each says to it, and the edits that would put it on one.
//!
//! Only the scheduler places a pod, so an edit is a guess until a re-run has shown where the pod goes.

mod effects;
mod recipes;

use std::rc::Rc;

use skewlab_advisor::{Prospect, prospects};
use skewlab_api::{Key, Pod, sorting::Sort};
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::{Change, Mode, ObjectId, Placing, PlacingOffer, Splice, Welcome};

use self::recipes::{Recipe, Wish};
use crate::edits::{Edited, Subject, preview};
use crate::played::Played;
use crate::scene::Scene;
use crate::{plan, why};

fn carried<'s>(scene: &'s Scene, id: &ObjectId) -> Result<(&'s Rc<Pod>, Vec<Prospect>), Phrase> {
    let pod = scene.store.pods.get(&Key::new(&id.namespace, &id.name));
    let pod = pod.ok_or_else(|| phrase!("edit-gone", name = &id.name))?;
    if !pod.is_active() {
        return Err(phrase!("placing-ended", pod = &id.name));
    } else if pod.is_mirror() {
        return Err(phrase!("placing-static", pod = &id.name));
    }
    Ok((pod, prospects(scene.played.run.cluster(), &scene.store, pod)?))
}

/// By the node's name.
pub fn welcomes(scene: &Scene, pod: &ObjectId) -> Result<Vec<Welcome>, Phrase> {
    let (pod, prospects) = carried(scene, pod)?;
    let welcome = |Prospect { node, fit, brief, faults, .. }| {
        let fits = if pod.node.as_ref() == Some(&node) { phrase!("placing-is-here") } else { phrase!("placing-fits") };
        Welcome { node: node.into(), fit: why::shown(fit), brief: brief.unwrap_or(fits), faults }
    };
    let mut all = Vec::from_iter(prospects.into_iter().map(welcome));
    all.order_by(|one, other| one.node.cmp(&other.node));
    Ok(all)
}

/// Plays one recipe. Each request does one, so that the page can show offers as they come, and stop.
pub fn place(played: &Played, moment: usize, pod: &ObjectId, node: &str, mode: Option<Mode>, turn: usize) -> Placing {
    let scene = played.at(usize::MAX);
    let wish_and_recipes = || {
        if played.position(moment) < scene.position {
            return Err(phrase!("placing-in-the-past"));
        }
        let (pod, prospects) = carried(&scene, pod)?;
        let prospect = prospects.into_iter().find(|prospect| prospect.node == node);
        let (prospect, node) = prospect.zip(scene.store.nodes.named(node)).ok_or(phrase!("edit-gone", name = node))?;
        let wish = Wish { pod: pod.clone(), workload: played.workloads.of_pod(pod), node: node.clone(), prospect };
        let recipes = recipes::all(played, &wish, mode)?;
        Ok((wish, recipes))
    };
    let (wish, recipes) = match wish_and_recipes() {
        Ok((wish, recipes)) if turn < recipes.len() => (wish, recipes),
        other => return Placing { outcome: Err(other.err().unwrap_or(phrase!("placing-no-edit"))), next: None },
    };
    let recipe = &recipes[turn];
    let outcome =
        tried(&scene, &wish, recipe).map_err(|why| phrase!("placing-tried", edit = recipe.title.clone(), why = why));
    // The rest of its family do the same with more force.
    let is_due = |later: &usize| outcome.is_err() || recipes[*later].family != recipe.family;
    Placing { next: (turn + 1..recipes.len()).find(is_due), outcome }
}

fn tried(before: &Scene, wish: &Wish, recipe: &Recipe) -> Result<PlacingOffer, Phrase> {
    let played = before.played;
    let subject = Subject::of(played, usize::MAX);
    let starter = subject.starter_if(recipe.revisions.iter().any(|revision| revision.id().kind == "Node"));
    let edited = subject.over(starter.as_ref()).revise(&recipe.revisions, recipe.commands.clone(), recipe.mode);
    let (Edited { text, mode, summary }, manifests) =
        edited.and_then(|edited| subject.checked(edited)).map_err(|refusal| refusal.0)?;
    let splice = Splice::between(&played.text, &text);
    let planned = plan::play(played, text, manifests)?;
    let effects = effects::of(before, &planned.at(usize::MAX), wish, mode)?;
    let steps = planned.run.played()[played.run.played().len()..].iter().map(|step| step.command.as_str());
    let code = match mode {
        Mode::Running => Vec::from_iter(steps).join("\n"),
        Mode::Setup => preview(&recipe.revisions),
    };
    Ok(PlacingOffer { title: recipe.title.clone(), code, effects, change: Change { splice, mode, summary } })
}
