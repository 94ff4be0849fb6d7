//! The load slider, and the demand on the timeline.

use skewlab_view::{Action, Dial};

use crate::Page;

const RUSH_HOUR: &str = include_str!("../../../../public/examples/rush-hour.yaml");

impl Page {
    fn dial(&self) -> &Dial {
        &self.board.dials[0]
    }

    fn drag(&self, notch: usize, revises: bool) -> Self {
        let Dial { workload, metric, notches, .. } = self.dial().clone();
        let action = Action::SetLoad { workload, metric, amount: notches[notch].clone(), revises };
        self.after(&self.playground.act(&action, None).unwrap())
    }
}

#[test]
fn a_notch_is_one_pod_s_worth_and_one_drag_is_one_step() {
    let page = Page::open(RUSH_HOUR);
    assert_eq!((page.dial().replicas, page.dial().notches.len(), &*page.dial().state.id), (3, 26, "load-none"));
    assert!(!page.board.workloads[0].scalable);
    let page = page.drag(5, true).drag(8, true);
    assert_eq!(page.commands(), ["sim load deployment/web cpu=2"]);
    assert_eq!((page.dial().notch, page.dial().replicas, &*page.dial().state.id), (8, 8, "load-met"));
    let page = page.drag(4, false);
    assert_eq!((page.commands().len(), page.dial().replicas, &*page.dial().state.id), (2, 8, "load-waits-to-shrink"));
}

#[test]
fn past_what_the_group_holds_the_demand_stays_above_the_ready_pods() {
    let page = Page::open(RUSH_HOUR).drag(20, false);
    assert_eq!((page.board.node_count(), page.board.pending.len(), page.dial().is_stuck), (5, 9, true));
    let (timeline, series) = (&page.scenario.timeline, &page.scenario.timeline.series[0]);
    let (first, last) = (&series.demand[0], series.demand.last().unwrap());
    assert_eq!((first.worth, series.at(first.moment).unwrap().desired), (Some(2000), 3));
    assert_eq!(timeline.millis(first.moment), timeline.millis(first.moment - 1), "it rises as the step begins");
    assert_eq!(last.words.english(), "Demand: cpu 5. Ready pods serve 2.75 at the autoscaler's target.");
}

#[test]
fn scaling_in_leaves_the_spread_skewed() {
    let page = Page::open(RUSH_HOUR).drag(20, false).drag(3, false).run("sleep 6m");
    let rule = &page.board.rules[0];
    assert!(page.dial().replicas == 3 && rule.hard && rule.skew > rule.max_skew, "{rule:?}");
}

#[test]
fn an_autoscaler_that_cannot_work_says_why() {
    let page = Page::open(&RUSH_HOUR.replace("cpu: 500m, ", "")).drag(10, false);
    assert_eq!((&*page.dial().state.id, page.dial().is_stuck), ("load-no-request", true));
}

#[test]
fn a_part_that_is_not_modelled_is_named_with_its_place() {
    let cluster = "{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: db}, spec: {instances: 3}}";
    assert_eq!(Page::open(RUSH_HOUR).scenario.unseen, []);
    let page = Page::open(&format!("{cluster}\n---\n{RUSH_HOUR}"));
    assert_eq!(
        Vec::from_iter(page.scenario.unseen.iter().map(|(_, place)| place.as_ref().map(|place| place.line))),
        [Some(1)]
    );
}
