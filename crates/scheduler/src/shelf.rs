//! The work that is kept by shape. It saves time and nothing else: a pod gets the same decision with it as without.

use std::rc::Rc;

use skewlab_api::Pod;

use crate::{
    Decision,
    cohorts::Order,
    filters::Filters,
    journal::Bookmark,
    outlook::Outlook,
    plan::Plan,
    profile::Profile,
    shape::{Shape, are_replicas},
    snapshot::Context,
};

/// StatefulSets take turns, a pod each. With more of them than this, catching up costs as much as starting over.
const SHAPES_KEPT: usize = 128;

/// A plan that stays as a new one would be, for the pods of a shape that share no template.
#[derive(Clone, Debug)]
struct CommonPlan {
    shape: Rc<Shape>,
    plan: Rc<Plan>,
    /// It found no node, and has caught up with no move since it was made.
    is_at_a_loss: bool,
}

#[derive(Clone, Debug)]
struct LatestShape {
    shape: Rc<Shape>,
    found_at: Bookmark,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Shelf {
    plans: Vec<CommonPlan>,
    outlooks: Vec<Rc<Outlook>>,
    latest: Option<LatestShape>,
}

impl Shelf {
    pub fn shape_of(&mut self, pod: &Rc<Pod>, profile: &Profile, cx: Context<'_>) -> Option<Rc<Shape>> {
        let now = cx.snapshot.journal.end();
        if let Some(latest) = self.latest.as_ref().filter(|it| it.found_at == now && are_replicas(&it.shape.pod, pod)) {
            return Some(latest.shape.clone());
        }
        let shape = Rc::new(Shape::of(pod, profile, cx)?);
        self.latest = Some(LatestShape { shape: shape.clone(), found_at: now });
        Some(shape)
    }

    /// The shape's outlook, up to date.
    pub fn outlook(&mut self, shape: &Rc<Shape>, profile: &Rc<Profile>, cx: Context<'_>) -> &mut Outlook {
        let serves = |outlook: &Rc<Outlook>| {
            cx.snapshot.journal.reaches(outlook.read)
                && (Rc::ptr_eq(&outlook.shape, shape) || outlook.shape.is_filtered_like(shape))
        };
        let last = match self.outlooks.iter().rposition(serves) {
            Some(index) => {
                self.outlooks[index..].rotate_left(1);
                self.outlooks.len() - 1
            }
            None => {
                self.outlooks.retain(|outlook| cx.snapshot.journal.reaches(outlook.read));
                put(&mut self.outlooks, Rc::new(Outlook::new(shape.clone(), profile, cx)))
            }
        };
        let outlook = Rc::make_mut(&mut self.outlooks[last]);
        outlook.turn_to(shape, cx);
        outlook
    }

    /// Decides as a new plan would. If no node fits, returns such a plan.
    pub fn place(
        &mut self,
        pod: &Rc<Pod>,
        shape: &Rc<Shape>,
        profile: &Rc<Profile>,
        draw: u64,
        cx: Context<'_>,
    ) -> Result<Decision, Rc<Plan>> {
        let journal = &cx.snapshot.journal;
        if let Some(index) = self.plans.iter().rposition(|common| common.shape.is_like(shape)) {
            let common = &mut self.plans[index];
            if journal.reaches(common.plan.read) {
                if common.is_at_a_loss && common.plan.read == journal.end() {
                    return Err(common.plan.clone());
                }
                if let Some(decision) = common.place(pod, shape, draw, cx) {
                    return Ok(decision);
                }
            }
            self.plans.remove(index);
        }
        let filters = Filters::with_storage(pod, shape.storage.clone(), profile, cx);
        let mut plan = Plan::new(filters, cx.snapshot.existing_slots(), Order::Slot, cx);
        let (decision, plan) = (plan.choose(draw, cx), Rc::new(plan));
        self.plans.retain(|common| journal.reaches(common.plan.read));
        put(&mut self.plans, CommonPlan { shape: shape.clone(), plan: plan.clone(), is_at_a_loss: decision.is_none() });
        decision.ok_or(plan)
    }
}

impl CommonPlan {
    /// `None` if no node fits, or if the plan is no longer as a new one would be.
    fn place(&mut self, pod: &Rc<Pod>, shape: &Shape, draw: u64, cx: Context<'_>) -> Option<Decision> {
        let plan = Rc::make_mut(&mut self.plan);
        self.is_at_a_loss = false;
        plan.adopt(pod, shape.storage.clone());
        plan.catch_up(cx);
        if plan.has_idle_tally() { None } else { plan.choose(draw, cx) }
    }
}

/// Returns its position. On a full shelf it takes the newest one's, since dropping the oldest would leave none of use
/// when the shapes come round in turn.
fn put<T>(kept: &mut Vec<T>, new: T) -> usize {
    kept.truncate(SHAPES_KEPT - 1);
    kept.push(new);
    kept.len() - 1
}
