//! The answers that come in slices, and the size of what the page is sent.

use skewlab_view::{
    Change, Choice, MatrixCell, ObjectId, Pinned, Question, Reply, Request, Slice, Subject, Tone, decode, encode,
};

use crate::Page;

const EXAMPLE: &str = include_str!("../../../../public/examples/three-zones.yaml");
const MIGRATION: &str = include_str!("../../../../public/examples/zone-migration.yaml");

impl Page {
    fn ask<T: serde::de::DeserializeOwned>(&mut self, request: Request) -> T {
        decode::<Option<T>>(&self.playground.handle(request)).unwrap().unwrap()
    }

    /// The whole answer, and how many slices it took.
    fn answer(&mut self, question: Question) -> (Reply, usize) {
        let slices = (1..).map(|count| (self.ask::<Slice>(Request::Answer(question.clone())), count));
        slices
            .into_iter()
            .find(|(slice, _)| slice.done == slice.total)
            .map(|(slice, count)| (slice.reply, count))
            .unwrap()
    }

    fn choose(&mut self, choice: Choice) -> Self {
        let change: Change = self.ask(Request::Choose(choice));
        self.after(&change)
    }
}

#[test]
fn each_red_cell_opens_as_a_scenario_whose_timeline_has_its_count() {
    for text in [EXAMPLE, MIGRATION] {
        let mut page = Page::open(text);
        let (Reply::Outages(matrix), _) = page.answer(Question::Outages) else { panic!("no matrix") };
        let (from, mut opened) = (page.scenario.timeline.last(), 0);
        for event in matrix.events.iter().filter(|event| event.starts_group) {
            for (cell, (id, _)) in event.cells.iter().zip(&matrix.workloads) {
                let MatrixCell::Tried { workload, tone: Tone::Bad, ready, .. } = cell else { continue };
                let scenario = page.choose(Choice::Cell { event: event.index, workload: *workload }).scenario;
                let points = &scenario.timeline.series.iter().find(|series| series.name == id.name).unwrap().points;
                let since = &points[points.partition_point(|point| point.moment <= from) - 1..];
                let counts = [since.iter().map(|point| point.ready).min().unwrap(), since[since.len() - 1].ready];
                let shown = counts[usize::from(["outage-install", "outage-add-replica"].contains(&&*event.title.id))];
                assert!(ready.starts_with(&format!("{shown}/")), "{}, {}: {ready}", event.title.english(), id.name);
                opened += 1;
            }
        }
        assert!(opened > 1);
    }
}

#[test]
fn odds_come_in_slices_and_take_in_the_pinned_text() {
    let mut page = Page::open(&EXAMPLE.replace("replicas: 6", "replicas: 3"));
    let (Reply::Odds(odds), slices) = page.answer(Question::Odds { runs: 20, pinned: Some(EXAMPLE.into()) }) else {
        panic!("no odds")
    };
    assert!(slices > 1 && odds.troubles.is_empty(), "{slices} {odds:?}");
    assert_eq!(odds.pinned_troubles.unwrap()[0].english(), "All 20 runs leave a pod of web Pending.");
    assert!(page.choose(Choice::Seed(7)).text.contains("seed: 7"));
}

#[test]
fn a_comparison_has_the_change_in_cost() {
    let mut page = Page::open(MIGRATION);
    let Pinned { state, .. } = page.ask(Request::Pin(usize::MAX));
    let mut page = Page::open(&MIGRATION.replace("100Gi", "110Gi"));
    let (Reply::Comparison(sections), _) = page.answer(Question::Comparison { moment: usize::MAX, pinned: state })
    else {
        panic!("no comparison")
    };
    let changed =
        sections.iter().flat_map(|section| &section.rows).filter_map(|row| Some((&row.label, row.change.as_ref()?)));
    let changed = Vec::from_iter(changed.map(|(label, change)| format!("{} {}", label.english(), change.english())));
    assert_eq!(changed, ["Cost a month +$2.40"]);
}

#[test]
fn an_explanation_stays_small_on_thousands_of_nodes() {
    let node = |index| {
        format!(
            "---\n{{apiVersion: v1, kind: Node, metadata: {{name: n{index}, labels: {{host: n{index}}}}}, spec: {{taints: \
             [{{key: pool-{index}, effect: NoSchedule}}]}}, status: {{allocatable: {{cpu: {}m, pods: 9}}}}}}\n",
            index + 1
        )
    };
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: big, labels: {app: big}}, spec: {containers: [{name: main, image: a, \
               resources: {requests: {cpu: 1}}}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: host, \
               whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: big}}}]}}\n";
    let page = Page::open(&(pod.to_owned() + &(0..2000).map(node).collect::<String>()));
    let details = page.playground.inspect(usize::MAX, &Subject::Pod(ObjectId::new("Pod", "default", "big"))).unwrap();
    assert!(encode(&details).len() < 8000, "{}", encode(&details).len());
    let rows = details.why.unwrap().verdicts.into_iter().map(|verdict| (verdict.others + 1, verdict.faults.len()));
    assert_eq!(Vec::from_iter(rows), [(1001, 1), (999, 2)]);
}
